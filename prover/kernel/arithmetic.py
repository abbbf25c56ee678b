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
from prover.base.lazy import lazily
from prover.kernel.surds import square_root
from prover.terms.nodes import REAL_FUNCTIONS, Op, Term

_intervals = lazily("prover.kernel.intervals")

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

    The values are ints and Fractions, Surds once a square root is irrational, and Intervals beyond those.
    """
    if op in _TOTAL:
        return _TOTAL[op](*values)
    if op in REAL_FUNCTIONS:
        return _real_function(op, values, budget)
    match op, values:
        case Op.ADD | Op.MUL, _:
            return total(op, values, budget)
        case Op.DIV, [a, b]:
            return multiply(a, _inverse(b))
        case Op.FLOOR | Op.CEIL, [x]:
            if is_rational(x):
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
            if not is_rational(x):
                return _real_power(x, Fraction(1, 2), budget)
            _reserve_division(bits(x), bits(x))
            return square_root(x)
    raise GaveUp(f"`{op.value}` cannot be evaluated")


def _real_function(op: Op, values: Sequence[Any], budget: Budget) -> Any:
    budget.check(60)
    match op, values:
        case Op.PI, []:
            return _intervals.pi()
        case Op.REAL_POWER, [base, exponent]:
            return _real_power(base, exponent, budget)
        case Op.ROOT, [x, index]:
            if x < 0 and is_whole(index) and index % 2 == 1:
                return -_real_power(-x, _inverse(index), budget)
            return _real_power(x, _inverse(index), budget)
        case Op.LN | Op.LOG, [x, *_] if x <= 0:
            raise Undefined("the logarithm of a number that is not positive")
        case Op.LN, [x]:
            return 0 if x == 1 else _intervals.ln(x)
        case Op.LOG, [x, base]:
            return _logarithm(x, base, budget)
        case _, [x] if is_rational(x) and x == 0:
            return int(op in (Op.EXP, Op.COS))
        case Op.TAN, [x]:
            return _intervals.sin(x) * _intervals.cos(x).inverse()
    return {Op.EXP: _intervals.exp, Op.SIN: _intervals.sin, Op.COS: _intervals.cos}[op](*values)


def _real_power(base: Any, exponent: Any, budget: Budget) -> Any:
    """Exact if the exponent is whole, or if the root of a rational base is rational or a square root."""
    if is_rational(exponent) and exponent.denominator == 1:
        return apply(Op.POW, [base, exponent], budget)
    if base == 0 and exponent > 0:
        return 0
    if base <= 0 and not is_whole(exponent):
        raise Undefined("such a power of a number that is not positive")
    if is_rational(base) and is_rational(exponent):
        for index, is_squared in (exponent.denominator, False), (Fraction(exponent.denominator, 2), True):
            if index.denominator == 1 and (root := _rational_root(base, int(index), budget)):
                return apply(Op.POW, [square_root(root) if is_squared else root, exponent.numerator], budget)
    return 1 if is_rational(base) and base == 1 else _intervals.exp(_intervals.ln(base) * exponent)


def _rational_root(x: int | Fraction, index: int, budget: Budget) -> Fraction | None:
    """Of a positive number, if it has one. Newton's method comes down to the whole part of a root."""
    _reserve_division(bits(x), bits(x))
    parts = []
    for n in x.numerator, x.denominator:
        if 1 < n.bit_length() <= index:
            return None
        root = 1 << -(-n.bit_length() // index) if n > 1 else 1
        while (lower := ((index - 1) * root + n // root ** (index - 1)) // index) < root:
            budget.check()
            root = lower
        if root**index != n:
            return None
        parts.append(root)
    return Fraction(*parts)


def _logarithm(x: Any, base: Any, budget: Budget) -> Any:
    """A rational value is suggested by the interval, and confirmed by an exact power."""
    if base <= 0 or base == 1:
        raise Undefined("a logarithm to a base that is 1, or is not positive")
    if is_rational(x) and x == 1:
        return 0
    value = _intervals.ln(x) * _intervals.ln(base).inverse()
    near = Fraction(value.low).limit_denominator(1000)
    if is_rational(x) and is_rational(base) and Fraction(value.low) <= near <= Fraction(value.high):
        if _real_power(base, near, budget) == x:
            return _plain(near)
    return value


def is_rational(value: Any) -> bool:
    """Whether it is plainly so."""
    return isinstance(value, int | Fraction)


def is_whole(value: Any) -> bool:
    return bool(value.denominator == 1 if is_rational(value) else value == math.floor(value))


def whole(value: Any, place: str) -> int:
    if not is_rational(value) or value.denominator != 1:
        raise GaveUp(f"{place} has a value that is not whole")
    return int(value)


def bits(value: Any) -> int:
    return int(max(value.numerator.bit_length(), value.denominator.bit_length()) if is_rational(value) else value.size)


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
    if any(type(factor) is int and factor == 0 for factor in (a, b)):
        return 0
    _reserve(bits(a) + bits(b))
    _reserve_division(bits(a), bits(b))
    return _plain(a * b)


def divide(a: int, b: int) -> tuple[int, int]:
    """Quotient and remainder, for b other than 0."""
    _reserve_division(a.bit_length() - b.bit_length(), b.bit_length())
    return divmod(a, b)


def divisors(n: int, budget: Budget) -> list[int]:
    """Of an integer other than 0, in order, with both signs."""
    small = [d for d in budget.paced(range(1, math.isqrt(abs(n)) + 1)) if n % d == 0]
    return sorted({sign * d for each in small for d in (each, n // each) for sign in (1, -1)})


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


def _inverse(value: Any) -> Any:
    if value == 0:
        raise Undefined("division by 0")
    return Fraction(value) ** -1 if is_rational(value) else value.inverse()


def _power(base: Any, power: int, budget: Budget) -> Any:
    if not is_rational(base):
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
