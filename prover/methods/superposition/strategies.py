"""The choices that steer a search. No one setting suits all problems, so several take turns."""

from collections.abc import Sequence
from typing import NamedTuple

from prover.methods.superposition.clauses import Clause, Literal, Literals
from prover.methods.superposition.inferences import Selection
from prover.methods.superposition.nodes import occurrences_of_variables, subnodes
from prover.methods.superposition.ordering import Order, knuth_bendix, lexicographic_path
from prover.methods.superposition.vocabulary import Vocabulary


def select_nothing(literals: Literals) -> Literal | None:
    return None


def select_largest(literals: Literals) -> Literal | None:
    negative = [literal for literal in literals if not literal[0]]
    return max(negative, key=lambda literal: literal[1].size + literal[2].size, default=None)


class Strategy(NamedTuple):
    order: Order
    select: Selection
    variable_weight: float = 1  # where a symbol weighs 1
    larger_side_factor: float = 1
    names_goal_terms: bool = False
    price: float = 1  # at a price of 4, it does a quarter of the work that one at 1 does

    def weight(self, literals: Literals) -> float:
        total, discount = 0.0, 1 - self.variable_weight
        for _, left, right in literals:
            first = left.size - discount * occurrences_of_variables(left)
            second = right.size - discount * occurrences_of_variables(right)
            total += self.larger_side_factor * max(first, second) + min(first, second)
        return total


STRATEGIES = (
    # Works outwards from the terms of the goal, as lattices and Boolean algebras need.
    Strategy(knuth_bendix, select_largest, larger_side_factor=2, names_goal_terms=True),
    # Multiplies out and prefers general laws, as groups and rings need.
    Strategy(lexicographic_path, select_largest, variable_weight=0.5, price=2),
    # Also reasons backwards, from the conclusion of an implication to its premises.
    Strategy(knuth_bendix, select_nothing, price=6),
)


def goal_names(vocabulary: Vocabulary, clauses: Sequence[Clause]) -> list[Clause]:
    """Equations that give a constant to each ground term of a negative literal, so that clauses about it are light.

    The idea is Smallbone's (Twee: An Equational Theorem Prover, 2021).
    """
    sides = [side for clause in clauses for positive, *pair in clause.literals if not positive for side in pair]
    terms = [node for node in subnodes(sides) if node.args and not node.counts and not node.symbol.is_predicate]
    names = [vocabulary.abbreviation((), vocabulary.term(node, {})).at() for node in terms]
    return [Clause(((True, node, name),), "logic", ()) for node, name in zip(terms, names, strict=True)]
