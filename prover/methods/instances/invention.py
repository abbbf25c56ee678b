"""Invents the sets at which a general fact is worth using: those at which it fails in the world that a scene shows."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from prover.base.errors import GaveUp
from prover.kernel.arithmetic import Undefined
from prover.kernel.evaluate import Value, World
from prover.kernel.format1.meaning import UNIVERSAL, in_range
from prover.methods.instances.scene import Scene
from prover.terms.nodes import Op, Term, make
from prover.terms.sorts import ELEMENT, INDEX, NUMBER, PROPOSITION, SET, Sort

_STEPS, _MOST_SETS = 20_000, 64


def invent(scene: Scene, general: list[Term]) -> None:
    """For each of these quantifiers over sets, cite one instance that the model breaks, or a singleton for one."""
    try:
        world = _world(scene)
        for atom in general:
            name, sort = atom.args[0], atom.args[0].sort
            fails = make(Op.NOT, atom.args[-1]) if atom.op in UNIVERSAL else atom.args[-1]
            fails = make(Op.AND, in_range(atom, name), fails)
            for value, term in _sets(scene, world, sort):
                if _with(world, {name: value}).value(fails):
                    depth = max(scene.history.depth[atom], 1)
                    fact = ("instance", atom, term) if term.sort == sort else ("singleton", term)
                    if not scene.need(depth, *fact):
                        break
    except (GaveUp, Undefined):
        scene.ground.budget.check(0)


def _with(world: World, values: dict[Term, Value]) -> World:
    return World(world.values | values, world.budget, None, world.families, world.universe, world.indices)


def _sets(scene: Scene, world: World, sort: Sort) -> Iterator[tuple[Value, Term]]:
    """Each value with its simplest term. A singleton has no term, and comes with its member instead."""
    named = [term for term in scene.terms if term.sort == sort and term.op in (Op.VAR, Op.AT)]
    constants = [make(Op.EMPTY, sort=sort), *[make(Op.UNIVERSE)] * (sort == SET)]
    found: dict[Value, Term] = {}

    def new(terms: list[Term]) -> Iterator[tuple[Value, Term]]:
        for term in terms:
            if (value := world.value(term)) not in found and len(found) < _MOST_SETS:
                found[value] = term
                yield value, term

    yield from new([*named, *constants])
    for size in range(2):
        parts = list(found.values())
        yield from new([make(Op.COMPLEMENT, part) for part in parts if sort == SET])
        for op in (Op.UNION, Op.INTERSECT, Op.DIFFERENCE, Op.SYMDIFF):
            yield from new([make(op, *pair) for pair in product(parts, named)])
        for member in [term for term in scene.terms if term.sort == sort.parts[0]] if size == 0 else ():
            yield frozenset([world.value(member)]), member


def _world(scene: Scene) -> World:
    """The named things are all there is, and what the scene does not affirm is false."""
    names = [term for term in scene.terms if term.op is Op.VAR]
    values: dict[Term, Value] = {}
    points: dict[Sort, list[Term]] = {ELEMENT: [], INDEX: []}
    for name in names:
        if name.sort in points:
            twin = next((other for other in points[name.sort] if scene.may_be_equal(name, other)), None)
            points[name.sort] += [] if twin else [name]
            values[name] = values[twin] if twin else len(points[name.sort])
        elif name.sort == NUMBER:
            values[name] = scene.number(name)
        else:
            values[name] = scene.atoms.get(name, False) if name.sort == PROPOSITION else frozenset()
    families: dict[str, dict[tuple[Value, ...], Value]] = defaultdict(dict)
    world = World(values, scene.ground.budget.share(work=_STEPS), None, None, len(points[ELEMENT]), len(points[INDEX]))
    world.families = families
    affirmed = [atom for atom, holds in scene.atoms.items() if holds and atom.op in (Op.IN, Op.AT)]
    for atom in sorted(affirmed, key=lambda atom: len(repr(atom.args[-1].sort))):  # members before their sets
        holder, now = atom.args[1] if atom.op is Op.IN else atom, _with(world, {})
        value = atom.op is Op.AT or now.value(holder) | {now.value(atom.args[0])}
        if holder.op is Op.AT:
            families[holder.data][tuple(map(now.value, holder.args))] = value
        else:
            world.values[holder] = value
    return world
