"""Answers one command of a script."""

from collections.abc import Sequence
from typing import NamedTuple

from prover.api.prove import settle, unread
from prover.base.budget import Budget
from prover.base.errors import GaveUp, InputError
from prover.base.faults import describe_fault
from prover.base.lazy import lazily
from prover.deciding.lemmas import Proofs
from prover.deciding.result import Result
from prover.render.answer import Answer
from prover.render.failure import BadInput, Unfinished
from prover.syntax.parser import Claim, Form
from prover.syntax.reader import Reader
from prover.syntax.readings import Request
from prover.syntax.tree import Token

_discover = lazily("prover.api.discover")
_independence = lazily("prover.api.independent")
_models = lazily("prover.api.models")
_sequences = lazily("prover.api.guess")


class Options(NamedTuple):
    timeout: float | None  # for each command
    strict: bool = False


def answer(reader: Reader, request: Request, budget: Budget, strict: bool, proofs: Proofs) -> Answer:
    found: Answer
    match request.command:
        case Claim(verb="discover"):
            found = _discover.discover_statement(reader.statement(request, budget, is_claim=False), budget)
            if strict and found._exit_status() == 0 and not found.as_dict()["checked"]:
                found = Unfinished("the formula's proof was not checked by the kernel, and strict mode leaves it out")
        case Form("guess", [terms]):
            found = _sequences.guess(terms.value, timeout=budget.as_timeout())
        case Form("models", [name, *bounds]):
            most = _bounds(bounds)
            system = reader.system(name.value, name, budget, of_elements="elements" in most)
            found = _models.models_of(system, budget, **most)
        case Form("independent", [name]):
            found = _independence.independence_of(reader.system(name.value, name, budget), budget)
        case _:
            try:
                statement = reader.statement(request, budget)
            except GaveUp as reason:
                return unread(reason)
            found = settle(statement, budget, strict=strict, proofs=proofs)
            if request.stated.label:
                proofs.remember(statement, found)
    return found


def failure(problem: Exception, line: int, text: str) -> Answer:
    """The answer that stands for an exception, so that it costs no other command its own."""
    if isinstance(problem, InputError):
        if not problem.text:
            problem.text, problem.line, problem.column, problem.width = text.partition("\n")[0], line, 1, len(text)
        return BadInput(problem)
    if isinstance(problem, GaveUp | MemoryError):
        return Unfinished(str(problem) or "memory ran out")
    return Unfinished(describe_fault(problem), is_fault=True)


def has_passed(verb: str, found: Answer) -> bool:
    """Whether the command did what it said."""
    if verb == "refute":
        return isinstance(found, Result) and found.verdict == "refuted"
    return found._exit_status() == 0


def _bounds(words: Sequence[Token]) -> dict[str, int]:
    for word in words:
        if not (word.value.isascii() and word.value.isdigit() and len(word.value) < 10):
            raise word.error(f"{word.quoted} is not a bound", "write `up to 5 points, 7 lines`, or `up to 6 elements`")
    kinds = ["elements"] if len(words) == 1 else ["points", "lines"]
    return {kind: int(word.value) for kind, word in zip(kinds, words, strict=True)}
