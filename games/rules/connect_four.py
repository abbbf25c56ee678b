"""Connect Four, of any size. Cells are counted up each column in turn, from the left."""

from games.rules.board import Board, check_size, permutations, runs
from games.rules.grids import ROWS_DIAGONALS_COLUMNS


def connect(rows: int, columns: int, k: int) -> Board:
    """
    >>> len(connect(6, 7, 4).lines)
    69
    """
    name = f"connect({rows},{columns},{k})"
    check_size(name, rows * columns, rows, columns, k)
    places = [(row, column) for column in range(columns) for row in range(rows)]
    stacks = tuple(tuple(range(column * rows, (column + 1) * rows)) for column in range(columns))
    directions = tuple(runs(places, steps, k) for steps in ROWS_DIAGONALS_COLUMNS)
    mirror = permutations(places, lambda p: (p[0], columns - 1 - p[1]))
    return Board(name, ("stacks", rows, columns), stacks, directions, mirror)
