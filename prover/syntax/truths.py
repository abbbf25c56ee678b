"""In `p & q -> p + q + r >= 2 | ~r`, true counts as 1."""

from collections.abc import Sequence

from prover.syntax.definitions import Definitions
from prover.syntax.spellings import CONNECTIVES
from prover.syntax.tree import Node, nodes_below

_ARITHMETIC = ("+", "-", "*", "negative")
_ORDERS = ("<", "<=", ">", ">=")
_LOGICAL = CONNECTIVES | {"not", "|-"}


def counted_truths(roots: Sequence[Node], definitions: Definitions) -> set[Node]:
    """The propositions that stand among numbers. There are none unless every name is a proposition somewhere.

    Otherwise `a and b > 0 -> a + b > 0` would count, where it is a slip.
    """
    nodes = nodes_below(*roots)
    propositions = definitions.named.keys() - definitions.values
    propositions |= {arg.value for node in nodes if _joins(node) for arg in node.args if arg.kind == "name"}
    if any(node.kind == "name" and node.value not in propositions for node in nodes):
        return set()
    among_numbers = (arg for node in nodes if node.kind in (*_ARITHMETIC, *_ORDERS) for arg in node.args)
    return {operand for operand in among_numbers if operand.kind in ("name", *_LOGICAL)}


def _joins(node: Node) -> bool:
    """A bar beside a comparison may mean `divides`."""
    is_beside_a_comparison = node.kind == "or" and any(arg.kind in ("=", *_ORDERS) for arg in node.args)
    return node.kind in _LOGICAL and not (is_beside_a_comparison and "|" in node.text)
