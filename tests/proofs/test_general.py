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
