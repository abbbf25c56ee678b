"""Marks a script of theorems with their proofs, or a bare chain."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from prover.base.budget import Budget
from prover.base.errors import GaveUp, InputError, OutOfTime, Rejected
from prover.base.faults import reraise_if_debugging
from prover.kernel import verify
from prover.kernel.evidence import Evidence
from prover.kernel.meaning import meaning
from prover.library import FOUNDATION
from prover.marking.diagnosis import marks_of
from prover.marking.marks import OUT_OF_TIME, Mark, of_error
from prover.methods.instances.theorems import proved
from prover.proofs.spelling import Spelling
from prover.proofs.steps.applications import Citable
from prover.proofs.steps.workshop import axioms_of
from prover.proofs.walk import chains
from prover.proofs.walk.checking import Granted
from prover.proofs.walk.lines import Rules
from prover.proofs.walk.theorem import walk
from prover.syntax.parser import Claim
from prover.syntax.passage import Passage, passages, with_plain_breaks
from prover.syntax.printer import reading
from prover.syntax.reader import DEFINING_WORDS, Reader
from prover.syntax.readings import Request
from prover.syntax.tokens import command_word, label_of
from prover.syntax.written.outline import Outline, as_one_step, read_proof
from prover.terms.codec import Json
from prover.terms.statement import GEOMETRY_AND_GAMES, Statement

OUTSIDE_A_PROOF = (
    "this line stands outside any proof",
    "put it between `proof` and `qed`, or state it as `theorem NAME: ...` with its proof",
)


class Marked(NamedTuple):
    marks: list[Mark]
    reading: str = ""
    warnings: Sequence[str] = ()


class Marker:
    """Holds the definitions and the theorems so far. One whose proof has a fault is granted to those after it."""

    def __init__(self, rules: Rules | None = None) -> None:
        self.reader, self._rules = Reader(), rules or Rules()
        self.lemmas: dict[str, Citable] = {}

    def marks_of_proof(
        self, request: Request, theorem: Statement, proof: tuple[str, int] | None, budget: Budget
    ) -> tuple[list[Mark], Evidence | None]:
        """Without a proof the theorem is one step. The evidence, if there is any, has been checked."""
        line = request.passage.line
        try:
            if theorem.subject in GEOMETRY_AND_GAMES or not isinstance(request.command, Claim):
                raise InputError("a written proof cannot be about a geometry or a game", "leave it to `prover run`")
            if proof:
                outline = read_proof(self.reader, request.command, theorem, *proof, budget)
            else:
                outline = as_one_step(theorem, line)
            marks, evidence = self._marks(theorem, outline, budget)
            if evidence:
                verify(theorem, "proved", evidence, budget, FOUNDATION)
        except InputError as error:
            return [of_error(line, error)], None
        except (GaveUp, RecursionError, Rejected) as reason:
            if isinstance(reason, Rejected):
                reraise_if_debugging(reason)
            message = OUT_OF_TIME if isinstance(reason, OutOfTime) else f"This proof could not be checked: {reason}."
            return [Mark(line, "gap", message)], None
        return marks, evidence if all(mark.status == "ok" for mark in marks) else None

    def _marks(self, theorem: Statement | None, outline: Outline, budget: Budget) -> tuple[list[Mark], Evidence | None]:
        records, evidence = walk(theorem, outline, list(self.lemmas.items()), self._rules, budget)
        spelling = Spelling(*outline.statements, *([theorem] if theorem else []))
        labels = [*self.lemmas, *(axioms_of(theorem) if theorem else ())]
        return marks_of([record._replace(lemmas=labels) for record in records], spelling, budget), evidence

    def remember(self, name: str, theorem: Statement, evidence: Evidence | None) -> None:
        self.lemmas.pop(name, None)
        self.lemmas[name] = proved(name, theorem, evidence) if evidence else Granted(meaning(theorem))

    def script(self, commands: Sequence[Passage], budget: Budget) -> Marked:
        marked, marks = Marked([]), list[Mark]()
        is_broken = False  # a definition has an error, so later text could be misread
        for passage in commands:
            try:
                if is_broken and command_word(passage) not in DEFINING_WORDS:
                    raise InputError("this cannot be marked, since a definition above has an error", "mend that first")
                if request := self.reader.read(passage, budget):
                    theorem = self._theorem(request, budget)
                    marked = Marked(marks, reading(theorem), theorem.warnings)
                    marks += self._theorem_marks(request, theorem, budget)
            except InputError as error:
                marks.append(of_error(error.line if error.text else passage.line, error))
                is_broken |= command_word(passage) in DEFINING_WORDS
            except GaveUp:
                marks.append(Mark(passage.line, "gap", OUT_OF_TIME))
        marks += (
            [of_error(error.line, error) for error in self.reader.unused_errors(budget)] if budget.remaining() else []
        )
        return marked._replace(marks=sorted(marks, key=lambda mark: mark.line))

    def _theorem(self, request: Request, budget: Budget) -> Statement:
        passage = request.passage
        if command_word(passage) != "lemma" and not passage.proof:
            raise InputError(*OUTSIDE_A_PROOF)
        return self.reader.statement(request, budget)

    def _theorem_marks(self, request: Request, theorem: Statement, budget: Budget) -> list[Mark]:
        marks, evidence = self.marks_of_proof(request, theorem, theorem.proof, budget)
        if (name := label_of(request.passage)) and theorem.subject not in GEOMETRY_AND_GAMES:
            self.remember(name, theorem, evidence)
        return marks

    def bare_chain(self, text: str, commands: Sequence[Passage], budget: Budget) -> Marked:
        """The definitions come first."""
        start = 0
        for passage in commands:
            if command_word(passage) not in ("let", "given"):
                break
            try:
                self.reader.read(passage, budget)
            except InputError as error:
                return Marked([of_error(error.line, error)])
            ending = re.compile(r"[^\S\n]*;?").match(text, passage.end)
            start = ending.end() if ending else passage.end
        outline = read_proof(self.reader, None, None, text[start:], text.count("\n", 0, start) + 1, budget)
        ends = chains.statement_of(outline)
        return Marked(self._marks(None, outline, budget)[0], reading(ends) if ends else "")


def mark_text(text: str, budget: Budget) -> Json:
    """The child process's side of `mark`. It stops a little early, to hand in what it has."""
    text, budget = with_plain_breaks(text), budget.sparing(0.95)
    commands = list(passages(text))
    if any(passage.proof or command_word(passage) == "lemma" for passage in commands):
        marked = Marker().script(commands, budget)
    else:
        marked = Marker().bare_chain(text, commands, budget)
    if not marked.marks:
        raise InputError("there is nothing to mark", "write a chain of equations, or a theorem with its proof")
    return marked
