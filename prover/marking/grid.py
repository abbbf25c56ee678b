"""A method that looks for a counterexample among small integers, one name at a time.

The lines of a proof tie its names together, as `b = a*j` does, so points that are drawn whole seldom meet them all.
Here a line is tested as soon as its names have values, and an equation for a name gives that name its value.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction

from prover.base.budget import Budget
from prover.base.errors import GaveUp, NotApplicable
from prover.kernel.arithmetic import Undefined
from prover.kernel.evaluate import Value, World
from prover.methods.finding import Finding
from prover.methods.numbers.small_values import refutation
from prover.terms.nodes import Op, Term, in_domain, negated
from prover.terms.statement import Statement
from prover.terms.walk import conjuncts, free_in

_SIZES = (1, 2, 4, 7)

Point = Mapping[Term, Value]


def attempt(statement: Statement, budget: Budget) -> Finding:
    names = statement.variables
    if statement.subject != "numbers" or statement.recurrences or not all(n.data in statement.domains for n in names):
        raise NotApplicable("not all its names are plain numbers")
    tests = [in_domain(name, domain) for name in names if (domain := statement.domains[name.data]) != "R"]
    tests += [part for premise in statement.premises for part in conjuncts(premise)]
    for size in _SIZES:
        values = sorted(range(-size, size + 1), key=lambda value: (abs(value), value < 0))
        for point in _points({}, names, [*tests, negated(statement.claim)], values, budget):
            return refutation({name: point[name] for name in names}, "small values", budget)
    raise GaveUp("it holds at small integers")


def _points(
    point: Point, names: Sequence[Term], tests: Sequence[Term], values: Sequence[int], budget: Budget
) -> Iterator[Point]:
    budget.check(20)
    world, pending = World(point, budget), [test for test in tests if not free_in(test) <= point.keys()]
    with suppress(Undefined):
        if not all(world.value(test) for test in tests if test not in pending):
            return
        equations = list(_equations(pending, point))
        if solved := next(((name, side) for name, side in equations if free_in(side) <= point.keys()), None):
            yield from _points({**point, solved[0]: world.value(solved[1])}, names, pending, values, budget)
        elif left := [name for name in names if name not in point]:
            name = min(left, key=lambda name: name in dict(equations))
            for value in values:
                yield from _points({**point, name: Fraction(value)}, names, pending, values, budget)
        else:
            yield point


def _equations(tests: Sequence[Term], point: Point) -> Iterator[tuple[Term, Term]]:
    """Each name without a value that one of the tests equates with something."""
    for test in (test for test in tests if test.op is Op.EQ):
        for name, side in test.args, test.args[::-1]:
            if name.op is Op.VAR and name not in point:
                yield name, side
