"""Runs Z3 on clauses and reads its proof log. This module is for the child process: Z3's options are global."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import z3

from prover.backends.hints import with_hints
from prover.backends.worker import scratch_folder
from prover.backends.z3_budget import Metered
from prover.base.budget import Budget
from prover.base.errors import GaveUp

Clauses = Sequence[Sequence[int]]
_COUNTS_A_UNIT = 3
_LITERAL = re.compile(r"(\(not )?\bv(\d+)")


def solve(clauses: Clauses, budget: Budget) -> tuple[str, Any]:
    with scratch_folder() as folder:
        log = Path(folder) / "proof.smt2"
        z3.set_param("sat.smt", True, "solver.proof.log", str(log))
        try:
            model = _model(clauses, budget)
        finally:
            z3.reset_params()
        if model is not None:
            return "model", model
        steps = list(_steps(log)) if log.exists() else []
    try:
        return "refutation", with_hints(clauses, steps, budget.sparing(0.85))
    except GaveUp as reason:
        return "unreplayed", str(reason)


def _model(clauses: Clauses, budget: Budget) -> list[int] | None:
    """The log is complete only when the solver and its context are gone, which is when this returns."""
    solver = z3.Solver(ctx=z3.Context())
    variables = sorted({abs(literal) for clause in clauses for literal in clause})
    lines = [f"(declare-const v{variable} Bool)" for variable in variables]
    for clause in clauses:
        literals = " ".join(f"v{literal}" if literal > 0 else f"(not v{-literal})" for literal in clause)
        lines.append(f"(assert (or {literals}))" if len(clause) > 1 else f"(assert {literals or 'false'})")
    solver.from_string("\n".join(lines))
    answer = Metered(solver, _COUNTS_A_UNIT).check(budget)
    if answer == z3.unknown:
        raise GaveUp(solver.reason_unknown())
    if answer == z3.unsat:
        return None
    return [int(number) for number in re.findall(r"v(\d+) \(\) Bool\s+true", solver.model().sexpr())]


def _steps(log: Path) -> Iterator[tuple[bool, list[int]]]:
    with log.open() as lines:
        for line in lines:
            if line.startswith(("(infer", "(del")):
                literals = [-int(number) if negated else int(number) for negated, number in _LITERAL.findall(line)]
                yield line.startswith("(infer"), literals
