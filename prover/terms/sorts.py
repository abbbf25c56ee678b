"""Sorts: what kind of thing a term stands for."""

from collections.abc import Mapping
from typing import NamedTuple


class Sort(NamedTuple):
    kind: str
    parts: tuple["Sort", ...] = ()

    @property
    def is_set(self) -> bool:
        return self.kind == "set"

    @property
    def is_map(self) -> bool:
        return self.kind == "map"

    def describe(self, plural: bool = False) -> str:
        """
        >>> set_of(pair_of(ELEMENT, ELEMENT)).describe(), INDEX_SET.describe(plural=True)
        ('set of pairs', 'index sets')
        """
        ending = "s" if plural else ""
        if self == INDEX_SET:
            return f"index set{ending}"
        if self.is_map:
            return ("predicate" if self.parts[1] == PROPOSITION else "function") + ending
        if self.is_set and self != SET:
            return f"set{ending} of {self.parts[0].describe(plural=True)}"
        return "indices" if plural and self == INDEX else self.kind + ending


def set_of(member: Sort) -> Sort:
    return Sort("set", (member,))


def pair_of(first: Sort, second: Sort) -> Sort:
    return Sort("pair", (first, second))


def map_of(argument: Sort, value: Sort) -> Sort:
    """The sort of total functions. Several arguments are nested pairs, and a predicate has propositions as values."""
    return Sort("map", (argument, value))


def bases(sort: Sort) -> set[Sort]:
    """The simple sorts that things of this sort are built from."""
    return {sort} if not sort.parts else set().union(*map(bases, sort.parts))


def is_numbers(sort: Sort) -> bool:
    """Whether a thing of this sort is a number, or a pair or longer tuple of them."""
    return sort == NUMBER or (sort.kind == "pair" and all(map(is_numbers, sort.parts)))


def needed(sort: Sort) -> set[Sort]:
    """The universes that must have a member for there to be a thing of this sort."""
    if sort.kind == "pair":
        return set().union(*map(needed, sort.parts))
    return set() if sort.is_set else {sort} - {NUMBER, PROPOSITION}


def with_sorts(sort: Sort, replacements: Mapping[Sort, Sort]) -> Sort:
    return replacements.get(sort) or Sort(sort.kind, tuple(with_sorts(part, replacements) for part in sort.parts))


PROPOSITION = Sort("proposition")
NUMBER = Sort("number")
ELEMENT = Sort("element")  # of the universe U
INDEX = Sort("index")  # of the separate universe that index sets share
POINT = Sort("point")
LINE = Sort("line")
OUTCOME = Sort("outcome")
SET = set_of(ELEMENT)
INDEX_SET = set_of(INDEX)

OPEN_SORTS = frozenset({ELEMENT, INDEX, POINT, LINE})  # a statement speaks of whatever things these may be
SIMPLE_SORTS = (PROPOSITION, NUMBER, ELEMENT, INDEX, POINT, LINE, OUTCOME)
