"""The rule "finite": the conditions leave finitely many points, and the statement holds at each."""

import math
from collections.abc import Iterable, Iterator

from prover.base.budget import Budget
from prover.base.errors import GaveUp, Rejected
from prover.kernel.arithmetic import Undefined, divisors
from prover.kernel.evaluate import Value, World, lies_in
from prover.kernel.evidence import Evidence
from prover.terms.nodes import Op, Term
from prover.terms.sorts import NUMBER, PROPOSITION, bases
from prover.terms.statement import Statement
from prover.terms.walk import conjuncts, free_variables, subterms

Point = dict[Term, Value]

MIRRORED = {Op.EQ: Op.EQ, Op.LT: Op.GT, Op.LE: Op.GE, Op.GT: Op.LT, Op.GE: Op.LE}
_ALWAYS_DEFINED = {*MIRRORED, Op.VAR, Op.NUMERAL, Op.NOT, Op.ADD, Op.NEG, Op.MUL, Op.ABS, Op.FLOOR, Op.CEIL}


def check_finite(statement: Statement, evidence: Evidence, budget: Budget) -> None:
    if not speaks_of_numbers(statement):
        raise Rejected("finite: only numbers, and what is built from them, can be gone through")
    if statement.subject == "numbers":
        statement = statement.opened
    for point in finite_points(statement, budget):
        if not World(point, budget, statement.recurrences).holds(statement.goal):
            raise Rejected("finite: the statement fails at one of the points")


def speaks_of_numbers(statement: Statement) -> bool:
    """Whether the values of its names alone settle it, with no universe and no family."""
    rules = [term for sequence in statement.recurrences.values() for term in (sequence.rule, *sequence.first.values())]
    terms = subterms(statement.goal, *rules)
    return all(term.op is not Op.AT and bases(term.sort) <= {NUMBER, PROPOSITION} for term in terms)


def finite_points(statement: Statement, budget: Budget) -> Iterator[Point]:
    """Every point at which the statement can fail. Raises `Rejected` on finding that a name has no bounds."""
    conditions = [_Guard(guard, statement) for guard in budget.paced(guards(statement))]
    pending: list[Iterator[Point]] = [iter([{}])]
    while pending:
        budget.check()
        point = next(pending[-1], None)
        if point is None:
            pending.pop()
        elif len(point) == len(statement.variables):
            yield point
        else:
            pending.append(_extensions(statement, conditions, point, budget))


def guards(statement: Statement) -> list[Term]:
    """The conditions and the premises of the claim, in the order in which they are evaluated."""
    premise = statement.claim.args[:1] if statement.claim.op is Op.IMPLIES else ()
    return [part for guard in (*statement.conditions, *premise) for part in conjuncts(guard)]


class _Guard:
    """Where a guard is false the statement is true, as long as it has a value there, and so have those before it."""

    def __init__(self, formula: Term, statement: Statement) -> None:
        self._hidden = {name for sequence in statement.recurrences.values() for name in sequence.parameters}
        self.formula, self.names = formula, self._names_in(formula)
        self.risks: dict[Term, set[Term]] = {}  # the outermost parts that may lack a value, with their names
        pending, seen = [formula], set[Term]()
        for term in pending:
            if term.op not in _ALWAYS_DEFINED and not _is_harmless(term):
                self.risks[term] = self._names_in(term)
            else:
                pending += [arg for arg in term.args if arg not in seen]
                seen.update(term.args)
        self.bounds: list[tuple[Term, Op, Term, set[Term]]] = []  # (side, relation, limit, the names in the limit)
        if formula.op in MIRRORED:
            left, right = formula.args
            self.bounds.append((left, formula.op, right, self._names_in(right)))
            self.bounds.append((right, MIRRORED[formula.op], left, self._names_in(left)))

    def _names_in(self, term: Term) -> set[Term]:
        calls = any(part.op is Op.CALL for part in subterms(term))
        return {*free_variables(term), *(self._hidden if calls else ())}

    def has_a_value(self, world: World) -> bool:
        """Whether that is sure already, whatever the other names come to."""
        if not all(names <= world.values.keys() for names in self.risks.values()):
            return False
        try:
            for risk in self.risks:
                world.value(risk)
        except (Undefined, GaveUp):
            world.budget.check(0)
            return False
        return True


def _is_harmless(term: Term) -> bool:
    """A power or a quotient whose second argument is a positive whole numeral."""
    return term.op in (Op.POW, Op.DIV) and type(term.args[1].data) is int and term.args[1].data > 0


def _extensions(statement: Statement, conditions: list[_Guard], point: Point, budget: Budget) -> Iterator[Point]:
    world, bounds, doubtful = World(point, budget, statement.recurrences), [], None
    for guard in conditions:
        if not guard.has_a_value(world):
            doubtful = guard.formula
            break
        if point and guard.names <= point.keys() and not world.value(guard.formula):
            return iter(())
        bounds += guard.bounds
    for name in statement.variables:
        if name in point:
            continue
        known = [(op, world.value(limit)) for side, op, limit, needs in bounds if side is name and needs <= set(point)]
        domain = statement.domains.get(name.data)
        exact = [value for op, value in known if op is Op.EQ]
        lows = [math.ceil(value) for op, value in known if op in (Op.EQ, Op.GT, Op.GE)]
        if domain == "N":
            lows.append(0)
        highs = [math.floor(value) for op, value in known if op in (Op.EQ, Op.LT, Op.LE)]
        values: Iterable[Value]
        if name.sort == PROPOSITION:
            values = (False, True)
        elif domain in ("N", "Z") and lows and highs:
            values = range(max(lows), min(highs) + 1)
        elif exact:
            values = exact[:1]
        else:
            continue
        return (point | {name: value} for value in values)
    if doubtful and doubtful.op is Op.DIVIDES and (name := doubtful.args[0]) in set(statement.variables) - point.keys():
        domain, multiple = statement.domains[name.data], _Guard(doubtful.args[1], statement)
        if domain in ("N", "Z") and multiple.names <= point.keys() and multiple.has_a_value(world):
            if type(n := world.value(multiple.formula)) is int and n != 0:
                return (point | {name: d} for d in divisors(n, budget) if lies_in(d, domain))
    raise Rejected("finite: the conditions do not leave finitely many points")
