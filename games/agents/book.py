"""An agent that wins, blocks, and otherwise looks in its opening book."""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Any

from games.game import PLAYERS, GameError, is_over
from games.rules.board import Board, Stones
from games.search.threats import forced

FALLBACKS = ("any", "central")


class Book:
    """The book is some lines of play. Each move in them that the player has to remember is one entry.

    An entry serves all symmetric positions. Where the book is silent, the fallback "any" may play anything, and
    "central" any cell on the most lines: in tic-tac-toe the centre, then a corner, then a side.

    >>> from games.rules import tictactoe
    >>> Book(tictactoe(), 1, [(5, 1, 9, 3), (5, 1, 3, 7)]).entries
    [(5, 1), (5, 1, 9, 3)]
    """

    def __init__(self, game: Any, player: int, lines: Iterable[Sequence[int]], fallback: str = "any") -> None:
        if type(game) is not Board:
            raise GameError(f"a book needs a board with lines, and {game} has none", "try `tictactoe`")
        if fallback not in FALLBACKS:
            raise GameError(f"there is no fallback `{fallback}`", "the fallbacks are any and central")
        self._board, self._player, self._fallback = game, player, fallback
        self._replies: dict[Stones, Stones] = {}
        self.entries: list[tuple[int, ...]] = []  # each is a line that ends in the move to remember
        for line in lines:
            self._add(tuple(line))

    def __call__(self, position: Stones) -> list[int]:
        board = self._board
        if urgent := forced(board, position):
            return urgent
        moves = board.moves(position)
        if reply := self._replies.get(board.canonical(position)):
            return [move for move in moves if board.canonical(board.after(position, move)) == reply]
        if self._fallback == "central":
            lines = {move: sum(bool(line & board.landing(position, move)) for line in board.lines) for move in moves}
            return [move for move in moves if lines[move] == max(lines.values())]
        return moves

    def remember(self, line: Sequence[int]) -> None:
        """Add the last move of a legal line as an entry, and none of the moves before it."""
        board = self._board
        before = reduce(board.after, line[:-1], board.start())
        self._replies[board.canonical(before)] = board.canonical(board.after(before, line[-1]))
        self.entries.append(tuple(line))

    def _add(self, line: tuple[int, ...]) -> None:
        board, position, name = self._board, self._board.start(), PLAYERS[self._player]
        for length, move in enumerate(line, 1):
            so_far = ", ".join(map(str, line[:length]))
            if is_over(board, position) or move not in board.moves(position):
                raise GameError(f"the line {so_far} ends in an illegal move", "mend that line")
            before, position = position, board.after(position, move)
            if board.turn(before) != self._player:
                continue
            if urgent := forced(board, before):
                if move not in urgent:
                    raise GameError(f"in the line {so_far}, {name} fails to win or block", f"end it with {urgent[0]}")
            elif (key := board.canonical(before)) not in self._replies:
                self._replies[key] = board.canonical(position)
                self.entries.append(line[:length])
            elif self._replies[key] != board.canonical(position):
                raise GameError(
                    f"the line {so_far} gives {name} a second move for one position", "keep only one of them"
                )
