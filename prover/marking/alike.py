"""Whether a student's copy of a statement or a definition says what the sheet's does.

Spelling, bound names, and the order and grouping of operands do not matter. Logical equivalence would be no test, since
all true statements are equivalent.
"""

import re
from collections.abc import Hashable, Sequence

from prover.base.budget import Budget
from prover.base.errors import InputError
from prover.marking.sheet import Sheet, read_sheet
from prover.syntax.passage import Passage
from prover.syntax.reader import read_expression
from prover.syntax.sameness import are_the_same
from prover.terms.nodes import BINDERS, CONNECTIVES, Op, Term, for_all, var, with_args
from prover.terms.statement import Recurrence, Statement
from prover.terms.walk import fold, substitute, subterms

_ASSOCIATIVE = {Op.ADD, Op.MUL, Op.AND, Op.OR, Op.XOR, Op.UNION, Op.INTERSECT, Op.SYMDIFF}
_COMMUTATIVE = _ASSOCIATIVE | {Op.EQ, Op.IFF, Op.LISTED}
_HEAD = re.compile(r"let\s+(.+?)\s*:?=", re.IGNORECASE)


def are_alike(one: Statement, other: Statement, budget: Budget) -> bool:
    shapes = _Shapes()
    return (
        shapes.of(one.goal) == shapes.of(other.goal)
        and (one.domains, one.structure, one.subject) == (other.domains, other.structure, other.subject)
        and one.recurrences.keys() == other.recurrences.keys()
        and all(_is_same_sequence(each, other.recurrences[name], budget) for name, each in one.recurrences.items())
    )


def can_replace(sheet: Sheet, originals: Sequence[Passage], copies: Sequence[Passage], budget: Budget) -> bool:
    """Whether the sheet means the same with these definitions in the place of its own."""
    if set(map(_spelling, copies)) <= set(map(_spelling, originals)):
        return True
    commands: list[Passage] = []
    for passage in sheet.commands:
        commands += copies if passage == originals[0] else [] if passage in originals else [passage]
    try:
        changed = read_sheet(commands, budget)
    except InputError:
        return False
    pairs = [(item.statement, changed.items[name].statement) for name, item in sheet.items.items()]
    # A definition may be there only for the proofs, so that no statement shows what it means.
    if (head := _HEAD.match(originals[-1].text)) and (original := _value_of(head[1], sheet, budget)):
        if (copy := _value_of(head[1], changed, budget)) is None:
            return False
        pairs.append((original, copy))
    return all(are_alike(one, other, budget) for one, other in pairs)


def _spelling(passage: Passage) -> str:
    return " ".join(passage.text.split())


def _value_of(expression: str, sheet: Sheet, budget: Budget) -> Statement | None:
    try:
        return read_expression("\n".join([*(passage.text for passage in sheet.definitions), expression]), budget)
    except InputError:
        return None


def _is_same_sequence(one: Recurrence, other: Recurrence, budget: Budget) -> bool:
    if one.first.keys() != other.first.keys():
        return False
    index = var("the index")
    pairs = [(one.unfold(index), other.unfold(index)), *((one.first[at], other.first[at]) for at in one.first)]
    return all(are_the_same(*pair, {index.data: "Z"}, budget) for pair in pairs)


class _Shapes:
    """Numbers terms, so that those that are alike get one number."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}
        self._parts: dict[int, tuple[Op, list[int]]] = {}

    def of(self, term: Term) -> int:
        return fold(fold(term, _with_standard_name), self._number)

    def _number(self, term: Term, operands: list[int]) -> int:
        if term.op in _ASSOCIATIVE:
            operands = [part for operand in operands for part in self._flattened(term.op, operand)]
        if term.op in _COMMUTATIVE:
            operands = sorted(operands)
        label = None if term.op in (*CONNECTIVES, Op.SUBSET) else term.data  # theirs only records the spelling
        if term.op is Op.WORD:
            label = term.data.name, self.of(for_all(term.data.parameters, term.data.equations))
        number = self._numbers.setdefault((term.op, label, term.sort, *operands), len(self._numbers))
        self._parts[number] = term.op, operands
        return number

    def _flattened(self, op: Op, number: int) -> list[int]:
        own, operands = self._parts[number]
        return operands if own is op else [number]


def _with_standard_name(term: Term, args: list[Term]) -> Term:
    """A bound name becomes the count of the binders below it, which none of those has for its own."""
    if term.op in BINDERS:
        below = sum(part.op in BINDERS for part in subterms(*args))
        name = var(f"bound {below}", args[0].sort)
        args = [substitute(arg, {args[0]: name}) for arg in args]
    return with_args(term, args)
