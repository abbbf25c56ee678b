"""Replacing equals by equals."""

from collections.abc import Iterator
from typing import Protocol

from prover.base.budget import current_budget
from prover.methods.instances.citations import Congruence, Instance
from prover.methods.instances.shapes import hole
from prover.proofs.steps.facts import Entry
from prover.proofs.steps.workshop import Trail, Workshop
from prover.terms.nodes import BINDERS, Op, Term, equal, with_args
from prover.terms.sorts import NUMBER
from prover.terms.walk import free_in, substitute

_LONGEST_CHAIN = 3


class Equations(Protocol):
    shop: Workshop
    answers: dict[object, Trail | None]

    def __iter__(self) -> Iterator[Entry]: ...
    def by_arithmetic(self, goal: Term) -> Trail | None: ...


def equality(facts: Equations, one: Term, other: Term, depth: int = _LONGEST_CHAIN) -> Trail | None:
    """That two terms are equal, or two formulas equivalent. `depth` equations may be chained."""
    if facts.shop.number(one) == facts.shop.number(other):
        return ()
    key = "equal", one, other, depth
    if key not in facts.answers:
        current_budget().check(2)
        facts.answers[key] = None  # this also ends a circular search
        facts.answers[key] = _equality(facts, one, other, depth)
    return facts.answers[key]


def _equality(facts: Equations, one: Term, other: Term, depth: int) -> Trail | None:
    if one.sort == NUMBER:
        return facts.by_arithmetic(equal(one, other))
    if (trail := by_parts(facts, one, other, depth)) is not None:
        return trail
    for entry in facts if depth else ():
        if entry.formula.op in (Op.EQ, Op.IFF) and entry.formula.args[0].sort == one.sort:
            is_an_instance = any(isinstance(citation, Instance) for citation in entry.trail)
            for near, far in entry.formula.args, entry.formula.args[::-1]:
                # A law has many instances, and they were made to fit. So only the last link is worth a search.
                detour = 0 if is_an_instance and far is not other else depth - 1
                first = equality(facts, one, near, detour) if _may_match(one, near) else None
                if first is not None and (rest := equality(facts, far, other, depth - 1)) is not None:
                    return (*first, *entry.trail, *rest, _chained(one, near, far), _chained(one, far, other))
    return None


def _may_match(one: Term, other: Term) -> bool:
    return one is other or (bool(one.args) and _have_one_head(one, other))


def _have_one_head(one: Term, other: Term) -> bool:
    sorts = [[arg.sort for arg in term.args] for term in (one, other)]
    return (one.op, one.data, sorts[0]) == (other.op, other.data, sorts[1])


def _chained(first: Term, middle: Term, last: Term) -> Congruence:
    return Congruence(equal(first, hole(0, first)), ((hole(0, first), middle, last),))


def by_parts(facts: Equations, one: Term, other: Term, depth: int = _LONGEST_CHAIN) -> Trail | None:
    """They have one operator, and their operands are equal."""
    changes: list[tuple[Term, Term, Term]] = []
    trails: list[Trail] = []

    def context(old: Term, new: Term, bound: frozenset[Term], is_whole: bool = False) -> Term | None:
        if facts.shop.number(old) == facts.shop.number(new):
            return old
        if not is_whole and bound.isdisjoint(free_in(old) | free_in(new)):
            if (trail := equality(facts, old, new, depth)) is None:
                return None
            changes.append((hole(len(changes), old), old, new))
            trails.append(trail)
            return changes[-1][0]
        if not old.args or not _have_one_head(old, new):
            return None
        pairs, args = list(zip(old.args, new.args, strict=True)), []
        if old.op in BINDERS:
            variable = old.args[0]
            if variable in free_in(new):
                return None
            pairs[0], pairs[-1] = (
                (variable, variable),
                (old.args[-1], substitute(new.args[-1], {new.args[0]: variable})),
            )
            bound |= {variable}
        for pair in pairs:
            if (arg := context(*pair, bound)) is None:
                return None
            args.append(arg)
        return with_args(old, args)

    frame = context(one, other, frozenset(), is_whole=True)
    if frame is None:
        return None
    return (*(step for trail in trails for step in trail), Congruence(frame, tuple(changes)))
