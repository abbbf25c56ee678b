"""DIMACS, SMT-LIB and the repl."""

import gzip
import io
import json
import os
import re
import subprocess
import sys
from itertools import product
from random import Random

import pytest
import z3

import prover
from tests.oracles import logic, seeds

WILD = "c a comment\r\nc\r\np cnf 3  4 \r\n 1 2\r\n 3 0 -1 0\r\nc more\r\n-2\t0\r\n3 1 0\r\n%\r\n0\r\n\r\n"


@pytest.mark.parametrize("name", ["wild.cnf", "wild.cnf.gz"])
def test_dimacs_from_the_wild(cli, tmp_path, name):
    (file := tmp_path / name).write_bytes(gzip.compress(WILD.encode()) if name.endswith("gz") else WILD.encode())
    found = json.loads(cli("sat", file, "--json")[1])
    assert (found["verdict"], found["checked"], found["model"]) == ("satisfiable", True, [-1, -2, 3])


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("p cnf\n1 2 0\n-1 0\n", "satisfiable"),
        ("% a remark\np cnf 1 2\n1 0\n-1 0\n", "unsatisfiable"),
        ("1 0\n%\n0\nprepared by hand\n", "satisfiable"),
        ("1 0\n% a remark\n-1 0\n", "error"),
        ("p cnf 1 1\n1 0\n%\n0 -1 0\n", "error"),
        ("p cnf\n1 0\n0\n", "error"),
    ],
)
def test_no_clause_is_dropped_or_made_up(cli, tmp_path, text, answer):
    (file := tmp_path / "a.cnf").write_text(text)
    assert json.loads(cli("sat", file, "--json")[1])["verdict"] == answer


def test_sat_agrees_with_brute_force(cli, tmp_path):
    for seed in seeds(30):
        random = Random(seed)
        clauses = [[v * random.choice([1, -1]) for v in random.sample(range(1, 7), 3)] for _ in range(30)]
        (file := tmp_path / "a.cnf").write_text("p cnf 6 30\n" + "".join(f"{a} {b} {c} 0\n" for a, b, c in clauses))
        expected = any(all(set(c) & set(row) for c in clauses) for row in product(*((v, -v) for v in range(1, 7))))
        found = json.loads(cli("sat", file, "--json")[1])
        assert (found["verdict"] == "satisfiable", found["checked"]) == (expected, True)


@pytest.mark.parametrize("form", ["dimacs", "smtlib"])
def test_z3_reads_the_exports(cli, form):
    statements = [f"true & {logic.proposition(Random(seed), 'pq', 3)[0]}" for seed in seeds(25)]
    statements += ["A subset B | B subset A", "(A union B)' = A' intersect B'"]
    if form == "smtlib":
        statements += ["x^2 + y^2 >= 2x*y", "x/x = 1", "x != 0 -> x/x = 1", "2 divides n^2 + n | n > 3"]
        statements += ["exists x: x in U", "exists y: forall x: P(y) -> P(x)", "f(f(a)) = a -> f(a) = a"]
        statements += ["Union(A[i], i in I)' = Intersection(A[i]', i in I)", "A[0] subset Union(A[i], i=1..n)"]
        statements += ["axiom M.unit: forall x: 1*x = x; from M: 1*(1*a) = a", "in fano: exists exactly 2 point P"]
        statements += ["in four_point: exists line l, m: parallel(l, m)"]
    for statement in statements:
        solver = z3.Solver(ctx=z3.Context())
        solver.from_string(re.sub("^c .*\n", "", cli("export", statement, "--to", form)[1], flags=re.MULTILINE))
        assert (solver.check() == z3.unsat) == (prover.prove(statement).verdict == "proved"), statement


def test_the_repl_keeps_definitions(cli, monkeypatch):
    lines = ["help", "let h(n) = sum(i, i=1..n)", "names", "p &", "h(n) = n(n+1)/2", "explain", "load missing", "quit"]
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))
    status, out, _ = cli("repl")
    assert status == 0
    for part in "Tab completes", "\nh\n", "error", "proved by induction", "Base case", "cannot read":
        assert part in out


def test_the_repl_does_not_take_a_failed_definition_for_a_free_name(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("let c = p & & q\nc -> p\nlet c = p & q\nlet c = q\nc -> p\n"))
    verdicts = [json.loads(line)["verdict"] for line in cli("repl", "--json")[1].splitlines()]
    assert verdicts == ["error", "error", "error", "proved"]


def test_the_repl_completes_and_remembers(tmp_path):
    pexpect = pytest.importorskip("pexpect")
    environment = os.environ | {"XDG_STATE_HOME": str(tmp_path), "TERM": "dumb"}
    for keys in "A inters\t B subset A", "\x10":  # Ctrl-P is the up arrow
        child = pexpect.spawn(sys.executable, ["-m", "prover", "repl"], env=environment, timeout=60)
        child.expect("prover> ")
        child.sendline(keys)
        child.expect("proved by truth table")
        child.expect("prover> ")
        child.sendeof()
        child.expect(pexpect.EOF)
    assert "intersect" in (tmp_path / "prover/history").read_text()


def test_no_colour_in_a_pipe():
    assert (
        b"\x1b" not in subprocess.run([sys.executable, "-m", "prover", "prove", "p | ~p"], capture_output=True).stdout
    )
