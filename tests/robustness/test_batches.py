"""Scripts in one process, in several, and on a Dask cluster."""

import json
import os
import socket
import subprocess
import sys
import time
from xml.etree import ElementTree

import psutil
import pytest

from benchmarks import circuits

SCRIPT = """\
let h(n) = sum(i, i=1..n)
prove gauss: h(n) = n(n+1)/2
p & & q
refute p -> q
prove slow: value(qubic) = X
prove <wrong>: p | q
prove false_one: p | q
guess 1, 4, 9, 16, 25, 36
"""
EXPECTED = [(2, True), (3, False), (4, True), (5, False), (6, False), (7, False), (8, True)]
PROVER = [sys.executable, "-m", "prover"]


def outcomes(out):
    return [(row["line"], row["passed"]) for row in map(json.loads, out.splitlines())]


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.slow
def test_a_bad_command_costs_only_its_own_answer(cli, tmp_path, jobs):
    (script := tmp_path / "a.proof").write_text(SCRIPT)
    status, out, summary = cli("run", script, "--json", "--timeout", 3, "--jobs", jobs, "--junit", tmp_path / "a.xml")
    assert (status, outcomes(out)) == (2, EXPECTED)
    assert "3 of 7 passed" in summary
    suite = ElementTree.parse(tmp_path / "a.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures"), suite.get("errors")) == ("7", "1", "3")


def test_a_broken_definition_is_not_read_as_a_free_name(cli, tmp_path):
    (script := tmp_path / "a.proof").write_text("let c = p & & q\nrefute c | ~p\n")
    assert outcomes(cli("run", script, "--json")[1]) == [(1, False), (2, False)]


def test_a_process_that_dies_costs_one_answer(tmp_path):
    (script := tmp_path / "a.proof").write_text("p | ~p\nvalue(qubic) = X\nq | ~q\n")
    command = [*PROVER, "run", script, "--json", "--jobs", "2", "--timeout", "60"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        first = process.stdout.readline()
        time.sleep(2)
        max(psutil.Process(process.pid).children(), key=lambda child: child.memory_info().rss).kill()
        assert outcomes(first + process.stdout.read()) == [(1, True), (2, False), (3, True)]


@pytest.fixture
def cluster(tmp_path):
    """A real scheduler and two workers, on loopback."""
    file, dask = tmp_path / "scheduler.json", [sys.executable, "-m", "dask"]
    common = [
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
        "--scheduler-file",
        str(file),
    ]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "cwd": tmp_path}
    processes = [subprocess.Popen([*dask, "scheduler", "--port", "0", *common], **quiet)]
    try:
        processes += [
            subprocess.Popen([*dask, "worker", "--no-nanny", "--nthreads", "1", *common], **quiet) for _ in "12"
        ]
        with pytest.importorskip("distributed").Client(scheduler_file=str(file), timeout=90) as client:
            client.wait_for_workers(2, timeout=90)
            address = client.scheduler.address
        yield address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.mark.slow
def test_a_cluster_shares_a_table_and_outlives_a_worker(cli, cluster, tmp_path):
    address, workers = cluster
    for netlist, verdict in (
        (circuits.product_commutes(13), "proved"),
        (circuits.has_no_factors(14, 16381 * 16369), "refuted"),
    ):
        out = cli(
            "prove", netlist.statement(), "--method", "table", "--scheduler", address, "--json", "--timeout", 120
        )[1]
        assert (json.loads(out)["verdict"], "on a cluster" in json.loads(out)["method"]) == (verdict, True)
    lines = [f"h(n) + {k} = n(n+1)/2 + {k}" for k in range(200)]
    (script := tmp_path / "a.proof").write_text("\n".join(["let h(n) = sum(i, i=1..n)", *lines]))
    with subprocess.Popen(
        [*PROVER, "run", script, "--json", "--scheduler", address], stdout=subprocess.PIPE, text=True
    ) as run:
        out = "".join(run.stdout.readline() for _ in range(10))
        workers[0].kill()
        assert outcomes(out + run.stdout.read()) == [(line, True) for line in range(2, 202)]


@pytest.mark.slow
def test_an_unreachable_scheduler(cli):
    with socket.socket() as reserved:  # bound, so that nobody else has the port, and not listening
        reserved.bind(("127.0.0.1", 0))
        status, _, error = cli("run", os.devnull, "--scheduler", f"tcp://127.0.0.1:{reserved.getsockname()[1]}")
    assert (status, "cannot reach a scheduler" in error) == (2, True)
