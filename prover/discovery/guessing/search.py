"""Tries the families of rules, alone and behind transforms, and picks the rule with the most evidence."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple

from prover.base.budget import Budget
from prover.discovery.guessing import linear
from prover.discovery.guessing.beatty import beatty_rules
from prover.discovery.guessing.divisor_sums import divisor_rules
from prover.discovery.guessing.generating import algebraic_rules, differential_rules, tree_rules
from prover.discovery.guessing.halving import halving_recurrences
from prover.discovery.guessing.linear_recurrence import LinearRecurrence
from prover.discovery.guessing.nonlinear import nested_recurrences, polynomial_recurrences
from prover.discovery.guessing.prime_powers import prime_power_rules
from prover.discovery.guessing.rules import NEEDED_SPARE, Rule, as_text
from prover.discovery.guessing.series import NoValue, Number, Series
from prover.discovery.guessing.transforms import (
    FACTORIAL_SCALINGS,
    TRANSFORMS,
    Renumbered,
    Transform,
    Transformed,
    size,
)
from prover.discovery.guessing.triangles import triangles
from prover.kernel.arithmetic import bits

Family = Callable[[Series, Budget], Iterable[Rule]]

_AMPLE_BITS = 20.0  # after which no more is tried
_LEAD_BITS = 4.0  # over a confirmed rule that goes on differently
_COMPARED_TERMS = 12
_FITTED_TERMS = 66  # later terms only test a rule that is not linear
_FITTED_BITS = 10_000  # and so do the terms after so many bits in all
_FEWEST_TERMS = 5
_FEW_TERMS = 8

_ANYWHERE: list[Family] = [polynomial_recurrences, triangles]  # it does not matter to them where the indices start
_INDEXED: list[Family] = [beatty_rules, prime_power_rules, divisor_rules, halving_recurrences]
_GENERATING: list[Family] = [algebraic_rules, tree_rules, differential_rules, nested_recurrences]


class Outcome(NamedTuple):
    """A confirmed rule, or else the `doubtful` ones: one with too little evidence, or two that disagree."""

    rule: Rule | None
    doubtful: Sequence[Rule] = ()


def best_rule(data: Series, budget: Budget) -> Outcome:
    found: list[Rule] = []
    # The fewer the terms, the less can the costlier rules of later stages earn.
    enough = min(_AMPLE_BITS, 3 * (len(data) - _FEW_TERMS))
    for stage in _stages(data, budget):
        for rule in stage:
            if _gives_the_rest(rule, data, budget):
                found.append(rule)
                if _is_final(rule, budget):
                    break
        if any(rule.is_confirmed(budget) and rule.bits(budget) >= enough for rule in found):
            break
    return _choice(found, data.end, budget)


def _is_final(rule: Rule, budget: Budget) -> bool:
    """Whether the rest of its stage can hold no rule that is simpler."""
    is_plain = isinstance(rule, LinearRecurrence) and not rule.exceptions and rule.kind != "holonomic"
    return rule.is_confirmed(budget) and rule.bits(budget) >= _AMPLE_BITS * (1 if is_plain else 10)


def _stages(data: Series, budget: Budget) -> Iterator[Iterable[Rule]]:
    yield linear.linear_rules(data, budget)
    yield linear.linear_rules_with_exceptions(data, budget)
    lengths = accumulate(map(bits, data.terms[:_FITTED_TERMS]))
    head = Series(data.start, data.terms[: sum(length <= _FITTED_BITS for length in lengths)])
    if len(head) < _FEWEST_TERMS:
        return
    yield _of(_ANYWHERE, head, budget)
    for family in _direct, _transformed, _exponential, _transformed_twice:
        yield _in_each_numbering(family, head, budget)


def _of(families: Sequence[Family], data: Series, budget: Budget) -> Iterator[Rule]:
    for family in families:
        yield from family(data, budget)


def _in_each_numbering(family: Family, data: Series, budget: Budget) -> Iterator[Rule]:
    """People often give no first index, and books differ on whether a sequence has a term for n = 0."""
    yield from family(data, budget)
    others = [Series(start, data.terms) for start in (0, 1) if start != data.start]
    others += [Series(0, data.terms[1:])] if data.terms[0] in (0, 1) else []
    for other in others:
        yield from (Renumbered(data, rule) for rule in family(other, budget))


def _direct(data: Series, budget: Budget) -> Iterator[Rule]:
    return _of([*_INDEXED, *_GENERATING], data, budget)


def _transformed(data: Series, budget: Budget) -> Iterator[Rule]:
    for transform in TRANSFORMS:
        if inner := data.derived(_undone, transform, budget):
            families: list[Family] = [beatty_rules] if transform.is_linear else [linear.small_linear_rules]
            # Where the terms grow, repeats among the prime powers may be hidden, and would pass for new evidence.
            families += [prime_power_rules] if size(inner) < size(data) + len(data) else []
            if transform.first is None:
                families += [polynomial_recurrences, divisor_rules]
            if transform.first is None or size(inner) < size(data) / 2:
                families.append(halving_recurrences)
            yield from _lifted(data, transform, _of(families, inner, budget), budget)


def _exponential(data: Series, budget: Budget) -> Iterator[Rule]:
    for transform in FACTORIAL_SCALINGS:
        if inner := transform.undone(data, budget):
            yield from _lifted(data, transform, differential_rules(inner, budget), budget)


def _transformed_twice(data: Series, budget: Budget) -> Iterator[Rule]:
    """Only where that leaves smaller numbers. A costly transform comes second only after one that has helped."""
    for outer in TRANSFORMS:
        middle = data.derived(_undone, outer, budget)
        if not middle:
            continue
        has_helped = size(middle) < 0.9 * size(data)
        for transform in TRANSFORMS:
            inner = transform.undone(middle, budget) if has_helped or transform.first is None else None
            if inner and size(inner) < min(0.6 * size(data), max(0.75 * size(middle), 0.3 * size(data))):
                rules = _of([linear.small_linear_rules, prime_power_rules], inner, budget)
                yield from _lifted(data, outer, _lifted(middle, transform, rules, budget), budget)


def _undone(data: Series, transform: Transform, budget: Budget) -> Series | None:
    return transform.undone(data, budget)


def _lifted(data: Series, transform: Transform, rules: Iterable[Rule], budget: Budget) -> Iterator[Rule]:
    for rule in rules:
        if rule.is_confirmed(budget):
            yield Transformed(data, transform, rule, budget)
            if rule.bits(budget) >= _AMPLE_BITS:
                return


def _gives_the_rest(rule: Rule, data: Series, budget: Budget) -> bool:
    """Whether it gives the terms that it was not fitted to, and three more. If so, they are evidence for it."""
    try:
        if any(rule.term(n, budget) != data(n) for n in range(rule.data.end, data.end)):
            return False
        rule.term(data.end + 2, budget)
    except NoValue:
        return False
    rule.data = data
    return True


def _choice(found: list[Rule], end: int, budget: Budget) -> Outcome:
    tested = sorted((rule for rule in found if rule.spare >= NEEDED_SPARE), key=lambda rule: -rule.bits(budget))
    if not tested or not tested[0].is_confirmed(budget):
        near = [rule for rule in tested if rule.bits(budget) > 0] or [rule for rule in found if _is_tiny(rule)]
        return Outcome(None, near[:1])
    best, future = tested[0], _future(tested[0], end, budget)
    alike = []
    for rule in tested:
        if (own := _future(rule, end, budget)) == future:
            alike += [rule] if rule.is_confirmed(budget) else []
        elif rule.bits(budget) > best.bits(budget) - _needed_lead(rule, own[:3] != future[:3], budget):
            return Outcome(None, [best, rule])
    return Outcome(min(alike, key=lambda rule: _complexity(rule, budget)))


def _needed_lead(rival: Rule, differs_at_once: bool, budget: Budget) -> float:
    if rival.kind == "beatty" and differs_at_once:  # the convergents of a slope fit its terms for many periods
        return 1.5 * _LEAD_BITS
    return _LEAD_BITS if rival.is_confirmed(budget) else _LEAD_BITS / 2


def _is_tiny(rule: Rule) -> bool:
    return isinstance(rule, LinearRecurrence) and not rule.exceptions and len(rule.evidence.fixing) <= 4


def _future(rule: Rule, end: int, budget: Budget) -> list[Number]:
    terms: list[Number] = []
    with suppress(NoValue):
        while len(terms) < _COMPARED_TERMS and (len(terms) < 3 or bits(terms[-1]) < _FITTED_BITS):
            terms.append(rule.term(end + len(terms), budget))
    return terms


def _complexity(rule: Rule, budget: Budget) -> tuple[float, ...]:
    if isinstance(rule, LinearRecurrence):
        return 0, rule.exceptions, linear.KINDS.index(rule.kind), -rule.spare, rule.rule.order
    return 1, len(as_text(rule.description("a", budget))) + 5 * rule.evidence.search_bits
