"""Decides logic by its truth table."""

from prover.kernel import Evidence
from prover.kernel.circuit import Circuit
from prover.kernel.tables import Table
from prover.methods.boolean import conclude, true_inputs
from prover.methods.finding import Finding
from prover.terms.budget import Budget
from prover.terms.lazy import lazily
from prover.terms.statement import Statement

NAME = "truth table"
_GATE_ROWS_A_SECOND = 1e11
_WORTH_COMPILING_SECONDS = 1.5

_compiled = lazily("prover.backends.table_search")


def attempt(statement: Statement, budget: Budget) -> Finding:
    return conclude(statement, budget, NAME, search)


def search(circuit: Circuit, root: int, budget: Budget) -> set[int] | Evidence:
    table = Table(circuit, root)
    if predicted_seconds(table) < _WORTH_COMPILING_SECONDS:
        row = table.first_true(budget)
    else:
        row = table.first_true(budget, range(min(8, table.count_blocks())))
        if row is None:
            row = _compiled.first_true(table, budget)
    return {"rule": "table"} if row is None else true_inputs(table.inputs, row)


def predicted_seconds(table: Table) -> float:
    """For one pass of the kernel."""
    operations = sum(len(operands) for _, _, operands in table.gates)
    return operations * 2.0 ** min(len(table.inputs), 200) / _GATE_ROWS_A_SECOND
