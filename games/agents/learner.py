"""An agent that learns a board game by playing it."""

import json
import math
from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from games.clock import Clock
from games.game import GameError, is_over
from games.native import learning
from games.native.bits import fits_in_a_word, layout_of, moves_of, playable, words_of
from games.native.learning import ENTRY, SITUATIONS, Lesson, Model
from games.native.machine import CompiledMachine, Machine
from games.rules.board import Board, Stones, mask_of
from games.rules.notation import parse_game

FORMAT = 1
METHODS = ("patterns", "table")
OPPONENTS = ("random", "win-block", "self")  # in the order of the loop's numbers for them
MAX_GAMES = 100_000_000  # in one run
MAX_ENTRIES = 2_000_000
PLAIN_WORK = 500_000  # games times cells times lines, which take less time than loading Numba
CURVE_POINTS = 100  # for each run
_MOST_AT_ONCE = 10_000  # games


class Trial(NamedTuple):
    """A stretch of training: the games played in all by its end, and the learner's shares within it."""

    games: int
    win: float
    draw: float
    loss: float


class Learner:
    """`method` is "patterns" or "table". With `base` it wins or blocks whenever it can, and learns only the rest.

    With `symmetry`, a table holds one position of each symmetric kind. Called on a position, it gives its best moves.

    >>> from games.rules import tictactoe
    >>> learner = Learner(tictactoe())
    >>> learner.train(500, seed=1).loss < 0.05
    True
    """

    def __init__(self, game: Any, method: str = "patterns", *, base: bool = True, symmetry: bool = True) -> None:
        if type(game) is not Board:
            raise GameError(f"the learners need a board with lines, and {game} has none", "try `polar(8)`")
        if method not in METHODS:
            raise GameError(f"there is no learner `{method}`", "the learners are patterns and table")
        self.game, self.method, self.base, self.symmetry = game, method, base, symmetry
        self.games = 0
        self.curve: list[Trial] = []
        self.recent: Trial | None = None  # the last tenth of the latest run
        self._layout = layout_of(game, game.symmetries if symmetry and method == "table" else game.symmetries[:1])
        self._length = max((line.bit_count() for line in game.lines), default=0)
        self._weights = [0.0] * (SITUATIONS + game.size + len(game.directions) * 2 * (self._length + 1))
        self._entries: list[int] = []
        self._player: Model | None = None

    def __call__(self, position: Stones) -> list[int]:
        if self._player is None:
            self._player = self._model(Machine(), 0)
            learning.index_entries(self._player)
        layout, (me, you) = self._layout, words_of(self.game, position)
        moves = learning.urgent(layout, me, you) if self.base else playable(layout, me | you)
        return moves_of(layout, learning.best(layout, self._player, me, you, moves))

    def train(
        self,
        games: int,
        *,
        seed: int = 0,
        against: str = "win-block",
        player: int = 0,
        timeout: float | None = None,
        progress: Callable[[int], None] | None = None,
    ) -> Trial:
        """Play more games, and return the last tenth of them. After `Stopped` or Ctrl-C, what was learned is kept."""
        if not 1 <= games <= MAX_GAMES:
            raise GameError(f"cannot train on {games:,} games", f"give a number from 1 to {MAX_GAMES:,}")
        if against not in OPPONENTS:
            raise GameError(f"cannot train against `{against}`", f"the trainers are {', '.join(OPPONENTS)}")
        if is_over(self.game, self.game.start()):
            raise GameError(f"play is over in {self.game}", "start from an earlier position")
        is_long = games * self.game.size * (len(self.game.lines) + 4 * self._layout.symmetry_count) > PLAIN_WORK
        machine = CompiledMachine() if is_long and fits_in_a_word(self.game) else Machine()
        return self._train_on(machine, games, seed, against, player, Clock(timeout or None, progress))

    def to_json(self) -> str:
        options = {"game": self.game.name, "method": self.method, "base": self.base, "symmetry": self.symmetry}
        learned = {"games": self.games, "curve": self.curve, "weights": self._weights, "table": self._entries}
        return json.dumps({"kind": "agent", "format": FORMAT} | options | learned, separators=(",", ":")) + "\n"

    @classmethod
    def from_json(cls, text: str, game: Any) -> "Learner":
        """The agent that `to_json` wrote for this game. Raises `GameError` if it is damaged, or for another game."""
        try:
            data = json.loads(text)
        except (ValueError, RecursionError):
            raise _damaged("it is not complete JSON") from None
        if not isinstance(data, dict) or data.get("kind") != "agent" or type(data.get("format")) is not int:
            raise _damaged("it lacks the heading of one")
        if data["format"] != FORMAT:
            raise GameError(f"this version reads agents of format {FORMAT} only", "install a newer version")
        kinds = {"game": str, "method": str, "base": bool, "symmetry": bool, "games": int}
        for key, kind in (kinds | dict.fromkeys(("curve", "weights", "table"), list)).items():
            if type(data.get(key)) is not kind:
                raise _damaged(f"its `{key}` is missing or of the wrong kind")
        try:
            own = parse_game(data["game"])
        except GameError:
            raise _damaged("it names no game") from None
        if type(own) is not Board or type(game) is not Board or (own.shape, own.lines) != (game.shape, game.lines):
            raise GameError(f"this agent was trained for {own}, not for {game}", f"use it on `{own}`, or train another")
        learner = cls(game, data["method"], base=data["base"], symmetry=data["symmetry"])
        learner._restore(data)
        return learner

    def _restore(self, data: dict[str, Any]) -> None:
        """Compiled code checks no bounds, so everything is checked here."""
        weights, entries, curve = data["weights"], data["table"], data["curve"]
        if len(weights) != len(self._weights) or not all(type(w) is float and math.isfinite(w) for w in weights):
            raise _damaged("its weights do not fit the board")
        if len(entries) % ENTRY or len(entries) > MAX_ENTRIES * ENTRY or not set(map(type, entries)) <= {int}:
            raise _damaged("its table is not one of whole numbers, four to a row")
        for you, me, visits, points in zip(*[iter(entries)] * ENTRY, strict=True):
            if (
                (you | me) & ~self._layout.full
                or you & me
                or not 0 <= points <= learning.WIN_POINTS * visits < 1 << 53
                or not visits
            ):
                raise _damaged("its table holds an impossible row")
        shapes = (list(map(type, trial)) if isinstance(trial, list) else [] for trial in curve)
        if not 0 <= data["games"] < 1 << 31 or any(shape != [int, float, float, float] for shape in shapes):
            raise _damaged("its record of games is impossible")
        self._weights, self._entries, self.games = weights, entries, data["games"]
        self.curve = [Trial(*trial) for trial in curve]

    def _train_on(self, machine: Machine, games: int, seed: int, against: str, player: int, clock: Clock) -> Trial:
        board, start = self.game, self.game.start()
        layout, model = machine.layout(self._layout), self._model(machine, games)
        state, results = model.state, bytearray()
        state[learning.RANDOM] = Random(f"{seed}:{self.games}").randrange(1, learning.MODULUS)
        # Self-play starts from random moves. A table explores by itself: a move that loses falls below the untried.
        curiosity = 1000 if against == "self" else 0 if self.method == "table" else 30
        me, you = map(machine.word, words_of(board, start))
        room = machine.zeros(2 * board.size), machine.zeros(_MOST_AT_ONCE)
        lesson = Lesson(me, you, player ^ board.turn(start), OPPONENTS.index(against), curiosity, *room)

        def collect() -> int:
            played, state[learning.RESULTS] = int(state[learning.RESULTS]), 0
            results.extend(machine.masks(lesson.results[:played]))
            return played

        try:
            while len(results) < games:
                clock.tick(0)
                most = min(games - len(results), _MOST_AT_ONCE)
                machine.run_slice(learning.train, (layout, model, lesson), clock, most)
                clock.positions += collect()
        finally:
            collect()
            self._weights, self._player = [float(weight) for weight in model.weights], None
            self._entries = machine.masks(model.entries[ENTRY : state[learning.TAIL]])
            recent = self._note(results)
        return recent

    def _note(self, results: bytearray) -> Trial:
        def trial(begin: int, end: int) -> Trial:
            shares = (results.count(points, begin, end) / max(1, end - begin) for points in (2, 1, 0))
            return Trial(self.games + end, *shares)

        step = max(1, math.ceil(len(results) / CURVE_POINTS))
        self.curve += [trial(begin, min(begin + step, len(results))) for begin in range(0, len(results), step)]
        self.recent = trial(len(results) - math.ceil(len(results) / 10), len(results))
        self.games += len(results)
        return self.recent

    def _model(self, machine: Machine, games: int) -> Model:
        """What has been learned, laid out for the loop, with room for so many more games."""
        board, uses_table, known = self.game, self.method == "table", len(self._entries)
        rows = 1 + min(MAX_ENTRIES, known // ENTRY + uses_table * games * board.size)
        entries = machine.zeros(rows * ENTRY)
        entries[ENTRY : ENTRY + known] = machine.array(self._entries)
        state = machine.zeros(learning.STATE)
        state[learning.GAMES], state[learning.INDEXED], state[learning.TAIL] = self.games, ENTRY, ENTRY + known
        family = {mask_of(line): number for number, lines in enumerate(board.directions) for line in lines}
        return Model(
            uses_table=int(uses_table),
            uses_base=int(self.base),
            length=self._length,
            offsets=machine.array([SITUATIONS + family[line] * 2 * (self._length + 1) for line in board.lines]),
            weights=machine.array(self._weights, float),
            entries=entries,
            index=machine.zeros(2 << rows.bit_length()),
            state=state,
            worths=machine.array([0.0] * len(self._layout.lines_through), float),
            threatened=machine.zeros(len(self._layout.lines_through)),
            counts=machine.zeros(len(self._weights)),
            ties=machine.zeros(1 + 2 * self._layout.symmetry_count),
        )


def _damaged(cause: str) -> GameError:
    return GameError(f"this is not a trained agent, or it is damaged: {cause}", "train a new one, in another file")
