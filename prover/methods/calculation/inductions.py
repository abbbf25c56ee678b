"""Inductions along the equations of a declared sequence, where no short chain of instances will do."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from prover.algebra.linear_forms import shifted
from prover.base.errors import GaveUp
from prover.kernel.definedness import all_of, provided
from prover.kernel.leaves.numbers.polynomials import Poly
from prover.methods.bench import Bench
from prover.methods.calculation.chains import SIMPLE, Chains
from prover.methods.calculation.equations import Instance, called_at, calls_in, function_of, places_of
from prover.methods.calculation.progressions import LONGEST_TABLE, Progression, progressions
from prover.methods.calculation.tables import Table
from prover.methods.instances.shapes import replaced
from prover.methods.instances.theorems import known
from prover.methods.instances.unknowns import assumed_domains
from prover.methods.writing import Fact
from prover.terms.nodes import Op, Term, equal, joined, make, numeral
from prover.terms.sorts import NUMBER
from prover.terms.walk import free_in, substitute, subterms


class _Rule(NamedTuple):
    """A progression that has been proved for all k, and its first value."""

    fact: Fact
    progression: Progression
    k: Term
    value: Term


class Inductions(Chains):
    def __init__(self, bench: Bench, goal: Term) -> None:
        super().__init__(bench, goal)
        self._rules: dict[tuple[Term, int | None], _Rule | None] = {}  # by the function and the target

    def by_a_progression(self, call: Term) -> bool:
        """For a call far out or at a name, or for the calls in a sum."""
        inner = [part for part in subterms(call) if part.op is Op.APPLY] if call.op is Op.SUM else [call]
        if len(set(map(function_of, inner))) != 1 or len(places_of(inner[0])) != 1:
            return False
        index = self.table.value(places_of(inner[0])[0]).value if call.op is Op.APPLY else None
        target = int(index.constant) if index is not None and not index.atoms and index.whole else None
        if index is not None and not index.atoms and (target or 0) < LONGEST_TABLE:
            return False
        with suppress(GaveUp):
            if (key := (function_of(inner[0]), target)) not in self._rules:
                self._rules[key] = None
                self._rules[key] = self._rule(inner[0], target)
            if rule := self._rules[key]:
                if call.op is Op.SUM:
                    self._put_into(call, inner, rule)
                else:
                    self._use_at(call, rule)
                return True
        self.bench.writer.budget.check(0)
        return False

    def _rule(self, call: Term, target: int | None) -> _Rule | None:
        k = self.bench.writer.new("k", NUMBER)
        for progression in self._progressions(call, target, k):
            first = self.table.letters.term(progression.values[0])
            return _Rule(self._induction(call, progression, k), progression, k, first)
        return None

    def on_the_goal(self) -> list[Term]:
        """Where the values follow no simple rule, the goal may be fit for an induction as it stands."""
        bench, names = self.bench, assumed_domains(self.bench.premises)
        calls = [call for call in calls_in(self.goal) if call.op is Op.APPLY and names.get(call.args[1]) == "N"]
        for call in calls[:1]:
            n, k = call.args[1], bench.writer.new("k", NUMBER)
            guards = [each for each in bench.premises if n in free_in(each) and each.op is not Op.IN]
            width = self._width(call, k)
            cases = [substitute(provided(all_of(guards), self.goal), {n: shifted(k, step)}) for step in range(width)]
            reach = width + len({each for each in calls_in(self.goal) if n in free_in(each)}) - 1
            rule = bench.by_induction(k, joined(Op.AND, cases), partial(self._case, call, range(reach + 1), 1))
            bench.use(rule, [n])
        return calls[:1]

    def _progressions(self, call: Term, target: int | None, k: Term) -> Iterable[Progression]:
        """The table starts afresh, so that the values are given in terms of the first ones."""
        table = self.table = Table(self.equations, self.bench.writer.budget)
        places = [called_at(call, [numeral(index)]) for index in range(LONGEST_TABLE)]
        for place in places:
            table.value(place)
        for premise in self.bench.premises:
            table.know(premise)
        for place in places:
            table.look_at(place, SIMPLE[:1])
        width = self._width(call, k)
        return progressions(lambda index: table.value(places[index]).value, width, target, table.letters.normal(k))

    def _width(self, call: Term, k: Term) -> int:
        """How many neighbours it takes to fix the next value."""
        self.table.letters.domains.known[k] = "N"
        return max([1, *(max(steps) - min(steps) for _, steps in self._near(call, self.table.letters.normal(k), [0]))])

    def _near(self, call: Term, first: Poly, steps: Iterable[int]) -> Iterable[tuple[Instance, list[int]]]:
        """The instances at these steps from the first place whose calls, if they move, keep their distance from it."""
        letters = self.table.letters
        for step, equation in ((step, equation) for step in steps for equation in self.equations):
            for instance in equation.instances(called_at(call, [letters.term(first + step)]), SIMPLE[:1], letters):
                places = (letters.normal(place) for each in equation.calls for place in places_of(instance.of(each)))
                gaps = [place - first for place in places if place.atoms]
                if all(gap.whole and not gap.atoms for gap in gaps):
                    yield instance, [int(gap.constant) for gap in gaps]

    def _induction(self, call: Term, progression: Progression, k: Term) -> Fact:
        letters = self.table.letters
        first = letters.normal(k) * progression.stride + progression.start
        claims = [
            equal(called_at(call, [letters.term(first + step)]), letters.term(value))
            for step, value in enumerate(progression.values)
        ]
        places = range(progression.start, progression.start + len(claims) + progression.stride)
        return self.bench.by_induction(k, joined(Op.AND, claims), partial(self._case, call, places, progression.stride))

    def _case(self, call: Term, places: range, stride: int, goal: Term, k: Term | None) -> Fact:
        """The base, or the step from k, which may speak of the values at these places beyond `stride*k`."""
        table, chain = self.table, set[Instance]()
        if k is not None:
            table.letters.domains.known[k] = "N"
            near = self._near(call, table.letters.normal(k) * stride, places)
            chain = {instance for instance, gaps in near if all(gap in places for gap in gaps)}
        bodies = [instance.of(instance.equation.body) for instance in chain]
        for each in calls_in(goal, *bodies):
            if not any(map(free_in, places_of(table.place(each, set())))):
                chain |= table.value(each).sources
        names = (name for name in free_in(goal) if name.sort == NUMBER)
        self.write(chain.union(*(table.value(name).sources for name in names)), [goal, *self.bench.premises])
        return self.bench.conclude(goal)

    def _use_at(self, call: Term, rule: _Rule) -> None:
        letters, progression = self.table.letters, rule.progression
        turns = (letters.normal(places_of(call)[0]) - progression.start) * Fraction(1, progression.stride)
        self.bench.use(rule.fact, [letters.term(turns)])

    def _put_into(self, total: Term, calls: list[Term], rule: _Rule) -> None:
        """The sum is that of the terms which the rule gives."""
        bench, (index, low, high, body) = self.bench, total.args
        turns = {call: make(Op.ADD, call.args[1], numeral(-rule.progression.start)) for call in calls}
        plain = replaced(body, {call: substitute(rule.value, {rule.k: turns[call]}) for call in calls})
        use = known("equal_terms").at(a=low, b=high, f=make(Op.LAMBDA, index, body), g=make(Op.LAMBDA, index, plain))

        def finish(goal: Term) -> Fact:
            for call in calls_in(goal.args[0]):
                self._use_at(call, rule)
            self.write((), [goal, *bench.premises])
            return bench.conclude(goal)

        bench.add(bench.opening(use.formula.args[0].args[-1], finish), is_premise=False)
        bench.apply(use)
