"""What can be said of a position without search. `me` is the player to move, and nobody has a full line.

A search asks one question: can the attacker force a win? The attacker succeeds by winning, the defender by not losing.
"""

from games.native.bits import Array, Layout, count, lowest, playable

FAILS, OPEN, SUCCEEDS = -1, 0, 1
CERTAIN = 1 << 30  # the Erdős-Selfridge weight of a full line


def assess(layout: Layout, me: int, you: int, attacking: int, scores: Array) -> tuple[int, int]:
    """The verdict for the mover and a mask: the moves that succeed, or for an open position those worth trying.

    The moves of an open position get `scores`, the higher the more promising. That array needs three places a bit.
    """
    moves = playable(layout, me | you)
    if not moves:
        return (FAILS if attacking else SUCCEEDS), 0
    if layout.stride:
        return assess_stacks(layout, me, you, attacking, scores)
    return assess_cells(layout, me, you, attacking, scores)


def threats(layout: Layout, stones: int, free: int) -> int:
    """The free cells, playable yet or not, that would complete a line of these stones."""
    found = 0
    if layout.by_shifts:
        found = stones << 1 & stones << 2 & stones << 3
        for step in range(layout.stride - 1, layout.stride + 2):
            below, above = stones << step & stones << 2 * step, stones >> step & stones >> 2 * step
            found |= below & (stones << 3 * step | stones >> step) | above & (stones >> 3 * step | stones << step)
    else:
        for line in layout.lines:
            if count(line & ~stones) == 1:
                found |= line & ~stones
    return found & free


def has_line(layout: Layout, stones: int) -> bool:
    if layout.by_shifts:
        pairs = stones & stones >> 1
        found = pairs & pairs >> 2
        for step in range(layout.stride - 1, layout.stride + 2):
            pairs = stones & stones >> step
            found |= pairs & pairs >> 2 * step
        return found != 0
    for line in layout.lines:  # noqa: SIM110 (Numba has no generator expressions)
        if line & stones == line:
            return True
    return False


def weight(gap: int) -> int:
    """2^-size in units of 1/CERTAIN, rounded up."""
    return max(1, CERTAIN >> min(count(gap), 31))


def assess_stacks(layout: Layout, me: int, you: int, attacking: int, scores: Array) -> tuple[int, int]:
    """With gravity. Moves are ordered by the threats that they make, as in Pons's Connect Four solver."""
    free, moves = layout.full & ~(me | you), playable(layout, me | you)
    wins = threats(layout, me, moves)
    if wins:
        return SUCCEEDS, wins
    dangers = threats(layout, you, free)
    if count(free) % 2 == 0:
        # Allis's claimeven and baseinverse: you can always answer on top of my stone, or, if I take the first cell
        # of a column with an odd number free, in another such column. That wins you the upper cell of every pair.
        yours = free & layout.uppers & ~moves
        if not has_line(layout, me | free & ~yours) and (attacking or has_line(layout, you | yours)):
            return FAILS, 0
    elif attacking and not has_line(layout, me | free):
        return FAILS, 0
    if count(moves & dangers) > 1:
        return FAILS, 0
    moves = (moves & dangers if moves & dangers else moves) & ~(dangers >> 1)  # never play beneath a threat
    rest = moves
    while rest:
        bit = lowest(rest)
        rest ^= 1 << bit
        made = threats(layout, me | 1 << bit, free ^ 1 << bit)
        at_once = made & playable(layout, me | you | 1 << bit)
        if count(at_once) > 1 or at_once & made >> 1:
            return SUCCEEDS, 1 << bit
        scores[bit] = 64 * count(made) + layout.lines_through[bit]
    return (OPEN if moves else FAILS), moves


def assess_cells(layout: Layout, me: int, you: int, attacking: int, scores: Array) -> tuple[int, int]:
    """With a free choice of cells: threats, forks and the Erdős-Selfridge bound."""
    size = len(layout.lines_through)
    for place in range(3 * size):
        scores[place] = 0
    # scores[bit] sums the weights of the attacker's lines through the cell. The other two thirds hold, for me and
    # for you, the cells that a stone there would threaten.
    dangers = useful = potential = 0
    for line in layout.lines:
        if line & me and line & you:
            continue
        gap = line & ~(me | you)
        missing = count(gap)
        useful |= gap
        if missing == 1:
            if not line & you:
                return SUCCEEDS, gap
            dangers |= gap
        elif missing == 2:
            first = lowest(gap)
            second = lowest(gap ^ 1 << first)
            for side in range(1, 3):
                if not line & (you if side == 1 else me):
                    scores[side * size + first] |= 1 << second
                    scores[side * size + second] |= 1 << first
        if not line & (you if attacking else me):
            worth = weight(gap)
            potential += worth
            while gap:
                bit = lowest(gap)
                gap ^= 1 << bit
                scores[bit] += worth
    if count(dangers) > 1:
        return FAILS, 0
    # A stone is never a burden, so a cell on no open line is no better than any other.
    moves = dangers if dangers else useful if useful else layout.full & ~(me | you)
    forcing, parries, gain, rest = 0, moves, 0, moves
    while rest:
        bit = lowest(rest)
        rest ^= 1 << bit
        mine, yours = scores[size + bit], scores[2 * size + bit]
        if count(mine) > 1:
            return SUCCEEDS, 1 << bit
        if mine:
            forcing |= 1 << bit
        if count(yours) > 1:  # your fork: I must take its cell, or one of only two prongs, or make a threat
            parries &= 1 << bit | (yours if count(yours) == 2 else 0)
        gain = max(gain, scores[bit])
    if attacking and potential + gain < CERTAIN:  # whatever I play, the bound then holds with you to move
        return FAILS, 0
    moves = forcing | parries
    return (OPEN if moves else FAILS), moves
