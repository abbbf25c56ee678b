"""SymPy input means what SymPy means, or is refused."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest
import sympy
from sympy import Abs, Dummy, Eq, Ge, Mod, Product, Rational, Sum, Symbol, factorial, fibonacci, floor

import prover
from prover.base.budget import Budget
from prover.interchange import from_sympy
from prover.kernel.arithmetic import Undefined
from prover.kernel.evaluate import World
from prover.kernel.intervals import enclosed
from prover.terms.nodes import Op, joined
from tests.oracles import seeds

x, p, n, i = Symbol("x", real=True), Symbol("p", positive=True), Symbol("n", integer=True), Symbol("i", integer=True)
m, k = Symbol("m", integer=True, negative=True), Symbol("k", integer=True, nonnegative=True)
t, u = Symbol("t", zero=False), Symbol("u", negative=False)
UNSTATED = dict.fromkeys(["complex", "imaginary", "prime", "irrational", "extended_real"], True)
UNSTATED |= {"commutative": False, "even": False}


def equation(left, right):
    return Eq(left, right, evaluate=False)


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        (Eq(Sum(1, (i, 1, floor(p))), p), "refuted"),
        (Eq(Sum(1, (i, 1, n)), Abs(n)), "refuted"),
        (n**3 + factorial(n**2) > 0, "refuted"),
        (2**n >= 1, "refuted"),
        (equation((t**2 + t) / t, t + 1), "proved"),
        (Ge(u**3 + u, 0, evaluate=False), "proved"),
        (equation(Mod(-m, 2 * m, evaluate=False), m), "proved"),
        (equation(Mod(7, -3, evaluate=False), -2), "proved"),
        (equation(Mod(n, -3), -Mod(-n, 3)), "proved"),
        (Mod(x, 1) < 1, "proved"),
        (equation(Sum(i, (i, -4, -8)), 18), "proved"),
        (equation(Sum(i, (i, 5, 1)), -9), "proved"),
        (equation(Product(i, (i, 5, 2)), Rational(1, 12)), "proved"),
        (equation(Sum(1, (i, k + 3, k)), -2), "proved"),
        (sympy.Or(1 / x**2 > 0, x**2 <= 0), "proved"),
    ],
    ids=str,
)
def test_the_verdict_is_sympys(claim, verdict):
    assert prover.prove(claim).verdict == verdict


@pytest.mark.parametrize(
    ("claim", "cause"),
    [
        (sympy.factorial(x) >= 1, "`x` need not be whole"),
        (sympy.atan(x) < 2, "`atan` has no counterpart"),
        (equation(sympy.Limit(1 / p, p, sympy.oo), 0), "`Limit` has no counterpart"),
        *((equation(Symbol("z", **{key: value}), 1), f"`{key}={value}` on `z`") for key, value in UNSTATED.items()),
        (Eq(fibonacci(k + 1), fibonacci(k) + fibonacci(k - 1)), "has one in SymPy"),
        (equation(Sum(i, (i, 1, Rational(5, 2))), 3), "not whole"),
    ],
    ids=str,
)
def test_what_cannot_be_kept_is_refused_by_name(claim, cause):
    with pytest.raises(prover.InputError, match=cause):
        prover.prove(claim)


def test_a_range_that_can_reverse_is_empty_and_gets_a_warning():
    result = prover.prove(Sum(1, (i, 1, n)) >= 0)
    assert (result.verdict, "runs backwards" in result.warnings[0]) == ("proved", True)
    j = Symbol("j")
    assert prover.prove(Eq(Sum(1, (j, i, k), (i, 1, k)), Sum(Sum(1, (j, 1, i)), (i, 1, k)))).warnings == []


def test_a_plain_symbol_is_natural_where_it_must_be_whole():
    assert prover.prove(2 ** Symbol("n") >= 1).warnings == []
    assert "read as a natural number" in prover.prove(2 ** Symbol("y") >= 1).warnings[0]


def test_sums_and_connectives():
    a, b = sympy.symbols("a b")
    squares = Sum(i**2, (i, 1, k))
    assert prover.prove(Eq(squares, k * (k + 1) * (2 * k + 1) / 6)).verdict == "proved"
    assert prover.prove(sympy.Equivalent(~(a & b), ~a | ~b)).verdict == "proved"
    assert prover.prove(a >> b).counterexample == {"a": True, "b": False}
    assert sympy.expand(prover.discover(squares).to_sympy() - squares.doit()) == 0


def test_symbols_come_back_and_dummies_work():
    alpha, index = Symbol("alpha", integer=True, nonnegative=True), Dummy(integer=True)
    assert prover.discover(Sum(index**2, (index, 0, alpha))).to_sympy().subs(alpha, 3) == 14
    twin = Dummy("k")
    assert prover.discover(Sum(twin * k, (twin, 1, k))).to_sympy().subs(k, 3) == 18


def test_simplify():
    a, b = sympy.symbols("a b")
    assert prover.simplify(a | (a & b)).expression == "a"


KINDS = [{"real": True}, {"rational": True}, {"integer": True}, {"integer": True}, {"even": True}, {"odd": True}]
KINDS += [{"integer": True}, {"noninteger": True}, {"prime": True}]
SIGNS = [{}, {}, {"zero": False}, {"negative": False}, {"positive": False}]
SIGNS += [{sign: True} for sign in ("positive", "negative", "nonnegative", "nonpositive", "nonzero")]
VALUES = [*map(Rational, (-3, -2, -1, 0, 1, 2, 4)), Rational(1, 2), Rational(-5, 3)]


def random_symbol(random, name):
    try:
        return Symbol(name, **random.choice(KINDS) | random.choice(SIGNS))
    except ValueError:  # a negative prime
        return Symbol(name, real=True)


def random_term(random, names, depth):
    if depth == 0:
        return random.choice([*names, *names, sympy.Integer(random.randint(-3, 4))])
    a, b = (random_term(random, names, random.randrange(depth)) for _ in "ab")
    low, high = (random_term(random, names, 0) for _ in "ab")
    index = Dummy(integer=True)
    return random.choice(
        [
            *(lambda: a + b, lambda: a - b, lambda: a * b, lambda: a / b, lambda: a**low, lambda: Abs(a)),
            *(lambda: floor(a / 2), lambda: sympy.ceiling(a), lambda: Mod(a, b, evaluate=False)),
            *(lambda: sympy.binomial(a, low), lambda: factorial(low), lambda: fibonacci(low)),
            lambda: Sum(random_term(random, [*names, index], depth - 1), (index, low, high)),
            lambda: Product(index + 9, (index, low, high)),
        ]
    )()


def declared_points(names):
    def allowed(name):
        return [v for v in VALUES if all(getattr(v, f"is_{key}") == fact for key, fact in name.assumptions0.items())]

    return [dict(zip(names, point, strict=True)) for point in product(*map(allowed, names))]


def sympy_value(term, point):
    try:
        return term.xreplace(point).doit()
    except (ZeroDivisionError, TypeError, ValueError):
        return sympy.nan
    except RecursionError:  # a fault of SymPy's, in some products
        return None


def random_terms(count):
    """Those that are read with no warning, which would say that a range may reverse."""
    for seed in seeds(count):
        random = Random(seed)
        try:
            term = random_term(random, [random_symbol(random, "a"), random_symbol(random, "n")], 2)
            statement, symbols = from_sympy.read(term, Budget(), is_claim=False)
        except (prover.InputError, ZeroDivisionError):
            continue
        if not statement.warnings:
            yield random, term, statement, symbols


def test_domains_and_values_are_sympys_under_random_assumptions():
    compared = 0
    for _, term, statement, symbols in random_terms(500):
        names = [symbols[name.data] for name in statement.variables]
        declared = declared_points(names)
        for values in product(VALUES, repeat=len(names)):
            point, exact = dict(zip(names, values, strict=True)), [Fraction(v.p, v.q) for v in values]
            world = World(dict(zip(statement.variables, exact, strict=True)), Budget())
            domains = [statement.domains[name.data] for name in statement.variables]
            fits = all(
                d in "QR" or (v.denominator == 1 and (d == "Z" or v >= 0)) for d, v in zip(domains, exact, strict=True)
            )
            assert (fits and world.value(joined(Op.AND, statement.conditions))) == (point in declared), (term, point)
            if point in declared[::3]:
                try:
                    ours = world.value(statement.claim)
                except Undefined:
                    continue
                theirs = sympy_value(term, point)
                if theirs is not None and not isinstance(ours, int | Fraction):
                    ours, theirs = (round(float(x), 9) for x in (enclosed(ours).low, theirs))
                assert theirs in (ours, None), (statement.source, point)
                compared += 1
    assert compared > 500


def test_verdicts_are_sympys_under_random_assumptions():
    verdicts = set()
    for random, term, _, _ in random_terms(60):
        claim = random.choice([Ge, sympy.Le, sympy.Ne])(term, random.choice([0, 1, -9]), evaluate=False)
        try:
            result = prover.prove(claim, timeout=0.5, strict=True)
        except prover.InputError:
            continue
        names = {name.name: name for name in claim.free_symbols}
        if result.verdict == "proved":
            assert all(sympy_value(claim, point) == sympy.true for point in declared_points([*names.values()])), claim
        elif result.verdict == "refuted" and "undefined" not in " ".join(result.notes):
            point = {names[name]: Rational(value) for name, value in result.counterexample.items()}
            assert sympy_value(claim, point) == sympy.false, claim
        verdicts.add(result.verdict)
    assert {"proved", "refuted"} <= verdicts


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        (2**x >= x + 1, "refuted"),
        (p**p >= 1, "refuted"),
        (sympy.exp(x) >= x + 1, "proved"),
        (equation(sympy.sin(2 * x), 2 * sympy.sin(x) * sympy.cos(x)), "proved"),
        (sympy.log(p) <= p / sympy.E, "proved"),
        (equation(Sum(Rational(1, 2) ** i, (i, 1, sympy.oo)), 1), "proved"),
    ],
    ids=str,
)
def test_real_functions_and_series(claim, verdict):
    assert prover.prove(claim, timeout=120).verdict == verdict
