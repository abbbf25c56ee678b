"""Each method, alone, against brute force."""

from random import Random

import pytest

import prover
from benchmarks import circuits
from prover.backends import table_search
from prover.base.budget import Budget
from prover.kernel.leaves.logic.denial import Denial
from prover.kernel.leaves.logic.tables import Table
from prover.syntax import read_statement
from tests.oracles import logic, seeds

METHODS = ["table", "gf2", "diagram", "z3"]


def half_are_true(random, names):
    for _ in range(1 if random.random() < 0.5 else 200):
        text, holds = logic.proposition(random, names, 4)
        if all(map(holds, logic.rows(names))):
            break
    return text, holds


@pytest.mark.parametrize("method", METHODS)
def test_propositions(method):
    verdicts = set()
    for seed in seeds(120):
        text, holds = half_are_true(Random(seed), "pqrs")
        result = prover.prove(f"true & {text}", method=method)
        assert result.checked, text
        assert (result.verdict == "proved") == all(map(holds, logic.rows("pqrs"))), text
        if result.verdict == "refuted":
            assert not holds(dict.fromkeys("pqrs", False) | result.counterexample), text
        verdicts.add(result.verdict)
    assert verdicts == {"proved", "refuted"}


@pytest.mark.parametrize("method", METHODS)
def test_relations_between_sets(method):
    # Two sets have four regions, so four points are enough for any counterexample.
    worlds, verdicts = list(logic.worlds("AB", 4)), set()
    for seed in seeds(80):
        random = Random(seed)
        text, holds = logic.connected(
            random, 2, lambda random=random: logic.relation(random, lambda: logic.named(random.choice("AB")))
        )
        result = prover.prove(text, method=method)
        failures = [len(world["U"]) for world in worlds if not holds(world)]
        assert (result.verdict, result.checked) == ("refuted" if failures else "proved", True), text
        if failures:
            world = {name: frozenset(result.counterexample.get(name, ())) for name in "UAB"}
            assert not holds(world), text
            assert len(world["U"]) == min(failures) or len(world["U"]) == min(filter(None, failures)), text
        verdicts.add(result.verdict)
    assert verdicts == {"proved", "refuted"}


@pytest.mark.parametrize("method", METHODS)
def test_quantified_propositions(method):
    for seed in seeds(30):
        (inner, holds), (outer, other) = (logic.proposition(Random(f"{seed} {part}"), "pqr", 2) for part in "ab")
        word, judge = [("forall", all), ("exists", any)][seed % 2]
        expected = all(judge(holds(row | {"p": p}) for p in (False, True)) or other(row) for row in logic.rows("pqr"))
        text = f"({word} p: (p | ~p) & {inner}) | {outer}"
        assert prover.prove(text, method=method).verdict == ("proved" if expected else "refuted"), text


def test_the_empty_universe_is_named():
    result = prover.prove("A != A'")
    assert result.counterexample == {"U": [], "A": []}
    assert "empty universe" in " ".join(result.notes)


@pytest.mark.parametrize(
    "netlist",
    [circuits.product_commutes(8), circuits.tseitin(200), circuits.adders_agree(64), circuits.pigeonhole(6)],
    ids=["multiplier", "tseitin", "adder", "pigeonhole"],
)
def test_circuits(netlist):
    result = prover.prove(netlist.statement(), timeout=120)
    assert (result.verdict, result.checked) == ("proved", True)


def test_a_counterexample_of_a_circuit_is_a_factorisation():
    found = prover.prove(circuits.has_no_factors(10, 1009 * 997).statement()).counterexample
    assert {sum(found[f"{word}{bit}"] << bit for bit in range(10)) for word in "ab"} == {1009, 997}


@pytest.mark.parametrize("number", [2039 * 2029, 2**22 - 3])
def test_the_compiled_search_agrees_with_the_kernel(number):
    denial = Denial(read_statement(circuits.has_no_factors(11, number).statement()), Budget())
    table = Table(denial.circuit, denial.root)
    assert table_search.first_true(table, Budget(120)) == table.first_true(Budget())
