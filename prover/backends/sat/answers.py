"""What a solver is given, and what it answers."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from prover.base.errors import GaveUp


class Model(NamedTuple):
    true: set[int]  # the variables that are true


class Refutation(NamedTuple):
    # As `kernel.clauses.check_refutation` takes them. They are arrays, in a tenth of the memory of lists.
    lemmas: list[tuple[Sequence[int], Sequence[int]]]

    def as_lists(self) -> list[list[list[int]]]:
        return [[list(clause), list(hints)] for clause, hints in self.lemmas]


class Unreplayed(GaveUp):
    """Z3 finds no model, but its proof could not be given the hints that the kernel needs."""


def as_dimacs(clauses: Iterable[Iterable[int]], variables: int) -> str:
    rows = [f"{' '.join(map(str, clause))} 0\n" for clause in clauses]
    return f"p cnf {variables} {len(rows)}\n{''.join(rows)}"
