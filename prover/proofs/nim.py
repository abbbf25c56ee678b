"""The value of a position of Nim, by Bouton's argument (1901). Whoever takes the last object wins."""

from functools import reduce
from operator import xor

from games.game import PLAYERS
from games.rules.heaps import Nim, Take
from prover.render.steps import Section, Step, Table, say

_ARGUMENT = (
    "From a nim-sum of 0, every move leads to a nim-sum that is not 0. For a move changes just one heap, so it changes"
    " some binary digit of that heap, and that column then holds an odd number of 1s.",
    "From any other nim-sum, some move leads to 0. Take the leftmost column with an odd number of 1s, and a heap with"
    " a 1 there. Change its digit in every odd column. Its leftmost change is from 1 to 0, so the heap gets smaller,"
    " and now every column is even.",
    "So a player who once leaves a nim-sum of 0 can do so at every later turn, and the opponent never can. Play ends,"
    " since each move takes something, and the last move leaves empty heaps, whose nim-sum is 0. So that player takes"
    " the last object, and wins.",
)


def reasoning(game: Nim) -> list[Step]:
    """For a position that has a move left."""
    heaps, turn = game.start()
    mover, other = PLAYERS[turn], PLAYERS[1 - turn]
    total, digits = reduce(xor, heaps), max(heaps).bit_length()
    rows = [[f"heap {heap}", str(size), *f"{size:0{digits}b}"] for heap, size in enumerate(heaps, 1)]
    rows.append(["nim-sum", str(total), *f"{total:0{digits}b}"])
    steps: list[Step] = [
        say("Write the heaps in binary. Their nim-sum has a 1 in just those columns that hold an odd number of 1s."),
        Table(["", "size", *(str(1 << place) for place in reversed(range(digits)))], rows),
        *map(say, _ARGUMENT),
    ]
    if total:
        steps.append(say(f"Here the nim-sum is {total}, and {mover} is to move. {_winning_move(heaps, total, mover)}"))
    else:
        ending = f"Whatever {mover} takes, {other} can bring it back to 0. So {other} wins."
        steps.append(say(f"Here the nim-sum is 0, and {mover} is to move. {ending}"))
    return [Section("Bouton's argument", steps)]


def _winning_move(heaps: tuple[int, ...], total: int, mover: str) -> str:
    heap, size = next((heap, size) for heap, size in enumerate(heaps, 1) if size ^ total < size)
    left, digits = size ^ total, max(heaps).bit_length()
    return (
        f"Heap {heap} has a 1 in the leftmost odd column, and changes from {size:0{digits}b} to {left:0{digits}b} in"
        f" binary. So {mover} takes {size - left} from heap {heap} and leaves {left} there, which is the move"
        f" {Take(heap, size - left)}. The nim-sum is then 0, so {mover} wins."
    )
