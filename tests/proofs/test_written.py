"""The prover's own proofs: `written`, and the explanation that is made of it."""

import json
import re
from pathlib import Path
from random import Random

import pytest

import prover
from prover.algebra.boolean.named_laws import LOGIC_LAWS, SET_LAWS
from prover.base.budget import Budget
from prover.proofs import telling
from prover.render.text import text_of
from prover.syntax import show
from prover.syntax.written.script import theorems_in
from tests.marking.pile import pile
from tests.oracles import logic, seeds

SECONDS = 120
TEXTBOOK = {"logic", "sets", "polynomial", "divisibility", "recurrence", "number-theory"}
TEXTBOOK |= {"quantifiers", "functions", "relations"}
LAWS = [law for law in (*LOGIC_LAWS, *SET_LAWS) if "definition" not in law.name]
BINOMIAL_THEOREM = "(a+b)^n = sum(binomial(n, k)*a^k*b^(n-k), k=0..n)"


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


def told(text, **options):
    return " ".join(prover.prove(text, timeout=SECONDS, **options).explain().split())


def assert_flawless(result):
    marking = prover.mark(result.written, timeout=SECONDS)
    assert (marking.verdict, marking.reading) == ("proved", result.reading), result.written


@pytest.mark.parametrize(
    ("statement", "heart"),
    [
        ("a divides b & b divides c -> a divides c", "Since a divides b, there is an integer k such that b = a*k."),
        ("even(n^2) -> even(n) for n in Z", "We prove the contrapositive. Assume that n is odd."),
        ("3 divides n^3 + 2n", "Case 2: n mod 3 = 1."),
        ("7 divides 8^n - 1", "= 8(8^n - 1) + 7"),
        ("x^2 + x + 1 > 0", "= (x + 1/2)^2 + 3/4"),
        ("x^2 + y^2 >= 2x*y", "= (x - y)^2"),
        ("x^2 - 5x + 6 = 0 -> x = 2 or x = 3", "By the zero product law"),
        ("2^n > n^2 for n >= 5", "> 2n^2 [induction hypothesis] >= (n + 1)^2 [algebra, from n = 5 on]"),
        ("A subset B & B subset C -> A subset C", "Take any x in A. Since A subset B, we know that x in B."),
        ("(A union B)' = A' intersect B'", "By the definition of union, x notin A and x notin B."),
        ("A \\ (B \\ C) = (A \\ B) union (A intersect C)", "[definition of difference]"),
        ("~(p | (~p & q)) === ~p & ~q", "[De Morgan's law]"),
        ("p -> q, q -> r, ~r |- ~p", "By modus tollens, q is false."),
        ("p -> q, ~q |- ~p", "Case 1: p is true and q is true."),
        ("~(forall x: P(x)) === exists x: ~P(x)", "Suppose, for a contradiction, that"),
        ("(p + q)^2 = p + q over GF(2)", "This proves the claim."),
        ("exists x in Z: exists y in Z: 9x + 14y = 1", "9*(-3) + 14*2 = 1"),
        ("given f: A -> B; given g: B -> C; injective(g compose f) -> injective(f)", "Take any x and y in A."),
        ("forall n in Z: exists m in Z: m < n", "Taking m = n - 1 shows that"),
        ("A'' = A", "By the definition of complement, x notin A'. By"),
        ("2^n < n! for n >= 4", "> (n + 1)*2^n [induction hypothesis]"),
        slow("exists m in N: forall n in N: n >= m -> 2^n >= n^2", "Taking m = 4 shows that"),
        slow("even(a) & odd(b) -> ~(4 divides a^2 + b^2)", "4 does not divide a^2 + b^2"),
        slow("abs(x*y) = abs(x)*abs(y)", "= x*(-y)"),
        slow("2^(n+1) > n^2 + n", "> 2(n^2 + n) [induction hypothesis]"),
        slow("A cross B = {} <-> A = {} | B = {}", "Conversely, assume that A = {} or B = {}."),
        slow("powerset(A intersect B) = powerset(A) intersect powerset(B)", "Then X subset A."),
        slow(BINOMIAL_THEOREM, "[Pascal's rule]"),
        slow("sum(i^3, i=1..n) = sum(i, i=1..n)^2", "[lemma sum1]"),
        slow("sum(a[i] - a[i - 1], i=1..n) = a[n] - a[0]", "[induction hypothesis]"),
        slow("let a(0) = 2; let a(1) = 5; let a(n) = 5*a(n-1) - 6*a(n-2); a(n) = 2^n + 3^n", "by strong induction"),
        slow("let T(1) = 1; let T(n) = T(floor(n/2)) + 1; T(n) <= n for n >= 1", "By the induction hypothesis"),
        slow("irrational(sqrt(6))", "In lowest terms, there are integers a and b"),
        slow("irrational(1 + sqrt(2))", "sqrt(2) is rational"),
        slow("rational(x) & x != 0 & irrational(y) -> irrational(x*y) for x in R, y in R", "y is rational"),
        slow("gcd(a, b) = 1 & a divides b*c -> a divides c", "By Bézout's identity"),
        slow("gcd(a, -b) = gcd(a, b)", "By mutual divisibility"),
        slow("forall e > 0: exists d > 0: forall x in R: abs(x - 2) < d -> abs(3x - 6) < e", "abs(x - 2) < e/3"),
        slow("let f(x) = (5x + 1)/(x - 2); injective(f, R \\ {2})", "(5x + 1)(y - 2) = (5y + 1)(x - 2)"),
        slow("let f(m, n) = (m + n, m + 2n); bijective(f, Z cross Z, Z cross Z)", "(2x - y, y - x)"),
        slow("given S: relation on A; transitive(S) -> transitive(S^-1)", "(x, z) in S^-1"),
        slow("Union(A[i], i in I)' = Intersection(A[i]', i in I)", "take any i in I"),
    ],
)
def test_the_proof_is_a_textbooks(statement, heart):
    result = prover.prove(statement, timeout=SECONDS)
    assert_flawless(result)
    assert heart.lower() in " ".join(result.explain().split()).lower(), result.explain()


