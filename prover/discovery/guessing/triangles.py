"""Triangles read by rows, in which an entry comes from those above it and before it."""

import math
from collections.abc import Iterator
from functools import partial

from prover.base.budget import Budget
from prover.discovery.guessing.rules import Evidence, Rule, plus
from prover.discovery.guessing.series import Number, Series
from prover.discovery.guessing.template_rules import FittedRule, in_the_language, in_words, recurrences
from prover.discovery.guessing.templates import ONE, Case, Feature, Fit, Site
from prover.render.steps import Inline
from prover.syntax import show
from prover.terms.nodes import numeral

_SEARCH_BITS = 8.0
_LINEAR = ("", "n", "k")
_QUADRATIC = (*_LINEAR, "nn", "nk", "kk")


def _entries_before(growth: int, row: int) -> int:
    """Each row is longer by `growth` than the one above."""
    return row + growth * row * (row - 1) // 2


def _site(growth: int, start: int, index: int) -> Site:
    place = index - start
    row = (math.isqrt(8 * place + 1) - 1) // 2 if growth == 1 else math.isqrt(place)
    return {"n": row, "k": place - _entries_before(growth, row)}


def _entry(growth: int, a: Series, n: int, k: int) -> Number:
    return a(a.start + _entries_before(growth, n) + k) if 0 <= k <= growth * n else 0


class Triangle(FittedRule):
    def __init__(self, growth: int, kind: str, data: Series, given: int, evidence: Evidence, fit: Fit) -> None:
        super().__init__(kind, data, given, evidence, fit)
        self._growth = growth
        self._last = "n" if growth == 1 else f"{growth}n"

    def site(self, n: int) -> Site:
        return _site(self._growth, self.data.start, n)

    def description(self, name: str, budget: Budget) -> list[Inline]:
        firsts = ", ".join(f"t({n}, {k}) = {value}" for n, k, value in self._first_entries())
        rule = f"t(n, k) = {in_words(self.fit, 't', budget)}"
        return [f"{name} lists t(n, k) by rows, for 0 <= k <= {self._last}, where {rule}, with {firsts} and 0 outside"]

    def equations(self, name: str, budget: Budget) -> list[str]:
        entry = in_the_language(self.fit, "t", budget)
        for n, k, value in reversed(self._first_entries()):
            entry = f"ite(n = {n} & k = {k}, {value}, {entry})"
        place = plus("n", -self.data.start)
        if self._growth == 1:
            row, before = f"floor((sqrt({plus('8n', 1 - 8 * self.data.start)}) - 1)/2)", "r(n)*(r(n) + 1)/2"
        else:
            row, before = f"floor(sqrt({place}))", "r(n)^2"
        table = f"t(n, k) = ite(k < 0 | k > {self._last}, 0, {entry})"
        return [table, f"r(n) = {row}", f"{name}(n) = t(r(n), {place} - {before})"]

    def _first_entries(self) -> list[tuple[int, int, str]]:
        sites = {index: self.site(index) for index in self.data.indices[: self.given]}
        return [(site["n"], site["k"], show(numeral(self.data(index)))) for index, site in sites.items()]


def _cases(growth: int) -> list[Case]:
    def entry(up: int, left: int) -> Feature:
        text = f"{{a}}({plus('n', -up)}, {plus('k', -left)})"
        return Feature(text, lambda a, n, k: _entry(growth, a, n - up, k - left))

    above = [entry(1, left) for left in range(growth + 1)]
    weighted = [feature for each in above for feature in each.times(*_LINEAR)]
    nearby = [*above, entry(0, 1), entry(2, 0), entry(2, 1), entry(2, 2), *ONE.times(*_LINEAR)]
    far = [
        Feature("{a}(n - 1, n - k)", lambda a, n, k: _entry(growth, a, n - 1, n - k)),
        Feature("{a}(n - k - 1, k)", lambda a, n, k: _entry(growth, a, n - k - 1, k)),
        Feature("2^k*{a}(n - 1, k)", lambda a, n, k: 2**k * _entry(growth, a, n - 1, k)),
    ]
    last_above = Feature("{a}(n - 1, n - 1)", lambda a, n, k: _entry(growth, a, n - 1, n - 1))
    sign = Feature("(-1)^n", lambda a, n, k: (-1) ** n)
    first_column = Case(
        [*entry(1, 0).times("", "n"), *ONE.times("", "n"), *entry(2, 0).times("", "n"), last_above, sign],
        condition="k = 0",
        holds=lambda n, k: k == 0,
        most=3,
    )
    inner = [
        Case([*nearby, *far]),
        Case(weighted),
        Case([*weighted, *(feature for left in range(3) for feature in entry(2, left).times(*_LINEAR))]),
        Case(weighted, ONE.times(*_LINEAR)),
        Case(ONE.times(*_QUADRATIC)),
        Case(entry(0, 1).times(*_QUADRATIC), ONE.times(*_QUADRATIC)),
    ]
    return [
        case._replace(splits=[[first_column, case._replace(condition="k > 0", holds=lambda n, k: k > 0)]])
        for case in inner
    ]


_CASES = {1: _cases(1), 2: _cases(2)[:2]}


def triangles(data: Series, budget: Budget) -> Iterator[Rule]:
    for growth, cases in _CASES.items():
        if len(data) < _entries_before(growth, 4):
            continue
        site, make = partial(_site, growth, data.start), partial(Triangle, growth)
        first = data.start + _entries_before(growth, 2)
        for case in cases:
            yield from recurrences(
                "triangle", data, case, budget, first=first, search_bits=_SEARCH_BITS + growth, site=site, make=make
            )
