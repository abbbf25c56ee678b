"""The search for a finite counterexample, frame by frame. For a first-order statement it finds a smallest universe."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress
from itertools import count, islice

from prover.base.budget import SECOND, Budget
from prover.base.errors import BudgetSpent, GaveUp
from prover.kernel.arithmetic import Undefined
from prover.kernel.evaluate import World
from prover.kernel.leaves.counterexample import is_counterexample
from prover.methods.finding import Finding
from prover.methods.models.countermodels import Countermodels, fixed_numbers
from prover.methods.models.worlds import Frame, frames, refutation
from prover.terms.nodes import Op, Term
from prover.terms.sorts import INDEX, NUMBER, bases
from prover.terms.statement import Statement

METHOD = "a search for a finite model"

_NONE_FOUND = "no small counterexample was found"
_MOST_ELEMENTS = 40
_MOST_FRAMES = 400
_MOST_FRAMES_A_SIZE = 12
_MOST_OPEN_SIZES = 3
_WORK_A_FRAME = 500  # of setting up the solver
_WORK_A_ROUND = 4 * SECOND
_WORK_BELOW = 8 * SECOND
_TOTAL_ARITHMETIC = {Op.VAR, Op.NUMERAL, Op.CARD, Op.ADD, Op.NEG, Op.MUL, Op.ABS}


def countermodel(statement: Statement, budget: Budget) -> Generator[None, None, Finding]:
    """Yields between pieces of work. Raises `GaveUp` when there is nowhere left to look."""
    if statement.is_first_order:
        return (yield from _Sizes(statement, budget).smallest())
    too_large: list[Sequence[int]] = []
    for frame in islice(frames(statement.opened, fixed_numbers(statement)), _MOST_FRAMES):
        extent = [frame.universe, frame.indices, *(abs(int(value)) for value in frame.numbers.values())]
        if any(all(a >= b for a, b in zip(extent, other, strict=True)) for other in too_large):
            continue
        for weighted in (False, True) if _counts(statement) else (False,):
            try:
                if world := (yield from _within(statement, frame, weighted, budget)):
                    return refutation(statement, world, METHOD, budget)
            except BudgetSpent:
                raise
            except GaveUp:
                if not weighted:
                    too_large.append(extent)
            yield None
    raise GaveUp(_NONE_FOUND)


def _counts(statement: Statement) -> bool:
    """Whether one point may stand for many like ones, which a table would tell apart."""
    return not statement.declarations and any(term.op is Op.CARD for term in statement.terms)


def _within(statement: Statement, frame: Frame, weighted: bool, budget: Budget) -> Generator[None, None, World | None]:
    budget.check(_WORK_A_FRAME)
    try:
        for world in Countermodels(statement, frame, weighted, budget).candidates():
            if world and is_counterexample(statement, world):
                return world
            yield None
    except Undefined:
        pass
    return None


class _Sizes:
    """Tries universes of 1, 2, 3, ... elements. A few are open at once, so that a hard one does not hide the next."""

    def __init__(self, statement: Statement, budget: Budget) -> None:
        self._statement, self._budget = statement, budget
        self._unopened = list(range(1, _MOST_ELEMENTS + 1))
        self._open: dict[int, Iterator[None]] = {}
        self._excluded: set[int] = set()
        self._obstacle = ""  # that puts the larger sizes out of reach
        self._best: World | None = None

    def smallest(self) -> Generator[None, None, Finding]:
        while self._best is None:
            if self._unopened and len(self._open) < _MOST_OPEN_SIZES:
                self._open_next()
            if not self._open:
                raise GaveUp(self._account())
            for size in list(self._open):
                if self._best is None:
                    yield from self._round(size)
        with suppress(BudgetSpent):
            self._look_below(self._budget.sparing(0.5).share(0.5, work=_WORK_BELOW))
        finding = refutation(self._statement, self._best, METHOD, self._budget)
        doubtful = self._first_doubtful()
        if doubtful == self._best.universe:
            return finding
        return finding._replace(
            notes=(f"This universe may not be the smallest: one of size {doubtful} is not ruled out.",)
        )

    def _look_below(self, patience: Budget) -> None:
        """Settle the sizes below the best. The statement is refuted, so other searches need no more turns."""
        while self._best and (sizes := [size for size in (*self._open, *self._unopened) if size < self._best.universe]):
            if sizes[0] not in self._open:
                self._open_next()
            for _ in self._round(sizes[0]):
                patience.check(0)

    def _open_next(self) -> None:
        size = self._unopened.pop(0)
        self._open[size] = self._search(size)

    def _round(self, size: int) -> Iterator[None]:
        work = 0.0
        while size in self._open and work < _WORK_A_ROUND:
            before = self._budget.spent
            try:
                next(self._open[size])
            except StopIteration:
                del self._open[size]
            except BudgetSpent:
                raise
            except GaveUp as reason:
                del self._open[size]
                self._obstacle, self._unopened = str(reason), []
            work += self._budget.spent - before
            yield None

    def _search(self, size: int) -> Iterator[None]:
        statement, numbers = self._statement, fixed_numbers(self._statement)
        for frame in islice(frames(statement.opened, numbers, sizes=[size]), _MOST_FRAMES_A_SIZE):
            if world := (yield from _within(statement, frame, False, self._budget)):
                self._best = world
                return
            if self._best is None and _counts(statement):
                try:
                    self._best = yield from _within(statement, frame, True, self._budget.share(work=_WORK_A_ROUND))
                except GaveUp:
                    self._budget.check(0)
        if not numbers and all(map(_is_encoded_exactly, statement.terms)):
            self._excluded.add(size)

    def _first_doubtful(self) -> int:
        return next(size for size in count(1) if size not in self._excluded)

    def _account(self) -> str:
        largest = self._first_doubtful() - 1
        account = f"no universe of size {largest} or less is a counterexample" if largest else _NONE_FOUND
        return f"{account} ({self._obstacle})" if self._obstacle else account


def _is_encoded_exactly(term: Term) -> bool:
    """Whether the term is always defined, and a frame leaves the solver every value of it."""
    if NUMBER in bases(term.sort):
        return term.sort == NUMBER and term.op in _TOTAL_ARITHMETIC
    return term.op not in (Op.DIVIDES, Op.CONGRUENT) and INDEX not in bases(term.sort)
