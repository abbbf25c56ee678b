"""The choices that steer a search. No one setting suits all problems, so several take turns."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from prover.methods.superposition.clauses import Clause, Literal, Literals
from prover.methods.superposition.inferences import Selection
from prover.methods.superposition.nodes import Symbol, subnodes
from prover.methods.superposition.ordering import Order, knuth_bendix
from prover.methods.superposition.vocabulary import Vocabulary


def select_nothing(literals: Literals) -> Literal | None:
    return None


def select_largest(literals: Literals) -> Literal | None:
    negative = [literal for literal in literals if not literal[0]]
    return max(negative, key=lambda literal: literal[1].size + literal[2].size, default=None)


def by_size(literals: Literals) -> int:
    return sum([left.size + right.size for _, left, right in literals])


def rare_first(symbol: Symbol, uses: int) -> int:
    return -uses


class Strategy(NamedTuple):
    order: Order = knuth_bendix
    precedence: Callable[[Symbol, int], int] = rare_first
    select: Selection = select_largest
    weigh: Callable[[Literals], float] = by_size
    age_turn: int = 6  # every so often the oldest clause is taken, and else the lightest
    names_goal_terms: bool = False
    most_copies: int = 8


STRATEGIES = (Strategy(), Strategy(names_goal_terms=True))


def rank_symbols(vocabulary: Vocabulary, clauses: Sequence[Clause], strategy: Strategy) -> None:
    """Set the precedence: predicates, then functions of one argument, the others, and constants."""
    uses = Counter(node.symbol for clause in clauses for node in subnodes(clause.sides()))

    def height(symbol: Symbol) -> tuple[int, ...]:
        return symbol.is_predicate, symbol.arity == 1, symbol.arity, strategy.precedence(symbol, uses[symbol])

    for rank, symbol in enumerate(sorted(vocabulary.meanings, key=height)):
        symbol.rank = rank


def goal_names(vocabulary: Vocabulary, clauses: Sequence[Clause]) -> list[Clause]:
    """Equations that give a constant to each ground term of a denied equation, so that clauses about it are light.

    The idea is Smallbone's (Twee: An Equational Theorem Prover, 2021).
    """
    sides = [side for clause in clauses for positive, *pair in clause.literals if not positive for side in pair]
    terms = [node for node in subnodes(sides) if node.args and not node.counts and not node.symbol.is_predicate]
    names = [vocabulary.abbreviation((), vocabulary.term(node, {})).at() for node in terms]
    return [Clause(((True, node, name),), "logic", ()) for node, name in zip(terms, names, strict=True)]
