"""Where the curves of a Venn diagram lie, and how its regions are painted.

Region number r lies inside curve i exactly when bit i of r is set. Up to three sets are circles, four are Venn's own
ellipses, and five are congruent ellipses round a centre, after Grünbaum (1975).
"""

import math
from collections.abc import Collection, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from prover.render.drawing import INK, Disc, Drawing, Label, Path, Position, Region

MOST_SETS = 5
SHADE, MARK = "#9ecae9", "#c0272d"
_GAP, _TITLE_HEIGHT, _CORNERS = 12, 30, 72


class Ellipse(NamedTuple):
    centre: Position
    long: float
    short: float
    tilt: float = 0.0  # radians

    def outline(self) -> list[Position]:
        cos, sin = math.cos(self.tilt), math.sin(self.tilt)
        turns = (math.tau * corner / _CORNERS for corner in range(_CORNERS))
        upright = [(self.long * math.cos(turn), self.short * math.sin(turn)) for turn in turns]
        return [(self.centre[0] + x * cos - y * sin, self.centre[1] + x * sin + y * cos) for x, y in upright]

    def depth(self, point: Position) -> float:
        """About how far inside the point lies; negative outside."""
        dx, dy = point[0] - self.centre[0], point[1] - self.centre[1]
        cos, sin = math.cos(self.tilt), math.sin(self.tilt)
        u, v = (dx * cos + dy * sin) / self.long, (dy * cos - dx * sin) / self.short
        radius, slope = math.hypot(u, v), math.hypot(u / self.long, v / self.short)
        return (1 - radius) * radius / slope if slope else self.short


class Layout(NamedTuple):
    width: int
    height: int
    curves: Sequence[Ellipse]
    names: Sequence[Position]


def _around(centre: Position, distance: float, angle: float) -> Position:
    return centre[0] + distance * math.cos(angle), centre[1] + distance * math.sin(angle)


def layout(sets: int) -> Layout:
    if sets < 2:
        return Layout(300, 200, [Ellipse((150, 100), 70, 70)][:sets], [(82, 42)][:sets])
    if sets == 2:
        return Layout(300, 200, [Ellipse((x, 104), 72, 72) for x in (110, 190)], [(48, 38), (252, 38)])
    if sets == 3:
        centres = [(112, 112), (188, 112), (150, 178)]
        return Layout(300, 280, [Ellipse(centre, 76, 76) for centre in centres], [(46, 44), (254, 44), (228, 240)])
    if sets == 4:
        places = [(142, 208, 0.7), (210, 156, 0.7), (210, 156, -0.7), (278, 208, -0.7)]
        curves = [Ellipse((x, y), 152, 86, tilt) for x, y, tilt in places]
        return Layout(420, 350, curves, [(26, 92), (110, 28), (310, 28), (394, 92)])
    centre, angles = (290, 290), [math.tau * (position / 5 - 0.25) for position in range(5)]
    curves = [Ellipse(_around(centre, 44, angle - 0.46), 221, 137, angle) for angle in angles]
    return Layout(580, 570, curves, [_around(centre, 276, angle - 0.08) for angle in angles])


@cache
def anchors(sets: int) -> dict[int, Position]:
    """For each region, the point of a grid that is farthest from every curve."""
    width, height, curves, _ = layout(sets)
    best: dict[int, tuple[float, Position]] = {}
    for point in product(range(0, width, 4), range(0, height, 4)):
        depths = [curve.depth(point) for curve in curves]
        region = sum(1 << position for position, depth in enumerate(depths) if depth > 0)
        best[region] = max(best.get(region, (-1.0, point)), (min(map(abs, depths), default=0.0), point))
    return {region: point for region, (_, point) in best.items()} | {0: (22, height - 20)}


def drawn(names: Sequence[str], panels: Sequence[tuple[str, int]], marked: Collection[int] = ()) -> Drawing:
    """One diagram for each title and truth table, side by side. Marked regions have their number in a red ring."""
    width, height, curves, name_places = layout(len(names))
    size = 13 if len(names) < 4 else 10
    shapes: list[Path | Disc | Region | Label] = []
    for position, (title, table) in enumerate(panels):
        left = _GAP + position * (width + _GAP)

        def moved(point: Position, left: int = left) -> Position:
            return point[0] + left, point[1] + _TITLE_HEIGHT

        frame = [moved(corner) for corner in ((0, 0), (width, 0), (width, height), (0, height))]
        outlines = [[moved(point) for point in curve.outline()] for curve in curves]
        for region in range(1 << len(names)):
            if table >> region & 1:
                inside = [outline for bit, outline in enumerate(outlines) if region >> bit & 1]
                outside = [outline for bit, outline in enumerate(outlines) if not region >> bit & 1]
                shapes.append(Region(inside or [frame], outside, SHADE))
        shapes += [Path(outline, closed=True) for outline in (frame, *outlines)]
        shapes += [Label(moved(place), _cut(name, 6), 16) for name, place in zip(names, name_places, strict=True)]
        shapes.append(Label(moved((width - 16, height - 16)), "U", 16))
        shapes.append(Label(moved((width / 2, -_TITLE_HEIGHT / 2)), _cut(title, width // 8)))
        for region, place in anchors(len(names)).items():
            if region in marked:
                shapes.append(Disc(moved(place), size * 0.85, stroke=MARK, width=2))
            shapes.append(Label(moved(place), str(region), size, MARK if region in marked else INK))
    return Drawing(_GAP + len(panels) * (width + _GAP), _TITLE_HEIGHT + height + _GAP, shapes)


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
