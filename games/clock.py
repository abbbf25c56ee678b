"""Time limits and progress for long searches."""

import math
from collections.abc import Callable
from time import monotonic


class Stopped(Exception):
    """Work ended at a limit on time or size, which the message names."""


class Clock:
    """A deadline `seconds` from now; None for none. `progress` hears how many positions have been searched so far."""

    def __init__(self, seconds: float | None = None, progress: Callable[[int], None] | None = None) -> None:
        self.deadline = math.inf if seconds is None else monotonic() + seconds
        self.positions = 0
        self._progress, self._reported = progress, 0.0

    def tick(self, positions: int = 1) -> None:
        self.positions += positions
        now = monotonic()
        if now > self.deadline:
            raise Stopped("the time limit was reached")
        if self._progress and now > self._reported + 0.1:
            self._reported = now
            self._progress(self.positions)

    def remaining(self) -> float:
        return max(0.0, self.deadline - monotonic())

    def share(self, fraction: float) -> "Clock":
        """A clock for one part of the work, with a fraction of the time that is left."""
        part = Clock(self.remaining() * fraction, self._progress)
        part.positions = self.positions
        return part
