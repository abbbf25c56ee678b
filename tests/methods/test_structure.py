"""Parities, counts and gates in clauses: against brute force on small ones, and on those that no solver refutes."""

import json
import math
from collections import Counter
from contextlib import suppress
from itertools import combinations, product
from pathlib import Path
from random import Random

import pytest

import prover
from benchmarks import circuits, families
from prover.base.budget import Budget
from prover.base.errors import GaveUp, NotApplicable, Rejected
from prover.deciding.pipeline import decide
from prover.kernel import verify_clauses
from prover.kernel.leaves.logic.ranges import written_out
from prover.methods import RANGES
from prover.methods.logic import structure
from prover.syntax import dimacs, read_statement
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


PIGEONS = "And(Or(p[i, j], j=1..{0}), i=1..{1}) -> Or(Or(Or(p[i, j] & p[k, j], k=i + 1..{1}), i=1..{1}), j=1..{0})"


def test_pigeons_over_ranges():
    result = prover.prove(PIGEONS.format(12, 13), timeout=120)
    assert (result.verdict, result.checked, result.method) == ("proved", True, "counting")
    assert "156 inputs" in result.explain()
    result = prover.prove(PIGEONS.format(12, 12), timeout=120)
    assert (result.verdict, result.checked) == ("refuted", True)


def over_ranges(random, depth, names):
    """A formula in p[0] to p[4] and q, and its value as a function of their values and of the indices."""
    if depth == 0:
        name, shift = random.choice(names), random.randint(0, 1)
        return random.choice(
            [
                (f"p[({name} + {shift}) mod 5]", lambda row, at: row[(at[name] + shift) % 5]),
                (f"~p[{name} mod 5]", lambda row, at: not row[at[name] % 5]),
                (f"({name} > {shift + 1} -> q)", lambda row, at: at[name] <= shift + 1 or row[5]),
            ]
        )
    name, low, high = "ijk"[depth - 1], random.choice(names), random.randint(0, 4)
    (left, first), (right, second) = (over_ranges(random, depth - 1, [*names, name]) for _ in range(2))
    word, join = random.choice([("And", all), ("Or", any), ("Xor", lambda values: sum(values) % 2 == 1)])
    sign, link = random.choice([("&", all), ("|", any)])

    def value(row, at):
        places = (at | {name: index} for index in range(at[low], high + 1))
        return join([link([first(row, place), second(row, place)]) for place in places])

    return f"{word}({left} {sign} {right}, {name}={low}..{high})", value


def test_ranges_against_brute_force():
    verdicts = Counter()
    for seed in seeds(60):
        text, value = over_ranges(Random(seed), 2, ["0", "1"])
        holds = all(value(row, {"0": 0, "1": 1}) or row[0] for row in product((False, True), repeat=6))
        result = decide(read_statement(f"{text} | p[0]"), Budget(60), methods=[RANGES])
        assert (result.verdict, result.checked) == ("proved" if holds else "refuted", True), text
        verdicts[holds] += 1
    assert len(verdicts) == 2


@pytest.mark.parametrize(
    "text",
    [
        "And(p[i] | ~p[i], i=1..n)",
        "And(p[1/i] | ~p[1/i], i=0..1)",
        "And(p[i] | 1/i > 0 | true, i=0..1)",
        "And(Or(p[j] | ~p[j], j=0..(-1)^(i - 2)*2^(i - 2)), i=1..2)",
        "And(p[i] | U = {}, i=1..2)",
        "And(p[i] | ite(p[1], 1, 0) = 0, i=1..2)",
        "And(p[i] | (forall q: q | ~p[1]), i=1..2)",
    ],
)
def test_what_has_no_fixed_circuit(text):
    with pytest.raises(NotApplicable):
        written_out(read_statement(text), Budget())


def places(data):
    """Each list or dictionary with a key at which it holds a number."""
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        if isinstance(value, list | dict):
            yield from places(value)
        elif isinstance(value, int):
            yield data, key


@pytest.mark.parametrize("name", ["parity", "exact-counts", "counting", "gates", "clauses"])
def test_no_odd_number_mends_a_refutation_of_clauses_that_have_a_model(name):
    """JSON also has floats, and Python reads `NaN` and `Infinity`."""
    sample = json.loads((Path(__file__).parents[1] / f"samples/certificates/dimacs/{name}.json").read_text())
    clauses, evidence = dimacs.read(sample["source"], Budget()).clauses, sample["evidence"]
    while not oracle.has_model(clauses):
        clauses.pop()
    for holder, key in list(places(evidence)):
        right = holder[key]
        for holder[key] in math.nan, math.inf, -math.inf, -0.5, right + 0.5, float(right), -(10**30):
            with pytest.raises(Rejected):
                verify_clauses(clauses, "unsatisfiable", evidence, Budget())
        holder[key] = right
