"""How the points and lines of a structure are written."""

from collections.abc import Sequence

from prover.render.steps import Table
from prover.terms.statement import Structure

_WIDEST_MATRIX = 32
_LONGEST_LINE = 10


def counted(number: int, noun: str) -> str:
    """
    >>> counted(0, "line"), counted(1, "line"), counted(4161, "point")
    ('no lines', '1 line', '4,161 points')
    """
    return f"{f'{number:,}' if number else 'no'} {noun}{'' if number == 1 else 's'}"


def size_of(structure: Structure) -> str:
    return f"{counted(len(structure.points), 'point')} and {counted(len(structure.lines), 'line')}"


def listing(items: Sequence[str], most: int = 12) -> str:
    """
    >>> listing("abc"), listing("abcdef", most=3)
    ('a, b and c', 'a, b, c and 3 more')
    """
    shown = list(items) if len(items) <= most + 1 else [*items[:most], f"{len(items) - most:,} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def thing_name(structure: Structure, thing: int) -> str:
    """A point has a name. A line goes by its points, and also by its number if they do not tell it from the rest."""
    number = thing - len(structure.points)
    if number < 0:
        return structure.points[thing]
    line = structure.lines[number]
    names = [structure.points[point] for point in line]
    text = "{" + " ".join(names if len(line) <= _LONGEST_LINE else [*names[:3], "..."]) + "}"
    is_plain = len(line) <= _LONGEST_LINE and list(map(set, structure.lines)).count(set(line)) == 1
    return text if is_plain else f"line {number + 1} {text}"


def as_json(structure: Structure) -> dict[str, object]:
    lines = [[structure.points[point] for point in line] for line in structure.lines]
    return {"points": list(structure.points), "lines": lines}


def lines_text(structure: Structure) -> str:
    """The lines as the command `structure` lists them, and then what that command cannot say."""
    lines = [" ".join(structure.points[point] for point in line) for line in structure.lines if line]
    covered = {point for line in structure.lines for point in line}
    alone = [name for point, name in enumerate(structure.points) if point not in covered]
    parts = ["{" + ", ".join(lines) + "}"] if lines else []
    if len(lines) < len(structure.lines):
        parts.append(f"{counted(len(structure.lines) - len(lines), 'line')} with no points")
    if alone:
        parts.append(f"{'points' if len(alone) > 1 else 'point'} {listing(alone)} on no line")
    return ", and ".join(parts) or "{}"


def incidence_table(structure: Structure) -> Table:
    """A row for each line: a mark under each of its points, or their names where the marks would be too wide."""
    numbered = [(str(number), line) for number, line in enumerate(structure.lines, 1)]
    if len(structure.points) > _WIDEST_MATRIX:
        rows = [[number, " ".join(structure.points[point] for point in line)] for number, line in numbered]
        return Table(["line", "points"], rows)
    points = range(len(structure.points))
    rows = [[number, *("x" if point in line else "." for point in points)] for number, line in numbered]
    return Table(["line", *structure.points], rows)
