"""From a solver's yes and no to the value of a game, its best moves, and a line of best play."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from games.clock import Clock, Stopped
from games.game import PLAYERS, Game, Outcome, is_over, mover
from games.search.graph import canonical_of
from games.search.solvers import Solver, solver_for

MAX_LINE = 1000


class Solution(NamedTuple):
    value: Outcome
    best_moves: list[Any]  # one of them, or all with `all_moves`; none if play is over
    line: list[Any]  # best play to the end, or as far as time allowed
    moves: list[tuple[Any, Outcome]]  # with `all_moves`, the value after each move


def solve(
    game: Game[Any, Any],
    *,
    all_moves: bool = False,
    timeout: float | None = None,
    progress: Callable[[int], None] | None = None,
) -> Solution:
    """Who wins with best play. Raises `Stopped` at the time limit; `progress` hears how many positions were searched.

    >>> from games import parse_game
    >>> solve(parse_game("tictactoe after 5"), all_moves=True)[:2]
    ('draw', [1, 3, 7, 9])
    """
    solver, clock = solver_for(game), Clock(timeout or None, progress)
    return solution_of(solver, value_of(solver, game.start(), clock), all_moves, clock)


def solution_of(solver: Solver, value: Outcome, all_moves: bool, clock: Clock) -> Solution:
    start = solver.game.start()
    moves = values_of_moves(solver, start, value, clock) if all_moves else []
    line = best_line(solver, value, clock.share(0.2))
    return Solution(value, [move for move, result in moves if result == value] or line[:1], line, moves)


def value_of(solver: Solver, position: Any, clock: Clock) -> Outcome:
    first = 0 if is_over(solver.game, position) else mover(solver.game, position)
    return next((PLAYERS[player] for player in (first, 1 - first) if solver.can_win(position, player, clock)), "draw")


def values_of_moves(solver: Solver, position: Any, value: Outcome, clock: Clock) -> list[tuple[Any, Outcome]]:
    """No move is better for the mover than the position's `value`, which saves some of the questions."""
    game, canonical = solver.game, canonical_of(solver.game)
    known: dict[Any, Outcome] = {}
    found = []
    for move in game.moves(position):
        clock.tick(0)
        turn, child = game.turn(position), game.after(position, move)
        if (key := canonical(child)) not in known:
            if value == PLAYERS[turn] and solver.can_win(child, turn, clock):
                known[key] = value
            else:
                loses = value == PLAYERS[1 - turn] or solver.can_win(child, 1 - turn, clock)
                known[key] = PLAYERS[1 - turn] if loses else "draw"
        found.append((move, known[key]))
    return found


def best_move(solver: Solver, position: Any, value: Outcome, clock: Clock) -> Any:
    """A move that keeps the position's `value`."""
    turn = solver.game.turn(position)
    if value == PLAYERS[1 - turn]:
        return solver.resistance(position)
    return solver.successful(position, value != "draw", clock)[0]


def best_line(solver: Solver, value: Outcome, clock: Clock) -> list[Any]:
    """Moves that keep the value. The first comes from what the solver knows already, so it needs no clock."""
    position, line = solver.game.start(), list[Any]()
    with suppress(Stopped):
        while not is_over(solver.game, position) and len(line) < MAX_LINE:
            line.append(best_move(solver, position, value, clock if line else Clock()))
            position = solver.game.after(position, line[-1])
    return line
