"""A modulus under which a polynomial with whole coefficients is never 0."""

import math
from itertools import product

from prover.algebra.ideals import is_integral
from prover.algebra.normal_forms import degree, is_linear, is_polynomial, term
from prover.base.budget import current_budget
from prover.kernel.leaves.numbers.polynomials import Atom, Poly, total

_MODULI = (2, 3, 4, 5, 7, 8, 9, 11, 13, 16, 17, 19, 25, 27)
_MOST_POINTS = 100


def obstruction(x: Poly) -> tuple[int, list[tuple[Poly, list[int]]]] | None:
    """The modulus, and the remainders of those parts of the polynomial, without shared atoms, that miss some.

    >>> from prover.kernel.leaves.numbers.functions import variable
    >>> modulus, [(_, remainders)] = obstruction(variable("a", "Z") ** 2 - variable("b", "Z") * 4 - 2)
    >>> modulus, remainders
    (4, [0, 1])
    """
    for modulus in _MODULI if is_integral(x) and not is_linear(x) else ():
        parts = _separated(Poly({monomial: c for monomial, c in x.terms.items() if monomial and c % modulus}))
        sums, found = {x.constant % modulus}, []
        for part in parts:
            if degree(part) > 1 and modulus ** len(part.atoms) <= _MOST_POINTS and is_polynomial(part):
                current_budget().check(modulus ** len(part.atoms) * len(part.terms) / 6)
                points = product(range(modulus), repeat=len(part.atoms))
                values = {_remainder(part, dict(zip(part.atoms, point, strict=True)), modulus) for point in points}
                found.append((part, sorted(values)))
            elif len(part.terms) == len(part.atoms) == 1 and (base := part.atoms[0]).is_exponential:
                powers = (pow(int(base.args[0].constant), exponent, modulus) for exponent in range(modulus))
                values = {_remainder(part, {base: power}, modulus) for power in powers}
                found.append((part, sorted(values)))
            else:
                values = {int(part.content) * times for times in range(modulus)}
            sums = {(so_far + value) % modulus for so_far in sums for value in values}
        if 0 not in sums:
            return modulus, found
    return None


def _remainder(x: Poly, point: dict[Atom, int], modulus: int) -> int:
    """An exponent may be huge."""
    terms = (int(c) * math.prod(pow(point[base], e, modulus) for base, e in powers) for powers, c in x.terms.items())
    return sum(terms) % modulus


def _separated(x: Poly) -> list[Poly]:
    parts: list[Poly] = []
    for monomial, c in x.terms.items():
        linked = [part for part in parts if any(base in part.atoms for base, _ in monomial)]
        parts = [*(part for part in parts if part not in linked), total([term(monomial) * c, *linked])]
    return parts
