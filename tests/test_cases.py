"""Every case of tests/cases, whose README says what the keys mean."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

import prover
from prover.render import html, latex
from prover.render.entry import Entry
from prover.syntax import read_statement

SECONDS = 120


def cases(key):
    for file in sorted(Path(__file__).with_name("cases").glob("*.jsonl")):
        for case in map(json.loads, file.read_text("utf-8").splitlines()):
            if key in case:
                marks = [pytest.mark.slow] * bool(case.get("slow") or case.get("undecided") or "exercises" in file.stem)
                yield pytest.param(case, id=f"{file.stem}-{case['id']}", marks=marks)


@pytest.mark.parametrize("case", list(cases("statement")))
def test_statement(case):
    if case["verdict"] == "error":
        with pytest.raises(prover.InputError) as raised:
            prover.prove(case["statement"])
        assert raised.value.hint
        return
    result = prover.prove(case["statement"], timeout=2 if case.get("undecided") else SECONDS)
    assert read_statement(result.reading).goal is read_statement(case["statement"]).goal
    if case.get("undecided"):
        assert result.verdict == case["verdict"] or (result.verdict == "unknown" and result.notes)
        return
    assert (result.verdict, result.checked) == (case["verdict"], True)
    assert prover.check(json.loads(json.dumps(result.certificate)), timeout=SECONDS).verdict == case["verdict"]
    result._written_proof = None  # proofs/test_written.py has those; here the evidence itself is told
    steps = result._steps(explain=True)
    assert len(steps) > len(result._steps(explain=False))
    result._steps = lambda explain: steps
    for text in (
        result.explain(),
        html.page([Entry("", "", "", result)], ""),
        latex.document([Entry("", "", "", result)], ""),
    ):
        assert case["verdict"] in text


@pytest.mark.slow
@pytest.mark.parametrize("case", list(cases("expression")))
def test_formula(case):
    found = prover.discover(case["expression"], timeout=SECONDS)
    assert (found.verdict, found.checked, found.valid_from) == ("proved", True, case.get("from", 0))
    formula = found.to_sympy()
    values = {n: str(formula.subs(dict.fromkeys(formula.free_symbols, int(n))).expand()) for n in case["values"]}
    assert values == case["values"]
    assert found.formula in found.explain()


@pytest.mark.slow
@pytest.mark.parametrize("case", list(cases("terms")))
def test_guess(case):
    guessed = prover.guess(case["terms"], timeout=SECONDS)
    assert (guessed.rule and list(guessed.next(3))) == (case["next"] and [*map(Fraction, case["next"])])


@pytest.mark.parametrize("case", list(cases("script")))
def test_system(case):
    bounds = {"points": case["max_points"], "lines": case["max_lines"]}
    assert prover.models(case["script"], case["system"], **bounds, timeout=SECONDS).count == case["models"]
    axioms = prover.independent(case["script"], case["system"], timeout=SECONDS)
    assert (axioms.dependent, axioms.undecided) == (case["dependent"], [])
