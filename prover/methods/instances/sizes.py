"""Ties sizes to each other through Venn regions, and to members by counting them (after Kuncak et al., 2005)."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from prover.kernel.format1.meaning import MOST_COUNTED
from prover.kernel.format1.principles import MOST_CURVES, covers, region
from prover.methods.instances.scene import History, Scene
from prover.methods.instances.shapes import curves_of, replaced
from prover.terms.nodes import BINDERS, SET_OPERATORS, Op, Term, make, numeral
from prover.terms.sorts import NUMBER
from prover.terms.walk import subterms

_MOST_JOINED = 6  # sets that share a diagram only in case they are related
_BUILT = (Op.CROSS, Op.POWERSET)


class Sizes:
    def __init__(self, history: History) -> None:
        # Unless members can be told apart, it only ever matters whether a region is empty.
        self._counts = any(map(_tells_members_apart, subterms(history.ground.goal)))
        self._parts: dict[tuple[Term, tuple[Term, ...]], list[Term]] = {}

    def examine(self, scene: Scene, unfolded: dict[Term, Term]) -> None:
        sizes = [term for term in scene.terms if term.op is Op.CARD]
        sizes = [size for size in sizes if not _is_rewritten(scene, size, unfolded) or scene.allows(6)]
        _multiply(scene, sizes)
        counted = {size: None for size in sizes if not curves_of(size.args[0])}
        for depth, curves, covered in _diagrams(scene, sizes):
            for size in covered:
                parts = self._regions_of(size, curves)
                if parts == [size] or scene.need(max(depth, scene.history.depth[size]), "regions", size, *curves):
                    counted.update(dict.fromkeys(parts))
        for size in counted:
            scene.need(1, "members", size, numeral(1))
        for size in sizes if self._counts else ():
            # One more member than the model allows cannot exist, and as many as it claims do.
            value = int(scene.number(size))
            for number in (min(value, scene.history.limit - 2), value + 1):
                if 1 < number <= MOST_COUNTED // 2:
                    scene.need(number + 2, "members", size, numeral(number))

    def _regions_of(self, size: Term, curves: tuple[Term, ...]) -> list[Term]:
        if (size, curves) not in self._parts:
            numbers = [number for number in range(1 << len(curves)) if covers(size.args[0], curves, number)]
            self._parts[size, curves] = [make(Op.CARD, region(curves, number)) for number in numbers]
        return self._parts[size, curves]


def _tells_members_apart(term: Term) -> bool:
    if term.op in (Op.EQ, Op.DISTINCT):
        return not term.args[0].sort.is_set and term.args[0].sort != NUMBER
    return term.op in (Op.COUNT, Op.POWERSET, Op.PAIR) or (term.op in BINDERS and term.args[0].sort.is_set)


def _is_rewritten(scene: Scene, size: Term, unfolded: dict[Term, Term]) -> bool:
    values = {curve: unfolded[curve] for curve in curves_of(size.args[0]) if curve in unfolded}
    if not values:
        return False
    sides = [side for pair in values.items() for side in pair]
    scene.need(scene.history.depth[size], "congruence", size, replaced(size, values), *sides)
    return scene.history.depth[size] <= 1 and all(scene.history.depth[value] <= 1 for value in values.values())


def _multiply(scene: Scene, sizes: list[Term]) -> None:
    """The sizes of products and power sets, and of their intersections, which are products and power sets again."""
    depth = scene.history.depth
    built = dict.fromkeys(curve for size in sizes for curve in curves_of(size.args[0]) if curve.op in _BUILT)
    counted = {size.args[0].sort for size in sizes}
    built |= {term: None for term in scene.history.stated if term.op in _BUILT and term.sort in counted}
    for curve in built:
        scene.need(depth[curve], "construction", make(Op.CARD, curve))
    stated = [curve for curve in built if curve in scene.history.stated]
    for group in (group for count in (2, 3) for group in combinations(stated[:4], count)):
        if len({curve.sort for curve in group}) == 1:
            factors = [make(Op.INTERSECT, *parts) for parts in zip(*(curve.args for curve in group), strict=True)]
            sets = [make(Op.INTERSECT, *group), make(group[0].op, *factors)]
            scene.need(len(group) - 1, "congruence", *(make(Op.CARD, each) for each in sets), *sets)


def _diagrams(scene: Scene, sizes: list[Term]) -> Iterator[tuple[int, tuple[Term, ...], list[Term]]]:
    """(depth, curves, sizes). At first only sizes that share a set share a diagram; later, others do too."""
    by_sort = defaultdict(list)
    for size in sizes:
        by_sort[size.args[0].sort].append(size)
    for sort, alike in by_sort.items():
        made_of = {size: _coarsest(size, alike) for size in alike}
        groups: list[tuple[Term, ...]] = []
        for curves in made_of.values():
            touching = [group for group in groups if not set(group).isdisjoint(curves)]
            joint = tuple(dict.fromkeys([*(curve for group in touching for curve in group), *curves]))
            if len(joint) <= MOST_CURVES:
                groups = [*(group for group in groups if group not in touching), joint]
            else:
                groups.append(tuple(curves))
        everything = tuple(dict.fromkeys(curve for group in groups for curve in group))
        named = (term for term in scene.history.stated if term.sort == sort and term.op in (Op.VAR, Op.AT))
        options = [(0, group) for group in groups]
        if len(everything) <= _MOST_JOINED:
            options.append((1, everything))
            wider = tuple(dict.fromkeys([*everything, *named]))
            options += [(3, wider)] * (len(wider) <= _MOST_JOINED)
        else:
            pairs = (tuple(dict.fromkeys(one + other)) for one, other in combinations(groups, 2))
            options += [(3, pair) for pair in pairs if len(pair) <= _MOST_JOINED]
        for depth, chosen in options:
            if chosen and scene.allows(depth):
                yield depth, chosen, [size for size in alike if set(made_of[size]) <= set(chosen)]


def _coarsest(size: Term, others: list[Term]) -> list[Term]:
    """The sets of a size's diagram. If they are many, a part whose sets occur in no other size counts as one."""
    curves = curves_of(size.args[0])
    if len(curves) <= _MOST_JOINED:
        return curves
    shared = set(subterms(*(other for other in others if other is not size)))
    found: dict[Term, None] = {}
    pending = [size.args[0]]
    while pending:
        if (term := pending.pop()) not in found:
            found[term] = None
            pending += term.args if _is_opened(term, shared) else ()
    curves = [term for term in found if curves_of(term) and not _is_opened(term, shared)]
    return curves if len(curves) <= MOST_CURVES else [size.args[0]]


def _is_opened(term: Term, shared: set[Term]) -> bool:
    return term.op in SET_OPERATORS and not shared.isdisjoint(curves_of(term))
