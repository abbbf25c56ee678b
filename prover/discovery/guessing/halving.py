"""Recurrences that halve n, or drop a digit in another base: the k-regular sequences of Allouche and Shallit."""

from collections.abc import Iterator, Sequence

from prover.base.budget import Budget
from prover.discovery.guessing.nonlinear import product
from prover.discovery.guessing.rules import Rule, plus
from prover.discovery.guessing.series import Series
from prover.discovery.guessing.template_rules import recurrences
from prover.discovery.guessing.templates import ONE, Case, Feature

_SEARCH_BITS = 8.0


def _near(base: int, offset: int = 0, scale: int = 1) -> Feature:
    index = f"floor(n/{base})" if scale == 1 else f"{scale}*floor(n/{base})"
    return Feature(f"{{a}}({plus(index, offset)})", lambda a, n: a(n // base * scale + offset))


def _plain(base: int) -> list[Feature]:
    return [ONE, _near(base), Feature(f"floor(n/{base})", lambda a, n: n // base)]


def _residue(modulus: int, residue: int, features: Sequence[Feature], finer: Sequence[Case] = ()) -> Case:
    condition, splits = f"n mod {modulus} = {residue}", [finer] if finer else []
    return Case(features, condition=condition, holds=lambda n: n % modulus == residue, splits=splits, most=3)


def _binary() -> list[Case]:
    sign = Feature("(-1)^floor(n/2)", lambda a, n: 1 - (n & 2))
    signed = Feature("(-1)^floor(n/2)*{a}(floor(n/2))", lambda a, n: (1 - (n & 2)) * a(n // 2))
    square = Feature("{a}(floor(n/2))^2", lambda a, n: a(n // 2) ** 2)
    halves = [*_plain(2), _near(2, 1), _near(2, -1), sign, signed, product(1), product(2), square]
    quarters = [*_plain(4), _near(4, 0, 2), _near(4, 1, 2), product(1)]
    cases = [_residue(2, low, halves, [_residue(4, low + high, quarters) for high in (0, 2)]) for low in (0, 1)]
    upper = Feature("{a}(ceil(n/2))", lambda a, n: a((n + 1) // 2))
    both_halves = Case([*ONE.times("", "n"), _near(2), upper, halves[2]], most=4)
    return [Case(_digits(2), splits=[cases]), both_halves, Case([product(1), _near(2)])]


def _digits(base: int) -> list[Feature]:
    return [*_plain(base), Feature(f"(n mod {base})", lambda a, n: n % base)]


def _ternary() -> Case:
    return Case(
        _digits(3), splits=[[_residue(3, residue, [*_plain(3), _near(3, 1), product(1)]) for residue in range(3)]]
    )


_CASES = [*((2, case) for case in _binary()), (3, _ternary()), *((base, Case(_digits(base))) for base in (4, 5, 10))]


def halving_recurrences(data: Series, budget: Budget) -> Iterator[Rule]:
    if data.start not in (0, 1):
        return
    for base, case in _CASES:
        if len(data) > 2 * base:
            first, search_bits = max(3, base), _SEARCH_BITS + (0 if base == 2 else 2)
            # Calls such as a(floor(n/2) + 1) descend only from n = 2 or 3 on.
            yield from recurrences(
                "k-regular", data, case, budget, first=first, search_bits=search_bits, least_given=2 - data.start
            )
