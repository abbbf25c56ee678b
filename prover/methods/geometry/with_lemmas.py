"""Proves a statement of geometry with lemmas of the same system as further axioms."""

from collections.abc import Iterable
from dataclasses import replace

from prover.base.budget import Budget
from prover.base.errors import NotApplicable
from prover.kernel.format2 import evidence_of
from prover.kernel.leaves.geometry.rules import closure
from prover.kernel.meaning import meaning
from prover.methods.finding import Finding
from prover.methods.geometry import from_axioms
from prover.methods.writing import Writer
from prover.terms.statement import Lemma, Statement, System
from prover.terms.walk import opened


def extended(system: System, lemmas: Iterable[Lemma]) -> System:
    further = {f"{lemma.name} (a lemma)": closure(lemma.statement.goal) for lemma in lemmas}
    return system._replace(axioms={**system.axioms, **further})


def attempt(statement: Statement, budget: Budget) -> Finding:
    system = statement.system
    lemmas = [lemma for lemma in statement.lemmas if lemma.evidence and lemma.statement.system == system]
    if not lemmas or system is None:
        raise NotApplicable
    easier = replace(statement, system=extended(system, lemmas))
    finding = from_axioms.attempt(easier, budget)
    if finding.verdict == "refuted" or finding.evidence is None:
        return finding
    writer = Writer(statement, budget)
    names, body = opened(meaning(statement))
    with writer.block(names):
        facts = []
        for earlier, evidence in [*((lemma.statement, lemma.evidence) for lemma in lemmas), (easier, finding.evidence)]:
            general = writer.proved(earlier, evidence)
            facts += [general, writer.instance(general.formula, *opened(general.formula)[0])]
        writer.logic(body, *facts)
    return finding._replace(method="instances of the axioms and lemmas", evidence=evidence_of(writer.proof()))
