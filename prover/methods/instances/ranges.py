"""Splits the last term off unions, sums and the other big operators."""

from prover.algebra.linear_forms import gap, shifted
from prover.kernel.format1.principles import neutral, split
from prover.methods.instances.scene import Scene
from prover.terms.nodes import BIG_OPERATORS, Op, Term
from prover.terms.walk import subterms

_LONGEST_WRITTEN_OUT = 40
_QUANTIFIER_LIKE = {Op.BIG_AND, Op.BIG_OR, Op.BIG_UNION, Op.BIG_INTERSECT}


def unfold(scene: Scene, chases_numbers: bool) -> dict[Term, Term]:
    """Cite the definitions that are called for. Returns what each big operator then equals in the model.

    Where indices are chased, witnesses and instances say all about a union, unless its size is wanted.
    """
    bigs = [term for term in scene.terms if term.op in BIG_OPERATORS and len(term.args) == 4]
    counted = set(subterms(*(term for term in scene.terms if term.op is Op.CARD)))
    unfolded = {}
    for big in bigs:
        is_pointwise = big.op in (Op.BIG_AND, Op.BIG_OR) and big not in scene.history.stated
        if big.op in _QUANTIFIER_LIKE and big not in counted and (chases_numbers or is_pointwise):
            continue
        _, low, high, _ = big.args
        shorter = [other.args[2] for other in bigs if _differ_in_end(big, other)]
        length = gap(high, low)
        leads_somewhere = any(0 < (gap(high, end) or 0) <= _LONGEST_WRITTEN_OUT for end in shorter)
        leads_somewhere |= length is not None and length < _LONGEST_WRITTEN_OUT
        before = next((end for end in shorter if gap(high, end) == 1), None) or shifted(high, -1)
        depth = 0 if leads_somewhere else scene.history.depth[big] + (4 if chases_numbers else 2)
        if scene.need(depth, "last_term", big, before):
            unfolded[big] = neutral(big) if scene.number(high) < scene.number(low) else split(big, before)
            for term in scene.history.scopes.closed(unfolded[big]):
                scene.history.depth.setdefault(term, depth)
                scene.terms[term] = None
    return unfolded


def _differ_in_end(one: Term, other: Term) -> bool:
    same = one.op is other.op and one.args[0] is other.args[0] and one.args[3] is other.args[3]
    return same and gap(one.args[1], other.args[1]) == 0
