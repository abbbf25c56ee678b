"""Marking, beside the import of SymPy: python -m benchmarks.marking [CASES.jsonl]

Each line of the file has a `proof`, and as `first` the line and the status of its first fault, or null.
"""

import argparse
import csv
import json
import os
import statistics
import tempfile
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import prover
from benchmarks.measure import duration, python, report, require, seconds, with_memory

SHEET = """\
theorem parity: odd(m) & odd(n) -> even(m^2 + 3n) for m in Z, n in Z
theorem triangular: sum(3i + 1, i=1..n) = n(3n + 5)/2
theorem bound: x^2 + 10 >= 6x
theorem sets: A subset B |- A intersect C subset B union D
theorem logic: ~(p -> q) | (p & q) === p
"""
# In these proofs, `{slip}` is empty or spoils its line, and a student may leave out a line that starts with `?`.
PROOFS = [
    """proof
  assume odd(m) & odd(n)
  take {j} in Z with m = 2{j} + 1
  take {k} in Z with n = 2{k} + 1
  m^2 + 3n = (2{j} + 1)^2 + 3(2{k} + 1)
?   = 4{j}^2 + 4{j} + 1 + 6{k} + 3
    = 2(2{j}^2 + 2{j} + 3{k} + 2{slip})
  {so} even(m^2 + 3n)""",
    """proof by induction on n
  base n = 0
    sum(3i + 1, i=1..0) = 0
  step
    sum(3i + 1, i=1..n+1) = sum(3i + 1, i=1..n) + 3(n + 1) + 1
      = n(3n + 5)/2 + 3(n + 1) + 1    by hypothesis
?     = ({c}n(3n + 5) + {c}(6n + 8))/(2*{c})
      = (3n^2 + 11n + 8{slip})/2
      = (n + 1)(3(n + 1) + 5)/2""",
    """proof
  x^2 + 10 = (x^2 - 6x + {c}) + 6x + 10 - {c}
    = (x - 3)^2 + 6x + 1{slip}
?   >= (x - 3)^2 + 6x
    >= 6x""",
    """proof
  fix {k} in A intersect C
? {so} {k} in A and {k} in C
  {so} {k} in A
  {so} {k} in B{set_slip}
  {so} {k} in B union D""",
    """proof
  ~(p -> q) | (p & q) === ~(~p | q) | (p & q)
    === (~~p & ~q) | (p & q)    by De Morgan's law
    === (p & ~q) | (p & q)
?   === (p & q) | (p & ~q)
    === p & (~q | q{logic_slip})
    === p & true
    === p""",
]
FAULTY_SHARE = 0.3


def answer(proof: str, is_faulty: bool, random: Random) -> str:
    lines = [line.replace("?", " ") for line in proof.splitlines() if line[0] != "?" or random.random() < 0.5]
    j, k = random.sample("abcdhjkrstuvw", 2)
    slips = {
        "slip": f" + {random.randint(1, 99)}",
        "set_slip": f" intersect {random.choice(['D', '(A - C)'])}",
        "logic_slip": f" & {random.choice(['~p', '~q', 'false'])}",
    }
    words = {"j": j, "k": k, "c": random.randint(2, 99), "so": random.choice(["so", "then", "hence", "thus"])}
    return "\n".join(lines).format(**words, **(slips if is_faulty else dict.fromkeys(slips, "")))


def write_class(folder: Path, size: int) -> list[int]:
    """Returns the total that each student should get."""
    random, totals = Random(size), []
    (folder / "sheet.proof").write_text(SHEET)
    (folder / "answers").mkdir()
    for number in range(size):
        faults = [random.random() < FAULTY_SHARE for _ in PROOFS]
        parts = zip(SHEET.splitlines(), PROOFS, faults, strict=True)
        text = "\n".join(f"{theorem}\n{answer(proof, is_faulty, random)}\nqed\n" for theorem, proof, is_faulty in parts)
        (folder / f"answers/student-{number}.proof").write_text(text)
        totals.append(faults.count(False))
    return totals


