"""Proofs by induction: as few bases as will do, and the step as a calculation."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from prover.algebra.linear_forms import gap, shifted
from prover.algebra.normal_terms import written
from prover.base.budget import SECOND, current_budget
from prover.base.errors import GaveUp
from prover.kernel.arithmetic import Undefined
from prover.kernel.definedness import all_of
from prover.kernel.evaluate import World
from prover.kernel.leaves.numbers.polynomials import Poly
from prover.proofs.steps.arithmetic import is_comparison
from prover.proofs.steps.reasons import HYPOTHESIS
from prover.proofs.steps.workshop import Role
from prover.proofs.writing import binomials, calculation, deduction
from prover.proofs.writing.desk import Desk, within
from prover.proofs.writing.draft import SIGNS, Link, Node, Piece, chain, so
from prover.proofs.writing.indices import at
from prover.proofs.writing.unfolding import stages
from prover.terms.nodes import JOIN, Op, Term, equal, in_domain, make
from prover.terms.walk import free_in, free_variables, subterms

_GROWING = (Op.POW, Op.FACTORIAL, Op.FIB, Op.LUCAS, Op.HARMONIC, Op.CALL, Op.WORD)
_MOST_BASES, _WORK = 4, SECOND


def counters(claim: Term) -> list[Term]:
    """The names with which a range, a power or a recursion grows."""
    terms = subterms(claim)
    ends = [term.args[2] for term in terms if term.op in JOIN and len(term.args) == 4]
    ends += [term.args[-1] for term in terms if term.op in _GROWING]
    names = free_variables(*ends, *([claim] if claim.op is Op.DIVIDES else []))
    return [name for name in names if name in free_in(claim)]


def proof_of(desk: Desk, claim: Term, name: Term, least: int) -> Piece | None:
    """A further base is worth it where the step then needs no leap."""
    first = None
    for proof in _proofs(desk, claim, name, least):
        if not _ends_in_a_leap(proof.nodes[-1]):
            return proof
        first = first or proof
    return first


def _ends_in_a_leap(step: Node) -> bool:
    """Whether one inequality both uses the hypothesis and reaches the claim."""
    links = step.inner[-1].links if step.inner else ()
    return bool(links) and links[-1].sign != "=" and links[-1].reason == HYPOTHESIS


def _proofs(desk: Desk, claim: Term, name: Term, least: int) -> Iterator[Piece]:
    bases: list[Node] = []
    looks_back = any(term.op in (Op.CALL, Op.FIB, Op.LUCAS) for term in subterms(claim))
    may_start_late = looks_back or claim.op is not Op.EQ
    for last in range(least, least + (_MOST_BASES if may_start_late else 2)):
        if (base := _base(desk, claim, name, last)) is None:
            return
        bases.append(base)
        further = _earlier(desk, claim, name, last - least) if looks_back else []
        for earlier in ([], further) if further else ([],):
            if step := within(_WORK, partial(_step, desk, claim, name, range(least, last + 1), earlier)):
                yield Piece((*bases, Node("step", inner=step.nodes)), is_strong=bool(earlier))


def _number(value: int) -> Term:
    return written(Poly.of(value))


def _base(desk: Desk, claim: Term, name: Term, value: int) -> Node | None:
    wanted = at(claim, name, _number(value))
    piece = _evaluated(desk, wanted) or deduction.proof_of(desk, wanted)
    return piece and Node("base", equal(name, _number(value)), inner=piece.nodes)


def _evaluated(desk: Desk, claim: Term) -> Piece | None:
    """Both sides, worked out."""
    if claim.op is Op.DIVIDES and not free_in(claim):
        with suppress(GaveUp, Undefined, ZeroDivisionError):
            divisor, number = map(World({}, current_budget(), desk.shop.recurrences).value, claim.args)
            return chain(claim.args[1], [Link("=", make(Op.MUL, claim.args[0], _number(number // divisor)))]).then(
                so(claim)
            )
    if not is_comparison(claim) or claim.op is Op.NOT:
        return None
    values = [_value(desk, side) for side in claim.args]
    relations = [equal(claim.args[0], values[0]), make(claim.op, *values), equal(values[1], claim.args[1])]
    if not all(map(desk.step, relations)):
        return None
    links = [
        Link("=", values[0]),
        Link("=" if values[0] is values[1] else SIGNS[claim.op], values[1]),
        Link("=", claim.args[1]),
    ]
    piece = chain(claim.args[0], links)
    return piece if piece.nodes else None


def _value(desk: Desk, side: Term) -> Term:
    if side.op is Op.CALL and side.args[0].op is Op.NUMERAL:
        return desk.shop.recurrences[side.data].first.get(side.args[0].data, side)
    x = desk.value_of(side)
    return (
        side
        if x is None or len(x.terms) > 3 or any(base.op is Op.CALL for base in x.atoms)
        else written(x, factor=False)
    )


def _earlier(desk: Desk, claim: Term, name: Term, reach: int) -> list[Term]:
    """The other values at which the step assumes the claim."""
    values = [shifted(name, -step) for step in range(reach, 0, -1)]
    for call in (term for term in subterms(claim) if term.op is Op.CALL and term.args[0] is name):
        for opened, _ in list(stages(desk, at(call, name, shifted(name, 1)), [call]))[:1]:
            inner = (part.args[0] for part in subterms(opened) if part.op is Op.CALL)
            values += [index for index in inner if index.op in (Op.FLOOR, Op.CEIL)]
    return values


def _step(desk: Desk, claim: Term, name: Term, bases: range, earlier: list[Term]) -> Piece | None:
    least, last = bases[0], bases[-1]
    bounds = all_of([in_domain(name, "N" if last >= 0 else "Z"), make(Op.GE, name, _number(last))])
    desk = desk.with_names([name]).given(bounds, Role.EVIDENT)[0]
    for value in (*earlier, name):
        desk = desk.given(at(claim, name, value), Role.INDUCTION)[0]
    wanted = at(claim, name, shifted(name, 1))
    if is_comparison(claim) and claim.op is not Op.NOT:
        piece = binomials.step(desk, claim, name) or calculation.in_steps(desk, wanted)
        earlier = [value for value in earlier if gap(name, value) is None]  # a calculation can cite the others
    else:
        piece = deduction.proof_of(desk, wanted)
    cited: list[Node] = []
    for value in earlier:
        if gap(name, value) is None:
            cited.append(Node("so", make(Op.AND, make(Op.LE, _number(least), value), make(Op.LE, value, name))))
        cited.append(Node("so", at(claim, name, value), HYPOTHESIS))
    return piece and Piece(tuple(cited)).then(piece)
