"""Values of normal forms at sample points, which tell the search what is not worth trying. Nothing rests on them."""

import math
import random
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import islice, product
from typing import Any

from prover.algebra.normal_forms import degree
from prover.base.budget import SECOND, current_budget
from prover.base.errors import BudgetSpent, LimitReached
from prover.base.lazy import lazily
from prover.kernel.arithmetic import Undefined, apply, bits, is_rational
from prover.kernel.evaluate import World
from prover.kernel.leaves.numbers.formulas import ForAll, Formula, Junction, Literal, free_in
from prover.kernel.leaves.numbers.functions import FUNCTIONS
from prover.kernel.leaves.numbers.polynomials import POSITIVE, Atom, Poly
from prover.kernel.leaves.numbers.rules import Goal, is_general
from prover.kernel.leaves.numbers.translation import Translation
from prover.terms.nodes import REAL_FUNCTIONS, Op, numeral
from prover.terms.words import Word

_intervals = lazily("prover.kernel.intervals")

Point = Mapping[Atom, Any]

_LARGEST = 700  # index, exponent or length of a range
_LARGEST_OF_A_WORD, _WORK_OF_A_WORD = 9, SECOND / 20
_BITS = 20_000
_SHORT_BITS, _BITS_A_UNIT = 500, 4000  # adding fractions takes time as the square of their length
_ROOT_SCALE = 2**100
_WHOLE = (0, 1, 2, 3, 4, 5, 7, 12, -1, -2, -3, -6)
_FRACTIONS = (Fraction(1, 2), Fraction(7, 3), Fraction(1, 10), Fraction(9, 10), Fraction(-1, 2), Fraction(-5, 3))


class TooLarge(Exception):
    """The value would take too long to compute."""


