"""Marks one attempt against a sheet. This runs in a child process."""

from collections.abc import Sequence
from contextlib import suppress

from prover.base.budget import Budget
from prover.base.errors import InputError
from prover.kernel.evidence import Evidence
from prover.marking.alike import are_alike
from prover.marking.answers import Attempt, request_of
from prover.marking.marks import Mark, of_error
from prover.marking.script import Marker
from prover.marking.sheet import Item, Sheet, checked_sheet
from prover.proofs.walk.lines import Rules
from prover.syntax.passage import Passage
from prover.syntax.reader import Reader
from prover.syntax.readings import Request
from prover.syntax.tokens import defined_by
from prover.terms.codec import Json
from prover.terms.statement import Statement

Known = tuple[str, Json, Evidence]  # a name; its attempt, if it is the student's own lemma; and its checked proof


def mark_attempt(sheet_text: str, fields: Json, known: Sequence[Known], timeout: float | None, unused: Budget) -> Json:
    """The marks, and the evidence if the kernel has checked it. A proof may use only the `known`."""
    sheet, attempt = checked_sheet(sheet_text), Attempt(*fields)
    if attempt.objection:
        return [Mark(attempt.line, "error", attempt.objection)], None
    item, budget = sheet.items.get(attempt.name), Budget(timeout)
    marker = Marker(Rules(on_a_sheet=item is not None))
    for name, own, checked in known:
        statement = _as_stated(sheet, None, Attempt(*own), budget)[2] if own else sheet.items[name].statement
        marker.remember(name, statement, checked)
    try:
        if item:
            marker.reader, request, theorem = _problem(sheet, item, attempt, budget)
        else:
            marker.reader, request, theorem = _as_stated(sheet, None, attempt, budget)
    except InputError as error:
        return [of_error(attempt.line, error)], None
    request = request._replace(passage=request.passage._replace(line=attempt.line))
    marks, evidence = marker.marks_of_proof(request, theorem, attempt.proof, budget)
    if evidence is None and all(mark.status == "ok" for mark in marks):
        marks.append(Mark(attempt.line, "gap", "The kernel has not checked this proof as a whole."))
    return marks, evidence


def _problem(sheet: Sheet, item: Item, attempt: Attempt, budget: Budget) -> tuple[Reader, Request, Statement]:
    """The student's copy is only compared. Whatever the comparison overlooks, the kernel sees the sheet's statement."""
    _, _, copy = _as_stated(sheet, item, attempt, budget)
    if not are_alike(item.statement, copy, budget):
        hint = f"copy it from the sheet: `{' '.join(item.passage.text.split())}`"
        raise InputError("this is not the statement on the sheet", hint)
    reader = _reader(sheet, item, attempt, budget)
    return reader, request_of(reader, item.passage.text, budget), item.statement


def _as_stated(sheet: Sheet, item: Item | None, attempt: Attempt, budget: Budget) -> tuple[Reader, Request, Statement]:
    reader = _reader(sheet, item, attempt, budget)
    request = request_of(reader, attempt.statement, budget)
    return reader, request, reader.statement(request, budget)


def _reader(sheet: Sheet, item: Item | None, attempt: Attempt, budget: Budget) -> Reader:
    """A problem has the sheet above it, and keeps its own names. A student's lemma has the whole sheet."""
    reader = sheet.reader(budget, item.place if item else None)
    for text in attempt.definitions:
        definition = Passage(text, 0, len(text))
        if item is None or item.names.isdisjoint(defined_by(definition)):
            with suppress(InputError):  # it needs a later part of the sheet, so a line that uses it has an error
                reader.read(definition, budget)
    return reader
