"""Alpha-beta for games too deep to search to the end: look so far ahead, then estimate."""

import math
from collections.abc import Callable, Sequence
from itertools import count
from typing import Any

from games.clock import Clock, Stopped
from games.game import Game, GameError, mover
from games.search.textbook import Choice, led_by

Evaluation = Callable[[Any], Any]
ForcedMoves = Callable[[Any], Sequence[Any]]

MAX_DEPTH = 200
MAX_EXTENSION = 20  # or perpetual check would never end


def depth_limited(
    game: Game[Any, Any], depth: int, evaluate: Evaluation, *, forced: ForcedMoves | None = None
) -> Choice:
    """Look `depth` moves ahead. `evaluate(position)` then estimates X's payoff, on the scale of the payoffs.

    An estimate in mid-fight misleads (the horizon effect). So the search goes on past the horizon through the moves of
    `forced(position)`, which is empty where the position is quiet.

    >>> from games.rules import Tree
    >>> trap = Tree([[[-9]], [[1]]])
    >>> depth_limited(trap, 1, lambda position: 0).move
    1
    >>> depth_limited(trap, 1, lambda position: 0, forced=trap.moves).move
    2
    """
    if not 0 <= depth <= MAX_DEPTH:
        raise GameError(f"a search cannot be {depth} moves deep", f"give a depth from 0 to {MAX_DEPTH}")
    return Lookahead(game, evaluate, forced, Clock()).search(game.start(), depth)


def iterative_deepening(
    game: Game[Any, Any], seconds: float, evaluate: Evaluation, *, forced: ForcedMoves | None = None
) -> tuple[Choice, int]:
    """Search 1, 2, 3, ... moves deep until the time is up. Returns the last finished search, and its depth."""
    return Lookahead(game, evaluate, forced, Clock(seconds)).deepen(game.start())


class Lookahead:
    def __init__(self, game: Game[Any, Any], evaluate: Evaluation, forced: ForcedMoves | None, clock: Clock) -> None:
        self._game, self._evaluate, self._forced, self._clock = game, evaluate, forced, clock
        self._best: dict[Any, Any] = {}  # from the shallower searches, to be tried first
        self._met_horizon = False

    def deepen(self, position: Any, most: int = MAX_DEPTH, decisive: float = math.inf) -> tuple[Choice, int]:
        """Also stops at a value as large as `decisive`, and so takes the quickest win and the slowest loss."""
        clock, self._clock = self._clock, Clock()  # there must be a move to give, however short the time
        last = self.search(position, 1)
        self._clock = clock
        for depth in count(1):
            if not self._met_horizon or abs(last.value) >= decisive or depth >= most:
                break
            self._met_horizon = False
            try:
                found = self.search(position, depth + 1)
            except Stopped:
                break
            if found.value * (1 if self._game.turn(position) else -1) >= decisive:
                return Choice(found.value, last.line), depth + 1
            last = found
        return last, depth

    def search(self, position: Any, depth: int, alpha: Any = -math.inf, beta: Any = math.inf) -> Choice:
        self._clock.tick()
        game = self._game
        moves = game.moves(position)
        if not moves:
            return Choice(game.payoff(position))
        if depth <= 0:
            self._met_horizon = True
            moves = self._forced(position) if self._forced and depth > -MAX_EXTENSION else ()
            if not moves:
                return Choice(self._evaluate(position))
        elif position in self._best:
            moves = sorted(moves, key=lambda move: move != self._best[position])
        sign = -1 if mover(game, position) else 1
        best = Choice(-sign * math.inf, (moves[0],))
        for move in moves:
            found = self.search(game.after(position, move), depth - 1, alpha, beta)
            if sign * found.value > sign * best.value:
                best = led_by(move, found)
            alpha, beta = (max(alpha, best.value), beta) if sign > 0 else (alpha, min(beta, best.value))
            if alpha >= beta:
                break
        if depth > 1:
            self._best[position] = best.move
        return best
