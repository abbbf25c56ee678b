"""Random statements about families and sizes, against brute force on small universes."""

from collections import Counter
from random import Random

import pytest

import prover
from tests.oracles import logic, seeds


def compare(generate, worlds, count):
    verdicts = Counter()
    for seed in seeds(count):
        random = Random(seed)
        for _ in range(30 if seed % 2 else 1):  # every other statement is one that looks true
            text, holds = generate(random)
            if looks_true := all(map(holds, worlds)):
                break
        result = prover.prove(text, timeout=20)
        verdicts[result.verdict] += 1
        assert looks_true or result.verdict == "refuted", text
        assert result.verdict != "refuted" or not holds(world_of(result.counterexample)), text
    assert min(verdicts["proved"], verdicts["refuted"]) > count / 4


def world_of(found):
    family = {i: frozenset(found.get(f"A[{i}]", ())) for i in range(20)}
    sets = {name: frozenset(found.get(name, ())) for name in "UB"}
    return sets | {
        "A": frozenset(found["A"]) if "A" in found else family,
        "n": int(found.get("n", 0)),
        "I": found.get("I", []),
    }


def test_families():
    compare(logic.family_statement, list(logic.family_worlds()), 50)


def test_sizes():
    compare(logic.size_statement, list(logic.worlds("AB", 3)), 50)


def test_a_counterexample_is_a_concrete_family():
    found = prover.prove("Union(A[i], i=1..n)' = Union(A[i]', i=1..n) for n >= 1").counterexample
    assert found["n"] == "2"
    assert found.get("A[1]", []) != found.get("A[2]", [])


def test_explanations():
    parity = "Xor(p[i] xor q[i], i=1..n) === Xor(p[i], i=1..n) xor Xor(q[i], i=1..n)"
    assert "Over GF(2), both sides" in prover.prove(parity).explain()
    assert "take any x" in prover.prove("Union(A[i], i in I)' = Intersection(A[i]', i in I)").explain()


@pytest.mark.parametrize(
    "text",
    [
        "3^card(A) > card(A)",
        "card(A) >= 1 -> card(A)/card(A) = 1",
        "card(A)! >= 1",
        "card({}) <= card(A)",
        "card({} union {}) + card({a}) = 1",
        "x in A -> 1/card(A) <= 1",
        "sqrt(card(A)^2) = card(A)",
        "A psubset B -> 1/(card(B) - card(A)) > 0",
        "sum(i, i=1..card(A)) = card(A)*(card(A) + 1)/2",
        "2 divides card(A cross A) + card(A)",
        "let a(0) = 1; let a(n) = 2*a(n-1); a(card(A)) = card(powerset(A))",
        "(forall x in A: P(x)) & card(A) >= 1 -> (exists x: P(x))",
        "exists S: forall x: x in S <-> x = y",
    ],
)
def test_sets_and_numbers_mix(text):
    result = prover.prove(text, timeout=60)
    assert (result.verdict, result.certificate["format"]) == ("proved", 2)
    assert prover.check(result.certificate)


@pytest.mark.parametrize("text", ["card(A)/card(A) = 1", "3^card(A) > 3*card(A)", "(card(A) - 1)! >= 1"])
def test_false_or_undefined_mixtures_are_refuted(text):
    assert prover.prove(text, timeout=60).verdict == "refuted"


def test_a_sequence_that_speaks_of_sets_is_not_taken_for_one_of_numbers():
    assert prover.prove("let a(0) = card(U); let a(n) = a(n-1); a(0) = 0", timeout=20).verdict != "proved"
