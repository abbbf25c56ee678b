"""A method for `prove` and `run`: the lines of a written proof are hints, each as large as the prover can decide."""

from prover.base.budget import Budget
from prover.base.errors import GaveUp
from prover.deciding.pipeline import decide
from prover.kernel.evidence import Evidence
from prover.methods.finding import Finding
from prover.methods.instances.theorems import proved
from prover.proofs.explaining import BY_ITS_OWN_PROOF
from prover.proofs.walk.lines import Rules
from prover.proofs.walk.theorem import walk
from prover.syntax.written.script import with_its_proof
from prover.terms.statement import GEOMETRY_AND_GAMES, Statement


def attempt(statement: Statement, budget: Budget) -> Finding:
    if statement.proof is None or statement.subject in GEOMETRY_AND_GAMES:
        raise GaveUp("a written proof cannot be about a geometry or a game")
    text, first_line = statement.proof
    outline = with_its_proof(statement, statement.proof, budget).outline
    lemmas = [(each.name, proved(each.name, each.statement, each.evidence)) for each in statement.lemmas]
    records, evidence = walk(statement, outline, lemmas, Rules(search=_evidence_for), budget)
    if evidence is not None:
        return Finding("proved", BY_ITS_OWN_PROOF, evidence)
    fault = next((record for record in records if not record.is_in_order), records[-1])
    line = text.split("\n")[fault.line - first_line].strip()
    cause = f"cannot be read: {fault.error.message}" if fault.error else "was not proved; `prover mark` tells more"
    raise GaveUp(f"its step `{line[:100]}` {cause}")


def _evidence_for(step: Statement, budget: Budget) -> Evidence | None:
    result = decide(step, budget, strict=True)
    return result._evidence if result.verdict == "proved" else None
