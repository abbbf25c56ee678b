"""Chooses the explanation of a verdict: the written proof in sentences, or else what its evidence has to tell."""

from collections.abc import Callable, Sequence
from importlib import import_module
from types import ModuleType

from prover.base.budget import Budget
from prover.base.errors import OutOfTime, OutOfWork
from prover.base.lazy import lazily
from prover.methods.finding import Finding
from prover.proofs.written import Written
from prover.render.steps import Field, Step
from prover.terms.statement import Statement

BY_ITS_OWN_PROOF = "its written proof"  # the method

_OF_EVIDENCE = {
    "logic": "prover.proofs.logic.explanation",
    "general": "prover.proofs.general",
    "numbers": "prover.proofs.numbers.explanation",
    "structure": "prover.proofs.geometry.explanation",
    "axioms": "prover.proofs.geometry.explanation",
    "game": "prover.proofs.games",
}

_logic = lazily("prover.proofs.logic.explanation")
_script = lazily("prover.syntax.written.script")
_telling = lazily("prover.proofs.telling")
_venn = lazily("prover.proofs.logic.venn")


def summary(statement: Statement, finding: Finding, new_budget: Callable[[], Budget]) -> list[Step]:
    """What belongs to the short answer."""
    writer = getattr(_explainer(statement, finding), "summary", None)
    return list(writer(statement, finding, new_budget())) if writer else []


def explanation(
    statement: Statement,
    finding: Finding,
    views: Sequence[str],
    written: Callable[[], Written | None],
    new_budget: Callable[[], Budget],
) -> list[Step]:
    """The search for a written proof has a budget of its own, and so has what comes after it."""
    try:
        if views:
            return list(_logic.in_views(statement, finding, views, new_budget()))
        if finding.method == BY_ITS_OWN_PROOF and statement.proof:
            return list(_telling.told([_script.with_its_proof(statement, statement.proof, new_budget())], {}))
        needed_lemmas = any(lemma.evidence for lemma in statement.lemmas)  # then the evidence tells which
        if not needed_lemmas and (proof := written()):
            steps = _telling.told(list(_script.theorems_in(proof.script, new_budget())), proof.grounds)
            return [*steps, *(_venn.diagrams(statement.opened) if statement.subject == "logic" else [])]
        return list(_explainer(statement, finding).explain(statement, finding, new_budget()))
    except OutOfTime:
        return [Field("note", ["The explanation was left out: the time limit was reached."])]
    except OutOfWork:
        return [Field("note", ["The explanation was left out: it is beyond the limit on the work of writing one."])]


def _explainer(statement: Statement, finding: Finding) -> ModuleType:
    rule = finding.evidence["rule"] if finding.evidence else ""
    return import_module(_OF_EVIDENCE[{"core": "general", "arithmetic": "numbers"}.get(rule, statement.subject)])
