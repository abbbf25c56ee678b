"""Polynomials in one variable, as lists of exact coefficients from the constant term up. Zero is the empty list."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any

from prover.base.budget import Budget

Coefficients = Sequence[Any]  # ints or Fractions

_SEARCHED_DEGREE = 12
_PRIME = 2**61 - 1


def value_at(polynomial: Coefficients, point: Any) -> Any:
    value = 0
    for coefficient in reversed(polynomial):
        value = value * point + coefficient
    return value


def trimmed(polynomial: Coefficients) -> list[Any]:
    result = list(polynomial)
    while result and not result[-1]:
        result.pop()
    return result


def primitive(polynomial: Coefficients) -> list[int]:
    """The multiple with coprime whole coefficients, the last of them positive."""
    polynomial = trimmed(polynomial)
    scale = math.lcm(*(c.denominator for c in polynomial))
    whole = [c.numerator * (scale // c.denominator) for c in polynomial]
    content = math.gcd(*whole) * (-1 if whole and whole[-1] < 0 else 1)
    return [c // content for c in whole]


def derivative(polynomial: Coefficients) -> list[Any]:
    return [power * coefficient for power, coefficient in enumerate(polynomial)][1:]


def divide(dividend: Coefficients, divisor: Coefficients) -> tuple[list[Any], list[Any]]:
    """Quotient and remainder.

    >>> divide([-1, 0, 0, 1], [-1, 1])
    ([1, 1, 1], [])
    """
    rest, quotient = list(dividend), []
    while len(rest) >= len(divisor):
        top = rest.pop()
        quotient.append(top // divisor[-1] if top % divisor[-1] == 0 else Fraction(top, divisor[-1]))
        for place in range(1, len(divisor)):
            rest[-place] -= quotient[-1] * divisor[-1 - place]
    return quotient[::-1], trimmed(rest)


def gcd(first: Coefficients, second: Coefficients, budget: Budget) -> list[int]:
    a, b = primitive(first), primitive(second)
    while b:
        budget.check()
        a, b = b, primitive(divide(a, b)[1])
    return a


def near_roots(polynomial: Coefficients, budget: Budget) -> list[int]:
    """Whole numbers that include the floor and the ceiling of every real root and turning point.

    The polynomial is monotone between the turning points, which come from its derivative, so bisection finds its roots.

    >>> {1000, 1001} <= set(near_roots([1001000, -2001, 1], Budget()))
    True
    """
    chain = [primitive(polynomial)]
    while len(chain[-1]) > 1:
        chain.append(derivative(chain[-1]))
    found: set[int] = set()
    for level in reversed(chain[:-1]):
        bound = 2 + max(map(abs, level)) // level[-1]
        for low, high in pairwise(sorted(found | {-bound, bound})):
            positive = value_at(level, low) > 0
            if positive != (value_at(level, high) > 0):
                while high - low > 1:
                    budget.check()
                    middle = (low + high) // 2
                    low, high = (middle, high) if (value_at(level, middle) > 0) == positive else (low, middle)
                found |= {low, high}
    return sorted(found)


def rational_roots(polynomial: Coefficients, budget: Budget) -> tuple[list[Fraction], list[int]]:
    """The rational roots, each as often as it occurs, and the primitive polynomial that is left without them.

    Simple roots are always found, and the others when little is left.

    >>> rational_roots([0, -1, 2, -1, 2], Budget())
    ([Fraction(0, 1), Fraction(1, 2)], [1, 0, 1])
    """
    rest, roots = primitive(polynomial), []
    residues = [coefficient % _PRIME for coefficient in rest]

    def remove(numerator: int, denominator: int) -> None:
        nonlocal rest, residues
        while len(rest) > 1 and rest[-1] % denominator == 0 and (rest[0] % numerator if numerator else rest[0]) == 0:
            budget.check()
            point, residue = numerator * pow(denominator, -1, _PRIME) % _PRIME, 0
            for coefficient in reversed(residues):
                residue = (residue * point + coefficient) % _PRIME
            if residue or (division := divide(rest, [-numerator, denominator]))[1]:
                return
            rest, residues = division[0], [coefficient % _PRIME for coefficient in division[0]]
            roots.append(Fraction(numerator, denominator))

    remove(0, 1)
    for denominator in range(1, 7):
        for numerator in range(1, 3 + min(len(rest), 60) if denominator == 1 else 8):
            if math.gcd(numerator, denominator) == 1:
                remove(-numerator, denominator)
                remove(numerator, denominator)
    if 1 < len(rest) <= _SEARCHED_DEGREE + 1 and rest[-1] % _PRIME:
        lead, degree = rest[-1], len(rest) - 1
        scaled = [coefficient * lead ** (degree - power) for power, coefficient in enumerate(rest)]
        for multiple in near_roots(scaled, budget):  # `lead` times a rational root is whole
            remove(*Fraction(multiple, lead).as_integer_ratio())
    return roots, rest
