"""Shows a counterexample: the values, what each side of the failing relation comes to, and the tables."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from prover.base.errors import GaveUp
from prover.kernel.arithmetic import Undefined
from prover.kernel.evaluate import Value, World
from prover.proofs.spelling import Spelling
from prover.render.steps import Field, Step
from prover.render.tables import tables
from prover.render.values import assignments, in_order, listed, undefined_note, value_text
from prover.syntax.printer import show
from prover.terms.nodes import Op, Term, truth, var
from prover.terms.sorts import NUMBER, bases
from prover.terms.statement import Statement
from prover.terms.walk import confinement, fresh_name

_TWO_SIDED = {Op.EQ, Op.IFF, Op.LT, Op.LE, Op.GT, Op.GE, Op.DIVIDES, Op.CONGRUENT}
_TWO_SIDED |= {Op.SUBSET, Op.PSUBSET, Op.DISJOINT, Op.IN}
_MOST_PARTS = 6
_FAILS_AT, _SIDES = "fails at", ("left side", "right side")


class _Part(NamedTuple):
    label: str
    term: Term
    value: Value
    whole: Term = truth(False)  # the claim of which it is a side


def values(statement: Statement, world: World) -> dict[str, Value]:
    """Those of the names, and then those at which the claim fails inside."""
    found = assignments(statement, world)
    for part in _parts(statement, world) if _is_followed_inside(statement) else ():
        if part.label == _FAILS_AT:
            found.setdefault(part.term.data, part.value)
    return found


def fields(statement: Statement, world: World) -> list[Step]:
    named = listed(assignments(statement, world), statement.over_gf2)
    steps: list[Step] = [Field("counterexample", [named])] if named else []
    written = Spelling(statement).of
    for label, parts in groupby(_parts(statement, world), key=lambda part: part.label):
        if label == _FAILS_AT:
            steps.append(Field(label, [", ".join(f"{name.data} = {value_text(value)}" for _, name, value, _ in parts)]))
            continue
        for _, term, value, whole in parts:
            if written.get(whole, whole).op is Op.SPELLED and label in _SIDES:  # to a reader, `even(n)` has no sides
                continue
            text = value_text(value, statement.over_gf2)
            is_literal = term.op in (Op.NUMERAL, Op.TRUTH, Op.EMPTY) and len(text) < 100
            is_literal |= term.op is Op.LISTED and show(term, most=100) == text
            shown = statement.names.get(term) or written.get(term, term)
            steps.append(Field(label, [term] if is_literal else [shown, " is ", text]))
    return [*steps, *tables(world, statement.declarations)]


def undefined_notes(statement: Statement, world: World) -> list[str]:
    try:
        world.value(statement.opened.goal)
    except Undefined as undefined:
        return [undefined_note(undefined.term, str(undefined))]
    except GaveUp:
        pass
    return []


def _is_followed_inside(statement: Statement) -> bool:
    """Whether its quantifiers and sets are of numbers, or come from words such as `injective`."""
    sets = (term for term in statement.terms if term.sort.is_set and term.op is not Op.NUMBERS)
    return bool(statement.declarations or statement.written) or any(NUMBER in bases(term.sort) for term in sets)


def _parts(statement: Statement, world: World) -> list[_Part]:
    """Where the claim has no value, only the values of bound variables are shown."""
    parts: list[_Part] = []
    goes_inside = _is_followed_inside(statement)
    with suppress(GaveUp, Undefined):
        is_undefined = not _has_a_value(statement.opened.goal, world)
        if not is_undefined or (goes_inside and all(map(world.value, statement.premises))):
            for part in _failure(statement.opened.claim, world, goes_inside, is_undefined):
                parts.append(part)  # one at a time, to keep those before a limit
    return parts


def _failure(claim: Term, world: World, goes_inside: bool, is_undefined: bool) -> Iterator[_Part]:
    """Follow a false claim down to the part that fails."""
    premises, label = list[Term](), ""
    while claim.op in (Op.AND, Op.IMPLIES):
        if claim.op is Op.AND:
            claim, label = next(part for part in claim.args if _fails(part, world)), "failing part"
        else:
            premises += claim.args[0].args if claim.args[0].data == "," else claim.args[:1]
            claim, label = claim.args[1], "conclusion"
    yield from (_Part("premise", premise, world.value(premise)) for premise in premises[:_MOST_PARTS])
    if label and not is_undefined:
        yield _Part(label, claim, False)
    relation = claim.args[0] if claim.op is Op.NOT else claim
    if claim.op is Op.FORALL and goes_inside:
        yield from _inside(claim, world, is_undefined)
    elif is_undefined:
        return
    elif relation.op in _TWO_SIDED:
        sides = relation.args[::-1] if relation.data == "reversed" else relation.args[:2]
        for name, side in zip(_SIDES, sides, strict=True):
            yield _Part(name, side, world.value(side), claim)
        compares_sets = claim.op in (Op.EQ, Op.SUBSET) and claim.args[0].sort.is_set
        if goes_inside and compares_sets and any(side.op is not Op.VAR for side in sides):
            yield _odd_one_out(claim, world)
    elif claim.op is Op.OR and not label:
        yield from (_Part("alternative", part, False) for part in claim.args[:_MOST_PARTS])


def _inside(claim: Term, world: World, is_undefined: bool) -> Iterator[_Part]:
    (variable, body), collection = claim.args, confinement(claim)
    for value in in_order(world.value(collection) if collection else world.everything(variable.sort)):
        there = world.values | {variable: value}
        inner = World(there, world.budget, world.recurrences, world.families, world.universe, world.indices)
        if not _has_a_value(body, inner) if is_undefined else not inner.value(body):
            yield _Part(_FAILS_AT, variable, value)
            rest = body.args[1] if collection and body.args[0].op is Op.IN else body
            yield from _failure(rest, inner, True, is_undefined)
            return


def _odd_one_out(claim: Term, world: World) -> _Part:
    left, right = map(world.value, claim.args)
    name = fresh_name("x", {name.data for name in world.values})
    return _Part(_FAILS_AT, var(name, claim.args[0].sort.parts[0]), in_order(left - right or right - left)[0])


def _has_a_value(term: Term, world: World) -> bool:
    try:
        world.value(term)
    except Undefined:
        return False
    return True


def _fails(claim: Term, world: World) -> bool:
    return not _has_a_value(claim, world) or not world.value(claim)
