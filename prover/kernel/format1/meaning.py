"""The definitions of set theory: each relation between sets, in terms of members."""

from itertools import combinations

from prover.base.errors import LimitReached
from prover.terms.nodes import Op, Term, equal, implies, joined, make, negated, truth, var
from prover.terms.sorts import Sort
from prover.terms.walk import fresh_name, names_in, substitute

UNIVERSAL = frozenset({Op.FORALL, Op.BIG_AND})
QUANTIFIED = UNIVERSAL | {Op.EXISTS, Op.BIG_OR}
MOST_COUNTED = 12
_POINTWISE = {Op.COMPLEMENT: Op.NOT, Op.UNION: Op.OR, Op.INTERSECT: Op.AND, Op.SYMDIFF: Op.XOR}


def definition(atom: Term) -> Term | None:
    """An equivalent proposition, one step nearer to the members. None where there is none."""
    match atom.op, atom.args:
        case Op.IN, (member, collection):
            return _membership(member, collection)
        case Op.SUBSET | Op.DISJOINT, (left, right):
            member = _new(left.sort.parts[0], atom)
            inside = make(Op.IN, member, right)
            conclusion = inside if atom.op is Op.SUBSET else negated(inside)
            return make(Op.FORALL, member, implies(make(Op.IN, member, left), conclusion))
        case Op.PSUBSET, (left, right):
            return make(Op.AND, make(Op.SUBSET, left, right), negated(make(Op.SUBSET, right, left)))
        case Op.EQ, (left, right) if left is right:
            return truth(True)
        case Op.EQ, (left, right) if left.sort.is_set:
            return make(Op.AND, make(Op.SUBSET, left, right), make(Op.SUBSET, right, left))
        case Op.EQ, (left, right) if left.op is right.op is Op.PAIR:
            return make(Op.AND, *map(equal, left.args, right.args))
        case Op.DISTINCT, things:
            return joined(Op.AND, [negated(equal(*pair)) for pair in combinations(things, 2)])
        case Op.COUNT, (variable, body):
            how, number = atom.data
            enough = [] if how == "at most" else [at_least(number, variable, body)]
            return joined(
                Op.AND, enough if how == "at least" else [*enough, negated(at_least(number + 1, variable, body))]
            )
    return None


def _membership(member: Term, collection: Term) -> Term | None:
    match collection.op, collection.args:
        case Op.EMPTY | Op.UNIVERSE, _:
            return truth(collection.op is Op.UNIVERSE)
        case op, parts if op in _POINTWISE:
            return make(_POINTWISE[op], *(make(Op.IN, member, part) for part in parts))
        case Op.DIFFERENCE, (left, right):
            return make(Op.AND, make(Op.IN, member, left), negated(make(Op.IN, member, right)))
        case Op.CROSS, factors if member.op is Op.PAIR:
            return make(Op.AND, *(make(Op.IN, *pair) for pair in zip(member.args, factors, strict=True)))
        case Op.POWERSET, (whole,):
            return make(Op.SUBSET, member, whole)
        case Op.BIG_UNION | Op.BIG_INTERSECT, (index, *ends, body):
            if index.data in names_in(member):
                index, old = _new(index.sort, member, collection), index
                body = substitute(body, {old: index})
            op = Op.BIG_OR if collection.op is Op.BIG_UNION else Op.BIG_AND
            return make(op, index, *ends, make(Op.IN, member, body))
    return None


def at_least(number: int, variable: Term, body: Term) -> Term:
    """There are so many different values of the variable at which the body holds."""
    if not 0 <= number <= MOST_COUNTED:
        raise LimitReached(f"members are counted one by one only up to {MOST_COUNTED}")
    things: list[Term] = []
    for _ in range(number):
        things.append(_new(variable.sort, body, *things))
    claim = None
    for position, thing in reversed(list(enumerate(things))):
        parts = [substitute(body, {variable: thing}), *(negated(equal(thing, other)) for other in things[:position])]
        claim = make(Op.EXISTS, thing, joined(Op.AND, [*parts, claim] if claim else parts))
    return claim or truth(True)


def in_range(quantified: Term, value: Term) -> Term:
    """That the value is one of those over which the binder runs."""
    match quantified.args[1:-1]:
        case (low, high):
            return make(Op.AND, make(Op.LE, low, value), make(Op.LE, value, high))
        case (collection,):
            return make(Op.IN, value, collection)
    return truth(True)


def body_at(binder: Term, value: Term) -> Term:
    return substitute(binder.args[-1], {binder.args[0]: value})


def _new(sort: Sort, *beside: Term) -> Term:
    return var(fresh_name("S" if sort.is_set else "u", names_in(*beside)), sort)
