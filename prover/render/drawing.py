"""Pictures as plain shapes, which become SVG or TikZ. Lengths are pixels, y grows downwards, colours are #rrggbb."""

from collections.abc import Sequence
from typing import NamedTuple

Position = tuple[float, float]
INK = "#222222"


class Path(NamedTuple):
    points: Sequence[Position]
    closed: bool = False
    stroke: str | None = INK
    fill: str | None = None
    width: float = 1.5


class Disc(NamedTuple):
    centre: Position
    radius: float
    stroke: str | None = INK
    fill: str | None = None
    width: float = 1.5


class Region(NamedTuple):
    """The part of the picture inside all of some polygons, and outside all of some others."""

    inside: Sequence[Sequence[Position]]
    outside: Sequence[Sequence[Position]]
    fill: str


class Label(NamedTuple):
    centre: Position
    text: str
    size: float = 14
    colour: str = INK


class Drawing(NamedTuple):
    width: float
    height: float
    shapes: Sequence[Path | Disc | Region | Label]  # painted in order
