"""Makes sure that a recursive definition descends, by interval arithmetic on lines in its parameter."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from prover.terms.nodes import BIG_OPERATORS, Op, Term
from prover.terms.statement import Recurrence
from prover.terms.walk import Recursion, unwound


class Line(NamedTuple):
    """slope*n + height, moved by `nudge` infinitesimals, which is how a strict bound is kept."""

    slope: Fraction | int
    height: Fraction | int
    nudge: Fraction | int = 0

    def plus(self, other: "Line") -> "Line":
        return Line(*(a + b for a, b in zip(self, other, strict=True)))

    def times(self, factor: Fraction | int) -> "Line":
        return Line(*(part * factor for part in self))


Bounds = tuple[Line | None, Line | None]  # below and above; None where nothing is known
_UNKNOWN: Bounds = (None, None)


def descends(recurrence: Recurrence) -> bool:
    """Whether every call of the sequence in its own definition is at a smaller index."""
    name, first = recurrence.name, recurrence.first
    for index, value in first.items():
        if not all(high and high.slope == 0 and high[1:] < (index, 0) for high in _highest_calls(name, value, {})):
            return False
    least = next(index for index in count(min(first)) if index not in first)
    exactly_n = (Line(1, 0), Line(1, 0))
    return all(
        high and high.slope <= 1 and (high.slope * (least - recurrence.offset) + high.height, high.nudge) < (least, 0)
        for high in _highest_calls(name, recurrence.rule, {recurrence.parameter: exactly_n})
    )


def _highest_calls(name: str, root: Term, given: Mapping[Term, Bounds]) -> list[Line | None]:
    highest: list[Line | None] = []

    def visit(term: Term, scope: Mapping[Term, Bounds], known: dict[Term, Bounds]) -> Recursion[Bounds]:
        if term.op is Op.VAR:
            return scope.get(term, _UNKNOWN)
        if term not in known:
            parts = []
            for arg in term.args[:-1] if term.op in BIG_OPERATORS else term.args:
                parts.append((yield visit(arg, scope, known)))
            if term.op in BIG_OPERATORS:
                yield visit(term.args[-1], {**scope, term.args[0]: (parts[1][0], parts[-1][1])}, {})
            elif term.op is Op.CALL and term.data == name:
                highest.append(parts[0][1])
            known[term] = _bounds(term, parts)
        return known[term]

    unwound(visit(root, given, {}))
    return highest


def _bounds(term: Term, parts: list[Bounds]) -> Bounds:
    constants = [low.height if low and low == high and low.slope == low.nudge == 0 else None for low, high in parts]
    match term.op, constants:
        case Op.NUMERAL, _:
            return Line(0, term.data), Line(0, term.data)
        case Op.ADD, _:
            low, high = parts[0]
            for below, above in parts[1:]:
                low, high = low and below and low.plus(below), high and above and high.plus(above)
            return low, high
        case Op.NEG, _:
            return _scaled(parts[0], -1)
        case Op.MUL, [left, right] if left is not None or right is not None:
            return _scaled(parts[1], left) if left is not None else _scaled(parts[0], right or 0)
        case Op.DIV, [_, divisor] if divisor:
            return _scaled(parts[0], 1 / Fraction(divisor))
        case Op.FLOOR, _:
            return parts[0][0] and parts[0][0].plus(Line(0, -1, 1)), parts[0][1]
        case Op.CEIL, _:
            return parts[0][0], parts[0][1] and parts[0][1].plus(Line(0, 1, -1))
        case Op.MOD, _:
            return Line(0, 0), parts[1][1] and parts[1][1].plus(Line(0, -1))
        case Op.SQRT, _:  # sqrt(x) <= (x + 1)/2
            return Line(0, 0), parts[0][1] and parts[0][1].plus(Line(0, 1)).times(Fraction(1, 2))
    return _UNKNOWN


def _scaled(bounds: Bounds, factor: Fraction | int) -> Bounds:
    low, high = (line and line.times(factor) for line in bounds)
    return (low, high) if factor >= 0 else (high, low)
