"""Formulas of the core in the terms that a solver has: no pairs, no sets but named ones, and functions with axioms."""

from prover.kernel.definedness import conditions, reading
from prover.kernel.meaning import Translation, definition
from prover.kernel.meaning import unfolding as recursion
from prover.methods.instances.theorems import known, unfolding
from prover.terms.nodes import (
    Op,
    Term,
    applied,
    equal,
    for_all,
    has_value,
    implies,
    in_domain,
    joined,
    make,
    numeral,
    var,
)
from prover.terms.sorts import Sort, map_of
from prover.terms.statement import Recurrence
from prover.terms.walk import conjuncts, fresh_name, names_in, reduced, substitute
from prover.terms.words import Word

DESCRIBED = (Op.SQRT, Op.LEAST, Op.GREATEST)


def plainer(term: Term) -> Term | None:
    """The same, one step nearer to what a solver has."""
    op, args = term.op, term.args
    if op in (Op.FORALL, Op.EXISTS) and args[0].sort.kind == "pair":
        parts = split(args[0])
        return make(op, parts.args[0], make(op, parts.args[1], substitute(args[1], {args[0]: parts})))
    if op in (Op.FIRST, Op.SECOND):
        return components(args[0])[op is Op.SECOND]
    if op is Op.EQ and args[0].sort.kind == "pair":
        return make(Op.AND, *map(equal, components(args[0]), components(args[1])))
    if op is not Op.IN:
        return unfolding(term)
    member, collection = args
    match collection.op:
        case Op.NUMBERS:
            return known("in_rationals").at(x=member).formula.args[1] if collection.data == "Q" else None
        case Op.SET_OF:
            return reduced(term)
        case Op.CASES:
            return make(Op.ITE, collection.args[0], *(make(Op.IN, member, branch) for branch in collection.args[1:]))
        case Op.CROSS:
            return make(Op.AND, *(make(Op.IN, *each) for each in zip(components(member), collection.args, strict=True)))
    return unfolding(term)


def split(name: Term) -> Term:
    """A name for a pair as a pair of names, and a function to pairs as a pair of functions."""
    if name.sort.kind == "pair":
        return make(Op.PAIR, *(var(f"{name.data}.{place}", sort) for place, sort in enumerate(name.sort.parts, 1)))
    if not name.sort.is_map or name.sort.parts[1].kind != "pair":
        return name
    source, target = name.sort.parts
    argument = var("x", source)
    parts = [split(var(f"{name.data}.{place}", map_of(source, sort))) for place, sort in enumerate(target.parts, 1)]
    return make(Op.LAMBDA, argument, make(Op.PAIR, *(reduced(applied(part, argument)) for part in parts)))


def components(pair: Term) -> list[Term]:
    if pair.op is Op.CASES:
        test, *branches = pair.args
        return [make(Op.CASES, test, *each) for each in zip(*map(components, branches), strict=True)]
    if pair.op in (Op.FIRST, Op.SECOND):
        return components(components(pair.args[0])[pair.op is Op.SECOND])
    return list((pair if pair.op is Op.PAIR else split(pair)).args)


def flattened(term: Term) -> list[Term]:
    return [leaf for part in components(term) for leaf in flattened(part)] if term.sort.kind == "pair" else [term]


def factors(sort: Sort) -> list[Sort]:
    return [factor for part in sort.parts for factor in factors(part)] if sort.kind == "pair" else [sort]


def is_whole_where(number: Term, formula: Term) -> bool:
    """Whether the formula plainly holds at whole numbers only."""
    for part in conjuncts(formula):
        if part.op is Op.IN and part.args[1].op is Op.NUMBERS:
            if part.args[0] is number and part.args[1].data in ("N", "Z"):
                return True
        elif part.op is Op.IN and (simpler := plainer(part)) and is_whole_where(number, simpler):
            return True
    return False


def is_whole_in(quantifier: Term) -> bool:
    """Whether the quantifier speaks of whole numbers only."""
    variable, body = quantifier.args
    while body.op is quantifier.op and body.args[0] is not variable:
        body = body.args[1]
    if quantifier.op is Op.EXISTS:
        return is_whole_where(variable, body)
    return body.op is Op.IMPLIES and is_whole_where(variable, body.args[0])


def description(term: Term) -> Term:
    """All that there is to know of a root, or of the least or greatest member of a set."""
    (argument,) = term.args
    if term.op is Op.SQRT:
        facts = [make(Op.GE, term, numeral(0)), equal(make(Op.MUL, term, term), argument)]
    else:
        other = var(fresh_name("x", names_in(term)))
        order = make(Op.LE if term.op is Op.LEAST else Op.GE, term, other)
        facts = [make(Op.IN, term, argument), for_all([other], implies(make(Op.IN, other, argument), order))]
    return implies(joined(Op.AND, conditions(term)), joined(Op.AND, facts))


def equations(word: Word) -> Term:
    return definition(word) if word.domain else recursion(word)


def sequence_equations(sequence: Recurrence) -> Term:
    """Where the sequence has a value, and which. Its parameters stay free."""
    index = var(fresh_name("n", names_in(sequence.rule, *sequence.first.values())))
    body, call = sequence.unfold(index), make(Op.CALL, index, data=sequence.name)
    for place, value in reversed(list(sequence.first.items())):
        body = make(Op.CASES, equal(index, numeral(place)), value, body)
    has_started = make(Op.AND, in_domain(index, "Z"), make(Op.GE, index, numeral(min(sequence.first))))
    total = reading(body)
    holds = implies(make(Op.AND, has_started, total.defined), make(Op.AND, has_value(call), equal(call, total.value)))
    return for_all([index], Translation(set(), has_all_elements=False).of(holds))
