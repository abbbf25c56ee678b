"""The numbered lines that explain a proof by superposition."""

import re

import pytest

import prover
from prover.proofs import first_order

GROUP = (
    "axiom G.assoc: forall x, y, z: (x*y)*z = x*(y*z); axiom G.unit: forall x: e*x = x; "
    "axiom G.inverse: forall x: inv(x)*x = e; from G: "
)


def lines_of(source):
    """By number, the formula of each line and what it cites."""
    result = prover.prove(source)
    result._written_proof = None
    paragraphs = [" ".join(paragraph.split()) for paragraph in result.explain().split("\n\n")]
    lines = (re.fullmatch(r"\((\d+)\) (.*?)(?:, from (.*))?\.", paragraph) for paragraph in paragraphs)
    return {int(line[1]): (line[2], line[3].split(", ") if line[3] else []) for line in lines if line}


def test_witnesses_are_named_and_premises_are_cited_by_number():
    lines = lines_of("(forall x: M(x) -> P(x)), (exists x: S(x) & M(x)) |- exists x: S(x) & P(x)")
    assert lines[1] == ("Choose w1 so that S(w1) & M(w1), if that is possible", [])
    assert ("M(w1)", ["premise 2", "(1)"]) in lines.values()
    assert ("M(x) -> P(x)", ["premise 1"]) in lines.values()
    assert lines[len(lines)][0] == "A contradiction"


@pytest.mark.slow
def test_each_line_follows_from_the_axioms_and_lines_that_it_cites():
    axioms = dict(re.findall(r"axiom G\.(\w+): (.*?);", GROUP))
    general = {f"axiom {name}": axiom for name, axiom in axioms.items()} | {"the supposition": "inv(inv(a)) != a"}
    lines = lines_of(GROUP + "inv(inv(a)) = a")
    assert len(lines) > 4
    for number, (formula, cited) in lines.items():
        general[f"({number})"] = "false" if formula == "A contradiction" else f"forall x, y, z: {formula}"
        system = "".join(f"axiom T.a{place}: {general[name]}; " for place, name in enumerate(cited))
        assert prover.prove(f"{system}from T: {general[f'({number})']}").verdict == "proved"


def test_an_outline_still_rests_on_all_its_axioms(monkeypatch):
    monkeypatch.setattr(first_order, "_MOST_LINES", 4)
    lines = lines_of(GROUP + "inv(a*b) = inv(b)*inv(a)")
    cited = {name for _, names in lines.values() for name in names}
    assert len(lines) == 4
    assert cited == {"axiom assoc", "axiom unit", "axiom inverse", "the supposition", "(1)", "(2)", "(3)"}
