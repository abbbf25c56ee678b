"""The proof of a game's value in words and boards, read from its strategies."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from typing import Any, NamedTuple

from games import pictures
from games.game import PLAYERS, is_over, outcome
from games.rules.heaps import Nim
from games.rules.subtraction import Subtraction
from games.search.threats import blocks, wins
from prover.base.budget import Budget
from prover.kernel.leaves.strategy import Replay, replay_of
from prover.methods.finding import Finding
from prover.proofs import nim, subtraction
from prover.render.drawing import Disc, Drawing, Label, Path
from prover.render.steps import Field, Figure, Section, Step, Table, say
from prover.terms.statement import Statement

MOST_LINES = 60  # of play; a longer proof is summarised
MOST_BOARDS = 4  # cases that each get a board
MOST_CASES = 24
MOST_MOVES = 40  # shown of one line

_LABELS = {"value": "true value", "line": "best play"}
_BOUND = (
    "The weight is that of Erdős and Selfridge. Each line still open to the attacker weighs 1/2^n when n of its cells"
    " are free. A defender who is to move at a total below 1, or has just moved at a total below 1/2, keeps it below 1"
    " by always taking the heaviest cell. A full line would weigh 1, so the attacker never fills one."
)


class _Play(NamedTuple):
    moves: tuple[Any, ...]
    position: Any


def summary(statement: Statement, finding: Finding, budget: Budget) -> list[Step]:
    """A refuted claim comes with the true value, and a line of best play."""
    return [Field(_LABELS[key], [text]) for key, text in (finding.counterexample or {}).items()]


def explain(statement: Statement, finding: Finding, budget: Budget) -> list[Step]:
    strategies = finding.evidence["strategies"] if finding.evidence else []
    return [figure(statement.game, statement.game.start()), *reasoning(statement.game, strategies, budget)]


def reasoning(game: Any, strategies: list[Any], budget: Budget) -> list[Step]:
    if is_over(game, game.start()):
        return [say("Play is over, so there is nothing to search.")]
    if isinstance(game, Nim):
        return nim.reasoning(game)
    if isinstance(game, Subtraction):
        return subtraction.reasoning(game)
    if not strategies:
        return [say("The search found this value, but gave no strategy small enough to replay.")]
    steps: list[Step] = []
    if len(strategies) == 2:
        steps.append(say("Each player has a strategy that never loses, so best play is a draw."))
    steps.append(say("Below, ! marks a forced block: any other move would lose at once."))
    tellers = [_Teller(replay_of(game, strategy, budget)) for strategy in strategies]
    steps += [teller.section() for teller in tellers]
    if any(teller.used_the_bound for teller in tellers):
        steps.append(say(_BOUND))
    return steps


def figure(game: Any, position: Any, caption: str = "") -> Figure:
    width, height, parts = pictures.picture(game, position)
    shapes: list[Path | Disc | Label] = []
    for part in parts:
        match part:
            case pictures.Segment(start, end, colour, pen):
                shapes.append(Path([start, end], stroke=colour, width=pen))
            case pictures.Circle():
                shapes.append(Disc(*part))
            case pictures.Number(centre, text):
                shapes.append(Label(centre, text, 11, pictures.FAINT))
    return Figure(Drawing(width, height, shapes), pictures.text(game, position), caption or status(game, position))


def status(game: Any, position: Any) -> str:
    if not is_over(game, position):
        return f"{PLAYERS[game.turn(position)]} to move"
    result = outcome(game.payoff(position))
    return "a draw" if result == "draw" else f"{result} has won"


class _Teller:
    """Walks one strategy as the kernel does, but on the board as it stands, without turning it round."""

    def __init__(self, replay: Replay) -> None:
        self._replay, self._game = replay, replay.rules
        self._player, self._opponent = PLAYERS[replay.player], PLAYERS[1 - replay.player]
        self.used_the_bound = False

    def section(self) -> Section:
        title = f"{self._player} wins" if self._replay.must_win else f"{self._player} never loses"
        play, steps = _Play((), self._game.start()), list[Step]()
        while len(cases := self._next(play)) == 1 and len(play.moves) < MOST_MOVES:
            play = cases[0]
        if play.moves:
            steps.append(say(f"Play begins {_listed(play.moves)}."))
            steps.append(figure(self._game, play.position))
        if not cases:
            ending = self._ending(play.position)
            return Section(title, [*steps, say(f"{ending[0].upper()}{ending[1:]}.")])
        is_short = len(list(islice(self._lines(play), MOST_LINES + 1))) <= MOST_LINES
        merged = ", up to symmetry" if len(cases) < len(self._game.moves(play.position)) else ""
        steps.append(say(f"{self._opponent} has {len(cases)} moves{merged}."))
        if not is_short:
            steps += self._summary(cases)
        elif len(cases) <= MOST_BOARDS:
            steps += [self._case(case) for case in sorted(cases, key=self._lines_through, reverse=True)]
        else:
            steps.append(self._table(play))
        return Section(title, steps)

    def _case(self, case: _Play) -> Section:
        title, replies = f"{self._opponent} plays {self._named(case.moves[-1])}", self._next(case)
        if not replies:
            return Section(title, [figure(self._game, case.position, self._ending(case.position))])
        answer = f"{self._player} answers {self._named(replies[0].moves[-1])}"
        return Section(title, [figure(self._game, replies[0].position, answer), self._table(replies[0])])

    def _table(self, play: _Play) -> Table:
        rows = [(_listed(line.moves), self._ending(line.position)) for line in self._lines(play)]
        return Table(("play", "and then"), rows)

    def _summary(self, cases: list[_Play]) -> list[Step]:
        rows = []
        for case in cases[:MOST_CASES]:
            replies = self._next(case)
            rows.append((str(case.moves[-1]), str(replies[0].moves[-1]) if replies else self._ending(case.position)))
        more = f"the other {len(cases) - len(rows)} moves, and " if cases[len(rows) :] else ""
        sample = next(self._lines(cases[0]))
        return [
            Table((f"{self._opponent} plays", f"{self._player} answers"), rows),
            say(f"The certificate holds {more}all that follows. One of its lines is {_listed(sample.moves)}."),
            figure(self._game, sample.position, self._ending(sample.position)),
        ]

    def _next(self, play: _Play) -> list[_Play]:
        """The moves that the kernel tries, one of each symmetric kind."""
        game, representative = self._game, self._replay.representative
        standard = representative(play.position)
        wanted = {representative(game.after(standard, move)) for move in self._replay.moves_to_try(standard)}
        moves = game.moves(play.position) if wanted else []
        forced = blocks(game, play.position) if moves else []
        found = []
        for move in forced or moves:
            child = game.after(play.position, move)
            if (kind := representative(child)) in wanted:
                wanted.remove(kind)
                found.append(_Play((*play.moves, f"{move}!" if forced else move), child))
        return found

    def _lines(self, play: _Play) -> Iterator[_Play]:
        stack = [play]
        while stack:
            play = stack.pop()
            onward = self._next(play) if len(play.moves) < 10 * MOST_MOVES else []
            stack += reversed(onward)
            if not onward:
                yield play

    def _ending(self, position: Any) -> str:
        game = self._game
        if is_over(game, position):
            return status(game, position)
        if winning := wins(game, position):
            return f"{self._player} wins with {winning[0]}"
        own, other = position[self._replay.player], position[1 - self._replay.player]
        weight = sum(Fraction(1, 2 ** (line & ~other).bit_count()) for line in game.lines if not line & own)
        if not weight:
            return f"no line is open to {self._opponent}"
        self.used_the_bound = True
        return f"{self._opponent}'s lines weigh only {weight}, with {status(game, position)}"

    def _lines_through(self, case: _Play) -> int:
        stone = sum(case.position) - sum(self._game.start())
        return sum(bool(line & stone) for line in self._game.lines)

    def _named(self, move: Any) -> str:
        """Tic-tac-toe's cells have names."""
        if self._game.shape != ("grid", 3, 3) or not isinstance(move, int):
            return str(move)
        return f"{'the centre' if move == 5 else 'a corner' if move % 2 else 'a side'}, {move}"


def _listed(moves: tuple[Any, ...]) -> str:
    return ", ".join(map(str, moves[:MOST_MOVES])) + (", ..." if len(moves) > MOST_MOVES else "")
