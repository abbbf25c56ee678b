"""Why a heap of a subtraction game is lost or won: by the heaps that its moves leave."""

from collections.abc import Callable

from games.game import PLAYERS
from games.rules.subtraction import Subtraction
from prover.methods.games import listed
from prover.render.steps import Section, Step, Table, say

PRINCIPLE = (
    "The player to move loses if every move leaves a heap that wins for the opponent, and so also if there is no move."
    " They win if some move leaves a heap that loses."
)
MOST_ROWS = 60


def reasoning(game: Subtraction) -> list[Step]:
    """For a position that has a move left."""
    (heap,), turn = game.start()
    loses: list[bool] = []
    for size in range(heap + 1):
        loses.append(not any(loses[size - amount] for amount in game.moves(((size,), 0))))
    sizes = range(max(0, heap + 1 - MOST_ROWS), heap + 1)
    rows = [[str(size), *verdict_and_reason(game, size, loses.__getitem__, str)] for size in sizes]
    ending = f"{PLAYERS[turn]} is to move at a heap of {heap}, so {PLAYERS[1 - turn if loses[heap] else turn]} wins."
    steps: list[Step] = [
        say(PRINCIPLE, " Work upwards from the empty heap", f"; these are the last {MOST_ROWS}." if sizes[0] else "."),
        Table(["heap", "the mover", "because"], rows),
        say(ending),
    ]
    return [Section("Backward induction", steps)]


def verdict_and_reason(
    game: Subtraction, heap: int, loses: Callable[[int], bool], named: Callable[[int], str]
) -> tuple[str, str]:
    moves = game.moves(((heap,), 0))
    if winning := [amount for amount in moves if loses(heap - amount)]:
        return "wins", f"taking {winning[0]} leaves {named(heap - winning[0])}, which loses"
    if not moves:
        return "loses", "there is no move"
    left = listed(named(heap - amount) for amount in moves)
    return "loses", f"taking {listed(moves)} leaves {left}, which {'all win' if len(moves) > 1 else 'wins'}"
