"""The rules that fitted templates make, and their text."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress

from prover.algebra.multivariate import top_coefficient
from prover.base import limits
from prover.base.budget import Budget
from prover.discovery.guessing.rules import Evidence, Rule
from prover.discovery.guessing.series import NoValue, Number, Series
from prover.discovery.guessing.templates import Case, Fit, Formula, Site, Weighted, fits
from prover.kernel.arithmetic import bits
from prover.kernel.leaves.numbers.functions import variable
from prover.kernel.leaves.numbers.polynomials import ZERO, Poly, multiplied
from prover.methods.closed_forms.book_form import ONE, book_form
from prover.render.steps import Inline
from prover.syntax import show
from prover.terms.nodes import Op

LARGEST_TERM = limits.NUMBER_BITS // 8  # in bits: the next term of a nonlinear rule would take many seconds


class FittedRule(Rule):
    """A recurrence in the index n."""

    def __init__(self, kind: str, data: Series, given: int, evidence: Evidence, fit: Fit) -> None:
        super().__init__(kind, data, given, evidence)
        self.fit = fit

    def following(self, n: int, budget: Budget) -> Number:
        if bits(self.known(n - 1)) > LARGEST_TERM:
            raise NoValue(f"its terms pass the limit of {LARGEST_TERM:,} bits")
        return self.fit.value(self.known, self.site(n))

    def site(self, n: int) -> Site:
        return {"n": n}

    def description(self, name: str, budget: Budget) -> list[Inline]:
        return [f"{name}(n) = {in_words(self.fit, name, budget)}", *self.with_first_values(name)]

    def equations(self, name: str, budget: Budget) -> list[str]:
        return [*self.first_equations(name), f"{name}(n) = {in_the_language(self.fit, name, budget)}"]


def recurrences(
    kind: str,
    data: Series,
    case: Case,
    budget: Budget,
    *,
    first: int,
    search_bits: float,
    least_given: int = 1,
    site: Callable[[int], Site] = lambda n: {"n": n},
    make: Callable[[str, Series, int, Evidence, Fit], FittedRule] = FittedRule,
) -> Iterator[FittedRule]:
    """The rules that hold from the index `first` on. Earlier terms that they give too count as evidence."""
    for fit in fits(data, {n: site(n) for n in range(first, data.end)}, case, budget):
        given = first - data.start
        while given > least_given and _gives(fit, data, data.start + given - 1, site):
            given -= 1
        evidence = fit.evidence(data.indices[:given], search_bits)
        if goes_on(rule := make(kind, data, given, evidence, fit), fit, budget):
            yield rule


def _gives(fit: Fit, data: Series, n: int, site: Callable[[int], Site]) -> bool:
    with suppress(NoValue):
        return fit.value(data.before(n), site(n)) == data(n)
    return False


def goes_on(rule: Rule, fit: Fit, budget: Budget) -> bool:
    """A formula that is only a table must not meet other inputs, as far ahead as the terms reach back."""
    with suppress(NoValue):
        if any(formula.only_at is not None for formula in fit.formulas):
            rule.term(rule.data.end + len(rule.data) + 2, budget)
        return True
    return False


def in_words(fit: Fit, name: str, budget: Budget) -> str:
    if len(fit.formulas) == 1:
        return _solved(fit.formulas[0], name, budget, is_defining=False)
    cases = [
        f"{_solved(formula, name, budget, is_defining=False)} if {formula.case.condition.replace('&', 'and')}"
        for formula in fit.formulas
    ]
    return f"{', '.join(cases[:-1])}, and {cases[-1]}"


def in_the_language(fit: Fit, name: str, budget: Budget) -> str:
    *others, last = fit.formulas
    text = _solved(last, name, budget, is_defining=True)
    for formula in reversed(others):
        text = f"ite({formula.case.condition}, {_solved(formula, name, budget, is_defining=True)}, {text})"
    return text


def _solved(formula: Formula, name: str, budget: Budget, *, is_defining: bool) -> str:
    above, below = (_by_text(side, name, is_defining) for side in (formula.features, formula.leads))
    if top_coefficient(next(iter(below.values()))) < 0:
        above, below = ({text: -weight for text, weight in side.items()} for side in (above, below))
    (numerator, is_sum), (denominator, _) = _sum(above, budget), _sum(below, budget)
    if denominator == "1":
        return numerator
    is_one_factor = denominator.isdigit() or denominator.isalpha() or denominator in below
    return f"{f'({numerator})' if is_sum else numerator}/{denominator if is_one_factor else f'({denominator})'}"


def _by_text(side: Weighted, name: str, is_defining: bool) -> dict[str, Poly]:
    """The polynomial that multiplies each feature. The one that stands alone comes last."""
    weights: dict[str, Poly] = defaultdict(lambda: ZERO)
    for weight, feature in sorted(side, key=lambda part: not part[1].text):
        text = feature.defining_text if is_defining and feature.defining_text else feature.text
        weights[text.format(a=name)] += multiplied(variable(letter, "R") for letter in feature.letters) * weight
    return weights


def _sum(weights: Mapping[str, Poly], budget: Budget) -> tuple[str, bool]:
    """The text, and whether it has several summands."""
    summands = []  # each with its sign
    for text, weight in weights.items():
        sign, factor = 1, book_form({ONE: weight}, Poly.of(1), budget)
        if show(factor).startswith("-"):
            sign, factor = -1, book_form({ONE: -weight}, Poly.of(1), budget)
        written = show(factor)
        if factor.op is Op.ADD and (text or sign < 0):
            written = f"({written})"
        summands.append((sign, written if not text else text if written == "1" else f"{written}*{text}"))
    if positive := [summand for summand in summands if summand[0] > 0]:
        summands.insert(0, summands.pop(summands.index(positive[0])))
    whole = "".join(f" {'-' if sign < 0 else '+'} {written}" for sign, written in summands)
    is_sum = len(summands) > 1 or ("" in weights and len(weights[""].terms) > 1)
    return "-" + whole[3:] if whole.startswith(" -") else whole[3:] or "0", is_sum
