"""Pictures of structures: points and lines for small ones, and the incidence matrix for the rest."""

import cmath
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations, cycle, pairwise

from prover.render.drawing import INK, Disc, Drawing, Label, Path, Position
from prover.render.incidence_layout import curve, ends, is_straight, layout
from prover.terms.statement import Structure

MOST_POINTS, MOST_LINES = 13, 28
_MARGIN = 36
_SIDES = [cmath.rect(0.1, turn * cmath.pi / 4) for turn in range(8)]
_MARKED, _PLAIN = "#d62728", "#666666"
_CURVES = ("#1f77b4", "#2ca02c", "#9467bd", "#e08a00", "#17a5b5", "#8c564b", "#d45fb0")


def is_small(structure: Structure) -> bool:
    return len(structure.points) <= MOST_POINTS and len(structure.lines) <= MOST_LINES


def picture(structure: Structure, marks: Mapping[int, str] | None = None) -> Drawing:
    """Each marked thing is drawn in red, with its mark beside it. A line that cannot be straight has its own colour."""
    marks, points = marks or {}, len(structure.points)
    places = layout(points, structure.lines)
    paths = _paths(structure, places)
    ink = [*places, *(place for path in paths for place in _sampled(path))]
    labels = []
    for thing, text in marks.items():
        if thing < points:
            spots = [places[thing] + cmath.rect(0.19 + 0.02 * len(text), turn * cmath.pi / 8) for turn in range(16)]
        else:
            spots = [place + side for place in _sampled(paths[thing - points])[3:-3] for side in _SIDES]
        labels.append((_roomiest(spots, ink), text))
        ink.append(labels[-1][0])
    ink += [place + side * 0.02 * len(text) for place, text in labels for side in (1, -1)]
    xs, ys = [place.real for place in ink] or [0.0], [place.imag for place in ink] or [0.0]

    closest = min((abs(first - second) for first, second in combinations(places, 2)), default=1.0)
    scale = min(max(130, 70 / closest), 280)

    def at(place: complex) -> Position:
        return _MARGIN + scale * (place.real - min(xs)), _MARGIN + scale * (max(ys) - place.imag)

    shapes: list[Path | Disc | Label] = []
    colours = cycle(_CURVES)
    for thing, path in enumerate(paths, points):
        colour = _MARKED if thing in marks else next(colours) if len(path) > 2 else _PLAIN
        shapes.append(Path(list(map(at, path)), stroke=colour, width=3 if thing in marks else 1.8))
    for thing, (place, name) in enumerate(zip(places, structure.points, strict=True)):
        colour = _MARKED if thing in marks else INK
        shapes += _point(at(place), name, colour)
    shapes += [Label(at(place), text, 15, _MARKED) for place, text in labels]
    right, bottom = at(complex(max(xs), min(ys)))
    return Drawing(round(right + _MARGIN), round(bottom + _MARGIN), shapes)


def matrix_picture(structure: Structure) -> Drawing:
    """A row for each line and a column for each point, with a square where they are incident."""
    columns, rows = len(structure.points), len(structure.lines)
    cell = max(3, min(14, 640 // max(columns, rows, 1)))

    def box(left: int, top: int, width: int, height: int) -> list[Position]:
        corners = ((left, top), (left + width, top), (left + width, top + height), (left, top + height))
        return [(10 + cell * x, 10 + cell * y) for x, y in corners]

    marks = [box(point, row, 1, 1) for row, line in enumerate(structure.lines) for point in line]
    shapes = [Path(mark, closed=True, stroke=None, fill=INK) for mark in marks]
    frame = Path(box(0, 0, columns, rows), closed=True, stroke=_PLAIN, width=1)
    return Drawing(20 + cell * columns, 20 + cell * rows, [*shapes, frame])


def _point(centre: Position, name: str, colour: str) -> list[Disc | Label]:
    if len(name) <= 2:
        return [Disc(centre, 10, colour, "#ffffff"), Label(centre, name, 12, colour)]
    return [Disc(centre, 4.5, colour, colour), Label((centre[0], centre[1] - 14), name, 12, colour)]


def _paths(structure: Structure, places: Sequence[complex]) -> list[list[complex]]:
    paths, drawn = [], Counter[frozenset[int]]()
    bottom = min((place.imag for place in places), default=0.0)
    for line in structure.lines:
        through = [places[point] for point in line]
        copy = drawn[frozenset(line)]
        drawn[frozenset(line)] += 1
        if not line:
            paths.append([complex(x, bottom - 0.35 - 0.2 * copy) for x in (-0.4, 0.4)])
        elif len(line) == 1:
            reach = cmath.rect(0.3, cmath.phase(through[0]) + cmath.pi / 2 + 0.45 * copy)
            paths.append([through[0] - reach, through[0] + reach])
        elif not is_straight(through):
            path = curve(through, [place for point, place in enumerate(places) if point not in line])
            paths.append([place + 0.03 * copy * (1 + 1j) for place in path])
        elif not copy:
            paths.append(list(ends(through)))
        else:
            paths.append(_bowed(through, (-1) ** copy * 0.14 * ((copy + 1) // 2)))
    return paths


def _bowed(through: list[complex], height: float) -> list[complex]:
    """A further line through the same points leaves the straight one between them."""
    start, end = ends(through)
    stops, normal = sorted(through, key=lambda place: abs(place - start)), 1j * (end - start) / abs(end - start)
    shares = [step / 12 for step in range(13)]
    return [a + t * (b - a) + 4 * t * (1 - t) * height * normal for a, b in pairwise(stops) for t in shares]


def _sampled(path: list[complex]) -> list[complex]:
    return path if len(path) > 2 else [path[0] + (path[1] - path[0]) * step / 24 for step in range(25)]


def _roomiest(spots: list[complex], ink: list[complex]) -> complex:
    """The spot furthest from all ink. Of those with room enough, the one in the middle of the list."""
    middle = len(spots) / 2
    rooms = [min(0.2, *(abs(spot - place) for place in ink)) for spot in spots]
    return spots[max(range(len(spots)), key=lambda at: (round(rooms[at], 2), -abs(at - middle)))]
