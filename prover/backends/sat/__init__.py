"""Satisfiability of clauses, by Z3 or CaDiCaL: a model, or a refutation that the kernel can replay."""

import math
from collections.abc import Sequence
from pathlib import Path

from prover.backends import worker
from prover.backends.sat import lrat
from prover.backends.sat.answers import Model, Refutation, Unreplayed
from prover.base.budget import Budget

__all__ = ["Model", "Refutation", "Unreplayed", "solve"]


def solve(clauses: Sequence[Sequence[int]], budget: Budget, work: float = math.inf) -> Model | Refutation:
    """By Z3. `work` limits its search, but not the hints for a refutation that it has found."""
    with worker.scratch_folder() as folder:
        proof = Path(folder, "proof.lrat")
        kind, answer = worker.call("prover.backends.sat.z3_core:solve", clauses, str(proof), work, budget=budget)
        if kind == "unreplayed":
            raise Unreplayed(f"Z3's proof could not be prepared for the kernel: {answer}")
        return Model(set(answer)) if kind == "model" else lrat.read(proof, len(clauses), budget)
