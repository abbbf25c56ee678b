"""A transposition table of bounded size.

A bucket has two entries of (me, you, data). The first keeps the position that cost more work, and the second the
latest. Whole positions are stored, so a hit is never a collision. Data is never 0: it packs, from the top, the
logarithm of the work, and the proof numbers phi and delta.
"""

from games.native.bits import Array, scatter

BUCKET = 6
INFINITE = (1 << 27) - 1


def pack(work: int, phi: int, delta: int) -> int:
    level = 1
    while work > 1:
        level, work = level + 1, work * 3 >> 2
    return level << 54 | phi << 27 | delta


def probe(table: Array, me: int, you: int) -> int:
    """The position's data, or 0. The table has BUCKET places a bucket, and ends in the mask of a bucket's number."""
    at = (scatter(me, you) & table[len(table) - 1]) * BUCKET
    data: int = 0
    if table[at] == me and table[at + 1] == you:
        data = table[at + 2]
    elif table[at + 3] == me and table[at + 4] == you:
        data = table[at + 5]
    return data


def store(table: Array, me: int, you: int, data: int) -> None:
    at = (scatter(me, you) & table[len(table) - 1]) * BUCKET
    if table[at] != me or table[at + 1] != you:
        if data >> 54 >= table[at + 2] >> 54:
            table[at + 3], table[at + 4], table[at + 5] = table[at], table[at + 1], table[at + 2]
        else:
            at += 3
    table[at], table[at + 1], table[at + 2] = me, you, data


def move_entries(old: Array, new: Array) -> None:
    for at in range(0, len(old) - 1, 3):
        if old[at + 2]:
            store(new, old[at], old[at + 1], old[at + 2])


def find(entries: Array, index: Array, me: int, you: int) -> int:
    """For a map that forgets nothing: the slot of `index` that holds the position, or the empty one where it belongs.

    A slot holds a place in `entries`, other than 0, where the position's two bitboards stand.
    """
    slot = scatter(me, you) & (len(index) - 1)
    while index[slot] and (entries[index[slot]] != me or entries[index[slot] + 1] != you):
        slot = (slot + 1) & (len(index) - 1)
    return slot
