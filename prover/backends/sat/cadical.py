"""Runs CaDiCaL, where it is installed. It writes the hints of its proof itself."""

import math
import shutil
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

from prover.backends.sat.answers import as_dimacs
from prover.backends.worker import handed_over, scratch_folder
from prover.base.budget import Budget
from prover.base.errors import GaveUp, InputError, OutOfTime, OutOfWork

_SATISFIABLE, _UNSATISFIABLE, _UNKNOWN = 10, 20, 0  # its exit statuses
_WORK_A_CONFLICT = 2
_MOST_CONFLICTS = 2**31 - 1
_SECONDS_FOR_HELP, _LONGEST_WAIT = 5, 1e6


def command() -> list[str]:
    """Raises `InputError` unless the one on the PATH can write LRAT."""
    hint = "install one whose `--help` lists `--lrat`, such as conda-forge's `cadical`, or write `--solver z3`"
    if not (program := shutil.which("cadical")):
        raise InputError("`cadical` is not on the PATH", hint)
    options = b""
    with suppress(OSError, subprocess.TimeoutExpired):
        options = _run([program, "--help"], _SECONDS_FOR_HELP).stdout
    if b"--lrat" not in options:
        raise InputError(f"`{program}` cannot write proofs in LRAT", hint)
    # Factoring brings in new variables, by steps that the kernel lacks.
    return [program, "--lrat=true", "--binary=false", "-q", *["--factor=false"] * (b"--factor=" in options)]


def solve(clauses: Sequence[Sequence[int]], work: float, start: list[str], budget: Budget) -> tuple[str, Any]:
    """For the child process, whose limit on memory and whose end it shares."""
    conflicts = work / _WORK_A_CONFLICT
    limit = ["-c", str(math.ceil(conflicts))] if conflicts < _MOST_CONFLICTS else []
    with scratch_folder() as folder:
        problem, proof = Path(folder, "problem.cnf"), Path(folder, "proof.lrat")
        variables = max(map(abs, chain.from_iterable(clauses)), default=0)
        problem.write_text(as_dimacs(budget.paced(clauses), variables), "ascii")
        proof.touch()
        try:
            run = _run([*start, *limit, str(problem), str(proof)], budget.remaining())
        except subprocess.TimeoutExpired:
            raise OutOfTime("the time limit was reached") from None
        if run.returncode == _UNSATISFIABLE:
            return "refutation", handed_over(proof)
    if run.returncode == _SATISFIABLE:
        words = (word for line in run.stdout.splitlines() if line.startswith(b"v") for word in line.split())
        return "model", [int(word) for word in words if word.isdigit() and word != b"0"]
    if run.returncode == _UNKNOWN and limit:
        raise OutOfWork("the limit on its work was reached")
    raise GaveUp(f"it stopped with the status {run.returncode}, perhaps for lack of memory or of room on the disk")


def _run(words: list[str], seconds: float) -> "subprocess.CompletedProcess[bytes]":
    timeout = seconds if seconds < _LONGEST_WAIT else None
    return subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, timeout=timeout)
