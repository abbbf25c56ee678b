"""Bouton's argument, against a search that knows nothing of binary digits."""

import re
from functools import cache
from itertools import product

import pytest

import prover
from games import parse_game
from prover.proofs.nim import reasoning
from prover.render.steps import Table
from prover.render.text import text_of


def after(heaps, heap, taken):
    return (*heaps[:heap], heaps[heap] - taken, *heaps[heap + 1 :])


@cache
def mover_wins(heaps):
    return any(not mover_wins(after(heaps, at, n)) for at, size in enumerate(heaps) for n in range(1, size + 1))


def test_the_table_the_winner_and_the_move_of_every_small_position():
    for heaps in filter(any, [*product(range(9), repeat=3), *product(range(4), repeat=4), *product(range(20))]):
        steps = reasoning(parse_game(f"nim({','.join(map(str, heaps))})"))
        text = " ".join(text_of(steps).split())
        assert text.endswith("X wins." if mover_wins(heaps) else "O wins.")
        header, rows = next(step for step in steps[0].steps if isinstance(step, Table))
        sizes = [sum(int(a) * int(b) for a, b in zip(header[2:], row[2:], strict=True)) for row in rows]
        assert sizes == [int(row[1]) for row in rows] == [*heaps, int(re.search(r"nim-sum is (\d+), and", text)[1])]
        assert all(column.count("1") % 2 == 0 for column in list(zip(*rows, strict=True))[2:])
        move = re.search(r"from (\d+) to (\d+) in binary. So X takes (\d+) from heap (\d+) and leaves (\d+)", text)
        assert bool(move) == mover_wins(heaps) == bool(sizes[-1])
        if move:
            taken, heap, left = map(int, move.groups()[2:])
            assert (int(move[1], 2), int(move[2], 2)) == (heaps[heap - 1], left) == (left + taken, left)
            assert taken > 0
            assert not mover_wins(after(heaps, heap - 1, taken))
            assert f"the move {heap}:{taken}." in text


@pytest.mark.parametrize(
    ("claim", "verdict", "ending"),
    [
        ("value(nim(3,4,5)) = X", "proved", "the move 1:2. The nim-sum is then 0, so X wins."),
        ("value(nim(1,2,3)) = X", "refuted", "So O wins."),
        ("value(nim(3,4,5) after 1:2) = X", "proved", "X can bring it back to 0. So X wins."),
        ("value(nim(3,4,5) after 1:1) = O", "proved", "the move 1:1. The nim-sum is then 0, so O wins."),
        ("value(nim(0,0)) = O", "proved", "Play is over, so there is nothing to search."),
    ],
)
def test_it_is_the_explanation_of_a_value(claim, verdict, ending):
    result = prover.prove(claim)
    assert result.verdict == verdict
    assert " ".join(result.explain().split()).endswith(ending)


def test_it_needs_no_strategy():
    solved = prover.solve_game("nim(30000, 20000, 10001)", timeout=2)
    assert not solved.checked
    assert "Bouton's argument" in solved.explain()
