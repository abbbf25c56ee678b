"""Congruences: linear systems modulo a number that need not be prime, and powers modulo their own exponent."""

import math
from collections.abc import Iterator, Sequence
from itertools import count

from prover.base.budget import Budget

_PRIMES_A_COFACTOR = 16  # a division is far cheaper than a new cofactor, so the search reaches farther in p than in m


def solve_modulo(columns: Sequence[Sequence[int]], target: Sequence[int], modulus: int) -> list[int] | None:
    """Whole weights under which the columns add up to the target, modulo the modulus.

    Euclid's algorithm on the columns, one row after another, as for the Hermite normal form.

    >>> solve_modulo([[4, 2]], [2, 4], 6), solve_modulo([[4, 2]], [1, 4], 6)
    ([5], None)
    """
    height, width = len(target), len(columns)
    # Each vector carries, below its entries, the weights that make it.
    pool = [[*column, *(int(other == place) for other in range(width))] for place, column in enumerate(columns)]
    rest = [*target, *[0] * width]
    for row in range(height):
        pivot = [modulus if place == row else 0 for place in range(height + width)]
        for place, other in enumerate(pool):
            while other[row]:
                times = pivot[row] // other[row]
                pivot, other = other, [a - times * b for a, b in zip(pivot, other, strict=True)]
            pool[place] = [entry % modulus for entry in other]
        times, remainder = divmod(rest[row], pivot[row])
        if remainder:
            return None
        rest = [(a - times * b) % modulus for a, b in zip(rest, pivot, strict=True)]
    return [-weight % modulus for weight in rest[height:]]


def power_congruence(base: int, constant: int, budget: Budget) -> Iterator[list[int]]:
    """Endless batches of solutions of base^n = constant (mod n). Each solution above 1 is in one of them.

    If n = m p with p prime, then p divides base^m - constant by Fermat's theorem, and the congruence modulo m puts p
    in one residue class. So the search runs through that class for each m, and widens in both directions.
    """
    searched = 0
    for reach in (2**power for power in count()):
        for cofactor in range(1, reach + 1):
            budget.check(cofactor / 50)
            start = searched * _PRIMES_A_COFACTOR if cofactor <= searched else 0
            candidates = _exponents(base, constant, cofactor, reach * _PRIMES_A_COFACTOR)[start:]
            budget.check(len(candidates) * (1 + cofactor * base.bit_length() / 1000) / 100)
            target = base**cofactor - constant if candidates else 0
            found = [cofactor * p for p in candidates if target % p == 0]
            yield [n for n in found if pow(base, n, n) == constant % n]
        searched = reach


def _exponents(base: int, constant: int, modulus: int, most: int) -> range:
    """The first values of p, as far as they can be prime, for which (base^modulus)^p = constant (mod modulus)."""
    step = pow(base, modulus, modulus)
    exponent_of, value = dict[int, int](), step
    while value not in exponent_of:
        exponent_of[value] = len(exponent_of) + 1
        value = value * step % modulus
    if constant % modulus not in exponent_of:
        return range(0)
    first, period = exponent_of[constant % modulus], len(exponent_of) + 1 - exponent_of[value]
    return range(first, first + period * most, period) if math.gcd(first, period) == 1 else range(first, first + 1)
