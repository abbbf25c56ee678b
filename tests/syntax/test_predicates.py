"""Predicates, functions and systems of axioms: what they read as, what is refused, and what gets a warning."""

import pytest

from prover.base.errors import InputError
from prover.syntax import read_expression, read_statement, read_system, reading
from prover.terms.nodes import Op, applied, equal, for_all, implies, make, negated, numeral, var
from prover.terms.sorts import ELEMENT, PROPOSITION, SET, map_of, pair_of

PAIR = pair_of(ELEMENT, ELEMENT)
a, b, c, e, x, y, zero, one = (var(name, ELEMENT) for name in "abcexy01")
GROUP = (
    "axiom G.assoc: forall x, y, z: (x*y)*z = x*(y*z); axiom G.unit: forall x: e*x = x;"
    "axiom G.inverse: forall x: inv(x)*x = e; from G: "
)
RING = (
    "axiom K.zero: forall x: 0 + x = x; axiom K.minus: forall x: -x + x = 0; axiom K.one: forall x: 1*x = x; from K: "
)


def symbol(name, value):
    return lambda *args: applied(var(name, map_of(PAIR if args[1:] else ELEMENT, value)), *args)


P, Q, T, Loves = (symbol(name, PROPOSITION) for name in ("P", "Q", "T", "Loves"))
f, inv, times, plus, minus = (symbol(name, ELEMENT) for name in ("f", "inv", "*", "+", "-"))


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("P(a) & P(b) -> a = b", implies(make(Op.AND, P(a), P(b)), equal(a, b))),
        ("∀x ∃y Loves(x, f(y))", for_all([x], make(Op.EXISTS, y, Loves(x, f(y))))),
        ("T(a) -> p", implies(T(a), var("p", PROPOSITION))),
        ("f(a, b) = f(b, a)", equal(f(a, b), f(b, a))),
        ("forall X: P(X)", for_all([var("X", ELEMENT)], P(var("X", ELEMENT)))),
        ("exists x: x != a", make(Op.EXISTS, x, negated(equal(x, a)))),
        ("let Both(x) = P(x) & Q(x); Both(f(a)) -> a = b", implies(make(Op.AND, P(f(a)), Q(f(a))), equal(a, b))),
        ("let Both(x) = P(x) & Q(x); P(a)", P(a)),
        ("f(a) in A", make(Op.IN, f(a), var("A", SET))),
        ("card(U) = 1 -> f(a) = b", implies(equal(make(Op.CARD, make(Op.UNIVERSE)), numeral(1)), equal(f(a), b))),
        (GROUP + "a*inv(b)*c = e", equal(times(times(a, inv(b)), c), e)),
        (GROUP + r"a \cdot (b · c) = e", equal(times(a, times(b, c)), e)),
        (GROUP + "P(a) -> a = e", implies(P(a), equal(a, e))),
        (RING + "a + b*c + 1 = 0", equal(plus(plus(a, times(b, c)), one), zero)),
        (RING + "(-a)*-f(b) = -f(a)", equal(times(minus(a), minus(f(b))), minus(f(a)))),
        ("axiom K.one: p & a = b & P(a); from K: P(b)", P(b)),
    ],
)
def test_text_is_the_term_and_its_reading_reads_back(text, claim):
    statement = read_statement(text)
    assert statement.claim is claim
    if statement.system is None:
        assert read_statement(reading(statement)).claim is claim


def test_free_names_of_axioms_are_shared_with_the_claim():
    statement = read_statement(GROUP + "a*e = a")
    assert not statement.system.is_geometry
    assert statement.system.axioms["unit"] is for_all([x], equal(times(e, x), x))
    assert statement.system == read_system(GROUP + "true", "G")


def test_a_system_stays_a_geometry_until_a_claim_or_a_request_needs_elements():
    axioms = "axiom S.two: exists x, y: x != y; "
    assert read_statement(axioms + "from S: exists x: x = x").system.is_geometry
    assert not read_statement(axioms + "from S: exists x: P(x)").system.is_geometry
    assert read_system(axioms, "S").is_geometry
    assert not read_system(axioms, "S", of_elements=True).is_geometry


def test_axioms_may_introduce_a_word_of_mathematics():
    assert read_statement("axiom K.all: forall x: even(x) | odd(x); from K: ~even(a) -> odd(a)").warnings == ()


