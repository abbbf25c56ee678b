"""The size of a set is the sum of the sizes of its regions, in the Venn diagram of the sets that it is made of."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce

from prover.kernel.circuit import FALSE, TRUE, Circuit
from prover.methods.instances.matching import Match
from prover.methods.instances.shapes import replaced
from prover.methods.instances.theorems import definition, known, proved
from prover.methods.writing import Fact, Writer
from prover.terms.nodes import SET_OPERATORS, Op, Term, equal, implies, joined, make, numeral, truth, var
from prover.terms.sorts import ELEMENT, SET
from prover.terms.statement import Statement
from prover.terms.walk import Recursion, unwound

MOST_CURVES = 10


@dataclass(frozen=True)
class Regions:
    collection: Term
    curves: tuple[Term, ...]
    universe: Term | None = None  # a curve that holds the set, which halves the number of regions

    @cached_property
    def regions(self) -> list[Term]:
        """Those that the set covers. It has no complement in it, so none lies outside all the curves."""
        inside = 1 << self.curves.index(self.universe) if self.universe else 0
        numbers = [number for number in range(1, 1 << len(self.curves)) if number & inside == inside]
        return [_region(self.curves, number) for number in numbers if self._covers(number)]

    @cached_property
    def formula(self) -> Term:
        total = equal(make(Op.CARD, self.collection), self._sums()[0])
        return implies(make(Op.FINITE, self.collection), self._if_inside(total))

    def _if_inside(self, claim: Term) -> Term:
        return implies(make(Op.SUBSET, self.collection, self.universe), claim) if self.universe else claim

    def write(self, writer: Writer) -> list[Fact]:
        """Take the regions away one by one. A truth table shows that each is there, and that nothing is left."""
        rests = _rests(self.collection, self.regions)
        facts = [*self._by_table(writer), *known("size_of_nothing").at(A=rests[-1]).write(writer)]
        for rest, region, others in zip(rests, self.regions, self._sums()[1:], strict=False):
            facts += known("sum_of_parts").at(A=rest, B=region, s=others).write(writer)
        return [writer.logic(self.formula, *facts, reason="regions")]

    def _sums(self) -> list[Term]:
        """The total size of the regions from each one on."""
        sums = [numeral(0)]
        for region in reversed(self.regions):
            sums.append(make(Op.ADD, make(Op.CARD, region), sums[-1]))
        return sums[::-1]

    def _by_table(self, writer: Writer) -> list[Fact]:
        letters = {curve: var(f"A{place}", SET) for place, curve in enumerate(self.curves)}
        empty = make(Op.EMPTY, sort=SET)
        collection = replaced(self.collection, letters | {make(Op.EMPTY, sort=self.collection.sort): empty})
        lettered = Regions(collection, tuple(letters.values()), self.universe and letters[self.universe])
        rests = _rests(collection, lettered.regions)
        inclusions = [make(Op.SUBSET, region, rest) for region, rest in zip(lettered.regions, rests, strict=False)]
        claim = lettered._if_inside(joined(Op.AND, [*inclusions, equal(rests[-1], empty)]))
        identity = proved("table", Statement(claim), {"rule": "table"})

        member = self.collection.sort.parts[0]
        everything = make(Op.SET_OF, var("x", member), truth(True))
        match = Match(identity.variables)
        match.sorts = {ELEMENT: member}
        universe = identity.variables[:1]  # an identity without letters has none
        match.values = dict.fromkeys(universe, everything) | {letter: curve for curve, letter in letters.items()}
        facts = identity.use(match).write(writer)
        for curve in self.curves:
            facts += _trivial_inclusion(writer, make(Op.SUBSET, curve, everything))
        return facts

    def _covers(self, number: int) -> bool:
        values = {curve: TRUE if number >> place & 1 else FALSE for place, curve in enumerate(self.curves)}
        circuit = Circuit()

        def visit(term: Term) -> Recursion[int]:
            if term not in values:
                operands = []
                for arg in term.args if term.op in SET_OPERATORS else ():
                    operands.append((yield visit(arg)))
                values[term] = FALSE if term.op is Op.EMPTY else circuit.connective(term.op, operands)
            return values[term]

        return unwound(visit(self.collection)) == TRUE


def _region(curves: Sequence[Term], number: int) -> Term:
    """What lies in curve i when bit i of the number is set, and outside it otherwise."""
    inside = [curve for place, curve in enumerate(curves) if number >> place & 1]
    outside = [curve for curve in curves if curve not in inside]
    return _rests(reduce(lambda left, right: make(Op.INTERSECT, left, right), inside), outside)[-1]


def _rests(collection: Term, parts: Sequence[Term]) -> list[Term]:
    """The set, and what is left of it as each part is taken away."""
    rests = [collection]
    for part in parts:
        rests.append(make(Op.DIFFERENCE, rests[-1], part))
    return rests


def _trivial_inclusion(writer: Writer, inclusion: Term) -> list[Fact]:
    use = definition(inclusion)
    assert use is not None
    for_all = use.formula.args[1]
    return [*use.write(writer), writer.take(for_all, writer.new("w", for_all.args[0].sort))]
