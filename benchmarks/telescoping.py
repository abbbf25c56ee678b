"""Gosper's and Zeilberger's sums beside Maxima, if it is on the PATH: python -m benchmarks.telescoping

Maxima finds the sum or its recurrence with a certificate. We prove the identity, and check the proof.
"""

import shutil
import statistics
import subprocess

import prover
from benchmarks.measure import duration, report, require, seconds

REPEATS = 7
# The term, the upper end of the range from 0, and the sum. Both programs read these.
GOSPER = [
    ("k*k!", "n", "(n+1)! - 1"),
    ("binomial(2*k,k)/4^k", "n", "(2*n+1)*binomial(2*n,n)/4^n"),
    ("(-1)^k*binomial(x,k)", "n", "(-1)^n*binomial(x-1,n)"),
    ("k^3*2^k", "n", "2^(n+1)*(n^3 - 3*n^2 + 9*n - 13) + 26"),
    ("k^4*4^k/binomial(2*k,k)", "n", "2*(n+1)*(63*n^4+112*n^3+18*n^2-22*n+3)*4^n/(693*binomial(2*n,n)) - 2/231"),
]
ZEILBERGER = [
    ("binomial(n,k)", "n", "2^n"),
    ("binomial(n,k)^2", "n", "binomial(2*n,n)"),
    ("binomial(x,k)*binomial(y,n-k)", "n", "binomial(x+y,n)"),
    ("(-1)^k*binomial(n,k)/(2*k+1)", "n", "4^n/((2*n+1)*binomial(2*n,n))"),
    ("(-1)^k*binomial(2*n,k)^3", "2*n", "(-1)^n*(3*n)!/(n!)^3"),
    ("binomial(m,k)^2*binomial(n+2*m-k,2*m)", "m", "binomial(n+m,m)^2"),
    ("binomial(n,k)^3", "n", "sum(binomial(n,k)^2*binomial(2*k,n), k=0..n)"),
]


def ours(term: str, high: str, value: str) -> float:
    def work() -> None:
        result = prover.prove(f"sum({term}, k=0..{high}) = {value}")
        require(result.verdict == "proved" and result.checked)

    work()  # loads the modules, and starts the child process
    return seconds(work, REPEATS)


def maxima(call: str) -> float:
    """The mean of many calls after a first one, since its clock ticks in hundredths of a second."""
    program = f"""load(zeilberger)$ {call}$ started: elapsed_real_time()$ for i thru 50 do {call}$
        print("seconds", (elapsed_real_time() - started)/50)$"""
    printed = subprocess.run(["maxima", "--very-quiet"], input=program, capture_output=True, text=True).stdout
    return float(printed.partition("seconds")[2].split()[0])


def compare(name: str, sums: list[tuple[str, str, str]], call: str) -> None:
    rows, ratios = [], []
    for term, high, value in sums:
        elapsed = ours(term, high, value)
        rows.append([f"`{term}`", duration(elapsed)])
        if shutil.which("maxima"):
            theirs = maxima(call.format(term=term, name=high[-1]))
            ratios.append(elapsed / theirs)
            rows[-1] += [duration(theirs), f"{ratios[-1]:.2g}"]
    rows += [["geometric mean", "", "", f"{statistics.geometric_mean(ratios):.2g}"]] if ratios else []
    report([name, "prover", *(["Maxima", "times slower"] if ratios else [])], rows)


if __name__ == "__main__":
    compare("Gosper", GOSPER, "GosperSum({term}, k, 0, {name})")
    compare("Zeilberger", ZEILBERGER, "Zeilberger({term}, k, {name})")
