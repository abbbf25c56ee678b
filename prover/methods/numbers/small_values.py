"""Try the simplest values of the names. This also proves a statement that has only finitely many points."""

from collections.abc import Generator
from dataclasses import replace

from prover.base.budget import Budget
from prover.base.errors import GaveUp, NotApplicable, Rejected
from prover.kernel.evaluate import World
from prover.kernel.leaves.counterexample import evidence_of
from prover.kernel.leaves.finite import finite_points, speaks_of_numbers
from prover.methods.finding import Finding
from prover.methods.numbers.points import Axis, Scan, holds_at, narrowed
from prover.methods.numbers.sampling import Point, Sampler
from prover.methods.turns import to_the_end
from prover.terms.nodes import Op, make, numeral
from prover.terms.sorts import NUMBER, PROPOSITION
from prover.terms.statement import Statement
from prover.terms.walk import confinement

# Every statement about numbers passes through here, the true ones too, so the search is short.
_STEPS = 1500
_POINTS_FOR_ONE_NAME = 64
_POINTS_FOR_MORE = 250


def attempt(statement: Statement, budget: Budget) -> Finding:
    if has_points(statement) and is_finite(statement, budget):
        try:
            return to_the_end(exhaust(statement, budget))
        except GaveUp:
            if statement.subject == "numbers" or statement.opened is statement or not budget.allowance:
                raise
    statement = statement.opened
    if not has_points(statement):
        raise NotApplicable("not all its names are numbers")
    scan = Scan(statement, budget, steps_a_point=_STEPS)
    point = scan.run(_STEPS, _POINTS_FOR_ONE_NAME if len(statement.variables) == 1 else _POINTS_FOR_MORE)
    if point is None and sum(axis.whole for axis in scan.axes) > 2:
        point = _among_positive_integers(statement, scan.axes, budget)
    if point is None:
        raise GaveUp(scan.progress())
    return refutation(point, "small values", budget)


def _among_positive_integers(statement: Statement, axes: list[Axis], budget: Budget) -> Point | None:
    """With several integers, zeros and signs use up the points before any name reaches 4."""
    bounds = [make(Op.GE, axis.name, numeral(1)) for axis in axes if axis.whole and axis.low < 1 <= axis.high]
    if not bounds:
        return None
    return Scan(narrowed(statement, *bounds), budget, steps_a_point=_STEPS).run(_STEPS, _POINTS_FOR_MORE)


def has_points(statement: Statement) -> bool:
    """Whether a number or a truth value for each name settles it."""
    are_plain = all(name.sort in (NUMBER, PROPOSITION) for name in statement.variables)
    return are_plain and not statement.is_first_order and speaks_of_numbers(statement)


def refutation(point: Point, method: str, budget: Budget) -> Finding:
    return Finding("refuted", method, evidence_of(World(point, budget)))


def is_finite(statement: Statement, budget: Budget) -> bool:
    try:
        next(finite_points(_as_gone_through(statement), budget), None)
    except Rejected:
        return False
    return True


def exhaust(statement: Statement, budget: Budget) -> Generator[None, None, Finding]:
    """Go through all the points. A value beyond a limit ends the attempt, with that limit's name."""
    statement = _as_gone_through(statement)
    sampler = Sampler(statement.recurrences, budget, steps=float("inf"))
    method = "evaluation at every point" if statement.variables else "evaluation"
    for point in finite_points(statement, budget):
        if not holds_at(statement, sampler, point, patient=False):
            return refutation(_with_bound_names(statement, point, sampler), method, budget)
        yield
    return Finding("proved", method, {"rule": "finite"})


def _as_gone_through(statement: Statement) -> Statement:
    """A leading `forall` over a finite set is evaluated: once opened, its variable could be any number."""
    return statement.opened if statement.subject == "numbers" else statement


def _with_bound_names(statement: Statement, point: Point, sampler: Sampler) -> Point:
    """A counterexample also has values for the variables of the leading `forall`s."""
    opened = statement.opened.claim
    while statement.claim is not opened:
        (variable, body), collection = statement.claim.args, confinement(statement.claim)
        values = sampler.value_or_none(collection, point) if collection else (False, True)
        if values is None or (collection is None and variable.sort != PROPOSITION):
            raise GaveUp("the values of a variable cannot be listed")
        statement = replace(statement, claim=body)
        points = (point | {variable: value} for value in sorted(values))
        point = next((each for each in points if holds_at(statement, sampler, each) is False), {})
        if not point:
            raise GaveUp("it fails whatever the value of a variable")
    return point
