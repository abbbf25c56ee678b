"""The laws that a solution of the linear facts may break, since it takes each monomial as an unknown of its own."""

import math
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from prover.algebra.normal_forms import atoms_in
from prover.base.budget import current_budget
from prover.kernel.leaves.numbers.formulas import Formula, Junction, Literal, at_least, equal
from prover.kernel.leaves.numbers.polynomials import POSITIVE, Monomial, Number, Poly
from prover.methods.numbers.derivation.proof import Proof, Tactic
from prover.terms.nodes import Op


class Law(NamedTuple):
    conditions: tuple[Formula, ...]  # literals
    conclusion: Formula
    proof: Tactic  # adds the conclusion to facts that include the conditions


class Model:
    """Values of monomials. One that is not listed is the product of its atoms."""

    def __init__(self, values: Mapping[Monomial, Number]) -> None:
        self._values = {(): 1, **values}

    def of(self, x: Poly) -> Number:
        current_budget().check(len(x.terms) / 8)
        return sum(c * self._monomial(monomial) for monomial, c in x.terms.items())

    def holds(self, formula: Formula) -> bool:
        if isinstance(formula, Literal):
            value = self.of(formula.poly)
            return {"=": value == 0, "!=": value != 0, ">=": value >= 0, ">": value > 0}[formula.relation]
        assert isinstance(formula, Junction)
        return (all if formula.word == "and" else any)(map(self.holds, formula.parts))

    def _monomial(self, monomial: Monomial) -> Number:
        if monomial not in self._values:
            factors = [(self._values.get(((base, 1),), int(base.sign == POSITIVE)), e) for base, e in monomial]
            self._values[monomial] = math.prod(Fraction(x) ** e if e < 0 else x**e for x, e in factors)
        return self._values[monomial]


def literals_in(*formulas: Formula) -> Iterator[Literal]:
    for formula in formulas:
        if isinstance(formula, Literal):
            yield formula
        elif isinstance(formula, Junction):
            yield from literals_in(*formula.parts)


class Refinements:
    def __init__(self, facts: Sequence[Formula]) -> None:
        self._absolute = [
            Law((at_least(x),), equal(Poly.of(base), x), partial(_absolute_value, x=x))
            for base in atoms_in(*facts)
            if base.op is Op.ABS
            for x in (base.args[0], -base.args[0])
        ]

    def laws(self, model: Model, facts: Sequence[Formula]) -> Iterator[Law]:
        """Laws that the model may break, the most useful first."""
        yield from self._absolute


def _absolute_value(p: Proof, x: Poly) -> None:
    p.use("absolute value", x)
