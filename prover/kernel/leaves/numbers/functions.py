"""The functions of the number language on normal forms, and substitution.

Here every function has a value at all real arguments, so that algebra needs no side conditions. It agrees with
`kernel.arithmetic` wherever that gives a value, and elsewhere it is 0: so `1/0`, `0^-1`, `(-1)!`, `sqrt(-1)` and
`2^(1/2)` are all 0. The exceptions are `fib`, which keeps its recurrence below 0, and ranges, which hold the integers
between their ends. That a statement never meets such a point is a goal of its own: see `translation`.

Of `exp`, `ln`, `sin`, `cos`, `pi`, `root` and real powers only some signs are known here. The core gives their laws.
Of a user's recursion nothing is known but its definition, and of a family such as `a[k]` nothing at all.
"""

import math
from collections.abc import Callable, Collection, Mapping
from fractions import Fraction
from functools import partial
from itertools import accumulate, count
from typing import NamedTuple

from prover.base.budget import current_budget
from prover.kernel.arithmetic import apply
from prover.kernel.leaves.numbers.polynomials import (
    ANY_SIGN,
    NONNEGATIVE,
    ONE,
    POSITIVE,
    ZERO,
    Atom,
    Monomial,
    Number,
    Poly,
    atom,
    multiplied,
    total,
)
from prover.terms.nodes import Op
from prover.terms.words import Word

# The kinds of variable: (whole, sign).
KINDS = {
    "N": (True, NONNEGATIVE),
    "Z": (True, ANY_SIGN),
    "R": (False, ANY_SIGN),
    "R>=0": (False, NONNEGATIVE),
    "R>0": (False, POSITIVE),
}
WRITTEN_OUT = 256  # a sum or product of at most so many terms is written out
_BINOMIAL_FACTORS = 64


class Signature(NamedTuple):
    """A sequence's name, and what is evident of all its values."""

    name: str
    whole: bool
    sign: int


class Label(NamedTuple):
    """The data of a word's atoms: one for its value, and one that is positive where it has a value."""

    place: int  # among the statement's words, whose names need not differ
    word: Word

    def __repr__(self) -> str:
        return str(self.place)


def variable(name: str, kind: str) -> Poly:
    whole, sign = KINDS[kind]
    return atom(Op.VAR, data=(name, kind), whole=whole, sign=sign)


def fresh(kind: str, taken: Collection[Atom], stem: str = "#") -> Poly:
    names = {name.data[0] for name in taken}
    return variable(next(name for number in count() if (name := f"{stem}{number}") not in names), kind)


def inverse(x: Poly) -> Poly:
    """`1/x`. With `1/0 = 0`, both `1/(xy) = (1/x)(1/y)` and `1/(1/x) = x` always hold."""
    if not x:
        return ZERO
    common = x.common_exponents()
    rest = x.divided(common)
    scale = rest.content if rest.leading > 0 else -rest.content
    rest *= 1 / scale
    factors = [_inverse_power(base, exponent) for base, exponent in common.items() if exponent]
    return multiplied(factors) * (atom(Op.DIV, rest, sign=rest.sign) if rest.atoms else ONE) * (1 / scale)


def _inverse_power(base: Atom, exponent: int) -> Poly:
    if base.is_exponential:
        return Poly({((base, -exponent),): 1})
    if base.square:
        return Poly.of(base) * Fraction(1, base.square)
    return (base.args[0] if base.op is Op.DIV else atom(Op.DIV, Poly.of(base), sign=base.sign)) ** exponent


