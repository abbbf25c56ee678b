"""Linear relations between whole and real unknowns: a solution, or the steps to a contradiction.

This is Pugh's Omega test. Unknowns are eliminated as by Fourier and Motzkin, the real ones first, and bounds on whole
numbers are rounded. Cases are made only where a solution leaves no integer between two bounds.
"""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from prover.base.budget import current_budget
from prover.base.errors import LimitReached
from prover.kernel.leaves.numbers.polynomials import Monomial, Number, Poly, is_whole, total

_MOST_UNKNOWNS = 120
_SPARE_ROWS = 20  # an elimination that would add more rows makes them one by one, as solutions break them

Solution: TypeAlias = dict[int, Number]  # an unknown that is left out is 0


class Row:
    """`terms + constant relation 0`. It is assumed, or is the sum of its weighted `parents`, rounded.

    An equation may also have two opposite bounds as its parents.
    """

    __slots__ = ("assumptions", "constant", "parents", "relation", "terms")

    def __init__(
        self, relation: str, terms: dict[int, int], constant: int, parents: Sequence[tuple[int, "Row"]] = ()
    ) -> None:
        self.relation, self.terms, self.constant, self.parents = relation, terms, constant, parents
        self.assumptions: frozenset[Row] = frozenset(() if parents else [self]).union(
            *(parent.assumptions for _, parent in parents)
        )

    def at(self, solution: Solution) -> Number:
        return self.constant + sum(c * solution.get(unknown, 0) for unknown, c in self.terms.items())

    def holds(self, solution: Solution) -> bool:
        value = self.at(solution)
        return value > 0 if self.relation == ">" else value >= 0 if self.relation == ">=" else value == 0


class Cases(NamedTuple):
    """There is a contradiction if the row holds, and another if it does not."""

    row: Row
    yes: "Refutation"
    no: "Refutation"
    assumptions: frozenset[Row]


Refutation: TypeAlias = Row | Cases


