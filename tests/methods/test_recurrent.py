"""Identities between sequences with constant coefficients are decided."""

import os
import random

import pytest
import sympy

import prover
from prover.base.budget import SECOND, Budget
from prover.base.errors import GaveUp
from prover.methods.numbers import induction
from prover.syntax import read_statement

ROUNDS = int(os.environ.get("PROVER_ROUNDS", "1"))

PELL = "let p(0) = 0; let p(1) = 1; let p(n) = 2p(n-1) + p(n-2); let q(0) = 2; let q(1) = 2; "
PELL += "let q(n) = 2q(n-1) + q(n-2); "
LUCAS = "let u(0) = 0; let u(1) = 1; let u(n) = a*u(n-1) - b*u(n-2); let v(0) = 2; let v(1) = a; "
LUCAS += "let v(n) = a*v(n-1) - b*v(n-2); "


def slow(text):
    return pytest.param(text, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    "text",
    [
        PELL + "p(3n) = 8p(n)^3 + 3(-1)^n*p(n)",
        PELL + "p(n)^2 - p(n+r)*p(n-r) = (-1)^(n-r)*p(r)^2 for n >= r",
        PELL + "sum(p(k)*q(n-k), k=0..n) = (n+1)*p(n)",
        PELL + "let s(0) = 1; let s(n) = s(n-1) + p(n)*q(n); 2s(n) = p(2n+1) + 1",
        "let a(0) = 7; let a(1) = 1; let a(2) = 3; let a(n) = a(n-1) + a(n-2); a(2n) = a(n)^2 - 2(-1)^n for n >= 1",
        LUCAS + "u(2n) = u(n)*v(n)",
        slow(LUCAS + "v(3n) = v(n)^3 - 3b^n*v(n)"),
        slow(PELL + "p(2n-k)*q(k) + q(2n-k)*p(k) = 2p(2n) for 2n >= k"),
        slow(PELL + "p(n+i)*p(n+j) - p(n)*p(n+i+j) = (-1)^n*p(i)*p(j)"),
        slow(PELL + "sum(p(k), k=0..4n+1) = (p(2n) + p(2n+1))^2"),
        slow(PELL + "2sum(p(k)*q(k), k=n+1..2n) = p(4n+1) - p(2n+1)"),
        slow(PELL + "sum(p(k-n)*q(k), k=n..2n) = sum(p(k)*q(k+n), k=0..n)"),
        slow(PELL + "p(2n)/q(n) = p(n)"),
        slow(LUCAS + "u(n)^2 - u(n+r)*u(n-r) = b^(n-r)*u(r)^2 for n >= r"),
        slow(LUCAS + "sum(u(k)*v(n-k), k=0..n) = (n+1)*u(n)"),
    ],
)
def test_proved(text):
    result = prover.prove(text, strict=True, timeout=120)
    assert (result.verdict, result.checked) == ("proved", True)


@pytest.mark.slow
def test_a_late_failure_is_found():
    result = prover.prove(PELL + "p(2n) = p(n)*q(n) + binomial(n, 12)", timeout=120)
    assert (result.verdict, result.as_dict()["counterexample"]) == ("refuted", {"n": "12"})


@pytest.mark.slow
def test_a_late_failure_in_two_variables_is_found():
    claim = "p(m+n+1) = p(m+1)*p(n+1) + p(m)*p(n) + binomial(n, 12)*binomial(m, 13)"
    assert prover.prove(PELL + claim, timeout=120).verdict == "refuted"


@pytest.mark.slow
def test_the_explanation_shows_the_recurrence():
    told = prover.prove(PELL + "p(2n) = p(n)*q(n)", timeout=120).explain()
    assert "E(n) = p(2n) - p(n)*q(n)" in told
    assert "E(n + 1) = 5*E(n) + 5*E(n - 1) - E(n - 2)" in told


def test_plain_induction_keeps_its_form():
    assert prover.prove(PELL + "2*sum(p(k)^2, k=0..n) = p(n)*p(n+1)", timeout=120).method == "induction"


def random_identity(rng):
    """Definitions, a left side, and the terms and weights of a right side that SymPy has fitted to its values."""
    order = rng.choice([2, 2, 3])
    rule = [rng.randint(-3, 3) for _ in range(order - 1)] + [rng.choice([-2, -1, 1, 2])]
    a = [rng.randint(-3, 4) for _ in range(order - 1)] + [rng.randint(1, 4)]
    script = "".join(f"let a({i}) = {value}; " for i, value in enumerate(a))
    script += "let a(n) = " + " + ".join(f"({c})*a(n-{i + 1})" for i, c in enumerate(rule)) + "; "
    while len(a) < 80:
        a.append(sum(c * a[-1 - i] for i, c in enumerate(rule)))
    shift, pairs = rng.randint(0, 2), [(i, j) for i in range(order) for j in range(order)]
    products = {f"a(m+{i})*a(n+{j})": lambda m, n, i=i, j=j: a[m + i] * a[n + j] for i, j in pairs}
    squares = {f"a(n+{i})*a(n+{j})": lambda m, n, i=i, j=j: a[n + i] * a[n + j] for i, j in pairs if i <= j}
    scaled = {f"n^{e}*a(n+{i})": lambda m, n, e=e, i=i: n**e * a[n + i] for e in (0, 1) for i in range(order)}
    left, value, terms = rng.choice(
        [
            (f"a(m+n+{shift})", lambda m, n: a[m + n + shift], products),
            (f"a(2n+{shift})", lambda m, n: a[2 * n + shift], squares),
            ("sum(a(2k), k=0..n)", lambda m, n: sum(a[: 2 * n + 1 : 2]), squares | {"1": lambda m, n: 1}),
            ("sum(a(k)*a(n-k), k=0..n)", lambda m, n: sum(a[k] * a[n - k] for k in range(n + 1)), scaled),
        ]
    )
    points = [(m, n) for m in range(order) for n in range(16)]
    rows = [[*(term(*point) for term in terms.values()), value(*point)] for point in points]
    reduced, pivots = sympy.Matrix(rows).rref()
    if len(terms) in pivots:
        return random_identity(rng)
    return script + left, {list(terms)[column]: reduced[row, -1] for row, column in enumerate(pivots)}


@pytest.mark.parametrize("seed", [*range(2), *map(slow, range(2, 30 * ROUNDS))])
def test_random_identities_are_proved_and_their_mutants_are_not(seed):
    rng = random.Random(seed)
    left, right = random_identity(rng)
    text = f"{left} = " + " + ".join(f"({weight})*{term}" for term, weight in right.items())
    assert prover.prove(text, strict=True, timeout=120).verdict == "proved"
    for mutant in f"{text} + {rng.choice(list(right))}", f"{text} + binomial(n, {rng.randint(1, 6)})":
        with pytest.raises(GaveUp):  # no search for counterexamples stands in front of this
            induction.attempt(read_statement(mutant), Budget(120).share(work=SECOND / 2))
