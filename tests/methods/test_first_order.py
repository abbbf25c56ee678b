"""Superposition, against brute force. The classical problems are in tests/cases/first-order.jsonl."""

import os
from itertools import product
from random import Random

import pytest

import prover
from prover.base.budget import SECOND, Budget
from prover.base.errors import GaveUp, LimitReached, NotApplicable, OutOfWork
from prover.kernel import verify
from prover.kernel.format2 import proof_of
from prover.library import FOUNDATION
from prover.methods import first_order, superposition
from prover.methods.superposition.index import DiscriminationTree
from prover.methods.superposition.nodes import VARIABLES, Symbol, subnodes, variables_of
from prover.methods.superposition.ordering import knuth_bendix, lexicographic_path
from prover.methods.superposition.strategies import STRATEGIES
from prover.methods.superposition.unification import match, substituted, unify
from prover.methods.turns import Entrant, race
from prover.syntax import read_statement
from tests.oracles.first_order import random_formula, smallest_counterexample, text

ROUNDS = int(os.environ.get("PROVER_ROUNDS", "1"))
A, B, F, G, H = (Symbol(number, arity) for number, arity in enumerate([0, 0, 1, 2, 2]))
MONADIC = ("P", "Q", "a")
TWO_ELEMENTS = ("exists", "u", ("exists", "v", ("forall", "w", ("|", ("=", "w", "u"), ("=", "w", "v")))))


def checked_evidence(source, work=10 * SECOND):
    """A proof by superposition alone, which the kernel accepts."""
    statement, budget = read_statement(source), Budget().share(work=work)
    evidence = race([Entrant(first_order.proof(statement, budget))], budget).evidence
    verify(statement, "proved", evidence, Budget(), FOUNDATION)
    return evidence


def is_proved(formula):
    try:
        checked_evidence(text(formula))
    except GaveUp as reason:
        assert "ran out of consequences" in str(reason), text(formula)
        return False
    return True


def random_term(random, depth, variables=VARIABLES[:2]):
    if depth == 0 or random.random() < 0.25:
        return random.choice([A.at(), B.at(), *variables, *variables])
    symbol = random.choice([F, G, H])
    return symbol.at(tuple(random_term(random, depth - 1, variables) for _ in range(symbol.arity)))


@pytest.mark.parametrize("greater", [knuth_bendix, lexicographic_path])
def test_an_order_is_a_simplification_order_that_is_total_on_ground_terms(greater):
    random = Random(1)
    for _ in range(500 * ROUNDS):
        s, t, u = (random_term(random, 3) for _ in range(3))
        values = {variable: random_term(random, 2, []) for variable in VARIABLES[:2]}
        ground_s, ground_t = substituted(s, values), substituted(t, values)
        assert greater(ground_s, ground_t) + greater(ground_t, ground_s) + (ground_s is ground_t) == 1
        assert all(greater(s, part) for part in subnodes(s.args))
        if greater(s, t):
            assert greater(ground_s, ground_t)
            assert greater(G.at((u, s)), G.at((u, t)))
            assert greater(s, u) or not greater(t, u)


def test_a_unifier_is_more_general_than_any_that_a_search_finds():
    random = Random(2)
    for _ in range(200 * ROUNDS):
        s, t = random_term(random, 2), random_term(random, 2)
        unifier = unify(s, t)
        assert unifier is None or unifier.apply(s) is unifier.apply(t)
        for values in product(subnodes([s, t]), repeat=2):
            bindings = dict(zip(VARIABLES, values, strict=False))
            if substituted(s, bindings) is substituted(t, bindings):
                assert match(unifier.apply(s), substituted(s, bindings), {})


def test_the_tree_finds_just_the_patterns_that_match():
    random, tree = Random(3), DiscriminationTree()
    patterns = list(dict.fromkeys(random_term(random, 2) for _ in range(200)))
    for pattern in patterns:
        tree.add([pattern], pattern)
    for pattern in patterns[::2]:
        tree.remove([pattern], pattern)
    for term in (random_term(random, 3) for _ in range(100 * ROUNDS)):
        found = dict(tree.matches((term, None)))
        assert found.keys() == {pattern for pattern in patterns[1::2] if match(pattern, term, {})}
        for pattern, values in found.items():
            assert substituted(pattern, dict(zip(variables_of([pattern]), values, strict=True))) is term


