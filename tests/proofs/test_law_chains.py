import pytest

from prover.algebra.boolean.gf2 import polynomial_of
from prover.algebra.boolean.named_laws import LOGIC_LAWS, SET_LAWS
from prover.base.budget import Budget
from prover.proofs.writing.law_chain import law_chain
from prover.syntax import read_statement


def test_the_named_laws_are_true():
    assert all(polynomial_of(law.left) == polynomial_of(law.right) for law in (*LOGIC_LAWS, *SET_LAWS))


@pytest.mark.parametrize(
    ("identity", "law"),
    [
        ("~(p | (~p & q)) === ~p & ~q", "De Morgan's law"),
        ("p -> (q -> r) === p & q -> r", "conditional law"),
        ("(p -> r) & (q -> r) === p | q -> r", "distributive law"),
        (r"A \ (B \ C) = (A \ B) union (A intersect C)", "difference law"),
        ("(A intersect B) union (A intersect B') = A", "complement law"),
        ("A intersect (A union B)'' = A", "absorption law"),
    ],
)
def test_a_chain_leads_from_side_to_side(identity, law):
    left, right = read_statement(identity).claim.args
    chain = law_chain(left, right, Budget())
    assert chain[-1][0] is right
    assert law in [reason for _, reason in chain]
    assert {reason for _, reason in chain} <= {law.name for law in (*LOGIC_LAWS, *SET_LAWS)}
    assert all(polynomial_of(term) == polynomial_of(left) for term, _ in chain)


def test_a_false_identity_has_no_chain():
    assert law_chain(*read_statement("p -> q === q -> p").claim.args, Budget()) is None
