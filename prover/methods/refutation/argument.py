"""Proves that a statement fails at an example.

The window says which parts of the failure hold, and finds the witnesses. What is then finite is evaluated, and the rest
is proved by instances.
"""

from collections.abc import Generator, Iterator
from itertools import islice

from prover.base.budget import Budget
from prover.base.errors import GaveUp
from prover.kernel.arithmetic import Undefined
from prover.kernel.core import failure_at
from prover.kernel.definedness import defined, is_total
from prover.kernel.evaluate import World
from prover.kernel.format2 import evidence_of
from prover.kernel.meaning import meaning, parts_of
from prover.kernel.proof import Example
from prover.methods.finding import Finding
from prover.methods.instances.attempts import Attempt, Plan
from prover.methods.instances.ground import Setting
from prover.methods.instances.matching import at
from prover.methods.instances.theorems import Use, proved
from prover.methods.refutation.examples import BREAKS, term_of
from prover.methods.refutation.window import Window, by_members
from prover.methods.writing import Writer
from prover.render.values import undefined_note
from prover.terms.nodes import CONNECTIVES, Op, Term, make, negated, truth
from prover.terms.sorts import NUMBER, bases
from prover.terms.statement import Statement
from prover.terms.walk import conjuncts, free_in, names_in, substitute

_STEPS = 50_000  # of one evaluation


class Argument:
    def __init__(self, statement: Statement, example: Example, budget: Budget) -> None:
        self._statement, self._example, self._budget = statement, example, budget
        self._failure = failure_at(statement, example)
        self._uses: list[Use] = []
        self._witnesses: list[tuple[Term, Term, str]] = []  # a quantifier, its value, and the reason of the line
        self._goals: list[Term] = []

    def guided(self, window: Window) -> Generator[None, None, Finding]:
        """For an example at which the failure seems true."""
        self._split(self._failure, True, window, is_claimed=True)
        notes = tuple(islice(self._undefined_notes(window), 1))
        return (yield from self._proof())._replace(notes=notes)

    def unguided(self) -> Generator[None, None, Finding]:
        self._goals.append(self._failure)
        return (yield from self._proof())

    def _split(self, formula: Term, holds: bool, window: Window, is_claimed: bool) -> None:
        """Collect facts from which it follows by logic that the formula holds, or that it does not."""
        self._budget.check()
        goal = formula if holds else negated(formula)
        if formula.op in CONNECTIVES:
            for part, its_value in _reasons(formula, holds, window):
                is_premise = formula.op is Op.IMPLIES and part is formula.args[0]
                self._split(part, its_value, window, is_claimed and not is_premise)
        elif formula.op is (Op.EXISTS if holds else Op.FORALL):
            found = next(window.decisive(formula, {}), None)
            if found is None:
                raise GaveUp("a witness was not found")
            value = term_of(found, formula.args[0].sort)
            self._witnesses.append((formula, value, BREAKS if is_claimed else "instance"))
            self._split(at(formula, value), holds, window, is_claimed)
        elif formula.op is not Op.TRUTH and not self._evaluates(goal):
            if use := by_members(formula):
                self._uses.append(use)
                self._split(use.formula.args[1], holds, window, is_claimed)
            else:
                self._goals.append(goal)

    def _undefined_notes(self, window: Window) -> Iterator[str]:
        """If the statement fails for lack of a value, a note for each part that has none."""
        claim = conjuncts(self._failure)[-1].args[0]  # that the goal is defined, and then the goal
        if defined(self._statement.goal) is truth(True) or claim.op is not Op.AND or window.value(claim.args[0]):
            return
        values = {quantifier.args[0]: value for quantifier, value, _ in self._witnesses} | dict(self._example.values)
        for term in self._statement.terms:
            if not free_in(term) <= values.keys():
                continue
            if term.op is Op.CARD or (term.op in (Op.SUM, Op.PRODUCT) and len(term.args) == 3):
                is_finite = make(Op.FINITE, term.args[0 if term.op is Op.CARD else 1])
                if NUMBER in bases(is_finite.args[0].sort) and not window.value(substitute(is_finite, values)):
                    yield undefined_note(term, "the set is infinite; a hypothesis with `finite` guards it")
            if not is_total(term):
                try:
                    World({}, window.budget, self._statement.recurrences).value(substitute(term, values))
                except Undefined as undefined:
                    yield undefined_note(term, str(undefined))
                except GaveUp:
                    window.budget.check(0)
        yield undefined_note(None)

    def _evaluates(self, goal: Term) -> bool:
        """If the evaluator finds the goal true, keep that as a fact."""
        recurrences = self._statement.recurrences
        try:
            if not World({}, self._budget.share(work=_STEPS), recurrences).value(goal):
                return False
        except (GaveUp, Undefined):
            self._budget.check(0)
            return False
        statement = Statement(goal, recurrences=recurrences)
        claim = parts_of(statement).claim  # the meaning may word a goal with bound variables otherwise
        if statement.subject == "logic" or not (claim is goal or (claim.op is Op.AND and goal in claim.args)):
            return False
        self._uses.append(proved("arithmetic", statement, {"rule": "finite"}).at())
        return True

    def _proof(self) -> Generator[None, None, Finding]:
        statement, goals = self._statement, list(dict.fromkeys(self._goals))
        taken = names_in(meaning(statement), self._failure, *goals)
        attempts = [Attempt(goal, Plan(), Setting(taken, (), statement.all_recurrences)) for goal in goals]
        for attempt in reversed(attempts):  # the claim comes last, and is the likeliest to resist
            yield from attempt.search(self._budget)
        writer = Writer(statement, self._budget)
        writer.taken |= taken | {name.data for name in free_in(self._failure)}
        facts = [writer.instance(quantifier, value, reason=reason) for quantifier, value, reason in self._witnesses]
        facts += [fact for use in dict.fromkeys(self._uses) for fact in use.write(writer)]
        facts += [attempt.write(writer) for attempt in attempts]
        writer.logic(self._failure, *facts)
        method = "a counterexample and a proof" if self._example.values else "a proof of the opposite"
        return Finding("refuted", method, evidence_of(writer.proof(self._example)), "Z3")


def _reasons(formula: Term, holds: bool, window: Window) -> list[tuple[Term, bool]]:
    """The operands of a connective that give it this value, each with its own."""
    match formula.op, formula.args:
        case Op.NOT, (part,):
            return [(part, not holds)]
        case Op.ITE, (test, then, otherwise):
            passes = window.value(test)
            return [(test, passes), (then if passes else otherwise, holds)]
        case Op.IMPLIES, (premise, conclusion):
            wanted = [(premise, not holds), (conclusion, holds)]
        case Op.AND | Op.OR, parts:
            wanted = [(part, holds) for part in parts]
        case _:
            return [(part, window.value(part)) for part in formula.args]
    if holds == (formula.op is Op.AND):
        return wanted
    return [next((each for each in wanted[:-1] if window.value(each[0]) == each[1]), wanted[-1])]