class Values:
    """Roots and real functions are rounded, so a value that involves one counts as 0 when it is very small."""

    def __init__(self, translation: Translation) -> None:
        self._translation = translation
        self._atoms: dict[Any, Any] = {}
        self._rounded = False

    def of(self, x: Poly, point: Point) -> Any:
        current_budget().check(1 + len(x.terms))
        at = {base: self._atom(base, point) for base in x.atoms}
        if (size := max((value.denominator.bit_length() for value in at.values()), default=0)) > _SHORT_BITS:
            if (size := size * degree(x)) > 2 * _BITS:
                raise TooLarge
            current_budget().check(len(x.terms) * (size / _BITS_A_UNIT) ** 2)
        return sum(
            c * math.prod(at[base] ** e if e > 0 else Fraction(at[base]) ** e for base, e in monomial)
            for monomial, c in x.terms.items()
        )

    def holds(self, formula: Formula, point: Point) -> bool:
        """A general statement is taken to hold."""
        if isinstance(formula, Literal):
            value = self.of(formula.poly, point)
            if self._rounded and abs(value) * 10**15 < 1:
                value = 0
            return bool({"=": value == 0, "!=": value != 0, ">=": value >= 0, ">": value > 0}[formula.relation])
        if isinstance(formula, Junction):
            return (all if formula.word == "and" else any)(self.holds(part, point) for part in formula.parts)
        return isinstance(formula, ForAll)

    def plausible(self, goal: Goal, points: int = 40) -> bool:
        """False if the claim fails at a point where the facts hold."""
        return next(self.failures(goal, points), None) is None

    def failures(self, goal: Goal, points: int = 40) -> Iterator[Point]:
        facts = sorted((fact for fact in goal.facts if not is_general(fact)), key=_length)
        for point in _points(sorted(free_in(goal.claim, *facts)), points):
            try:
                if not self.holds(goal.claim, point) and all(self.holds(fact, point) for fact in facts):
                    yield point
            except TooLarge:
                continue

    def threshold(self, goal: Goal, name: Atom) -> int | None:
        """The least value of a natural variable from which the claim seems to hold, whatever the others are."""
        others = sorted(free_in(goal.claim, *goal.facts) - {name})
        samples = list(_points(others, 8))
        facts = [fact for fact in goal.facts if not is_general(fact)]
        start = value = 0
        try:
            while value < 2 * start + 12:
                points = [{**sample, name: value} for sample in samples]
                value += 1
                if any(not self.holds(goal.claim, at) and all(self.holds(f, at) for f in facts) for at in points):
                    start = value
                if start > (_LARGEST // 2 if not others else 20):
                    return None
        except TooLarge:
            return start if value > start + 2 else None
        return start

    def _atom(self, base: Atom, point: Point) -> Any:
        if base.op is Op.VAR:
            return point[base]
        key = (base, *(point[name] for name in base.free))
        if key not in self._atoms:
            value = self._atoms[key] = self._computed(base, point)
            if bits(value) > _BITS:
                del self._atoms[key]
                raise TooLarge
        return self._atoms[key]

    def _computed(self, base: Atom, point: Point) -> Any:
        if base.op is Op.SUM or base.op is Op.PRODUCT:
            index, low, high, body = base.args
            indices = range(math.ceil(self.of(low, point)), math.floor(self.of(high, point)) + 1)
            if indices.stop - indices.start > _LARGEST:
                raise TooLarge
            terms = [self.of(body, {**point, index.atoms[0]: i}) for i in indices]
            return sum(terms) if base.op is Op.SUM else math.prod(terms)
        args = [self.of(arg, point) for arg in base.args]
        if base.op is Op.SQRT:
            self._rounded = True
            return Fraction(math.isqrt(math.floor(max(args[0], 0) * _ROOT_SCALE**2)), _ROOT_SCALE)
        if base.op in REAL_FUNCTIONS:
            self._rounded = True
            return _nearly(base.op, args)
        if base.op is Op.DIV:
            return 1 / Fraction(args[0]) if args[0] else 0
        if base.op is Op.CALL:
            return self._member(base.data.name, *args)
        if base.op is Op.APPLY:  # any values will do
            return random.Random(repr((base.data, args))).randrange(-9, 10)
        if base.op in (Op.WORD, Op.HAS_VALUE):
            value = self._of_a_word(base.data.word, args)
            return int(value is not None) if base.op is Op.HAS_VALUE else value or 0
        if base.op not in (Op.FLOOR, Op.ABS) and (abs(args[-1]) > _LARGEST or bits(args[0]) * abs(args[-1]) > _BITS):
            raise TooLarge
        if type(args[-1]) is int and args[-1] >= 0:  # the common case, in which the function is the usual one
            return apply(base.op, args, current_budget())
        return FUNCTIONS[base.op](*map(Poly.of, args)).constant

    def _of_a_word(self, word: Word, args: list[Any]) -> Any:
        if max(map(abs, args)) > _LARGEST_OF_A_WORD:
            raise TooLarge
        try:
            world = World({}, current_budget().share(work=_WORK_OF_A_WORD))
            value = world.value(word(*map(numeral, args)))
        except Undefined:
            return None
        except (LimitReached, BudgetSpent):
            current_budget().check()
            raise TooLarge from None
        if not is_rational(value):
            raise TooLarge
        return value

    def _member(self, name: str, index: Any, *parameters: Any) -> Any:
        sequence = self._translation.sequences[name]
        least = min(sequence.first)
        if index.denominator != 1 or index < least:
            return 0
        if index - least > _LARGEST:
            raise TooLarge
        known = self._atoms.setdefault((name, parameters), [])
        point = {x.atoms[0]: value for x, value in zip(self._translation.parameters, parameters, strict=True)}
        while len(known) <= index - least:
            position = least + len(known)
            known.append(None)
            at = point | {sequence.step.atoms[0]: position - sequence.start}
            try:
                value = self.of(sequence.first.get(position, sequence.rule), at)
            finally:
                known.pop()
            if bits(value) > _BITS:
                raise TooLarge
            known.append(value)
        return known[int(index) - least] or 0


def _nearly(op: Op, args: list[Any]) -> Any:
    try:
        value = apply(op, args, current_budget())
        if is_rational(value):
            return value
        if abs((low := _intervals.enclosed(value).low).adjusted()) > _LARGEST:
            raise TooLarge
        return Fraction(low)
    except Undefined:
        return 0
    except LimitReached:
        raise TooLarge from None


def _length(formula: Formula) -> int:
    return len(formula.poly.text) if isinstance(formula, Literal) else 0


def _points(names: list[Atom], count: int) -> Iterator[Point]:
    axes = []
    for name in names:
        values = _WHOLE if name.whole else _WHOLE + _FRACTIONS
        axes.append([v for v in values if not name.sign or v > 0 or (v == 0 and name.sign != POSITIVE)])
    if math.prod(map(len, axes)) <= count:
        rows: Any = product(*axes)
    else:
        choice = random.Random(0).choice
        corner = islice(product(*(axis[:2] for axis in axes)), count // 4)
        rows = [*corner, *([choice(axis) for axis in axes] for _ in range(count * 3 // 4))]
    return (dict(zip(names, row, strict=True)) for row in rows)
