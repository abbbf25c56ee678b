"""Sequences that repeat from some point on."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Pattern(NamedTuple, Generic[T]):
    """The values at 0, 1, 2, ...: first the `lead_in`, and then the `cycle` for ever."""

    lead_in: tuple[T, ...]
    cycle: tuple[T, ...]

    @property
    def start(self) -> int:
        return len(self.lead_in)

    @property
    def period(self) -> int:
        return len(self.cycle)

    @property
    def length(self) -> int:
        return self.start + self.period

    def at(self, n: int) -> T:
        return self.lead_in[n] if n < self.start else self.cycle[(n - self.start) % self.period]

    def by_residue(self) -> list[T]:
        """The cycle, in order of n mod period."""
        return [self.cycle[(residue - self.start) % self.period] for residue in range(self.period)]


def shortest_pattern(values: Sequence[T]) -> Pattern[T]:
    """The pattern of least length that fits the values, by the borders of Knuth, Morris and Pratt.

    >>> shortest_pattern([7, 1, 2, 1, 2, 1])
    Pattern(lead_in=(7,), cycle=(1, 2))
    """
    backwards = values[::-1]
    borders = [0] * len(backwards)  # of each prefix: the longest shorter prefix with which it also ends
    for end in range(1, len(backwards)):
        border = borders[end - 1]
        while border and backwards[end] != backwards[border]:
            border = borders[border - 1]
        borders[end] = border + (backwards[end] == backwards[border])
    repeated = max(borders)
    start = len(values) - 1 - borders.index(repeated)
    return Pattern(tuple(values[:start]), tuple(values[start : len(values) - repeated]))