def power(base: Poly, exponent: Poly) -> Poly:
    """For a whole exponent `e`, both `(xy)^e = x^e y^e` and `(1/x)^e = 1/x^e` always hold."""
    if not exponent.whole:
        return atom(Op.POW, base, exponent, sign=min(base.sign, NONNEGATIVE)) if exponent.atoms else ZERO
    if not exponent.atoms:
        return _raised(base, int(exponent.constant))
    if not base:
        return ZERO if POSITIVE in (exponent.sign, (-exponent).sign) else _opaque_power(base, exponent)
    common = base.common_exponents()
    rest = base.divided(common)
    scale = rest.content if max(rest.terms.values()) > 0 else -rest.content
    factors = [_exponential(prime, exponent * times) for prime, times in prime_factors(scale).items()]
    for inner, times in common.items():
        if times and inner.op is Op.POW and inner.args[1].whole:
            factors.append(power(inner.args[0], inner.args[1] * exponent * times))
        elif times and inner.op is Op.DIV:
            factors.append(inverse(power(inner.args[0], exponent)) ** times)
        elif times:
            factors.append(_opaque_power(Poly.of(inner), exponent) ** times)
    return multiplied(factors) * (_opaque_power(rest * (1 / scale), exponent) if rest.atoms else ONE)


def real_power(base: Poly, exponent: Poly) -> Poly:
    if exponent.whole:
        return power(base, exponent)
    return atom(Op.REAL_POWER, base, exponent, sign=POSITIVE if base.sign == POSITIVE else ANY_SIGN)


def _raised(base: Poly, exponent: int) -> Poly:
    if exponent == 1:
        return base
    if base and not base.atoms:
        return _value(Op.POW, base.constant, exponent)
    return base**exponent if exponent >= 0 else inverse(base) ** -exponent


def _opaque_power(base: Poly, exponent: Poly) -> Poly:
    return atom(Op.POW, base, exponent, whole=base.whole and exponent.sign != ANY_SIGN, sign=base.sign)


def _exponential(base: int, exponent: Poly) -> Poly:
    """A constant other than 0 to a whole power, with one atom for each term of the exponent."""
    part, rest = exponent.split_whole()
    factors = [_value(Op.POW, base, part.constant)]
    pieces = [(Poly({monomial: 1}), int(times)) for monomial, times in part.terms.items() if monomial]
    for piece, times in [*pieces, (rest, 1)] if rest else pieces:
        if base == -1:
            factors.append(atom(Op.POW, -ONE, piece, whole=True, square=1) ** (times % 2))
        else:
            factors.append(Poly({((_opaque_power(Poly.of(base), piece).as_atom(), times),): 1}))
    return multiplied(factors)


def prime_factors(number: Fraction) -> dict[int, int]:
    """Exponents of -1, of the small primes, and of what is left."""
    exponents = {-1: 1} if number < 0 else {}
    for rest, step in ((abs(number.numerator), 1), (number.denominator, -1)):
        for prime in range(2, min(rest, 1000) + 1):
            while rest % prime == 0:
                current_budget().check()
                rest //= prime
                exponents[prime] = exponents.get(prime, 0) + step
        if rest > 1:
            exponents[rest] = step
    return exponents


def floor(x: Poly) -> Poly:
    part, rest = x.split_whole()
    if not rest.atoms:
        return part
    if (rest - rest.constant).whole:
        return x - rest.constant
    return part + atom(Op.FLOOR, rest, whole=True, sign=min(rest.sign, NONNEGATIVE))


def remainder(x: Poly, modulus: Poly) -> Poly:
    return x - modulus * floor(x * inverse(modulus))


def absolute(x: Poly) -> Poly:
    if x.sign or (-x).sign:
        return x if x.sign else -x
    return atom(Op.ABS, x if x.leading > 0 else -x, whole=x.whole, sign=NONNEGATIVE)


def root(x: Poly) -> Poly:
    if (-x).sign:
        return ZERO
    rest = x * (1 / x.content)
    factors = [atom(Op.SQRT, rest, sign=max(rest.sign, NONNEGATIVE))] if rest.atoms else []
    for prime, times in prime_factors(x.content).items():
        exact = math.isqrt(prime)
        single = Poly.of(exact) if exact**2 == prime else atom(Op.SQRT, Poly.of(prime), sign=POSITIVE, square=prime)
        factors.append(_raised(single, times))
    return multiplied(factors)


