"""The rules that refute clauses: those of a DIMACS file, or those of the circuit of a statement's counterexamples."""

from collections.abc import Sequence

from prover.base.budget import Budget
from prover.base.errors import Rejected
from prover.kernel.clauses import Clause, check_refutation, holds
from prover.kernel.evidence import Evidence
from prover.kernel.leaves.logic.constraints import check_counting, check_parity
from prover.kernel.leaves.logic.denial import Denial
from prover.kernel.leaves.logic.gates import check_gates
from prover.terms.statement import Statement


def check_clauses(statement: Statement, evidence: Evidence, budget: Budget) -> None:
    denial = Denial(statement, budget)
    check_answer(denial.circuit.clauses([denial.root]), "unsatisfiable", evidence, budget)


def check_answer(clauses: Sequence[Clause], verdict: str, evidence: Evidence, budget: Budget) -> None:
    if (verdict, evidence["rule"]) not in _RULES:
        raise Rejected("clauses: there is no such rule for this verdict")
    _RULES[verdict, evidence["rule"]](clauses, evidence, budget)


def _check_model(clauses: Sequence[Clause], evidence: Evidence, budget: Budget) -> None:
    true = set(evidence["true"])
    for place, clause in enumerate(budget.paced(clauses), 1):
        if not holds(clause, true):
            raise Rejected(f"model: clause {place:,} is false")


def _check_lemmas(clauses: Sequence[Clause], evidence: Evidence, budget: Budget) -> None:
    check_refutation(clauses, evidence["lemmas"], budget)


_RULES = {
    ("satisfiable", "model"): _check_model,
    ("unsatisfiable", "clauses"): _check_lemmas,
    ("unsatisfiable", "parity"): check_parity,
    ("unsatisfiable", "counting"): check_counting,
    ("unsatisfiable", "gates"): check_gates,
}
