"""Smallest counterexamples with predicates and functions, `models` and `independent`."""

import json
from functools import partial
from itertools import permutations, product
from random import Random

import pytest

import prover
from prover import kernel
from prover.api.models import models_of
from prover.base.budget import SECOND, Budget
from prover.base.errors import GaveUp
from prover.methods.models import countermodels, search
from prover.methods.turns import Entrant, race
from prover.syntax import read_statement, read_system
from tests.oracles import first_order as oracle

slow = partial(pytest.param, marks=pytest.mark.slow)


def system(*axioms):
    return "".join(f"axiom S.n{place}: {axiom}\n" for place, axiom in enumerate(axioms))


ASSOCIATIVE = "forall x, y, z: (x*y)*z = x*(y*z)"
UNITY = "forall x: 1*x = x & x*1 = x"
GROUP = [ASSOCIATIVE, "forall x: e*x = x", "forall x: inv(x)*x = e"]
SUMS = ["forall x, y, z: (x + y) + z = x + (y + z)", "forall x, y: x + y = y + x"]
RING = [
    *SUMS,
    "forall x: 0 + x = x & (-x) + x = 0",
    ASSOCIATIVE,
    "forall x, y, z: x*(y + z) = x*y + x*z",
    "forall x, y, z: (x + y)*z = x*z + y*z",
]
LATTICE = [*SUMS, ASSOCIATIVE, "forall x, y: x*y = y*x & x*(x + y) = x & x + x*y = x"]
ORDER = [
    "forall x: Le(x, x)",
    "forall x, y: Le(x, y) & Le(y, x) -> x = y",
    "forall x, y, z: Le(x, y) & Le(y, z) -> Le(x, z)",
]
QUASIGROUP = ["forall x, y: exists unique z: x*z = y", "forall x, y: exists unique z: z*x = y"]
GRAPH = ["forall x: ~Edge(x, x)", "forall x, y: Edge(x, y) -> Edge(y, x)"]


def found(text):
    """The finder alone, with the kernel's word on what it finds."""
    statement, budget = read_statement(text), Budget(120)
    finding = race([Entrant(search.countermodel(statement, budget))], budget)
    kernel.verify(statement, "refuted", finding.evidence, budget)
    return finding


def as_oracle_model(values):
    universe, model = values["U"], {}
    for name in values.keys() & oracle.ARITIES.keys():
        if name in oracle.PREDICATES:
            true = {tuple(at) if isinstance(at, list) else (at,) for at in values[name]}
            model[name] = {at: at in true for at in product(universe, repeat=oracle.ARITIES[name])}
        elif oracle.ARITIES[name]:
            model[name] = {tuple(row[:-1]): row[-1] for row in values[name]}
        else:
            model[name] = {(): int(values[name])}
    return model


@pytest.mark.parametrize(("seed", "most", "at_once"), [(0, 2, 0), slow(1, 3, 110), slow(2, 3, 0)])
def test_the_smallest_size_is_that_of_brute_force(seed, most, at_once, monkeypatch):
    monkeypatch.setattr(search, "_MOST_ELEMENTS", most)
    monkeypatch.setattr(countermodels, "_MOST_INSTANCES_AT_ONCE", at_once)
    random, sizes = Random(seed), set()
    for _ in range(12):
        symbols = random.choice(oracle.VOCABULARIES[:4])
        first, second, claim = (oracle.random_formula(random, symbols, depth=3) for _ in range(3))
        formula = ("->", ("&", first, second), claim)
        size = oracle.smallest_counterexample(formula, most)
        sizes.add(size)
        if size is None:
            with pytest.raises(GaveUp, match=f"no universe of size {most} or less"):
                found(oracle.text(formula))
        else:
            finding = found(oracle.text(formula))
            assert (finding.evidence["universe"], finding.notes) == (size, ()), oracle.text(formula)
    assert len(sizes) > 2


@pytest.mark.slow
def test_the_json_of_a_counterexample_is_one_to_the_oracle():
    random, refuted = Random(5), 0
    for _ in range(8):
        formula = ("exists", "w", oracle.random_formula(random, ("P", "S", "f", "op", "a"), depth=3))
        if not all(oracle.value(formula, 1, model) for model in oracle.all_models(oracle.symbols_of(formula), 1)):
            formula = ("|", ("exists at most 1", "x", ("=", "x", "x")), formula)
            if values := prover.prove(oracle.text(formula), timeout=5).counterexample:
                assert not oracle.value(formula, len(values["U"]), as_oracle_model(values))
                refuted += 1
    assert refuted > 2


@pytest.mark.parametrize(
    ("axioms", "claim", "size"),
    [
        (GROUP, "a*a = e", 3),
        (RING, "a*b = b*a", 4),
        slow(LATTICE, "a + c = c -> a + b*c = (a + b)*c", 5),
        (QUASIGROUP, ASSOCIATIVE, 3),
        (ORDER, "Le(a, b) | Le(b, a)", 2),
        slow(GROUP, "a*b = b*a", 6),
        slow([*QUASIGROUP, UNITY], ASSOCIATIVE, 5),
        slow([*RING, UNITY], "a*b = b*a", 8),
    ],
)
def test_known_smallest_counterexamples(axioms, claim, size):
    finding = found(f"{system(*axioms)}from S: {claim}")
    assert (finding.evidence["universe"], finding.notes) == (size, ())


def test_predicates_mix_with_sets_and_sizes():
    finding = found("(forall x: x in A -> P(x) & ~P(f(x))) -> card(A) < 4")
    assert (finding.evidence["universe"], finding.notes) == (5, ())


