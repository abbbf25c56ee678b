"""Solves any game that follows the protocol of `games`, and has the kernel replay the strategies."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from games.clock import Stopped
from games.game import GameError, Outcome
from games.rules.board import Board
from games.rules.notation import BuiltIn, parse_game
from games.rules.subtraction import Subtraction
from games.search.solution import Solution, solution_of, value_of
from games.search.solvers import solver_for
from prover.base.budget import DEFAULT_SECONDS, Budget
from prover.base.errors import GaveUp, InputError, LimitReached, Rejected
from prover.base.faults import dispensable
from prover.base.lazy import lazily
from prover.deciding.certificate import certificate_of
from prover.deciding.pipeline import sentence
from prover.kernel import MALFORMED
from prover.kernel.leaves.strategy import possible_outcomes
from prover.methods.games import answers_for, certify, clock_of, listed
from prover.proofs.games import figure, reasoning
from prover.render.answer import Answer
from prover.render.steps import Field, Step, Table, Verdict
from prover.syntax.reader import read_statement

if TYPE_CHECKING:
    from prover.api.games.every_heap import SolvedHeaps

_every_heap = lazily("prover.api.games.every_heap")

_PROTOCOL = ("start", "turn", "moves", "after", "payoff")


class SolvedGame(Answer):
    """`value` is "X", "O", "draw", or None at a limit. `checked` says that the kernel replayed `strategies`."""

    def __init__(self, game: Any, solution: Solution | None, method: str, strategies: list[Any], notes: list[str]):
        self._game, self._method, self.strategies, self.notes = game, method, strategies, notes
        self.value: Outcome | None = solution.value if solution else None
        self.checked = bool(strategies)
        self._limit: float | None = None  # seconds, for the explanation
        self.best_moves, self.line, self.moves = solution[1:] if solution else ([], [], [])

    @property
    def certificate(self) -> dict[str, Any] | None:
        """What `prover.check` verifies. Only a built-in game has a name by which a statement can speak of it."""
        if not (self.checked and isinstance(self._game, BuiltIn)):
            return None
        statement = read_statement(f"value({self._game}) = {self.value}")
        return certificate_of(statement, "proved", {"rule": "strategy", "strategies": self.strategies})

    def as_dict(self) -> dict[str, Any]:
        found = {"value": self.value, "checked": self.checked, "best_moves": [*map(move_json, self.best_moves)]}
        values = {"moves": {str(move): value for move, value in self.moves}} if self.moves else {}
        return found | values | {"line": [*map(move_json, self.line)], "notes": self.notes}

    def _exit_status(self) -> int:
        return 0 if self.value else 3

    def _steps(self, explain: bool) -> list[Step]:
        is_drawable = isinstance(self._game, BuiltIn)
        steps: list[Step] = [figure(self._game, self._game.start())] if is_drawable else []
        if self.value is None:
            return [*steps, Verdict("unknown", "; ".join(self.notes))]
        trust = "checked by the kernel" if self.checked else "not checked: it rests on the word of that search"
        steps += [Field("value", [self.value]), Verdict("proved", f"by {self._method}; {trust}")]
        if self.line:
            steps.append(Field("best moves" if self.moves else "a best move", [listed(self.best_moves)]))
            steps.append(Field("best play", [listed(self.line)]))
        steps += [Field("note", [note]) for note in self.notes]
        if self.moves:
            steps.append(Table(["move", "value"], [[str(move), value] for move, value in self.moves]))
        faults: list[str] = []
        with dispensable("The explanation", faults):
            steps += reasoning(self._game, self.strategies, Budget(self._limit)) if explain and is_drawable else []
        return steps + [Field("note", [fault]) for fault in faults]


def solve_game(
    game: Any,
    *,
    all_moves: bool = False,
    timeout: float | None = DEFAULT_SECONDS,
    progress: Callable[[int], None] | None = None,
) -> "SolvedGame | SolvedHeaps":
    """The value of a game, given as rules or as a name such as "tictactoe after 5".

    >>> solved = solve_game("nim(3, 4, 5)")
    >>> solved.value, solved.checked, solved.best_moves
    ('X', True, [1:2])

    For a subtraction game without a heap, it gives the heaps at which the player to move loses.

    >>> solve_game("subtraction(1, 3, 4)").condition
    'n mod 7 = 0 or n mod 7 = 2'
    """
    budget = Budget(timeout)
    with own_errors():
        rules = game_named(game, every_heap=True) if isinstance(game, str) else _rules(game)
        if isinstance(rules, Subtraction) and rules.heap is None:
            of_every_heap: SolvedHeaps = _every_heap.solve_every_heap(rules, budget)
            return of_every_heap
        solver, clock = solver_for(rules), clock_of(budget, progress)
        known = ""
        try:
            value = value_of(solver, rules.start(), clock)
            known = f"; the search found the value {value}, but not that of each move"
            strategies, notes = certify(solver, answers_for(value), clock.share(0.5 if all_moves else 0.9))
            if strategies and not _bears_out(rules, strategies, value, budget.sparing(0.5 if all_moves else 0.9)):
                strategies, notes = [], ["the kernel could not finish its replay in time"]
            solution = solution_of(solver, value, all_moves, clock)
        except Stopped as reason:
            return SolvedGame(rules, None, solver.method, [], [f"{reason} after {clock.positions:,} positions{known}"])
    solved = SolvedGame(rules, solution, solver.method, strategies, [*map(sentence, notes)])
    solved._limit = timeout
    return solved


def check_strategies(game: Any, strategies: Any, value: str, *, timeout: float | None = DEFAULT_SECONDS) -> bool:
    """Replay the strategies of `solve_game` against the rules. True if they show that the game has this value."""
    try:
        with own_errors():
            return _bears_out(_rules(game), strategies, value, Budget(timeout))
    except InputError:
        raise
    except (Rejected, *MALFORMED):
        return False


def _bears_out(rules: Any, strategies: Any, value: str, budget: Budget) -> bool:
    # The kernel takes short cuts for rules with `lines`, which are sound for `Board` alone.
    plain = rules if type(rules) is Board else SimpleNamespace(**{name: getattr(rules, name) for name in _PROTOCOL})
    try:
        return possible_outcomes(plain, {"strategies": strategies}, budget) == {value}
    except GaveUp:
        return False


def _rules(game: Any) -> Any:
    if isinstance(game, str):
        return game_named(game)
    if missing := [name for name in _PROTOCOL if not callable(getattr(game, name, None))]:
        raise InputError(f"the game has no method `{missing[0]}`", f"a game has {', '.join(_PROTOCOL)}")
    return game


def game_named(text: str, every_heap: bool = False) -> BuiltIn:
    with own_errors(text):
        return parse_game(text, every_heap=every_heap)


def move_json(move: Any) -> Any:
    return move if type(move) is int else str(move)


@contextmanager
def own_errors(text: str = "") -> Iterator[None]:
    """Turn the errors of `games` into ours. `text` is what their places refer to."""
    try:
        yield
    except GameError as error:
        start, end = error.span or (0, 0)
        place: dict[str, Any] = {"text": text, "column": start + 1, "width": end - start} if error.span else {}
        raise InputError(error.message, error.hint, **place) from None
    except Stopped as reason:
        raise LimitReached(str(reason)) from None
