"""The evaluator on tables and number domains, and at what it does not know."""

from fractions import Fraction

import pytest

from prover import kernel
from prover.base.budget import Budget
from prover.base.errors import GaveUp
from prover.kernel.evaluate import World
from prover.syntax import read_expression
from prover.terms.nodes import DOMAINS, Op, applied, equal, in_domain, make, numeral, truth, var
from prover.terms.sorts import ELEMENT, NUMBER, map_of
from prover.terms.statement import Statement

X, N = var("x", ELEMENT), var("n")
F = var("f", map_of(ELEMENT, ELEMENT))


def value(term):
    return World({}, Budget(), universe=2).value(term)


@pytest.mark.parametrize(
    ("number", "domains"),
    [("0", "NZQR"), ("-3", "ZQR"), ("1/2", "QR"), ("sqrt(2)*sqrt(8)", "NZQR")],
)
def test_number_domains(number, domains):
    term = read_expression(number).claim
    assert "".join(domain for domain in DOMAINS if value(in_domain(term, domain))) == domains


@pytest.mark.parametrize("number", ["sqrt(2)", "sqrt(1009^2 * 1013) - 1009*sqrt(1013)"])
def test_it_takes_a_proof_to_call_a_root_irrational(number):
    with pytest.raises(GaveUp):
        value(in_domain(read_expression(number).claim, "Q"))


@pytest.mark.parametrize(
    "term",
    [
        make(Op.EXISTS, N, equal(N, numeral(Fraction(1, 2)))),
        make(Op.FORALL, F, truth(False)),
        make(Op.LAMBDA, X, X),
        make(Op.SET_OF, N, truth(True)),
        make(Op.LISTED, read_expression("sqrt(2)").claim),
        make(Op.NUMBERS, data="N"),
    ],
    ids=repr,
)
def test_it_gives_up_at_what_it_does_not_know(term):
    with pytest.raises(GaveUp):
        value(term)


def test_a_table_of_numbers_cannot_stand_for_all_of_them():
    at_n = equal(applied(var("f", map_of(NUMBER, NUMBER)), N), numeral(1))
    evidence = {"rule": "counterexample", "universe": 1, "values": {"f": [[0, 1]]}}
    with pytest.raises(GaveUp):
        kernel.verify(Statement(make(Op.EXISTS, N, make(Op.NOT, at_n))), "refuted", evidence, Budget())
