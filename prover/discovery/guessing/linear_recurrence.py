"""A conjectured linear rule: its next terms, its wording and its closed form."""

from contextlib import suppress
from itertools import islice

from prover.algebra.linear_forms import shifted
from prover.algebra.multivariate import polynomial_in
from prover.algebra.normal_forms import coefficients
from prover.base.budget import Budget
from prover.base.errors import GaveUp
from prover.discovery.guessing.rules import Evidence, Rule
from prover.discovery.guessing.series import Number, Series, quotient
from prover.methods.closed_forms import conjectures, polynomials
from prover.methods.closed_forms.book_form import ONE, book_form
from prover.methods.closed_forms.linear_rules import LinearRule
from prover.methods.closed_forms.samples import Samples
from prover.render.steps import Inline
from prover.syntax import show
from prover.terms.nodes import Op, Term, make, numeral, var
from prover.terms.statement import Recurrence, Statement

_N = var("n")


class LinearRecurrence(Rule):
    def __init__(self, kind: str, data: Series, given: int, evidence: Evidence, rule: LinearRule, period: int) -> None:
        super().__init__(kind, data, given, evidence)
        self.rule, self.period = rule, period
        self.exceptions = given - rule.order

    def following(self, n: int, budget: Budget) -> Number:
        lead, right = self.rule.sides(n, self.known.terms[len(self.known) - self.rule.order :])
        return quotient(right, lead)

    def description(self, name: str, budget: Budget) -> list[Inline]:
        if self.period > 1:
            return [*self._by_residue(name, budget), *self.with_first_values(name, self.exceptions)]
        if self.rule.order:
            equation = self.rule.equation(_N, lambda back: _member(name, back), budget)
        else:
            equation = make(Op.EQ, _member(name), self._right_side(name, budget))
        return [equation, *self.with_first_values(name)]

    def equations(self, name: str, budget: Budget) -> list[str]:
        if self.period == 1:
            return [*self.first_equations(name), f"{name}(n) = {show(self._right_side(name, budget))}"]
        *others, last = map(show, self._cases(budget))
        for residue, case in reversed(list(enumerate(others))):
            last = f"ite(n mod {self.period} = {residue}, {case}, {last})"
        return [*self.first_equations(name)[: self.exceptions], f"{name}(n) = {last}"]

    def formula(self, budget: Budget) -> Term | None:
        with suppress(GaveUp):
            if not self.given:
                return self._right_side("a", budget)
            if self.rule.order > 12 or abs(self.data.start) > 1000:
                return None
            first = {n: numeral(self.data(n)) for n in self.data.indices[: self.given]}
            recurrence = Recurrence("a", first, _N, 0, self._right_side("a", budget))
            samples = Samples(Statement(_member("a"), domains={"n": "N"}, recurrences={"a": recurrence}), _N, budget)
            for formula, _ in islice(conjectures(samples), 2):
                agrees = (samples.sampler.value_or_none(formula, {_N: n}) == self.data(n) for n in self.data.indices)
                if len(show(formula)) < 70 and all(islice(agrees, 200)):
                    return formula
        return None

    def _right_side(self, name: str, budget: Budget) -> Term:
        """The rule, solved for a(n)."""
        lead, *others = (polynomial_in(_N, weight) for weight in self.rule.weights)
        right = {frozenset([(_member(name, back), 1)]): weight for back, weight in enumerate(others, 1)}
        return book_form(right | {ONE: polynomial_in(_N, self.rule.forcing)}, lead, budget, in_order=True)

    def _cases(self, budget: Budget) -> list[Term]:
        """A formula for each residue of n, or one for all."""
        period, order, first = self.period, self.rule.order, self.data.start + self.exceptions
        values = [self.term(n, budget) for n in range(first, first + 3 * order + 40 * period)]
        cases = polynomials.by_residue(values, first, period, order // period + 13, budget) or []
        if formula := polynomials.rounded(cases, _N, budget):
            return [formula]
        return [polynomials.factored(coefficients(case), _N, budget) for case in cases]

    def _by_residue(self, name: str, budget: Budget) -> list[Inline]:
        cases, period = self._cases(budget), self.period
        if len(cases) == 1:
            return [make(Op.EQ, _member(name), cases[0])]
        listed = [part for case in cases for part in (", ", case)][1:]
        residues = ", ".join(map(str, range(period))) if period < 6 else f"0, 1, ..., {period - 1}"
        return [_member(name), " = ", *listed, " where ", make(Op.MOD, _N, numeral(period)), f" is {residues}"]


def _member(name: str, back: int = 0) -> Term:
    return make(Op.CALL, shifted(_N, -back), data=name)
