"""Marks one attempt against a sheet. This runs in a child process."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from prover.base.budget import Budget
from prover.base.errors import InputError
from prover.kernel.evidence import Evidence
from prover.marking.alike import are_alike
from prover.marking.answers import Attempt, request_of
from prover.marking.marks import Mark, of_error
from prover.marking.script import Marker
from prover.marking.sheet import Item, Sheet, defined_by, read_sheet
from prover.proofs.walk.lines import Rules
from prover.syntax.passage import Passage
from prover.syntax.reader import Reader
from prover.terms.codec import Json
from prover.terms.statement import Statement

Known = tuple[str, Json, Evidence]  # a name; its attempt, if it is the student's own lemma; and its checked proof


def mark_attempt(sheet_text: str, fields: Json, known: Sequence[Known], timeout: float | None, unused: Budget) -> Json:
    """The marks, and the evidence if the kernel has checked it. Nothing is granted: a proof may use only the `known`."""
    sheet, attempt = _sheet(sheet_text), Attempt(*fields)
    item, budget = sheet.items.get(attempt.name), Budget(timeout)
    marker = Marker(Rules(on_a_sheet=item is not None))
    for name, own, evidence in known:
        if own:
            marker.remember(name, _own_lemma(sheet, Attempt(*own), budget), evidence)
        elif item is None or sheet.items[name].place < item.place:
            marker.remember(name, sheet.items[name].statement, evidence)
    try:
        if attempt.objection:
            raise InputError(attempt.objection, "mend that first")
        marker.reader = _reader(sheet, item, attempt, budget)
        request = request_of(marker.reader, attempt.statement, budget)
        theorem = marker.reader.statement(request, budget)
        if item:
            if not are_alike(item.statement, theorem, budget):
                hint = f"copy it from the sheet: `{' '.join(item.passage.text.split())}`"
                raise InputError("this is not the statement on the sheet", hint)
            # The copy has served its purpose. Whatever the comparison overlooks, the kernel sees the sheet's statement.
            marker.reader = _reader(sheet, item, attempt, budget)
            request = request_of(marker.reader, item.passage.text, budget)
            theorem = item.statement
    except InputError as error:
        return [of_error(attempt.line, error)], None
    request = request._replace(passage=request.passage._replace(line=attempt.line))
    marks, evidence = marker.marks_of_proof(request, theorem, attempt.proof, budget)
    if evidence is None and all(mark.status == "ok" for mark in marks):
        marks.append(Mark(attempt.line, "gap", "The kernel has not checked this proof as a whole."))
    return marks, evidence


@lru_cache(maxsize=1)
def _sheet(text: str) -> Sheet:
    return read_sheet(text, Budget())  # the parent has read it within the time limit


def _reader(sheet: Sheet, item: Item | None, attempt: Attempt, budget: Budget) -> Reader:
    """A problem has the sheet above it, and keeps its own names. A student's lemma has the whole sheet."""
    reader = sheet.reader(budget, item.place if item else None)
    for text in attempt.definitions:
        definition = Passage(text, 0, len(text))
        if item is None or item.names.isdisjoint(defined_by(definition)):
            with suppress(InputError):  # it needs a later part of the sheet, so a line that uses it has an error
                reader.read(definition, budget)
    return reader


def _own_lemma(sheet: Sheet, attempt: Attempt, budget: Budget) -> Statement:
    reader = _reader(sheet, None, attempt, budget)
    return reader.statement(request_of(reader, attempt.statement, budget), budget)
