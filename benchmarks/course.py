"""The exercises of a first course in proofs, beside the import of SymPy: python -m benchmarks.course"""

import statistics
from collections import defaultdict

import prover
from benchmarks.measure import cases, duration, python, report, require, seconds


def timed(case: dict[str, str]) -> tuple[float, float]:
    """The seconds to the checked verdict, in this process and as a whole command."""
    text = case["statement"]
    here = seconds(lambda: require(prover.prove(text, strict=True).verdict == case["verdict"]))
    return here, seconds(lambda: python("-m", "prover", "prove", "--strict", "--", text))


def row(title: str, times: list[tuple[float, float]], sympy: float) -> list[object]:
    medians = map(statistics.median, zip(*times, strict=True))
    return [title, len(times), *(f"{duration(median)} ({median / sympy:.2g})" for median in medians)]


if __name__ == "__main__":
    by_area, imports = defaultdict(list), []
    for number, case in enumerate(cases("course_exercises")):
        by_area[case["area"]].append(timed(case))
        if number % 10 == 0:  # in turns, since the speed of a shared machine drifts
            imports.append(seconds(lambda: python("-c", "import sympy")))
    sympy = statistics.median(imports)
    rows = [row(area, times, sympy) for area, times in by_area.items()]
    rows.append(row("all", [each for times in by_area.values() for each in times], sympy))
    print(f"A process that imports SymPy takes {duration(sympy)}. The ratios to that are in brackets.")
    report(["exercises", "cases", "in a running process", "as a whole command"], rows)
