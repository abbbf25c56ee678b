"""Polynomials over the rationals in named variables: arithmetic, the factors that a book would show, and terms."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

from prover.algebra import univariate
from prover.base.budget import Budget
from prover.terms.nodes import Op, Term, joined, make, numeral, var
from prover.terms.walk import fold

Monomial: TypeAlias = tuple[tuple[str, int], ...]  # names in order, each with a positive power
Rational: TypeAlias = int | Fraction

_MOST_TERMS = 2000  # `Polynomial.of` does not expand beyond this
_FACTORED_DEGREE = 40  # repeated factors that are not linear are sought up to this


class Polynomial:
    """An immutable polynomial.

    >>> from prover.syntax import read_expression, show
    >>> cubes = Polynomial.of(read_expression("2a^3 - 2b^3").claim)
    >>> constant, factors = cubes.factored(Budget())
    >>> int(constant), [show(factor.as_term()) for factor in factors]
    (2, ['a - b', 'a^2 + a*b + b^2'])
    """

    __slots__ = ("terms",)

    def __init__(self, terms: Iterable[tuple[Monomial, Rational]] = ()) -> None:
        total: dict[Monomial, Rational] = {}
        for monomial, coefficient in terms:
            total[monomial] = total[monomial] + coefficient if monomial in total else coefficient
        self.terms = {monomial: c.numerator if c.denominator == 1 else c for monomial, c in total.items() if c}

    @staticmethod
    def constant(value: Rational) -> "Polynomial":
        return Polynomial([((), value)])

    @staticmethod
    def of_coefficients(variable: Term, coefficients: Sequence[Rational]) -> "Polynomial":
        return Polynomial((((variable.data, power),) if power else (), c) for power, c in enumerate(coefficients))

    @staticmethod
    def of(term: Term) -> "Polynomial | None":
        """None if the term is not plainly a polynomial, or is a very large one."""
        return fold(term, _expanded)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Polynomial) and self.terms == other.terms

    def __hash__(self) -> int:
        return hash(frozenset(self.terms.items()))

    def __bool__(self) -> bool:
        return bool(self.terms)

    def __add__(self, other: "Polynomial | Rational") -> "Polynomial":
        return Polynomial(
            [*self.terms.items(), *(other.terms.items() if isinstance(other, Polynomial) else [((), other)])]
        )

    def __neg__(self) -> "Polynomial":
        return self * -1

    def __sub__(self, other: "Polynomial | Rational") -> "Polynomial":
        return self + -other

    def __mul__(self, other: "Polynomial | Rational") -> "Polynomial":
        if not isinstance(other, Polynomial):
            return Polynomial((monomial, c * other) for monomial, c in self.terms.items())
        return Polynomial((_times(a, b), c * d) for a, c in self.terms.items() for b, d in other.terms.items())

    @property
    def names(self) -> list[str]:
        return sorted({name for monomial in self.terms for name, _ in monomial})

    @property
    def constant_term(self) -> Rational:
        return self.terms.get((), 0)

    @property
    def varying(self) -> "Polynomial":
        """The polynomial without its constant term."""
        return self - self.constant_term

    @property
    def leading(self) -> Rational:
        return self.terms[min(self.terms, key=_rank)]

    @property
    def content(self) -> Fraction:
        """Dividing by this leaves coprime whole coefficients, with the leading one positive."""
        values = self.terms.values()
        size = Fraction(math.gcd(*(c.numerator for c in values)), math.lcm(*(c.denominator for c in values)))
        return size if self.leading > 0 else -size

    def degree(self, name: str | None = None) -> int:
        """In one name, or in all together."""
        return max((sum(power for other, power in m if name in (None, other)) for m in self.terms), default=0)

    def coefficients(self, name: str) -> list["Polynomial"]:
        """Of each power of the name, from 0 up."""
        rows: list[list[tuple[Monomial, Rational]]] = [[] for _ in range(self.degree(name) + 1)]
        for monomial, c in self.terms.items():
            rows[dict(monomial).get(name, 0)].append((tuple(part for part in monomial if part[0] != name), c))
        return [Polynomial(row) for row in rows]

    def at(self, values: Mapping[str, Any]) -> Any:
        return sum(c * math.prod(values[name] ** power for name, power in m) for m, c in self.terms.items())

    def along(self, name: str, values: Mapping[str, Any]) -> list[Any]:
        """The coefficients in one name, with the others at these values."""
        return [coefficient.at(values) for coefficient in self.coefficients(name)]

    def derivative(self, name: str) -> "Polynomial":
        return Polynomial((_times(m, ((name, -1),)), c * dict(m).get(name, 0)) for m, c in self.terms.items())

    def divided(self, divisor: "Polynomial", budget: Budget) -> "Polynomial | None":
        """The quotient, if the division is exact."""
        rest, quotient = self, []
        head = min(divisor.terms, key=_rank)
        inverse = tuple((name, -power) for name, power in head)
        while rest:
            budget.check()
            top = min(rest.terms, key=_rank)
            quotient.append((_times(top, inverse), Fraction(rest.terms[top], divisor.terms[head])))
            if any(power < 0 for _, power in quotient[-1][0]):
                return None
            rest -= divisor * Polynomial(quotient[-1:])
        return Polynomial(quotient)

    def factored(self, budget: Budget) -> tuple[Fraction, Counter["Polynomial"]]:
        """A constant and primitive factors: the linear ones, repeated ones in one name, and what is left."""
        constant = self.content
        rest, factors = self * (1 / constant), Counter["Polynomial"]()
        for name in self.names:
            if rest.names == [name]:
                factors.update(_factors_in_one_name(name, rest.along(name, {}), budget))
                return constant, factors
            for candidate in _likely_factors(rest, name, budget):
                while rest.names and (quotient := rest.divided(candidate, budget)) is not None:
                    rest = quotient
                    factors[candidate] += 1
        factors.update([rest] if rest.names else [])
        return constant, factors

    def as_term(self) -> Term:
        """Highest powers first, except that a positive term is moved to the front: `n - m`, `1 - x`."""
        order = sorted(self.terms, key=_rank)
        if order and self.terms[order[0]] < 0:
            order.sort(key=lambda monomial: self.terms[monomial] < 0)
        return signed_sum([(self.terms[m] < 0, _monomial_term(m, abs(Fraction(self.terms[m])))) for m in order])


def signed_sum(parts: Sequence[tuple[bool, Term]]) -> Term:
    """The sum of terms, each of which is subtracted if its flag is set."""
    return joined(Op.ADD, [make(Op.NEG, term) if negative else term for negative, term in parts])


def raised(base: Term, power: int) -> Term:
    return base if power == 1 else make(Op.POW, base, numeral(power))


def _monomial_term(monomial: Monomial, size: Rational) -> Term:
    factors = [numeral(size.numerator)] * (size.numerator != 1) + [raised(var(name), power) for name, power in monomial]
    term = joined(Op.MUL, factors)
    return term if size.denominator == 1 else make(Op.DIV, term, numeral(size.denominator))


def _rank(monomial: Monomial) -> tuple[int, list[tuple[str, int]]]:
    """Graded lexicographic order, greatest first."""
    return -sum(power for _, power in monomial), [(name, -power) for name, power in monomial]


def _times(a: Monomial, b: Monomial) -> Monomial:
    powers = dict(a)
    for name, power in b:
        powers[name] = powers.get(name, 0) + power
    return tuple(sorted(part for part in powers.items() if part[1]))


def _expanded(term: Term, args: list[Polynomial | None]) -> Polynomial | None:
    parts = [arg for arg in args if arg is not None]
    if len(parts) < len(args):
        return None
    match term.op, parts:
        case Op.VAR, _:
            return Polynomial([(((term.data, 1),), 1)])
        case Op.NUMERAL, _:
            return Polynomial.constant(term.data)
        case Op.NEG, [a]:
            return -a
        case Op.ADD, _:
            return Polynomial(item for part in parts for item in part.terms.items())
        case Op.DIV, [a, b] if b and not b.names:
            return a * Fraction(1, b.constant_term)
        case Op.POW, [a, b] if not b.names and b.constant_term in range(65):
            parts = [a] * int(b.constant_term)
        case Op.MUL, _:
            pass
        case _:
            return None
    product = Polynomial.constant(1)
    for part in parts:
        product *= part
        too_long = any(abs(c.numerator) + c.denominator >> 10_000 for c in product.terms.values())
        if too_long or len(product.terms) * len(part.terms) > 10 * _MOST_TERMS or product.degree() > _MOST_TERMS:
            return None
    return product


def _factors_in_one_name(name: str, coefficients: Sequence[Rational], budget: Budget) -> list[Polynomial]:
    roots, rest = univariate.rational_roots(coefficients, budget)
    factors = [[-root.numerator, root.denominator] for root in roots]
    while len(rest) > 1:  # each round takes every remaining factor once
        repeated = univariate.gcd(rest, univariate.derivative(rest), budget) if len(rest) <= _FACTORED_DEGREE else [1]
        factors.append(univariate.primitive(univariate.divide(rest, repeated)[0]))
        rest = repeated
    return [Polynomial.of_coefficients(var(name), factor) for factor in factors]


def _likely_factors(polynomial: Polynomial, name: str, budget: Budget) -> list[Polynomial]:
    """Fix the other names. A rational root then lies on a linear factor, whose slopes are those of the gradient."""
    if not polynomial.degree(name):
        return []
    found = []
    others = [other for other in polynomial.names if other != name]
    point: dict[str, Any] = {other: 17 + 46 * place * place for place, other in enumerate(others)}
    roots, rest = univariate.rational_roots(polynomial.along(name, point), budget)
    for root, count in Counter(roots).items():
        simple, place = polynomial, point | {name: root}
        for _ in range(count - 1):
            simple = simple.derivative(name)
        tangent = Polynomial((((other, 1),), simple.derivative(other).at(place)) for other in place)
        found += [tangent - tangent.at(place)] if tangent else []
    if 2 < len(rest) <= _FACTORED_DEGREE:
        shared = univariate.gcd(
            rest, polynomial.along(name, {other: 3 * at + 2 for other, at in point.items()}), budget
        )
        found += _factors_in_one_name(name, shared, budget)
    return [factor * (1 / factor.content) for factor in found]
