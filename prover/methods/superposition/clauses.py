"""Clauses, each with the grounds from which it follows propositionally."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from prover.methods.superposition.nodes import TRUE, Node, replaced, variables_of
from prover.methods.superposition.unification import Bindings, substituted
from prover.terms.nodes import Term, applied

Literal = tuple[bool, Node, Node]  # whether it is positive, and the two sides of its equation
Literals = tuple[Literal, ...]


class Clause:
    """A disjunction of literals, for all values of its variables."""

    __slots__ = ("grounds", "literals", "rule")

    def __init__(self, literals: Literals, rule: str, grounds: tuple["Ground", ...]) -> None:
        self.literals, self.rule, self.grounds = literals, rule, grounds

    def sides(self) -> list[Node]:
        return sides_of(self.literals)

    def variables(self) -> list[Node]:
        return variables_of(self.sides())


class Witness(NamedTuple):
    """A Skolem function: for all parameters, a value that settles the quantifier."""

    function: Term  # under a provisional name, which no text can contain
    quantified: Term
    parameters: tuple[Term, ...]

    def at(self, arguments: Sequence[Term]) -> Term:
        return applied(self.function, *arguments) if arguments else self.function


class Assumed(NamedTuple):
    place: int  # among the assumptions


class Opened(NamedTuple):
    """A quantifier that speaks of all values, at one of them."""

    quantified: Term
    variable: Term


class Witnessed(NamedTuple):
    """A quantifier that speaks of some value, at its witness."""

    witness: Witness
    arguments: tuple[Term, ...]


class Reading(NamedTuple):
    """How a clause comes from a formula, in the core's terms."""

    variables: dict[Term, Node]
    steps: tuple[Assumed | Opened | Witnessed, ...]


class Instance(NamedTuple):
    """An earlier clause, with terms for its variables. Those that are not listed stay."""

    clause: Clause
    bindings: Bindings


class Replacement(NamedTuple):
    """If old = new, then these literals keep their truth values when the one replaces the other."""

    literals: Literals
    old: Node
    new: Node


class Transitivity(NamedTuple):
    """If first = middle and middle = last, then first = last."""

    first: Node
    middle: Node
    last: Node


class Rewrite(NamedTuple):
    """One step of rewriting, by an instance of a unit equation."""

    result: Node
    equation: Instance


class Normalisation(NamedTuple):
    """These literals were rewritten, innermost terms first, until no listed step applied."""

    literals: Literals
    steps: dict[Node, Rewrite]


Ground: TypeAlias = Reading | Instance | Replacement | Transitivity | Normalisation


def negation(literal: Literal) -> Literal:
    positive, left, right = literal
    return not positive, left, right


def replaced_in(literals: Literals, old: Node, new: Node) -> Literals:
    return tuple([(sign, replaced(left, old, new), replaced(right, old, new)) for sign, left, right in literals])


def substituted_in(literals: Literals, bindings: Bindings) -> Literals:
    return tuple([(sign, substituted(left, bindings), substituted(right, bindings)) for sign, left, right in literals])


def instance_of(clause: Clause, bindings: Bindings) -> Clause:
    return Clause(substituted_in(clause.literals, bindings), "instance", (Instance(clause, bindings),))


def sides_of(literals: Literals) -> list[Node]:
    return [side for _, left, right in literals for side in (left, right) if side is not TRUE]


def tidied(literals: Iterable[Literal]) -> Literals | None:
    """The literals without repetitions and without `t != t`, or None if they make a tautology."""
    kept: dict[Literal, None] = {}
    for literal in literals:
        positive, left, right = literal
        if left is right:
            if positive:
                return None
        elif (not positive, left, right) in kept or (not positive, right, left) in kept:
            return None
        elif (positive, right, left) not in kept:
            kept[literal] = None
    return tuple(kept)
