"""Claims for all large n: evaluation finds where they start to hold, and a lemma proves them from there."""

from prover.proofs.steps.shapes import at_value, operands
from prover.proofs.writing.desk import Desk
from prover.proofs.writing.draft import Node, Piece, so
from prover.terms.nodes import Op, Term, equal, make, negated, numeral
from prover.terms.walk import free_in

_FARTHEST = 60


def proof_of(desk: Desk, goal: Term) -> Piece | None:
    """Of `exists m in N: forall n in N: n >= m -> p`."""
    if goal.op is not Op.EXISTS or free_in(goal) or goal.args[1].op is not Op.AND:
        return None
    match goal.args[0], goal.args[1].args[-1]:
        case start, Term(op=Op.FORALL, args=(n, Term(op=Op.IMPLIES, args=(place, Term(op=Op.IMPLIES) as rest)))):
            claim = rest.args[1]
        case _:
            return None
    if rest.args[0] is not make(Op.GE, n, start) or free_in(claim) != {n} or place.op is not Op.IN:
        return None
    failures = [value for value in range(_FARTHEST) if desk.are_all_true([negated(claim)], {n: value})]
    least = numeral(max(failures, default=-1) + 1)
    bound = make(Op.GE, n, least)
    name = desk.lemma_for(desk.with_names([n]).given(place)[0], claim, (bound,))
    if name is None:
        return None
    from_there = Piece((Node("fix", place, names=[n]), Node("assume", bound), Node("so", claim, name)))
    general = operands(Op.AND, at_value(goal, least))[-1]
    return from_there.then(so(general)).then(so(goal, ground=equal(start, least)))
