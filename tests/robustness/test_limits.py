"""Large input works, and absurd input ends. benchmarks/batches.py has the timings."""

import json
import os
import re
import signal
import subprocess
import sys
import time
import uuid
from contextlib import suppress
from random import Random

import psutil
import pytest

import prover
from prover.cli import COMMANDS, game

resource = pytest.importorskip("resource")
ABSURD = [
    "9^9^9 > 9^9^8",
    "(10^9)! > 2^(10^9)",
    "sum(floor(sqrt(i)), i=1..10^12) > 10^17",
    "value(mnk(15, 15, 5)) = X",
    "in PG(2, 1000003): exists point P: true",
]


@pytest.mark.slow
@pytest.mark.parametrize(
    "statement",
    [
        "(" * 5000 + "p | ~p" + ")" * 5000,
        "~(" * 5000 + "p | ~p" + ")" * 5000,
        "".join(f"(p{i % 7} -> " for i in range(5000)) + "p0" + ")" * 5000,
        " | ".join(f"p{i}" for i in range(20_000)) + " | ~p0",
        pytest.param(" xor ".join(f"p{i % 10_000}" for i in range(20_000)) + " xor true", marks=pytest.mark.slow),
        pytest.param(" union ".join(f"A{i}" for i in range(20_000)) + " superset A7", marks=pytest.mark.slow),
        " + ".join(["x"] * 20_000) + " = 20000x",
        "(1 + " * 5000 + "x" + ")" * 5000 + " = x + 5000",
        "sum(i, i=1..10^12) = 500000000000500000000000",
    ],
    ids=range(9),
)
def test_large_statements(statement):
    result = prover.prove(statement, timeout=120)
    assert (result.verdict, result.checked) == ("proved", True)
    assert len(result.explain()) < 30_000
    assert prover.check(result.certificate, timeout=120)


def test_past_a_limit_the_refusal_names_it():
    with pytest.raises(prover.InputError, match="100,000"):
        prover.prove("(" * 100_001 + "p" + ")" * 100_001)


def started(mark, *arguments):
    def prepare():
        resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))
        signal.signal(signal.SIGINT, signal.default_int_handler)

    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = [sys.executable, "-m", "prover", *arguments]
    return subprocess.Popen(command, env=os.environ | {"PROVER_TEST_MARK": mark}, preexec_fn=prepare, **pipes)


def marked_processes(mark):
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            found += [process] * (process.environ().get("PROVER_TEST_MARK") == mark)
    return found


@pytest.mark.parametrize("statement", ABSURD)
def test_absurd_statements_end_and_leave_no_process(statement):
    mark = uuid.uuid4().hex
    out, _ = started(mark, "prove", statement, "--timeout", "2", "--json").communicate(timeout=120)
    assert json.loads(out)["verdict"] in ("unknown", "error")
    assert "limit" in out
    assert not marked_processes(mark)


@pytest.mark.parametrize("statement", ABSURD)
def test_a_certificate_has_the_same_limits(statement):
    for rule in "finite", "structure", "strategy":
        evidence = {
            "rule": rule,
            "symmetries": [],
            "strategies": [{"player": "X", "goal": "win", "symmetries": [], "moves": {}}],
        }
        assert not prover.check(
            {"format": 1, "source": statement, "verdict": "proved", "evidence": evidence}, timeout=0.3
        )


def test_ctrl_c_stops_the_solver_too():
    mark = uuid.uuid4().hex
    process = started(mark, "prove", "x^3 + y^3 + z^3 != 114 for x in Z, y in Z, z in Z", "--timeout", "0")
    while process.poll() is None and len(marked_processes(mark)) < 2:
        time.sleep(0.05)
    time.sleep(0.3)
    process.send_signal(signal.SIGINT)
    assert (process.communicate(timeout=60), process.returncode) == (("", "interrupted\n"), 130)
    assert not marked_processes(mark)


def random_clauses(variables, count, between="\n"):
    random = Random(0)
    rows = (f"{random.randint(1, variables)} -{random.randint(1, variables)} 1 0" for _ in range(count))
    return f"p cnf {variables} {count}\n" + between.join(rows)


def joined(operator, count):
    return f" {operator} ".join(f"p{i}" for i in range(count))


