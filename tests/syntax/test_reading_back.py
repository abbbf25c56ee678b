"""The reading of a statement about numbers, their sets, functions or relations reads back as that statement."""

from random import Random
from xml.etree import ElementTree

import pytest

from prover.render.mathml import mathml
from prover.render.tex import formula
from prover.syntax import read_statement, reading
from tests.oracles import seeds
from tests.oracles.course import Texts


def as_written(statement):
    return statement.written.get(statement.claim, statement.claim)


def test_random_statements_read_back_and_are_typeset():
    for seed in seeds(30):
        statement = read_statement(Texts(Random(seed), has_unknowns=True).statement(depth=1 + seed % 3))
        assert read_statement(reading(statement)) == statement, statement.source
        assert ElementTree.fromstring(f"<p>{mathml(as_written(statement)).replace('<wbr>', '')}</p>")[0].tag == "math"


@pytest.mark.parametrize(
    "text",
    [
        "given f: [0, 1) -> (0, oo); f(0) > 0",
        "given g: N cross N -> N; g(1, 2) >= 0",
        "given S: relation from A to B; (S^-1)^-1 = S  # for all sets A, B",
        "given R: relation on Z; R(x, x) | (exists y: y > x) for x in Z",
        "let f(x) = a*x + b; a != 0 -> bijective(f, R, R) for a in R, b in R",
        "let D(X, Y) = (X subset Y); partial_order(D, powerset(A))  # for all sets A",
        "let S(0, k) = ite(k = 0, 1, 0); let S(n, k) = k*S(n - 1, k) + c; S(n, 0) <= 1 for n in N, c in R",
        "let O(0) = 0; let O(n) = E(n - 1); let E(0) = 1; let E(n) = O(n - 1); E(n) + O(n) = 1 for n in N",
        "{4a + 6b: a in Z, b in Z} = {2k: k in Z}",
        "rational(x) for x in R, irrational(x^2)",
    ],
)
def test_a_reading_is_its_own_reading(text):
    assert reading(read_statement(text)) == text


@pytest.mark.parametrize(
    ("text", "typeset"),
    [
        ("given f, g: A -> A; (g compose f)^-1(X) = X", r"{( g \circ f )}^{{-} 1} ( X ) = X"),
        ("x in (-oo, 1]", r"x \in ( {-} \infty ,\allowbreak 1 ]"),
        ("given S: relation on A; partial_order(S)", r"\operatorname{partial\_order} ( S )"),
        ("1 in {k in Z: odd(k)}", r"1 \in \lbrace k \in \mathbb{Z} \colon\allowbreak \operatorname{odd} ( k ) \rbrace"),
        ("0 in {2k: k in N}", r"0 \in \lbrace 2 k \colon\allowbreak k \in \mathbb{N} \rbrace"),
    ],
)
def test_abbreviations_are_typeset_as_written(text, typeset):
    assert formula(as_written(read_statement(text))) == typeset
