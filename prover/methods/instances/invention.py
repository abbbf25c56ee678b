"""Invents the sets at which a general fact is worth using: those at which it fails in the world that a scene shows."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from prover.base.errors import GaveUp
from prover.kernel.arithmetic import Undefined
from prover.kernel.evaluate import Value, World
from prover.methods.instances.citations import Instance
from prover.methods.instances.scene import Scene
from prover.methods.instances.shapes import singleton
from prover.terms.nodes import Op, Term, make, negated
from prover.terms.sorts import ELEMENT, INDEX, NUMBER, PROPOSITION, Sort

_STEPS, _MOST_SETS = 20_000, 64


def invent(scene: Scene, general: list[Term]) -> None:
    """For each of these quantifiers over sets, cite one instance that the model breaks."""
    try:
        world = _world(scene)
        for atom in general:
            name, body = atom.args
            fails = negated(body) if atom.op is Op.FORALL else body
            for value, term in _sets(scene, world, name.sort):
                if _with(world, {name: value}).value(fails):
                    if not scene.need(max(scene.history.depth[atom], 1), Instance(atom, term)):
                        break
    except (GaveUp, Undefined):
        scene.ground.budget.check(0)


def _with(world: World, values: dict[Term, Value]) -> World:
    return World(world.values | values, world.budget, universe=world.universe, indices=world.indices)


def _sets(scene: Scene, world: World, sort: Sort) -> Iterator[tuple[Value, Term]]:
    """Each value with its simplest term."""
    named = [term for term in scene.terms if term.sort == sort and term.op in (Op.VAR, Op.APPLY)]
    found: dict[Value, Term] = {}

    def new(terms: list[Term]) -> Iterator[tuple[Value, Term]]:
        for term in terms:
            if (value := world.value(term)) not in found and len(found) < _MOST_SETS:
                found[value] = term
                yield value, term

    yield from new([*named, make(Op.EMPTY, sort=sort)])
    for size in range(2):
        parts = list(found.values())
        yield from new([make(Op.DIFFERENCE, *pair) for pair in product(named, parts)])
        for op in (Op.UNION, Op.INTERSECT, Op.DIFFERENCE, Op.SYMDIFF):
            yield from new([make(op, *pair) for pair in product(parts, named)])
        for member in [term for term in scene.terms if term.sort == sort.parts[0]] if size == 0 else ():
            yield frozenset([world.value(member)]), singleton(member)


def _world(scene: Scene) -> World:
    """The named things are all there is, and what the scene does not affirm is false."""
    values: dict[Term, Value] = {}
    points: dict[Sort, list[Term]] = {ELEMENT: [], INDEX: []}
    for name in (term for term in scene.terms if term.op is Op.VAR):
        if name.sort in points:
            twin = next((other for other in points[name.sort] if scene.may_be_equal(name, other)), None)
            points[name.sort] += [] if twin else [name]
            values[name] = values[twin] if twin else len(points[name.sort])
        elif name.sort == NUMBER:
            values[name] = scene.number(name)
        elif name.sort == PROPOSITION:
            values[name] = scene.atoms.get(name, False)
        elif name.sort.is_set:
            values[name] = frozenset()
        elif name.sort.is_map and (name.sort.parts[1].is_set or name.sort.parts[1] == PROPOSITION):
            values[name] = defaultdict(frozenset if name.sort.parts[1].is_set else bool)
        else:
            raise GaveUp("the scene does not give this name a value")
    effort = scene.ground.budget.share(work=_STEPS)
    world = World(values, effort, universe=len(points[ELEMENT]), indices=len(points[INDEX]))
    affirmed = [atom for atom, holds in scene.atoms.items() if holds and atom.op in (Op.IN, Op.APPLY)]
    for atom in sorted(affirmed, key=lambda atom: len(repr(atom.args[-1].sort))):  # members before their sets
        holder, now = atom.args[1] if atom.op is Op.IN else atom, _with(world, {})
        if holder.op is Op.NUMBERS:
            continue
        value = atom.op is Op.APPLY or now.value(holder) | {now.value(atom.args[0])}
        if holder.op is Op.APPLY:
            world.values[holder.args[0]][now.value(holder.args[1])] = value
        else:
            world.values[holder] = value
    return world