@pytest.mark.slow
@pytest.mark.parametrize("law", LAWS, ids=lambda law: f"{show(law.left)} = {show(law.right)}")
def test_no_law_is_proved_by_citing_it(law):
    sign = "=" if law in SET_LAWS else "==="
    assert law.name not in told(f"({show(law.left)}) {sign} ({show(law.right)})")


@pytest.mark.parametrize("seed", seeds(3))
def test_every_small_tautology_has_a_flawless_proof(seed):
    random, found = Random(seed), 0
    while found < 4:
        text, value = logic.proposition(random, "pqr", 3)
        if all(map(value, logic.rows("pqr"))):
            assert_flawless(prover.prove(text, timeout=SECONDS))
            found += 1


@pytest.mark.slow
@pytest.mark.parametrize("file", ["logic", "numbers", "families", "course_exercises"])
def test_most_textbook_cases_have_a_short_proof(file):
    lines = (Path(__file__).parents[1] / f"cases/{file}.jsonl").read_text("utf-8").splitlines()
    cases = [case for case in map(json.loads, lines) if case.get("verdict") == "proved" and case["area"] in TEXTBOOK]
    results = [prover.prove(case["statement"], timeout=SECONDS) for case in cases]
    short = [result for result in results if result.written and result.written.count("\n") <= 40]
    for result in short:
        assert_flawless(result)
    assert len(short) >= 0.7 * len(cases)


@pytest.mark.parametrize("statement", ["p -> q", "x^2 > x", "value(nim(1)) = X", "in fano: exists point P: true"])
def test_there_is_none_for_a_false_statement_a_game_or_a_geometry(statement):
    assert prover.prove(statement).written is None


@pytest.mark.slow
def test_a_sum_of_roots_has_no_polynomial_to_cite():
    result = prover.prove("sum(1/(sqrt(i) + sqrt(i+1)), i=1..n) = sqrt(n+1) - 1", timeout=SECONDS)
    assert "fault" not in result.explain()


