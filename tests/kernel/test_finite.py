"""The leaf `finite` and the evaluator skip points. They must skip none that matters."""

import pytest

from prover import kernel
from prover.base.budget import Budget
from prover.base.errors import Rejected
from prover.kernel.evaluate import World
from prover.kernel.leaves.finite import finite_points
from prover.library import FOUNDATION
from prover.syntax import read_expression, read_statement


def verify(text):
    kernel.verify(read_statement(text), "proved", {"rule": "finite"}, Budget(60), FOUNDATION)


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("d divides 12 |- d <= 12 for d in Z", "d divides 12 |- d < 12 for d in Z"),
        ("d divides 12 |- d >= -12 for d in Z", "d divides 12 |- d > -12 for d in Z"),
        ("n <= 3, k divides n + 1 |- k <= 4", "n <= 3, k divides n |- k <= 4"),
        ("n <= 3, n != 2, 1/(n - 2) > 5, k <= 1 |- k = 7", "n <= 3, 1/(n - 2) > 5, n != 2, k <= 1 |- k = 7"),
        ("n <= 3, k <= 3, n > 3, 1/(k - 2) > 5 |- k = 7", "n <= 3, k <= 3, 1/(k - 2) > 5, n > 3 |- k = 7"),
        ("n <= 5, n^2 = 9, k <= n |- k <= 3", "n <= 5, n^2 = 9, k <= n |- k <= 2"),
    ],
)
def test_the_evidence_does_not_prove_a_false_neighbour(true, false):
    verify(true)
    with pytest.raises(Rejected):
        verify(false)


@pytest.mark.parametrize("n", [1, -1, 7, 12, -36, 49])
def test_divisors_agree_with_trial(n):
    divisors = {d for d in range(-50, 51) if d and n % d == 0}
    points = finite_points(read_statement(f"d divides ({n}) |- d = d for d in Z"), Budget())
    assert {d for point in points for d in point.values()} == divisors
    for low, high in (-50, 50), (-7, 6), (2, 12), (3, 2):
        listed = read_expression(f"card({{d in {{{low}..{high}}}: d divides ({n})}})").claim
        assert World({}, Budget()).value(listed) == sum(low <= d <= high for d in divisors)
