"""The laws that move `not` past a quantifier. They are routine elsewhere, so here they are proved from scratch."""

from prover.proofs.steps.shapes import at_value, atom_of, inward, is_existential, is_universal, opposite, variable_of
from prover.proofs.writing.desk import Desk
from prover.proofs.writing.draft import Node, Piece, contradiction, so
from prover.terms.nodes import Op, Term, negated, truth


def proof_of(desk: Desk, goal: Term) -> Piece | None:
    """Of one such law, or of one of its directions."""
    if goal.op not in (Op.IFF, Op.IMPLIES) or len(goal.args) != 2 or not _are_duals(desk, *goal.args):
        return None
    forwards = _direction(desk, *goal.args)
    if goal.data == "|-":
        return forwards
    there = Piece((Node("assume", goal.args[0]), *forwards.nodes))
    back = Piece((Node("assume", goal.args[1]), *_direction(desk, *goal.args[::-1]).nodes))
    return there if goal.op is Op.IMPLIES else there.then(Piece(back.enclosed))


def _are_duals(desk: Desk, one: Term, other: Term) -> bool:
    is_alike = (is_universal(one) and is_universal(other)) or (is_existential(one) and is_existential(other))
    if not is_alike or one.op is other.op or Op.NOT not in (one.op, other.op):
        return False
    value = desk.new(variable_of(one).sort)
    if value.op is not Op.VAR or variable_of(other).sort != value.sort:
        return False
    return desk.shop.number(inward(at_value(one, value))) == desk.shop.number(inward(at_value(other, value)))


def _direction(desk: Desk, premise: Term, conclusion: Term) -> Piece:
    name = desk.new(variable_of(premise).sort, variable_of(premise).data)
    given, wanted = (at_value(atom_of(each), name) for each in (premise, conclusion))
    fix, absurd = Node("fix", truth(True), names=[name]), contradiction(())
    if conclusion.op is Op.FORALL:
        nodes = fix, Node("assume", given), Node("so", premise.args[0])
    elif conclusion.op is Op.EXISTS:
        refuted = Piece((Node("assume", wanted), Node("so", conclusion), *absurd.nodes))
        everywhere = Piece((fix, *refuted.then(so(given)).nodes)).then(so(premise.args[0]))
        return Piece((Node("assume", negated(conclusion)), *everywhere.then(absurd).nodes))
    else:
        general, witnessed = (premise, wanted) if premise.op is Op.FORALL else (opposite(conclusion), given)
        instance = Node("so", at_value(general, name), "hypothesis", ground=general)
        nodes = Node("assume", opposite(conclusion)), Node("take", witnessed, "", [name]), instance
    return Piece((*nodes, *absurd.nodes))
