"""A quick look at sample values, which spares the search for a leaf most of the claims that are simply false.

A step tries many such claims, for instance one for each value that might be its witness. The look can only say no, so
nothing rests on it.
"""

import math
import operator
from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from random import Random

from prover.terms.nodes import Op, Term
from prover.terms.statement import Domain
from prover.terms.walk import free_variables

_TRIES, _LARGEST_EXPONENT, _MOST_BITS = 10, 24, 4000
_SCALE = 10**80  # of a rounded root
_TOLERANCE = Fraction(1, 10**40)
_RELATIONS = {Op.EQ: operator.eq, Op.LT: operator.lt, Op.LE: operator.le, Op.GT: operator.gt, Op.GE: operator.ge}

Point = dict[Term, Fraction]


class _Unsupported(Exception):
    """A term has no value, or is of a kind that is not worked out here."""


def seems_false(premises: Sequence[Term], goal: Term, domains: Mapping[str, Domain], is_routine: bool) -> bool:
    """Whether some values meet the premises and not the goal.

    Routine work solves equations as if over the reals, so against an equation a fraction may stand for a whole number.
    """
    names = free_variables(goal, *premises)
    point = _point(tuple(premises), tuple((name, domains[name.data]) for name in free_variables(*premises)))
    if point is None:
        return False
    random = Random(0)
    point = point | {name: Fraction(random.randint(2, 40)) for name in names if name not in point}
    is_exact = all(_lies_in(point[name], domains[name.data]) for name in names)
    if is_exact or (is_routine and goal.op is Op.EQ and free_variables(goal)):
        with suppress(_Unsupported):
            return not _holds(goal, point)
    return False


@lru_cache(maxsize=256)
def _point(premises: tuple[Term, ...], domains: tuple[tuple[Term, Domain], ...]) -> Point | None:
    """One that meets the premises. If it can be had, each value lies in its domain."""
    random, found = Random(0), None
    for turn in range(_TRIES):
        with suppress(_Unsupported):
            point = _drawn(premises, dict(domains), random, 6 + 3 * turn)
            if all(_holds(premise, point) for premise in premises):
                if all(_lies_in(point[name], domain) for name, domain in domains):
                    return point
                found = found or point
    return found


def _drawn(premises: Sequence[Term], domains: Mapping[Term, Domain], random: Random, most: int) -> Point:
    """Each equation is solved for one of its new names, where it is linear in one."""
    point = {name: Fraction(random.randint(1, most)) for name in domains}
    settled: set[Term] = set()
    for equation in (premise for premise in premises if premise.op is Op.EQ):
        new = [name for name in free_variables(equation) if name not in settled]
        solutions = [(name, value) for name in new if (value := _solved(equation, name, point)) is not None]
        fitting = [(name, value) for name, value in solutions if _lies_in(value, domains[name])]
        point |= (fitting or solutions)[:1]
        settled.update(new)
    return point


def _solved(equation: Term, name: Term, point: Point) -> Fraction | None:
    left, right = equation.args
    with suppress(_Unsupported):
        points = (point | {name: Fraction(value)} for value in (1, 2, 3))
        first, second, third = (_value(left, each) - _value(right, each) for each in points)
        if first != second and second - first == third - second:
            return 1 - first / (second - first)
    return None


def _lies_in(value: Fraction, domain: Domain) -> bool:
    return domain == "R" or (value.denominator == 1 and (value >= 0 or domain != "N"))


def _holds(formula: Term, point: Point) -> bool:
    match formula.op, formula.args:
        case Op.TRUTH, _:
            return bool(formula.data)
        case Op.NOT, (operand,):
            return not _holds(operand, point)
        case Op.OR, operands:
            return any(_holds(operand, point) for operand in operands)
        case Op.IN, (number, numbers) if numbers.op is Op.NUMBERS and numbers.data in ("N", "Z"):
            value = _value(number, point)
            return abs(value - round(value)) < _TOLERANCE and _lies_in(Fraction(round(value)), numbers.data)
        case op, (left, right) if op in _RELATIONS:
            difference = _value(left, point) - _value(right, point)
            return bool(_RELATIONS[op](0 if abs(difference) < _TOLERANCE else difference, 0))
    raise _Unsupported


def _value(term: Term, point: Point) -> Fraction:
    if term.op is Op.VAR:
        return point[term]
    if term.op is Op.NUMERAL:
        return Fraction(term.data)
    if term.op not in (Op.ADD, Op.NEG, Op.MUL, Op.DIV, Op.POW, Op.ABS, Op.SQRT):
        raise _Unsupported
    values = [_value(arg, point) for arg in term.args]
    if any(value.numerator.bit_length() + value.denominator.bit_length() > _MOST_BITS for value in values):
        raise _Unsupported
    match term.op, values:
        case Op.ADD, _:
            return sum(values, Fraction(0))
        case Op.NEG, [x]:
            return -x
        case Op.MUL, _:
            return math.prod(values, start=Fraction(1))
        case Op.DIV, [x, y] if abs(y) > _TOLERANCE:
            return x / y
        case Op.POW, [x, y] if y.denominator == 1 and abs(y) <= _LARGEST_EXPONENT and (x or y >= 0):
            return x**y.numerator
        case Op.ABS, [x]:
            return abs(x)
        case Op.SQRT, [x] if x >= 0:
            return Fraction(math.isqrt(x.numerator * x.denominator * _SCALE**2), x.denominator * _SCALE)
    raise _Unsupported
