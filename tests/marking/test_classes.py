"""`prover mark --sheet`"""

import csv
import json
import os
import re
import signal
import subprocess
import sys
import time
from html import unescape
from pathlib import Path

import pytest

from prover.backends.worker import Child
from prover.base.budget import Budget
from prover.cli import main

EXAMPLE = Path(__file__).parents[2] / "examples/class"
SHEET = """\
# Week 3
lemma consecutive: even(n(n+1)) for n in Z
theorem square (3 marks): odd(n) -> odd(n^2) for n in Z
theorem five (1.5 marks): odd(m) -> even(m^2 + 5) for m in Z
let twice(x) = 2x
theorem sum (2 marks): a^2 + b^2 >= twice(a*b)
theorem law: ~(p & q) === ~p | ~q
lemma later: odd(n) -> odd(n^2) for n in Z
"""
SQUARE = """\
theorem square: odd(n) -> odd(n^2) for n in Z
proof
  assume odd(n)
  take k in Z with n = 2k + 1
  n^2 = 2(2k^2 + 2k) + 1
  so odd(n^2)
qed
"""
FIVE = """\
theorem five: odd(m) -> even(m^2 + 5) for m in Z
proof
  assume odd(m)
  so odd(m^2)    by square
  take j in Z with m^2 = 2j + 1
  m^2 + 5 = 2(j + 3)
  so even(m^2 + 5)
qed
"""
SUM = """\
theorem sum: a^2 + b^2 >= twice(a*b)
proof
  a^2 + b^2 = (a - b)^2 + 2a*b
    >= 2a*b
    = twice(a*b)
qed
"""
LAW = "theorem law: ~(p & q) === ~p | ~q\nproof\n  ~(p & q) === ~p | ~q\nqed\n"
SLIP = SQUARE.replace("2k^2 + 2k", "2k^2 + k")
HELPER, HELPED = SQUARE.replace("theorem square", "lemma helper"), FIVE.replace("by square", "by helper")
BY_A_LATER_LEMMA = """\
lemma mine: odd(n) -> even(n^2 + 1) for n in Z
proof
  assume odd(n)
  so odd(n^2)    by later
  take j in Z with n^2 = 2j + 1
  so even(n^2 + 1)
qed
theorem square: odd(n) -> odd(n^2) for n in Z
proof
  assume odd(n)
  so even(n^2 + 1)    by mine
  take j in Z with n^2 + 1 = 2j
  n^2 = 2(j - 1) + 1
  so odd(n^2)
qed
"""

# Each student's text, the marks for `square`, `five` and `sum`, and a part of a fault.
ANSWERS = {
    "plain": (SQUARE + FIVE + SUM, "3 1.5 2", "no answer"),
    "backwards": (SUM + FIVE + SQUARE, "3 1.5 2", ""),
    "copied": (SHEET + SQUARE.replace("square:", "Square (99 marks):") + SUM, "3 0 2", ""),
    "stray": ("My answers to the sheet\nby Ann Smith\n\n" + SQUARE, "3 0 0", ""),
    "slip": (SLIP + FIVE, "0 0 0", "line 5, wrong"),
    "unproved": (FIVE, "0 0 0", "`square` is not proved"),
    "circle": (SQUARE.replace("  take k in Z with n = 2k + 1\n  n^2 = 2(2k^2 + 2k) + 1\n", "") + FIVE, "0 0 0", "gap"),
    "lemma": (HELPER + HELPED, "0 1.5 0", ""),
    "lemma-last": (HELPED.replace("m in Z\n", "m in Z using helper\n", 1) + HELPER, "0 1.5 0", ""),
    "lemma-slip": (SLIP.replace("theorem square", "lemma helper") + HELPED, "0 0 0", "`helper` is not proved"),
    "lemma-bare": (HELPER.partition("proof")[0] + HELPED, "0 0 0", "`helper` is not proved"),
    "lemma-changed": ("lemma consecutive: false\n" + FIVE.replace("by square", "by consecutive"), "0 0 0", "changes"),
    "statement": (SQUARE.replace("for n in Z", "for n in N") + SUM, "0 0 2", "not the statement on the sheet"),
    "definition": ("let twice(x) = x + x + 0\n" + SQUARE + SUM, "3 0 0", "line 1 changes the sheet's definition"),
    "axiom": (SQUARE + "axiom Mine.all: x = y\n", "0 0 0", "line 8 adds an axiom"),
    "capture": ("let n = 1\n" + SQUARE.partition("proof")[0] + "proof\n  odd(1)\n  so odd(1^2)\nqed\n", "0 0 0", "gap"),
    "own-let": ("let h(x) = 2x^2 + 2x\n" + SQUARE.replace("(2k^2 + 2k)", "h(k)"), "3 0 0", ""),
    "twice": (SLIP + SQUARE + SLIP, "3 0 0", ""),
    "misnamed": (SQUARE.replace("square", "sqare"), "0 0 0", "no answer, but one to `sqare`"),
    "renamed": (SQUARE.replace("square", "q1"), "0 0 0", "a proof without a problem's name: line 1"),
    "nameless": (SUM + SQUARE.replace(" square", ""), "0 0 2", "a proof without a problem's name: line 7"),
    "no-proof-word": (SQUARE.replace("proof\n", "") + SUM, "0 0 2", "put `proof` on a line"),
    "no-qed": (SQUARE.replace("qed\n", "") + SUM, "0 0 2", "no end"),
    "not-copied": ("theorem square:\n" + SQUARE.partition("\n")[2] + "theorem five:\n", "3 0 0", "no answer"),
    "lemma-unnamed": (HELPER + FIVE.replace("by square", ""), "0 1.5 0", ""),
    "later-lemma": (BY_A_LATER_LEMMA, "0 0 0", "`mine` is not proved"),
    "one-step": (LAW, "0 0 0", "line 3, gap"),
    "one-step-lemma": ("lemma mine: ~(p & q) === ~p | ~q\n" + LAW.replace("\nqed", "  by mine\nqed"), "0 0 0", "gap"),
    "empty": ("", "0 0 0", "no answer"),
}
MARKUP = "<img src=x onerror=alert(1)> $x$"


