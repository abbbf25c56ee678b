"""Agents that look ahead."""

import math
from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Any

from games.clock import Clock
from games.game import Game, mover, outcome
from games.rules.board import Board, Stones
from games.search.horizon import MAX_DEPTH, Lookahead
from games.search.solution import best_move, value_of, values_of_moves
from games.search.solvers import solver_for
from games.search.threats import forced, wins

MOST_FREE_CELLS = 16  # at which it is still cheap to solve every move


class Perfect:
    """Any move that keeps the value. On a large board, only the first such move that the solver finds."""

    def __init__(self, game: Game[Any, Any], clock: Clock) -> None:
        self._game, self._solver, self._clock = game, solver_for(game), clock
        self._known: dict[Any, Sequence[Any]] = {}

    def __call__(self, position: Any) -> Sequence[Any]:
        if position not in self._known:
            self._known[position] = self._best(position)
        return self._known[position]

    def _best(self, position: Any) -> Sequence[Any]:
        game, solver, clock = self._game, self._solver, self._clock
        if isinstance(game, Board) and (urgent := forced(game, position)):
            return urgent
        value = value_of(solver, position, clock)
        if isinstance(game, Board) and game.size - sum(position).bit_count() > MOST_FREE_CELLS:
            return [best_move(solver, position, value, clock)]
        return [move for move, result in values_of_moves(solver, position, value, clock) if result == value]


def look_ahead(
    game: Game[Any, Any], position: Any, clock: Clock, seconds: float = math.inf, depth: int = MAX_DEPTH
) -> list[Any]:
    """Iterative deepening, up to a time or a depth. On a board it counts open lines, and follows forced moves."""
    own = Clock(min(seconds, clock.remaining()))
    if isinstance(game, Board):
        if winning := wins(game, position):
            return winning
        lookahead = Lookahead(game, partial(line_balance, game), partial(forced, game), own)
    else:
        lookahead = Lookahead(game, lambda position: 0, None, own)
    choice, _ = lookahead.deepen(position, depth, decisive=1)
    clock.tick(own.positions)
    return [choice.move]


def line_balance(board: Board, position: Stones) -> float:
    """An estimate between -1 and 1, from the lines open to each side. Each stone makes a line worth four times more."""
    x, o = position
    lead = sum(4 ** (line & x).bit_count() for line in board.lines if not line & o)
    lead -= sum(4 ** (line & o).bit_count() for line in board.lines if not line & x)
    return 0.99 * lead / (abs(lead) + 100) if abs(lead) < 1 << 100 else math.copysign(0.99, lead > 0 or -1)


class _Node:
    def __init__(self, game: Game[Any, Any], position: Any, move: Any, random: Random) -> None:
        self.position, self.move = position, move
        self.untried = list(game.moves(position))
        random.shuffle(self.untried)
        self.children: list[_Node] = []
        self.visits, self.points = 0, 0.0  # X's points: 1 a win, and 1/2 a draw


def monte_carlo(game: Game[Any, Any], position: Any, clock: Clock, playouts: int, random: Random) -> list[Any]:
    """Monte Carlo tree search by random playouts, with the UCT rule of Kocsis and Szepesvári (2006)."""

    def promise(parent: _Node, child: _Node) -> float:
        share = child.points / child.visits
        return (1 - share if game.turn(parent.position) else share) + math.sqrt(math.log(parent.visits) / child.visits)

    root = _Node(game, position, None, random)
    for _ in range(playouts):
        path = [root]
        while not path[-1].untried and path[-1].children:
            path.append(max(path[-1].children, key=partial(promise, path[-1])))
        if (leaf := path[-1]).untried:
            move = leaf.untried.pop()
            leaf.children.append(_Node(game, game.after(leaf.position, move), move, random))
            path.append(leaf.children[-1])
            mover(game, leaf.position)  # refuses chance
        end = path[-1].position
        clock.tick()
        while moves := game.moves(end):
            clock.tick()
            end = game.after(end, random.choice(moves))
        points = {"X": 1, "draw": 0.5, "O": 0}[outcome(game.payoff(end))]
        for node in path:
            node.visits, node.points = node.visits + 1, node.points + points
    return [max(root.children, key=lambda child: child.visits).move]
