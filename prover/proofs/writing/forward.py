"""Working forwards: the lines that follow from the facts at once. Those that no later line needs are dropped."""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import islice

from prover.kernel.definedness import all_of
from prover.proofs.steps.arithmetic import is_comparison
from prover.proofs.steps.reasons import HYPOTHESIS, INSTANTIATION
from prover.proofs.steps.shapes import (
    at_value,
    atom_of,
    inward,
    is_existential,
    is_literal,
    is_of_sets,
    is_universal,
    operands,
    opposite,
    variable_of,
)
from prover.proofs.steps.workshop import Role
from prover.proofs.writing.desk import Desk, Known, Move, Used, taking
from prover.proofs.writing.draft import Piece, so
from prover.proofs.writing.members import folded, meaning_of
from prover.proofs.writing.values import things, values_to_try
from prover.terms.nodes import Op, Term, implies, joined, make, negated, truth
from prover.terms.sorts import NUMBER
from prover.terms.walk import free_in

_ROUNDS, _MOST_MOVES, _MOST_THINGS, _MOST_INSTANCES = 6, 80, 8, 300

Consequence = tuple[Piece, Term]  # the lines, and the fact that they add


def worked_forwards(desk: Desk, goal: Term) -> Iterator[tuple[Desk, list[Move]]]:
    """The desk after each round, with all the moves so far. Witnesses from general facts come last."""
    moves: list[Move] = []
    for _ in range(_ROUNDS):
        before = len(moves)
        for rule in _by_definitions, _by_connectives:
            place = 0
            while place < len(desk.known):  # it also meets the facts that it adds
                desk = _with(desk, moves, rule(desk, desk.known[place]))
                place += 1
        for known in desk.known:
            desk = _with(desk, moves, _by_instances(desk, known, goal))
        for known in desk.known:
            if is_existential(known.formula) and ("take", known.formula) not in desk.done:
                desk, move = _taken(desk.having_done(("take", known.formula)), known)
                origin = next((each for each in moves if each.line is known.line), None)
                moves.append(_in_one_line(origin, move, known) or move)
        if len(moves) == before:
            return
        yield desk, list(moves)


def _with(desk: Desk, moves: list[Move], consequences: Iterable[Consequence]) -> Desk:
    for piece, formula in list(consequences) if len(moves) < _MOST_MOVES else ():
        if not all(map(desk.knows, operands(Op.AND, formula))):
            desk, line = desk.given(formula)
            moves.append(Move(piece, line))
    return desk


def _taken(desk: Desk, existence: Known) -> tuple[Desk, Move]:
    names, parts, rest = list[Term](), list[Term](), existence.formula
    while is_existential(rest):
        variable = variable_of(rest)
        wish = variable.data + "kjlm" * (variable.sort == NUMBER and variable.data in "kjlm")
        value = desk.new(variable.sort, wish, names)
        if value.op is Op.PAIR and names:
            break
        names += sorted(free_in(value), key=lambda name: name.data)
        *guards, rest = operands(Op.AND, at_value(rest, value))
        parts += guards
    return taking(desk, names, all_of([*parts, rest]), existence)


def _in_one_line(origin: Move | None, move: Move, known: Known) -> Move | None:
    """A line that only says that something exists is needless before its `take`."""
    if origin is None or origin.names or inward(origin.piece.nodes[-1].formula or truth(True)) is not known.formula:
        return None
    *before, last = origin.piece.nodes
    return move._replace(
        piece=Piece((*before, move.piece.nodes[-1]._replace(reason=last.reason, ground=last.ground)), origin.piece.used)
    )


def _by_definitions(desk: Desk, known: Known) -> Iterator[Consequence]:
    formula, atom = known.formula, atom_of(known.formula)
    if not is_literal(formula):
        return
    if meaning := meaning_of(desk, formula):
        stated = joined(Op.AND, [joined(Op.OR, operands(Op.OR, part)) for part in operands(Op.AND, meaning[0])])
        yield so(stated, meaning[1], [known.line]), stated
    elif atom.op is Op.PSUBSET:
        stated = make(Op.AND, make(Op.SUBSET, *atom.args), negated(make(Op.SUBSET, *atom.args[::-1])))
        stated = stated if atom is formula else inward(negated(stated))
        yield so(stated, "definition", [known.line]), stated
    elif atom is not formula and (general := about_members(desk, atom, is_denied=True)):
        yield so(negated(general), "definition", [known.line]), negated(general)


