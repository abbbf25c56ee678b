"""Has the marker read a draft."""

from collections.abc import Sequence

from prover.base.budget import Budget
from prover.base.errors import InputError
from prover.kernel import verify
from prover.library import FOUNDATION
from prover.methods.instances.theorems import proved
from prover.proofs.steps.applications import Citable
from prover.proofs.walk.lines import Rules
from prover.proofs.walk.theorem import walk
from prover.proofs.writing.typist import Row
from prover.syntax.written.script import theorems_in
from prover.terms.statement import Statement


def text_of(rows: Sequence[Row]) -> str:
    return "".join(f"{row}\n" for row in rows)


def proofread(rows: Sequence[Row], statement: Statement, budget: Budget) -> Sequence[Row] | None:
    """A flawless proof of the statement: these rows, if need be without the reasons that do not fit."""
    misfits = _misfits(rows, statement, budget)
    if misfits:
        rows = [Row(row.text) if line in misfits else row for line, row in enumerate(rows, 1)]
        misfits = _misfits(rows, statement, budget)
    return rows if misfits == set() else None


def _misfits(rows: Sequence[Row], statement: Statement, budget: Budget) -> set[int] | None:
    """The lines that give a wrong reason. None if there is a graver fault, or the last theorem is another."""
    lemmas: list[tuple[str, Citable]] = []
    last = None
    try:
        for name, last, outline in theorems_in(text_of(rows), budget):
            records, evidence = walk(last, outline, lemmas, Rules(), budget)
            if evidence is None or any(record.error or record.failure for record in records):
                return None
            if misfits := {record.line for record in records if not record.is_in_order}:
                return misfits
            verify(last, "proved", evidence, budget, FOUNDATION)
            lemmas.append((name, proved(name, last, evidence)))
    except InputError:
        return None
    return set() if last == statement else None
