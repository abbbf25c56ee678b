"""How often the prover writes a textbook's proof, beside the import of SymPy: python -m benchmarks.written"""

import statistics
from collections.abc import Iterator

import prover
from benchmarks.measure import cases, duration, python, report, require, seconds

AREAS = {"logic", "sets", "polynomial", "divisibility", "recurrence", "number-theory"}
AREAS |= {"quantifiers", "functions", "relations"}
GROUPS = {
    "logic, sets and numbers": ["logic", "families", "numbers"],
    "exercises from five textbooks": ["course_exercises"],
    "further exercises of such a course": ["further_course_exercises"],
}
MOST_LINES = 40


def proved(files: list[str]) -> Iterator[prover.Result]:
    for case in (case for file in files for case in cases(file)):
        if case.get("verdict") == "proved" and case["area"] in AREAS and not case.get("undecided"):
            yield prover.prove(case["statement"])


def timed(result: prover.Result) -> tuple[float, bool]:
    """The seconds to write its proof, and whether that is short. Each proof is marked afresh."""
    elapsed = seconds(lambda: result.written)
    require(not result.written or prover.mark(result.written).verdict == "proved")
    return elapsed, bool(result.written and result.written.count("\n") <= MOST_LINES)


if __name__ == "__main__":
    rows = []
    for title, files in GROUPS.items():
        times, successes = zip(*map(timed, proved(files)), strict=True)
        sympy = seconds(lambda: python("-c", "import sympy"), repeats=5)
        shown = (f"{duration(time)} ({time / sympy:.2g})" for time in (statistics.median(times), max(times)))
        rows.append([title, len(times), f"{sum(successes)} ({sum(successes) / len(times):.0%})", *shown])
    report(["true cases", "count", "with a short proof", "median", "slowest"], rows)
