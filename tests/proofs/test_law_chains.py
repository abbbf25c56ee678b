import pytest
from prover.proofs.logic.law_chain import law_chain

from prover.algebra.boolean.gf2 import polynomial_of
from prover.algebra.boolean.named_laws import LOGIC_LAWS, SET_LAWS
from prover.base.budget import Budget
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
    assert (chain.first, chain.links[-1].term) == (left, right)
    assert law in [link.reason for link in chain.links]
    named = {law.name for law in (*LOGIC_LAWS, *SET_LAWS)} | {"commutative and associative laws"}
    assert {link.reason for link in chain.links} <= named
    assert all(polynomial_of(link.term) == polynomial_of(left) for link in chain.links)


def test_a_false_identity_has_no_chain():
    assert law_chain(*read_statement("p -> q === q -> p").claim.args, Budget()) is None
