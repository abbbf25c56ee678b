"""Nothing that exact evaluation falsifies is ever proved."""

import inspect
from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest

import prover
from prover.backends import worker
from prover.base.budget import SECOND, Budget
from prover.base.errors import GaveUp, Rejected
from prover.deciding.pipeline import decide
from prover.kernel import verify
from prover.kernel.leaves.numbers.formulas import FALSE, TRUE, ForAll, operands, replaced
from prover.kernel.leaves.numbers.functions import fib, inverse, power, substitute, variable
from prover.kernel.leaves.numbers.lemmas import LEMMAS
from prover.kernel.leaves.numbers.polynomials import Poly
from prover.kernel.leaves.numbers.translation import Translation
from prover.methods.numbers import induction, smt
from prover.syntax import read_expression, read_statement
from tests.oracles import numbers, seeds

IDENTITIES = [
    "sum(i, 1, n, i**2) == n*(n + 1)*(2*n + 1)/6",
    "sum(i, m, n, i) == (n*(n + 1) - m*(m - 1))/2, m <= n",
    "sum(i, 1, n, sum(j, i, n, 1)) == n*(n + 1)/2",
    "sum(i, 0, n, x**i) == (x**(n + 1) - 1)/(x - 1), x != 1",
    "sum(i, 1, n, 1/(i*(i + 1))) == n/(n + 1)",
    "sum(i, 0, n, i*factorial(i)) == factorial(n + 1) - 1",
    "sum(i, 0, n, binomial(n, i)) == 2**n",
    "sum(i, 0, n, (-1)**i*binomial(n, i)) == 0, n >= 1",
    "sum(i, 0, n, binomial(i, m)) == binomial(n + 1, m + 1)",
    "sum(i, 0, n, fib(i)) == fib(n + 2) - 1",
    "sum(i, 1, n, harmonic(i)) == (n + 1)*harmonic(n) - n",
    "sum(i, 0, n, floor(i/2)) == floor(n**2/4)",
    "prod(i, 2, n, 1 - 1/i) == 1/n, n >= 1",
    "factorial(n) == n*factorial(n - 1), n >= 1",
    "fib(n - 1)*fib(n + 1) - fib(n)**2 == (-1)**n, n >= 1",
    "x**(n - 1)*x == x**n, n >= 1",
    "2**n > n**2, n >= 5",
    "(1 + x)**n >= 1 + n*x, x >= -1",
    "x + 1/x >= 2, x > 0",
    "abs(x + y) <= 1*abs(x) + abs(y)",
    "divides(6, n**3 - n)",
    "divides(9, 4**n + 15*n - 1)",
]


@pytest.fixture
def is_proved(monkeypatch):
    """By the search and the kernel alone, so that a quick counterexample cannot hide a wrong proof."""
    monkeypatch.setattr(worker, "_calls_run_here", True)

    def attempt(text, seconds):
        statement = read_statement(text)
        try:
            verify(statement, "proved", induction.attempt(statement, Budget(seconds)).evidence, Budget())
        except GaveUp:
            return False
        return True

    return attempt


@pytest.mark.parametrize("source", IDENTITIES)
@pytest.mark.slow
def test_no_false_mutant_is_proved(source, is_proved):
    original = prover.prove(numbers.statement_text(numbers.tree(source)), timeout=60)
    assert (original.verdict, original.checked) == ("proved", True)
    mutants = [numbers.mutant(source, Random(seed)) for seed in seeds(10)]
    false = {numbers.statement_text(parts) for parts in mutants if numbers.is_falsified(parts)}
    assert false
    for text in sorted(false):
        assert not is_proved(text, 0.25), text
        assert not prover.check(original.certificate | {"source": text}), text


