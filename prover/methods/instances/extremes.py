"""Least and greatest members: a finite set has them, so do bounded integers, and a likely one is tried."""

from contextlib import suppress

from prover.base.budget import SECOND
from prover.base.errors import GaveUp
from prover.methods.instances.citations import Instance, guards
from prover.methods.instances.members import Members
from prover.methods.instances.scene import History, Scene
from prover.methods.instances.shapes import limits_of, listed
from prover.methods.instances.theorems import known
from prover.terms.nodes import QUANTIFIERS, Op, Term, make, numeral, var
from prover.terms.sorts import NUMBER, set_of
from prover.terms.walk import free_in, fresh_name, names_in, reduced, subterms

_SIGNS = {Op.LEAST: -1, Op.GREATEST: 1}
_COMPARISONS = (Op.EQ, Op.LE, Op.LT, Op.GE, Op.GT)


class Extremes:
    def __init__(self, history: History) -> None:
        self._history = history
        self._likely: dict[Term, list[Term]] = {}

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
                    budget = self._history.ground.budget.share(work=SECOND / 2)
                    found = [number] if (number := Members(collection, budget).end(_SIGNS[end.op])) else found
            self._likely[end] = list(dict.fromkeys(found))
        return self._likely[end]

    def _limits(self, end: Term) -> list[Term]:
        (collection,), side = end.args, end.op is Op.GREATEST
        if collection.op is Op.RANGE:
            return [collection.args[side]]
        member = var(fresh_name("x", names_in(collection)))
        limits = limits_of(member, reduced(make(Op.IN, member, collection)))[side]
        return listed(collection) or limits or ([] if side else [numeral(0)])
