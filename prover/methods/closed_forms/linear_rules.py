"""Linear recurrences with polynomial coefficients, guessed from consecutive terms."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from prover.algebra import univariate
from prover.algebra.multivariate import polynomial_in, top_coefficient
from prover.algebra.normal_forms import coefficients
from prover.algebra.relations import Column, polynomial_relation
from prover.base.budget import Budget
from prover.kernel.leaves.numbers.polynomials import Poly
from prover.methods.closed_forms.book_form import ONE, book_form
from prover.terms.nodes import Op, Term, make


class LinearRule(NamedTuple):
    """`weights[0](n) a(n) = weights[1](n) a(n-1) + weights[2](n) a(n-2) + ... + forcing(n)`.

    Each polynomial lists its coefficients from the constant term up.
    """

    weights: list[list[int]]
    forcing: list[int]
    spare: int  # terms that it predicted

    @property
    def order(self) -> int:
        return len(self.weights) - 1

    @property
    def degree(self) -> int:
        return max(map(len, self.weights)) - 1

    def sides(self, n: int, earlier: Column) -> tuple[int, int | Fraction]:
        """The weight of a(n), and the right side. `earlier` ends in a(n-1)."""
        lead, *others = (univariate.value_at(weight, n) for weight in self.weights)
        right = sum(weight * earlier[-back] for back, weight in enumerate(others, 1))
        return lead, right + univariate.value_at(self.forcing, n)

    def characteristic(self) -> list[int]:
        """The polynomial whose roots are the ratios that a solution's terms can tend to."""
        tops = [weight[-1] if len(weight) > self.degree else 0 for weight in self.weights]
        return univariate.primitive([-top for top in reversed(tops[1:])] + tops[:1])

    def equation(self, index: Term, member: Callable[[int], Term], budget: Budget) -> Term:
        """The rule as a proposition, in which `member(k)` stands for a(n-k)."""
        lead, *others = (polynomial_in(index, weight) for weight in self.weights)
        right = {frozenset([(member(back), 1)]): weight for back, weight in enumerate(others, 1)}
        right[ONE] = polynomial_in(index, self.forcing)
        divisor = lead if not lead.atoms else Poly.of(1)
        left = book_form({frozenset([(member(0), 1)]): lead}, divisor, budget)
        return make(Op.EQ, left, book_form(right, divisor, budget, in_order=True))


def fitted_rule(
    terms: Column, start: int, order: int, budget: Budget, *, degree: float, forcing: float, spare: int
) -> LinearRule | None:
    """The rule of this order with the least degree, up to `degree`. `forcing` bounds that degree; -1 is for none."""
    rows = len(terms) - order
    if rows <= spare:
        return None
    series: list[Column] = [terms[order - back : len(terms) - back] for back in range(order + 1)]
    if forcing >= 0:
        series.append([1] * rows)
    indices, degrees = range(start + order, start + len(terms)), [degree] * (order + 1) + [forcing]
    found = polynomial_relation(series, {"n": indices}, budget, wanted=order + 1, degrees=degrees, spare=spare)
    if found is None or not (found.weights[0] and found.weights[order]):
        return None
    sign = 1 if top_coefficient(found.weights[0]) > 0 else -1
    lead, *others = (univariate.trimmed(coefficients(weight * -sign)) for weight in found.weights)
    return LinearRule([[-c for c in lead], *others[:order]], others[order] if forcing >= 0 else [], found.spare)


def lowest_rule(terms: Sequence[int | Fraction], start: int, budget: Budget) -> LinearRule | None:
    """For plenty of terms: the rule with constant coefficients if there is one, and else that of the least order."""
    for order in range(1, min(len(terms) // 2 - 2, 24) + 1):
        if rule := fitted_rule(terms[: 2 * order + 12], start, order, budget, degree=0, forcing=-1, spare=4):
            sides = (rule.sides(start + at, terms[at - order : at]) for at in range(order, len(terms)))
            if all(lead * term == right for (lead, right), term in zip(sides, terms[order:], strict=True)):
                return rule
    for order in range(1, 6):
        if rule := fitted_rule(terms, start, order, budget, degree=len(terms), forcing=len(terms), spare=5):
            return rule
    return None
