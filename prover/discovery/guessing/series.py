"""Consecutive terms of a sequence, by their indices."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from typing import Any, TypeVar, cast

Number = int | Fraction
T = TypeVar("T")


class NoValue(Exception):
    """A term is not at hand, or a rule does not give it."""


def quotient(above: Number, below: Number) -> Number:
    """An int wherever possible, since those are much quicker."""
    if not below:
        raise NoValue("it divides by 0")
    if type(above) is int and type(below) is int and not (division := divmod(above, below))[1]:
        return division[0]
    exact = Fraction(above, below)
    return exact.numerator if exact.denominator == 1 else exact


def differences(row: Sequence[Any], lag: int = 1) -> list[Any]:
    return [later - earlier for earlier, later in zip(row, row[lag:], strict=False)]


class Series:
    """
    >>> squares = Series(1, [1, 4, 9])
    >>> squares(2), squares.indices
    (4, range(1, 4))
    """

    def __init__(self, start: int, terms: Iterable[Number]) -> None:
        self.start, self.terms = start, list(terms)
        self.end = start + len(self.terms)
        self._derived: dict[Hashable, Any] = {}

    def __call__(self, n: Number) -> Number:
        if type(n) is not int or not self.start <= n < self.end:
            raise NoValue("it needs a term that does not exist")
        return self.terms[n - self.start]

    def __len__(self) -> int:
        return self.end - self.start

    @property
    def indices(self) -> range:
        return range(self.start, self.end)

    @property
    def is_whole(self) -> bool:
        return all(type(term) is int for term in self.terms)

    def append(self, term: Number) -> None:
        self.terms.append(term)
        self.end += 1

    def before(self, n: int) -> "Series":
        """A view of the terms that a rule for a(n) may use."""
        view = Series(self.start, ())
        view.terms, view.end, view._derived = self.terms, n, self._derived
        return view

    def derived(self, function: Callable[..., T], *arguments: Hashable) -> T:
        """`function(self, *arguments)`, worked out once."""
        key = (function, *arguments)
        if key not in self._derived:
            self._derived[key] = function(self, *arguments)
        return cast(T, self._derived[key])
