"""What a report says, with its answers or without. HTML and LaTeX only lay it out."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from prover.render.comments import paragraphs
from prover.render.definitions import Definition, axioms_of, definitions_of
from prover.render.entry import Entry, Question, shortened
from prover.render.notation import is_shown_whole
from prover.render.reading import warning_steps
from prover.render.steps import Chain, Field, Indented, Say, Step, say
from prover.render.wording import Words, as_written, claim_in_words, listed, scope_in_words
from prover.syntax.printer import reading
from prover.terms.nodes import Term
from prover.terms.sorts import PROPOSITION
from prover.terms.statement import Statement

_OPENINGS = {"prove": "Prove that", "theorem": "Prove that", "refute": "Disprove the claim that"}
_MOST_NAMES = 40  # from `let`; more are a circuit, and no reading matter
_NATURALS: Definition = ("natural numbers", [say("The natural numbers start at 0.")])


class Item(NamedTuple):
    """In the order of the page. `source` stands in for a task that cannot be put in words."""

    comment: Sequence[Say]
    definitions: Sequence[Step]
    number: str
    name: str
    task: Words
    marks: str
    source: str
    steps: Sequence[Step]


def items(entries: Sequence[Entry], answers: bool) -> Iterator[Item]:
    """A definition comes before the first item that needs it."""
    shown: dict[str, list[Step]] = {}
    count = 0
    for entry in entries:
        question = entry.question
        if question is None:
            steps = entry.answer._steps(explain=True) if answers else []
            yield Item(paragraphs(entry.comment), [], "", entry.label, [], "", entry.source, steps)
            continue
        task, needed = _worded(question, answers)
        new = [step for name, steps in needed if shown.get(name) != steps for step in steps]
        shown.update(needed)
        statement, name, number = question.statement, entry.label and f"({entry.label})", ""
        if question.verb in ("lemma", "claim"):
            name = f"{question.verb.title()} {name}".rstrip() + "."
        elif len(entries) > 1 or not answers or question.marks is not None:
            count += 1
            number = f"{count}."
        if answers:
            source, steps = entry.source, entry.answer._steps(explain=True)
            steps = [step for step in steps if not (task and statement and _is_reading(step))]
        else:
            source = reading(statement) if statement and not task else entry.source
            steps = warning_steps(statement.warnings if statement else ())
            steps += [Field("note", [note]) for note in (statement.notes if statement else ())]
        lead = task or ([f"{_OPENINGS[question.verb]}:"] if statement and question.verb in _OPENINGS else [])
        marks = "" if question.marks is None else f"[{_marks(question.marks)}]"
        yield Item(paragraphs(question.comment), new, number, name, lead, marks, "" if task else source, steps)


def total(entries: Sequence[Entry]) -> str:
    marks = [entry.question.marks for entry in entries if entry.question and entry.question.marks is not None]
    return f"Total: {_marks(sum(marks, Decimal()))}" if marks else ""


def starts_in_line(chain: Chain, width: int) -> bool:
    """Whether a calculation, whose first formula is so wide, can have it to the left of its first relation."""
    return bool(chain.links) and width <= 22


def _is_reading(step: Step) -> bool:
    return isinstance(step, Field) and step.label == "reading"


def _marks(marks: Decimal) -> str:
    return f"{marks.normalize():f} {'mark' if marks == 1 else 'marks'}"


def _worded(question: Question, answers: bool) -> tuple[Words, list[Definition]]:
    """The task and the definitions that it needs; or nothing, if a formula is too large to be shown whole."""
    if statement := question.statement:
        written = (as_written(statement, term) for term in (statement.claim, *statement.conditions))
        if len(statement.names) > _MOST_NAMES or not all(map(is_shown_whole, written)):
            return [], []
        task, needed = _task(question.verb, statement, answers), list(definitions_of(statement))
        if any(isinstance(part, str) and "natural number" in part for part in task):
            needed.insert(0, _NATURALS)
    elif system := question.system:
        task, needed = [f"Decide which axioms of {system.name} follow from the others."], [axioms_of(system)]
        if question.verb == "models":
            bounds = question.given and f", with at most {question.given}"
            task = [f"Find the models of {system.name} up to isomorphism{bounds}."]
    else:
        terms = shortened(question.given).rstrip(". …,")
        return [f"Guess a rule for the sequence {terms}, …"] if terms else [], []
    is_whole = all(is_shown_whole(term) for _, steps in needed for term in _terms(steps))
    return (task, needed) if is_whole else ([], [])


def _terms(steps: Sequence[Step]) -> Iterator[Term]:
    for step in steps:
        if isinstance(step, Indented):
            yield from _terms(step.steps)
        elif isinstance(step, Say):
            yield from (part for part in step.parts if isinstance(part, Term))


def _task(verb: str, statement: Statement, answers: bool) -> Words:
    if verb == "discover":
        scope = scope_in_words(statement)
        sought = as_written(statement, statement.claim)
        if statement.claim.sort == PROPOSITION:
            given = [part for condition in statement.conditions for part in (", given ", condition)]
            return ["Find every natural number for which ", sought, *given, ", and prove it."]
        return ["Find a closed form of ", sought, " " if scope else "", *scope, ", and prove it."]
    first, *rest = claim_in_words(statement)
    if verb in _OPENINGS:
        task = [_OPENINGS[verb], ", " if scope_in_words(statement) else " ", first, *rest, "."]
    else:
        task = [first[:1].upper() + first[1:] if isinstance(first, str) else first, *rest, "."]
    if verb == "lemma" and not answers:
        return [*task, " You may use this without proof."]
    cited = [[f"({lemma.name})"] for lemma in statement.lemmas if lemma.is_named]
    return [*task, " You may use ", *listed(cited, "and"), "."] if cited else task