def test_a_note_says_when_smaller_sizes_are_not_ruled_out(monkeypatch):
    monkeypatch.setattr(search, "_MOST_ELEMENTS", 3)
    finding = found("(forall x: x in A -> P(x)) -> card(A) < 100")
    assert finding.evidence["universe"] == 100
    assert finding.notes == ("This universe may not be the smallest: one of size 4 is not ruled out.",)


def test_needless_truths_are_dropped_and_a_predicate_may_be_called_u():
    result = prover.prove("U(a), S(a, b) |- S(b, a)")
    assert result.counterexample == {"U": [1, 2], "U (predicate)": [1], "S": [[1, 2]], "a": "1", "b": "2"}
    assert prover.check(json.loads(json.dumps(result.certificate))).accepted
    assert "  S  1      2\n  -  -----  -----\n  1  false  true\n  2  false  false" in str(result)


@pytest.mark.parametrize(
    ("axioms", "counts"),
    [
        (GROUP, [1, 1, 1, 2]),
        ([ASSOCIATIVE], [1, 5, 24]),
        (ORDER, [1, 2, 5, 16]),
        (GRAPH, [1, 2, 4, 11, 34]),
        (["exists x, y: x != y"], [0, 1, 1]),
        slow(GROUP, [1, 1, 1, 2, 1, 2, 1, 5]),
        slow([ASSOCIATIVE], [1, 5, 24, 188]),
        slow([ASSOCIATIVE, UNITY], [1, 2, 7, 35]),
        slow(ORDER, [1, 2, 5, 16, 63, 318]),
        slow(LATTICE, [1, 1, 1, 2, 5, 15]),
        slow(RING, [1, 2, 2, 11]),
        slow(QUASIGROUP, [1, 1, 5, 35]),
        slow(["forall x: f(x) = f(x)"], [1, 3, 7, 19, 47]),
    ],
)
def test_models_are_as_many_as_published(axioms, counts):
    answer = prover.models(system(*axioms), "S", elements=len(counts), timeout=200)
    sizes = [len(model["U"]) for model in answer.models]
    assert (answer.count, [sizes.count(size + 1) for size in range(len(counts))]) == (sum(counts), counts)


def classes_by_brute_force(formula, size):
    """Each model is named by the least of its renumberings."""

    def renumbered(model, new):
        return sorted(
            (name, [new[each] for each in at], value if name in oracle.PREDICATES else new[value])
            for name, table in model.items()
            for at, value in table.items()
        )

    numberings = [dict(enumerate(order, 1)) for order in permutations(range(1, size + 1))]
    models = (
        model for model in oracle.all_models(oracle.symbols_of(formula), size) if oracle.value(formula, size, model)
    )
    return len({repr(min(renumbered(model, new) for new in numberings)) for model in models})


@pytest.mark.parametrize("seed", [0, *map(slow, range(1, 5))])
def test_models_are_as_many_as_brute_force_finds(seed):
    formula = oracle.random_formula(Random(seed), ("P", "f", "a", "b") if seed % 2 else ("P", "f", "a"), depth=3)
    answer = prover.models(system(oracle.text(formula)), "S", elements=3)
    assert answer.count == sum(classes_by_brute_force(formula, size) for size in (1, 2, 3))


def test_a_limit_leaves_the_models_so_far():
    commutative = read_system(system("forall x, y: x*y = y*x"), "S")
    answer = models_of(commutative, Budget().share(work=SECOND / 10), elements=6).as_dict()
    assert (answer["count"], answer["models"][0]) == (None, {"U": [1], "*": [[1, 1, 1]]})
    assert "stopped early" in answer["notes"][0]


def test_tables_reach_html_and_latex(cli, tmp_path):
    page, paper = tmp_path / "page.html", tmp_path / "paper.tex"
    assert cli("prove", "Two_ways(a, b) -> Two_ways(b, a)", "--html", page, "--latex", paper)[0] == 1
    assert "<tr><th>Two_ways</th><th>1</th><th>2</th></tr>" in page.read_text()
    assert "1 & false & true" in paper.read_text()


@pytest.mark.parametrize(
    ("axiom", "bounds", "hint"),
    [
        (ASSOCIATIVE, [], "--elements 6"),
        (ASSOCIATIVE, ["--points", 2, "--lines", 2], "--elements 6"),
        (ASSOCIATIVE, ["--elements", 2, "--lines", 2], "--elements 6"),
        (ASSOCIATIVE, ["--elements", 0], "from 1 to 40"),
        ("exists line l: true", ["--elements", 2], "--points 5 --lines 7"),
        ("exists line l: true", ["--points", 2], "--points 5 --lines 7"),
    ],
)
def test_the_wrong_kind_of_bound(cli, tmp_path, axiom, bounds, hint):
    script = tmp_path / "system.proof"
    script.write_text(system(axiom))
    status, out, err = cli("models", script, "S", *bounds)
    assert (status, hint in out + err) == (2, True)


@pytest.mark.parametrize(
    ("axioms", "dependent"),
    [
        slow(GROUP, []),
        (["forall x: f(f(x)) = x"], []),
        (["exists x, y: x != y", "forall x: f(x) != x"], ["n0"]),
        (["a != b", "P(a)"], []),
        (["forall x: x*1 = x", "0 != 1"], []),
        (["0 != 1"], []),
    ],
)
def test_independence(axioms, dependent):
    answer = prover.independent(system(*axioms), "S")
    assert (answer.dependent, answer.undecided) == (dependent, [])
    for result in answer.results.values():
        assert read_statement(result.certificate["source"]) == result._statement
