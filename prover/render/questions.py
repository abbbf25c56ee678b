"""What each command of a script asks. It is read apart from the answers, so that it can give none away."""

import re
from contextlib import suppress

from prover.base.budget import Budget
from prover.base.errors import GaveUp, InputError
from prover.render.entry import Question
from prover.syntax.parser import Claim, Form
from prover.syntax.passage import Passage, passages, with_plain_breaks
from prover.syntax.reader import DEFINING_WORDS, Reader
from prover.syntax.readings import Request
from prover.syntax.tokens import command_word, marks_of

_OPENING = re.compile(r"(?:#!.*\n)?\s*((?:[^\S\n]*#.*(?:\n|$))*)")


def opening_comment(script: str) -> str:
    r"""
    >>> opening_comment("\n# Sheet 3\n# Due soon\n\n# First\np")
    'Sheet 3\nDue soon'
    """
    found = _OPENING.match(with_plain_breaks(script))
    return "\n".join(line.strip().lstrip("#").strip() for line in found[1].splitlines()) if found else ""


def later_comments(script: str) -> list[str]:
    """Those of each command, without the opening one."""
    return [each.comment if place else _below_the_opening(each) for place, each in enumerate(passages(script))]


def questions_of(script: str, timeout: float | None) -> dict[tuple[int, str], Question]:
    """By the line and the text of the command. The comments of definitions go to the next question."""
    reader, questions, comments = Reader(), {}, []
    for passage, comment in zip(passages(script), later_comments(script), strict=True):
        comments.append(comment)
        verb = "theorem" if passage.is_theorem else command_word(passage)
        question, budget = Question(verb, "\n".join(filter(None, comments)), marks_of(passage)), Budget(timeout)
        with suppress(InputError, GaveUp):  # the run reports them
            if request := reader.read(passage, budget):
                question = _with_its_subject(question, reader, request, budget)
        if verb not in DEFINING_WORDS:
            questions[passage.line, passage.text], comments = question, []
    return questions


def _below_the_opening(first: Passage) -> str:
    """The first command has the opening comment among its own, unless a blank line parts them."""
    above = first.script[: first.start].lstrip().split("\n")[:-1]
    return "\n".join(first.comment.split("\n")[len(above) :]) if all(map(str.strip, above)) else first.comment


def _with_its_subject(question: Question, reader: Reader, request: Request, budget: Budget) -> Question:
    match request.command:
        case Claim(verb=verb):
            return question._replace(statement=reader.statement(request, budget, is_claim=verb != "discover"))
        case Form("guess", [terms]):
            return question._replace(given=terms.value)
        case Form(_, [name, *bounds]):
            kinds = ["elements"] if len(bounds) == 1 else ["points", "lines"]
            most = " and ".join(f"{bound.value} {kind}" for bound, kind in zip(bounds, kinds, strict=False))
            system = reader.system(name.value, name, budget, of_elements=len(bounds) == 1)
            return question._replace(system=system, given=most)
    return question
