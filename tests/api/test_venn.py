from random import Random
from xml.etree import ElementTree

import pytest

import prover
from prover.render.venn_layout import MARK, anchors
from tests.oracles import logic, seeds


def test_regions_polynomial_and_expression_agree():
    whole = {name: frozenset(r for r in range(8) if r >> bit & 1) for bit, name in enumerate("ABC")}
    for seed in seeds(20):
        random = Random(seed)
        text, value = logic.collection(random, 3, lambda random=random: logic.named(random.choice("ABC")))
        found = prover.venn(f"{text} union (A intersect B intersect C intersect {{}})")
        assert found.regions == sorted(value(whole | {"U": frozenset(range(8))}))
        assert prover.venn(regions=found.regions).polynomial == found.polynomial
        assert prover.prove(f"{found.expression} = {text}").verdict == "proved"


def test_the_region_outside_three_sets():
    assert str(prover.venn(regions=[0]).polynomial) == "1 + A + B + C + A*B + A*C + B*C + A*B*C"


@pytest.mark.parametrize("sets", range(1, 6))
def test_a_diagram_has_every_region(sets):
    assert sorted(anchors(sets)) == list(range(1 << sets))


def test_a_false_identity_is_marked(cli, tmp_path):
    assert cli("venn", r"A \ (B \ C) = (A \ B) \ C", "-o", tmp_path / "sides.svg")[0] == 0
    labels = ElementTree.parse(tmp_path / "sides.svg").iter("{http://www.w3.org/2000/svg}text")
    assert sorted(label.text for label in labels if label.get("fill") == MARK) == ["5", "5", "7", "7"]


@pytest.mark.parametrize("arguments", [["--regions", "9"], ["--regions", "x"], [], ["A", "--regions", "1"]])
def test_bad_input(cli, arguments):
    assert cli("venn", *arguments)[0] == 2
