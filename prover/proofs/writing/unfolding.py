"""Sums, products and recursions, written by their earlier values."""

from collections.abc import Iterator, Sequence

from prover.algebra.linear_forms import ONE, gap, shifted
from prover.methods.instances.shapes import closed, replaced
from prover.proofs.writing.desk import Desk
from prover.proofs.writing.indices import at
from prover.terms.nodes import JOIN, Op, Term, joined, make, numeral, with_args
from prover.terms.walk import fold, free_in, substitute, subterms

_REASONS = {
    Op.SUM: "definition of the sum",
    Op.PRODUCT: "definition of the product",
    Op.BIG_UNION: "definition of union",
    Op.BIG_INTERSECT: "definition of intersection",
    Op.HARMONIC: "definition",
    Op.CALL: "definition",
    Op.FIB: "definition of fib",
    Op.LUCAS: "definition of lucas",
    Op.FACTORIAL: "definition of the factorial",
    Op.POW: "",
}
_FARTHEST, _MOST_STAGES = 8, 8


def stages(desk: Desk, term: Term, lower: Sequence[Term]) -> Iterator[tuple[Term, str]]:
    """Each opens one kind of recursion, as far as that leads to terms like those in the `lower` formulas."""
    others = [part for formula in (*lower, term) for part in closed(formula)]
    for _ in range(_MOST_STAGES):
        opened = {part: value for part in closed(term) if (value := _opened(desk, part, others))}
        if not opened:
            return
        kind = min((part.op for part in opened), key=[*_REASONS].index)
        term = fold(replaced(term, {part: value for part, value in opened.items() if part.op is kind}), _flat)
        yield term, _REASONS[kind]


def _flat(term: Term, args: list[Term]) -> Term:
    """A product loses all its brackets, and a sum those at its start."""
    if term.op is Op.MUL:
        args = [factor for arg in args for factor in (arg.args if arg.op is Op.MUL else [arg])]
    elif term.op is Op.ADD and args[0].op is Op.ADD:
        args = [*args[0].args, *args[1:]]
    return with_args(term, args)


def _opened(desk: Desk, term: Term, others: Sequence[Term]) -> Term | None:
    if term.op not in _REASONS or not free_in(term):
        return None
    if term.op in JOIN:
        return _without_its_ends(term, others) if len(term.args) == 4 else None
    index = term.args[-1]
    reach = max((gap(index, other.args[-1]) or 0 for other in others if _are_kin(term, other)), default=0)
    if term.op is Op.CALL:
        sequence = desk.shop.recurrences[term.data]
        value = at(sequence.rule, sequence.parameter, shifted(index, -sequence.offset))
        steps = [gap(index, part.args[0]) for part in subterms(value) if part.op is Op.CALL and part.data == term.data]
        return value if 0 < reach <= _FARTHEST and all(step is None or step <= reach for step in steps) else None
    if not 0 < reach <= _FARTHEST or (term.op is Op.POW and index.op is Op.NUMERAL):
        return None
    if term.op in (Op.FIB, Op.LUCAS):
        return make(Op.ADD, make(term.op, shifted(index, -1)), make(term.op, shifted(index, -2))) if reach > 1 else None
    low, last = shifted(index, -reach), [shifted(index, -step) for step in range(reach)]
    if term.op is Op.POW:
        factor = term.args[0] if reach == 1 else make(Op.POW, term.args[0], numeral(reach))
        return make(Op.MUL, factor, make(Op.POW, term.args[0], low))
    if term.op is Op.FACTORIAL:
        return make(Op.MUL, *last, make(Op.FACTORIAL, low))
    return make(Op.ADD, make(Op.HARMONIC, low), *(make(Op.DIV, ONE, each) for each in reversed(last)))


def _are_kin(one: Term, other: Term) -> bool:
    """Whether they differ at most in their last argument. Lucas's numbers count as Fibonacci's."""
    is_same_kind = one.op is other.op or {one.op, other.op} == {Op.FIB, Op.LUCAS}
    return is_same_kind and (one.data, one.args[:-1]) == (other.data, other.args[:-1])


def _without_its_ends(big: Term, others: Sequence[Term]) -> Term | None:
    index, low, high, body = big.args
    for other in others:
        if other.op is big.op and len(other.args) == 4 and substitute(other.args[3], {other.args[0]: index}) is body:
            before, beyond = gap(other.args[1], low), gap(high, other.args[2])
            if before is None or beyond is None or min(before, beyond) < 0:
                continue
            if 0 < before + beyond <= _FARTHEST:
                first = [at(body, index, shifted(low, step)) for step in range(before)]
                last = [at(body, index, shifted(other.args[2], step + 1)) for step in range(beyond)]
                return joined(JOIN[big.op], [*first, other, *last])
    return None
