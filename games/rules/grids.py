"""The m,n,k-games: k in a row on a grid, with cells numbered row by row. Tic-tac-toe is the 3,3,3-game."""

from dataclasses import replace
from itertools import product

from games.rules.board import Board, check_size, permutations, runs, single_cells

ROWS_DIAGONALS_COLUMNS = ([(0, 1)], [(1, 1), (1, -1)], [(1, 0)])


def mnk(rows: int, columns: int, k: int) -> Board:
    """
    >>> board = mnk(4, 5, 4)
    >>> len(board.lines), len(board.symmetries)
    (17, 4)
    """
    name = f"mnk({rows},{columns},{k})"
    check_size(name, rows * columns, rows, columns, k)
    places = list(product(range(rows), range(columns)))
    mirrors = permutations(places, lambda p: (rows - 1 - p[0], p[1]), lambda p: (p[0], columns - 1 - p[1]))
    if rows == columns:
        mirrors += permutations(places, lambda p: (p[1], p[0]))
    directions = tuple(runs(places, steps, k) for steps in ROWS_DIAGONALS_COLUMNS)
    return Board(name, ("grid", rows, columns), single_cells(len(places)), directions, mirrors)


def tictactoe() -> Board:
    return replace(mnk(3, 3, 3), name="tictactoe")
