"""Counterexamples among numbers, sets of numbers, functions and relations, against brute force."""

from fractions import Fraction
from functools import partial
from itertools import combinations, product
from math import gcd, isqrt
from random import Random

import pytest

import prover
from prover import kernel
from prover.base.budget import SECOND, Budget
from prover.methods.models import search
from prover.methods.turns import to_the_end
from prover.syntax import read_statement
from tests.oracles import seeds

slow = partial(pytest.param, marks=pytest.mark.slow)


def refuted(text):
    result = prover.prove(text, timeout=120, strict=True)
    assert (result.verdict, result.checked) == ("refuted", True), text
    return result


def subsets(members):
    members = list(members)
    return [set(some) for size in range(len(members) + 1) for some in combinations(members, size)]


@pytest.mark.parametrize(
    "text, values",
    [
        ("prime(n) -> odd(n)", {"n": "2"}),
        ("forall n in 1..50: prime(n^2 - n + 41)", {"n": "41"}),
        ("{1, 2, 3} = {1, 2}", {"x": "3"}),
        ("{a in N: 5 divides a} subset {x in N: 20 divides x}", {"x": "5"}),
        ("given f: N -> N; injective(f) -> surjective(f)", {"f": "f(x) = x + 1", "y": "0"}),
        slow("prime(n^2 + n + 41) for n in N", {"n": "40"}),
        slow("prime(2^(2^n) + 1)", {"n": "5"}),
        slow("exists m in Z: forall n in Z: m > n", {}),
        slow("irrational(x) -> irrational(x^2)", {"x": "sqrt(2)"}),
        slow("given f: A -> A; injective(f) -> surjective(f)", {"A": "N", "f": "f(x) = x + 1", "y": "0"}),
        slow("given f: R -> R; (forall x in R: f(x + 3) = 2x), f(c) = 4 |- c = 6", {"c": "5", "f": "f(x) = 2x - 6"}),
    ],
)
def test_the_simplest_counterexample_is_shown(text, values):
    result = refuted(text)
    assert result.counterexample == values
    assert prover.check(result.certificate).verdict == "refuted"


@pytest.mark.slow
@pytest.mark.parametrize(
    "declaration, claim",
    [
        ("f: R -> R", "f(1) = 2 & f(2) = 5 -> f(3) = 8"),
        ("f: Z -> Z", "f(0) = 0 -> f(-2) = -f(2)"),
        ("f: N cross N -> N", "f(1, 2) = f(2, 1)"),
    ],
)
def test_a_function_can_be_pasted_back(declaration, claim):
    function = refuted(f"given {declaration}; {claim}").counterexample["f"]
    refuted(f"let {function}; {claim}")


def test_a_table_is_drawn_on_its_domain_with_the_place_where_the_claim_fails():
    text = str(refuted("given f: A -> B; injective(f)"))
    assert "fails at: " in text
    assert "f: 1 -> " in text


def test_a_function_has_no_value_outside_its_domain():
    result = refuted("given f: A -> B; f(x) in B")
    assert int(result.counterexample["x"]) not in result.counterexample["A"]
    assert "has no value" in result.notes[-1]


@pytest.mark.slow
def test_a_proved_counterexample_says_what_has_no_value():
    result = refuted("let f(x) = 1/x; injective(f, R)")
    assert result.counterexample["x"] == "0"
    assert "1/x has no value" in result.notes[-1]


def is_prime(n):
    return n > 1 and all(n % d for d in range(2, isqrt(n) + 1))


OF_NUMBERS = {
    "prime(a)": lambda a, b: is_prime(a),
    "prime(a + b)": lambda a, b: is_prime(a + b),
    "gcd(a, b) = 1": lambda a, b: gcd(a, b) == 1,
    "odd(a*b)": lambda a, b: a * b % 2 == 1,
    "max(a, b) < 7": lambda a, b: max(a, b) < 7,
    "(exists k in 1..a: k^2 = b)": lambda a, b: any(k * k == b for k in range(1, a + 1)),
    "card({a, b, 3}) = 3": lambda a, b: len({a, b, 3}) == 3,
    "{1..a} subset {1..b}": lambda a, b: a <= b,
}


@pytest.mark.parametrize("seed", seeds(20))
def test_bounded_statements_of_numbers_are_decided(seed):
    first, second, claim = Random(seed).sample(sorted(OF_NUMBERS), 3)

    def fails(*point):
        return OF_NUMBERS[first](*point) and OF_NUMBERS[second](*point) and not OF_NUMBERS[claim](*point)

    result = prover.prove(f"{first} & {second} -> {claim} for a in N, b in N, a <= 9, b <= 9", strict=True)
    assert result.verdict == ("refuted" if any(fails(*point) for point in product(range(10), repeat=2)) else "proved")
    if result.verdict == "refuted":
        assert fails(int(result.counterexample["a"]), int(result.counterexample["b"]))


def image(f, members):
    return {f[x] for x in members if x in f}


OF_FUNCTIONS = {
    "injective(f)": lambda f, B, W, Y: len(image(f, f)) == len(f),
    "surjective(f)": lambda f, B, W, Y: image(f, f) == B,
    "f(W) subset Y": lambda f, B, W, Y: image(f, W) <= Y,
    "f^-1(f(W)) = W": lambda f, B, W, Y: {x for x in f if f[x] in image(f, W)} == W,
    "f(f^-1(Y)) = Y": lambda f, B, W, Y: image(f, f) >= Y,
    "card(f(W)) = 2": lambda f, B, W, Y: len(image(f, W)) == 2,
    "card(A) > card(B)": lambda f, B, W, Y: len(f) > len(B),
    "f(A \\ W) = B \\ f(W)": lambda f, B, W, Y: image(f, f.keys() - W) == B - image(f, W),
}


