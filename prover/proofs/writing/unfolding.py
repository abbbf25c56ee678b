"""Sums, products and recursions, written by their earlier values."""

from collections.abc import Iterator, Sequence

from prover.algebra.linear_forms import ONE, gap, linear, shifted
from prover.algebra.linear_forms import written as linear_term
from prover.methods.instances.shapes import closed, replaced
from prover.proofs.writing.desk import Desk
from prover.terms.nodes import JOIN, Op, Term, joined, make, numeral, with_args
from prover.terms.sorts import NUMBER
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


def tidy(root: Term) -> Term:
    """With its indices and exponents collected: `2(n + 1) + 1` becomes `2n + 3` there, and nowhere else."""

    def combine(term: Term, args: list[Term]) -> Term:
        places = (
            (1, 2) if term.op in JOIN and len(args) == 4 else (len(args) - 1,) if term.op in (*_REASONS, Op.AT) else ()
        )
        for place in (0, 1) if term.op is Op.BINOMIAL else places:
            if args[place].sort == NUMBER and all(part is ONE or part.op is Op.VAR for part in linear(args[place])):
                args[place] = linear_term(linear(args[place]))
        if (
            term.op is Op.ADD
            and args[0].op is Op.ADD
            and all(part is ONE or part.op is Op.VAR for part in linear(term))
        ):
            return linear_term(linear(with_args(term, args)))
        return with_args(term, args)

    return fold(root, combine)


def at(term: Term, name: Term, value: Term) -> Term:
    return tidy(substitute(term, {name: value}))


def stages(desk: Desk, term: Term, lower: Sequence[Term]) -> Iterator[tuple[Term, str]]:
    """Each opens one kind of recursion, as far as that leads to terms like those in the `lower` formulas."""
    others = [part for formula in (*lower, term) for part in closed(formula)]
    for _ in range(_MOST_STAGES):
        opened = {part: value for part in closed(term) if (value := _opened(desk, part, others))}
        if not opened:
            return
        kind = min((part.op for part in opened), key=[*_REASONS].index)
        term = _flat(replaced(term, {part: value for part, value in opened.items() if part.op is kind}))
        yield term, _REASONS[kind]


def _flat(root: Term) -> Term:
    def combine(term: Term, args: list[Term]) -> Term:
        if (term.op is Op.ADD and args[0].op is Op.ADD) or term.op is Op.MUL:
            args = [
                part
                for place, arg in enumerate(args)
                for part in (arg.args if arg.op is term.op and (term.op is Op.MUL or not place) else [arg])
            ]
        return with_args(term, args)

    return fold(root, combine)


def _opened(desk: Desk, term: Term, others: Sequence[Term]) -> Term | None:
    if term.op not in _REASONS or not free_in(term):
        return None
    if term.op in JOIN:
        return _without_its_ends(term, others) if len(term.args) == 4 else None
    index = term.args[-1]
    families = (Op.FIB, Op.LUCAS) if term.op in (Op.FIB, Op.LUCAS) else (term.op,)
    kin = [
        other
        for other in others
        if other.op in families and (other.data, other.args[:-1]) == (term.data, term.args[:-1])
    ]
    reach = max((gap(index, other.args[-1]) or 0 for other in kin), default=0)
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


def _without_its_ends(big: Term, others: Sequence[Term]) -> Term | None:
    index, low, high, body = big.args
    for other in others:
        if other.op is big.op and len(other.args) == 4 and substitute(other.args[3], {other.args[0]: index}) is body:
            before, beyond = gap(other.args[1], low), gap(high, other.args[2])
            if (
                before is not None
                and beyond is not None
                and min(before, beyond) >= 0
                and 0 < before + beyond <= _FARTHEST
            ):
                first = [at(body, index, shifted(low, step)) for step in range(before)]
                last = [at(body, index, shifted(other.args[2], step + 1)) for step in range(beyond)]
                return joined(JOIN[big.op], [*first, other, *last])
    return None
