"""Functions and relations as arrows."""

from itertools import product
from math import dist
from random import Random

from prover.render import arrows
from prover.render.drawing import Label, Path
from tests.oracles import seeds


def drawn_arrows(drawing, name):
    """The labels nearest to the two ends of each open path."""
    labels = [shape for shape in drawing.shapes if isinstance(shape, Label) and shape.text != name]
    paths = [shape.points for shape in drawing.shapes if isinstance(shape, Path) and not shape.closed]
    return [
        tuple(min(labels, key=lambda label: dist(label.centre, end)).text for end in (points[0], points[-1]))
        for points in paths
    ]


def test_a_picture_shows_just_the_pairs_and_stays_inside_its_frame():
    for seed in seeds(40):
        random = Random(seed)
        members = [str(10**power) for power in range(3)][: seed % 4] + list("abcdefg"[: 1 + seed % 7])
        pairs = [pair for pair in product(members, repeat=2) if random.random() < 0.3]
        for figure in arrows.within("S", pairs, members), arrows.between("S", pairs, members, members):
            width, height, shapes = figure.drawing
            assert drawn_arrows(figure.drawing, "S") == pairs
            points = [point for shape in shapes if isinstance(shape, Path) for point in shape.points]
            assert all(0 <= x <= width and 0 <= y <= height for x, y in points)


def test_a_large_relation_is_only_listed():
    members = list(map(str, range(100)))
    figure = arrows.within("S", [(member, "0") for member in members], members)
    assert figure.drawing is None
    assert figure.text.startswith("S: 0  -> 0\n   1  -> 0\n")
    assert figure.text.endswith("... (100 in all)")
