"""Linear relations between columns of rational numbers.

Elimination runs modulo a prime, where numbers do not grow. The coefficients come back by rational reconstruction
(von zur Gathen and Gerhard, Modern Computer Algebra, section 5.10), and are then tested exactly.
"""

import math
from collections.abc import Sequence
from fractions import Fraction

from prover.terms.budget import Budget

Column = Sequence[int | Fraction]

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
    """The span of some columns modulo a prime, which takes one more column at a time."""

    def __init__(self, budget: Budget, prime: int = PRIME) -> None:
        self._budget, self._prime = budget, prime
        self._basis: list[tuple[int, list[int]]] = []  # a pivot's row; the column, then the mix of inputs that gives it

    def __len__(self) -> int:
        return len(self._basis)

    def add(self, column: list[int]) -> list[int] | None:
        """Keep the column, unless it depends on those kept. Then return the weights on those, and 1 for itself."""
        rows, prime = len(column), self._prime
        work = column + [0] * len(self._basis) + [1]
        for pivot, other in self._basis:
            self._budget.check()
            if factor := work[pivot] % prime:
                work[: len(other)] = [a - factor * b for a, b in zip(work, other, strict=False)]
        work = [value % prime for value in work]
        new_pivot = next((row for row in range(rows) if work[row]), None)
        if new_pivot is None:
            return work[rows:]
        inverse = pow(work[new_pivot], -1, prime)
        self._basis.append((new_pivot, [value * inverse % prime for value in work]))
        return None


def exact_weights(columns: Sequence[Column], weights: Sequence[int], budget: Budget) -> list[int] | None:
    """Coprime whole weights under which the columns add up to 0, from the weights that `Span.add` gave for them."""
    used = [column for column, weight in zip(columns, weights, strict=True) if weight]
    modular: Sequence[int] | None = [weight for weight in weights if weight]
    for prime in [PRIME, *_LARGER_PRIMES]:
        if prime != PRIME:
            span = Span(budget, prime)
            modular = [span.add(residues(column, prime)) for column in used][-1]
        if modular is None or len(modular) != len(used):
            return None
        fractions = [_fraction(weight, prime) for weight in modular]
        scale = math.lcm(*(fraction.denominator for fraction in fractions))
        whole = [int(fraction * scale) for fraction in fractions]
        for row in zip(*used, strict=True):
            budget.check()
            if sum(weight * value for weight, value in zip(whole, row, strict=True)):
                break
        else:
            remaining = iter(whole)
            return [next(remaining) if weight else 0 for weight in weights]
    return None


def first_relation(columns: Sequence[Column], budget: Budget) -> list[int] | None:
    """Weights for the shortest run of columns, from the first on, that is dependent.

    >>> first_relation([[1, 1, 1], [1, 2, 3], [Fraction(3, 2), 2, Fraction(5, 2)], [1, 4, 9]], Budget())
    [-2, -1, 2]
    """
    span = Span(budget)
    for column in columns:
        if (weights := span.add(residues(column))) is not None:
            return exact_weights(columns[: len(weights)], weights, budget)
    return None


def _fraction(residue: int, prime: int) -> Fraction:
    (a, p), (b, q) = (prime, 0), (residue, 1)
    bound = math.isqrt(prime // 2)
    while b > bound:
        quotient = a // b
        (a, p), (b, q) = (b, q), (a - quotient * b, p - quotient * q)
    return Fraction(b, q)
