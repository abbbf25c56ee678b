"""`prover sat`: its files, its solvers and the conventions of the field."""

import gzip
import json
import os
import subprocess
import sys
from random import Random

import pytest

import prover
from benchmarks import circuits, families
from games.native import compiler
from prover.backends import sat, worker
from prover.backends.sat import cadical, hint_loop, hints, lrat
from prover.base.budget import Budget
from prover.base.errors import GaveUp, OutOfWork
from prover.kernel.clauses import check_refutation
from prover.methods.logic import cnf
from tests.oracles import clauses as oracle
from tests.oracles import seeds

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


@pytest.fixture
def saved(tmp_path):
    def save(clauses):
        (file := tmp_path / "a.cnf").write_text(families.dimacs(clauses))
        return file

    return save


@pytest.fixture(params=["z3", "cadical"])
def solver(request, tool):
    if request.param == "cadical":
        tool("cadical")
    return request.param


@pytest.fixture
def no_structure(monkeypatch):
    monkeypatch.setattr(cnf, "_MOST_LITERALS", -1)


def test_the_solvers_agree_with_brute_force(cli, saved, solver, no_structure, tmp_path):
    verdicts = set()
    for seed in seeds(40):
        clauses = oracle.untidy(Random(seed))
        out = cli("sat", saved(clauses), "--json", "--solver", solver, "--certificate", tmp_path / "proof.json")[1]
        found = json.loads(out)
        assert (found["verdict"] == "satisfiable", found["checked"]) == (oracle.has_model(clauses), True), clauses
        assert solver in found["method"].lower() or [] in clauses
        assert found["model"] is None or all(set(clause) & set(found["model"]) for clause in clauses)
        assert prover.check(tmp_path / "proof.json").verdict == found["verdict"]
        verdicts.add(found["verdict"])
    assert len(verdicts) == 2


@pytest.mark.slow
@pytest.mark.parametrize("seed", seeds(8))
def test_long_refutations_have_no_gaps(cli, saved, solver, no_structure, seed):
    """Left to itself, Z3 omits a step of about half of these."""
    for netlist in circuits.products_agree(5), circuits.adders_agree(40):
        file = saved(families.shuffled(families.denial(netlist), seed))
        assert cli("sat", file, "--solver", solver, "--competition", "--strict", "--timeout", "120")[0] == 20


def test_hints_for_a_log_that_forgets_too_early():
    clauses = families.parity([1, 2, 3], True) + families.parity([1, 2, 3], False)
    steps = [(is_learned, clause) for is_learned in (True, False) for clause in clauses]
    clauses = [[*clause, sign * 4] for clause in clauses for sign in (1, -1)]
    steps += [(True, [1, 2]), (True, [1, -2]), (True, [1]), (True, [2])]
    assert hints.with_hints(clauses, 4, steps, Budget())[-1][1] == []
    with pytest.raises(GaveUp, match="does not follow"):
        hints.with_hints(clauses, 4, steps[-4:], Budget())


@pytest.mark.slow
def test_compiled_hints_are_the_plain_ones(monkeypatch):
    clauses = families.pigeonhole(7)
    work = hint_loop.Work(*map(compiler.view, hints._prepared([[1]], 1, [], Budget())))
    assert compiler.compiled(hint_loop.find_hints, (work, 1), patience=120)
    proofs = []
    for patience in 0, 50_000, 10**12:
        monkeypatch.setattr(hints, "_PLAIN_STEPS", patience)
        monkeypatch.setattr(hints, "_STEPS_A_LEMMA", 0)
        with worker.as_child():
            proofs.append(sat.solve(clauses, Budget()).as_lists())
    check_refutation(clauses, proofs[0], Budget())
    assert proofs[0] == proofs[1] == proofs[2]


def test_a_small_proof_loads_no_compiler(saved):
    program = f"""if True:
        import sys
        sys.modules["numba"] = sys.modules["scipy"] = None
        from prover.backends import worker
        from prover.cli import main
        with worker.as_child():
            sys.exit(main(["sat", {str(saved(families.random_3sat(100, 1)))!r}, "--solver", "z3", "--competition"]))
    """
    assert subprocess.run([sys.executable, "-c", program], capture_output=True).returncode == 20


def test_the_lines_of_a_competition(cli, saved):
    status, out, _ = cli("sat", saved(clauses := families.pigeonhole(5, 5)), "--competition")
    lines = [line.split() for line in out.splitlines() if not line.startswith("c ")]
    assert (status, lines[0], {line[0] for line in lines[1:]}) == (10, ["s", "SATISFIABLE"], {"v"})
    *model, last = (int(word) for line in lines[1:] for word in line[1:])
    assert (last, sorted(map(abs, model))) == (0, list(range(1, 26)))
    assert all(set(clause) & set(model) for clause in clauses)
    status, out, _ = cli("sat", saved(families.tseitin(9)), "--competition")
    assert (status, out.splitlines()[-1]) == (20, "s UNSATISFIABLE")
    assert cli("sat", saved([[1]]), "--competition", "--json")[0] == 2


