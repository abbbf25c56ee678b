"""Reads a strategy out of a finished search, breadth first and up to symmetry.

It visits the positions that a replay will visit, and leaves out what a replay works out for itself: immediate wins,
forced blocks, and everything beyond the Erdős-Selfridge bound.
"""

from games.native.bits import Array, Layout, count, lowest, orient, oriented_after, playable
from games.native.table import INFINITE, find, probe
from games.native.tactics import CERTAIN, FAILS, assess, has_line, threats, weight

# The places in `state`, and in an entry of `queue`.
HEAD, TAIL, MUST_WIN, PARITY, STATE = range(5)
ME, YOU, MOVE, ENTRY = range(4)
PAUSED, DONE, NEEDS_MOVE, FULL = range(4)


def harvest(
    layout: Layout, table: Array, state: Array, queue: Array, index: Array, scores: Array, ties: Array, steps: int
) -> int:
    """Work through so many entries of the queue. On NEEDS_MOVE the caller must fill in the move of the head entry.

    `index` is an open-addressed set of places in the queue. `state[PARITY]` is that of the stones on the player's turn.
    """
    must_win = state[MUST_WIN]
    for _ in range(steps):
        head = state[HEAD]
        if head == state[TAIL]:
            return DONE
        if state[TAIL] + ENTRY * len(layout.lines_through) > len(queue):
            return FULL
        me, you = queue[head + ME], queue[head + YOU]
        my_turn = count(me | you) % 2 == state[PARITY]
        moves = playable(layout, me | you)
        if threats(layout, me, moves) or (not must_win and is_safe(layout, me, you, my_turn)):
            moves = 0
        mover = orient(layout, me, you, ties) if moves else 0
        blocks = threats(layout, you, moves)
        if blocks:
            moves = 1 << lowest(blocks)
        elif my_turn and moves:
            moves = queue[head + MOVE]
            if not moves:
                moves = cheapest_move(layout, table, queue, index, scores, ties, me, you, mover, must_win)
            if not moves:
                return NEEDS_MOVE
            queue[head + MOVE] = moves
        while moves:
            bit = lowest(moves)
            moves ^= 1 << bit
            stones = oriented_after(layout, ties, bit)
            slot = find(queue, index, mover, stones)
            if not index[slot]:
                tail = index[slot] = state[TAIL]
                queue[tail + ME], queue[tail + YOU] = mover, stones
                state[TAIL] += ENTRY
        state[HEAD] += ENTRY
    return PAUSED


def is_safe(layout: Layout, me: int, you: int, my_turn: bool) -> bool:
    """Does the Erdős-Selfridge bound, or with gravity the lack of any open line, show that the opponent cannot win?"""
    player, opponent = (me, you) if my_turn else (you, me)
    if layout.stride:
        return not has_line(layout, layout.full & ~player)
    potential = 0
    for line in layout.lines:
        if not line & player:
            potential += weight(line & ~opponent)
    return potential * (1 if my_turn else 2) < CERTAIN


def cheapest_move(
    layout: Layout,
    table: Array,
    queue: Array,
    index: Array,
    scores: Array,
    ties: Array,
    me: int,
    you: int,
    mover: int,
    must_win: int,
) -> int:
    """Of the moves known to succeed, the one that promises to add least to the strategy; or 0."""
    best, least = 0, INFINITE
    moves = playable(layout, me | you)
    while moves:
        bit = lowest(moves)
        moves ^= 1 << bit
        stones = oriented_after(layout, ties, bit)
        cost = INFINITE
        if index[find(queue, index, mover, stones)]:
            cost = 0
        elif must_win and count(threats(layout, stones, playable(layout, mover | stones))) > 1:
            cost = INFINITE if threats(layout, mover, playable(layout, mover | stones)) else 1
        elif layout.stride and assess(layout, mover, stones, 1 - must_win, scores)[0] == FAILS:
            cost = 2 if threats(layout, stones, playable(layout, mover | stones)) else 3
        else:
            data = probe(table, mover, stones)
            if data and not data & INFINITE:
                cost = 3 + (data >> 54)
        if cost < least:
            best, least = 1 << bit, cost
    return best
