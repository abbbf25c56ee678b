"""Matches between agents, and audits of one agent against every possible opponent."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from games.agents.searching import line_balance
from games.clock import Clock
from games.game import CHANCE, PLAYERS, Game, GameError, Outcome, mover, outcome
from games.rules.board import Board
from games.search.graph import check_room
from games.search.threats import forced

Agent = Callable[[Any], Sequence[Any]]


class Tally(NamedTuple):
    x: int
    o: int
    draw: int

    @classmethod
    def of(cls, outcomes: Counter[Outcome]) -> "Tally":
        return cls(outcomes["X"], outcomes["O"], outcomes["draw"])


def match(game: Game[Any, Any], x: Agent, o: Agent, games: int, *, seed: int = 0) -> Tally:
    """Play so many games. The same seed gives the same games, unless an agent goes by the time.

    >>> from games.agents import agent
    >>> from games.rules import tictactoe
    >>> game = tictactoe()
    >>> match(game, agent("perfect", game), agent("perfect", game), 10)
    Tally(x=0, o=0, draw=10)
    """
    return Tally.of(Counter(play_games(game, (x, o), games, seed, Clock())))


def play_games(game: Any, agents: tuple[Agent, Agent], games: int, seed: int, clock: Clock) -> Iterator[Outcome]:
    if games < 1:
        raise GameError(f"cannot play {games} games", "give 1 or more")
    random = Random(seed)
    for _ in range(games):
        clock.tick()
        position = game.start()
        while moves := game.moves(position):
            clock.tick()
            if game.turn(position) == CHANCE:
                [move] = random.choices(moves, [float(game.probability(position, move)) for move in moves])
            else:
                move = random.choice(_options(agents[mover(game, position)], position, moves))
            position = game.after(position, move)
        yield outcome(game.payoff(position))


def audit(
    game: Game[Any, Any],
    agent: Agent,
    player: int,
    *,
    timeout: float | None = None,
    progress: Callable[[int], None] | None = None,
) -> list[Any] | None:
    """A game that the agent can lose as this player, or None if it never loses.

    It tries every move of the opponent, and every move that the agent might make.

    >>> from games.agents import agent
    >>> from games.rules import tictactoe
    >>> audit(tictactoe(), agent("win-block", tictactoe()), player=1)
    [5, 1, 9, 2, 3, 6, 7]
    """
    clock, start = Clock(timeout or None, progress), game.start()
    came_by: dict[Any, tuple[Any, Any] | None] = {start: None}
    stack = [start]
    while stack:
        clock.tick()
        check_room(len(came_by))
        position = stack.pop()
        if moves := game.moves(position):
            is_agent = mover(game, position) == player
            for move in reversed(_options(agent, position, moves) if is_agent else _sharpest_first(game, position)):
                if (child := game.after(position, move)) not in came_by:
                    came_by[child] = position, move
                    stack.append(child)
        elif outcome(game.payoff(position)) == PLAYERS[1 - player]:
            line = []
            while step := came_by[position]:
                position, move = step
                line.append(move)
            return line[::-1]
    return None


def _options(agent: Agent, position: Any, legal: Sequence[Any]) -> Sequence[Any]:
    moves = agent(position)
    if not moves or (moves != legal and any(move not in legal for move in moves)):
        raise GameError(f"the agent offers {moves!r} at {position!r}", "an agent must return a list of legal moves")
    return moves


def _sharpest_first(game: Game[Any, Any], position: Any) -> Sequence[Any]:
    """A loss is found sooner when the opponent tries hard."""
    if not isinstance(game, Board):
        return game.moves(position)
    urgent, sign = forced(game, position), 1 if game.turn(position) else -1
    return sorted(
        game.moves(position), key=lambda m: (m not in urgent, sign * line_balance(game, game.after(position, m)))
    )