def saved(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def command(folder, *options):
    return ["mark", "--sheet", str(folder / "sheet.proof"), str(folder / "answers"), *map(str, options)]


def rows_in(file):
    with open(file, encoding="utf-8", newline="") as lines:
        return {row["student"]: row for row in csv.DictReader(lines)}


def marks_in(row):
    return " ".join(row[name] for name in ("square", "five", "sum"))


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """One class, as messy as can be."""
    folder = saved(tmp_path_factory.mktemp("class"), {"sheet.proof": SHEET, "solutions.proof": SQUARE + "# secret"})
    answers = saved(folder / "answers", {f"{name}.proof": text for name, (text, _, _) in ANSWERS.items()})
    clutter = [".DS_Store", "__MACOSX/._a", "plain.proof~", "#plain.proof#", "~$plain.docx", "Thumbs.db", "a/.git/b"]
    saved(answers, dict.fromkeys(clutter, SQUARE))
    saved(answers, {"a/1.proof": FIVE, "a/more/2.txt": SQUARE, "a/scan.pdf": "%PDF-", "b.proof": SUM, "b.html": SQUARE})
    saved(answers, {"windows.txt": SQUARE.replace("\n", "\r\n").encode("utf-16"), "latin.txt": b"# caf\xe9\n"})
    saved(answers, {"huge.proof": SQUARE + "#" * 200_000, "=1+1.proof": "", '@a, "b"\n.proof': "", "c/-1.txt": SLIP})
    saved(answers, {f"{MARKUP}.proof": f"# {MARKUP}\n", os.fsdecode(b"caf\xe9.proof"): ""})
    (answers / "link.proof").symlink_to(folder / "solutions.proof")
    (answers / "loop").symlink_to(answers)
    os.mkfifo(answers / "pipe.proof")
    assert main(command(folder, "--csv", folder / "marks.csv", "--feedback", folder / "returned", "--jobs", 2)) == 0
    return folder


@pytest.mark.parametrize("student", ANSWERS)
def test_what_an_answer_earns(marked, student):
    row, (_, marks, fault) = rows_in(marked / "marks.csv")[student], ANSWERS[student]
    assert (marks_in(row), row["law"], float(row["total"])) == (marks, "0", sum(map(float, marks.split()))), row
    assert fault in " ".join(row.values())
    assert all((row[name] == "0") == bool(row[f"{name} fault"]) for name in ("square", "five", "sum"))


def test_the_columns(marked):
    header = "student,square,square fault,five,five fault,sum,sum fault,law,law fault,total\n"
    assert (marked / "marks.csv").read_text().startswith(header)


def test_who_is_a_student(marked):
    rows = rows_in(marked / "marks.csv")
    totals = {name: row["total"] for name, row in rows.items() if name not in ANSWERS}
    nothing = ["c", "latin", "huge", "link", "loop", "pipe", "'=1+1", '\'@a, "b"', MARKUP, "caf\ufffd"]
    assert totals == {"a": "4.5", "b.proof": "2", "b.html": "3", "windows": "3"} | dict.fromkeys(nothing, "0")
    causes = {"latin": "not UTF-8", "huge": "200,000 bytes", "link": "a link", "pipe": "not an ordinary file"}
    assert all(cause in rows[name]["square fault"] for name, cause in causes.items())
    assert rows["c"]["square fault"].startswith("'-1.txt, line 5")


def test_feedback(marked):
    returned = marked / "returned"
    assert re.search(r"5  wrong +n\^2 = 2\(2k\^2 \+ k\) \+ 1\n +This fails", (returned / "slip.proof").read_text())
    stray = (returned / "stray.proof").read_text()
    assert (stray.count(" error "), stray.count("outside any proof")) == (2, 1)
    assert re.search(r"7  ok +qed", (returned / "a/more/2.txt").read_text())
    assert all(
        part in (returned / "a.html").read_text() for part in ("Week 3", "4.5 of 7.5", "a/1.proof", "a PDF document")
    )
    assert (returned / "b.html").read_text().startswith("Marked by prover")
    assert sum(file.read_text().startswith("<!DOCTYPE") for file in returned.glob("*.html")) == len(ANSWERS) + 14
    page = (returned / f"{MARKUP}.html").read_text()
    assert ("<img" in page, unescape(page).count(MARKUP)) == (False, 3)
    texts = [file.read_text() for file in returned.rglob("*") if file.is_file()]
    assert not any("secret" in text or str(marked) in text for text in texts)


@pytest.fixture
def small(tmp_path):
    return saved(tmp_path, {"sheet.proof": SHEET, "answers/one.proof": SQUARE + FIVE + SUM, "answers/two.proof": SUM})


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("theorem a: p | ~p\ntheorem b: p -> q", "`b` is false at p = True, q = False (line 2"),
        ("lemma a: p & q\ntheorem b: p | ~p", "`a` is false"),
        ("theorem a: p | ~p\ntheorem a: q | ~q", "used twice"),
        ("theorem a: p |", "line 1"),
        ("lemma a: p | ~p", "no problems"),
        ("theorem total: p | ~p", "for a column"),
    ],
)
def test_a_bad_sheet_is_refused(cli, small, sheet, cause):
    status, _, error = cli(*command(saved(small, {"sheet.proof": sheet}), "--csv", small / "marks.csv"))
    assert (status, cause in error, (small / "marks.csv").exists()) == (2, True, False), error


