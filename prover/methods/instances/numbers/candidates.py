"""Values for a general fact that no model can point to, since it speaks of functions, free sets or words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from prover.algebra.linear_forms import shifted
from prover.algebra.multivariate import polynomial_of
from prover.methods.instances.numbers.facts import Fact
from prover.methods.instances.numbers.patterns import Wishes, arguments, head
from prover.methods.instances.scene import Scene
from prover.terms.nodes import Op, Term, make, numeral
from prover.terms.sorts import NUMBER

Found = Iterator[tuple[Term, int]]  # values, each with its depth

_MOST_ADDED = 4  # names


def candidates(scene: Scene, fact: Fact, start: int, general: Sequence[tuple[Fact, int]]) -> Found:
    """`start` is the depth of the fact, and `general` has all the general facts with theirs."""
    is_whole = scene.ground.domains.is_whole
    if fact.ends and fact.is_whole and not fact.is_computable:
        yield from (found for found in _indices(scene, fact, start) if is_whole(found[0]))
        return
    yield from _matches(scene, fact)
    yield from _in_play(scene, fact)
    if not fact.is_computable:
        yield from _by_form(fact, start)
        yield from _granting(scene, fact, general)
    elif fact.is_hypothesis and scene.allows(start + 1):
        marks = (mark for marks in fact.landmarks for mark in marks if polynomial_of(mark) is not None)
        yield from ((fact.patterns.rounded(mark), start + 1) for mark in marks)


def _matches(scene: Scene, fact: Fact) -> Found:
    depth = scene.history.depth
    for term in scene.terms:
        for value in fact.patterns.matches(term):
            yield value, max(depth.get(part, depth[term]) for part in arguments(term))


def _indices(scene: Scene, fact: Fact, start: int) -> Found:
    """In a range: its ends, and the names in play with their neighbours."""
    yield from ((end, start + 1) for end in fact.ends)
    yield from _matches(scene, fact)
    for name in _numbers(scene, Op.VAR):
        yield from ((shifted(name, step), scene.history.depth[name] + 1 + 3 * abs(step)) for step in (0, 1, -1))


def _in_play(scene: Scene, fact: Fact) -> Found:
    """For a witness, guesses go first. The sum of two bounds or thresholds serves for both."""
    depth, names = scene.history.depth, _numbers(scene, Op.VAR)
    names = [name for name in names if scene.number(name).denominator == 1 or not fact.is_whole]
    delay = 5 if fact.is_computable and not fact.is_hypothesis else 2
    yield from ((name, depth[name] + delay) for name in names)
    if not fact.is_computable:
        yield from ((name, depth[name]) for name in names if _is_said_to_be_at_home(scene, fact, name))
        yield from ((call, depth[call] + 3) for call in _numbers(scene, Op.APPLY))
        stated = [name for name in names if depth[name] == 0][:_MOST_ADDED]
        yield from ((make(Op.ADD, *pair), 4) for pair in combinations(stated, 2))


def _is_said_to_be_at_home(scene: Scene, fact: Fact, name: Term) -> bool:
    """Membership of a range or a union is unfolded at once, so it leaves no term to match."""
    if fact.home is None or fact.home.op is Op.NUMBERS or fact.home.sort.parts[0] != NUMBER:
        return False
    return make(Op.IN, name, fact.home) in scene.ground.skeleton.literals


def _by_form(fact: Fact, start: int) -> Found:
    for marks, depth in zip(fact.landmarks, (start, start + 2), strict=True):
        for mark in map(fact.patterns.rounded, marks):
            yield from ((shifted(mark, step) if step else mark, depth + 2 * abs(step)) for step in (0, 1, -1))
    yield from ((numeral(value), start + 2 + value) for value in (0, 1))


def _granting(scene: Scene, fact: Fact, general: Sequence[tuple[Fact, int]]) -> Found:
    wishes: Wishes = defaultdict(dict)
    found = [(head(call), call, scene.history.depth[call] + 1) for call in _numbers(scene, Op.APPLY)]
    found += [(*wish, depth + 1) for other, depth in general if other is not fact for wish in other.patterns.wishes]
    for function, value, depth in sorted(found, key=lambda wish: wish[2]):
        if scene.allows(depth):
            wishes[function].setdefault(value, depth)
    return fact.patterns.granting(wishes)


def _numbers(scene: Scene, op: Op) -> list[Term]:
    return [term for term in scene.terms if term.op is op and term.sort == NUMBER]
