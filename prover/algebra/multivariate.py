"""The kernel's polynomials in plain names: from terms, into the factors that a book would show, and back to terms."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from prover.algebra import univariate
from prover.algebra.normal_forms import degree, divide, of_coefficients
from prover.base.budget import Budget, deadline
from prover.kernel.leaves.numbers.functions import variable
from prover.kernel.leaves.numbers.polynomials import ONE, ZERO, Atom, Monomial, Number, Poly, total
from prover.terms.nodes import Op, Term, joined, make, numeral, var
from prover.terms.walk import fold

_MOST_TERMS = 2000  # `polynomial_of` does not expand beyond this
_FACTORED_DEGREE = 40  # repeated factors that are not linear are sought up to this


def polynomial_of(term: Term) -> Poly | None:
    """None if the term is not plainly a polynomial, or is a very large one."""
    return fold(term, _expanded)


def polynomial_in(name: Term, coefficients: Sequence[Number]) -> Poly:
    return of_coefficients(atom_of(name), coefficients)


def atom_of(name: Term) -> Atom:
    return variable(name.data, "R").atoms[0]


def name_of(base: Atom) -> Term:
    return var(base.data[0])


def without_constant(x: Poly) -> Poly:
    return x - x.constant


def top_coefficient(x: Poly) -> Number:
    """That of the term which a book would write first."""
    return x.terms[min(x.terms, key=_rank)]


def value_of(x: Poly, point: Mapping[Atom, Any]) -> Any:
    return sum(c * math.prod(point[base] ** power for base, power in monomial) for monomial, c in x.terms.items())


def along(x: Poly, base: Atom, point: Mapping[Atom, Any]) -> list[Any]:
    """The coefficients in one name, from the constant up, with the others at these values."""
    parts = x.powers_of(base)
    return [value_of(parts.get(power, ZERO), point) for power in range(max(parts, default=0) + 1)]


def book_factors(x: Poly, budget: Budget) -> tuple[Fraction, Counter[Poly]]:
    """A constant and primitive factors: the linear ones, repeated ones in one name, and what is left.

    >>> from prover.syntax import read_expression, show
    >>> constant, factors = book_factors(polynomial_of(read_expression("2a^3 - 2b^3").claim), Budget())
    >>> int(constant), [show(term_of(factor)) for factor in factors]
    (2, ['a - b', 'a^2 + a*b + b^2'])
    """
    constant = _signed_content(x)
    rest, factors = x * (1 / constant), Counter[Poly]()
    with deadline(budget):
        for base in x.atoms:
            if rest.atoms == (base,):
                factors.update(_factors_in_one_name(base, along(rest, base, {}), budget))
                return constant, factors
            for candidate in _likely_factors(rest, base, budget):
                while rest.atoms and not (division := divide(rest, candidate))[1]:
                    rest = division[0]
                    factors[candidate] += 1
    factors.update([rest] if rest.atoms else [])
    return constant, factors


def term_of(x: Poly) -> Term:
    """Highest powers first, except that a positive term is moved to the front: `n - m`, `1 - x`."""
    order = sorted(x.terms, key=_rank)
    if order and x.terms[order[0]] < 0:
        order.sort(key=lambda monomial: x.terms[monomial] < 0)
    return signed_sum([(x.terms[m] < 0, _monomial_term(m, abs(Fraction(x.terms[m])))) for m in order])


def signed_sum(parts: Sequence[tuple[bool, Term]]) -> Term:
    """The sum of terms, each of which is subtracted if its flag is set."""
    return joined(Op.ADD, [make(Op.NEG, term) if negative else term for negative, term in parts])


def raised(base: Term, power: int) -> Term:
    return base if power == 1 else make(Op.POW, base, numeral(power))


def _monomial_term(monomial: Monomial, size: Fraction) -> Term:
    factors = [raised(name_of(base), power) for base, power in monomial]
    term = joined(Op.MUL, factors if size.numerator == 1 else [numeral(size.numerator), *factors])
    return term if size.denominator == 1 else make(Op.DIV, term, numeral(size.denominator))


def _rank(monomial: Monomial) -> tuple[int, list[tuple[Atom, int]]]:
    """Graded lexicographic order, greatest first."""
    return -sum(power for _, power in monomial), [(base, -power) for base, power in monomial]


def _signed_content(x: Poly) -> Fraction:
    return x.content if top_coefficient(x) > 0 else -x.content


def _derivative(x: Poly, base: Atom) -> Poly:
    return total(part * Poly.of(base) ** (power - 1) * power for power, part in x.powers_of(base).items() if power)


def _expanded(term: Term, args: list[Poly | None]) -> Poly | None:
    parts = [arg for arg in args if arg is not None]
    if len(parts) < len(args):
        return None
    match term.op, parts:
        case Op.VAR, _:
            return Poly.of(atom_of(term))
        case Op.NUMERAL, _:
            return Poly.of(term.data)
        case Op.NEG, [a]:
            return -a
        case Op.ADD, _:
            return total(parts)
        case Op.DIV, [a, b] if b and not b.atoms:
            return a * Fraction(1, b.constant)
        case Op.POW, [a, b] if not b.atoms and b.constant in range(65):
            parts = [a] * int(b.constant)
        case Op.MUL, _:
            pass
        case _:
            return None
    product = ONE
    for part in parts:
        product *= part
        too_long = any(abs(c.numerator) + c.denominator >> 10_000 for c in product.terms.values())
        if too_long or len(product.terms) * len(part.terms) > 10 * _MOST_TERMS or degree(product) > _MOST_TERMS:
            return None
    return product


def _factors_in_one_name(base: Atom, coefficients: Sequence[Number], budget: Budget) -> list[Poly]:
    roots, rest = univariate.rational_roots(coefficients, budget)
    factors = [[-root.numerator, root.denominator] for root in roots]
    while len(rest) > 1:  # each round takes every remaining factor once
        repeated = univariate.gcd(rest, univariate.derivative(rest), budget) if len(rest) <= _FACTORED_DEGREE else [1]
        factors.append(univariate.primitive(univariate.divide(rest, repeated)[0]))
        rest = repeated
    return [of_coefficients(base, factor) for factor in factors]


def _likely_factors(x: Poly, base: Atom, budget: Budget) -> list[Poly]:
    """Fix the other names. A rational root then lies on a linear factor, whose slopes are those of the gradient."""
    if base not in x.atoms:
        return []
    found = []
    others = [other for other in x.atoms if other != base]
    point: dict[Atom, Any] = {other: 17 + 46 * place * place for place, other in enumerate(others)}
    roots, rest = univariate.rational_roots(along(x, base, point), budget)
    for root, count in Counter(roots).items():
        simple, place = x, point | {base: root}
        for _ in range(count - 1):
            simple = _derivative(simple, base)
        tangent = Poly({((other, 1),): value_of(_derivative(simple, other), place) for other in place})
        found += [tangent - value_of(tangent, place)] if tangent else []
    if 2 < len(rest) <= _FACTORED_DEGREE:
        elsewhere = along(x, base, {other: 3 * at + 2 for other, at in point.items()})
        found += _factors_in_one_name(base, univariate.gcd(rest, elsewhere, budget), budget)
    return [factor * (1 / _signed_content(factor)) for factor in found]
