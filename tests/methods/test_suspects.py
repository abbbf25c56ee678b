"""The two classes of far counterexamples that are solved for: square values of quadratics, and b^n = c (mod n)."""

import math
from itertools import chain, islice
from random import Random

import pytest

from prover.algebra.congruences import power_congruence
from prover.backends.pell import square_places
from prover.base.budget import Budget
from prover.deciding.pipeline import decide
from prover.syntax import read_statement
from tests.oracles import seeds


def is_square(number):
    return number >= 0 and math.isqrt(number) ** 2 == number


@pytest.mark.slow
def test_the_square_values_of_a_quadratic_agree_with_a_scan():
    for seed in seeds(30):
        random = Random(seed)
        a = random.choice([a for a in range(2, 60) if not is_square(a)])
        b, c = random.randint(-9, 9), random.randint(-40, 40)
        found = square_places(a, b, c, Budget())
        assert all(is_square(a * n * n + b * n + c) for n in found)
        scanned = [n for n in range(-300, 300) if is_square(a * n * n + b * n + c)]
        assert set(scanned) <= set(found), (a, b, c)


def test_no_solution_of_a_power_congruence_is_missed():
    for seed in seeds(30):
        random = Random(seed)
        base, constant = random.randint(-5, 12), random.randint(-20, 20)
        found = set(chain(*islice(power_congruence(base, constant, Budget()), 255)))  # to a cofactor of 128
        assert {n for n in found if 1 < n <= 256} == {n for n in range(2, 257) if (base**n - constant) % n == 0}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("claim", "n"),
    [
        ("floor(sqrt(61n^2 + 1))^2 != 61n^2 + 1 for n >= 1", 226153980),  # Fermat's challenge
        ("floor(sqrt(109n^2 + 1))^2 != 109n^2 + 1 for n >= 1", 15140424455100),
        ("floor(sqrt(181n^2 - 1))^2 != 181n^2 - 1 for n >= 1", 82596761),
        ("~(n divides 2^n - 21) for n >= 22", 3175999),  # OEIS A036236
    ],
)
def test_far_counterexamples_from_the_tables(claim, n):
    result = decide(read_statement(claim), Budget(120), "far values")
    assert (result.verdict, result.counterexample) == ("refuted", {"n": str(n)})
