"""Sees whether a recursion descends, by interval arithmetic on linear forms in its parameters.

No verdict about a word rests on this, since a word has no value where its recursion does not end.
"""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from itertools import count
from typing import NamedTuple

from prover.base.budget import Budget
from prover.terms.nodes import BINDERS, OPPOSITE_ORDER, Op, Term, unpaired
from prover.terms.statement import Recurrence
from prover.terms.walk import Recursion, free_in, unwound

Rational = Fraction | int


class Line(NamedTuple):
    """A linear form, moved by `nudge` infinitesimals, which is how a strict bound is kept."""

    slopes: Mapping[Term, Rational]
    height: Rational
    nudge: Rational = 0

    def plus(self, other: "Line") -> "Line":
        slopes = {
            name: self.slopes.get(name, 0) + other.slopes.get(name, 0) for name in {**self.slopes, **other.slopes}
        }
        nonzero = {name: slope for name, slope in slopes.items() if slope}
        return Line(nonzero, self.height + other.height, self.nudge + other.nudge)

    def times(self, factor: Rational) -> "Line":
        slopes = {name: slope * factor for name, slope in self.slopes.items() if factor}
        return Line(slopes, self.height * factor, self.nudge * factor)

    def sign_far_out(self) -> int:
        """Its greatest sign where all the names are large."""
        signs = self.slopes.values() or [self.height or self.nudge]
        return max((sign > 0) - (sign < 0) for sign in signs)


Bounds = tuple[Line | None, Line | None]  # below and above; None where nothing is known
_UNKNOWN: Bounds = (None, None)
_ZERO = Line({}, 0)
_GUARDS = (Op.ITE, Op.CASES, Op.AND, Op.OR, Op.IMPLIES)


class Equation(NamedTuple):
    """One clause of a recursion. The arguments on its left are linear."""

    name: str
    arguments: Sequence[Term]
    body: Term


class Call(NamedTuple):
    name: str
    arguments: Sequence[Bounds]
    facts: tuple[Line, ...]  # each is at most 0 where the call is made
    is_guarded: bool


class Step(NamedTuple):
    caller: str
    parameters: Sequence[Bounds]
    call: Call


Measure = Sequence[Rational]  # a weight for each argument


def descends(recurrence: Recurrence, budget: Budget) -> bool:
    """Whether every call of the sequence in its own definition is at a smaller index."""
    first, parameter = recurrence.first, recurrence.parameter

    def is_below(body: Term, index: int, names: Sequence[Term]) -> bool:
        for call in _calls(body, names, budget)[1]:
            if call.name == recurrence.name:
                high = call.arguments[0][1]
                slope = high.slopes.get(parameter, 0) if high else 0
                if (
                    not high
                    or slope > 1
                    or (slope * (index - recurrence.offset) + high.height, high.nudge) >= (index, 0)
                ):
                    return False
        return True

    least = next(index for index in count(min(first)) if index not in first)
    is_founded = all(is_below(value, index, []) for index, value in first.items())
    return is_founded and is_below(recurrence.rule, least, [parameter])


def has_a_way_out(equations: Sequence[Equation], budget: Budget) -> bool:
    """Whether some clause can give a value without calling any of them."""
    names = {equation.name for equation in equations}
    calls = (_calls(equation.body, [], budget)[1] for equation in equations)
    return any(all(call.is_guarded or call.name not in names for call in made) for made in calls)


def ends(equations: Sequence[Equation], budget: Budget) -> bool:
    """Whether measures of the arguments fall in lexicographic order, at least where the arguments are large."""
    names, steps = {equation.name for equation in equations}, []
    for name, arguments, body in equations:
        variables = [variable for argument in arguments for variable in free_in(argument)]
        parameters = [_calls(argument, variables, budget)[0] for argument in arguments]
        steps += [Step(name, parameters, call) for call in _calls(body, variables, budget)[1] if call.name in names]
    measures = list(_measures(steps))
    while _has_a_cycle(steps):
        for measure in measures:
            budget.check()
            changes = [_change(measure, step) for step in steps]
            if max(changes) <= 0 > min(changes):
                steps = [step for step, change in zip(steps, changes, strict=True) if change == 0]
                break
        else:
            return False
    return True


def _measures(steps: Sequence[Step]) -> Iterator[Measure]:
    """Each argument, their sum, and the room that a guard leaves, as `n - i` does under `i <= n`."""
    width = max((len(step.parameters) for step in steps), default=0)
    yield from ([at == place for at in range(width)] for place in range(width))
    yield [1] * width
    for step in steps:
        names = [next(iter(low.slopes), None) if low else None for low, _ in step.parameters]
        yield from ([-fact.slopes.get(name, 0) if name else 0 for name in names] for fact in step.call.facts)


def _change(measure: Measure, step: Step) -> int:
    """The sign of the most that the measure can grow in this call."""
    after = [_scaled(each, weight) for each, weight in zip(step.call.arguments, measure, strict=False) if weight]
    before = [_scaled(each, -weight) for each, weight in zip(step.parameters, measure, strict=False) if weight]
    growth = _total([*after, *before])[1]
    if growth is None:
        return 1
    return min(growth.plus(fact.times(-1)).sign_far_out() for fact in (_ZERO, *step.call.facts))


