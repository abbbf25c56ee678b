"""Doubts about real functions and limits: Euler's number, degrees, and a limit through all the reals."""

from collections.abc import Collection, Iterator

from prover.syntax.printer import show
from prover.terms.nodes import POWERS, Op, Term, var
from prover.terms.statement import Statement
from prover.terms.walk import free_in, subterms

_ANGLES = (Op.SIN, Op.COS, Op.TAN)
_FEELS_WHOLE_NUMBERS = (*_ANGLES, Op.FLOOR, Op.CEIL, Op.MOD, Op.DIVIDES, Op.CONGRUENT, Op.IN, Op.WORD)
_ABOVE_A_TURN = 7


def doubts(statement: Statement, with_a_domain: Collection[str]) -> Iterator[str]:
    if var("e") in statement.variables and "e" not in with_a_domain and var("e") not in subterms(*statement.conditions):
        yield "`e` is read as any real number. For Euler's number, write `exp(1)`, and `exp(x)` for its powers."
    for term in statement.terms:
        if term.op in _ANGLES and (angle := _perhaps_degrees(term.args[0])):
            yield f"`{show(term)}` is read in radians. For degrees, write it as in `{term.op.value}({angle}*pi/180)`."
        if term.op is Op.LIMIT and _may_be_over_the_reals(term):
            name = term.args[0].data
            yield (
                f"`{name}` goes to `oo` through the natural numbers: there are only limits of sequences. Through all "
                f"the reals the limit may not exist. If a sequence is meant, write `n` for `{name}`."
            )


def _perhaps_degrees(angle: Term) -> int | None:
    """A whole number of more than one turn, alone or as a summand."""
    summands = angle.args if angle.op is Op.ADD else [angle]
    sizes = (part.args[0] if part.op is Op.NEG else part for part in summands)
    return next((abs(size.data) for size in sizes if type(size.data) is int and abs(size.data) >= _ABOVE_A_TURN), None)


def _may_be_over_the_reals(limit: Term) -> bool:
    name, body = limit.args
    return name.data in "xyzt" and any(_feels_whole_numbers(part, name) for part in subterms(body))


def _feels_whole_numbers(term: Term, name: Term) -> bool:
    if term.op in POWERS:
        base, exponent = term.args
        return name in free_in(exponent) and (base.op is Op.NEG or (base.op is Op.NUMERAL and base.data < 0))
    return term.op in _FEELS_WHOLE_NUMBERS and name in free_in(term)
