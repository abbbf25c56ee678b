"""Isomorphisms of coloured graphs, by colour refinement and individualization (McKay, 1981).

The vertices are called things. Colours are hashes, which mean the same in any graph.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from random import Random

from prover.base.budget import Budget
from prover.terms.statement import Structure

Permutation = list[int]


class Graph:
    def __init__(self, neighbours: list[list[int]], colours: list[int], budget: Budget) -> None:
        self._budget = budget
        self.neighbours = [sorted(near) for near in neighbours]
        self._colours = self._refined(colours)
        self.invariant = hash(tuple(sorted(self._colours)))

    def is_isomorphic(self, other: "Graph") -> bool:
        """Follow one path to a colouring that tells all things apart, and look for its twin in the other graph."""
        path = [self._colours]
        while cell := _largest_cell(path[-1]):
            path.append(self._singled_out(path[-1], cell[0]))
        wanted = [sorted(colours) for colours in path]
        pending = [iter([other._colours])]
        while pending:
            colours = next(pending[-1], None)
            if colours is None:
                pending.pop()
            elif sorted(colours) != wanted[len(pending) - 1]:
                continue
            elif len(pending) < len(path):
                pending.append(other._choices(colours))
            elif self._matching(path[-1], other, colours) is not None:
                return True
        return False

    def random_symmetries(self, random: Random) -> Iterator[Permutation | None]:
        """Random paths that end in like colourings differ by a random symmetry. Yields None for a path with no twin."""
        seen: dict[int, list[int]] = {}
        while _largest_cell(colours := self._colours):
            while cell := _largest_cell(colours):
                colours = self._singled_out(colours, random.choice(cell))
            twin = seen.setdefault(hash(tuple(sorted(colours))), colours)
            yield None if twin == colours else self._matching(twin, self, colours)

    def _choices(self, colours: list[int]) -> Iterator[list[int]]:
        # Things with the same neighbours are interchangeable, so one of them is enough.
        for thing in {tuple(self.neighbours[thing]): thing for thing in _largest_cell(colours)}.values():
            yield self._singled_out(colours, thing)

    def _matching(self, colours: list[int], other: "Graph", its_colours: list[int]) -> Permutation | None:
        place = {colour: thing for thing, colour in enumerate(its_colours)}
        image = [place[colour] for colour in colours]
        pairs = zip(self.neighbours, image, strict=True)
        fits = all(sorted(image[each] for each in near) == other.neighbours[thing] for near, thing in pairs)
        return image if fits else None

    def _singled_out(self, colours: list[int], thing: int) -> list[int]:
        return self._refined([*colours[:thing], hash((colours[thing], 0, 0)), *colours[thing + 1 :]])

    def _refined(self, colours: list[int]) -> list[int]:
        count = 0
        while count < (count := len(set(colours))):
            self._budget.check()
            pairs = zip(colours, self.neighbours, strict=True)
            colours = [hash((own, *sorted(map(colours.__getitem__, near)))) for own, near in pairs]
        return colours


class Representatives:
    """One graph of each isomorphism class."""

    def __init__(self) -> None:
        self._alike: defaultdict[int, list[Graph]] = defaultdict(list)

    def add(self, graph: Graph) -> bool:
        """Whether its class is new."""
        if any(map(graph.is_isomorphic, self._alike[graph.invariant])):
            return False
        self._alike[graph.invariant].append(graph)
        return True


def incidence_graph(structure: Structure, budget: Budget) -> Graph:
    """Its things are the points and then the lines, and it joins each point to the lines through it."""
    neighbours: list[list[int]] = [[] for _ in structure.points]
    for line, points in enumerate(structure.lines, len(structure.points)):
        neighbours.append(list(points))
        for point in points:
            neighbours[point].append(line)
    return Graph(neighbours, [1] * len(structure.points) + [2] * len(structure.lines), budget)


def _largest_cell(colours: list[int]) -> list[int]:
    """The things of the commonest colour, or none if all colours differ."""
    size, chosen = max(((size, colour) for colour, size in Counter(colours).items()), default=(0, 0))
    return [thing for thing, colour in enumerate(colours) if colour == chosen] if size > 1 else []
