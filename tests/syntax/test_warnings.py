"""A doubtful reading gets a warning with the text for the other one, and ordinary statements get none."""

import json
from pathlib import Path

import pytest

import prover
from prover.syntax import read_statement

CHAIN = "a = b => a + b = b => 2b = b"


@pytest.mark.parametrize(
    ("text", "other"),
    [
        (CHAIN, "(a = b => a + b = b) & (a + b = b => 2b = b)"),
        ("x in A <=> x in A & x in A => x in A", "(x in A <=> x in A & x in A) & (x in A & x in A => x in A)"),
        ("a | b ∧ b | c → a | c", "a divides b ∧ b divides c → a divides c"),
        ("a|b implies b|a", "a divides b implies b divides a"),
        ("let c = a | b → b; c", "let c = a divides b → b"),
        ("a|x|y > 0", "a*|x|y > 0"),
        ("D & E | F", "D & E | F1"),
        ("T → S, S ⊢ T", "T1 → S, S ⊢ T1"),
        ("U subset V", "U1 subset V"),
        ("n2^(n-1) >= 0", "n*2^(n-1) >= 0"),
        ("(x+1)^2 = x2 + 2x + 1", "x^2"),
        ("3x4 = 12", "3*4 = 12"),
        ("a_1b_1 = 0", "a_1*b_1 = 0"),
        ("F_n >= 0", "fib(n) >= 0"),
        ("a(n) = a + n*d", "let a(n) = ..."),
        ("AvB -> C", "(A or B) -> C"),
        ("notp | p", "(not p) | p"),
        ("AB subset A", "(A intersect B) subset A"),
        (r"A ∪ \phi = A", "A ∪ {} = A"),
        ("A ∩ A' = emptyset", "A ∩ A' = {}"),
        ("p | ~p === ture", "p | ~p === true"),
        ("A x B = C", "A cross B"),
        (r"\mathcal{A} = A", "A1"),
        ("N subset Z", "for x in Z"),
        ("exists x in R: x in R", "for x in R"),
        ("P ⊆ ℚ", "for x in Q"),
        ("17 = 2 mod 5", "17 = 2 (mod 5)"),
        ("a != b mod m", "a != b (mod m)"),
        ("2^4 = 21 ≡ 1 (mod 5)", "a = b & b ≡ c (mod m)"),
        ("a*b*c < 1 for 0 < a, b, c < 1", "0 < a < 1, 0 < b < 1, 0 < c < 1"),
        ("1 <= i, j <= n |- i*j <= n^2", "1 <= i <= n, 1 <= j <= n"),
        (r"\prod_{i=1}^n i \cdot \prod_{j=1}^n j > 0", r"(\prod_{i=1}^n i) \cdot \prod_{j=1}^n j > 0"),
        (r"\sum_{i=0}^n-1 i >= 0", r"\sum_{i=0}^{n-1} i >= 0"),
        ("And(x in A, x in B) -> x in A", "(x in A and x in B) -> x in A"),
        ("|{A ∪ B}| = 1", r"|\{A ∪ B\}| = 1"),
        ("[x] <= x", "floor(x)"),
        ("√x² = |x|", "√(x²)"),
        ("p <- q", "q -> p"),
        ("p -> q ≢ q -> p", "p -> q === q -> p"),
        (r"A = B \\ B = C", "A = B & B = C"),
        ("let D(x) = x > 0; D(a) -> b = b", "D(a) -> (b = b)"),
        ("2 divides floor(x)", "for x in R"),
        ("sum(1, i=1..abs(a)) = a", "for a in Z"),
        ("a^2 + b^2 = c^2 → 2 | a ∨ 2 | b", "for c in Z"),
        ("i >= 0 and i < n", "for i in Z"),
        ("n^3 >= 0 for n >= -5", "for n in Z"),
        ("k^2 <= n^2 for -n <= k <= n", "for k in Z"),
        ("abs(n) = n", "for n in Z"),
        ("n notin {-1, 1}", "for n in Z"),
        ("k is irrational -> k = 0", "for k in R"),
        ("exists n: n < 0", "n in Z"),
        ("exists k: 2k = -4", "k in Z"),
        ("n >= 7 -> exists a, b >= 0: n = 3a + 5b", "a in Z"),
        ("given f: Z -> Z; (forall n: f(n) = 0) -> f(-1) = 0", "n in Z"),
        ("given f: R -> R; f(x + y) = f(x) + f(y) |- f(0) = 0", "(forall x, y: ...)"),
        ("P(x) -> Q(x), P(a) |- Q(a)", "(forall x: ...)"),
        ("sum(a_i, i=1..n) >= 0 for a_i >= 0", "(forall i: ...)"),
        ("(exists k in Z: n = 2k) -> n^2 = 4k^2", "(exists k in Z: n = 2k)"),
        ("∀x∈ℝ (x > 0) ∨ (x ≤ 0)", "∀x∈ℝ (x > 0)"),
        ("x^2 >= a for x > 0 -> a <= 0", "(forall x in A: p) -> q"),
        ("F_{10} = 55", "fib(10) = 55"),
        ("let a_t = 2t; a_3 = 6", "let a(t) = ..."),
    ],
)
def test_a_warning_gives_the_other_reading(text, other):
    assert f"`{other}`" in " ".join(read_statement(text).warnings)


