"""The rules "structure", "axioms" and "countermodel", for statements about points and lines."""

from typing import cast

from prover.base.budget import Budget
from prover.base.errors import LimitReached, Rejected
from prover.kernel.evidence import Evidence
from prover.kernel.leaves.geometry.firstorder import Normalizer
from prover.kernel.leaves.geometry.incidence import Evaluator
from prover.kernel.leaves.geometry.instances import check_instances
from prover.kernel.leaves.geometry.structures import numbered
from prover.terms.nodes import Op, Term, make
from prover.terms.sorts import LINE, POINT
from prover.terms.statement import Statement, Structure
from prover.terms.walk import free_variables

MOST_THINGS = 20_000  # points and lines of one structure


def check_in_structure(statement: Statement, evidence: Evidence, budget: Budget) -> None:
    evaluator = _evaluator(cast(Structure, statement.structure), evidence, budget)
    if not evaluator.holds(Normalizer(budget).formula(closure(statement.goal)), {}):
        raise Rejected("structure: the statement is false in this structure")


def check_from_axioms(statement: Statement, evidence: Evidence, budget: Budget) -> None:
    check_instances(assumptions(statement), evidence, budget)


def check_countermodel(statement: Statement, evidence: Evidence, budget: Budget) -> None:
    """The axioms, if any, hold in the structure, and the claim fails at the values, which count each sort from 0."""
    structure = structure_of(statement, evidence)
    evaluator, normalizer = _evaluator(structure, evidence, budget), Normalizer(budget)
    for name, axiom in statement.system.axioms.items() if statement.system else ():
        if not evaluator.holds(normalizer.formula(axiom), {}):
            raise Rejected(f"countermodel: the axiom `{name}` is false in this structure")
    values = values_of(statement, structure, evidence)
    if evaluator.holds(normalizer.formula(closure(statement.opened.goal, *values)), values):
        raise Rejected("countermodel: the statement is true at these values")


def assumptions(statement: Statement) -> list[Term]:
    """What a countermodel satisfies: the axioms, and last the denial of the statement."""
    return [*(statement.system.axioms.values() if statement.system else ()), make(Op.NOT, closure(statement.goal))]


def closure(claim: Term, *left_free: Term) -> Term:
    for variable in reversed(free_variables(claim)):
        if variable not in left_free:
            claim = make(Op.FORALL, variable, claim)
    return claim


def structure_of(statement: Statement, evidence: Evidence) -> Structure:
    """The statement's own structure, or else the evidence's: a number of `points`, and the points of its `lines`."""
    if statement.structure is not None:
        return statement.structure
    points, lines = evidence["points"], evidence["lines"]
    if type(points) is not int or points < 0:
        raise Rejected("countermodel: the number of points must be a natural number")
    _check_size(points + len(lines))
    if not all(type(point) is int and 0 <= point < points for line in lines for point in line):
        raise Rejected("countermodel: a line holds something that is not a point")
    return numbered("the countermodel", points, lines)


def named_variables(statement: Statement) -> list[Term]:
    """The points and lines to which a counterexample gives values."""
    return [variable for variable in statement.opened.variables if variable.sort in (POINT, LINE)]


def values_of(statement: Statement, structure: Structure, evidence: Evidence) -> dict[Term, int]:
    values, points = {}, len(structure.points)
    for variable in named_variables(statement):
        value = evidence["values"][variable.data]
        if type(value) is not int or not 0 <= value < (points if variable.sort == POINT else len(structure.lines)):
            raise Rejected(f"countermodel: the value of {variable.data} is no {variable.sort.kind} of the structure")
        values[variable] = value if variable.sort == POINT else points + value
    return values


def _evaluator(structure: Structure, evidence: Evidence, budget: Budget) -> Evaluator:
    _check_size(len(structure.points) + len(structure.lines))
    evaluator = Evaluator(structure, budget)
    for image in evidence["symmetries"]:
        evaluator.add_symmetry(image)
    return evaluator


def _check_size(things: int) -> None:
    if things > MOST_THINGS:
        raise LimitReached(f"the structure is beyond the limit of {MOST_THINGS:,} points and lines")
