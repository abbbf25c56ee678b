"""Sheets for a class: the questions alone, and with their answers."""

import re
import subprocess
from html import unescape
from pathlib import Path

import pytest

WEEK3 = Path(__file__).parents[2] / "examples/sheets/week3.proof"
MIXED = """\
# Sheet $n^2$
# Due on Friday.
lemma small: n^2 >= n

# A private note.

# The towers.
let t(0) = 0; let t(n) = 2*t(n-1) + 1
prove first: t(n) >= 0
discover t(n)
refute euler: prime(n^2 + n + 41)
prove false_one: 2^n > n^2
theorem half (1.5 marks): p -> p
proof
  assume p  # a secret
  hence p
qed
theorem plain: n^2 + 1 > n using small
"""


@pytest.fixture
def report(cli, tmp_path):
    """Runs a script. Gives the exit status, the terminal's text, and the words of the page if there is one."""

    def run(script, *options):
        (file := tmp_path / "sheet.proof").write_text(script, "utf-8")
        (page := tmp_path / "page.html").unlink(missing_ok=True)
        status, out, error = cli("run", file, "--html", page, *options)
        return status, out + error, words_of(page) if page.exists() else None

    return run


def words_of(page):
    return " ".join(unescape(re.sub("<[^>]*>", "", page.read_text("utf-8").partition("</head>")[2])).split())


def test_questions_give_nothing_away(report):
    status, out, words = report(MIXED, "--questions")
    assert (status != 0, "refuted" in out) == (True, True)
    assert words == (
        "Sheet n2 Due on Friday. The natural numbers start at 0."
        " Lemma (small). For every natural number n, we have n2≥n. You may use this without proof."
        " The towers. Let t(0) = 0, and from there on t(n) = 2⋅t(n−1)+1."
        " 1. (first) Prove that, for every natural number n, we have t(n)≥0."
        " 2. Find a closed form of t(n) for every natural number n, and prove it."
        " 3. (euler) Disprove the claim that, for every natural number n, n2+n+41 is prime."
        " 4. (false_one) Prove that, for every natural number n, we have 2n>n2."
        " 5. (half) Prove that, for every proposition p, we have p→p. [1.5 marks]"
        " 6. (plain) Prove that, for every natural number n, we have n2+1>n. You may use (small). [1 mark]"
        " Total: 2.5 marks"
    )


@pytest.mark.slow
@pytest.mark.parametrize("options", [[], ["--questions"]])
def test_jobs_change_nothing(report, options):
    assert report(MIXED, "--jobs", 2, *options)[::2] == report(MIXED, *options)[::2]


def test_answers_follow_one_statement_of_the_question(report):
    words = report("prove growth: 2^n >= n^2 for n >= 4\nrefute A = B")[2]
    assert "sheet.proof The natural numbers start at 0. 1. (growth) Prove that, for every natural number n" in words
    assert "with n≥4, we have 2n≥n2. proved" in words
    assert "2. Disprove the claim that, for all sets A, B, we have A=B. refuted" in words
    assert not re.search(r"reading|2\^n >= n\^2|#|Total", words)


@pytest.mark.parametrize("options", [[], ["--questions"]])
def test_a_warning_is_kept(report, options):
    assert report("x in R -> x in R", *options)[2].count("`R` is read as any set") == 1


def test_a_statement_too_large_to_typeset_is_given_whole(report):
    number = "123456789" * 9
    assert f"1. Prove that: n + {number} > 0 for n in N" in report(f"n + {number} > 0", "--questions")[2]


def test_questions_need_a_file(cli):
    status, out, error = cli("run", WEEK3, "--questions")
    assert (status, out, "--html FILE" in error) == (2, "", True)


def test_a_sheet_with_an_error_is_not_handed_out(report):
    status, out, words = report("let a = 1 +\ntheorem one: a > 0", "--questions")
    assert (status, "the questions were not written" in out, words) == (2, True, None)


def test_several_scripts_keep_their_openings_and_their_own_definitions(cli, tmp_path):
    for name, value in ("a", 1), ("b", 2):
        (tmp_path / name).write_text(f"# Part {name}\nlet c = x + {value}\nc > x\nc >= x")
    cli("run", tmp_path / "a", tmp_path / "b", "--questions", "--html", tmp_path / "page.html")
    found = re.findall(r"Part \w|Let c = x\+\d|\d\. Prove", words_of(tmp_path / "page.html"))
    assert found == ["Part a", "Let c = x+1", "1. Prove", "2. Prove", "Part b", "Let c = x+2", "3. Prove", "4. Prove"]


def test_one_claim_keeps_its_comments(cli, tmp_path):
    cli("prove", "# Squares\n\nx^2 >= 0  # of any $x$", "--html", tmp_path / "page.html")
    assert words_of(tmp_path / "page.html").startswith("Squares of any x Claim. For every real number x, we have x2≥0.")


def pages_of(tool, document):
    command = [tool("pdflatex"), "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", document.name]
    subprocess.run(command, cwd=document.parent, capture_output=True, check=True, timeout=120)
    text = subprocess.check_output([tool("pdftotext"), "-layout", document.with_suffix(".pdf"), "-"], text=True)
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]


def test_twelve_questions_fill_one_page(cli, tool, tmp_path):
    assert cli("run", WEEK3, "--questions", "--latex", tmp_path / "sheet.tex")[0] == 0
    (page,) = pages_of(tool, tmp_path / "sheet.tex")
    assert page.startswith("Introduction to proof: problem sheet 3")
    assert (page.count("Prove that"), "Total: 37 marks" in page, "proved" in page) == (12, True, False)


def test_tex_between_dollars_stays_text(report, tool, tmp_path):
    hostile = [r"\input{x}", r"}\end{document}", "<script>x</script>"]
    comment = "# " + " ".join(f"${text}$" for text in hostile)
    words = report(f"{comment}\n{comment}\n\n{comment}\np | ~p", "--questions", "--latex", tmp_path / "sheet.tex")[2]
    (page,) = pages_of(tool, tmp_path / "sheet.tex")
    assert [shown.count(text) for text in hostile for shown in (words, page)] == [3] * 6
