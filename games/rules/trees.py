"""Explicit game trees, as textbooks draw them."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from games.game import CHANCE, GameError, Payoff

Path = tuple[int, ...]


class Chance(NamedTuple):
    """A node at which the dice choose. Each branch is (probability, subtree)."""

    branches: Sequence[tuple[Fraction, Any]]


class Tree:
    """A list is a choice, and a number is X's payoff. A tuple holds a payoff for each of several players.

    The players choose in rotation, and `Chance` nodes use up nobody's turn. A move is a branch's number, from 1, and a
    position is the moves so far.

    >>> tree = Tree([[3, 12, 8], [2, 4, 6]])
    >>> tree.turn((1,)), tree.moves((1,)), tree.payoff((1, 2))
    (1, [1, 2, 3], 12)
    """

    def __init__(self, root: Any, players: int = 2) -> None:
        self._root, self._players = root, players

    def start(self) -> Path:
        return ()

    def turn(self, position: Path) -> int:
        node, choices = self._follow(position)
        return CHANCE if isinstance(node, Chance) else choices % self._players

    def moves(self, position: Path) -> list[int]:
        return list(range(1, len(_children(self._follow(position)[0])) + 1))

    def after(self, position: Path, move: int) -> Path:
        return (*position, move)

    def payoff(self, position: Path) -> Payoff:
        return self.payoffs(position)[0]

    def payoffs(self, position: Path) -> Sequence[Payoff]:
        leaf = self._follow(position)[0]
        payoffs = (leaf, -leaf) if isinstance(leaf, int | float | Fraction) else leaf
        if type(payoffs) is not tuple or len(payoffs) != self._players:
            raise GameError(f"the leaf at {position} is {leaf!r}", f"give a payoff for each of {self._players} players")
        return payoffs

    def probability(self, position: Path, move: int) -> Fraction:
        return Fraction(self._follow(position)[0].branches[move - 1][0])

    def _follow(self, position: Path) -> tuple[Any, int]:
        node, choices = self._root, 0
        for move in position:
            node, choices = _children(node)[move - 1], choices + isinstance(node, list)
        return node, choices


def _children(node: Any) -> list[Any]:
    if isinstance(node, Chance):
        return [child for _, child in node.branches]
    return node if isinstance(node, list) else []
