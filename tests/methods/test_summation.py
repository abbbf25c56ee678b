"""Creative telescoping and its relatives, against sums that plain Python computes."""

import json
import math
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest
import sympy

import prover
from prover.backends import worker
from prover.base.budget import SECOND, Budget
from prover.base.errors import GaveUp, Rejected
from prover.deciding.pipeline import decide
from prover.kernel import verify
from prover.library import FOUNDATION
from prover.methods.numbers import induction
from prover.syntax import read_statement
from prover.terms.nodes import Op, applied, equal, make, numeral, var
from prover.terms.sorts import NUMBER, map_of
from prover.terms.words import Word
from tests.oracles import seeds

STIRLING = "let S(0, k) = ite(k = 0, 1, 0); let S(n, k) = k*S(n-1, k) + ite(k = 0, 0, S(n-1, k-1)); "
PELL = "let p(0) = 0; let p(1) = 1; let p(n) = 2*p(n-1) + p(n-2); "


def is_derived(text, work=40 * SECOND):
    """By the search for a proof alone, which a false statement would otherwise never reach."""
    statement = read_statement(text)
    try:
        with worker.as_child():
            finding = induction.attempt(statement, Budget().share(work=work))
    except GaveUp:
        return False
    verify(statement, "proved", finding.evidence, Budget(), FOUNDATION)
    return True


def recurrence_of(terms):
    """SymPy's null space gives the weights, as polynomials in n, of the smallest recurrence that fits."""
    n = sympy.Symbol("n")
    for order, degree in sorted(((o, d) for o in range(1, 8) for d in range(8)), key=lambda s: (s[0] + 1) * (s[1] + 1)):
        rows = range(4, 12 + (order + 1) * (degree + 1))
        matrix = [[terms[at + i] * at**e for i in range(order + 1) for e in range(degree + 1)] for at in rows]
        for vector in sympy.polys.matrices.DomainMatrix.from_list(matrix, sympy.ZZ).nullspace().to_list():
            weights = [vector[i * (degree + 1) : (i + 1) * (degree + 1)] for i in range(order + 1)]
            return [str(sum(int(c) * n**e for e, c in enumerate(weight))).replace("**", "^") for weight in weights]
    return None


