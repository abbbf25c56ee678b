"""Chooses the methods for a statement, and their order."""

from collections.abc import Sequence

from prover.base.budget import Budget
from prover.base.errors import InputError
from prover.kernel.leaves.logic.denial import Denial
from prover.kernel.leaves.logic.tables import Table
from prover.methods import METHODS, Method
from prover.methods.logic.table import predicted_seconds
from prover.terms.nodes import Op
from prover.terms.sorts import PROPOSITION
from prover.terms.statement import Statement

CHOICES = ("auto", "table", "gf2", "diagram", "z3")
_CHEAPER_THAN_STARTING_Z3 = 0.1


def plan(statement: Statement, choice: str, budget: Budget) -> Sequence[Method]:
    methods = METHODS[statement.subject]
    if choice == "auto":
        return _by_cost(statement, budget) if statement.subject == "logic" else methods
    chosen = [method._replace(share=1.0) for method in methods if method.name == choice]
    if not chosen:
        message = f"the method `{choice}` is for logic and for relations between sets"
        raise InputError(message if choice in CHOICES else f"there is no method `{choice}`", "use the method `auto`")
    return chosen


def _by_cost(statement: Statement, budget: Budget) -> Sequence[Method]:
    table, gf2, diagram, z3 = METHODS["logic"]
    names = statement.opened.variables
    if len(names) <= (16 if all(name.sort == PROPOSITION for name in names) else 3):
        return (table,)
    denial = Denial(statement, budget)
    rows = Table(denial.circuit, denial.root)
    seconds = predicted_seconds(rows)
    if seconds < _CHEAPER_THAN_STARTING_Z3:
        return (table,)
    # Polynomials and diagrams succeed at once or blow up, so each gets a glance before the slower methods.
    glance = min(0.05 + 2e-4 * len(rows.gates), seconds / 2)
    mostly_sums = sum(op is Op.XOR for _, op, _ in rows.gates) > 0.7 * len(rows.gates)
    first = [gf2._replace(share=0.3, at_most=5.0)] if mostly_sums else []
    first += [diagram._replace(share=0.2, at_most=2 * glance)]
    first += [] if mostly_sums else [gf2._replace(share=0.1, at_most=glance)]
    if 1.5 * seconds < min(budget.remaining(), 600):
        return *first, *[z3._replace(share=0.2, at_most=0.5 + seconds / 3)] * (seconds > 1), table, z3
    return *first, z3._replace(share=0.7), diagram._replace(share=0.4), gf2._replace(share=0.4), table
