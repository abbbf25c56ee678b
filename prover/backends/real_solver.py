"""Asks Z3 whether some polynomial relations have a real solution. It only guides a search. For the child process."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import z3

from prover.backends.z3_budget import Metered
from prover.base.budget import Budget
from prover.kernel.leaves.numbers.polynomials import POSITIVE, Atom, Poly
from prover.terms.codec import number_of, number_text

Relation = tuple[str, Poly]

_COUNTS_A_UNIT = 10
_DIGITS = 20
_HIGHEST_POWER = 16  # beyond it, Z3 may compute with algebraic numbers for minutes without counting its work


class RealSolver:
    """Each atom is any real number of its evident sign."""

    def __init__(self, relations: Sequence[Relation], budget: Budget, work: float) -> None:
        self._context, self._budget, self._work = z3.Context(), budget, work
        self._meter: Metered | None = None
        self._atoms = sorted({base for _, x in relations for base in x.atoms})
        self._lines = [f"(assert {self._relation(*each)})" for each in relations]
        exponents = (e for _, x in relations for monomial in x.terms for _, e in monomial)
        self._is_too_steep = len(self._atoms) > 2 and max(exponents, default=0) > _HIGHEST_POWER
        self._heading = []
        for place, base in enumerate(self._atoms):
            self._heading.append(f"(declare-const v{place} Real)")
            if base.sign:
                self._heading.append(f"(assert ({'>' if base.sign == POSITIVE else '>='} v{place} 0.0))")
            if base.square:
                self._heading.append(f"(assert (= (* v{place} v{place}) {base.square}.0))")

    def solution(self) -> dict[Atom, Fraction] | bool:
        """Values to about twenty digits; False if there are none, and True if it cannot tell."""
        if self._is_too_steep:
            return True
        answer, solver = self._answer(range(len(self._lines)), self._work)
        if answer != z3.sat:
            return bool(answer != z3.unsat)
        model = solver.model()
        values = (model.eval(z3.Real(f"v{place}", self._context), True) for place in range(len(self._atoms)))
        return dict(zip(self._atoms, map(_fraction, values), strict=True))

    def needed(self) -> list[int]:
        """The places of relations without a solution, none of them plainly needless. The early ones go first."""
        kept = list(range(len(self._lines)))
        for place in range(len(self._lines)):
            others = [other for other in kept if other != place]
            kept = others if self._answer(others, self._work / 4)[0] == z3.unsat else kept
        return kept

    def _answer(self, places: Sequence[int], work: float) -> tuple[Any, Any]:
        solver = z3.Tactic("qfnra-nlsat", self._context).solver()
        solver.from_string("\n".join([*self._heading, *(self._lines[place] for place in places)]))
        self._budget.check(100)
        self._meter = Metered(solver, _COUNTS_A_UNIT, self._meter)
        return self._meter.check(self._budget, work=work), solver

    def _relation(self, relation: str, x: Poly) -> str:
        terms = []
        for monomial, c in (x * x.content.denominator).terms.items():
            size = f"{number_text(abs(c.numerator))}.0"
            powers = (f"v{self._atoms.index(base)}" for base, exponent in monomial for _ in range(exponent))
            terms.append(f"(* 1.0 {size if c > 0 else f'(- {size})'} {' '.join(powers)})")
        return f"({relation.replace('!=', 'distinct')} (+ 0.0 {' '.join(terms)}) 0.0)"


def _fraction(value: Any) -> Fraction:
    above, _, below = (value.approx(_DIGITS) if z3.is_algebraic_value(value) else value).as_string().partition("/")
    return number_of(above) / number_of(below or "1")
