"""Polynomials of degree two, by completing their squares."""

from fractions import Fraction

from prover.algebra.normal_forms import degree
from prover.kernel.leaves.numbers.polynomials import ZERO, Poly, total


def squares_in(x: Poly) -> list[Poly]:
    """Linear polynomials, multiples of whose squares make up x as far as they can. Lagrange's reduction."""
    return [root for _, root in _reduced(x)[0]]


def centred(x: Poly) -> Poly:
    """With the constant that gives it the best chance to have factors: `xy - x - y` becomes `xy - x - y + 1`."""
    return x - _reduced(x)[1].constant


def completed(x: Poly) -> tuple[list[tuple[Fraction, Poly]], Poly]:
    """Those, each with the weight of its square; and what is left of x without the squares."""
    squares = _reduced(x)[0]
    return squares, x - total(root * root * weight for weight, root in squares)


def _reduced(x: Poly) -> tuple[list[tuple[Fraction, Poly]], Poly]:
    """Also what is left without those squares, and without products of two linear polynomials."""
    roots = []
    while degree(x) == 2 and all(exponent > 0 for monomial in x.terms for _, exponent in monomial):
        monomial = min((m for m in x.terms if sum(exponent for _, exponent in m) == 2), key=lambda m: (len(m), m))
        slopes, c = [], Fraction(x.terms[monomial])
        for base, _ in monomial:
            parts = x.powers_of(base)
            slopes.append(parts.get(1, ZERO) + parts.get(2, ZERO) * Poly.of(base) * 2)
        if len(monomial) == 1:
            roots.append((1 / (4 * c), slopes[0]))
        x -= slopes[0] * slopes[-1] * (1 / (4 * c) if len(monomial) == 1 else 1 / c)
    return roots, x
