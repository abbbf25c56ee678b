"""Sorts: what kind of thing a term stands for."""

from typing import NamedTuple


class Sort(NamedTuple):
    kind: str
    parts: tuple["Sort", ...] = ()

    @property
    def is_set(self) -> bool:
        return self.kind == "set"

    def describe(self, plural: bool = False) -> str:
        """
        >>> set_of(pair_of(ELEMENT, ELEMENT)).describe(), INDEX_SET.describe(plural=True)
        ('set of pairs', 'index sets')
        """
        ending = "s" if plural else ""
        if self == INDEX_SET:
            return f"index set{ending}"
        if self.is_set and self != SET:
            return f"set{ending} of {self.parts[0].describe(plural=True)}"
        return "indices" if plural and self == INDEX else self.kind + ending


def set_of(member: Sort) -> Sort:
    return Sort("set", (member,))


def pair_of(first: Sort, second: Sort) -> Sort:
    return Sort("pair", (first, second))


PROPOSITION = Sort("proposition")
NUMBER = Sort("number")
ELEMENT = Sort("element")  # of the universe U
INDEX = Sort("index")  # of the separate universe that index sets share
POINT = Sort("point")
LINE = Sort("line")
OUTCOME = Sort("outcome")
SET = set_of(ELEMENT)
INDEX_SET = set_of(INDEX)

SIMPLE_SORTS = (PROPOSITION, NUMBER, ELEMENT, INDEX, POINT, LINE, OUTCOME)
