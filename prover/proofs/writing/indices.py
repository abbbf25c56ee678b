"""A claim at another value of its counter."""

from prover.algebra.linear_forms import ONE, linear, tidied, written
from prover.terms.nodes import Op, Term, with_args
from prover.terms.walk import fold, substitute

_COUNTING = (Op.POW, Op.FACTORIAL, Op.BINOMIAL, Op.FIB, Op.LUCAS, Op.HARMONIC, Op.CALL)


def at(term: Term, name: Term, value: Term) -> Term:
    """Indices and exponents are collected, so that `2(n + 1) + 1` becomes `2n + 3` there. So is `(n + 1) + 1`."""
    return fold(tidied(substitute(term, {name: value})), _collected)


def _collected(term: Term, args: list[Term]) -> Term:
    if term.op in _COUNTING:
        args = [arg if term.op is Op.POW and not place else _if_linear(arg) for place, arg in enumerate(args)]
    term = with_args(term, args)
    return _if_linear(term) if term.op is Op.ADD and args[0].op is Op.ADD else term


def _if_linear(number: Term) -> Term:
    form = linear(number)
    return written(form) if all(part is ONE or part.op is Op.VAR for part in form) else number