def test_out_of_time(cli, saved, solver, tmp_path):
    file, proof = saved(families.random_3sat(600, 1)), tmp_path / "proof.json"
    status, out, error = cli(
        "sat", file, "--competition", "--timeout", "0.5", "--solver", solver, "--certificate", proof
    )
    assert (status, out.splitlines()[-1], proof.exists()) == (0, "s UNKNOWN", False)
    assert "no certificate" in error


def test_a_turn_of_cadical_ends(tool):
    tool("cadical")
    with pytest.raises(OutOfWork):
        sat.solve_with_cadical(cadical.command(), families.pigeonhole(12), Budget(60), 100)


def test_a_certificate_never_replaces_the_file(cli, saved):
    file = saved([[1]])
    assert (cli("sat", file, "--certificate", file)[0], file.read_text()) == (2, "p cnf 1 1\n1 0\n")


@pytest.fixture
def impostor(tmp_path, monkeypatch):
    """Makes a script the only `cadical`. Its last argument is the file for the proof."""

    def install(script, options="--lrat"):
        program = tmp_path / "cadical"
        program.write_text(f'#!/bin/sh\n[ "$1" = --help ] && echo "{options}" && exit\nfor proof; do :; done\n{script}')
        program.chmod(0o755)

    monkeypatch.setenv("PATH", str(tmp_path))
    return install


@pytest.mark.skipif(os.name != "posix", reason="the impostor is a shell script")
@pytest.mark.parametrize(
    "script",
    [
        "exit 20",
        'echo "2 0 1 0" > "$proof"; exit 20',
        'echo "2 0 -1 0" > "$proof"; exit 20',
        'echo "2 0 one 0" > "$proof"; exit 20',
        'echo "v -1 -2 -3 0"; exit 10',
        "exit 0",
        "exit 134",
    ],
)
def test_cadical_is_not_believed(cli, saved, impostor, script):
    impostor(script)
    found = json.loads(cli("sat", file := saved([[1, 2, 3]]), "--json")[1])
    assert (found["verdict"], found["checked"], "Z3 took over" in found["notes"][0]) == ("satisfiable", True, True)
    assert cli("sat", file, "--solver", "cadical")[0] == 3


@pytest.mark.skipif(os.name != "posix", reason="the impostor is a shell script")
def test_without_a_cadical_that_writes_lrat(cli, saved, impostor):
    for cause in "not on the PATH", "cannot write proofs in LRAT":
        found = json.loads(cli("sat", file := saved([[1, 2, 3]]), "--json")[1])
        assert (found["method"], found["notes"]) == ("clause learning with Z3", [])
        status, _, error = cli("sat", file, "--solver", "cadical")
        assert (status, cause in error) == (2, True)
        impostor("exit 20", options="--binary")


def test_lrat_is_trimmed(tmp_path):
    (file := tmp_path / "proof.lrat").write_text("7 1 0 1 2 0\n7 d 1 0\n8 2 0 3 0\n9 0 7 3 4 0\n9 d 7 0\n")
    assert lrat.read(file, 4, Budget()).as_lists() == [[[1], [0, 1]], [[], [4, 2, 3]]]


def test_progress_in_a_terminal(saved):
    pexpect = pytest.importorskip("pexpect")
    arguments = ["-m", "prover", "sat", str(saved(families.random_3sat(600, 1))), "--timeout", "60"]
    child = pexpect.spawn(sys.executable, arguments, env=os.environ | {"TERM": "xterm"}, timeout=60)
    child.expect("searching with")
    child.sendintr()
    child.expect("interrupted")
    child.expect(pexpect.EOF)
    child.close()
    assert child.exitstatus == 130


def test_a_long_chain_of_units_gets_few_hints():
    """Listing the reasons of each unit afresh would take a million."""
    clauses = [[1], *([-x, x + 1] for x in range(1, 1500)), [-1500, 1501, 1502], *families.parity([1501, 1503], True)]
    clauses += [*families.parity([1502, 1503], True), [-1501, -1502]]
    steps = [(True, [x]) for x in range(2, 1502)]
    budget = Budget()
    lines = hints.with_hints(clauses, 1503, steps, budget)
    assert (lines[-1][1], sum(len(line[2]) for line in lines) < 4000, budget.spent < 500) == ([], True, True)
