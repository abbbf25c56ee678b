"""Nothing of the user's is lost, and a run that was stopped does not pass for a good one."""

import os
import signal
import stat
import subprocess
import sys
import time
from xml.etree import ElementTree

import pytest

from benchmarks import circuits

resource = pytest.importorskip("resource")
PROVER = [sys.executable, "-m", "prover"]
TRAINING = ["game", "train", "tictactoe", "--games", "10"]
WRITERS = [
    *(["prove", "p | ~p", flag] for flag in ("--certificate", "--html", "--latex", "--lean")),
    *(["discover", "sum(i, i=1..n)", flag] for flag in ("--certificate", "--html")),
    *(["run", "other.proof", flag] for flag in ("--junit", "--html")),
    *(["export", "p | q", "--to", form, "-o"] for form in ("dimacs", "smtlib")),
    *([*TRAINING, flag] for flag in ("--out", "--curve", "--plot")),
    ["venn", "A", "-o"],
    ["structure", "fano", "-o"],
]


@pytest.mark.parametrize("call", WRITERS, ids=lambda call: f"{call[0]} {call[-1]}")
def test_an_output_replaces_only_an_empty_file_or_an_earlier_output(cli, tmp_path, monkeypatch, call):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "other.proof").write_text("p | ~p")
    file = tmp_path / "keep.png"
    for own in b"p | ~p", b"# mine\n{} subset & A", "q -> q".encode("utf-16"), b"c mine\np cnf 1 1\n1 0":
        file.write_bytes(own)
        status, _, error = cli(*call, file)
        assert (status, "would overwrite a script" in error, file.read_bytes()) == (2, True, own)
    file.write_bytes(b"")
    file.chmod(0o640)
    for _ in "empty", "an earlier output":
        before = file.stat().st_ino
        assert cli(*call, file)[0] == 0
        assert (file.stat().st_ino != before, stat.S_IMODE(file.stat().st_mode)) == (True, 0o640)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["keep.png", "other.proof"]


def test_an_output_never_replaces_an_input(cli, tmp_path):
    (file := tmp_path / "a.cnf").write_text(exported := cli("export", "p | ~p", "--to", "dimacs")[1])
    assert cli("prove", "-f", file, "--html", file)[0] == 2
    assert file.read_text() == exported


def test_an_older_certificate_is_called_that(cli, tmp_path):
    undecided = ["prove", "value(qubic) = X", "--timeout", 0.01, "--certificate", tmp_path / "a.json"]
    assert "older" not in cli(*undecided)[2]
    cli("prove", "p | ~p", "--certificate", tmp_path / "a.json")
    assert "a.json is an older one" in cli(*undecided)[2]


def started(*arguments, **options):
    def prepare():
        signal.signal(signal.SIGINT, signal.default_int_handler)

    return subprocess.Popen([*PROVER, *arguments], stdout=subprocess.PIPE, preexec_fn=prepare, text=True, **options)


@pytest.mark.parametrize(("stop", "jobs"), [(signal.SIGINT, "1"), (signal.SIGTERM, "1"), (signal.SIGTERM, "2")])
def test_a_stopped_run_reports_what_it_left_as_errors(tmp_path, stop, jobs):
    (tmp_path / "a.proof").write_text("let c = p\nc | ~c\nslow: value(qubic) = X\nlet d = q\nd | ~d")
    (tmp_path / "b.proof").write_text("r | ~r")
    with started("run", "a.proof", "b.proof", "--junit", "a.xml", "--timeout", "0", "-j", jobs, cwd=tmp_path) as run:
        assert run.stdout.readline().startswith("ok")
        run.send_signal(stop)
        assert run.wait(timeout=60) == 128 + stop
    suite = ElementTree.parse(tmp_path / "a.xml").find("testsuite")
    left = [(case.get("file"), case.get("name")) for case in suite if case.find("error") is not None]
    assert left == [("a.proof", "line 3: slow"), ("a.proof", "line 5: d | ~d"), ("b.proof", "line 1: r | ~r")]
    assert (suite.get("tests"), suite.get("errors")) == ("4", "3")


