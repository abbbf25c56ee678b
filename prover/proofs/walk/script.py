"""The proofs of a whole script, for a writer who needs to know only whether they are flawless."""

from prover.base.budget import Budget
from prover.kernel import verify
from prover.library import FOUNDATION
from prover.methods.instances.theorems import proved
from prover.proofs.steps.applications import Citable
from prover.proofs.walk.lines import Rules
from prover.proofs.walk.theorem import walk
from prover.syntax.written.script import theorems_in
from prover.terms.statement import Statement


def is_flawless(text: str, statement: Statement, budget: Budget) -> bool:
    """Whether every step is in order, and the last theorem is this statement."""
    lemmas: list[tuple[str, Citable]] = []
    last = None
    for name, theorem, outline in theorems_in(text, budget):
        records, evidence = walk(theorem, outline, lemmas, Rules(), budget)
        if evidence is None or not all(record.is_in_order for record in records):
            return False
        verify(theorem, "proved", evidence, budget, FOUNDATION)
        lemmas.append((name, proved(name, theorem, evidence)))
        last = theorem
    return last == statement
