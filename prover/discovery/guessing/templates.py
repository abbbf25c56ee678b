"""Fits `lead * term = weighted sum of features`, where a feature is any function of the site and the earlier terms.

A site is where a term stands: its index n, its place (n, k) in a triangle, or a prime power (p, k). Each family of
rules only lists its features, and the cases into which the sites may be split.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from prover.algebra.relations import Span, exact_weights, residues
from prover.base.budget import Budget
from prover.discovery.guessing.rules import NEEDED_BITS, NEEDED_SPARE, Evidence, Part, bits_to_write, information_in
from prover.discovery.guessing.series import NoValue, Number, Series, quotient

Site = Mapping[str, int]
_Column = list[Number]
_Inputs = tuple[Number, ...]  # the values of the features, and then of the leads

_SPARSE = 3  # features, in a fit that is sought among subsets
_ALTERNATIVES = 4


class Feature(NamedTuple):
    """`text` is a product in the language, with `{a}` for the sequence. `value` takes the terms, then the site."""

    text: str = ""
    value: Callable[..., Number] = lambda *_: 1
    letters: str = ""  # coordinates of the site that multiply it: "nn" for n^2
    defining_text: str | None = None  # where a definition needs other words

    def at(self, earlier: Series, site: Site) -> Number:
        value = self.value(earlier, *site.values())
        return value * math.prod([site[letter] for letter in self.letters]) if self.letters else value

    def times(self, *monomials: str) -> list["Feature"]:
        return [self._replace(letters=letters) for letters in monomials]


ONE = Feature()
Weighted = Sequence[tuple[int, Feature]]


class Case(NamedTuple):
    """The sites at which `holds`. Each of the `splits` parts them into finer cases with their own formulas."""

    features: Sequence[Feature]
    leads: Sequence[Feature] = (ONE,)
    condition: str = ""
    holds: Callable[..., bool] = lambda *_: True
    splits: Sequence[Sequence["Case"]] = ()
    most: float = math.inf  # features in one formula


class Formula(NamedTuple):
    case: Case
    leads: Weighted
    features: Weighted
    fixing: frozenset[int]  # the indices of the terms that fix its weights
    confirming: frozenset[int]
    # A formula that has met few different inputs is only a table of them, however often they recur.
    only_at: frozenset[_Inputs] | None = None

    def value(self, earlier: Series, site: Site) -> Number:
        inputs = tuple(feature.at(earlier, site) for _, feature in (*self.features, *self.leads))
        if self.only_at is not None and inputs not in self.only_at:
            raise NoValue("the terms never tested it on such values")
        return self.of(inputs)

    def of(self, inputs: _Inputs) -> Number:
        parts = [weight * value for (weight, _), value in zip((*self.features, *self.leads), inputs, strict=True)]
        return quotient(sum(parts[: len(self.features)]), sum(parts[len(self.features) :]))

    @property
    def coefficient_bits(self) -> float:
        return bits_to_write(weight for weight, _ in (*self.features, *self.leads)) - bits_to_write([1])

    @property
    def search_bits(self) -> float:
        return 1 + math.log2(math.comb(len(self.case.features), len(self.features)))


class Fit(NamedTuple):
    """Formulas whose cases cover all the sites."""

    formulas: tuple[Formula, ...]

    def value(self, earlier: Series, site: Site) -> Number:
        return next(f for f in self.formulas if f.case.holds(*site.values())).value(earlier, site)

    @property
    def spent_bits(self) -> float:
        return sum(formula.coefficient_bits + formula.search_bits for formula in self.formulas)

    def evidence(self, given: Iterable[int], search_bits: float) -> Evidence:
        """A case that holds for a true reason must not carry one that fits by chance, so each is a part of its own."""
        return Evidence(
            frozenset(given).union(*(formula.fixing for formula in self.formulas)),
            sum(formula.coefficient_bits for formula in self.formulas),
            sum(formula.search_bits for formula in self.formulas) + search_bits,
            tuple(Part(formula.confirming, formula.search_bits) for formula in self.formulas),
        )


def fits(data: Series, sites: Mapping[int, Site], case: Case, budget: Budget) -> list[Fit]:
    """The cheapest few that give the terms at these indices. They may differ later on, which the caller must know."""
    inside = {n: site for n, site in sites.items() if case.holds(*site.values())}
    if len(inside) < NEEDED_SPARE + 1:
        return []
    found = [Fit((formula,)) for formula in _formulas(data, inside, case, budget)]
    if not any(len(fit.formulas[0].features) <= 1 for fit in found):
        for split in case.splits:
            found += _joined(data, inside, split, budget)
    return _cheapest(found)


def _joined(data: Series, sites: Mapping[int, Site], split: Sequence[Case], budget: Budget) -> list[Fit]:
    found = [Fit(())]
    for case in split:
        if found:
            parts = fits(data, sites, case, budget)
            found = _cheapest([Fit(fit.formulas + part.formulas) for fit in found for part in parts])
    return found


def _cheapest(found: list[Fit]) -> list[Fit]:
    return sorted(found, key=lambda fit: fit.spent_bits)[:_ALTERNATIVES]


def _formulas(data: Series, sites: Mapping[int, Site], case: Case, budget: Budget) -> Iterator[Formula]:
    rows = [(data.before(n), site) for n, site in sites.items()]
    features, leads = _columns(case.features, rows, budget), _columns(case.leads, rows, budget)
    targets = [[value * data(n) for value, n in zip(column, sites, strict=True)] for column in leads.values()]
    columns, named, indices = [*features.values(), *targets], [*features.items(), *leads.items()], list(sites)
    for support in _supports([residues(column) for column in columns], len(features), case.most, budget):
        used, span = [columns[place] for place in support], Span(budget)
        modular = [span.add(residues(column)) for column in used][-1]
        if len(rows) - len(span) < NEEDED_SPARE or not (weights := exact_weights(used, modular, budget)):
            continue
        weighted = dict(zip(support, weights, strict=True))
        right = [(-weight, named[place][0]) for place, weight in weighted.items() if place < len(features)]
        left = [(weight, named[place][0]) for place, weight in weighted.items() if place >= len(features)]
        fixing = frozenset(indices[row] for row in span.pivots)
        formula = Formula(case, left, right, fixing, frozenset(indices) - fixing)
        inputs = dict(zip(indices, zip(*(named[place][1] for place in support), strict=True), strict=True))
        with suppress(NoValue):  # its lead is 0 somewhere
            if all(formula.of(inputs[n]) == data(n) for n in indices):
                is_general = _is_general(formula, inputs, data, budget)
                yield formula if is_general else formula._replace(only_at=frozenset(inputs.values()))


def _is_general(formula: Formula, inputs: Mapping[int, _Inputs], data: Series, budget: Budget) -> bool:
    """Whether the terms at which its inputs were new pay for its weights, and none of them fixes a weight alone."""
    novel = set({values: n for n, values in reversed(list(inputs.items()))}.values())
    information = data.derived(information_in, budget)
    paid = sum(information.get(n, 0) for n in novel) >= formula.coefficient_bits + NEEDED_BITS
    if not paid or len(novel - formula.fixing) < NEEDED_SPARE:
        return False
    rows = {
        n: [*inputs[n][: len(formula.features)], *(lead * data(n) for lead in inputs[n][len(formula.features) :])]
        for n in novel
    }
    for left_out in formula.fixing:
        span = Span(budget)
        for column in zip(*(rows[n] for n in novel - {left_out}), strict=True):
            span.add(residues(column))
        if len(span) < len(formula.fixing):
            return False
    return True


def _columns(features: Sequence[Feature], rows: list[tuple[Series, Site]], budget: Budget) -> dict[Feature, _Column]:
    """Of those features that have a value in every row."""
    columns = {}
    for feature in features:
        budget.check(len(rows) / 4)
        with suppress(NoValue):
            columns[feature] = [feature.at(earlier, site) for earlier, site in rows]
    return columns


def _supports(columns: list[list[int]], features: int, most: float, budget: Budget) -> list[list[int]]:
    """Small sets of dependent columns, each of which ends in a target. The first so many columns are no targets."""
    span, kept = Span(budget), []
    for place, column in enumerate(columns):
        weights = span.add(column)
        if weights is None:
            kept.append(place)
        elif place >= features:
            break
    else:
        return []
    is_telling = len(span) < len(column)
    whole = [other for other, weight in zip([*kept, place], weights, strict=True) if weight]
    wholes = [whole] if is_telling and len(whole) <= most + 1 else []
    if len(columns) > features + 1 or (is_telling and len(kept) == features):
        return wholes
    # The features depend on each other in these rows, so there are many fits, and the shortest are wanted.
    for size in range(min(_SPARSE, len(column) // 2 - 1) + 1):
        if subsets := list(_subsets(Span(budget), columns, [], size)):
            return subsets
    return wholes


def _subsets(span: Span, columns: list[list[int]], chosen: list[int], size: int) -> Iterator[list[int]]:
    """The ways to choose so many more columns, so that the last column depends on those chosen."""
    target = len(columns) - 1
    for place in range(chosen[-1] + 1 if chosen else 0, target) if size else [target]:
        if span.add(columns[place]) is None:
            yield from _subsets(span, columns, [*chosen, place], size - 1) if size else ()
            span.drop_last()
        elif not size:
            yield [*chosen, target]
