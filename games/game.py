"""What a game is. Positions are hashable values; searching, learning and drawing live elsewhere."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from typing import Any, Literal, Protocol, TypeVar

Position = TypeVar("Position", bound=Hashable)
Move = TypeVar("Move")
Payoff = int | Fraction
Outcome = Literal["X", "O", "draw"]

PLAYERS: tuple[Outcome, Outcome] = ("X", "O")  # the names of players 0 and 1
CHANCE = -1  # whose turn it is when the dice decide


class Game(Protocol[Position, Move]):
    """A zero-sum game of perfect information. Players need not alternate, but every play must end."""

    def start(self) -> Position: ...

    def turn(self, position: Position) -> int:
        """0 for X, who wants a high payoff, and 1 for O."""

    def moves(self, position: Position) -> Sequence[Move]:
        """The legal moves, always in the same order. Empty exactly when play is over."""

    def after(self, position: Position, move: Move) -> Position: ...

    def payoff(self, position: Position) -> Payoff:
        """What a finished game is worth to X, whoever moved last: above 0 for a win, and 0 for a draw."""


class ChanceGame(Game[Position, Move], Protocol):
    """A game in which `turn` may be `CHANCE`."""

    def probability(self, position: Position, move: Move) -> Fraction: ...


class MultiplayerGame(Game[Position, Move], Protocol):
    """A game in which `turn` may name any number of players, each with a payoff of their own."""

    def payoffs(self, position: Position) -> Sequence[Payoff]: ...


class GameError(ValueError):
    """The input is at fault. `args` is (message, hint), and `span` the place in the text, if there is one."""

    def __init__(self, message: str, hint: str = "", span: tuple[int, int] | None = None) -> None:
        super().__init__(message, hint)
        self.message, self.hint, self.span = message, hint, span

    def __str__(self) -> str:
        return f"{self.message}\nhint: {self.hint}" if self.hint else self.message


def is_over(game: Game[Position, Any], position: Position) -> bool:
    """The terminal test."""
    return not game.moves(position)


def outcome(payoff: Payoff | float) -> Outcome:
    return "X" if payoff > 0 else "O" if payoff < 0 else "draw"


def mover(game: Game[Position, Any], position: Position) -> int:
    """Whose turn it is, for the searches that need two players and no chance."""
    turn = game.turn(position)
    if turn == CHANCE:
        raise GameError("this search cannot weigh chance", "use expectiminimax")
    if turn not in (0, 1):
        raise GameError(f"it is the turn of player {turn!r}", "number two players 0 and 1, or use max_n for more")
    return turn
