"""The facts about numbers: which bear on a goal, and where each number lies."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from prover.methods.instances.citations import Instance
from prover.methods.instances.theorems import known
from prover.methods.instances.unknowns import is_word
from prover.proofs.steps import algebra
from prover.proofs.steps.algebra import Means
from prover.proofs.steps.arithmetic import by_leaf, is_comparison, unknowns_in
from prover.proofs.steps.equality import by_parts
from prover.proofs.steps.facts import Entry, Facts
from prover.proofs.steps.shapes import atom_of, opposite
from prover.proofs.steps.workshop import Trail
from prover.terms.nodes import Op, Term, equal, in_domain, joined, truth
from prover.terms.sorts import NUMBER
from prover.terms.statement import Domain
from prover.terms.walk import conjuncts, free_in, subterms

_MOST_PREMISES = 24
_MODULAR = (Op.DIVIDES, Op.CONGRUENT)


class NumberFacts(Facts):
    def by_arithmetic(self, goal: Term, means: Means = algebra.routine) -> Trail | None:
        """Facts that contradict each other yield nothing but absurdities, so then it rests on some that do not."""
        key = "arithmetic", goal, means
        if key not in self.answers:
            self.answers[key] = None  # this also ends a circular search
            self.answers[key] = self._soundly(goal, means)
        return self.answers[key]

    def _soundly(self, goal: Term, means: Means) -> Trail | None:
        if (trail := self.from_premises([], goal, means)) is not None:
            return trail
        premises = self.premises_for(goal, means)
        for entry in reversed(premises[1:][-2:]) if len(premises) > 3 else ():  # most steps go on from the last lines
            if (trail := self.from_premises([entry], goal, means)) is not None and not self._are_absurd([entry]):
                return trail
        trail = self.from_premises(premises, goal, means) if premises else None
        if trail is None or goal is truth(False) or means is algebra.in_full or not self._are_absurd(premises):
            return trail
        if self.from_premises([], opposite(goal), algebra.routine) is not None:
            return trail
        tried = set()
        for first in reversed(premises):
            kept: list[Entry] = []
            for entry in dict.fromkeys([first, *reversed(premises)]):
                if not self._are_absurd(wider := [each for each in premises if each is entry or each in kept]):
                    kept = wider
            if (chosen := tuple(each.formula for each in kept)) not in tried:
                tried.add(chosen)
                if (trail := self.from_premises(kept, goal, means)) is not None:
                    return trail
        return None

    def _are_absurd(self, premises: Sequence[Entry]) -> bool:
        return self.from_premises(premises, truth(False), algebra.routine) is not None

    def premises_for(self, goal: Term, means: Means = algebra.routine) -> list[Entry]:
        """The relations that are linked to the goal by shared names, in the order in which they guard each other."""

        def is_usable(formula: Term) -> bool:
            return is_comparison(formula) or (means is algebra.in_full and atom_of(formula).op in _MODULAR)

        pending = [entry for entry in self if is_usable(entry.formula)]
        reached, found = set(self._names_of(goal)), list[Entry]()
        while linked := [e for e in pending if not reached or not reached.isdisjoint(self._names_of(e.formula))]:
            found += linked
            pending = [entry for entry in pending if entry not in linked]
            reached.update(*(self._names_of(entry.formula) for entry in linked))
        kept = {entry.formula for entry in found[:_MOST_PREMISES]}
        return [entry for entry in self.entries.values() if entry.formula in kept]

    def _names_of(self, formula: Term) -> Iterator[object]:
        yield from free_in(formula)
        for term in subterms(formula):
            if term.op is Op.CALL:
                yield from (term.data, *self.shop.recurrences[term.data].parameters)
            elif term.op in (Op.CARD, Op.WORD) and not free_in(term):
                yield term  # to the leaves, `gcd(12, 18)` is a name

    def from_premises(self, premises: Sequence[Entry], goal: Term, means: Means) -> Trail | None:
        whole = joined(Op.AND, [*(entry.formula for entry in premises), goal])
        premises = [*self._equal_unknowns(unknowns_in(whole, means)), *premises]
        trails = [entry.trail for entry in premises]

        def domain_of(number: Term) -> Domain:
            domain, trail = self.domain_of(number)
            trails.append(trail)
            return domain

        use = by_leaf(self.shop, [entry.formula for entry in premises], goal, domain_of, means)
        return None if use is None else (*(step for trail in trails for step in trail), use)

    def _equal_unknowns(self, unknowns: Sequence[Term]) -> Iterator[Entry]:
        for one, other in combinations(unknowns[:12], 2):
            if one.op is other.op and self.shop.number(one) != self.shop.number(other):
                if (key := ("parts", one, other)) not in self.answers:
                    self.answers[key] = None
                    self.answers[key] = by_parts(self, one, other)
                if (trail := self.answers[key]) is not None:
                    yield Entry(equal(one, other), trail)

    def domain_of(self, number: Term) -> tuple[Domain, Trail]:
        """Of a name or an unknown."""
        located = {entry.formula: entry.trail for entry in self.memberships(number)} if number.args else {}
        for domain in ("N", "Z"):
            fact = in_domain(number, domain)
            if (trail := self.stands(fact)) is not None or (trail := located.get(fact)) is not None:
                return domain, trail
        return "R", ()

    def memberships(self, term: Term) -> Iterator[Entry]:
        """Where the value of a declared function, a size, a gcd or a remainder lies."""
        general = self.shop.declared.get(term.args[0]) if term.op is Op.APPLY else None
        if general and (trail := self.stands(general)) is not None:
            instance = Instance(general, term.args[1])
            yield from self.detached(instance.formula.args[1], (*trail, instance))
        elif term.op is Op.CARD:
            use = known("size_is_natural").at(A=term.args[0])
            yield Entry(use.formula, (use,))
        elif term.sort == NUMBER and (term.op is Op.MOD or is_word(term, "gcd")):
            if lemma := known("remainder" if term.op is Op.MOD else "common_divisor").about(term):
                yield from (each for each in self.detached(lemma.formula, (lemma,)) if each.formula.op is Op.IN)

    def detached(self, formula: Term, trail: Trail) -> Iterator[Entry]:
        """What is left of a conjunction of conditionals, where their conditions are met."""
        for part in conjuncts(formula):
            if part.op is not Op.IMPLIES:
                yield Entry(part, trail)
            elif (met := self.show(part.args[0])) is not None:
                yield from self.detached(part.args[1], (*trail, *met))
