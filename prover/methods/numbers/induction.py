"""Prove a statement about numbers by algebra, induction and telescoping. See `derivation` for the search."""

from prover.backends import worker
from prover.base.budget import Budget, deadline
from prover.base.errors import GaveUp
from prover.kernel.leaves.numbers.rules import Goal
from prover.kernel.leaves.numbers.translation import Translation
from prover.methods.finding import Finding
from prover.methods.numbers.derivation.encoding import evidence_of
from prover.methods.numbers.derivation.proof import Step, Stuck
from prover.methods.numbers.derivation.strategy import derive
from prover.terms.nodes import Op
from prover.terms.statement import Statement

# A heading, and what the method is called when a proof has it. The first that occurs wins.
_METHODS = {
    "recurrence": "induction with a recurrence for the sum",
    "induction": "induction",
    "telescope": "telescoping",
    "residues": "cases on the remainder",
    "cases": "algebra and cases",
}


def attempt(statement: Statement, budget: Budget) -> Finding:
    with deadline(budget):
        translation = Translation(statement)
        try:
            steps = derive(Goal(translation, (), translation.obligation(statement.goal)), sympy=worker.is_child())
        except Stuck:
            budget.check()
            raise GaveUp("no proof was found") from None
        return Finding("proved", _method(statement, steps), evidence_of(steps))


def _method(statement: Statement, steps: list[Step]) -> str:
    headings, pending = set(), list(steps)
    while pending:
        step = pending.pop()
        headings.add(step.heading[0] if isinstance(step.heading, list) else step.heading)
        pending += [inner for proof in step.proofs for inner in proof]
    divides = any(term.op in (Op.DIVIDES, Op.CONGRUENT, Op.MOD) for term in statement.terms)
    plain = "the arithmetic of remainders" if divides else "algebra"
    return next((method for heading, method in _METHODS.items() if heading in headings), plain)
