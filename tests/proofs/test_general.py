"""Explanations of proofs about numbers with quantifiers, functions and relations."""

import pytest

import prover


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
    ],
)
def test_what_is_told(text, told, untold):
    explanation = " ".join(prover.prove(text).explain().split())
    assert told in explanation
    assert untold not in explanation
