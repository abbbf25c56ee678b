"""The given-clause loop, in the manner of DISCOUNT: clauses that wait take no part until they are chosen."""

from collections import deque
from collections.abc import Generator, Sequence

from prover.base.budget import Budget
from prover.base.errors import LimitReached
from prover.methods.superposition.clauses import Clause, Instance
from prover.methods.superposition.inferences import Calculus
from prover.methods.superposition.nodes import LARGEST_TERM
from prover.methods.superposition.simplification import Simplifier
from prover.methods.superposition.strategies import Strategy
from prover.methods.superposition.waiting import Waiting

_MOST_CLAUSES = 100_000
_CONCLUSIONS_A_TURN = 20


def saturate(clauses: Sequence[Clause], strategy: Strategy, budget: Budget) -> Generator[None, None, Clause | None]:
    """The empty clause, or None if the consequences run out before it."""
    simplifier = Simplifier(strategy.order, budget)
    calculus = Calculus(strategy.order, strategy.select, simplifier.rewriter.normal_form, budget)
    waiting = Waiting(strategy)
    urgent = deque(sorted(clauses, key=lambda clause: len(clause.literals)))
    while chosen := urgent.popleft() if urgent else waiting.take():
        yield
        given = simplifier.fully(chosen)
        if given is None:
            continue
        if not given.literals:
            return given
        for clause in simplifier.affected_by(given):
            simplifier.remove(clause)
            calculus.remove(clause)
            waiting.retired.add(clause)
            urgent.append(Clause(clause.literals, "rewriting", (Instance(clause, {}),)))
        simplifier.add(given)
        calculus.add(given)
        for number, conclusion in enumerate(calculus.conclusions(given), 1):
            if number % _CONCLUSIONS_A_TURN == 0:
                yield
            if _is_small(conclusion) and (simpler := simplifier.by_units(conclusion)):
                if not simpler.literals:
                    return simpler
                waiting.add(simpler, [ground.clause for ground in conclusion.grounds if isinstance(ground, Instance)])
        if waiting.arrivals > _MOST_CLAUSES:
            raise LimitReached(f"superposition found no proof among {_MOST_CLAUSES:,} clauses")
    return None


def _is_small(clause: Clause) -> bool:
    return all(left.size <= LARGEST_TERM and right.size <= LARGEST_TERM for _, left, right in clause.literals)
