"""Polar tic-tac-toe (Kashyap, Kim, Pandey and Arrabolu 2009). Cells are numbered ring by ring from the centre."""

from itertools import product

from games.game import GameError
from games.rules.board import Board, check_size, permutations, runs, single_cells

RINGS_SPIRALS_SPOKES = ([(0, 1)], [(1, 1), (1, -1)], [(1, 0)])


def polar(spokes: int) -> Board:
    """Four rings. Four in a row wins along a ring, a spoke or a spiral of either hand, all wrapping round.

    >>> [(len(polar(s).lines), len(polar(s).symmetries)) for s in (4, 8)]
    [(16, 128), (56, 32)]
    """
    name = f"polar({spokes})"
    if spokes < 4:
        raise GameError(f"{name} has too few spokes for four in a ring", "use 4 spokes or more")
    check_size(name, 4 * spokes, spokes)
    places = list(product(range(4), range(spokes)))
    directions = tuple(runs(places, steps, 4, period=spokes) for steps in RINGS_SPIRALS_SPOKES)
    generators = permutations(
        places, lambda p: (p[0], (p[1] + 1) % spokes), lambda p: (p[0], -p[1] % spokes), lambda p: (3 - p[0], p[1])
    )
    if spokes == 4:  # this board is a torus, whose rings and spokes can change places
        generators += permutations(places, lambda p: (p[1], p[0]))
    return Board(name, ("rings", 4, spokes), single_cells(len(places)), directions, generators)
