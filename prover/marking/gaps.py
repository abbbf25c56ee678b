"""Tells a beginner what is missing from a step that has no counterexample."""

from collections.abc import Iterator
from itertools import groupby, permutations

from prover.base.budget import current_budget
from prover.deciding.result import Result
from prover.proofs.spelling import Spelling
from prover.proofs.steps import definitions, reasons
from prover.proofs.steps.applications import general_lines, of_library
from prover.proofs.steps.collecting import Ended, collected
from prover.proofs.steps.inference import RULES
from prover.proofs.steps.judging import Standing
from prover.proofs.steps.shapes import atom_of, is_existential, is_universal
from prover.proofs.walk.records import Failure, Record
from prover.proofs.writing.law_chain import law_chain
from prover.terms.nodes import Op, Term, implies, make, numeral
from prover.terms.walk import conjuncts, opened

HASTE = {
    "at once": "This is the whole claim of the step. Work it out from one side, and show where the hypothesis is used.",
    "whole": "This is the whole problem in one step. Prove it from the definitions or from other laws.",
}
_METHODS = {"induction": "an induction", "cases": "cases", "remainders": "cases on a remainder"}


def message(record: Record, failure: Failure, result: Result, is_absurd: bool, spelling: Spelling) -> str:
    follows, claim, standing = result.verdict == "proved", failure.stated, failure.standing
    if failure.topic == "value":
        return "It could not be shown that every term here has a value. Say why, in a line above."
    if failure.topic == "cover":
        known = "These cases do cover everything" if follows else "It is not known whether these cases cover everything"
        return f"{known}. That takes more than one small step, so show it in a line above them."
    if failure.topic in ("qed", "base", "step"):
        subject = "The theorem" if failure.topic == "qed" else "Its claim"
        truth = f"{subject} {'is true' if follows else 'was neither proved nor refuted'}"
        return f"{failure.remark or _what_is_left(failure, spelling)} {truth}{', though' if follows else ''}."
    if is_absurd:
        return (
            "This does not come from the lines above by a small step. Those cannot all hold, so no values can show a "
            "slip; if you have reached a contradiction, write `contradiction`."
        )
    opening = "This follows, but not in one small step." if follows else "This is no small step, and may not follow."
    advice = next(_advice(standing, claim, result, spelling), "") if standing else ""
    return f"{opening} {advice or 'Add the lines between.'}"


def _advice(standing: Standing, claim: Term, result: Result, spelling: Spelling) -> Iterator[str]:
    facts = standing.facts
    goal, atom = facts.shop.core(claim), atom_of(claim)
    if result.verdict == "proved" and claim.op in (Op.IFF, Op.EQ) and result._statement.subject == "logic":
        if path := law_chain(claim.args[0], claim.args[1], current_budget()):
            used = [law for law, _ in groupby(law for _, law in path if law)]
            yield f"One way takes {len(path)} steps, of which the first is by the {used[0]}.".replace("the De", "De")
    if atom.op is Op.DIVIDES:
        divisor, number = atom.args
        form = "twice an integer" if divisor is numeral(2) else f"{spelling.quoted(divisor)} times an integer"
        yield f"First write {spelling.quoted(number)} as {form}{', and a remainder' * (atom is not claim)}."
    if is_existential(claim) and not any(is_universal(entry.formula) for entry in facts):
        yield "Show the witness first: state the claim for one value."
    if is_universal(claim):
        yield "Start with `fix`, and show it for that one value."
    tools = [*definitions.in_play(definitions.OF_SETS, facts, goal), *general_lines(facts), *RULES[:3]]
    for first, second in permutations(tools[:7], 2) if result.verdict == "proved" else ():
        ready = first.prepared(facts.using(first), goal)
        if second.prepared(ready.using(second), goal).show(goal) is not None:
            yield f"It takes two steps: by {first.name}, and by {second.name}."
    for name, (_, lemmas) in reasons.THEOREMS.items() if result.verdict == "proved" else ():
        if any(word in name for word in ("inequality", "lemma")):
            if of_library(name, lemmas.split()).prepared(facts, goal).show(goal) is not None:
                yield f"If you may use {name}, give it as the reason."
    yield from (f"It seems to need {way}." for word, way in _METHODS.items() if word in (result.method or ""))


def _what_is_left(failure: Failure, spelling: Spelling) -> str:
    claim, standing = failure.stated, failure.standing
    assert standing is not None
    shop = standing.facts.shop
    conclusion = opened(claim)[1]
    while conclusion.op in (Op.IMPLIES, Op.FORALL):
        conclusion = conclusion.args[1]
    assumed = {shop.number(part) for block in standing.blocks for part in _assumptions(block)}
    if shop.number(shop.core(conclusion)) in assumed:
        return f"The proof assumes {spelling.quoted(conclusion)}, which is what it has to show. It runs the wrong way."
    halves = _halves(claim)
    left = [half for half in halves if collected(standing.facts, standing.blocks, shop.core(half)) is None]
    if left and len(left) < len(halves):
        return f"Only a part is shown: {spelling.quoted(left[0])} is missing."
    advice = " What was reached under an assumption holds only under it." if assumed else ""
    return f"The lines above do not reach {spelling.quoted(claim)}.{advice}"


def _assumptions(block: Ended) -> Iterator[Term]:
    if block.formula.op is Op.IMPLIES:
        yield from conjuncts(block.formula.args[0])
    for inner in block.inner:
        yield from _assumptions(inner)


def _halves(claim: Term) -> list[Term]:
    if claim.op is Op.IFF:
        return [implies(*claim.args), implies(*claim.args[::-1])]
    if claim.op is Op.EQ and claim.args[0].sort.is_set:
        return [make(Op.SUBSET, *claim.args), make(Op.SUBSET, *claim.args[::-1])]
    return conjuncts(claim)
