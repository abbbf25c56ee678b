"""The operators of the number language on exact values, and the points where they are undefined.

Python cannot interrupt one operation on long numbers, so the cost of each is estimated first.
"""

import math
import operator
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import reduce
from typing import Any

from prover.base import limits
from prover.base.budget import Budget
from prover.base.errors import GaveUp, LimitReached
from prover.kernel.surds import Number as Number
from prover.kernel.surds import Surd, square_root
from prover.terms.nodes import Op, Term

DIVISION_BITS = 700_000  # long division and gcd take quadratic time: this bounds the mean length of their operands


class Undefined(Exception):
    """The language gives this term no value. The evaluator records the innermost such `term`."""

    term: Term | None = None


_TOTAL: dict[Op, Callable[..., Any]] = {
    Op.NEG: operator.neg,
    Op.ABS: abs,
    Op.LT: operator.lt,
    Op.LE: operator.le,
    Op.GT: operator.gt,
    Op.GE: operator.ge,
}


def apply(op: Op, values: Sequence[Any], budget: Budget) -> Any:
    """Raises `Undefined` where the language says so, and `GaveUp` where it is silent or the value is too large.

    The values are ints, Fractions and, once a square root is irrational, Surds.
    """
    if op in _TOTAL:
        return _TOTAL[op](*values)
    match op, values:
        case Op.ADD | Op.MUL, _:
            return total(op, values, budget)
        case Op.DIV, [a, b]:
            return multiply(a, _inverse(b))
        case Op.FLOOR | Op.CEIL, [x]:
            if not isinstance(x, Surd):
                _reserve_division(bits(x.numerator), bits(x.denominator))
            return math.floor(x) if op is Op.FLOOR else math.ceil(x)
        case Op.POW, [base, exponent]:
            power = whole(exponent, "an exponent")
            return _power(base if power >= 0 else _inverse(base), abs(power), budget)
        case Op.MOD, [a, m]:
            if m <= 0:
                raise Undefined("`mod` by a number that is not positive")
            if not (is_whole(a) and is_whole(m)):
                raise Undefined("`mod` of a number that is not whole")
            return divide(int(a), int(m))[1]
        case Op.CONGRUENT, [a, b, m]:
            return apply(Op.MOD, [a, m], budget) == apply(Op.MOD, [b, m], budget)
        case Op.DIVIDES, [d, n]:
            if not (is_whole(d) and is_whole(n)):
                raise Undefined("`divides` of a number that is not whole")
            return divide(int(n), int(d))[1] == 0 if d else n == 0
        case Op.BINOMIAL, [top, bottom]:
            return _binomial(top, whole(bottom, "the bottom of a binomial"), budget)
        case Op.FACTORIAL | Op.FIB | Op.LUCAS | Op.HARMONIC, [index]:
            if index < 0 or not is_whole(index):
                raise Undefined(f"`{op.value}` of a number that is not natural")
            return _classical(op, int(index), budget)
        case Op.SQRT, [x]:
            if x < 0:
                raise Undefined("the root of a negative number")
            if isinstance(x, Surd):
                raise GaveUp("a square root of an irrational number has no exact value here")
            _reserve_division(bits(x), bits(x))
            return square_root(x)
    raise GaveUp(f"`{op.value}` cannot be evaluated")


def is_whole(value: Number) -> bool:
    return value == math.floor(value) if isinstance(value, Surd) else value.denominator == 1


def whole(value: Any, place: str) -> int:
    if isinstance(value, Surd) or value.denominator != 1:
        raise GaveUp(f"{place} has a value that is not whole")
    return int(value)


def bits(value: Number) -> int:
    return value.size if isinstance(value, Surd) else max(value.numerator.bit_length(), value.denominator.bit_length())


def add(a: Any, b: Any) -> Any:
    if type(a) is int and type(b) is int:
        return a + b
    _reserve(bits(a) + bits(b))
    _reserve_division(bits(a), bits(b))
    return _plain(a + b)


