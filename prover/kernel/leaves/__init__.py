"""The leaves: checkers that each decide one class of statements. They load on first use, to keep start-up short."""

from typing import NamedTuple

from prover.base.budget import Budget
from prover.base.errors import Rejected
from prover.base.lazy import named
from prover.kernel.evidence import Evidence
from prover.terms.sorts import PROPOSITION
from prover.terms.statement import Statement


class Leaf(NamedTuple):
    checker: str  # takes (statement, evidence, budget)
    verdict: str  # that it establishes
    subjects: str  # of the statements that it speaks of


LEAVES = {
    "table": Leaf("prover.kernel.leaves.logic.tables:check_table", "proved", "logic"),
    "combination": Leaf("prover.kernel.leaves.logic.gf2:check_combination", "proved", "logic"),
    "diagram": Leaf("prover.kernel.leaves.logic.diagrams:check_diagram", "proved", "logic"),
    "clauses": Leaf("prover.kernel.leaves.logic.clauses:check_clauses", "proved", "logic"),
    "parity": Leaf("prover.kernel.leaves.logic.clauses:check_clauses", "proved", "logic"),
    "counting": Leaf("prover.kernel.leaves.logic.clauses:check_clauses", "proved", "logic"),
    "gates": Leaf("prover.kernel.leaves.logic.clauses:check_clauses", "proved", "logic"),
    "ranges": Leaf("prover.kernel.leaves.logic.ranges:check_ranges", "proved", "general"),
    "arithmetic": Leaf("prover.kernel.leaves.numbers:check_arithmetic", "proved", "numbers general"),
    "finite": Leaf("prover.kernel.leaves.finite:check_finite", "proved", "numbers general"),
    "structure": Leaf("prover.kernel.leaves.geometry.rules:check_in_structure", "proved", "structure"),
    "axioms": Leaf("prover.kernel.leaves.geometry.rules:check_from_axioms", "proved", "axioms"),
    "strategy": Leaf("prover.kernel.leaves.strategy:check_claim_holds", "proved", "game"),
    "counterexample": Leaf(
        "prover.kernel.leaves.counterexample:check_counterexample", "refuted", "logic general numbers"
    ),
    "countermodel": Leaf("prover.kernel.leaves.geometry.rules:check_countermodel", "refuted", "structure axioms"),
    "counterstrategy": Leaf("prover.kernel.leaves.strategy:check_claim_fails", "refuted", "game"),
}


def check_leaf(statement: Statement, verdict: str, evidence: Evidence, budget: Budget) -> None:
    rule = evidence["rule"]
    if rule not in LEAVES:
        raise Rejected("the evidence names no rule of the kernel")
    leaf = LEAVES[rule]
    if leaf.verdict != verdict or statement.subject not in leaf.subjects.split() or statement.claim.sort != PROPOSITION:
        raise Rejected(f"{rule}: this rule cannot show that such a statement is {verdict}")
    named(leaf.checker)(statement, evidence, budget)
