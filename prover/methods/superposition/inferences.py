"""The superposition calculus with selection (Bachmair and Ganzinger, 1994), with resolution for predicates."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from prover.base.budget import Budget
from prover.methods.superposition.clauses import (
    Clause,
    Instance,
    Literal,
    Literals,
    Replacement,
    Transitivity,
    replaced_in,
    substituted_in,
)
from prover.methods.superposition.index import TermIndex
from prover.methods.superposition.nodes import LARGEST_TERM, PRIMED, TRUE, VARIABLE, Node, subnodes
from prover.methods.superposition.ordering import Order
from prover.methods.superposition.unification import Bindings, Unifier, unify

Selection = Callable[[Literals], Literal | None]  # a negative literal that must be resolved before all others


class _Site(NamedTuple):
    """One side of a literal at which inferences are allowed."""

    clause: Clause
    variables: Bindings  # for each variable of the clause, the one that stands for it here
    positive: bool
    side: Node
    other: Node
    is_greater: bool  # whether the side is greater than the other in every instance
    rest: Literals

    def instance(self, unifier: Unifier) -> Instance:
        return Instance(self.clause, {name: unifier.apply(here) for name, here in self.variables.items()})

    def targets(self) -> list[Node]:
        """The subterms that an equation may replace."""
        return [node for node in subnodes([self.side]) if node.symbol is not VARIABLE and not node.symbol.is_predicate]


class Calculus:
    """The active clauses, and the conclusions that each new one gives with them."""

    def __init__(self, greater: Order, select: Selection, normal_form: Callable[[Node], Node], budget: Budget) -> None:
        self.greater, self.select, self.normal_form, self.budget = greater, select, normal_form, budget
        self._equations: TermIndex[_Site] = TermIndex()
        self._targets: TermIndex[_Site] = TermIndex()
        self._atoms: dict[bool, TermIndex[_Site]] = {False: TermIndex(), True: TermIndex()}

    def add(self, clause: Clause) -> None:
        for index, term, site in self._entries(clause):
            index.add(term, site)

    def remove(self, clause: Clause) -> None:
        for index, term, site in self._entries(clause):
            index.remove(term, site)

    def conclusions(self, clause: Clause) -> Iterator[Clause]:
        """Those of a clause that has been added, with itself and with all the others."""
        for site in self._sites(clause, {name: PRIMED[name] for name in clause.variables()}):
            if site.other is TRUE:
                yield from self._resolvents(site)
            elif site.positive:
                for target, holders in self._targets.candidates(site.side):
                    if unifier := self._unify(site.side, target):
                        yield from self._superpositions([site], holders, unifier)
            elif unifier := self._unify(site.side, site.other):
                yield Clause(_applied(unifier, site.rest), "instance", (site.instance(unifier),))
            if site.positive:
                yield from self._factors(site)
            for target in site.targets():
                for side, equations in self._equations.candidates(target):
                    if unifier := self._unify(side, target):
                        others = [equation for equation in equations if equation.clause is not clause]
                        yield from self._superpositions(others, [site], unifier)

    def _resolvents(self, site: _Site) -> Iterator[Clause]:
        for atom, partners in self._atoms[not site.positive].candidates(site.side):
            if unifier := self._unify(site.side, atom):
                for partner in partners:
                    literals = _applied(unifier, site.rest + partner.rest)
                    yield Clause(literals, "resolution", (site.instance(unifier), partner.instance(unifier)))

    def _superpositions(self, equations: list[_Site], holders: list[_Site], unifier: Unifier) -> Iterator[Clause]:
        """Every occurrence in the clause is replaced at once, which is complete too and makes fewer clauses."""
        for equation in equations:
            for holder in holders:
                self.budget.check(5)
                unifier = Unifier(unifier.bindings)
                if not (self._may_be_greater(holder, unifier) and self._may_be_greater(equation, unifier)):
                    continue
                old, new = unifier.apply(equation.side), unifier.apply(equation.other)
                if any(self.normal_form(arg) is not arg for arg in old.args):
                    return  # only prime superpositions are needed (Kapur, Musser and Narendran, 1988)
                before = _applied(unifier, ((holder.positive, holder.side, holder.other), *holder.rest))
                after = (*replaced_in(before, old, new), *_applied(unifier, equation.rest))
                grounds = (holder.instance(unifier), equation.instance(unifier), Replacement(before, old, new))
                yield Clause(after, "superposition", grounds)

    def _factors(self, site: _Site) -> Iterator[Clause]:
        """From `s = t | s = u | C` follows `t != u | s = u | C`. For atoms, t and u are both TRUE."""
        for positive, left, right in site.rest:
            if not positive or (right is TRUE) != (site.other is TRUE):
                continue
            for side, other in [(left, right)] if right is TRUE else [(left, right), (right, left)]:
                unifier = self._unify(site.side, side)
                if unifier is None or not self._may_be_greater(site, unifier):
                    continue
                rest = _applied(unifier, site.rest)
                if right is TRUE:
                    yield Clause(rest, "instance", (site.instance(unifier),))
                else:
                    shared, old, new = map(unifier.apply, (side, site.other, other))
                    grounds = (site.instance(unifier), Transitivity(shared, old, new))
                    yield Clause(((False, old, new), *rest), "factoring", grounds)

    def _unify(self, first: Node, second: Node) -> Unifier | None:
        self.budget.charge(0.5)
        return unify(first, second)

    def _may_be_greater(self, site: _Site, unifier: Unifier) -> bool:
        side, other = unifier.apply(site.side), unifier.apply(site.other)
        if side.size > LARGEST_TERM or other.size > LARGEST_TERM:
            return False
        return site.is_greater or not self.greater(other, side)

    def _entries(self, clause: Clause) -> Iterator[tuple[TermIndex[_Site], Node, _Site]]:
        for site in self._sites(clause, {name: name for name in clause.variables()}):
            if site.other is TRUE:
                yield self._atoms[site.positive], site.side, site
            elif site.positive:
                yield self._equations, site.side, site
            for target in site.targets():
                yield self._targets, target, site

    def _sites(self, clause: Clause, variables: Bindings) -> Iterator[_Site]:
        literals = substituted_in(clause.literals, variables)
        selected = self.select(literals)
        for literal in [selected] if selected else self._maximal(literals):
            positive, left, right = literal
            rest = tuple(other for other in literals if other is not literal)
            for side, other in [(left, right)] if right is TRUE else [(left, right), (right, left)]:
                if other is TRUE or not self.greater(other, side):
                    is_greater = other is TRUE or self.greater(side, other)
                    yield _Site(clause, variables, positive, side, other, is_greater, rest)

    def _maximal(self, literals: Literals) -> list[Literal]:
        self.budget.check(len(literals) ** 2)
        return [literal for literal in literals if not any(self._exceeds(other, literal) for other in literals)]

    def _exceeds(self, first: Literal, second: Literal) -> bool:
        """Literals compare as the multisets of their sides, in which those of a negative literal count twice."""
        ours, theirs = _multiset(first), _multiset(second)
        for side in list(ours):
            if side in theirs:
                ours.remove(side)
                theirs.remove(side)
        return bool(ours) and all(any(self.greater(side, other) for side in ours) for other in theirs)


def _multiset(literal: Literal) -> list[Node]:
    positive, left, right = literal
    return [left, right] if positive else [left, left, right, right]


def _applied(unifier: Unifier, literals: Literals) -> Literals:
    return tuple([(sign, unifier.apply(left), unifier.apply(right)) for sign, left, right in literals])
