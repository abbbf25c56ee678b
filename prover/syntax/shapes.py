"""Finds the forms that people write in the terms that stand for them. Plain text and typeset formulas share these."""

from prover.terms.nodes import Op, Term, implies, joined, make, unpaired, var, with_args
from prover.terms.sorts import INDEX, NUMBER, PROPOSITION, bases
from prover.terms.walk import fold, free_in


def restriction(binder: Term) -> tuple[Term | None, Term]:
    """Of `forall k: k in S -> p`, S and p; likewise of `exists` and of a set by a condition. Else None and the body.

    A quantifier over elements keeps its guard, which shows how its restriction was taken.
    """
    variable, body = binder.args
    if body.op is not (Op.IMPLIES if binder.op is Op.FORALL else Op.AND):
        return None, body
    has_more_guards = body.op is Op.IMPLIES and body.args[0].op is Op.AND
    guard, *others = body.args[0].args if has_more_guards else body.args
    if guard.op is not Op.IN or guard.args[0] is not variable:
        return None, body
    is_restricted = binder.op is Op.SET_OF or NUMBER in bases(variable.sort)
    if not is_restricted or variable in free_in(without_meanings(guard.args[1])):
        return None, body
    rest = joined(Op.AND, others)
    return guard.args[1], implies(rest, body.args[1]) if has_more_guards else rest


def image_parts(term: Term) -> tuple[Term, list[tuple[Term, Term]]] | None:
    """Of `{e: k in S, ...}`, e and each name with its set."""
    ranges = []
    while term.op is Op.BIG_UNION and len(term.args) == 3:
        variable, collection, term = term.args
        ranges.append((variable, collection))
    return (term.args[0], ranges) if ranges and term.op is Op.LISTED and len(term.args) == 1 else None


def series(limit: Term) -> Term | None:
    """The sum or product of which this is the limit, if it is one up to `oo`."""
    end, body = limit.args
    if body.op not in (Op.SUM, Op.PRODUCT) or len(body.args) != 4 or body.args[2] is not end:
        return None
    index, low, _, term = map(without_meanings, body.args)
    return None if end in free_in(low) | (free_in(term) - {index}) else body


def is_member_of_family(application: Term) -> bool:
    """Whether a map at its argument is written `A[i]`, and not `f(x)`."""
    indices = bases(application.args[1].sort)
    return INDEX in indices or (NUMBER in indices and (application.sort.is_set or application.sort == PROPOSITION))


def function_name(op: Op) -> str:
    return {Op.CASES: "ite", Op.LEAST: "min", Op.GREATEST: "max"}.get(op, op.value)


def called_name(call: Term) -> str:
    """Of the abbreviation "call", which hides the further arguments of a word."""
    meaning = call.args[-1]
    while meaning.op is Op.PROVIDED:
        meaning = meaning.args[0]
    return str(meaning.data)


def without_meanings(root: Term) -> Term:
    """Only what is written: a blank stands for the meaning of each abbreviation, and the provisos are gone."""

    def rebuilt(term: Term, args: list[Term]) -> Term:
        if term.op is Op.SPELLED:
            args[-1] = var(called_name(term) if term.data == "call" else "", term.sort)
        if term.op is Op.PROVIDED and args[0].op is Op.APPLY:
            function, argument = args[0].args
            return make(Op.SPELLED, function, *unpaired(argument), var("", term.sort), data="apply")
        return args[0] if term.op is Op.PROVIDED else with_args(term, args)

    return fold(root, rebuilt)