def small_relations():
    return ((set(range(size)), S) for size in range(4) for S in subsets(product(range(size), repeat=2)))


def small_functions():
    for size, other in product(range(4), repeat=2):
        A, B = range(size), set(range(other))
        for values, W, Y in product(product(B, repeat=size), subsets(A), subsets(B)):
            yield dict(zip(A, values, strict=True)), B, W, Y


def false_claim(table, worlds, seed):
    """Two premises and a conclusion, and the test that brute force has met with them."""
    random, worlds = Random(seed), list(worlds)
    while True:
        first, second, claim = random.sample(sorted(table), 3)

        def fails(*world, tests=(table[first], table[second], table[claim])):
            return [test(*world) for test in tests] == [True, True, False]

        if any(fails(*world) for world in worlds):
            return f"{first}, {second} |- {claim}", fails


@pytest.mark.parametrize("seed", [*seeds(2), *(slow(-1 - seed) for seed in seeds(12))])
def test_false_claims_about_functions_get_a_table(seed):
    claim, fails = false_claim(OF_FUNCTIONS, small_functions(), seed)
    found = refuted(f"given f: A -> B; W subset A, Y subset B, {claim}").counterexample
    f, (A, B, W, Y) = dict(found["f"]), (set(found[name]) for name in "ABWY")
    assert f.keys() == A and A.issuperset(W) and B.issuperset(Y | image(f, A))
    assert fails(f, B, W, Y)


def composed(S, T):
    return {(x, z) for x, y in S for other, z in T if y == other}


OF_RELATIONS = {
    "reflexive(S)": lambda A, S: all((x, x) in S for x in A),
    "irreflexive(S)": lambda A, S: all((x, x) not in S for x in A),
    "symmetric(S)": lambda A, S: all((y, x) in S for x, y in S),
    "antisymmetric(S)": lambda A, S: all(x == y or (y, x) not in S for x, y in S),
    "transitive(S)": lambda A, S: composed(S, S) <= S,
    "domain(S) = A": lambda A, S: {x for x, _ in S} == A,
    "S subset S compose S": lambda A, S: composed(S, S) >= S,
    "card(S) = 5": lambda A, S: len(S) == 5,
}


@pytest.mark.parametrize("seed", [*seeds(2), *(slow(-1 - seed) for seed in seeds(12))])
def test_false_claims_about_relations_get_a_list_of_pairs(seed):
    claim, fails = false_claim(OF_RELATIONS, small_relations(), seed)
    found = refuted(f"given S: relation on A; {claim}").counterexample
    A, S = set(found["A"]), set(map(tuple, found["S"]))
    assert set(product(A, A)) >= S
    assert fails(A, S)


@pytest.mark.slow
@pytest.mark.parametrize("seed", seeds(8))
def test_infinite_sets_are_told_apart_by_a_member(seed):
    random, members = Random(seed), []
    while not members:
        a, b, c, r = (random.randint(2, 12) for _ in range(4))
        members = [k for k in range(a * c) if (b * k + r) % a == 0 and k % c]
    found = refuted(f"{{k in Z: {a} divides {b}k + {r}}} subset {{k in Z: {c} divides k}}").counterexample
    assert int(found["x"]) % (a * c) in members


@pytest.mark.slow
@pytest.mark.parametrize("seed", seeds(6))
def test_false_linear_statements_are_refuted_far_from_zero(seed):
    random = Random(seed)
    a, b = random.choice([(2, 4), (3, 6), (4, 6), (6, 9)])
    low, width = random.randint(100, 5000), Fraction(random.randint(1, 3), 4)
    n = int(refuted(f"3n > {low} -> (exists x in Z: exists y in Z: {a}x + {b}y = n) for n in Z").counterexample["n"])
    assert 3 * n > low and n % gcd(a, b)
    t = Fraction(refuted(f"forall x in R: x > t -> x > {low} + {width} | 7x < {low}").counterexample["t"])
    assert t < low + width


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
    [
        "given f: A -> B; f(x) in B",
        "given f: A -> N; sum(f(x), x in A) != 7",
        "given f: A -> Z; injective(f) & card(A) = 2 -> min(f(A)) + 3 != max(f(A))",
        "given f: A -> powerset(A); injective(f) -> (forall x in A: x in f(x))",
        "given f: A cross A -> A; (forall x in A: f(x, x) = x) -> (forall x in A: forall y in A: f(x, y) = x)",
        "given f: A -> B cross B; injective(f) -> card(A) <= card(B)",
        "given f: {1..n} -> {1..n}; injective(f) -> (forall x in 1..n: f(f(x)) = x)",
        "given S: relation on {1..3}; reflexive(S) & symmetric(S) -> transitive(S)",
        "given S: relation on A; S^-1 subset S -> S subset identity(A)",
        "A subset {1..10} & card(A) = 5 -> (exists x in A: exists y in A: x != y & x divides y)",
        "A subset {1..4} -> prod(k, k in A) != 12",
        "{{a}, {a, b}} = {{c}, {d}} -> a != c",
        "ite(x in A, A, B) subset A",
        "given f: A -> B; P(x), x in A |- P(f(x))",
    ],
)
def test_the_solver_finds_what_chance_may_miss(text):
    statement, budget = read_statement(text), Budget(120).share(work=5 * SECOND)
    kernel.verify(statement, "refuted", to_the_end(search.countermodel(statement, budget)).evidence, budget)
