"""Exact values of an expression, and the formulas that fit them."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count, islice
from random import Random
from zlib import crc32

from prover.algebra.relations import Column, polynomial_relation
from prover.base.budget import Budget
from prover.base.errors import OutOfWork
from prover.kernel.arithmetic import bits
from prover.kernel.evaluate import Value
from prover.kernel.leaves.numbers.polynomials import Poly
from prover.kernel.surds import Surd
from prover.methods.closed_forms.book_form import Shape, book_form
from prover.methods.closed_forms.shapes import settling_point
from prover.methods.numbers.points import Axis
from prover.methods.numbers.sampling import Point, Sampler
from prover.terms.nodes import Op, Term, joined, var
from prover.terms.statement import Statement
from prover.terms.walk import free_variables, substitute, subterms

_STEPS_A_POINT = 60_000
_STEPS = 1_500_000
_BITS = 60_000


class Samples:
    """Values at consecutive indices from `first` on. With further names, they are at scattered points instead."""

    def __init__(self, statement: Statement, index: Term, budget: Budget) -> None:
        self.statement, self.index, self.budget = statement, index, budget
        self.parameters = [name for name in statement.variables if name is not index]
        self.sampler = Sampler(statement.recurrences, budget, _STEPS_A_POINT)
        self._axes = {name: Axis(statement, name, self.sampler) for name in statement.variables}
        self._condition = joined(Op.AND, statement.conditions)
        self._ranges = [term.args[1:3] for term in free_ranges(statement)]
        self._values: dict[tuple[Value, ...], Value] = {}
        self._columns: dict[Term, list[Value]] = {}
        self._points: list[Point] = []
        self._patience = budget.share(0.3)  # costly values must leave room for the fit and the proof
        self.lowest: int = math.ceil(max(0, self._axes[index].low))
        self.first = self._regular_start()
        self._source = self._scattered() if self.parameters else self._consecutive()

    def value(self, point: Point, shift: int = 0) -> Value:
        """None where there is no value, or a very long one."""
        point = point | {self.index: point[self.index] + shift}
        key = tuple(point[name] for name in self.statement.variables)
        if key not in self._values:
            value = self.sampler.value_or_none(self.statement.claim, point)
            self._values[key] = value if _is_exact(value) and bits(value) <= _BITS else None
        return self._values[key]

    def points(self, wanted: int) -> list[Point]:
        """The first so many points, or all that can be had."""
        self._points += islice(self._source, max(0, wanted - len(self._points)))
        return self._points[:wanted]

    def run(self, wanted: int) -> list[int | Fraction]:
        """Consecutive values from `first` on, with any other names fixed."""
        origins = [point | {self.index: self.first} for point in self.points(1)]
        values = []
        for origin in origins:
            for shift in range(wanted):
                if (value := self.value(origin, shift)) is None or self._is_tired():
                    break
                values.append(_rational(value))
        return values

    def fit(
        self, shapes: Sequence[Shape], rows: int, atoms: Sequence[Term] = (), divide: bool = True
    ) -> tuple[Term, list[Shape]] | None:
        """A sum of the shapes, with the ones that it uses. The coefficients are rational in the names and the atoms."""
        names = {f"~{place}": atom for place, atom in enumerate(atoms)}
        found = self.relation([0], shapes, rows, names, [math.inf if divide else 0])
        if found is None:
            return None
        numerators = {shape: -weight for shape, weight in zip(shapes, found[1:], strict=True) if weight}
        formula = book_form(numerators, found[0], self.budget)
        formula = substitute(formula, {var(name): atom for name, atom in names.items()})
        # The atoms may satisfy an equation of their own, which then passes for a denominator.
        fits = all(self.sampler.value_or_none(formula, point) == self.value(point) for point in self.points(3)[1:])
        return (formula, list(numerators)) if fits or not (atoms and divide) else None

    def relation(
        self,
        shifts: Sequence[int],
        shapes: Sequence[Shape],
        rows: int,
        atoms: dict[str, Term],
        degrees: Sequence[float] = (),
    ) -> list[Poly] | None:
        """Polynomial weights under which the expression at these shifts of the index, and the shapes, add up to 0."""
        points = self.points(rows)
        series = [[self.value(point, shift) for point in points] for shift in shifts]
        series += [self._shape_column(shape, points) for shape in shapes]
        names = {name.data: name for name in self.statement.variables} | atoms
        variables = [self._column(term, points) for term in names.values()]
        complete = [row for row in range(len(points)) if all(c[row] is not None for c in series + variables)]
        if len(complete) < 5:
            return None
        columns: list[Column] = [[_rational(column[row]) for row in complete] for column in series + variables]
        found = polynomial_relation(
            columns[: len(series)],
            dict(zip(names, columns[len(series) :], strict=True)),
            self.budget,
            wanted=len(shifts),
            degrees=degrees,
            spare=3 + len(complete) // 12,
        )
        return found and found.weights

    def _column(self, term: Term, points: list[Point]) -> list[Value]:
        known = self._columns.setdefault(term, [])
        known += [self.sampler.value_or_none(term, point) for point in points[len(known) :]]
        return known[: len(points)]

    def _shape_column(self, shape: Shape, points: list[Point]) -> list[Value]:
        column: list[Value] = [1] * len(points)
        for atom, times in shape:
            column = [_times_power(*pair, times) for pair in zip(column, self._column(atom, points), strict=True)]
        return column

    def _is_tired(self) -> bool:
        try:
            self._patience.check(0)
        except OutOfWork:
            self.budget.check(0)
            return True
        return self.sampler.spent > _STEPS

    def _is_regular(self, point: Point) -> bool:
        """The conditions hold, and no range is empty."""
        ends = [[self.sampler.value_or_none(end, point) for end in pair] for pair in self._ranges]
        in_order = all(low is not None and high is not None and low <= high for low, high in ends)
        return in_order and bool(self.sampler.value_or_none(self._condition, point))

    def _regular_start(self) -> int:
        """A little past the first values, which often follow no rule."""
        listed = [index for recurrence in self.statement.recurrences.values() for index in recurrence.first]
        start = max([self.lowest, *listed])
        if not self.parameters:
            start = max(start, settling_point(self.statement))
            reach = next((2**power for power in range(60) if self._is_regular({self.index: start + 2**power})), 0)
            start += bisect_left(range(reach), True, key=lambda d: self._is_regular({self.index: start + d}))
            start += next((d for d in range(8) if self.value({self.index: start + d}) is not None), 0)
        return start + 2

    def _consecutive(self) -> Iterator[Point]:
        misses = 0
        for n in count(self.first):
            point = {self.index: n}
            if not self.sampler.value_or_none(self._condition, point):
                misses += 1
            elif self.value(point) is None:
                return
            else:
                misses = 0
                yield point
            if misses > 50 or self._is_tired():
                return

    def _scattered(self) -> Iterator[Point]:
        random, seen, misses = Random(0), set(), 0
        while misses < 300 and not self._is_tired():
            point = {name: axis[random.randrange(3, 26 if axis.whole else 90)] for name, axis in self._axes.items()}
            point = {name: self._axes[name][0] if value is None else value for name, value in point.items()}
            point[self.index] = self.first + random.randrange(22)
            key, misses = tuple(point.values()), misses + 1
            if key not in seen and None not in key and self._is_regular(point) and self.value(point) is not None:
                seen.add(key)
                misses = 0
                yield point


def free_ranges(statement: Statement) -> list[Term]:
    """The sums and products whose ends do not depend on the index of another."""
    ranges = [term for term in subterms(statement.claim) if term.op in (Op.SUM, Op.PRODUCT)]
    return [term for term in ranges if set(free_variables(*term.args[1:3])) <= set(statement.variables)]


def _times_power(product: Value, base: Value, times: int) -> Value:
    if product is None or base is None or (times < 0 and base == 0):
        return None
    if times < 0:
        base = base.inverse() if isinstance(base, Surd) else Fraction(1, base)
    return math.prod([base] * abs(times), start=product)


def _rational(value: Value) -> int | Fraction:
    """Stand an arbitrary whole number in for each root. That keeps every linear relation with rational weights."""
    if isinstance(value, Surd):
        return sum(c * (1 if radicand == 1 else crc32(b"%x" % radicand)) for radicand, c in value.parts.items())
    return value  # type: ignore[no-any-return]


def _is_exact(value: Value) -> bool:
    return isinstance(value, int | Fraction | Surd)
