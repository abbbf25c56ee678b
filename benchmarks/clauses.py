"""Shuffled DIMACS files, beside Z3 and CaDiCaL, all as whole processes: python -m benchmarks.clauses"""

import json
import shutil
import statistics
import subprocess
import sysconfig
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import count, islice
from pathlib import Path

from benchmarks import circuits, families
from benchmarks.measure import duration, in_turns, python, report, require, seconds, with_memory

PEER_SECONDS = 10
RANDOM_FILES = 10
Z3 = shutil.which("z3", path=sysconfig.get_path("scripts"))  # it comes with z3-solver


def saved(folder: str, name: str, clauses: families.Clauses) -> str:
    (file := Path(folder, f"{name}.cnf")).write_text(families.dimacs(families.shuffled(clauses)))
    return str(file)


def command(file: str, solver: str) -> tuple[str, ...]:
    return "-m", "prover", "sat", file, "--solver", solver, "--json", "--strict", "--timeout", "0"


def refuted(file: str) -> str:
    """The method."""
    found = json.loads(python(*command(file, "z3")))
    require(found["verdict"] == "unsatisfiable")
    return found["method"]


def peer(*words: str) -> None:
    with suppress(subprocess.TimeoutExpired):
        subprocess.run(words, capture_output=True, timeout=PEER_SECONDS if words[0] == Z3 else None)


def unsatisfiable(folder: str, variables: int) -> Iterator[str]:
    files = (saved(folder, f"{variables}-{seed}", families.random_3sat(variables, seed)) for seed in count())
    wanted = (file for file in files if json.loads(python(*command(file, "auto")))["verdict"] == "unsatisfiable")
    return islice(wanted, RANDOM_FILES)


def beside_z3(name: str, files: list[str]) -> list[str]:
    """Of several files: the median times, and the largest share of the target that any takes."""
    method = refuted(files[0])
    times = [in_turns([partial(refuted, file), partial(peer, Z3, file)], 3) for file in files]
    share = max(ours / (3 * theirs + 1.5) for ours, theirs in times)
    return [name, method, *(duration(statistics.median(side)) for side in zip(*times, strict=True)), f"{share:.2f}"]


def beyond_z3(name: str, file: str) -> list[str]:
    ours, theirs = seconds(partial(refuted, file), 3), seconds(partial(peer, Z3, file))
    return [name, refuted(file), duration(ours), duration(theirs) if theirs < PEER_SECONDS else f"> {PEER_SECONDS} s"]


def beside_cadical(files: list[str]) -> list[str]:
    runs = []
    for file in files:
        out, ours, megabytes = with_memory(*command(file, "cadical"))
        require(json.loads(out)["verdict"] == "unsatisfiable")
        runs.append((ours, seconds(partial(peer, "cadical", "-q", "--check", "--checkproof=2", file)), megabytes))
    ours, theirs, memories = zip(*runs, strict=True)
    ratios = [mine / other for mine, other, _ in runs]
    times = [duration(statistics.median(side)) for side in (ours, theirs)]
    return [*times, f"{statistics.median(ratios):.2f}", f"{max(ratios):.2f}", f"{max(memories):.0f} MB"]


if __name__ == "__main__":
    easy = {"adders, 64 bits": circuits.adders_agree(64), "multipliers, 6 bits": circuits.products_agree(6)}
    hard = {
        "pigeonhole, 20 holes": families.pigeonhole(20),
        "the same by sequential counters": families.pigeonhole(20, None, families.in_sequence),
        "chessboard, 16 by 16": families.chessboard(16),
        "Tseitin, 100 vertices": families.tseitin(100),
        "multipliers, 10 bits": families.denial(circuits.products_agree(10)),
    }
    with tempfile.TemporaryDirectory() as folder:
        rows = [beside_z3("random 3-SAT, 200 variables", list(unsatisfiable(folder, 200)))]
        rows += [beside_z3(name, [saved(folder, name, families.denial(netlist))]) for name, netlist in easy.items()]
        report(["without CaDiCaL", "method", "prover", "Z3", "of the target"], rows)
        rows = [beyond_z3(name, saved(folder, name, clauses)) for name, clauses in hard.items()]
        report(["with structure", "method", "prover", "Z3"], rows)
        if shutil.which("cadical"):
            row = ["random 3-SAT, 250 variables", *beside_cadical(list(unsatisfiable(folder, 250)))]
            report(["with CaDiCaL", "prover", "CaDiCaL", "median ratio", "largest ratio", "peak memory"], [row])
