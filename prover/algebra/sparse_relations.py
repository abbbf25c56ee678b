"""Writes a column as a combination of as few others as possible, modulo a prime.

Once the target and some chosen columns are eliminated, two more complete a relation just when they are parallel, which
a dictionary finds. So relations with s of N columns take some N^(s-1) steps.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from operator import mul
from random import Random
from typing import NamedTuple

from prover.algebra.relations import PRIME
from prover.base.budget import Budget

_MOST_PARALLEL = 4


class _Vector(NamedTuple):
    """A column, less multiples of those that were eliminated."""

    place: int
    entries: list[int]  # the last is the multiple of the target that has gone into it


def supports(target: list[int], columns: Sequence[list[int]], size: int, budget: Budget) -> Iterator[tuple[int, ...]]:
    """The places of `size` columns that span the target. Where many would do equally, only the first few are given.

    >>> list(supports([1, 2, 3], [[1, 0, 0], [1, 1, 1], [5, 1, 7], [0, 1, 2]], 2, Budget()))
    [(1, 3)]
    """
    rng = Random(size)
    mixes = [[rng.randrange(PRIME) for _ in target] for _ in range(size + 1)]

    def shortened(column: list[int]) -> list[int]:
        budget.check(len(column) * size / 50)
        return [sum(map(mul, mix, column)) % PRIME for mix in mixes]

    vectors = [_Vector(place, [*shortened(column), 0]) for place, column in enumerate(columns)]
    vectors = _without([*shortened(target), 1], vectors)
    if size == 1:
        return ((place,) for place, entries in vectors if entries[-1] and not any(entries[:-1]))
    return _dependent(vectors, size, budget)


def _dependent(vectors: list[_Vector], size: int, budget: Budget) -> Iterator[tuple[int, ...]]:
    budget.check(len(vectors))
    vectors = [vector for vector in vectors if any(vector.entries[:-1])]
    if size > 2:
        for position, (place, entries) in enumerate(vectors):
            for others in _dependent(_without(entries, vectors[position + 1 :]), size - 1, budget):
                yield place, *others
        return
    directions: dict[tuple[int, ...], list[tuple[int, int]]] = {}
    for place, entries in vectors:
        scale = pow(next(filter(None, entries)), -1, PRIME)
        *direction, share = [entry * scale % PRIME for entry in entries]
        directions.setdefault(tuple(direction), []).append((place, share))
    for parallel in directions.values():
        for (first, a), (second, b) in combinations(parallel[:_MOST_PARALLEL], 2):
            if a != b:  # otherwise the relation does not involve the target
                yield first, second


def _without(pivot: list[int], vectors: list[_Vector]) -> list[_Vector]:
    row = next((row for row, entry in enumerate(pivot) if entry), 0)
    scale = pow(pivot[row], -1, PRIME)
    unit = [entry * scale % PRIME for entry in pivot]
    return [
        _Vector(place, [(entry - entries[row] * other) % PRIME for entry, other in zip(entries, unit, strict=True)])
        for place, entries in vectors
    ]
