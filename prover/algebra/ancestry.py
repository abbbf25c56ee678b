"""The order in which to derive what was made, step by step, from multiples of its parents."""

from collections.abc import Iterator, Sequence
from typing import Protocol, Self, TypeVar


class Derived(Protocol):
    @property
    def parents(self) -> Sequence[tuple[object, Self]]: ...


Made = TypeVar("Made", bound=Derived)


def ancestry(*wanted: Made) -> Iterator[Made]:
    """These and all that they rest on, once each and after their parents. Those without parents are left out."""
    done, pending = set[Made](), list(reversed(wanted))
    while pending:
        if missing := [parent for _, parent in pending[-1].parents if parent not in done]:
            pending += missing
        elif (made := pending.pop()) not in done:
            done.add(made)
            if made.parents:
                yield made
