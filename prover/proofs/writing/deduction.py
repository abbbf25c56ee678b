"""Natural deduction: take the goal apart, work forwards from the facts, and go by cases where that is not enough."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from prover.algebra.boolean.named_laws import law_named
from prover.base.budget import current_budget
from prover.kernel.definedness import all_of
from prover.proofs.steps.arithmetic import COMPARISONS, is_comparison
from prover.proofs.steps.shapes import (
    at_value,
    inward,
    is_a_domain,
    is_existential,
    is_guard,
    is_literal,
    is_of_sets,
    is_universal,
    operands,
    opposite,
    variable_of,
)
from prover.proofs.steps.workshop import Role
from prover.proofs.writing import calculation, equations, equivalences, multiples, numbers, splits
from prover.proofs.writing.desk import Desk, Move, after
from prover.proofs.writing.draft import Node, Piece, contradiction, so
from prover.proofs.writing.forward import worked_forwards
from prover.proofs.writing.members import folded, meaning_of
from prover.proofs.writing.splits import Split
from prover.proofs.writing.values import witnesses_for
from prover.terms.nodes import Op, Term, equal, implies, make, negated, truth
from prover.terms.sorts import NUMBER
from prover.terms.walk import free_in, substitute, subterms

_FALSE = truth(False)
_MOST_SPLITS, _SPLITS_TRIED, _MOST_WITNESSES = 6, 6, 12
_LONGEST_CHASE = 30
_EFFORT = 2  # how many subproofs that may fail can stand inside each other
_GENERAL = (Op.FORALL, Op.EXISTS, Op.SUBSET, Op.BIG_UNION, Op.BIG_INTERSECT, Op.SET_OF, Op.POWERSET)


def proof_of(desk: Desk, goal: Term, effort: int = _EFFORT) -> Piece | None:
    """The last lines of a block. Its goal is said, unless that would only repeat blocks."""
    piece = _reach(desk, goal, effort)
    return piece if piece is None or piece.assumes or piece.last_kind in ("case", "part") else piece.saying(goal)


def _stating(desk: Desk, goal: Term, effort: int) -> Piece | None:
    piece = _reach(desk, goal, effort)
    return piece and piece.saying(goal)


def _reach(desk: Desk, goal: Term, effort: int) -> Piece | None:
    current_budget().check(20)
    if desk.standing.facts.stands(desk.shop.core(goal)) is not None:
        return Piece((), desk.follows(goal) or frozenset())
    if _has_a_first_step(desk, goal):
        return _by_its_form(desk, goal, effort)
    solves_an_equation = all(part.op is Op.EQ and part.args[0].op is Op.VAR for part in operands(Op.OR, goal))
    if solves_an_equation and (piece := next(filter(None, _by_rearranging(desk, goal)), None)):
        return piece
    return _from_the_facts(desk, goal, effort, _MOST_SPLITS if effort == _EFFORT else 2)


# The form of the goal


def _has_a_first_step(desk: Desk, goal: Term) -> bool:
    """Whether there is only one sensible way to start."""
    shape = inward(goal)
    if shape.op is Op.AND:
        return any(not is_literal(part) or is_of_sets(part) for part in operands(Op.AND, shape))
    if is_of_sets(shape):
        return bool(free_in(shape)) or desk.follows(shape) is None
    is_unique = shape.op is Op.COUNT and shape.data == ("exactly", 1)
    return is_unique or shape.op in (Op.IFF, Op.IMPLIES) or is_universal(shape) or _is_a_denial(shape)


def _is_a_denial(goal: Term) -> bool:
    denied = goal.args[0] if goal.op is Op.NOT else _FALSE
    return is_of_sets(denied) or denied.op is Op.EXISTS


def _by_its_form(desk: Desk, goal: Term, effort: int) -> Piece | None:
    shape = inward(goal)
    if _is_a_denial(shape):
        return _assuming(desk, opposite(shape), _FALSE, effort)
    if is_universal(shape):
        return _for_any(desk, shape, effort)
    if is_of_sets(shape):
        return _of_sets(desk, shape, effort)
    match shape.op, shape.args:
        case Op.IMPLIES, [premise, conclusion]:
            backwards = numbers.is_easier_backwards(premise, conclusion)
            piece = _assuming(desk, opposite(conclusion), opposite(premise), effort - 1) if backwards else None
            return piece or _assuming(desk, premise, conclusion, effort)
        case Op.IFF, [left, right]:
            directions = [implies(left, right), implies(right, left)]
            return equivalences.as_a_chain(desk, left, right) or _each(desk, directions, effort)
        case Op.COUNT, _:
            return _each(desk, _existence_and_uniqueness(desk, shape), effort)
    return _each(desk, shape.args, effort)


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
        is_a_guard = goal.op is Op.IN and goal.args[1].op in (Op.CROSS, Op.NUMBERS)
        idle = desk.follows(goal) if is_universal(goal) or is_a_guard else None
        piece = proof_of(desk, goal, effort) if idle is None else Piece((), idle)
        if piece is None or piece.is_absurd:
            return piece
        whole = whole.then(Piece(piece.enclosed, piece.used))
    is_one_part = len(whole.nodes) == 1 and whole.last_kind == "part"
    return Piece(tuple(whole.nodes[0].inner), whole.used) if is_one_part else whole


def _assuming(desk: Desk, premise: Term, conclusion: Term, effort: int) -> Piece | None:
    piece = proof_of(desk.given(premise, Role.HYPOTHESIS)[0], conclusion, effort) if effort >= 0 else None
    return piece and Piece((Node("assume", premise), *piece.nodes), piece.used)


def _for_any(desk: Desk, goal: Term, effort: int) -> Piece | None:
    variable = variable_of(goal)
    value = desk.new(variable.sort, variable.data)
    body, guard = inward(at_value(goal, value)), truth(True)
    if body.op is Op.IMPLIES and _is_a_place(body.args[0], value):
        guard, body = body.args
    return _fixing(desk, value, guard, lambda inner: proof_of(inner, body, effort))


def _is_a_place(condition: Term, value: Term) -> bool:
    """Whether it puts the value in a set, and perhaps between bounds."""
    first = operands(Op.AND, condition)[0]
    return first.op is Op.IN and first.args[0] is value and is_guard(condition, value)


def _fixing(desk: Desk, value: Term, guard: Term, rest: Callable[[Desk], Piece | None]) -> Piece | None:
    names = [part for part in subterms(value) if part.op is Op.VAR]
    piece = rest(desk.with_names(names).given(guard, Role.HYPOTHESIS)[0])
    node = Node("fix", guard, names=[value] if guard.op is Op.IN else names)
    return piece and Piece((node, *piece.nodes), piece.used)


def _of_sets(desk: Desk, goal: Term, effort: int) -> Piece | None:
    """By following an element."""
    left, right = goal.args
    member = desk.new(left.sort.parts[0])

    def inclusion(inner: Term, outer: Term) -> Piece | None:
        wanted = _FALSE if outer.op is Op.EMPTY else make(Op.IN, member, outer)
        wanted = negated(wanted) if goal.op is Op.DISJOINT else wanted
        return _fixing(desk, member, make(Op.IN, member, inner), lambda each: proof_of(each, wanted, effort))

    def both_ways(inner: Desk) -> Piece | None:
        return equivalences.as_a_chain(inner, make(Op.IN, member, left), make(Op.IN, member, right))

    if goal.op is Op.PSUBSET:
        return _each(desk, [make(Op.SUBSET, left, right), negated(make(Op.SUBSET, right, left))], effort)
    if goal.op is not Op.EQ or right.op is Op.EMPTY:
        return inclusion(left, right)
    if left.op is Op.EMPTY:
        return inclusion(right, left)
    as_a_chain = _fixing(desk, member, truth(True), both_ways)
    if as_a_chain and not law_named(left, right):  # for a law of sets it would cite its namesake in logic
        return as_a_chain
    one = inclusion(left, right)
    other = one and inclusion(right, left)
    both = one and other and one.then(Piece(other.enclosed, other.used))
    return both if both and (both.length <= _LONGEST_CHASE or not as_a_chain) else as_a_chain


# The facts


def _from_the_facts(desk: Desk, goal: Term, effort: int, depth: int) -> Piece | None:
    """`depth` is the most splits into cases that may stand inside each other."""
    moves: list[Move] = []
    if piece := _at_once(desk, goal):
        return piece
    for desk, moves in worked_forwards(desk, goal):  # noqa: B020
        if piece := _at_once(desk, goal):
            return after(moves, _pruned(desk, goal, moves, piece))
    piece = next(filter(None, _further(desk, goal, effort, depth)), None)
    return piece and after(moves, piece)


def _at_once(desk: Desk, goal: Term) -> Piece | None:
    piece = calculation.without_bars(desk, goal) if goal.op in COMPARISONS and is_comparison(goal) else None
    piece = piece or (folded(desk, goal) if goal is not _FALSE else None)
    return piece or desk.contradiction() or _against_a_fact(desk)


def _pruned(desk: Desk, goal: Term, moves: Sequence[Move], piece: Piece) -> Piece:
    """Arithmetic counts every comparison in scope as used, so each is left out in turn."""
    lines = [move.line for move in moves if move.line in piece.used and numbers.occur_in(move.line.formula)]
    for line in reversed(lines) if lines[1:] else ():
        if shorter := _at_once(desk.without(line), goal):
            desk, piece = desk.without(line), shorter
    return piece


def _against_a_fact(desk: Desk) -> Piece | None:
    for formula, line in reversed(desk.known):
        if (formula.op is Op.NOT or not is_literal(formula)) and not is_universal(formula):
            if (piece := folded(desk, negated(formula))) and piece.nodes:
                return piece.then(contradiction([line]))
    return None


def _further(desk: Desk, goal: Term, effort: int, depth: int) -> Iterator[Piece | None]:
    yield _backwards(desk, inward(goal), effort)
    yield numbers.reached(desk, inward(goal), effort)
    if is_literal(goal) or goal is _FALSE:
        yield from _by_rearranging(desk, goal)
    if is_existential(inward(goal)):
        named, moves = multiples.with_quotients(desk)
        piece = _backwards(named, inward(goal), effort) if moves else None
        yield piece and after(moves, piece)
    if depth:
        yield _by_cases(desk, goal, effort, depth, splits.alternatives(desk))
        yield _by_cases(desk, goal, effort, depth, splits.questions(desk, goal))
        yield from (_in_each_case(desk, goal, 0, 0, split) for split in splits.remainders(desk, goal))
    if effort > 0:
        yield from _by_a_premise(desk, goal, effort)
    if effort > 0 and goal is not _FALSE and ("denied", goal) not in desk.done:
        yield _assuming(desk.having_done(("denied", goal)), opposite(goal), _FALSE, effort - 1)


def _by_rearranging(desk: Desk, goal: Term) -> Iterator[Piece | None]:
    for equation, lines, fact in islice(equations.rearranged(desk), 2):
        rest = _from_the_facts(desk.having_done(("rearranged", equation)).given(fact)[0], goal, 0, 1)
        yield rest and lines.then(rest)


def _backwards(desk: Desk, goal: Term, effort: int) -> Piece | None:
    """Through the definition of the goal, a witness, or one of its alternatives."""
    if is_literal(goal) and (meaning := meaning_of(desk, goal, is_a_goal=True)):
        return _by_its_definition(desk, goal, inward(meaning[0]), meaning[1], effort)
    if is_existential(goal):
        return _with_a_witness(desk, goal, effort)
    if goal.op is Op.AND:
        return _in_turn(desk, goal.args, effort)
    if goal.op is Op.NOT and goal.args[0].op is Op.EQ and not is_comparison(goal):
        absurd = desk.given(goal.args[0], Role.HYPOTHESIS)[0].contradiction()
        return absurd and Piece((Node("assume", goal.args[0]), *absurd.nodes), absurd.used)
    parts = [part for part in operands(Op.OR, goal) if _takes_work(part)] if goal.op is Op.OR else []
    return next(filter(None, (_without_cases(desk, part, effort) for part in parts)), None)


def _takes_work(goal: Term) -> bool:
    """Otherwise it could only be built up from the facts, which has been tried."""
    return any(term.op in _GENERAL or is_of_sets(term) for term in subterms(goal)) or numbers.occur_in(goal)


def _by_its_definition(desk: Desk, goal: Term, meaning: Term, reason: str, effort: int) -> Piece | None:
    piece = _without_cases(desk, meaning, effort) if _takes_work(meaning) else None
    if piece is None or piece.is_absurd:
        return piece
    shown = piece._replace(nodes=piece.nodes[:-1])
    if (is_existential(meaning) or meaning.op is Op.AND) and shown.last_kind in ("so", "chain", "take"):
        piece = shown  # the witness speaks for itself, and so do the parts
    return piece.then(so(goal, reason))


def _without_cases(desk: Desk, goal: Term, effort: int) -> Piece | None:
    """An attempt that may well fail. It ends by saying the goal."""
    shape = inward(goal)
    if shape.op is not Op.AND and _has_a_first_step(desk, shape):
        return _stating(desk, goal, effort - 1) if effort > 0 else None
    piece = None if is_existential(shape) and numbers.occur_in(shape) else folded(desk, goal)
    piece = piece or _backwards(desk, shape, effort) or numbers.reached(desk, shape, effort - 1)
    return piece and piece.saying(goal)


def _in_turn(desk: Desk, goals: Sequence[Term], effort: int) -> Piece | None:
    whole = Piece()
    for goal in goals:
        if (piece := folded(desk, goal) or _without_cases(desk, goal, effort)) is None:
            return None
        whole = whole.then(piece)
    return whole


def _with_a_witness(desk: Desk, goal: Term, effort: int) -> Piece | None:
    for value in islice(witnesses_for(desk, goal), _MOST_WITNESSES):
        parts = operands(Op.AND, at_value(goal, value))
        evident = [part for part in parts if is_a_domain(part) and desk.follows(part) is not None]
        body = all_of(part for part in parts if part not in evident)
        if body.op is Op.OR:
            body = next((part for part in body.args if desk.follows(part) is not None), body)
        if desk.may_hold(body) and (piece := _without_cases(desk, body, effort)):
            repeats_itself = body.op is Op.AND and piece.nodes[1:] and not numbers.occur_in(body)
            piece = piece._replace(nodes=piece.nodes[:-1]) if repeats_itself else piece
            choice = equal(variable_of(goal), value) if goal.op is Op.EXISTS and value.sort == NUMBER else None
            return piece if piece.is_absurd else piece.then(so(goal, ground=choice))
    return None


def _by_a_premise(desk: Desk, goal: Term, effort: int) -> Iterator[Piece | None]:
    """Prove the premise of a conditional, or the opposite of a fact, where that takes blocks or arithmetic."""
    for known in reversed(desk.known):
        for premise in _premises(known.formula):
            if ("premise", premise) in desk.done or desk.follows(premise) is not None:
                continue
            trying = desk.having_done(("premise", premise))
            piece = _without_cases(trying, premise, effort)
            if piece is None or piece.is_absurd:
                yield piece
                continue
            wider, line = trying.given(premise)
            rest = _from_the_facts(wider, goal, effort, _MOST_SPLITS)
            yield rest and after([Move(piece, line)], rest)


def _premises(fact: Term) -> Sequence[Term]:
    if fact.op is Op.IMPLIES:
        return fact.args[:1]
    is_denied_atom = fact.op is Op.NOT and is_literal(fact) and not is_comparison(fact)
    return fact.args if fact.op is Op.IFF or is_denied_atom else ()


# Cases


def _by_cases(desk: Desk, goal: Term, effort: int, depth: int, options: Sequence[Split]) -> Piece | None:
    """A split that needs no further one, or else the first."""
    tried = (_in_each_case(desk, goal, 0, 0, option) for option in options[:_SPLITS_TRIED] if options[1:])
    if found := [piece for piece in tried if piece]:
        return min(found, key=lambda piece: piece.length)
    return _in_each_case(desk, goal, effort, depth - 1, options[0]) if options else None


def _in_each_case(desk: Desk, goal: Term, effort: int, depth: int, split: Split) -> Piece | None:
    nodes, used, is_absurd = [], split.cover, True
    for case in split.cases:
        inner, line = desk.given(case, Role.HYPOTHESIS)
        piece = _from_the_facts(inner, goal, effort, depth)
        if piece is None or line not in piece.used:  # then the split was needless
            return piece
        if not piece.assumes and piece.last_kind != "case":
            piece = piece.saying(goal)
        nodes.append(Node("case", case, inner=piece.nodes))
        used, is_absurd = used | piece.used, is_absurd and piece.is_absurd
    return Piece(tuple(nodes), used, is_absurd)
