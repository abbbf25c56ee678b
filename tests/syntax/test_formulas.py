"""Formulas of the trusted library, against terms that are built by hand."""

import pytest

from prover.base.errors import InputError
from prover.syntax.reader import read_formula
from prover.terms.nodes import Op, equal, implies, in_domain, make, numeral, var
from prover.terms.sorts import ELEMENT, INDEX, NUMBER, POINT, PROPOSITION, SET, set_of
from prover.terms.walk import free_variables, subterms

i, n = var("i"), var("n")
A = var("A", SET)


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("forall i in Z: i < n", make(Op.FORALL, i, implies(in_domain(i, "Z"), make(Op.LT, i, n)))),
        ("exists i in N: i < n", make(Op.EXISTS, i, make(Op.AND, in_domain(i, "N"), make(Op.LT, i, n)))),
        ("exists i in R: i = n", make(Op.EXISTS, i, equal(i, n))),
        ("card(A) in N", in_domain(make(Op.CARD, A), "N")),
        ("finite(A)", make(Op.FINITE, A)),
        ("f[i] = 0", equal(make(Op.AT, i, data="f", sort=NUMBER), numeral(0))),
        ("p -> i = n", implies(var("p", PROPOSITION), equal(i, n))),
    ],
)
def test_formula_is_the_term(text, term):
    assert read_formula(text) is term


@pytest.mark.parametrize(
    ("text", "sorts"),
    [
        ("A subset B <-> (forall x: x in A -> x in B)", {"A": SET, "B": SET}),
        (
            "x in Union(A[i], i=a..b) <-> (exists i in Z: a <= i & i <= b & x in A[i])",
            {"x": ELEMENT, "a": NUMBER, "b": NUMBER},
        ),
        ("x in Intersection(A[i], i in I) <-> (forall i: i in I -> x in A[i])", {"x": ELEMENT, "I": set_of(INDEX)}),
        ("a in Z & b in Z & b < a -> sum(f[i], i=a..b) = 0", {"a": NUMBER, "b": NUMBER}),
        ("p[0] & (forall n in N: p[n] -> p[n+1]) -> (forall n in N: p[n])", {}),
        ("finite(A) -> finite(powerset(A)) & card(powerset(A)) = 2^card(A)", {"A": SET}),
        ("(x, y) in A cross B", {"x": ELEMENT, "y": INDEX, "A": SET, "B": set_of(INDEX)}),
        ("(x, y) = (u, w) <-> x = u & y = w", {"x": ELEMENT, "y": INDEX, "u": ELEMENT, "w": INDEX}),
        (
            "x in B & y in C & z in A^c",
            {"x": INDEX, "B": set_of(INDEX), "y": POINT, "C": set_of(POINT), "z": ELEMENT, "A": SET},
        ),
    ],
)
def test_open_sorts_of_members_stay_apart(text, sorts):
    assert {name.data: name.sort for name in free_variables(read_formula(text))} == sorts


def test_witnesses_of_a_pair_have_the_sorts_of_its_parts():
    formula = read_formula("w in A cross B -> (exists x, y: w = (x, y))")
    assert {term.args[0].sort for term in subterms(formula) if term.op is Op.EXISTS} == {ELEMENT, INDEX}


@pytest.mark.parametrize("text", ["n > 0 for n in Z", "n + 1", "a in A & b in B & c in C & d in D & e in E"])
def test_what_is_no_formula_is_refused(text):
    with pytest.raises(InputError):
        read_formula(text)
