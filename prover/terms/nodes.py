"""Terms: inert, interned, well-sorted syntax.

Equal terms are one object, so `is`, `==` and hashing cost nothing at any depth. A constructor never simplifies:
`x/x` remembers that it divides.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from threading import Lock
from typing import Any, cast
from weakref import WeakValueDictionary

from prover.terms.sorts import NUMBER, PROPOSITION, SET, Sort, map_of, pair_of, set_of
from prover.terms.symbols import SIGNATURES, WIDE_SIGNATURES
from prover.terms.symbols import Op as Op

CONNECTIVES = frozenset({Op.NOT, Op.AND, Op.OR, Op.XOR, Op.IMPLIES, Op.IFF, Op.ITE})
QUANTIFIERS = frozenset({Op.FORALL, Op.EXISTS, Op.COUNT})
# The operator that each big operator repeats.
JOIN = {
    Op.BIG_UNION: Op.UNION,
    Op.BIG_INTERSECT: Op.INTERSECT,
    Op.BIG_AND: Op.AND,
    Op.BIG_OR: Op.OR,
    Op.BIG_XOR: Op.XOR,
    Op.SUM: Op.ADD,
    Op.PRODUCT: Op.MUL,
}
BIG_OPERATORS = frozenset(JOIN)
BINDERS = QUANTIFIERS | BIG_OPERATORS | {Op.SET_OF, Op.LAMBDA, Op.LIMIT, Op.TENDS}
POWERS = (Op.POW, Op.REAL_POWER)
REAL_FUNCTIONS = frozenset({Op.REAL_POWER, Op.ROOT, Op.EXP, Op.LN, Op.LOG, Op.SIN, Op.COS, Op.TAN, Op.PI})
SET_OPERATORS = frozenset({Op.COMPLEMENT, Op.UNION, Op.INTERSECT, Op.SYMDIFF, Op.DIFFERENCE})
OPPOSITE_ORDER = {Op.LT: Op.GE, Op.LE: Op.GT, Op.GT: Op.LE, Op.GE: Op.LT}
DOMAINS = ("N", "Z", "Q", "R")
COUNTING_WORDS = ("exactly", "at least", "at most")


class Term:
    """One node. Build it with `make`, `var`, `numeral` or `truth`, and never change it."""

    __slots__ = ("__weakref__", "args", "data", "free", "op", "sort")
    op: Op
    args: tuple["Term", ...]
    data: Any
    sort: Sort
    free: frozenset["Term"] | None  # `walk.free_in` remembers its answer here

    def __repr__(self) -> str:
        return f"<{self.op.value}{'' if self.data is None else f' {self.data}'}{' ...' if self.args else ''}>"


class IllSorted(TypeError):
    """An operator got arguments that it does not take."""


_interned: WeakValueDictionary[tuple[Any, ...], Term] = WeakValueDictionary()
_interning = Lock()


def make(op: Op, *args: Term, data: Any = None, sort: Sort | None = None) -> Term:
    """Return the term, after checking its sorts. VAR, EMPTY and AT need `sort`; the others have their own."""
    key = (op, args, data, sort if op in _SORT_IS_GIVEN else None)
    term = _interned.get(key)
    if term is None:
        term = Term()
        term.op, term.args, term.data, term.free = op, args, data, None
        term.sort = _sort_of(op, args, data, sort)
        with _interning:
            term = _interned.setdefault(key, term)
    return term


def var(name: str, sort: Sort = NUMBER) -> Term:
    return make(Op.VAR, data=name, sort=sort)


def numeral(value: int | Fraction) -> Term:
    return make(Op.NUMERAL, data=int(value) if value.denominator == 1 else value)


def truth(value: bool) -> Term:
    return make(Op.TRUTH, data=value)


def with_args(term: Term, args: Sequence[Term]) -> Term:
    return make(term.op, *args, data=term.data, sort=term.sort)


def joined(op: Op, operands: Sequence[Term]) -> Term:
    """AND, OR, XOR, ADD or MUL of any number of operands; of none, the neutral element."""
    if len(operands) > 1:
        return make(op, *operands)
    if operands:
        return operands[0]
    return numeral(int(op is Op.MUL)) if op in (Op.ADD, Op.MUL) else truth(op is Op.AND)


def applied(function: Term, *arguments: Term) -> Term:
    """`f(x, y, z)` is f at `((x, y), z)`."""
    return make(Op.APPLY, function, paired(arguments))


def paired(parts: Sequence[Term]) -> Term:
    return reduce(lambda first, second: make(Op.PAIR, first, second), parts)


def unpaired(whole: Term) -> list[Term]:
    """The inverse of `paired`."""
    parts = [whole]
    while parts[0].op is Op.PAIR:
        parts[:1] = parts[0].args
    return parts


def negated(proposition: Term) -> Term:
    return make(Op.NOT, proposition)


def implies(premise: Term, conclusion: Term) -> Term:
    return make(Op.IMPLIES, premise, conclusion)


def equal(left: Term, right: Term) -> Term:
    """Between propositions, that is `<->`."""
    return make(Op.IFF if left.sort == PROPOSITION else Op.EQ, left, right)


def for_all(variables: Sequence[Term], body: Term) -> Term:
    for variable in reversed(variables):
        body = make(Op.FORALL, variable, body)
    return body


def in_domain(number: Term, domain: str) -> Term:
    return make(Op.IN, number, make(Op.NUMBERS, data=domain))


def has_value(call: Term) -> Term:
    return make(Op.HAS_VALUE, *call.args, data=call.data)


def call_of(has_value: Term) -> Term:
    """The inverse of `has_value`."""
    return make(Op.CALL if type(has_value.data) is str else Op.WORD, *has_value.args, data=has_value.data)


_SORT_IS_GIVEN = frozenset({Op.VAR, Op.EMPTY, Op.AT})
_P, _N = PROPOSITION, NUMBER


def _sort_of(op: Op, args: tuple[Term, ...], data: Any, given: Sort | None) -> Sort:
    sorts = tuple([arg.sort for arg in args])
    if op in SIGNATURES:
        sort = SIGNATURES[op][1] if sorts == SIGNATURES[op][0] else None
    elif op in WIDE_SIGNATURES:
        operand, result = WIDE_SIGNATURES[op]
        sort = result if 2 <= len(sorts) == sorts.count(operand) else None
    elif op in BINDERS:
        sort = _binder_sort(op, sorts, data) if len(args) >= 2 and args[0].op is Op.VAR else None
    else:
        sort = _generic_sort(op, sorts, data, given)
    if sort is None:
        raise IllSorted(f"`{op.value}` does not take ({', '.join(sort.describe() for sort in sorts[:4])})")
    return sort


def _binder_sort(op: Op, sorts: tuple[Sort, ...], data: Any) -> Sort | None:
    variable, *limits, body = sorts
    if op in QUANTIFIERS:
        counts = op is not Op.COUNT or (data[0] in COUNTING_WORDS and type(data[1]) is int and data[1] >= 0)
        return _P if counts and not limits and body == _P else None
    if op is Op.LAMBDA:
        return None if limits else map_of(variable, body)
    if op is Op.LIMIT:
        return _N if sorts == (_N, _N) else None
    if op is Op.TENDS:
        return _P if sorts == (_N, _N, _N) else None
    if op is Op.SET_OF:
        return set_of(variable) if body == _P and not limits else None
    over_range = variable == _N and limits == [_N, _N]
    over_set = limits == [set_of(variable)] and op is not Op.BIG_XOR
    wanted = {
        Op.SUM: _N,
        Op.PRODUCT: _N,
        **dict.fromkeys((Op.BIG_UNION, Op.BIG_INTERSECT), body if body.is_set else SET),
    }
    return body if (over_range or over_set) and body == wanted.get(op, _P) else None


def _generic_sort(op: Op, sorts: tuple[Sort, ...], data: Any, given: Sort | None) -> Sort | None:
    alike = len(sorts) >= 2 and len(set(sorts)) == 1
    match op, sorts:
        case Op.VAR, () if type(data) is str:
            return given
        case Op.TRUTH, () if data in (True, False):
            return _P
        case Op.NUMERAL, () if isinstance(data, int | Fraction):
            return _N
        case Op.EMPTY, () if given and given.is_set:
            return given
        case Op.NUMBERS, () if data in DOMAINS:
            return set_of(_N)
        case Op.APPLY, (function, argument) if function.is_map and function.parts[0] == argument:
            return function.parts[1]
        case Op.FIRST | Op.SECOND, (pair,) if pair.kind == "pair":
            return pair.parts[0] if op is Op.FIRST else pair.parts[1]
        case Op.LISTED, (first, *_) if len(set(sorts)) == 1 and first != _P:
            return set_of(first)
        case Op.CASES, (test, then, otherwise) if test == _P and then == otherwise != _P:
            return then
        case Op.PROVIDED, (value, condition) if condition == _P:
            return value
        case Op.SPELLED, (*_, meaning) if type(data) is str:
            return meaning
        case Op.WORD, _ if sorts == (_N,) * len(data.parameters):
            return cast(Sort, data.head.sort)
        case Op.HAS_VALUE, _ if sorts == (_N,) * (1 if type(data) is str else len(data.parameters)):
            return _P
        case Op.FINITE, (collection,) if collection.is_set:
            return _P
        case Op.AT, (_, *_) if given and type(data) is str:
            return given
        case Op.EQ, (left, _) if alike and left != _P:
            return _P
        case Op.DISTINCT, (first, *_) if alike and first != _P:
            return _P
        case Op.UNION | Op.INTERSECT | Op.SYMDIFF, (first, *_) if alike and first.is_set:
            return first
        case Op.DIFFERENCE, (left, _) if alike and left.is_set:
            return left
        case Op.SUBSET | Op.PSUBSET | Op.DISJOINT, (left, _) if alike and left.is_set:
            return _P
        case Op.IN, (member, collection) if collection == set_of(member):
            return _P
        case Op.CROSS, (left, right) if left.is_set and right.is_set:
            return set_of(pair_of(left.parts[0], right.parts[0]))
        case Op.PAIR, (left, right):
            return pair_of(left, right)
        case Op.POWERSET, (collection,) if collection.is_set:
            return set_of(collection)
        case Op.CARD, (collection,) if collection.is_set:
            return _N
    return None
