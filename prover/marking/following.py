"""A method for `prove` and `run`: the lines of a written proof are hints, each as large as the prover can decide."""

from typing import cast

from prover.base.budget import Budget
from prover.base.errors import GaveUp
from prover.deciding.pipeline import decide
from prover.kernel.evidence import Evidence
from prover.methods.finding import Finding
from prover.methods.instances.theorems import proved
from prover.proofs.walk.lines import Rules
from prover.proofs.walk.theorem import walk
from prover.syntax.parser import Claim
from prover.syntax.passage import passages
from prover.syntax.reader import Reader, last_request
from prover.syntax.written.outline import read_proof
from prover.terms.statement import Statement

METHOD = "its written proof"


def attempt(statement: Statement, budget: Budget) -> Finding:
    if statement.proof is None or statement.subject in ("axioms", "structure", "game"):
        raise GaveUp("a written proof cannot be about a geometry or a game")
    reader, (text, first_line) = Reader(), statement.proof
    claim = cast(Claim, last_request(reader, passages(statement.source), statement.source, budget).command)
    outline = read_proof(reader, claim, statement, text, first_line, budget)
    lemmas = [(each.name, proved(each.name, each.statement, each.evidence)) for each in statement.lemmas]
    records, evidence = walk(statement, outline, lemmas, Rules(search=_evidence_for), budget)
    if evidence is not None:
        return Finding("proved", METHOD, evidence)
    fault = next((record for record in records if not record.is_in_order), records[-1])
    line = text.split("\n")[fault.line - first_line].strip()
    cause = f"cannot be read: {fault.error.message}" if fault.error else "was not proved; `prover mark` tells more"
    raise GaveUp(f"its step `{line[:100]}` {cause}")


def _evidence_for(step: Statement, budget: Budget) -> Evidence | None:
    result = decide(step, budget, strict=True)
    return result._evidence if result.verdict == "proved" else None
