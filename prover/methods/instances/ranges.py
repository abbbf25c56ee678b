"""Splits the last term off unions, sums, and whatever else runs over a range."""

from typing import NamedTuple

from prover.algebra.linear_forms import gap, shifted
from prover.methods.instances.matching import Match
from prover.methods.instances.scene import Scene
from prover.methods.instances.theorems import Theorem, known
from prover.terms.nodes import QUANTIFIERS, Op, Term
from prover.terms.sorts import NUMBER
from prover.terms.walk import subterms

_LONGEST_WRITTEN_OUT = 40
# Each says `a in Z & b in Z -> (b < a -> big is ...) & (a <= b & b = c + 1 -> big is ...)`, of a range from a to b.
_RECURSIONS = {
    Op.SUM: "sum",
    Op.PRODUCT: "product",
    Op.BIG_XOR: "parity",
    Op.BIG_UNION: "union_of_range",
    Op.BIG_INTERSECT: "intersection_of_range",
    Op.FORALL: "all_of_range",
    Op.EXISTS: "some_of_range",
}


class Range(NamedTuple):
    big: Term
    low: Term
    high: Term
    recursion: Theorem
    values: dict[str, Term]  # of the recursion's variables, but for c


class Ranges:
    """Where indices are chased, witnesses and instances say all about a union, unless its size is wanted."""

    def __init__(self, chases_numbers: bool) -> None:
        self._chases_numbers = chases_numbers
        self._ranges: dict[Term, Range | None] = {}

    def examine(self, scene: Scene) -> dict[Term, Term]:
        """Cite the recursions that are called for. Returns what each big operator then equals in the model."""
        counted = set(subterms(*(term for term in scene.terms if term.op is Op.CARD)))
        bigs = [term for term in scene.terms if term.op in _RECURSIONS and self._is_split(scene, term, counted)]
        ranges = [found for big in bigs if (found := self._range(big))]
        unfolded = {}
        for big, low, high, recursion, values in ranges:
            shorter = [
                other.high for other in ranges if other.big.op is big.op and _differ_in_end(scene, values, other)
            ]
            length = gap(high, low)
            leads_somewhere = any(0 < (gap(high, end) or 0) <= _LONGEST_WRITTEN_OUT for end in shorter)
            leads_somewhere |= length is not None and length < _LONGEST_WRITTEN_OUT
            before = next((end for end in shorter if gap(high, end) == 1), None) or shifted(high, -1)
            depth = 0 if leads_somewhere else scene.history.depth[big] + (4 if self._chases_numbers else 2)
            use = recursion.at(**values, c=before)
            if scene.need(depth, use):
                empty, split = (case.args[1] for case in use.formula.args[1].args)
                case = empty if scene.number(high) < scene.number(low) else split
                if case.op in (Op.EQ, Op.IFF):
                    unfolded[big] = case.args[1]
                    scene.meet(unfolded[big], depth)
        return unfolded

    def _is_split(self, scene: Scene, big: Term, counted: set[Term]) -> bool:
        if big.args[0].sort != NUMBER or _RECURSIONS[big.op] in scene.ground.setting.barred:
            return False
        if big.op in QUANTIFIERS:
            return not self._chases_numbers and big in scene.history.stated
        return not big.sort.is_set or big in counted or not self._chases_numbers

    def _range(self, big: Term) -> Range | None:
        if big not in self._ranges:
            recursion = known(_RECURSIONS[big.op])
            pattern = recursion.body.args[1].args[1].args[1].args[0]
            self._ranges[big] = None
            if match := Match(recursion.variables).extended(pattern, big):
                values = {variable.data: value for variable, value in match.values.items()}
                self._ranges[big] = Range(big, values["a"], values["b"], recursion, values)
        return self._ranges[big]


def _differ_in_end(scene: Scene, values: dict[str, Term], other: Range) -> bool:
    number = scene.ground.skeleton.number
    same_terms = all(number(value) == number(other.values[name]) for name, value in values.items() if name not in "ab")
    return same_terms and gap(values["a"], other.low) == 0
