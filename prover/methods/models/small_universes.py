"""Try sets, functions and families at random in small universes. Without a solver, this refutes most false claims."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice, product
from random import Random
from typing import Any

from prover.base.budget import Budget
from prover.base.errors import GaveUp, NotApplicable
from prover.kernel.arithmetic import Undefined
from prover.kernel.evaluate import Value, World
from prover.kernel.leaves.counterexample import is_counterexample
from prover.methods.finding import Finding
from prover.methods.models.worlds import Frame, Stock, declared_sets, frames, refutation
from prover.methods.numbers.small_values import has_points
from prover.terms.nodes import Term
from prover.terms.sorts import NUMBER, Sort, bases
from prover.terms.statement import Declaration, Statement

METHOD = "a search in small universes"
_FRAMES, _TRIALS, _STEPS = 24, 12, 12_000
_LARGEST_UNIVERSE = 4


class _Dice:
    def __init__(self, stock: Stock, random: Random) -> None:
        self._stock, self._random, self._density = stock, random, random.choice((0.25, 0.5, 0.5, 0.75))

    def value(self, sort: Sort) -> Value:
        if sort.is_set:
            return self._some(self._stock.everything(sort.parts[0]))
        if not (candidates := list(self._stock.everything(sort))):
            raise Undefined("an empty universe has nothing to draw")
        return self._random.choice(candidates)

    def inhabited(self, sort: Sort) -> Value:
        return self.value(sort) or frozenset(islice(self._stock.everything(sort.parts[0]), 1))

    def declared(self, name: Term, declaration: Declaration, world: World) -> Value:
        """A relation or a function between the sets that the world already has."""
        sources, targets = (self._stock.members(side, world) for side in declaration)
        if name.sort.is_set:
            return self._some(product(sources, targets))
        argument, result = name.sort.parts
        rows = sources if NUMBER in bases(argument) else self._stock.everything(argument)
        return {at: self._random.choice(targets) if targets else self.value(result) for at in rows}

    def _some(self, candidates: Iterable[Value]) -> frozenset[Value]:
        return frozenset(each for each in candidates if self._random.random() < self._density)


class _RandomFamily(dict[tuple[Value, ...], Value]):
    """Draws each member when it is first asked for."""

    def __init__(self, dice: _Dice, sort: Sort) -> None:
        self._dice, self._sort = dice, sort

    def get(self, index: tuple[Value, ...], _: Any = None, /) -> Value:
        if index not in self:
            self[index] = self._dice.value(self._sort)
        return self[index]


def attempt(statement: Statement, budget: Budget) -> Finding:
    if statement.is_first_order:
        raise NotApplicable("a universe drawn at random may not be a smallest")
    if has_points(statement.opened):
        raise NotApplicable("it has no sets to choose")
    numbers = [name for name in statement.opened.variables if name.sort == NUMBER]
    small = (
        frame for frame in islice(frames(statement.opened, numbers), _FRAMES) if frame.universe <= _LARGEST_UNIVERSE
    )
    if (world := counterexample(statement, small, budget)) is None:
        raise GaveUp("no counterexample was found")
    return refutation(statement, world, METHOD, budget)


def counterexample(statement: Statement, among: Iterable[Frame], budget: Budget) -> World | None:
    random, steps = Random(0), budget.share(work=_STEPS)
    try:
        for frame in among:
            stock = Stock(statement, frame, steps)
            for _ in range(_TRIALS):
                with suppress(Undefined):  # the domain of a function may have no value
                    world = _drawn(statement, frame, _Dice(stock, random), steps)
                    if is_counterexample(statement, world):
                        world.families = {name: dict(family) for name, family in world.families.items()}
                        return world
    except GaveUp:
        budget.check(0)
    return None


def _drawn(statement: Statement, frame: Frame, dice: _Dice, budget: Budget) -> World:
    world = World(frame.numbers, budget, statement.recurrences, None, frame.universe, frame.indices)
    world.families = {name: _RandomFamily(dice, one.sort) for name, one in statement.families.items()}
    sides = declared_sets(statement)
    for name in statement.opened.variables:
        if name not in frame.numbers and name not in statement.declarations:
            world.values[name] = (dice.inhabited if name in sides else dice.value)(name.sort)
    for name, declaration in statement.declarations.items():
        world.values[name] = dice.declared(name, declaration, world)
    return world