def test_an_expression_has_no_predicates():
    with pytest.raises(InputError, match="not a known function"):
        read_expression("f(x)")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("P(x) & P(x, y)", "has 1 argument elsewhere"),
        ("P(x) & P", "stands alone in another"),
        ("P & P(x)", "stands alone in another"),
        ("x in U -> U(x)", "stands alone in another"),
        ("forall f: P(f(x))", "no quantifiers over functions"),
        ("let g = a; P(g(x))", "defined without parameters"),
        ("P(f(x)) & f(x)", "an element, but a proposition"),
        (f"P({', '.join('x' * 30)})", "limit of 16 arguments"),
        ("forall x: P(x) &", "stops after"),
        ("injective(f)", "`f` is no function"),
        ("fibb(n) = n", "`fibb` is not a known function"),
        ("let total(n) = 2n; totl(n) = n", "`totl` is not a known function"),
        ("f(n+1) = f(n)", "`f` is not a known function"),
        ("f(x) = 0", "`f` is not a known function"),
        ("f(x)^2 = f(x)", "`f` is not a known function"),
        ("f(A) subset f(B)", "`f` is not a known function"),
        ("P(A) = P(B)", "`P` is not a known function"),
        ("forall A, B: P(A) = P(B) -> A = B", "`P` is not a known function"),
        ("so (x, y) in A", "`so` is not"),
        ("Man(Socrates)", "has a capital"),
        ("forall n in N: P(n)", "cannot stand for numbers"),
        ("(forall x: P(x)) -> Pa", "is not applied in it"),
        ("gf(x) = g(f(x))", "run together"),
        ("ab = ba", "name is one letter"),
        ("ab = cd", "name is one letter"),
        ("n = m -> a_n = a_m", "depends on"),
        ("exists p, q: p", "nothing says what `q` stands for"),
        (GROUP + "ab = ba", "run together"),
        (GROUP + "a b = b a", "has its `*`"),
        (GROUP + "inv(a)inv(b) = e", "has its `*`"),
        (GROUP + "a^2 = e", "no meaning in a system"),
        (GROUP + "a'*a = e", "no meaning in a system"),
        (GROUP + "a - b = e", "no meaning in a system"),
        (GROUP + "a < b", "no meaning in a system"),
        (GROUP + "a = 2", "is a number"),
        (GROUP + "a*1 = a", "the axioms have no `1`"),
        (GROUP + "-a = a", "the axioms have no `-`"),
        (GROUP + "exists point P: P = P", "do not mix"),
        (GROUP + "value(tictactoe) = draw", "a statement of its own"),
        (RING + "a + b - c = 0", "only as a sign"),
        (RING + "-a*b = -(a*b)", "how far this sign reaches"),
        ("axiom K.a: forall x: P(x); axiom K.b: forall x: P(x, x); from K: P(a)", "has 1 argument elsewhere"),
        ("axiom K.a: exists point P: true; from K: colinear(P, Q, R)", "`colinear` is not a known function"),
    ],
)
def test_what_is_refused(text, message):
    with pytest.raises(InputError) as caught:
        read_statement(text)
    assert message in caught.value.message


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("exists x, y: x != y", "not as a number"),
        ("Even(x) | ~Even(x)", "its name means nothing"),
        ("add(x, y) = add(y, x)", "its name means nothing"),
        ("C(n, k) = C(k, n)", "binomial(n, k)"),
        ("f(n) = n", "not of numbers"),
        ("P(x) = Q(x)", "`<->`"),
        ("P(a) & q = q & P(a)", "P(a) & q === q & P(a)"),
        ("A(x) & B(x) = B(x) & A(x)", "A(x) & B(x) === B(x) & A(x)"),
        (GROUP + "a + b = b + a", "no axiom mentions it"),
        (GROUP + "ab = e", "a*b = e"),
        ("axiom G.c: a*b = b*a; from G: c*d = d*c", "`forall a, b:`"),
        ("axiom G.c: forall x: x*y = y*x; from G: c*d = d*c", "`forall y:`"),
    ],
)
def test_what_gets_a_warning(text, warning):
    assert any(warning in each for each in read_statement(text).warnings)


@pytest.mark.parametrize(
    "text",
    [
        "P(a) -> Q(a) -> P(a)",
        "P(a) & P(b) -> a = b",
        "S(x) = S(y) -> x = y",
        "axiom K.a: Man(socrates); axiom K.b: forall x: Man(x) -> Mortal(x); from K: Mortal(socrates)",
        GROUP + "inv(a*b) = inv(b)*inv(a)",
        RING + "0 != 1",
    ],
)
def test_ordinary_text_gets_no_warning(text):
    assert read_statement(text).warnings == ()
