"""Rules that are linear in the earlier terms, with polynomials in n for coefficients."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from prover.algebra import univariate
from prover.algebra.lagrange import through_consecutive
from prover.base.budget import Budget
from prover.discovery.guessing.linear_recurrence import LinearRecurrence
from prover.discovery.guessing.rules import NEEDED_SPARE, Evidence, bits_to_write
from prover.discovery.guessing.series import Number, Series, differences
from prover.methods.closed_forms.linear_rules import LinearRule, fitted_rule

KINDS = ("polynomial", "rational", "quasi-polynomial", "constant-coefficient", "hypergeometric", "holonomic")
FITTED_TERMS = 120  # later terms only test a rule
_FEW = 40
_EXCEPTION_BITS = 4.0
_KIND_BITS = {"constant-coefficient": 0, "rational": 1, "hypergeometric": 1, "holonomic": 3}
_FREE = math.inf


class _Size(NamedTuple):
    order: int
    degree: float
    forcing: float  # the degree of the term in n alone; -1 if there is none


class _Fit(NamedTuple):
    kind: str
    rule: LinearRule
    period: int = 1


def linear_rules(data: Series, budget: Budget) -> Iterator[LinearRecurrence]:
    """The simplest kinds first."""
    return _rules(data, 0, _sizes(len(data)), budget)


def linear_rules_with_exceptions(data: Series, budget: Budget) -> Iterator[LinearRecurrence]:
    """With enough terms, one fit to the later ones finds the rule, however many before it obey it too."""
    zeros = next((at for at, term in enumerate(data.terms) if term), 0)
    counts = [1, 2, 3] if len(data) <= _FEW // 2 else [3] if len(data) <= _FEW else [10]
    for skipped in sorted({*counts, zeros} - {0}):
        yield from _rules(data, skipped, _sizes(len(data) - skipped), budget)


def small_linear_rules(data: Series, budget: Budget) -> Iterator[LinearRecurrence]:
    """A quicker search, for the many sequences that transforms make."""
    sizes = [_Size(0, 4, 4), *(_Size(order, 0, -1) for order in range(1, 7)), _Size(1, 4, -1), _Size(2, 2, -1)]
    for skipped in (0, 1) if len(data) < 16 else (2,):
        yield from _rules(data, skipped, sizes, budget)


def _sizes(count: int) -> list[_Size]:
    """With few terms, each unknown that is left out leaves one more spare."""
    few = count <= _FEW
    sizes = [_Size(0, _FREE, _FREE)]
    sizes += [_Size(0, 1, _FREE), _Size(0, 2, _FREE), _Size(0, _FREE, 0), _Size(0, _FREE, 1)] if few else []
    sizes += [_Size(order, 0, -1) for order in range(1, min(count // 2, 30) + 1)]
    for order in range(1, 7):
        sizes += [_Size(order, _FREE, -1), _Size(order, _FREE, _FREE)]
        sizes += [_Size(order, 0, _FREE), _Size(order, _FREE, 0)] if few else []
    return sizes


def _rules(data: Series, skipped: int, sizes: list[_Size], budget: Budget) -> Iterator[LinearRecurrence]:
    head = data.terms[skipped : skipped + FITTED_TERMS]
    for fit in _fits(head, data.start + skipped, sizes, budget):
        if (given := _terms_given(fit.rule, data, skipped, budget)) is not None:
            fixing = len(head) - fit.rule.spare + given - fit.rule.order
            if len(data) - fixing >= _least_spare(fit, head):
                evidence = _evidence(fit, data.indices[:fixing], given - fit.rule.order)
                yield LinearRecurrence(fit.kind, data, given, evidence, fit.rule, fit.period)


def _least_spare(fit: _Fit, terms: Sequence[Number]) -> int:
    """Where values recur anyway, as in 1, 2, 1, 3, 1, 2, 1, part of a period says nothing of the rest."""
    steps = differences(terms)[: fit.period]
    recurs = len(set(terms[: fit.period])) < fit.period or len(set(steps)) < len(steps)
    return max(fit.period, NEEDED_SPARE) if recurs else 1


def _evidence(fit: _Fit, fixing: range, exceptions: int) -> Evidence:
    rule, unknowns = fit.rule, len(fixing) - exceptions
    search = _EXCEPTION_BITS * exceptions
    if fit.kind == "polynomial":
        return Evidence(frozenset(fixing), 0, search + 2 * math.log2(max(1, unknowns - 3)))
    if fit.kind == "quasi-polynomial":
        # Lines of any slope repeat their steps for a while, so a period is dear until it has recurred twice.
        has_recurred = not exceptions and rule.spare >= 2 * fit.period
        choice = math.log2(fit.period) if has_recurred else 5 * math.log2(fit.period) - 4
        return Evidence(frozenset(fixing), 0, search + choice + max(0, unknowns - fit.period - 1))
    search += 3 * math.log2(max(1, unknowns - 3)) + _KIND_BITS[fit.kind]
    coefficients = [c for polynomial in (*rule.weights, rule.forcing) for c in polynomial or [0]]
    return Evidence(frozenset(fixing), bits_to_write(coefficients) - bits_to_write([1, 0]), search)


def _terms_given(rule: LinearRule, data: Series, skipped: int, budget: Budget) -> int | None:
    """How many first terms the rule fails to give. None if it fails on a later one, or cannot go on for ever."""
    given, terms = rule.order, data.terms
    for place in range(rule.order, len(terms)):
        budget.check()
        lead, right = rule.sides(data.start + place, terms[place - rule.order : place])
        if not lead or lead * terms[place] != right:
            if place >= skipped + rule.order:
                return None
            given = place + 1
    poles = (n for n in univariate.near_roots(rule.weights[0], budget) if n >= data.end)
    return None if any(univariate.value_at(rule.weights[0], n) == 0 for n in poles) else given


def _fits(terms: Sequence[Number], start: int, sizes: list[_Size], budget: Budget) -> Iterator[_Fit]:
    polynomial = through_consecutive(start, terms, budget)
    if (spare := len(terms) - max(1, len(polynomial))) > 0:
        scale = math.lcm(*(c.denominator for c in polynomial))
        yield _Fit("polynomial", LinearRule([[scale]], [int(c * scale) for c in polynomial], spare))
    for period in range(2, len(terms) // 2 + 1):
        if rule := _periodic_rule(terms, period, budget):
            yield _Fit("quasi-polynomial", rule, period)
    # A linear rule whose terms take finitely many values is periodic in the end, and needs no powers of n.
    spare, has_few_values = 1, 4 * len(set(terms)) <= len(terms)
    for order, degree, forcing in sizes:
        if has_few_values and degree:
            continue
        rule = fitted_rule(terms, start, order, budget, degree=degree, forcing=forcing, spare=spare)
        if rule and (order or rule.degree):
            yield _Fit(_kind(rule), rule)
            spare = max(spare, rule.spare - 2)  # what leaves much less is a multiple of this rule


def _kind(rule: LinearRule) -> str:
    if not rule.order:
        return "rational"
    if not rule.degree:
        return "constant-coefficient"
    return "hypergeometric" if rule.order == 1 and not rule.forcing else "holonomic"


def _periodic_rule(terms: Sequence[Number], period: int, budget: Budget) -> LinearRule | None:
    """Differences at a lag of one period, and then plain ones, wipe out a quasi-polynomial."""
    best = None
    operator, row = [1], terms
    for _ in range(min(8, (len(terms) - 1) // period)):
        operator, row = differences([*[0] * period, *operator, *[0] * period], period), differences(row, period)
        budget.check(len(row) / 10)
        deepest = min(12, len(row)) - 1
        if sum((-1) ** place * math.comb(deepest, place) * row[place] for place in range(deepest + 1)):
            continue
        weights, rest = operator, row
        for _ in range(deepest + 1):
            if len(rest) > (best.spare if best else 0) and not any(rest):
                best = LinearRule([[1], *([-weight] if weight else [] for weight in weights[1:])], [], len(rest))
            weights, rest = differences([0, *weights, 0]), differences(rest)
    return best
