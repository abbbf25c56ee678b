"""Agents that follow rules of thumb."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from games.game import Game, is_over
from games.rules.board import Board, Stones, mask_of
from games.search.threats import forced, forks


def win_or_block(game: Game[Any, Any], position: Any) -> Sequence[Any]:
    """Win at once, or else keep the opponent from doing so, or else play anything."""
    if isinstance(game, Board):
        return forced(game, position) or game.moves(position)
    moves, opponent = game.moves(position), 1 - game.turn(position)

    def is_safe(child: Any) -> bool:
        if is_over(game, child):
            return not _is_won(game, child, opponent)
        return game.turn(child) != opponent or not _wins(game, child)

    return _wins(game, position) or [move for move in moves if is_safe(game.after(position, move))] or moves


class BaseStrategies:
    """The seven rules of Kashyap, Kim, Pandey and Arrabolu (2009), of which the first that applies decides.

    Win; block; fork; block a fork; then join a stone of your own along a ring, a spiral or a spoke. On other boards
    those are a row, a diagonal and a column.
    """

    def __init__(self, board: Board) -> None:
        self._board = board
        self._pairs = [{mask_of(pair) for line in family for pair in pairwise(line)} for family in board.directions]

    def __call__(self, position: Stones) -> list[int]:
        board = self._board
        return (
            forced(board, position)
            or forks(board, position, board.turn(position))
            or self._against_forks(position)
            or self._joining(position)
            or board.moves(position)
        )

    def _against_forks(self, position: Stones) -> list[int]:
        """The moves that leave the opponent no fork; or if none does, those that take one away."""
        board, opponent = self._board, 1 - self._board.turn(position)
        if not (threatened := forks(board, position, opponent)):
            return []
        stopping = [move for move in board.moves(position) if not forks(board, board.after(position, move), opponent)]
        return stopping or threatened

    def _joining(self, position: Stones) -> list[int]:
        board = self._board
        mine = position[board.turn(position)]
        for pairs in self._pairs:
            beside = {pair & ~mine for pair in pairs if pair & mine}
            if moves := [move for move in board.moves(position) if board.landing(position, move) in beside]:
                return moves
        return []


def _wins(game: Game[Any, Any], position: Any) -> list[Any]:
    return [move for move in game.moves(position) if _is_won(game, game.after(position, move), game.turn(position))]


def _is_won(game: Game[Any, Any], position: Any, player: int) -> bool:
    return is_over(game, position) and game.payoff(position) * (-1 if player else 1) > 0
