"""Sums of polynomials, by Bernoulli's numbers."""

import math
from fractions import Fraction
from itertools import accumulate

from prover.algebra.normal_forms import of_coefficients
from prover.base.budget import current_budget
from prover.kernel.leaves.numbers.polynomials import Atom, Poly, total


def antidifference(x: Poly, k: Atom) -> Poly:
    """For a polynomial x in k, the polynomial F with F(k + 1) - F(k) = x and F(0) = 0 (Faulhaber's formula)."""
    parts = x.powers_of(k)
    numbers = bernoulli_numbers(max(parts, default=0))

    def of_a_power(degree: int) -> Poly:
        current_budget().check(degree)
        binomials = accumulate(range(degree - 1), lambda ways, j: ways * (degree - j) // (j + 1), initial=1)
        falling = [number and number * ways / degree for number, ways in zip(numbers, binomials, strict=False)]
        return of_coefficients(k, [0, *reversed(falling)])

    return total(factor * of_a_power(exponent + 1) for exponent, factor in parts.items())


def bernoulli_numbers(last: int) -> list[Fraction]:
    """From the tangent numbers, which are whole (Brent and Harvey, 2011), in O(last^2) steps.

    >>> print(*bernoulli_numbers(6))
    1 -1/2 1/6 0 -1/30 0 1/42
    """
    tangents = [math.factorial(j) for j in range(last // 2)]
    for k in range(1, len(tangents)):
        current_budget().check(len(tangents) / 50)
        for j in range(k, len(tangents)):
            tangents[j] = (j - k) * tangents[j - 1] + (j - k + 2) * tangents[j]
    numbers = [Fraction(1), Fraction(-1, 2)]
    for j, tangent in enumerate(tangents, 1):
        numbers += [Fraction((-1) ** (j - 1) * 2 * j * tangent, 4**j * (4**j - 1)), Fraction(0)]
    return numbers[: last + 1]
