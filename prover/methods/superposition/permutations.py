"""Equations that only reorder and regroup, which would swamp a search.

Ordered rewriting with associativity, commutativity and x(yz) = y(xz) sorts every ground product, so all other such
equations are redundant (Avenhaus, Hillenbrand and Löchner, On Using Ground Joinable Equations, 2003).
"""

from typing import NamedTuple

from prover.methods.superposition.nodes import VARIABLES, Node, Symbol
from prover.methods.superposition.unification import Unifier


class _Laws(NamedTuple):
    commutative: tuple[Node, Node]
    associative: tuple[Node, Node]
    left_commutative: tuple[Node, Node]


def _laws_of(symbol: Symbol) -> _Laws:
    def times(first: Node, second: Node) -> Node:
        return symbol.at((first, second))

    x, y, z = VARIABLES[:3]
    return _Laws(
        (times(x, y), times(y, x)),
        (times(times(x, y), z), times(x, times(y, z))),
        (times(x, times(y, z)), times(y, times(x, z))),
    )


def _forms(left: Node, right: Node) -> list[tuple[Node, ...]]:
    """The equation both ways round, with its variables numbered in order."""
    return [tuple(map(Unifier({}).apply, sides)) for sides in ((left, right), (right, left))]


class Permutations:
    def __init__(self) -> None:
        self._commutative: set[Symbol] = set()
        self._associative: set[Symbol] = set()
        self._sorted: dict[Node, Node] = {}
        self._places: dict[Node, int] = {}  # any fixed order of the terms serves

    def notice(self, left: Node, right: Node) -> None:
        """Take note of an equation, if it is one of the two laws."""
        if left.symbol.arity != 2:
            return
        laws, forms = _laws_of(left.symbol), _forms(left, right)
        if laws.commutative in forms:
            self._commutative.add(left.symbol)
            self._sorted = {}
        elif laws.associative in forms:
            self._associative.add(left.symbol)
            self._sorted = {}

    def is_redundant(self, left: Node, right: Node) -> bool:
        if left.counts != right.counts or left.size != right.size or self._normal(left) is not self._normal(right):
            return False
        return left.symbol.arity != 2 or set(_laws_of(left.symbol)).isdisjoint(_forms(left, right))

    def _normal(self, term: Node) -> Node:
        """One term for all those that the laws make equal."""
        if not term.args:
            return term
        if term not in self._sorted:
            symbol = term.symbol
            operands = [self._normal(operand) for operand in self._operands(term)]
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
