"""What is told of a proof of the core, where no written proof is found."""

import pytest

import prover
from prover.library import FOUNDATION, LEMMAS
from prover.proofs.lemma_words import WORDS


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "told", "untold"),
    [
        ("exists k in Z: 6n + 4 = 2k", "For exists k in Z: 6n + 4 = 2k, try 3n + 2.", "in Z follows"),
        ("given f: A -> B; given g: B -> C; injective(g compose f) -> injective(f)", "be witnesses", "f(x) in B"),
        ("exists x in Z: forall y in Z: x > y", "Suppose that the statement holds.", "all sets"),
        (
            "given a: N -> R; a(0) = 0, (forall k in N: a(k + 1) = a(k) + 2) |- a(n) = 2n",
            "|- a(n + 1) = 2(n + 1)",
            "split off",
        ),
        ("gcd(12, 18) = 6", "finitely many cases", "Suppose"),
        ("prime(p) & p divides a*b -> p divides a | p divides b", "By Euclid's lemma:", "true"),
    ],
)
def test_what_is_told(text, told, untold):
    result = prover.prove(text)
    result._written_proof = None
    explanation = " ".join(result.explain().split())
    assert told in explanation
    assert untold not in explanation


def test_the_words_are_for_entries_that_the_library_has():
    assert [name for name in WORDS if name not in FOUNDATION and name not in LEMMAS] == []


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("exp(x) >= 1 + x", "lies above its tangents"),
        ("sin(x) - cos(x) = 1/3 |- sin(2x) = 8/9", "By the addition formulas"),
        ("sum(1/2^i, i=0..oo) = 2", "= 2 - 1/2^n"),
        ("~converges(sum(i/(i + 1), i=1..oo))", "diverges"),
        ("fib(10^18) mod 7 = 0", "10^18 = 16*62500000000000000"),
        ("sum(a[i], i=1..n)^2 <= n*sum(a[i]^2, i=1..n)", "By the Cauchy-Schwarz inequality"),
    ],
)
def test_an_explanation_names_the_law_that_does_the_work(text, told):
    result = prover.prove(text, timeout=120)
    result._written_proof = None
    assert told in result.explain()
