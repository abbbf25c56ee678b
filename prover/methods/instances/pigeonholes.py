"""The maps by which sizes can be compared, as in the pigeonhole principle."""

from collections.abc import Iterator

from prover.algebra.linear_forms import shifted
from prover.methods.instances.scene import History
from prover.methods.instances.shapes import listed
from prover.terms.nodes import Op, Term, make, numeral
from prover.terms.walk import conjuncts, free_in, subterms


def sortings(history: History) -> list[tuple[Term, Term, Term]]:
    """Each is a map, the set of its pigeons, and a set that is likely to hold their holes."""
    is_counting = any(term.op in (Op.CARD, Op.FINITE) for term in history.stated)
    found: dict[tuple[Term, Term, Term], None] = {}
    for quantified in (term for term in history.stated if term.op in (Op.FORALL, Op.EXISTS)):
        for value, target in _values(quantified):
            if (source := _source(quantified)) and (is_counting or target.op is Op.RANGE or listed(target)):
                found[make(Op.LAMBDA, quantified.args[0], value), source, target] = None
    return list(found)


def _source(quantified: Term) -> Term | None:
    """The last set to which the quantifier confines its variable. A universe comes before it."""
    member, body = quantified.args
    guards = conjuncts(body) if quantified.op is Op.EXISTS else []
    while body.op is Op.IMPLIES:
        guards, body = guards + conjuncts(body.args[0]), body.args[1]
    sets = [guard.args[1] for guard in guards if guard.op is Op.IN and guard.args[0] is member]
    return next((each for each in reversed(sets) if member not in free_in(each)), None)


def _values(quantified: Term) -> Iterator[tuple[Term, Term]]:
    """The value of a function with its declared target, or a remainder with the range of remainders."""
    member, claim = quantified.args
    outside = free_in(quantified)
    while claim.op is Op.IMPLIES:
        claim = claim.args[1]
    if claim.op is Op.IN and claim.args[0].op is Op.APPLY and claim.args[0].args[1] is member:
        if member not in free_in(claim.args[1]):
            yield claim.args[0], claim.args[1]
    for term in subterms(quantified.args[1]):
        if term.op is Op.EQ and term.args[0].op is term.args[1].op is Op.MOD:
            number, modulus = term.args[0].args
        elif term.op is Op.CONGRUENT:
            number, _, modulus = term.args
        else:
            continue
        if (
            free_in(number) - outside == {member}
            and free_in(modulus) <= outside
            and free_in(term) - outside != {member}
        ):
            yield make(Op.MOD, number, modulus), make(Op.RANGE, numeral(0), shifted(modulus, -1))