class Cost(NamedTuple):
    elapsed: float
    processor: float  # the seconds of all its processes, which other work on the machine disturbs less
    megabytes: float


def processor_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def marked_class(size: int, jobs: int) -> Cost:
    """One command, which writes the table and the feedback."""
    before = processor_seconds()
    with tempfile.TemporaryDirectory() as folder:
        totals = write_class(Path(folder), size)
        files = ["--sheet", f"{folder}/sheet.proof", "--csv", f"{folder}/marks.csv", "--feedback", f"{folder}/returned"]
        _, elapsed, megabytes = with_memory("-m", "prover", "mark", f"{folder}/answers", *files, "--jobs", str(jobs))
        with open(f"{folder}/marks.csv", encoding="utf-8", newline="") as table:
            require([int(row["total"]) for row in csv.DictReader(table)] == totals)
    return Cost(elapsed, processor_seconds() - before, megabytes)


def import_of_sympy() -> float:
    return seconds(lambda: python("-c", "import sympy"))


def report_classes() -> None:
    small, imports, large = [], [], {}
    for jobs in 1, 2, None:  # the small class runs around the large ones, since the speed of a shared machine drifts
        small.append(marked_class(30, 1))
        imports += [import_of_sympy() for _ in range(3)]
        if jobs:
            large[300, jobs] = marked_class(300, jobs)
    base, sympy = Cost(*map(statistics.median, zip(*small, strict=True))), statistics.median(imports)
    rows = [
        [
            size,
            jobs,
            f"{duration(cost.elapsed)} ({cost.elapsed / base.elapsed:.1f})",
            f"{duration(cost.processor)} ({cost.processor / base.processor:.1f})",
            f"{cost.elapsed / (size * len(PROOFS)) / sympy:.2g}",
            f"{cost.megabytes:.0f} MB",
        ]
        for (size, jobs), cost in {(30, 1): base, **large}.items()
    ]
    print(f"A process that imports SymPy takes {duration(sympy)}. The ratios to the first row are in brackets.")
    report(["students", "jobs", "time", "processor time", "a proof, in imports of SymPy", "peak memory"], rows)


def timed(case: dict[str, Any], file: Path) -> tuple[float, float, bool]:
    """The seconds as a whole command and in this process, and whether the first fault is the expected one."""
    file.write_text(case["proof"], "utf-8")
    printed: list[str] = []
    whole = seconds(lambda: printed.append(python("-m", "prover", "mark", str(file), "--json")))
    faults = [[step["line"], step["status"]] for step in json.loads(printed[0])["steps"] if step["status"] != "ok"]
    return whole, seconds(lambda: prover.mark(case["proof"])), next(iter(faults), None) == case["first"]


def report_proofs(cases: list[dict[str, Any]]) -> None:
    prover.mark("(x + 1)^2\n= x^2 + 1")  # starts the child process
    results, imports = [], []
    with tempfile.TemporaryDirectory() as folder:
        for case in cases:
            results.append(timed(case, Path(folder, "answer.proof")))
            imports.append(import_of_sympy())  # in turns, since the speed of a shared machine drifts
    sympy = statistics.median(imports)
    whole, here, are_right = zip(*results, strict=True)
    rows = [
        [title, *(f"{duration(time)} ({time / sympy:.2g})" for time in (statistics.median(times), max(times)))]
        for title, times in [("as a whole command", whole), ("in a running process", here)]
    ]
    print(f"{sum(are_right)} of the {len(cases)} proofs are marked as expected.")
    print(f"A process that imports SymPy takes {duration(sympy)}. The ratios to that are in brackets.")
    report(["one proof", "median", "slowest"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="?", type=argparse.FileType(encoding="utf-8"), help="single proofs to time too")
    if lines := parser.parse_args().cases:
        report_proofs([json.loads(line) for line in lines if line.strip()])
    report_classes()
