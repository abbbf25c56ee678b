"""Indexes: which stored terms are more general than a given one, and which may unify with it."""

from collections.abc import Iterator, Sequence
from typing import Generic, TypeAlias, TypeVar

from prover.methods.superposition.nodes import VARIABLE, Node, Symbol

T = TypeVar("T")
_Pending: TypeAlias = "tuple[Node, _Pending] | None"  # a linked list of the terms that are still to be read


class DiscriminationTree(Generic[T]):
    """A perfect discrimination tree (McCune, 1992). A key is a sequence of terms, read symbol by symbol.

    Its variables are numbered in order of first appearance, and a match gives their values in that order.
    """

    __slots__ = ("by_symbol", "by_variable", "entries", "newest")

    def __init__(self) -> None:
        self.by_symbol: dict[Symbol, DiscriminationTree[T]] = {}
        self.by_variable: dict[int, DiscriminationTree[T]] = {}
        self.entries: list[T] = []
        self.newest = 0  # the latest time at which something was stored at or below here

    def add(self, key: Sequence[Node], entry: T, time: int = 0) -> None:
        tree = self
        for label in _labels(key):
            tree.newest = time
            if isinstance(label, int):
                tree = tree.by_variable.setdefault(label, DiscriminationTree())
            else:
                tree = tree.by_symbol.setdefault(label, DiscriminationTree())
        tree.newest = time
        tree.entries.append(entry)

    def remove(self, key: Sequence[Node], entry: T) -> None:
        self._remove(_labels(key), entry)

    def _remove(self, labels: Iterator[Symbol | int], entry: T) -> bool:
        """Return whether nothing is left here."""
        label = next(labels, None)
        if label is None:
            self.entries.remove(entry)
        elif isinstance(label, int):
            if self.by_variable[label]._remove(labels, entry):
                del self.by_variable[label]
        elif self.by_symbol[label]._remove(labels, entry):
            del self.by_symbol[label]
        return not (self.entries or self.by_symbol or self.by_variable)

    def matches(self, terms: _Pending, since: int = 0) -> Iterator[tuple[T, tuple[Node, ...]]]:
        """The entries whose keys match the terms. Those stored before `since` may be left out."""
        stack: list[tuple[DiscriminationTree[T], _Pending, tuple[Node, ...]]] = [(self, terms, ())]
        while stack:
            tree, pending, values = stack.pop()
            while tree.newest >= since:
                if pending is None:
                    for entry in tree.entries:
                        yield entry, values
                    break
                term, pending = pending
                for number, branch in tree.by_variable.items():
                    if number == len(values):
                        stack.append((branch, pending, (*values, term)))
                    elif values[number] is term:
                        stack.append((branch, pending, values))
                if term.symbol not in tree.by_symbol:
                    break
                tree = tree.by_symbol[term.symbol]
                for arg in term.args[::-1]:
                    pending = (arg, pending)


def _labels(key: Sequence[Node]) -> Iterator[Symbol | int]:
    numbers: dict[Node, int] = {}
    pending = list(reversed(key))
    while pending:
        node = pending.pop()
        yield numbers.setdefault(node, len(numbers)) if node.symbol is VARIABLE else node.symbol
        pending += reversed(node.args)


class TermIndex(Generic[T]):
    """Entries under terms, by top symbol. A term that many clauses share is then tried only once."""

    def __init__(self) -> None:
        self._terms: dict[Symbol, dict[Node, list[T]]] = {}

    def add(self, term: Node, entry: T) -> None:
        self._terms.setdefault(term.symbol, {}).setdefault(term, []).append(entry)

    def remove(self, term: Node, entry: T) -> None:
        terms = self._terms[term.symbol]
        terms[term].remove(entry)
        if not terms[term]:
            del terms[term]

    def candidates(self, term: Node) -> Iterator[tuple[Node, list[T]]]:
        """The stored terms whose top symbols allow them to unify with this one. A variable is never an atom."""
        if term.symbol is VARIABLE:
            symbols = [symbol for symbol in self._terms if not symbol.is_predicate]
        else:
            symbols = [term.symbol] if term.symbol.is_predicate else [term.symbol, VARIABLE]
        for symbol in symbols:
            yield from self._terms.get(symbol, {}).items()