def factorial(x: Poly) -> Poly:
    if (-x).sign == POSITIVE:
        return ZERO
    if not x.atoms:
        return _value(Op.FACTORIAL, x.constant) if x.whole else ZERO
    return atom(Op.FACTORIAL, x, whole=True, sign=POSITIVE if x.whole and x.sign else NONNEGATIVE)


def binomial(top: Poly, bottom: Poly) -> Poly:
    if (-bottom).sign == POSITIVE or not (bottom.atoms or bottom.whole):
        return ZERO
    if not bottom.atoms and not top.atoms:
        return _value(Op.BINOMIAL, top.constant, bottom.constant)
    if not bottom.atoms and bottom.constant <= _BINOMIAL_FACTORS:
        return multiplied((top - i) * Fraction(1, i + 1) for i in range(int(bottom.constant)))
    return atom(Op.BINOMIAL, top, bottom, whole=top.whole, sign=NONNEGATIVE if top.whole and top.sign else ANY_SIGN)


def fib(x: Poly) -> Poly:
    if x.atoms:
        return atom(Op.FIB, x, whole=True, sign=x.sign if x.whole else ANY_SIGN)
    n = x.constant
    return _value(Op.FIB, max(n, -n)) * (-1 if n < 0 and n % 2 == 0 else 1) if x.whole else ZERO


def member(signature: Signature, index: Poly, *parameters: Poly) -> Poly:
    """A term of a sequence. The free names of its definition are arguments, so that substitution reaches them."""
    return atom(Op.CALL, index, *parameters, data=signature, whole=signature.whole, sign=signature.sign)


def _value(op: Op, *numbers: Number) -> Poly:
    return Poly.of(apply(op, numbers, current_budget()))


def summation(index: Poly, low: Poly, high: Poly, body: Poly) -> Poly:
    """A sum is linear: each of its atoms sums one monomial, without the factors that are free of the index."""
    if (terms := _written_out(index, low, high, body)) is not None:
        return total(terms)
    index, body = _renamed(index, low, body)
    name = index.as_atom()
    outside: dict[Monomial, dict[Monomial, Number]] = {}
    for monomial, c in body.terms.items():
        inside = tuple(factor for factor in monomial if name in factor[0].free)
        outside.setdefault(inside, {})[tuple(factor for factor in monomial if name not in factor[0].free)] = c
    if [*outside.values()] == [ONE.terms]:
        return atom(Op.SUM, index, low, high, body, whole=body.whole, sign=min(body.sign, NONNEGATIVE))
    return total(Poly(rest) * summation(index, low, high, Poly({inside: 1})) for inside, rest in outside.items())


def product(index: Poly, low: Poly, high: Poly, body: Poly) -> Poly:
    if (terms := _written_out(index, low, high, body)) is not None:
        return multiplied(terms)
    index, body = _renamed(index, low, body)
    return atom(Op.PRODUCT, index, low, high, body, whole=body.whole, sign=body.sign)


def _written_out(index: Poly, low: Poly, high: Poly, body: Poly) -> list[Poly] | None:
    length = high - low + 1
    if (low - high).sign == POSITIVE:
        return []
    if length.atoms or length.constant > WRITTEN_OUT or not (low.whole and high.whole):
        return None
    return [at(body, index, low + step) for step in range(int(length.constant))]


def _renamed(index: Poly, low: Poly, body: Poly) -> tuple[Poly, Poly]:
    """The index gets the first name that is not in use, so that sums which differ only in that name are one atom."""
    name = fresh("N" if low.sign else "Z", body.free - {index.as_atom(Op.VAR)})
    return name, body if name == index else at(body, index, name)


