"""Linear relations, with polynomial weights, between columns of rational numbers.

Elimination runs modulo a prime, where numbers do not grow. The coefficients come back by rational reconstruction
(von zur Gathen and Gerhard, Modern Computer Algebra, section 5.10), and are then tested exactly.
"""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from prover.base.budget import Budget
from prover.kernel.leaves.numbers.functions import variable
from prover.kernel.leaves.numbers.polynomials import ZERO, Poly, multiplied

Column = Sequence[int | Fraction]
_Unknown = tuple[int, tuple[str, ...]]  # a series, and the variables of a monomial, in order and with repeats

PRIME = 2**61 - 1
_LARGER_PRIMES = [2**exponent - 1 for exponent in (127, 521, 2203, 9689)]


def residues(column: Column, prime: int = PRIME) -> list[int]:
    return [
        value % prime
        if isinstance(value, int)
        else value.numerator * pow(value.denominator % prime or 1, -1, prime) % prime
        for value in column
    ]


class Span:
    """The span of some columns modulo a prime, which takes one more column at a time.

    A vector is one long integer with a wide slot for each entry, so that a step of elimination is one multiplication.
    """

    def __init__(self, budget: Budget, prime: int = PRIME) -> None:
        self._budget, self._prime = budget, prime
        self._slot = prime.bit_length() // 4 + 3  # bytes: room for a sum of 65,536 products
        self._basis: list[tuple[int, int]] = []  # a pivot's row; the column, then the mix of inputs that gives it

    def __len__(self) -> int:
        return len(self._basis)

    @property
    def pivots(self) -> list[int]:
        """The rows that do not follow from earlier rows."""
        return [pivot for pivot, _ in self._basis]

    @property
    def rows_used(self) -> int:
        """So many leading rows tell the columns apart."""
        return 1 + max(self.pivots, default=-1)

    def drop_last(self) -> None:
        self._basis.pop()

    def add(self, column: list[int]) -> list[int] | None:
        """Keep the column, unless it depends on those kept. Then return the weights on those, and 1 for itself."""
        self._budget.check((1 + len(self) / 8) * len(column) / 8)
        rows, prime, slot = len(column), self._prime, self._slot
        packed, mask = self._packed(column + [0] * len(self) + [1]), (1 << 8 * slot) - 1
        for pivot, other in self._basis:
            packed += -(packed >> 8 * slot * pivot & mask) % prime * other
        raw = packed.to_bytes(slot * (rows + len(self) + 1), "little")
        work = [int.from_bytes(raw[at : at + slot], "little") % prime for at in range(0, len(raw), slot)]
        new_pivot = next((row for row in range(rows) if work[row]), None)
        if new_pivot is None:
            return work[rows:]
        inverse = pow(work[new_pivot], -1, prime)
        self._basis.append((new_pivot, self._packed([value * inverse % prime for value in work])))
        return None

    def _packed(self, entries: list[int]) -> int:
        return int.from_bytes(b"".join([entry.to_bytes(self._slot, "little") for entry in entries]), "little")


class Relation(NamedTuple):
    """Under these weights the series add up to 0. The last `spare` rows were not needed to find them."""

    weights: list[Poly]
    spare: int


def polynomial_relation(
    series: Sequence[Column],
    variables: Mapping[str, Column],
    budget: Budget,
    *,
    wanted: int = 1,
    degrees: Sequence[float] = (),
    spare: int = 4,
) -> Relation | None:
    """Polynomial weights of least degree, among which one of the first `wanted` is not 0.

    `degrees` bounds the degrees of the first weights.

    >>> n = range(1, 10)
    >>> found = polynomial_relation([[Fraction(i, i + 1) for i in n], [1] * 9], {"n": n}, Budget())
    >>> from prover.algebra.normal_forms import coefficients
    >>> [coefficients(weight) for weight in found.weights], found.spare
    ([[1, 1], [0, -1]], 6)
    """
    rows, span = len(series[0]), Span(budget)
    factors = {name: residues(column) for name, column in variables.items()}
    order = [*range(wanted, len(series)), *range(wanted)]
    layer: dict[_Unknown, list[int]] = {(place, ()): residues(series[place]) for place in order}
    kept: list[_Unknown] = []
    while layer:
        following = {}
        for (place, names), column in layer.items():
            if span.rows_used > rows - spare:
                return None
            weights = span.add(column)
            if weights is None:
                kept.append((place, names))
                if place >= len(degrees) or len(names) < degrees[place]:
                    for name in (name for name in factors if not names or name >= names[-1]):
                        following[place, (*names, name)] = [
                            a * b % PRIME for a, b in zip(column, factors[name], strict=True)
                        ]
                continue
            used = {unknown: w for unknown, w in zip([*kept, (place, names)], weights, strict=True) if w}
            if any(other < wanted for other, _ in used):
                exact = _exact_polynomials(series, variables, used, budget)
                return None if exact is None else Relation(exact, rows - span.rows_used)
        layer = following
    return None


def _exact_polynomials(
    series: Sequence[Column], variables: Mapping[str, Column], used: Mapping[_Unknown, int], budget: Budget
) -> list[Poly] | None:
    scales = [math.lcm(*(value.denominator for value in row)) for row in zip(*series, strict=True)]
    whole = [[v.numerator * (scale // v.denominator) for v, scale in zip(s, scales, strict=True)] for s in series]
    columns = [
        list(map(math.prod, zip(whole[at], *map(variables.__getitem__, names), strict=True))) for at, names in used
    ]
    weights = exact_weights(columns, list(used.values()), budget)
    if weights is None:
        return None
    polynomials = [ZERO] * len(series)
    for (place, names), weight in zip(used, weights, strict=True):
        polynomials[place] += multiplied(variable(name, "R") for name in names) * weight
    return polynomials


def exact_weights(columns: Sequence[Column], modular: Sequence[int] | None, budget: Budget) -> list[int] | None:
    """Coprime whole weights under which the columns add up to 0, from the weights that `Span.add` gave for them."""
    for prime in [PRIME, *_LARGER_PRIMES]:
        if prime != PRIME:
            span = Span(budget, prime)
            modular = [span.add(residues(column, prime)) for column in columns][-1]
        if modular is None or len(modular) != len(columns):
            return None
        fractions = [_fraction(weight, prime) for weight in modular]
        scale = math.lcm(*(fraction.denominator for fraction in fractions))
        whole = [int(fraction * scale) for fraction in fractions]
        for row in zip(*columns, strict=True):
            budget.check()
            if sum(weight * value for weight, value in zip(whole, row, strict=True)):
                break
        else:
            return whole
    return None


def _fraction(residue: int, prime: int) -> Fraction:
    (a, p), (b, q) = (prime, 0), (residue, 1)
    bound = math.isqrt(prime // 2)
    while b > bound:
        quotient = a // b
        (a, p), (b, q) = (b, q), (a - quotient * b, p - quotient * q)
    return Fraction(b, q)
