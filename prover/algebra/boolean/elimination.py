"""Gaussian elimination over GF(2), with each monomial as one unknown."""

from collections.abc import Collection, Iterable, Sequence

from prover.algebra.boolean.moebius import set_bits
from prover.base.budget import Budget


def eliminate(zeros: Sequence[Collection[int]], budget: Budget) -> tuple[list[int] | None, int]:
    """Take polynomials that must all be zero. Return the positions of some whose sum is 1, if there are any.

    Otherwise return None, and the mask of a point at which all their linear combinations of degree 1 are zero.

    >>> eliminate([{0b01, 0b10}, {0b10, 0}], Budget())  # p + q = 0 and q + 1 = 0
    (None, 3)
    >>> eliminate([{0b01, 0b10}, {0b10, 0}, {0b01}], Budget())
    ([0, 1, 2], 0)
    """
    # Higher degrees lead, so the linear consequences are the rows that remain when those have been cancelled.
    monomials = sorted({0}.union(*zeros), key=int.bit_count)
    bit_of = {monomial: position for position, monomial in enumerate(monomials)}
    rows = (packed([bit_of[monomial] for monomial in zero]) for zero in zeros)
    contradiction, values = solved(rows, sum(monomial.bit_count() < 2 for monomial in monomials), budget)
    return contradiction, sum(monomials[bit] for bit in set_bits(values))


def solved(rows: Iterable[int], width: int, budget: Budget) -> tuple[list[int] | None, int]:
    """Each row is a sum that must be zero: its bit 0 stands for 1, and each other bit for an unknown.

    As `eliminate`. The point is a mask of unknowns, and meets the consequences that lie within the lowest `width` bits.
    """
    pivots: dict[int, tuple[int, int]] = {}
    for position, row in enumerate(rows):
        budget.check()
        origin = 1 << position
        while (leader := row.bit_length() - 1) in pivots:
            row, origin = row ^ pivots[leader][0], origin ^ pivots[leader][1]
        if row == 1:
            return set_bits(origin), 0
        if row:
            pivots[leader] = row, origin
    values = 1
    for leader in sorted(pivots):
        if leader < width and (pivots[leader][0] & values).bit_count() % 2:
            values |= 1 << leader
    return None, values ^ 1


def packed(positions: Collection[int]) -> int:
    """The integer with exactly these bits set."""
    data = bytearray(max(positions, default=0) // 8 + 1)
    for position in positions:
        data[position >> 3] |= 1 << (position & 7)
    return int.from_bytes(data, "little")
