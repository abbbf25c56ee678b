"""Parities, counts and gates in clauses: against brute force on small ones, and on those that no solver refutes."""

import json
from collections import Counter
from contextlib import suppress
from itertools import combinations
from random import Random

import pytest

import prover
from benchmarks import circuits, families
from prover.base.budget import Budget
from prover.base.errors import GaveUp, Rejected
from prover.kernel import verify_clauses
from prover.methods.logic import structure
from tests.oracles import clauses as oracle
from tests.oracles import seeds
from tests.oracles.damage import damaged


def answers(clauses):
    """What each attempt finds, and not only the first."""
    for attempt in structure.attempts(clauses, Budget()):
        with suppress(GaveUp):
            found = attempt.search(Budget(60))
            yield {"rule": "model", "true": list(found)} if isinstance(found, set) else json.loads(json.dumps(found))


@pytest.mark.parametrize(
    ("family", "rule"),
    [
        (oracle.parities, "parity"),
        (oracle.degrees, "parity"),
        (oracle.pigeons, "counting"),
        (oracle.bounds, "counting"),
        (oracle.miter, "gates"),
        (oracle.untidy, "clauses"),
    ],
)
def test_against_brute_force(family, rule):
    rules = Counter()
    for seed in seeds(40):
        random = Random(seed)
        clauses = families.shuffled(family(random), seed)
        near_misses = [oracle.nearly(clauses, random) for _ in range(3 if clauses else 0)]
        proofs = []
        for variant in clauses, *near_misses:
            verdict = "satisfiable" if oracle.has_model(variant) else "unsatisfiable"
            for evidence in answers(variant):
                verify_clauses(variant, verdict, evidence, Budget())
                rules[evidence["rule"]] += 1
                proofs += [evidence] * (verdict == "unsatisfiable")
            # No refutation of a neighbour, whole or damaged, passes for one of clauses that have a model.
            for proof in proofs if verdict == "satisfiable" else ():
                for evidence in proof, *(damaged(proof, random) for _ in range(3)):
                    with pytest.raises((Rejected, GaveUp)):
                        verify_clauses(variant, "unsatisfiable", evidence, Budget(5))
    assert min(rules[rule], rules["model"]) >= 3, rules


HARD = {
    "pigeonhole": (families.pigeonhole(20), "counting"),
    "in sequence": (families.pigeonhole(14, None, families.in_sequence), "counting"),
    "in binary": (families.pigeonhole(14, None, families.in_binary), "counting"),
    "by commanders": (families.pigeonhole(14, None, families.by_commanders), "counting"),
    "two a hole": (families.pigeonhole(8, 17, lambda hole, new: families.at_most(2, hole)), "counting"),
    "chessboard": (families.chessboard(16), "counting"),
    "odd matching": (families.degrees(list(combinations(range(21), 2))), "parity"),
    "tseitin": (families.tseitin(100), "parity"),
    "adders": (families.denial(circuits.adders_agree(64)), "gates"),
    "multipliers": (families.denial(circuits.products_agree(9)), "gates"),
    "a prime": (families.denial(circuits.has_no_factors(10, 524_287)), "gates"),
}


@pytest.mark.parametrize("name", HARD)
def test_whatever_the_order_and_numbering(name):
    clauses, rule = HARD[name]
    for seed in seeds(1):
        evidence = next(answers(mixed := families.shuffled(clauses, seed)))
        assert evidence["rule"] == rule
        verify_clauses(mixed, "unsatisfiable", evidence, Budget())


@pytest.mark.parametrize(
    "clauses",
    [families.pigeonhole(20, 20), families.tseitin(100, 2), families.denial(circuits.has_no_factors(10, 1009 * 997))],
    ids=["pigeonhole", "tseitin", "factors"],
)
def test_models_of_large_near_misses(clauses):
    mixed = families.shuffled(clauses)
    verify_clauses(mixed, "satisfiable", next(answers(mixed)), Budget())


@pytest.mark.parametrize(
    ("name", "method", "told"),
    [
        ("chessboard", "counting", "a weighted sum of them cannot hold"),
        ("tseitin", "elimination over GF(2)", "together they say 0 = 1"),
        ("multipliers", "a circuit of its gates", "a truth table shows"),
    ],
)
def test_in_statements(cli, tmp_path, name, method, told):
    (file := tmp_path / "a.cnf").write_text(families.dimacs(families.shuffled(HARD[name][0])))
    proof = tmp_path / "proof.json"
    found = json.loads(cli("prove", "-f", file, "--json", "--explain", "--certificate", proof, "--timeout", "120")[1])
    assert (found["verdict"], found["checked"], found["method"]) == ("proved", True, method)
    assert told in " ".join(found["explanation"].split())
    assert prover.check(proof)


def test_pigeons_as_a_statement():
    text = circuits.pigeonhole(12).statement()
    assert (prover.prove(text).method, prover.prove(text).checked) == ("counting", True)
    two_may_share = text.replace("p0h0 & p1h0", "false")
    result = prover.prove(two_may_share, timeout=120)
    assert (result.verdict, result.checked) == ("refuted", True)
    assert result.counterexample["p0h0"] and result.counterexample["p1h0"]
