"""The blocks of a proof: what each assumes, and what stands of it once it has ended."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from prover.kernel.definedness import all_of, provided
from prover.methods.instances.citations import Instance
from prover.methods.instances.matching import at
from prover.methods.writing import Fact
from prover.proofs.steps.collecting import Ended, collected
from prover.proofs.steps.routine import all_shown
from prover.proofs.steps.workshop import Given, Role, Trail
from prover.proofs.walk.chains import is_link, sides_of
from prover.proofs.walk.covering import cover
from prover.proofs.walk.induction import Induction, whole_value
from prover.proofs.walk.lines import Lines
from prover.proofs.walk.records import Record, Topic
from prover.proofs.walk.scope import Scope
from prover.proofs.walk.values import by_any_means
from prover.syntax.written.formulas import domain_guards
from prover.syntax.written.outline import Step
from prover.terms.nodes import Op, Term, equal, for_all, implies, in_domain, joined, make, numeral, truth
from prover.terms.statement import Domain
from prover.terms.walk import conjuncts, free_in


class Blocks(Lines):
    induction: Induction | None = None
    missing = ""  # what keeps the bases and the step from making an induction

    def block(self, scope: Scope, steps: Sequence[Step]) -> None:
        at_place = 0
        while at_place < len(steps):
            run = _run_at(steps, at_place)
            at_place += len(run)
            first = run[0]
            if first.kind == "link" and not first.error:
                self._chain(scope, run)
            elif first.kind == "case":
                self._cases(scope, run)
            elif first.kind in ("base", "step") and self.induction:
                self._induction(scope, run, self.induction)
            else:
                self._single(scope, first)

    def _single(self, scope: Scope, step: Step) -> None:
        if step.error:
            self._unread(scope, step)
        elif step.kind == "start":
            self.records.append(Record(step.line, step))
        elif step.kind == "part":
            self.records.append(Record(step.line, step))
            self.block(scope, step.inner)
        elif step.kind == "take":
            self._take(scope, step)
        elif step.kind in ("assume", "fix"):
            self._suppose(scope, step)
        else:
            self._with_new_names(scope, [step])
            self._grant_its_start(scope, step)
            self.line(scope, step)

    def _chain(self, scope: Scope, steps: Sequence[Step]) -> None:
        self._with_new_names(scope, steps)
        self._grant_its_start(scope, steps[0])
        self.chain(scope, steps)

    def _grant_its_start(self, scope: Scope, first: Step) -> None:
        """The start of a bare chain is taken to have a value, also where the whole chain is one line."""
        if self.is_bare and first.formula and is_link(start := conjuncts(first.formula)[0]):
            left = sides_of(start)[0]
            self.has_a_value(scope, equal(left, left), is_taken_so=True)

    is_bare = False  # there is no theorem, so names and conditions come with the lines

    def _with_new_names(self, scope: Scope, steps: Iterable[Step]) -> None:
        """A name that no line introduces stands for anything in its domain."""
        for step in steps:
            scope.domains |= {name.data: domain for name, domain in step.names.items() if domain}
            if (guard := self._guards(step.names.items())) is not truth(True):
                scope.add(self.granted(guard, Role.EVIDENT))
            for condition in step.conditions:
                self.has_a_value(scope, condition, is_taken_so=True)
                scope.add(self.granted(self.shop.core(condition), Role.HYPOTHESIS), condition, is_granted=True)

    def _unread(self, scope: Scope, step: Step) -> None:
        self.records.append(Record(step.line, step, error=step.error))
        scope.is_doubtful |= step.may_assume
        if step.formula is not None and not step.inner:
            self._with_new_names(scope, [step])
            self.has_a_value(scope, step.formula, is_taken_so=True)
            scope.add(self.granted(self.shop.core(step.formula)), step.formula, is_granted=True)
        elif step.inner:
            inner = scope.inner(step.names)
            inner.is_doubtful = True
            with self.writer.block([]):
                self._with_new_names(inner, [step])
                self.block(inner, step.inner)
                self.writer.grant(truth(True))
        self.writer.has_granted = True

    # Assumptions

    def _guards(self, names: Iterable[tuple[Term, Domain | None]]) -> Term:
        names = list(names)
        return all_of([*(self.shop.translation.within(name) for name, _ in names), *domain_guards(names)])

    def _suppose(self, scope: Scope, step: Step) -> None:
        def assuming(outer: Scope) -> None:
            if step.formula is None:
                self.records.append(Record(step.line, step))
                self.block(outer, step.inner)
                return
            before = replace(outer, premises=list(outer.premises))
            failure = None if self.has_a_value(outer, step.formula) else self.failure("value", before, step.formula)
            self.records.append(Record(step.line, step, failure=failure))
            self.under(outer, step.formula, lambda inner: self.block(inner, step.inner))

        self._fixing(scope, list(step.names.items()), assuming)

    def _fixing(self, scope: Scope, names: list[tuple[Term, Domain | None]], fill: Callable[[Scope], None]) -> None:
        if not names:
            fill(scope)
            return
        (name, domain), others = names[0], names[1:]
        inner, guard = scope.inner({name: domain}), self._guards([(name, domain)])
        with self.writer.block([name], None if guard is truth(True) else guard) as block:
            if guard is not truth(True):
                inner.assume(Given(guard, Role.EVIDENT, block.fact.place), None)
            self._fixing(inner, others, fill)
            body = self._gathered(inner)
        blocks = tuple(inner.own_blocks)
        if guard is not truth(True):
            blocks = (Ended(implies(guard, body), blocks),)
        self._ended(scope, block.fact.formula, block.fact.place, blocks)
        guards = all_of(domain_guards([(name, domain)]))
        scope.take_over(inner, lambda stated: for_all([name], provided(guards, stated)))

    def under(self, scope: Scope, stated: Term, fill: Callable[[Scope], None]) -> None:
        """The assumption is known to have a value."""
        inner, assumption = scope.inner(), self.shop.core(stated)
        with self.writer.block([], assumption) as block:
            inner.assume(Given(assumption, Role.HYPOTHESIS, block.fact.place), stated)
            fill(inner)
            self._gathered(inner)
        self._ended(scope, block.fact.formula, block.fact.place, tuple(inner.own_blocks))
        scope.take_over(inner, partial(implies, stated))

    def _gathered(self, scope: Scope, lines: Sequence[Given] | None = None) -> Term:
        """Writes the conjunction of the block's facts as its last line."""
        lines = scope.own if lines is None else lines
        formula = all_of(line.formula for line in lines)
        self.writer.joining(formula, lines)
        return formula

    def _ended(self, scope: Scope, formula: Term, place: int, inner: tuple[Ended, ...]) -> None:
        line = Given(formula, Role.LINE, place)
        scope.add(line)
        scope.add_block(Ended(formula, inner, (line,)))

    # Witnesses

    def _take(self, scope: Scope, step: Step) -> None:
        assert step.formula is not None
        names, stated = list(step.names), step.existence or step.formula
        for name in reversed(names) if step.existence is None else ():
            stated = make(Op.EXISTS, name, stated)
        line, is_granted = self.claim(scope, step, stated, "witness")
        if not names:
            scope.add(line, stated, is_granted)
            self.block(scope, step.inner)
            return
        scope.add(line, None)
        if is_granted:
            scope.grant(stated)
        self._with_witnesses(scope, line, step, names)

    def _with_witnesses(self, scope: Scope, existence: Given, step: Step, names: list[Term]) -> None:
        name, inner = names[0], scope.inner(step.names)
        quantified = next(part for part in conjuncts(existence.formula) if part.op is Op.EXISTS)
        with self.writer.block([]) as block:
            taken = self.writer.take(quantified, name)
            body = at(quantified, name)
            place = self.writer.logic(body, *existence.write(self.writer), taken).place
            line = Given(body, Role.HYPOTHESIS, place)
            # The witness says all that its existence does, which would only get a second witness in later steps.
            standing = replace(inner.standing, facts=inner.standing.facts.without(quantified))
            inner.standing = standing.with_line(line, None if names[1:] else step.formula)
            inner.own.append(line)
            if names[1:]:
                self._with_witnesses(inner, line, step, names[1:])
            elif step.formula:
                inner.premises.append(step.formula)
                inner.hints.append(step.formula)
                self.has_a_value(inner, step.formula)
                self.block(inner, step.inner)
            about, others = (
                [each for each in inner.own if (name in free_in(each.formula)) == wanted] for wanted in (True, False)
            )
            exists = make(Op.EXISTS, name, self._gathered(inner, about))
            lines = [*about, *others]
            witnessed = self.writer.instance(exists, name)
            self.writer.joining(all_of([exists, *(each.formula for each in others)]), lines, witnessed)
        whole = Given(block.fact.formula, Role.LINE, block.fact.place)
        scope.add(whole)
        scope.add_block(Ended(exists, tuple(b for b in inner.own_blocks if name in free_in(b.formula)), (whole,)))
        for ended in (each for each in inner.own_blocks if name not in free_in(each.formula)):
            scope.add_block(replace(ended, trail=(whole,)))

        def for_some(stated: Term) -> Term:
            is_about = step.formula and name in free_in(stated)
            return make(Op.EXISTS, name, all_of([step.formula or stated, stated])) if is_about else stated

        scope.take_over(inner, for_some)

    # Cases

    def _cases(self, scope: Scope, steps: Sequence[Step]) -> None:
        first_record, before = len(self.records), replace(scope, premises=list(scope.premises))
        for step in steps:
            self._unread(scope, step) if step.error else self._suppose(scope, step)
        if any(step.error or step.formula is None for step in steps):
            return
        stated = [_for_some(step) for step in steps]
        either = joined(Op.OR, stated)
        formula = self.shop.core(either)

        def find() -> Trail | None:
            trail = cover(before.standing, stated)
            return self.by_search(before, either, formula) if trail is None else trail

        line = self.shown(formula, find)
        if line is None and self.records[first_record].is_in_order:
            self.records[first_record] = Record(steps[0].line, steps[0], failure=self.failure("cover", before, either))
        if line is None:
            scope.grant(either)
        line = line or self.granted(formula)
        scope.add(line)
        if len(steps) > 1:
            scope.add_block(Ended(formula, (), (line,)))

    # Inductions

    def _induction(self, scope: Scope, steps: Sequence[Step], induction: Induction) -> None:
        values = {id(step): whole_value(step.formula.args[1]) for step in steps if step.formula and not step.error}
        bases: dict[int, Given] = {}
        starts = [value for value in values.values() if value is not None] or [induction.least or 0]
        following = None
        for step in steps:
            if step.error:
                self._unread(scope, step)
            elif (value := values.get(id(step))) is not None:
                bases[value] = self._base(scope, step, induction, value)
            else:
                following = self._step(scope, step, induction, min(starts), max(starts))
        self.missing = _missing(induction, sorted(bases), following is not None)
        is_unbroken = bases and max(bases) - min(bases) == len(bases) - 1
        if following and is_unbroken and (self.rules.search or not self.missing):
            formula, trail = induction.conclusion(scope.standing.facts, bases, following)
            line = self.shown(formula, lambda: trail) or self.granted(formula)
            body = formula.args[1]
            scope.add(line)
            scope.add_block(Ended(formula, (Ended(body, (Ended(body.args[1]),)),), (line,)))

    def _base(self, scope: Scope, step: Step, induction: Induction, value: int) -> Given:
        name, number = induction.name, numeral(value)
        domain: Domain = "N" if value >= 0 else "Z"
        inner, guard = scope.inner({name: domain}), make(Op.AND, in_domain(name, domain), equal(name, number))
        with self.writer.block([name], guard) as block:
            inner.assume(Given(guard, Role.EVIDENT, block.fact.place), None)
            inner.premises.append(equal(name, number))
            inner.hints.append(equal(name, number))
            self._to_its_claim(inner, step, "base", induction, number)
        whole, facts = Given(block.fact.formula, Role.LINE, block.fact.place), scope.standing.facts
        trail = all_shown([(whole, Instance(whole.formula, number)), facts.show(in_domain(number, domain))])
        return self.shown(induction.at(number), lambda: trail) or self.granted(induction.at(number))

    def _step(self, scope: Scope, step: Step, induction: Induction, first: int, last: int) -> Given:
        name = induction.name
        domain: Domain = "N" if last >= 0 else "Z"
        bound, (stated, hypothesis) = make(Op.GE, name, numeral(last)), induction.hypothesis(first)
        inner, guard = scope.inner({name: domain}), make(Op.AND, in_domain(name, domain), bound)
        with self.writer.block([name], make(Op.AND, guard, hypothesis)) as block:
            inner.assume(Given(guard, Role.EVIDENT, self.writer.logic(guard, block.fact).place), bound)
            self._assume_for_induction(inner, stated, hypothesis, block.fact)
            self.step_claim = self.shop.core(induction.stated_at(induction.following)), inner.standing
            self._to_its_claim(inner, step, "step", induction, induction.following)
            self.step_claim = None
        return Given(block.fact.formula, Role.LINE, block.fact.place)

    def _assume_for_induction(self, scope: Scope, stated: Term, hypothesis: Term, assumption: Fact) -> None:
        """That the claim has a value is no use of the hypothesis."""
        values = self.shop.has_a_value(stated) if stated.op is not Op.BIG_AND else truth(True)
        scope.standing = scope.standing.with_line(
            Given(values, Role.EVIDENT, self.writer.logic(values, assumption).place)
        )
        scope.assume(Given(hypothesis, Role.INDUCTION, self.writer.logic(hypothesis, assumption).place), stated)

    def _to_its_claim(self, scope: Scope, step: Step, topic: Topic, induction: Induction, value: Term) -> None:
        """A base or a step is judged with its own lines granted, and is reported at its first line."""
        place, start = len(self.records), scope.standing
        self.records.append(Record(step.line, step))
        self.block(scope, step.inner)
        stated, before = induction.stated_at(value), replace(scope, premises=list(scope.premises))
        has_a_value, goal = self.has_a_value(scope, stated), induction.holds_at(value)

        def find() -> Trail | None:
            standing = scope.standing
            if topic == "step" and not self.rules.search:
                own = standing.only(lambda line: line.role is not Role.INDUCTION)
                trail = collected(own.facts, own.blocks, goal)
                if trail is not None or collected(start.facts, start.blocks, goal) is not None:
                    return trail
            trail = collected(standing.facts, standing.blocks, goal)
            return self.by_search(scope, stated, goal) if trail is None else trail

        line = self.shown(goal, find) if has_a_value else None
        if line is None:
            failure = self.failure(topic, before, stated)._replace(steps=step.inner)
            self.records[place] = Record(step.line, step, failure=failure)
        line = line or self.granted(goal)
        whole = induction.at(value)
        needs = induction.has_a_value_at(value)
        if not self.shown(whole, lambda: all_shown([(line,), by_any_means(scope.standing.facts, needs)])):
            self.granted(whole)


