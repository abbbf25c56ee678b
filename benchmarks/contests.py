"""Contest problems, beside plain Z3: python -m benchmarks.contests CASES.jsonl

Each line has a `statement`, or null if it cannot be stated, a `verdict` and an `area`. Our time includes the kernel's
check. Z3 gets our SMT-LIB export where there is one, and gives no proof.
"""

import json
import statistics
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import prover
from benchmarks.measure import duration, report, require
from benchmarks.solvers import Outcome, by_us, by_z3

SECONDS = 10


def outcome(attempt: Callable[[str, float], Outcome], case: dict[str, Any]) -> Outcome:
    try:
        verdict, elapsed = attempt(case["statement"], SECONDS) if case["statement"] else ("refused", 0.0)
    except prover.InputError:
        return "refused", 0.0
    require(verdict in (case["verdict"], "unknown", "refused"))
    return verdict, elapsed


def decided(outcomes: list[Outcome]) -> list[float]:
    return [elapsed for verdict, elapsed in outcomes if verdict in ("proved", "refuted")]


def summary(outcomes: list[Outcome]) -> str:
    times = decided(outcomes)
    return f"{len(times)}, median {duration(statistics.median(times))}" if times else "0"


if __name__ == "__main__":
    cases = [json.loads(line) for line in Path(sys.argv[1]).read_text("utf-8").splitlines()]
    by_us("exp(x) > x", SECONDS)  # starts the child process
    results = [(case, outcome(by_us, case), outcome(by_z3, case)) for case in cases]
    groups = {area: [row for row in results if row[0]["area"] == area] for area in sorted({c["area"] for c in cases})}
    groups["all"] = results
    groups["those with an export"] = [row for row in results if row[2][0] != "refused"]
    groups["those that both decide"] = [row for row in results if len(decided([*row[1:]])) == 2]
    report(
        [f"decided within {SECONDS} s each", "cases", "prover", "Z3"],
        [
            [name, len(rows), *(summary([row[side] for row in rows]) for side in (1, 2))]
            for name, rows in groups.items()
        ],
    )
