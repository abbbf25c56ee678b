"""Takes a student's file apart into attempts, each of which can be marked alone. This runs in a child process."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from prover.base.budget import Budget
from prover.base.errors import InputError
from prover.marking.alike import are_alike, can_replace
from prover.marking.marks import Mark, of_error
from prover.marking.script import OUTSIDE_A_PROOF
from prover.marking.sheet import Sheet, defined_by, read_sheet
from prover.syntax.passage import Passage, passages
from prover.syntax.reader import DEFINING_WORDS, Reader
from prover.syntax.readings import Request
from prover.syntax.tokens import command_word, label_of
from prover.terms.codec import Json

_REASONS = re.compile(r"(?:\bby\b|\busing\b|\[|\\text).*", re.IGNORECASE)
_COMMENT = re.compile(r"#.*")
_FROM_THE_SHEET = "copy it from the sheet"


class Attempt(NamedTuple):
    """An answer to a problem, or a lemma of the student's own."""

    name: str
    line: int
    statement: str
    proof: tuple[str, int] | None  # its text, and its first line
    definitions: Sequence[str]  # the student's own, above it
    reasons: str  # the parts of its text that may name a lemma
    objection: str  # why it is an error, whatever its proof


class _Fault(NamedTuple):
    line: int
    message: str


def has_name(text: str, name: str) -> bool:
    """
    >>> has_name("2t(n)", "t"), has_name("take k", "t")
    (True, False)
    """
    return bool(re.search(rf"(?<![^\W\d]){re.escape(name)}(?![^\W_]|_[^\W\d]{{2}})", text))


def request_of(reader: Reader, statement: str, budget: Budget) -> Request:
    """Its `using` is left out, since a proof may use whatever has been proved."""
    passage = Passage(statement, 0, len(statement))
    end = next((token.start for token in reader.tokens(passage, budget) if token.type == "_USING"), passage.end)
    passage = passage._replace(end=end)
    return reader.request(passage, budget, reader.tokens(passage, budget))


def survey(sheet_text: str, text: str, timeout: float | None, unused: Budget) -> Json:
    """The attempts, and the marks of the lines that belong to none."""
    budget = Budget(timeout)
    file = _File(read_sheet(sheet_text, budget), list(passages(text)), budget)
    return file.attempts(), file.marks


class _File:
    def __init__(self, sheet: Sheet, commands: Sequence[Passage], budget: Budget) -> None:
        self._sheet, self._commands, self._budget = sheet, commands, budget
        self.marks: list[Mark] = []
        self._own: list[Passage] = []  # the definitions of new names
        self._faults: dict[str, _Fault] = {}  # by the names that they spoil
        self._axiom: _Fault | None = None  # which spoils the whole file

    def attempts(self) -> list[Attempt]:
        self._take_definitions([each for each in self._commands if command_word(each) in DEFINING_WORDS])
        claims = []
        for passage in self._commands:
            word, label = command_word(passage), label_of(passage)
            if word in DEFINING_WORDS:
                continue
            name = self._sheet.item_called(label)
            if name and self._sheet.items[name].worth is None:
                self._check_free_lemma(name, passage)
            elif label and (passage.proof or (word == "lemma" and not name)):
                claims.append((name or label, passage))
            elif passage.proof:
                error = InputError("this proof has no name", "start with `theorem NAME:`, as on the sheet")
                self.marks.append(of_error(passage.line, error))
            elif not name:  # otherwise it is a problem that was copied and not answered
                self.marks.append(of_error(passage.line, InputError(*OUTSIDE_A_PROOF)))
        return [self._attempt(name, passage) for name, passage in claims]

    def _take_definitions(self, definitions: Sequence[Passage]) -> None:
        reader, of_the_sheet = self._sheet.reader(self._budget), self._sheet.definitions
        for passage in definitions:
            names, is_axiom = defined_by(passage), command_word(passage) == "axiom"
            if originals := _about(names, is_axiom, of_the_sheet):
                copies = _about(set().union(*map(defined_by, originals)), is_axiom, definitions)
                if can_replace(self._sheet, originals, copies, self._budget):
                    continue
            if is_axiom:
                error = InputError("an answer may not add an axiom, or change one", "leave it out")
                self.marks.append(of_error(passage.line, error))
                self._axiom = self._axiom or _Fault(passage.line, "adds an axiom, or changes one")
            elif originals:
                self._changed(passage, names, f"the sheet's definition of `{min(names)}`")
            else:
                self._take_own(reader, passage)

    def _take_own(self, reader: Reader, passage: Passage) -> None:
        try:
            reader.read(passage, self._budget)
            self._own.append(passage)
        except InputError as error:
            self.marks.append(of_error(passage.line, error))

    def _check_free_lemma(self, name: str, passage: Passage) -> None:
        item = self._sheet.items[name]
        reader = self._sheet.reader(self._budget, item.place)
        try:
            copy = reader.statement(request_of(reader, passage.text, self._budget), self._budget)
        except InputError:
            copy = None
        if copy is None or not are_alike(item.statement, copy, self._budget):
            self._changed(passage, {name}, f"the sheet's lemma `{name}`")

    def _changed(self, passage: Passage, names: set[str], what: str) -> None:
        error = InputError(f"this changes {what}", f"{_FROM_THE_SHEET}, or leave it out")
        self.marks.append(of_error(passage.line, error))
        for name in names:
            self._faults.setdefault(name, _Fault(passage.line, f"changes {what}"))

    def _attempt(self, name: str, passage: Passage) -> Attempt:
        proof = passage.proof and (passage.proof.text, passage.proof.line)
        text = _COMMENT.sub("", f"{passage.text}\n{proof[0] if proof else ''}")
        needed = self._sheet.items[name].names if name in self._sheet.items else frozenset()
        faults = (fault for each, fault in self._faults.items() if each in needed or has_name(text, each))
        fault = self._axiom or next(faults, None)
        objection = f"this cannot be marked, since line {fault.line} {fault.message}" if fault else ""
        definitions = [each.text for each in self._own if each.start < passage.start]
        return Attempt(
            name, passage.line, passage.text, proof, definitions, "\n".join(_REASONS.findall(text)), objection
        )


def _about(names: set[str], are_axioms: bool, definitions: Sequence[Passage]) -> list[Passage]:
    return [each for each in definitions if names & defined_by(each) and (command_word(each) == "axiom") == are_axioms]
