"""Factoring and linear algebra over polynomial rings, by FLINT. Atoms are plain indeterminates here."""

import math
from collections.abc import Sequence
from functools import reduce
from typing import Any

from flint import fmpq_mpoly, fmpz_mpoly_ctx

from prover.base.budget import current_budget
from prover.kernel.leaves.numbers.polynomials import Atom, Poly

_MOST_DEGREE, _MOST_BITS, _MOST_TERMS = 120, 1000, 3000
_PRODUCTS_A_UNIT, _TERMS_A_UNIT = 300, 10  # of work: products of two terms, and terms in a gcd

Row = list[Any]


def factors(x: Poly) -> list[Poly]:
    """The irreducible factors, with repeats, of a polynomial with integer coefficients and no negative exponents.

    A large one is left whole: FLINT counts no work, and could take all the time that there is.
    """
    degree = max(sum(exponent for _, exponent in monomial) for monomial in x.terms)
    bits = max(int(c).bit_length() for c in x.terms.values())
    if degree > _MOST_DEGREE or bits > _MOST_BITS or len(x.terms) > _MOST_TERMS:
        return [x]
    current_budget().check(len(x.atoms) * (degree + len(x.terms)))
    # Over the integers, python-flint 0.9 overflows as it sorts factors with long coefficients.
    found = fmpq_mpoly(_element(x.atoms, x)).factor()[1]
    return [_poly(x.atoms, factor) for factor, times in found for _ in range(times)]


def product_of(factors: Sequence[Poly]) -> Poly:
    """They have integer coefficients, and no negative exponents."""
    atoms = sorted({base for factor in factors for base in factor.atoms})
    return _poly(atoms, reduce(_product, (_element(atoms, factor) for factor in factors)))


def divided_out(x: Poly, divisors: Sequence[Poly]) -> tuple[Poly, list[Poly]]:
    """The quotient by as many of the primitive divisors as go into x, and those. No exponent is negative."""
    atoms = sorted({base for each in (x, *divisors) for base in each.atoms})
    rest, used = _element(atoms, x * (1 / x.content)), []
    for divisor in divisors:
        current_budget().check(len(rest) * len(divisor.terms) / _PRODUCTS_A_UNIT)
        quotient, remainder = divmod(rest, _element(atoms, divisor))
        if not remainder:
            rest = quotient
            used.append(divisor)
    return _poly(atoms, rest) * x.content, used


def null_vector(rows: Sequence[Sequence[Poly]]) -> list[Poly]:
    """A solution without common factor of a homogeneous system of corank 1.

    Gaussian elimination without fractions. Each step takes the pivot that makes the least work, so that the triangular
    part of a system costs little.
    """
    atoms = sorted({base for row in rows for entry in row for base in entry.atoms})
    if any(exponent < 0 for row in rows for entry in row for monomial in entry.terms for _, exponent in monomial):
        return []
    pending, eliminated = [], []
    for row in rows:
        scale = math.lcm(*(entry.content.denominator for entry in row))
        pending.append(_primitive([_element(atoms, entry * scale) for entry in row]))
    while pending:
        place, column = _pivot(pending)
        pivot = pending.pop(place)
        pending = [_without(row, pivot, column) if row[column] else row for row in pending]
        eliminated.append((pivot, column))
    bound = {column for _, column in eliminated}
    vector = [_element(atoms, Poly.of(int(column not in bound))) for column in range(len(rows[0]))]
    for row, column in reversed(eliminated):
        scale, others = _primitive([row[column], sum(map(_product, row, vector))])
        vector = [_product(scale, entry) for entry in vector]
        vector[column] = -others
    return [_poly(atoms, entry) for entry in _primitive(vector)]


def _pivot(rows: list[Row]) -> tuple[int, int]:
    heights = [sum(map(bool, column)) for column in zip(*rows, strict=True)]
    sizes = [sum(map(len, row)) for row in rows]
    options = [
        (len(entry) * sizes[place] * (heights[column] - 1), len(entry), place, column)
        for place, row in enumerate(rows)
        for column, entry in enumerate(row)
        if entry
    ]
    return min(options)[2:]


def _without(row: Row, pivot: Row, column: int) -> Row:
    mine, theirs = _primitive([row[column], pivot[column]])
    return _primitive([_product(a, theirs) - _product(b, mine) for a, b in zip(row, pivot, strict=True)])


def _product(a: Any, b: Any) -> Any:
    current_budget().check(len(a) * len(b) / _PRODUCTS_A_UNIT)
    return a * b


def _primitive(row: Row) -> Row:
    divisor, *others = sorted(filter(None, row), key=len)
    for entry in others:
        if divisor.is_one():
            return row
        current_budget().check(len(entry) / _TERMS_A_UNIT)
        divisor = divisor.gcd(entry)
    return [entry / divisor for entry in row]


def _element(atoms: Sequence[Atom], x: Poly) -> Any:
    ring = fmpz_mpoly_ctx.get(("x", len(atoms)), "lex")
    rows = ((dict(monomial), c) for monomial, c in x.terms.items())
    return ring.from_dict({tuple(row.get(base, 0) for base in atoms): int(c) for row, c in rows})


def _poly(atoms: Sequence[Atom], element: Any) -> Poly:
    return Poly(
        {tuple((base, int(e)) for base, e in zip(atoms, row, strict=True) if e): int(c) for row, c in element.terms()}
    )
