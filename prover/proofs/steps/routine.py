"""What follows from the facts by routine work, and by the tool in hand. `docs/teaching.md` lists what that is."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice

from prover.base.budget import current_budget
from prover.kernel.definedness import all_of, provided
from prover.methods.instances.citations import Instance, Witness
from prover.methods.instances.theorems import known as known_lemma
from prover.methods.instances.unknowns import Domains
from prover.proofs.steps import algebra
from prover.proofs.steps.arithmetic import by_evaluation, is_comparison
from prover.proofs.steps.equality import by_parts, equality
from prover.proofs.steps.facts import Entry, by_definition, existentials
from prover.proofs.steps.numbers import NumberFacts
from prover.proofs.steps.shapes import (
    at_value,
    atom_of,
    inward,
    is_a_domain,
    is_existential,
    is_guard,
    is_literal,
    is_universal,
    operands,
    opposite,
    variable_of,
)
from prover.proofs.steps.witnesses import shown_values
from prover.proofs.steps.workshop import Role, Trail
from prover.terms.nodes import Op, Term, implies, in_domain, make, negated, truth, unpaired, with_args
from prover.terms.sorts import NUMBER
from prover.terms.walk import conjuncts, fold, free_in, subterms

_MOST_WITNESSES = 12


def all_shown(trails: Iterable[Trail | None]) -> Trail | None:
    """It stops at the first that is missing."""
    whole: Trail = ()
    for trail in trails:
        if trail is None:
            return None
        whole += trail
    return whole


def distinct(terms: Iterable[Term]) -> Iterator[Term]:
    """It asks for no more of them than are wanted."""
    seen = set()
    for term in terms:
        if term not in seen:
            seen.add(term)
            yield term


def first_shown(trails: Iterable[Trail | None]) -> Trail | None:
    return next((trail for trail in trails if trail is not None), None)


class Routine(NumberFacts):
    """Without `supposes`, a conditional or a general claim must stand already: its hypothesis is not assumed."""

    supposes = True
    _collecting: tuple["Routine", "Routine"] | None = None  # remembered, with what it has worked out
    witnesses: tuple[Witness, ...] = ()
    _splits = True  # a disjunction among the facts may be gone through

    def for_collecting(self) -> "Routine":
        if self._collecting is None or self._collecting[0] is not self:
            self._collecting = self, self._copy()
            self._collecting[1].supposes = False
        return self._collecting[1]

    def show(self, goal: Term) -> Trail | None:
        goal = inward(goal)
        if (trail := self.stands(goal)) is not None or goal is truth(True):
            return trail or ()
        if goal not in self.answers:
            current_budget().check(4)
            self.answers[goal] = None  # this also ends a circular search
            self.answers[goal] = first_shown(self._ways(goal))
        return self.answers[goal]

    def _ways(self, goal: Term) -> Iterator[Trail | None]:
        if goal.op is Op.AND:
            yield all_shown(map(self.show, goal.args))
            yield from self._unique(goal) if goal in self.shop.unique_existences else ()
            return
        if goal.op is not Op.TRUTH and (use := by_evaluation(self.shop, goal)):
            yield (use,)
        if goal.op is Op.OR:
            yield from self._one_of(operands(Op.OR, goal))
            yield self.tool.settled(self, goal)
        elif goal.op is Op.IMPLIES:
            yield from self._conditional(*goal.args)
        elif goal.op is Op.IFF:
            yield equality(self, goal.args[0], goal.args[1])
            yield all_shown(self.show(implies(*sides)) for sides in (goal.args, goal.args[::-1]))
        elif is_existential(goal):
            yield self._replacing_equals(goal)
            yield self._some(goal)
        elif is_universal(goal):
            yield self._replacing_equals(goal)
            yield from self._all(goal)
        elif goal.op is not Op.TRUTH:
            yield from self._literal(goal)
            yield self._in_every_alternative(goal)

    # Connectives

    def _one_of(self, alternatives: list[Term]) -> Iterator[Trail | None]:
        yield from map(self.show, alternatives)
        if all(map(is_literal, alternatives)):
            others = self.given(make(Op.AND, truth(True), *map(opposite, alternatives[:-1])))
            yield others.stands(alternatives[-1])
            if all(map(is_comparison, alternatives)):
                yield others.by_arithmetic(alternatives[-1])
        for entry in self if self._splits else ():
            if entry.formula.op in (Op.OR, Op.IMPLIES):
                parts = entry.formula.args
                parts = (negated(parts[0]), parts[1]) if entry.formula.op is Op.IMPLIES else parts
                cases = (self._in_case(part, alternatives) for part in operands(Op.OR, make(Op.OR, *parts)))
                yield all_shown(_with(entry.trail, cases))

    def _in_case(self, case: Term, alternatives: list[Term]) -> Trail | None:
        facts = self.given(case)
        facts._splits = False
        return first_shown([facts.stands(truth(False)), facts.show(make(Op.OR, *alternatives, truth(False)))])

    def _in_every_alternative(self, goal: Term) -> Trail | None:
        key = self.shop.number(goal)
        for entry in self:
            parts = operands(Op.OR, entry.formula) if entry.formula.op is Op.OR else []
            if parts and all(key in map(self.shop.number, operands(Op.AND, part)) for part in parts):
                return entry.trail
        return None

    def _conditional(self, premise: Term, conclusion: Term) -> Iterator[Trail | None]:
        yield self.show(conclusion)
        yield self.show(negated(premise))
        supposing = self.given(premise)
        if self.supposes:
            yield supposing.show(conclusion)
        yield self._replacing_equals(implies(premise, conclusion))
        for entry in self if self._splits and self.supposes else ():
            # A conditional cannot serve to meet its own premise, or the search would go round in circles.
            if entry.formula.op is Op.IMPLIES and self._premise_shown(entry.formula) is None:
                if (met := supposing._premise_shown(entry.formula)) is not None:
                    onward = supposing.given(entry.formula.args[1])
                    onward._splits = entry.formula.args[1].op in (Op.IMPLIES, Op.FORALL, Op.NOT, Op.OR, Op.AND)
                    onward.entries.pop(self.shop.number(entry.formula))
                    yield all_shown([entry.trail, met, onward.show(conclusion)])
        if self.supposes and self._splits:
            yield from islice(self._one_of([inward(negated(premise)), *operands(Op.OR, conclusion)]), 2, None)

    def _premise_shown(self, conditional: Term) -> Trail | None:
        premise = conditional.args[0]
        if is_literal(premise):
            return self.show(premise)
        others = self.without(conditional)
        others._splits = False
        return others.show(premise)

    # Quantifiers

    def _some(self, goal: Term) -> Trail | None:
        facts = self.with_witnesses(goal)
        own = [name for each in facts.witnesses for name in subterms(each.value) if name.sort == variable_of(goal).sort]
        own.sort(key=lambda name: facts.stands(operands(Op.AND, at_value(goal, name))[-1]) is None)
        for value in islice(distinct(chain(own, shown_values(facts, goal))), _MOST_WITNESSES):
            if (trail := facts.show(at_value(goal, value))) is not None:
                return (*facts.witnesses, *trail, Instance(atom_of(goal), value))
        return None

    def _unique(self, goal: Term) -> Iterator[Trail | None]:
        """Books define it as `exists x: P(x) and forall y: P(y) -> y = x`. Such a line says the same, and no more."""
        for entry in existentials(self):
            has_a_forall = any(term.op is Op.FORALL for term in subterms(entry.formula))
            if has_a_forall and free_in(entry.formula) == free_in(goal) and self.shop.searched([goal], entry.formula):
                yield self.by_search(goal, [entry])

    def with_witnesses(self, goal: Term) -> "Routine":
        """Each fact that something exists gives way to a name for it. Those that share the goal's names come first."""
        facts, names = self, free_in(goal) - set(self.shop.translation.universes.values())
        while entries := existentials(facts):
            entry = min(entries, key=partial(_distance, names))
            if names and variable_of(goal).sort == NUMBER and names.isdisjoint(free_in(entry.formula)):
                break  # its witness would only be one more costly guess
            witness = Witness(atom_of(entry.formula), self.shop.new(variable_of(entry.formula).sort))
            facts = facts.given(at_value(entry.formula, witness.value), (*entry.trail, witness))
            del facts.entries[self.shop.number(entry.formula)]
            facts.witnesses, names = (*facts.witnesses, witness), names | free_in(witness.value)
        return facts

    def _all(self, goal: Term) -> Iterator[Trail | None]:
        """A general fact in other words, or a claim that is routine at any one value."""
        witness = Witness(atom_of(goal), self.shop.new(variable_of(goal).sort))
        wanted = at_value(goal, witness.value)
        evident = self.only(lambda line: line.role is Role.EVIDENT)
        evident.supposes, universes = True, set(self.shop.translation.universes.values())
        for entry in self:
            is_alike = is_universal(entry.formula) and variable_of(entry.formula).sort == witness.value.sort
            if is_alike and free_in(entry.formula) - universes == free_in(goal) - universes:
                known = at_value(entry.formula, witness.value)
                instance = (witness, *entry.trail, Instance(atom_of(entry.formula), witness.value))
                trail = evident.given(known, instance).show(wanted)
                is_used = trail is not None and evident.show(wanted) is None
                if trail is not None and is_used and evident.given(wanted).show(known) is not None:
                    yield (witness, *trail)
                if self._without_guards(known) == self._without_guards(wanted):
                    yield self.by_search(goal, [entry, *self.evident_of(goal)])
        if is_plain(wanted, witness.value):
            facts = self._copy()
            while wanted.op is Op.IMPLIES and (self.supposes or _is_domain(wanted.args[0])):
                facts, wanted = facts.given(wanted.args[0]), wanted.args[1]
            yield all_shown([(witness,), facts.show(wanted)])

    def _without_guards(self, formula: Term) -> int:
        """A key for it, without what goes without saying, and with its conditions in one conjunction."""

        def rebuilt(term: Term, args: list[Term]) -> Term:
            if term.op is not Op.IMPLIES:
                return with_args(term, args)
            conditions, body = conjuncts(args[0]), args[1]
            if body.op is Op.IMPLIES:
                conditions, body = [*conditions, *conjuncts(body.args[0])], body.args[1]
            return provided(all_of(each for each in conditions if not self.shop.goes_without_saying(each)), body)

        return self.shop.number(fold(formula, rebuilt))

    # Literals

    def _literal(self, goal: Term) -> Iterator[Trail | None]:
        if self.shop.goes_without_saying(goal):
            yield from self._inside(goal)
            return
        if is_comparison(goal):
            yield self.by_arithmetic(goal)
        elif goal.op is Op.EQ:
            yield equality(self, goal.args[0], goal.args[1])
        elif goal.op is Op.IN:
            yield from self._member(goal)
        elif goal.op is Op.FINITE:
            yield self._in_a_finite_universe(goal.args[0])
        if not is_comparison(goal):
            yield self._replacing_equals(goal)
        meaning = self.unfolded(goal) or self.tool.meaning(self, goal)
        if meaning is None and goal.op is Op.SUBSET and self.supposes:
            meaning = by_definition(goal)
        if meaning:
            yield all_shown([meaning.trail, self.show(meaning.formula)])
        yield self.tool.settled(self, goal)

    def _replacing_equals(self, goal: Term, entries: Iterable[Entry] | None = None) -> Trail | None:
        wanted = atom_of(goal)
        if entries is None and not self._may_replace_in(wanted):
            return None
        for entry in self if entries is None else entries:
            known = atom_of(entry.formula)
            if entry.formula.op is goal.op and known.op is wanted.op:
                turned = [make(Op.EQ, *known.args[::-1])] if known.op is Op.EQ else []
                if (trail := first_shown(by_parts(self, each, wanted) for each in (known, *turned))) is not None:
                    return (*entry.trail, *trail)
        return None

    def _may_replace_in(self, formula: Term) -> bool:
        """Numbers may be equal without a fact that says so."""
        if "equations" not in self.answers:
            self.answers["equations"] = () if any(entry.formula.op in (Op.EQ, Op.IFF) for entry in self) else None
        return self.answers["equations"] is not None or any(term.sort == NUMBER for term in subterms(formula))

    def _member(self, goal: Term) -> Iterator[Trail | None]:
        member, collection = goal.args
        yield self._replacing_equals(goal, self.memberships(member))
        if collection.op is not Op.NUMBERS:
            return
        if collection.data == "Q":
            if (whole := self.show(in_domain(member, "Z"))) is not None:
                use = known_lemma("whole_is_rational").at(x=member)
                yield (*whole, use)
        elif not _has_a_quotient(member):
            yield self.by_arithmetic(goal)
            if not Domains({}).is_whole(member) and any(term.op in (Op.POW, Op.CALL) for term in subterms(member)):
                yield self.by_arithmetic(goal, algebra.in_full)

    def _in_a_finite_universe(self, collection: Term) -> Trail | None:
        """A statement that counts sets of elements takes that for granted."""
        universe = self.shop.translation.universe(collection.sort.parts[0])
        if (is_finite := self.stands(make(Op.FINITE, universe))) is None:
            return None
        use = known_lemma("finite_subset").at(A=collection, B=universe)
        return all_shown([is_finite, self.show(make(Op.SUBSET, collection, universe)), (use,)])

    def _inside(self, goal: Term) -> Iterator[Trail | None]:
        """That something lies in its universe is no step, so it may take any means."""
        member, universe = goal.args
        if meaning := self.unfolded(goal):
            yield all_shown([meaning.trail, self.show(meaning.formula)])
        for entry in (*self.memberships(member), *self) if goal.op is Op.IN else ():
            if entry.formula.op is Op.IN and entry.formula.args[0] is member:
                inclusion = make(Op.SUBSET, entry.formula.args[1], universe)
                if (trail := self.stands(inclusion)) is not None and (general := by_definition(inclusion)):
                    yield (*entry.trail, *trail, *general.trail, Instance(general.formula, member))
        needs_a_line = member.op is Op.VAR and member is not universe and bool(free_in(universe))  # not so for R
        if member.sort.is_set and not needs_a_line:
            yield self.by_search(goal, self.evident_of(member))
        for entry in self:
            if all(_locates(part, member) for part in operands(Op.OR, entry.formula)):
                yield self.by_search(goal, [entry, *self.evident_of(entry.formula)])

    def evident_of(self, term: Term) -> list[Entry]:
        """The declarations of its names, and that they lie in their universes."""
        declared = [self.shop.declared[name] for name in free_in(term) if name in self.shop.declared]
        names = free_in(term).union(*map(free_in, declared))
        return [
            entry
            for entry in self
            if entry.formula in declared
            or (
                free_in(entry.formula) - set(self.shop.translation.universes.values()) <= names
                and self._confines(entry.formula)
            )
        ]

    def _confines(self, formula: Term) -> bool:
        """A family lies in the universe at every index."""
        return self.shop.goes_without_saying(formula.args[1] if formula.op is Op.FORALL else formula)

    def by_search(self, goal: Term, entries: Iterable[Entry]) -> Trail | None:
        used = list(entries)[::-1]
        found = self.shop.searched([entry.formula for entry in used], goal)
        return None if found is None else (*(step for entry in used for step in entry.trail), found)

    def absurdity(self) -> Trail | None:
        """That the facts cannot all hold."""
        if (trail := self.stands(truth(False))) is not None:
            return trail
        for entry in self:
            if (trail := self.stands(negated(entry.formula))) is not None:
                return (*entry.trail, *trail)
        if (trail := self.by_arithmetic(truth(False))) is not None:
            return trail
        for entry in self:
            formula = entry.formula
            if not (is_comparison(formula) or is_universal(formula) or self.shop.goes_without_saying(formula)):
                if (trail := self.without(formula).show(negated(formula))) is not None:
                    return (*entry.trail, *trail)
        return None


