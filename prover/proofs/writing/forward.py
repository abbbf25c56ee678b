"""Working forwards: the lines that follow from the facts at once. Those that no later line needs are dropped."""

from collections.abc import Iterator
from itertools import islice

from prover.base.budget import current_budget
from prover.kernel.definedness import all_of
from prover.methods.instances.shapes import closed
from prover.proofs.steps.arithmetic import is_comparison
from prover.proofs.steps.shapes import (
    at_value,
    atom_of,
    inward,
    is_existential,
    is_literal,
    is_universal,
    operands,
    opposite,
    variable_of,
)
from prover.proofs.steps.workshop import Role
from prover.proofs.writing.desk import Desk, Known, Move
from prover.proofs.writing.draft import Node, Piece, so
from prover.proofs.writing.members import folded, meaning_of
from prover.proofs.writing.values import values_for
from prover.terms.nodes import Op, Term, implies, joined, make, negated, truth
from prover.terms.sorts import NUMBER, PROPOSITION, Sort
from prover.terms.walk import free_in, subterms

_ROUNDS, _MOST_MOVES, _MOST_THINGS, _MOST_INSTANCES = 6, 80, 8, 300


def worked_forwards(desk: Desk, goal: Term) -> Iterator[tuple[Desk, list[Move]]]:
    """The desk after each round, with all the moves so far. Witnesses from general facts come last."""
    moves: list[Move] = []
    for _ in range(_ROUNDS):
        before = len(moves)
        for rule in _by_definitions, _by_connectives, _by_instances:
            place = 0
            while place < len(desk.known) and len(moves) < _MOST_MOVES:
                for piece, formula in list(rule(desk, desk.known[place], goal)):
                    desk = _with(desk, moves, piece, formula)
                place += 1
                if (
                    rule is _by_instances
                    and len(moves) > before
                    and desk.known[place:]
                    and desk.known[place].line is moves[before].line
                ):
                    break
        for known in desk.known:
            if is_existential(known.formula) and ("take", known.formula) not in desk.done:
                desk, move = taken(
                    desk.having_done(("take", known.formula)), known.formula, so(known.formula, "", [known.line])
                )
                origin = next((each for each in moves if each.line is known.line), None)
                moves.append(_in_one_line(origin, move, known) or move)
        if len(moves) == before:
            return
        yield desk, list(moves)


def _with(desk: Desk, moves: list[Move], piece: Piece, formula: Term) -> Desk:
    parts, old = operands(Op.AND, formula), {known.formula for known in desk.known}
    if all(part in old or part is truth(True) for part in parts):
        return desk
    desk, line = desk.given(formula)
    moves.append(Move(piece, line))
    return desk


def taken(desk: Desk, existence: Term, source: Piece, wish: str = "") -> tuple[Desk, Move]:
    """`source` ends in the line that says it, whose place the `take` gets."""
    names, parts, rest = list[Term](), list[Term](), existence
    while is_existential(rest):
        variable = variable_of(rest)
        value = desk.new(variable.sort, wish or variable.data, names)
        if value.op is Op.PAIR and names:
            break
        names += sorted(free_in(value), key=lambda name: name.data)
        *guards, rest = operands(Op.AND, at_value(rest, value))
        parts += guards
    formula = all_of([*parts, rest])
    desk, line = desk.with_names(names).given(formula, Role.HYPOTHESIS)
    node = Node("take", formula, source.nodes[-1].reason, names)
    return desk, Move(Piece((*source.nodes[:-1], node), source.used), line, names)


def _in_one_line(origin: Move | None, move: Move, known: Known) -> Move | None:
    """A line that only says that something exists is needless before its `take`."""
    if origin is None or origin.names or inward(origin.piece.nodes[-1].formula or truth(True)) is not known.formula:
        return None
    *before, last = origin.piece.nodes
    return move._replace(piece=Piece((*before, move.piece.nodes[-1]._replace(reason=last.reason)), origin.piece.used))


def _by_definitions(desk: Desk, known: Known, goal: Term) -> Iterator[tuple[Piece, Term]]:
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
    elif atom is not formula and (general := about_members(desk, atom)):
        yield so(negated(general), "definition", [known.line]), negated(general)


def about_members(desk: Desk, relation: Term) -> Term | None:
    """A relation between sets, as a claim about every member."""
    if relation.op not in (Op.SUBSET, Op.EQ, Op.DISJOINT) or not relation.args[0].sort.is_set:
        return None
    sort = relation.args[0].sort.parts[0]
    member = desk.new(sort) if sort.kind != "pair" else desk.shop.new_name(sort)
    left, right = (make(Op.IN, member, side) for side in relation.args)
    if relation.op is Op.EQ and Op.EMPTY in (relation.args[0].op, relation.args[1].op):
        return make(Op.FORALL, member, negated(left if relation.args[1].op is Op.EMPTY else right))
    body = (
        make(Op.IFF, left, right)
        if relation.op is Op.EQ
        else implies(left, right if relation.op is Op.SUBSET else negated(right))
    )
    return make(Op.FORALL, member, body)


