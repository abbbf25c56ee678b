"""Sequences in one index, as normal forms, and the lemmas of the library applied to them."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from prover.algebra.normal_terms import proposition, written
from prover.base.errors import GaveUp
from prover.kernel.leaves.numbers.formulas import Formula, Literal, literal
from prover.kernel.leaves.numbers.functions import at
from prover.kernel.leaves.numbers.polynomials import Atom, Poly
from prover.kernel.leaves.numbers.rules import Goal
from prover.kernel.leaves.numbers.translation import Translation
from prover.methods.bench import Bench
from prover.methods.instances.theorems import Use, known
from prover.methods.numbers.derivation.values import Values
from prover.methods.writing import Fact
from prover.terms.nodes import Op, Term, equal, for_all, implies, in_domain, joined, make, numeral, truth, var
from prover.terms.sorts import NUMBER
from prover.terms.statement import Domain, Recurrence, Statement
from prover.terms.walk import conjuncts, free_in, free_variables, opened, substitute, subterms

Given = dict[str, Term | Poly]  # values for the names of a lemma

_LATEST_START = 10_000


class Tending(NamedTuple):
    """The bench knows that the terms tend to the value."""

    term: Term
    value: Poly


class Sequences:
    def __init__(self, bench: Bench, domains: Mapping[str, Domain], recurrences: Mapping[str, Recurrence]) -> None:
        self.bench, self.recurrences = bench, recurrences
        self.index = bench.writer.new("n", NUMBER)
        self.domains: dict[str, Domain] = {**domains, self.index.data: "N"}
        every_name = joined(Op.AND, [equal(var(name), var(name)) for name in self.domains])
        self.translation = Translation(Statement(every_name, (), self.domains, recurrences))
        self.n = self.translation.names[self.index]
        self.name: Atom = self.n.as_atom()
        self._values = Values(self.translation)

    def normal_form(self, term: Term) -> Poly:
        if not Statement(equal(term, term), recurrences=self.recurrences).subject == "numbers":
            raise GaveUp("the terms of a limit go beyond arithmetic")
        x: Poly = self.translation.meaning(term)[0]
        return x

    def at_the_index(self, name: Term, term: Term) -> Term:
        return substitute(term, {name: self.index})

    def varies(self, x: Poly | Atom) -> bool:
        return self.name in x.free

    def shifted(self, x: Poly, index: Poly) -> Poly:
        return at(x, self.n, index)

    def holds(self, relation: str, x: Poly) -> bool:
        """Whether a constant is shown to stand so to 0."""
        formula = literal(relation, x)
        if not isinstance(formula, Literal):
            return proposition(formula) is truth(True)
        return self.bench.can(proposition(formula))

    def tending(self, lemma: str, term: Term, value: Poly, **values: Term | Poly) -> Tending:
        """By a lemma whose conclusion is that c tends to a limit."""
        self.apply(lemma, **{"c": term, "z": value, **values})
        return Tending(term, value)

    def apply(self, lemma: str, since: Term | None = None, /, **values: Term | Poly) -> Fact:
        """A sequence is given by its term at the index. The lemma is used from where it can be, or from `since` on."""
        theorem, given = known(lemma), {}
        for variable in theorem.variables:
            value = values.get(variable.data, variable)
            term = term_of(value) if isinstance(value, Poly) else value
            given[variable.data] = make(Op.LAMBDA, self.index, term) if variable.sort.is_map else term
        if "m" not in given or "m" in values:
            return self.bench.apply(theorem.at(**given), is_premise=False)
        premises = conjuncts(theorem.at(**given | {"m": numeral(0)}).formula.args[0])
        general = next(premise for premise in premises if premise.op is Op.FORALL)
        *earlier, last = (_later(start, since) for start in self._starts(general))
        for start in earlier:
            try:
                return self.bench.apply(theorem.at(**given | {"m": start}), is_premise=False)
            except GaveUp:
                self.bench.writer.budget.check(0)
        return self.bench.apply(theorem.at(**given | {"m": last}), is_premise=False)

    def eventually(self, claim: Term, lemma: Use | None = None) -> tuple[Term, Fact]:
        """A start, and the fact that the claim holds at each index from there on. A lemma about the index may help."""

        def finish(goal: Term) -> Fact:
            if lemma:
                (fixed,) = free_in(goal) - free_in(claim)
                self.bench.apply(
                    replace(lemma, values=tuple(substitute(each, {self.index: fixed}) for each in lemma.values))
                )
            return self.bench.show(goal)

        for start in self._starts(self._from(numeral(0), claim)):
            try:
                return start, self.bench.opening(self._from(start, claim), finish, only_once=True)
            except GaveUp:
                self.bench.writer.budget.check(0)
        raise GaveUp("a step of arithmetic has no proof")

    def _from(self, start: Term, claim: Term) -> Term:
        is_late = make(Op.AND, in_domain(self.index, "N"), make(Op.GE, self.index, start))
        return for_all([self.index], implies(is_late, claim))

    def _starts(self, general: Term) -> Iterator[Term]:
        """Where values suggest that the claim begins to hold; and a point beyond its numbers and its parameters."""
        start = max(self._threshold(general), 1)
        yield numeral(start)
        numbers = [abs(term.data) for term in subterms(general) if term.op is Op.NUMERAL]
        far = numeral(min(2 * int(max([start, *numbers])) + 1, _LATEST_START))
        yield joined(Op.ADD, [far, *(make(Op.ABS, name) for name in free_variables(general))])

    def _threshold(self, general: Term) -> int:
        (name, *_), claim = opened(general)
        while claim.op is Op.IMPLIES:
            claim = claim.args[1]
        try:
            holds, has_a_value = self.translation.meaning(claim, {name: self.n})
            facts: tuple[Formula, ...] = tuple(self.translation.meaning(each)[0] for each in self.bench.premises)
            starts = [
                self._values.threshold(Goal(self.translation, facts, each), self.name) for each in (has_a_value, holds)
            ]
        except (GaveUp, KeyError):  # it has a quantifier, or a name that no statement has
            self.bench.writer.budget.check(0)
            return 2
        return max(start or 0 for start in starts)


def _later(start: Term, other: Term | None) -> Term:
    if other is None or Op.NUMERAL is start.op is other.op:
        return max(start, other or start, key=lambda each: each.data or 0)
    return make(Op.ADD, start, other)


def term_of(x: Poly) -> Term:
    return written(x, factor=False)
