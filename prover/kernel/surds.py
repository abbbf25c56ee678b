"""Sums of rational multiples of square roots, such as `(1 + sqrt(5))/2`.

Nothing rests on a normal form. A value is 0 only when its terms cancel, and has a sign only when an interval round it
excludes 0. When neither happens, the comparison gives up.
"""

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import TypeAlias

from prover.base.errors import GaveUp, LimitReached
from prover.terms.nodes import Op, Term, joined, make, numeral

Rational: TypeAlias = int | Fraction
Number: TypeAlias = "int | Fraction | Surd"

ROOTS = 10_000  # in one sum, or in one product before it is collected
BITS = 200_000  # in all the radicands and coefficients of one sum, and of the finest interval


class Surd:
    """The sum of `coefficient * sqrt(radicand)` over `parts`. Make one with `square_root`.

    >>> golden = (1 + square_root(5)) * Fraction(1, 2)
    >>> golden * golden - golden, math.floor(1000 * golden), golden.inverse() < 1
    (1, 1618, True)
    """

    __slots__ = ("parts", "size")

    def __init__(self, parts: dict[int, Rational]) -> None:
        self.parts = parts
        self.size = sum(
            r.bit_length() + c.numerator.bit_length() + c.denominator.bit_length() for r, c in parts.items()
        )
        _reserve(len(parts), self.size)

    def __add__(self, other: Number) -> Number:
        if not isinstance(other, int | Fraction | Surd):
            return NotImplemented
        return _collect([*self.parts.items(), *_parts(other).items()])

    def __mul__(self, other: Number) -> Number:
        if not isinstance(other, int | Fraction | Surd):
            return NotImplemented
        others = _parts(other)
        _reserve(len(self.parts) * len(others), self.size * len(others))
        return _collect(
            (r * s // (shared := math.gcd(r, s)) ** 2, c * d * shared)
            for r, c in self.parts.items()
            for s, d in others.items()
        )

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "Surd":
        return Surd({r: -c for r, c in self.parts.items()})

    def __sub__(self, other: Number) -> Number:
        return self + -other

    def __rsub__(self, other: Number) -> Number:
        return -self + other

    def inverse(self) -> Number:
        """Multiply above and below by conjugates, until no root is left below."""
        above: Number = 1
        below: Number = self
        for _ in range(8):
            if not isinstance(below, Surd):
                if below:
                    return above * Fraction(1, below)
                break
            flipped = max(below.parts)
            for radicand in below.parts:
                flipped = shared if (shared := math.gcd(flipped, radicand)) > 1 else flipped
            conjugate = Surd({r: c if r % flipped else -c for r, c in below.parts.items()})
            above, below = above * conjugate, below * conjugate
        raise GaveUp("a divisor has too many square roots")

    def __floor__(self) -> int:
        """Returns only when the value lies strictly between two whole numbers."""
        precision = 64
        while precision * len(self.parts) <= 8 * BITS and precision <= BITS:
            # Each term, times 2^precision, is less than 1 away from its estimate.
            estimate = sum(
                math.isqrt((c.numerator**2 * r << 2 * precision) // c.denominator**2) * (1 if c > 0 else -1)
                for r, c in self.parts.items()
            )
            low, high = (estimate - len(self.parts)) >> precision, (estimate + len(self.parts)) >> precision
            if low == high:
                return low
            precision *= 4
        raise GaveUp("square roots lie too close together to compare")

    def __ceil__(self) -> int:
        return math.floor(self) + 1

    def _compare(self, other: Number, holds: Callable[[Rational], bool]) -> bool:
        gap = self - other
        return holds(2 * math.floor(gap) + 1 if isinstance(gap, Surd) else gap)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, int | Fraction | Surd):
            return NotImplemented
        return self._compare(other, lambda gap: gap == 0)

    def __lt__(self, other: Number) -> bool:
        return self._compare(other, lambda gap: gap < 0)

    def __gt__(self, other: Number) -> bool:
        return self._compare(other, lambda gap: gap > 0)

    def __le__(self, other: Number) -> bool:
        return not self > other

    def __ge__(self, other: Number) -> bool:
        return not self < other

    def __abs__(self) -> "Surd":
        return -self if self < 0 else self

    def __hash__(self) -> int:
        return math.floor(self)

    def as_term(self) -> Term:
        terms = []
        for radicand, coefficient in sorted(self.parts.items()):
            factors = [numeral(abs(coefficient.numerator))] if abs(coefficient.numerator) != 1 else []
            if radicand != 1:
                factors.append(make(Op.SQRT, numeral(radicand)))
            term = joined(Op.MUL, factors)
            term = term if coefficient.denominator == 1 else make(Op.DIV, term, numeral(coefficient.denominator))
            terms.append(term if coefficient > 0 else make(Op.NEG, term))
        return joined(Op.ADD, terms)


def square_root(value: Rational) -> Number:
    """Of a value that is not negative. Square factors come out of the root if they are easy to find."""
    rest, inside, outside = value.numerator * value.denominator, 1, 1
    _reserve(1, rest.bit_length())
    for divisor in range(2, 1000 if rest < 2**200 else 20):
        if divisor**3 > rest:
            break
        while rest % divisor == 0:
            rest //= divisor
            inside, outside = (
                (inside * divisor, outside) if inside % divisor else (inside // divisor, outside * divisor)
            )
    if (root := math.isqrt(rest)) ** 2 == rest:
        rest, outside = 1, outside * root
    return _collect([(inside * rest, Fraction(outside, value.denominator))])


def _parts(value: Number) -> dict[int, Rational]:
    return value.parts if isinstance(value, Surd) else {1: value}


def _collect(terms: Iterable[tuple[int, Rational]]) -> Number:
    total: dict[int, Rational] = {}
    for radicand, coefficient in terms:
        total[radicand] = total[radicand] + coefficient if radicand in total else coefficient
    parts = {r: c.numerator if c.denominator == 1 else c for r, c in total.items() if c}
    return Surd(parts) if parts.keys() - {1} else parts.get(1, 0)


def _reserve(roots: int, bits: int) -> None:
    if roots > ROOTS or bits > BITS:
        raise LimitReached(f"a number with square roots would be beyond the limit of {ROOTS:,} roots and {BITS:,} bits")
