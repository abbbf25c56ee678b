"""`guess` as a tool: its evidence, its limits and its command."""

import json
import math
from fractions import Fraction
from random import Random

import pytest
import sympy

import prover
from tests.oracles import seeds

SYLVESTER = [2, 3, 7, 43, 1807, 3263443]


def test_random_numbers_have_no_rule():
    assert all(prover.guess(Random(seed).sample(range(1000), 12)).rule is None for seed in seeds(2))


@pytest.mark.parametrize(
    "words", [["1", "-4", "9", "-16", "25", "-36", "49", "-64", "81"], ["[1, −4, 9, −16, 25, −36, 49, −64, 81, ...]"]]
)
def test_terms_as_people_type_them(cli, words):
    status, out, _ = cli("guess", *words, "--json")
    assert (status, json.loads(out)["next"]) == (0, ["-100", "121", "-144"])


def test_a_b_file(cli, tmp_path):
    (file := tmp_path / "b000290.txt").write_text("# squares\n" + "".join(f"{n} {n * n}\n" for n in range(9)))
    out = cli("guess", "-f", file)[1]
    assert "conjecture" in out
    assert "n^2" in out
    assert "81, 100, 121" in out


@pytest.mark.parametrize(
    ("terms", "following"),
    [([5, 5, 5], 5), ([1, 2, 3, 4], 5), ([1, 0, 1, 0], 1), ([1, 2, 4, 8], 16), ([1, 1, 2, 3, 5, 8], 13)],
)
def test_a_simple_rule_needs_few_terms(terms, following):
    assert prover.guess(terms).next() == [following]


def test_a_rule_that_nearly_has_the_evidence_is_named():
    guessed = prover.guess([1, 2, 3])
    assert (guessed.rule, guessed.definition, guessed.bits, guessed.spare) == (None, None, 0, 0)
    assert guessed.notes == ["Too few spare terms confirm a(n) = n. Give 1 more."]


def test_evidence_is_information_and_not_a_count():
    loud, quiet = (prover.guess(period * 8) for period in ([907, 12, 455], [0, 0, 1]))
    assert loud.spare == quiet.spare == 21
    assert loud.bits > 2 * quiet.bits > 0
    assert prover.guess([907, 12, 455] * 16).bits > loud.bits


def test_the_command_gives_the_definition_and_the_bits(cli):
    status, out, _ = cli("guess", *SYLVESTER, "--json")
    found = json.loads(out)
    assert (status, found["kind"], found["bits"] > 20) == (0, "nonlinear", True)
    assert f"definition: {found['definition']}" in cli("guess", *SYLVESTER)[1]
    assert cli("prove", f"{found['definition']}; a(7) = {math.prod(SYLVESTER) + 1}")[0] == 0


def test_a_polynomial_of_high_degree():
    random = Random(0)
    polynomial = sympy.Poly([random.randint(1, 10**9) for _ in range(62)], sympy.Symbol("n"))
    values = [int(polynomial.eval(n)) for n in range(1, 68)]
    guessed = prover.guess(values[:64])
    assert (guessed.kind, guessed.spare, guessed.next(3)) == ("polynomial", 2, values[64:])


def test_fractions_and_a_negative_first_index():
    terms = [Fraction(1)]
    while len(terms) < 8:
        terms.append((terms[-1] + 2 / terms[-1]) / 2)
    guessed = prover.guess(terms[:7], start=-3)
    assert guessed.next() == terms[7:]
    assert prover.prove(f"{guessed.definition}; a(0) = {terms[3]}").verdict == "proved"


def test_next_terms_that_grow_too_long_are_refused():
    with pytest.raises(prover.InputError, match="ask for at most"):
        prover.guess(SYLVESTER).next(100)


def test_the_time_limit_gives_no_rule():
    guessed = prover.guess(SYLVESTER, timeout=1e-9)
    assert (guessed.verdict, "stopped early" in guessed.notes[0]) == ("unknown", True)


@pytest.mark.slow
def test_terms_beyond_those_fitted_test_the_rule():
    terms = [int(sympy.totient(n)) for n in range(1, 304)]
    assert prover.guess(terms[:300]).next(3) == terms[300:]
    terms[250] += 2
    assert prover.guess(terms[:300]).rule is None


@pytest.mark.slow
def test_two_rules_that_fit_alike_are_both_named():
    guessed = prover.guess([math.isqrt(5 * n * n) for n in range(1, 21)])
    assert guessed.rule is None
    assert all(part in " ".join(guessed.notes) for part in ("floor((9n - 1)/4)", "floor(n*sqrt(5))"))


@pytest.mark.parametrize("term", [lambda n: n // 5, lambda n: n % 4, lambda n: int(n % 4 == 0)])
def test_a_quiet_period_needs_little_more_than_three_rounds(term):
    assert prover.guess([*map(term, range(17))]).next(3) == [*map(term, range(17, 20))]
