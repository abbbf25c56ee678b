"""Shows a counterexample: the values, what each side of the failing relation comes to, and the tables."""

from collections.abc import Iterator

from prover.base.errors import GaveUp
from prover.kernel.arithmetic import Undefined
from prover.kernel.evaluate import World
from prover.render.steps import Field, Step
from prover.render.tables import tables
from prover.render.values import assignments, listed, value_text
from prover.syntax.printer import show
from prover.terms.nodes import Op, Term
from prover.terms.statement import Statement

_TWO_SIDED = {Op.EQ, Op.IFF, Op.LT, Op.LE, Op.GT, Op.GE, Op.DIVIDES, Op.CONGRUENT}
_TWO_SIDED |= {Op.SUBSET, Op.PSUBSET, Op.DISJOINT, Op.IN}
_MOST_PARTS = 6


def fields(statement: Statement, world: World) -> list[Step]:
    values = listed(assignments(statement, world), statement.over_gf2)
    steps: list[Step] = [Field("counterexample", [values])] if values else []
    try:
        world.value(statement.opened.goal)
        for label, term in _parts(statement.opened.claim, world):
            value = value_text(world.value(term), statement.over_gf2)
            is_literal = term.op in (Op.NUMERAL, Op.TRUTH, Op.EMPTY) and len(value) < 100
            steps.append(Field(label, [term] if is_literal else [statement.names.get(term, term), " is ", value]))
    except (Undefined, GaveUp):
        pass
    return [*steps, *tables(world)]


def undefined_notes(statement: Statement, world: World) -> list[str]:
    try:
        world.value(statement.opened.goal)
    except Undefined as undefined:
        culprit = f"{show(undefined.term, most=200)} has no value" if undefined.term else "a part has no value"
        return [f"The statement is undefined here, not false: {culprit} ({undefined})."]
    except GaveUp:
        pass
    return []


def _parts(claim: Term, world: World) -> Iterator[tuple[str, Term]]:
    """Follow a false claim down to the part that fails."""
    premises, label = list[Term](), ""
    while claim.op in (Op.AND, Op.IMPLIES):
        if claim.op is Op.AND:
            claim, label = next(part for part in claim.args if not world.value(part)), "failing part"
        else:
            premises += claim.args[0].args if claim.args[0].data == "," else claim.args[:1]
            claim, label = claim.args[1], "conclusion"
    yield from (("premise", premise) for premise in premises[:_MOST_PARTS])
    if label:
        yield label, claim
    relation = claim.args[0] if claim.op is Op.NOT else claim
    if relation.op in _TWO_SIDED:
        sides = relation.args[::-1] if relation.data == "reversed" else relation.args[:2]
        yield from zip(("left side", "right side"), sides, strict=True)
    elif claim.op is Op.OR and not label:
        yield from (("alternative", part) for part in claim.args[:_MOST_PARTS])
