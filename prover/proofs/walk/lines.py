"""The steps of a proof that claim something: plain lines, links, and what a block must show at its end."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from prover.base.budget import SECOND, Budget, deadline
from prover.base.errors import GaveUp, OutOfTime, Rejected
from prover.base.faults import reraise_if_debugging
from prover.kernel.definedness import defined
from prover.kernel.evidence import Evidence
from prover.methods.instances.matching import Match
from prover.methods.instances.theorems import proved
from prover.proofs.steps import laws
from prover.proofs.steps.arithmetic import is_comparison
from prover.proofs.steps.judging import Judge, Standing, Way
from prover.proofs.steps.routine import all_shown
from prover.proofs.steps.workshop import Given, Role, Trail, Workshop
from prover.proofs.walk import chains
from prover.proofs.walk.checking import CheckingWriter
from prover.proofs.walk.records import Failure, Record, Topic
from prover.proofs.walk.scope import Scope
from prover.proofs.walk.values import by_any_means
from prover.syntax.passage import passages
from prover.syntax.tokens import command_word
from prover.syntax.written.outline import Step
from prover.terms.nodes import Op, Term, equal, make, negated, truth, var
from prover.terms.sorts import ELEMENT, NUMBER
from prover.terms.statement import Recurrence, Statement
from prover.terms.walk import conjuncts, free_in, subterms

_WORK_OF_A_STEP = 4 * SECOND

Search = Callable[[Statement, Budget], Evidence | None]


@dataclass(frozen=True)
class Rules:
    """How strictly a proof is read."""

    search: Search | None = None  # with this, the lines are hints, and a step may be as large as it can decide
    on_a_sheet: bool = False  # then the theorem may not be one step


class Lines:
    def __init__(
        self, theorem: Statement, recurrences: Mapping[str, Recurrence], shop: Workshop, rules: Rules, budget: Budget
    ) -> None:
        self.theorem, self.shop, self.rules, self.budget = theorem, shop, rules, budget
        self.writer = CheckingWriter(replace(theorem, recurrences=recurrences), budget)
        self.writer.taken = shop.taken
        self.records: list[Record] = []
        self.has_definitions = True
        self.whole_claim: Term | None = None  # of a problem on a sheet
        self.step_claim: tuple[Term, Standing] | None = None  # of an induction's step, and the scope at its start
        self.is_late = False

    def shown(self, formula: Term, find: Callable[[], Trail | None], role: Role = Role.LINE) -> Given | None:
        """The formula as a line in scope, if a trail is found and the kernel accepts it."""
        try:
            with deadline(self.budget if self.rules.search else self.budget.share(work=_WORK_OF_A_STEP)):
                trail = find()
                return None if trail is None else Given(formula, role, self.writer.step(formula, trail).place)
        except Rejected as reason:
            reraise_if_debugging(reason)
        except (GaveUp, RecursionError) as reason:
            self.is_late |= isinstance(reason, OutOfTime)
        return None

    def granted(self, formula: Term, role: Role = Role.LINE) -> Given:
        return Given(formula, role, self.writer.grant(formula).place)

    def failure(self, topic: Topic, scope: Scope, stated: Term, remark: str = "") -> Failure:
        obligation = None if scope.is_doubtful else self.obligation(scope, scope.premises, stated)
        return Failure(topic, stated, obligation, scope.standing, remark, self.is_late)

    def obligation(self, scope: Scope, premises: Sequence[Term], stated: Term) -> Statement:
        """That the premises imply the claim, in the universes that the theorem speaks of."""
        theorem = self.theorem
        bare = Statement(stated, tuple(premises), declarations=theorem.declarations, system=theorem.system)
        element = var("x", ELEMENT)
        setting = [make(Op.EXISTS, element, equal(element, element))] * (theorem.is_first_order > bare.is_first_order)
        called = {term.data for term in bare.terms if term.op is Op.CALL}
        recurrences = dict(self.shop.recurrences) if called else {}
        bare = replace(bare, conditions=(*setting, *premises), recurrences=recurrences, over_gf2=theorem.over_gf2)
        domains = {name.data: scope.domains.get(name.data, "R") for name in bare.variables if name.sort == NUMBER}
        return replace(bare, domains=domains)

    def by_search(self, scope: Scope, stated: Term, goal: Term) -> Trail | None:
        """Where the lines are only hints."""
        facts, blocks, search = scope.standing.facts, scope.standing.blocks, self.rules.search
        if search is None:
            return None
        for premises in dict.fromkeys([tuple(scope.hints), tuple(scope.premises)]):
            statement = self.obligation(scope, premises, stated)
            if evidence := search(statement, self.budget.sparing(0.5)):
                theorem = proved("a step", statement, evidence)
                use = theorem.use(Match(theorem.variables))
                needed = [use.formula.args[0], *map(self.shop.core, statement.premises)]
                if (trail := all_shown(by_any_means(facts, each, blocks) for each in needed)) is not None:
                    return (*trail, use)
        return facts.by_search(goal, facts) if blocks else None

    # Values

    def has_a_value(self, scope: Scope, stated: Term, is_taken_so: bool = False) -> bool:
        """Puts that in scope, if need be without proof."""
        formula = self.shop.has_a_value(stated)
        if formula is truth(True):
            return True
        standing = scope.standing

        def find() -> Trail | None:
            trail = by_any_means(standing.facts, formula, standing.blocks)
            return self.by_search(scope, _or_not(stated), formula) if trail is None else trail

        line = None if is_taken_so else self.shown(formula, find, Role.EVIDENT)
        scope.add(line or self.granted(formula, Role.EVIDENT))
        if line is None:
            scope.grant(defined(stated))
        return line is not None or is_taken_so

    # Claims

    def claim(self, scope: Scope, step: Step, stated: Term, topic: Topic = "claim") -> tuple[Given, bool]:
        """Judges and records a line. Returns it as a fact, which is not yet in scope, and whether it was granted."""
        before = replace(scope, premises=list(scope.premises))
        has_a_value = self.has_a_value(scope, stated)
        goal, found = self.shop.core(stated), list[Way]()
        judge = Judge(scope.standing, stated, self.has_definitions)

        def find() -> Trail | None:
            nonlocal topic
            trail = judge.way_by(step.reason) if step.reason else None
            if trail is None and (way := judge.way()):
                found.append(way)
                trail = way.trail
            if trail is not None and not self.rules.search and (fault := self._haste(scope, step, judge, trail)):
                topic = fault
                return None
            return self.by_search(scope, stated, goal) if trail is None else trail

        line = self.shown(goal, find) if has_a_value else None
        if line is None:
            self.records.append(
                Record(step.line, step, failure=self.failure(topic if has_a_value else "value", before, stated))
            )
        else:
            is_misnamed = step.reason and found and not self.rules.search
            self.records.append(Record(step.line, step, fitting=found[0].name if is_misnamed else ""))
        return line or self.granted(goal), line is None

    def _haste(self, scope: Scope, step: Step, judge: Judge, trail: Trail) -> Topic | None:
        """A step that is small may still do in one line what the whole block is there for."""
        if self.step_claim and step.kind == "claim":
            claim, start = self.step_claim
            own = {line for _, line in scope.standing.lines} - {line for _, line in start.lines}
            is_direct = own.isdisjoint(trail) and scope.standing.blocks == start.blocks
            is_direct = is_direct and not _shows_the_hypothesis(judge.goal, claim, start)
            if is_direct and self._amounts_to(start, judge.goal, claim) and Judge(start, judge.stated).way():
                return "at once"
        # The reader unfolds words, so in a chain that does the same, one link may be all that is left of the claim.
        may_unfold = step.kind == "link" and self.whole_claim and self._has_words
        if self.whole_claim and not may_unfold and _is_restated(judge.stated, self.whole_claim):
            bare = scope.standing.only(lambda line: line.role is not Role.LINE and line.place <= self.last_hypothesis)
            without_lemmas = Judge(replace(scope.standing, lemmas=()), judge.stated)
            if Judge(bare, judge.stated).way() and not without_lemmas.rests_on_own_lines():
                return "whole"
        return None

    @cached_property
    def _has_words(self) -> bool:
        return bool(self.theorem.written) or any(command_word(each) == "let" for each in passages(self.theorem.source))

    last_hypothesis = -1  # its place in the scope

    def _amounts_to(self, standing: Standing, formula: Term, claim: Term) -> bool:
        evident = standing.only(lambda line: line.role is Role.EVIDENT).facts
        if evident.shop.number(formula) == evident.shop.number(claim):
            return True
        ways = (evident.given(one).show(other) for one, other in ((formula, claim), (claim, formula)))
        return evident.show(claim) is None and all_shown(ways) is not None

    def line(self, scope: Scope, step: Step) -> None:
        assert step.formula is not None
        topic: Topic = "contradiction" if step.kind == "contradiction" else "claim"
        line, is_granted = self.claim(scope, step, step.formula, topic)
        scope.add(line, step.formula, is_granted)

    def chain(self, scope: Scope, steps: Sequence[Step]) -> None:
        """A link may use the scope, but not earlier links."""
        lines: list[tuple[Given, Term, bool]] = []
        for step in steps:
            assert step.formula is not None
            line, is_granted = self.claim(scope, step if steps[1:] else replace(step, kind="claim"), step.formula)
            lines.append((line, step.formula, is_granted))
        for line, stated, is_granted in lines:
            scope.add(line, stated, is_granted)
        links = [link for line, stated, _ in lines for link in chains.links_in(stated, line)]
        if len(links) > 1 and (ends := self._ends(scope, links)):
            scope.add(ends.line, ends.stated)

    def _ends(self, scope: Scope, links: Sequence[chains.Link]) -> chains.Link | None:
        so_far = links[0]
        for link in links[1:]:
            if (stated := chains.joined_link(so_far.stated, link.stated)) is None:
                return None
            pair, facts = (so_far, link), scope.standing.facts
            line = self.shown(self.shop.core(stated), partial(chains.transitivity, facts, pair, stated))
            if line is None:
                return None
            so_far = chains.Link(stated, line)
        return so_far


def _shows_the_hypothesis(formula: Term, claim: Term, start: Standing) -> bool:
    """Whether one side of the induction hypothesis is there to see, as it is not in the claim of the step."""
    shop = start.facts.shop
    hypotheses = [shop.core(stated) for stated, line in start.lines if line.role is Role.INDUCTION]
    for side in (side for each in hypotheses if is_comparison(each) for side in each.args):
        parts = {part for part in (side.args if side.op is Op.ADD else [side]) if free_in(part)}
        if parts <= set(subterms(formula)) and not parts <= set(subterms(claim)):
            return True
    return False


def _or_not(stated: Term) -> Term:
    """This holds wherever the formula has a value."""
    return make(Op.OR, stated, negated(stated))


def _is_restated(stated: Term, claim: Term) -> bool:
    key = laws.Rewriter().key
    turned = [make(Op.IFF, *claim.args[::-1])] if claim.op is Op.IFF else []
    return any(key(part) == key(each) for part in (stated, *conjuncts(stated)) for each in (claim, *turned))
