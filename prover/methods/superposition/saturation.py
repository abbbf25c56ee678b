"""The given-clause loop, in the manner of DISCOUNT: clauses that wait take no part until they are chosen."""

from collections import deque
from collections.abc import Generator, Sequence
from heapq import heappop, heappush
from itertools import count

from prover.base.budget import Budget
from prover.base.errors import GaveUp, LimitReached
from prover.methods.superposition.clauses import Clause, Instance, Literals
from prover.methods.superposition.inferences import Calculus
from prover.methods.superposition.nodes import LARGEST_TERM
from prover.methods.superposition.simplification import Simplifier
from prover.methods.superposition.strategies import Strategy

MOST_CLAUSES = 300_000
_LONGEST_CLAUSE = 100
_CONCLUSIONS_A_TURN = 20


class _Waiting:
    """The clauses that wait, by weight and by age."""

    def __init__(self, strategy: Strategy) -> None:
        self.strategy = strategy
        self.seen: set[Literals] = set()
        self._clauses: dict[int, Clause] = {}
        self._by_weight: list[tuple[float, int]] = []
        self._by_age: deque[int] = deque()
        self._numbers, self._turns = count(), count(1)

    def __bool__(self) -> bool:
        return bool(self._clauses)

    def add(self, clause: Clause) -> None:
        if clause.literals in self.seen:
            return
        self.seen.add(clause.literals)
        number = next(self._numbers)
        self._clauses[number] = clause
        self._by_age.append(number)
        heappush(self._by_weight, (self.strategy.weigh(clause.literals), number))

    def take(self) -> Clause:
        by_age = next(self._turns) % self.strategy.age_turn == 0
        while True:
            number = self._by_age.popleft() if by_age else heappop(self._by_weight)[1]
            if number in self._clauses:
                return self._clauses.pop(number)


def saturate(clauses: Sequence[Clause], strategy: Strategy, budget: Budget) -> Generator[None, None, Clause]:
    """Derive the empty clause, and yield now and then on the way."""
    simplifier = Simplifier(strategy.order, budget)
    calculus = Calculus(strategy.order, strategy.select)
    waiting = _Waiting(strategy)
    urgent = deque(sorted(clauses, key=lambda clause: len(clause.literals)))
    while urgent or waiting:
        yield
        budget.check()
        given = simplifier.fully(urgent.popleft() if urgent else waiting.take())
        if given is None:
            continue
        if not given.literals:
            return given
        for clause in simplifier.affected_by(given):
            simplifier.remove(clause)
            calculus.remove(clause)
            urgent.append(Clause(clause.literals, "rewriting", (Instance(clause, {}),)))
        simplifier.add(given)
        calculus.add(given)
        for place, conclusion in enumerate(calculus.conclusions(given), 1):
            budget.check()
            if place % _CONCLUSIONS_A_TURN == 0:
                yield
            simpler = simplifier.by_units(conclusion) if _is_small(conclusion) else None
            if simpler is not None:
                if not simpler.literals:
                    return simpler
                waiting.add(simpler)
        if len(waiting.seen) > MOST_CLAUSES:
            raise LimitReached(f"superposition found no proof among {MOST_CLAUSES:,} clauses")
    raise GaveUp("superposition ran out of consequences without finding a proof")


def _is_small(clause: Clause) -> bool:
    if len(clause.literals) > _LONGEST_CLAUSE:
        return False
    return all(left.size <= LARGEST_TERM and right.size <= LARGEST_TERM for _, left, right in clause.literals)
