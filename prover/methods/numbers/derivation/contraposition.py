"""A linear claim from curved facts, such as `x = y` from `f(x) = f(y)`. Its denial is the more useful premise."""

from functools import partial

from prover.algebra.normal_forms import is_linear
from prover.kernel.leaves.numbers.formulas import (
    FALSE,
    Literal,
    literal,
    negation,
)
from prover.methods.numbers.derivation.induction import counters
from prover.methods.numbers.derivation.linear import contradict, squares_and_products
from prover.methods.numbers.derivation.proof import Proof, Stuck, lemma_without
from prover.methods.numbers.derivation.refutation import refute


def by_contraposition(p: Proof) -> None:
    claim = p.claim
    curved = [fact for fact in p.facts("=", ">=", ">") if not is_linear(fact.poly)]
    if not curved or not is_linear(claim.poly):
        raise Stuck
    if claim.relation == "=" and not counters(p):
        p.attempt(_by_a_positive_square, 0.3)
    if claim.relation == "=" and len(claim.poly.atoms) == 2:
        p.attempt(_by_trichotomy, 0.5)
    p.apply("cases", claim)
    for fact in curved:
        p.attempt(partial(_against, fact=fact), 0.5)


def _by_a_positive_square(p: Proof) -> None:
    p.apply("cases", p.claim)
    p.use("positive square", p.claim.poly)
    p.have(FALSE, by=partial(contradict, products=squares_and_products))


def _by_trichotomy(p: Proof) -> None:
    """Once x is `y + t` with t positive, the difference of the values may show its sign."""
    x = p.claim.poly
    for sign in 1, -1:
        p.apply("cases", literal(">", x * sign), by=p.search.solve, heading="cases")
    p.use("antisymmetry", x)


def _against(p: Proof, fact: Literal) -> None:
    p.have(negation(fact), by=lemma_without(fact), heading="enough")
    refute(p)