class System:
    """Each monomial is an unknown, and so is each whole combination that the elimination of equations brings in.

    >>> from prover.kernel.leaves.numbers.functions import variable
    >>> system, x, y = System(), variable("x", "Z"), variable("y", "Z")
    >>> rows = [system.row("=", x * 3 + y * 5 - 7), system.row(">=", x), system.row(">=", y)]
    >>> [isinstance(system.solve(some), dict) for some in (rows[:2], rows)]
    [True, False]
    """

    def __init__(self) -> None:
        self.unknowns: dict[Monomial, int] = {}
        self._meanings: list[Poly] = []
        self._real: set[int] = set()
        self._budget = current_budget()

    def row(self, relation: str, x: Poly) -> Row:
        for monomial in x.terms:
            if monomial and monomial not in self.unknowns:
                self.unknowns[monomial] = len(self._meanings)
                self._real |= set() if is_whole(monomial) else {len(self._meanings)}
                self._meanings.append(Poly({monomial: 1}))
        scale = x.content.denominator
        terms = {self.unknowns[monomial]: int(c * scale) for monomial, c in x.terms.items() if monomial}
        return Row(relation, terms, int(x.constant * scale))

    def meaning(self, row: Row) -> Poly:
        return total(self._meanings[unknown] * c for unknown, c in row.terms.items()) + row.constant

    def solve(self, rows: Sequence[Row]) -> Solution | Refutation:
        if len({unknown for row in rows for unknown in row.terms}) > _MOST_UNKNOWNS:
            raise LimitReached(f"a linear system has more than {_MOST_UNKNOWNS} unknowns")
        return self._solve(rows)

    def _solve(self, rows: Sequence[Row]) -> Solution | Refutation:
        self._budget.check(1 + len(rows) / 4)
        if absurd := next((row for row in rows if not (row.terms or row.holds({}))), None):
            return absurd
        equations = [row for row in rows if row.relation == "=" and row.terms]
        if equations:
            return self._by_equation(min(equations, key=lambda row: min(map(abs, row.terms.values()))), rows)
        tightest = _tightest(row for row in rows if row.terms)
        for direction, row in tightest.items():
            other = tightest.get(frozenset((unknown, -c) for unknown, c in direction))
            if other and row.constant + other.constant <= 0:
                if not (gap := self._sum((1, row), (1, other))).holds({}):
                    return gap
                return self._by_equation(Row("=", row.terms, row.constant, gap.parents), [*tightest.values()])
        return self._by_bounds([*tightest.values()]) if tightest else {}

    def _sum(self, *parents: tuple[int, Row]) -> Row:
        self._budget.check()
        terms: dict[int, int] = {}
        for weight, row in parents:
            for unknown, c in row.terms.items():
                terms[unknown] = terms.get(unknown, 0) + weight * c
        constant = sum(weight * row.constant for weight, row in parents)
        relation = min((row.relation for _, row in parents), key=(">", ">=", "=").index)
        terms = {unknown: c for unknown, c in terms.items() if c}
        divisor = math.gcd(*terms.values())
        if not terms or not self._real.isdisjoint(terms):
            divisor = math.gcd(divisor, constant) or 1
        elif relation == ">":
            relation, constant = ">=", constant - 1
        elif relation == "=" and constant % divisor:
            return Row("=", {}, 1, parents)
        return Row(relation, {unknown: c // divisor for unknown, c in terms.items()}, constant // divisor, parents)

    def _by_equation(self, equation: Row, rows: Sequence[Row]) -> Solution | Refutation:
        """Euclid's algorithm changes the whole unknowns until one of them has the coefficient 1 or -1."""
        changes = []
        while True:
            terms = equation.terms
            pivot = min(terms, key=lambda unknown: (unknown not in self._real, abs(terms[unknown])))
            if pivot in self._real or abs(terms[pivot]) == 1:
                break
            # A row that is 0 by the meaning of the new unknown.
            change = {unknown: c // terms[pivot] for unknown, c in terms.items()}
            self._meanings.append(self.meaning(Row("=", change, 0)))
            changes.append((pivot, Row("=", change | {len(self._meanings) - 1: -1}, 0)))
            self._budget.check(len(rows))
            equation, *rows = (_renamed(row, *changes[-1]) for row in (equation, *rows))
        lead = terms[pivot]
        outcome = self._solve(
            [
                self._sum((abs(lead), row), (-c if lead > 0 else c, equation)) if (c := row.terms.get(pivot)) else row
                for row in rows
            ]
        )
        if isinstance(outcome, dict):
            for unknown, row in reversed([*changes, (pivot, equation)]):
                outcome[unknown] = _root(row, unknown, outcome)
        return outcome

    def _by_bounds(self, rows: list[Row]) -> Solution | Refutation:
        bounds: dict[int, tuple[list[Row], list[Row]]] = {}
        for row in rows:
            for unknown, c in row.terms.items():
                bounds.setdefault(unknown, ([], []))[c < 0].append(row)

        def cost(unknown: int) -> tuple[bool, int, int]:
            below, above = bounds[unknown]
            steepest = [max((abs(row.terms[unknown]) for row in side), default=1) for side in (below, above)]
            is_whole = unknown not in self._real
            return is_whole, min(steepest) if is_whole else 1, len(below) * len(above) - len(below) - len(above)

        x = min(bounds, key=cost)
        below, above = bounds[x]
        others = [row for row in rows if x not in row.terms]
        if len(below) * len(above) <= len(below) + len(above) + _SPARE_ROWS:
            others += [self._without(x, low, high) for low in below for high in above]
        while isinstance(outcome := self._solve(others), dict):
            roots = {row: (_root(row, x, outcome), row.relation == ">") for row in below + above}
            low = max(below, key=roots.__getitem__, default=None)
            high = min(above, key=lambda row: (roots[row][0], not roots[row][1]), default=None)
            if not (low and high) or (shadow := self._without(x, low, high)).holds(outcome):
                break
            others.append(shadow)
        else:
            return outcome
        ends = [roots[row][0] for row in (low, high) if row]
        candidates: list[Number] = [
            0,
            *sorted({math.floor(end) + step for end in ends for step in (-1, 0, 1)}, key=abs),
        ]
        for value in [*candidates, Fraction(sum(ends), 2)] if x in self._real else candidates:
            outcome[x] = value
            if all(row.holds(outcome) for row in (low, high) if row):
                return outcome
        assert low and high
        return self._by_splinters(rows, x, *sorted((low, high), key=lambda row: abs(row.terms[x])))

    def _without(self, x: int, first: Row, second: Row) -> Row:
        return self._sum((abs(second.terms[x]), first), (abs(first.terms[x]), second))

    def _by_splinters(self, rows: list[Row], x: int, near: Row, far: Row) -> Solution | Refutation:
        """The row `near` has one of its least values, or else there is room for a whole x between it and `far`."""
        closed: list[tuple[Row, Refutation, Row]] = []
        bound = near
        for _ in range(abs(near.terms[x]) - 1):
            tight = Row(">=", {unknown: -c for unknown, c in bound.terms.items()}, -bound.constant)
            outcome = self._solve([*rows, bound, tight])
            if isinstance(outcome, dict) or tight not in outcome.assumptions:
                break
            bound = Row(">=", bound.terms, bound.constant - 1)
            closed.append((tight, outcome, bound))
        else:
            outcome = self._solve([*rows, self._without(x, bound, far)])
        for tight, yes, bound in reversed(closed):
            if not isinstance(outcome, dict) and bound in outcome.assumptions:
                outcome = Cases(tight, yes, outcome, (yes.assumptions | outcome.assumptions) - {tight, bound})
        return outcome


def _tightest(rows: Iterable[Row]) -> dict[frozenset[tuple[int, int]], Row]:
    found: dict[frozenset[tuple[int, int]], Row] = {}
    for row in rows:
        other = found.setdefault(direction := frozenset(row.terms.items()), row)
        if (row.constant, row.relation == ">=") < (other.constant, other.relation == ">="):
            found[direction] = row
    return found


def _renamed(row: Row, old: int, change: Row) -> Row:
    if not (times := row.terms.get(old)):
        return row
    terms = {key: row.terms.get(key, 0) - times * change.terms.get(key, 0) for key in row.terms | change.terms}
    return Row(row.relation, {unknown: c for unknown, c in terms.items() if c}, row.constant, [(1, row)])


def _root(row: Row, unknown: int, solution: Solution) -> Number:
    """The value of an unknown, which the solution leaves out, at which the row is 0."""
    rest, c = -row.at(solution), row.terms[unknown]
    return Fraction(rest, c) if rest % c else rest // c
