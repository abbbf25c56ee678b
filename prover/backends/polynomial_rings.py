"""Factoring and linear algebra over polynomial rings, by SymPy. Atoms are plain indeterminates here."""

import math
from collections.abc import Sequence
from functools import reduce
from typing import Any

from sympy import ZZ
from sympy.polys.matrices import DomainMatrix
from sympy.polys.rings import ring

from prover.base.budget import current_budget
from prover.kernel.leaves.numbers.polynomials import Atom, Poly

_MOST_DEGREE, _MOST_BITS, _MOST_TERMS = 60, 250, 1000


def factors(x: Poly) -> list[Poly]:
    """The irreducible factors, with repeats, of a polynomial with integer coefficients and no negative exponents.

    A large one is left whole: SymPy counts no work, and could take all the time that there is.
    """
    degree = max(sum(exponent for _, exponent in monomial) for monomial in x.terms)
    bits = max(int(c).bit_length() for c in x.terms.values())
    if degree > _MOST_DEGREE or bits > _MOST_BITS or len(x.terms) > _MOST_TERMS:
        return [x]
    current_budget().check(10 * len(x.atoms) * (degree + len(x.terms)))
    found = _element(_ring(x.atoms), x.atoms, x).factor_list()[1]
    return [_poly(x.atoms, factor) for factor, times in found for _ in range(times)]


def null_vector(rows: Sequence[Sequence[Poly]]) -> list[Poly]:
    """A solution without common factor of a homogeneous system of corank 1."""
    atoms = sorted({base for row in rows for entry in row for base in entry.atoms})
    if any(exponent < 0 for row in rows for entry in row for monomial in entry.terms for _, exponent in monomial):
        return []
    current_budget().check(len(rows) * sum(len(entry.terms) for row in rows for entry in row))
    polynomials, elements = _ring(atoms), []
    for row in rows:
        scale = math.lcm(*(entry.content.denominator for entry in row))
        elements.append([_element(polynomials, atoms, entry * scale) for entry in row])
    vector = DomainMatrix(elements, (len(rows), len(rows[0])), polynomials.to_domain()).nullspace().to_list()[0]
    divisor = reduce(lambda a, b: a.gcd(b), sorted(vector, key=len))
    return [_poly(atoms, entry.exquo(divisor)) for entry in vector]


def _ring(atoms: Sequence[Atom]) -> Any:
    return ring([f"x{place}" for place in range(max(1, len(atoms)))], ZZ)[0]


def _element(polynomials: Any, atoms: Sequence[Atom], x: Poly) -> Any:
    return polynomials.from_dict(
        {tuple(dict(monomial).get(base, 0) for base in atoms) or (0,): c for monomial, c in x.terms.items()}
    )


def _poly(atoms: Sequence[Atom], element: Any) -> Poly:
    return Poly(
        {tuple((base, e) for base, e in zip(atoms, row, strict=False) if e): int(c) for row, c in element.items()}
    )
