"""The instances of functional equations that give the values in a problem: a chain of them, or an induction."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from prover.algebra.linear_forms import shifted
from prover.base.errors import GaveUp
from prover.kernel.definedness import all_of, provided
from prover.kernel.leaves.numbers.polynomials import Poly
from prover.methods.bench import Bench, is_for_a_leaf
from prover.methods.calculation.equations import Equation, Instance, called_at, calls_in, function_of, places_of
from prover.methods.calculation.progressions import LONGEST_TABLE, Progression, progressions
from prover.methods.calculation.tables import Table
from prover.methods.instances.shapes import replaced
from prover.methods.instances.theorems import known
from prover.methods.instances.unknowns import assumed_domains
from prover.methods.plain_values import plain_value
from prover.methods.writing import Fact
from prover.terms.nodes import Op, Term, equal, joined, make, numeral, truth
from prover.terms.sorts import NUMBER
from prover.terms.walk import free_in, substitute, subterms

_MOST_TRIED, _MOST_USED = 250, 80  # instances
_SIMPLE = [numeral(value) for value in (1, 0, -1, 2)]
_VALUES_OF_AN_IDENTITY = [numeral(value) for value in (0, 1, -1, 2, -2, 3, -3, 4, 5, 6, 7, 8)]


def add_instances(bench: Bench, goal: Term) -> list[str]:
    equations = [equation for equation in map(Equation, bench.general_facts) if equation.is_one]
    for identity in (equation for equation in equations if not equation.calls and len(equation.names) == 1):
        _add_values_of(bench, identity)
    methods = ["values of an identity"] if any(not equation.calls for equation in equations) else []
    if any(equation.calls for equation in equations) and is_for_a_leaf(goal):
        methods += _Functions(bench, goal).add()
    return methods


def _add_values_of(bench: Bench, identity: Equation) -> None:
    """Enough to fix a polynomial of the degree that its powers and products may come to."""
    powers = [part.args[1].data for part in subterms(identity.body) if part.op is Op.POW]
    degree = max([2, *(exponent for exponent in powers if type(exponent) is int)])
    instances = (Instance(identity, (value,)) for value in _VALUES_OF_AN_IDENTITY)
    budget = bench.writer.budget
    possible = [each for each in instances if plain_value(each.of(identity.guard), budget) is not truth(False)]
    for instance in possible[: degree + 2]:
        bench.use(identity.fact, instance.values)


class _Rule(NamedTuple):
    """A progression that has been proved for all k, and its first value."""

    fact: Fact
    progression: Progression
    k: Term
    value: Term


class _Functions:
    def __init__(self, bench: Bench, goal: Term) -> None:
        self._bench, self._goal = bench, goal
        self._stated = calls_in(goal, *bench.premises)
        for function in dict.fromkeys(call for call in self._stated_and_general() if call.op is Op.SUM):
            self._add_steps_of(function)
        general = [Equation(fact) for fact in bench.general_facts]
        self._equations = [each for each in general if each.is_one and each.calls]
        self._ranges = [each.fact for each in general if not each.is_one and len(each.names) == 1]
        self._rules: dict[tuple[Term, int | None], _Rule | None] = {}  # by the function and the target
        self._table = Table(self._equations, bench.writer.budget)
        for premise in bench.premises:
            self._table.know(premise)

    def _stated_and_general(self) -> list[Term]:
        """The calls of the problem, with 0 for each bound name."""
        equations = map(Equation, self._bench.general_facts)
        general = [substitute(call, dict.fromkeys(each.names, numeral(0))) for each in equations for call in each.calls]
        return [called_at(call, [numeral(0)]) if call.op is Op.SUM else call for call in [*self._stated, *general]]

    def _add_steps_of(self, total: Term) -> None:
        index, low, _, body = total.args
        if low.op is Op.NUMERAL:
            terms, before = make(Op.LAMBDA, index, body), numeral(low.data - 1)
            self._bench.apply(known("last_term").at(a=low, f=terms))
            self._bench.apply(known("no_terms").at(a=low, b=before, f=terms))

    def add(self) -> list[str]:
        if (chain := self._chain()) is not None:
            self._write(chain, [self._goal, *self._bench.premises])
            return ["instances of the equations"]
        by_induction = [call for call in self._stated if self._by_a_progression(call)] or self._on_the_goal()
        chain = self._sources()
        if not by_induction and len(chain) > _MOST_USED:
            return []
        self._write(chain if len(chain) <= _MOST_USED else (), [self._goal, *self._bench.premises])
        return ["induction" if by_induction else "instances of the equations"]

    # Chains

    def _chain(self) -> set[Instance] | None:
        """If a short one settles the calls of the goal."""
        table = self._table
        places = [table.place(call, set()) for call in self._stated]
        partners = list(dict.fromkeys([*_SIMPLE, *(place for call in places for place in places_of(call))]))[:7]
        for call in places:
            table.look_at(call, partners)
        while not self._is_settled():
            if len(table.instances) > _MOST_TRIED or not table.go_on(partners):
                return None
        return chain if len(chain := self._sources()) <= _MOST_USED else None

    def _is_settled(self) -> bool:
        if self._goal.op is Op.EQ:
            gap = self._table.value(_difference(self._goal)).value
            return not gap or (bool(calls_in(self._goal)) and not self._table.calls(gap))
        return not any(
            self._table.calls(self._table.value(call).value) for call in calls_in(self._goal) or self._stated
        )

    def _sources(self) -> set[Instance]:
        """Of all that is known about the calls and the names of the goal."""
        names = [name for name in free_in(self._goal) if name.sort == NUMBER]
        values = [self._table.value(term) for term in [*(calls_in(self._goal) or self._stated), *names]]
        calls = {call for each in values for call in self._table.calls(each.value)}
        return self._table.relations(calls).union(*(each.sources for each in values))

    def _write(self, chain: Iterable[Instance], formulas: Sequence[Term]) -> None:
        """The instances; that equal arguments give equal values; and before all, where the values lie."""
        bench, order = self._bench, {instance: place for place, instance in enumerate(self._table.instances)}
        chain = sorted(chain, key=lambda instance: (order.get(instance, 0), str(instance.values)))
        before = len(bench.premises)
        for instance in chain:
            bench.use(instance.equation.fact, instance.values)
        calls = calls_in(*formulas, *bench.premises[before:])
        for call in list(calls):
            normal = self._table.place(call, set())
            pairs = zip(places_of(call), places_of(normal), strict=True)
            if changes := {old: new for old, new in pairs if old is not new}:
                bench.link(call, changes)
                calls.append(normal)
        for fact in self._ranges:
            for call in dict.fromkeys(calls):
                if call.op is Op.APPLY and _speaks_of(fact, call):
                    bench.use_where_it_applies(fact, call.args[1])

    # Inductions

    def _by_a_progression(self, call: Term) -> bool:
        """For a call far out or at a name, or for the calls in a sum."""
        inner = [part for part in subterms(call) if part.op is Op.APPLY] if call.op is Op.SUM else [call]
        if len(set(map(function_of, inner))) != 1 or len(places_of(inner[0])) != 1:
            return False
        index = self._table.value(places_of(inner[0])[0]).value if call.op is Op.APPLY else None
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
        self._bench.writer.budget.check(0)
        return False

    def _rule(self, call: Term, target: int | None) -> _Rule | None:
        k = self._bench.writer.new("k", NUMBER)
        for progression in self._progressions(call, target, k):
            first = self._table.letters.term(progression.values[0])
            return _Rule(self._induction(call, progression, k), progression, k, first)
        return None

    def _on_the_goal(self) -> list[Term]:
        """Where the values follow no simple rule, the goal may be fit for an induction as it stands."""
        bench, names = self._bench, assumed_domains(self._bench.premises)
        calls = [call for call in calls_in(self._goal) if call.op is Op.APPLY and names.get(call.args[1]) == "N"]
        for call in calls[:1]:
            n, k = call.args[1], bench.writer.new("k", NUMBER)
            guards = [each for each in bench.premises if n in free_in(each) and each.op is not Op.IN]
            width = self._width(call, k)
            cases = [substitute(provided(all_of(guards), self._goal), {n: shifted(k, step)}) for step in range(width)]
            reach = width + len({each for each in calls_in(self._goal) if n in free_in(each)}) - 1
            rule = bench.by_induction(k, joined(Op.AND, cases), partial(self._case, call, range(reach + 1), 1))
            bench.use(rule, [n])
        return calls[:1]

    def _progressions(self, call: Term, target: int | None, k: Term) -> Iterable[Progression]:
        """The table starts afresh, so that the values are given in terms of the first ones."""
        table = self._table = Table(self._equations, self._bench.writer.budget)
        places = [called_at(call, [numeral(index)]) for index in range(LONGEST_TABLE)]
        for place in places:
            table.value(place)
        for premise in self._bench.premises:
            table.know(premise)
        for place in places:
            table.look_at(place, _SIMPLE[:1])
        width = self._width(call, k)
        return progressions(lambda index: table.value(places[index]).value, width, target, table.letters.normal(k))

    def _width(self, call: Term, k: Term) -> int:
        """How many neighbours it takes to fix the next value."""
        self._table.letters.domains.known[k] = "N"
        return max([1, *(max(steps) - min(steps) for _, steps in self._near(call, self._table.letters.normal(k), [0]))])

    def _near(self, call: Term, first: Poly, steps: Iterable[int]) -> Iterable[tuple[Instance, list[int]]]:
        """The instances at these steps from the first place whose calls, if they move, keep their distance from it."""
        letters = self._table.letters
        for step, equation in ((step, equation) for step in steps for equation in self._equations):
            for instance in equation.instances(called_at(call, [letters.term(first + step)]), _SIMPLE[:1], letters):
                places = (letters.normal(place) for each in equation.calls for place in places_of(instance.of(each)))
                gaps = [place - first for place in places if place.atoms]
                if all(gap.whole and not gap.atoms for gap in gaps):
                    yield instance, [int(gap.constant) for gap in gaps]

    def _induction(self, call: Term, progression: Progression, k: Term) -> Fact:
        letters = self._table.letters
        first = letters.normal(k) * progression.stride + progression.start
        claims = [
            equal(called_at(call, [letters.term(first + step)]), letters.term(value))
            for step, value in enumerate(progression.values)
        ]
        places = range(progression.start, progression.start + len(claims) + progression.stride)
        return self._bench.by_induction(
            k, joined(Op.AND, claims), partial(self._case, call, places, progression.stride)
        )

    def _case(self, call: Term, places: range, stride: int, goal: Term, k: Term | None) -> Fact:
        """The base, or the step from k, which may speak of the values at these places beyond `stride*k`."""
        table, chain = self._table, set[Instance]()
        if k is not None:
            table.letters.domains.known[k] = "N"
            near = self._near(call, table.letters.normal(k) * stride, places)
            chain = {instance for instance, gaps in near if all(gap in places for gap in gaps)}
        bodies = [instance.of(instance.equation.body) for instance in chain]
        for each in calls_in(goal, *bodies):
            if not any(map(free_in, places_of(table.place(each, set())))):
                chain |= table.value(each).sources
        names = (name for name in free_in(goal) if name.sort == NUMBER)
        self._write(chain.union(*(table.value(name).sources for name in names)), [goal, *self._bench.premises])
        return self._bench.conclude(goal)

    def _use_at(self, call: Term, rule: _Rule) -> None:
        letters, progression = self._table.letters, rule.progression
        turns = (letters.normal(places_of(call)[0]) - progression.start) * Fraction(1, progression.stride)
        self._bench.use(rule.fact, [letters.term(turns)])

    def _put_into(self, total: Term, calls: list[Term], rule: _Rule) -> None:
        """The sum is that of the terms which the rule gives."""
        bench, (index, low, high, body) = self._bench, total.args
        turns = {call: make(Op.ADD, call.args[1], numeral(-rule.progression.start)) for call in calls}
        plain = replaced(body, {call: substitute(rule.value, {rule.k: turns[call]}) for call in calls})
        use = known("equal_terms").at(a=low, b=high, f=make(Op.LAMBDA, index, body), g=make(Op.LAMBDA, index, plain))

        def finish(goal: Term) -> Fact:
            for call in calls_in(goal.args[0]):
                self._use_at(call, rule)
            self._write((), [goal, *bench.premises])
            return bench.conclude(goal)

        bench.add(bench.opening(use.formula.args[0].args[-1], finish), is_premise=False)
        bench.apply(use)


def _difference(equation: Term) -> Term:
    return make(Op.ADD, equation.args[0], make(Op.NEG, equation.args[1]))


def _speaks_of(fact: Fact, call: Term) -> bool:
    """Whether it says more of the function than that its values are real."""
    equation = Equation(fact)
    is_idle = equation.body.op is Op.IN and not is_for_a_leaf(equation.body)
    calls = (part.args for part in subterms(equation.body) if part.op is Op.APPLY)
    return not is_idle and (call.args[0], equation.names[0]) in calls
