"""Lists the models of a system of predicates and functions, up to isomorphism. This module is for the child process."""

from collections.abc import Iterator

from prover.base.budget import Budget
from prover.base.errors import GaveUp
from prover.kernel.evaluate import World
from prover.methods.geometry.isomorphisms import Graph, Representatives
from prover.methods.models.countermodels import Countermodels
from prover.methods.models.worlds import Frame
from prover.render.values import rows_of
from prover.terms.nodes import Term
from prover.terms.sorts import ELEMENT, INDEX, NUMBER, PROPOSITION, SET, bases
from prover.terms.statement import Statement


def different_models(contradiction: Statement, size: int, budget: Budget) -> Iterator[World]:
    """One of each class. The statement says that the axioms cannot hold, so the models are its counterexamples."""
    if contradiction.families or any(bases(term.sort) & {NUMBER, INDEX} for term in contradiction.terms):
        raise GaveUp("models are listed only for axioms without numbers, sizes and families")
    seen = Representatives()
    for world in Countermodels(contradiction, Frame(size, 0, {}), False, budget).candidates():
        if world and seen.add(_graph(world, budget)):
            yield world


def _graph(world: World, budget: Budget) -> Graph:
    """A fact is a path, coloured by its symbol and its places, each of whose things is joined to one element."""
    neighbours: list[list[int]] = [[] for _ in range(world.universe)]
    colours = [0] * world.universe

    def join(first: int, second: int) -> None:
        neighbours[first].append(second)
        neighbours[second].append(first)

    for symbol, name in enumerate(world.values):
        for fact in _facts(name, world):
            repeats = tuple(map(fact.index, fact))  # refinement alone cannot tell x*x = x from x*y = z
            for place, element in enumerate(fact):
                thing = len(neighbours)
                neighbours.append([])
                colours.append(hash((symbol, repeats, place)))
                join(element - 1, thing)
                if place > 0:
                    join(thing - 1, thing)
    return Graph(neighbours, colours, budget)


def _facts(name: Term, world: World) -> list[tuple[int, ...]]:
    """The value of the name as a relation between elements."""
    value = world.values[name]
    if name.sort.is_map:
        return rows_of(value)
    if name.sort == ELEMENT:
        return [(value,)]
    if name.sort == SET:
        return [(element,) for element in value]
    if name.sort == PROPOSITION:
        return [(element,) for element in world.everything(ELEMENT) if value]
    raise GaveUp(f"models are not listed for axioms that name a {name.sort.describe()}")
