"""The words of the language, against what Python makes of their textbook meanings."""

import math
import re
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from prover.base.budget import Budget
from prover.base.errors import InputError
from prover.kernel.arithmetic import Undefined
from prover.kernel.evaluate import World
from prover.syntax import words
from prover.syntax.printer import reading
from prover.syntax.reader import read_expression, read_formula, read_statement
from prover.terms.walk import free_variables
from tests.oracles import seeds

NUMBERS = [*range(-4, 14), Fraction(1, 2), Fraction(-7, 3)]
POINTS = (1, 2, 3)


def evaluator(text):
    """The value of the text at named values, or None where it has none."""
    term = read_expression(text).claim
    names = free_variables(term)

    def value(**values):
        try:
            return World({name: values[name.data] for name in names}, Budget(), universe=len(POINTS)).value(term)
        except Undefined:
            return None

    return value


def of_integers(meaning, least=-math.inf):
    return lambda *numbers: meaning(*numbers) if all(type(n) is int and n >= least for n in numbers) else None


def divisors(n):
    return {d for d in range(1, n + 1) if n % d == 0}


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("even(a)", of_integers(lambda a: a % 2 == 0)),
        ("odd(a)", of_integers(lambda a: a % 2 == 1)),
        ("prime(a)", of_integers(lambda a: a in (2, 3, 5, 7, 11, 13))),
        ("divisors(a)", of_integers(divisors, least=1)),
        ("totient(a)", of_integers(lambda a: [1, 1, 2, 2, 4, 2, 6, 4, 6, 4, 10, 4, 12][a - 1], least=1)),  # A000010
        ("rational(a) & ~irrational(a)", lambda a: True),
        ("gcd(a, b)", of_integers(math.gcd)),
        ("lcm(a, b)", of_integers(math.lcm)),
        ("gcd(a, 12, b)", of_integers(lambda a, b: math.gcd(a, 12, b))),
        ("lcm(a, 4, b)", of_integers(lambda a, b: math.lcm(a, 4, b))),
        ("min(a, b, 3)", lambda a, b: min(a, b, 3)),
        ("max(a, b)", max),
        ("max({a, b, 3})", lambda a, b: max(a, b, 3)),
        ("ite(a = 0, 0, 1/a)", lambda a: a and 1 / Fraction(a)),
        ("{a*k: k in 1..4, k != 2}", lambda a: {a, 3 * a, 4 * a}),
        ("{(x, y) in {1..3} cross {1..3}: x + a < y}", lambda a: {(x, y) for x in POINTS for y in POINTS if x + a < y}),
        ("sum(x*y, (x, y) in {(a, 2), (1, 2)})", lambda a: sum(2 * x for x in {a, 1})),
        ("exists unique k in 1..5: k^2 > a", lambda a: sum(k * k > a for k in range(1, 6)) == 1),
        ("1 in {k in {0, 1}: 1/(k - a) > 0}", lambda a: None if a in (0, 1) else a < 1),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_numbers(text, meaning):
    value, names = evaluator(text), "ab" if re.search(r"\bb\b", text) else "a"
    for numbers in product(NUMBERS, NUMBERS[::3]) if names == "ab" else product(NUMBERS):
        assert value(**dict(zip(names, numbers, strict=True))) == meaning(*numbers), numbers


def some_of(things, random):
    return frozenset(thing for thing in things if random.random() < 0.6)


def after(second, first):
    return {(x, z) for x, y in first for other, z in second if y == other}


def converse(relation):
    return {(y, x) for x, y in relation}


def diagonal(points):
    return {(x, x) for x in points}


def is_an_order(relation, points):
    return relation & converse(relation) == diagonal(points) and after(relation, relation) <= relation


# As the algebra of relations has them, where the words have quantifiers.
OF_RELATIONS = {
    "reflexive(S)": lambda s, t, a: diagonal(a) <= s,
    "irreflexive(S union T)": lambda s, t, a: not diagonal(a) & (s | t),
    "symmetric(S)": lambda s, t, a: s == converse(s),
    "asymmetric(S \\ T)": lambda s, t, a: not (s - t) & converse(s - t),
    "antisymmetric(S^-1)": lambda s, t, a: s & converse(s) <= diagonal(a),
    "transitive(T compose S)": lambda s, t, a: after(after(t, s), after(t, s)) <= after(t, s),
    "equivalence(S)": lambda s, t, a: diagonal(a) <= s and after(converse(s), s) == s,
    "partial_order(S)": lambda s, t, a: is_an_order(s, a),
    "total_order(S)": lambda s, t, a: is_an_order(s, a) and len(s) == math.comb(len(a) + 1, 2),
    "T compose S": lambda s, t, a: after(t, s),
    "S^-1 union identity(A)": lambda s, t, a: converse(s) | diagonal(a),
    "domain(S) cross range(T)": lambda s, t, a: {(x, y) for x, _ in s for _, y in t},
    "S(domain(T))": lambda s, t, a: {y for _, y in after(s, converse(t))},
    "{w in S: w notin T}^-1 compose T": lambda s, t, a: after(converse(s - t), t),
    "let D(x, y) = T(y, x) & S(x, y); symmetric(D, A)": lambda s, t, a: s & converse(t) == converse(s) & t,
}


