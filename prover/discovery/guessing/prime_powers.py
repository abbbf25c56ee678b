"""Multiplicative and additive sequences, which their values f(p, k) at the prime powers p^k fix."""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from prover.base.budget import Budget
from prover.discovery.guessing.rules import Evidence, Part, Rule
from prover.discovery.guessing.series import Number, Series, quotient
from prover.discovery.guessing.template_rules import goes_on, in_the_language, in_words
from prover.discovery.guessing.templates import ONE, Case, Feature, Fit, fits
from prover.kernel.leaves.numbers.functions import prime_factors
from prover.render.steps import Inline
from prover.syntax import show
from prover.terms.nodes import numeral

_FEWEST_TERMS = 12  # only a(6), a(10) and a(12) test the kind
_PRIMES = "{q in divisors(n): prime(q)}"


class _Join(NamedTuple):
    kind: str
    word: str
    text: str
    of: Callable[[Sequence[Number]], Number]
    search_bits: float


_PRODUCT = _Join("multiplicative", "product", f"prod(f(p, v(p, n)), p in {_PRIMES})", math.prod, 5)
_SUM = _Join("additive", "sum", f"sum(f(p, v(p, n)), p in {_PRIMES})", sum, 5)
_GREATEST = _Join("prime-power", "greatest", f"max({{f(p, v(p, n)): p in {_PRIMES}}})", max, 10)
_LEAST = _Join("prime-power", "least", f"min({{f(p, v(p, n)): p in {_PRIMES}}})", min, 10)


class PrimePowerRule(Rule):
    def __init__(self, join: _Join, data: Series, evidence: Evidence, fit: Fit) -> None:
        super().__init__(join.kind, data, (1 if join in (_PRODUCT, _SUM) else 2) - data.start, evidence)
        self._join, self._fit = join, fit
        self._normal = _normalised(join, data)

    def following(self, n: int, budget: Budget) -> Number:
        powers = factorised(n)
        if len(powers) > 1:
            value = self._join.of([self._normal(p**k) for p, k in powers])
        else:
            value = self._fit.value(self._normal, {"p": powers[0][0], "k": powers[0][1]})
        self._normal.append(value)
        scale, offset = _scale_and_offset(self._join, self.data)
        return quotient(value * scale + offset, 1)

    def description(self, name: str, budget: Budget) -> list[Inline]:
        joined = self._scaled(f"the {self._join.word} of f(p, k) over the prime powers p^k of n", " times ")
        local = in_words(self._fit, "f", budget)
        seed = f"f(p, 0) = {show(numeral(self._normal(1)))} and " if "f(" in local else ""
        return [f"{name}(n) is {joined}, where {seed}f(p, k) = {local}", *self.with_first_values(name)]

    def equations(self, name: str, budget: Budget) -> list[str]:
        local = [f"f(p, 0) = {show(numeral(self._normal(1)))}", f"f(p, k) = {in_the_language(self._fit, 'f', budget)}"]
        exponent = "v(p, n) = card({k in {1..n}: p^k divides n})"
        return [*local, exponent, *self.first_equations(name), f"{name}(n) = {self._scaled(self._join.text, '*')}"]

    def _scaled(self, text: str, times: str) -> str:
        scale, offset = _scale_and_offset(self._join, self.data)
        if scale != 1:
            return f"{show(numeral(scale))}{times}{text}"
        return f"{show(numeral(offset))} + {text}" if offset else text


def factorised(n: int) -> list[tuple[int, int]]:
    """
    >>> factorised(12)
    [(2, 2), (3, 1)]
    """
    return sorted(prime_factors(Fraction(n)).items())


def _scale_and_offset(join: _Join, data: Series) -> tuple[Number, Number]:
    return data(1) if join is _PRODUCT else 1, data(1) if join is _SUM else 0


def _normalised(join: _Join, data: Series) -> Series:
    """A product starts at 1 and a sum at 0."""
    scale, offset = _scale_and_offset(join, data)
    return Series(1, [quotient(data(n) - offset, scale) for n in range(1, data.end)])


def _case() -> Case:
    def lower(step: int) -> Feature:
        return Feature(f"{{a}}(p, k - {step})", lambda a, p, k: a(p ** (k - step)))

    powers = [
        Feature("p^k", lambda a, p, k: p**k),
        Feature("p^(k - 1)", lambda a, p, k: p ** (k - 1)),
        Feature("p^(2k)", lambda a, p, k: p ** (2 * k)),
        Feature("p^(2k - 2)", lambda a, p, k: p ** (2 * k - 2)),
        Feature("p^floor(k/2)", lambda a, p, k: p ** (k // 2)),
        Feature("p^(k mod 2)", lambda a, p, k: p ** (k % 2)),
        Feature("(-1)^k", lambda a, p, k: (-1) ** k),
    ]
    of_p = ["p" * degree for degree in range(6)]
    general = [*ONE.times("", "k", "p", "kp", "kk", "pp"), *powers, *lower(1).times(*of_p)]
    by_power = [
        Case(ONE.times(*of_p), condition="k = 1", holds=lambda p, k: k == 1, most=3),
        Case([*general, *lower(2).times("", "p")], condition="k > 1", holds=lambda p, k: k > 1, most=3),
    ]
    odd_by_power = [
        case._replace(condition=f"p > 2 & {case.condition}", holds=lambda p, k, case=case: p > 2 and case.holds(p, k))
        for case in by_power
    ]
    by_prime = [
        Case([*ONE.times("", "k"), powers[0], lower(1)], condition="p = 2", holds=lambda p, k: p == 2, most=2),
        Case(general, condition="p > 2", holds=lambda p, k: p > 2, splits=[odd_by_power], most=3),
    ]
    return Case(general, splits=[by_power, by_prime], most=3)


_CASE = _case()


def prime_power_rules(data: Series, budget: Budget) -> Iterator[Rule]:
    if data.start not in (0, 1) or data.end <= _FEWEST_TERMS:
        return
    powers = {n: factorised(n) for n in range(2, data.end)}
    sites = {n: {"p": only[0][0], "k": only[0][1]} for n, only in powers.items() if len(only) == 1}
    higher = {n for n, site in sites.items() if site["k"] > 1}
    for join in (_PRODUCT, _SUM, _GREATEST, _LEAST) if data(1) else (_SUM, _GREATEST, _LEAST):
        normal = _normalised(join, data)
        if any(normal(n) != join.of([normal(p**k) for p, k in powers[n]]) for n in powers):
            continue
        for fit in fits(normal, sites, _CASE, budget):
            evidence = fit.evidence(range(data.start, 2), join.search_bits)
            # The many primes say nothing of how f goes on in k.
            parts = [Part(part.confirming & higher, part.search_bits) for part in evidence.parts]
            evidence = evidence._replace(parts=(*evidence.parts, *(part for part in parts if part.confirming)))
            if goes_on(rule := PrimePowerRule(join, data, evidence, fit), fit, budget):
                yield rule
