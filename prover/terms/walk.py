"""Walks over terms. None of them recurses, so the depth of the input does not matter."""

from collections.abc import Callable, Collection, Generator, Iterable, Mapping
from itertools import count
from typing import Any, TypeAlias, TypeVar

from prover.base import limits
from prover.base.budget import current_budget
from prover.base.errors import LimitReached
from prover.terms.nodes import BINDERS, Op, Term, var, with_args

T = TypeVar("T")
Recursion: TypeAlias = Generator[Any, Any, T]


def unwound(call: Recursion[T]) -> T:
    """Run a recursive generator on the heap. It calls itself with `value = yield function(...)`.

    >>> def depth(n):
    ...     return 0 if n == 0 else 1 + (yield depth(n - 1))
    >>> unwound(depth(50_000))
    50000

    An exception leaves all the pending calls at once: a caller cannot catch it around its `yield`.
    """
    stack: list[Recursion[Any]] = [call]
    value: Any = None
    while stack:
        try:
            stack.append(stack[-1].send(value))
            value = None
        except StopIteration as finished:
            stack.pop()
            value = finished.value
    return value  # type: ignore[no-any-return]


def subterms(*roots: Term) -> list[Term]:
    """Every distinct subterm once, children before parents and left before right."""
    order: list[Term] = []
    seen: set[Term] = set()
    stack = [(roots[0], iter(roots))] if roots else []
    while stack:
        for child in stack[-1][1]:
            if child not in seen:
                seen.add(child)
                if child.args:
                    stack.append((child, iter(child.args)))
                    break
                order.append(child)
        else:
            finished = stack.pop()[0]
            if stack:
                order.append(finished)
    return order


def fold(root: Term, combine: Callable[[Term, list[T]], T]) -> T:
    """Compute a value for each subterm from the values of its arguments. Binders get no special care."""
    values: dict[Term, T] = {}
    for term in subterms(root):
        values[term] = combine(term, [values[arg] for arg in term.args])
    return values[root]


def free_variables(*roots: Term) -> list[Term]:
    """The variables that no binder captures, in order of first appearance."""
    terms = subterms(*roots)
    bound = {term.args[0] for term in terms if term.op in BINDERS}
    escaping: dict[Term, frozenset[Term]] = {}
    for term in terms if bound else ():
        parts = [escaping[arg] for arg in term.args]
        if term.op in BINDERS:
            parts = [*parts[1:-1], parts[-1] - {term.args[0]}]
        escaping[term] = frozenset([term] if term in bound else ()).union(*parts)
    return [
        term
        for term in terms
        if term.op is Op.VAR and (term not in bound or any(term in escaping[root] for root in roots))
    ]


def names_in(*roots: Term) -> set[str]:
    """The names of all variables, free or bound, and of all families and sequences."""
    return {term.data for term in subterms(*roots) if term.op in (Op.VAR, Op.AT, Op.CALL)}


def fresh_name(stem: str, taken: Collection[str]) -> str:
    names: Iterable[str] = (f"{stem.rstrip('0123456789')}{number}" for number in count(1))
    return stem if stem not in taken else next(name for name in names if name not in taken)


def free_in(root: Term) -> frozenset[Term]:
    """The free variables as a set. Each subterm remembers its own, so that asking again costs nothing."""
    pending = [root]
    while root.free is None:
        term = pending.pop()
        parts = [arg.free for arg in term.args if arg.free is not None]
        if len(parts) < len(term.args):
            pending += [term, *(arg for arg in term.args if arg.free is None)]
        elif term.free is None:
            if term.op in BINDERS:
                parts = [*parts[1:-1], parts[-1] - {term.args[0]}]
            found = frozenset([term] if term.op is Op.VAR else ()).union(*parts)
            if len(found) > limits.FREE_NAMES:
                raise LimitReached(f"a formula is beyond the limit of {limits.FREE_NAMES:,} names for this method")
            term.free = next((part for part in parts if part == found), found)
    return root.free


