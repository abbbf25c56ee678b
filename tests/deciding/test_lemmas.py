"""Lemmas: how they are read, when they are proved, and that a proof from them checks alone."""

import json

import pytest

import prover
from prover.deciding import lemmas
from prover.script.commands import Options
from prover.script.jobs import Wanted, local_pool, run_on
from prover.script.session import Session
from prover.syntax import read_statement

BERNOULLI = "lemma bernoulli: (1+x)^n >= 1 + n*x for x >= -1"
COROLLARY = "(1 + 1/n)^n >= 2 for n >= 1"
HARD = "(exists y: forall x: R(x, y)) -> (forall x: exists y: R(x, y))"  # no quick attempt proves it


def names(statement):
    return [lemma.name for lemma in statement.lemmas]


def answers(script):
    return [outcome.answer for outcome in Session().run(script)]


@pytest.fixture
def decided(monkeypatch):
    """The readings of the statements that the work on lemmas has decided."""
    readings, decide = [], lemmas.decide

    def recording(statement, *args, **options):
        result = decide(statement, *args, **options)
        readings.append(result.reading)
        return result

    monkeypatch.setattr(lemmas, "decide", recording)
    return readings


@pytest.mark.parametrize(
    ("text", "cited"),
    [
        ("lemma a: p; lemma b: q; r", ["a", "b"]),
        ("lemma a: p; lemma b: q; r using b", ["b"]),
        ("lemma a: p; lemma b: q", ["a"]),
        ("prove a: p; lemma b: q; r using b, a, b", ["b", "a"]),
        ("a: p; lemma b: q using a; r", ["b"]),
    ],
)
def test_a_statement_has_the_lemmas_that_it_names_or_else_all(text, cited):
    statement = read_statement(text)
    assert names(statement) == cited
    assert all(lemma.evidence is None for lemma in statement.lemmas)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: p; q", "something follows"),
        ("refute a: p; q using a", "something follows"),
        ("lemma first: p; q using frist", "no earlier lemma"),
        ("lemma a: p using a", "no earlier lemma"),
        ("lemma a: p + ; q", "stops after"),
    ],
)
def test_what_is_refused(text, message):
    with pytest.raises(prover.InputError, match=message):
        read_statement(text)


def test_a_source_holds_the_lemmas_as_they_read_in_their_places():
    script = """
        let s(0) = 0; let s(n) = s(n-1) + 1; let other = 5
        lemma a: s(0) <= x^2
        lemma b: p | ~p using a
        let x = 3
        lemma a: x = 3
        prove q | ~q using a, b
    """
    statement = answers(script)[-1]._statement
    assert "other" not in statement.source
    for each in statement, read_statement(statement.source):
        later, between = (lemma.statement for lemma in each.lemmas)
        earlier = between.lemmas[0].statement
        assert (list(later.domains), list(earlier.domains), list(earlier.recurrences)) == ([], ["x"], ["s"])


def test_a_lemma_that_is_not_proved_is_not_used():
    *_, named, unnamed = answers("lemma all: forall x: P(x); P(a) using all; P(a)")
    assert named.verdict == unnamed.verdict == "refuted"
    assert named.notes == ["`all` was not used, since it was not proved and checked."]
    assert unnamed.notes == []


def test_a_lemma_that_cannot_be_read_costs_only_those_that_name_it():
    outcomes = list(Session().run("lemma a: 1 & 2\np | ~p\np | ~p using a"))
    assert [outcome.passed for outcome in outcomes] == [False, True, False]


def test_a_lemma_about_a_game_is_left_out():
    result = prover.prove("lemma won: value(nim(1)) = X; p | ~p using won")
    assert result.verdict == "proved"
    assert "do not apply to games" in result.notes[0]


def test_a_lemma_is_proved_only_when_it_is_needed(decided):
    assert prover.prove("lemma a: q -> q; p | ~p using a").verdict == "proved"
    assert not any("q -> q" in reading for reading in decided)
    assert prover.prove(f"lemma a: q -> q; {HARD} using a").verdict == "proved"
    assert any("q -> q" in reading for reading in decided)


def test_a_session_proves_no_lemma_twice(decided):
    session = Session()
    outcomes = [*session.run("b: r -> r; lemma a: q -> q"), *session.run(f"{HARD} using a, b")]
    assert all(outcome.passed for outcome in outcomes)
    assert not any("q -> q" in reading or "r -> r" in reading for reading in decided)


@pytest.mark.slow
def test_a_proof_from_a_lemma_checks_alone():
    result = prover.prove(f"{BERNOULLI}; {COROLLARY} using bernoulli", timeout=90)
    assert (result.verdict, result.checked) == ("proved", True)
    assert prover.check(json.loads(json.dumps(result.certificate))).verdict == "proved"


@pytest.mark.slow
def test_other_processes_give_the_same_answers():
    script = f"{BERNOULLI}; lemma bad: n > 5; plain: p | ~p; {COROLLARY} using bernoulli, bad, plain; p using none"
    script += f"; q | ~q; {COROLLARY}"
    with local_pool(2) as pool:
        relayed = [outcome.as_dict() for outcome in run_on(pool, Session(), script, Options(30), Wanted())]
    assert relayed == [outcome.as_dict() for outcome in Session().run(script, 30)]
    assert [each["passed"] for each in relayed] == [True, False, True, True, False, True, True]


def test_the_explanation_names_the_lemma_and_leaves_out_side_conditions():
    text = prover.prove("lemma growth: 2^n >= n^2 for n >= 4; 2^(k! + 4) > (k! + 4)^2 - k - 1 using growth").explain()
    assert "By growth" in text and "in Z" not in text


def test_a_proof_that_needs_no_lemma_is_left_to_the_leaves():
    result = prover.prove("lemma square: x^2 >= 0 for x in R; (a - b)^2 + 1 > 0 for a, b in R using square")
    assert (result.verdict, result.checked, result.method) == ("proved", True, "algebra")


def test_a_lemma_of_geometry_is_a_reason_in_the_table():
    result = prover.prove(
        "axiom Four.four: exists exactly 4 point P;"
        "axiom Four.pairs: forall point P, Q: P != Q -> exists exactly 1 line l: P on l & Q on l;"
        "axiom Four.two: forall line l: exists exactly 2 point P: P on l;"
        "lemma off: from Four: forall line l: exists point P: ~(P on l);"
        "from Four: ~(exists line l: forall point P: P on l) using off"
    )
    assert result.verdict == "proved" and prover.check(result.certificate)
    assert "off (a lemma)" in result.explain()
