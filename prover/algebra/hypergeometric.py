"""Products of factorials, binomials and powers, taken apart so that the ratio of two of them can be read off.

This is formal: it holds wherever nothing is 0. The kernel checks what is built on it.
"""

from collections import Counter
from fractions import Fraction
from typing import Any

from prover.algebra.normal_forms import expanded, factored, is_polynomial, primitive, varying
from prover.base.errors import LimitReached
from prover.kernel.leaves.numbers.functions import at, binomial, factorial, inverse, power
from prover.kernel.leaves.numbers.polynomials import Atom, Monomial, Poly, multiplied
from prover.terms.nodes import Op

_LONGEST_SHIFT = 200


class Factored:
    """A constant, times polynomial `factors`, times `symbols` such as `n!`, which no rational function relates.

    Both map to exponents, which may be negative.
    """

    def __init__(self, monomial: Monomial = (), constant: Any = 1) -> None:
        self.constant = Fraction(constant)
        self.factors: Counter[Poly] = Counter()
        self.symbols: Counter[Any] = Counter()
        for base, exponent in monomial:
            self._times_atom(base, exponent)

    @property
    def kind(self) -> frozenset[Any]:
        """Two products have a rational ratio when this is the same."""
        return frozenset(item for item in self.symbols.items() if item[1])

    @property
    def numerator(self) -> Poly:
        return expanded((+self.factors).items()) * self.constant

    def over(self, other: "Factored") -> "Factored":
        ratio = Factored((), self.constant / other.constant)
        for mine, theirs, result in (
            (self.factors, other.factors, ratio.factors),
            (self.symbols, other.symbols, ratio.symbols),
        ):
            result.update(mine)
            result.subtract(theirs)
        return ratio

    def times(self, x: Poly, exponent: int = 1) -> "Factored":
        """Multiply in place by a power of the normal form."""
        if not x:
            raise LimitReached("a factor is 0")
        constant, factors = factored(x)
        self.constant *= constant**exponent
        for factor, times in factors.items():
            if len(factor.terms) == 1:
                self._times_atom(factor.atoms[0], times * exponent)
            else:
                (self.factors if is_polynomial(factor) else self.symbols)[factor] += times * exponent
        return self

    def _times_atom(self, base: Atom, exponent: int) -> None:
        match base.op, base.args:
            case Op.VAR, _:
                self.factors[Poly.of(base)] += exponent
            case Op.DIV, [x]:
                self.times(x, -exponent)
            case Op.FACTORIAL, [x]:
                self._times_factorial(x, exponent)
            case Op.BINOMIAL, [top, bottom]:
                for x, sign in (top, 1), (bottom, -1), (top - bottom, -1):
                    self._times_factorial(x, sign * exponent)
            case Op.POW, [x, height] if x:
                self.times(x, height.constant // 1 * exponent)
                for monomial, c in varying(height).terms.items():
                    self.symbols[x, monomial] += c * exponent  # type: ignore[assignment]
                    if base.square:
                        self.symbols[x, monomial] %= 2
            case Op.PRODUCT, [index, low, high, body]:
                for end, sign in (high, 1), (low - 1, -1):
                    self.symbols[Op.PRODUCT, body, varying(end)] += sign * exponent
                    for position, times in _passed(end) if end.atoms else ():
                        self.times(at(body, index, position), times * sign * exponent)
                self.symbols[Op.PRODUCT, body, 0 if low.atoms else low.constant] += exponent
            case _:
                self.symbols[base] += exponent

    def _times_factorial(self, x: Poly, exponent: int) -> None:
        if not x.atoms and x.whole and x.sign:
            self.times(factorial(x), exponent)
            return
        self.symbols[Op.FACTORIAL, varying(x)] += exponent
        for position, times in _passed(x) if x.atoms else ():
            self.times(position, times * exponent)


def _passed(x: Poly) -> list[tuple[Poly, int]]:
    """The factors, with exponents, by which a product up to x differs from one up to `varying(x)`."""
    shift, start = int(x.constant // 1), varying(x)
    if abs(shift) > _LONGEST_SHIFT:
        raise LimitReached("an index is shifted too far")
    return [(start + i, 1) for i in range(1, shift + 1)] + [(start - i, -1) for i in range(-shift)]


def without_poles(ratio: Factored, pieces: Counter[Any]) -> Poly:
    """The product of a rational function and of pieces, with as few denominators as the pieces allow.

    A piece is an atom, or `(x,)` for `x!`, or `(x, b)` for a binomial. Writing `1/(x + 1)!` for `1/((x + 1) x!)` gives
    a term that has the right value at `x = -1` too, which is where a sum of binomials ends.
    """
    pieces = Counter(pieces)

    def is_pole(x: Poly) -> bool:
        return bool(x.atoms) and ratio.factors[primitive(x)[1]] < 0

    def is_zero(x: Poly) -> bool:
        return bool(x.atoms) and ratio.factors[primitive(x)[1]] > 0

    def absorbed(piece: Any, sign: int) -> Any:
        match piece:
            case Atom(op=Op.POW, args=(x, exponent)) if sign > 0 and exponent.whole and is_pole(x):
                ratio.times(x)
                return power(x, exponent - 1).as_atom()
            case (x,) if sign < 0 and is_pole(x + 1):
                ratio.times(x + 1)
                return (x + 1,)
            case (x,) if sign > 0 and is_zero(x + 1):
                ratio.times(x + 1, -1)
                return (x + 1,)
            case (x,) if sign > 0 and is_pole(x) and not x.sign:
                ratio.times(x)
                return (x - 1,)
            case (x, b) if sign > 0 and b.atoms and (is_pole(x - b + 1) or is_pole(x)):
                lowered = x if is_pole(x - b + 1) else x - 1
                ratio.times(x - b + 1 if lowered is x else x).times(b, -1)
                return lowered, b - 1
        return None

    for _ in range(_LONGEST_SHIFT):
        for piece, times in pieces.items():
            sign = 1 if times > 0 else -1
            if times and (new := absorbed(piece, sign)):
                pieces[piece] -= sign
                pieces[new] += sign
                break
        else:
            break
    values = [(_value(piece), times) for piece, times in pieces.items()] + list((-ratio.factors).items())
    signs = [1] * len(pieces) + [-1] * len(-ratio.factors)
    powers = [
        (x if times * sign > 0 else inverse(x)) ** abs(times) for (x, times), sign in zip(values, signs, strict=True)
    ]
    return multiplied(powers) * ratio.numerator


def _value(piece: Any) -> Poly:
    if isinstance(piece, Atom):
        return Poly.of(piece)
    return factorial(*piece) if len(piece) == 1 else binomial(*piece)
