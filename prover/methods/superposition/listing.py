"""Proof by cases, where a clause lists all the elements: `x = a | x = b`.

Superposition is at its worst there, as x overlaps with every term. But the problem is finite: each variable takes each
listed value, each term equals one of them, and what remains is propositional. This is the flattening of McCune's Mace.
"""

from collections.abc import Generator, Iterator, Sequence
from itertools import combinations, permutations, product

from prover.base.budget import SECOND, Budget
from prover.base.errors import LimitReached
from prover.base.lazy import lazily
from prover.kernel import circuit
from prover.methods.superposition.clauses import (
    Clause,
    Literal,
    Literals,
    Replacement,
    Transitivity,
    instance_of,
    negation,
    replaced_in,
    tidied,
)
from prover.methods.superposition.nodes import TRUE, VARIABLE, Node, subnodes

_sat = lazily("prover.backends.sat")

_MOST_CASES = 30_000
_SOLVER_WORK = 3 * SECOND


def listing_among(clauses: Sequence[Clause]) -> Clause | None:
    """The shortest clause that lists the elements."""
    listings = [clause for clause in clauses if len(clause.variables()) == 1 and all(map(_is_option, clause.literals))]
    return min(listings, key=lambda clause: len(clause.literals), default=None)


def _is_option(literal: Literal) -> bool:
    positive, left, right = literal
    return positive and not left.args and not right.args and VARIABLE in (left.symbol, right.symbol)


def refute_by_cases(clauses: Sequence[Clause], listing: Clause, budget: Budget) -> Generator[None, None, Clause | None]:
    """The empty clause, or None if the clauses have a model."""
    grounding = _Grounding(listing, budget)
    yield from grounding.add_all(clauses)
    outcome = _sat.solve(grounding.rows, budget.share(work=_SOLVER_WORK))
    if not isinstance(outcome, _sat.Refutation):
        return None
    used = sorted({place for _, causes in outcome.lemmas for place in causes if place < len(grounding.cases)})
    return Clause((), "cases", tuple(ground for place in used for ground in grounding.cases[place].grounds))


class _Grounding:
    """Ground clauses whose atoms are `P(a, b)`, `f(a, b) = c` and `a = b`, for listed elements a, b and c."""

    def __init__(self, listing: Clause, budget: Budget) -> None:
        self.listing, self.budget = listing, budget
        self.members = [side for side in listing.sides() if side.symbol is not VARIABLE]
        self.cases: list[Clause] = []
        self.rows: list[list[int]] = []  # the same, for the solver
        self._atoms: list[Literal] = []
        self._wires: dict[frozenset[Node], int] = {}
        self._valued: set[Node] = set()

    def add_all(self, clauses: Sequence[Clause]) -> Iterator[None]:
        for clause in clauses:
            variables = clause.variables()
            for values in product(self.members, repeat=len(variables)):
                yield from self._flatten(instance_of(clause, dict(zip(variables, values, strict=True))))
        for atom in self._atoms:  # the list grows meanwhile
            self._respect_equality(atom)
            for side in atom[1:]:
                if self._is_unlisted(side) and side not in self._valued:
                    self._give_one_value(side)
            yield

    def _flatten(self, clause: Clause) -> Iterator[None]:
        """`C[t]` becomes `t != a | C[a]` for each listed a, from the innermost terms outwards."""
        term = self._misplaced_term(clause.literals)
        if term is None:
            self._add(clause)
            yield
            return
        for member in self.members:
            literals = ((False, term, member), *replaced_in(clause.literals, term, member))
            grounds = (*clause.grounds, Replacement(clause.literals, term, member))
            yield from self._flatten(Clause(literals, "cases", grounds))

    def _misplaced_term(self, literals: Literals) -> Node | None:
        misplaced: list[Node] = []
        for _, left, right in literals:
            is_shallow = right is TRUE or left in self.members or right in self.members
            misplaced += (*left.args, *right.args) if is_shallow else (left, right)
        return min(filter(self._is_unlisted, subnodes(misplaced)), key=lambda node: node.size, default=None)

    def _is_unlisted(self, node: Node) -> bool:
        return not node.symbol.is_predicate and node not in self.members

    def _give_one_value(self, term: Node) -> None:
        self._valued.add(term)
        self._add(instance_of(self.listing, dict.fromkeys(self.listing.variables(), term)))
        for first, second in combinations(self.members, 2):
            literals = (False, term, first), (False, term, second), (True, first, second)
            self._add(Clause(literals, "cases", (Transitivity(first, term, second),)))

    def _respect_equality(self, atom: Literal) -> None:
        """Two of the listed elements may be the same."""
        for old, new in permutations(self.members, 2):
            (changed,) = replaced_in((atom,), old, new)
            grounds = (Replacement((atom,), old, new),)
            self._add(Clause(((False, old, new), negation(atom), changed), "cases", grounds))
            self._add(Clause(((False, old, new), atom, negation(changed)), "cases", grounds))

    def _add(self, clause: Clause) -> None:
        self.budget.check(2 * len(clause.literals))
        literals = tidied(clause.literals)
        if literals is None:
            return
        if len(self.cases) == _MOST_CASES:
            raise LimitReached(f"the listed elements make more than {_MOST_CASES:,} cases")
        self.cases.append(clause)
        self.rows.append([self._wire(*sides) if positive else -self._wire(*sides) for positive, *sides in literals])

    def _wire(self, left: Node, right: Node) -> int:
        sides = frozenset((left, right))
        if sides not in self._wires:
            self._atoms.append((True, left, right))
            self._wires[sides] = circuit.TRUE + len(self._atoms)
        return self._wires[sides]
