"""Predicates, functions and the other general terms, in plain text and typeset."""

from random import Random
from xml.etree import ElementTree

import pytest

from prover.render.mathml import mathml
from prover.render.tex import formula
from prover.syntax import read_statement, reading, show
from prover.terms.nodes import Op, applied, equal, implies, in_domain, make, negated, numeral, var
from prover.terms.sorts import ELEMENT, NUMBER, PROPOSITION, SET, map_of, pair_of
from prover.terms.statement import Statement, System

X, Y, Z, E, ZERO = (var(name, ELEMENT) for name in ("x", "y", "z", "e", "0"))
TWO = pair_of(ELEMENT, ELEMENT)
TIMES, PLUS, G = (var(name, map_of(TWO, ELEMENT)) for name in "*+g")
MINUS, F = (var(name, map_of(ELEMENT, ELEMENT)) for name in "-f")
P, R = var("P", map_of(ELEMENT, PROPOSITION)), var("R", map_of(TWO, PROPOSITION))
K, FAMILY = var("k"), var("A", map_of(NUMBER, SET))
POSITIVE = make(Op.GT, K, numeral(0))


def element(random, functions, depth):
    if depth == 0:
        return random.choice([X, Y, Z, E, ZERO] if PLUS in functions else [X, Y, Z, E])
    function = random.choice(functions)
    count = 2 if function.sort.parts[0] == TWO else 1
    return applied(function, *(element(random, functions, random.randrange(depth)) for _ in range(count)))


def proposition(random, functions, depth):
    if depth == 0:
        left, right = (element(random, functions, random.randrange(4)) for _ in range(2))
        return random.choice([equal(left, right), applied(P, left), applied(R, left, right)])
    left, right = (proposition(random, functions, random.randrange(depth)) for _ in range(2))
    variable = random.choice([X, Y, Z])
    body = make(Op.OR, applied(P, variable), left)
    return random.choice(
        [
            negated(left),
            make(random.choice([Op.AND, Op.OR, Op.IMPLIES, Op.IFF]), left, right),
            make(random.choice([Op.FORALL, Op.EXISTS]), variable, body),
            make(Op.COUNT, variable, body, data=("exactly", 1)),
        ]
    )


def test_the_reading_of_a_first_order_statement_reads_back():
    random = Random(1)
    for _ in range(100):
        statement = Statement(implies(applied(R, E, X), proposition(random, [F, G], 3)))
        assert read_statement(reading(statement)) == statement


def test_the_reading_of_a_system_of_axioms_reads_back():
    random = Random(2)
    symbols = equal(applied(TIMES, E, applied(MINUS, E)), applied(PLUS, ZERO, E))
    for _ in range(100):
        axiom, claim = (implies(applied(P, E), proposition(random, [F, TIMES, PLUS, MINUS], 2)) for _ in range(2))
        statement = Statement(claim, system=System("G", {"symbols": symbols, "law": axiom}, is_geometry=False))
        assert read_statement(reading(statement)) == statement


def test_the_comment_tells_the_symbols_of_a_system_from_free_names():
    comment = reading(read_statement("axiom G.unit: forall x: e*x = x; from G: P(e*a) -> P(a)")).split("  # ")[1]
    assert comment == "for all predicates P; elements a; the symbols of G are *, e; the universe is not empty"


@pytest.mark.parametrize(
    ("term", "text", "typeset"),
    [
        (applied(TIMES, applied(TIMES, X, Y), Z), "(x*y)*z", r"( x \cdot y ) \cdot z"),
        (applied(PLUS, X, applied(MINUS, applied(G, X, Y))), "x + (-g(x, y))", r"x + ( {-} g ( x ,\allowbreak y ) )"),
        (make(Op.FINITE, applied(FAMILY, K)), "finite(A[k])", r"\operatorname{finite} ( {A}_{k} )"),
        (make(Op.SET_OF, K, POSITIVE), "{k: k > 0}", r"\lbrace k \colon\allowbreak k > 0 \rbrace"),
        (applied(make(Op.LAMBDA, X, Y), Z), "(x |-> y)(z)", r"( x \mapsto y ) ( z )"),
        (make(Op.HAS_VALUE, K, data="a"), "a(k) has a value", r"a ( k ) \; \text{has a value}"),
        (
            make(Op.FORALL, K, implies(in_domain(K, "Z"), POSITIVE)),
            "forall k in Z: k > 0",
            r"\forall k \in \mathbb{Z} \colon\allowbreak k > 0",
        ),
        (
            make(Op.FORALL, K, make(Op.AND, in_domain(K, "N"), POSITIVE)),
            "forall k: k in N & k > 0",
            r"\forall k \colon\allowbreak k \in \mathbb{N} \wedge k > 0",
        ),
    ],
)
def test_general_terms_are_written_as_books_write_them(term, text, typeset):
    assert (show(term), formula(term)) == (text, typeset)
    assert ElementTree.fromstring(mathml(term)).tag == "math"
