"""Written proofs as hints for `prove` and `run`."""

import json

import pytest

import prover
from prover.base.budget import SECOND, Budget
from prover.deciding.pipeline import decide
from prover.syntax import read_statement
from tests.marking.pile import faults_of, pile

PELL = "exists a, b in Z: a^2 - 61b^2 = 1 and b > 0"
SQUARES = "exists x, y in Z: x^2 + y^2 = (a^2 + b^2)(c^2 + d^2) for a in Z, b in Z, c in Z, d in Z"
HINTS = {
    PELL: "1766319049^2 - 61*226153980^2 = 1",
    SQUARES: "(a*c - b*d)^2 + (a*d + b*c)^2 = (a^2 + b^2)(c^2 + d^2)",
}


def script(claim, *lines, heading="proof"):
    return "\n".join([f"theorem t: {claim}", heading, *(f"  {line}" for line in lines), "qed"])


@pytest.mark.slow
@pytest.mark.parametrize("claim", HINTS)
def test_the_search_alone_does_not_find_these(claim):
    assert decide(read_statement(claim), Budget(None).share(work=SECOND), strict=True).verdict == "unknown"


@pytest.mark.parametrize("claim", HINTS)
def test_a_hint_gives_one_certificate(claim):
    result = prover.prove(script(claim, HINTS[claim]))
    assert (result.verdict, result.checked, result.method) == ("proved", True, "its written proof")
    check = prover.check(json.loads(json.dumps(result.certificate)))
    assert (check.accepted, check.verdict, check.reading) == (True, "proved", result.reading)


def test_run_follows_the_proof(cli, tmp_path):
    (tmp_path / "pell.proof").write_text(script(PELL, HINTS[PELL]))
    status, out, _ = cli("run", tmp_path / "pell.proof", "--strict")
    assert status == 0
    assert "proved by its written proof; checked by the kernel" in out


def test_a_hint_may_be_larger_than_a_step():
    text = script("exists k in Z: n^3 - n = 6k for n in Z", "6 divides n^3 - n", "take k in Z with n^3 - n = 6k")
    assert faults_of(text)[3].status == "gap"
    assert prover.prove(text).method == "its written proof"


def test_the_certificate_holds_the_earlier_theorems():
    work = next(work for work in pile("flawless.txt") if work.name == "divisibility-eight")
    result = prover.prove(work.text)
    assert result.method == "its written proof"
    assert prover.check(result.certificate).accepted


@pytest.mark.parametrize(
    "text",
    [
        script("x > 0", "assume x > 0"),
        script("x > 0", "case x > 0", "  x > 0"),
        script("x > 0", "contradiction"),
        script("x > 0", "x > (0"),
        script("x/x = 1", "x/x = 1"),
        script("even(n)", "take k in Z with n = 2k"),
        script("n > 0", "step", "  n + 1 > 0", heading="proof by induction on n"),
        script("n != 1", "base n = 0", "base n = 2", "step", "  n + 1 != 1", heading="proof by induction on n"),
        script("(exists x: P(x)) -> forall x: P(x)", "assume exists x: P(x)", "take a with P(a)", "forall x: P(x)"),
        script("exists y in R: forall x in R: x < y", "fix x in R", "x < x + 1"),
        "theorem a: 1 = 2\nproof\n  1 = 2\nqed\n" + script("x = x + 1", "1 = 2  by a", "x = x + 1"),
    ],
)
def test_a_faulty_proof_proves_nothing_false(text):
    assert prover.prove(text).verdict == "refuted"
    assert prover.mark(text).verdict != "proved"


def test_a_true_theorem_outlives_its_faulty_proof():
    result = prover.prove(script("x^2 + 1 > 0", "x^2 > 0"))
    assert (result.verdict, result.checked) == ("proved", True)
    assert result.method != "its written proof"
    assert any("`x^2 > 0` was not proved" in note for note in result.notes)
