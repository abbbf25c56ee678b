"""Satisfiability of clauses, by Z3 or CaDiCaL: a model, or a refutation that the kernel can replay."""

import math
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from prover.backends import worker
from prover.backends.sat import lrat
from prover.backends.sat.answers import Model, Refutation, Unreplayed
from prover.base.budget import Budget

__all__ = ["Model", "Refutation", "Unreplayed", "solve", "solve_with_cadical"]

Clauses = Sequence[Sequence[int]]


def solve(clauses: Clauses, budget: Budget, work: float = math.inf) -> Model | Refutation:
    """By Z3. `work` limits its search, but not the hints for a refutation that it has found."""
    return _answer("prover.backends.sat.z3_core:solve", clauses, work, budget=budget)


def solve_with_cadical(command: list[str], clauses: Clauses, budget: Budget, work: float) -> Model | Refutation:
    """The command is that of `cadical.command`."""
    return _answer("prover.backends.sat.cadical:solve", clauses, work, command, budget=budget)


def _answer(solver: str, clauses: Clauses, *arguments: Any, budget: Budget) -> Model | Refutation:
    kind, answer = worker.call(solver, clauses, *arguments, budget=budget)
    if kind == "unreplayed":
        raise Unreplayed(f"Z3's proof could not be prepared for the kernel: {answer}")
    if kind == "model":
        return Model(set(answer))
    try:
        return lrat.read(Path(answer), len(clauses), budget)
    finally:
        shutil.rmtree(Path(answer).parent, ignore_errors=True)
