"""Equations that only reorder and regroup, which would swamp a search.

Ordered rewriting with associativity, commutativity and x(yz) = y(xz) sorts every ground product, so all longer such
equations are redundant (Avenhaus, Hillenbrand and Löchner, On Using Ground Joinable Equations, 2003).
"""

from prover.methods.superposition.nodes import VARIABLES, Node, Symbol
from prover.methods.superposition.unification import Unifier

_LONGEST_NEEDED = 5  # the size of x(yz)


class Permutations:
    def __init__(self) -> None:
        self._commutative: set[Symbol] = set()
        self._associative: set[Symbol] = set()
        self._sorted: dict[Node, Node] = {}
        self._places: dict[Node, int] = {}  # any fixed order of the terms serves

    def notice(self, left: Node, right: Node) -> None:
        """Take note of an equation, if it is one of the two laws."""
        symbol = left.symbol
        if symbol.arity != 2:
            return
        x, y, z = VARIABLES[:3]
        for sides in ((left, right), (right, left)):
            renamed = tuple(map(Unifier({}).apply, sides))
            if renamed == (symbol.at((x, y)), symbol.at((y, x))):
                self._commutative.add(symbol)
                self._sorted = {}
            elif renamed == (symbol.at((symbol.at((x, y)), z)), symbol.at((x, symbol.at((y, z))))):
                self._associative.add(symbol)
                self._sorted = {}

    def is_redundant(self, left: Node, right: Node) -> bool:
        if left.counts != right.counts or left.size != right.size or left.size <= _LONGEST_NEEDED:
            return False
        return self.sorted(left) is self.sorted(right)

    def sorted(self, term: Node) -> Node:
        """One term for all those that the laws make equal."""
        if not term.args:
            return term
        if term not in self._sorted:
            symbol = term.symbol
            operands = [self.sorted(operand) for operand in self._operands(term)]
            if symbol in self._commutative:
                operands.sort(key=lambda operand: self._places.setdefault(operand, len(self._places)))
            while len(operands) > symbol.arity:
                operands[-2:] = [symbol.at(tuple(operands[-2:]))]
            self._sorted[term] = symbol.at(tuple(operands))
        return self._sorted[term]

    def _operands(self, term: Node) -> list[Node]:
        if term.symbol not in self._associative or term.symbol not in self._commutative:
            return list(term.args)
        return [each for arg in term.args for each in (self._operands(arg) if arg.symbol is term.symbol else [arg])]
