"""The facts that make a model treat equal things alike, and give each function its true values."""

from collections import defaultdict
from collections.abc import Hashable
from itertools import combinations, combinations_with_replacement, permutations

from prover.kernel.format1 import is_unknown
from prover.methods.instances.scene import Scene
from prover.methods.instances.shapes import pattern
from prover.terms.nodes import BIG_OPERATORS, Op, Term, equal, make, numeral, with_args
from prover.terms.sorts import NUMBER

_LARGEST_ARGUMENT = 1000
_TWO = numeral(2)


class Equalities:
    def __init__(self, chases_numbers: bool) -> None:
        self._patterns: dict[Term, tuple[Hashable, list[Term]]] = {}
        self._opaque = {Op.IN, Op.AT, Op.BIG_XOR} | (set() if chases_numbers else {Op.BIG_AND, Op.BIG_OR})

    def examine(self, scene: Scene) -> None:
        values: dict[Term, object] = {atom: value for atom, value in scene.atoms.items() if atom.op in self._opaque}
        unknowns = [term for term in scene.terms if term.args and term.sort == NUMBER and is_unknown(term)]
        values |= {term: scene.number(term) for term in unknowns}
        alike = defaultdict(list)
        for term in values:
            if term not in self._patterns:
                self._patterns[term] = pattern(term)
            alike[self._patterns[term][0]].append(term)
        for terms in alike.values():
            for one, other in combinations(terms, 2):
                if values[one] != values[other]:
                    self._compare(scene, one, other)
        _chain_equations(scene)
        _pin_functions(scene, [term for term in unknowns if term.op is not Op.CARD and term.op not in BIG_OPERATORS])

    def _compare(self, scene: Scene, one: Term, other: Term) -> None:
        holes = zip(self._patterns[one][1], self._patterns[other][1], strict=True)
        pairs = dict.fromkeys(pair for pair in holes if pair[0] is not pair[1])
        if all(scene.may_be_equal(*pair) for pair in pairs):
            depth = max(scene.history.depth[one], scene.history.depth[other])
            scene.need(min(depth, scene.history.limit), "congruence", one, other, *(side for p in pairs for side in p))


def _chain_equations(scene: Scene) -> None:
    equals = defaultdict(list)
    for atom, value in scene.atoms.items():
        if value and atom.op is Op.EQ and atom.args[0].sort != NUMBER:
            for one, other in permutations(atom.args):
                equals[one].append(other)
    for middle, others in equals.items():
        for one, other in combinations(others, 2):
            if not scene.may_be_equal(one, other):
                scene.need(0, "congruence", equal(one, middle), equal(one, other), middle, other)


def _pin_functions(scene: Scene, calls: list[Term]) -> None:
    """The solver takes `2^n` for a variable. Tell it how powers compare, and the value at the model's argument."""
    depth = scene.history.depth
    powers = [call for call in calls if call.op is Op.POW and call.args[0] is _TWO and depth[call] == 0]
    for one, other in combinations_with_replacement(powers, 2):
        for pair in ((one, other), (other, one)):
            scene.need(1, "powers", *pair)
    for power in powers:
        scene.need(2, "powers", power, make(Op.POW, _TWO, numeral(1)))
    for call in calls:
        arguments = [scene.number(arg) for arg in call.args]
        if any(max(argument, -argument) > _LARGEST_ARGUMENT for argument in arguments):
            continue
        pinned = with_args(call, list(map(numeral, arguments)))
        if scene.number(pinned) != scene.number(call) and scene.allows(max(depth[call], 2)):
            pairs = [pair for pair in zip(call.args, pinned.args, strict=True) if pair[0] is not pair[1]]
            scene.need(2, "congruence", call, pinned, *(side for pair in pairs for side in pair))
            for pair in ((call, pinned), (pinned, call)) if call in powers else ():
                scene.need(2, "powers", *pair)