@pytest.mark.slow
@pytest.mark.parametrize("text", OF_RELATIONS)
def test_relations(text):
    value, seen = evaluator(f"given S, T: relation on A; {text}"), []
    for random in map(Random, seeds(40)):
        points = some_of(POINTS, random)
        first, second = (some_of(product(sorted(points), repeat=2), random) for _ in "ST")
        seen.append(value(A=points, S=first, T=second))
        assert seen[-1] == OF_RELATIONS[text](first, second, points), (points, first, second)
    assert any(seen) and not all(seen)


def image(function, points):
    return {function[x] for x in points if x in function}


def composite(f, g):
    return {x: g[y] for x, y in f.items()}


# The functions are dictionaries on their domains alone.
OF_FUNCTIONS = {
    "f(X)": lambda f, g, b, x: image(f, x),
    "f^-1(X)": lambda f, g, b, x: {key for key, value in f.items() if value in x},
    "(g compose f)(X)": lambda f, g, b, x: image(g, image(f, x)),
    "domain(f) cross range(f)": lambda f, g, b, x: set(product(f, f.values())),
    "f^-1 compose f": lambda f, g, b, x: {(y, z) for y in f for z in f if f[y] == f[z]},
    "injective(f)": lambda f, g, b, x: len(set(f.values())) == len(f),
    "surjective(f)": lambda f, g, b, x: set(f.values()) == b,
    "bijective(g compose f)": lambda f, g, b, x: sorted(composite(f, g).values()) == sorted(f),
    "g compose f = identity(A)": lambda f, g, b, x: composite(f, g) == {key: key for key in f},
    "f = g": lambda f, g, b, x: f == g,
    "let h(y) = f(y); surjective(h, A, X)": lambda f, g, b, x: set(f.values()) == x,
    "let h(y) = f(y); injective(h, X)": lambda f, g, b, x: len(image(f, x)) == len(x) if x <= set(f) else None,
    "f compose f = f": lambda f, g, b, x: composite(f, f) == f if set(f.values()) <= set(f) else None,
}


@pytest.mark.parametrize("text", OF_FUNCTIONS)
def test_functions(text):
    value = evaluator(f"given f: A -> B; given g: B -> A; {text}")
    for random in map(Random, seeds(40)):
        source, target, subset = (some_of(POINTS, random) for _ in "ABX")
        if bool(source) != bool(target):
            continue
        f = {x: random.choice(sorted(target)) for x in source}
        g = {y: random.choice(sorted(source)) for y in target}
        anything = {x: random.choice(POINTS) for x in POINTS}
        found = value(A=source, B=target, X=subset, f=anything | f, g=anything | g)
        assert found == OF_FUNCTIONS[text](f, g, target, subset), (f, g, subset)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("exists k: n = 2k", "exists k in N: n = 2k"),
        ("exists c: a = 2c & even(c)", "exists c in Z: a = 2c & 2 divides c for a in R"),
        ("forall x: exists y: y > x", "exists y in R: y > x for x in R"),
        ("forall x in Z: odd(x) | even(x)", "~(2 divides x) | 2 divides x for x in Z"),
        ("exists m: forall n >= m: n > 3", "exists m in N: forall n in N: n >= m -> n > 3"),
        ("let P(n) = exists k: n = 2k; P(k)", "exists k1 in N: k = 2*k1"),
        ("exists n in 1..n: n = 2", "exists n1 in {1..n}: n1 = 2"),
        ("n in Z -> n >= 0", "n in Z -> n >= 0 for n in Z"),
        ("k in {-1, 1} |- k > 0", "k in {-1, 1} |- k > 0 for k in R"),
        ("{x: x^2 = 4} = {2}", "{x in R: x^2 = 4} = {2}"),
        ("y in (0, 1)", "y in {x in R: 0 < x & x < 1}"),
        ("[x, 1) = (2, 3]", "{x1 in R: x <= x1 & x1 < 1} = {x in R: 2 < x & x <= 3}"),
        ("(-oo, 1] union (2, oo) = (-oo, oo)", "{x in R: x <= 1} union {x in R: 2 < x} = R"),
        ("sum(a[i], i=1..n) > 0", "given a: N -> R; sum(a(i), i=1..n) > 0"),
        ("given f: A -> B; f(X) = B", "given f: A -> B; {f(x): x in X intersect A} = B"),
        ("let f(x) = 2x; f({1, 2}) = {2}", "{2x: x in {1, 2}} = {2}"),
        ("given f: A -> B; given g: B -> C; 1 = 1", "1 = 1"),
        ("let even(n) = n > 3; even(4) & odd(3)", "4 > 3 & ~(2 divides 3)"),
        ("let abs(x) = 7; let gcd(a, b) = abs(a); lcm(2, 4) = gcd(1, 1)", "lcm(2, 4) = 7"),
        ("let D((a, b), (c, d)) = a*d = b*c; D((1, 2), (3, 4))", "1*4 = 2*3"),
        ("p & q -> p + q > 1", "p & q -> ite(p, 1, 0) + ite(q, 1, 0) > 1"),
        ("∄x, y: P(x, y)", "~(exists x: exists y: P(x, y))"),
    ],
)
def test_what_is_meant(text, meant):
    statement = read_statement(text)
    assert statement == read_statement(meant) == read_statement(reading(statement))


