"""Where a quadratic takes square values, by SymPy's solver for Pell's equation. This is for the child process."""

import math
from fractions import Fraction

from sympy.solvers.diophantine.diophantine import diop_DN

from prover.base.budget import SECOND, Budget

_LARGEST_LEAD, _LARGEST_DISCRIMINANT = 10**6, 10**15  # SymPy counts no work, so its input is kept small


def square_places(a: int, b: int, c: int, budget: Budget) -> list[int]:
    """Whole n for which a n^2 + b n + c is a square, for an a > 0 that is not a square.

    There are none or infinitely many, and those next to 0 on both sides are given. With u = 2a n + b, the square x^2
    has u^2 - 4a x^2 = b^2 - 4ac. Each class of solutions of that is one of them times the powers of a unit, and
    u modulo 2a repeats at every second power.

    >>> [n for n in square_places(2, 0, 1, Budget()) if n >= 0][:4]
    [0, 2, 12, 70]
    """
    discriminant = b * b - 4 * a * c
    if not 0 < a <= _LARGEST_LEAD or math.isqrt(a) ** 2 == a or abs(discriminant) > _LARGEST_DISCRIMINANT:
        return []
    budget.check(SECOND / 20)
    d = 4 * a
    unit, unit_root = map(int, diop_DN(d, 1)[0])
    places = set()
    for solution in diop_DN(d, discriminant):
        for direction in 1, -1:
            u, x = int(solution[0]), direction * int(solution[1])
            for _ in range(5):
                places |= {Fraction(u - b, 2 * a), Fraction(-u - b, 2 * a)}
                u, x = u * unit + d * x * unit_root, u * unit_root + x * unit
    return sorted(int(place) for place in places if place.denominator == 1)