def is_plain(body: Term, name: Term) -> bool:
    """Whether it has no conditions but those on where the name lies, and no further quantifier."""
    while body.op is Op.IMPLIES and is_guard(body.args[0], name):
        body = body.args[1]
    return not any(term.op in (Op.IMPLIES, Op.IFF, Op.FORALL, Op.EXISTS) for term in subterms(body))


def _has_a_quotient(number: Term) -> bool:
    """One with a name in it, that is not rounded."""
    if number.op in (Op.FLOOR, Op.CEIL):
        return False
    return (number.op is Op.DIV and bool(free_in(number))) or any(map(_has_a_quotient, number.args))


def _locates(fact: Term, member: Term) -> bool:
    """Whether it puts the member, or a pair with it, in some set, or makes it equal to something."""
    parts = operands(Op.AND, fact)
    places = (part.args[: 2 if part.op is Op.EQ else 1] for part in parts if part.op in (Op.IN, Op.SUBSET, Op.EQ))
    return any(member in (place, *unpaired(place)) for each in places for place in each)


def _is_domain(condition: Term) -> bool:
    return all(map(is_a_domain, operands(Op.AND, condition)))


def _distance(names: frozenset[Term], entry: Entry) -> tuple[int, int]:
    own = free_in(entry.formula)
    return -len(own & names), len(own - names)


def _with(first: Trail, others: Iterable[Trail | None]) -> Iterator[Trail | None]:
    yield first
    yield from others
