"""Large input works, and absurd input ends. benchmarks/batches.py has the timings."""

import json
import os
import signal
import subprocess
import sys
import time
import uuid
from contextlib import suppress

import psutil
import pytest

import prover

resource = pytest.importorskip("resource")
ABSURD = [
    "9^9^9 > 9^9^8",
    "(10^9)! > 2^(10^9)",
    "sum(floor(sqrt(i)), i=1..10^12) > 10^17",
    "value(mnk(15, 15, 5)) = X",
    "in PG(2, 1000003): exists point P: true",
]


@pytest.mark.parametrize(
    "statement",
    [
        "(" * 5000 + "p | ~p" + ")" * 5000,
        "~(" * 5000 + "p | ~p" + ")" * 5000,
        "".join(f"(p{i % 7} -> " for i in range(5000)) + "p0" + ")" * 5000,
        " | ".join(f"p{i}" for i in range(20_000)) + " | ~p0",
        " xor ".join(f"p{i % 10_000}" for i in range(20_000)) + " xor true",
        " union ".join(f"A{i}" for i in range(20_000)) + " superset A7",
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
