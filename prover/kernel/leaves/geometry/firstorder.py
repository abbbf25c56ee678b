"""Formulas about points and lines in one normal form: negation, conjunction, and "there are at least k".

Each conjunct stands outside every quantifier that it does not need, so a guard is tested as soon as its names are
bound. No step assumes that a domain has members. Formulas that differ only in their variables share one `Shape`.
Certificates cite shapes by number, so the order in which they are made is part of their format.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from prover.base.budget import Budget
from prover.terms.nodes import CONNECTIVES, QUANTIFIERS, Op, Term, var
from prover.terms.sorts import LINE, POINT, PROPOSITION, Sort
from prover.terms.walk import Recursion, unwound


class Part(NamedTuple):
    """A shape or its negation, applied to the parameters at these places."""

    positive: bool
    shape: "Shape"
    places: tuple[int, ...]


@dataclass(frozen=True, eq=False, slots=True)
class Shape:
    """A formula in the parameters 0, 1, ..., which have the given sorts. Its `op` is one of four.

    AND: all the parts hold. COUNT: the one part holds at `least` values of one more parameter, of the sort `over`.
    EQ: the two parameters are equal. ON: the first, a point, is on the second, a line.
    """

    number: int
    op: Op
    sorts: tuple[Sort, ...]
    parts: tuple[Part, ...]
    least: int
    over: Sort
    depth: int  # the nesting of quantifiers
    symmetric: bool  # the order of the parameters does not matter


class Formula(NamedTuple):
    positive: bool
    shape: Shape
    variables: tuple[Term, ...]

    def __invert__(self) -> "Formula":
        return Formula(not self.positive, self.shape, self.variables)


class Normalizer:
    def __init__(self, budget: Budget) -> None:
        self.shapes: list[Shape] = []
        self._budget = budget
        self._shared: dict[object, Shape] = {}
        self._known: dict[Term, Formula] = {}

    def formula(self, term: Term) -> Formula:
        return unwound(self._visit(term))

    def both(self, formulas: Iterable[Formula]) -> Formula:
        parts = list(dict.fromkeys(part for formula in formulas for part in conjuncts_of(formula)))
        return parts[0] if len(parts) == 1 else self._make(Op.AND, parts)

    def exists(self, variables: Sequence[Term], body: Formula) -> Formula:
        for variable in reversed(self.binding_order(variables, body)):
            body = self.at_least(1, variable, body)
        return body

    def binding_order(self, variables: Sequence[Term], body: Formula) -> list[Term]:
        """The order of a block is free. Bind next the variable that the conjuncts narrow most, or else the first."""
        guards, left, order = conjuncts_of(body), list(variables), []
        while left:
            self._budget.check()
            narrowed = dict.fromkeys(left, 0)
            for guard in guards:
                unbound = [variable for variable in guard.variables if variable in narrowed]
                if len(unbound) == 1 and guard.positive:
                    narrowed[unbound[0]] += 1
            order.append(max(left, key=narrowed.__getitem__))
            left.remove(order[-1])
        return order

    def at_least(self, least: int, variable: Term, body: Formula) -> Formula:
        if least == 0:
            return self.both([])
        parts = conjuncts_of(body)
        inside = self.both(part for part in parts if variable in part.variables)
        outside = [part for part in parts if variable not in part.variables]
        return self.both([*outside, self._make(Op.COUNT, [inside], least, variable)])

    def _visit(self, term: Term) -> Recursion[Formula]:
        self._budget.check()
        if term in self._known:
            return self._known[term]
        operands = []
        if term.op in CONNECTIVES:
            for arg in term.args:
                operands.append((yield self._visit(arg)))
            result = self._connective(term.op, operands)
        elif term.op not in QUANTIFIERS:
            result = self._relation(term)
        elif term.op is Op.COUNT:
            body = yield self._visit(term.args[1])
            enough, more = (self.at_least(term.data[1] + extra, term.args[0], body) for extra in (0, 1))
            result = self.both({"at least": [enough], "at most": [~more], "exactly": [enough, ~more]}[term.data[0]])
        else:
            block: list[Term] = []
            inner = term
            while inner.op is term.op and inner.args[0] not in block:
                block.append(inner.args[0])
                inner = inner.args[1]
            body = yield self._visit(inner)
            result = self.exists(block, body) if term.op is Op.EXISTS else ~self.exists(block, ~body)
        self._known[term] = result
        return result

    def _connective(self, op: Op, operands: list[Formula]) -> Formula:
        first, last = operands[0], operands[-1]
        match op:
            case Op.NOT:
                return ~first
            case Op.AND:
                return self.both(operands)
            case Op.OR:
                return ~self.both(~operand for operand in operands)
            case Op.IMPLIES:
                return ~self.both([first, ~last])
            case Op.ITE:
                return self.both([~self.both([first, ~operands[1]]), ~self.both([~first, ~last])])
        for operand in operands[1:]:
            first = ~self.both([~self.both([first, ~operand]), ~self.both([~first, operand])])
        return first if op is Op.XOR else ~first

    def _relation(self, term: Term) -> Formula:
        if not all(arg.op is Op.VAR and arg.sort in (POINT, LINE) for arg in term.args):
            raise TypeError(f"`{term.op.value}` does not relate points and lines")
        match term.op:
            case Op.TRUTH:
                return self.both([]) if term.data else ~self.both([])
            case Op.ON:
                return self._on(*term.args)
            case Op.EQ:
                return self._equal(*term.args)
            case Op.DISTINCT:
                return self.both(~self._equal(*pair) for pair in combinations(term.args, 2))
            case Op.PARALLEL:
                return self.both([~self._equal(*term.args), ~self._incident_with_all(term.args)])
            case Op.COLLINEAR | Op.CONCURRENT:
                return self._incident_with_all(term.args)
        raise TypeError(f"`{term.op.value}` does not relate points and lines")

    def _on(self, point: Term, line: Term) -> Formula:
        return Formula(True, self._shape(Op.ON, (POINT, LINE)), (point, line))

    def _equal(self, left: Term, right: Term) -> Formula:
        self._budget.check()
        if left is right:
            return self.both([])
        return Formula(True, self._shape(Op.EQ, (left.sort, left.sort)), (left, right))

    def _incident_with_all(self, given: Sequence[Term]) -> Formula:
        common = var("#common", POINT if given[0].sort == LINE else LINE)
        pairs = [(common, each) if common.sort == POINT else (each, common) for each in given]
        return self.at_least(1, common, self.both(self._on(*pair) for pair in pairs))

    def _make(self, op: Op, formulas: Sequence[Formula], least: int = 0, bound: Term | None = None) -> Formula:
        self._budget.check()
        variables = tuple(dict.fromkeys(free for each in formulas for free in each.variables if free is not bound))
        place = {variable: at for at, variable in enumerate((*variables, bound))}
        parts = tuple(
            Part(each.positive, each.shape, tuple(map(place.__getitem__, each.variables))) for each in formulas
        )
        sorts = tuple(variable.sort for variable in variables)
        return Formula(True, self._shape(op, sorts, parts, least, bound.sort if bound else PROPOSITION), variables)

    def _shape(
        self, op: Op, sorts: tuple[Sort, ...], parts: tuple[Part, ...] = (), least: int = 0, over: Sort = PROPOSITION
    ) -> Shape:
        key = (op, sorts, parts, least, over)
        if key not in self._shared:
            depth = (op is Op.COUNT) + max((part.shape.depth for part in parts), default=0)
            symmetric = op is Op.COUNT and _treats_alike(parts[0], len(sorts))
            self._shared[key] = Shape(len(self.shapes), *key, depth, symmetric)
            self.shapes.append(self._shared[key])
        return self._shared[key]


def conjuncts_of(formula: Formula) -> list[Formula]:
    if not formula.positive or formula.shape.op is not Op.AND:
        return [formula]
    return [
        Formula(positive, shape, tuple(formula.variables[place] for place in places))
        for positive, shape, places in formula.shape.parts
    ]


def _treats_alike(body: Part, count: int) -> bool:
    """Whether the body says one and the same thing of each of the first parameters, as `P on l & Q on l` does."""
    if body.shape.op is not Op.AND or len(body.shape.parts) != count:
        return False
    mentions = [[body.places[place] for place in part.places] for part in body.shape.parts]
    patterns = {
        (part.positive, part.shape, tuple(place == count for place in places))
        for part, places in zip(body.shape.parts, mentions, strict=True)
    }
    return len(patterns) == 1 and all(set(places) - {count} == {own} for own, places in enumerate(mentions))
