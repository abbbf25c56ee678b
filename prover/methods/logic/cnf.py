"""Decides the clauses of a file: by their structure where they have any, and else by a solver."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from prover.backends import sat
from prover.base.budget import GROWTH, SECOND, Budget
from prover.base.errors import GaveUp, OutOfTime, OutOfWork
from prover.kernel.evidence import Evidence
from prover.methods.logic import structure

Clauses = Sequence[Sequence[int]]

_WORK_A_LITERAL = 0.2  # of looking for structure
_MOST_LITERALS = 3_000_000  # in which it is looked for


class Solver(NamedTuple):
    name: str
    solve: Callable[[Clauses, Budget, float], sat.Model | sat.Refutation]  # its search stops after so much work


def decide(clauses: Clauses, solver: Solver, budget: Budget, report: Callable[[str], None]) -> tuple[str, Evidence]:
    """The name of the method, and its evidence. `report` is told of each stage."""
    had = 0.0  # the work of the solver's last turn

    def by_solver(work: float) -> tuple[str, Evidence]:
        nonlocal had
        had = work
        report(f"searching with {solver.name}")
        found = solver.solve(clauses, budget, work)
        evidence = {"rule": "clauses", "lemmas": found.lemmas} if isinstance(found, sat.Refutation) else found.true
        return f"clause learning with {solver.name}", _as_evidence(evidence)

    if not all(clauses):  # CaDiCaL writes no proof of this
        return "an empty clause", {"rule": "clauses", "lemmas": [[[], [list(map(len, clauses)).index(0)]]]}
    literals = sum(map(len, clauses))
    if literals > _MOST_LITERALS:
        return by_solver(math.inf)
    if literals * _WORK_A_LITERAL > SECOND / 2:
        with suppress(OutOfWork):
            return by_solver(literals * _WORK_A_LITERAL)
    report("looking for parities, counts and gates")
    for attempt in structure.attempts(clauses, budget):
        if attempt.head_start > GROWTH * had:
            with suppress(OutOfWork):
                return by_solver(attempt.head_start)
        if attempt.head_start:
            report(f"trying {attempt.name}")
        try:
            return attempt.name, _as_evidence(attempt.search(budget.share(work=attempt.work)))
        except OutOfTime:
            raise
        except GaveUp:
            continue
    return by_solver(math.inf)


def _as_evidence(found: set[int] | Evidence) -> Evidence:
    return {"rule": "model", "true": sorted(found)} if isinstance(found, set) else found
