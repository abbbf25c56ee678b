"""Runs CaDiCaL (Biere et al., 2024), where it is installed. It writes the hints of its proof itself."""

import math
import shutil
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from itertools import chain
from pathlib import Path

from prover.backends.sat import lrat
from prover.backends.sat.answers import Model, Refutation, as_dimacs
from prover.backends.worker import scratch_folder
from prover.base import limits
from prover.base.budget import Budget
from prover.base.errors import GaveUp, InputError, OutOfTime, OutOfWork

_SATISFIABLE, _UNSATISFIABLE, _UNKNOWN = 10, 20, 0  # its exit statuses
_WORK_A_CONFLICT = 2
_LARGEST_OPTION = 2**31 - 1
_SECONDS_FOR_HELP = 5


class Cadical:
    def __init__(self) -> None:
        """Raises `InputError` unless the one on the PATH can write LRAT."""
        hint = "install version 1.9 or later, such as conda-forge's `cadical`, or write `--solver z3`"
        if not (program := shutil.which("cadical")):
            raise InputError("`cadical` is not on the PATH", hint)
        options = b""
        with suppress(OSError, subprocess.TimeoutExpired):
            options = _run([program, "--help"], _SECONDS_FOR_HELP).stdout
        if b"--lrat" not in options:
            raise InputError(f"`{program}` cannot write proofs in LRAT", hint)
        self._command = [program, "--lrat=true", "--binary=false", "-q"]
        if b"--factor=" in options:
            self._command.append("--factor=false")  # it brings in new variables, by steps that the kernel lacks

    def solve(self, clauses: Sequence[Sequence[int]], budget: Budget, work: float = math.inf) -> Model | Refutation:
        with scratch_folder() as folder:
            problem, proof = Path(folder, "problem.cnf"), Path(folder, "proof.lrat")
            variables = max(map(abs, chain.from_iterable(clauses)), default=0)
            problem.write_text(as_dimacs(budget.paced(clauses), variables), "ascii")
            try:
                run = _run([*self._command, *_limits(work, budget), str(problem), str(proof)], budget.remaining())
            except subprocess.TimeoutExpired:
                raise OutOfTime("the time limit was reached") from None
            if run.returncode == _UNSATISFIABLE:
                return lrat.read(proof, len(clauses), budget)
        if run.returncode == _SATISFIABLE:
            words = (word for line in run.stdout.splitlines() if line.startswith(b"v") for word in line.split())
            return Model({int(word) for word in words if word.isdigit()} - {0})
        if run.returncode == _UNKNOWN and work < math.inf:
            raise OutOfWork("the limit on its work was reached")
        raise GaveUp(f"it stopped with the status {run.returncode}, perhaps for lack of memory or of room on the disk")


def _limits(work: float, budget: Budget) -> list[str]:
    """The limit on its time only ends one that is orphaned."""
    wanted = {"-c": work / _WORK_A_CONFLICT, "-t": budget.remaining() + 5}
    return [word for option, limit in wanted.items() if limit < _LARGEST_OPTION for word in (option, str(int(limit)))]


def _run(command: list[str], seconds: float) -> "subprocess.CompletedProcess[bytes]":
    nowhere = subprocess.DEVNULL
    with subprocess.Popen(command, stdin=nowhere, stdout=subprocess.PIPE, stderr=nowhere) as process:
        try:
            with suppress(ImportError, AttributeError, ValueError, OSError):  # only Linux caps another's memory
                resource = import_module("resource")
                resource.prlimit(process.pid, resource.RLIMIT_DATA, (limits.WORKER_BYTES, limits.WORKER_BYTES))
            out, _ = process.communicate(timeout=seconds if seconds < _LARGEST_OPTION / 1000 else None)
        finally:
            process.kill()
    return subprocess.CompletedProcess(command, process.returncode, out)
