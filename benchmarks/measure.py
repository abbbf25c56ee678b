"""Timing and reporting for the benchmarks. Every ratio compares two measurements of the same run."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

ROOT = Path(__file__).parents[1]


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The median wall time of the work."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def in_turns(works: Sequence[Callable[[], object]], repeats: int) -> list[float]:
    """The median time of each. They alternate, so that a change in the machine's load meets them all."""
    rounds = [[seconds(work) for work in works] for _ in range(repeats)]
    return list(map(statistics.median, zip(*rounds, strict=True)))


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


def with_memory(*arguments: str) -> tuple[str, float, float]:
    """As `python`, with the wall time, and the peak resident memory in MB of the process and its children together."""
    started, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile("w+") as out, subprocess.Popen([sys.executable, *arguments], stdout=out) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(0.02)
        elapsed = time.perf_counter() - started
        out.seek(0)
        return out.read(), elapsed, peak / 1e6


def limited(program: str, most: float) -> float | None:
    """The seconds that a program prints as its last word, or None if it takes longer than the limit."""
    try:
        return float(python("-c", program, timeout=most + 5).split()[-1])
    except subprocess.TimeoutExpired:
        return None


def compared(ours: float, theirs: float | None, most: float = 0) -> list[str]:
    """Both times, and how many times quicker we are."""
    if theirs is None:
        return [duration(ours), f"> {most:g} s", f"> {most / ours:.3g}"]
    return [
        duration(ours),
        duration(theirs),
        f"{theirs / ours:,.0f}" if theirs > 100 * ours else f"{theirs / ours:.3g}",
    ]


def require(condition: object) -> None:
    """A time for a wrong or unchecked answer would mean nothing."""
    if not condition:
        raise SystemExit("a benchmark got the wrong answer")


def cases(name: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (ROOT / f"tests/cases/{name}.jsonl").read_text("utf-8").splitlines()]
