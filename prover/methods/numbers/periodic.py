"""Prove a statement about one natural number from its first values, since its parts repeat from some point on."""

from typing import NamedTuple

from prover.base.budget import SECOND, Budget, deadline
from prover.kernel.leaves.numbers.translation import Translation
from prover.methods import Method
from prover.methods.finding import Finding
from prover.methods.numbers import induction
from prover.methods.numbers.derivation.cycles import common_period, cycles_in, repeats
from prover.methods.numbers.derivation.eventually import by_pattern
from prover.terms.nodes import Term
from prover.terms.statement import Statement

NAME = "induction, after a check of the first values"
METHOD = Method("periods and thresholds", __name__, 5 * SECOND)


class Horizon(NamedTuple):
    """The remainders in a proposition repeat from `start` on. If it `repeats`, nothing else in it varies."""

    start: int
    period: int
    repeats: bool


def attempt(statement: Statement, budget: Budget) -> Finding:
    return induction.attempt(statement, budget, by_pattern)._replace(method=NAME)


def horizon_of(proposition: Term, statement: Statement, budget: Budget) -> Horizon:
    """For a proposition in the one name of a statement about numbers."""
    with deadline(budget):
        translation = Translation(statement)
        (name,) = (x.as_atom() for x in translation.names.values())
        formula = translation.meaning(proposition)[0]
        cycles = {} if translation.parameters else cycles_in(formula, name, translation)
        start = max((cycle.start for cycle in cycles.values()), default=0)
        return Horizon(start, common_period(cycles.values()), repeats(formula, name, cycles))
