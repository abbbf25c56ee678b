"""The facts that the search adds. Each has its `formula`, and can `write` lines from which that follows by logic."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Protocol

from prover.kernel import core
from prover.kernel.proof import Instance as InstanceLine
from prover.methods.instances.matching import at
from prover.methods.instances.theorems import Use, known, proved
from prover.methods.writing import Fact, Writer
from prover.terms.nodes import Op, Term, equal, implies, in_domain, joined, make, numeral
from prover.terms.sorts import NUMBER, PROPOSITION
from prover.terms.statement import Domain, Statement
from prover.terms.walk import conjuncts, substitute


class Citation(Protocol):
    @property
    def formula(self) -> Term: ...
    def write(self, writer: Writer) -> list[Fact]: ...


@dataclass(frozen=True)
class Instance:
    """What holds of all holds of this value, and what holds of this value holds of some."""

    quantified: Term
    value: Term

    @cached_property
    def formula(self) -> Term:
        return core.instance(InstanceLine(self.quantified, (self.value,)))

    def write(self, writer: Writer) -> list[Fact]:
        return [writer.instance(self.quantified, self.value, reason="instance")]


@dataclass(frozen=True)
class Witness:
    """New names for a value that shows `exists` true, or `forall` false, if there is one. A pair has two names."""

    quantified: Term
    value: Term

    @cached_property
    def domain(self) -> Domain:
        """If only a natural number or an integer can be a witness, then the name stands for one in any case."""
        variable, whole = self.quantified.args[0], list[Domain](("N", "Z"))
        confining = guards(self.quantified) if variable.sort == NUMBER else []
        return next((domain for domain in whole if confining and in_domain(variable, domain) in confining), "R")

    @property
    def is_whole(self) -> bool:
        return self.domain != "R"

    @cached_property
    def formula(self) -> Term:
        return self._of(self.value)

    def write(self, writer: Writer) -> list[Fact]:
        if self.value.op is Op.VAR and not self.is_whole:
            return [writer.take(self.quantified, self.value, reason="witness")]
        some = writer.new("w", self.value.sort)
        facts = [writer.take(self.quantified, some)]
        if self.is_whole:
            exists = make(Op.EXISTS, some, self._of(some))
            facts += [writer.instance(exists, some), writer.instance(exists, numeral(0))]
            facts += [*_zero_lies_in(self.domain).write(writer), writer.take(exists, self.value)]
        else:
            facts += [*take_apart(writer, some, self.value), writer.equal(some, self.value, some, self._of(some))]
        return [writer.logic(self.formula, *facts, reason="witness")]

    def _of(self, value: Term) -> Term:
        quantified, body = self.quantified, at(self.quantified, value)
        shown = implies(quantified, body) if quantified.op is Op.EXISTS else implies(body, quantified)
        return make(Op.AND, in_domain(value, self.domain), shown) if self.is_whole else shown


@dataclass(frozen=True)
class Congruence:
    """Equals may replace equals: each change is a variable of the context, its old value and its new one."""

    context: Term
    changes: tuple[tuple[Term, Term, Term], ...]

    @cached_property
    def formula(self) -> Term:
        equations = [equal(old, new) for _, old, new in self.changes if old is not new]
        return implies(joined(Op.AND, equations), equal(self._after(0), self._after(len(self.changes))))

    def write(self, writer: Writer) -> list[Fact]:
        facts = []
        for done, (hole, old, new) in enumerate(self.changes):
            if old is not new:
                context = self._after(done, keeping=hole)
                if context.sort != PROPOSITION:  # logic alone chains equivalences, but not equations
                    context = equal(self._after(0), context)
                facts.append(writer.equal(old, new, hole, context))
        return facts

    def _after(self, done: int, keeping: Term | None = None) -> Term:
        values = {hole: new if place < done else old for place, (hole, old, new) in enumerate(self.changes)}
        return substitute(self.context, {hole: value for hole, value in values.items() if hole is not keeping})


def guards(quantified: Term) -> list[Term]:
    """What a value must meet to matter to the quantifier."""
    body = quantified.args[1]
    if quantified.op is Op.EXISTS:
        return conjuncts(body)
    return conjuncts(body.args[0]) if body.op is Op.IMPLIES else []


def take_apart(writer: Writer, whole: Term, names: Term) -> list[Fact]:
    """Give the components of a pair these new names, which may be nested. The facts show `whole = names`."""
    use = known("components").at(w=whole)
    facts, exists, parts = use.write(writer), use.formula, []
    for name in names.args:
        parts.append(name if name.op is Op.VAR else writer.new("w", name.sort))
        facts.append(writer.take(exists, parts[-1]))
        exists = at(exists, parts[-1])
    for place, name in enumerate(names.args):
        if name.op is Op.PAIR:
            context = equal(whole, make(Op.PAIR, *parts))
            facts += [*take_apart(writer, parts[place], name), writer.equal(parts[place], name, parts[place], context)]
            parts[place] = name
    return facts


@cache
def _zero_lies_in(domain: Domain) -> Use:
    return proved("arithmetic", Statement(in_domain(numeral(0), domain)), {"rule": "finite"}).at()