def test_a_users_own_proof_is_the_one_that_is_told():
    earlier = "theorem first: p | ~p\nproof\n  p | ~p\nqed\n"
    own = "theorem t: x^2 + 2 > 0\nproof\n  x^2 + 2 > x^2\n    >= 0\nqed\n"
    result = prover.prove(earlier + own)
    assert result.written == own
    assert (">  x^2" in result.explain(), "first" in result.explain()) == (True, False)


@pytest.mark.slow
def test_students_proofs_of_every_form_can_be_told():
    for work in pile("flawless.txt"):
        if theorems := list(theorems_in(work.text, Budget())) if "qed" in work.text else []:
            assert text_of(telling.told(theorems, {})).rstrip().endswith("."), work.name


def both_explanations(statement):
    """From the written proof, and from the evidence as if there were none."""
    result = prover.prove(statement, timeout=SECONDS)
    written = result.explain()
    result._written_proof = None
    return written, result.explain()


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        ("floor(x) <= x", "square|negative"),
        ("x/x = 1 for x != 0", "neighbours|simplify"),
        ("4 divides n^2 for n = 6", "Modulo|quotient"),
        ("a divides b & b divides c -> a divides c", "combination"),
    ],
)
def test_an_explanation_gives_no_reason_that_the_proof_did_not_use(statement, reason):
    assert not any(re.search(reason, explanation) for explanation in both_explanations(statement))


def test_a_completed_square_is_told():
    written, of_the_evidence = both_explanations("x^2 + y^2 >= 2x*y")
    assert "(x - y)^2" in written
    assert "Complete a square" in of_the_evidence


def test_an_assumption_is_stated_once():
    written, of_the_evidence = both_explanations("A subset B & B subset C -> A subset C")
    assert written.count("A subset B and B subset C") == 1
    assert "Assume A subset B & B subset C.\n" in of_the_evidence


def test_only_converses_are_called_so():
    assert "Conversely" in told("A subset B <-> A union B = B")
    assert "Conversely" not in told("given S: relation on A; S = S^-1 -> symmetric(S) & symmetric(S^-1)")


def test_one_proof_is_shown_and_the_others_on_request(cli):
    law, titles = (
        "~(p | (~p & q)) === ~p & ~q",
        ["Proof", "By truth table", "By polynomials over GF(2)", "By named laws"],
    )

    def shown(*options):
        return [line for line in cli("prove", law, *options)[1].splitlines() if line in titles]

    assert shown("--explain") == titles[:1]
    assert shown("--explain", "--method", "table") == titles[1:2]
    assert shown("--explain", "--method", "gf2") == titles[2:3]
    assert shown("--by", "table", "--by", "gf2", "--by", "laws") == titles[1:]


def test_a_view_that_does_not_fit_says_so():
    result = prover.prove("x^2 >= 0")
    assert "No argument by a table" in result.explain(by="table")
    assert "table" not in result.explain()
    with pytest.raises(prover.InputError, match="no proof by `venn`"):
        result.explain(by="venn")


def test_the_command_prints_only_the_script(cli, tmp_path):
    status, script, error = cli("prove", "odd(n) -> odd(n^2)", "--written")
    (tmp_path / "own.proof").write_text(script)
    assert (status, error, cli("mark", tmp_path / "own.proof")[0]) == (0, "", 0)
    assert json.loads(cli("prove", "odd(n) -> odd(n^2)", "--written", "--json")[1])["written"] == script
    assert "written" not in json.loads(cli("prove", "odd(n) -> odd(n^2)", "--json")[1])


@pytest.mark.parametrize(
    ("statement", "status", "words"), [("p -> q", 1, "counterexample"), ("value(nim(1)) = X", 0, "No written proof")]
)
def test_without_a_script_the_answer_goes_to_standard_error(cli, statement, status, words):
    found, out, error = cli("prove", statement, "--written")
    assert (found, out, words in error) == (status, "", True)


def test_the_reports_have_the_sentences(cli, tmp_path):
    page, document = tmp_path / "proof.html", tmp_path / "proof.tex"
    cli("prove", "a divides b & b divides c -> a divides c", "--html", page, "--latex", document)
    assert all("there is an integer" in file.read_text() for file in (page, document))
    assert re.search(r"a\W*(left\W*)?\(\W*j", document.read_text())
