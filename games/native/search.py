"""The search: depth-first proof numbers (Nagai 2002), with the 1 + epsilon trick of Pawlewicz and Lew (2007).

phi estimates the work to show that the mover succeeds, and delta that the mover fails. Only 0 is exact, and the other
number is then INFINITE. Without thresholds the same loop finishes each move before it tries the next: that is
alpha-beta with a null window, which is the quicker of the two where stones fall.

The stack is explicit, so the search can stop after any number of nodes and go on later.
"""

from games.native.bits import Array, Layout, lowest, orient, oriented_after
from games.native.table import INFINITE, pack, probe, store
from games.native.tactics import FAILS, OPEN, SUCCEEDS, assess

# The places in `state`, in a frame of `frames`, and in a child of `children`.
DEPTH, NODES, VERDICT, MOVE, ATTACKING, STATE = range(6)
ME, YOU, PHI_LIMIT, DELTA_LIMIT, FIRST, END, CURRENT, NEXT_MOVER, NODES_BEFORE, FRAME = range(10)
BIT, STONES, PHI, DELTA, CHILD = range(5)
UNEXPANDED = -1


def search(
    layout: Layout, table: Array, state: Array, frames: Array, children: Array, scores: Array, ties: Array, steps: int
) -> int:
    """Expand so many more nodes. Returns the verdict on the root, and leaves a move that succeeds in `state`."""
    depth, nodes = state[DEPTH], state[NODES]
    stop = nodes + steps
    while nodes < stop:
        frame = depth * FRAME
        me, you = frames[frame + ME], frames[frame + YOU]
        phi, delta, second, best, move = INFINITE, 0, INFINITE, 0, 0
        if frames[frame + END] == UNEXPANDED:
            frames[frame + NODES_BEFORE], frames[frame + END] = nodes, frames[frame + FIRST]
            nodes += 1
            attacking = state[ATTACKING] ^ depth & 1
            verdict, moves = assess(layout, me, you, attacking, scores)
            if verdict == SUCCEEDS:
                phi, delta, move = 0, INFINITE, moves
            elif verdict == OPEN:
                frames[frame + NEXT_MOVER] = orient(layout, me, you, ties)
                expand(layout, table, frames, frame, children, scores, ties, moves, attacking)
        for child in range(frames[frame + FIRST], frames[frame + END], CHILD):
            delta += children[child + PHI]
            if children[child + DELTA] < phi:
                phi, second, best = children[child + DELTA], phi, child
                move = 1 << children[child + BIT]
            else:
                second = min(second, children[child + DELTA])
        delta = min(delta, INFINITE - 1) if phi else INFINITE

        if phi < frames[frame + PHI_LIMIT] and delta < frames[frame + DELTA_LIMIT]:
            phi_limit = delta_limit = INFINITE
            if not layout.stride:
                if frames[frame + DELTA_LIMIT] < INFINITE:
                    phi_limit = frames[frame + DELTA_LIMIT] - delta + children[best + PHI]
                delta_limit = min(frames[frame + PHI_LIMIT], second + second // 4 + 1)
            frames[frame + CURRENT] = best
            below = frame + FRAME
            frames[below + ME], frames[below + YOU] = frames[frame + NEXT_MOVER], children[best + STONES]
            frames[below + PHI_LIMIT], frames[below + DELTA_LIMIT] = phi_limit, delta_limit
            frames[below + FIRST], frames[below + END] = frames[frame + END], UNEXPANDED
            depth += 1
            continue

        if not layout.stride or frames[frame + END] > frames[frame + FIRST]:
            store(table, me, you, pack(nodes - frames[frame + NODES_BEFORE], phi, delta))
        if depth == 0:
            state[VERDICT], state[MOVE] = (FAILS if phi else SUCCEEDS), move
            break
        depth -= 1
        child = frames[frame - FRAME + CURRENT]
        children[child + PHI], children[child + DELTA] = phi, delta
    state[DEPTH], state[NODES] = depth, nodes
    return int(state[VERDICT])


def expand(
    layout: Layout,
    table: Array,
    frames: Array,
    frame: int,
    children: Array,
    scores: Array,
    ties: Array,
    moves: int,
    attacking: int,
) -> None:
    """List the frame's children, one of each symmetric kind, with their numbers from the table or else a guess."""
    first = end = frames[frame + FIRST]
    top, rest = 1, moves
    while rest:
        bit = lowest(rest)
        rest ^= 1 << bit
        top = max(top, scores[bit])
    while moves:
        bit = lowest(moves)
        moves ^= 1 << bit
        stones = oriented_after(layout, ties, bit)
        is_new = True
        for child in range(first, end if ties[0] > 1 else first, CHILD):
            is_new = is_new and children[child + STONES] != stones
        if not is_new:
            continue
        data = probe(table, frames[frame + NEXT_MOVER], stones)
        if data:
            phi, delta = data >> 27 & INFINITE, data & INFINITE
        elif layout.stride:
            phi, delta = 1, 1 + top - scores[bit]
        elif attacking and scores[len(layout.lines_through) + bit]:  # a threat, which leaves one reply
            phi, delta = 1, 1
        else:
            phi, delta = 1, 4 + 16 * (top - scores[bit]) // top
        children[end + BIT], children[end + STONES], children[end + PHI], children[end + DELTA] = (
            bit,
            stones,
            phi,
            delta,
        )
        end += CHILD
        if delta == 0:
            break
    frames[frame + END] = end
