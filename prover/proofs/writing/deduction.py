"""Natural deduction: take the goal apart, work forwards from the facts, and go by cases where that is not enough."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from prover.base.budget import current_budget
from prover.kernel.definedness import all_of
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
from prover.proofs.writing import equivalences, numbers
from prover.proofs.writing.desk import Desk, Move, after, is_stated
from prover.proofs.writing.draft import Node, Piece, so
from prover.proofs.writing.forward import about_members, instances_of, things, worked_forwards
from prover.proofs.writing.members import folded, meaning_of, open_atoms
from prover.proofs.writing.values import values_for
from prover.terms.nodes import Op, Term, equal, implies, make, negated, truth
from prover.terms.sorts import NUMBER, PROPOSITION
from prover.terms.walk import free_in, substitute, subterms

_FALSE = truth(False)
_MOST_SPLITS, _SPLITS_TRIED, _MOST_WITNESSES = 6, 6, 12
EFFORT = 2  # how many subproofs that may fail can stand inside each other


def state(desk: Desk, goal: Term, effort: int = EFFORT) -> Piece | None:
    """Lines that end by saying the goal, or in a contradiction."""
    piece = reach(desk, goal, effort)
    if piece is None or piece.is_absurd or is_stated(piece, goal):
        return piece
    return piece.then(so(goal)) if _assumes(piece) else piece._replace(nodes=(*piece.nodes, *so(goal).nodes))


def _assumes(piece: Piece) -> bool:
    return any(node.kind in ("assume", "fix") for node in piece.nodes)


def _closing(desk: Desk, goal: Term, effort: int) -> Piece | None:
    """The last lines of a block. Its goal is said, unless that would only repeat blocks."""
    piece = reach(desk, goal, effort)
    if piece is None or piece.is_absurd or is_stated(piece, goal) or _assumes(piece):
        return piece
    is_collected = bool(piece.nodes) and piece.nodes[-1].kind in ("case", "part")
    return piece if is_collected else piece._replace(nodes=(*piece.nodes, *so(goal).nodes))


def proof_of(desk: Desk, goal: Term) -> Piece | None:
    return _closing(desk, goal, EFFORT)


def reach(desk: Desk, goal: Term, effort: int = EFFORT) -> Piece | None:
    current_budget().check(20)
    if (by_its_form := _introduction(desk, goal, effort)) is not None:
        return next(filter(None, by_its_form), None)
    return _from_the_facts(desk, goal, effort, _MOST_SPLITS)


# The form of the goal


def _introduction(desk: Desk, goal: Term, effort: int) -> Iterator[Piece | None] | None:
    """The ways to a goal that has only one sensible first step."""
    if (trail := desk.standing.facts.stands(desk.shop.core(goal))) is not None:
        return iter([Piece((), desk.follows(goal) or frozenset())]) if trail is not None else None
    shape = inward(goal)
    ways: list[Callable[[], Piece | None]]
    if goal.op is Op.NOT and goal.args[0].op in (Op.EXISTS, Op.SUBSET, Op.PSUBSET, Op.EQ) and not is_comparison(goal):
        ways = (
            [lambda: _by_contradiction(desk, goal, effort)]
            if goal.args[0].args[0].sort.is_set or goal.args[0].op is Op.EXISTS
            else []
        )
    elif shape.op is Op.AND:
        ways = (
            [lambda: _each(desk, shape.args, effort)]
            if any(not is_literal(part) or _is_of_sets(part) for part in operands(Op.AND, shape))
            else []
        )
    elif shape.op is Op.IFF and (
        not desk.known
        or any(
            term.op in (Op.FORALL, Op.EXISTS) or _is_of_sets(term) or term.sort == NUMBER for term in subterms(shape)
        )
    ):
        ways = [lambda: equivalences.as_a_chain(desk, *shape.args), lambda: _each(desk, _directions(shape), effort)]
    elif shape.op is Op.IFF:
        ways = [lambda: _each(desk, _directions(shape), effort)]
    elif shape.op is Op.IMPLIES:
        ways = [lambda: _assuming(desk, *shape.args, effort)]
        if numbers.is_easier_backwards(*shape.args):
            ways.insert(0, lambda: _assuming(desk, opposite(shape.args[1]), opposite(shape.args[0]), effort - 1))
    elif is_universal(shape):
        ways = [lambda: _for_any(desk, shape, effort)]
    elif shape.op is Op.COUNT and shape.data == ("exactly", 1):
        ways = [lambda: _each(desk, _existence_and_uniqueness(desk, shape), effort)]
    elif _is_of_sets(shape) and free_in(shape) | {None} and (free_in(shape) or desk.follows(shape) is None):
        ways = [lambda: _of_sets(desk, shape, effort)]
    else:
        ways = []
    return (way() for way in ways) if ways else None


def _is_of_sets(formula: Term) -> bool:
    return formula.op in (Op.SUBSET, Op.PSUBSET, Op.DISJOINT, Op.EQ) and formula.args[0].sort.is_set


def _directions(equivalence: Term) -> list[Term]:
    return [implies(*equivalence.args), implies(*equivalence.args[::-1])]


def _existence_and_uniqueness(desk: Desk, claim: Term) -> list[Term]:
    one, body = claim.args
    other = desk.new(one.sort, "yz", [one])
    guards = [part for part in operands(Op.AND, body) if part.op is Op.IN and part.args[0] is one]
    rest = all_of(part for part in operands(Op.AND, body) if part not in guards)
    unique = implies(make(Op.AND, rest, substitute(rest, {one: other})), equal(one, other))
    for name in other, one:
        unique = make(Op.FORALL, name, implies(substitute(all_of(guards), {one: name}), unique) if guards else unique)
    return [make(Op.EXISTS, one, body), unique]


def _each(desk: Desk, goals: Sequence[Term], effort: int) -> Piece | None:
    whole = Piece()
    for goal in goals:
        is_idle = is_universal(goal) and (used := desk.follows(goal)) is not None
        if (piece := Piece((), used or frozenset()) if is_idle else _closing(desk, goal, effort)) is None:
            return None
        if piece.is_absurd:
            return piece
        whole = whole.then(Piece(piece.enclosed, piece.used))
    return Piece(tuple(whole.nodes[0].inner), whole.used) if [n.kind for n in whole.nodes] == ["part"] else whole


def _assuming(desk: Desk, premise: Term, conclusion: Term, effort: int) -> Piece | None:
    inner, _ = desk.given(premise, Role.HYPOTHESIS)
    piece = _closing(inner, conclusion, effort) if effort >= 0 else None
    return piece and Piece((Node("assume", premise), *piece.nodes), piece.used)


def _by_contradiction(desk: Desk, goal: Term, effort: int) -> Piece | None:
    return _assuming(desk, opposite(goal), _FALSE, effort)


def _for_any(desk: Desk, goal: Term, effort: int) -> Piece | None:
    variable = variable_of(goal)
    value = desk.new(variable.sort, variable.data)
    body, guards = inward(at_value(goal, value)), []
    while body.op is Op.IMPLIES and body.args[0].op is Op.IN and body.args[0].args[0] is value and not guards:
        guards, body = [body.args[0]], body.args[1]
    return _fixing(desk, value, all_of(guards), lambda inner: _closing(inner, body, effort))


def _fixing(desk: Desk, value: Term, guard: Term, rest: Callable[[Desk], Piece | None]) -> Piece | None:
    names = [part for part in subterms(value) if part.op is Op.VAR]
    piece = rest(desk.with_names(names).given(guard, Role.HYPOTHESIS)[0])
    node = Node("fix", guard, names=[value] if guard.op is Op.IN else names)
    return piece and Piece((node, *piece.nodes), piece.used)


def _of_sets(desk: Desk, goal: Term, effort: int) -> Piece | None:
    left, right = goal.args
    member = desk.new(left.sort.parts[0])

    def inclusion(inner: Term, outer: Term, is_in: bool = True) -> Piece | None:
        wanted = make(Op.IN, member, outer)
        wanted = _FALSE if outer.op is Op.EMPTY else wanted if is_in else negated(wanted)
        return _fixing(desk, member, make(Op.IN, member, inner), lambda each: _closing(each, wanted, effort))

    if goal.op is Op.PSUBSET:
        return _each(desk, [make(Op.SUBSET, left, right), negated(make(Op.SUBSET, right, left))], effort)
    if goal.op is not Op.EQ:
        return inclusion(left, right, goal.op is Op.SUBSET)
    names = [part for part in subterms(member) if part.op is Op.VAR]
    sides = make(Op.IN, member, left), make(Op.IN, member, right)
    if Op.EMPTY not in (left.op, right.op) and (same := equivalences.as_a_chain(desk.with_names(names), *sides)):
        return Piece((Node("fix", truth(True), names=names), *same.nodes), same.used)
    halves = [inclusion(*pair) for pair in ((left, right), (right, left)) if pair[0].op is not Op.EMPTY]
    if not all(halves):
        return None
    pieces = [half for half in halves if half]
    return pieces[0] if len(pieces) == 1 else pieces[0].then(Piece(pieces[1].enclosed, pieces[1].used))


# The facts


def _from_the_facts(desk: Desk, goal: Term, effort: int, splits: int) -> Piece | None:
    moves: list[Move] = []
    if piece := _at_once(desk, goal):
        return piece
    for desk, moves in worked_forwards(desk, goal):  # noqa: B020
        if piece := _at_once(desk, goal):
            return after(moves, piece)
    piece = next(filter(None, _further(desk, goal, effort, splits)), None)
    return piece and after(moves, piece)


def _at_once(desk: Desk, goal: Term) -> Piece | None:
    piece = folded(desk, goal) if goal is not _FALSE else None
    return piece or desk.contradiction() or _against_a_fact(desk)


def _against_a_fact(desk: Desk) -> Piece | None:
    for known in reversed(desk.known):
        if known.formula.op is Op.NOT or not is_literal(known.formula):
            if not is_universal(known.formula) and (piece := folded(desk, negated(known.formula))) and piece.nodes:
                return piece.then(Piece((Node("contradiction"),), frozenset([known.line]), True))
    return None


def _further(desk: Desk, goal: Term, effort: int, splits: int) -> Iterator[Piece | None]:
    shape = inward(goal)
    yield _backwards(desk, shape, effort)
    yield numbers.reached(desk, shape, effort, state)
    if splits:
        yield _by_cases(desk, goal, effort, splits, _alternatives(desk))
        yield _by_cases(desk, goal, effort, splits, _questions(desk, goal))
    if effort > 0:
        yield from _by_a_premise(desk, goal, effort)
    if effort > 0 and goal is not _FALSE and ("denied", goal) not in desk.done:
        yield _by_contradiction(desk.having_done(("denied", goal)), goal, effort - 1)


def _backwards(desk: Desk, goal: Term, effort: int) -> Piece | None:
    """Through the definition of the goal, a witness, or one of its alternatives."""
    if is_literal(goal) and (meaning := meaning_of(desk, goal)):
        inner = inward(meaning[0])
        needs_more = any(
            term.op in (Op.FORALL, Op.EXISTS, Op.SUBSET) or term.sort == NUMBER for term in subterms(inner)
        )
        piece = state(desk, inner, effort) if needs_more else None
        if piece and not piece.is_absurd and is_existential(inner) and piece.nodes[-1] == Node("so", inner):
            piece = (
                piece._replace(nodes=piece.nodes[:-1])
                if (piece.nodes[-2:-1] and piece.nodes[-2].kind in ("so", "chain", "take")) or len(piece.nodes) == 1
                else piece
            )
        return piece and (
            piece if piece.is_absurd else piece._replace(nodes=(*piece.nodes, *so(goal, meaning[1]).nodes))
        )
    if goal.op is Op.AND:
        return _in_turn(desk, goal.args, effort)
    if is_existential(goal):
        return _with_a_witness(desk, goal, effort)
    if goal.op is Op.OR:
        parts = [
            part
            for part in operands(Op.OR, goal)
            if any(
                t.op in (Op.FORALL, Op.EXISTS, Op.SUBSET, Op.BIG_UNION, Op.SET_OF) or t.sort == NUMBER
                for t in subterms(part)
            )
        ]
        return next(filter(None, (_surely(desk, part, effort) for part in parts)), None)
    return None


def _surely(desk: Desk, goal: Term, effort: int) -> Piece | None:
    """An attempt that may well fail, and so goes by no cases."""
    if (
        (not is_literal(inward(goal))
        and not is_existential(inward(goal))
        and inward(goal).op is not Op.AND)
        or _is_of_sets(goal)
    ):
        return state(desk, goal, effort - 1) if effort > 0 else None
    piece = (
        folded(desk, goal)
        or _backwards(desk, inward(goal), effort)
        or numbers.reached(desk, inward(goal), effort - 1, state)
    )
    if piece is None or piece.is_absurd or is_stated(piece, goal):
        return piece
    return piece._replace(nodes=(*piece.nodes, *so(goal).nodes))


def _in_turn(desk: Desk, goals: Sequence[Term], effort: int) -> Piece | None:
    whole = Piece()
    for goal in goals:
        if (piece := folded(desk, goal) or _surely(desk, goal, effort)) is None:
            return None
        whole = whole.then(piece)
    return Piece(whole.enclosed if whole.nodes[1:] and _assumes(whole) else whole.nodes, whole.used, whole.is_absurd)


def _with_a_witness(desk: Desk, goal: Term, effort: int) -> Piece | None:
    variable = variable_of(goal)
    values = things(desk, variable.sort, goal)
    if variable.sort == NUMBER:
        values = list(dict.fromkeys([*numbers.quotients(desk, goal), *values_for(desk, goal, goal), *values]))
    elif variable.sort == PROPOSITION:
        values += [
            term for term in subterms(atom_of(goal)) if term.sort == PROPOSITION and variable not in free_in(term)
        ]
    for value in islice(values, _MOST_WITNESSES):
        parts = operands(Op.AND, at_value(goal, value))
        guards = [
            part for part in parts if part.op is Op.IN and part.args[0] is value and part.args[1].op is Op.NUMBERS
        ]
        body = all_of(part for part in parts if part not in guards)
        if desk.follows(all_of(guards)) is None or not desk.may_hold(body):
            continue
        if piece := _surely(desk, body, effort):
            return (
                piece
                if piece.is_absurd
                else Piece((*(piece.enclosed if _assumes(piece) else piece.nodes), Node("so", goal)), piece.used)
            )
    return None


def _by_a_premise(desk: Desk, goal: Term, effort: int) -> Iterator[Piece | None]:
    """Prove the premise of a conditional, or the opposite of a fact, where that takes blocks or arithmetic."""
    for known in reversed(desk.known):
        formula = known.formula
        wanted = formula.args[:1] if formula.op is Op.IMPLIES else formula.args if formula.op is Op.IFF else ()
        if formula.op is Op.NOT and not is_comparison(formula) and is_literal(formula):
            wanted = formula.args
        for premise in (each for each in wanted if ("premise", each) not in desk.done and desk.follows(each) is None):
            if piece := _surely(trying := desk.having_done(("premise", premise)), premise, effort):
                wider, line = trying.given(premise)
                rest = piece if piece.is_absurd else _from_the_facts(wider, goal, effort, _MOST_SPLITS)
                yield rest and (rest if piece.is_absurd else after([Move(piece, line)], rest))


# Cases


def _alternatives(desk: Desk) -> list[tuple[list[Term], Piece]]:
    """The disjunctions among the facts of which no part is known."""
    found = []
    for known in reversed(desk.known):
        parts = operands(Op.OR, known.formula) if known.formula.op is Op.OR else []
        if parts and all(desk.follows(part) is None and desk.follows(opposite(part)) is None for part in parts):
            found.append((parts, Piece((), frozenset([known.line]))))
    return found


def _questions(desk: Desk, goal: Term) -> list[tuple[list[Term], Piece]]:
    """The atoms that the goal and the facts leave open."""
    formulas = [
        goal,
        *(known.formula for known in reversed(desk.known) if known.formula.op in (Op.IMPLIES, Op.IFF, Op.OR)),
    ]
    general = (
        each.formula for each in reversed(desk.known) if about_members(desk, each.formula) or is_universal(each.formula)
    )
    formulas += [instance for fact in general for instance in islice(instances_of(desk, fact, goal), 8)]
    atoms = [atom for formula in formulas for atom in open_atoms(desk, formula)]
    atoms = [atom for atom in dict.fromkeys(atoms) if atom is not goal and atom is not atom_of(goal)]
    plain = [atom for atom in atoms if not any(term.sort == NUMBER for term in subterms(atom))] + list(
        numbers.questions(desk, goal)
    )
    return [([atom, numbers.otherwise(atom)], Piece()) for atom in plain]


def _by_cases(
    desk: Desk, goal: Term, effort: int, splits: int, options: Sequence[tuple[list[Term], Piece]]
) -> Piece | None:
    """A split that needs no further one, or else the first."""
    tried = [_split(desk, goal, 0, 0, *option) for option in options[:_SPLITS_TRIED]] if options[1:] else []
    if found := [piece for piece in tried if piece]:
        return min(found, key=lambda piece: piece.length)
    return _split(desk, goal, effort, splits - 1, *options[0]) if options else None


def _split(desk: Desk, goal: Term, effort: int, splits: int, cases: Sequence[Term], cover: Piece) -> Piece | None:
    nodes, used, is_absurd = [], cover.used, True
    for case in cases:
        inner, line = desk.given(case, Role.HYPOTHESIS)
        if (piece := _from_the_facts(inner, goal, effort, splits)) is None or line not in piece.used:
            return piece
        if not (
            piece.is_absurd
            or is_stated(piece, goal)
            or _assumes(piece)
            or (piece.nodes[-1:]
            and piece.nodes[-1].kind == "case")
        ):
            piece = piece._replace(nodes=(*piece.nodes, *so(goal).nodes))
        nodes.append(Node("case", case, inner=piece.nodes))
        used, is_absurd = used | piece.used, is_absurd and piece.is_absurd
    return Piece(tuple(nodes), used, is_absurd)
