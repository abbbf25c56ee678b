"""Steps of arithmetic in a proof of the core: a leaf proves a general claim, with letters for what it cannot read."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress

from prover.base.budget import SECOND
from prover.base.errors import GaveUp
from prover.kernel.definedness import defined, provided
from prover.kernel.evidence import Evidence
from prover.methods.general_facts import statement_of
from prover.methods.instances.shapes import replaced
from prover.methods.instances.unknowns import is_arithmetic, is_beyond_leaves, outermost
from prover.methods.numbers import induction
from prover.methods.plain_values import plain_value
from prover.methods.writing import Fact, Writer
from prover.terms.nodes import (
    CONNECTIVES,
    Op,
    Term,
    call_of,
    equal,
    for_all,
    joined,
    numeral,
    truth,
    var,
    with_args,
)
from prover.terms.statement import Recurrence, Statement
from prover.terms.walk import fold, free_in, free_variables, fresh_name, names_in, opened, subterms

WORK_OF_A_STEP = 3 * SECOND


class LeafSteps:
    def __init__(self, writer: Writer, recurrences: Mapping[str, Recurrence], barred: Collection[str]) -> None:
        self.writer, self.recurrences, self._barred = writer, recurrences, barred
        self.hidden: set[Term] = set()  # numbers that a leaf could read, but is to take for letters
        self._proofs: dict[tuple[Term, float], Evidence | None] = {}

    def can(self, premises: Sequence[Fact], formula: Term, work: float) -> bool:
        return self._evidence(self._as_a_claim(formula, premises)[0], work) is not None

    def general(self, formula: Term) -> Fact:
        """What a leaf makes of a closed formula: that it has a value and holds."""
        if (evidence := self._evidence(formula, WORK_OF_A_STEP)) is None:
            raise GaveUp("a step of arithmetic has no proof")
        return self.writer.proved(statement_of(formula, self.recurrences), evidence)

    def derive(self, premises: Sequence[Fact], formula: Term, work: float) -> Fact:
        if not is_for_a_leaf(formula):
            raise GaveUp("a claim goes beyond arithmetic")
        general, values, used = self._as_a_claim(formula, premises)
        if Statement(general).subject == "logic":  # it has nothing but truth values
            if plain_value(general, self.writer.budget) is not truth(True):
                raise GaveUp("a step of arithmetic has no proof")
            return self.writer.logic(formula, *used)
        if (evidence := self._evidence(general, work)) is None:
            raise GaveUp("a step of arithmetic has no proof")
        facts = [self.writer.proved(statement_of(general, self.recurrences), evidence)]
        if names := opened(facts[0].formula)[0]:
            facts.append(self.writer.instance(facts[0].formula, *(values.get(name, name) for name in names)))
        return self.writer.logic(formula, *used, *facts)

    def _as_a_claim(self, formula: Term, premises: Sequence[Fact]) -> tuple[Term, dict[Term, Term], list[Fact]]:
        """A closed formula with letters for what a leaf cannot read; what they stand for; and the premises in it."""
        # What always has a value goes first, where it guards the rest.
        used = sorted(self._linked(formula, premises), key=lambda fact: not _is_total(fact.formula, self.is_opaque))
        claim = provided(joined(Op.AND, [fact.formula for fact in used]), formula)
        claim = fold(
            claim, lambda term, args: equal(*[call_of(term)] * 2) if term.op is Op.HAS_VALUE else with_args(term, args)
        )
        letters: dict[Term, Term] = {}
        by_number, taken = dict[int, Term](), names_in(claim)
        for term in outermost(claim, self.is_opaque):
            letters[term] = by_number.setdefault(self.writer.rules.number(term), var(fresh_name("t", taken)))
            taken.add(letters[term].data)
        claim = replaced(claim, letters)
        return for_all(free_variables(claim), claim), {letter: term for term, letter in letters.items()}, used

    def _linked(self, formula: Term, premises: Sequence[Fact]) -> list[Fact]:
        """Those that share an unknown with the formula, or with one that does. Any may bear on a contradiction."""
        own = {fact: self._unknowns(fact.formula) for fact in premises}
        reached, before = self._unknowns(formula), None
        while reached != before:
            before, reached = reached, reached.union(*(names for names in own.values() if names & reached))
        return [fact for fact in own if formula is truth(False) or own[fact] & reached]

    def _unknowns(self, formula: Term) -> set[int]:
        opaque = list(outermost(formula, self.is_opaque))
        names = free_in(replaced(formula, dict.fromkeys(opaque, numeral(0))))
        return set(map(self.writer.rules.number, [*opaque, *names]))

    def _evidence(self, general: Term, work: float) -> Evidence | None:
        if (general, work) not in self._proofs:
            self._proofs[general, work] = None
            statement, budget = statement_of(general, self.recurrences), self.writer.budget
            with suppress(GaveUp):
                self._proofs[general, work] = induction.attempt(
                    statement, budget.share(work=work), None, self._barred
                ).evidence
            budget.check(0)
        return self._proofs[general, work]

    def is_opaque(self, number: Term) -> bool:
        return number in self.hidden or is_beyond_leaves(number)


def is_for_a_leaf(formula: Term) -> bool:
    if formula.op in CONNECTIVES:
        return all(map(is_for_a_leaf, formula.args))
    return formula.op is Op.TRUTH or is_arithmetic(formula)


def _is_total(formula: Term, is_opaque: Callable[[Term], bool]) -> bool:
    plain = replaced(formula, dict.fromkeys(outermost(formula, is_opaque), var("t")))
    return all(part.op is not Op.HAS_VALUE for part in subterms(plain)) and defined(plain) is truth(True)
