"""The step of an induction over a sum of `binomial(n, k)` times something: by Pascal's rule, and a change of index."""

from prover.algebra.linear_forms import shifted
from prover.algebra.normal_terms import written
from prover.methods.instances.shapes import replaced
from prover.proofs.writing.desk import Desk
from prover.proofs.writing.draft import Link, Piece, chain
from prover.proofs.writing.indices import at
from prover.terms.nodes import Op, Term, equal, make, numeral
from prover.terms.walk import subterms


def step(desk: Desk, claim: Term, name: Term) -> Piece | None:
    for total, other in (claim.args, claim.args[::-1]) if claim.op is Op.EQ else ():
        if total.op is Op.SUM and total.args[1:3] == (numeral(0), name):
            coefficient = make(Op.BINOMIAL, name, total.args[0])
            if coefficient in subterms(total.args[3]):
                return _step(desk, total, other, name)
    return None


def _step(desk: Desk, total: Term, other: Term, name: Term) -> Piece | None:
    index, zero, following = total.args[0], numeral(0), shifted(name, 1)
    whole = at(total, name, following)

    def summed(bottom: Term, low: Term, high: Term, place: Term = index) -> Term:
        body = replaced(whole.args[3], {make(Op.BINOMIAL, following, index): make(Op.BINOMIAL, name, bottom)})
        return make(Op.SUM, index, low, high, at(body, index, place))

    before = shifted(index, -1)
    kept, moved = summed(index, zero, name), summed(before, zero, name, shifted(index, 1))
    factor = _ratio(desk, at(other, name, following), other)
    if factor is None:
        return None
    links = [
        Link("=", make(Op.ADD, summed(index, zero, following), summed(before, zero, following)), "Pascal's rule"),
        Link("=", make(Op.ADD, kept, summed(before, numeral(1), following)), "dropping zero terms"),
        Link("=", make(Op.ADD, kept, moved), "a change of index"),
        Link("=", make(Op.MUL, factor, total), "algebra"),
        Link("=", make(Op.MUL, factor, other), "hypothesis"),
        Link("=", at(other, name, following)),
    ]
    return chain(whole, links) if desk.step(equal(links[2].term, links[3].term)) else None


def _ratio(desk: Desk, following: Term, current: Term) -> Term | None:
    """Of a power whose exponent has grown by 1."""
    is_power = following.op is current.op is Op.POW and following.args[0] is current.args[0]
    x = desk.value_of(following.args[0]) if is_power else None
    return None if x is None else following.args[0] if x.atoms else written(x)
