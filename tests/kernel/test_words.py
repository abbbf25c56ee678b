"""Words carry their own definitions, also in certificates, so the kernel takes only those that are definitions."""

import math

import pytest

from prover.base.budget import Budget
from prover.base.errors import LimitReached
from prover.kernel.arithmetic import Undefined
from prover.kernel.evaluate import World
from prover.syntax.words import word
from prover.terms.codec import decode_term, encode_term
from prover.terms.nodes import Op, applied, equal, make, negated, numeral, var
from prover.terms.sorts import ELEMENT, NUMBER, PROPOSITION, map_of, pair_of
from prover.terms.words import Word

n, k, one = var("n"), var("k"), numeral(1)
f, g = var("f", map_of(NUMBER, NUMBER)), var("f", map_of(pair_of(NUMBER, NUMBER), NUMBER))
holds, x = var("f", map_of(NUMBER, PROPOSITION)), var("x", ELEMENT)


def value(term):
    return World({}, Budget()).value(term)


def test_the_definitions_of_gcd_and_prime_give_the_usual_values():
    for a in range(-12, 40):
        assert value(word("prime")(numeral(a))) == (a > 1 and all(a % d for d in range(2, a)))
        for b in range(-7, 13):
            assert value(word("gcd")(numeral(a), numeral(b))) == math.gcd(a, b)


def test_a_word_has_no_value_outside_its_domain():
    with pytest.raises(Undefined):
        value(word("prime")(make(Op.DIV, one, numeral(2))))


def test_a_recursion_that_never_ends_gets_no_value():
    endless = Word("f", equal(applied(f, n), applied(f, make(Op.ADD, n, one))))
    with pytest.raises(LimitReached):
        value(endless(one))


def test_a_word_inside_a_word_survives_encoding():
    outer = Word("f", equal(applied(f, n), word("gcd")(n, numeral(6))))
    assert decode_term(encode_term(outer(one))) is outer(one)


@pytest.mark.parametrize(
    ("equations", "complaint"),
    [
        (equal(n, applied(f, n)), "a call on the left"),
        (make(Op.AND, equal(applied(f, n), one), equal(applied(f, n), n)), "a name of its own"),
        (equal(applied(f, one), one), "distinct numbers"),
        (equal(applied(g, n, n), one), "distinct numbers"),
        (equal(applied(f, n), k), "a free name"),
        (equal(applied(f, n), make(Op.CARD, make(Op.UNIVERSE))), "numbers only"),
        (equal(applied(f, n), make(Op.AT, n, data="a", sort=NUMBER)), "numbers only"),
        (equal(applied(holds, n), negated(make(Op.EXISTS, k, applied(holds, n)))), "under a quantifier"),
    ],
)
def test_what_is_no_definition_is_refused(equations, complaint):
    with pytest.raises(ValueError, match=complaint):
        Word("f", equations)(one)
