"""Finds the natural numbers at which a statement holds, from its values, and proves that there are no others."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from enum import Enum
from typing import NamedTuple

from prover.base.budget import SECOND, Budget
from prover.base.errors import GaveUp
from prover.deciding.pipeline import decide
from prover.deciding.result import Result
from prover.discovery.bounds_and_residues import Truths, condition_of
from prover.discovery.read_back import as_read_back
from prover.kernel.arithmetic import Undefined
from prover.methods import Method
from prover.methods.numbers import periodic
from prover.methods.numbers.patterns import Pattern, shortest_pattern
from prover.methods.numbers.sampling import Sampler
from prover.methods.planning import plan
from prover.terms.nodes import Op, Term, equal, joined
from prover.terms.statement import Statement

_FEWEST_VALUES, _MOST_VALUES = 200, 12_000
_SPARE_VALUES = 40  # beyond two lengths of a pattern, these make it worth a mention though it is not proved
_FARTHEST, _FARTHEST_WITH_SUMS = 10**30, 700
_MOST_CHANGES = 4
_STEPS_A_VALUE = 20_000
_WORK_OF_THE_VALUES, _WORK_OF_FAR_VALUES = 3 * SECOND, SECOND / 4
_OSCILLATING = (Op.MOD, Op.DIVIDES, Op.CONGRUENT, Op.SIN, Op.COS, Op.TAN, Op.WORD)


class Status(Enum):
    """Of a statement at one number."""

    HOLDS = "yes"
    FAILS = "no"
    UNDEFINED = "no value"
    EXCLUDED = "excluded"  # by a hypothesis


class Candidate(NamedTuple):
    """A condition that fits so many first values, with what became of the claim that it is equivalent."""

    condition: Term
    pattern: Pattern[Status]
    values: int
    result: Result

    @property
    def is_proved(self) -> bool:
        return self.result.verdict == "proved"

    @property
    def is_plausible(self) -> bool:
        return self.result.verdict == "unknown" and self.values >= 2 * self.pattern.length + _SPARE_VALUES


class ConditionSearch:
    """For a statement whose one name is a natural number."""

    def __init__(self, statement: Statement, budget: Budget) -> None:
        self.statement, self.budget = replace(statement, source=""), budget
        (self.name,) = statement.variables
        self.statuses: list[Status] = []  # at 0, 1, 2, ...
        self.stopped = ""  # why there are no more of them
        self._premise = joined(Op.AND, statement.premises)
        self._sampler = Sampler(statement.recurrences, budget, _STEPS_A_VALUE)

    def run(self, methods: Sequence[Method] | None = None) -> Candidate | None:
        """`methods` take the place of all that may prove the equivalence."""
        wanted = self._values_needed()
        while True:
            self._extend(wanted)
            if Status.HOLDS not in self.statuses and Status.FAILS not in self.statuses:
                return None
            pattern = shortest_pattern(self.statuses)
            has_more = not self.stopped and wanted < _MOST_VALUES
            if has_more and wanted < 2 * pattern.length + _SPARE_VALUES:
                wanted *= 2
                continue
            if len(self.statuses) < 2 * pattern.length:
                return None
            changes = self._far_changes(pattern)
            if changes and has_more and changes[0] < _MOST_VALUES / 2:
                wanted = 2 * changes[0] + _SPARE_VALUES
                continue
            if changes and (pattern.period > 1 or len(changes) > _MOST_CHANGES or self._may_oscillate()):
                return None
            candidate = self._candidate(pattern, changes, methods)
            world = candidate.result._world
            miss = world.values[self.name] if world else -1
            if not (has_more and wanted <= miss < _MOST_VALUES / 2):
                return candidate
            wanted = 2 * miss + _SPARE_VALUES

    def _values_needed(self) -> int:
        """A remainder may take long to be 0 again, and so look as if it never will."""
        if self.statement.subject == "numbers":
            with suppress(GaveUp):
                start, period, _ = periodic.horizon_of(self.statement.goal, self.statement, self.budget.share(0.3))
                return max(_FEWEST_VALUES, 2 * (start + period) + _SPARE_VALUES)
        return _FEWEST_VALUES

    def _extend(self, count: int) -> None:
        self._sampler.budget = self.budget.share(0.3, work=_WORK_OF_THE_VALUES)
        try:
            while len(self.statuses) < min(count, _MOST_VALUES):
                self.statuses.append(self._status(len(self.statuses)))
        except GaveUp as reason:
            self.budget.check(0)
            self.stopped = str(reason)

    def _status(self, n: int) -> Status:
        point = {self.name: n}
        try:
            if not self._sampler.value(self._premise, point):
                return Status.EXCLUDED
            return Status.HOLDS if self._sampler.value(self.statement.claim, point) else Status.FAILS
        except Undefined:
            return Status.UNDEFINED

    def _far_changes(self, pattern: Pattern[Status]) -> list[int]:
        """Where the values leave the pattern or come back to it, as far as doubling and bisection can tell."""
        self._sampler.budget = self.budget.share(0.1, work=_WORK_OF_FAR_VALUES)
        changes: list[int] = []

        def has_changed(n: int) -> bool:
            return (self._status(n) is not pattern.at(n)) != len(changes) % 2

        has_sums = any(term.op in (Op.SUM, Op.PRODUCT) for term in self.statement.terms)
        low, farthest = len(self.statuses) - 1, _FARTHEST_WITH_SUMS if has_sums else _FARTHEST
        with suppress(GaveUp):
            while low < farthest and len(changes) <= _MOST_CHANGES:
                high = 2 * low + 1
                if has_changed(high):
                    try:
                        while high - low > 1:
                            middle = (low + high) // 2
                            low, high = (low, middle) if has_changed(middle) else (middle, high)
                    finally:
                        changes.append(high)  # the pattern is wrong, even if there is no time to say just where
                low = high
        return changes

    def _may_oscillate(self) -> bool:
        return any(term.op in _OSCILLATING for term in self.statement.terms)

    def _candidate(self, pattern: Pattern[Status], changes: list[int], methods: Sequence[Method] | None) -> Candidate:
        """Where the statement has no value it does not hold. The equivalence has none either, and leaves that out."""
        condition = condition_of(_where(pattern, Status.HOLDS), self.name, self.budget, changes)
        conditions = self.statement.conditions
        if Status.UNDEFINED in self.statuses:
            guard = condition_of(_where(pattern, Status.HOLDS, Status.FAILS), self.name, self.budget)
            conditions = (guard, *conditions)
        equivalence = replace(self.statement, claim=equal(self.statement.claim, condition), conditions=conditions)
        equivalence = as_read_back(equivalence, self.budget)
        if methods is None:
            own = [periodic.METHOD] if equivalence.subject == "numbers" else []
            methods = [*own, *plan(equivalence, "auto", self.budget)]
        result = decide(equivalence, self.budget, strict=True, methods=methods)
        return Candidate(condition, pattern, len(self.statuses), result)


def _where(pattern: Pattern[Status], *wanted: Status) -> Truths:
    lead_in, cycle = (tuple(None if each is Status.EXCLUDED else each in wanted for each in part) for part in pattern)
    return Pattern(lead_in, cycle)
