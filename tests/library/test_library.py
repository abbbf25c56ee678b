"""The axioms of the foundation hold in small models, and the stored proofs of the lemmas are right and up to date."""

import re
from fractions import Fraction
from itertools import dropwhile, takewhile
from pathlib import Path
from random import Random

import pytest

import prover
from prover import library
from prover.base.budget import SECOND, Budget, deadline
from prover.base.errors import GaveUp
from prover.kernel.meaning import meaning, of_library
from prover.methods.instances.ground import Setting
from prover.methods.instances.search import contradiction
from prover.methods.instances.theorems import known
from prover.syntax import read_statement
from prover.syntax.reader import read_formula
from prover.terms.nodes import Op
from prover.terms.walk import opened, subterms
from tests.oracles import core, reals, seeds
from tools.prove_library import proof_of_lemma, proved_by

ANALYSIS = list(takewhile("gcd".__ne__, dropwhile("exp_of_sum".__ne__, library.FOUNDATION)))
NUMBERS = [0, 1, -1, 2, 3, -2, *(Fraction(k, 10) for k in (-7, -5, 1, 5, 7, 13, 15, 45))]
FAR = {("window", "n"): (0, 1, 2, 5, 10**4, 10**4 + 1, 10**9, 10**9 + 1), ("window", "m"): (0, 3, 10**8)}
FAR["window", "e"] = (0, 1, Fraction(1, 1000))
SEQUENCES = [
    *(lambda n, c=c, d=d: c + d / (n + 1) for c in (0, 1, 2) for d in (-1, 1)),
    *(lambda n, c=c: c + (-1) ** int(n) / (n + 1) for c in (0, 1)),
    lambda n: n,
    lambda n: (-1) ** int(n),
    lambda n: 1 - reals.mp.mpf(2) ** -n,
]


def failures(formula, count):
    """The points at which mpmath finds it false. Its premise must hold at some."""
    variables, body = opened(formula)
    tried = 0
    for random in map(Random, seeds(count)):
        point = FAR | {each.data: random.choice(SEQUENCES if each.sort.is_map else NUMBERS) for each in variables}
        if "a" in point and random.random() < 0.6:
            point["x"] = reals.mp.nint(point["a"](reals.mp.mpf(10**6)))
        tried += body.op is not Op.IMPLIES or bool(reals.value(body.args[0], point))
        if not reals.value(body, point):
            yield point
    assert tried


@pytest.mark.parametrize("name", ANALYSIS)
def test_mpmath_confirms_an_axiom_of_analysis(name):
    has_limits = any(term.op is Op.TENDS for term in subterms(library.FOUNDATION[name]))
    assert list(failures(library.FOUNDATION[name], 25 if has_limits else 200)) == []


@pytest.mark.parametrize(
    "text",
    [
        "exp(x) > 1 + x",
        "cos(x + y) = cos(x)*cos(y) + sin(x)*sin(y)",
        "0 < x & x < pi -> 0 < x*cos(x)",
        "(forall n in N: n >= m -> a[n] <= b) -> converges(a[n], x)",
        "x > -1 & x < 1 -> converges(sum(x^i/i, i=1..n), ln(1 + x))",
    ],
)
def test_mpmath_would_find_a_false_axiom(text):
    assert next(failures(of_library(read_formula(text)), 200))


def test_the_manual_lists_the_axioms_of_analysis():
    manual = (Path(__file__).parents[2] / "docs" / "trust.md").read_text("utf-8")
    assert len(ANALYSIS) == 18
    assert [name for name in ANALYSIS if f"`{name}`" not in manual] == []


@pytest.mark.parametrize("name", [name for name in library.FOUNDATION if name not in ANALYSIS])
def test_an_axiom_holds_in_small_models(name):
    variables, body = opened(library.FOUNDATION[name])
    for seed in seeds(150):
        random = Random(seed)
        values = {variable: core.drawn(variable.sort, random) for variable in variables}
        assert core.value(body, values, random), values


def test_every_entry_is_read():
    for file in Path(library.FOLDER).glob("*.proof"):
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
