"""Deadlines. Every loop whose length the input controls looks at one."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic
from typing import TypeVar

from prover.base.errors import InputError, LimitReached, OutOfTime

DEFAULT_SECONDS = 30.0

T = TypeVar("T")


class Budget:
    """A deadline `seconds` from now. None or 0 means no deadline."""

    __slots__ = ("deadline", "limit")

    def __init__(self, seconds: float | None = None) -> None:
        if seconds is not None and not seconds >= 0:
            raise InputError(f"a time limit cannot be {seconds}", "give a number of seconds, or 0 for no limit")
        self.limit = seconds or math.inf  # the user's, also in a share
        self.deadline = monotonic() + self.limit

    def check(self) -> None:
        if monotonic() > self.deadline:
            raise OutOfTime("the time limit was reached")

    def paced(self, items: Iterable[T]) -> Iterator[T]:
        """The items, with a look at the deadline now and then, for a long loop whose steps are short."""
        for place, item in enumerate(items):
            if place % 1024 == 1023:
                self.check()
            yield item

    def remaining(self) -> float:
        """Seconds left: 0 once the deadline has passed, and infinity without one."""
        return max(0.0, self.deadline - monotonic())

    def as_timeout(self) -> float:
        """What is left, for a `timeout`, to which 0 would mean no limit."""
        return self.remaining() or 1e-9

    def share(self, fraction: float = 1.0, at_most: float = math.inf) -> "Budget":
        """A budget for one attempt: a fraction of the time that is left, and at most so many seconds."""
        part = Budget(self.limit)
        part.deadline = min(self.deadline, monotonic() + min(self.remaining() * fraction, at_most))
        return part


class Effort(Budget):
    """A budget that also counts its checks, so that a short search ends at the same place on any machine."""

    __slots__ = ("steps",)

    def __init__(self, budget: Budget, steps: float) -> None:
        self.deadline, self.limit, self.steps = budget.deadline, budget.limit, steps

    def check(self) -> None:
        self.steps -= 1
        if self.steps < 0:
            raise LimitReached("the values take too many steps to compute")
        super().check()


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
