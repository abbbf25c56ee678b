"""Ties sizes to each other through Venn regions, and to members by counting them (after Kuncak et al., 2005)."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations

from prover.methods.instances.equalities import rewriting
from prover.methods.instances.finiteness import Finiteness
from prover.methods.instances.pigeonholes import sortings
from prover.methods.instances.quantifiers import Quantifiers
from prover.methods.instances.regions import MOST_CURVES, Regions
from prover.methods.instances.scene import History, Scene
from prover.methods.instances.shapes import curves_of, is_combination, singleton
from prover.methods.instances.theorems import known
from prover.terms.nodes import BINDERS, Op, Term, make
from prover.terms.sorts import NUMBER
from prover.terms.walk import subterms

_MOST_JOINED = 6  # sets that share a diagram only in case they are related
_MOST_COUNTED = 6  # members that are named one by one
_AFTER_PIGEONHOLES = 4  # the depth of diagrams beside a map, each of whose regions would bring members
_BUILT = {Op.CROSS: "size_of_product", Op.POWERSET: "size_of_powerset"}
_BY_FORM = {Op.LISTED: "size_of_listed", Op.RANGE: "size_of_range", Op.BIG_UNION: "size_of_image"}


class Sizes:
    def __init__(self, history: History, quantifiers: Quantifiers) -> None:
        # Unless members can be told apart, it only ever matters whether a region is empty.
        self._counts = any(map(_tells_members_apart, subterms(history.ground.goal)))
        self._quantifiers = quantifiers
        self._finiteness, self._sortings = Finiteness(history), sortings(history)
        self._universe = self._finiteness.universe
        sets = [term for term in history.stated if term.sort.is_set]
        self._stated = [term for term in sets if term is not self._universe(term.sort.parts[0])]
        self._regions: dict[Regions, Regions] = {}  # each works out its regions once

    def examine(self, scene: Scene, unfolded: dict[Term, Term]) -> None:
        self._relate(scene)
        if not self._sortings or scene.allows(_AFTER_PIGEONHOLES):
            self._by_regions(scene, unfolded)
        self._finiteness.examine(scene)

    def _by_regions(self, scene: Scene, unfolded: dict[Term, Term]) -> None:
        sizes = [term for term in scene.terms if term.op is Op.CARD]
        sizes = [size for size in sizes if not _is_rewritten(scene, size, unfolded) or scene.allows(6)]
        _multiply(scene, sizes, self._stated)
        counted = {size.args[0]: None for size in sizes if not curves_of(size.args[0])}
        diagrams = () if "sum_of_parts" in scene.ground.setting.barred else _diagrams(scene, sizes, self._stated)
        for depth, curves, covered in diagrams:
            for size in covered:
                universe = self._universe(size.args[0].sort.parts[0])
                split = Regions(size.args[0], curves, universe if universe in curves else None)
                split, its_depth = self._regions.setdefault(split, split), max(depth, scene.history.depth[size])
                if split.regions == [size.args[0]] or scene.need(its_depth, split, is_bookkeeping=True):
                    counted.update(dict.fromkeys(split.regions))
        for collection in counted:
            scene.use(1, "size_is_positive", is_bookkeeping=True, A=collection)
        for size in sizes if self._counts else ():
            self._count(scene, size.args[0])

    def _relate(self, scene: Scene) -> None:
        """The sizes that follow from the form of a set, and those to which they are worth comparing."""
        for function, pigeons, holes in self._sortings:
            scene.use(1, "size_by_injection", f=function, A=pigeons, B=holes)
            scene.use(1, "size_by_surjection", f=function, A=pigeons, B=holes)
        for size in [term for term in scene.terms if term.op is Op.CARD]:
            depth = scene.history.depth[size]
            for curve in curves_of(size.args[0]):
                rest = curve
                while rest.op is Op.UNION:
                    scene.use_about(depth, "one_member_more", rest, is_bookkeeping=True)
                    rest = rest.args[0]
                if rest.op in _BY_FORM and scene.use_about(depth, _BY_FORM[rest.op], rest, rest is not curve):
                    scene.meet(make(Op.CARD, curve), depth)
                for superset in self._finiteness.supersets(curve):
                    if size in scene.history.stated and scene.allows(depth + 1):
                        scene.meet(make(Op.CARD, superset), depth + 1)

    def _count(self, scene: Scene, rest: Term) -> None:
        """Take the members out one by one, for as long as the model says that there are more."""
        for taken_out in range(_MOST_COUNTED + 1):
            depth, is_positive = 3 + taken_out, known("size_is_positive").at(A=rest)
            if not scene.need(depth, is_positive, is_bookkeeping=True) or not scene.number(make(Op.CARD, rest)):
                return
            member = self._quantifiers.witnesses.get(scene.ground.skeleton.number(is_positive.formula.args[1]))
            if member is None:
                return
            if not scene.use(depth, "one_member_less", is_bookkeeping=True, A=rest, x=member):
                return
            rest = make(Op.DIFFERENCE, rest, singleton(member))


def _tells_members_apart(term: Term) -> bool:
    if term.op is Op.EQ:
        return not term.args[0].sort.is_set and term.args[0].sort != NUMBER
    return term.op in (Op.POWERSET, Op.PAIR, Op.LISTED) or (term.op in BINDERS and term.args[0].sort.is_set)


def _is_rewritten(scene: Scene, size: Term, unfolded: dict[Term, Term]) -> bool:
    values = {curve: unfolded[curve] for curve in curves_of(size.args[0]) if curve in unfolded}
    if not values:
        return False
    scene.need(scene.history.depth[size], rewriting(size, values))
    return scene.history.depth[size] <= 1 and all(scene.history.depth[value] <= 1 for value in values.values())


def _multiply(scene: Scene, sizes: list[Term], stated_sets: list[Term]) -> None:
    """The sizes of products and power sets, and of their intersections, which are products and power sets again."""
    depth = scene.history.depth
    built = dict.fromkeys(curve for size in sizes for curve in curves_of(size.args[0]) if curve.op in _BUILT)
    counted = {size.args[0].sort for size in sizes}
    built |= {term: None for term in stated_sets if term.op in _BUILT and term.sort in counted}
    for curve in built:
        scene.use_about(depth[curve], _BUILT[curve.op], curve)
    stated = [curve for curve in built if curve in scene.history.stated]
    for group in (group for count in (2, 3) for group in combinations(stated[:4], count)):
        if len({curve.sort for curve in group}) == 1:
            factors = [_common(parts) for parts in zip(*(curve.args for curve in group), strict=True)]
            common = _common(group)
            scene.need(len(group) - 1, rewriting(make(Op.CARD, common), {common: make(group[0].op, *factors)}))


def _common(sets: Sequence[Term]) -> Term:
    return reduce(lambda left, right: make(Op.INTERSECT, left, right), sets)


def _diagrams(
    scene: Scene, sizes: list[Term], stated_sets: list[Term]
) -> Iterator[tuple[int, tuple[Term, ...], list[Term]]]:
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
        named = (term for term in stated_sets if term.sort == sort and term.op in (Op.VAR, Op.APPLY))
        options = [(0, group) for group in groups]
        if len(everything) <= _MOST_JOINED:
            options.append((1, everything))
            wider = tuple(dict.fromkeys([*everything, *named]))
            if len(wider) <= _MOST_JOINED:
                options.append((3, wider))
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
    return is_combination(term) and not shared.isdisjoint(curves_of(term))