AWKWARD_MOMENTS = {
    "in generated code": "exec('stop()')",
    "while a class is made": "type('Owner', (), {'field': type('Field', (), {'__set_name__': stop})()})",
    "in a finalizer": "type('Brief', (), {'__del__': stop})()\n    while True: time.sleep(0.01)",
}
STOPPED_PROGRAM = """
import signal, sys, time
from prover import cli
import {module}

def stop(*unused):
    signal.raise_signal({number})

def work(*unused, **options):
    {moment}

signal.signal(signal.SIGINT, signal.{handler})
{module}.{function} = work
sys.exit(cli.main(["run", "a.proof"]))
"""


def stopped_program(folder, place, moment, number, handler="default_int_handler"):
    module, function = place.split(":")
    (folder / "a.proof").write_text("p | ~p\nq | ~q")
    (folder / "stopped.py").write_text(
        STOPPED_PROGRAM.format(module=module, function=function, moment=moment, number=int(number), handler=handler)
    )
    return subprocess.run([sys.executable, "-m", "stopped"], cwd=folder, capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize("moment", AWKWARD_MOMENTS)
@pytest.mark.parametrize(("stop", "word"), [(signal.SIGINT, "interrupted"), (signal.SIGTERM, "terminated")])
@pytest.mark.parametrize("place", ["prover.cli.run:run", "prover.script.commands:settle"])
def test_a_signal_stops_a_run_wherever_it_comes(tmp_path, place, stop, word, moment):
    run = stopped_program(tmp_path, place, AWKWARD_MOMENTS[moment], stop)
    assert (run.returncode, run.stdout, run.stderr) == (128 + stop, "", f"{word}\n")


def test_a_run_in_the_background_goes_on_ignoring_ctrl_c(tmp_path):
    assert stopped_program(tmp_path, "prover.cli.run:run", "stop(); return 0", signal.SIGINT, "SIG_IGN").returncode == 0


def test_each_command_has_its_own_time_under_jobs(cli, tmp_path):
    """Both work until their limit, side by side, so the second answer arrives with no wait."""
    (script := tmp_path / "a.proof").write_text("value(mnk(15, 15, 5)) = X\n" * 2)
    cli("run", script, "--jobs", 2, "--timeout", 1, "--junit", tmp_path / "a.xml")
    times = [float(case.get("time")) for case in ElementTree.parse(tmp_path / "a.xml").iter("testcase")]
    assert len(times) == 2
    assert min(times) > 0.5


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_no_temporary_folder_outlives_a_run(tmp_path, stop):
    (script := tmp_path / "a.proof").write_text(circuits.product_commutes(12).statement())
    (scratch := tmp_path / "scratch").mkdir()
    environment = os.environ | {"TMPDIR": str(scratch)}
    with started("prove", "-f", script, "--method", "z3", "--timeout", "100", env=environment) as run:
        while run.poll() is None and not any(scratch.glob("prover-*")):
            time.sleep(0.02)
        assert run.poll() is None
        run.send_signal(stop)
    for _ in range(1000):  # after SIGKILL, the child clears up by itself
        if any(scratch.iterdir()):
            time.sleep(0.02)
    assert list(scratch.iterdir()) == []


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no device that is always full")
def test_a_full_disk_is_no_fault(cli):
    status, _, error = cli("prove", "p | ~p", "--html", "/dev/full")
    assert (status, "no space left" in error, "make room" in error) == (2, True, True)
    with open("/dev/full", "w") as full:
        run = subprocess.run([*PROVER, "prove", "p | ~p"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (run.returncode, run.stderr.partition("\n")[0]) == (2, "error: the disk is full")


def test_a_write_that_fails_leaves_the_old_file(tmp_path):
    (script := tmp_path / "a.proof").write_text("p | ~p\n" * 200)
    (results := tmp_path / "a.xml").write_text("<testsuites/>")
    run = subprocess.run(
        [*PROVER, "run", script, "--junit", results],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1", "XDG_CACHE_HOME": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert (run.returncode, "make room" in run.stderr, results.read_text()) == (2, True, "<testsuites/>")
