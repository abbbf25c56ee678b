"""What laws are made of: products of factors, which have a value at a point, a cost, and a written form."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from prover.algebra import linear_forms
from prover.algebra.normal_terms import written
from prover.discovery.sequence_laws.script import Model
from prover.kernel.leaves.numbers.functions import variable
from prover.kernel.leaves.numbers.polynomials import ZERO, Number, Poly, multiplied
from prover.terms.nodes import Op, Term, joined, make, numeral, var

Point: TypeAlias = Mapping[str, int]  # of the variables and the parameters


class Index(NamedTuple):
    """The sum of some letters, which may repeat, plus a shift, minus other letters."""

    letters: tuple[str, ...]
    shift: int = 0
    less: tuple[str, ...] = ()

    def value(self, point: Point) -> int:
        return sum(point[name] for name in self.letters) + self.shift - sum(point[name] for name in self.less)

    @property
    def term(self) -> Term:
        form = Counter(map(var, self.letters))
        form.subtract(map(var, self.less))
        return linear_forms.written(dict(form) | ({linear_forms.ONE: self.shift} if self.shift else {}))


@dataclass(frozen=True)
class Letter:
    name: str
    cost = 1.5

    def value(self, model: Model, point: Point) -> Number | None:
        return point[self.name]

    @property
    def term(self) -> Term:
        return var(self.name)


@dataclass(frozen=True)
class Member:
    sequence: str
    index: Index

    def value(self, model: Model, point: Point) -> Number | None:
        return model.member(self.sequence, self.index.value(point))

    @property
    def cost(self) -> float:
        shift = self.index.shift
        return 1 + len(self.index.letters) + (0.5 * shift if shift > 0 else -0.6 * shift)

    @property
    def term(self) -> Term:
        return make(Op.CALL, self.index.term, data=self.sequence)


@dataclass(frozen=True)
class Power:
    """A number, perhaps times a parameter, to a power."""

    base: Fraction
    exponent: Index
    parameter: str = ""

    def value(self, model: Model, point: Point) -> Number | None:
        value = (self.base * (point[self.parameter] if self.parameter else 1)) ** self.exponent.value(point)
        return value.numerator if value.denominator == 1 else value

    @property
    def cost(self) -> float:
        return (2 if self.base == -1 else 3.2) + 0.5 * abs(self.exponent.shift)

    @property
    def term(self) -> Term:
        base = written(variable(self.parameter, "R") * self.base) if self.parameter else numeral(self.base)
        return make(Op.POW, base, self.exponent.term)


@dataclass(frozen=True)
class Total:
    """The sum of a product, with the letter `index` from `low` to the letter `high`."""

    body: "Product"
    index: str
    low: int
    high: str

    def value(self, model: Model, point: Point) -> Number | None:
        points = ({**point, self.index: k} for k in range(self.low, point[self.high] + 1))
        values = [value_of(self.body, model, each) for each in points]
        return None if None in values else sum(filter(None, values))

    @property
    def cost(self) -> float:
        return 6 + cost_of(self.body)

    @property
    def term(self) -> Term:
        return make(Op.SUM, var(self.index), numeral(self.low), var(self.high), joined(Op.MUL, _powers(self.body)))


Factor: TypeAlias = Letter | Member | Power | Total
Product: TypeAlias = tuple[Factor, ...]
Side: TypeAlias = dict[Product, int]  # each product with its weight


class Law(NamedTuple):
    """It holds where each variable is at least its bound."""

    left: Side
    right: Side
    bounds: dict[str, int]

    @property
    def cost(self) -> float:
        summands = [*self.left.items(), *self.right.items()]
        return sum(cost_of(product, weight) + 0.1 * (weight < 0) for product, weight in summands)

    @property
    def claim(self) -> Term:
        return make(Op.EQ, _side(self.left), _side(self.right))

    def difference(self, model: Model, point: Point) -> Number | None:
        """The left side minus the right side."""
        result: Number = 0
        for side, sign in (self.left, 1), (self.right, -1):
            for product, weight in side.items():
                if (value := value_of(product, model, point)) is None:
                    return None
                result += sign * weight * value
        return result


def value_of(product: Product, model: Model, point: Point) -> Number | None:
    result: Number = 1
    for factor in product:
        if (value := factor.value(model, point)) is None:
            return None
        result *= value
    return result


def cost_of(product: Product, weight: int = 1) -> float:
    """Roughly, how much there is to read. A power costs less than a product of different factors."""
    factors = sum(factor.cost + 0.8 * (times - 1) for factor, times in Counter(product).items())
    return 1 + factors + (0.7 + 0.2 * math.log2(abs(weight)) if abs(weight) > 1 else 0)


def core_of(product: Product) -> Product:
    """Products with the same core are written as one, with a polynomial in front."""
    return tuple(factor for factor in product if not isinstance(factor, Letter))


def _powers(factors: Iterable[Factor]) -> list[Term]:
    counts = Counter(factors)
    return [each.term if times == 1 else make(Op.POW, each.term, numeral(times)) for each, times in counts.items()]


def _side(side: Side) -> Term:
    coefficients: dict[Product, Poly] = {}
    for product, weight in side.items():
        letters = multiplied(variable(factor.name, "R") for factor in product if isinstance(factor, Letter))
        coefficients[core_of(product)] = coefficients.get(core_of(product), ZERO) + letters * weight
    summands = [piece for core, x in coefficients.items() for piece in _summands(x, core, len(coefficients) == 1)]
    first = next((summand for summand in summands if summand.op is not Op.NEG), None)
    return joined(Op.ADD, sorted(summands, key=lambda summand: summand is not first))


def _summands(coefficient: Poly, core: Product, is_alone: bool) -> list[Term]:
    if not core:
        polynomial = written(coefficient, factor=is_alone)
        return list(polynomial.args) if polynomial.op is Op.ADD else [polynomial]
    is_negative = max(coefficient.terms.values()) < 0
    scale = written(-coefficient if is_negative else coefficient)
    factors = [] if scale is numeral(1) else list(scale.args) if scale.op is Op.MUL else [scale]
    summand = joined(Op.MUL, [*factors, *_powers(core)])
    return [make(Op.NEG, summand) if is_negative else summand]
