"""Recurrences with products of earlier terms, and with earlier terms in the indices."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement

from prover.base.budget import Budget
from prover.discovery.guessing.rules import Rule
from prover.discovery.guessing.series import Series
from prover.discovery.guessing.template_rules import recurrences
from prover.discovery.guessing.templates import ONE, Case, Feature

_SEARCH_BITS = 10.0
_SIGN = Feature("(-1)^n", lambda a, n: 1 - 2 * (n % 2))


def product(*backs: int) -> Feature:
    """
    >>> product(1, 1, 2).text
    '{a}(n - 1)^2*{a}(n - 2)'
    """
    powers = [f"{{a}}(n - {back})" + (f"^{power}" if power > 1 else "") for back, power in Counter(backs).items()]
    return Feature("*".join(powers), lambda a, n: math.prod([a(n - back) for back in backs]))


def _monomials(order: int, degree: int) -> list[Feature]:
    backs = range(1, order + 1)
    return [product(*some) for size in range(degree, -1, -1) for some in combinations_with_replacement(backs, size)]


def _somos(order: int) -> Case:
    """Products whose indices have the same sum as those of a(n)a(n - order)."""
    return Case([product(back, order - back) for back in range(1, order // 2 + 1)], [product(order)])


# Each with its order. The small ones come first, since they leave more terms spare.
_POLYNOMIAL = [
    (1, Case(_monomials(1, 2))),
    (1, Case([*_monomials(1, 4), *ONE.times("n", "nn"), *product(1).times("n"), *product(1, 1).times("n"), _SIGN])),
    (1, Case(_monomials(1, 2), [ONE, product(1)])),
    (2, Case([*_monomials(2, 2), *ONE.times("n"), _SIGN])),
    (2, Case([*_monomials(1, 3), _SIGN], [product(2)])),
    (2, Case(_monomials(2, 3), [ONE, product(1), product(2)])),
    (3, Case(_monomials(3, 2), [ONE, product(1), product(2), product(3)])),
    *((order, _somos(order)) for order in range(4, 9)),
]


def polynomial_recurrences(data: Series, budget: Budget) -> Iterator[Rule]:
    for order, case in _POLYNOMIAL:
        first = data.start + order + (2 if len(data) > 20 else 1 if len(data) > 6 else 0)
        yield from recurrences("nonlinear", data, case, budget, first=first, search_bits=_SEARCH_BITS)


def _at(index: Feature) -> Feature:
    """The term at that index. `mod n` changes nothing, but shows the reader of a definition that it descends."""
    inner = index.defining_text or index.text
    return Feature(f"{{a}}({index.text})", lambda a, n: a(index.value(a, n)), "", f"{{a}}(({inner}) mod n)")


def _back_by(step: Feature) -> Feature:
    return _at(
        Feature(f"n - {step.text}", lambda a, n: n - step.value(a, n), "", f"n - {step.defining_text or step.text}")
    )


def _nested_case() -> Case:
    last, second = product(1), product(2)
    nested = [_at(last), _at(second), _at(_at(last)), _back_by(last), _back_by(second), _back_by(_at(last))]
    earlier = (
        Feature(f"{last.text} + 1", lambda a, n: a(n - 1) + 1),
        Feature(f"{second.text} + 1", lambda a, n: a(n - 2) + 1),
    )
    for step in earlier:
        nested.append(_back_by(step._replace(text=f"({step.text})")))
    return Case([ONE, *ONE.times("n"), last, *nested], most=3)


_NESTED = _nested_case()


def nested_recurrences(data: Series, budget: Budget) -> Iterator[Rule]:
    """Such as those of Hofstadter, Conway and Golomb."""
    if data.start in (0, 1) and data.is_whole and all(0 <= data(n) <= n + 1 for n in data.indices):
        yield from recurrences("nonlinear", data, _NESTED, budget, first=data.start + 3, search_bits=_SEARCH_BITS)
