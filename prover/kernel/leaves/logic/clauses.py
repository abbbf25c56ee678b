"""The rule "clauses": unit propagation refutes the circuit of the counterexamples."""

from prover.base.budget import Budget
from prover.kernel.clauses import check_refutation
from prover.kernel.evidence import Evidence
from prover.kernel.leaves.logic.denial import Denial
from prover.terms.statement import Statement


def check_clauses(statement: Statement, evidence: Evidence, budget: Budget) -> None:
    denial = Denial(statement, budget)
    check_refutation(denial.circuit.clauses([denial.root]), evidence["lemmas"], budget)
