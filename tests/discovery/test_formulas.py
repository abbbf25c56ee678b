"""Interpolation, formulas, and the advice that comes with a refutation."""

import math
import subprocess
import sys
from fractions import Fraction
from random import Random

import pytest
import sympy

import prover
from prover.algebra.power_sums import bernoulli_numbers
from prover.kernel.leaves.numbers.functions import power, root, variable
from prover.kernel.leaves.numbers.polynomials import Poly
from tests.oracles import seeds


def test_interpolation_passes_through_its_points():
    for seed in seeds(30):
        random = Random(seed)
        points = {Fraction(random.randrange(-30, 30), 3): random.randrange(-99, 99) for _ in range(7)}
        polynomial = prover.interpolate(points)
        assert polynomial.degree < len(points)
        assert all(polynomial(x) == y for x, y in points.items())


def test_the_parabola_through_the_first_sums_of_squares():
    assert str(prover.interpolate([(0, 0), (1, 1), (2, 5)])) == "3x^2/2 - x/2"


@pytest.mark.parametrize(
    ("expression", "formula"),
    [
        ("sum(i^3, i=1..n)", "n^2*(n + 1)^2/4"),
        ("1 + 3 + 5 + ... + (2n - 1)", "n^2"),
        ("sum(binomial(n, k)^2, k=0..n)", "binomial(2n, n)"),
        ("let a(0) = 0; let a(n) = 2*a(n-1) + 1; a(n)", "2^n - 1"),
        ("sum(k*k!, k=1..n)", "(n + 1)! - 1"),
    ],
)
def test_formulas_are_written_as_a_book_would(expression, formula):
    found = prover.discover(expression, timeout=60)
    assert (found.formula, found.checked) == (formula, True)
    assert prover.check(found.certificate)


def test_a_high_power_agrees_with_direct_summation():
    formula = prover.discover("sum(i^200, i=1..n)", timeout=60).to_sympy()
    assert formula.subs(sympy.Symbol("n"), 300) == sum(i**200 for i in range(301))


def test_bernoulli_numbers_are_those_of_sympy():
    assert bernoulli_numbers(61)[2:] == [Fraction(str(sympy.bernoulli(n))) for n in range(2, 62)]


def test_high_powers_between_other_limits():
    found = prover.discover("sum(i^120 - 3i^7, i=n..2n + 1) + n^2")
    assert found.checked
    for n in 0, 1, 7:
        total = sum(i**120 - 3 * i**7 for i in range(n, 2 * n + 2)) + n**2
        assert prover.prove(f"let n = {n}; {found.formula} = {total}").verdict == "proved"


def test_powers_of_two_terms_are_repeated_products():
    x, y = variable("x", "R"), variable("y", "Z")
    for base in x + 1, x * Fraction(2, 3) - y * x, root(Poly.of(2)) + x, power(Poly.of(-1), y) - 3:
        for exponent in range(7):
            assert base**exponent == math.prod([base] * exponent, start=Poly.of(1))


def test_a_parameter_gets_its_condition():
    assert prover.discover("sum(r^i, i=0..n)", timeout=60).conditions == ["r != 1"]


@pytest.mark.slow
def test_without_a_closed_form_there_is_a_recurrence():
    found = prover.discover("sum(binomial(n, k)^3, k=0..n)", timeout=120)
    assert (found.formula, found.verdict) == (None, "unknown")
    assert "s(n - 2)" in found.recurrence
    assert prover.check(found.certificate)


def test_polynomial_sums_load_no_sympy():
    program = "import prover, sys; prover.discover('sum(i^5, i=1..n)'); print({'sympy', 'z3'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "set()\n"


def test_the_story_has_the_points_the_failed_fits_and_the_induction():
    story = prover.discover("sum(i^2, i=1..n)").explain()
    for part in "3n^2/2 - n/2", "12 at n = 3, not 14", "n^3/3 + n^2/2 + n/6", "Base case", "[induction hypothesis]":
        assert part in story


@pytest.mark.parametrize(
    ("statement", "advice"),
    [
        ("2^n > n^2", "It holds exactly when n <= 1 or n >= 5 (proved)."),
        ("5 divides fib(n)", "It holds exactly when n mod 5 = 0 (proved)."),
        ("sum(r^i, i=0..n) = (r^(n+1) - 1)/(r - 1)", "It holds for r != 1 (proved)."),
        ("sum(i, i=1..n) = (2n+1)^2/8", "The base case n = 0 fails."),
        ("sum(i^2, i=1..n) = (3n^2 - n)/2", "n(n + 1)(2n + 1)/6"),
    ],
)
def test_a_refutation_comes_with_advice(statement, advice):
    assert advice in " ".join(prover.prove(statement, timeout=60).notes)


@pytest.mark.parametrize(
    ("statement", "nonsense"),
    [
        ("n = 2k + 1 -> n^2 = 4k^2 + 1", "base case"),
        ("m + n = m*n", "base case"),
        ("n = 3", "base case"),
        ("(a + b)^2 = 4a*b", "a <= b"),
        ("x > 0", "holds for"),
        ("2 divides m*n -> 2 divides m", "holds for 2 divides m"),
    ],
)
def test_advice_that_makes_no_sense_is_left_out(statement, nonsense):
    result = prover.prove(statement, timeout=60)
    assert (result.verdict, nonsense in " ".join(result.notes)) == ("refuted", False)


def test_an_answer_of_z3_alone_is_not_checked():
    irrational = prover.prove("x^3 != 2", timeout=60)
    assert (irrational.verdict, irrational.checked) == ("refuted", False)
    assert "Z3" in str(irrational)
    assert prover.prove("x^3 != 2", timeout=60, strict=True).verdict == "unknown"
