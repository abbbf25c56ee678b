"""The rule "finite": the conditions leave finitely many points, and the statement holds at each."""

import math
from collections.abc import Iterable, Iterator

from prover.base.budget import Budget
from prover.base.errors import Rejected
from prover.kernel.evaluate import Value, World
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
    bounds = _bounds(statement, budget)
    pending: list[Iterator[Point]] = [iter([{}])]
    while pending:
        budget.check()
        point = next(pending[-1], None)
        if point is None:
            pending.pop()
        elif len(point) == len(statement.variables):
            yield point
        else:
            pending.append(_extensions(statement, bounds, point, budget))


def guards(statement: Statement) -> list[Term]:
    """The conditions and the premises of the claim, in the order in which they are evaluated."""
    premise = statement.claim.args[:1] if statement.claim.op is Op.IMPLIES else ()
    return [part for guard in (*statement.conditions, *premise) for part in conjuncts(guard)]


def _bounds(statement: Statement, budget: Budget) -> list[tuple[Term, Op, Term, set[Term]]]:
    """(name, relation, limit, the names in the limit). Where one of these is false, the statement is true.

    That holds only up to the first condition that may be undefined, since nothing after it guards it.
    """
    bounds = []
    for guard in guards(statement):
        if not all(term.op in _ALWAYS_DEFINED or _is_harmless(term) for term in subterms(guard)):
            break
        budget.check()
        if guard.op in MIRRORED:
            left, right = guard.args
            bounds.append((left, guard.op, right, set(free_variables(right))))
            bounds.append((right, MIRRORED[guard.op], left, set(free_variables(left))))
    return bounds


def _is_harmless(term: Term) -> bool:
    """A power or a quotient whose second argument is a positive whole numeral."""
    return term.op in (Op.POW, Op.DIV) and type(term.args[1].data) is int and term.args[1].data > 0


def _extensions(
    statement: Statement, bounds: list[tuple[Term, Op, Term, set[Term]]], point: Point, budget: Budget
) -> Iterator[Point]:
    world = World(point, budget)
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
    raise Rejected("finite: the conditions do not leave finitely many points")
