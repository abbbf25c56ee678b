"""Takes a student's file apart into attempts, each of which can be marked alone. This runs in a child process."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from prover.base.budget import Budget
from prover.base.errors import InputError
from prover.marking.alike import are_alike, can_replace
from prover.marking.marks import Mark, of_error
from prover.marking.script import OUTSIDE_A_PROOF
from prover.marking.sheet import Item, Sheet, checked_sheet
from prover.syntax.passage import Passage, passages
from prover.syntax.reader import DEFINING_WORDS, Reader
from prover.syntax.readings import Request
from prover.syntax.tokens import claim_text, command_word, defined_by, label_of
from prover.terms.codec import Json

_REASONS = re.compile(r"(?:\bby\b|\busing\b|\[|\\text).*", re.IGNORECASE)
_COMMENT = re.compile(r"#.*")
_NO_NAME = InputError("this proof has no name", "start with `theorem NAME:`, as on the sheet")
_NO_PROOF = InputError("this has no proof", "put `proof` on a line between the statement and its steps")


class Attempt(NamedTuple):
    """An answer to a problem, or a lemma of the student's own."""

    name: str
    line: int
    statement: str
    proof: tuple[str, int] | None  # its text, and its first line
    definitions: Sequence[str]  # the student's own, above it
    reasons: str  # the parts of its text that may name a lemma
    objection: str  # the message of an error that it has, whatever its proof


class _Fault(NamedTuple):
    line: int
    message: str


def has_name(text: str, name: str) -> bool:
    """
    >>> has_name("2t(n)", "t"), has_name("take k", "t")
    (True, False)
    """
    return name in text and bool(re.search(rf"(?<![^\W\d]){re.escape(name)}(?![^\W_]|_[^\W\d]{{2}})", text))


def request_of(reader: Reader, statement: str, budget: Budget) -> Request:
    """Its `using` is left out, since a proof may use whatever has been proved."""
    passage = Passage(statement, 0, len(statement))
    end = next((token.start for token in reader.tokens(passage, budget) if token.type == "_USING"), passage.end)
    passage = passage._replace(end=end)
    return reader.request(passage, budget, reader.tokens(passage, budget))


def survey(sheet_text: str, text: str, timeout: float | None, unused: Budget) -> Json:
    """The attempts; the marks of the lines that belong to none; and the lines of theorems that match no problem."""
    file = _File(checked_sheet(sheet_text), list(passages(text)), Budget(timeout))
    return file.attempts(), file.marks, file.unmatched


class _File:
    def __init__(self, sheet: Sheet, commands: Sequence[Passage], budget: Budget) -> None:
        self._sheet, self._commands, self._budget = sheet, commands, budget
        self.marks: list[Mark] = []
        self.unmatched: list[int] = []
        self._last_stray: int | None = None  # the latest line outside any proof
        self._own: list[Passage] = []  # the definitions of new names
        self._faults: dict[str, _Fault] = {}  # by the names that they spoil
        self._axiom: _Fault | None = None  # which spoils the whole file

    def attempts(self) -> list[Attempt]:
        self._take_definitions([each for each in self._commands if command_word(each) in DEFINING_WORDS])
        claims = []
        for passage in self._commands:
            if command_word(passage) not in DEFINING_WORDS and (name := self._name_of_attempt(passage)):
                claims.append((name, passage))
        return [self._attempt(name, passage) for name, passage in claims]

    def _name_of_attempt(self, passage: Passage) -> str | None:
        """None for a command that is no attempt. If that is a fault, it is marked here."""
        label = label_of(passage)
        if name := self._sheet.item_called(label):
            item = self._sheet.items[name]
            if item.worth is not None:
                # It may be copied and not answered. Steps that lack the word `proof` read as more of the statement.
                has_steps = passage.proof or passage.text.count("\n") > item.passage.text.count("\n")
                return name if has_steps else None
            if not self._is_copy(passage, item):
                self._changed(passage, {name}, f"the sheet's lemma `{name}`")
            return None
        has_a_name = label.casefold() not in ("", "theorem", "lemma")  # in `theorem: ...`, the word reads as a label
        if passage.proof and (passage.is_theorem or not has_a_name):
            self.unmatched.append(passage.line)
        if has_a_name and (passage.proof or command_word(passage) == "lemma"):
            return label
        if passage.proof:
            self.marks.append(of_error(passage.line, _NO_NAME))
        else:
            self._mark_stray(passage.line)
        return None

    def _mark_stray(self, line: int) -> None:
        """A paragraph of prose gets the message once."""
        if self._last_stray in (line - 1, line):
            self.marks.append(Mark(line, "error"))
        else:
            self.marks.append(of_error(line, InputError(*OUTSIDE_A_PROOF)))
        self._last_stray = line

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

    def _is_copy(self, passage: Passage, item: Item) -> bool:
        reader = self._sheet.reader(self._budget, item.place)
        try:
            copy = reader.statement(request_of(reader, passage.text, self._budget), self._budget)
        except InputError:
            return False
        return are_alike(item.statement, copy, self._budget)

    def _changed(self, passage: Passage, names: set[str], what: str) -> None:
        error = InputError(f"this changes {what}", "copy it from the sheet, or leave it out")
        self.marks.append(of_error(passage.line, error))
        for name in names:
            self._faults.setdefault(name, _Fault(passage.line, f"changes {what}"))

    def _attempt(self, name: str, passage: Passage) -> Attempt:
        item = self._sheet.items.get(name)
        statement = item.passage.text if item and not claim_text(passage) else passage.text  # it need not be copied
        proof = passage.proof and (passage.proof.text, passage.proof.line)
        text = _COMMENT.sub("", f"{passage.text}\n{proof[0] if proof else ''}")
        definitions = [each.text for each in self._own if each.start < passage.start]
        error = _NO_PROOF if item and not proof else self._spoilt(item, text)
        objection = of_error(passage.line, error).message if error else ""
        return Attempt(name, passage.line, statement, proof, definitions, "\n".join(_REASONS.findall(text)), objection)

    def _spoilt(self, item: Item | None, text: str) -> InputError | None:
        """The error of an attempt that rests on something of the sheet's that this file changes."""
        needed = item.names if item else frozenset()
        faults = (fault for name, fault in self._faults.items() if name in needed or has_name(text, name))
        if fault := self._axiom or next(faults, None):
            return InputError(f"this cannot be marked, since line {fault.line} {fault.message}", "mend that first")
        return None


def _about(names: set[str], are_axioms: bool, definitions: Sequence[Passage]) -> list[Passage]:
    return [each for each in definitions if names & defined_by(each) and (command_word(each) == "axiom") == are_axioms]
