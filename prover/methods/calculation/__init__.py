"""Problems about numbers and functions of numbers, as contests set them.

The hypotheses are assumed, and some steps each add what they can of one kind of term: values, instances of functional
equations, lowest terms, estimates of sums. Then the claim is arithmetic, or is left with finitely many points.
"""

from contextlib import suppress

from prover.base.budget import Budget, deadline
from prover.base.errors import GaveUp, NotApplicable
from prover.kernel.definedness import defined
from prover.kernel.format2 import evidence_of
from prover.kernel.meaning import parts_of
from prover.methods.bench import Bench
from prover.methods.calculation import boxes, constants, functions, primes, sets, sums
from prover.methods.finding import Finding
from prover.methods.instances.conclusion import conclude
from prover.methods.instances.ground import Setting
from prover.methods.instances.search import contradiction
from prover.methods.instances.shapes import replaced
from prover.methods.leaf_steps import is_for_a_leaf
from prover.methods.turns import to_the_end
from prover.methods.writing import Fact, Writer
from prover.terms.nodes import Op, Term, implies, truth
from prover.terms.sorts import NUMBER, set_of
from prover.terms.statement import Statement
from prover.terms.walk import free_in

_STEPS = (
    functions.add_instances,
    sums.add_estimates,
    sums.add_monotony,
    primes.add_lowest_terms,
    primes.add_small_primes,
)


def attempt(statement: Statement, budget: Budget) -> Finding:
    with deadline(budget):
        names, given, claim, _ = parts_of(statement)
        writer = Writer(statement, budget)
        problem = _Problem(statement, Bench(writer, statement.recurrences))
        problem.methods += constants.add_values(problem.bench, claim)
        with writer.block(names, given) as block:
            problem.bench.add(block.fact)
            writer.logic(claim, block.fact, *problem.facts_for(claim, given))
        return Finding("proved", problem.methods[-1], evidence_of(writer.proof()))


class _Problem:
    def __init__(self, statement: Statement, bench: Bench) -> None:
        self._statement, self.bench = statement, bench
        self.methods: list[str] = []  # what the steps that did something are called

    def facts_for(self, claim: Term, given: Term) -> list[Fact]:
        """The claim says that the statement has a value, and last that it is true."""
        *conditions, value = claim.args if claim.op is Op.AND and self._has_conditions() else [claim]
        facts = [self.bench.opening(value, self._finish)]
        return [*facts, *(fact for condition in conditions for fact in self._has_a_value(condition, given))]

    def _has_conditions(self) -> bool:
        return defined(self._statement.goal) is not truth(True)

    def _finish(self, goal: Term) -> Fact:
        if goal.op in (Op.EQ, Op.SUBSET) and goal.args[0].sort == set_of(NUMBER):
            self.methods.append("algebra, member by member")
            return sets.by_both_inclusions(self.bench, goal)
        for step in _STEPS:
            self.methods += step(self.bench, goal)
        if self.methods:
            with suppress(GaveUp):
                return self.bench.conclude(goal, self.bench.writer.budget.allowance * 0.7)
            self.bench.writer.budget.check(0)
        if fact := boxes.search(self.bench, goal):
            self.methods.append(boxes.METHOD)
            return fact
        raise GaveUp("no proof was found") if self.methods else NotApplicable

    def _has_a_value(self, condition: Term, given: Term) -> list[Fact]:
        """What has been computed is known to have one. The rest is for the search by instances."""
        writer, computed = self.bench.writer, [fact for fact in self.bench.facts if not free_in(fact.formula)]
        goal = implies(given, replaced(condition, {fact.formula: truth(True) for fact in computed}))
        if is_for_a_leaf(goal):
            return [*computed, self.bench.show(goal)]
        setting = Setting(writer.taken, recurrences=self._statement.recurrences)
        citations = to_the_end(contradiction(setting, goal, True, writer.budget))
        return [*computed, conclude(writer, setting, goal, citations)]
