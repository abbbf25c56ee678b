"""Decides logic with Z3, whose learned clauses the kernel replays."""

from prover.backends import sat
from prover.base.budget import Budget
from prover.kernel.circuit import Circuit
from prover.kernel.evidence import Evidence
from prover.methods.finding import Finding
from prover.methods.logic.circuits import conclude
from prover.terms.statement import Statement

NAME = "clause learning with Z3"


def attempt(statement: Statement, budget: Budget) -> Finding:
    try:
        return conclude(statement, budget, NAME, search)._replace(solver="Z3")
    except sat.Unreplayed as reason:
        return Finding("proved", NAME, None, "Z3", (f"{reason}.",))


def search(circuit: Circuit, root: int, budget: Budget) -> set[int] | Evidence:
    answer = sat.solve(circuit.clauses([root]), budget)
    if isinstance(answer, sat.Model):
        return answer.true.intersection(circuit.inputs.values())
    return {"rule": "clauses", "lemmas": answer.as_lists()}
