"""The sizes at which to look for a counterexample, and how to make one smaller."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from prover.base.budget import SECOND, Budget
from prover.base.errors import GaveUp
from prover.kernel.evaluate import Family, Value, World
from prover.kernel.leaves.counterexample import evidence_of, is_counterexample
from prover.methods.finding import Finding
from prover.terms.nodes import Op, Term, make, var
from prover.terms.sorts import ELEMENT, INDEX, NUMBER, PROPOSITION, Sort, bases, needed
from prover.terms.statement import Statement

_SIZES = (1, 2, 3, 4, 5, 6, 8, 11, 16)
_FARTHEST = 2000
_MOST_TRIMMED = 300
_SMALL_NUMBERS, _MOST_NUMBERS = (0, 1, 2, 3, -1), 12


class Frame(NamedTuple):
    universe: int
    indices: int
    numbers: Mapping[Term, int | Fraction]


class Stock(World):
    """What there is to choose from in a frame. Of the numbers, that is a few small ones and the statement's own."""

    def __init__(self, statement: Statement, frame: Frame, budget: Budget) -> None:
        super().__init__(frame.numbers, budget, statement.recurrences, None, frame.universe, frame.indices)
        stated = sorted(term.data for term in statement.terms if term.op is Op.NUMERAL)
        named = [*frame.numbers.values(), *stated]
        below = range(int(max((number for number in named if number < _MOST_NUMBERS), default=0)))
        self._numbers = list(dict.fromkeys([*_SMALL_NUMBERS, *named, *below]))[:_MOST_NUMBERS]

    def everything(self, sort: Sort) -> Collection[Value]:
        return self._numbers if sort == NUMBER else super().everything(sort)

    def members(self, collection: Term, world: World) -> list[Value]:
        """All of a finite set, and of any other those in stock."""
        with suppress(GaveUp):
            return sorted(world.value(collection))
        member = var("?", collection.sort.parts[0])
        test, sizes = make(Op.IN, member, collection), (world.universe, world.indices)
        return [
            value
            for value in self.everything(member.sort)
            if World(world.values | {member: value}, world.budget, world.recurrences, world.families, *sizes).value(
                test
            )
        ]


def declared_sets(statement: Statement) -> list[Term]:
    """The names of the domains and codomains. A counterexample teaches more if these have members."""
    return [side for sides in statement.declarations.values() for side in sides if side.op is Op.VAR]


def frames(
    statement: Statement, numbers: Sequence[Term], empty: bool = False, sizes: Sequence[int] = _SIZES
) -> Iterator[Frame]:
    """The simplest first. The universe has members, since such counterexamples teach more, unless `empty`."""
    used = set().union(*(bases(term.sort) for term in statement.terms))
    named = set().union(*(needed(variable.sort) for variable in statement.variables))
    if empty and (ELEMENT in named or ELEMENT not in used or statement.is_first_order):
        return
    if statement.declarations and not statement.is_first_order:  # beyond, the pigeonhole principle stalls the solver
        counts = any(term.op is Op.CARD for term in statement.terms)
        sizes = [size for size in sizes if size <= (8 if counts else 6)]
    index_counts = _SIZES[:6] if INDEX in named else (0, *_SIZES[:6])
    options: list[Sequence[Value]] = [
        sizes if (ELEMENT in used or statement.is_first_order) and not empty else (0,),
        index_counts if INDEX in used else (0,),
        *(_values(statement, name) for name in numbers),
    ]
    for universe, indices, *values in by_rank(options):
        yield Frame(universe, indices, dict(zip(numbers, values, strict=True)))


def by_rank(options: Sequence[Sequence[Value]]) -> Iterator[tuple[Value, ...]]:
    """Every way to choose one of each, in order of the sum of their positions."""
    for rank in range(sum(map(len, options)) - len(options) + 1):
        yield from _choices(options, rank)


def _values(statement: Statement, name: Term) -> list[int | Fraction]:
    """Small values, and those beside the statement's own numbers."""
    stated = sorted(int(term.data) for term in statement.terms if term.op is Op.NUMERAL and term.data <= _FARTHEST)
    values: list[int | Fraction] = [0, 1, 2, 3, *(number + step for number in stated for step in (0, 1, -1) if number)]
    values += [4, 5, 6, 7, 8, 12]
    if statement.domains[name.data] != "N":
        values[3:3] = [-1] if statement.domains[name.data] == "Z" else [-1, Fraction(1, 2)]
        values += [-value for value in values]
    return list(dict.fromkeys(values))


