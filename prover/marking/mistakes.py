"""Tells a beginner why a line is wrong: at which values, and if it can be seen, by which slip."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations

from prover.algebra.normal_forms import divide, primitive
from prover.algebra.normal_terms import written
from prover.base.errors import GaveUp
from prover.deciding.result import Result
from prover.kernel.arithmetic import Undefined
from prover.kernel.evaluate import Value, World
from prover.kernel.leaves.numbers.polynomials import Poly
from prover.proofs import counterexample
from prover.proofs.spelling import Spelling
from prover.proofs.steps.arithmetic import is_comparison, normal_form
from prover.proofs.walk.records import Failure, Record
from prover.render.values import listed, value_text
from prover.terms.nodes import Op, Term, make
from prover.terms.sorts import NUMBER
from prover.terms.statement import Statement
from prover.terms.walk import conjuncts, free_in

_OPENINGS = {
    "claim": "This fails",
    "value": "This has no value",
    "witness": "There is no such witness",
    "contradiction": "There is no contradiction: the lines above all hold",
    "cover": "A case is missing: none of these holds",
    "base": "The base has to show {claim}, and that fails",
    "step": "The step has to show {claim}, and that fails",
    "qed": "The theorem itself fails",
}
_TWO_SIDED = (Op.EQ, Op.LT, Op.LE, Op.GT, Op.GE, Op.SUBSET, Op.IFF, Op.IMPLIES)


def message(record: Record, failure: Failure, result: Result, spelling: Spelling) -> str:
    statement, world, step = result._statement, result._world, record.step
    values = counterexample.values(statement, world) if world else {}
    named = listed({name: _as_a_set(value) for name, value in values.items()}, statement.over_gf2)
    named = named or ", ".join(f"{name} = {value}" for name, value in (result.counterexample or {}).items())
    is_reused = step is not None and step.kind == "take" and not step.names
    opening = _OPENINGS["claim" if is_reused else failure.topic].format(claim=spelling.quoted(statement.claim))
    sentences = [f"{opening} for {named}." if named else f"{opening}."]
    if world is not None:
        sentences += _without_a_value(statement, world, spelling)
        with suppress(GaveUp, Undefined):
            sentences += _sides(statement, world) if failure.topic in ("claim", "base", "step", "qed") else []
            sentences += [*_factors_of_unknown_sign(failure, statement, world, spelling)][:1]
    if is_reused:
        sentences.append("A name that is in scope keeps its meaning, so a new witness needs a new name.")
    elif failure.topic == "claim" and failure.standing and failure.standing.lines:
        sentences[0] = f"{sentences[0][:-1]}, where the lines above all hold."
    return " ".join([*sentences, failure.remark] if failure.remark else sentences)


def _without_a_value(statement: Statement, world: World, spelling: Spelling) -> list[str]:
    try:
        world.value(statement.opened.goal)
    except Undefined as undefined:
        return [f"The cause is {spelling.quoted(undefined.term) if undefined.term else 'a part of it'}: {undefined}."]
    except GaveUp:
        pass
    return []


def _as_a_set(value: Value) -> Value:
    """A predicate is shown by where it holds, and a function by its pairs."""
    if not isinstance(value, dict):
        return value
    is_predicate = all(isinstance(each, bool) for each in value.values())
    return frozenset(at for at, holds in value.items() if holds) if is_predicate else frozenset(value.items())


def _sides(statement: Statement, world: World) -> list[str]:
    claim = statement.opened.claim
    claim = next((part for part in conjuncts(claim) if not world.value(part)), claim)
    if claim.op not in _TWO_SIDED or claim.data == "|-":
        return []
    sides = claim.args[::-1] if claim.data == "reversed" else claim.args
    left, right = (value_text(world.value(side), statement.over_gf2) for side in sides)
    return [f"The left side is {left}, and the right side is {right}."]


def _factors_of_unknown_sign(failure: Failure, statement: Statement, world: World, spelling: Spelling) -> Iterator[str]:
    """Where the line is an earlier one, divided by something that is 0 or multiplied by something negative."""
    claim, standing = statement.claim, failure.standing
    if standing is None or failure.topic != "claim":
        return
    pairs = [(stated, claim) for stated, _ in reversed(standing.lines)]
    pairs = [(claim.args[0], claim.args[1]), *pairs] if claim.op in (Op.IFF, Op.IMPLIES) else pairs

    def difference(relation: Term) -> Poly | None:
        if not is_comparison(relation) or relation.op is Op.NOT:
            return None
        larger, smaller = relation.args[::-1] if relation.op in (Op.LT, Op.LE) else relation.args
        return normal_form(standing.facts.shop, make(Op.ADD, larger, make(Op.NEG, smaller)), statement.domains)

    for before, after in pairs:
        old, new = difference(before), difference(after)
        for (multiple, part), verb in zip(permutations([old, new]), ("divides", "multiplies"), strict=True):
            quotient, rest = divide(multiple, part) if multiple and part and part.atoms else (Poly.of(0), Poly.of(1))
            if rest or not quotient.atoms:
                continue
            factor = written(primitive(quotient)[1] if after.op is Op.EQ else quotient, factor=False)
            if not all(name in world.values for name in free_in(factor) if name.sort == NUMBER):
                continue
            value = world.value(factor)
            if value == 0:
                yield f"The step {verb} by {spelling.quoted(factor)}, which is 0 there."
            elif value < 0 and after.op is not Op.EQ:
                yield f"The step {verb} by {spelling.quoted(factor)}, which is negative there and turns the sign."
