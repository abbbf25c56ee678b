"""The marks of the written work in work/."""

from fractions import Fraction

import pytest

import prover
from tests.marking.pile import faults_of, pile


def cases(name):
    return [pytest.param(work, id=work.name, marks=[pytest.mark.slow] * work.is_slow) for work in pile(name)]


@pytest.mark.parametrize("work", cases("flawless.txt"))
def test_a_flawless_proof_is_accepted(work):
    marking = prover.mark(work.text, timeout=None)
    assert [mark for mark in marking.steps if mark.status != "ok"] == []
    assert marking.verdict == "proved"


@pytest.mark.parametrize("work", cases("faulty.txt"))
def test_each_fault_is_found_and_explained(work):
    marking = prover.mark(work.text, timeout=None)
    found = {mark.line: mark for mark in marking.steps if mark.status != "ok"}
    statuses = {line: status for line, (status, _) in work.faults.items()}
    assert {line: mark.status for line, mark in found.items()} == statuses
    for line, (_, words) in work.faults.items():
        assert words in found[line].message
    assert marking.verdict == ("refuted" if "wrong" in statuses.values() else "unknown")


def test_there_is_one_step_for_each_line_that_says_something():
    text = "# a comment\ntheorem t: x^2 + 1 > 0\nproof\n\n  x^2 >= 0\n  so x^2 + 1 > 0\nqed\n"
    marked = prover.mark(text).as_dict()
    assert marked["steps"] == [{"line": n, "status": "ok", "message": "", "counterexample": None} for n in (5, 6, 7)]
    assert marked["reading"] == prover.prove("x^2 + 1 > 0").reading


def test_a_counterexample_meets_the_lines_in_scope():
    text = "theorem t: x > 3 -> x > 10\nproof\n  assume x > 3\n  so x^2 > 9\n  so x > 10\nqed"
    assert 3 < Fraction(faults_of(text)[5].counterexample["x"]) <= 10


def test_a_faulty_theorem_costs_its_users_nothing_but_spoils_the_verdict():
    text = "theorem a: x^2 > x\nproof\n  x^2 > x\nqed\ntheorem b: y^2 + 1 > y\nproof\n  y^2 > y  by a\nqed"
    assert list(faults_of(text)) == [3]
    assert prover.mark(text).verdict == "refuted"


@pytest.mark.parametrize("claim", ["x^2 - 2x + 2 > 0", "abs(x) + abs(x - 1) > 0", "even(n^2 + n)"])
def test_no_theorem_is_suggested_that_has_no_bearing(claim):
    message = faults_of(f"theorem t: {claim}\nproof\n  {claim}\nqed")[3].message
    assert "not in one small step" in message
    assert "If you may use" not in message


def test_a_proof_about_a_game_is_refused():
    text = "theorem t: value(nim(1)) = X\nproof\n  true\nqed"
    assert "geometry or a game" in faults_of(text)[1].message


@pytest.mark.parametrize("text", ["", "# only a comment", None])
def test_nothing_to_mark_is_an_error(text):
    with pytest.raises(prover.InputError):
        prover.mark(text)
