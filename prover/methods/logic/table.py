"""Decides logic by its truth table."""

import operator
from collections.abc import Callable
from functools import reduce

from prover.base.budget import SECOND, Budget
from prover.base.lazy import lazily
from prover.kernel.circuit import Circuit
from prover.kernel.evaluate import World
from prover.kernel.evidence import Evidence
from prover.kernel.leaves.counterexample import evidence_of
from prover.kernel.leaves.logic.tables import Table, patterns
from prover.methods.finding import Finding
from prover.methods.logic.circuits import conclude, fewest, true_inputs
from prover.terms.nodes import Op
from prover.terms.sorts import PROPOSITION
from prover.terms.statement import Statement

NAME = "truth table"
_GATE_ROWS_A_UNIT = 1e6
_WORTH_COMPILING = 1.5 * SECOND
_GAIN_FROM_COMPILING = 4

_GLANCED_VARIABLES = 10
_OPERATIONS: dict[Op, Callable[[int, int], int]] = {
    Op.AND: operator.and_,
    Op.OR: operator.or_,
    Op.XOR: operator.xor,
    Op.IMPLIES: lambda left, right: ~left | right,
    Op.IFF: lambda left, right: ~left ^ right,
}
_compiled = lazily("prover.backends.table_search")


def attempt(statement: Statement, budget: Budget) -> Finding:
    return _at_a_glance(statement, budget) or conclude(statement, budget, NAME, search)


def _at_a_glance(statement: Statement, budget: Budget) -> Finding | None:
    """For a small proposition, building a circuit would take longer than the whole table."""
    names = statement.variables
    if len(names) > _GLANCED_VARIABLES or statement.conditions:
        return None
    ones = (1 << (1 << len(names))) - 1
    columns = dict(zip(names, patterns(len(names)), strict=True))
    for term in statement.terms:
        if term.op in _OPERATIONS:
            columns[term] = reduce(_OPERATIONS[term.op], [columns[arg] for arg in term.args])
        elif term.op is Op.NOT:
            columns[term] = ~columns[term.args[0]]
        elif term not in columns or term.sort != PROPOSITION:
            return None
    if not (failing := ones & ~columns[statement.claim]):
        return Finding("proved", NAME, {"rule": "table"})
    lightest = fewest(failing, patterns(len(names)))
    values = {name: bool(columns[name] & lightest & -lightest) for name in names}
    return Finding("refuted", NAME, evidence_of(World(values, budget)))


def search(circuit: Circuit, root: int, budget: Budget) -> set[int] | Evidence:
    table = Table(circuit, root)
    if _WORTH_COMPILING < predicted_work(table) < budget.allowance:
        row = table.first_true(budget, range(min(8, table.count_blocks())))
        if row is None:
            row = _compiled.first_true(table, budget)
            budget.charge(predicted_work(table) / _GAIN_FROM_COMPILING)
    else:
        row = table.first_true(budget)
    return {"rule": "table"} if row is None else true_inputs(table.inputs, row)


def predicted_work(table: Table) -> float:
    """For one pass of the kernel."""
    operations = sum(len(operands) for _, _, operands in table.gates)
    return operations * 2.0 ** min(len(table.inputs), 200) / _GATE_ROWS_A_UNIT
