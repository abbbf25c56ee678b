"""Floors for Z3, which may branch for ever where unbounded integers and reals meet in one relation.

Each real is given as an integer plus a fraction. A linear sum of them is then an integer, plus the floor of its
fractions, which has only a few values, plus a rest below 1.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from prover.backends.circuit_solver import CircuitSolver, Number
from prover.terms.codec import number_text
from prover.terms.nodes import Op


class Summand(NamedTuple):
    coefficient: int | Fraction
    integer: Number
    fraction: Number = 0  # at least 0, and below 1


class Floors:
    def __init__(self, solver: CircuitSolver) -> None:
        self._solver = solver
        self._of_fractions: dict[str, str] = {}

    def floor(self, summands: Sequence[Summand]) -> tuple[str, str]:
        """The floor of the sum, and the condition that the two are equal."""
        applied = self._solver.applied
        scale, integer, is_exact = self._scaled(summands)
        if scale == 1:
            return integer, is_exact
        is_multiple = applied(Op.EQ, [applied(Op.MOD, [integer, scale]), 0])
        return f"(div {integer} {number_text(scale)})", applied(Op.AND, [is_multiple, is_exact])

    def sign(self, relation: Op, summands: Sequence[Summand]) -> str:
        """That the sum is in this relation to 0: EQ, GE or GT."""
        applied = self._solver.applied
        _, integer, is_exact = self._scaled(summands)
        is_zero, has_sign = applied(Op.AND, [applied(Op.EQ, [integer, 0]), is_exact]), applied(Op.GE, [integer, 0])
        if relation is Op.GT:
            return applied(Op.AND, [has_sign, applied(Op.NOT, [is_zero])])
        return is_zero if relation is Op.EQ else has_sign

    def _scaled(self, summands: Sequence[Summand]) -> tuple[int, str, str]:
        """The common denominator, the floor of that multiple of the sum, and the condition that the two are equal."""
        applied = self._solver.applied
        scale = math.lcm(*(each.coefficient.denominator for each in summands))
        integers = [applied(Op.MUL, [int(c * scale), integer]) for c, integer, _ in summands]
        fractions = [applied(Op.MUL, [int(c * scale), fraction]) for c, _, fraction in summands if fraction]
        if not fractions:
            return scale, applied(Op.ADD, [0, *integers]), "true"
        rest = applied(Op.ADD, [0, *fractions])
        if rest not in self._of_fractions:
            self._of_fractions[rest] = self._solver.floor(rest)
        carry = self._of_fractions[rest]
        return scale, applied(Op.ADD, [*integers, carry]), applied(Op.EQ, [rest, carry])
