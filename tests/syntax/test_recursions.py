"""Recursions, against functions that Python has or tables list."""

import math
from fractions import Fraction
from itertools import product

import pytest

from prover.base.budget import Budget
from prover.base.errors import InputError
from prover.kernel.arithmetic import Undefined
from prover.kernel.evaluate import World
from prover.script.session import Session
from prover.syntax.passage import passages
from prover.syntax.printer import reading
from prover.syntax.reader import Reader, read_expression, read_statement
from prover.terms.nodes import var

STIRLING = [[1, 0, 0, 0, 0], [0, 1, 0, 0, 0], [0, 1, 1, 0, 0], [0, 1, 3, 1, 0], [0, 1, 7, 6, 1]]  # A048993
ACKERMANN = [lambda k: k + 1, lambda k: k + 2, lambda k: 2 * k + 3, lambda k: 2 ** (k + 3) - 3]


def value(statement, n, k):
    try:
        return World({var("n"): n, var("k"): k}, Budget(), statement.recurrences).value(statement.claim)
    except Undefined:
        return None


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        (
            "let S(0, k) = ite(k = 0, 1, 0); let S(n, k) = k*S(n-1, k) + ite(k = 0, 0, S(n-1, k-1)); S(n, k)",
            lambda n, k: STIRLING[n][k],
        ),
        (
            "let A(m+1, n+1) = A(m, A(m+1, n)); let A(m+1, 0) = A(m, 1); let A(0, n) = n + 1; A(min(n, 2), k)",
            lambda n, k: ACKERMANN[min(n, 2)](k),
        ),
        (
            "let C(n, 0) = 1; let C(n, n) = 1; let C(n, k) = C(n-1, k-1) + C(n-1, k); C(n, k)",
            lambda n, k: math.comb(n, k) if k <= n else None,
        ),
        ("let d(x, x) = 1; let d(x, y) = 0; d(-n/2, -k/2)", lambda n, k: int(n == k)),
        ("let g(a, b) = ite(b = 0, a, g(b, a mod b)); g(n, k)", math.gcd),
        ("let g(a, b) = ite(b = 0, a, ite(a < b, g(b, a), g(a - b, b))); g(n, k)", math.gcd),
        ("let g(a, b) = ite(a = 0 or b = 0, a + b, ite(a >= b, g(a mod b, b), g(a, b mod a))); g(n, k)", math.gcd),
        ("let f(m) = ite(m = 0, 1, m*f(m-1)); f(n)", lambda n, k: math.factorial(n)),
        ("let s(i, j) = ite(i > j, 0, i + s(i+1, j)); s(k, n)", lambda n, k: sum(range(k, n + 1))),
        ("let p(0) = 1; let p(m) = ite(even(m), p(m/2)^2, k*p(m-1)); p(n)", lambda n, k: k**n),
        ("let f(0, b) = b; let f(b, a) = f(b-1, a + b); f(n, k)", lambda n, k: k + n * (n + 1) // 2),
        ("let f(0, j) = j; let f(i+1, j) = f(i, j) + sum(i, i=1..i); f(n, k)", lambda n, k: k + math.comb(n + 1, 3)),
        ("let f(2, j) = j; let f(i, j) = 2*f(i-1, j); f(n, k)", lambda n, k: k << n - 2 if n >= 2 else None),
        (
            "let f(0, 1) = 5; let f(2, j) = j; f(n, k)",
            lambda n, k: 5 if (n, k) == (0, 1) else k if n == 2 and k else None,
        ),
        ("let E(0) = true; let E(m) = O(m-1); let O(0) = false; let O(m) = E(m-1); E(n)", lambda n, k: n % 2 == 0),
        ("let a(0) = 0; let b(0) = 0; let a(m) = b(m-1) + k; let b(m) = a(m); a(n)", lambda n, k: n * k),
        ("let a_0 = 0; let b_0 = 1; let a_n = a_{n-1} + b_{n-1}; let b_n = 2b_{n-1}; a_n", lambda n, k: 2**n - 1),
        (
            "let a(0) = 2; let a(m) = a(m-1); let b(0) = 0; let b(m) = b(m-1) + gcd(a(m), k); b(n)",
            lambda n, k: n * math.gcd(2, k),
        ),
        (
            "let f(0, j) = 1; let f(i, j) = ite(1 in {x in {1, j}: 1/x > 0}, 2, 3); f(n, k)",
            lambda n, k: 1 if n == 0 else 2 if k else None,
        ),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_values(text, meaning):
    statement = read_expression(text)
    assert read_expression(reading(statement)) == statement
    for n, k in product(range(5), repeat=2):
        assert value(statement, n, k) == meaning(n, k), (n, k)


def test_only_a_matched_argument_must_be_whole():
    statement = read_expression("let g(0, t) = t; let g(i, t) = g(i-1, 2t); g(n, k)")
    assert [value(statement, n, Fraction(1, 3)) for n in (2, -1, Fraction(1, 2))] == [Fraction(4, 3), None, None]
    assert read_statement("let g(0, t) = t; let g(i, t) = g(i-1, 2t); g(a, b) = 0").domains == {"a": "N", "b": "R"}


def test_a_plain_sequence_stays_a_recurrence():
    statement = read_statement("let a_0 = 1; let a_n = 2a_{n-1}; even(a_{n+1})")
    assert statement == read_statement("let a(0) = 1; let a(n) = 2a(n-1); 2 divides a(n+1)")
    assert statement.subject == "numbers"


def test_the_source_has_what_the_statement_needs():
    script = "given f, g: N -> N; let a(n) = ite(n = 0, 0, b(n-1)); let c = 3; let b(n) = a(n); f(a(2)) = g(0)"
    reader, budget = Reader(), Budget()
    *_, request = (reader.read(passage, budget) for passage in passages(script))
    statement = reader.statement(request, budget)
    assert "let c" not in statement.source
    assert read_statement(statement.source) == statement


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("let f(n) = f(n-1) + 1; f(3) = 1", "no first value"),
        ("let f(1) = 1; let f(n) = ite(even(n), f(n/2), f(3n+1)); f(3) = 1", "cannot be seen to descend"),
        ("let f(0, k) = 0; let f(n, k) = f(n, k+1); f(1, 1) = 0", "cannot be seen to descend"),
        ("let f(0, 0) = 0; let f(n, k) = f(k, n); 1 = 1", "cannot be seen to descend"),
        ("let a(0) = 0; let b(0) = 0; let a(n) = b(n); let b(n) = a(n); a(1) = 0", "cannot be seen to descend"),
        ("let f(n, k) = 0; let f(0, k) = 1; f(0, 1) = 0", "match in order"),
        ("let f(0, k) = 0; let f(n) = 1; f(0) = 0", "already defined"),
        ("let f(2n) = 0; f(0) = 0", "cannot be a parameter"),
        ("let f(x) = c*x; let c(n) = n; f(1) = 1", "used in an earlier definition"),
        ("let A(0) = {}; let A(n) = A(n-1) union {n}; A(1) = {1}", "are no numbers"),
        ("given f: N -> N; let s(0) = 0; let s(n) = s(n-1) + f(n); s(1) = 0", "more than numbers"),
        ("let P(0) = true; let P(n) = exists k in N: k > 0 & P(n-1); P(1)", "under a quantifier"),
        ("let g(0, t) = t; let g(n, t) = g(n-1, t + c); exists c: g(1, 1) = 0", "also a running index"),
    ],
)
def test_what_is_refused(text, cause):
    with pytest.raises(InputError) as raised:
        read_statement(text)
    assert cause in f"{raised.value.message} {raised.value.hint}"


@pytest.mark.parametrize("script", ["given f, g: A ->\ng(x) = g(x)", "let a_0 = 1\nlet a_{n+1} = 2 +\na_5 = 3"])
def test_no_verdict_rests_on_a_broken_definition(script):
    *_, last = Session().run(script)
    assert "has an error" in str(last.answer)
