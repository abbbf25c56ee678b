"""Small formulas for a Boolean function: fewest occurrences of names first, and then fewest negations.

A function that splits into parts with no name in common is solved part by part. The rest are searched for size by
size, as in Knuth, The Art of Computer Programming, 7.1.2, and factored from a normal form where that is out of reach.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Any, NamedTuple

from prover.algebra.boolean.covers import rows_of, shortest_cover
from prover.algebra.boolean.moebius import set_bits
from prover.base.budget import Budget
from prover.kernel.leaves.logic.tables import patterns
from prover.terms.nodes import Op, Term, make, truth
from prover.terms.sorts import SET

MOST_VARIABLES = 12
LOGIC = (Op.AND, Op.OR, Op.XOR, Op.IMPLIES, Op.IFF)
SETS = (Op.INTERSECT, Op.UNION, Op.DIFFERENCE, Op.SYMDIFF)

_MEANINGS: dict[Op, Callable[[int, int], int]] = {
    **dict.fromkeys((Op.AND, Op.INTERSECT), int.__and__),
    **dict.fromkeys((Op.OR, Op.UNION), int.__or__),
    **dict.fromkeys((Op.XOR, Op.SYMDIFF), int.__xor__),
    Op.IMPLIES: lambda a, b: ~a | b,
    Op.IFF: lambda a, b: ~(a ^ b),
    Op.DIFFERENCE: lambda a, b: a & ~b,
}
_ORDERED = (Op.IMPLIES, Op.DIFFERENCE)
_PLAINEST = (Op.AND, Op.OR, Op.INTERSECT, Op.UNION)
_SEARCH_PAIRS = 400_000
_Shape = tuple[Any, ...]


class _Formula(NamedTuple):
    """Compares by cost. `shape` is a variable's position, or an operator and its operands' shapes."""

    names: int
    negations: int
    exotic: int
    shape: _Shape

    @property
    def cost(self) -> tuple[int, int, int]:
        return self.names, self.negations, self.exotic


def smallest(column: int, variables: Sequence[Term], budget: Budget | None = None) -> Term:
    return minimized(column, variables, SETS if variables and variables[0].sort == SET else LOGIC, budget or Budget())[
        0
    ]


def minimized(column: int, variables: Sequence[Term], operators: Sequence[Op], budget: Budget) -> tuple[Term, bool]:
    """A formula with these operators and negation, and whether it is certain that none has fewer names."""
    as_sets = operators[0] in SETS
    if column in (0, (1 << (1 << len(variables))) - 1):
        return constant(bool(column), as_sets), True
    search = _Search(len(variables), tuple(operators), budget)
    return _term(search.best(column).shape, variables, as_sets), search.exact


def constant(value: bool, as_sets: bool) -> Term:
    return (make(Op.UNIVERSE) if value else make(Op.EMPTY, sort=SET)) if as_sets else truth(value)


class _Search:
    def __init__(self, count: int, operators: tuple[Op, ...], budget: Budget) -> None:
        self.exact, self._operators, self._budget = True, operators, budget
        self._count, self._ones = count, (1 << (1 << count)) - 1
        self._known: dict[int, _Formula] = {}

    def best(self, column: int) -> _Formula:
        if column not in self._known:
            self._budget.check()
            support = [at for at in range(self._count) if self._fixed(column, at, 0) != self._fixed(column, at, 1)]
            candidates = list(self._split(column, support)) or self._searched(column, support)
            if not candidates:
                self.exact = False
                candidates = list(self._factored(column, support))
            self._known[column] = min(candidates, key=lambda formula: formula.cost)
        return self._known[column]

    def _fixed(self, column: int, at: int, value: int) -> int:
        pattern, step = patterns(self._count)[at], 1 << at
        kept = (column & pattern) >> step if value else column & ~pattern
        return kept | kept << step

    def _split(self, column: int, support: list[int]) -> Iterator[_Formula]:
        """Formulas `g op h` where g and h share no name."""
        if len(support) == 1:
            name = _Formula(1, 0, 0, (support[0],))
            yield name if column == patterns(self._count)[support[0]] else _negated(name)
        for size in range(1, len(support) // 2 + 1):
            for some in combinations(support, size):
                for target in (column, column ^ self._ones):
                    for left, right in self._halves(target, some, [at for at in support if at not in some]):
                        yield from self._joined(column, left, right)
                        return

    def _halves(self, column: int, some: Sequence[int], others: Sequence[int]) -> Iterator[tuple[int, int]]:
        """Functions of `some` and of `others` whose conjunction is the column, or whose sum is, up to a constant."""
        shadows, slices = [column, column], [column, column]
        for side, dropped in enumerate((others, some)):
            for at in dropped:
                shadows[side] = self._fixed(shadows[side], at, 0) | self._fixed(shadows[side], at, 1)
                slices[side] = self._fixed(slices[side], at, 0)
        if shadows[0] & shadows[1] == column:
            yield shadows[0], shadows[1]
        if slices[0] ^ slices[1] ^ column in (0, self._ones):
            yield slices[0], slices[1]

    def _joined(self, column: int, left: int, right: int) -> Iterator[_Formula]:
        """Every way to make the column from the two functions or their negations."""
        for first in (left, left ^ self._ones):
            for second in (right, right ^ self._ones):
                for op in self._operators:
                    for a, b in [(first, second), (second, first)] if op in _ORDERED else [(first, second)]:
                        if (made := _MEANINGS[op](a, b) & self._ones) in (column, column ^ self._ones):
                            formula = _applied(op, self.best(a), self.best(b))
                            yield formula if made == column else _negated(formula)

    def _searched(self, column: int, support: list[int]) -> list[_Formula]:
        if len(support) > 6:
            return []
        rows = [sum(1 << support[at] for at in set_bits(row)) for row in range(1 << len(support))]
        target = sum((column >> row & 1) << position for position, row in enumerate(rows))
        found = _search(target, len(support), self._operators, self._budget)
        return [found._replace(shape=_renamed(found.shape, support))] if found else []

    def _factored(self, column: int, support: list[int]) -> Iterator[_Formula]:
        """Split on one name, in a way that leaves only functions of fewer names. The most telling name is taken."""
        cubes = shortest_cover(column, self._count, self._budget)[0]
        at = max(support, key=lambda at: sum(fixed >> at & 1 for fixed, _ in cubes))
        for target in (column, column ^ self._ones):
            parts = [0, 0, 0]  # the cubes with the name false, true and absent, each without the name
            for fixed, true in shortest_cover(target, self._count, self._budget)[0]:
                parts[true >> at & 1 if fixed >> at & 1 else 2] |= rows_of((fixed & ~(1 << at), true), self._count)
            name = patterns(self._count)[at]
            terms = [(parts[0] & ~name), (parts[1] & name), parts[2]]
            formula, *rest = [self.best(term) for term in terms if term]
            for other in rest:
                formula = self._either(formula, other)
            yield formula if target == column else _negated(formula)

    def _either(self, left: _Formula, right: _Formula) -> _Formula:
        for op in (Op.OR, Op.UNION):
            if op in self._operators:
                return _applied(op, left, right)
        return _negated(_applied(Op.AND, _negated(left), _negated(right)))


def _search(target: int, count: int, operators: tuple[Op, ...], budget: Budget) -> _Formula | None:
    """Grow all functions size by size. Of the first two sizes that are too many to list, look for the target alone."""
    for size in range(1, 30):
        levels = _levels(count, operators, size)
        if len(levels) < size:
            break
        budget.check()
        if target in levels[-1]:
            return levels[-1][target]
    ones = (1 << (1 << count)) - 1
    for size in (len(levels) + 1, len(levels) + 2):
        found = []
        for smaller in range(size - len(levels), size // 2 + 1):
            for goal in (target, target ^ ones):
                for formula in _meeting(goal, levels[smaller - 1], levels[size - smaller - 1], operators, ones, budget):
                    found.append(formula if goal == target else _negated(formula))
        if found:
            return min(found, key=lambda formula: formula.cost)
    return None


@lru_cache(maxsize=32)
def _levels(count: int, operators: tuple[Op, ...], size: int) -> tuple[dict[int, _Formula], ...]:
    """The functions that need 1, 2, ... `size` names; fewer levels if the last would take too long."""
    ones = (1 << (1 << count)) - 1
    levels = _levels(count, operators, size - 1) if size > 1 else ()
    pairs = [(levels[at], levels[size - at - 2]) for at in range(size // 2)] if len(levels) == size - 1 else []
    if size > 1 and not 0 < sum(len(left) * len(right) for left, right in pairs) <= _SEARCH_PAIRS:
        return levels
    level = {} if levels else {pattern: _Formula(1, 0, 0, (at,)) for at, pattern in enumerate(patterns(count))}
    older = {0, ones}.union(*levels)
    for op in operators:
        meaning = _MEANINGS[op]
        for left, right in pairs + [(right, left) for left, right in pairs if op in _ORDERED]:
            for a, first in left.items():
                for b, second in right.items():
                    if (made := meaning(a, b) & ones) not in older:
                        rival = level.get(made)
                        if rival is None or first.negations + second.negations <= rival.negations:
                            formula = _applied(op, first, second)
                            level[made] = formula if rival is None or formula.cost < rival.cost else rival
    for made, formula in list(level.items()):
        if made ^ ones not in level or _negated(formula).cost < level[made ^ ones].cost:
            level[made ^ ones] = _negated(formula)
    return (*levels, level)


def _meeting(
    goal: int, left: dict[int, _Formula], right: dict[int, _Formula], operators: Sequence[Op], ones: int, budget: Budget
) -> Iterator[_Formula]:
    """Conjunctions and sums that make the goal. With negation, those give every operator."""
    above = [b for b in right if b & goal == goal]
    for a in left:
        budget.check()
        partners = [b for b in above if a & b == goal] if a & goal == goal else []
        if a ^ goal in right:
            partners.append(a ^ goal)
        for b in partners:
            for x, y in ((a, b), (a ^ ones, b), (a, b ^ ones), (a ^ ones, b ^ ones)):
                for op in operators:
                    if _MEANINGS[op](x, y) & ones == goal:
                        yield _applied(op, left[x], right[y])
                    elif _MEANINGS[op](x, y) & ones == goal ^ ones:
                        yield _negated(_applied(op, left[x], right[y]))


def _applied(op: Op, left: _Formula, right: _Formula) -> _Formula:
    exotic = left.exotic + right.exotic + (op not in _PLAINEST)
    return _Formula(left.names + right.names, left.negations + right.negations, exotic, (op, left.shape, right.shape))


def _negated(formula: _Formula) -> _Formula:
    if formula.shape[0] is Op.NOT:
        return formula._replace(negations=formula.negations - 1, shape=formula.shape[1])
    return formula._replace(negations=formula.negations + 1, shape=(Op.NOT, formula.shape))


def _renamed(shape: _Shape, positions: Sequence[int]) -> _Shape:
    return (positions[shape[0]],) if len(shape) == 1 else (shape[0], *(_renamed(part, positions) for part in shape[1:]))


def _term(shape: _Shape, variables: Sequence[Term], as_sets: bool) -> Term:
    op, *parts = shape
    if not parts:
        return variables[op]
    operands = [_term(part, variables, as_sets) for part in parts]
    if op is Op.NOT:
        return make(Op.COMPLEMENT if as_sets else Op.NOT, *operands)
    if op in _ORDERED or op is Op.IFF:
        return make(op, *operands)
    flat = [arg for operand in operands for arg in (operand.args if operand.op is op else [operand])]
    return make(op, *sorted(flat, key=lambda operand: _first_name(operand, variables)))


def _first_name(term: Term, variables: Sequence[Term]) -> int:
    return min(_first_name(arg, variables) for arg in term.args) if term.args else variables.index(term)