def substitute(root: Term, replacements: Mapping[Term, Term]) -> Term:
    """Replace free variables, all at once. A bound variable is renamed where it would capture one.

    Where a map or a set that is written out comes to be applied, `(x -> t)(s)` becomes `t[s]`, and
    `s in {x: p}` becomes `p[s]`. A component of a pair that is written out is taken from it.
    """
    budget = current_budget()

    def visit(term: Term, active: Mapping[Term, Term], done: dict[Term, Term]) -> Recursion[Term]:
        if not term.args:
            return active.get(term, term)
        if term.free is not None and term.free.isdisjoint(active):
            return term
        if term not in done:
            budget.check()
            binds = term.op in BINDERS
            args = []
            for arg in term.args[1:-1] if binds else term.args:
                args.append((yield visit(arg, active, done)) if arg.args else active.get(arg, arg))
            if binds:
                variable, body = term.args[0], term.args[-1]
                inner = {old: active[old] for old in free_in(body) if old in active and old is not variable}
                if any(free.data == variable.data for new in inner.values() for free in free_in(new)):
                    inner[variable] = var(fresh_name(variable.data, names_in(body, *inner.values())), variable.sort)
                args = [inner.get(variable, variable), *args, (yield visit(body, inner, {})) if inner else body]
            if term.op is Op.APPLY and args[0].op is Op.LAMBDA:
                done[term] = yield visit(args[0].args[1], {args[0].args[0]: args[1]}, {})
            elif term.op is Op.IN and args[1].op is Op.SET_OF:
                done[term] = yield visit(args[1].args[1], {args[1].args[0]: args[0]}, {})
            else:
                done[term] = _projected(with_args(term, args))
        return done[term]

    return unwound(visit(root, replacements, {}))


def reduced(term: Term) -> Term:
    """What `substitute` makes of the outermost operator."""
    if term.op is Op.APPLY and term.args[0].op is Op.LAMBDA:
        (variable, body), argument = term.args[0].args, term.args[1]
    elif term.op is Op.IN and term.args[1].op is Op.SET_OF:
        (variable, body), argument = term.args[1].args, term.args[0]
    else:
        return _projected(term)
    return substitute(body, {variable: argument})


def _projected(term: Term) -> Term:
    if term.op in (Op.FIRST, Op.SECOND) and term.args[0].op is Op.PAIR:
        first, second = term.args[0].args
        return first if term.op is Op.FIRST else second
    return term


def confinement(binder: Term) -> Term | None:
    """The S of `forall x: x in S -> ...`, `exists x: x in S & ...` or `{x: x in S & ...}`."""
    variable, guard = binder.args
    if binder.op is Op.FORALL:
        if guard.op is not Op.IMPLIES:
            return None
        guard = guard.args[0]
    while guard.op is Op.AND:
        guard = guard.args[0]
    confines = guard.op is Op.IN and guard.args[0] is variable and variable not in free_in(guard.args[1])
    return guard.args[1] if confines else None


def exchanged(root: Term, replacements: Mapping[Term, Term]) -> Term:
    """Replace whole subterms, the outermost first. Binders get no special care."""
    return fold(root, lambda term, args: replacements.get(term) or with_args(term, args))


def opened(formula: Term) -> tuple[list[Term], Term]:
    """The variables of the leading `forall`s, and what they govern."""
    variables: dict[Term, None] = {}
    while formula.op is Op.FORALL and formula.args[0] not in variables:
        variables[formula.args[0]] = None
        formula = formula.args[1]
    return list(variables), formula


def conjuncts(root: Term) -> list[Term]:
    """The operands of a conjunction, however it is bracketed, each once."""
    found: dict[Term, None] = {}
    stack = [root]
    while stack:
        term = stack.pop()
        if term not in found:
            found[term] = None
            if term.op is Op.AND:
                stack.extend(reversed(term.args))
    return [term for term in found if term.op is not Op.AND]


def natural_order(name: str) -> tuple[str, int, str]:
    """A key that sorts x2 before x10."""
    return name.rstrip("0123456789"), len(name), name
