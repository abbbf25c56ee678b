"""Whether cases cover all that the scope allows."""

from collections.abc import Sequence

from prover.methods.instances.unknowns import is_nonlinear
from prover.proofs.steps import algebra
from prover.proofs.steps.judging import Judge, Standing
from prover.proofs.steps.routine import all_shown, first_shown
from prover.proofs.steps.shapes import operands, opposite
from prover.proofs.steps.workshop import Trail
from prover.terms.nodes import CONNECTIVES, Op, Term, joined, negated, truth
from prover.terms.sorts import NUMBER
from prover.terms.walk import subterms

_MOST_SPLITS = 8
_LINEAR = {
    Op.VAR,
    Op.NUMERAL,
    Op.ADD,
    Op.NEG,
    Op.MUL,
    Op.MOD,
    Op.DIVIDES,
    Op.CONGRUENT,
    Op.EQ,
    Op.LT,
    Op.LE,
    Op.GT,
    Op.GE,
}


def cover(standing: Standing, stated: Sequence[Term]) -> Trail | None:
    """By one small step, by logic, or by order and remainders. A theorem cannot come in as its own only case."""
    judge, facts = Judge(standing, joined(Op.OR, stated)), standing.facts
    if way := judge.way():
        return way.trail
    if len(stated) < 2:
        return None
    terms = subterms(judge.goal)
    has_letters = any(term.op is Op.VAR and term.sort != NUMBER for term in terms)
    if not has_letters and all(term.op in _LINEAR | CONNECTIVES and not is_nonlinear(term) for term in terms):
        if (trail := facts.by_arithmetic(judge.goal, algebra.in_full)) is not None:
            alone = (facts.from_premises([], case, algebra.in_full) for case in judge.goal.args)
            return trail if first_shown(alone) is None else None
    return _absurd(standing, [operands(Op.OR, negated(case)) for case in judge.goal.args], 0)


def _absurd(standing: Standing, pending: Sequence[Sequence[Term]], splits: int) -> Trail | None:
    """That no choice of one alternative from each list agrees with the facts."""
    facts = standing.facts
    open_lists = []
    for alternatives in pending:
        if all(facts.stands(each) is None for each in alternatives):
            open_lists.append([each for each in alternatives if facts.stands(opposite(each)) is None])
    if not open_lists:
        way = Judge(standing, truth(False)).way()
        return way and way.trail
    first, *rest = sorted(open_lists, key=len)
    if len(first) > 1 and splits > _MOST_SPLITS:
        return None
    denials = (facts.stands(opposite(each)) for alternatives in pending for each in alternatives)
    used = tuple(step for trail in denials for step in trail or ())
    cases = (Standing(facts.given(each), (), standing.lines, standing.lemmas) for each in first)
    return all_shown([used, all_shown(_absurd(case, rest, splits + (len(first) > 1)) for case in cases)])
