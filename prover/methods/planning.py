"""Chooses the methods for a statement, and their order."""

from collections.abc import Sequence

from prover.kernel.boolean import Denial
from prover.kernel.tables import Table
from prover.methods import METHODS, Method
from prover.methods.table import predicted_seconds
from prover.terms.budget import Budget
from prover.terms.errors import InputError
from prover.terms.nodes import Op
from prover.terms.sorts import PROPOSITION
from prover.terms.statement import Statement

CHOICES = ("auto", "table", "gf2", "z3")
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
    table, gf2, z3 = METHODS["logic"]
    names = statement.opened.variables
    if len(names) <= (16 if all(name.sort == PROPOSITION for name in names) else 3):
        return (table,)
    denial = Denial(statement, budget)
    rows = Table(denial.circuit, denial.root)
    seconds = predicted_seconds(rows)
    if seconds < _CHEAPER_THAN_STARTING_Z3:
        return (table,)
    # Sums cost a polynomial little, and products much. It is the other way round for Z3.
    sums = sum(op is Op.XOR for _, op, _ in rows.gates)
    glance = gf2._replace(share=0.3, at_most=5.0 if sums > 0.7 * len(rows.gates) else 0.02 + 4e-5 * len(rows.gates))
    if 1.5 * seconds < min(budget.remaining(), 600):
        return glance, z3._replace(share=0.2, at_most=0.5 + seconds / 3), table, z3
    return glance, z3._replace(share=0.85), gf2._replace(share=0.4), table
