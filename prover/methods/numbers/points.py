"""Where to look for a counterexample: the points of a statement's domain, simplest first."""

import math
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import count, islice

from prover.base.budget import Budget
from prover.base.errors import BudgetSpent, GaveUp
from prover.kernel.arithmetic import Undefined
from prover.kernel.evaluate import Value
from prover.kernel.leaves.finite import MIRRORED
from prover.methods.numbers.sampling import Point, Sampler
from prover.methods.turns import to_the_end
from prover.terms.codec import number_text
from prover.terms.nodes import Op, Term, make
from prover.terms.sorts import PROPOSITION
from prover.terms.statement import Statement
from prover.terms.walk import conjuncts, subterms


class Axis:
    """The values of one name between the constant bounds that the conditions give it, in order of simplicity."""

    def __init__(self, statement: Statement, name: Term, sampler: Sampler) -> None:
        premises = list(_premises(statement))
        sets = [part.args[1] for part in premises if part.op is Op.IN and part.args[0] is name]
        domains = {statement.domains.get(name.data), *("Z" if each.op is Op.RANGE else each.data for each in sets)}
        self.name, self.whole = name, not domains.isdisjoint(("N", "Z"))
        self.low: Value = 0 if "N" in domains else -math.inf
        self.high: Value = math.inf
        for guard in (part for part in premises if part.op in MIRRORED):
            left, right = guard.args
            for side, op, limit in (left, guard.op, right), (right, MIRRORED[guard.op], left):
                if side is name and not any(part.op in (Op.VAR, Op.CALL) for part in subterms(limit)):
                    self._narrow(op, sampler.value_or_none(limit, dict.fromkeys(statement.variables, 0)))
        self._source = iter((False, True)) if name.sort == PROPOSITION else self._values()
        self._known: list[Value] = []

    def _narrow(self, op: Op, limit: Value) -> None:
        if not isinstance(limit, int | Fraction):
            return
        if op in (Op.EQ, Op.GE, Op.GT):
            low = (math.floor(limit) + 1 if op is Op.GT else math.ceil(limit)) if self.whole else limit
            self.low = max(self.low, low)
        if op in (Op.EQ, Op.LE, Op.LT):
            high = (math.ceil(limit) - 1 if op is Op.LT else math.floor(limit)) if self.whole else limit
            self.high = min(self.high, high)

    def allows(self, value: Value) -> bool:
        return bool(self.low <= value <= self.high and (value.denominator == 1 or not self.whole))

    def __getitem__(self, rank: int) -> Value:
        """None when there are not that many values."""
        while len(self._known) <= rank:
            self._known.append(next(self._source, None))
        return self._known[rank]

    def _values(self) -> Iterator[Value]:
        if self.low >= self.high:
            if self.low == self.high:
                yield self.low
            return
        origin = min(max(0, self.low), self.high)
        if self.whole:
            for distance in count():
                inside = [
                    v for v in dict.fromkeys([origin + distance, origin - distance]) if self.low <= v <= self.high
                ]
                if not inside:
                    return
                yield from inside
        unit = 1 if self.high == math.inf or self.low == -math.inf else min(1, self.high - self.low)
        for offset in _rationals():
            value = Fraction(origin + offset * unit)
            if self.low <= value <= self.high:
                yield value.numerator if value.denominator == 1 else value


def _premises(statement: Statement) -> Iterator[Term]:
    """What the claim assumes. A member of a range lies between its ends."""
    premises, claim = list(statement.conditions), statement.claim
    while claim.op is Op.IMPLIES:
        premise, claim = claim.args
        premises.append(premise)
    for part in (part for premise in premises for part in conjuncts(premise)):
        yield part
        if part.op is Op.IN and part.args[1].op is Op.RANGE:
            member, (low, high) = part.args[0], part.args[1].args
            yield from (make(Op.GE, member, low), make(Op.LE, member, high))


def _rationals() -> Iterator[Fraction]:
    """0, 1, -1, 2, -2, 1/2, -1/2, 3, ...: each once, by the larger of numerator and denominator."""
    yield from map(Fraction, (0, 1, -1))
    for height in count(2):
        for other in range(1, height):
            if math.gcd(height, other) == 1:
                for value in Fraction(height, other), Fraction(other, height):
                    yield from (value, -value)


def points(axes: Sequence[Axis]) -> Iterator[Point]:
    """Every combination of values once, in order of the sum of their ranks."""
    layer = {(0,) * len(axes): 0}
    while layer := {r: at for r, at in layer.items() if all(a[k] is not None for a, k in zip(axes, r, strict=True))}:
        following: dict[tuple[int, ...], int] = {}
        for ranks, last_raised in layer.items():
            yield {axis.name: axis[rank] for axis, rank in zip(axes, ranks, strict=True)}
            for place in range(last_raised, len(axes)):
                following[(*ranks[:place], ranks[place] + 1, *ranks[place + 1 :])] = place
        layer = following


def narrowed(statement: Statement, *conditions: Term) -> Statement:
    return replace(statement, conditions=(*statement.conditions, *conditions), source="")


def holds_at(statement: Statement, sampler: Sampler, point: Point, patient: bool = True) -> bool | None:
    """False where the statement is false or undefined. Beyond a limit it is None if `patient`, and otherwise raises."""
    try:
        return bool(sampler.value(statement.goal, point))
    except Undefined:
        return False
    except GaveUp as reason:
        if isinstance(reason, BudgetSpent) or not patient:
            raise
        return None


class Scan:
    """A search of the points in order, which can be taken up again."""

    def __init__(self, statement: Statement, budget: Budget, steps_a_point: float) -> None:
        self.statement, self.sampler = statement, Sampler(statement.recurrences, budget, steps_a_point)
        self.axes = [Axis(statement, name, self.sampler) for name in statement.variables]
        self.passed = self.skipped = 0
        self._unbroken = 0  # how many points passed before any was skipped
        self._points = points(self.axes)

    def run(self, steps: float, most_points: int) -> Point | None:
        """The next counterexample, if one comes within so much more work."""
        return to_the_end(self.in_turns(steps, most_points))

    def in_turns(self, steps: float, most_points: int) -> Generator[None, None, Point | None]:
        limit = self.sampler.spent + steps
        for point in islice(self._points, most_points):
            holds = holds_at(self.statement, self.sampler, point)
            if holds is False:
                return point
            if holds:
                self.passed += 1
            else:
                self.skipped += 1
            if not self.skipped:
                self._unbroken += 1
            if self.sampler.spent > limit or self.skipped > 20 + self.passed:
                break
            yield
        return None

    def progress(self) -> str:
        if len(self.axes) == 1 and self.axes[0].whole and self._unbroken:
            ends = [self.axes[0][rank] for rank in (0, max(0, self._unbroken - 2), self._unbroken - 1)]
            return f"it holds for {self.axes[0].name.data} from {number_text(min(ends))} to {number_text(max(ends))}"
        return f"it holds at the {self.passed:,} points tried" if self.passed else "no point could be evaluated"
