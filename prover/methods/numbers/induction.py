"""Prove a statement about numbers by algebra, induction and telescoping. See `derivation` for the search."""

from collections.abc import Collection

from prover.backends import worker
from prover.base.budget import Budget, deadline
from prover.base.errors import GaveUp
from prover.kernel.leaves.numbers.rules import Goal
from prover.kernel.leaves.numbers.translation import Translation
from prover.methods.finding import Finding
from prover.methods.numbers.derivation.encoding import all_steps, evidence_of
from prover.methods.numbers.derivation.proof import Step, Stuck, Tactic
from prover.methods.numbers.derivation.strategy import derive
from prover.terms.nodes import Op
from prover.terms.statement import Statement

# A heading, and what the method is called when a proof has it. The first that occurs wins.
_METHODS = {
    "Abel": "Abel's binomial theorem",
    "difference": "the differences of a power",
    "recurrence": "induction with a recurrence for the sum",
    "constant coefficients": "induction with a recurrence for both sides",
    "induction": "induction",
    "telescope": "telescoping",
    "residues": "cases on the remainder",
    "law": "algebra and the library's laws",
    "positivity": "sums of squares",
    "cases": "algebra and cases",
}


def attempt(
    statement: Statement, budget: Budget, tactic: Tactic | None = None, barred: Collection[str] = ()
) -> Finding:
    with deadline(budget):
        translation = Translation(statement)
        try:
            goal = Goal(translation, (), translation.obligation(statement.undeclared.goal))
            steps = derive(goal, worker.is_child(), tactic, barred)
        except Stuck:
            budget.check()
            raise GaveUp("no proof was found") from None
        return Finding("proved", _method(statement, steps), evidence_of(steps, statement, translation))


def _method(statement: Statement, steps: list[Step]) -> str:
    headings = {step.heading[0] if isinstance(step.heading, list) else step.heading for step in all_steps(steps)}
    divides = any(term.op in (Op.DIVIDES, Op.CONGRUENT, Op.MOD) for term in statement.terms)
    plain = "the arithmetic of remainders" if divides else "algebra"
    return next((method for heading, method in _METHODS.items() if heading in headings), plain)
