"""The facts that make a model treat equal things alike, and give each function its true values."""

from collections import defaultdict
from itertools import combinations, permutations, product

from prover.algebra.linear_forms import gap
from prover.methods.instances.citations import Congruence
from prover.methods.instances.scene import Scene
from prover.methods.instances.shapes import hole, replaced, template
from prover.methods.instances.unknowns import LARGEST_EXPONENT
from prover.terms.nodes import QUANTIFIERS, Op, Term, equal, make, numeral
from prover.terms.sorts import NUMBER, PROPOSITION
from prover.terms.walk import free_in

_MOST_PINNED = 20  # values of one exponent


class Equalities:
    def __init__(self, chases_numbers: bool) -> None:
        self._templates: dict[Term, tuple[Term, list[Term]]] = {}
        self._chases_numbers = chases_numbers
        self._pinned: defaultdict[Term, set[object]] = defaultdict(set)

    def examine(self, scene: Scene) -> None:
        values: dict[Term, object] = {atom: value for atom, value in scene.atoms.items() if self._is_opaque(atom)}
        for term in list(scene.terms):
            if term.op is Op.CASES:
                test, then, otherwise = term.args
                scene.use(scene.history.depth[term], "cases", p=test, x=then, y=otherwise)
            elif term.op in (Op.FIRST, Op.SECOND):  # pairs are equal by their components
                continue
            elif term.sort == NUMBER and term.args and not scene.ground.domains.is_computed(term):
                values[term] = scene.number(term)
            elif term.op is Op.APPLY and term.sort != PROPOSITION and not term.sort.is_set:
                values[term] = term
        alike = defaultdict(list)
        for term in values:
            if term not in self._templates:
                self._templates[term] = template(term)
            alike[scene.ground.skeleton.number(self._templates[term][0])].append(term)
        for terms in alike.values():
            for one, other in combinations(terms, 2):
                scene.ground.budget.check(3)
                if values[one] != values[other]:
                    self._compare(scene, one, other)
        _chain_equations(scene)
        if any(term.op in (Op.CARD, Op.POWERSET) for term in scene.terms):
            self._compare_powers(scene)
        else:
            _chain_powers(scene)

    def _compare_powers(self, scene: Scene) -> None:
        """The solver takes `2^n` for a variable. Tell it how such powers compare, also at its own values of n."""
        two, depth = numeral(2), scene.history.depth
        powers = [term for term in scene.terms if term.op is Op.POW and term.args[0] is two and depth[term] == 0]
        exponents = [power.args[1] for power in powers if scene.ground.domains.of(power.args[1]) == "N"]
        for a, b in product(exponents, repeat=2):
            scene.use(1, "powers_of_two", a=a, b=b)
        for exponent in exponents:
            power, value, pinned = make(Op.POW, two, exponent), scene.number(exponent), self._pinned[exponent]
            scene.use(2, "powers_of_two", a=exponent, b=numeral(1))
            if value <= LARGEST_EXPONENT and len(pinned) < _MOST_PINNED and scene.number(power) != 2**value:
                pinned.add(value)
                scene.need(2, rewriting(power, {exponent: numeral(value)}))
                scene.use(2, "powers_of_two", a=exponent, b=numeral(value))
                scene.use(2, "powers_of_two", a=numeral(value), b=exponent)

    def _is_opaque(self, atom: Term) -> bool:
        if atom.op in QUANTIFIERS:
            return atom.args[0].sort == NUMBER and not self._chases_numbers
        return atom.op in (Op.IN, Op.APPLY, Op.BIG_XOR, Op.FINITE, Op.HAS_VALUE, Op.WORD)

    def _compare(self, scene: Scene, one: Term, other: Term) -> None:
        (context, olds), (_, news) = self._templates[one], self._templates[other]
        if all(map(scene.may_be_equal, olds, news)):
            changes = tuple(
                (hole(place, old), old, new) for place, (old, new) in enumerate(zip(olds, news, strict=True))
            )
            depth = max(scene.history.depth[one], scene.history.depth[other])
            scene.need(min(depth, scene.history.limit), Congruence(context, changes))


def rewriting(term: Term, values: dict[Term, Term]) -> Congruence:
    """That the term stays the same if these parts of it give way to their equals."""
    changes = tuple((hole(place, old), old, new) for place, (old, new) in enumerate(values.items()))
    return Congruence(replaced(term, {old: variable for variable, old, _ in changes}), changes)


def _chain_powers(scene: Scene) -> None:
    """Powers of one numeral, such as the `3^(n + 1)` and `3^n` of an induction, are linked by linear facts."""
    depth = scene.history.depth
    powers = [term for term in scene.terms if term.op is Op.POW and term.args[0].op is Op.NUMERAL and free_in(term)]
    powers = [term for term in powers if scene.ground.domains.is_whole(term.args[1])]
    for high, low in permutations(powers, 2):
        (base, n), (other, m) = high.args, low.args
        if base is other and gap(n, m) == 1:
            scene.use(max(depth[high], depth[low]), "next_power", x=base, m=m, n=n)
        elif base is other and gap(n, m) is None and base.data > 1:
            scene.use(max(depth[high], depth[low]), "growing_powers", x=base, m=m, n=n)


def _chain_equations(scene: Scene) -> None:
    equals = defaultdict(list)
    for atom, value in scene.atoms.items():
        if value and atom.op is Op.EQ and atom.args[0].sort != NUMBER:
            for one, other in permutations(atom.args):
                equals[one].append(other)
    for middle, others in equals.items():
        for one, other in combinations(others, 2):
            if not scene.may_be_equal(one, other):
                scene.need(0, Congruence(equal(one, hole(0, one)), ((hole(0, one), middle, other),)))
