"""Files as people save them, and terminals as they have them."""

import json
import os
import subprocess
import sys

import pytest

CLEAN = "# De Morgan\nprove one: (A ∪ B)' = A' ∩ B'\nrefute n - 1 >= 0\nsum(i, i=1..n) =\n  n(n+1)/2\n"
VARIANTS = {
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-le"),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "tabs": CLEAN.replace(" ", "\t").encode(),
    "no-break spaces": CLEAN.replace(" ", "\xa0").encode(),
    "zero-width spaces": CLEAN.replace(" =", "\u200b=").replace("(", "\u200b(").encode(),
    "smart quotes and dashes": CLEAN.replace("'", "’").replace("-", "–").encode(),
    "full stops": CLEAN.replace("B'\n", "B'.\n").replace("0\n", "0.\n").replace("/2\n", "/2.\n").encode(),
    "no last newline": CLEAN.rstrip().encode(),
}


def answers(cli, file, data):
    file.write_bytes(data)
    status, out, _ = cli("run", file, "--json")
    return status, [json.loads(line) for line in out.splitlines()]


@pytest.mark.parametrize("name", VARIANTS)
def test_a_variant_reads_as_the_clean_file(cli, tmp_path, name):
    expected = answers(cli, tmp_path / "a.proof", CLEAN.encode())
    assert expected[0] == 0
    assert answers(cli, tmp_path / "a.proof", VARIANTS[name]) == expected


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("p ¬ q".encode("cp1252"), "not UTF-8"),
        (b"PK\x03\x04...", "word processor"),
        (b"\x1b[32mp", "colour codes"),
        (b"", "no command"),
    ],
)
def test_other_files_name_the_cause(cli, tmp_path, data, cause):
    status, (found,) = answers(cli, tmp_path / "a.proof", data)
    assert (status, cause in found["message"]) == (2, True)


def test_an_output_never_replaces_an_input(cli, tmp_path):
    (file := tmp_path / "a.txt").write_text("p | ~p")
    assert cli("prove", "-f", file, "--html", file)[0] == 2
    assert file.read_text() == "p | ~p"


def test_an_ascii_terminal():
    command = [sys.executable, "-m", "prover", "game", "solve", "tictactoe", "--explain"]  # this names Erdős
    run = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "ascii"}, capture_output=True)
    assert (run.returncode, run.stdout.isascii(), run.stderr) == (0, True, b"")


def test_a_closed_pipe():
    command = [sys.executable, "-m", "prover", "table", " | ".join(f"p{i}" for i in range(14))]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)