def test_an_indented_statement():
    assert "indented" in read_statement("x^2 >= 0\n  y^2 >= 0").warnings[0]


@pytest.mark.parametrize("text", ["x > 2, x < 1 |- x = 7", "n = 7 for n < 0, n > 2", "p, ~p |- q", "A != A |- A = B"])
def test_hypotheses_that_cannot_all_hold(text):
    result = prover.prove(text)
    assert (result.verdict, "cannot all hold" in result.warnings[-1]) == ("proved", True)


@pytest.mark.parametrize(
    "text",
    [
        *("p -> q -> p", "x > 0 -> (y > 0 -> x*y > 0)", "p | ¬p", "P | Q → Q", "a | b -> b | a", "p & T === p"),
        *("x = 0 | x = 1 → x < 2", "2|n & 3|n -> 6|n", "tree | ~tree", "fork & candy -> fork", "x0 + x1 + x2 >= x"),
        *("P ⊆ Q & Q ⊆ R -> P ⊆ R", "X ∪ Y ∪ Z = Z", "2 = 17 mod 5", "17 mod 5 = 2", "a mod m = (a + m) mod m"),
        *(
            "a < 1 for 0 < a, 0 < b, a < 1, b < 1",
            "k <= n for 0 <= k, k <= n",
            "n >= 0 -> 2^n > n",
            "2^n > n for n >= 0",
        ),
        *(r"\sum_{i=1}^n i \sum_{j=1}^i j >= 0", r"{A \cup B}^c = \overline{A \cup B}", "[n(n+1)/2]^2 >= 0"),
        *("2 divides n -> (-x)^n = x^n", "2 divides floor(x) for x in R", "p, ~p |- false", "x > 2 |- x > 1"),
        *("P(x) -> exists y: P(y)", "given f: R -> R; f(x) = f(y) & x < y -> ~injective(f)"),
    ],
)
def test_ordinary_text_gets_none(text):
    assert prover.prove(text).warnings == []


@pytest.mark.slow
def test_the_cases_get_almost_none():
    files = (Path(__file__).parents[1] / "cases").glob("*.jsonl")
    cases = [json.loads(line) for file in files for line in file.read_text("utf-8").splitlines()]
    texts = [case["statement"] for case in cases if case.get("verdict") in ("proved", "refuted")]
    warned = [text for text in texts if read_statement(text).warnings]
    assert len(warned) <= len(texts) / 100, warned


def test_a_warning_stands_above_the_verdict_and_changes_no_status(cli, tmp_path):
    files = {name: tmp_path / f"a.{name}" for name in ("html", "latex", "lean", "certificate")}
    status, out, _ = cli("prove", CHAIN, *(word for name, file in files.items() for word in (f"--{name}", file)))
    assert status == 0
    for text in out, files["html"].read_text("utf-8"), files["latex"].read_text("utf-8"):
        assert text.index("A chain of arrows") < text.index("checked by the kernel")
    assert "A chain of arrows" in files["lean"].read_text("utf-8")
    assert json.loads(cli("check", files["certificate"], "--json")[1])["warnings"] == prover.prove(CHAIN).warnings


@pytest.mark.parametrize(
    "command",
    [
        *(["table", "D & F"], ["anf", "D & F"], ["simplify", "D & F"], ["venn", "A ∪ φ"]),
        *(["discover", "sum(1, i=1..abs(a))"], ["export", "D & F", "--to", "dimacs"]),
    ],
    ids=lambda command: command[0],
)
def test_every_command_that_reads_text_warns(cli, command):
    (warning,) = json.loads(cli(*command, "--json")[1])["warnings"]
    assert f"warning: {warning}" in "".join(cli(*command)[1:])


def test_warnings_come_back_from_other_processes(cli, tmp_path):
    (script := tmp_path / "a.proof").write_text("p, ~p |- q\n")
    out = cli("run", script, "--jobs", 2, "--json", "--html", tmp_path / "a.html")[1]
    assert "cannot all hold" in json.loads(out)["warnings"][0]
    assert "cannot all hold" in (tmp_path / "a.html").read_text("utf-8")
