"""Decides logic by decision diagrams, which stay small for adders, comparators and other chains."""

from prover.base.budget import Budget
from prover.base.errors import GaveUp
from prover.kernel.circuit import FALSE, TRUE, Circuit
from prover.kernel.evidence import Evidence
from prover.kernel.leaves.logic.diagrams import Diagrams
from prover.methods.finding import Finding
from prover.methods.logic.circuits import conclude
from prover.terms.statement import Statement

NAME = "decision diagrams"


def attempt(statement: Statement, budget: Budget) -> Finding:
    return conclude(statement, budget, NAME, search)


def search(circuit: Circuit, root: int, budget: Budget) -> set[int] | Evidence:
    # Names are numbered as a walk of the formula meets them, which keeps related ones together.
    order = list(circuit.inputs.values())
    try:
        return _in_order(circuit, root, order[::-1], budget.share(0.6))
    except GaveUp:
        return _in_order(circuit, root, order, budget)


def _in_order(circuit: Circuit, root: int, order: list[int], budget: Budget) -> set[int] | Evidence:
    diagrams = Diagrams(order, budget)
    node, true = diagrams.of(circuit, root), set()
    if node == FALSE:
        return {"rule": "diagram", "order": order}
    while node != TRUE:
        level, node, high = diagrams.parts[node]
        if node == FALSE:
            node = high
            true.add(order[level])
    return true
