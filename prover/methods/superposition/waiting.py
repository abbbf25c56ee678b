"""The clauses that wait to be chosen."""

from collections.abc import Sequence
from heapq import heappop, heappush
from math import log2

from prover.methods.superposition.clauses import Clause, Literals
from prover.methods.superposition.strategies import Strategy

_TURN_OF_AGE = 4  # so often the choice is by age and size, and else by the strategy's weight
_SYMBOLS_A_DOUBLING = 3  # a clause that came twice as late counts as so many symbols larger


class Waiting:
    def __init__(self, strategy: Strategy) -> None:
        self.strategy = strategy
        self.arrivals = 0
        self.retired: set[Clause] = set()  # clauses that were active, and whose children are no longer needed
        self._clauses: dict[int, Clause] = {}
        self._parents: dict[Literals, Sequence[Clause]] = {}  # also of those that have been taken
        self._by_weight: list[tuple[float, int]] = []
        self._by_age: list[tuple[float, int]] = []
        self._turns = 0

    def add(self, clause: Clause, parents: Sequence[Clause]) -> None:
        literals = clause.literals
        if literals in self._parents:
            if self.retired.isdisjoint(parents):
                self._parents[literals] = ()  # it has a second origin, so it must outlive the first
            return
        self.arrivals += 1
        self._clauses[self.arrivals], self._parents[literals] = clause, parents
        size = sum([left.size + right.size for _, left, right in literals])
        heappush(self._by_age, (size + _SYMBOLS_A_DOUBLING * log2(self.arrivals + 8), self.arrivals))
        heappush(self._by_weight, (self.strategy.weight(literals), self.arrivals))

    def take(self) -> Clause | None:
        self._turns += 1
        heap = self._by_weight if self._turns % _TURN_OF_AGE else self._by_age
        while self._clauses:
            clause = self._clauses.pop(heappop(heap)[1], None)
            if clause is not None:
                if self.retired.isdisjoint(self._parents[clause.literals]):
                    return clause
                del self._parents[clause.literals]
        return None
