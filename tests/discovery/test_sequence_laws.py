"""The laws of a user's sequences."""

import json
import os
import random
from itertools import combinations, product
from pathlib import Path

import pytest
import sympy

import prover
from prover.algebra.relations import PRIME
from prover.algebra.sparse_relations import supports
from prover.base.budget import Budget
from prover.syntax import read_statement
from prover.terms.nodes import Op

ROUNDS = int(os.environ.get("PROVER_ROUNDS", "1"))
PELL = Path(__file__).parents[2] / "examples/numbers/pell.proof"


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


def defined(name, first, rule, start=0):
    values = "".join(f"let {name}({start + i}) = {value}\n" for i, value in enumerate(first))
    return values + f"let {name}(n) = {rule.replace('@', name)}\n"


def laws_of(script):
    return prover.laws(definitions=script, timeout=120)


def test_the_laws_of_the_pell_numbers(cli):
    status, out, _ = cli("laws", PELL, "--json", "--timeout", 120)
    found = json.loads(out)
    assert (status, found["conjectures"], found["laws"][0]) == (0, [], "p(2n) = p(n)*q(n)")
    assert len(found["laws"]) <= 15
    assert {
        "p(m + n) = p(m + 1)*p(n) + p(m)*p(n - 1) for n >= 1",
        "p(n - 1)*p(n + 1) - p(n)^2 = (-1)^n for n >= 1",
        "2*sum(p(k)^2, k=0..n) = p(n)*p(n + 1)",
    } <= set(found["laws"])
    # One linear law links the two, and neither a rule nor an instance of the addition law is listed.
    assert sum(not any(sign in law for sign in ("^", ")*", "sum")) for law in found["laws"]) == 1
    assert not any(law.startswith("p(2n + 1)") for law in found["laws"])


FIBONACCI, JACOBSTHAL, PADOVAN = "@(n-1) + @(n-2)", "@(n-1) + 2*@(n-2)", "@(n-2) + @(n-3)"


@pytest.mark.parametrize(
    ("script", "law"),
    [
        slow(defined("f", [1, 1], FIBONACCI, 1), "f(n - 1)*f(n + 1) - f(n)^2 = (-1)^n for n >= 2"),
        (defined("d", [1, 0], "(n-1)*(@(n-1) + @(n-2))"), "d(n + 1) = (n + 1)*d(n) - (-1)^n"),
        (defined("t", [0], "@(n-1) + n"), "2*t(n) = n(n + 1)"),
        ("let m = 2; let f(x) = x; let n(0) = 0; let n(i) = m*n(i-1) + 1; prove n(1) = 1", "n(k) = 2^k - 1"),
        slow("let t(n) = n(n+1)/2", "t(m + n) = t(m) + t(n) + m*n"),
        slow("let a_0 = 1; let a_1 = 3; let a_{n+2} = 4a_{n+1} - a_n", "a(n - 1)*a(n + 1) - a(n)^2 = 2 for n >= 1"),
        slow(defined("H", [0], "@(n-1) + 1/n"), "sum(H(k), k=0..n) = (n + 1)*H(n) - n"),
        slow(defined("F", [0, 1], FIBONACCI) + defined("L", [2, 1], FIBONACCI), "L(n)^2 - 5*F(n)^2 = 4*(-1)^n"),
        slow(defined("J", [0, 1], JACOBSTHAL) + defined("j", [2, 1], JACOBSTHAL), "J(2n) = J(n)*j(n)"),
        slow(defined("T", [0, 0, 1], FIBONACCI + " + @(n-3)"), "2*sum(T(k), k=0..n) = T(n + 2) + T(n) - 1"),
        slow(defined("P", [1, 1, 1], PADOVAN) + defined("E", [3, 0, 2], PADOVAN), "sum(P(k), k=0..n) = P(n + 5) - 2"),
        slow(defined("f", [0, 1], "k*@(n-1) + @(n-2)"), "k*sum(f(j)^2, j=0..n) = f(n)*f(n + 1)"),
    ],
)
def test_a_textbook_law_is_found(script, law):
    found = laws_of(script)
    assert (law in found.laws, found.conjectures, found.complete) == (True, [], True), found.laws


@pytest.mark.slow
def test_what_is_not_proved_is_a_conjecture():
    found = laws_of("let C(0) = 1; let C(n+1) = sum(C(k)*C(n-k), k=0..n)")
    assert (found.laws, found.conjectures) == ([], ["(n + 2)*C(n + 1) = 2(2n + 1)*C(n)"])
    assert "not proved" in str(found)


