"""When a term has a value. This is the one place that says so as a formula; the evaluator finds it out by running."""

from collections.abc import Iterable

from prover.base.budget import current_budget
from prover.base.errors import GaveUp
from prover.terms.nodes import (
    BIG_OPERATORS,
    CONNECTIVES,
    QUANTIFIERS,
    SET_OPERATORS,
    Op,
    Term,
    equal,
    implies,
    in_domain,
    joined,
    make,
    negated,
    numeral,
    truth,
    var,
)
from prover.terms.sorts import PROPOSITION
from prover.terms.walk import fold, fresh_name, names_in, substitute

_TRUE, _ZERO = truth(True), numeral(0)
_TOTAL = CONNECTIVES | SET_OPERATORS | {Op.VAR, Op.TRUTH, Op.NUMERAL, Op.AT, Op.APPLY, Op.PAIR, Op.EQ, Op.DISTINCT}
_TOTAL |= {Op.ADD, Op.NEG, Op.MUL, Op.FLOOR, Op.CEIL, Op.ABS, Op.LT, Op.LE, Op.GT, Op.GE, Op.NUMBERS}
_TOTAL |= {Op.EMPTY, Op.UNIVERSE, Op.CROSS, Op.POWERSET, Op.IN, Op.SUBSET, Op.PSUBSET, Op.DISJOINT}
_TOTAL |= {Op.CARD, Op.ON, Op.PARALLEL, Op.COLLINEAR, Op.CONCURRENT}  # a universe is finite if its subsets are counted


def defined(root: Term) -> Term:
    """A formula that holds exactly where the term has a value. Each part of it is guarded by what stands before it."""
    return fold(root, _defined)


def _defined(term: Term, parts: list[Term]) -> Term:
    """`parts` say when the arguments are defined."""
    current_budget().check()
    args = term.args
    if term.op in (Op.AND, Op.OR, Op.IMPLIES):
        rest = _TRUE
        for operand, part in zip(reversed(args), reversed(parts), strict=True):
            rest = all_of([part, provided(negated(operand) if term.op is Op.OR else operand, rest)])
        return rest
    if term.op is Op.ITE:
        return all_of([parts[0], provided(args[0], parts[1]), provided(negated(args[0]), parts[2])])
    if term.op in QUANTIFIERS or term.op in BIG_OPERATORS:
        whole_ends = map(_whole, args[1:3] if len(args) == 4 else ())
        return all_of([*parts[1:-1], *whole_ends, _TRUE if parts[-1] is _TRUE else _throughout(term, parts[-1])])
    return all_of([*parts, *conditions(term)])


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
        case Op.CALL, _:
            return [make(Op.HAS_VALUE, term)]
    if term.op not in _TOTAL:
        raise GaveUp(f"the core does not know where `{term.op.value}` has a value")
    return []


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
