"""An induction in the core: its claim at each value, its hypothesis, and the lines that join bases and step."""

from collections.abc import Mapping
from dataclasses import dataclass

from prover.kernel.definedness import all_of
from prover.methods.instances.citations import Congruence, Instance, Witness
from prover.methods.instances.matching import at
from prover.methods.instances.shapes import hole
from prover.methods.instances.theorems import Use, known
from prover.proofs.steps import algebra
from prover.proofs.steps.routine import Routine, all_shown
from prover.proofs.steps.workshop import Given, Trail, Workshop
from prover.terms.nodes import Op, Term, equal, joined, make, numeral, var
from prover.terms.sorts import NUMBER
from prover.terms.walk import conjuncts, free_in, fresh_name, names_in, substitute


@dataclass(frozen=True)
class Induction:
    shop: Workshop
    name: Term
    stated: Term  # the claim, without the lower bounds on the name
    least: int | None  # that the theorem allows
    is_strong: bool

    @property
    def following(self) -> Term:
        return make(Op.ADD, self.name, numeral(1))

    def stated_at(self, value: Term) -> Term:
        return substitute(self.stated, {self.name: value})

    def at(self, value: Term) -> Term:
        """That the claim has a value there, and holds."""
        return all_of([self.has_a_value_at(value), self.holds_at(value)])

    def holds_at(self, value: Term) -> Term:
        return substitute(self.shop.core(self.stated), {self.name: value})

    def has_a_value_at(self, value: Term) -> Term:
        return substitute(self.shop.has_a_value(self.stated), {self.name: value})

    def hypothesis(self, first: int) -> tuple[Term, Term]:
        """As it is stated, and in the core."""
        if not self.is_strong:
            return self.stated, self.at(self.name)
        earlier = var(fresh_name("j", names_in(self.stated, self.name)))
        stated = make(Op.BIG_AND, earlier, numeral(first), self.name, self.stated_at(earlier))
        return stated, _hypothesis_in(at(_premises(self._principle(first, first))[-1], self.name))

    def _principle(self, first: int, last: int) -> Use:
        claim = make(Op.LAMBDA, self.name, self.at(self.name))
        return known("induction_from").at(a=numeral(first), b=numeral(last), p=claim)

    def conclusion(self, facts: Routine, bases: Mapping[int, Given], step: Given) -> tuple[Term, Trail | None]:
        """The claim from the first base on."""
        principle = self._principle(min(bases), max(bases))
        *whole, all_bases, all_steps = _premises(principle)
        parts = [*map(facts.show, whole), self._bases(facts, all_bases, bases), self._steps(facts, all_steps, step)]
        return principle.formula.args[1], all_shown([(principle,), *parts])

    def _bases(self, facts: Routine, wanted: Term, bases: Mapping[int, Given]) -> Trail | None:
        witness = Witness(wanted, self.shop.new(NUMBER))
        value, body = witness.value, at(wanted, witness.value)
        inside = facts.only(lambda _: False).given(body.args[0]).given(body.args[1].args[0])
        one_of = inside.by_arithmetic(joined(Op.OR, [equal(numeral(each), value) for each in bases]), algebra.in_full)
        place = hole(0, value)
        changes = [Congruence(self.at(place), ((place, numeral(each), value),)) for each in bases]
        return all_shown([(witness, *bases.values(), *changes), one_of])

    def _steps(self, facts: Routine, wanted: Term, step: Given) -> Trail | None:
        witness = Witness(wanted, self.shop.new(NUMBER))
        value, body = witness.value, at(wanted, witness.value)
        inside = facts.only(lambda _: False).given(body.args[0]).given(conjuncts(body.args[1].args[0])[0])
        own, earlier = Instance(step.formula, value), Instance(_hypothesis_in(body), value)
        at_itself = earlier.formula.args[1]
        guards = [*conjuncts(own.formula.args[1].args[0])[:2], at_itself.args[0], at_itself.args[1].args[0]]
        return all_shown([(witness, step, own, earlier), *map(inside.show, guards)])


def _premises(principle: Use) -> list[Term]:
    return list(principle.formula.args[0].args)


def _hypothesis_in(step: Term) -> Term:
    """Of `m in Z -> (m >= b & hypothesis -> ...)`."""
    return step.args[1].args[0].args[1]


def lower_bound(condition: Term, name: Term) -> int | None:
    """The least whole value of the name, if the condition says no more than that."""
    if condition.op not in (Op.GE, Op.GT, Op.LE, Op.LT):
        return None
    larger, smaller = condition.args if condition.op in (Op.GE, Op.GT) else condition.args[::-1]
    value = whole_value(smaller) if larger is name and not free_in(smaller) else None
    return None if value is None else value + (condition.op in (Op.GT, Op.LT))


def whole_value(term: Term) -> int | None:
    sign, size = (-1, term.args[0]) if term.op is Op.NEG else (1, term)
    return sign * size.data if size.op is Op.NUMERAL and type(size.data) is int else None
