"""Strong induction on a measure, with all the names of the goal generalised. It is derived from the plain axiom."""

from collections.abc import Sequence
from functools import cache

from prover.base.budget import Budget
from prover.methods.instances.recursions import Hypothesis
from prover.methods.instances.theorems import Theorem, known, proved
from prover.methods.numbers import induction
from prover.methods.writing import Fact, Writer
from prover.syntax.reader import read_formula
from prover.terms.nodes import Op, Term, for_all, implies, in_domain, make, numeral, var
from prover.terms.statement import Statement
from prover.terms.walk import free_variables, fresh_name, substitute

_ORDER = "~(x < 0) & x + 1 in N & x < x + 1"
_SQUEEZE = "y < x & x < k + 1 -> y < k"


class StrongInduction:
    """To prove the goal for all values of the names, prove `step` for them."""

    def __init__(self, names: Sequence[Term], goal: Term, measure: Term, taken: set[str]) -> None:
        self._names, self._goal, self._measure = names, goal, measure
        self._others = {name: _new(name, taken) for name in names}
        self._bound = _new(var("k"), taken)
        self.hypothesis = Hypothesis(self._below(measure), self._others, goal)
        self.step = implies(self.hypothesis.formula, goal)

    def conclude(self, writer: Writer, step: Fact) -> Fact:
        """From the step for all values of the names, the goal for all of them."""
        bound = self._bound
        facts = [self._base(writer), self._successor(writer, step)]
        axiom = known("induction").at(p=make(Op.LAMBDA, bound, self._below(bound)))
        everywhere = writer.logic(axiom.formula.args[1], *facts, *axiom.write(writer))
        with writer.block(self._names) as whole:
            with writer.block(self._others.values()) as hypothesis:
                measure = self._elsewhere(self._measure)
                above = make(Op.ADD, measure, numeral(1))
                so_far = writer.instance(everywhere.formula, above)
                facts = [everywhere, so_far, writer.instance(so_far.formula.args[1].args[1], *self._others.values())]
                facts += _of_naturals(_ORDER).at(x=measure).write(writer)
                writer.logic(self._case(self._measure), *facts)
            writer.logic(self._goal, hypothesis.fact, step, writer.instance(step.formula, *self._names))
        return whole.fact

    def _base(self, writer: Writer) -> Fact:
        order = _of_naturals(_ORDER).at(x=self._elsewhere(self._measure))
        with writer.block(self._others.values()) as base:
            writer.logic(self._case(numeral(0)), *order.write(writer))
        return base.fact

    def _successor(self, writer: Writer, step: Fact) -> Fact:
        """What holds below a bound holds below the next."""
        bound, measure, others = self._bound, self._measure, self._others.values()
        known_so_far, following = self._below(bound), make(Op.ADD, bound, numeral(1))
        is_due = make(Op.AND, in_domain(measure, "N"), make(Op.LT, measure, following))
        squeeze = _of_naturals(_SQUEEZE).at(x=measure, y=self._elsewhere(measure), k=bound)
        with (
            writer.block([bound], in_domain(bound, "N")) as natural,
            writer.block([], known_so_far) as so_far,
            writer.block(self._names, is_due) as due,
        ):
            with writer.block(others) as hypothesis:
                facts = [natural.fact, so_far.fact, due.fact, writer.instance(known_so_far, *others)]
                writer.logic(self._case(measure), *facts, *squeeze.write(writer))
            writer.logic(self._goal, hypothesis.fact, step, writer.instance(step.formula, *self._names))
        return natural.fact

    def _below(self, bound: Term) -> Term:
        return for_all(list(self._others.values()), self._case(bound))

    def _case(self, bound: Term) -> Term:
        measure = self._elsewhere(self._measure)
        return implies(make(Op.AND, in_domain(measure, "N"), make(Op.LT, measure, bound)), self._elsewhere(self._goal))

    def _elsewhere(self, term: Term) -> Term:
        return substitute(term, self._others)


def _new(name: Term, taken: set[str]) -> Term:
    other = var(fresh_name(name.data, taken), name.sort)
    taken.add(other.data)
    return other


@cache
def _of_naturals(text: str) -> Theorem:
    formula = read_formula(text)
    statement = Statement(formula, domains={name.data: "N" for name in free_variables(formula)})
    return proved("arithmetic", statement, induction.attempt(statement, Budget()).evidence or {})
