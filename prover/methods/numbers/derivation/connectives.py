"""What is left of a claim once some of its relations are known, and the way back from that to the claim."""

from collections.abc import Collection
from functools import partial

from prover.kernel.leaves.numbers.formulas import FALSE, TRUE, Formula, Junction, junction, negation
from prover.methods.numbers.derivation.proof import Proof, Stuck


def simplified(formula: Formula, known: Collection[Formula]) -> Formula:
    """For a formula without general parts."""
    if isinstance(formula, Junction):
        return junction(formula.word, [simplified(part, known) for part in formula.parts])
    return TRUE if formula in known else FALSE if negation(formula) in known else formula


def by_what_is_left(p: Proof, known: Collection[Formula]) -> None:
    """The known relations are facts, and so is what is left of the claim beside them."""
    claim, again = p.goal.claim, partial(by_what_is_left, known=known)
    if not isinstance(claim, Junction):
        raise Stuck
    if claim.word == "and":
        for part in claim.parts:
            p.have(part, by=again)
    for part in claim.parts:
        if _follows(simplified(part, known), p.goal.facts):
            p.apply("choose", part)
            again(p)
    if (alternatives := simplified(claim, known)) not in p.goal.facts:
        raise Stuck
    p.apply("branch", alternatives, by=again)
    again(p)


def _follows(formula: Formula, facts: Collection[Formula]) -> bool:
    if formula in facts or not isinstance(formula, Junction):
        return formula in facts
    return (all if formula.word == "and" else any)(_follows(part, facts) for part in formula.parts)
