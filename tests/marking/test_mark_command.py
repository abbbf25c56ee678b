"""`prover mark FILE...`"""

import io
import json
import subprocess
from html import unescape

import pytest

RIGHT = "(x + 1)^2\n= x^2 + 2x + 1\n"
WRONG = "(x + 1)^2\n= x^2 + 1   # <b>surely</b>\n"
HASTY = "theorem t: odd(n) -> 8 divides n^2 - 1 for n in Z\nproof\n  assume odd(n)\n  so 8 divides n^2 - 1\nqed\n"


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"right": RIGHT, "wrong": WRONG, "hasty": HASTY, "empty": "", "pdf": "%PDF-1.7"}.items():
        (tmp_path / name).write_text(text)
    return tmp_path


@pytest.mark.parametrize(("file", "status"), [("right", 0), ("wrong", 1), ("hasty", 3), ("empty", 2), ("absent", 2)])
def test_exit_statuses(cli, saved, file, status):
    found, out, error = cli("mark", file)
    assert (found, error.startswith("error: "), bool(out)) == (status, status == 2, status != 2)


def test_the_terminal_and_the_page_show_the_text_with_its_marks(cli, saved):
    assert "2  wrong  = x^2 + 1   # <b>surely</b>" in cli("mark", "wrong", "--html", "page.html")[1]
    page = (saved / "page.html").read_text()
    assert "<b>surely" not in page
    assert ">wrong</td><td><code>= x^2 + 1   # <b>surely</b></code>" in unescape(page)


def test_standard_input(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(WRONG.encode("utf-16"))))
    answer = json.loads(cli("mark", "-", "--json")[1])
    assert [(step["line"], step["status"]) for step in answer["steps"]] == [(1, "ok"), (2, "wrong")]


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_unreadable_file_costs_only_itself(cli, saved, jobs):
    status, out, _ = cli("mark", "pdf", "wrong", ".", "right", "--json", f"-j{jobs}")
    verdicts = [(each["file"], each["verdict"]) for each in map(json.loads, out.splitlines())]
    assert (status, verdicts) == (2, [("pdf", "error"), ("wrong", "refuted"), (".", "error"), ("right", "proved")])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--html", "right"], "already reads"),
        (["--html", "wrong"], "would overwrite"),
        (["--csv", "marks.csv"], "--sheet"),
        (["--jobs", "0"], "from 1 to"),
        (["--timeout", "-1"], "time limit"),
    ],
)
def test_bad_options(cli, saved, options, cause):
    status, _, error = cli("mark", "right", *options)
    assert (status, cause in error) == (2, True)
    assert ((saved / "right").read_text(), (saved / "wrong").read_text()) == (RIGHT, WRONG)


@pytest.mark.slow
def test_latex(cli, saved, tool):
    cli("mark", "wrong", "pdf", "--latex", "marked.tex")
    subprocess.run([tool("pdflatex"), "-interaction=nonstopmode", "marked.tex"], check=True, capture_output=True)
    text = subprocess.run([tool("pdftotext"), "marked.pdf", "-"], capture_output=True, text=True).stdout
    assert "surely" in text
    assert "a mistake on line 2" in text
