"""The axioms of the foundation hold in small models, and the stored proofs of the lemmas are right and up to date."""

import re
from random import Random

import pytest

import prover
from prover import library
from prover.base.budget import SECOND, Budget, deadline
from prover.base.errors import GaveUp
from prover.kernel.meaning import meaning
from prover.methods.instances.ground import Setting
from prover.methods.instances.search import contradiction
from prover.methods.instances.theorems import known
from prover.syntax import read_statement
from prover.terms.walk import opened
from tests.oracles import core, seeds
from tools.prove_library import proof_of_lemma, proved_by


@pytest.mark.parametrize("name", library.FOUNDATION)
def test_an_axiom_holds_in_small_models(name):
    variables, body = opened(library.FOUNDATION[name])
    for seed in seeds(150):
        random = Random(seed)
        values = {variable: core.drawn(variable.sort, random) for variable in variables}
        assert core.value(body, values, random), values


def test_every_entry_is_read():
    for file in library.FOLDER.glob("*.proof"):
        entries = re.findall(r"^(?:axiom|lemma) (\w+)", file.read_text(), re.MULTILINE)
        assert all(name in library.FOUNDATION or name in library.LEMMAS for name in entries)


@pytest.mark.parametrize("name", library.LEMMAS)
def test_a_stored_proof_proves_its_lemma(name):
    assert proved_by(library.proof(name)) is library.LEMMAS[name]


@pytest.mark.slow
@pytest.mark.parametrize("name", library.LEMMAS)
def test_a_lemma_can_be_proved_anew(name):
    assert proved_by(proof_of_lemma(name)) is library.LEMMAS[name]


@pytest.mark.slow
def test_the_search_finds_no_contradiction_in_the_foundation():
    """The goal is false, and it only brings terms of every kind into play."""
    text = "card(powerset(A) cross (B symdiff Union(C[i], i=1..n))) + sum(card(C[i]), i=1..n) = 7 & x in A \\ B"
    budget = Budget().share(work=8 * SECOND)
    setting = Setting({*"ABCUnx"}, [known(name) for name in library.FOUNDATION])
    with deadline(budget), pytest.raises(GaveUp):
        list(contradiction(setting, opened(meaning(read_statement(text)))[1], True, budget))


def test_a_certificate_cannot_bring_its_own_axioms():
    certificate = prover.prove("x in A -> card(A) >= 1").certificate
    assert prover.check(certificate)
    evidence = certificate["evidence"] | {"lines": [["cite", "", "finite_subset", []]]}
    assert not prover.check(certificate | {"evidence": evidence})