def test_a_lemma_that_is_not_proved_is_not_free(cli, small, monkeypatch):
    monkeypatch.setattr("prover.script.classes.setting.DEFAULT_SECONDS", 0.3)
    sheet = "lemma hard: a^5 + b^5 != c^5 for a in N, b in N, c in N, a*b > 0\ntheorem b: p | ~p"
    status, _, error = cli(*command(saved(small, {"sheet.proof": sheet}), "--timeout", 0.3))
    assert (status, "`hard` was not proved and checked" in error) == (2, True)


@pytest.mark.parametrize(
    ("option", "target"),
    [
        ("--csv", "answers/empty.proof"),
        ("--csv", "sheet.proof"),
        ("--csv", "register.csv"),
        ("--gradescope", "answers/results.json"),
        ("--feedback", "answers"),
        ("--feedback", "answers/returned"),
        ("--feedback", "last-week"),
        ("--feedback", "linked"),
        ("--feedback", "register.csv"),
    ],
)
def test_outputs_replace_nothing_of_the_users(cli, small, option, target):
    saved(small, {"answers/empty.proof": "", "register.csv": "student,email\n", "last-week/one.proof": SQUARE})
    saved(small, {"sheet.proof": "theorem a: p | ~p"})
    (small / "linked").mkdir()
    (small / "linked/one.html").symlink_to(small / "answers/empty.proof")
    before = {file: file.is_file() and file.read_bytes() for file in small.rglob("*")}
    status, _, error = cli(*command(small, option, small / target))
    assert (status, error.startswith("error: cannot write")) == (2, True)
    assert {file: file.is_file() and file.read_bytes() for file in small.rglob("*")} == before


def test_a_rerun_replaces_its_outputs_and_a_long_name_costs_only_its_page(cli, marked, tmp_path):
    saved(tmp_path, {"sheet.proof": "theorem a: p | ~p", "answers/slip.proof": "", f"answers/{'a' * 253}": ""})
    earlier = {name: (marked / name).read_text() for name in ("marks.csv", "returned/slip.proof", "returned/slip.html")}
    saved(tmp_path, earlier)
    status, _, error = cli(*command(tmp_path, "--csv", tmp_path / "marks.csv", "--feedback", tmp_path / "returned"))
    assert (status, "too long" in error) == (2, True)
    assert all(
        "no answer" in (tmp_path / name).read_text() and "five" not in (tmp_path / name).read_text() for name in earlier
    )


