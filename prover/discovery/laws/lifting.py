"""Carries a law about two things over to n things and to any family. The results are conjectures until proved."""

from collections.abc import Iterator
from itertools import permutations, product

from prover.discovery.laws.equations import Equation, Theory
from prover.discovery.laws.law_terms import OPERATORS, Tree, in_order, renamed, size_of
from prover.terms.nodes import Op, Term, make, numeral, var, with_args
from prover.terms.sorts import INDEX, INDEX_SET
from prover.terms.walk import free_variables, substitute

_BIG = {
    Op.AND: Op.BIG_AND,
    Op.OR: Op.BIG_OR,
    Op.XOR: Op.BIG_XOR,
    Op.INTERSECT: Op.BIG_INTERSECT,
    Op.UNION: Op.BIG_UNION,
}


def distributions(theory: Theory) -> Iterator[Equation]:
    """The true equations f(q o r) = f(q) * f(r) within the theory's size, whether or not they are derivable."""
    joins = [name for name in ("and", "or", "xor") if name in theory.operators]
    contexts: list[Tree] = [(name, "q") for name in theory.operators if OPERATORS[name].arity == 1]
    wide = Theory(theory.operators, 3, theory.budget)
    for name in theory.operators if len(theory.letters) >= 3 else ():
        if OPERATORS[name].arity == 2:
            commutes = wide.table_of((name, "p", "q")) == wide.table_of((name, "q", "p"))
            contexts += [(name, "p", "q")] if commutes else [(name, "p", "q"), (name, "q", "p")]
    for context, inner, outer in product(contexts if len(theory.letters) >= 2 else (), joins, joins):
        left, right = renamed(context, {"q": (inner, "q", "r")}), (outer, context, renamed(context, {"q": "r"}))
        if size_of(right) <= theory.size and wide.table_of(left) == wide.table_of(right):
            yield in_order(left, right)


def lifts(law: Term) -> Iterator[list[Term]]:
    """For each way to lift the law, its form for every family, and the weaker form for families with a member."""
    for first, second in permutations(free_variables(law), 2):
        for index, ends, inhabited in _ranges():
            lifted = _lifted(law, first, second, index, ends)
            if lifted is not None:
                yield [lifted, make(Op.IMPLIES, inhabited, lifted)]


def _ranges() -> Iterator[tuple[Term, tuple[Term, ...], Term]]:
    n, indices = var("n"), var("I", INDEX_SET)
    yield var("i"), (numeral(1), n), make(Op.GE, n, numeral(1))
    yield var("i", INDEX), (indices,), make(Op.NOT, make(Op.EQ, indices, make(Op.EMPTY, sort=INDEX_SET)))


def _lifted(term: Term, first: Term, second: Term, index: Term, ends: tuple[Term, ...]) -> Term | None:
    """Turn each `f(first) o f(second)` into a big operator. None if either letter stands anywhere else."""
    if term in (first, second):
        return None
    if term.op in _BIG and (len(ends) == 2 or term.op is not Op.XOR):
        left, right = term.args
        letters = free_variables(left)
        if first in letters and second not in letters and substitute(left, {first: second}) is right:
            member = make(Op.AT, index, data=first.data, sort=first.sort)
            return make(_BIG[term.op], index, *ends, substitute(left, {first: member}))
    args = [_lifted(arg, first, second, index, ends) for arg in term.args]
    return None if None in args else with_args(term, [arg for arg in args if arg is not None])
