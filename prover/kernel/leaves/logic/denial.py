"""Turns a statement of logic, or of relations between sets, into a circuit that is true at its counterexamples.

A relation between sets says that something holds at every point. It stays true when points are removed, and stays
false while one point that breaks it remains. So a counterexample shrinks to one with few points, or with at most one
point in each Venn region. Each of those points may be absent, which covers the empty universe.
"""

from itertools import product
from typing import NamedTuple

from prover.base.budget import Budget
from prover.kernel.circuit import FALSE, TRUE, Circuit
from prover.terms.nodes import CONNECTIVES, QUANTIFIERS, Op, Term
from prover.terms.sorts import SET
from prover.terms.statement import Statement
from prover.terms.walk import Recursion, fold, unwound

_RELATIONS = (Op.EQ, Op.SUBSET, Op.PSUBSET, Op.DISJOINT)


class Point(NamedTuple):
    present: int
    literals: dict[Term, int]  # whether the point lies in each set


class Denial:
    """`root` can be made true exactly when the statement has a counterexample.

    With `size`, which no rule of the kernel passes, it speaks of universes of at most so many points.
    """

    def __init__(self, statement: Statement, budget: Budget, size: int | None = None) -> None:
        statement = statement.opened
        self.circuit, self._budget = Circuit(), budget
        new = self.circuit.input
        sets = [variable for variable in statement.variables if variable.sort == SET]
        self.propositions = {variable: new(variable) for variable in statement.variables if variable.sort != SET}
        needed = _points_needed(statement) if size is None else size
        if size is None and 2 ** len(sets) < needed * (len(sets) + 1):
            regions = product((FALSE, TRUE), repeat=len(sets))
            self.points = [Point(new(region), dict(zip(sets, region, strict=True))) for region in regions]
        else:
            self.points = [Point(new(at), {name: new((name, at)) for name in sets}) for at in range(needed)]
        self.root = -literal_of(statement.goal, self.circuit, dict(self.propositions), self.points, budget)


def literal_of(root: Term, circuit: Circuit, given: dict[Term, int], points: list[Point], budget: Budget) -> int:
    """The literal of a proposition, or of a set at one point. `given` has those of the variables, and grows."""

    def visit(term: Term, known: dict[Term, int]) -> Recursion[int]:
        budget.check()
        operands = []
        if term in known:
            return known[term]
        if term.op in (Op.TRUTH, Op.EMPTY, Op.UNIVERSE):
            return TRUE if term.data or term.op is Op.UNIVERSE else FALSE
        if term.op in QUANTIFIERS:
            variables = {name: literal for name, literal in known.items() if name.op is Op.VAR}
            for value in (FALSE, TRUE):
                operands.append((yield visit(term.args[1], variables | {term.args[0]: value})))
            known[term] = circuit.connective(Op.AND if term.op is Op.FORALL else Op.OR, operands)
        elif term.op in _RELATIONS:
            for point in points:
                left = yield visit(term.args[0], point.literals)
                operands.append((point.present, left, (yield visit(term.args[1], point.literals))))
            known[term] = _relation(term.op, operands, circuit)
        else:
            for arg in term.args:
                operands.append(known.get(arg) or (yield visit(arg, known)))
            known[term] = circuit.connective(term.op, operands)
        return known[term]

    return unwound(visit(root, given))


def _relation(op: Op, points: list[tuple[int, int, int]], circuit: Circuit) -> int:
    def nowhere(breach: Op, first: int = 1, second: int = 2) -> int:
        broken = [[point[0], circuit.connective(breach, [point[first], point[second]])] for point in points]
        return -circuit.disjunction([circuit.conjunction(present_and_breach) for present_and_breach in broken])

    if op is Op.PSUBSET:
        return circuit.conjunction([nowhere(Op.DIFFERENCE), -nowhere(Op.DIFFERENCE, 2, 1)])
    return nowhere({Op.EQ: Op.XOR, Op.SUBSET: Op.DIFFERENCE, Op.DISJOINT: Op.AND}[op])


def _points_needed(statement: Statement) -> int:
    """How many points of a counterexample must be kept for it to stay one."""
    every_witness = sum(term.op in _RELATIONS for term in statement.terms)

    def needs(term: Term, parts: list[tuple[int, int]]) -> tuple[int, int]:
        """The points that keep the term false, and those that keep it true."""
        if term.op in _RELATIONS:
            return 1, int(term.op is Op.PSUBSET)
        if term.op not in CONNECTIVES:
            return (every_witness, every_witness) if term.op in QUANTIFIERS else (0, 0)
        if term.op is Op.IMPLIES:
            parts = [parts[0][::-1], parts[1]]
        false, true = zip(*parts, strict=True)
        match term.op:
            case Op.NOT:
                return true[0], false[0]
            case Op.AND:
                return max(false), min(every_witness, sum(true))
            case Op.OR | Op.IMPLIES:
                return min(every_witness, sum(false)), max(true)
        either = min(every_witness, sum(map(max, parts)))
        return either, either

    return fold(statement.goal, needs)[0] if every_witness else 0