@pytest.mark.slow
def test_random_statements(is_proved):
    proved = 0
    for seed in seeds(150):
        random = Random(seed)
        left, right = (numbers.expression(random, random.choice([1, 2]), ["n", random.choice("mx")]) for _ in range(2))
        right = random.choice([right, "0", left])
        condition = random.choice(["", "", ", n >= 1", ", n >= 3"])
        parts = numbers.tree(f"{left} {random.choice(['==', '>=', '!=', '<='])} {right}{condition}")
        text = numbers.statement_text(parts)
        with suppress(prover.InputError):
            if is_proved(text, 0.1):
                proved += 1
                assert not numbers.is_falsified(parts), text
            elif numbers.is_falsified(parts):
                found = prover.prove(text, timeout=0.3).counterexample
                assert found is None or numbers.fails_at(parts, {k: Fraction(v) for k, v in found.items()}), text
    assert proved > 20


def test_z3_proves_nothing_false():
    proved = 0
    for seed in seeds(150):
        random = Random(seed)
        left, right = (numbers.expression(random, random.choice([0, 1, 2]), ["n", "x"]) for _ in range(2))
        parts = numbers.tree(f"{left} {random.choice(['==', '>=', '!='])} {random.choice([left, right])}")
        with suppress(prover.InputError, GaveUp):
            if smt.attempt(read_statement(numbers.statement_text(parts)), Budget(0.2)).verdict == "proved":
                proved += 1
                assert not numbers.is_falsified(parts), numbers.statement_text(parts)
    assert proved > 20


def test_normal_forms_keep_their_values():
    compared = 0
    for seed in seeds(400):
        random = Random(seed)
        (tree,) = numbers.tree(numbers.expression(random, 3, ["n", "m", "x"]))
        point = {"n": random.randrange(5), "m": random.randrange(4), "x": Fraction(random.randrange(-4, 5), 2)}
        with suppress(numbers.NoValue, OverflowError, GaveUp, prover.InputError):
            expected, statement = numbers.value(tree, point), read_expression(numbers.text(tree))
            translation = Translation(statement)
            values = {x.as_atom(): Poly.of(point[name.data]) for name, x in translation.names.items()}
            found = substitute(translation.meaning(statement.claim)[0], values)
            assert found.atoms or found.constant == expected, (numbers.text(tree), point)
            compared += not found.atoms
    assert compared > 200


def is_true(formula):
    """Of a formula without free variables. A general statement here ranges over a few small integers."""
    if isinstance(formula, ForAll):
        cases = [{formula.variables[0]: Poly.of(i)} for i in range(-12, 13)]
        return all(is_true(replaced(formula.body, at)) for at in cases if replaced(formula.guard, at) != FALSE)
    parts = operands("and", formula)
    return formula == TRUE or (len(parts) > 1 and all(map(is_true, parts)))


@pytest.mark.parametrize("name", LEMMAS)
def test_each_trusted_fact_holds_at_numbers(name):
    random, k, used = Random(name), variable("k", "Z"), 0
    constants = [*range(-3, 5), 0, 0, 1, 4, Fraction(1, 4), Fraction(-9, 4)]
    terms = [k, k * k + 1, k - k, inverse(k), power(Poly.of(2), k), fib(k)]
    for _ in seeds(300):
        arguments = [
            k if parameter == "k" else random.choice(terms) if parameter == "f" else Poly.of(random.choice(constants))
            for parameter in inspect.signature(LEMMAS[name]).parameters
        ]
        with suppress(Rejected):
            guard, conclusion = LEMMAS[name](*arguments)
            if is_true(guard):
                used += 1
                assert conclusion != FALSE, arguments
    assert used


@pytest.mark.slow
def test_a_long_search_does_not_cost_real_algebra_the_solvers_word():
    statement = read_statement("(a + b + c)^4 <= 27*(a^4 + b^4 + c^4) + sqrt(2)*(a*b - c)^2")
    assert decide(statement, Budget().share(work=3 * SECOND)).verdict == "proved"


@pytest.mark.slow
def test_the_solvers_early_word_gives_way_to_a_checked_proof():
    schur = "a^4 + b^4 + c^4 + a*b*c*(a + b + c) >= a^3*(b + c) + b^3*(a + c) + c^3*(a + b)"
    assert prover.prove(schur, timeout=120).checked
