"""Real numbers that are known to lie between two decimal fractions, such as `exp(1)` and `sin(2)`.

Every operation rounds outwards. A number has a sign only when its interval excludes 0, and otherwise a comparison gives
up. So this can show that two numbers differ, and never that they are equal.
"""

import math
from collections.abc import Callable
from decimal import MAX_EMAX, MIN_EMIN, ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from fractions import Fraction
from functools import cache
from itertools import count
from typing import TypeAlias

from prover.base.errors import GaveUp, LimitReached
from prover.kernel.surds import Surd

Real: TypeAlias = "int | Fraction | Surd | Interval"

DIGITS = 60
BITS = 100_000  # of a fraction that becomes an interval
EXPONENT = 1_000_000  # of ten, in either end

_DOWN, _UP = (Context(DIGITS, rounding, MIN_EMIN, MAX_EMAX) for rounding in (ROUND_FLOOR, ROUND_CEILING))
_BEYOND = f"an irrational number would be beyond the limit of {EXPONENT:,} digits, or {BITS:,} bits in a fraction"


class Interval:
    """
    >>> math.floor(exp(1) * 1000), 3 < pi() < Fraction(22, 7), sin(pi() * Fraction(1, 6)) > Fraction(49, 100)
    (2718, True, True)
    """

    __slots__ = ("high", "low")
    size = 4 * DIGITS  # in bits

    def __init__(self, low: Decimal, high: Decimal) -> None:
        if any(end and abs(end.adjusted()) > EXPONENT for end in (low, high)):
            raise LimitReached(_BEYOND)
        self.low, self.high = low, high

    def __add__(self, other: Real) -> "Interval":
        other = enclosed(other)
        return Interval(_DOWN.add(self.low, other.low), _UP.add(self.high, other.high))

    def __mul__(self, other: Real) -> "Interval":
        other = enclosed(other)
        corners = [(a, b) for a in (self.low, self.high) for b in (other.low, other.high)]
        return Interval(min(_DOWN.multiply(*pair) for pair in corners), max(_UP.multiply(*pair) for pair in corners))

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "Interval":
        return Interval(self.high.copy_negate(), self.low.copy_negate())

    def __sub__(self, other: Real) -> "Interval":
        return self + -other

    def __rsub__(self, other: Real) -> "Interval":
        return -self + other

    def __abs__(self) -> "Interval":
        return Interval(max(self.low, self.high.copy_negate(), Decimal(0)), max(self.high, self.low.copy_negate()))

    def inverse(self) -> "Interval":
        self.sign()
        return Interval(_DOWN.divide(1, self.high), _UP.divide(1, self.low))

    def sign(self) -> int:
        if self.low <= 0 <= self.high:
            raise GaveUp(f"two numbers agree to about {DIGITS} digits, and only a proof can compare them")
        return 1 if self.low > 0 else -1

    def __floor__(self) -> int:
        """Returns only when the number lies strictly between two whole numbers."""
        below = _DOWN.to_integral_value(self.high)
        (self - Interval(below, below)).sign()
        return int(below)

    def __ceil__(self) -> int:
        return math.floor(self) + 1

    def __eq__(self, other: object) -> bool:
        return isinstance(other, int | Fraction | Surd | Interval) and (self - other).sign() == 0

    def __hash__(self) -> int:
        return math.floor(self)

    def __bool__(self) -> bool:
        return self.sign() != 0

    def __lt__(self, other: Real) -> bool:
        return (self - other).sign() < 0

    def __gt__(self, other: Real) -> bool:
        return (self - other).sign() > 0

    __le__, __ge__ = __lt__, __gt__


def enclosed(number: Real) -> Interval:
    if isinstance(number, Interval):
        return number
    if isinstance(number, Surd):
        roots = (_rising(Context.sqrt, enclosed(radicand)) * c for radicand, c in number.parts.items())
        return sum(roots, enclosed(0))
    above, below = number.numerator, number.denominator
    if max(above.bit_length(), below.bit_length()) > BITS:
        raise LimitReached(_BEYOND)
    return Interval(_DOWN.divide(above, below), _UP.divide(above, below))


def exp(number: Real) -> Interval:
    if abs(x := enclosed(number)).high > 2 * EXPONENT:
        raise LimitReached(_BEYOND)
    return _rising(Context.exp, x)


def ln(number: Real) -> Interval:
    """Of a positive number."""
    (x := enclosed(number)).sign()
    return _rising(Context.ln, x)


def _rising(function: Callable[[Context, Decimal], Decimal], x: Interval) -> Interval:
    """Python rounds these functions to the nearest decimal, so the true value lies between that one's neighbours."""
    low, high = function(_DOWN, x.low), function(_UP, x.high)
    return Interval(low and _DOWN.next_minus(low), high and _UP.next_plus(high))  # 0 is exact


def sin(number: Real) -> Interval:
    return _wave(enclosed(number), 1)


def cos(number: Real) -> Interval:
    return _wave(enclosed(number), 0)


def _wave(x: Interval, first_degree: int) -> Interval:
    """Taylor's series. By Lagrange's form of the remainder, the first term that is left out bounds the error."""
    turns = _DOWN.to_integral_value(_DOWN.add(_DOWN.divide(x.low, (pi() * 2).low), Decimal("0.5")))
    x -= pi() * 2 * Interval(turns, turns)
    if abs(x).high > 5:
        return Interval(Decimal(-1), Decimal(1))
    total, term, square, degree = enclosed(0), x if first_degree else enclosed(1), x * x, first_degree
    negligible = _DOWN.scaleb(abs(term).high, -DIGITS)
    while (error := abs(term).high) > negligible:
        total, term, degree = total + term, term * square * Fraction(-1, (degree + 1) * (degree + 2)), degree + 2
    return total + Interval(error.copy_negate(), error)


@cache
def pi() -> Interval:
    """By Machin's formula."""
    return _arctangent_of_one_over(5) * 16 - _arctangent_of_one_over(239) * 4


def _arctangent_of_one_over(n: int) -> Interval:
    """The partial sums of its series lie on alternate sides of it."""
    below = Fraction(0)
    for degree in count(1, 4):
        above = below + Fraction(1, degree * n**degree)
        below = above - Fraction(1, (degree + 2) * n ** (degree + 2))
        if (above - below) * 10 ** (DIGITS + 5) < 1:
            break
    return Interval(enclosed(below).low, enclosed(above).high)