def _has_a_cycle(steps: Sequence[Step]) -> bool:
    graph: TopologicalSorter[str] = TopologicalSorter()
    for step in steps:
        graph.add(step.caller, step.call.name)
    try:
        graph.prepare()
    except CycleError:
        return True
    return False


def _calls(root: Term, names: Sequence[Term], budget: Budget) -> tuple[Bounds, list[Call]]:
    """The bounds of the term in these names, and the calls that it makes."""
    calls: list[Call] = []
    known: dict[tuple[Term, int], Bounds] = {}
    contexts = count(1)  # each scope and each new fact has its own; 0 is outside all guards

    def visit(term: Term, scope: Mapping[Term, Bounds], facts: tuple[Line, ...], context: int) -> Recursion[Bounds]:
        if term.op is Op.VAR:
            return scope.get(term, _UNKNOWN)
        if (term, context) in known:
            return known[term, context]
        budget.check()
        args = unpaired(term.args[1]) if term.op is Op.APPLY else term.args
        parts: list[Bounds] = []
        for place, arg in enumerate(args):
            if term.op in BINDERS and place == len(args) - 1:
                index = (parts[1][0], parts[-1][1]) if parts[1:] else _UNKNOWN
                parts.append((yield visit(arg, {**scope, args[0]: index}, facts, next(contexts))))
            elif term.op in _GUARDS and place:
                holds = term.op is not Op.OR and (place == 1 or term.op is Op.AND)
                learnt = _facts(args[0], holds, known, scope, context)
                inner = context if context and not learnt else next(contexts)
                parts.append((yield visit(arg, scope, facts + learnt, inner)))
            else:
                parts.append((yield visit(arg, scope, facts, context)))
        if term.op in (Op.CALL, Op.APPLY):
            calls.append(Call(term.data or term.args[0].data, parts, facts, is_guarded=context > 0))
        known[term, context] = _bounds(term, parts)
        return known[term, context]

    exact = {name: (Line({name: 1}, 0), Line({name: 1}, 0)) for name in names}
    return unwound(visit(root, exact, (), 0)), calls


def _facts(
    test: Term, holds: bool, known: Mapping[tuple[Term, int], Bounds], scope: Mapping[Term, Bounds], context: int
) -> tuple[Line, ...]:
    """What the comparisons in a test say, if it holds or if it fails."""
    facts, pending = [], [(test, holds)]
    for part, is_true in pending:
        if part.op is Op.NOT or part.op is (Op.AND if is_true else Op.OR):
            pending += [each for arg in part.args if (each := (arg, is_true != (part.op is Op.NOT))) not in pending]
        elif part.op in OPPOSITE_ORDER:
            order = part.op if is_true else OPPOSITE_ORDER[part.op]
            sides = [scope.get(arg) or known.get((arg, context), _UNKNOWN) for arg in part.args]
            lesser, greater = sides if order in (Op.LT, Op.LE) else sides[::-1]
            if gap := _total([lesser, _scaled(greater, -1)])[0]:
                facts.append(gap.plus(Line({}, 0, order in (Op.LT, Op.GT))))
    return tuple(facts)


def _bounds(term: Term, parts: list[Bounds]) -> Bounds:
    constants = [low.height if low and low == high and not (low.slopes or low.nudge) else None for low, high in parts]
    match term.op, constants:
        case Op.NUMERAL, _:
            return Line({}, term.data), Line({}, term.data)
        case Op.ADD, _:
            return _total(parts)
        case Op.NEG, _:
            return _scaled(parts[0], -1)
        case Op.MUL, [left, right] if left is not None or right is not None:
            return _scaled(parts[1], left) if left is not None else _scaled(parts[0], right or 0)
        case Op.DIV, [_, divisor] if divisor:
            return _scaled(parts[0], 1 / Fraction(divisor))
        case Op.FLOOR, _:
            return parts[0][0] and parts[0][0].plus(Line({}, -1, 1)), parts[0][1]
        case Op.CEIL, _:
            return parts[0][0], parts[0][1] and parts[0][1].plus(Line({}, 1, -1))
        case Op.MOD, _:
            return _ZERO, parts[1][1] and parts[1][1].plus(Line({}, -1))
        case Op.SQRT, _:  # sqrt(x) <= (x + 1)/2
            return _ZERO, parts[0][1] and parts[0][1].plus(Line({}, 1)).times(Fraction(1, 2))
        case Op.RANGE, _:  # of its members
            return parts[0][0], parts[1][1]
    return _UNKNOWN


def _total(parts: Sequence[Bounds]) -> Bounds:
    low: Line | None = _ZERO
    high: Line | None = _ZERO
    for below, above in parts:
        low, high = low and below and low.plus(below), high and above and high.plus(above)
    return low, high


def _scaled(bounds: Bounds, factor: Rational) -> Bounds:
    low, high = (line and line.times(factor) for line in bounds)
    return (low, high) if factor >= 0 else (high, low)
