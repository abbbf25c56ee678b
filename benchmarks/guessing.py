"""Rules guessed from terms, beside SymPy's `guess` and `interpolate`: python -m benchmarks.guessing"""

import math
import statistics
from random import Random

import sympy
from sympy.functions.combinatorial.numbers import stirling

import prover
from benchmarks.measure import compared, duration, limited, report, require, seconds

PEER_SECONDS = 10
GIVEN = 30
SYMPY_GUESS = """
import contextlib, time, sympy
from sympy.concrete.guess import find_simple_recurrence, guess
terms = [sympy.Integer(term) for term in {terms}]
started = time.perf_counter()
with contextlib.suppress(Exception):  # it fails on some, which counts as giving up
    find_simple_recurrence(terms) or guess(terms, all=False)
print(time.perf_counter() - started)
"""
SYMPY_INTERPOLATE = """
import time, sympy
started = time.perf_counter()
sympy.interpolate({terms}, sympy.Symbol("n"))
print(time.perf_counter() - started)
"""
STIRLING = [stirling(n, k) for n in range(1, 9) for k in range(1, n + 1)]
SEQUENCES = {
    "sums of cubes": lambda n: (n * (n + 1) // 2) ** 2,
    "Fibonacci numbers": sympy.fibonacci,
    "Catalan numbers": sympy.catalan,
    "derangements": sympy.subfactorial,
    "Euler's totient": sympy.totient,
    "binary necklaces": lambda n: sum(2 ** math.gcd(n, turn) for turn in range(n)) // n,
    "partitions": sympy.partition,
    "Bell numbers": sympy.bell,
    "zigzag numbers": sympy.andre,
    "binary weight": int.bit_count,
    "Stirling's triangle": lambda n: STIRLING[n - 1],
    "`floor(n*sqrt(2))`": lambda n: math.isqrt(2 * n * n),
}


def ours(terms: list[int]) -> float:
    """All but the last three terms are given."""
    return seconds(lambda: require(prover.guess(terms[:-3]).next(3) == terms[-3:]), 3)


def theirs(program: str, terms: list[int]) -> float | None:
    """The time to an answer or to giving up, which is not told apart."""
    return limited(program.format(terms=terms[:-3]), PEER_SECONDS)


if __name__ == "__main__":
    prover.guess([1, 2, 6, 24, 120, 720])  # loads the modules
    rows, times = [], []
    for name, term in SEQUENCES.items():
        terms = [int(term(n)) for n in range(1, GIVEN + 4)]
        times.append((ours(terms), theirs(SYMPY_GUESS, terms)))
        rows.append([name, *compared(*times[-1], PEER_SECONDS)])
    medians = (statistics.median(time[side] or PEER_SECONDS for time in times) for side in (0, 1))
    rows.append([f"median of these, on {GIVEN} terms", *compared(*medians)])
    random = Random(0)
    coefficients = [random.randint(1, 99) for _ in range(62)]
    terms = [sum(c * n**power for power, c in enumerate(coefficients)) for n in range(1, 74)]
    rows.append(["polynomial of degree 61", *compared(ours(terms), theirs(SYMPY_INTERPOLATE, terms), PEER_SECONDS)])
    report(["task", "prover", "SymPy", "times quicker"], rows)
    primes = [int(sympy.prime(n)) for n in range(1, GIVEN + 1)]
    print(f"The whole search, on the primes: {duration(seconds(lambda: require(not prover.guess(primes).rule), 3))}")
