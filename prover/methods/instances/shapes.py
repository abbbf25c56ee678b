"""Questions about the shape of a term, which the search for a proof asks again and again."""

from prover.algebra.linear_forms import shifted
from prover.terms.nodes import BINDERS, SET_OPERATORS, Op, Term, in_domain, make, numeral, var, with_args
from prover.terms.sorts import NUMBER, PROPOSITION
from prover.terms.walk import Recursion, conjuncts, free_in, reduced, subterms, unwound

# Where a set counts as one thing, and not for its members.
_OPERANDS = {Op.IN: 0, Op.APPLY: 1, Op.LEAST: 0, Op.GREATEST: 0, Op.SUM: 1, Op.PRODUCT: 1}


def closed(root: Term) -> list[Term]:
    """The subterms that mean something outside the root's binders."""
    outer = free_in(root)
    return [term for term in subterms(root) if free_in(term) <= outer and term.op is not Op.NUMBERS]


def hole(place: int, like: Term) -> Term:
    """A variable that no statement has."""
    return var(f"#{place}", like.sort)


def components(pair: Term) -> list[Term]:
    return [reduced(make(op, pair)) for op in (Op.FIRST, Op.SECOND)]


def template(root: Term) -> tuple[Term, list[Term]]:
    """The term with a hole for each of its members, arguments and numbers; and those, in order."""
    fillings: list[Term] = []

    def visit(term: Term, bound: frozenset[Term]) -> Recursion[Term]:
        args = []
        inner = bound | {term.args[0]} if term.op in BINDERS else bound
        for place, arg in enumerate(term.args):
            is_frame = arg.sort.is_set or arg.sort.is_map or arg.sort == PROPOSITION
            is_operand = _OPERANDS.get(term.op) == place and arg.sort != PROPOSITION
            if (is_operand or not is_frame) and free_in(arg).isdisjoint(inner):
                args.append(hole(len(fillings), arg))
                fillings.append(arg)
            else:
                args.append((yield visit(arg, inner)) if len(fillings) < 100 else arg)
        return with_args(term, args)

    return unwound(visit(root, frozenset())), fillings


def singleton(member: Term) -> Term:
    return make(Op.LISTED, member)


def listed(collection: Term) -> list[Term]:
    """The members of a set that is written as a list, which in the core is a union. Of any other set, none."""
    members: list[Term] = []
    while collection.op is Op.UNION and collection.args[1].op is Op.LISTED:
        members += collection.args[1].args
        collection = collection.args[0]
    return [*collection.args, *reversed(members)] if collection.op is Op.LISTED else []


def limits_of(number: Term, condition: Term) -> tuple[list[Term], list[Term]]:
    """The lower and the upper limits that the parts of a condition set, as if the number were whole."""
    lows, highs = [], []
    for part in conjuncts(condition):
        if part.op in (Op.LE, Op.LT, Op.GE, Op.GT):
            smaller, larger = part.args if part.op in (Op.LE, Op.LT) else reversed(part.args)
            is_strict = part.op in (Op.LT, Op.GT)
            if larger is number and number not in free_in(smaller):
                lows.append(shifted(smaller, 1) if is_strict else smaller)
            elif smaller is number and number not in free_in(larger):
                highs.append(shifted(larger, -1) if is_strict else larger)
        elif part.op is Op.DIVIDES and part.args[0] is number and number not in free_in(part.args[1]):
            highs.append(make(Op.ABS, part.args[1]))
    if number.sort == NUMBER and in_domain(number, "N") in conjuncts(condition):
        lows.append(numeral(0))
    return lows, highs


def is_combination(collection: Term) -> bool:
    return collection.op in SET_OPERATORS and not listed(collection)


def curves_of(collection: Term) -> list[Term]:
    """The sets of which this one is a Boolean combination. A list counts as one."""
    found: dict[Term, None] = {}
    pending = [collection]
    while pending:
        if (term := pending.pop()) not in found:
            found[term] = None
            pending += reversed(term.args) if is_combination(term) else ()
    return [term for term in found if not is_combination(term) and term.op is not Op.EMPTY]


def replaced(root: Term, values: dict[Term, Term]) -> Term:
    """Replace whole subterms, the outermost first, wherever no binder holds one of their names."""

    def visit(term: Term, active: dict[Term, Term], done: dict[Term, Term]) -> Recursion[Term]:
        if term not in active and term not in done:
            args = []
            for arg in term.args[1:-1] if term.op in BINDERS else term.args:
                args.append((yield visit(arg, active, done)))
            if term.op in BINDERS:
                inner = {old: new for old, new in active.items() if term.args[0] not in free_in(old)}
                args = [term.args[0], *args, (yield visit(term.args[-1], inner, {}))]
            done[term] = with_args(term, args)
        return active.get(term) or done[term]

    return unwound(visit(root, values, {}))
