"""What every command promises: statuses, JSON, help, and no traceback."""

import json
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import pytest

import prover
from prover.cli import COMMANDS, _parse, game


@pytest.mark.parametrize(
    ("statement", "status", "verdict"),
    [("p | ~p", 0, "proved"), ("p & q", 1, "refuted"), ("p &", 2, "error"), ("value(qubic) = X", 3, "unknown")],
)
def test_statuses_and_keys(cli, statement, status, verdict):
    found, out, _ = cli("prove", statement, "--json", "--timeout", 0.3 if status == 3 else 30)
    keys = {"message", "line", "column"} if status == 2 else {"checked", "method", "reading", "counterexample", "notes"}
    assert (found, json.loads(out)["verdict"]) == (status, verdict)
    assert keys <= json.loads(out).keys()


def test_a_counterexample_shows_each_side(cli):
    out = cli("prove", "A subset B | B subset A")[1]
    assert "U = {1, 2}, A = {1}, B = {2}" in out or "U = {1, 2}, A = {2}, B = {1}" in out
    assert "left side: 2^n is 8\nright side: n^2 is 9" in cli("prove", "2^n >= n^2")[1]


def test_a_statement_may_start_with_a_minus(cli):
    assert cli("prove", "-x<=abs(x)")[0] == 0


@pytest.mark.parametrize("command", [*COMMANDS, *(f"game {action}" for action in game.ACTIONS)])
def test_help_has_examples_that_parse(cli, command):
    status, out, _ = cli(*command.split(), "--help")
    assert (status, "examples:\n  prover " in out) == (0, True)
    for example in import_module(f"prover.cli.{command.replace(' ', '.').replace('-', '_')}").EXAMPLES.splitlines():
        assert "--help" in example or _parse(shlex.split(example)[1:])


@pytest.mark.parametrize(
    "arguments",
    [
        ["prooof"],
        ["prove"],
        ["prove", "p", "|", "q"],
        ["prove", "p | q", "--timeout", "-1"],
        ["prove", "-f", "missing"],
    ],
)
def test_bad_usage(cli, arguments):
    assert cli(*arguments)[0] == 2


def test_a_method_that_lies_is_overruled(monkeypatch):
    monkeypatch.delenv("PROVER_DEBUG")
    lie = import_module("prover.methods.finding").Finding("proved", "a lie", {"rule": "table"})
    monkeypatch.setattr("prover.methods.logic.table.attempt", lambda statement, budget: lie)
    assert prover.prove("p | q").verdict == "unknown"


def test_the_library_works_from_threads_and_prints_nothing(capfd):
    statements = ["2^n > n", "p -> q", "A cross {} = {}", "value(tictactoe) = draw"] * 2
    with ThreadPoolExecutor(4) as pool:
        verdicts = [result.verdict for result in pool.map(prover.prove, statements)]
    assert verdicts == ["proved", "refuted", "proved", "proved"] * 2
    assert capfd.readouterr() == ("", "")


def test_a_script_needs_no_main_guard(tmp_path):
    (tmp_path / "z3.py").write_text("raise SystemExit('the wrong z3')")
    (tmp_path / "mine.py").write_text("import prover\nprint(prover.prove('p | ~p', method='z3').verdict)")
    run = subprocess.run([sys.executable, "mine.py"], cwd=tmp_path, capture_output=True, text=True)
    assert run.stdout == "proved\n"


def test_the_public_names():
    assert all(getattr(prover, name).__doc__ for name in prover.__all__)
    with pytest.raises(TypeError):
        bool(prover.prove("p | ~p"))
