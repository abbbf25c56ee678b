"""Best play against an opponent who makes mistakes, in exact fractions."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from games.clock import Clock
from games.game import Game, GameError, mover
from games.search.graph import canonical_of, fold


class Expectation(NamedTuple):
    """The player's chances. `moves` has the chances after each move that can be made at the start."""

    win: Fraction
    draw: Fraction
    loss: Fraction
    moves: dict[Any, "Expectation"]

    @property
    def score(self) -> Fraction:
        """A win counts 1, and a draw 1/2."""
        return self.win + self.draw / 2


class _Prospect(NamedTuple):
    score: Fraction
    win: Fraction
    value: int  # for the player, if both were perfect


def expect(
    game: Game[Any, Any],
    *,
    error: Fraction | int = 1,
    player: int = 0,
    timeout: float | None = None,
    progress: Callable[[int], None] | None = None,
) -> Expectation:
    """The chances of a player who plays for the best score, and of equal scores for the most wins.

    At each turn the opponent, with probability `error`, plays any legal move, and otherwise any perfect one. As the
    error shrinks, the score tends to the value of the game: this is the trembling hand of Selten (1975).

    >>> from games import parse_game
    >>> expect(parse_game("tictactoe after 1")).win
    Fraction(191, 192)
    """
    error = Fraction(error)
    if not 0 <= error <= 1:
        raise GameError(f"{error} is not a probability", "give a number from 0 to 1")

    def prospect(position: Any, below: Sequence[_Prospect]) -> _Prospect:
        if not below:
            gain = game.payoff(position) * (-1 if player else 1)
            value = (gain > 0) - (gain < 0)
            return _Prospect(Fraction(value + 1, 2), Fraction(value > 0), value)
        if mover(game, position) == player:
            return max(below)._replace(value=max(child.value for child in below))
        value = min(child.value for child in below)
        perfect = [child for child in below if child.value == value]
        score, win = (error * _mean(below, part) + (1 - error) * _mean(perfect, part) for part in (0, 1))
        return _Prospect(score, win, value)

    canonical, start = canonical_of(game), game.start()
    known = fold(game, prospect, Clock(timeout or None, progress), canonical)

    def chances(position: Any, moves: dict[Any, Expectation]) -> Expectation:
        score, win, _ = known[canonical(position)]
        return Expectation(win, 2 * (score - win), 1 + win - 2 * score, moves)

    return chances(start, {move: chances(game.after(start, move), {}) for move in game.moves(start)})


def _mean(prospects: Sequence[_Prospect], part: int) -> Fraction:
    return Fraction(sum(prospect[part] for prospect in prospects), len(prospects))
