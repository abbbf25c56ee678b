"""Statements in one structure, against plain loops."""

from collections import Counter
from itertools import combinations
from random import Random
from xml.etree import ElementTree

import pytest

import prover
from tests.oracles import geometry, seeds


@pytest.mark.parametrize("name", ["four_point", "four_line", "fano", "pappus", "young", "{a b c, a d, a d, d e}"])
def test_the_evaluator_agrees_with_plain_loops(name):
    structure, verdicts = prover.structure(name), Counter()
    for seed in seeds(60):
        text, holds = geometry.sentence(Random(f"{name} {seed}"), 4)
        result = structure.prove(text)
        expected = holds({"points": structure.points, "lines": structure.lines})
        assert (result.verdict, result.checked) == ("proved" if expected else "refuted", True), text
        verdicts[result.verdict] += 1
    assert len(verdicts) == 2


@pytest.mark.parametrize(
    ("name", "order", "is_projective"),
    [
        *((f"PG(2, {q})", q, True) for q in (2, 3, 4, 8, 9)),
        ("hall9", 9, True),
        ("AG(2, 4)", 4, False),
        ("young", 3, False),
    ],
)
def test_planes(name, order, is_projective):
    plane = prover.structure(name)
    pairs = Counter(pair for line in plane.lines for pair in combinations(sorted(line), 2))
    assert len(plane.points) == order**2 + (order + 1) * is_projective
    assert pairs == Counter(combinations(sorted(plane.points), 2))
    assert plane.kind.endswith(f"{'projective' if is_projective else 'affine'} plane of order {order}")


def test_configurations():
    assert prover.structure("pappus").kind == "a configuration (9_3, 9_3)"
    assert prover.structure("desargues").kind == "a configuration (10_3, 10_3)"


def test_parallels_over_gf2():
    result = prover.prove("in four_point: forall line l: exists exactly 1 line m: parallel(l, m)")
    assert "l + m = 1" in result.explain()


@pytest.mark.parametrize("name", ["fano", "desargues", "PG(2, 5)"])
def test_pictures(cli, tmp_path, name):
    assert cli("structure", name, "-o", tmp_path / "picture.svg")[0] == 0
    assert len(list(ElementTree.parse(tmp_path / "picture.svg").iter())) > 2 * len(prover.structure(name).points)


@pytest.mark.parametrize("given", ["PG(2, 6)", "fanno", [["a b"]], [], "{a b"])
def test_bad_structures(given):
    with pytest.raises(prover.InputError):
        prover.structure(given)