@pytest.mark.parametrize(
    ("text", "free"),
    [
        ("~finite(N)", ""),
        ("A subset Z -> finite(A)", "A"),
        ("{x} subset Y intersect Z", "x Y Z"),
        ("given f: A -> B; f(Q) subset B", "f A B Q"),
        ("given R: relation on R; exists y in R: R(x, y)", "R x"),
        ("exists N in N: forall n in N: n < N", ""),
    ],
)
def test_the_letters_of_the_numbers(text, free):
    assert {name.data for name in read_statement(text).variables} == set(free.split())


def test_plain_arithmetic_stays_so():
    assert read_statement("forall n in Z: even(n) -> odd(n + 1)").subject == "numbers"


@pytest.mark.parametrize(
    ("text", "domains"),
    [
        ("given f: Z -> Z; f(x + 1) = f(n) + f(floor(y))", "x:Z n:N y:R"),
        ("given f: N -> N; f(x) = f(y) for x in R", "x:R y:N"),
        ("given f: R -> Z; given g: N cross Q -> Z; even(g(a, b) + g(f(x), 1))", "a:N b:Q x:R"),
        ("given S: relation from Z to {1..3}; S(x, y) & S^-1(y, z)", "x:Z y:Z z:Z"),
    ],
)
def test_an_argument_takes_the_declared_domain(text, domains):
    assert read_statement(text).domains == dict(pair.split(":") for pair in domains.split())


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("even(A union B)", "A union B", "a number must stand here"),
        ("gcd(4) = 4", "gcd(4)", "wrong number of arguments"),
        ("{2, 3}' = {4}", "{2, 3}", "has no complement"),
        ("{2, {2}} = {}", "{2}", "a number must stand here"),
        ("x in [0, oo]", "oo", "cannot hold"),
        ("exists x in R: x! = 3", "x", "need not be whole"),
        ("a and b > 0 -> a + b > 0", "a", "a number must stand here"),
        ("let f(x) = x; injective(f)", "injective(f)", "must name its domain"),
        ("let f(x) = x; surjective(f, Z)", "surjective(f, Z)", "its codomain"),
        ("let f(x) = x; f^-1({1}) = {1}", "f^-1({1})", "has no domain"),
        ("let f(x) = x; let g(x) = x; f = g", "f = g", "have no domain"),
        ("injective(h)", "h", "given f: A -> B"),
        ("given f: A -> B; f^-1(y) = x", "y", "f^-1({y})"),
        ("given f: A -> B; ite(p, f, f) = f", "ite(p, f, f)", "a function has no place"),
        ("given f: A -> B; f", "f", "is a function"),
        ("given f: A -> B; forall A: f(A) = B", "A", "of its own"),
        ("given f: A -> B; given f: B -> A; f = f", "f", "already defined"),
        ("given f: 3 -> B; 1 = 1", "3", "a set must stand here"),
        ("given S: relation on A; S(x) = A", "S(x)", "S({x})"),
        ("given S: relation from A to B; symmetric(S)", "symmetric(S)", "on which set"),
        ("given S: relation on A; given T: relation on B; reflexive(S union T)", "reflexive(S union T)", "which set"),
        ("in fano: {P} = {P}", "{P}", "in a geometry"),
    ],
)
def test_an_error_has_its_place_and_cause(text, place, cause):
    with pytest.raises(InputError) as raised:
        read_statement(text)
    error = raised.value
    assert error.text[error.column - 1 :][: error.width] == place
    assert cause in f"{error.message} {error.hint}"


def test_the_library_reads_the_same_words():
    assert read_formula("gcd(a, b) = 1").args[0].data == words.word("gcd")
    assert words.word("prime").domain == "Z"
