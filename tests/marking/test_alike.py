"""A student's copy of the sheet is compared by its meaning."""

import pytest

from prover.base.budget import Budget
from prover.marking.alike import are_alike
from prover.marking.answers import survey
from prover.syntax import read_statement

SHEET = """\
let t(0) = 0; let t(n) = 2*t(n-1) + 1
let D(x, y) = (5 divides x - y)
let c(n, 0) = 1; let c(n, k) = n*c(n, k-1)
let spare(x) = x + 1
given f, g: A -> B
axiom G.unit: e*x = x
theorem a: t(n) = 2^n - 1
theorem b: D(a, a) for a in Z
theorem c: c(n, 1) = n
theorem d: injective(f) -> injective(f) | injective(g)
theorem e: from G: e*e = e
"""


@pytest.mark.parametrize(
    ("one", "other", "is_alike"),
    [
        ("even(n) -> even(n^2) for n in Z", "even(n) → even(n²) for n ∈ ℤ", True),
        ("even(n) -> even(n^2) for n in Z", "forall n in Z: even(n) -> even(n^2)", True),
        ("x*y <= (x^2 + y^2)/2", "y x <= (y^2 + x^2)/2", True),
        ("sum(2i - 1, i=1..n) = n^2", "n^2 = sum(2k - 1, k=1..n)", True),
        ("exists y in R: forall z in R: y*z = y", "exists z in R: forall y in R: y*z = z", True),
        ("exists y in R: forall z in R: y*z = y", "exists y in R: forall z in R: y*z = z", False),
        ("{x in Z | x > 0} subset N", "{k in Z | k > 0} subset N", True),
        ("even(n) -> even(n^2) for n in Z", "even(n) -> even(n^2) for n in N", False),
        ("even(n) -> even(n^2) for n in Z", "even(n^2) -> even(n) for n in Z", False),
        ("2^n >= n^2 for n in N, n >= 4", "2^n >= n^2 for n in N, n >= 5", False),
        ("(x + 1)^2 = x^2 + 2x + 1", "(x + 1)^2 = (x + 1)^2", False),
        ("p | ~p", "true", False),
    ],
)
def test_statements(one, other, is_alike):
    assert are_alike(read_statement(one), read_statement(other), Budget()) == is_alike


@pytest.mark.parametrize(
    ("copy", "is_alike"),
    [
        (SHEET, True),
        ("let t(0) = 0", True),
        ("let t(0) = 0\nlet t(k+1) = 1 + 2t(k)", True),
        ("let t(0) = 1; let t(n) = 2*t(n-1) + 1", False),
        ("let t(n) = 2^n - 1", False),
        ("let t(0) = ((", False),
        ("let D(u, v) = (5 divides u - v)", True),
        ("let D(u, v) = true", False),
        ("let c(m, 0) = 1; let c(m, j) = c(m, j-1)*m", True),
        ("let c(n, 0) = 1; let c(n, k) = n + c(n, k-1)", False),
        ("let spare(y) = 1 + y", True),
        ("let spare(y) = y", False),
        ("given f: A → B\ngiven g: A → B", True),
        ("given f, g: A -> A", False),
        ("axiom G.unit: x = e*x", True),
        ("axiom G.unit: e*x = x\naxiom G.all: x = y", False),
    ],
)
def test_definitions(copy, is_alike):
    _, marks, _ = survey(SHEET, copy, None, Budget())
    assert {mark.status for mark in marks} == (set() if is_alike else {"error"})