def test_limits_leave_a_note():
    assert "left out" in laws_of(defined("s", [2], "@(n-1)^2 - @(n-1) + 1")).notes[0]
    assert not prover.laws(definitions=PELL.read_text(), timeout=1e-6).complete


@pytest.mark.parametrize(
    ("script", "options", "said"),
    [
        ("let f(x) = x^2; prove f(2) = 4", [], "no sequence"),
        ("", [], "no sequence"),
        ("\nlet a(0) = 1\nlet a(n) = a(n+1)", [], "line 3"),
        ("let a(0) = 1; let a(n) = 2a(n-1)", ["--size", 3], "--size"),
    ],
)
def test_errors(cli, tmp_path, script, options, said):
    (file := tmp_path / "script.proof").write_text(script)
    status, out, error = cli("laws", file, *options)
    assert (status, said in out + error) == (2, True), out + error


def test_errors_of_the_library():
    for options in {"definitions": 5}, {"definitions": "let t(n) = n", "sets": True}, {"operators": "let t(n) = n"}:
        with pytest.raises(prover.InputError, match=r"definitions|not an operator"):
            prover.laws(**options)


def value(term, at, tables):
    """By Python's own arithmetic, from lists of terms."""
    if term.op is Op.SUM:
        index, low, high, body = term.args
        indices = range(value(low, at, tables), value(high, at, tables) + 1)
        return sum(value(body, at | {index.data: k}, tables) for k in indices)
    parts = [value(arg, at, tables) for arg in term.args]
    return {
        Op.VAR: lambda: at[term.data],
        Op.NUMERAL: lambda: sympy.Rational(term.data),
        Op.CALL: lambda: tables[term.data][parts[0]],
        Op.NEG: lambda: -parts[0],
        Op.ADD: lambda: sum(parts),
        Op.MUL: lambda: sympy.prod(parts),
        Op.DIV: lambda: parts[0] / parts[1],
        Op.POW: lambda: parts[0] ** parts[1],
        Op.REAL_POWER: lambda: parts[0] ** parts[1],
        Op.EQ: lambda: parts[0] == parts[1],
        Op.GE: lambda: parts[0] >= parts[1],
    }[term.op]()


@pytest.mark.parametrize("seed", [seed if seed == 7 else slow(seed) for seed in range(12 * ROUNDS)])
def test_the_laws_of_random_recurrences_hold(seed):
    rng = random.Random(seed)
    order, start, constant = rng.choice([1, 2, 2, 2, 3]), rng.choice([0, 0, 1]), rng.choice([0, 0, 0, 1, -2])
    weights = [rng.randint(-3, 3) for _ in range(order - 1)] + [rng.choice([-2, -1, 1, 1, 2, 3])]
    rule = " + ".join(f"({weight})*@(n-{back})" for back, weight in enumerate(weights, 1)) + f" + ({constant})"
    script, tables = "", {}
    for name in "ab"[: rng.randint(1, 2)]:
        terms = [rng.randint(-2, 4) for _ in weights]
        script += defined(name, terms, rule, start)
        while len(terms) < 100:
            terms.append(constant + sum(weight * terms[-back] for back, weight in enumerate(weights, 1)))
        tables[name] = dict(enumerate(map(sympy.Integer, terms), start))
    found = laws_of(script)
    assert (bool(found.laws), found.conjectures, found.complete) == (True, [], True)
    for law in found.laws:
        statement = read_statement(script + law)
        names = [name.data for name in statement.variables]
        for point in product([0, 1, 2, 3, 4, 9, 31], repeat=len(names)):
            at = dict(zip(names, map(sympy.Integer, point), strict=True))
            if all(value(condition, at, tables) for condition in statement.conditions):
                assert value(statement.claim, at, tables), (law, at)
    assert prover.prove(script + found.laws[-1], strict=True, timeout=120).verdict == "proved"


@pytest.mark.parametrize("size", [1, 2, 3, 4])
def test_a_planted_sparse_relation_is_found(size):
    rng = random.Random(size)
    columns = [[rng.randrange(PRIME) for _ in range(8)] for _ in range(12)]
    planted = rng.choice(list(combinations(range(12), size)))
    target = [sum((place + 1) * columns[place][row] for place in planted) % PRIME for row in range(8)]
    assert list(supports(target, columns, size, Budget())) == [planted]