FUNCTIONS: dict[Op, Callable[..., Poly]] = {
    Op.DIV: inverse,
    Op.POW: power,
    Op.REAL_POWER: real_power,
    **{op: partial(atom, op) for op in (Op.ROOT, Op.LN, Op.SIN, Op.COS)},
    **{op: partial(atom, op, sign=POSITIVE) for op in (Op.EXP, Op.PI)},
    Op.FLOOR: floor,
    Op.ABS: absolute,
    Op.SQRT: root,
    Op.FACTORIAL: factorial,
    Op.BINOMIAL: binomial,
    Op.FIB: fib,
    Op.SUM: summation,
    Op.PRODUCT: product,
}


def at(body: Poly, index: Poly, value: Poly) -> Poly:
    return substitute(body, {index.as_atom(Op.VAR): value})


def substitute(x: Poly, values: Mapping[Atom, Poly]) -> Poly:
    """Replace atoms, all at once and at every depth. An index is renamed first, so it captures nothing."""
    # An atom can only occur in another whose text contains its own.
    changed = [old for old, new in values.items() if new.terms != {((old, 1),): 1}]
    images = {base: _image(base, values) for base in x.atoms if any(old in base for old in changed)}
    return _composed(x, list(images.items()))


def _image(base: Atom, values: Mapping[Atom, Poly]) -> Poly:
    if base in values or base.op is Op.VAR:
        return values.get(base, Poly.of(base))
    if base.op is Op.SUM or base.op is Op.PRODUCT:
        index, *ends, body = base.args
        if not any(old in body.text for old in values):
            return FUNCTIONS[base.op](index, *(substitute(end, values) for end in ends), body)
        name = fresh("Z", body.free.union(*(old.free | new.free for old, new in values.items())))
        return FUNCTIONS[base.op](name, *(substitute(arg, values) for arg in (*ends, at(body, index, name))))
    args = [substitute(arg, values) for arg in base.args]
    if base.op in (Op.WORD, Op.HAS_VALUE, Op.APPLY):
        return atom(base.op, *args, data=base.data)
    return member(base.data, *args) if base.op is Op.CALL else FUNCTIONS[base.op](*args)


def _composed(x: Poly, images: list[tuple[Atom, Poly]]) -> Poly:
    """Horner's rule, in one atom after another."""
    if not images or not any(x.terms):
        return x
    if len(x.terms) == 1:
        ((monomial, c),), new = x.terms.items(), dict(images)
        kept = Poly({tuple(factor for factor in monomial if factor[0] not in new): c})
        return kept * multiplied(_raised(new[base], exponent) for base, exponent in monomial if base in new)
    (base, image), others = images[0], images[1:]
    parts = {exponent: _composed(part, others) for exponent, part in x.powers_of(base).items()}
    dense = min(parts) >= 0 and max(parts) < 4 * len(parts)
    shift = image.constant
    if dense and len(image.terms) == 2 and type(shift) is int and shift and not any(p.atoms for p in parts.values()):
        parts, image = _shifted(parts, shift), image - shift
    if len(image.terms) <= 1 or not dense:
        return total(part * _raised(image, exponent) for exponent, part in parts.items())
    result = ZERO
    for exponent in range(max(parts), -1, -1):
        result = result * image + parts.get(exponent, ZERO)
    return result


def _shifted(coefficients: dict[int, Poly], shift: int) -> dict[int, Poly]:
    """The coefficients of p(x + shift) from those of p(x), by repeated synthetic division in integers."""
    scale = math.lcm(*(part.constant.denominator for part in coefficients.values()))
    row = [int(coefficients.get(exponent, ZERO).constant * scale) for exponent in range(max(coefficients), -1, -1)]
    shifted: dict[int, Poly] = {}
    while row:
        current_budget().check()
        row = list(accumulate(row, None if shift == 1 else lambda carried, c: carried * shift + c))
        shifted[len(shifted)] = Poly.of(Fraction(row.pop(), scale))
    return shifted
