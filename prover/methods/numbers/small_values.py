"""Try the simplest values of the names. This also proves a statement that has only finitely many points."""

from prover.base.budget import Budget
from prover.base.errors import GaveUp, Rejected
from prover.kernel.evaluate import World
from prover.kernel.leaves.counterexample import evidence_of
from prover.kernel.leaves.finite import finite_points
from prover.methods.finding import Finding
from prover.methods.numbers.points import Scan, holds_at
from prover.methods.numbers.sampling import Point, Sampler
from prover.terms.statement import Statement

# Every statement about numbers passes through here, the true ones too, so the search is short.
_STEPS = 1500
_POINTS_FOR_ONE_NAME = 64
_POINTS_FOR_MORE = 250


def attempt(statement: Statement, budget: Budget) -> Finding:
    statement = statement.opened
    if is_finite(statement, budget):
        return exhaust(statement, budget)
    scan = Scan(statement, budget, steps_a_point=_STEPS)
    point = scan.run(_STEPS, _POINTS_FOR_ONE_NAME if len(statement.variables) == 1 else _POINTS_FOR_MORE)
    if point is None:
        raise GaveUp(scan.progress())
    return refutation(point, "small values", budget)


def refutation(point: Point, method: str, budget: Budget) -> Finding:
    return Finding("refuted", method, evidence_of(World(point, budget)))


def is_finite(statement: Statement, budget: Budget) -> bool:
    try:
        next(finite_points(statement, budget), None)
    except Rejected:
        return False
    return True


def exhaust(statement: Statement, budget: Budget) -> Finding:
    """Go through all the points. A value beyond a limit ends the attempt, with that limit's name."""
    sampler = Sampler(statement.recurrences, budget, steps=float("inf"))
    method = "evaluation at every point" if statement.variables else "evaluation"
    for point in finite_points(statement, budget):
        if not holds_at(statement, sampler, point, patient=False):
            return refutation(point, method, budget)
    return Finding("proved", method, {"rule": "finite"})
