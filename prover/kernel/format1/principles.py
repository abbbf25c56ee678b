"""The principles that a proof about sets may cite. Each turns terms into a proposition that is always true.

The caller has made sure that every term is defined, that sizes are of finite sets, and that ranges have whole ends.
"""

from collections.abc import Callable

from prover.base.errors import Rejected
from prover.kernel.circuit import FALSE, TRUE, Circuit
from prover.kernel.format1.meaning import QUANTIFIED, UNIVERSAL, at_least, body_at, in_range
from prover.terms.nodes import BINDERS, JOIN, SET_OPERATORS, Op, Term, equal, implies, joined, make, numeral, var
from prover.terms.sorts import set_of
from prover.terms.walk import Recursion, fresh_name, names_in, unwound

MOST_CURVES = 10


def instance(quantified: Term, value: Term) -> Term:
    """What holds of all holds of this value, and what holds of this value holds of some."""
    if quantified.op not in QUANTIFIED or value.sort != quantified.args[0].sort:
        raise Rejected("sets: an instance needs a quantifier, and a value of its sort")
    if quantified.op in UNIVERSAL:
        return implies(make(Op.AND, quantified, in_range(quantified, value)), body_at(quantified, value))
    return implies(make(Op.AND, in_range(quantified, value), body_at(quantified, value)), quantified)


def congruence(left: Term, right: Term, *sides: Term) -> Term:
    """Equals may replace equals. The terms differ only where one has a side, and the other has the next side."""
    replaced = list(zip(sides[::2], sides[1::2], strict=True))
    pending, settled = [(left, right)], set(replaced)
    for one, other in pending:
        if one is other or (one, other) in settled:
            continue
        if (one.op, one.data, one.sort, len(one.args)) != (other.op, other.data, other.sort, len(other.args)):
            raise Rejected("sets: the terms of a congruence differ elsewhere")
        if one.op in BINDERS and (one.args[0], one.args[-1]) != (other.args[0], other.args[-1]):
            raise Rejected("sets: in a congruence, binders differ in their ranges only")
        settled.add((one, other))
        pending += zip(one.args, other.args, strict=True)
    return implies(joined(Op.AND, [equal(*pair) for pair in replaced]), equal(left, right))


def last_term(big: Term, before: Term) -> Term:
    """The recursive definition of a big operator, over a range whose end comes straight after `before`."""
    _, low, high, _ = big.args
    follows = make(Op.AND, make(Op.LE, low, high), equal(high, make(Op.ADD, before, numeral(1))))
    empty = implies(make(Op.LT, high, low), equal(big, neutral(big)))
    return make(Op.AND, empty, implies(follows, equal(big, split(big, before))))


def neutral(big: Term) -> Term:
    """The value of a big operator over an empty range."""
    if big.sort.is_set:
        return make({Op.BIG_UNION: Op.EMPTY, Op.BIG_INTERSECT: Op.UNIVERSE}[big.op], sort=big.sort)
    return joined(JOIN[big.op], [])


def split(big: Term, before: Term) -> Term:
    index, low, high, body = big.args
    return make(JOIN[big.op], make(big.op, index, low, before, body), body_at(big, high))


def singleton(member: Term) -> Term:
    """There is a set that has this member and no other."""
    taken = names_in(member)
    collection = var(fresh_name("S", taken), set_of(member.sort))
    other = var(fresh_name("u", taken), member.sort)
    only = make(Op.FORALL, other, implies(make(Op.IN, other, collection), equal(other, member)))
    return make(Op.EXISTS, collection, make(Op.AND, make(Op.IN, member, collection), only))


def members(size: Term, number: Term) -> Term:
    """A set's size is at least this number exactly when it has so many different members."""
    if size.op is not Op.CARD or number.op is not Op.NUMERAL or type(number.data) is not int:
        raise Rejected("sets: members are counted with a size and a whole number")
    member = var(fresh_name("u", names_in(size)), size.args[0].sort.parts[0])
    return make(Op.IFF, make(Op.GE, size, number), at_least(number.data, member, make(Op.IN, member, size.args[0])))


def construction(size: Term) -> Term:
    """The size of a product or of a power set."""
    match size.op, size.args[0].op:
        case Op.CARD, Op.CROSS:
            return equal(size, make(Op.MUL, *(make(Op.CARD, factor) for factor in size.args[0].args)))
        case Op.CARD, Op.POWERSET:
            return equal(size, make(Op.POW, numeral(2), make(Op.CARD, *size.args[0].args)))
    raise Rejected("sets: this is not the size of a product or of a power set")


def regions(size: Term, *curves: Term) -> Term:
    """A set's size is the sum of the sizes of its regions, in the Venn diagram of the sets that it is made of."""
    if size.op is not Op.CARD or not 1 <= len(set(curves)) == len(curves) <= MOST_CURVES:
        raise Rejected(f"sets: regions need a size, and from 1 to {MOST_CURVES} different sets")
    if any(curve.sort != size.args[0].sort for curve in curves):
        raise Rejected("sets: the sets of a Venn diagram are of one sort")
    inside = [number for number in range(1 << len(curves)) if covers(size.args[0], curves, number)]
    return equal(size, joined(Op.ADD, [make(Op.CARD, region(curves, number)) for number in inside]))


def region(curves: tuple[Term, ...], number: int) -> Term:
    """What lies in curve i when bit i of the number is set, and outside it otherwise."""

    def combined(op: Op, bit: int) -> Term:
        chosen = [curve for place, curve in enumerate(curves) if number >> place & 1 == bit]
        return chosen[0] if len(chosen) == 1 else make(op, *chosen)

    if number == 0:
        return make(Op.COMPLEMENT, combined(Op.UNION, 0))
    if number.bit_count() == len(curves):
        return combined(Op.INTERSECT, 1)
    return make(Op.DIFFERENCE, combined(Op.INTERSECT, 1), combined(Op.UNION, 0))


def covers(collection: Term, curves: tuple[Term, ...], number: int) -> bool:
    """Whether a Boolean combination of the curves contains the region with this number."""
    known = {curve: TRUE if number >> place & 1 else FALSE for place, curve in enumerate(curves)}
    circuit = Circuit()

    def visit(term: Term) -> Recursion[int]:
        if term not in known:
            if term.op not in SET_OPERATORS and term.op not in (Op.EMPTY, Op.UNIVERSE):
                raise Rejected("sets: a set is not made of the sets of its Venn diagram")
            operands = []
            for arg in term.args:
                operands.append((yield visit(arg)))
            constant = TRUE if term.op is Op.UNIVERSE else FALSE
            known[term] = circuit.connective(term.op, operands) if operands else constant
        return known[term]

    return unwound(visit(collection)) == TRUE


def powers(one: Term, other: Term) -> Term:
    """How two powers of 2 compare, and what their product is."""
    two = numeral(2)
    if not all(power.op is Op.POW and power.args[0] is two for power in (one, other)):
        raise Rejected("sets: these are not powers of 2")
    a, b = one.args[1], other.args[1]
    doubled = implies(make(Op.LT, a, b), make(Op.LE, make(Op.MUL, two, one), other))
    multiplied = equal(make(Op.MUL, one, other), make(Op.POW, two, make(Op.ADD, a, b)))
    return make(Op.AND, make(Op.GT, one, a), make(Op.GT, one, numeral(0)), doubled, multiplied)


PRINCIPLES: dict[str, Callable[..., Term]] = {
    principle.__name__: principle
    for principle in (instance, congruence, last_term, singleton, members, construction, regions, powers)
}
