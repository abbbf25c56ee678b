"""Exact linear programming: is a vector a nonnegative combination of others?"""

import math
from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from prover.base.budget import Budget

Vector = Mapping[Any, Any]  # sparse, with ints or Fractions
_LONG_BITS = 1000
_ENTRIES_A_UNIT = 40
_TARGET = -1


def nonnegative_weights(columns: Sequence[Vector], target: Vector, budget: Budget) -> dict[int, Fraction] | None:
    """Positive weights, by position, under which some of the columns add up to the target.

    The first phase of the simplex method, on sparse rows of integers. It takes the steepest column for a while, and
    then follows Bland's rule, which cannot cycle.

    >>> nonnegative_weights([{"x": 1, "y": 1}, {"y": -2}], {"x": 1}, Budget())
    {0: Fraction(1, 1), 1: Fraction(1, 2)}
    """
    table: dict[Hashable, dict[int, Any]] = {}
    for position, column in [*enumerate(columns), (_TARGET, target)]:
        for key, value in column.items():
            if value:
                table.setdefault(key, {})[position] = value
    rows = []
    cost: dict[int, int] = {}  # the sum of the rows whose artificial variable is still in the basis
    for entries in table.values():
        scale = math.lcm(*(v.denominator for v in entries.values())) * (-1 if entries.get(_TARGET, 0) < 0 else 1)
        rows.append({position: int(value * scale) for position, value in entries.items()})
        for position, value in rows[-1].items():
            cost[position] = cost.get(position, 0) + value
    basis = [-2 - place for place in range(len(rows))]
    patience = 5 * len(rows)
    while cost.get(_TARGET, 0):
        long_numbers = (cost[_TARGET].bit_length() / _LONG_BITS) ** 2  # their products and divisors are slow
        budget.check(len(rows) * (0.5 + long_numbers))
        rising = [position for position, value in cost.items() if value > 0 and position != _TARGET]
        if not rising:
            return None
        patience -= 1
        entering = max(rising, key=cost.__getitem__) if patience > 0 else min(rising)
        _, _, place = min(
            (Fraction(row.get(_TARGET, 0), row[entering]), basis[place], place)
            for place, row in enumerate(rows)
            if row.get(entering, 0) > 0
        )
        pivot, basis[place] = rows[place], entering
        budget.charge(sum(len(row) + len(pivot) for row in rows if entering in row) / _ENTRIES_A_UNIT)
        rows = [row if row is pivot else _eliminated(row, pivot, entering) for row in rows]
        cost = _eliminated(cost, pivot, entering)
    solved = [(position, row) for position, row in zip(basis, rows, strict=True) if position >= 0 and _TARGET in row]
    return {position: Fraction(row[_TARGET], row[position]) for position, row in sorted(solved)}


def _eliminated(row: dict[int, int], pivot: dict[int, int], position: int) -> dict[int, int]:
    if not (factor := row.get(position)):
        return row
    scale = pivot[position]
    result = {key: value * scale for key, value in row.items()}
    for key, value in pivot.items():
        result[key] = result.get(key, 0) - factor * value
    content = math.gcd(*result.values())
    return {key: value // content for key, value in result.items() if value}
