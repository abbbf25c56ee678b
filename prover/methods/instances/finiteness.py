"""Shows that a set is finite: by how it is made, or because it lies in a finite one."""

from collections.abc import Collection
from functools import reduce

from prover.methods.instances.scene import History, Scene
from prover.methods.instances.shapes import limits_of
from prover.terms.nodes import Op, Term, for_all, make, var
from prover.terms.sorts import NUMBER, Sort, bases
from prover.terms.walk import conjuncts, free_in

_BY_FORM = {
    Op.EMPTY: "finite_empty",
    Op.LISTED: "size_of_listed",
    Op.RANGE: "size_of_range",
    Op.UNION: "finite_union",
    Op.INTERSECT: "finite_intersection",
    Op.DIFFERENCE: "finite_difference",
    Op.SYMDIFF: "finite_symmetric_difference",
    Op.CROSS: "size_of_product",
    Op.POWERSET: "size_of_powerset",
}


class Finiteness:
    def __init__(self, history: History) -> None:
        self._stated = history.stated
        self._finite = [term.args[0] for term in history.stated if term.op is Op.FINITE]
        self._universes = _universes(history.stated)

    def examine(self, scene: Scene) -> None:
        pending = [atom.args[0] for atom, holds in scene.atoms.items() if atom.op is Op.FINITE and not holds][::-1]
        while pending:
            collection = pending.pop()
            if scene.first_time("finite", collection):
                pending += self._reduced(scene, collection)

    def universe(self, sort: Sort) -> Term | None:
        """The finite set of all the things of this sort that the goal speaks of."""
        parts = [universe for part in sort.parts if (universe := self.universe(part))]
        if parts and len(parts) == len(sort.parts):
            return make(Op.POWERSET if sort.is_set else Op.CROSS, *parts)
        return self._universes.get(sort)

    def supersets(self, collection: Term) -> list[Term]:
        """Sets that may well hold this one, by what the goal says or by its condition."""
        found = [
            term.args[1] for term in self._stated if term.op in (Op.SUBSET, Op.PSUBSET) and term.args[0] is collection
        ]
        if collection.op is Op.SET_OF:
            member, condition = collection.args
            homes = [part.args[1] for part in conjuncts(condition) if part.op is Op.IN and part.args[0] is member]
            found += [home for home in homes if member not in free_in(home)]
            found += _ranges(member, condition)
        universe = self.universe(collection.sort.parts[0])
        return [each for each in found if each.op is not Op.NUMBERS and each is not universe]

    def _reduced(self, scene: Scene, collection: Term) -> list[Term]:
        """Cite what would make the set finite. Returns the sets whose finiteness that rests on."""
        universe = self.universe(collection.sort.parts[0])
        if collection.op in _BY_FORM:
            scene.use_about(0, _BY_FORM[collection.op], collection, is_bookkeeping=True)
            parts = [part for part in collection.args if part.sort.is_set and collection.op is not Op.LISTED]
            if universe or collection.op in (Op.EMPTY, Op.LISTED, Op.RANGE):
                return parts
        elif universe and universe is not collection:
            scene.use(0, "finite_subset", is_bookkeeping=True, A=collection, B=universe)
            if collection.op is Op.BIG_UNION and len(collection.args) == 4:
                index, low, high, body = collection.args
                scene.use(0, "union_inside", A=make(Op.LAMBDA, index, body), B=universe, a=low, b=high)
            return [universe]
        else:
            parts = []
            scene.use_about(0, "finite_union_of_family", collection)
        others = [each for each in self._finite if each.sort == collection.sort and each is not collection]
        others = [each for each in others if scene.atoms.get(make(Op.FINITE, each))]
        for superset in self.supersets(collection):
            scene.use(0, "finite_subset", A=collection, B=superset)
        if others:
            scene.use(1, "finite_subset", A=collection, B=reduce(lambda a, b: make(Op.UNION, a, b), others))
        return parts


def _universes(stated: Collection[Term]) -> dict[Sort, Term]:
    """A premise says that a universe is finite, and that everything lies in it, or else each of the names."""
    found: dict[Sort, Term] = {}
    for premises in (conjuncts(term.args[0]) for term in stated if term.op is Op.IMPLIES):
        for collection in (premise.args[0] for premise in premises if premise.op is Op.FINITE):
            member = var("x", collection.sort.parts[0])
            names = [term for term in stated if term.op is Op.VAR and term.sort in (collection.sort, member.sort)]
            inside = [make(Op.IN if name.sort == member.sort else Op.SUBSET, name, collection) for name in names]
            has_all = for_all([member], make(Op.IN, member, collection)) in premises
            has_names = all(each in premises for each in inside if each.args[0] is not collection)
            if collection.op is Op.VAR and NUMBER not in bases(member.sort) and (has_all or has_names):
                found.setdefault(member.sort, collection)
    return found


def _ranges(member: Term, condition: Term) -> list[Term]:
    """The integers between the first limits that the condition sets."""
    lows, highs = limits_of(member, condition)
    return [make(Op.RANGE, lows[0], highs[0])] if lows and highs else []