@pytest.mark.parametrize("strategy", STRATEGIES, ids=range(len(STRATEGIES)))
def test_each_strategy_proves_a_valid_formula_and_no_other(strategy, monkeypatch):
    monkeypatch.setattr(superposition, "STRATEGIES", [strategy])
    random, verdicts = Random(0), set()
    for _ in range(12 * ROUNDS):
        formula = ("->", *(random_formula(random, MONADIC, depth=3, counting=False) for _ in range(2)))
        verdict = is_proved(formula)
        assert verdict == (smallest_counterexample(formula, most=4) is None), text(formula)
        verdicts.add(verdict)
    assert verdicts == {True, False}


def test_cases_decide_what_holds_of_two_elements(monkeypatch):
    monkeypatch.setattr(superposition, "STRATEGIES", [])
    random, verdicts = Random(4), set()
    for _ in range(10 * ROUNDS):
        formula = ("->", TWO_ELEMENTS, random_formula(random, depth=3, counting=False))
        verdict = is_proved(formula)
        assert verdict == (smallest_counterexample(formula, most=2) is None), text(formula)
        verdicts.add(verdict)
    assert verdicts == {True, False}


@pytest.mark.slow
def test_verdicts_agree_with_brute_force():
    random = Random(5)
    for _ in range(25 * ROUNDS):
        formula = random_formula(random)
        result = prover.prove(text(formula))
        assert result.checked, text(formula)
        if smallest_counterexample(formula):
            assert result.verdict == "refuted", text(formula)
        elif result.verdict == "refuted":
            assert len(result.counterexample["U"]) > 3, text(formula)


@pytest.mark.parametrize(
    "source",
    [
        "(forall x: P(x) xor Q(x) xor S(x, x)) & P(a) & Q(a) -> S(a, a)",
        "(forall x: x in A -> f(x) in A) & a in A -> f(f(a)) in A",
        "(forall x: P(x) | false) -> P(a) & true",
        "(forall x, y: x = y) & P(a) -> P(f(b))",
        "(exists unique x: P(x)) & P(a) & P(f(a)) -> f(f(a)) = a",
    ],
)
def test_it_takes_every_kind_of_formula(source):
    assert checked_evidence(source)


def test_nested_equivalences_do_not_blow_up():
    chain = "P(a0)"
    for number in range(1, 25):
        chain = f"(P(a{number}) <-> {chain})"
    assert checked_evidence(f"(forall x: P(x)) -> {chain}", work=SECOND)


def test_only_the_clauses_that_are_needed_are_written():
    def size(source):
        return len(proof_of(checked_evidence(source)).lines[0].lines[0].lines)

    claim = "(forall x: P(x) -> Q(x)) & P(a) -> Q(a)"
    assert size(f"(forall x: exists y: S(x, y)) & (forall x: f(f(x)) = x) & {claim}") == size(claim)


def test_the_same_statement_gets_the_same_proof():
    source = "(forall x, y, z: g(g(x, y), z) = g(x, g(y, z))) & (forall x, y: g(x, g(y, x)) = x) -> g(a, a) = a"
    assert checked_evidence(source) == checked_evidence(source)


def test_an_endless_search_stops_with_its_budget():
    order = "(forall x: exists y: S(x, y)) & (forall x, y, z: S(x, y) & S(y, z) -> S(x, z))"
    with pytest.raises(OutOfWork):
        checked_evidence(f"{order} -> (exists x: S(x, x))", work=SECOND / 20)


@pytest.mark.parametrize(
    ("source", "refusal", "message"),
    [
        ("P(a) & a in A union B -> Q(a)", NotApplicable, "first-order"),
        (f"P({'f(' * 210}a{')' * 210}) -> Q(a)", LimitReached, "symbols"),
        (f"{'~(P(a) & ' * 900}Q(a){')' * 900}", LimitReached, "nested too deeply"),
        ("exists " + ", ".join(f"x{n}" for n in range(70)) + ": P(x1)", LimitReached, "variables"),
    ],
    ids=["sets", "large term", "deep formula", "many variables"],
)
def test_it_says_what_it_does_not_take(source, refusal, message):
    statement = read_statement(source)
    with pytest.raises(refusal, match=message):
        list(first_order.proof(statement, Budget()))
