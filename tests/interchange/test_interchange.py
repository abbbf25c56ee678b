"""Exports, and the repl."""

import io
import json
import os
import re
import subprocess
import sys
from random import Random

import pytest
import z3

import prover
from tests.oracles import logic, seeds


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
