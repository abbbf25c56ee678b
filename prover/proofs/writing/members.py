"""Membership, one definition at a time."""

from collections.abc import Iterator, Sequence

from prover.kernel.definedness import all_of
from prover.methods.instances.theorems import unfolding
from prover.proofs.steps.shapes import atom_of, inward, is_literal
from prover.proofs.writing.desk import Desk
from prover.proofs.writing.draft import Piece, so
from prover.syntax.shapes import image_parts
from prover.terms.nodes import CONNECTIVES, Op, Term, equal, implies, joined, make, negated, var
from prover.terms.walk import free_in, fresh_name, names_in, reduced, substitute

_NOTIONS = {
    Op.UNION: "union",
    Op.INTERSECT: "intersection",
    Op.DIFFERENCE: "difference",
    Op.COMPLEMENT: "complement",
    Op.SYMDIFF: "symmetric difference",
    Op.POWERSET: "power set",
    Op.BIG_UNION: "union",
    Op.BIG_INTERSECT: "intersection",
}


def meaning_of(desk: Desk, literal: Term, is_a_goal: bool = False) -> tuple[Term, str] | None:
    """What a membership says, and the reason."""
    atom = atom_of(literal)
    if atom.op is not Op.IN or atom.args[1].op is Op.NUMBERS:
        return None
    member, collection = atom.args
    notion = _NOTIONS.get(collection.op)
    if image := image_parts(collection):
        meaning, notion = _in_an_image(desk, member, *image, is_a_goal), "image"
    elif collection.op in (Op.UNION, Op.INTERSECT, Op.DIFFERENCE, Op.SYMDIFF, Op.COMPLEMENT):
        meaning = _by_operands(collection.op, [make(Op.IN, member, part) for part in collection.args])
    elif collection.op is Op.SET_OF:
        meaning = reduced(atom)
    elif (collection.op is Op.CROSS and member.op is not Op.PAIR) or (unfolded := unfolding(atom)) is None:
        return None
    else:
        meaning = unfolded
    return negated(meaning) if atom is not literal else meaning, f"definition of {notion}" if notion else "definition"


def _by_operands(op: Op, memberships: list[Term]) -> Term:
    """Each operand stays as it is, even if it is given by a condition."""
    if op in (Op.DIFFERENCE, Op.COMPLEMENT):
        return joined(Op.AND, [*memberships[:-1], negated(memberships[-1])])
    return make({Op.UNION: Op.OR, Op.INTERSECT: Op.AND, Op.SYMDIFF: Op.XOR}[op], *memberships)


def _in_an_image(desk: Desk, member: Term, value: Term, ranges: list[tuple[Term, Term]], is_a_goal: bool) -> Term:
    """In a fact, it goes without saying that an argument lies in the domain, since the function has a value there."""
    renamed = {name: var(fresh_name(name.data, names_in(member)), name.sort) for name, _ in ranges}
    meaning = equal(member, substitute(value, renamed))
    for name, among in reversed(ranges):
        sets = [among]
        if among.op is Op.INTERSECT and desk.shop.core(among.args[-1]) in desk.shop.sources:
            sets = [joined(Op.INTERSECT, among.args[:-1]), *(among.args[-1:] if is_a_goal else ())]
        guards = [make(Op.IN, renamed[name], substitute(each, renamed)) for each in sets]
        meaning = make(Op.EXISTS, renamed[name], all_of([*guards, meaning]))
    return meaning


def folded(desk: Desk, goal: Term) -> Piece | None:
    """The lines, if any, that build the goal's memberships up from the facts, after which it is routine."""
    if (used := desk.follows(goal)) is not None:
        return Piece((), used)
    goal = inward(goal)
    if goal.op is Op.AND:
        return _all_folded(desk, goal.args)
    if goal.op is Op.IFF:
        return _all_folded(desk, [implies(*goal.args), implies(*goal.args[::-1])])
    if goal.op in (Op.OR, Op.IMPLIES):
        parts = goal.args if goal.op is Op.OR else (goal.args[1], negated(goal.args[0]))
        return min(filter(None, (folded(desk, part) for part in parts)), key=lambda piece: piece.length, default=None)
    if is_literal(goal) and (meaning := meaning_of(desk, goal, True)) and (piece := folded(desk, meaning[0])):
        needs_a_witness = meaning[0].op is Op.EXISTS and not desk.by(goal, meaning[1])
        return None if needs_a_witness else piece.then(so(goal, meaning[1]))
    return None


def _all_folded(desk: Desk, goals: Sequence[Term]) -> Piece | None:
    whole = Piece()
    for goal in goals:
        if (piece := folded(desk, goal)) is None:
            return None
        whole = whole.then(piece._replace(nodes=tuple(node for node in piece.nodes if node not in whole.nodes)))
    return whole


def open_atoms(desk: Desk, formula: Term) -> Iterator[Term]:
    """The atoms on which its truth still depends, below all the definitions that have no quantifier."""
    if not desk.leaves_open(formula):
        return
    if formula.op in CONNECTIVES:
        for part in formula.args:
            yield from open_atoms(desk, part)
    elif (meaning := meaning_of(desk, formula)) and meaning[0].op not in (Op.EXISTS, Op.FORALL, Op.SUBSET):
        yield from open_atoms(desk, meaning[0])
    elif free_in(formula):
        yield formula
