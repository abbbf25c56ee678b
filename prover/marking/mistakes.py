"""Tells a beginner why a line is wrong: at which values, and if it can be seen, by which slip."""

from contextlib import suppress
from itertools import islice

from prover.base.errors import GaveUp
from prover.deciding.result import Result
from prover.kernel.arithmetic import Undefined
from prover.kernel.evaluate import Value, World
from prover.marking.slips import Slips
from prover.proofs import counterexample
from prover.proofs.spelling import Spelling
from prover.proofs.walk.records import Failure, Record
from prover.render.values import listed, value_text
from prover.terms.nodes import Op
from prover.terms.statement import Statement
from prover.terms.walk import conjuncts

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
            if failure.topic == "claim" and failure.standing:
                sentences += islice(Slips(failure.standing, statement, world, spelling).found(), 1)
    if failure.is_unlinked:
        sentences.append("A line that stands alone claims to hold for all values. To solve, join the lines with `<->`.")
    if is_reused:
        sentences.append("A name that is in scope keeps its meaning, so a new witness needs a new name.")
    elif failure.topic == "claim" and failure.standing and failure.standing.lines and named:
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
    if claim is not statement.claim and claim.op is Op.IMPLIES and claim.args[0].op is Op.IN:
        claim = claim.args[1]  # the `i in I` of `forall i in I` is no side
    claim = next((part for part in conjuncts(claim) if not world.value(part)), claim)
    if claim.op not in _TWO_SIDED or claim.data == "|-":
        return []
    sides = claim.args[::-1] if claim.data == "reversed" else claim.args
    left, right = (value_text(world.value(side), statement.over_gf2) for side in sides)
    return [f"The left side is {left}, and the right side is {right}."]
