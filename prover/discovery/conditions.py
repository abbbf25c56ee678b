"""Conditions under which a false statement may be true. They survive a search, and still need proof."""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice, permutations

from prover.algebra.multivariate import book_factors, name_of, polynomial_of, term_of
from prover.algebra.normal_forms import coefficients, degree
from prover.base.budget import Budget
from prover.kernel import definedness
from prover.kernel.arithmetic import Undefined
from prover.kernel.evaluate import World
from prover.kernel.leaves.finite import MIRRORED, guards
from prover.kernel.leaves.numbers.polynomials import Poly
from prover.methods.closed_forms.samples import free_ranges
from prover.methods.numbers.points import Axis, Scan, holds_at, narrowed, points
from prover.methods.numbers.sampling import Point, Sampler
from prover.terms.nodes import Op, Term, call_of, joined, make, numeral
from prover.terms.sorts import NUMBER
from prover.terms.statement import Statement
from prover.terms.walk import free_variables

_STEPS = 20_000
_POINTS = 400
_FARTHEST_THRESHOLD = 300


def counterexample(statement: Statement, budget: Budget) -> Point | None:
    return Scan(statement, budget, _STEPS).run(_STEPS, _POINTS if len(statement.variables) > 1 else 40)


def mending_conditions(statement: Statement, point: Point, budget: Budget, most: int) -> Iterator[tuple[Term, ...]]:
    """Lists of at most so many conditions, the shortest first, given one point where the statement fails."""
    layer: list[tuple[tuple[Term, ...], Point]] = [((), point)]
    for _ in range(most):
        following = []
        for chosen, failure in layer[:12]:
            current = narrowed(statement, *chosen)
            for condition in _excluding(current, failure, budget):
                narrower = narrowed(current, condition)
                if _leaves_room(narrower, budget):
                    if (another := counterexample(narrower, budget)) is None:
                        yield (*chosen, condition)
                    else:
                        following.append(((*chosen, condition), another))
        layer = following


def _excluding(statement: Statement, point: Point, budget: Budget) -> list[Term]:
    """Plausible conditions that are false at the point, the weakest first."""
    sampler = Sampler(statement.recurrences, budget, _STEPS)
    axes = {name: Axis(statement, name, sampler) for name in statement.variables[:6] if name.sort == NUMBER}
    found = list(_definedness(statement, point, axes, budget))
    for whole_range in free_ranges(statement):
        low, high = map(polynomial_of, whole_range.args[1:3])
        if low is not None and high is not None and (high - low).atoms:
            found.append(_comparison(high - low + 1, Op.GE, axes))
    for name, axis in axes.items():
        if axis.whole and axis.low > -math.inf:
            found += _threshold(statement, point, axis, sampler)
        else:
            bounds = (Op.GE, -1), (Op.GE, 0), (Op.GT, 0), (Op.GE, 1), (Op.GT, 1)
            found += [make(op, name, numeral(bound)) for op, bound in bounds]
    found += [make(Op.LE, *pair) for pair in permutations(axes, 2)]
    for name in (name for name, axis in axes.items() if axis.whole):
        even = make(Op.DIVIDES, numeral(2), name)
        found += [even, make(Op.EQ, make(Op.MOD, name, numeral(2)), numeral(1))]
    return [condition for condition in dict.fromkeys(found) if sampler.value_or_none(condition, point) is False]


def _definedness(statement: Statement, point: Point, axes: dict[Term, Axis], budget: Budget) -> Iterator[Term]:
    """What would give a value to the term that has none."""
    try:
        World(point, budget, statement.recurrences).value(statement.goal)
        return
    except Undefined as undefined:
        term = undefined.term
    for need in definedness.conditions(term) if term else ():
        for option in need.args if need.op is Op.OR else [need]:
            if set(free_variables(option)) <= set(axes):
                yield from _plainly(option, statement, axes, budget)


def _plainly(need: Term, statement: Statement, axes: dict[Term, Axis], budget: Budget) -> Iterator[Term]:
    """One of the kernel's conditions, as a person would write it. That a number is whole has no such form."""
    if need.op is Op.NOT:
        divisor = polynomial_of(need.args[0].args[0])
        for factor in book_factors(divisor, budget)[1] if divisor else ():
            yield _comparison(factor, Op.NOT, axes)
        yield need
    elif need.op is Op.HAS_VALUE:
        member = call_of(need)
        least = numeral(min(statement.recurrences[member.data].first))
        yield from _plainly(make(Op.GE, member.args[0], least), statement, axes, budget)
    elif need.op in (Op.GE, Op.GT):
        number, bound = need.args
        polynomial = polynomial_of(number)
        yield _comparison(polynomial - bound.data, need.op, axes) if polynomial else need


def _comparison(polynomial: Poly, op: Op, axes: dict[Term, Axis]) -> Term:
    """`polynomial op 0` as a person would write it. NOT stands for `!=`."""
    if degree(polynomial) == 1 and len(polynomial.atoms) == 1:
        name, (constant, slope) = name_of(polynomial.atoms[0]), coefficients(polynomial)
        root, axis = Fraction(-constant, slope), axes.get(name)
        if axis and axis.whole and ((op is Op.NOT and root == axis.low) or (op is Op.GT and slope > 0)):
            return make(Op.GE, name, numeral(math.floor(root) + 1))
        if axis and axis.whole and op is Op.GE and slope > 0:
            return make(Op.GE, name, numeral(math.ceil(root)))
        left, right, op = name, numeral(root), op if slope > 0 else MIRRORED.get(op, op)
    else:
        positive = Poly({monomial: c for monomial, c in polynomial.terms.items() if monomial and c > 0})
        left, right = term_of(positive), term_of(positive - polynomial)
    return make(Op.NOT, make(Op.EQ, left, right)) if op is Op.NOT else make(op, left, right)


def _threshold(statement: Statement, point: Point, axis: Axis, sampler: Sampler) -> list[Term]:
    """`name >= c`, if the statement holds for a good while from c on, with the other names as at the point."""
    last_failure = point[axis.name]
    limit = sampler.spent + 3 * _STEPS
    for value in range(last_failure + 1, last_failure + _FARTHEST_THRESHOLD):
        holds = holds_at(statement, sampler, point | {axis.name: value})
        if holds is False:
            last_failure = value
        if holds is None or sampler.spent > limit or value > last_failure + 40:
            break
    return [make(Op.GE, axis.name, numeral(last_failure + 1))] if value > last_failure + 8 else []


def _leaves_room(statement: Statement, budget: Budget) -> bool:
    """A statement that speaks of no points, or of very few, is true for nothing. So is one for `a <= b, b <= a`."""
    sampler, condition = Sampler(statement.recurrences, budget, _STEPS), joined(Op.AND, guards(statement))
    sample = islice(points([Axis(statement, name, sampler) for name in statement.variables]), _POINTS)
    inside = list(islice((point for point in sample if sampler.value_or_none(condition, point)), 60))
    orders = [condition.args for condition in statement.conditions if condition.op is Op.LE]
    ties = [(a, b) for a, b in orders if a.op is b.op is Op.VAR and all(point[a] == point[b] for point in inside)]
    enough = {name: 3 if name.sort == NUMBER else 2 for name in statement.variables}
    return not ties and all(len({point[name] for point in inside}) >= least for name, least in enough.items())
