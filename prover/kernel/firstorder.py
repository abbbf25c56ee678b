"""First-order formulas in one normal form: negation, conjunction, and "there are at least k".

Each conjunct stands outside every quantifier that it does not need, so a guard is tested as soon as its names are
bound. No step assumes that a domain has members. Formulas that differ only in their variables share one `Shape`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from prover.terms.budget import Budget
from prover.terms.nodes import CONNECTIVES, QUANTIFIERS, Op, Term, make, truth, var
from prover.terms.sorts import ELEMENT, INDEX, LINE, POINT, PROPOSITION, Sort
from prover.terms.walk import Recursion, free_variables, substitute, subterms, unwound


class Part(NamedTuple):
    """A shape or its negation, applied to the parameters at these places."""

    positive: bool
    shape: "Shape"
    places: tuple[int, ...]


@dataclass(frozen=True, eq=False, slots=True)
class Shape:
    """A formula in the parameters 0, 1, ..., which have the given sorts. Its `op` is one of four.

    AND: all the parts hold. COUNT: the one part holds at `least` values of one more parameter, of the sort `over`.
    EQ: the two parameters are equal. VAR: the uninterpreted `atom` holds, in which parameter i is named `#i`.
    """

    number: int
    op: Op
    sorts: tuple[Sort, ...]
    parts: tuple[Part, ...]
    least: int
    over: Sort
    atom: Term | None
    height: int  # the nesting of shapes
    depth: int  # the nesting of quantifiers
    symmetric: bool  # the order of the parameters does not matter


class Formula(NamedTuple):
    positive: bool
    shape: Shape
    variables: tuple[Term, ...]

    def __invert__(self) -> "Formula":
        return Formula(not self.positive, self.shape, self.variables)


def parameter(place: int, sort: Sort) -> Term:
    return var(f"#{place}", sort)


INCIDENCE = make(Op.ON, parameter(0, POINT), parameter(1, LINE))


class Normalizer:
    """Normalizes the roots and their subterms. Variables of the sorts in `individuals` become parameters."""

    def __init__(self, roots: Sequence[Term], budget: Budget) -> None:
        quantified = {term.args[0].sort for term in subterms(*roots) if term.op in QUANTIFIERS}
        self.individuals = (quantified | {POINT, LINE, ELEMENT, INDEX}) - {PROPOSITION}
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
        for variable in reversed(order):
            body = self.at_least(1, variable, body)
        return body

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
        elif term.args[0].sort == PROPOSITION:
            for value in (False, True):
                operands.append((yield self._visit(substitute(term.args[1], {term.args[0]: truth(value)}))))
            result = self._quantified_proposition(term, operands)
        elif term.op is Op.COUNT:
            body = yield self._visit(term.args[1])
            result = self._counted(term, *(self.at_least(term.data[1] + more, term.args[0], body) for more in (0, 1)))
        else:
            block: list[Term] = []
            inner = term
            while inner.op is term.op and inner.args[0].sort != PROPOSITION and inner.args[0] not in block:
                block.append(inner.args[0])
                inner = inner.args[1]
            body = yield self._visit(inner)
            result = self.exists(block, body) if term.op is Op.EXISTS else ~self.exists(block, ~body)
        self._known[term] = result
        return result

    def _counted(self, term: Term, enough: Formula, more: Formula) -> Formula:
        return self.both({"at least": [enough], "at most": [~more], "exactly": [enough, ~more]}[term.data[0]])

    def _quantified_proposition(self, term: Term, cases: list[Formula]) -> Formula:
        at_least = [self.both([]), self._connective(Op.OR, cases), self.both(cases), ~self.both([])]
        if term.op is Op.COUNT:
            return self._counted(term, at_least[min(term.data[1], 3)], at_least[min(term.data[1] + 1, 3)])
        return at_least[1 if term.op is Op.EXISTS else 2]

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
        if term.op is Op.TRUTH:
            return self.both([]) if term.data else ~self.both([])
        if term.args and all(arg.op is Op.VAR and arg.sort in self.individuals for arg in term.args):
            if term.op in (Op.EQ, Op.DISTINCT, Op.PARALLEL):
                apart = self.both(~self._equal(*pair) for pair in combinations(term.args, 2))
                if term.op is Op.PARALLEL:
                    return self.both([apart, ~self._incident_with_all(term.args)])
                return ~apart if term.op is Op.EQ else apart
            if term.op in (Op.COLLINEAR, Op.CONCURRENT):
                return self._incident_with_all(term.args)
        variables = tuple(free for free in free_variables(term) if free.sort in self.individuals)
        atom = substitute(term, {free: parameter(place, free.sort) for place, free in enumerate(variables)})
        return Formula(True, self._shape(Op.VAR, tuple(free.sort for free in variables), atom=atom), variables)

    def _equal(self, left: Term, right: Term) -> Formula:
        self._budget.check()
        if left is right:
            return self.both([])
        return Formula(True, self._shape(Op.EQ, (left.sort, left.sort)), (left, right))

    def _incident_with_all(self, given: Sequence[Term]) -> Formula:
        common = var("#common", POINT if given[0].sort == LINE else LINE)
        on = self._shape(Op.VAR, (POINT, LINE), atom=INCIDENCE)
        pairs = [(common, each) if common.sort == POINT else (each, common) for each in given]
        return self.at_least(1, common, self.both(Formula(True, on, pair) for pair in pairs))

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
        self,
        op: Op,
        sorts: tuple[Sort, ...],
        parts: tuple[Part, ...] = (),
        least: int = 0,
        over: Sort = PROPOSITION,
        atom: Term | None = None,
    ) -> Shape:
        key = (op, sorts, parts, least, over, atom)
        if key not in self._shared:
            height = 1 + max((part.shape.height for part in parts), default=0)
            depth = (op is Op.COUNT) + max((part.shape.depth for part in parts), default=0)
            symmetric = op is Op.COUNT and _treats_alike(parts[0], len(sorts))
            self._shared[key] = Shape(len(self.shapes), *key, height, depth, symmetric)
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
