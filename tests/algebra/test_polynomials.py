"""Polynomials over GF(2), truth tables and simplification."""

import json
import math
from random import Random

import pytest
from sympy.logic.boolalg import anf_coeffs

import prover
from prover import Polynomial
from tests.oracles import logic, seeds


def test_a_polynomial_has_the_values_of_its_expression():
    for seed in seeds(60):
        text, holds = logic.proposition(Random(seed), "pqrs", 4)
        polynomial = Polynomial(f"true & {text}")
        assert all(polynomial.evaluate(row) == holds(row) for row in logic.rows("pqrs")), text


def test_the_moebius_transform_agrees_with_sympy():
    values, names = Random(1).choices([0, 1], k=256), [f"x{i}" for i in range(8)]
    expected = {tuple(names[i] for i in range(8) if mask >> i & 1) for mask, c in enumerate(anf_coeffs(values)) if c}
    assert set(Polynomial.from_table(values, names).monomials) == expected


def test_arithmetic():
    p, q = Polynomial("p & true"), Polynomial("q & true")
    assert p + q + p * q == Polynomial("p | q")
    assert (p * p, p + p, (p * q + 1).degree) == (p, 0, 2)


def test_a_wide_sparse_polynomial():
    assert len(Polynomial(" xor ".join(f"(a{i} & b{i})" for i in range(500))).monomials) == 500


def test_anf_and_table(cli):
    assert json.loads(cli("anf", "p | q", "--json")[1])["polynomial"] == "p + q + p*q"
    assert [row[-1] for row in json.loads(cli("table", "p -> q", "--json")[1])["rows"]] == [True, False, True, True]


@pytest.mark.parametrize("form", ["smallest", "cnf", "dnf"])
def test_simplify_keeps_the_meaning(form):
    for seed in seeds(25):
        text, holds = logic.proposition(Random(seed), "pqr", 4)
        simpler = Polynomial(f"true & ({prover.simplify(f'true & {text}', form=form).expression})")
        assert all(simpler.evaluate(row) == holds(row) for row in logic.rows("pqr")), text


@pytest.mark.parametrize(
    ("given", "simplest"),
    [("(p and q) or (p and not q)", "p"), (r"A \ (A \ B)", "A intersect B"), ("(A ∪ B) ∩ (A ∪ C)", "A ∪ (B ∩ C)")],
)
def test_simplify_keeps_the_notation(given, simplest):
    assert prover.simplify(given).expression == simplest


def test_the_or_of_n_names_has_all_monomials():
    polynomial = Polynomial(" | ".join(f"x{i}" for i in range(10)))
    assert sum(len(monomial) == 4 for monomial in polynomial.monomials) == math.comb(10, 4)
