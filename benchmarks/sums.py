"""Formulas found and checked, beside SymPy's `summation`, which only finds them: python -m benchmarks.sums"""

import statistics

import prover
from benchmarks.measure import cases, compared, limited, report, require, seconds

PEER_SECONDS = 30
SYMPY = """
import time, sympy
from prover.backends.to_sympy import to_sympy
from prover.syntax import read_expression
i, n = sympy.symbols("i n", integer=True, nonnegative=True)
sympy.summation(i, (i, 1, n))
term = read_expression({text!r}).claim
names = {{name: sympy.Symbol(name, integer=True, nonnegative=True) for name in "ikn"}}
index, low, high, body = (to_sympy(part, names) for part in term.args)
started = time.perf_counter()
sympy.summation(body, (index, low, high))
print(time.perf_counter() - started)
"""


def both(text: str) -> tuple[float, float | None]:
    return seconds(lambda: require(prover.discover(text).checked)), limited(SYMPY.format(text=text), PEER_SECONDS)


if __name__ == "__main__":
    prover.discover("sum(binomial(n, k)*3^k, k=0..n)")  # loads both sides' modules, and starts the child process
    prover.discover("sum(i, i=1..n)")
    rows = [[f"sum of `i^{k}`", *compared(*both(f"sum(i^{k}, i=1..n)"), PEER_SECONDS)] for k in (200, 1000)]
    texts = [case["expression"] for case in cases("discover")]
    times = [both(text) for text in texts if text.startswith("sum(") and text.count("sum(") == 1]
    medians = (statistics.median(time[side] or PEER_SECONDS for time in times) for side in (0, 1))
    rows.append([f"median of the {len(times)} single sums in `discover.jsonl`", *compared(*medians)])
    report(["task", "prover", "SymPy", "times quicker"], rows)
