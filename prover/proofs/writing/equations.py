"""Equations among the facts, put in a form from which more follows."""

from collections.abc import Iterator

from prover.algebra.normal_forms import degree, factored, is_polynomial
from prover.algebra.normal_terms import written
from prover.proofs.steps.reasons import ALGEBRA
from prover.proofs.writing.desk import Desk
from prover.proofs.writing.draft import Piece, so
from prover.proofs.writing.quotients import equations_in
from prover.terms.nodes import Op, Term, equal, joined, make, numeral

_ZERO, _HIGHEST_DEGREE = numeral(0), 4


def rearranged(desk: Desk) -> Iterator[tuple[Term, Piece, Term]]:
    """The equation, the lines that rearrange it, and the fact that they end in."""
    for equation, line in reversed(equations_in(desk)):
        if ("rearranged", equation) in desk.done:
            continue
        if (cleared := _cross_multiplied(*equation.args)) and (step := desk.step(cleared)):
            yield equation, so(cleared, ALGEBRA, step.used), cleared
        elif factors := _factors(desk, equation):
            choice = joined(Op.OR, [equal(factor, _ZERO) for factor in dict.fromkeys(factors)])
            product = so(equal(make(Op.MUL, *factors), _ZERO), ALGEBRA, [line])
            yield equation, product.then(so(choice, "the zero product law")), choice


def _cross_multiplied(left: Term, right: Term) -> Term | None:
    if Op.DIV not in (left.op, right.op):
        return None
    (top, *below), (other_top, *other_below) = (side.args if side.op is Op.DIV else [side] for side in (left, right))
    return equal(joined(Op.MUL, [top, *other_below]), joined(Op.MUL, [other_top, *below]))


def _factors(desk: Desk, equation: Term) -> list[Term]:
    """Of the difference of its sides, if that has several."""
    x = desk.difference(*equation.args)
    if not x or not is_polynomial(x) or not 1 < degree(x) <= _HIGHEST_DEGREE:
        return []
    factors = [written(factor, factor=False) for factor in factored(x)[1].elements()]
    return factors if factors[1:] else []