def _by_connectives(desk: Desk, known: Known, goal: Term) -> Iterator[tuple[Piece, Term]]:
    yield from _detached(desk, known.formula, Piece((), frozenset([known.line])), "")


def _detached(desk: Desk, formula: Term, source: Piece, reason: str) -> Iterator[tuple[Piece, Term]]:
    """Modus ponens, modus tollens and disjunctive syllogism. A `reason` is that of the general line which it is of."""
    if formula.op in (Op.IMPLIES, Op.IFF):
        for premise, conclusion in (formula.args, formula.args[::-1])[: 1 if formula.op is Op.IMPLIES else 2]:
            if desk.follows(conclusion) is None and (met := folded(desk, premise)):
                yield met.then(source).then(so(conclusion, reason or "modus ponens")), conclusion
            elif desk.follows(negated(premise)) is None and (denied := folded(desk, negated(conclusion))):
                yield denied.then(source).then(so(opposite(premise), reason or "modus tollens")), opposite(premise)
    elif formula.op is Op.OR:
        denials = {part: folded(desk, opposite(part)) for part in operands(Op.OR, formula)}
        kept = [part for part, denial in denials.items() if denial is None] or [*denials][-1:]
        if len(kept) < len(denials) and desk.follows(rest := joined(Op.OR, kept)) is None:
            for part, denial in denials.items():
                source = denial.then(source) if denial and part not in kept else source
            yield source.then(so(rest, reason or "disjunctive syllogism")), rest


def _by_instances(desk: Desk, known: Known, goal: Term) -> Iterator[tuple[Piece, Term]]:
    source = Piece((), frozenset([known.line]))
    is_assumed = known.line.role in (Role.HYPOTHESIS, Role.INDUCTION)
    for instance in islice(instances_of(desk, known.formula, goal), _MOST_INSTANCES):
        if instance.op in (Op.IMPLIES, Op.IFF, Op.OR):
            found = list(_detached(desk, instance, source, "hypothesis" if is_assumed else "universal instantiation"))
            yield from found
            if found or instance.op is not Op.OR:
                continue
        if desk.follows(instance) is None:
            yield source.then(so(instance, "hypothesis" if is_assumed else "universal instantiation")), instance


def instances_of(desk: Desk, fact: Term, goal: Term) -> Iterator[Term]:
    """Those of a general fact, at the things in play that meet its guards."""
    general = fact if is_universal(fact) else about_members(desk, fact)
    if general is None:
        return
    variable = variable_of(general)
    is_own = general is fact
    values = things(desk, variable.sort, goal)
    if variable.sort == NUMBER and is_own:
        values = list(dict.fromkeys([*values_for(desk, general, goal), *values]))[:_MOST_THINGS]
    for value in values:
        current_budget().check(5)
        body = inward(at_value(general, value)) if is_own else _of_member(general, value)
        while (
            is_own and body.op is Op.IMPLIES and _places(body.args[0], value) and desk.follows(body.args[0]) is not None
        ):
            body = inward(body.args[1])
        if is_universal(body):
            yield from instances_of(desk, body, goal)
        elif not (
            is_own and body.op is Op.IMPLIES and _places(body.args[0], value) and is_universal(inward(body.args[1]))
        ):
            yield body


def _of_member(general: Term, member: Term) -> Term:
    """Without `substitute`, which would open a set that is given by a condition."""

    def rebuilt(term: Term) -> Term:
        return make(Op.IN, member, term.args[1]) if term.op is Op.IN else make(term.op, *map(rebuilt, term.args))

    return rebuilt(general.args[1])


def _places(guard: Term, value: Term) -> bool:
    return all(value in part.args and (part.op is Op.IN or is_comparison(part)) for part in operands(Op.AND, guard))


def things(desk: Desk, sort: Sort, goal: Term) -> list[Term]:
    """The names of this sort, and what the facts and the goal make of them."""
    if sort == PROPOSITION:
        return [*(name for name in desk.things if name.sort == sort), truth(True), truth(False)]
    terms = [term for formula in (goal, *(known.formula for known in desk.known)) for term in closed(formula)]
    members = [term.args[0] for term in terms if term.op is Op.IN]
    inside = {term.args[0] for term in terms if term.op is Op.PROVIDED}
    applied = [term for term in terms if term.op in (Op.PROVIDED, Op.APPLY) and term not in inside]
    found = [each for each in dict.fromkeys([*desk.things, *members, *applied]) if each.sort == sort]
    if sort.kind == "pair":
        firsts, seconds = (things(desk, part, goal) for part in sort.parts)
        return list(dict.fromkeys([*found, *(make(Op.PAIR, a, b) for a in firsts[:5] for b in seconds[:5])]))
    if sort.is_set:
        found += [term for term in dict.fromkeys(terms) if term.sort == sort and term not in found]
    return [each for each in found if sum(part.op is Op.APPLY for part in subterms(each)) < 4][:_MOST_THINGS]
