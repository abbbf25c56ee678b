"""Try sets and families at random in small universes. This needs no solver, and refutes most false statements."""

from collections.abc import Iterable
from itertools import islice
from random import Random
from typing import Any

from prover.base.budget import Budget
from prover.base.errors import GaveUp, NotApplicable
from prover.kernel.evaluate import Value, World
from prover.kernel.leaves.counterexample import is_counterexample
from prover.methods.finding import Finding
from prover.methods.models.worlds import Frame, frames, refutation
from prover.terms.sorts import NUMBER, Sort
from prover.terms.statement import Statement

METHOD = "a search in small universes"
_FRAMES, _TRIALS, _STEPS = 24, 12, 12_000
_LARGEST_UNIVERSE = 4


class _Dice:
    def __init__(self, world: World, random: Random) -> None:
        self._world, self._random, self._density = world, random, random.choice((0.25, 0.5, 0.5, 0.75))

    def value(self, sort: Sort) -> Value:
        if sort.is_set:
            return frozenset(
                each for each in self._world.everything(sort.parts[0]) if self._random.random() < self._density
            )
        return self._random.choice(list(self._world.everything(sort)))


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
    numbers = [name for name in statement.variables if name.sort == NUMBER]
    small = (
        frame for frame in islice(frames(statement.opened, numbers), _FRAMES) if frame.universe <= _LARGEST_UNIVERSE
    )
    if (world := counterexample(statement, small, budget)) is None:
        raise GaveUp("no counterexample was found")
    return refutation(statement, world, METHOD, budget)


def counterexample(statement: Statement, among: Iterable[Frame], budget: Budget) -> World | None:
    random, steps, names = Random(0), budget.share(work=_STEPS), statement.opened.variables
    try:
        for frame in among:
            for _ in range(_TRIALS):
                world = World(frame.numbers, steps, statement.recurrences, None, frame.universe, frame.indices)
                dice = _Dice(world, random)
                world.values |= {name: dice.value(name.sort) for name in names if name.sort != NUMBER}
                world.families = {name: _RandomFamily(dice, one.sort) for name, one in statement.families.items()}
                if is_counterexample(statement, world):
                    world.families = {name: dict(family) for name, family in world.families.items()}
                    return world
    except GaveUp:
        budget.check(0)
    return None
