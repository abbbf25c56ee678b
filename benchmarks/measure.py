"""Timing and reporting for the benchmarks. Every ratio compares two measurements of the same run."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The median wall time of the work."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def python(*arguments: str, timeout: float | None = None) -> str:
    """Run this interpreter in a new process, and return what it printed."""
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, timeout=timeout).stdout


def duration(elapsed: float) -> str:
    return f"{elapsed * 1000:.3g} ms" if elapsed < 0.9995 else f"{elapsed:.3g} s"


def report(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Print a Markdown table, ready for docs/benchmarks.md."""
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(map(str, row)) + " |")
    print(flush=True)