def _choices(options: Sequence[Sequence[Value]], rank: int) -> Iterator[tuple[Value, ...]]:
    """One of each, at positions that add up to the rank."""
    pending: list[tuple[tuple[Value, ...], int]] = [((), rank)]
    while pending:
        chosen, left = pending.pop()
        rest = options[len(chosen) :]
        if not rest:
            yield chosen
            continue
        least = max(0, left - sum(len(option) - 1 for option in rest[1:]))
        pending += [((*chosen, rest[0][at]), left - at) for at in range(least, min(left + 1, len(rest[0])))][::-1]


def refutation(statement: Statement, world: World, method: str, budget: Budget) -> Finding:
    """Drop points, members and truths from a counterexample for as long as it stays one."""
    budget = budget.sparing(0.8).share(work=5 * SECOND)
    with suppress(GaveUp):
        for _ in range(_MOST_TRIMMED):
            kept = [name for name in declared_sets(statement) if world.values[name]]
            options = (each for each in _smaller(statement, world, budget) if all(map(each.values.get, kept)))
            smaller = next((each for each in options if is_counterexample(statement, each)), None)
            if smaller is None:
                break
            world = smaller
    families = {name: {at: value for at, value in family.items() if value} for name, family in world.families.items()}
    world = World(world.values, budget, None, families, world.universe, world.indices)
    return Finding("refuted", method, evidence_of(world))


def _smaller(statement: Statement, world: World, budget: Budget) -> Iterator[World]:
    def changed(values: Mapping[Term, Value], families: Mapping[str, Family], *sizes: int) -> World:
        return World(values, budget, statement.recurrences, families, *(sizes or (world.universe, world.indices)))

    if world.universe > _MOST_TRIMMED // 5:
        return
    is_smallest = any(name.sort.is_map and name not in statement.declarations for name in world.values)
    for base, size, least in [] if is_smallest else [(ELEMENT, world.universe, 1), (INDEX, world.indices, 0)]:
        for point in range(size, 0, -1) if size > least else ():
            values = {name: _without(value, name.sort, base, point) for name, value in world.values.items()}
            families = {
                name: _family_without(family, statement.families[name], base, point)
                for name, family in world.families.items()
            }
            if None not in values.values():
                yield changed(values, families, world.universe - (base == ELEMENT), world.indices - (base == INDEX))
    for name, value in world.values.items():
        for less in _lower_tables(value) if _is_numerical(name.sort) else _lesser(value):
            yield changed({**world.values, name: less}, world.families)
    for family, members in world.families.items():
        for index, value in sorted(members.items(), reverse=True):
            for less in _lesser(value):
                yield changed(world.values, {**world.families, family: {**members, index: less}})


def _lesser(value: Value) -> Iterator[Value]:
    if isinstance(value, frozenset):
        yield from (value - {member} for member in value)
    elif isinstance(value, dict):
        yield from (value | {at: False} for at in reversed(value) if value[at] is True)
    elif value is True:
        yield False


def _is_numerical(sort: Sort) -> bool:
    return sort.is_map and sort.parts[1] == NUMBER


def _lower_tables(table: dict[Value, Value]) -> Iterator[Value]:
    return (table | {at: less} for at, value in table.items() for less in (0, 1, 2) if less < abs(value))


def _without(value: Value, sort: Sort, base: Sort, point: int) -> Value:
    """The value once the point is gone and the later ones have moved down. None if it goes with the point."""
    if sort.is_set:
        return frozenset(_without(member, sort.parts[0], base, point) for member in value) - {None}
    if sort.is_map:
        rows = dict(tuple(map(_without, row, sort.parts, (base, base), (point, point))) for row in value.items())
        rows.pop(None, None)
        other = next((entry for entry in rows.values() if entry is not None), None)
        if rows and other is None:
            return None
        return {at: other if entry is None else entry for at, entry in rows.items()}
    if sort.parts:
        parts = tuple(_without(*part, base, point) for part in zip(value, sort.parts, strict=True))
        return None if None in parts else parts
    if sort in (NUMBER, PROPOSITION) or sort != base:
        return value
    return None if value == point else value - (value > point)


def _family_without(family: Family, sample: Term, base: Sort, point: int) -> Family:
    moved = {
        tuple(_without(part, arg.sort, base, point) for part, arg in zip(index, sample.args, strict=True)): value
        for index, value in family.items()
    }
    return {index: _without(value, sample.sort, base, point) for index, value in moved.items() if None not in index}
