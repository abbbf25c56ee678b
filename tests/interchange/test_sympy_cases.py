"""SymPy's cases, factorials, extremes and recurrences keep SymPy's values."""

from fractions import Fraction
from itertools import product

import pytest
import sympy
from sympy import Eq, FallingFactorial, Function, Max, Min, Piecewise, Rational, RisingFactorial, Symbol, harmonic
from sympy.series.sequences import RecursiveSeq

import prover
from prover.base.budget import Budget
from prover.interchange import from_sympy
from prover.kernel.arithmetic import Undefined
from prover.kernel.evaluate import World

x, z, n = Symbol("x", real=True), Symbol("z", integer=True), Symbol("n", integer=True, nonnegative=True)
a = Function("a")


def value_at(statement, point):
    values = {name: Fraction(point[name.data]) for name in statement.variables}
    exact = {name: value.numerator if value.denominator == 1 else value for name, value in values.items()}
    try:
        return World(exact, Budget(), statement.recurrences).value(statement.claim)
    except Undefined:
        return None


@pytest.mark.parametrize(
    "term",
    [
        Piecewise((1 / x, x > 0), (z, Eq(z, 1) | (x < -1)), (x * z, True)),
        Piecewise((x, x > z)),
        2 ** Piecewise((z, x > 0), (1, True)),
        RisingFactorial(x - 1, z),
        FallingFactorial(-x, z + 1) * RisingFactorial(x, n),
        Max(x, z, 1) - Min(x, -z),
        harmonic(n, 2) + x,
    ],
    ids=str,
)
def test_values_are_sympys(term):
    statement = from_sympy.read(term, Budget(), is_claim=False)[0]
    for at_x, at_z in product(["-2", "0", "1/2", "3"], [-2, 0, 1, 3]):
        theirs = term.subs({x: Rational(at_x), z: at_z, n: abs(at_z)})
        assert value_at(statement, {"x": at_x, "z": at_z, "n": abs(at_z)}) == (theirs if theirs.is_Rational else None)


@pytest.mark.parametrize(
    ("rule", "first"),
    [
        (Eq(a(n + 1), 2 * a(n) + n**2), {a(0): 1}),
        (Eq(a(n + 2) - a(n + 1), 2 * a(n)), {a(1): 1, a(2): 5}),
        (Eq(3 * a(n - 1), a(n)), {a(0): 2}),
    ],
    ids=str,
)
def test_a_recurrence_has_the_solution_that_sympy_finds(rule, first):
    solution = sympy.rsolve(rule, a(n), first)
    found = prover.discover([*(Eq(*given) for given in first.items()), rule])
    assert [found.to_sympy().subs(n, at) for at in range(2, 9)] == [solution.subs(n, at) for at in range(2, 9)]


def test_a_list_defines_and_then_claims():
    rabbits = RecursiveSeq(a(n - 1) + a(n - 2), a(n), n, [0, 1])
    assert prover.prove([rabbits, Eq(a(n), sympy.fibonacci(n))]).verdict == "proved"
    assert prover.prove([rabbits, a(n) <= n]).counterexample == {"n": "6"}


def test_a_function_without_a_definition_is_any_function():
    whole = Function("floor", integer=True)
    statement = from_sympy.read(Eq(whole(x), sympy.floor(x)), Budget(), is_claim=True)[0]
    assert statement.source == "given f: R -> Z; f(x) = floor(x) for x in R"


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (Eq(a(n + 1) ** 2, a(n)), "cannot be solved"),
        ([Eq(a(0), 1)], "have no rule"),
        ([x > 0, a(n)], "does not define"),
        (Function("g", positive=True)(n), "`positive=True` on `g`"),
        (RisingFactorial(2, x), "`x` need not be whole"),
    ],
    ids=str,
)
def test_what_is_no_definition_is_refused(given, cause):
    with pytest.raises(prover.InputError, match=cause):
        prover.discover(given)
