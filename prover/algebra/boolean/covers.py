"""Shortest disjunctive normal forms, from a truth table's column.

A cube is a conjunction: the mask of the variables that it fixes, and the mask of those that it makes true.
"""

from functools import cache

from prover.algebra.boolean.moebius import set_bits
from prover.base import limits
from prover.base.budget import Budget
from prover.base.errors import LimitReached
from prover.kernel.leaves.logic.tables import patterns

Cube = tuple[int, int]
_EXACT_VARIABLES = 10
_SEARCH_NODES = 20_000


def shortest_cover(column: int, count: int, budget: Budget) -> tuple[list[Cube], bool]:
    """Cubes whose union is the column, and whether no cover has fewer literals.

    >>> shortest_cover(0b1110, 2, Budget())
    ([(1, 1), (2, 2)], True)
    """
    cover, exact = _irredundant(column, count, budget), False
    if count <= _EXACT_VARIABLES:
        cover, exact = _cheapest(column, count, cover, budget)
    if sum(fixed.bit_count() for fixed, _ in budget.paced(cover)) > limits.TERM_NODES:
        raise LimitReached(f"the normal form is beyond the limit of {limits.TERM_NODES:,} symbols")
    keys = {cube: (cube[0].bit_count(), set_bits(cube[0]), -cube[1]) for cube in budget.paced(cover)}
    return sorted(cover, key=keys.__getitem__), exact


def _irredundant(column: int, count: int, budget: Budget) -> list[Cube]:
    """Minato and Morreale's recursion: a cover of prime cubes, none of which can go."""

    @cache
    def between(least: int, most: int, count: int) -> tuple[list[Cube], int]:
        if least == 0 or most == (1 << (1 << count)) - 1:
            return ([(0, 0)], most) if least else ([], 0)
        budget.check()
        half = bit = 1 << (count - 1)
        (least1, least0), (most1, most0) = _halves(least, half), _halves(most, half)
        low, covered0 = between(least0 & ~most1, most0, count - 1)
        high, covered1 = between(least1 & ~most0, most1, count - 1)
        both, covered = between(least0 & ~covered0 | least1 & ~covered1, most0 & most1, count - 1)
        cubes = [(fixed | bit, true) for fixed, true in low] + [(fixed | bit, true | bit) for fixed, true in high]
        return cubes + both, covered0 | covered | (covered1 | covered) << half

    return between(column, column, count)[0]


def _primes(column: int, count: int, budget: Budget) -> frozenset[Cube]:
    @cache
    def of(column: int, count: int) -> frozenset[Cube]:
        if column == 0 or count == 0:
            return frozenset([(0, 0)] if column else [])
        budget.check()
        bit = 1 << (count - 1)
        high, low = _halves(column, bit)
        both = of(low & high, count - 1)
        found = [(fixed | bit, true) for fixed, true in of(low, count - 1) - both]
        return both.union(found, [(fixed | bit, true | bit) for fixed, true in of(high, count - 1) - both])

    return of(column, count)


def _cheapest(column: int, count: int, start: list[Cube], budget: Budget) -> tuple[list[Cube], bool]:
    """Branch and bound over the prime cubes, on the row that fewest of them cover (Quine and McCluskey)."""
    primes = sorted(_primes(column, count, budget), key=lambda cube: (cube[0].bit_count(), cube))
    covered = {cube: rows_of(cube, count) for cube in primes}
    choices = {row: [cube for cube in primes if row & cube[0] == cube[1]] for row in set_bits(column)}
    hardest_first = sorted(choices, key=lambda row: len(choices[row]))
    best, least = start, sum(fixed.bit_count() for fixed, _ in start)
    pending: list[tuple[int, int, list[Cube]]] = [(column, 0, [])]
    for _ in range(_SEARCH_NODES):
        if not pending:
            break
        budget.check()
        left, cost, chosen = pending.pop()
        apart, bound, branch = left, cost, None
        for row in hardest_first:  # rows that share no cube each need one of their own
            if apart >> row & 1:
                branch = row if branch is None else branch
                bound += choices[row][0][0].bit_count()
                for cube in choices[row]:
                    apart &= ~covered[cube]
        if bound < least and branch is None:
            best, least = chosen, cost
        elif bound < least and branch is not None:
            for cube in sorted(choices[branch], key=lambda cube: (left & covered[cube]).bit_count()):
                pending.append((left & ~covered[cube], cost + cube[0].bit_count(), [*chosen, cube]))
    return best, not pending


def rows_of(cube: Cube, count: int) -> int:
    rows = (1 << (1 << count)) - 1
    for position in set_bits(cube[0]):
        rows &= patterns(count)[position] if cube[1] >> position & 1 else ~patterns(count)[position]
    return rows


def _halves(packed: int, width: int) -> tuple[int, int]:
    return packed >> width, packed & (1 << width) - 1
