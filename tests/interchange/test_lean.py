"""Lean checks the exported proofs."""

import json
import re
import subprocess
from pathlib import Path

import pytest

import prover
from prover.interchange.lean import export
from prover.render.entry import Entry

CASES = [
    case
    for name in ("logic", "families", "numbers")
    for case in map(json.loads, (Path(__file__).parents[1] / f"cases/{name}.jsonl").read_text("utf-8").splitlines())
    if case["verdict"] == "proved"
]
STANDARD_AXIOMS = {"propext", "Classical.choice", "Quot.sound"}
OTHERS = [
    "Union(A[i], i=1..n)' = Intersection(A[i]', i=1..n)",
    "Intersection(A[i], i in I)' = Union(A[i]', i in I)",
    "sum(r^i, i=0..n) = (r^(n+1) - 1)/(r - 1) for r != 1",
    "sum(k*2^k, k=1..n) = (n-1)*2^(n+1) + 2",
    "(p + q + p*q)^c = p^c * q^c over GF(2)",
    "in fano: forall line l: exists exactly 3 point P: P on l",
    "in four_point: forall line l: exists exactly 1 line m: parallel(l, m)",
    "fun & theorem -> fun | K",
]


def exported(statements):
    return export([Entry("", "", text, prover.prove(text, timeout=120)) for text in statements])


def accepted(tool, file):
    """How many theorems Lean accepts with its standard axioms alone, or None if it reports an error."""
    run = subprocess.run([tool("lean"), file], capture_output=True, text=True, timeout=280)
    reports = re.findall(r"^'Prover.*?' (?:depends on axioms: \[([^]]*)\]|does not depend)", run.stdout, re.MULTILINE)
    assert run.returncode or all(set(re.findall(r"[\w.]+", axioms)) <= STANDARD_AXIOMS for axioms in reports)
    return None if run.returncode else len(reports)


@pytest.mark.slow
def test_nine_in_ten_cases_are_accepted(tool, tmp_path):
    statements = [case["statement"] for case in CASES if case["area"] in ("logic", "sets", "polynomial")]
    found = exported(statements)
    (file := tmp_path / "cases.lean").write_text(found.text, "utf-8")
    assert accepted(tool, file) == len(statements) - len(found.omissions) >= 0.9 * len(statements)


@pytest.mark.slow
def test_families_geometric_sums_and_structures(tool, tmp_path):
    (file := tmp_path / "others.lean").write_text(exported(OTHERS).text, "utf-8")
    assert accepted(tool, file) == len(OTHERS)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("statement", "old", "new"),
    [
        ("~(p & q) === ~p | ~q", "((¬p) ∨ (¬q)) := by", "((¬p) ∧ (¬q)) := by"),
        ("(A union B)' = A' intersect B'", "(Aᶜ ∩ Bᶜ)", "(Aᶜ ∪ Bᶜ)"),
        ("sum(i, i=1..n) = n(n+1)/2", "/ 2 : K) := by", "/ 3 : K) := by"),
    ],
)
def test_a_falsified_statement_is_rejected(tool, tmp_path, statement, old, new):
    text = exported([statement]).text
    assert old in text
    (file := tmp_path / "false.lean").write_text(text.replace(old, new), "utf-8")
    assert accepted(tool, file) is None


def test_text_stays_text_and_omissions_are_said(cli, tool, tmp_path):
    hostile = r"-/ theorem x : False := sorry /- < & % \ "
    (script := tmp_path / "a.proof").write_text(
        f"# {hostile}\nprove one: p | ~p # {hostile}\nvalue(tictactoe) = draw\n"
    )
    _, _, error = cli("run", script, "--lean", tmp_path / "a.lean")
    assert "proofs about games have no translation" in error
    assert hostile.strip() in (tmp_path / "a.lean").read_text("utf-8")
    assert accepted(tool, tmp_path / "a.lean") == 1


@pytest.mark.parametrize("text", ["(forall x: P(x)) -> P(a)", "axiom G.unit: forall x: e*x = x; from G: e*a = a"])
def test_a_first_order_statement_is_left_out_with_its_reason(text):
    found = exported([text])
    assert "predicates, functions or axioms" in found.omissions[0]
    assert "theorem holds" not in found.text
