"""A quick look at sample values, which spares the search for a leaf most of the claims that are simply false.

A step tries many such claims, for instance one for each value that might be its witness. The look can only say no, so
nothing rests on it.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from random import Random

from prover.base.budget import Budget
from prover.base.errors import GaveUp
from prover.kernel.arithmetic import Undefined, apply
from prover.kernel.evaluate import Value, World, lies_in
from prover.kernel.surds import Number
from prover.terms.nodes import Op, Term
from prover.terms.statement import Domain
from prover.terms.walk import free_variables, subterms

_TRIES, _LARGEST_EXPONENT = 10, 24
# These are cheap, and what routine work knows of them holds at fractions too.
_ALGEBRA = {Op.VAR, Op.NUMERAL, Op.ADD, Op.NEG, Op.MUL, Op.DIV, Op.POW, Op.ABS, Op.SQRT}
_LOGIC = {Op.TRUTH, Op.NOT, Op.OR, Op.IN, Op.NUMBERS, Op.EQ, Op.LT, Op.LE, Op.GT, Op.GE}

Point = dict[Term, Number]


def seems_false(premises: Sequence[Term], goal: Term, domains: Mapping[str, Domain], is_routine: bool) -> bool:
    """Whether some values meet the premises and not the goal.

    Routine work solves equations as if over the reals, so against an equation a fraction may stand for a whole number.
    """
    names = free_variables(goal, *premises)
    point = _point(tuple(premises), tuple((name, domains[name.data]) for name in free_variables(*premises)))
    if point is None:
        return False
    random = Random(0)
    point = point | {name: random.randint(2, 40) for name in names if name not in point}
    with suppress(GaveUp, Undefined):
        is_exact = all(lies_in(point[name], domains[name.data]) for name in names)
        if is_exact or (is_routine and goal.op is Op.EQ and free_variables(goal)):
            return not _value(goal, point)
    return False


@lru_cache(maxsize=256)
def _point(premises: tuple[Term, ...], domains: tuple[tuple[Term, Domain], ...]) -> Point | None:
    """One that meets the premises. If it can be had, each value lies in its domain."""
    random, found = Random(0), None
    for turn in range(_TRIES):
        with suppress(GaveUp, Undefined):
            point = _drawn(premises, dict(domains), random, 6 + 3 * turn)
            if all(_value(premise, point) for premise in premises):
                if all(lies_in(point[name], domain) for name, domain in domains):
                    return point
                found = found or point
    return found


def _drawn(premises: Sequence[Term], domains: Mapping[Term, Domain], random: Random, most: int) -> Point:
    """Each equation is solved for one of its new names, where it is linear in one."""
    point: Point = {name: random.randint(1, most) for name in domains}
    settled: set[Term] = set()
    for equation in (premise for premise in premises if premise.op is Op.EQ):
        new = [name for name in free_variables(equation) if name not in settled]
        solutions = [(name, value) for name in new if (value := _solved(equation, name, point)) is not None]
        fitting = [(name, value) for name, value in solutions if lies_in(value, domains[name])]
        point |= (fitting or solutions)[:1]
        settled.update(new)
    return point


def _solved(equation: Term, name: Term, point: Point) -> "Number | None":
    left, right = equation.args
    with suppress(GaveUp, Undefined):
        points = (point | {name: value} for value in (1, 2, 3))
        first, second, third = (_value(left, each) - _value(right, each) for each in points)
        if first != second and second - first == third - second:
            solution: Number = 1 - apply(Op.DIV, [first, second - first], Budget())
            return solution
    return None


def _value(term: Term, point: Point) -> Value:
    """Gives up on all but plain algebra, and on towers of powers."""
    world, parts = World(point, Budget()), subterms(term)
    if any(part.op not in _ALGEBRA and part.op not in _LOGIC for part in parts):
        raise GaveUp("it is no plain algebra")
    if any(part.op is Op.POW and abs(world.value(part.args[1])) > _LARGEST_EXPONENT for part in parts):
        raise GaveUp("a power is too large")
    return world.value(term)