@pytest.mark.parametrize(
    ("stop", "cause"), [(signal.SIGSTOP, "time ran out"), pytest.param(signal.SIGKILL, "died", marks=pytest.mark.slow)]
)
def test_a_hang_or_a_death_costs_one_proof_and_those_that_cite_it(cli, small, monkeypatch, stop, cause):
    call = Child.call

    def stopping(child, function, args, budget):
        if function.endswith(":mark_attempt") and args[1].name == "square":
            child._process.send_signal(stop)
            budget = Budget(0.1)
        return call(child, function, args, budget)

    monkeypatch.setattr(Child, "call", stopping)
    assert cli(*command(small, "--csv", small / "marks.csv"))[0] == 3
    rows = rows_in(small / "marks.csv")
    assert [(marks_in(row), row["total"]) for row in rows.values()] == [("  2", "2"), ("0 0 2", "2")]
    assert cause in rows["one"]["square fault"]


def test_out_of_time_is_blank_for_gradescope_too(cli, small):
    status, out, _ = cli(*command(small, "--gradescope", small / "results.json", "--timeout", 1e-6, "--json"))
    assert (status, json.loads(out)["problems"]["square"]["marks"]) == (3, None)
    tests = json.loads((small / "results.json").read_text())["tests"]
    assert [test.get("score") for test in tests] == [None, None, None, 0]


def test_gradescope(cli, tmp_path):
    results = tmp_path / "results.json"
    assert (
        cli("mark", "--sheet", EXAMPLE / "sheet.proof", EXAMPLE / "answers/student-3", "--gradescope", results)[0] == 0
    )
    found = json.loads(results.read_text())
    tests = [(test["name"], test["score"], test["max_score"], test["status"]) for test in found["tests"]]
    assert tests == [("squares", 0, 3, "failed"), ("eights", 0, 4, "failed"), ("hanoi", 3, 3, "passed")]
    assert (found["score"], "proof by induction on n" in found["output"]) == (3, True)


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_run_keeps_the_old_table_and_the_feedback_so_far(small, stop):
    old = "student,a,a fault,total\n"
    saved(small, {"marks.csv": old} | {f"answers/s{number}.proof": SLIP * 5 for number in range(200)})
    arguments = command(small, "--csv", small / "marks.csv", "--feedback", small / "returned", "--jobs", 2)
    with subprocess.Popen([sys.executable, "-m", "prover", *arguments], stderr=subprocess.PIPE, text=True) as run:
        while run.poll() is None and not (small / "returned/one.html").exists():
            time.sleep(0.05)
        run.send_signal(stop)
        assert (run.wait(10), run.stderr.read().count("\n")) == (128 + stop, 1)
    assert (small / "marks.csv").read_text() == old
    assert "6.5 of 7.5" in (small / "returned/one.proof").read_text()
    assert not list(small.rglob("*.part"))


def test_a_problem_that_only_unfolds_a_definition_can_be_solved(cli, tmp_path):
    problem = "theorem sum: twice(a) + twice(b) = twice(a + b)\n"
    chain = "proof\n  twice(a) + twice(b) = 2a + 2b\n    = 2(a + b)\n    = twice(a + b)\nqed\n"
    at_once = "proof\n  twice(a) + twice(b) = twice(a + b)\nqed\n"
    answers = {"answers/chain.proof": problem + chain, "answers/hasty.proof": problem + at_once}
    saved(tmp_path, {"sheet.proof": f"let twice(x) = 2x\n{problem}", **answers})
    cli(*command(tmp_path, "--csv", tmp_path / "marks.csv"))
    assert [row["total"] for row in rows_in(tmp_path / "marks.csv").values()] == ["1", "0"]


def test_a_page_has_the_title_that_the_sheet_has_as_a_report(cli, tmp_path):
    sheet, answer = tmp_path / "sheet.proof", tmp_path / "ann.proof"
    sheet.write_text("# -----\n# Week 3\n# -----\n\ntheorem same: p -> p\n")
    answer.write_text("theorem same:\nproof\n  assume p\n  so p\nqed\n")
    cli("mark", "--sheet", str(sheet), str(answer), "--feedback", str(tmp_path / "back"))
    assert "<title>Marks: Week 3</title>" in (tmp_path / "back" / "ann.html").read_text("utf-8")
