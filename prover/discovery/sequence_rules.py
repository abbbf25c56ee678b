"""The rules that fit some terms of a sequence, and the evidence that each needs."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count, islice, pairwise
from typing import Any, NamedTuple

from prover.algebra import univariate
from prover.algebra.lagrange import through_consecutive
from prover.base.budget import Budget
from prover.methods.closed_forms.linear_rules import LinearRule, fitted_rule

Terms = Sequence[int | Fraction]

KINDS = ("polynomial", "rational", "quasi-polynomial", "constant-coefficient", "hypergeometric", "holonomic")
FITTED_TERMS = 120  # later terms only test a rule
_FEW = 40


class Candidate(NamedTuple):
    kind: str
    rule: LinearRule
    given: int  # so many first terms do not come from the rule
    spare: int
    period: int = 1

    def continued(self, terms: Terms, start: int) -> Iterator[int | Fraction]:
        recent = list(terms[len(terms) - self.rule.order :])
        for n in count(start + len(terms)):
            lead, right = self.rule.sides(n, recent)
            term = right // lead if right % lead == 0 else Fraction(right, lead)
            recent = [*recent, term][1:]
            yield term


def best_candidates(terms: Terms, start: int, budget: Budget) -> tuple[Candidate | None, Candidate | None]:
    """The simplest rule that enough spare terms confirm. Failing that, the best of those with too few."""
    found = list(_candidates(terms, start, budget))
    found.sort(key=lambda candidate: (-candidate.spare, KINDS.index(candidate.kind), candidate.rule.order))
    confirmed = [candidate for candidate in found if candidate.spare >= needed_spare(candidate, terms)]
    if not confirmed:
        return None, next((c for c in found if c.given == c.rule.order and len(terms) - c.spare <= 4), None)

    def future(candidate: Candidate) -> Terms:
        return list(islice(candidate.continued(terms, start), 12))

    alike = [candidate for candidate in confirmed if future(candidate) == future(confirmed[0])]
    return min(alike, key=lambda c: (c.given - c.rule.order, KINDS.index(c.kind))), None


def needed_spare(candidate: Candidate, terms: Terms) -> int:
    """The more freedom a rule has, and the easier the terms are to hit by chance, the more it must predict."""
    used, exceptions = len(terms) - candidate.spare, candidate.given - candidate.rule.order
    needed = 2 + 2 * exceptions
    if used > 4:
        needed += 2 if candidate.kind == "holonomic" else 1
    steps = [b - a for a, b in pairwise(terms)]
    variety = min(len(set(terms)), len(set(map(abs, steps))))
    if 3 * variety <= 2 * len(steps) and (candidate.kind != "polynomial" or exceptions):
        return max(needed, used + exceptions)
    return needed


def _candidates(terms: Terms, start: int, budget: Budget) -> Iterator[Candidate]:
    zeros = next((at for at, term in enumerate(terms) if term), 0)
    for skipped in sorted({*(range(4) if len(terms) <= _FEW else [0, 10]), zeros}):
        head = terms[skipped : skipped + FITTED_TERMS]
        for kind, rule, period in _rules(head, start + skipped, budget):
            if (given := _terms_given(rule, terms, start, skipped, budget)) is not None:
                spare = rule.spare + len(terms) - skipped - len(head)
                yield Candidate(kind, rule, given, spare + skipped + rule.order - given, period)
                if spare > 2 * _FEW and given == rule.order:  # no later rule would be simpler and differ
                    return


def _terms_given(rule: LinearRule, terms: Terms, start: int, skipped: int, budget: Budget) -> int | None:
    """How many first terms the rule fails to give. None if it fails on a later one, or cannot go on for ever."""
    given = rule.order
    for place in range(rule.order, len(terms)):
        budget.check()
        lead, right = rule.sides(start + place, terms[place - rule.order : place])
        if not lead or lead * terms[place] != right:
            if place >= skipped + rule.order:
                return None
            given = place + 1
    poles = (n for n in univariate.near_roots(rule.weights[0], budget) if n >= start + len(terms))
    return None if any(univariate.value_at(rule.weights[0], n) == 0 for n in poles) else given


def _rules(terms: Terms, start: int, budget: Budget) -> Iterator[tuple[str, LinearRule, int]]:
    """Each with its kind and its period, the simplest kinds first."""
    polynomial = through_consecutive(start, terms, budget)
    if (spare := len(terms) - max(1, len(polynomial))) > 0:
        scale = math.lcm(*(c.denominator for c in polynomial))
        yield "polynomial", LinearRule([[scale]], [int(c * scale) for c in polynomial], spare), 1
    for period in range(2, len(terms) // 2 + 1):
        if rule := _periodic_rule(terms, period, budget):
            yield "quasi-polynomial", rule, period
    free, few = math.inf, len(terms) <= _FEW
    # (order, degree, degree of the forcing term). With few terms, each unknown that is left out leaves one more spare.
    sizes = [(0, free, free)]
    if few:
        sizes += [(0, 1, free), (0, 2, free), (0, free, 0), (0, free, 1)]
    sizes += [(order, 0, -1) for order in range(1, min(len(terms) // 2, 30) + 1)]
    for order in range(1, 7):
        sizes += [(order, free, -1), (order, free, free)]
        if few:
            sizes += [(order, 0, free), (order, free, 0)]
    for order, degree, forcing in sizes:
        rule = fitted_rule(terms, start, order, budget, degree=degree, forcing=forcing, spare=1)
        if rule and (order or rule.degree):
            is_hypergeometric = order == 1 and not rule.forcing
            kind = 1 if not order else 3 if not rule.degree else 4 if is_hypergeometric else 5
            yield KINDS[kind], rule, 1


def _periodic_rule(terms: Terms, period: int, budget: Budget) -> LinearRule | None:
    """Differences at a lag of one period, and then plain ones, wipe out a quasi-polynomial."""
    best = None
    operator, row = [1], terms
    for _ in range(8):
        operator, row = _differences([*[0] * period, *operator, *[0] * period], period), _differences(row, period)
        weights, rest = operator, row
        for _ in range(min(12, len(row))):
            budget.check()
            if len(rest) > (best.spare if best else 0) and not any(rest):
                best = LinearRule([[1], *([-weight] if weight else [] for weight in weights[1:])], [], len(rest))
            weights, rest = _differences([0, *weights, 0], 1), _differences(rest, 1)
    return best


def _differences(row: Sequence[Any], lag: int) -> list[Any]:
    return [later - earlier for earlier, later in zip(row, row[lag:], strict=False)]
