"""Least and greatest members: a finite set has them, so do bounded integers, and a likely one is tried."""

from collections.abc import Iterator
from contextlib import suppress

from prover.base.budget import SECOND, Budget
from prover.base.errors import GaveUp
from prover.methods.instances.citations import Instance, guards
from prover.methods.instances.members import Members
from prover.methods.instances.numbers.questions import is_linear
from prover.methods.instances.scene import History, Scene
from prover.methods.instances.shapes import limits_of, listed
from prover.methods.instances.theorems import Use, known, proved
from prover.methods.plain_values import plain_value
from prover.terms.nodes import QUANTIFIERS, Op, Term, make, negated, numeral, truth, var
from prover.terms.sorts import NUMBER, set_of
from prover.terms.statement import Statement
from prover.terms.walk import conjuncts, free_in, fresh_name, names_in, reduced, substitute, subterms

_SIGNS = {Op.LEAST: -1, Op.GREATEST: 1}
_COMPARISONS = (Op.EQ, Op.LE, Op.LT, Op.GE, Op.GT)


class Extremes:
    def __init__(self, history: History) -> None:
        self._history = history
        self._likely: dict[Term, list[Term]] = {}
        self._evidence: dict[Term, list[Use]] = {}  # for the one that a search has found

    def examine(self, scene: Scene) -> None:
        depths = {term: scene.history.depth[term] for term in scene.terms if term.op in _SIGNS}
        for collection, depth in self._ordered_sets(scene):
            for op in _SIGNS:
                depths.setdefault(make(op, collection), depth)
        for end, depth in depths.items():
            if scene.allows(depth) and scene.first_time("end", end):
                self._examine(scene, end, depth)

    def _examine(self, scene: Scene, end: Term, depth: int) -> None:
        name, (collection,) = end.op.value, end.args
        if f"has_{name}" in scene.ground.setting.barred:
            return
        has_one = known(f"has_{name}").at(A=collection)
        if scene.need(depth, has_one):
            scene.meet(end, depth)
        scene.use(depth + 1, f"finite_has_{name}", A=collection)
        for number in self._likely_for(end):
            for fact in self._evidence.get(end, ()):
                scene.need(depth, fact)
            scene.use(depth, name, A=collection, m=number)
            scene.need(depth, Instance(has_one.formula.args[0], number))
            scene.use(depth + 1, f"bounded_has_{name}", A=collection, b=number)

    def _ordered_sets(self, scene: Scene) -> list[tuple[Term, int]]:
        """Those that are said to be finite, and those of which a member is to be compared with all."""
        found = []
        for atom, holds in scene.atoms.items():
            if atom.op is Op.FINITE and holds and atom in scene.history.stated:
                found.append((atom.args[0], 4 if make(Op.CARD, atom.args[0]) in scene.terms else 2))
            elif atom.op is Op.EXISTS and not holds and atom in scene.history.stated:
                laws = [term for term in subterms(atom.args[1]) if term.op in QUANTIFIERS]
                homes = [guard.args[1] for law in laws for guard in guards(law) if guard.op is Op.IN]
                found += [(home, 1) for home in homes if home.op is not Op.NUMBERS and free_in(home) <= free_in(atom)]
        return [(collection, depth) for collection, depth in found if collection.sort == set_of(NUMBER)]

    def _likely_for(self, end: Term) -> list[Term]:
        """What the goal compares it with, the limits of the set, and what a search finds."""
        if end not in self._likely:
            (collection,), stated = end.args, self._history.stated
            relations = [term.args for term in stated if term.op in _COMPARISONS and end in term.args]
            found = [side for sides in relations for side in sides if side is not end] + self._limits(end)
            if not free_in(collection):
                with suppress(GaveUp):
                    budget = self._history.ground.budget.share(work=SECOND)
                    if ends := Members(collection, budget).end(_SIGNS[end.op]):
                        found, self._evidence[end] = [numeral(ends[0])], list(_what_was_seen(collection, *ends, budget))
            self._likely[end] = list(dict.fromkeys(found))
        return self._likely[end]

    def _limits(self, end: Term) -> list[Term]:
        (collection,), side = end.args, end.op is Op.GREATEST
        if collection.op is Op.RANGE:
            return [collection.args[side]]
        member = var(fresh_name("x", names_in(collection)))
        limits = limits_of(member, reduced(make(Op.IN, member, collection)))[side]
        return listed(collection) or limits or ([] if side else [numeral(0)])


def _what_was_seen(collection: Term, end: int, limit: int, budget: Budget) -> Iterator[Use]:
    """Where the solver cannot tell: the end is a member, and no number from there to the limit is one."""
    x = var(fresh_name("x", names_in(collection)))
    condition = reduced(make(Op.IN, x, collection))
    if collection.op is not Op.SET_OF or all(map(is_linear, conjuncts(condition))):
        return
    seen = [substitute(condition, {x: numeral(end)})]
    if end != limit:
        low, high = (limit, end - 1) if limit < end else (end + 1, limit)
        seen.append(make(Op.BIG_AND, x, numeral(low), numeral(high), negated(condition)))
    for part in conjuncts(condition):
        if part.op is Op.DIVIDES and part.args[0].op is Op.POW and part.args[0].args[1] is x:
            use = known("higher_powers").at(a=part.args[0].args[0], d=part.args[1], m=numeral(end + 1))
            if not free_in(use.formula):
                seen.append(use.formula.args[0])
                yield use
    for claim in seen:
        if plain_value(claim, budget) is truth(True):
            yield proved("evaluation", Statement(claim), {"rule": "finite"}).at()
