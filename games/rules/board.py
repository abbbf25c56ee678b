"""The rules that every board game here shares: take turns to put down a stone, and win by filling a line."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from importlib import import_module
from typing import TypeVar, final

from games.game import GameError

MAX_CELLS = 400

Stones = tuple[int, int]  # X's cells and O's: bit i stands for cell i, counted from 0
Cells = tuple[int, ...]
Place = TypeVar("Place", bound=Hashable)


@final
@dataclass(frozen=True, repr=False)
class Board:
    """A move is the number of a column, from 1, and the stone falls to that column's first free cell.

    Where stones do not fall, each cell is a column of its own. Play ends with a full line or a full board.
    """

    name: str
    shape: tuple[str, int, int]  # for pictures: "grid", "stacks", "layers" or "rings", then rows and columns
    columns: tuple[Cells, ...]
    directions: tuple[tuple[Cells, ...], ...]  # the winning lines, in families
    generators: tuple[Cells, ...] = ()  # permutations of the cells that generate the symmetries
    opening: tuple[int, ...] = ()  # the moves that were made before `start`

    def start(self) -> Stones:
        position = (0, 0)
        for move in self.opening:
            position = self.after(position, move)
        return position

    def turn(self, position: Stones) -> int:
        return (position[0] | position[1]).bit_count() % 2

    def moves(self, position: Stones) -> list[int]:
        if self.payoff(position):
            return []
        taken = position[0] | position[1]
        return [move for move, column in enumerate(self.columns, 1) if not taken >> column[-1] & 1]

    def after(self, position: Stones, move: int) -> Stones:
        x, o = position
        stone = self.landing(position, move)
        return (x, o | stone) if self.turn(position) else (x | stone, o)

    def payoff(self, position: Stones) -> int:
        x, o = position
        for line in self.lines:
            if x & line == line:
                return 1
            if o & line == line:
                return -1
        return 0

    def landing(self, position: Stones, move: int) -> int:
        """The cell that the move fills, as a mask."""
        taken = position[0] | position[1]
        for cell in self.columns[move - 1]:
            if not taken >> cell & 1:
                return 1 << cell
        raise GameError(f"there is no room for the move {move}")

    @cached_property
    def lines(self) -> tuple[int, ...]:
        """The distinct winning lines, as masks."""
        return tuple(dict.fromkeys(mask_of(line) for family in self.directions for line in family))

    @cached_property
    def size(self) -> int:
        return sum(map(len, self.columns))

    @property
    def has_gravity(self) -> bool:
        return self.size > len(self.columns)

    @cached_property
    def symmetries(self) -> tuple[Cells, ...]:
        """Every product of the generators, the identity first."""
        found = [tuple(range(self.size))]
        known = set(found)
        for symmetry in found:
            for generator in self.generators:
                product = tuple(generator[cell] for cell in symmetry)
                if product not in known:
                    known.add(product)
                    found.append(product)
        return tuple(found)

    def canonical(self, position: Stones) -> Stones:
        """One position that stands for all those symmetric to this one."""
        x, o = (cells_of(stones) for stones in position)
        return min((sum([1 << image[c] for c in x]), sum([1 << image[c] for c in o])) for image in self.symmetries)

    def read_move(self, position: Stones, text: str) -> int:
        noun, count = "column" if self.shape[0] == "stacks" else "cell", len(self.columns)
        legal = self.moves(position)
        if not (text.isascii() and text.isdigit() and len(text) < 10 and 1 <= int(text) <= count):
            raise GameError(f"{self.name} has no {noun} `{text[:20]}`", f"its {noun}s are numbered from 1 to {count}")
        if int(text) not in legal:
            choice = ", ".join(map(str, legal[:12])) + (", ..." if len(legal) > 12 else "")
            raise GameError(f"{noun} {text} is {'full' if noun == 'column' else 'taken'}", f"play one of {choice}")
        return int(text)

    def opened(self, moves: Iterable[int]) -> "Board":
        """The same game, starting after these legal moves too."""
        return replace(self, opening=(*self.opening, *moves))

    def __repr__(self) -> str:
        return f"{self.name} after {', '.join(map(str, self.opening))}" if self.opening else self.name

    def _repr_svg_(self) -> str:
        return str(import_module("games.pictures").svg(self, self.start()))


def mask_of(cells: Iterable[int]) -> int:
    return sum(1 << cell for cell in set(cells))


def cells_of(mask: int) -> list[int]:
    return [cell for cell in range(mask.bit_length()) if mask >> cell & 1]


def check_size(name: str, cells: int, *dimensions: int) -> None:
    if min(dimensions) < 1:
        raise GameError(f"{name} has a size below 1", "every size must be 1 or more")
    if cells > MAX_CELLS:
        raise GameError(f"{name} has {cells:,} cells, beyond the limit of {MAX_CELLS}", "choose a smaller board")


def runs(
    places: Sequence[tuple[int, ...]], steps: Iterable[tuple[int, ...]], length: int, period: int = 0
) -> tuple[Cells, ...]:
    """The lines of `length` cells along the steps. With a period, the last coordinate wraps round."""
    cell_at = {place: cell for cell, place in enumerate(places)}
    lines = []
    for step in steps if length <= len(places) else ():
        for place in places:
            line = [tuple(at + i * by for at, by in zip(place, step, strict=True)) for i in range(length)]
            line = [(*spot[:-1], spot[-1] % period) for spot in line] if period else line
            if all(spot in cell_at for spot in line):
                lines.append(tuple(cell_at[spot] for spot in line))
    return tuple(lines)


def permutations(places: Sequence[Place], *maps: Callable[[Place], Place]) -> tuple[Cells, ...]:
    """Maps of the places, as permutations of the cells."""
    cell_at = {place: cell for cell, place in enumerate(places)}
    return tuple(tuple(cell_at[image(place)] for place in places) for image in maps)


def single_cells(count: int) -> tuple[Cells, ...]:
    """The columns of a board on which any free cell may be taken."""
    return tuple((cell,) for cell in range(count))
