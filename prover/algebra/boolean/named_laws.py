"""The laws of logic and of sets that textbooks name, and how to recognise them."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from prover.terms.nodes import Op, Term, make, truth, var
from prover.terms.sorts import PROPOSITION, SET
from prover.terms.walk import fold, subterms

COMMUTATIVE = frozenset({Op.AND, Op.OR, Op.XOR, Op.IFF, Op.INTERSECT, Op.UNION, Op.SYMDIFF})
SET_OPERATOR = {Op.NOT: Op.COMPLEMENT, Op.AND: Op.INTERSECT, Op.OR: Op.UNION, Op.XOR: Op.SYMDIFF}

Bindings = Mapping[Term, Term]


class NamedLaw(NamedTuple):
    """The two sides are equal for all values of their variables."""

    name: str
    left: Term
    right: Term


def _not(operand: Term) -> Term:
    return make(Op.NOT, operand)


def _and(left: Term, right: Term) -> Term:
    return make(Op.AND, left, right)


def _or(left: Term, right: Term) -> Term:
    return make(Op.OR, left, right)


def _xor(left: Term, right: Term) -> Term:
    return make(Op.XOR, left, right)


def _implies(left: Term, right: Term) -> Term:
    return make(Op.IMPLIES, left, right)


_p, _q, _r = (var(name, PROPOSITION) for name in "pqr")
_A, _B, _C = (var(name, SET) for name in "ABC")
_TRUE, _FALSE = truth(True), truth(False)


def _shared_laws() -> Iterator[tuple[str, Term, Term]]:
    """The laws that logic and sets have in common, each with its dual."""
    for one, other, neutral, dominant in ((_and, _or, _TRUE, _FALSE), (_or, _and, _FALSE, _TRUE)):
        yield "identity law", one(_p, neutral), _p
        yield "domination law", one(_p, dominant), dominant
        yield "idempotent law", one(_p, _p), _p
        yield "complement law", one(_p, _not(_p)), dominant
        yield "complement law", _not(neutral), dominant
        yield "absorption law", one(_p, other(_p, _q)), _p
        yield "De Morgan's law", _not(one(_p, _q)), other(_not(_p), _not(_q))
        yield "distributive law", one(_p, other(_q, _r)), other(one(_p, _q), one(_p, _r))
    for one in (_and, _or, _xor):
        yield "commutative law", one(_p, _q), one(_q, _p)
        yield "associative law", one(one(_p, _q), _r), one(_p, one(_q, _r))
    yield "double negation law", _not(_not(_p)), _p
    yield "identity law", _xor(_p, _FALSE), _p
    yield "self-inverse law", _xor(_p, _p), _FALSE
    yield "distributive law", _and(_p, _xor(_q, _r)), _xor(_and(_p, _q), _and(_p, _r))


def _as_set(formula: Term) -> Term:
    leaves = {_p: _A, _q: _B, _r: _C, _TRUE: make(Op.UNIVERSE), _FALSE: make(Op.EMPTY, sort=SET)}
    return fold(formula, lambda term, args: make(SET_OPERATOR[term.op], *args) if args else leaves[term])


def _logic_laws() -> Iterator[tuple[str, Term, Term]]:
    iff = make(Op.IFF, _p, _q)
    yield from _shared_laws()
    yield "conditional law", _implies(_p, _q), _or(_not(_p), _q)
    yield "contrapositive law", _implies(_p, _q), _implies(_not(_q), _not(_p))
    yield "exportation law", _implies(_and(_p, _q), _r), _implies(_p, _implies(_q, _r))
    yield "biconditional law", iff, _and(_implies(_p, _q), _implies(_q, _p))
    yield "biconditional law", iff, _or(_and(_p, _q), _and(_not(_p), _not(_q)))
    yield "commutative law", iff, make(Op.IFF, _q, _p)
    yield "associative law", make(Op.IFF, iff, _r), make(Op.IFF, _p, make(Op.IFF, _q, _r))
    yield "definition of exclusive or", _xor(_p, _q), _or(_and(_p, _not(_q)), _and(_not(_p), _q))


def _set_laws() -> Iterator[tuple[str, Term, Term]]:
    def minus(left: Term, right: Term) -> Term:
        return make(Op.DIFFERENCE, left, right)

    for name, left, right in _shared_laws():
        yield name.replace("negation", "complement"), _as_set(left), _as_set(right)
    yield "difference law", minus(_A, _B), _as_set(_and(_p, _not(_q)))
    yield "definition of symmetric difference", make(Op.SYMDIFF, _A, _B), make(Op.UNION, minus(_A, _B), minus(_B, _A))
    for one, other in ((Op.UNION, Op.INTERSECT), (Op.INTERSECT, Op.UNION)):
        yield "De Morgan's law", minus(_A, make(one, _B, _C)), make(other, minus(_A, _B), minus(_A, _C))


LOGIC_LAWS = tuple(NamedLaw(*law) for law in _logic_laws())
SET_LAWS = tuple(NamedLaw(*law) for law in _set_laws())


def matches(pattern: Term, term: Term, bound: Bindings | None = None, swapping: bool = False) -> Iterator[Bindings]:
    """The values of the pattern's variables that turn it into the term.

    With `swapping`, the two operands of a commutative operator may stand in either order. The recursion follows the
    pattern, so the term may have any depth.
    """
    bound = bound or {}
    if pattern.op is Op.VAR:
        if pattern.sort == term.sort and bound.get(pattern, term) is term:
            yield {**bound, pattern: term}
    elif not pattern.args:
        if pattern is term:
            yield bound
    elif pattern.op is term.op and len(pattern.args) == len(term.args) == 1:
        yield from matches(pattern.args[0], term.args[0], bound, swapping)
    elif pattern.op is term.op and len(pattern.args) == len(term.args) == 2:
        orders = [term.args, term.args[::-1]] if swapping and term.op in COMMUTATIVE else [term.args]
        for first, second in orders:
            for partial in matches(pattern.args[0], first, bound, swapping):
                yield from matches(pattern.args[1], second, partial, swapping)


def law_named(left: Term, right: Term, instances: bool = False) -> NamedLaw | None:
    """The named law that `left = right` states, whatever its letters and the order of its sides and operands.

    With `instances`, the law's letters may stand for any terms.

    >>> x, y = var("x", PROPOSITION), var("y", PROPOSITION)
    >>> law_named(x, _or(_and(y, x), x)).name
    'absorption law'
    """
    if left is right:
        return None
    for swapping in (False, True):
        for law in LOGIC_LAWS if left.sort == PROPOSITION else SET_LAWS:
            for one, other in ((left, right), (right, left)):
                for partial in matches(law.left, one, None, swapping):
                    if any(instances or _renames(bound) for bound in matches(law.right, other, partial, swapping)):
                        return law
    return None


def _renames(bound: Bindings) -> bool:
    return len(subterms(*bound.values())) == len(bound) and all(term.op is Op.VAR for term in bound.values())
