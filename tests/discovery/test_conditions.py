"""For which n a statement holds, and the tables of expressions that repeat."""

import json
from random import Random

import pytest
import sympy

import prover
from prover.base.budget import Budget
from prover.discovery.bounds_and_residues import condition_of
from prover.discovery.truth_sets import ConditionSearch
from prover.discovery.which_n import written_out
from prover.methods.numbers import periodic
from prover.methods.numbers.patterns import Pattern, shortest_pattern
from prover.syntax import read_statement
from prover.terms.nodes import var
from tests.oracles import seeds
from tests.oracles.conditions import holds
from tests.test_cases import SECONDS, cases


def is_accepted(found):
    return prover.check(json.loads(json.dumps(found.certificate)), timeout=SECONDS).verdict == "proved"


@pytest.mark.parametrize("case", list(cases("claim")))
def test_case(case):
    found = prover.discover(case["claim"], timeout=SECONDS)
    assert (found.verdict, found.checked, is_accepted(found)) == ("proved", True, True)
    assert "".join("01"[holds(found.condition, n)] for n in range(len(case["truth"]))) == case["truth"]


@pytest.mark.slow
@pytest.mark.parametrize("case", list(cases("claim"))[::6])
def test_prove_accepts_the_equivalence(case):
    source = prover.discover(case["claim"], timeout=SECONDS).certificate["source"]
    assert prover.prove(source, timeout=SECONDS, strict=True).verdict == "proved"


def test_remainders_of_random_recurrences():
    for seed in seeds(2):
        random = Random(seed)
        a, b, c, modulus = random.randint(-3, 3), random.randint(1, 3), random.randint(0, 2), random.randint(2, 6)
        values = [random.randrange(5), random.randrange(5)]
        rule = f"let s(0) = {values[0]}; let s(1) = {values[1]}; let s(n) = {a}*s(n-1) + {b}*s(n-2) + {c}*n"
        for n in range(2, 600):
            values.append(a * values[-1] + b * values[-2] + c * n)
        condition = prover.discover(f"{rule}; {modulus} divides s(n)", timeout=SECONDS).condition
        assert [holds(condition, n) for n in range(600)] == [value % modulus == 0 for value in values], rule


def test_random_patterns_are_described_exactly():
    for seed in seeds(150):
        random = Random(seed)
        choices = random.choice([[True, False], [True, False, None], [True] * 6 + [False], [False] * 6 + [True]])
        lead_in = random.choices(choices, k=random.randint(1, 4)) * random.randrange(8)
        lead_in += random.choices(choices, k=random.randrange(9))
        pattern = Pattern(tuple(lead_in), tuple(random.choices(choices, k=random.choice([1, 2, 6, 7, 12]))))
        text = written_out(condition_of(pattern, var("n"), Budget()), var("n"))
        assert all(pattern.at(n) in (None, holds(text, n)) for n in range(80)), (pattern, text)


def test_the_shortest_pattern_against_trying_them_all():
    for seed in seeds(100):
        values = Random(seed).choices("ab", k=1 + seed % 14)
        pattern, size = shortest_pattern(values), len(values)
        fits = (s + p for s in range(size) for p in range(1, size + 1 - s) if values[s + p :] == values[s:-p])
        assert (pattern.length, [*map(pattern.at, range(size))]) == (min(fits), values)


@pytest.mark.parametrize(
    ("claim", "condition", "conditions"),
    [
        ("2^n >= n^2", "n != 3", []),
        ("2^n = n^2", "n = 2 or n = 4", []),
        ("5 divides 1 + 2^n + 3^n + 4^n", "n mod 4 != 0", []),
        ("6 divides n^3 - n", "n >= 0", []),
        ("7 divides 2^n + 1", "n < 0", []),
        ("n^2 > 10^12", "n >= 1000001", []),
        ("997 divides 2^n - 1", "n mod 332 = 0", []),
        ("2^n > n^2 for n >= 1", "n = 1 or n >= 5", ["n >= 1"]),
        ("(n^2 - 9)/(n - 3) = n + 3", "n != 3", ["n != 3"]),
        ("3 divides x^2 + 2 for x in Z", "x mod 3 != 0", ["x >= 0"]),
    ],
)
def test_the_form_is_the_simplest(claim, condition, conditions):
    found = prover.discover(claim, timeout=SECONDS)
    assert (found.condition, found.conditions) == (condition, conditions)


def test_the_command(cli, tmp_path):
    status, out, _ = cli("discover", "5 divides fib(n)", "--explain", "--certificate", file := tmp_path / "five.json")
    assert (status, "holds: exactly when n mod 5 = 0" in out) == (0, True)
    assert "5 divides fib(n) <-> n mod 5 = 0 for n in N\naccepted" in cli("check", file)[1]
    assert json.loads(cli("discover", "sum(i, i=1..n)", "--json")[1])["condition"] is None


@pytest.mark.parametrize(("old", "new"), [("n mod 5 = 0", "n mod 10 = 0"), ("5 divides", "7 divides")])
def test_the_proof_serves_for_no_other_equivalence(old, new):
    certificate = prover.discover("5 divides fib(n)").certificate
    assert not prover.check(certificate | {"source": certificate["source"].replace(old, new)})


def test_a_pattern_that_breaks_late_is_not_proved():
    """It holds at 0, and next at the prime 1000003."""
    search = ConditionSearch(read_statement("1000003 divides n^2"), Budget(SECONDS))
    found = search.run([periodic.METHOD._replace(once=True)])
    assert not (found and found.is_proved)


def test_what_is_not_proved_is_a_conjecture(monkeypatch):
    monkeypatch.setattr("prover.discovery.truth_sets.plan", lambda *_: [])
    found = prover.discover("gcd(n, 2) = 1", timeout=SECONDS)
    assert (found.verdict, found.condition, found.conjecture) == ("unknown", None, "n mod 2 = 1")
    assert (found.certificate, "not proved" in str(found)) == (None, True)


@pytest.mark.parametrize("claim", ["m < n", "x^2 > 2", "2 > 1", "p | q", "A subset B", "value(tictactoe) = X"])
def test_other_statements_are_refused(claim):
    with pytest.raises(prover.InputError, match="natural number"):
        prover.discover(claim)


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("n^2 mod 8", lambda n: n**2 % 8),
        ("let a(0) = 1; let a(1) = 2; let a(n) = a(n-1) - a(n-2); a(n)", lambda n: [1, 2, 1, -1, -2, -1][n % 6]),
        ("2^n mod 12", lambda n: 2**n % 12),
        pytest.param("fib(n) mod 4", lambda n: sympy.fibonacci(n) % 4, marks=pytest.mark.slow),
        pytest.param("sum(k^2, k=1..n) mod 12", lambda n: n * (n + 1) * (2 * n + 1) // 6 % 12, marks=pytest.mark.slow),
    ],
)
def test_a_periodic_expression_has_a_table_and_a_formula(expression, value):
    found = prover.discover(expression, timeout=SECONDS)
    first, period, by_residue = found.table.values()
    assert [*first, *(by_residue[n % period] for n in range(len(first), 99))] == [str(value(n)) for n in range(99)]
    assert all(found.to_sympy().subs("n", n) == value(n) for n in range(found.valid_from, 15))
    assert found.conditions == [f"n >= {found.valid_from}"] * bool(found.valid_from)
    assert (is_accepted(found), "floor" in str(found), f"n mod {period}" in str(found)) == (True, False, True)