def _run_at(steps: Sequence[Step], place: int) -> list[Step]:
    """The steps that are judged together: a chain, cases side by side, or the blocks of an induction."""
    first = steps[place]
    if first.kind == "link" and not first.error:
        is_further = (step.kind == "link" and not step.error and not step.opens_a_chain for step in steps[place + 1 :])
    elif first.kind in ("case", "base", "step"):
        kinds = ("case",) if first.kind == "case" else ("base", "step")
        is_further = (step.kind in kinds for step in steps[place + 1 :])
    else:
        return [first]
    goes_on, further = next(groupby(is_further), (False, ()))
    return list(steps[place : place + 1 + (len(list(further)) if goes_on else 0)])


def _for_some(case: Step) -> Term:
    """A new name in a case stands for whatever value fits."""
    assert case.formula is not None
    stated = joined(Op.AND, [*domain_guards(case.names.items()), case.formula])
    for name in reversed(case.names):
        stated = make(Op.EXISTS, name, stated)
    return stated


def _missing(induction: Induction, bases: Sequence[int], has_a_step: bool) -> str:
    name, least = induction.name.data, induction.least
    if least is None:
        return f"An induction needs a least value of `{name}`, and the theorem has none."
    wanted = range(min([least, *bases]), max([least, *bases]) + 1)
    if holes := [value for value in wanted[:1000] if value not in bases]:
        start = f"The theorem starts at {name} = {least}, and the" if holes[0] == least and bases else "The"
        return f"{start} base {name} = {holes[0]} is missing."
    return "" if has_a_step else f"The step from {name} to {name} + 1 is missing."
