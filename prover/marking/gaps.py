"""Tells a beginner what is missing from a step that has no counterexample."""

from collections.abc import Iterator
from itertools import groupby, product

from prover.base.budget import current_budget
from prover.deciding.result import Result
from prover.marking.endings import what_is_left
from prover.proofs.spelling import Spelling
from prover.proofs.steps import definitions, reasons
from prover.proofs.steps.applications import Application, general_lines, of_library
from prover.proofs.steps.arithmetic import is_comparison
from prover.proofs.steps.facts import Tool
from prover.proofs.steps.inference import RULES
from prover.proofs.steps.judging import Standing
from prover.proofs.steps.laws import with_its_article
from prover.proofs.steps.shapes import atom_of, is_existential, is_universal
from prover.proofs.walk.records import Failure
from prover.proofs.writing.law_chain import law_chain
from prover.terms.nodes import Op, Term, numeral
from prover.terms.walk import subterms

HASTE = {
    "at once": "This is the whole claim of the step. Work it out from one side, and show where the hypothesis is used.",
    "whole": "This is the whole problem in one step. Prove it from the definitions or from other laws.",
}
_METHODS = {"induction": "an induction", "cases": "cases", "remainders": "cases on a remainder"}
_THEOREMS = {
    "the triangle inequality": Op.ABS,
    "the AM-GM inequality": Op.SQRT,
    "inclusion-exclusion": Op.CARD,
    "Euclid's lemma": Op.DIVIDES,
    "Gauss's lemma": Op.DIVIDES,
}
_MOST_NAMED = 3


def message(failure: Failure, result: Result, is_absurd: bool, spelling: Spelling) -> str:
    follows, claim, standing = result.verdict == "proved", failure.stated, failure.standing
    if failure.topic == "value":
        return "It could not be shown that every term here has a value. Say why, in a line above."
    if failure.topic == "cover":
        known = "These cases do cover everything" if follows else "It is not known whether these cases cover everything"
        return f"{known}. That takes more than one small step, so show it in a line above them."
    if failure.topic in ("qed", "base", "step"):
        subject = "The theorem" if failure.topic == "qed" else "Its claim"
        truth = f"{subject} {'is true' if follows else 'was neither proved nor refuted'}"
        return f"{failure.remark or what_is_left(failure, spelling)} {truth}{', though' if follows else ''}."
    if is_absurd:
        return (
            "This does not come from the lines above by a small step. Those cannot all hold, so no values can show a "
            "slip; if you have reached a contradiction, write `contradiction`."
        )
    opening = "This follows, but not in one small step." if follows else "This is no small step, and may not follow."
    advice = next(_advice(standing, claim, result, spelling), "") if standing else ""
    return f"{opening} {advice or 'Add the lines between.'}"


def _advice(standing: Standing, claim: Term, result: Result, spelling: Spelling) -> Iterator[str]:
    """The most useful first. What is not known to follow gets advice only on its form."""
    facts, follows = standing.facts, result.verdict == "proved"
    goal, atom = facts.shop.core(claim), atom_of(claim)
    if follows:
        yield from _by_laws(claim, result)
    if atom.op is Op.DIVIDES:
        divisor, number = atom.args
        form = "twice an integer" if divisor is numeral(2) else f"{spelling.quoted(divisor)} times an integer"
        yield f"First write {spelling.quoted(number)} as {form}{', and a remainder' * (atom is not claim)}."
    if follows:
        yield from _in_two_steps(standing, goal, spelling)
    if is_existential(claim):
        yield "Show the witness first: state the claim for one value."
    if is_universal(claim):
        yield "Start with `fix`, and show it for that one value."
    if claim.op is Op.SUBSET:
        yield f"Start with `fix` for a member of {spelling.quoted(claim.args[0])}."
    if follows:
        yield from _by_a_theorem(standing, goal)
        yield from (f"It seems to need {way}." for word, way in _METHODS.items() if word in (result.method or ""))
    if follows and _may_hide_a_square(standing, goal):
        yield "Try to write the difference of the two sides with squares, which are never negative."


def _by_laws(claim: Term, result: Result) -> Iterator[str]:
    if claim.op in (Op.IFF, Op.EQ) and result._statement.subject == "logic":
        path = law_chain(claim.args[0], claim.args[1], current_budget()) or []
        used = [with_its_article(law) for law, _ in groupby(law for _, law in path if law)]
        if 1 < len(used) <= _MOST_NAMED:
            yield f"One way is by {', then '.join(used)}. Give each a line."
        elif used:
            yield f"One way takes {len(path)} steps, of which the first is by {used[0]}."


def _in_two_steps(standing: Standing, goal: Term, spelling: Spelling) -> Iterator[str]:
    facts = standing.facts

    def name(tool: Tool) -> str:
        stated = (text for text, line in standing.lines if isinstance(tool, Application) and line.formula is tool.line)
        return next(map(spelling.quoted, stated), tool.name)

    tools = [*definitions.in_play(definitions.OF_SETS, facts, goal), *general_lines(facts), *RULES[:3]]
    for first, second in product(tools[:7], repeat=2):
        ready = first.prepared(facts.using(first), goal)
        if second.prepared(ready.using(second), goal).show(goal) is not None:
            yield f"It takes two steps: by {name(first)}, and {'again ' * (first is second)}by {name(second)}."


def _by_a_theorem(standing: Standing, goal: Term) -> Iterator[str]:
    """Only one that speaks of what the step does, and without which the step is not routine."""
    facts, operators = standing.facts, {term.op for term in subterms(goal)}
    for name, operator in _THEOREMS.items():
        if operator in operators and facts.show(goal) is None:
            if of_library(name, reasons.THEOREMS[name][1].split()).prepared(facts, goal).show(goal) is not None:
                yield f"If you may use {name}, give it as the reason."


def _may_hide_a_square(standing: Standing, goal: Term) -> bool:
    is_an_inequality = is_comparison(goal) and atom_of(goal).op is not Op.EQ
    has_a_square = any(term.op is Op.POW and term.args[1] is numeral(2) for term in subterms(goal))
    return is_an_inequality and has_a_square and not standing.facts.premises_for(goal)
