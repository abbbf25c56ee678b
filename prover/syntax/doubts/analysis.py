"""Doubts about real functions and limits: Euler's number, degrees, and a limit through all the reals."""

from collections.abc import Collection, Iterator

from prover.syntax.printer import show
from prover.terms.nodes import Op, Term, var
from prover.terms.statement import Statement
from prover.terms.walk import free_in, subterms

_ANGLES = (Op.SIN, Op.COS, Op.TAN)
_FEELS_WHOLE_NUMBERS = (*_ANGLES, Op.FLOOR, Op.CEIL)


def doubts(statement: Statement, with_a_domain: Collection[str]) -> Iterator[str]:
    if var("e") in statement.variables and "e" not in with_a_domain and var("e") not in subterms(*statement.conditions):
        yield "`e` is read as any real number. For Euler's number, write `exp(1)`, and `exp(x)` for its powers."
    for term in statement.terms:
        if term.op in _ANGLES and type(angle := term.args[0].data) is int and angle > 0 and angle % 15 == 0:
            yield f"`{show(term)}` is read in radians. For degrees, write `{term.op.value}({angle}*pi/180)`."
        if term.op is Op.LIMIT and _may_be_over_the_reals(term):
            name = term.args[0].data
            yield (
                f"`{name}` goes to `oo` through the natural numbers: there are only limits of sequences. Through all "
                f"the reals the limit may not exist. If a sequence is meant, write `n` for `{name}`."
            )


def _may_be_over_the_reals(limit: Term) -> bool:
    name, body = limit.args
    return name.data in "xyzt" and any(
        part.op in _FEELS_WHOLE_NUMBERS and name in free_in(part) for part in subterms(body)
    )
