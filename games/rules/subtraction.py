"""Subtraction games: take one of the allowed amounts from a single heap. Whoever cannot move loses."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from importlib import import_module
from typing import final

from games.game import GameError
from games.rules.heaps import MAX_OBJECTS, Heaps

MAX_AMOUNT = 500


@final
@dataclass(frozen=True, repr=False)
class Subtraction:
    amounts: tuple[int, ...]  # rising
    heap: int | None = None  # None for the game on every heap at once, which can be solved but not played
    opening: tuple[int, ...] = ()

    def start(self) -> Heaps:
        if self.heap is None:
            raise GameError(f"{self} has no heap to play on", f"give its size, as in `{replace(self, heap=20)}`")
        return (self.heap - sum(self.opening),), len(self.opening) % 2

    def turn(self, position: Heaps) -> int:
        return position[1]

    def moves(self, position: Heaps) -> list[int]:
        return [amount for amount in self.amounts if amount <= position[0][0]]

    def after(self, position: Heaps, move: int) -> Heaps:
        return (position[0][0] - move,), 1 - position[1]

    def payoff(self, position: Heaps) -> int:
        return 1 if position[1] else -1  # whoever is left to move has lost

    def read_move(self, position: Heaps, text: str) -> int:
        legal = self.moves(position)
        hint = f"take one of {', '.join(map(str, legal))}"
        if not re.fullmatch("[0-9]{1,9}", text):
            raise GameError(f"`{text[:20]}` is not an amount to take", hint)
        if int(text) not in legal:
            raise GameError(f"cannot take {int(text)} from the heap, which holds {position[0][0]}", hint)
        return int(text)

    def opened(self, moves: Iterable[int]) -> "Subtraction":
        """The same game, starting after these legal moves too."""
        return replace(self, opening=(*self.opening, *moves))

    @property
    def name(self) -> str:
        heap = "" if self.heap is None else f", heap={self.heap}"
        return f"subtraction({', '.join(map(str, self.amounts))}{heap})"

    def __repr__(self) -> str:
        return f"{self.name} after {', '.join(map(str, self.opening))}" if self.opening else self.name

    def _repr_svg_(self) -> str | None:
        return None if self.heap is None else str(import_module("games.pictures").svg(self, self.start()))


def subtraction(*amounts: int, heap: int | None = None) -> Subtraction:
    if not amounts or not all(type(amount) is int and amount > 0 for amount in amounts):
        raise GameError("a subtraction game needs whole amounts of 1 or more", "write, say, `subtraction(1, 3, 4)`")
    if max(amounts) > MAX_AMOUNT:
        raise GameError(f"a move is limited to {MAX_AMOUNT} objects", "list smaller amounts; give a size as `heap=20`")
    if heap is not None and not (type(heap) is int and 0 <= heap <= MAX_OBJECTS):
        raise GameError(
            f"a heap holds from 0 to {MAX_OBJECTS:,} objects", "leave out `heap` to solve every size at once"
        )
    return Subtraction(tuple(sorted(set(amounts))), heap)
