"""The time limit, and counted work. Every loop whose length the input controls calls `check`.

The user's time limit is the only clock on a verdict. Whatever else ends its search is an allowance of work, so that a
statement gets the same one on a slow or busy machine, only later.
"""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic
from typing import TypeVar

from prover.base.errors import InputError, OutOfTime, OutOfWork

DEFAULT_SECONDS = 30.0
SECOND = 100_000  # units of work that take about a second: a loop weights its checks so that a unit is some 10 µs
GROWTH = 4  # of the work allowed, from one round of attempts to the next

T = TypeVar("T")


class _Meter:
    __slots__ = ("work",)

    def __init__(self) -> None:
        self.work = 0.0


class Budget:
    """A deadline `seconds` from now, or none for None or 0. Its shares count their work on one meter.

    >>> budget = Budget(30)
    >>> attempt = budget.share(work=100)
    >>> attempt.check(40)
    >>> attempt.share(0.5).allowance, budget.spent
    (30.0, 40.0)
    """

    __slots__ = ("_end", "_meter", "_source", "deadline", "fell_short", "limit")

    def __init__(self, seconds: float | None = None) -> None:
        if seconds is not None and not seconds >= 0:
            raise InputError(f"a time limit cannot be {seconds}", "give a number of seconds, or 0 for no limit")
        self.limit = seconds or math.inf  # the user's, also in a share
        self.deadline = monotonic() + self.limit
        self.fell_short = False  # its `work` ran out, or a fraction of it did: with more, the outcome might differ
        self._meter = _Meter()
        self._end = math.inf  # the reading of the meter at which the allowance is gone
        self._source: Budget | None = None  # the budget whose `work` this is a fraction of

    def check(self, work: float = 1) -> None:
        """Count so much work. Raises `OutOfWork` past the allowance, and `OutOfTime` past the deadline."""
        meter = self._meter
        meter.work += work
        if meter.work > self._end:
            self.note_shortfall()
            raise OutOfWork("the limit on its work was reached")
        if monotonic() > self.deadline:
            raise OutOfTime("the time limit was reached")

    def charge(self, work: float) -> None:
        """Count work whose result is in hand, and should not be lost to a limit."""
        self._meter.work += work

    def note_shortfall(self) -> None:
        (self._source or self).fell_short = True

    def paced(self, items: Iterable[T]) -> Iterator[T]:
        """The items, with a check now and then, for a long loop whose steps are short."""
        for place, item in enumerate(items):
            if place % 1024 == 1023:
                self.check(100)
            yield item

    @property
    def spent(self) -> float:
        """The work of this budget and of all that it shares a meter with."""
        return self._meter.work

    @property
    def allowance(self) -> float:
        """The work that is left, which is infinite until a share limits it."""
        return max(0.0, self._end - self._meter.work)

    def remaining(self) -> float:
        """Seconds left: 0 once the deadline has passed, and infinity without one."""
        return max(0.0, self.deadline - monotonic())

    def as_timeout(self) -> float:
        """What is left, for a `timeout`, to which 0 would mean no limit."""
        return self.remaining() or 1e-9

    def share(self, fraction: float = 1.0, *, work: float = math.inf) -> "Budget":
        """A budget for one attempt: a fraction of the allowance, which may be infinite, and at most so much work."""
        part, portion = Budget.__new__(Budget), self.allowance * fraction
        part.limit, part.deadline, part.fell_short, part._meter = self.limit, self.deadline, False, self._meter
        part._end = min(self._end, self._meter.work + min(work, portion))
        part._source = None if work < portion else self._source or self
        return part

    def sparing(self, fraction: float) -> "Budget":
        """Stops after a fraction of the time that is left, so that what it has by then can be checked and handed in."""
        part = self.share()
        part.deadline = min(self.deadline, monotonic() + self.remaining() * fraction)
        return part


_running: ContextVar[Budget] = ContextVar("budget")


@contextmanager
def deadline(budget: Budget) -> Iterator[None]:
    """Make this the budget of the thread, for code that cannot take one as an argument, such as operators."""
    token = _running.set(budget)
    try:
        yield
    finally:
        _running.reset(token)


def current_budget() -> Budget:
    return _running.get(None) or Budget()
