"""When a term has a value. This is the one place that says so as a formula; the evaluator finds it out by running."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from prover.base.budget import current_budget
from prover.base.errors import GaveUp
from prover.terms.nodes import (
    BINDERS,
    CONNECTIVES,
    QUANTIFIERS,
    SET_OPERATORS,
    Op,
    Term,
    equal,
    for_all,
    has_value,
    implies,
    in_domain,
    joined,
    make,
    negated,
    numeral,
    truth,
    var,
    with_args,
)
from prover.terms.sorts import NUMBER, PROPOSITION, bases
from prover.terms.walk import confinement, fold, free_in, fresh_name, names_in, substitute, subterms

_TRUE, _ZERO = truth(True), numeral(0)
_TOTAL = CONNECTIVES | SET_OPERATORS | {Op.VAR, Op.TRUTH, Op.NUMERAL, Op.AT, Op.APPLY, Op.PAIR, Op.EQ, Op.DISTINCT}
_TOTAL |= {Op.ADD, Op.NEG, Op.MUL, Op.FLOOR, Op.CEIL, Op.ABS, Op.LT, Op.LE, Op.GT, Op.GE, Op.NUMBERS}
_TOTAL |= {Op.EMPTY, Op.UNIVERSE, Op.CROSS, Op.POWERSET, Op.IN, Op.SUBSET, Op.PSUBSET, Op.DISJOINT}
_TOTAL |= {Op.FIRST, Op.SECOND, Op.LISTED, Op.RANGE, Op.CASES, Op.FINITE}
_TOTAL |= {Op.ON, Op.PARALLEL, Op.COLLINEAR, Op.CONCURRENT}
_TOTAL |= {Op.EXP, Op.SIN, Op.COS, Op.PI, Op.TENDS}
_TOTAL |= {Op.CARD}  # of elements: a universe is finite if its subsets are counted


class Reading(NamedTuple):
    """A term in a logic where everything has a value.

    The language is silent on some terms, such as `binomial(3, 1/2)`. `defined` leaves them out, so its denial shows
    that a term has no value only where `settled` holds. Each part of those two is guarded by what stands before it.
    """

    value: Term
    defined: Term
    settled: Term


def reading(root: Term) -> Reading:
    return fold(root, _reading)


def defined(root: Term) -> Term:
    return reading(root).defined


def _reading(term: Term, parts: list[Reading]) -> Reading:
    current_budget().check()
    values, known, settled = ([part[field] for part in parts] for field in range(3))
    if term.op is Op.PROVIDED:
        needed = all_of([known[1], values[1], known[0]])
        return Reading(values[0], needed, all_of([settled[1], provided(values[1], settled[0])]))
    if seeks_a_witness(term):
        is_settled = _TRUE if settled[1] is _TRUE else make(Op.FORALL, values[0], settled[1])
        # The set of the candidates needs a value, although a candidate does not.
        candidates = confinement(term) if NUMBER in bases(values[0].sort) else None
        needed = all_of([defined(candidates) if candidates else _TRUE, is_settled])
        return Reading(with_args(term, [values[0], _with_a_value(parts[1])]), needed, is_settled)
    if term.op is Op.CONVERGES:
        return Reading(known[0], _TRUE, settled[0])
    total = term if tuple(values) == term.args else with_args(term, values)
    if term.op is Op.LIMIT:
        index, body = values
        has_a_limit = all_of([eventually(index, known[1]), make(Op.TENDS, index, total, body)])
        return Reading(total, has_a_limit, eventually(index, settled[1]))
    return Reading(total, _met(total, known, conditions), _met(total, settled, _silences))


def eventually(index: Term, formula: Term) -> Term:
    """That it holds at every natural number from some point on."""
    if formula is _TRUE:
        return _TRUE
    start = var(fresh_name("m", names_in(index, formula)))
    is_late = make(Op.AND, in_domain(index, "N"), make(Op.GE, index, start))
    return make(Op.EXISTS, start, for_all([index], implies(is_late, formula)))


def seeks_a_witness(term: Term) -> bool:
    """Among numbers, or the arguments of a declared function, a candidate without a value is simply no witness."""
    if term.op not in (Op.EXISTS, Op.COUNT):
        return False
    variable, body = term.args
    provisos = (part.args[1] for part in subterms(body) if part.op is Op.PROVIDED)
    return NUMBER in bases(variable.sort) or any(variable in free_in(proviso) for proviso in provisos)


def _with_a_value(body: Reading) -> Term:
    """The operands of a conjunction stay at the top, since the first of them says where the candidates lie."""
    return all_of([*(body.value.args if body.value.op is Op.AND else [body.value]), body.defined])


def _met(term: Term, parts: list[Term], needs: Callable[[Term], list[Term]]) -> Term:
    """That no need is unmet on the way to the term's value. `parts` say so of the arguments."""
    args = term.args
    if term.op in (Op.AND, Op.OR, Op.IMPLIES):
        rest = _TRUE
        for operand, part in zip(reversed(args), reversed(parts), strict=True):
            rest = all_of([part, provided(negated(operand) if term.op is Op.OR else operand, rest)])
        return rest
    if term.op in (Op.ITE, Op.CASES):
        return all_of([parts[0], provided(args[0], parts[1]), provided(negated(args[0]), parts[2])])
    if term.op in BINDERS and term.op not in (Op.LAMBDA, Op.TENDS):
        return all_of([*parts[1:-1], *needs(term), _TRUE if parts[-1] is _TRUE else _throughout(term, parts[-1])])
    return all_of([*parts, *needs(term)])


