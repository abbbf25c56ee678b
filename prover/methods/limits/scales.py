"""Orders of growth: products of powers of `n`, `ln(n)`, and what grows faster, such as `2^n`, `n!` and `n^n`."""

import math
from collections.abc import Mapping

from prover.base.errors import GaveUp
from prover.kernel.leaves.numbers.functions import FUNCTIONS, at, inverse, power, real_power, root
from prover.kernel.leaves.numbers.polynomials import ZERO, Atom, Poly, multiplied
from prover.terms.nodes import Op


class Scale:
    """Each base is positive from some point on, and each exponent is constant."""

    def __init__(self, exponents: Mapping[Atom, Poly] | None = None) -> None:
        self.exponents = {base: exponent for base, exponent in sorted((exponents or {}).items()) if exponent}
        self.poly = multiplied(_raised(Poly.of(base), exponent) for base, exponent in self.exponents.items())

    def __bool__(self) -> bool:
        """False for the scale of the constants."""
        return bool(self.exponents)

    def __mul__(self, other: "Scale") -> "Scale":
        bases = {*self.exponents, *other.exponents}
        return Scale({base: self.exponent_of(base) + other.exponent_of(base) for base in bases})

    def __pow__(self, exponent: Poly | int) -> "Scale":
        return Scale({base: own * exponent for base, own in self.exponents.items()})

    def __truediv__(self, other: "Scale") -> "Scale":
        return self * other**-1

    def exponent_of(self, base: Atom) -> Poly:
        return self.exponents.get(base, ZERO)

    @property
    def fast_part(self) -> "Scale":
        return Scale({base: e for base, e in self.exponents.items() if base.op not in (Op.VAR, Op.LN)})

    def ratio(self, n: Poly) -> Poly:
        """Its value at `n + 1` over that at n."""
        return multiplied(_raised(_step(base, n), exponent) for base, exponent in self.exponents.items())

    def logarithm(self) -> Poly:
        """Of a scale without factorials."""
        ln, result = FUNCTIONS[Op.LN], ZERO
        for base, exponent in self.exponents.items():
            if base.op is Op.FACTORIAL:
                raise GaveUp("the logarithm of a factorial has no known order of growth")
            match base.op, base.args:
                case Op.POW, [x, its_exponent]:
                    own = its_exponent * ln(x)
                case Op.EXP, [x]:
                    own = x
                case _:
                    own = ln(Poly.of(base))
            result += own * exponent
        return result


def _raised(x: Poly, exponent: Poly) -> Poly:
    if not exponent.atoms and exponent.constant.denominator == 2:
        return power(x, Poly.of(math.floor(exponent.constant))) * root(x)
    return real_power(x, exponent)


def _step(base: Atom, n: Poly) -> Poly:
    if base.op is Op.VAR:
        return inverse(n) + 1
    if base.op is Op.LN:
        return at(Poly.of(base), n, n + 1) * inverse(Poly.of(base))
    last = base.args[-1]
    rise = at(last, n, n + 1) - last
    if base.op is Op.EXP:
        return FUNCTIONS[Op.EXP](rise)
    if base.op is Op.FACTORIAL:
        return multiplied(last + step + 1 for step in range(int(rise.constant)))
    return (n + 1) * power(inverse(n) + 1, n) if base.args[0] == n else power(base.args[0], rise)
