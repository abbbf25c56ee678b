"""Chains of instances of functional equations, which lead from the values that are given to those of the goal."""

from collections.abc import Iterable, Sequence

from prover.methods.bench import Bench
from prover.methods.calculation.equations import Equation, Instance, called_at, calls_in, places_of
from prover.methods.calculation.tables import Table
from prover.methods.instances.theorems import known
from prover.methods.leaf_steps import is_for_a_leaf
from prover.methods.writing import Fact
from prover.syntax.printer import show
from prover.terms.nodes import Op, Term, make, numeral
from prover.terms.sorts import NUMBER
from prover.terms.walk import free_in, substitute, subterms

MOST_USED = 80  # instances
SIMPLE = [numeral(value) for value in (1, 0, -1, 2)]

_MOST_TRIED = 250


class Chains:
    def __init__(self, bench: Bench, goal: Term) -> None:
        self.bench, self.goal = bench, goal
        self.stated = calls_in(goal, *bench.premises)
        for function in dict.fromkeys(call for call in self._stated_and_general() if call.op is Op.SUM):
            self._add_steps_of(function)
        general = [Equation(fact) for fact in bench.general_facts]
        self.equations = [each for each in general if each.is_one and each.calls]
        self._ranges = [each.fact for each in general if not each.is_one and len(each.names) == 1]
        self.table = Table(self.equations, bench.writer.budget)
        for premise in bench.premises:
            self.table.know(premise)

    def _stated_and_general(self) -> list[Term]:
        """The calls of the problem, with 0 for each bound name."""
        equations = map(Equation, self.bench.general_facts)
        general = [substitute(call, dict.fromkeys(each.names, numeral(0))) for each in equations for call in each.calls]
        return [called_at(call, [numeral(0)]) if call.op is Op.SUM else call for call in [*self.stated, *general]]

    def _add_steps_of(self, total: Term) -> None:
        index, low, _, body = total.args
        if low.op is Op.NUMERAL:
            terms, before = make(Op.LAMBDA, index, body), numeral(low.data - 1)
            self.bench.apply(known("last_term").at(a=low, f=terms))
            self.bench.apply(known("no_terms").at(a=low, b=before, f=terms))

    def settling(self) -> set[Instance] | None:
        """If a short one settles the calls of the goal."""
        table = self.table
        places = [table.place(call, set()) for call in self.stated]
        partners = list(dict.fromkeys([*SIMPLE, *(place for call in places for place in places_of(call))]))[:7]
        for call in places:
            table.look_at(call, partners)
        while not self._is_settled():
            if len(table.instances) > _MOST_TRIED or not table.go_on(partners):
                return None
        return chain if len(chain := self.sources()) <= MOST_USED else None

    def _is_settled(self) -> bool:
        if self.goal.op is Op.EQ:
            gap = self.table.value(_difference(self.goal)).value
            return not gap or (bool(calls_in(self.goal)) and not self.table.calls(gap))
        return not any(self.table.calls(self.table.value(call).value) for call in calls_in(self.goal) or self.stated)

    def sources(self) -> set[Instance]:
        """Of all that is known about the calls and the names of the goal."""
        names = [name for name in free_in(self.goal) if name.sort == NUMBER]
        values = [self.table.value(term) for term in [*(calls_in(self.goal) or self.stated), *names]]
        calls = {call for each in values for call in self.table.calls(each.value)}
        return self.table.relations(calls).union(*(each.sources for each in values))

    def write(self, chain: Iterable[Instance], formulas: Sequence[Term]) -> None:
        """The instances; that equal arguments give equal values; and where the values lie."""
        bench, order = self.bench, {instance: place for place, instance in enumerate(self.table.instances)}
        chain = sorted(chain, key=lambda instance: (order.get(instance, 0), show(instance.of(instance.equation.body))))
        before = len(bench.premises)
        for instance in chain:
            bench.use(instance.equation.fact, instance.values)
        calls = calls_in(*formulas, *bench.premises[before:])
        for call in list(calls):
            normal = self.table.place(call, set())
            pairs = zip(places_of(call), places_of(normal), strict=True)
            if changes := {old: new for old, new in pairs if old is not new}:
                bench.link(call, changes)
                calls.append(normal)
        for fact in self._ranges:
            for call in dict.fromkeys(calls):
                if call.op is Op.APPLY and _speaks_of(fact, call):
                    bench.use_where_it_applies(fact, call.args[1])


def _difference(equation: Term) -> Term:
    return make(Op.ADD, equation.args[0], make(Op.NEG, equation.args[1]))


def _speaks_of(fact: Fact, call: Term) -> bool:
    """Whether it says more of the function than that its values are real."""
    equation = Equation(fact)
    is_idle = equation.body.op is Op.IN and not is_for_a_leaf(equation.body)
    calls = (part.args for part in subterms(equation.body) if part.op is Op.APPLY)
    return not is_idle and (call.args[0], equation.names[0]) in calls
