"""Derives facts forwards, by applying lemmas that the caller chooses. Whatever is arithmetic goes to the leaf."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import combinations

from prover.algebra.linear_forms import gap
from prover.base.budget import SECOND
from prover.base.errors import GaveUp
from prover.kernel.definedness import all_of, provided
from prover.methods.instances.equalities import rewriting
from prover.methods.instances.matching import at
from prover.methods.instances.shapes import closed, replaced
from prover.methods.instances.theorems import Use, definition, known
from prover.methods.instances.unknowns import sequences_in
from prover.methods.leaf_steps import WORK_OF_A_STEP, LeafSteps, is_for_a_leaf
from prover.methods.plain_values import plain_value
from prover.methods.writing import Fact, Writer
from prover.terms.nodes import (
    CONNECTIVES,
    Op,
    Term,
    equal,
    joined,
    make,
    negated,
    truth,
    with_args,
)
from prover.terms.sorts import NUMBER
from prover.terms.statement import Recurrence, Statement
from prover.terms.walk import conjuncts, subterms

STEP = "step: "  # starts the reason of a line that an explanation may tell

_WORK_OF_A_GUARD = SECOND / 4


class Bench:
    """Its arithmetic facts are premises of every leaf, and its general ones are used at the terms in play."""

    def __init__(self, writer: Writer, recurrences: Mapping[str, Recurrence], barred: Collection[str] = ()) -> None:
        self.writer, self.recurrences, self.leaves = writer, recurrences, LeafSteps(writer, recurrences, barred)
        self._facts: dict[int, Fact] = {}  # those in scope, by the numbers of their formulas
        self._premises: list[Fact] = []
        self._general: list[Fact] = []
        self._points: list[Term] = []  # at which the general facts are used in any case

    @property
    def premises(self) -> list[Term]:
        return [fact.formula for fact in self._premises]

    @property
    def facts(self) -> list[Fact]:
        return list(self._facts.values())

    @property
    def general_facts(self) -> list[Fact]:
        return list(self._general)

    def add(self, fact: Fact, is_premise: bool = True) -> None:
        """Each operand of a conjunction counts by itself, and `exists` gets its witness."""
        for part in conjuncts(fact.formula):
            own = self._facts[self.writer.rules.number(part)] = (
                fact if part is fact.formula else self.writer.logic(part, fact)
            )
            if part.op is Op.EXISTS and is_premise:
                self.witness(own)
            elif part.op is Op.IN and is_premise and definition(part):
                facts = [own]
                self.add(self.writer.logic(self._unfolded(part, facts), *facts))
            elif is_premise and part.op is Op.FORALL:
                self._general.append(own)
            elif is_premise and is_for_a_leaf(part) and part is not truth(True) and own not in self._premises:
                self._premises.append(own)

    def remark(self, reason: str, fact: Fact) -> Fact:
        """Repeat the fact, for an explanation to find."""
        return self.writer.logic(fact.formula, fact, reason=STEP + reason)

    def forget(self, is_idle: Callable[[Term], bool]) -> None:
        """These premises would only burden a leaf."""
        self._premises = [fact for fact in self._premises if not is_idle(fact.formula)]

    def witness(self, fact: Fact) -> Term:
        """Name what the fact says to exist, and add what it says of that."""
        name = self.writer.new("w1", fact.formula.args[0].sort)
        self.add(self.writer.logic(at(fact.formula, name), fact, self.writer.take(fact.formula, name)))
        return name

    @contextmanager
    def aside(self) -> Iterator[None]:
        """What is added meanwhile is forgotten afterwards."""
        saved = dict(self._facts), list(self._premises), list(self._general), list(self._points)
        try:
            yield
        finally:
            self._facts, self._premises, self._general, self._points = saved

    def apply(self, use: Use, is_premise: bool = True) -> Fact:
        """Show the lemma's premises, and add its conclusion."""
        *needed, conclusion = use.formula.args if use.formula.op is Op.IMPLIES else [use.formula]
        shown = [self.show(premise) for premise in needed]
        fact = self.writer.logic(conclusion, *use.write(self.writer), *shown, reason=STEP + use.theorem.name)
        self.add(fact, is_premise or conclusion.op is Op.EXISTS)
        return fact

    def use(self, general: Fact, values: Sequence[Term]) -> None:
        """Add a general fact at these values, with its plain numbers worked out. Its guards stay, as premises."""
        body, guards, facts = general.formula, [], [general]
        for value in values:
            while body.op is Op.IMPLIES:
                guard, body = body.args
                guards.append(guard)
            facts.append(self.writer.instance(body, value))
            body = at(body, value)
        body = self._unfolded(provided(all_of(guards), body), facts)
        self.add(self.writer.logic(self._worked_out(body, facts), *facts, reason=STEP + "instance"))

    def _worked_out(self, formula: Term, facts: list[Fact]) -> Term:
        numbers, truths = dict[Term, Term](), dict[Term, Term]()
        covered = set[Term]()
        for part in reversed(subterms(formula)):
            if part.args and part not in covered and (value := plain_value(part, self.writer.budget)) is not None:
                (numbers if part.sort == NUMBER else truths)[part] = value
                covered.update(subterms(part))
        computed = [atom if value.data else negated(atom) for atom, value in truths.items()]
        if computed := [*computed, *(equal(*pair) for pair in numbers.items())]:
            facts.append(self.computed(joined(Op.AND, computed)))
        change = rewriting(formula := replaced(formula, truths), numbers)
        facts += change.write(self.writer)
        formula = replaced(formula, numbers)
        while formula.op is Op.IMPLIES and formula.args[0] is truth(True):
            formula = formula.args[1]
        return formula

    def _unfolded(self, formula: Term, facts: list[Fact]) -> Term:
        """Without such atoms as `x in R`, which a leaf cannot read. The facts that say so are added to the list."""
        if formula.op in CONNECTIVES:
            return with_args(formula, [self._unfolded(part, facts) for part in formula.args])
        if formula.op is Op.IN and (use := definition(formula)):
            facts += use.write(self.writer)
            return self._unfolded(use.formula.args[1], facts)
        return formula

    def link(self, term: Term, values: Mapping[Term, Term]) -> None:
        """Add that the term stays the same if these parts of it are equal to those."""
        change = rewriting(term, dict(values))
        self.add(self.writer.logic(change.formula, *change.write(self.writer)))

    def computed(self, formula: Term) -> Fact:
        """That a formula without free names has a value and holds, by evaluation."""
        statement = Statement(formula, recurrences=sequences_in(formula, self.recurrences))
        fact = self.writer.proved(statement, {"rule": "finite"})
        return self.writer.logic(fact.formula.args[1], fact)

    def by_induction(self, name: Term, claim: Term, finish: Callable[[Term, Term | None], Fact]) -> Fact:
        """That it holds at each natural number. `finish` gets the claim at 0, or at a successor and the number."""
        axiom = known("induction").at(p=make(Op.LAMBDA, name, claim))
        (base, step), conclusion = axiom.formula.args[0].args, axiom.formula.args[1]
        with self.aside():
            first = finish(base, None)
        later = self.opening(step, lambda goal: finish(goal, self._points[-1]), only_once=True)
        return self.writer.logic(conclusion, first, later, *axiom.write(self.writer), reason=STEP + "induction")

    def can(self, formula: Term) -> bool:
        """Whether it follows from the premises with little work."""
        return self.leaves.can(self._premises, formula, _WORK_OF_A_GUARD * 2)

    def show(self, formula: Term, values: Sequence[Term] = ()) -> Fact:
        """The first of the `values` is the witness for `exists`. Otherwise the general facts are used at them."""
        if fact := self._facts.get(self.writer.rules.number(formula)):
            return fact
        if formula.op is Op.EXISTS and values:
            body = self.show(at(formula, values[0]))
            return self.writer.logic(formula, body, self.writer.instance(formula, values[0]))
        if formula.op is Op.AND:
            with self.aside():
                parts = []
                if is_for_a_leaf(formula):
                    self._use_general_facts(formula, values)
                for part in formula.args:  # each guards the next
                    parts.append(self.show(part, values))
                    self.add(parts[-1], is_premise=part.op is not Op.FORALL)
                return self.writer.logic(formula, *parts)
        if is_for_a_leaf(formula):
            return self._by_the_leaf(formula, values)
        if formula.op in (Op.IN, Op.NOT) and (plain := self._unfolded(formula, facts := list[Fact]())) is not formula:
            return self.writer.logic(formula, self.show(plain, values), *facts)
        if formula.op in (Op.FORALL, Op.IMPLIES):
            return self.opening(formula, lambda inner: self.show(inner, values), only_once=True)
        raise GaveUp("a premise of a lemma is not known")

    def opening(self, formula: Term, finish: Callable[[Term], Fact], only_once: bool = False) -> Fact:
        """Fix the names of `forall`, assume the premises and what is denied, and let `finish` show the rest."""
        if formula.op not in (Op.FORALL, Op.IMPLIES, Op.NOT):
            return finish(formula)
        names, goal = [], formula
        if goal.op is Op.FORALL:
            names.append(self.writer.new(goal.args[0].data, goal.args[0].sort))
            goal = at(goal, names[0])
        assumed = []
        while goal.op is Op.IMPLIES:
            assumed.append(goal.args[0])
            goal = goal.args[1]
        if goal.op is Op.NOT and not only_once:
            assumed, goal = [*assumed, goal.args[0]], truth(False)
        if names:
            with self.writer.block(names) as block, self.aside():
                self._points += names
                self.writer.logic(at(formula, names[0]), self._under(assumed, goal, finish, only_once))
            return self.writer.logic(formula, block.fact)
        return self.writer.logic(formula, self._under(assumed, goal, finish, only_once))

    def _under(self, assumed: list[Term], goal: Term, finish: Callable[[Term], Fact], only_once: bool) -> Fact:
        with self.writer.block([], joined(Op.AND, assumed)) as block, self.aside():
            self.add(block.fact)
            self.writer.logic(goal, finish(goal) if only_once else self.opening(goal, finish))
        return block.fact

    def _by_the_leaf(self, formula: Term, values: Sequence[Term]) -> Fact:
        if denial := self._clash():
            return self.writer.logic(formula, *denial)
        with self.aside():
            self._use_general_facts(formula, values)
            self._link_equal_arguments(formula)
            return self.conclude(formula)

    def conclude(self, formula: Term, work: float = WORK_OF_A_STEP) -> Fact:
        """From the premises as they stand."""
        return self.leaves.derive(self._premises, formula, work)

    def _clash(self) -> list[Fact]:
        denied = (fact for fact in self._facts.values() if fact.formula.op is Op.NOT)
        pairs = ([fact, self._facts.get(self.writer.rules.number(fact.formula.args[0]))] for fact in denied)
        return next(([fact, other] for fact, other in pairs if fact and other), [])

    def _use_general_facts(self, formula: Term, values: Sequence[Term]) -> None:
        """At the names that were fixed, and at the arguments of the sequences in play, where their guards hold."""
        done: set[tuple[Fact, Term]] = set()
        for is_first_pass in True, False:
            points = [each.args[1] for each in _applications([formula] if is_first_pass else self.premises)]
            points = [*values, *self._points, *points] if is_first_pass else list(filter(self.leaves.is_opaque, points))
            for point in dict.fromkeys(points):
                for general in [each for each in self._general if (each, point) not in done]:
                    done.add((general, point))
                    self.use_where_it_applies(general, point)

    def use_where_it_applies(self, general: Fact, point: Term) -> None:
        body, facts = at(general.formula, point), list[Fact]()
        plain = [fact for fact in self._premises if not _applications([fact.formula]) or point.op is Op.APPLY]
        while body.op is Op.IMPLIES and (point.op is Op.APPLY or not _applications(body.args[:1])):
            try:
                guard = self._unfolded(body.args[0], facts)
                facts.append(
                    self._facts.get(self.writer.rules.number(guard))
                    or self.leaves.derive(plain, guard, _WORK_OF_A_GUARD)
                )
            except GaveUp:
                self.writer.budget.check(0)
                return
            body = body.args[1]
        self.add(self.writer.logic(body, general, self.writer.instance(general.formula, point), *facts))

    def _link_equal_arguments(self, formula: Term) -> None:
        """A leaf takes `a[n + 1 - 1]` and `a[n]` for two numbers."""
        for one, other in combinations(_applications([formula, *self.premises]), 2):
            (sequence, index), (same, its_index) = one.args, other.args
            if sequence is same and gap(index, its_index) == 0:
                self.link(one, {index: its_index})


def _applications(formulas: Sequence[Term]) -> list[Term]:
    terms = (term for formula in formulas for term in closed(formula))
    return list(dict.fromkeys(term for term in terms if term.op is Op.APPLY and term.args[1].sort == NUMBER))
