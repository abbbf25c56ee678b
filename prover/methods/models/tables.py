"""Unknown tables of predicates and functions, and their values at unknown arguments.

An unknown element is a chart: for each value that it may have, the literal that says so. Exactly one of them holds.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any

from prover.backends.constraints import Clause, at_most_one, new_literal, not_before
from prover.base.budget import Budget
from prover.kernel.circuit import TRUE, Circuit
from prover.kernel.evaluate import Value
from prover.terms.sorts import ELEMENT, PROPOSITION, Sort

Chart = dict[Value, int]
Cell = int | Chart  # a predicate's literal, or a function's value
Table = Mapping[tuple[int, ...], Cell]


def arity(sort: Sort) -> int:
    """How many elements a predicate or a function on the universe takes. It is 0 for any other map."""
    (arguments, value), places = sort.parts, 1
    while arguments.kind == "pair" and arguments.parts[1] == ELEMENT:
        arguments, places = arguments.parts[0], places + 1
    return places if arguments == ELEMENT and value in (ELEMENT, PROPOSITION) else 0


class Applications:
    """Applies tables, and requires the clauses that define the results.

    Unknown arguments are resolved one at a time, and every partial result is remembered. So in a universe of n
    elements, all the instances of `x*y + x*z` take n^5 clauses, where a case for each pair of values would take n^6.
    """

    def __init__(self, circuit: Circuit, require: Callable[[Sequence[Clause]], None]) -> None:
        self._circuit, self._require = circuit, require
        self._known: dict[Any, Cell] = {}

    def value(self, table: Table, arguments: Sequence[Chart], equal_to: Chart | None = None) -> Cell:
        """A value that is known to be `equal_to` a chart may be given that very chart, which saves making one."""
        unknown = [place for place, chart in enumerate(arguments) if len(chart) > 1]
        if not unknown:
            return table[tuple([element for (element,) in arguments])]
        key = (id(table), *(tuple(chart.items()) for chart in arguments))
        if key not in self._known:
            place = unknown[-1]
            cases = [
                (literal, self.value(table, [*arguments[:place], {element: TRUE}, *arguments[place + 1 :]]))
                for element, literal in arguments[place].items()
            ]
            self._known[key] = self._chosen(cases, equal_to)
        return self._known[key]

    def _chosen(self, cases: Sequence[tuple[int, Any]], chart: Chart | None) -> Cell:
        """A cell that is equal to the one whose guard holds."""
        _, sample = cases[0]
        if not isinstance(sample, dict):
            holds = new_literal(self._circuit)
            self._require([(-guard, -sign * cell, sign * holds) for guard, cell in cases for sign in (1, -1)])
            return holds
        if chart is None or len(chart) < len(sample):
            chart = {element: new_literal(self._circuit) for element in sample}
            self._require(at_most_one(chart.values()))
        self._require([(-guard, -cell[each], literal) for guard, cell in cases for each, literal in chart.items()])
        return chart


def least_numbering(circuit: Circuit, tables: Sequence[Table], size: int, budget: Budget) -> Iterator[list[Clause]]:
    """Clauses which say that no exchange of two elements brings the tables earlier in a fixed order.

    Of all the ways to number the elements, the earliest meets them (Crawford, Ginsberg, Luks and Roy, 1996). The order
    compares constants first, and then the cells with small arguments, so that it starts to prune early.
    """
    places = sorted(((table, at) for table in tables for at in table), key=lambda place: max(place[1], default=0))
    for low, high in combinations(range(1, size + 1), 2):
        swap = {low: high, high: low}
        images: dict[int, int] = {}
        for table, at in budget.paced(places):
            for own, other in _counterparts(table[at], table[tuple([swap.get(each, each) for each in at])], swap):
                if own != other and other not in images:  # else the two are equal wherever the order gets this far
                    images[own] = other
        yield not_before(circuit, list(images), list(images.values()), budget)


def _counterparts(cell: Any, image: Any, swap: Mapping[int, int]) -> list[tuple[int, int]]:
    if isinstance(cell, dict):
        return [(literal, image[swap.get(element, element)]) for element, literal in cell.items()]
    return [(cell, image)]
