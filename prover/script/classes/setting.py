"""Checks a sheet once, before any student is marked against it."""

from decimal import Decimal
from typing import NamedTuple

from prover.api.prove import settle
from prover.base.budget import DEFAULT_SECONDS, SECOND, Budget
from prover.base.errors import GaveUp, InputError
from prover.deciding.lemmas import Proofs
from prover.deciding.result import Result
from prover.kernel.evidence import Evidence
from prover.marking.sheet import Item, read_sheet
from prover.syntax.reader import DEFINING_WORDS
from prover.syntax.tokens import command_word
from prover.terms.statement import GEOMETRY_AND_GAMES

_WORK_TO_REFUTE = 5 * SECOND  # a problem may well be too hard for the prover, and then the class should not wait


class Assignment(NamedTuple):
    text: str
    problems: dict[str, Decimal]  # what each is worth, in the sheet's order
    lemmas: dict[str, Evidence]
    order: list[str]  # of the problems and the lemmas together
    notes: list[str]  # for the teacher


def assignment_of(text: str, timeout: float | None) -> Assignment:
    """Raises `InputError` for a sheet that no class should be marked against."""
    limit = timeout and max(timeout, DEFAULT_SECONDS)  # a short limit is meant for the students' proofs
    try:
        sheet = read_sheet(text, Budget(limit))
    except GaveUp as reason:
        raise InputError(f"the sheet could not be read: {reason}", "allow more time with --timeout") from None
    assignment, proofs = Assignment(text, {}, {}, list(sheet.items), []), Proofs()
    for name, item in sheet.items.items():
        _check_its_kind(name, item)
        budget = Budget(limit) if item.worth is None else Budget(limit).share(work=_WORK_TO_REFUTE)
        result = settle(item.statement, budget, proofs=proofs)
        proofs.remember(item.statement, result)
        if result.verdict == "refuted":
            raise _refusal(item, f"the sheet's `{name}` is false{_where(result)}", "mend it; `prover run` tells more")
        if item.worth is not None:
            assignment.problems[name] = item.worth
        elif result._evidence:
            assignment.lemmas[name] = result._evidence
        else:
            hint = "write its proof below it, or allow more time with --timeout"
            raise _refusal(item, f"the sheet's lemma `{name}` was not proved and checked", hint)
    if not assignment.problems:
        raise InputError("the sheet has no problems", "state each as in `theorem squares (3 marks): ...`")
    for passage in sheet.commands:
        if command_word(passage) not in ("lemma", *DEFINING_WORDS):
            assignment.notes.append(f"line {passage.line} of the sheet is no `theorem`, so it is not marked")
    return assignment


def _check_its_kind(name: str, item: Item) -> None:
    if item.statement.subject in GEOMETRY_AND_GAMES:
        raise _refusal(item, "a written proof cannot be about a geometry or a game", "set it with `prove` instead")
    if item.worth is not None and (name in ("student", "total") or name.endswith(" fault")):
        raise _refusal(item, f"the table of marks needs the name `{name}` for a column", "choose another name")


def _where(result: Result) -> str:
    values = ", ".join(f"{name} = {value}" for name, value in (result.counterexample or {}).items())
    return f" at {values}" if 0 < len(values) < 100 else ""


def _refusal(item: Item, message: str, hint: str) -> InputError:
    return item.passage.error(item.passage.start, item.passage.end, message, hint)
