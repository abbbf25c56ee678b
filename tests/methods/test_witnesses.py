"""Quantifiers over numbers: random sentences against Z3, and exercises beside their false neighbours."""

from collections import Counter
from random import Random

import pytest

import prover
from tests.oracles import linear, seeds

slow = pytest.mark.slow


def verdict(text):
    return prover.prove(text, strict=True, timeout=120).verdict


@pytest.mark.parametrize(
    ("domains", "count"),
    [("ZR", 3), *(pytest.param(domains, 12, marks=slow) for domains in ("NZ", "Q", "R", "NZR"))],
)
def test_linear_sentences_are_decided(domains, count):
    compared = Counter()
    for seed in seeds(count):
        text, formula = linear.sentence(Random(seed), domains)
        ours, theirs = verdict(text), linear.verdict(formula)
        assert ours in ([theirs] if theirs else ["proved", "refuted"]), text
        compared[theirs] += 1
    assert compared[None] < count / 2


# Each text is true with the first filling, and false with the second.
NEIGHBOURS = [
    ("forall n >= {}: exists a in N: exists b in N: n = 3a + 5b", "8", "7"),
    ("(exists k in Z: n = 2k + 1) -> exists j in Z: n^2 = 2j + {}", "1", "2"),
    ("forall y in R: y != {} -> exists x in R: (2x + 1)/(x - 1) = y", "2", "1"),
    ("given f: R -> R; (forall x in R: f(x + 3) = 2x), f(c) = 4 |- c = {}", "5", "2"),
]
MORE_NEIGHBOURS = [
    ("forall x in {}: exists z in Q: 3z = abs(2x - 3)", "Q", "R"),
    ("forall n in Z: exists a in Z: exists b in Z: n = 123a + {}b", "457", "456"),
    ("forall x in R: forall y in R: y - x > {} -> exists n in Z: x < n & n < y", "1", "1/2"),
    ("forall x in R: exists unique n in Z: n <= x & x {} n + 1", "<", "<="),
    ("forall e in R: e > 0 -> exists d in R: d > 0 & forall x in R: abs(x - 2) < d -> abs(3x - {}) < e", "6", "5"),
    ("forall e in R: e {} 0 -> exists m in N: forall n in N: n > m -> 1/n < e", ">", ">="),
    ("forall n in Z: exists k in Z: n^3 - n = {}k", "6", "4"),
    ("forall n in Z: exists k in Z: n*(n + 1)*(n + 2)*(n + 3) + {} = k^2", "1", "2"),
    ("(exists j in Z: n^2 = {0}j) -> exists k in Z: n = {0}k", "2", "4"),
    ("(forall x in R: a <= x^2 - 2x) -> a <= {}", "-1", "-2"),
    ("forall y in R: y >= {} -> exists x in R: x^2 + 2x = y", "-1", "-2"),
    ("exists a in Z: exists b in Z: a^2 + b^2 = {}", "85", "3"),
    ("forall y in R: exists x in R: abs(x) < {} & x/(1 - abs(x)) = y", "1", "1/2"),
    ("exists m in N: forall n in N: n >= m -> 2^n {} n^3", ">=", "<="),
    ("exists m in N: forall n in N: n >= m -> n! {} 3^n", ">", "<"),
    ("exists c in R: exists m in N: forall n in N: n >= m -> 3n^2 + 5n + 7 <= c*n^{}", "2", "1"),
    ("let f(m, n) = (m + n, {}m + n); surjective(f, Z cross Z, Z cross Z)", "2", "3"),
    ("given f: Z -> Z; let g(x) = f(x) + {}; surjective(f) -> surjective(g, Z, Z)", "1", "f(x)"),
    ("given f: R -> R; (forall x in R: forall y in R: x < y -> f(x) {} f(y)) |- injective(f)", "<", "<="),
]


@pytest.mark.parametrize(
    ("text", "true", "false"), [*NEIGHBOURS, *(pytest.param(*row, marks=slow) for row in MORE_NEIGHBOURS)]
)
def test_an_exercise_is_proved_and_its_neighbour_refuted(text, true, false):
    assert (verdict(text.format(true)), verdict(text.format(false))) == ("proved", "refuted")
