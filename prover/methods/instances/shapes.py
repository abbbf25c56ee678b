"""Questions about the shape of a term, which the search for a proof asks again and again."""

from prover.terms.nodes import BINDERS, SET_OPERATORS, Op, Term, equal, make, var, with_args
from prover.terms.sorts import PROPOSITION
from prover.terms.walk import Recursion, free_in, fresh_name, names_in, subterms, unwound


def closed(root: Term) -> list[Term]:
    """The subterms that mean something outside the root's binders."""
    outer = free_in(root)
    return [term for term in subterms(root) if free_in(term) <= outer and term.op is not Op.NUMBERS]


def hole(place: int, like: Term) -> Term:
    """A variable that no statement has."""
    return var(f"#{place}", like.sort)


def template(root: Term) -> tuple[Term, list[Term]]:
    """The term with a hole for each of its members, indices and numbers; and those, in order."""
    fillings: list[Term] = []

    def visit(term: Term, bound: frozenset[Term]) -> Recursion[Term]:
        args = []
        inner = bound | {term.args[0]} if term.op in BINDERS else bound
        for place, arg in enumerate(term.args):
            is_frame = arg.sort.is_set or arg.sort.is_map or arg.sort == PROPOSITION
            is_member = term.op is Op.IN and place == 0
            if (is_member or not is_frame) and free_in(arg).isdisjoint(inner):
                args.append(hole(len(fillings), arg))
                fillings.append(arg)
            else:
                args.append((yield visit(arg, inner)) if len(fillings) < 100 else arg)
        return with_args(term, args)

    return unwound(visit(root, frozenset())), fillings


def singleton(member: Term) -> Term:
    other = var(fresh_name("u", names_in(member)), member.sort)
    return make(Op.SET_OF, other, equal(other, member))


def curves_of(collection: Term) -> list[Term]:
    """The sets of which this one is a Boolean combination."""
    found: dict[Term, None] = {}
    pending = [collection]
    while pending:
        if (term := pending.pop()) not in found:
            found[term] = None
            pending += reversed(term.args) if term.op in SET_OPERATORS else ()
    return [term for term in found if term.op not in SET_OPERATORS and term.op is not Op.EMPTY]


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
