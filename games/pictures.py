"""Positions of the built-in games as text and as shapes. Free cells show the numbers by which they are played."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Protocol, runtime_checkable

INK, FAINT = "#222222", "#999999"
COLOURS = {"X": "#b3412b", "O": "#1f5fa8"}
CELL = 32  # pixels
MOST_ROUND_SPOKES = 12  # more would crowd the inner ring of a terminal's board, so that one is unrolled
MOST_OBJECTS = 30  # drawn in one heap

Point = tuple[float, float]


@runtime_checkable
class Board(Protocol):
    """What a picture needs of a board. The other built-in games have heaps."""

    shape: tuple[str, int, int]
    size: int

    @property
    def columns(self) -> Sequence[object]: ...


class Segment(NamedTuple):
    start: Point
    end: Point
    colour: str = FAINT
    width: float = 1


class Circle(NamedTuple):
    centre: Point
    radius: float
    colour: str | None = FAINT
    fill: str | None = None
    width: float = 1


class Number(NamedTuple):
    centre: Point
    text: str


class Picture(NamedTuple):
    width: float
    height: float
    shapes: list[Segment | Circle | Number]


def text(game: object, position: Any) -> str:
    """
    >>> from games import parse_game
    >>> game = parse_game("tictactoe after 5, 1")
    >>> print(text(game, game.start()))
    O  2  3
    4  X  6
    7  8  9
    """
    if not isinstance(game, Board):
        heaps = enumerate(position[0], 1)
        return "\n".join(
            f"heap {n}: {'|' * min(size, MOST_OBJECTS)}{'...' if size > MOST_OBJECTS else ''} ({size})"
            for n, size in heaps
        )
    kind, rows, columns = game.shape
    marks = [_stone(position, cell) or ("." if kind == "stacks" else str(cell + 1)) for cell in range(game.size)]
    if kind == "rings" and columns <= MOST_ROUND_SPOKES:
        return _round_text(marks, columns)
    width = len(str(len(game.columns)))
    canvas: dict[int, dict[int, str]] = {}
    for mark, (column, row) in zip(marks, _squares(game), strict=True):
        canvas.setdefault(row, {})[column] = mark
    if kind == "stacks":
        canvas[rows] = {column: str(column + 1) for column in range(columns)}
    lines = (canvas[row] for row in sorted(canvas))
    return "\n".join("  ".join(line.get(c, "").rjust(width) for c in range(max(line) + 1)) for line in lines)


def picture(game: object, position: Any) -> Picture:
    if not isinstance(game, Board):
        return _heaps(position)
    kind, rows, columns = game.shape
    width, height, shapes, centres = _rings(columns) if kind == "rings" else _grid(game)
    for cell, centre in enumerate(centres):
        if stone := _stone(position, cell):
            shapes += _stone_shapes(stone, centre)
        elif kind != "stacks":
            shapes.append(Number(centre, str(cell + 1)))
    if kind == "stacks":
        shapes += [Number((2 + (c + 0.5) * CELL, rows * CELL + 14), str(c + 1)) for c in range(columns)]
        height += 20
    return Picture(width, height, shapes)


def svg(game: object, position: Any) -> str:
    width, height, shapes = picture(game, position)
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}" font-family="sans-serif">']
    parts.append(f'<rect width="{width:g}" height="{height:g}" fill="#ffffff"/>')
    for shape in shapes:
        match shape:
            case Segment((x, y), (u, v), colour, pen):
                parts.append(f'<path d="M{x:.1f},{y:.1f} {u:.1f},{v:.1f}" stroke="{colour}" stroke-width="{pen}"/>')
            case Circle((x, y), radius, colour, fill, pen):
                paint = f'stroke="{colour or "none"}" fill="{fill or "none"}" stroke-width="{pen}"'
                parts.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" {paint}/>')
            case Number((x, y), digits):
                style = f'font-size="11" fill="{FAINT}" text-anchor="middle"'
                parts.append(f'<text x="{x:.1f}" y="{y + 4:.1f}" {style}>{digits}</text>')
    return "\n".join([*parts, "</svg>"])


def _stone(position: tuple[int, int], cell: int) -> str:
    return "X" if position[0] >> cell & 1 else "O" if position[1] >> cell & 1 else ""


def _squares(board: Board) -> Iterator[tuple[int, int]]:
    """The column and the row of each cell, from the top left. The layers of a cube stand side by side."""
    kind, rows, columns = board.shape
    for cell in range(board.size):
        if kind == "stacks":
            yield cell // rows, rows - 1 - cell % rows
        elif kind == "layers":
            yield cell // 16 * 5 + cell % 4, cell // 4 % 4
        else:
            yield cell % columns, cell // columns


def _polar_point(middle: Point, radii: Point, turns: float) -> Point:
    """Clockwise from the top."""
    return middle[0] + radii[0] * math.sin(math.tau * turns), middle[1] - radii[1] * math.cos(math.tau * turns)


def _round_text(marks: list[str], spokes: int) -> str:
    radii = [(2 if spokes <= 6 else 3) + 2 * ring for ring in range(4)]
    stretch = 2.5  # characters are taller than they are wide
    middle = (round(radii[-1] * stretch) + 1, radii[-1])
    canvas = [[" "] * (2 * middle[0] + 3) for _ in range(2 * radii[-1] + 1)]

    def put(mark: str, radius: float, turns: float) -> None:
        x, y = (round(round(at, 6)) for at in _polar_point((0, 0), (radius * stretch, radius), turns))
        canvas[middle[1] + y][middle[0] + x : middle[0] + x + len(mark)] = mark

    put("+", 0, 0)
    for cell, mark in enumerate(marks):
        put(mark, radii[cell // spokes], cell % spokes / spokes)
    return "\n".join("".join(row).rstrip() for row in canvas)


def _grid(board: Board) -> tuple[float, float, list[Segment | Circle | Number], list[Point]]:
    corners = [(2 + column * CELL, 2 + row * CELL) for column, row in _squares(board)]
    sides = ((0, 0, 1, 0), (0, 0, 0, 1), (0, 1, 1, 1), (1, 0, 1, 1))
    edges = {((x + a * CELL, y + b * CELL), (x + c * CELL, y + d * CELL)) for x, y in corners for a, b, c, d in sides}
    width, height = (max(axis) + CELL + 2 for axis in zip(*corners, strict=True))
    return width, height, [Segment(*edge) for edge in sorted(edges)], [(x + CELL / 2, y + CELL / 2) for x, y in corners]


def _rings(spokes: int) -> tuple[float, float, list[Segment | Circle | Number], list[Point]]:
    step = 0.85 * CELL
    inner = max(step / 2, spokes * step / math.tau - step / 2)
    outer = inner + 4 * step
    middle = (outer + 2, outer + 2)
    shapes: list[Segment | Circle | Number] = [Circle(middle, inner + ring * step) for ring in range(5)]
    for spoke in range(spokes):
        start, end = (_polar_point(middle, (radius, radius), (spoke + 0.5) / spokes) for radius in (inner, outer))
        shapes.append(Segment(start, end))
    radii = [inner + (ring + 0.5) * step for ring in range(4)]
    centres = [_polar_point(middle, (radius, radius), spoke / spokes) for radius in radii for spoke in range(spokes)]
    return 2 * middle[0], 2 * middle[1], shapes, centres


def _stone_shapes(stone: str, centre: Point) -> list[Segment | Circle]:
    (x, y), reach, colour = centre, CELL / 4, COLOURS[stone]
    if stone == "O":
        return [Circle(centre, 1.1 * reach, colour, width=2.5)]
    return [Segment((x - reach, y - rise), (x + reach, y + rise), colour, 2.5) for rise in (reach, -reach)]


def _heaps(position: Any) -> Picture:
    shapes: list[Segment | Circle | Number] = []
    for heap, size in enumerate(position[0]):
        y = 12 + 20 * heap
        shapes.append(Number((40, y), f"heap {heap + 1}: {size}"))
        shapes += [Circle((92 + 14 * place, y), 5, None, INK) for place in range(min(size, MOST_OBJECTS))]
        if size > MOST_OBJECTS:
            shapes.append(Number((92 + 14 * MOST_OBJECTS, y), "..."))
    return Picture(104 + 14 * min(max(position[0]), MOST_OBJECTS), 4 + 20 * len(position[0]), shapes)
