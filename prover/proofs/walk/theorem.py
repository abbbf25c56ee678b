"""A whole proof: the theorem's names and hypotheses come into scope, the steps follow, and `qed` collects."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from prover.base.budget import Budget, deadline
from prover.base.errors import GaveUp
from prover.kernel.definedness import all_of, provided
from prover.kernel.format2 import evidence_of
from prover.kernel.meaning import meaning, parts_of
from prover.methods.instances.citations import Instance
from prover.proofs.steps.applications import Citable
from prover.proofs.steps.collecting import collected
from prover.proofs.steps.judging import Standing
from prover.proofs.steps.routine import Routine, all_shown
from prover.proofs.steps.workshop import Given, Role, Trail, Workshop
from prover.proofs.walk.blocks import Blocks
from prover.proofs.walk.induction import Induction, lower_bound
from prover.proofs.walk.lines import Rules
from prover.proofs.walk.records import Failure, Record, Topic, Walk
from prover.proofs.walk.scope import Scope
from prover.proofs.walk.values import by_any_means
from prover.syntax.written.formulas import domain_guards
from prover.syntax.written.outline import Outline
from prover.terms.nodes import Op, Term, for_all, implies, joined, truth
from prover.terms.statement import Statement
from prover.terms.walk import conjuncts, free_in, names_in, substitute

Lemmas = Sequence[tuple[str, Citable]]


def walk(theorem: Statement | None, outline: Outline, lemmas: Lemmas, rules: Rules, budget: Budget) -> Walk:
    """Without a theorem, the outline is a bare chain. Past the time limit, the lines that are left are failures."""
    statement = theorem or _setting_of(outline)
    names = names_in(*(each.goal for each in outline.statements), *(lemma.formula for _, lemma in lemmas))
    unlimited = Budget()  # for the bookkeeping between the steps, each of which heeds the limit itself
    with deadline(unlimited):
        walker = _Walker(statement, outline.recurrences, Workshop(statement, outline.recurrences, names), rules, budget)
        walker.writer.budget = unlimited
        walker.shop.has_dots = outline.has_dots
        walker.has_definitions = outline.has_definitions or bool(statement.written)
        scope = Scope(Standing(Routine(walker.shop), lemmas=tuple(lemmas)), dict(statement.domains))
        walker.prove(scope, outline) if theorem else walker.bare(scope, outline)
    errors = [Record(line, error=error) for line, error in outline.errors]
    by_line = {
        record.line: record for record in reversed([*errors, *sorted(walker.records, key=lambda r: r.is_in_order)])
    }
    records, writer = [by_line[line] for line in sorted(by_line)], walker.writer
    if theorem is None or not all(record.is_in_order or record.fitting for record in records):
        return Walk(records, None)
    if writer.has_granted:  # every step is in order, but the kernel has rejected how they were joined
        return Walk([*records[:-1], Record(records[-1].line, failure=Failure("qed", theorem.claim, None))], None)
    return Walk(records, None if writer.cites_a_faulty_lemma else evidence_of(writer.proof()))


def _setting_of(outline: Outline) -> Statement:
    declarations = {name: each for line in outline.statements for name, each in line.declarations.items()}
    domains = {name: each for line in reversed(outline.statements) for name, each in line.domains.items()}
    claim = joined(Op.AND, [line.claim for line in outline.statements])
    return Statement(claim, domains=domains, recurrences=outline.recurrences, declarations=declarations)


class Task(NamedTuple):
    """The hypotheses are in scope from the start. What is left to show holds for all values of the general names."""

    hypotheses: list[Term]
    general: list[Term]
    bounds: list[Term]  # from below, on the name of an induction
    claim: Term


def task_of(
    theorem: Statement, general: Sequence[Term], induction: Term | None, has_a_value: Callable[[Term], Term]
) -> Task:
    hypotheses, claim = list(theorem.premises), theorem.claim
    while claim.op is Op.IMPLIES and (claim.data == "|-" or induction):
        hypotheses += claim.args[0].args if claim.args[0].data == "," else claim.args[:1]
        claim = claim.args[1]
    names = [*general, *([induction] if induction else [])]
    outside, bounds, inside = list[Term](), list[Term](), list[Term]()
    for part in (part for each in hypotheses for part in (conjuncts(each) if induction else [each])):
        if induction and lower_bound(part, induction) is not None and not inside:
            bounds.append(part)
        elif free_in(part).isdisjoint(names) and all(has_a_value(each) is truth(True) for each in inside):
            outside.append(part)
        else:
            inside.append(part)
    return Task(outside, names, bounds, implies(joined(Op.AND, inside), claim) if inside else claim)


class _Walker(Blocks):
    def bare(self, scope: Scope, outline: Outline) -> None:
        self.is_bare = True
        for premise in self.theorem.premises:
            scope.add(self.granted(self.shop.core(premise), Role.EVIDENT))
        self.block(scope, outline.steps)
        if outline.steps[1:] and all(step.kind == "claim" for step in outline.steps):
            if failure := self.records[0].failure:
                self.records[0] = self.records[0]._replace(failure=failure._replace(is_unlinked=True))

    def prove(self, scope: Scope, outline: Outline) -> None:
        """The general names get others in the outermost block, since the proof fixes them for itself."""
        theorem, parts = self.theorem, parts_of(self.theorem)
        if theorem.subject == "axioms":
            raise GaveUp("a written proof cannot be about points and lines")
        task = task_of(theorem, outline.general, outline.induction, self.shop.has_a_value)
        if outline.induction:
            self._plan_induction(task, outline.induction, outline.is_strong)
        renamed = {name: self.shop.new(name.sort) for name in task.general}
        given = substitute(parts.given, renamed)
        self.whole_claim = task.claim if self.rules.on_a_sheet else None
        with self.writer.block([renamed.get(name, name) for name in parts.names], given) as block:
            scope.assume(Given(given, Role.EVIDENT, block.fact.place), None)
            self._under_hypotheses(scope, task.hypotheses, lambda inner: self._body(inner, task, renamed, outline))
            whole = substitute(parts.claim, renamed)
            lines = (Given(given, Role.EVIDENT, block.fact.place), *scope.own)
            if self.writer.has_granted or not self.shown(whole, lambda: lines):
                self.granted(whole)
        self.writer.logic(meaning(theorem), block.fact)  # with its own names, under which later theorems cite it

    def _plan_induction(self, task: Task, name: Term, is_strong: bool) -> None:
        bounds = [lower_bound(each, name) or 0 for each in task.bounds] + [0] * (self.theorem.domains[name.data] == "N")
        others = task.general[:-1]
        guards = all_of(domain_guards((each, self.theorem.domains.get(each.data)) for each in others))
        claim = for_all(others, provided(guards, task.claim))
        self.induction = Induction(self.shop, name, claim, max(bounds, default=None), is_strong)
        self.missing = "The induction has no base and no step."

    def _under_hypotheses(self, scope: Scope, hypotheses: Sequence[Term], fill: Callable[[Scope], None]) -> None:
        if not hypotheses:
            self.last_hypothesis = len(self.writer._scope)
            fill(scope)
            return
        stated = hypotheses[0]
        is_declared = self.shop.core(stated) in self.shop.declared.values()
        self._is_defined &= self.has_a_value(scope, stated)
        inner, assumption = scope.inner(), self.shop.core(stated)
        with self.writer.block([], assumption) as block:
            is_implied = is_declared or (self.theorem.system and stated in self.theorem.system.axioms.values())
            line = Given(assumption, Role.EVIDENT if is_declared else Role.HYPOTHESIS, block.fact.place)
            inner.standing = inner.standing.with_line(line, None if is_declared else stated)
            inner.premises += [] if is_implied else [stated]
            inner.hints += [] if is_implied else [stated]
            self._under_hypotheses(inner, hypotheses[1:], fill)
            self._gathered(inner)
        scope.own.append(Given(block.fact.formula, Role.LINE, block.fact.place))

    _is_defined = True  # the theorem's hypotheses are known to have values

    def _body(self, scope: Scope, task: Task, renamed: dict[Term, Term], outline: Outline) -> None:
        self.block(scope, outline.steps)
        names = [*task.general[-1:], *task.general[:-1]] if self.induction else task.general
        guards = [all_of(domain_guards([(name, self.theorem.domains.get(name.data))])) for name in names]
        stated = provided(all_of(task.bounds), task.claim)
        parts = [self.shop.has_a_value(stated), self.shop.core(stated)]
        for name, guard in reversed(list(zip(names, guards, strict=True))):
            stated = for_all([name], provided(guard, stated))
            parts = [for_all([name], provided(guard, part)) if part is not truth(True) else part for part in parts]
        standing, (has_values, goal) = scope.standing, parts

        def claim() -> Trail | None:
            trail = collected(standing.facts, standing.blocks, goal)
            is_own = any(isinstance(line, Given) and line.role is Role.LINE for line in trail or ())
            if self.rules.on_a_sheet and not is_own and not self.records:
                return None
            return self.by_search(scope, stated, goal) if trail is None else trail

        def values() -> Trail | None:
            trail = by_any_means(standing.facts, has_values, standing.blocks)
            return self.by_search(scope, stated, has_values) if trail is None else trail

        lines = [self.shown(goal, claim)]
        lines += [self.shown(has_values, values)] if lines[0] and self._is_defined else [None]
        topic: Topic = "value" if lines[0] else "qed"
        failure = Failure(topic, task.claim, self.theorem, standing, self.missing, self.is_late, steps=outline.steps)
        self.records.append(Record(outline.last_line, failure=None if all(lines) else failure))
        scope.own = [*filter(None, lines)]
        for line in list(scope.own):
            scope.own.append(self._at_names(line, [renamed[name] for name in names]))
        self.writer.has_granted |= not all(lines)

    def _at_names(self, line: Given, values: Sequence[Term]) -> Given:
        """A general line at the names of the outermost block, under their guards."""
        formula, guards = line.formula, list[Term]()
        trail: Trail = (line,)
        for value in values if formula is not truth(True) else ():
            instance = Instance(formula, value)
            formula, trail = instance.formula.args[1], (*trail, instance)
            if formula.op is Op.IMPLIES and formula.args[0].op is Op.IN and formula.args[0].args[0] is value:
                if formula.args[0].args[1].op is Op.NUMBERS and value is not values[-1]:
                    guards.append(formula.args[0])
                    formula = formula.args[1]
        whole = provided(all_of(guards), formula)
        return self.shown(whole, lambda: all_shown([trail])) or self.granted(whole)