def about_members(desk: Desk, relation: Term, is_denied: bool = False) -> Term | None:
    """A relation between sets, as a claim about every member."""
    if not is_of_sets(relation) or relation.op is Op.PSUBSET:
        return None
    sort = relation.args[0].sort.parts[0]
    member = desk.new(sort) if sort.kind != "pair" else desk.shop.new_name(sort)
    left, right = (make(Op.IN, member, side) for side in relation.args)
    if relation.op is not Op.EQ:
        body = implies(left, right if relation.op is Op.SUBSET else negated(right))
    elif is_denied and Op.EMPTY in (relation.args[0].op, relation.args[1].op):
        body = negated(left if relation.args[1].op is Op.EMPTY else right)
    else:
        body = make(Op.IFF, left, right)
    return make(Op.FORALL, member, body)


def _by_connectives(desk: Desk, known: Known) -> Iterator[Consequence]:
    for piece, conclusion, rule in _detached(desk, known.formula):
        yield piece.then(so(conclusion, rule, [known.line])), conclusion


def _detached(desk: Desk, formula: Term) -> Iterator[tuple[Piece, Term, str]]:
    """The lines that prepare a rule of inference, its conclusion, and its name."""
    if formula.op in (Op.IMPLIES, Op.IFF):
        directions = [formula.args] if formula.op is Op.IMPLIES else [formula.args, formula.args[::-1]]
        for premise, conclusion in directions:
            if desk.follows(conclusion) is None and (met := folded(desk, premise)):
                yield met, conclusion, "modus ponens"
                return
        for premise, conclusion in directions:
            if desk.follows(negated(premise)) is None and (denied := folded(desk, negated(conclusion))):
                yield denied, opposite(premise), "modus tollens"
    elif formula.op is Op.OR:
        denials = {part: folded(desk, opposite(part)) for part in operands(Op.OR, formula)}
        kept = [part for part, denial in denials.items() if denial is None] or [*denials][-1:]
        if len(kept) < len(denials) and desk.follows(rest := joined(Op.OR, kept)) is None:
            pieces = (denial for part, denial in denials.items() if denial and part not in kept)
            yield reduce(Piece.then, pieces), rest, "disjunctive syllogism"


def _by_instances(desk: Desk, known: Known, goal: Term) -> Iterator[Consequence]:
    reason = HYPOTHESIS if known.line.role in (Role.HYPOTHESIS, Role.INDUCTION) else INSTANTIATION
    ground = None if known.line.role is Role.INDUCTION else known.formula
    for instance, guards in islice(instances_of(desk, known.formula, goal), _MOST_INSTANCES):
        found = [(piece, conclusion) for piece, conclusion, _ in _detached(desk, instance)]
        if not found and instance.op not in (Op.IMPLIES, Op.IFF) and desk.follows(instance) is None:
            found = [(Piece(), instance)]
        for piece, conclusion in found:
            yield piece.then(so(conclusion, reason, [known.line, *guards], ground)), conclusion


def instances_of(desk: Desk, fact: Term, goal: Term, earlier: Used = frozenset()) -> Iterator[tuple[Term, Used]]:
    """Those of a general fact at the things in play, each with the lines that meet its guards."""
    if general := about_members(desk, fact):
        yield from ((_of_member(general, value), earlier) for value in things(desk, variable_of(general).sort, goal))
    for value in values_to_try(desk, fact, goal)[:_MOST_THINGS] if is_universal(fact) else ():
        body, used = inward(at_value(fact, value)), earlier
        while _is_guarded(body, value) and (met := desk.follows(body.args[0])) is not None:
            body, used = inward(body.args[1]), used | met
        if is_universal(body):
            yield from instances_of(desk, body, goal, used)
        elif not (_is_guarded(body, value) and is_universal(inward(body.args[1]))):
            yield body, used


def _of_member(general: Term, member: Term) -> Term:
    """Without `substitute`, which would open a set that is given by a condition."""

    def rebuilt(term: Term) -> Term:
        return make(Op.IN, member, term.args[1]) if term.op is Op.IN else make(term.op, *map(rebuilt, term.args))

    return rebuilt(general.args[1])


def _is_guarded(body: Term, value: Term) -> bool:
    """Whether it starts with a condition on where the value lies."""
    parts = operands(Op.AND, body.args[0]) if body.op is Op.IMPLIES else []
    return bool(parts) and all(value in part.args and (part.op is Op.IN or is_comparison(part)) for part in parts)
