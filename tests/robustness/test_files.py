"""Files as people save them, and terminals as they have them."""

import json
import os
import re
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


def test_an_ascii_terminal():
    command = [sys.executable, "-m", "prover", "game", "solve", "tictactoe", "--explain"]  # this names Erdős
    run = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "ascii"}, capture_output=True)
    assert (run.returncode, run.stdout.isascii(), run.stderr) == (0, True, b"")


def test_exports_and_piped_input_are_utf8_whatever_the_code_page():
    def run(*arguments, given=b""):
        environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
        command = [sys.executable, "-m", "prover", *arguments]
        return subprocess.run(command, input=given, env=environment, capture_output=True).stdout

    assert "(declare-const |α| Real)" in run("export", "α^2 >= 0", "--to", "smtlib").decode("utf-8")
    out = run("repl", given="p ∨ ¬p\n".encode("utf-8-sig") + b"p \xac q\n" + "p ∧ q\n".encode()).decode("cp1252")
    assert re.findall("^(proved|refuted|.*not UTF-8)", out, re.MULTILINE) == [
        "proved",
        "error: this line is not UTF-8",
        "refuted",
    ]


def test_a_closed_pipe():
    command = [sys.executable, "-m", "prover", "table", " | ".join(f"p{i}" for i in range(14))]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)
