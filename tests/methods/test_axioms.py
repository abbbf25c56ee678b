"""Reasoning from axioms, against the list of all small structures."""

import json
from collections import Counter
from itertools import combinations_with_replacement, permutations
from pathlib import Path
from random import Random

import pytest

import prover
from tests.oracles import geometry, logic, seeds

FOUR = Path(__file__).parents[2] / "examples/geometry/four_point.proof"
SMALL = [
    {"points": range(points), "lines": list(lines)}
    for points in range(4)
    for count in range(4)
    for lines in combinations_with_replacement(logic.subsets(range(points)), count)
]


def shape(world):
    renamed = (
        sorted(sorted(image[p] for p in line) for line in world["lines"]) for image in permutations(world["points"])
    )
    return len(world["points"]), str(min(renamed))


def test_what_is_proved_holds_in_every_small_model():
    verdicts = Counter()
    for seed in seeds(60):
        (axiom, assumed), (claim, holds) = (geometry.sentence(Random(f"{seed} {part}"), 3) for part in range(2))
        result = prover.prove(f"axiom S.one: {axiom}; from S: {claim}", timeout=3)
        verdicts[result.verdict] += 1
        if result.verdict == "proved":
            assert all(holds(world) for world in SMALL if assumed(world)), (axiom, claim)
        elif result.verdict == "refuted":
            assert assumed(result.counterexample), axiom
            assert not holds(result.counterexample), claim
    assert min(verdicts["proved"], verdicts["refuted"]) > 5


def test_models_are_counted_up_to_isomorphism():
    for seed in seeds(12):
        axiom, holds = geometry.sentence(Random(seed), 3)
        found = prover.models(f"axiom S.one: {axiom}", "S", points=3, lines=3)
        assert found.count == len({shape(world) for world in SMALL if holds(world)}), axiom


def test_a_search_that_is_cut_short_gives_no_count():
    assert prover.models("axiom S.any: true", "S", points=9, lines=9, timeout=1).count is None


def test_a_dependent_axiom(cli, tmp_path):
    (script := tmp_path / "more.proof").write_text(
        FOUR.read_text().split("# The structure")[0] + "axiom Four.some: exists line l: true"
    )
    status, out, _ = cli("independent", script, "Four", "--json")
    assert (status, json.loads(out)["dependent"], json.loads(out)["independent"]) == (
        0,
        ["some"],
        ["four", "pairs", "two"],
    )


def test_the_command_models(cli):
    assert json.loads(cli("models", FOUR, "Four", "--points", 5, "--lines", 7, "--json")[1])["count"] == 1
    assert cli("models", FOUR, "Five", "--points", 5, "--lines", 7)[0] == 2
    assert cli("models", FOUR, "Four", "--points", -1, "--lines", 7)[0] == 2


@pytest.mark.parametrize(
    ("script", "note"),
    [("axiom S.a: exists point P: true; axiom S.b: exists at most 0 point P; from S: false", "inconsistent")],
)
def test_inconsistent_axioms_get_a_note(script, note):
    assert note in " ".join(prover.prove(script).notes)
