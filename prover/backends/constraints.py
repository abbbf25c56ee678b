"""Counting and ordering, which the searches for finite structures share."""

from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise

from prover.base.budget import Budget
from prover.kernel.circuit import FALSE, TRUE, Circuit

Clause = Sequence[int]


def at_least(circuit: Circuit, least: int, literals: Sequence[int], budget: Budget) -> int:
    """Whether so many of the literals hold, by a sequential counter (Sinz, 2005)."""
    both, either = circuit.conjunction, circuit.disjunction
    if least > len(literals):
        return FALSE
    if least == 1:
        return either(literals)
    reached = [TRUE] + [FALSE] * least  # at place k: whether k of the literals so far hold
    for literal in literals:
        budget.check(least)
        reached[1:] = [either([enough, both([fewer, literal])]) for fewer, enough in pairwise(reached)]
    return reached[-1]


def at_most_one(literals: Iterable[int]) -> list[Clause]:
    return list(combinations([-literal for literal in literals], 2))


def not_before(circuit: Circuit, first: Sequence[int], second: Sequence[int], budget: Budget) -> list[Clause]:
    """Clauses that make the first row at least the second in lexicographic order, where true is greater than false."""
    budget.check(len(first) / 4)
    clauses: list[Clause] = []
    equal_so_far = TRUE
    for own, other in zip(first, second, strict=True):
        still_equal = new_literal(circuit)
        clauses += [
            (-equal_so_far, own, -other),
            (-equal_so_far, own, still_equal),
            (-equal_so_far, -other, still_equal),
        ]
        equal_so_far = still_equal
    return clauses


def new_literal(circuit: Circuit) -> int:
    return circuit.input(object())
