"""The operators of the number language on exact values, and the points where they are undefined."""

import math
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from prover.terms import limits
from prover.terms.budget import Budget
from prover.terms.errors import GaveUp, LimitReached
from prover.terms.nodes import Op, Term

Number = int | Fraction


class Undefined(Exception):
    """The language gives this term no value. The evaluator records the innermost such `term`."""

    term: Term | None = None


_TOTAL: dict[Op, Callable[..., Any]] = {
    Op.NEG: operator.neg,
    Op.ABS: abs,
    Op.FLOOR: math.floor,
    Op.CEIL: math.ceil,
    Op.LT: operator.lt,
    Op.LE: operator.le,
    Op.GT: operator.gt,
    Op.GE: operator.ge,
}


def apply(op: Op, values: Sequence[Number], budget: Budget) -> Number | bool:
    """Raises `Undefined` where the language says so, and `GaveUp` where it is silent or the value is too large."""
    if op in _TOTAL:
        return _TOTAL[op](*values)  # type: ignore[no-any-return]
    match op, values:
        case Op.ADD, _:
            return sum(values)
        case Op.MUL, _:
            _reserve(sum(map(_bits, values)))
            return math.prod(values)
        case Op.DIV, [a, b]:
            if b == 0:
                raise Undefined("division by 0")
            return Fraction(a) / b
        case Op.POW, [base, exponent]:
            power = whole(exponent, "an exponent")
            if base == 0 and power < 0:
                raise Undefined("division by 0")
            _reserve(0 if base in (0, 1, -1) else _bits(base) * abs(power))
            return base**power if power >= 0 else Fraction(base) ** power
        case Op.MOD, [a, m]:
            if m <= 0:
                raise Undefined("`mod` by a number that is not positive")
            return whole(a, "`mod`") % whole(m, "`mod`")
        case Op.CONGRUENT, [a, b, m]:
            return apply(Op.MOD, [a, m], budget) == apply(Op.MOD, [b, m], budget)
        case Op.DIVIDES, [d, n]:
            if d.denominator != 1 or n.denominator != 1:
                raise Undefined("`divides` of a number that is not whole")
            return n % d == 0 if d else n == 0
        case Op.BINOMIAL, [top, bottom]:
            k = whole(bottom, "the bottom of a binomial")
            _reserve(k * _bits(top))
            return Fraction(math.prod(top - i for i in range(k)), math.factorial(k)) if k >= 0 else 0
        case Op.FACTORIAL | Op.FIB | Op.LUCAS | Op.HARMONIC, [index]:
            if index < 0 or index.denominator != 1:
                raise Undefined(f"`{op.value}` of a number that is not natural")
            n = int(index)
            _reserve(n * n.bit_length())
            if op is Op.FACTORIAL:
                return math.factorial(n)
            if op is Op.HARMONIC:
                return sum(Fraction(1, i) for i in range(1, n + 1))
            a, b = (0, 1) if op is Op.FIB else (2, 1)
            for _ in range(n):
                a, b = b, a + b
            return a
        case Op.SQRT, [x]:
            if x < 0:
                raise Undefined("the root of a negative number")
            root = Fraction(math.isqrt(x.numerator), math.isqrt(x.denominator))
            if root * root != x:
                raise GaveUp("a square root is irrational")
            return root
    raise TypeError(f"`{op.value}` is not arithmetic")


def whole(value: Number, place: str) -> int:
    if value.denominator != 1:
        raise GaveUp(f"{place} has a value that is not whole")
    return int(value)


def _bits(value: Number) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _reserve(bits: int) -> None:
    if bits > limits.NUMBER_BITS:
        raise LimitReached(f"a number would be beyond the limit of {limits.NUMBER_BITS:,} bits")
