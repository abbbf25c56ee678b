"""Holds Z3 to a budget. Z3 counts its own work, as `rlimit`. This module is for the child process."""

import math
from typing import Any

import z3

from prover.base.budget import Budget

_LARGEST_OPTION = 2**32 - 1
_WORK_A_CALL = 20


class Metered:
    """A solver whose work is charged at `rate` of Z3's counts to the unit.

    Z3 counts for a whole context, so the solver has one of its own, or takes it over from an `earlier` one.
    """

    def __init__(self, solver: z3.Solver | z3.Optimize, rate: float, earlier: "Metered | None" = None) -> None:
        self._solver, self._rate = solver, rate
        self._charged: int = earlier._charged if earlier else 0

    def check(self, budget: Budget, *assumptions: Any, work: float = math.inf) -> z3.CheckSatResult:
        """Raises if the budget runs out. Past so much `work` the answer is unknown, and the solver can go on later."""
        budget.check(_WORK_A_CALL)
        counts = min(work, budget.allowance) * self._rate + 1
        self._solver.set(rlimit=_as_option(counts), timeout=_as_option(1000 * budget.remaining()) or _LARGEST_OPTION)
        answer = self._solver.check(*assumptions)
        total = self._solver.statistics().get_key_value("rlimit count")
        budget.charge((total - self._charged) / self._rate)
        self._charged = total
        if answer == z3.unknown:
            budget.check(0)
        return answer


def _as_option(limit: float) -> int:
    """To Z3, 0 means no limit."""
    return math.floor(limit) + 1 if limit < _LARGEST_OPTION else 0
