"""Bitboards: the layout of a board, and its symmetries.

Where any free cell may be taken, bit i is cell i. Where stones fall, each column has a spare bit on top, so that a
shift never carries a line over an edge (Tromp's layout). For connect(3,4,k):

     .  .  .  .
     2  6 10 14
     1  5  9 13
     0  4  8 12
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from games.rules.board import Board, Cells, Stones, cells_of, mask_of
from games.rules.connect_four import connect

Array = Any  # a list, or a NumPy array of the same numbers
SIGN = -(1 << 63)


class Layout(NamedTuple):
    full: int
    stride: int  # bits a column where stones fall, and otherwise 0
    width: int  # columns
    bottom: int
    uppers: int  # the top row, and every second row below it
    by_shifts: int  # 1 if the lines are those of Connect Four, which shifts can find
    sign: int  # exclusive or with this, and masks compare as unsigned numbers
    lines: Array
    lines_through: Array  # for each bit, how many
    symmetry_count: int
    images: Array  # at bit * symmetry_count + symmetry: the bit's image, as a mask


def stride_of(board: Board) -> int:
    return len(board.columns[0]) + 1 if board.has_gravity else 0


def fits_in_a_word(board: Board) -> bool:
    return stride_of(board) * len(board.columns) <= 63 if board.has_gravity else board.size <= 64


def spread(board: Board, cells: int) -> int:
    """From a mask of cells to a bitboard."""
    rows = len(board.columns[0])
    return mask_of(cell + cell // rows for cell in cells_of(cells)) if board.has_gravity else cells


def words_of(board: Board, position: Stones) -> tuple[int, int]:
    """The bitboards of the player to move, and of the other."""
    turn = board.turn(position)
    return spread(board, position[turn]), spread(board, position[1 - turn])


def moves_of(layout: Layout, mask: int) -> list[int]:
    """The moves that fill these bits."""
    return [bit // (layout.stride or 1) + 1 for bit in cells_of(mask)]


def layout_of(board: Board, symmetries: Sequence[Cells]) -> Layout:
    """The layout in lists and unbounded integers. The symmetries are a group, and start with the identity."""
    stride = stride_of(board)
    # Three steps along a diagonal must be a shift of less than a word.
    by_shifts = 0 < stride <= 20 and board.lines == connect(stride - 1, len(board.columns), 4).lines
    bits = [cell + cell // (stride - 1) if stride else cell for cell in range(board.size)]
    lines = [spread(board, line) for line in board.lines]
    images = [0] * (bits[-1] + 1) * len(symmetries)
    for cell, bit in enumerate(bits):
        images[bit * len(symmetries) : (bit + 1) * len(symmetries)] = [1 << bits[image[cell]] for image in symmetries]
    return Layout(
        full=mask_of(bits),
        stride=stride,
        width=len(board.columns),
        bottom=mask_of(bits[column[0]] for column in board.columns),
        uppers=mask_of(bits[cell] for column in board.columns for cell in column[::-2]),
        by_shifts=int(by_shifts),
        sign=0,
        lines=lines,
        lines_through=[sum(line >> bit & 1 for line in lines) for bit in range(bits[-1] + 1)],
        symmetry_count=len(symmetries),
        images=images,
    )


# `compiler` swaps these three for machine instructions.


def count(mask: int) -> int:
    return mask.bit_count()


def lowest(mask: int) -> int:
    """The number of the lowest bit that is set."""
    return (mask & -mask).bit_length() - 1


def scatter(first: int, second: int) -> int:
    """A hash whose low bits are well mixed."""
    return hash((first, second)) if (first | second) >> 64 else mix(first, second)


def mix(first: int, second: int) -> int:
    """Multiply-shift hashing. It looks at the low 64 bits only, so it is the same whether or not integers wrap."""
    low = (1 << 32) - 1
    mixed = (first & low) * 0x2545F4914F6CDD1D ^ (first >> 32 & low) * 0x5851F42D4C957F2D
    mixed ^= (second & low) * 0x61C8864680B583EB ^ (second >> 32 & low) * 0x3C6EF372FE94F82B
    return (mixed >> 32 ^ mixed >> 41 & 0x7FFFFF) & low


def playable(layout: Layout, taken: int) -> int:
    return (taken + layout.bottom) & layout.full if layout.stride else layout.full & ~taken


def image(layout: Layout, stones: int, symmetry: int) -> int:
    if symmetry == 0:
        return stones
    result = 0
    if layout.by_shifts:  # the only other symmetry is the mirror
        for _ in range(layout.width):
            result = result << layout.stride | stones & ((1 << layout.stride) - 1)
            stones >>= layout.stride
        return result
    while stones:
        bit = lowest(stones)
        stones ^= 1 << bit
        result |= layout.images[bit * layout.symmetry_count + symmetry]
    return result


def orient(layout: Layout, me: int, you: int, ties: Array) -> int:
    """The least image of `you`. The symmetries that give it go in `ties`: how many, then (symmetry, image of `me`).

    A position's representative is its least image, with the stones of the player to move compared first. Whatever
    I play, those are `you`, so this one call does most of the work for all my moves.
    """
    least, found = you, 0
    for symmetry in range(layout.symmetry_count):
        turned = image(layout, you, symmetry)
        if turned ^ layout.sign < least ^ layout.sign:
            least, found = turned, 0
        if turned == least:
            ties[1 + 2 * found] = symmetry
            found += 1
    for tie in range(found):
        ties[2 + 2 * tie] = image(layout, me, ties[1 + 2 * tie])
    ties[0] = found
    return least


def oriented_after(layout: Layout, ties: Array, bit: int) -> int:
    """My stones in the representative of the position after my move, following `orient`."""
    least = 0
    for tie in range(ties[0]):
        turned = ties[2 + 2 * tie] | layout.images[bit * layout.symmetry_count + ties[1 + 2 * tie]]
        if tie == 0 or turned ^ layout.sign < least ^ layout.sign:
            least = turned
    return least
