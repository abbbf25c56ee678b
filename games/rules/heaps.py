"""Nim: take any number of objects from one heap. Whoever takes the last object wins."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from importlib import import_module
from typing import NamedTuple, final

from games.game import GameError

MAX_HEAPS = 100
MAX_OBJECTS = 100_000

Heaps = tuple[tuple[int, ...], int]  # the sizes, and whose turn it is


class Take(NamedTuple):
    heap: int  # from 1
    taken: int

    def __repr__(self) -> str:
        return f"{self.heap}:{self.taken}"


@final
@dataclass(frozen=True, repr=False)
class Nim:
    heaps: tuple[int, ...]
    opening: tuple[Take, ...] = ()

    def start(self) -> Heaps:
        position = (self.heaps, 0)
        for move in self.opening:
            position = self.after(position, move)
        return position

    def turn(self, position: Heaps) -> int:
        return position[1]

    def moves(self, position: Heaps) -> list[Take]:
        return [Take(heap, taken) for heap, size in enumerate(position[0], 1) for taken in range(size, 0, -1)]

    def after(self, position: Heaps, move: Take) -> Heaps:
        sizes = list(position[0])
        sizes[move.heap - 1] -= move.taken
        return tuple(sizes), 1 - position[1]

    def payoff(self, position: Heaps) -> int:
        return 1 if position[1] else -1  # whoever is left to move has lost

    def canonical(self, position: Heaps) -> Heaps:
        return tuple(sorted(position[0])), position[1]

    def read_move(self, position: Heaps, text: str) -> Take:
        sizes = position[0]
        if not (parts := re.fullmatch(r"([0-9]{1,9})\s*:\s*([0-9]{1,9})", text)):
            raise GameError(f"`{text[:20]}` is not a move of Nim", "write heap:taken, as in `1:2`")
        heap, taken = map(int, parts.groups())
        if not 1 <= heap <= len(sizes):
            raise GameError(f"there is no heap {heap}", f"the heaps are numbered from 1 to {len(sizes)}")
        if not 1 <= taken <= sizes[heap - 1]:
            hint = f"take from 1 to {sizes[heap - 1]}" if sizes[heap - 1] else "choose another heap"
            raise GameError(f"cannot take {taken} from heap {heap}, which holds {sizes[heap - 1]}", hint)
        return Take(heap, taken)

    def opened(self, moves: Iterable[Take]) -> "Nim":
        """The same game, starting after these legal moves too."""
        return replace(self, opening=(*self.opening, *moves))

    @property
    def name(self) -> str:
        return f"nim({','.join(map(str, self.heaps))})"

    def __repr__(self) -> str:
        return f"{self.name} after {', '.join(map(str, self.opening))}" if self.opening else self.name

    def _repr_svg_(self) -> str:
        return str(import_module("games.pictures").svg(self, self.start()))


def nim(*heaps: int) -> Nim:
    if not heaps or min(heaps) < 0:
        raise GameError("Nim needs heaps of 0 objects or more", "write, say, `nim(3,4,5)`")
    if len(heaps) > MAX_HEAPS or sum(heaps) > MAX_OBJECTS:
        raise GameError(
            f"Nim is limited to {MAX_HEAPS} heaps and {MAX_OBJECTS:,} objects", "use fewer or smaller heaps"
        )
    return Nim(heaps)
