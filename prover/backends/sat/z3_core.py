"""Runs Z3's plain SAT core on clauses, and reads its log in DRAT. This module is for the child process."""

import math
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import chain
from pathlib import Path
from typing import Any

import z3

from prover.backends.sat import lrat
from prover.backends.sat.answers import as_dimacs
from prover.backends.sat.hints import Step, load_compiled_code, with_hints
from prover.backends.worker import handed_over, scratch_folder
from prover.backends.z3_budget import Metered
from prover.base.budget import Budget
from prover.base.errors import GaveUp

Clauses = Sequence[Sequence[int]]
_COUNTS_A_UNIT = 15
_SECONDS_OF_A_SMALL_PROOF = 0.15


def solve(clauses: Clauses, work: float, budget: Budget) -> tuple[str, Any]:
    variables = [0, *sorted(set(map(abs, chain.from_iterable(clauses))))]
    literal_of = {sign * place: sign * variable for place, variable in enumerate(variables) for sign in (1, -1)}
    number, count = {literal: place for place, literal in literal_of.items()}, len(variables) - 1
    clauses = [[number[literal] for literal in clause] for clause in budget.paced(clauses)]
    with scratch_folder() as folder:
        log, proof = Path(folder, "proof.drat"), Path(folder, "proof.lrat")
        with ThreadPoolExecutor(1) as beside:
            search = beside.submit(_model, clauses, count, log, budget.share(work=work))
            if work == math.inf and not wait([search], _SECONDS_OF_A_SMALL_PROOF).done:
                load_compiled_code()  # Z3 does not hold the interpreter's lock
        if (model := search.result()) is not None:
            return "model", [variables[place] for place in model if place <= count]
        try:
            lines = with_hints(clauses, count, _steps(log, count), budget.sparing(0.85))
        except GaveUp as reason:
            return "unreplayed", str(reason)
        lrat.write(proof, ((at, [literal_of[place] for place in clause], hints) for at, clause, hints in lines))
        return "refutation", handed_over(proof)


def _model(clauses: Clauses, count: int, log: Path, budget: Budget) -> list[int] | None:
    """The log is complete only when the solver and its context are gone, which is when this returns."""
    solver = z3.Tactic("sat", z3.Context()).solver()
    solver.set("drat.file", str(log))
    # The log numbers the variables as Z3 meets them. So all come first, in a clause that one more unit satisfies.
    solver.from_string(as_dimacs([range(1, count + 2)], count + 1))
    solver.from_string(as_dimacs(chain([[count + 1]], budget.paced(clauses)), count + 1))
    # Z3 leaves some of the clauses that it derives out of the log, unless an extension such as this one is at work.
    solver.add(z3.AtMost(*z3.Bools("a b c d", solver.ctx), 2))
    answer = Metered(solver, _COUNTS_A_UNIT).check(budget)
    if answer == z3.unknown:
        raise GaveUp(solver.reason_unknown())
    if answer == z3.unsat:
        return None
    return [int(number) for number in re.findall(r"k!(\d+) \(\) Bool\s+true", solver.model().sexpr())]


def _steps(log: Path, count: int) -> Iterator[Step]:
    """Lines that begin with `i` repeat the given clauses, and those with `c` are remarks."""
    if not log.exists():
        return
    with log.open("rb") as lines:
        for line in lines:
            is_forgotten = line.startswith(b"d")
            if not line.startswith((b"i", b"c")):
                clause = list(map(int, line.removeprefix(b"d").split()))[:-1]
                if max(map(abs, clause), default=0) <= count:
                    yield not is_forgotten, clause
