"""Indices and the ends of ranges as linear forms, so that `n + 1 - 1` is `n`, and `i + 1 = k` can be solved for i."""

from prover.terms.nodes import BINDERS, Op, Term, joined, make, numeral, with_args
from prover.terms.sorts import NUMBER
from prover.terms.walk import fold, subterms

Form = dict[Term, int]  # whole coefficients, none of them 0; that of ONE is the constant
ONE = numeral(1)


def linear(root: Term) -> Form:
    """Whatever is not a sum or a whole multiple counts as a variable."""

    def combine(term: Term, parts: list[Form]) -> Form:
        if term.op is Op.NUMERAL and type(term.data) is int:
            return _total([{ONE: term.data}])
        if term.op is Op.ADD:
            return _total(parts)
        if term.op is Op.NEG:
            return _scaled(parts[0], -1)
        varying = [part for part in parts if part.keys() - {ONE}]
        if term.op is not Op.MUL or len(varying) > 1:
            return {term: 1}
        product = varying[0] if varying else {ONE: 1}
        for part in parts:
            product = product if part in varying else _scaled(product, part.get(ONE, 0))
        return product

    return fold(root, combine)


def written(form: Form) -> Term:
    summands = []
    for part, coefficient in sorted(form.items(), key=lambda item: (item[1] < 0, item[0] is ONE)):
        size = numeral(abs(coefficient))
        summand = size if part is ONE else part if size is ONE else make(Op.MUL, size, part)
        summands.append(summand if coefficient > 0 else make(Op.NEG, summand))
    return joined(Op.ADD, summands)


def shifted(term: Term, amount: int) -> Term:
    return written(_total([linear(term), {ONE: amount}]))


def gap(high: Term, low: Term) -> int | None:
    """`high - low`, if that is a constant."""
    difference = _total([linear(high), _scaled(linear(low), -1)])
    return None if difference.keys() - {ONE} else difference.get(ONE, 0)


def solved(pattern: Term, variable: Term, target: Term) -> Term | None:
    """The whole value of the variable at which the pattern equals the target, if there is one."""
    form = linear(pattern)
    slope = form.pop(variable, 0)
    if not slope or variable in subterms(*form):
        return None
    rest = written(_scaled(_total([linear(target), _scaled(form, -1)]), 1 if slope > 0 else -1))
    return rest if abs(slope) == 1 else make(Op.FLOOR, make(Op.DIV, rest, numeral(abs(slope))))


def tidied(root: Term) -> Term:
    """The same term, with its indices and the ends of its ranges collected."""

    def combine(term: Term, args: list[Term]) -> Term:
        places = range(len(args)) if term.op is Op.AT else range(1, len(args) - 1) if term.op in BINDERS else ()
        for place in places:
            if args[place].sort == NUMBER:
                args[place] = written(linear(args[place]))
        return with_args(term, args)

    return fold(root, combine)


def _scaled(form: Form, factor: int) -> Form:
    return {part: coefficient * factor for part, coefficient in form.items() if factor}


def _total(forms: list[Form]) -> Form:
    total: Form = {}
    for form in forms:
        for part, coefficient in form.items():
            total[part] = total.get(part, 0) + coefficient
    return {part: coefficient for part, coefficient in total.items() if coefficient}
