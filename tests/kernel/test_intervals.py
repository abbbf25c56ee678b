"""The kernel's values of real functions, against mpmath."""

from fractions import Fraction
from random import Random

import pytest

import prover
from prover.base.budget import Budget
from prover.base.errors import GaveUp
from prover.kernel.arithmetic import Undefined
from prover.kernel.evaluate import World
from prover.kernel.intervals import enclosed
from prover.syntax import read_expression
from tests.oracles import reals, seeds

FORMS = "({0}+{1}) ({0}-{1}) ({0}*{1}) ({0}/{1}) ({0})^({1}) root({0},3) root({0},4) sqrt({0}) abs({0}) exp({0})"
FORMS += " ln({0}) log({0},{1}) sin({0}) cos({0}) tan({0})"


def expression(random, depth):
    if depth == 0:
        return random.choice(["pi", "0", "1", "2", "8", "(-3)", "(1/2)", "(2/3)", "(-7/5)", "(1/1000)", "25"])
    return random.choice(FORMS.split()).format(*(expression(random, random.randrange(depth)) for _ in "ab"))


def test_an_interval_is_narrow_and_holds_the_value():
    compared = 0
    for seed in seeds(600):
        text = expression(Random(seed), 3)
        term = read_expression(text, Budget()).claim
        try:
            interval = enclosed(World({}, Budget()).value(term))
        except GaveUp:
            continue
        except Undefined:
            with pytest.raises(reals.NoValue):
                reals.value(term, {})
            continue
        low, high = (reals.number(Fraction(end)) for end in (interval.low, interval.high))
        if high == low or reals.TINY < abs(high) < 1 / reals.TINY:  # beyond these, the oracle rounds
            wanted = reals.value(term, {})
            slack = (1 + abs(wanted)) * reals.TINY**2
            assert low - slack <= wanted <= high + slack, text
            assert high - low < (1 + abs(wanted)) / 10**30, text
            compared += 1
    assert compared > 400


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("exp(pi*sqrt(163)) < 262537412640768744", "proved"),
        ("exp(pi*sqrt(163)) = 262537412640768744", "refuted"),
        ("sin(10^22) < -0.85", "proved"),
        ("pi^4 + pi^5 = exp(6)", "refuted"),
        ("tan(pi/2) > 0", "refuted"),
        ("floor(log(1000, 10)) = 3", "proved"),
        ("floor(sin(pi)) = 0", "proved"),
        ("sin(pi) > 0", "refuted"),
    ],
)
def test_what_floats_get_wrong(text, verdict):
    result = prover.prove(text)
    assert (result.verdict, result.checked) == (verdict, True)
