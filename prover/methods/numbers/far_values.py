"""Look for a counterexample far out: at suspicious points, at growing ones, and then at one after another."""

import math
from collections.abc import Generator, Iterator
from contextlib import nullcontext, suppress
from itertools import islice
from random import Random

from prover.base.budget import SECOND, Budget
from prover.base.errors import BudgetSpent, GaveUp, OutOfWork
from prover.methods.finding import Finding
from prover.methods.numbers import suspects
from prover.methods.numbers.points import Axis, Scan, holds_at, points
from prover.methods.numbers.sampling import Point, Sampler
from prover.methods.numbers.small_values import exhaust, is_finite, refutation
from prover.methods.numbers.smt import is_algebraic
from prover.methods.turns import to_the_end
from prover.terms.sorts import NUMBER
from prover.terms.statement import Statement

Tries = Iterator[Point | None]  # a counterexample, or None for a point that is not one

_STEPS_A_POINT = 150_000
_FIRST_SCAN = 30_000, 1500  # steps and points
_LAST_SCAN = 600_000, 100_000


def attempt(statement: Statement, budget: Budget) -> Finding:
    return to_the_end(search(statement, budget))


def search(statement: Statement, budget: Budget) -> Generator[None, None, Finding]:
    whole, statement = statement, statement.opened
    if not statement.variables:
        return (yield from exhaust(whole, budget))
    scan = Scan(statement, budget, _STEPS_A_POINT)
    try:
        point = yield from scan.in_turns(*_FIRST_SCAN)
        if point is None and (scan.passed or statement.subject == "numbers"):  # else it cannot be evaluated
            point = yield from _leap(statement, scan.axes, budget)
        if point is None and is_finite(whole, budget):
            with suppress(GaveUp) if whole.subject == "general" else nullcontext():  # it may have an endless quantifier
                return (yield from exhaust(whole, budget))
        is_for_z3 = statement.subject == "numbers" and is_algebraic(statement)  # it comes next, and searches better
        if point is None and not is_for_z3:
            point = yield from scan.in_turns(*_LAST_SCAN)
    except BudgetSpent as reason:
        raise type(reason)(f"{reason}; {scan.progress()}") from None
    if point is None:
        raise GaveUp(f"no counterexample; {scan.progress()}")
    return refutation(point, "a search of far values", budget)


def _leap(statement: Statement, axes: list[Axis], budget: Budget) -> Generator[None, None, Point | None]:
    """Try single points. Each kind of point has a share of the work, since one value can cost a lot."""
    origins = list(islice(points(axes), 6 if len(axes) > 1 else 1))
    numbers = [axis for axis in axes if axis.name.sort == NUMBER]
    for kind in _suspected, _growing, _scattered, _congruent:
        with suppress(OutOfWork):
            share = budget.share(0.3, work=4 * SECOND)
            sampler = Sampler(statement.recurrences, share, _STEPS_A_POINT if kind is _suspected else 10_000)
            for point in kind(statement, numbers, origins, sampler):
                if point:
                    return point
                yield
        budget.check()
    return None


def _failures(statement: Statement, axis: Axis, values: Iterator[object], at: Point, sampler: Sampler) -> Tries:
    for value in filter(axis.allows, values):
        point = at | {axis.name: value}
        yield point if holds_at(statement, sampler, point) is False else None


def _suspected(statement: Statement, axes: list[Axis], origins: list[Point], sampler: Sampler) -> Tries:
    for origin in origins:
        for axis in axes:
            values = suspects.landmarks(statement, axis.name, origin, sampler)
            yield from _failures(statement, axis, iter(values), origin, sampler)


def _congruent(statement: Statement, axes: list[Axis], origins: list[Point], sampler: Sampler) -> Tries:
    for axis in axes:
        yield from _failures(
            statement, axis, suspects.moduli(statement, axis.name, sampler.budget), origins[0], sampler
        )


def _growing(statement: Statement, axes: list[Axis], origins: list[Point], sampler: Sampler) -> Tries:
    """Double one name until the statement fails, and then halve the gap to where it last held."""
    for origin, axis, sign in ((o, a, s) for o in origins[::5] for a in axes for s in (1, -1)):
        good = math.floor(origin[axis.name])
        for value in filter(axis.allows, [good + sign * (2**power + power % 2) for power in range(4, 260)]):
            before = sampler.spent
            holds = holds_at(statement, sampler, origin | {axis.name: value})
            if holds is False:
                with suppress(OutOfWork):
                    while abs(value - good) > 1:
                        middle = (good + value) // 2
                        fails = (
                            axis.allows(middle) and holds_at(statement, sampler, origin | {axis.name: middle}) is False
                        )
                        good, value = (good, middle) if fails else (middle, value)
                yield origin | {axis.name: value}
            if not holds or sampler.spent > before + 3000:
                break
            good = value
            yield None


def _scattered(statement: Statement, axes: list[Axis], origins: list[Point], sampler: Sampler) -> Tries:
    """With several names, the orderly search gets nowhere in any of them."""
    random = Random(0)
    for attempt_number in range(1500 if len(origins[0]) > 1 else 0):
        ranks = (8, 30, 120)[attempt_number % 3]
        point = origins[0] | {axis.name: v for axis in axes if (v := axis[random.randrange(ranks)]) is not None}
        yield point if holds_at(statement, sampler, point) is False else None
        if sampler.spent > 100_000:
            return
