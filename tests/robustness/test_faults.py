"""A fault of the program costs only the part of the work in which it arose."""

import json
import os
import subprocess
import sys

import pytest

import prover


def crash(*arguments):
    raise KeyError("a slip")


@pytest.fixture
def broken(monkeypatch):
    monkeypatch.delenv("PROVER_DEBUG")
    return lambda name: monkeypatch.setattr(name, crash)


@pytest.mark.parametrize(
    ("part", "statement", "verdict"),
    [
        ("prover.methods.logic.table.attempt", "p | ~p", "proved"),
        ("prover.methods.numbers.small_values.attempt", "x^2 >= 0", "proved"),
        ("prover.discovery.repairs.advise", "2^n > n^2", "refuted"),
        ("prover.api.prove.vacuity_warnings", "p |- p", "proved"),
        ("prover.proofs.counterexample.undefined_notes", "x/x = 1", "refuted"),
        ("prover.proofs.telling.told", "x^2 >= 0", "proved"),
        ("prover.proofs.written.written_for", "x^2 >= 0", "proved"),
    ],
)
def test_the_verdict_stands_and_a_note_tells_of_the_fault(broken, part, statement, verdict):
    broken(part)
    result = prover.prove(statement)
    assert (result.verdict, result.checked) == (verdict, True)
    assert "has a fault (KeyError: 'a slip')" in result.explain()


def test_with_no_other_method_the_answer_is_unknown(broken, cli):
    broken("prover.methods.logic.table.attempt")
    status, out, _ = cli("prove", "p | ~p", "--method", "table", "--json")
    assert (status, "`table` has a fault" in json.loads(out)["notes"][0]) == (3, True)


def test_a_fault_in_the_search_for_a_formula(broken):
    broken("prover.discovery.formulas.conjectures")
    found = prover.discover("sum(i, i=1..n)")
    assert (found.verdict, "has a fault" in found.notes[0], found.recurrence is not None) == ("unknown", True, True)


def test_running_out_of_memory_is_no_fault(monkeypatch):
    def exhaust(*arguments):
        raise MemoryError

    monkeypatch.setattr("prover.methods.logic.table.attempt", exhaust)
    monkeypatch.setattr("prover.discovery.formulas.conjectures", exhaust)
    assert prover.prove("p | ~p", method="table").notes == ["Tried table: memory ran out."]
    assert prover.discover("sum(i, i=1..n)").notes == ["The search stopped early: memory ran out."]


def test_a_fault_outside_the_methods_prints_no_verdict(broken, cli):
    broken("prover.syntax.readings.elaborate")
    status, out, error = cli("prove", "x = x")
    assert (status, out, "Traceback" in error) == (70, "", False)


def test_while_debugging_a_fault_is_raised(monkeypatch):
    monkeypatch.setattr("prover.methods.logic.table.attempt", crash)
    with pytest.raises(KeyError):
        prover.prove("p | ~p")


def test_a_solvers_false_model_is_not_believed(broken, cli, monkeypatch, tmp_path):
    monkeypatch.setattr("prover.backends.worker.call", lambda *arguments, budget: ["model", []])
    (file := tmp_path / "a.cnf").write_text("1 2 3 0\n")
    assert cli("sat", file, "--solver", "z3")[:2] == (70, "")


def test_a_floor_of_the_index_of_a_sum():
    assert prover.prove("sum(floor((n+i)/2), i=0..n) >= n", timeout=60).verdict == "proved"


@pytest.mark.slow
def test_a_damaged_cache_of_compiled_code_is_rebuilt(tmp_path):
    program = """if True:
        from prover.backends.table_loop import search
        from prover.base.budget import Budget
        assert search([[0, 3, 0, 0, 1, 0]], 2, 4, Budget()) == 3  # the one row in which both inputs are true
    """
    command = [sys.executable, "-c", program]
    for _ in "cold", "damaged":
        run = subprocess.run(command, env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}, capture_output=True)
        assert run.returncode == 0, run.stderr
        (index,) = tmp_path.rglob("*.nbi")
        assert index.stat().st_size > 0
        index.write_bytes(b"")