@pytest.mark.parametrize("seed", seeds(3))
def test_the_recurrence_of_a_random_binomial_sum_is_proved(seed):
    rng = Random(seed)
    a, b, c, d, x = (
        rng.randint(1, 2),
        rng.randint(0, 2),
        rng.randint(0, 2),
        rng.randint(1, 2),
        rng.choice([-1, 1, 2, 3]),
    )
    terms = [sum(math.comb(a * n + b * k + c, n - d * k) * x**k for k in range(n // d + 1)) for n in range(90)]
    definition = f"let a(n) = sum(binomial({a}n + {b}k + {c}, n - {d}k)*({x})^k, k=0..floor(n/{d})); "
    claim = " + ".join(f"({weight})*a(n + {i})" for i, weight in enumerate(recurrence_of(terms)))
    assert is_derived(f"{definition}{claim} = 0 for n >= 4")


@pytest.mark.parametrize("seed", seeds(3))
def test_the_rows_of_a_random_triangle_add_up(seed):
    """T(n, k) is the coefficient of x^k in a product of n linear factors."""
    a, b, c = (Random(seed).randint(1, 4) + shift for shift in (0, seed % 3, 1))
    rule = f"let T(0, k) = ite(k = 0, 1, 0); let T(n, k) = ({a}n + {b})*T(n-1, k) + ite(k = 0, 0, {c}*T(n-1, k-1)); "
    assert is_derived(f"{rule}sum(T(n, k)*x^k, k=0..n) = prod({a}k + {b} + {c}x, k=1..n)")


NEAR_MISSES = [
    ("sum(floor(x + k/m), k=0..m-1) = floor(m*x) for m >= 1", "m-1", "m"),
    ("sum(floor(k/m), k=0..n-1) = floor(n/m)*(n - m*(floor(n/m) + 1)/2) for m >= 1", "n-1", "n"),
    ("sum((-1)^k*binomial(n, k)*(x - k)^n, k=0..n) = n!", "(x - k)", "(x + k)"),
    ("sum((-1)^k*binomial(n, k)*k^m, k=0..n) = 0 for m < n", "<", "<="),
    ("sum(binomial(l-k, m)*binomial(j+k, n), k=0..l) = binomial(l+j+1, m+n+1) for n >= j", "n >= j", "n >= j - 1"),
    ("sum(binomial(n, k)*k!*sum((-1)^j/j!, j=0..k), k=0..n) = n!", "j=0", "j=1"),
    (STIRLING + "S(n, 2) = 2^(n-1) - 1 for n >= 1", "n >= 1", "n >= 0"),
    (STIRLING + "sum(S(n, k)*k!*binomial(x, k), k=0..n) = x^n", "k=0..n", "k=1..n"),
]


@pytest.mark.parametrize(("text", "old", "new"), NEAR_MISSES)
def test_an_identity_is_derived_and_its_near_miss_is_not(text, old, new):
    assert is_derived(text)
    assert decide(read_statement(text.replace(old, new)), Budget()).verdict == "refuted"
    assert not is_derived(text.replace(old, new), SECOND / 5)


def unfolding(*arguments, branches=()):
    """Evidence that unfolds the first word once at these numbers, and proves no side goal."""
    table = [["add", [number]] if number else ["add"] for number in (0, 1, *arguments)]
    table.append(["word", 0, *range(2, len(table))])
    return {"rule": "arithmetic", "table": table, "proof": [["unfold", [len(table) - 1, *branches], [[]]]]}


@pytest.mark.parametrize(
    ("claim", "evidence", "is_accepted"),
    [
        ("S(0, 0) = 1", unfolding(0, 0, branches=[1, 1]), True),
        ("S(0, 0) = 0", unfolding(0, 0, branches=[1, 0]), False),  # a branch whose test fails
        ("S(3, 2) = 0", unfolding(3, 2, branches=[1, 0]), False),
        ("S(1, 0) = 0", unfolding(1, 0, branches=[0, 1]), False),  # S(0, 0) is not known to have a value
        ("S(0, 0) = 1", unfolding(0, branches=[1, 1]), False),
    ],
)
def test_the_kernel_unfolds_a_word_only_where_its_body_has_a_value(claim, evidence, is_accepted):
    try:
        verify(read_statement(STIRLING + claim), "proved", evidence, Budget())
    except Rejected:
        assert not is_accepted
    else:
        assert is_accepted


def test_a_word_is_not_taken_to_have_a_value_where_it_has_none():
    rule = "let T(n, k) = ite(k = 0 or k = n, 1, T(n-1, k) + T(n-1, k-1)); "
    assert is_derived(rule + "T(n, 1) = n for n >= 1")
    assert not is_derived(rule + "T(n, 1) = T(n, 1)", SECOND / 5)


def test_the_kernel_refuses_a_word_that_calls_a_sequence():
    """The reader makes none, but a certificate could. The sequence's parameter x is no argument of the word."""
    statement = read_statement("let a(0) = x; let a(n) = 2*a(n-1); a(0) = x")
    head = applied(var("T", map_of(NUMBER, NUMBER)), var("k"))
    call = Word("T", equal(head, make(Op.CALL, var("k"), data="a")))(numeral(0))
    with pytest.raises(Rejected, match="more than numbers"):
        verify(replace(statement, claim=equal(call, var("x"))), "proved", unfolding(0), Budget())


def pell(n):
    return n if n < 2 else 2 * pell(n - 1) + pell(n - 2)


@pytest.mark.parametrize(
    ("expression", "formula", "value"),
    [
        ("sum(p(k)^2, k=0..n)", "p(n)*p(n + 1)/2", lambda n: sum(pell(k) ** 2 for k in range(n + 1))),
        ("sum(p(2k+1), k=0..n)", "p(2n + 2)/2", lambda n: sum(pell(2 * k + 1) for k in range(n + 1))),
        ("sum(binomial(n, 2k+1)*2^k, k=0..n)", "p(n)", pell),
        ("p(n+1)^2 - p(n)*p(n+2)", "(-1)^n", lambda n: (-1) ** n),
        ("p(n)", "((1 + sqrt(2))^n - (1 - sqrt(2))^n)/(2*sqrt(2))", pell),
    ],
)
def test_discover_uses_the_names_of_the_user_where_that_is_shorter(expression, formula, value):
    found = prover.discover(PELL + expression)
    assert (found.formula, found.checked) == (formula, True)
    assert prover.check(json.loads(json.dumps(found.certificate))).verdict == "proved"
    assert [found.to_sympy().subs("n", n).expand() for n in range(8)] == [value(n) for n in range(8)]


@pytest.mark.parametrize(
    ("term", "value"),
    [
        ("(-1)^k*k*binomial(n, k)^2", lambda n, k: (-1) ** k * k * math.comb(n, k) ** 2),
        ("binomial(n, k)*abs(n - 2k)", lambda n, k: math.comb(n, k) * abs(n - 2 * k)),
        (
            "binomial(n, k)*binomial(2k, k)/(-2)^k",
            lambda n, k: Fraction(math.comb(n, k) * math.comb(2 * k, k), (-2) ** k),
        ),
    ],
)
def test_discover_splits_by_parity(term, value):
    found = prover.discover(f"sum({term}, k=0..n)")
    assert (found.checked, found.valid_from) == (True, 0)
    formula = found.to_sympy()
    assert [formula.subs("n", n) for n in range(12)] == [sum(value(n, k) for k in range(n + 1)) for n in range(12)]


def examples_of_the_manual():
    page = (Path(__file__).parents[2] / "docs" / "discovery.md").read_text("utf-8")
    return [row.split("`")[-2] for row in page.partition("| kind |")[2].splitlines() if row.endswith("` |")]


@pytest.mark.slow
@pytest.mark.parametrize("text", examples_of_the_manual())
def test_the_identities_in_the_manual_are_proved(text):
    assert prover.prove(text, timeout=120, strict=True).verdict == "proved"
