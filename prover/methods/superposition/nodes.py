"""The search's own terms: interned, with their sizes and their variables counted in advance."""

from collections.abc import Iterable

MOST_VARIABLES = 64  # in one clause
LARGEST_TERM = 200  # in symbols; the walks recurse, and this keeps them shallow

# `Node.counts` packs the number of occurrences of each variable into a field of its own.
_FIELD_BITS = 10
_TOP_BITS = sum(1 << (_FIELD_BITS * field - 1) for field in range(1, 2 * MOST_VARIABLES + 1))


class Symbol:
    """A function, a constant or a predicate. `at` gives the one node for its term with these arguments."""

    __slots__ = ("arity", "is_predicate", "nodes", "number", "rank")

    def __init__(self, number: int, arity: int, is_predicate: bool = False) -> None:
        self.number, self.arity, self.is_predicate = number, arity, is_predicate
        self.rank = number  # its place in the precedence
        self.nodes: dict[tuple[Node, ...], Node] = {}

    def at(self, args: tuple["Node", ...] = ()) -> "Node":
        node = self.nodes.get(args)
        if node is None:
            size, counts = 1, 0
            for arg in args:
                size += arg.size
                counts += arg.counts
            node = self.nodes[args] = Node(self, args, size, counts)
        return node


class Node:
    __slots__ = ("args", "counts", "size", "symbol")

    def __init__(self, symbol: Symbol, args: tuple["Node", ...], size: int, counts: int) -> None:
        self.symbol, self.args, self.size = symbol, args, size
        self.counts = counts  # 0 exactly if the term is ground


VARIABLE = Symbol(-2, 0)  # the symbol of every variable
TRUE = Symbol(-1, 0, is_predicate=True).at()  # an atom P(x) is kept as the equation P(x) = TRUE

_ALL_VARIABLES = [Node(VARIABLE, (), 1, 1 << (_FIELD_BITS * field)) for field in range(2 * MOST_VARIABLES)]
VARIABLES = _ALL_VARIABLES[::2]  # those of stored clauses
PRIMED = dict(zip(VARIABLES, _ALL_VARIABLES[1::2], strict=True))  # their twins, to keep two premises apart


def has_variables_of(term: Node, other: Node) -> bool:
    """Whether each variable occurs in `term` at least as often as in `other`: no field borrows in the subtraction."""
    return not (term.counts - other.counts) & _TOP_BITS


def occurrences_of_variables(term: Node) -> int:
    """The sum of the fields, by casting out nines in their base."""
    return term.counts % ((1 << _FIELD_BITS) - 1)


def subnodes(roots: Iterable[Node]) -> list[Node]:
    """Every distinct subterm once, parents before children and left before right."""
    found: dict[Node, None] = {}
    pending = list(roots)[::-1]
    while pending:
        node = pending.pop()
        if node not in found:
            found[node] = None
            pending += node.args[::-1]
    return list(found)


def variables_of(roots: Iterable[Node]) -> list[Node]:
    """In order of first appearance."""
    return [node for node in subnodes(roots) if node.symbol is VARIABLE]


def replaced(term: Node, old: Node, new: Node) -> Node:
    """The term with `new` for every occurrence of `old`."""
    if term is old:
        return new
    if term.size <= old.size:
        return term
    return term.symbol.at(tuple([replaced(arg, old, new) for arg in term.args]))
