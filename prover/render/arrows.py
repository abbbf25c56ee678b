"""A small function or relation, drawn as arrows."""

import cmath
from collections.abc import Iterable, Iterator, Sequence

from prover.render.drawing import INK, Disc, Drawing, Label, Path, Position
from prover.render.steps import Figure

Arrow = tuple[str, str]

_MOST_DRAWN = 10  # members of one set
_MOST_LINES = 40
_ROW, _GAP, _MARGIN, _LETTER = 34, 130, 14, 8  # pixels
_RIM, _SHADE = "#999999", "#f4f4f4"


def between(name: str, arrows: Sequence[Arrow], source: Sequence[str], target: Sequence[str]) -> Figure:
    """From one column of members to another.

    >>> print(between("f", [("1", "a"), ("2", "a")], ["1", "2"], ["a", "b"]).text)
    f: 1 -> a
       2 -> a
    """
    rows = max(len(source), len(target), 1)
    if rows > _MOST_DRAWN:
        return Figure(None, _text(name, arrows))
    half = complex(_radius([*source, *target]) + _MARGIN, _ROW * rows / 2 + _MARGIN)  # of the frame of a column
    left = complex(_MARGIN, _ROW) + half
    right = left + _GAP + 2 * half.real
    starts, ends = _column(source, left), _column(target, right)
    shapes: list[Path | Label] = [_frame(left, half), _frame(right, half)]
    shapes += [Label(_at(place), member) for member, place in (*starts.items(), *ends.items())]
    shapes.append(Label(((left + right).real / 2, _ROW / 2), name, size=16))
    for start, end in arrows:
        shapes += _arrow([starts[start] + _radius([start]), ends[end] - _radius([end])])
    return Figure(Drawing(*_at(right + half + _MARGIN * (1 + 1j)), shapes), _text(name, arrows))


def within(name: str, arrows: Sequence[Arrow], members: Sequence[str]) -> Figure:
    """A relation on one set, whose members stand in a circle."""
    if not 0 < len(members) <= _MOST_DRAWN:
        return Figure(None, _text(name, arrows))
    radius = _radius(members)
    ring = radius * max(3, 0.8 * len(members)) if len(members) > 1 else 0
    outward = {member: -cmath.rect(1, cmath.tau * rank / len(members)) for rank, member in enumerate(members)}
    # Room for a loop on every side, and for the name above.
    offsets = [ring * direction for direction in outward.values()]
    room = 2.4 * radius + _MARGIN / 2
    centre = complex(room + ring, room + _MARGIN - min(offset.imag for offset in offsets))
    places = {member: centre + ring * direction for member, direction in outward.items()}
    shapes: list[Path | Disc | Label] = [Label((centre.real, _MARGIN), name, size=16)]
    for member, place in places.items():
        shapes += [Disc(_at(place), radius, _RIM, _SHADE), Label(_at(place), member)]
    for start, end in arrows:
        if start == end:
            shapes += _arrow(_loop(places[start], radius * outward[start]))
        else:
            along = cmath.rect(radius + 2, cmath.phase(places[end] - places[start]))
            aside = cmath.rect(1, 0.35 if (end, start) in arrows else 0)  # so that the two directions keep apart
            shapes += _arrow([places[start] + along * aside, places[end] - along / aside])
    height = max(place.imag for place in places.values()) + room
    return Figure(Drawing(2 * centre.real, height, shapes), _text(name, arrows))


def _text(name: str, arrows: Sequence[Arrow]) -> str:
    ends: dict[str, list[str]] = {}
    for start, end in arrows:
        ends.setdefault(start, []).append(end)
    width = max(map(len, ends), default=0)
    lines = [f"{start:{width}} -> {', '.join(reached)}" for start, reached in ends.items()]
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES:] = [f"... ({len(lines):,} in all)"]
    return f"{name}: " + ("\n" + " " * (len(name) + 2)).join(lines or ["no arrows"])


def _radius(labels: Iterable[str]) -> float:
    return 10 + _LETTER * max(map(len, labels), default=1) / 2


def _column(members: Sequence[str], centre: complex) -> dict[str, complex]:
    return {member: centre + 1j * _ROW * (row - (len(members) - 1) / 2) for row, member in enumerate(members)}


def _frame(centre: complex, half: complex) -> Path:
    """A box with round ends."""
    straight = 1j * max(half.imag - half.real, 0)
    cap = [cmath.rect(1, cmath.pi * step / 12) for step in range(13)]
    lower = [complex(turn.real * half.real, turn.imag * min(half.real, half.imag)) + straight for turn in cap]
    return Path([_at(centre + side * point) for side in (1, -1) for point in lower], True, _RIM, _SHADE)


def _loop(place: complex, outward: complex) -> list[complex]:
    return [place + outward * (1.5 + cmath.rect(0.75, 0.2 * step)) for step in range(-12, 13)]


def _arrow(points: Sequence[complex]) -> Iterator[Path]:
    tip = points[-1]
    back = cmath.rect(9, cmath.phase(points[max(len(points) - 5, 0)] - tip))
    yield Path([_at(point) for point in points], width=1.3)
    yield Path([_at(tip), _at(tip + back * (1 + 0.35j)), _at(tip + back * (1 - 0.35j))], True, None, INK)


def _at(place: complex) -> Position:
    return place.real, place.imag