PLANES = """\
axiom G.a: forall point P, Q: P != Q -> exists exactly 1 line l: P on l & Q on l
axiom G.b: forall line l: exists exactly 7 point P: P on l
axiom G.c: forall line l, m: exists point P: P on l & P on m
axiom G.d: exists at least 8 point P"""
COSTLY_DOTS = "sum(j^j, j=1..10^4) + sum(j^j, j=1..20^4) + ... + sum(j^j, j=1..(10n)^4) > 0"
# The heaviest work that we know for each command. A function stands for a file with its text.
HEAVY = [
    ["prove", COSTLY_DOTS],
    ["prove", "-f", lambda: random_clauses(50_000, 160_000)],
    ["prove", " & ".join(f"(forall x: P{i}(x) -> P{i + 1}(x))" for i in range(1500)) + " & P0(a) -> P1500(a)"],
    ["prove", "".join(f"forall x{i}: exists y{i}: " for i in range(400)) + "R(x0, y399)"],
    ["run", lambda: "value(qubic) = X"],
    ["mark", lambda: f"theorem costly: {COSTLY_DOTS}\nproof\n  {COSTLY_DOTS}\nqed"],
    ["mark", lambda: "x" + "".join(f"\n<= (x + {i})^40 + x" for i in range(5000))],
    ["check", lambda: json.dumps({"format": 1, "source": COSTLY_DOTS, "verdict": "proved", "evidence": {}})],
    ["table", f"({joined('xor', 16)})" + "".join(f" | p{i % 16} & ~p{i // 16 % 16} & p{i % 13}" for i in range(5000))],
    ["anf", joined("|", 20)],
    ["simplify", joined("xor", 20), "--dnf"],
    ["venn", " symdiff ".join("ABCDEFGH")],
    ["laws", "--operators", "and,or,not,xor,implies,iff", "--variables", "4", "--size", "8"],
    ["discover", "2^3999999"],
    ["discover", "sum(binomial(n, k)^5, k=0..n)"],
    ["guess", "-f", lambda: "\n".join(["7" * 90_000] * 150)],
    ["guess", "1", "2", "6", "24", "120", "720", "5040", "40320", "362880", "--next", "3500"],
    ["structure", "S", "-f", lambda: "structure S = {a b}\n" + "".join(f"let c{i} = p & q\n" for i in range(100_000))],
    ["models", lambda: PLANES, "G", "--points", "40", "--lines", "100"],
    ["models", lambda: "axiom G.a: forall x, y, z: (x*y)*z = x*(y*z)", "G", "--elements", "40"],
    ["independent", lambda: PLANES, "G"],
    ["sat", lambda: random_clauses(50_000, 600_000, " ")],
    ["sat", lambda: "p cnf 9999999 1\n1 0"],
    ["export", "--to", "smtlib", "-f", lambda: random_clauses(50_000, 160_000)],
    ["repl"],
    ["game", "solve", "qubic"],
    ["game", "count", "mnk(5, 5, 4)"],
    ["game", "expect", "mnk(5, 5, 4)"],
    ["game", "match", "mnk(9, 9, 5)", "--x", "mcts:1000000", "--o", "depth:9"],
    ["game", "audit", "mnk(5, 5, 4)", "--agent", "mcts:1000000"],
    ["game", "book", "mnk(4, 4, 4)"],
    ["game", "train", "polar(8)", "--games", "100000000"],
    ["game", "monty-hall"],
]


def test_every_command_with_a_limit_has_heavy_work():
    commands = {*COMMANDS, *(f"game {action}" for action in game.ACTIONS)} - {"game", "game play"}
    assert {" ".join(call[: 1 + (call[0] == "game")]) for call in HEAVY} == commands


@pytest.mark.slow
@pytest.mark.parametrize("call", HEAVY, ids=lambda call: call[call[0] == "game"])
def test_every_command_stops_at_its_limit(tmp_path, call):
    """The system ends one that works on. It counts the processor's time, so a busy machine does no harm."""
    for word in filter(callable, call):
        (tmp_path / "given").write_text(word())
    run = subprocess.run(
        [sys.executable, "-m", "prover", *("given" if callable(word) else word for word in call), "--timeout", "1"],
        input="value(qubic) = X",
        cwd=tmp_path,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (7, 7)),
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0 or (run.returncode == 3 and re.search("limit|time", run.stdout)), run.stdout[-300:]


def test_discover_says_when_time_stopped_it():
    assert "time limit" in prover.discover("sum(binomial(n, k)^7, k=0..n)", timeout=0.3).notes[-1]


def test_a_long_number_is_written_and_read_back():
    found = prover.discover("7^150000", timeout=120)
    assert (len(found.formula), int(found.formula[-30:])) == (126_765, pow(7, 150_000, 10**30))
    assert prover.check(found.certificate, timeout=120)
