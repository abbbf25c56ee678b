"""The value of a game: search for it, then read off the strategies that the kernel will replay."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from games.clock import Clock, Stopped
from games.game import PLAYERS, Outcome
from games.search.solution import best_line
from games.search.solvers import Solver, solver_for
from prover.base.budget import Budget
from prover.base.errors import GaveUp, LimitReached, OutOfTime
from prover.kernel.leaves.strategy import MAX_POSITIONS, OUTCOMES, claimed_outcomes
from prover.methods.finding import Finding
from prover.terms.statement import Statement

REPLAYED_A_SECOND = 15_000  # positions; a strategy that the kernel could not finish in time is not worth reading off

Answers = dict[int, bool]  # for each player asked about: can they force a win?


def attempt(statement: Statement, budget: Budget) -> Finding:
    claimed, solver, clock = claimed_outcomes(statement), solver_for(statement.game), clock_of(budget)
    start, answers = statement.game.start(), Answers()
    # One question settles a claim about one player, so that one comes first.
    first = 1 if claimed in ({"O"}, {"X", "draw"}) else 0
    try:
        for player in (first, 1 - first):
            possible = outcomes_left(answers)
            if possible & claimed and possible - claimed:
                answers[player] = solver.can_win(start, player, clock)
    except Stopped as reason:
        raise stopped(reason, clock, "".join(f"; {PLAYERS[player]} cannot force a win" for player in answers)) from None
    holds = outcomes_left(answers) <= claimed
    strategies, notes = certify(solver, answers, clock)
    evidence = {"rule": "strategy" if holds else "counterstrategy", "strategies": strategies} if strategies else None
    truth = None if holds else _truth(solver, answers, clock.share(0.4), notes)
    return Finding("proved" if holds else "refuted", solver.method, evidence, solver.method, tuple(notes), truth)


def outcomes_left(answers: Answers) -> frozenset[str]:
    winners = frozenset(PLAYERS[player] for player, wins in answers.items() if wins)
    return winners or OUTCOMES - {PLAYERS[player] for player in answers}


def answers_for(value: Outcome) -> Answers:
    return {0: False, 1: False} if value == "draw" else {PLAYERS.index(value): True}


def certify(solver: Solver, answers: Answers, clock: Clock) -> tuple[list[Any], list[str]]:
    """The strategies that bear the answers out; or none, and a note that says why."""
    winners = [(player, True) for player, wins in answers.items() if wins]
    room, strategies = int(min(MAX_POSITIONS, clock.remaining() * REPLAYED_A_SECOND)), []
    try:
        for player, must_win in winners or [(1 - player, False) for player in answers]:
            strategy, size = solver.strategy(player, must_win, room, clock.share(0.8))
            strategies.append(strategy)
            room -= size
    except Stopped as reason:
        more = "; a longer time limit allows more" if clock.remaining() * REPLAYED_A_SECOND < MAX_POSITIONS else ""
        return [], [f"the proof is too large to replay: {reason}{more}"]
    return strategies, []


def clock_of(budget: Budget, progress: Callable[[int], None] | None = None) -> Clock:
    return Clock(budget.remaining(), progress)


def stopped(reason: Stopped, clock: Clock, known: str = "") -> GaveUp:
    kind = LimitReached if clock.remaining() else OutOfTime
    return kind(f"{reason} after {clock.positions:,} positions{known}")


def listed(moves: Iterable[Any]) -> str:
    return ", ".join(map(str, moves))


def _truth(solver: Solver, answers: Answers, clock: Clock, notes: list[str]) -> dict[str, Any]:
    """The true value and a line of best play, which a refutation does not need, as far as time allows."""
    answers = dict(answers)
    with suppress(Stopped):
        if len(outcomes_left(answers)) > 1:
            other = 1 - next(iter(answers))
            answers[other] = solver.can_win(solver.game.start(), other, clock)
    left = sorted(outcomes_left(answers))
    if len(left) > 1:
        notes.append("there was no time to find which of the two is the true value")
        return {"value": " or ".join(left)}
    value: Any = left[0]
    line = best_line(solver, value, clock)
    return {"value": value} | ({"line": listed(line)} if line else {})
