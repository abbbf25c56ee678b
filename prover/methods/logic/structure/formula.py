"""Clauses as sets, with those that unit propagation derives from them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from graphlib import TopologicalSorter

from prover.base.budget import Budget

Clause = frozenset[int]


class Formula:
    """Keeps the premises of each derived clause, so that only the lemmas that a proof needs are written."""

    def __init__(self, clauses: Sequence[Sequence[int]], budget: Budget) -> None:
        self._budget, self._count = budget, len(clauses)
        self._position = {frozenset(clause): at for at, clause in enumerate(budget.paced(clauses))}
        self._premises: dict[Clause, Sequence[Clause]] = {}
        self.given = [clause for clause in budget.paced(self._position) if len(set(map(abs, clause))) == len(clause)]
        self.units: dict[int, Clause] = {}  # by the literal, once `simplified` has found them

    def derive(self, clause: Clause, premises: Sequence[Clause]) -> Clause:
        """Denying the clause must make each premise in turn force a literal, and the last one false."""
        if clause not in self._position:
            self._premises.setdefault(clause, premises)
        return clause

    @cached_property
    def simplified(self) -> list[Clause]:
        """What is left of the clauses under all that their units force. That is the empty clause, if they clash."""
        if all(len(clause) > 1 for clause in self.given):
            return self.given
        containing: defaultdict[int, list[Clause]] = defaultdict(list)
        for clause in self._budget.paced(self.given):
            for literal in clause:
                containing[literal].append(clause)
        unrefuted = {clause: len(clause) for clause in self.given}
        forcing = [clause for clause in self.given if len(clause) < 2]
        for clause in self._budget.paced(forcing):
            if not (unit := self._shortened(clause)):
                return [unit]
            if (literal := min(unit)) not in self.units:
                self.units[literal] = unit
                for other in containing[-literal]:
                    unrefuted[other] -= 1
                    if unrefuted[other] < 2:
                        forcing.append(other)
        left = (clause for clause in self._budget.paced(self.given) if self.units.keys().isdisjoint(clause))
        return list(dict.fromkeys(map(self._shortened, left)))

    def with_units(self, true: set[int]) -> set[int]:
        """Makes a model of the simplified clauses one of those given."""
        return true | {literal for literal in self.units if literal > 0}

    def lemmas(self, wanted: Iterable[Iterable[int]]) -> list[list[list[int]]]:
        """Those that the kernel needs, in order to know the wanted clauses."""
        graph: dict[Clause, Sequence[Clause]] = {}
        pending = list(map(frozenset, wanted))
        for clause in self._budget.paced(pending):
            if clause not in self._position and clause not in graph:
                graph[clause] = self._premises[clause]
                pending += graph[clause]
        order = [clause for clause in TopologicalSorter(graph).static_order() if clause in graph]
        position = self._position | {clause: at for at, clause in enumerate(order, self._count)}
        return [[sorted(clause), [position[premise] for premise in graph[clause]]] for clause in order]

    def refutation(self) -> list[list[list[int]]]:
        """The lemmas that end in the empty clause, where the units clash."""
        return self.lemmas([()]) or [[[], [self._position[frozenset()]]]]

    def _shortened(self, clause: Clause) -> Clause:
        false = [literal for literal in clause if -literal in self.units]
        if not false:
            return clause
        return self.derive(clause.difference(false), [*(self.units[-literal] for literal in false), clause])
