"""The exercises of a first course in proofs, beside the import of SymPy: python -m benchmarks.course"""

import statistics
from collections import defaultdict

import prover
from benchmarks.measure import cases, duration, python, report, require, seconds

SECONDS = 10


def checked_in(case: dict[str, str]) -> float | None:
    """The seconds from the text to the checked verdict, or None if there is none."""
    results = []
    elapsed = seconds(lambda: results.append(prover.prove(case["statement"], timeout=SECONDS, strict=True)))
    require(results[0].verdict in (case["verdict"], "unknown"))
    return elapsed if results[0].checked else None


def row(title: str, times: list[float | None], sympy: float) -> list[object]:
    """A case without a verdict counts with the whole limit."""
    median = statistics.median(SECONDS if each is None else each for each in times)
    return [title, len(times), len(times) - times.count(None), duration(median), f"{median / sympy:.2g}"]


if __name__ == "__main__":
    sympy = seconds(lambda: python("-c", "import sympy"), repeats=7)
    by_area, timed = defaultdict(list), []
    for case in cases("course_exercises"):
        by_area[case["area"]].append(elapsed := checked_in(case))
        timed.append((elapsed or SECONDS, case["statement"]))
    rows = [row(area, times, sympy) for area, times in by_area.items()]
    rows.append(row("all", [each for times in by_area.values() for each in times], sympy))
    report(["exercises", "cases", "checked", "median", f"to SymPy's import, {duration(sympy)}"], rows)

    middle = sorted(timed)[len(timed) // 2][1]
    alone = seconds(lambda: python("-m", "prover", "prove", middle), repeats=7)
    print(f"The median case as a whole process: {duration(alone)}, or {alone / sympy:.2g} times SymPy's import.")
