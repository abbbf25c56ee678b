"""A rule for the values of a function at `start + stride*k`, from a table of them."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from prover.kernel.leaves.numbers.functions import inverse, power
from prover.kernel.leaves.numbers.polynomials import ONE, Poly, total

LONGEST_TABLE = 72

_LATEST_START, _HIGHEST_DEGREE, _SPARE_VALUES = 4, 4, 2


class Progression(NamedTuple):
    start: int
    stride: int
    values: list[Poly]  # in terms of k: at `start + stride*k`, and at some places after it


def progressions(value_at: Callable[[int], Poly], width: int, target: int | None, k: Poly) -> Iterator[Progression]:
    """For so many neighbours. The first of them reaches the target, or without one every number from the start on."""
    table = [value_at(index) for index in range(LONGEST_TABLE)]
    for stride in range(1, LONGEST_TABLE // (_SPARE_VALUES + 1)) if target is not None else [1]:
        for start in range(_LATEST_START + stride):
            if (target or 0) % stride == start % stride:
                values = [_rule(table[start + step :: stride], k) for step in range(width)]
                if None not in values:
                    yield Progression(start, stride, [value for value in values if value is not None])


def _rule(values: Sequence[Poly], k: Poly) -> Poly | None:
    """Newton's differences end in zeros, or in a geometric sequence."""
    parts, weight = list[tuple[Poly, Poly]](), ONE
    for degree in range(min(_HIGHEST_DEGREE + 2, len(values) - _SPARE_VALUES + 1)):
        if not any(values):
            return total(first * binomial for first, binomial in parts)
        if (ratio := _ratio(values)) is not None:
            scale = values[0] * inverse(ratio - 1) ** degree
            rest = ((first - scale * (ratio - 1) ** j) * binomial for j, (first, binomial) in enumerate(parts))
            return total(rest) + scale * power(ratio, k)
        parts.append((values[0], weight))
        values, weight = [b - a for a, b in pairwise(values)], weight * (k - degree) * inverse(Poly.of(degree + 1))
    return None


def _ratio(values: Sequence[Poly]) -> Poly | None:
    if len(values) <= _SPARE_VALUES + 1 or not values[0] or not values[1]:
        return None
    ratio = Poly.of(values[1].leading) * inverse(Poly.of(values[0].leading))
    return ratio if ratio != ONE and all(a * ratio == b for a, b in pairwise(values)) else None
