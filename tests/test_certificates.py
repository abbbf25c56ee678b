"""Stored certificates still open, and damage never makes the kernel accept a false claim."""

import json
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

import prover
from prover.kernel.leaves import LEAVES
from prover.kernel.leaves.numbers import rules
from tests.oracles import seeds
from tests.oracles.damage import damaged

FOLDER = Path(__file__).with_name("samples") / "certificates"
SAMPLES = {file.stem: json.loads(file.read_text("utf-8")) for file in sorted(FOLDER.glob("*.json"))}
OF_CLAUSES = [json.loads(file.read_text("utf-8")) for file in sorted(FOLDER.glob("dimacs/*.json"))]

# For each sample, a small change to its source that turns the verdict round.
FALSIFIED = {
    "counterexample-logic": ("=== q -> p", "=== ~q -> ~p"),
    "counterexample-sets": ("= Union", "= Intersection"),
    "counterexample-numbers": ("n^2", "n"),
    "table": ("intersect", "union"),
    "combination": ("~(p xor r)", "(p xor r)"),
    "diagram": ("(p -> r)", "(r -> p)"),
    "clauses": ("(~p | ~r)", "(p | ~r)"),
    "parity": ("(~p | ~r)", "(p | ~r)"),
    "counting": ("~(b & f)", "~(b & ~f)"),
    "gates": ("s <-> p & q", "s <-> p | q"),
    "ranges": ("k=i + 1..4", "k=i + 2..4"),
    "arithmetic-sum": ("i=1", "i=2"),
    "arithmetic-inequality": (">= 5", ">= 4"),
    "arithmetic-binomial": ("k=0", "k=1"),
    "arithmetic-divisibility": ("15n", "16n"),
    "arithmetic-recurrence": ("a(0) = 0", "a(0) = 1"),
    "arithmetic-word": ("= 2^n", "= 3^n"),
    "arithmetic-cases": ("/4", "/3"),
    "finite": ("<= 9", "<= 10"),
    "sets-family": ("Intersection", "Union"),
    "sets-induction": ("<=", ">="),
    "core-sizes": ("3^", "1^"),
    "core-pairs": ("B subset C", "C subset B"),
    "core-induction": ("Intersection", "Union"),
    "core-group": ("inv(x)*x", "x*inv(x)"),
    "core-lemma": (">= 2 for", ">= 3 for"),
    "core-recursion": ("= 2^n*t", "= 3^n*t"),
    "core-number-theory": ("gcd(n, n + 1)", "gcd(n, n + 2)"),
    "core-laws": ("= 0", "= 1"),
    "core-periods": ("n mod 7 = 2", "n mod 7 = 3"),
    "core-limit": ("= 0", "= 1"),
    "core-refutation": ("surjective(f)", "injective(f)"),
    "counterexample-function": ("injective(g compose f) -> injective(g)", "injective(g compose f) -> injective(f)"),
    "counterexample-tables": ("(exists y: forall x: R(x, y))", "true"),
    "structure": ("exactly 1", "exactly 2"),
    "axioms": ("exactly 2", "at most 2"),
    "countermodel": ("exists line l: true", "forall line l: true"),
    "strategy-board": ("tictactoe", "tictactoe after 5, 2"),
    "strategy-steps": ("4", "3"),
    "counterstrategy": ("2, 5, 8", "2, 5, 7"),
}


def test_every_rule_has_a_sample():
    assert {sample["evidence"]["rule"] for sample in SAMPLES.values()} == {*LEAVES, "sets", "core"}
    assert {sample["evidence"]["rule"] for sample in OF_CLAUSES} == {"model", "clauses", "parity", "counting", "gates"}
    assert set(FALSIFIED) == set(SAMPLES)


def test_the_samples_are_checked_without_the_solvers():
    program = f"""if True:
        import pathlib, sys
        sys.modules.update(dict.fromkeys(["z3", "sympy", "numpy", "numba", "flint"]))
        from prover.cli import main
        sys.exit(max(main(["check", str(file)]) for file in pathlib.Path({str(FOLDER)!r}).rglob("*.json")))
    """
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (run.returncode, run.stdout.count("accepted")) == (0, len(SAMPLES) + len(OF_CLAUSES)), run.stderr


@pytest.mark.slow
@pytest.mark.parametrize("name", SAMPLES)
def test_no_damage_proves_the_opposite(name):
    sample = SAMPLES[name]
    forged = sample | {"source": sample["source"].replace(*FALSIFIED[name])}
    opposite = {"proved": "refuted", "refuted": "proved"}[sample["verdict"]]
    assert prover.prove(forged["source"], timeout=60).verdict == opposite
    assert not prover.check(forged)
    assert not prover.check(sample | {"verdict": opposite})
    for seed in seeds(40):
        evidence = damaged(sample["evidence"], Random(seed))
        assert not prover.check(forged | {"evidence": evidence}, timeout=5), evidence
        assert prover.check(sample | {"evidence": evidence}, timeout=5).verdict in (None, sample["verdict"])


def all_steps(proof):
    for step in proof:
        yield proof, step
        for inner in step[2]:
            yield from all_steps(inner)


def last_leaf(evidence):
    return evidence["lines"][-1][7] if "lines" in evidence else evidence


def test_each_rule_of_arithmetic_needs_its_side_proofs_and_hints():
    tested = set()
    for name in (name for name in SAMPLES if name.startswith(("arithmetic", "core-laws"))):
        sample = json.loads(json.dumps(SAMPLES[name]))
        for _, step in list(all_steps(last_leaf(sample["evidence"])["proof"])):
            rule, hints, proofs = step[:3]
            step[1:3] = (hints, [[] for _ in proofs]) if any(proofs) else ([{"fact": 99}], proofs)
            assert not prover.check(sample), (name, rule)
            step[1:3] = hints, proofs
            tested.add(rule)
    assert tested == set(rules.RULES)


@pytest.mark.parametrize(
    ("source", "table", "proof"),
    [
        # Induction without a smaller measure, a variable that is not new, and a division by what may be 0.
        ("n < 0", [["var", "n", "N"]], [["induct", [0, 0], []]]),
        ("n = 0", [["var", "n", "N"], ["add"]], [["name", [0, 1], [[]]]]),
        ("x = 0", [["var", "x", "R"], ["add"]], [["use", ["cancel =", 1, 0], [[]]]]),
        ("x >= 0", [["var", "x", "R"]], [["combine", [[["any", 0]]], [[]]]]),
        ("x >= 0", [["var", "x", "R"], ["var", "t", "N"]], [["name", [1, 0], [[]]], ["rewrite", [0, 1], [[]]]]),
    ],
)
def test_forged_arguments(source, table, proof):
    evidence = {"rule": "arithmetic", "table": table, "proof": proof}
    assert not prover.check({"format": 1, "source": source, "verdict": "proved", "evidence": evidence})


def test_the_commands(cli, tmp_path):
    file = tmp_path / "proof.json"
    assert cli("prove", "p | ~p", "--certificate", file)[0] == 0
    assert json.loads(cli("check", file, "--json")[1])["accepted"] is True
    file.write_text(file.read_text().replace("~p", "p"))
    assert cli("check", file)[0] == 1


@pytest.mark.parametrize("text", ["", "{", "[]", '{"format": 1}', '{"format": 3, "source": "p"}', "[" * 100_000])
def test_what_is_no_certificate(cli, tmp_path, text):
    (file := tmp_path / "proof.json").write_text(text)
    assert cli("check", file)[0] == 2