def _throughout(binder: Term, body_defined: Term) -> Term:
    """The body has a value at each candidate. Ranges and truth values have an order, and guard from left to right."""
    variable, *limits, body = binder.args
    goes_on = body if binder.op in (Op.FORALL, Op.BIG_AND) else negated(body) if body.sort == PROPOSITION else _TRUE
    if binder.op in (Op.FORALL, Op.EXISTS) and variable.sort == PROPOSITION:
        first, second = ({variable: truth(value)} for value in (False, True))
        later = provided(substitute(goes_on, first), substitute(body_defined, second))
        return all_of([substitute(body_defined, first), later])
    if binder.op in (Op.BIG_AND, Op.BIG_OR) and len(limits) == 2:
        index = var(fresh_name(variable.data, names_in(binder)))
        so_far = make(Op.BIG_AND, variable, limits[0], make(Op.ADD, index, numeral(-1)), goes_on)
        return make(Op.BIG_AND, index, *limits, implies(so_far, substitute(body_defined, {variable: index})))
    return make(Op.BIG_AND if limits else Op.FORALL, variable, *limits, body_defined)


def conditions(term: Term) -> list[Term]:
    """What the operator needs of the values of its arguments."""
    match term.op, term.args:
        case Op.DIV, (_, divisor):
            return [_nonzero(divisor)]
        case Op.POW, (base, exponent):
            sign = _nonzero(base), _above_zero(Op.GE, exponent)
            return [_whole(exponent), _TRUE if _TRUE in sign else make(Op.OR, *sign)]
        case Op.MOD | Op.CONGRUENT, args:
            return [*map(_whole, args), _above_zero(Op.GT, args[-1])]
        case Op.DIVIDES, args:
            return list(map(_whole, args))
        case Op.BINOMIAL, (_, bottom):
            return [_whole(bottom)]
        case Op.FACTORIAL | Op.FIB | Op.LUCAS | Op.HARMONIC, (index,):
            return [_whole(index), _above_zero(Op.GE, index)]
        case Op.SQRT, (square,):
            return [_above_zero(Op.GE, square)]
        case Op.REAL_POWER, (base, exponent):
            return [_has_a_power(base, exponent)]
        case Op.ROOT, (x, index):
            is_odd = all_of([_whole(index), negated(make(Op.DIVIDES, numeral(2), index))])
            is_odd_root = all_of([_nonzero(x), is_odd])
            return [_nonzero(index), make(Op.OR, _has_a_power(x, make(Op.DIV, numeral(1), index)), is_odd_root)]
        case Op.LN, (x,):
            return [_above_zero(Op.GT, x)]
        case Op.LOG, (x, base):
            return [_above_zero(Op.GT, x), _above_zero(Op.GT, base), negated(equal(base, numeral(1)))]
        case Op.TAN, (angle,):
            return [_nonzero(make(Op.COS, angle))]
        case Op.CALL, _:
            return [has_value(term)]
        case Op.WORD, args:
            return [in_domain(arg, term.data.domain) for arg in args] if term.data.domain else [has_value(term)]
        case Op.CARD, (collection,) if NUMBER in bases(collection.sort):
            return [make(Op.FINITE, collection)]
        case Op.SUM | Op.PRODUCT, (_, collection, _):
            return [make(Op.FINITE, collection)]
        case Op.LEAST | Op.GREATEST, (collection,):
            return [_has_an_end(collection, Op.LE if term.op is Op.LEAST else Op.GE)]
        case op, _ if op in BINDERS and op not in (Op.LAMBDA, Op.LIMIT):
            return _silences(term)
    if term.op not in _TOTAL:
        raise GaveUp(f"the core does not know where `{term.op.value}` has a value")
    return []


def is_total(term: Term) -> bool:
    """Whether the operator has a value at any arguments, as far as an evaluation in a finite world can tell."""
    is_over_a_set = term.op in BINDERS and len(term.args) < 4 and term.op is not Op.LIMIT
    return term.op in _TOTAL or term.op in QUANTIFIERS or is_over_a_set


def _silences(term: Term) -> list[Term]:
    """The conditions without which the language does not say whether there is a value."""
    if term.op in (Op.POW, Op.BINOMIAL):
        return [_whole(term.args[1])]
    return list(map(_whole, term.args[1:3])) if term.op in BINDERS and len(term.args) == 4 else []


def _has_a_power(base: Term, exponent: Term) -> Term:
    if (is_positive := _above_zero(Op.GT, base)) is _TRUE:
        return _TRUE
    at_zero = all_of([equal(base, _ZERO), _above_zero(Op.GE, exponent)])
    return make(Op.OR, is_positive, at_zero, all_of([_nonzero(base), _whole(exponent)]))


def _has_an_end(collection: Term, order: Op) -> Term:
    end, other = (var(fresh_name(stem, names_in(collection))) for stem in "mx")
    is_beyond = for_all([other], implies(make(Op.IN, other, collection), make(order, end, other)))
    return make(Op.EXISTS, end, make(Op.AND, make(Op.IN, end, collection), is_beyond))


def all_of(formulas: Iterable[Term]) -> Term:
    return joined(Op.AND, [formula for formula in dict.fromkeys(formulas) if formula is not _TRUE])


def provided(premise: Term, formula: Term) -> Term:
    return formula if _TRUE in (premise, formula) else implies(premise, formula)


def _whole(number: Term) -> Term:
    return truth(number.data.denominator == 1) if number.op is Op.NUMERAL else in_domain(number, "Z")


def _nonzero(number: Term) -> Term:
    return truth(number.data != 0) if number.op is Op.NUMERAL else negated(equal(number, _ZERO))


def _above_zero(order: Op, number: Term) -> Term:
    if number.op is Op.NUMERAL:
        return truth(number.data > 0 if order is Op.GT else number.data >= 0)
    return make(order, number, _ZERO)
