"""Rules with sums over the divisors of n: of earlier terms, of powers, and those that count necklaces."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache

from prover.base.budget import Budget
from prover.discovery.guessing.prime_powers import factorised
from prover.discovery.guessing.rules import Rule
from prover.discovery.guessing.series import Number, Series
from prover.discovery.guessing.template_rules import FittedRule, recurrences
from prover.discovery.guessing.templates import ONE, Case, Feature

_SEARCH_BITS = 8.0
_FEWEST_TERMS = 10
_MOEBIUS = ["mu(1) = 1", "mu(n) = -sum(ite(d divides n, mu(d), 0), d=1..n - 1)"]


@lru_cache(maxsize=1024)
def divisors(n: int) -> list[int]:
    """In rising order."""
    found = [1]
    for p, k in factorised(n):
        found = [divisor * p**power for divisor in found for power in range(k + 1)]
    return sorted(found)


def totient(n: int) -> int:
    return math.prod(p ** (k - 1) * (p - 1) for p, k in factorised(n))


def _moebius(n: int) -> int:
    return math.prod(-1 if k == 1 else 0 for _, k in factorised(n))


def in_logarithm(a: Series, lag: int, sign: int, n: int) -> Number:
    """The coefficient of x^n in x times the logarithmic derivative of the Euler transform of a(n - lag).

    With the sign -1 it is of the transform that counts sets, and not multisets.
    """
    return sum(sign ** (n // d + 1) * d * a(d - lag) for d in divisors(n) if d >= lag)


def over_proper_divisors(summand: str) -> str:
    """In a form that the reader of a definition can see to descend."""
    return f"sum(ite(d divides n, {summand}, 0), d=1..n - 1)"


class _DivisorRule(FittedRule):
    def equations(self, name: str, budget: Budget) -> list[str]:
        own = super().equations(name, budget)
        return [*_MOEBIUS, *own] if "mu(" in own[-1] else own


def _earlier(factor: str, weight: Callable[[int, int], int]) -> Feature:
    text = over_proper_divisors(f"{factor}{{a}}(d)")
    return Feature(text, lambda a, n: sum(weight(n, d) * a(d) for d in divisors(n)[:-1]))


def _power_sum(power: int) -> Feature:
    text = f"sum({('1', 'd')[power] if power < 2 else f'd^{power}'}, d in divisors(n))"
    return Feature(text, lambda a, n: sum(d**power for d in divisors(n)))


_CLASSICAL = Case(
    [
        *ONE.times("", "n", "nn"),
        *_power_sum(0).times("", "n"),
        *_power_sum(1).times("", "n"),
        _power_sum(2),
        _power_sum(3),
        *Feature("totient(n)", lambda a, n: totient(n)).times("", "n"),
        Feature("{a}(n - 1)", lambda a, n: a(n - 1)),
    ],
    most=3,
)
_RECURSIVE = Case(
    [
        *ONE.times("", "n"),
        _earlier("", lambda n, d: 1),
        _earlier("d*", lambda n, d: d),
        _earlier("n/d*", lambda n, d: n // d),
        _earlier("(-1)^(n/d)*", lambda n, d: (-1) ** (n // d)),
    ]
)


def _necklaces(colours: int) -> Case:
    """By Burnside's lemma, rotations give a sum over the divisors, and reflections powers near colours^(n/2)."""

    def rotations(name: str, weight: Callable[[int], int], only_odd: bool) -> Feature:
        text = f"sum({'(d mod 2)*' if only_odd else ''}{name}(d)*{colours}^(n/d), d in divisors(n))"
        return Feature(
            text, lambda a, n: sum(weight(d) * colours ** (n // d) for d in divisors(n) if d % 2 >= only_odd)
        )

    sums = [
        rotations(*weight, only_odd)
        for only_odd in (False, True)
        for weight in (("totient", totient), ("mu", _moebius))
    ]
    down = Feature(f"{colours}^floor(n/2)", lambda a, n: colours ** (n // 2), "n")
    up = Feature(f"{colours}^ceil(n/2)", lambda a, n: colours ** ((n + 1) // 2), "n")
    return Case([*sums, down, up, *ONE.times("n")], ONE.times("n"))


def divisor_rules(data: Series, budget: Budget) -> Iterator[Rule]:
    if data.start not in (0, 1) or len(data) < _FEWEST_TERMS:
        return
    cases, last = [_CLASSICAL, _RECURSIVE], data.end - 1
    if data(last - 1) and 2 <= (colours := round(Fraction(last * data(last), (last - 1) * data(last - 1)))) <= 100:
        cases.append(_necklaces(colours))
    for case in cases:
        yield from recurrences(
            "divisor-sum",
            data,
            case,
            budget,
            first=2,
            search_bits=_SEARCH_BITS,
            least_given=1 - data.start,
            make=_DivisorRule,
        )
