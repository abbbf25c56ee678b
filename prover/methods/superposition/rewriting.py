"""Ordered rewriting: a unit equation is used in whichever direction makes the term smaller."""

from collections.abc import Iterator
from typing import NamedTuple

from prover.base.budget import Budget
from prover.methods.superposition.clauses import Clause, Instance, Rewrite
from prover.methods.superposition.index import DiscriminationTree
from prover.methods.superposition.nodes import LARGEST_TERM, VARIABLE, Node, variables_of
from prover.methods.superposition.ordering import Order
from prover.methods.superposition.unification import Bindings, match, substituted


class Rule(NamedTuple):
    left: Node
    right: Node
    variables: tuple[Node, ...]  # of the left side, in order
    always_descends: bool
    clause: Clause


class Rewriter:
    def __init__(self, greater: Order, budget: Budget) -> None:
        self.greater, self.budget = greater, budget
        self.steps: dict[Node, Rewrite] = {}  # those taken since the rules last changed; clauses keep it as a ground
        self._normal_forms: dict[Node, Node] = {}
        self._rules: DiscriminationTree[Rule] = DiscriminationTree()
        self._time = 0
        self._stuck_until: dict[Node, int] = {}  # no rule from before that time applies at the top of the term

    def rules_of(self, clause: Clause) -> Iterator[Rule]:
        """The directions in which a unit equation can rewrite."""
        _, first, second = clause.literals[0]
        for left, right in ((first, second), (second, first)):
            variables = variables_of([left])
            if left.symbol is not VARIABLE and not self.greater(right, left):
                if variables == variables_of([left, right]):
                    yield Rule(left, right, tuple(variables), self.greater(left, right), clause)

    def add(self, rule: Rule) -> None:
        self._rules.add([rule.left], rule, self._time)
        self._time += 1
        self.steps, self._normal_forms = {}, {}

    def remove(self, rule: Rule) -> None:
        self._rules.remove([rule.left], rule)
        self.steps, self._normal_forms = {}, {}

    def applies(self, rule: Rule, term: Node) -> bool:
        bindings: Bindings = {}
        if not match(rule.left, term, bindings):
            return False
        return rule.always_descends or self.greater(term, substituted(rule.right, bindings))

    def normal_form(self, term: Node) -> Node:
        known = self._normal_forms
        if term in known:
            return known[term]
        current = term
        while current.symbol is not VARIABLE:
            args = tuple([known.get(arg) or self.normal_form(arg) for arg in current.args])
            if args != current.args:
                current = current.symbol.at(args)
            step = self.steps.get(current) or self._step(current)
            if step is None:
                break
            current = step.result
            if current in known:
                current = known[current]
                break
        known[term] = known[current] = current
        return current

    def _step(self, term: Node) -> Rewrite | None:
        since = self._stuck_until.get(term, 0)
        if since == self._time or term.size > LARGEST_TERM:
            return None
        self.budget.check(2.5)
        for rule, values in self._rules.matches((term, None), since):
            bindings = dict(zip(rule.variables, values, strict=True))
            result = substituted(rule.right, bindings)
            if rule.always_descends or self.greater(term, result):
                step = self.steps[term] = Rewrite(result, Instance(rule.clause, bindings))
                return step
        self._stuck_until[term] = self._time
        return None
