"""Chooses the precedence of the symbols, which says in what direction equations rewrite."""

from collections import Counter
from collections.abc import Iterable, Sequence

from prover.methods.superposition.clauses import Clause
from prover.methods.superposition.nodes import VARIABLE, Node, Symbol, subnodes


def rank_symbols(symbols: Iterable[Symbol], clauses: Sequence[Clause]) -> None:
    """From the top: predicates, defined functions, those that distribute, those of one argument, others, constants.

    Among equals, the rarer symbol is the greater.
    """
    uses = Counter(node.symbol for clause in clauses for node in subnodes(clause.sides()))
    equations = [clause.literals[0][1:] for clause in clauses if len(clause.literals) == 1 and clause.literals[0][0]]
    equations += [(right, left) for left, right in equations]
    defined = {left.symbol for left, right in equations if _defines(left, right)}
    distributive = {left.symbol for left, right in equations if _distributes(left, right)}

    def height(symbol: Symbol) -> tuple[int, ...]:
        roles = symbol.is_predicate, symbol in defined, symbol in distributive, symbol.arity == 1
        return *roles, symbol.arity, -uses[symbol]

    for rank, symbol in enumerate(sorted(symbols, key=height)):
        symbol.rank = rank


def _defines(left: Node, right: Node) -> bool:
    """Whether the equation is like `f(x, y) = t`, with no f in t."""
    is_general = all(arg.symbol is VARIABLE for arg in left.args) and len(set(left.args)) == len(left.args)
    return bool(left.args) and is_general and all(node.symbol is not left.symbol for node in subnodes([right]))


def _distributes(left: Node, right: Node) -> bool:
    """Whether the equation is like `f(x, g(y, z)) = g(f(x, y), f(x, z))`."""
    pushed_inwards = len(right.args) > 1 and all(arg.symbol is left.symbol for arg in right.args)
    return pushed_inwards and left.size < right.size and any(arg.symbol is right.symbol for arg in left.args)