def multiply(a: Any, b: Any) -> Any:
    if type(a) is int and type(b) is int:
        _reserve(a.bit_length() + b.bit_length())
        return a * b
    _reserve(bits(a) + bits(b))
    _reserve_division(bits(a), bits(b))
    return _plain(a * b)


def divide(a: int, b: int) -> tuple[int, int]:
    """Quotient and remainder, for b other than 0."""
    _reserve_division(a.bit_length() - b.bit_length(), b.bit_length())
    return divmod(a, b)


def modular_power(base: int, power: int, modulus: int, budget: Budget) -> int:
    if power.bit_length() * modulus.bit_length() ** 2 < 10**10:
        return pow(base, power, modulus)
    result = 1
    for digit in f"{power:b}":
        budget.check()
        result = divide(multiply(multiply(result, result), base if digit == "1" else 1), modulus)[1]
    return result


def total(op: Op, values: Iterable[Any], budget: Budget) -> Any:
    """The sum or the product. It joins values of like length, which is far quicker than from left to right."""
    join = add if op is Op.ADD else multiply
    stack: list[Any] = []
    for count, value in enumerate(values, 1):
        stack.append(value)
        while count % 2 == 0:
            budget.check()
            stack.append(join(stack.pop(), stack.pop()))
            count //= 2
    return reduce(join, reversed(stack)) if stack else int(op is Op.MUL)


def _plain(value: Any) -> Any:
    return value.numerator if type(value) is Fraction and value.denominator == 1 else value


def _inverse(value: Number) -> Number:
    if value == 0:
        raise Undefined("division by 0")
    return value.inverse() if isinstance(value, Surd) else Fraction(value) ** -1


def _power(base: Any, power: int, budget: Budget) -> Any:
    if isinstance(base, Surd):
        result = 1
        for digit in f"{power:b}":
            budget.check()
            result = multiply(multiply(result, result), base if digit == "1" else 1)
        return result
    if base in (0, 1, -1):
        return _plain(base) ** (power and 2 - power % 2)
    _reserve(power)
    _reserve(power * math.log2(max(abs(base.numerator), base.denominator)))
    return _plain(base**power)


def _binomial(top: Any, k: int, budget: Budget) -> Any:
    if k < 0:
        return 0
    if not is_whole(top):
        _reserve(k * (bits(top) + k.bit_length()))
        falling = total(Op.MUL, (top - i for i in range(k)), budget)
        return multiply(falling, _inverse(_classical(Op.FACTORIAL, k, budget)))
    n, sign = (int(top), 1) if top >= 0 else (k - int(top) - 1, 1 - k % 2 * 2)
    k = min(k, n - k)
    if k <= 0:
        return sign if k == 0 else 0
    length = k * (n.bit_length() - k.bit_length() + 3)  # binomial(n, k) <= (e n/k)^k
    _reserve_division(length, length)
    return sign * math.comb(n, k)


def _classical(op: Op, n: int, budget: Budget) -> Any:
    _reserve(n)
    if op is Op.FACTORIAL:
        _reserve(n * n.bit_length())
        return math.factorial(n) if n < 10_000 else total(Op.MUL, range(1, n + 1), budget)
    if op is Op.HARMONIC:
        _reserve_division(n, n)
        return total(Op.ADD, (Fraction(1, i) for i in range(1, n + 1)), budget)
    a, b = 0, 1  # fib(m) and fib(m + 1), where m is the digits of n so far
    for digit in f"{n:b}":
        budget.check()
        a, b = a * (2 * b - a), a * a + b * b
        if digit == "1":
            a, b = b, a + b
    return a if op is Op.FIB else 2 * b - a


def _reserve(length: float) -> None:
    if length > limits.NUMBER_BITS:
        raise LimitReached(f"a number would be beyond the limit of {limits.NUMBER_BITS:,} bits")


def _reserve_division(first: int, second: int) -> None:
    if first * second > DIVISION_BITS**2:
        raise LimitReached(f"a division would be beyond the limit of {DIVISION_BITS:,} bits by as many")
