"""Sequences of each kind, computed from what they count or by SymPy, and sequences that have no rule."""

import math
from fractions import Fraction
from itertools import accumulate, count, islice, product
from random import Random

import mpmath
import pytest
import sympy
from sympy.functions.combinatorial.numbers import nT, stirling

import prover
from tests.oracles import seeds

LENGTH = 33
slow = pytest.mark.slow


def values(function, start=1, length=LENGTH):
    return [int(function(n)) for n in range(start, start + length)]


def recurrent(first, step, length=LENGTH):
    terms = list(first)
    while len(terms) < length:
        terms.append(step(terms))
    return terms


def rows(entry, first=0):
    return [int(entry(n, k)) for n in range(first, first + 9) for k in range(first, n + 1)][:LENGTH]


def those(test):
    return list(islice(filter(test, count(1)), 43))


def multisets(kinds, length=LENGTH):
    """By their total size, with `kinds(size)` kinds of parts of each size."""
    counts = [1] + [0] * (length - 1)
    for size in range(1, length):
        if many := int(kinds(size)):
            ways = [math.comb(many + times - 1, times) for times in range(length // size + 1)]
            counts = [sum(ways[t] * counts[n - t * size] for t in range(n // size + 1)) for n in range(length)]
    return counts


def rooted_trees():
    return recurrent([1], lambda trees: multisets(lambda size: trees[size - 1], len(trees) + 1)[-1])


def unordered_binary_trees(trees):
    n = len(trees) + 1
    unequal = sum(trees[k - 1] * trees[n - k - 1] for k in range(1, (n + 1) // 2))
    return unequal + (0 if n % 2 else math.comb(trees[n // 2 - 1] + 1, 2))


def necklaces(colours):
    return values(lambda n: sum(colours ** math.gcd(n, turn) for turn in range(n)) // n)


def factorisations(n, largest):
    return 1 if n == 1 else sum(factorisations(n // d, d) for d in range(2, largest + 1) if n % d == 0)


def quartic_trees(n):
    """By Lagrange inversion, for A = 1 + x*A + x^2*A^4."""
    return sum(math.comb(4 * k, k) // (3 * k + 1) * math.comb(n + 2 * k, 4 * k) for k in range(n // 2 + 1))


def beatty(slope, length=43):
    with mpmath.workdps(40):
        return values(lambda n: mpmath.floor(n * slope), 1, length)


def kolakoski():
    terms = [1, 2, 2]
    for place in range(2, 40):
        terms += [1 + place % 2] * terms[place]
    return terms


def ruled(name, kind, start, terms, *marks):
    return pytest.param(kind, start, terms, id=name, marks=marks)


RULED = [
    ruled("radical", "multiplicative", 1, lambda: values(lambda n: math.prod(sympy.primefactors(n)))),
    ruled("prime factors", "additive", 1, lambda: values(sympy.primeomega), slow),
    ruled("necklaces", "divisor-sum", 1, lambda: necklaces(3)),
    ruled("plane partitions", "euler-transform", 0, lambda: multisets(lambda size: size)),
    ruled("rooted trees", "euler-transform", 1, rooted_trees),
    ruled("quartic trees", "algebraic", 0, lambda: values(quartic_trees, 0)),
    ruled("binary weight", "k-regular", 0, lambda: values(int.bit_count, 0)),
    ruled("somos", "nonlinear", 0, lambda: recurrent([1] * 4, lambda a: (a[-1] * a[-3] + a[-2] ** 2) // a[-4])),
    ruled("stirling", "triangle", 1, lambda: rows(stirling, 1)),
    ruled("wythoff", "beatty", 1, lambda: values(lambda n: (n + math.isqrt(5 * n * n)) // 2), slow),
    ruled("periodic", "quasi-polynomial", 0, lambda: values(lambda n: n * (n % 3), 0)),
    ruled("bell", "exponential", 0, lambda: values(sympy.bell, 0), slow),
    ruled("zigzag", "exponential", 0, lambda: values(sympy.andre, 0), slow),
    ruled("tangent", "exponential", 1, lambda: values(lambda n: sympy.andre(2 * n - 1), 1, 23), slow),
    ruled("labelled trees", "transformed", 1, lambda: values(lambda n: Fraction(n) ** (n - 2)), slow),
    ruled("partitions from 1", "euler-transform", 1, lambda: values(sympy.partition, 0), slow),
    ruled("odd parts", "euler-transform", 0, lambda: multisets(lambda size: size % 2), slow),
    ruled("partitions twice", "euler-transform", 0, lambda: multisets(sympy.partition), slow),
    ruled("factorisations", "euler-transform", 1, lambda: values(lambda n: factorisations(n, n)), slow),
    ruled("binary trees", "convolution", 1, lambda: recurrent([1], unordered_binary_trees), slow),
    ruled("aliquot sums", "divisor-sum", 1, lambda: values(lambda n: sum(sympy.divisors(n)[:-1])), slow),
    ruled("moebius", None, 1, lambda: values(sympy.mobius), slow),
    ruled("greatest prime", "prime-power", 1, lambda: values(lambda n: max(sympy.primefactors(n), default=1)), slow),
    ruled("common multiples", "transformed", 0, lambda: values(lambda n: math.lcm(*range(1, n + 1)), 0), slow),
    ruled("thue-morse", "k-regular", 0, lambda: values(lambda n: n.bit_count() % 2, 0), slow),
    ruled("gray code", "k-regular", 0, lambda: values(lambda n: n ^ n >> 1, 0), slow),
    ruled("ternary digits", "k-regular", 0, lambda: values(lambda n: sum(sympy.ntheory.digits(n, 3)[1:]), 0), slow),
    ruled("hofstadter", "nonlinear", 1, lambda: recurrent([1, 1], lambda a: a[-a[-1]] + a[-a[-2]]), slow),
    ruled("fermat", "nonlinear", 0, lambda: values(lambda n: 2**2**n + 1, 0, 10), slow),
    ruled("narayana", "triangle", 1, lambda: rows(lambda n, k: math.comb(n, k) * math.comb(n, k - 1) // n, 1), slow),
    ruled("partitions by parts", "triangle", 1, lambda: rows(nT, 1), slow),
    ruled("multiples of pi", "beatty", 1, lambda: beatty(mpmath.pi, 153), slow),
    ruled("derangements", "holonomic", 0, lambda: values(sympy.subfactorial, 0), slow),
]
UNRULED = {
    "primes": lambda: those(sympy.isprime),
    "semiprimes": lambda: those(lambda n: sympy.primeomega(n) == 2),
    "squarefree": lambda: those(sympy.mobius),
    "deficient": lambda: those(lambda n: sympy.divisor_sigma(n) < 2 * n),
    "count of primes": lambda: values(sympy.primepi, 1, 43),
    "digits of e": lambda: [int(digit) for digit in str(sympy.E.evalf(50)) if digit != "."],
    "bits of a root": lambda: values(lambda n: math.isqrt(2 * 4**n) % 2, 0, 43),
    "kolakoski": kolakoski,
    "carmichael": lambda: values(sympy.reduced_totient, 1, 43),
    "abelian groups": lambda: values(lambda n: math.prod(map(sympy.partition, sympy.factorint(n).values())), 1, 43),
    "radon-hurwitz": lambda: values(lambda n: 8 * ((k := sympy.multiplicity(2, n)) // 4) + 2 ** (k % 4), 1, 43),
}


def is_never_wrong(terms, lengths):
    guesses = {length: prover.guess(terms[:length], timeout=120) for length in lengths}
    return all(found.rule is None or found.next(3) == terms[length : length + 3] for length, found in guesses.items())


@pytest.mark.parametrize(("kind", "start", "terms"), RULED)
def test_the_rule_gives_the_next_terms_and_its_definition_gives_them_all(kind, start, terms):
    terms = terms()
    guessed = prover.guess(terms[:-3], start=start, timeout=120)
    assert (guessed.next(3), guessed.kind) == (terms[-3:], kind or guessed.kind)
    claim = " & ".join(f"a({n}) = {term}" for n, term in enumerate(terms[:16], start))
    assert prover.prove(f"{guessed.definition}; {claim}", timeout=120).verdict == "proved"


@slow
@pytest.mark.parametrize("name", UNRULED)
def test_a_sequence_without_a_rule_gets_no_wrong_one(name):
    assert is_never_wrong(UNRULED[name](), (10, 20, 30, 40))


def test_a_near_period_is_no_rule():
    """The first twenty of Wythoff's numbers rise by 13 in every 8 steps, and the next does not."""
    terms = beatty(mpmath.phi)
    guessed = prover.guess(terms[:20])
    assert (guessed.kind, guessed.next(23)) == ("beatty", terms[20:])


@slow
def test_multiples_of_familiar_irrationals_get_no_wrong_rule():
    slopes = [mpmath.phi, mpmath.phi**2, mpmath.sqrt(2), mpmath.sqrt(3), mpmath.sqrt(5), mpmath.e, mpmath.pi]
    assert all(is_never_wrong(beatty(slope), (20, 30)) for slope in slopes)


@slow
def test_random_small_values_have_no_rule():
    for seed, top in product(seeds(5), (2, 3)):
        random = Random(seed)
        steps = [random.randrange(top) for _ in range(random.randint(20, 40))]
        assert prover.guess(steps, timeout=120).rule is None
        assert prover.guess(accumulate(steps), timeout=120).rule is None


@slow
def test_random_rules_are_found():
    for seed in seeds(3):
        random = Random(seed)
        p, q, r = (random.randint(1, 4) for _ in range(3))
        halving = recurrent([1, 2], lambda a, p=p, q=q, r=r: (p if len(a) % 2 else -q) * a[len(a) // 2] + r)
        euler = multisets(lambda size, p=p, q=q: p * size + q)
        divisor_sum = values(lambda n, p=p, r=r: sum(d * (d + p) + r for d in sympy.divisors(n)))
        for terms in halving, euler, divisor_sum:
            assert prover.guess(terms[:-3], timeout=120).next(3) == terms[-3:]
