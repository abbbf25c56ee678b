"""Satisfiability with Z3: a model, or a refutation that the kernel can replay."""

from collections.abc import Sequence
from typing import NamedTuple

from prover.backends import worker
from prover.base.budget import Budget
from prover.base.errors import GaveUp


class Model(NamedTuple):
    true: set[int]  # the variables that are true


class Refutation(NamedTuple):
    lemmas: list[list[list[int]]]  # as `kernel.clauses.check_refutation` takes them


class Unreplayed(GaveUp):
    """Z3 finds no model, but its proof could not be given the hints that the kernel needs."""


def solve(clauses: Sequence[Sequence[int]], budget: Budget) -> Model | Refutation:
    kind, answer = worker.call("prover.backends.z3_clauses:solve", clauses, budget=budget)
    if kind == "unreplayed":
        raise Unreplayed(f"Z3's proof could not be prepared for the kernel: {answer}")
    return Model(set(answer)) if kind == "model" else Refutation(answer)
