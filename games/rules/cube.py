"""Qubic: four in a row in a 4x4x4 cube. Cells are numbered row by row, one layer after another."""

from itertools import product

from games.rules.board import Board, permutations, runs, single_cells


def qubic() -> Board:
    """
    >>> len(qubic().lines), len(qubic().symmetries)
    (76, 192)
    """
    places = list(product(range(4), repeat=3))
    steps = [step for step in product((-1, 0, 1), repeat=3) if step > (0, 0, 0)]
    directions = tuple(runs(places, [step for step in steps if step.count(0) == still], 4) for still in range(3))
    generators = permutations(
        places,
        lambda p: (p[1], p[2], p[0]),
        lambda p: (p[1], p[0], p[2]),
        lambda p: (3 - p[0], p[1], p[2]),
        lambda p: tuple((1, 0, 3, 2)[at] for at in p),  # turns the cube inside out
        lambda p: tuple((0, 2, 1, 3)[at] for at in p),
    )
    return Board("qubic", ("layers", 4, 16), single_cells(64), directions, generators)
