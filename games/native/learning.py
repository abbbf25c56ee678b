"""The training loop, and the choice of a move by what has been learned.

Both learners judge an afterstate: the position just after a move, for the player who made it.

The table keeps, for each afterstate met, its visits and the points won from there. A draw scores less than an
afterstate never tried, or the learner would settle for the first draw that it found.

The patterns are the counts of open lines, by family, owner and number of stones, and whether the afterstate is quiet
or holds a threat, a fork or a win for the opponent. A logistic function of their weighted sum estimates the result,
and is learned by temporal differences, TD(lambda) (Sutton 1988).
"""

import math
from typing import NamedTuple

from games.native.bits import Array, Layout, count, lowest, orient, oriented_after, playable
from games.native.table import find
from games.native.tactics import threats

# The places in `state`, and in an entry of the table.
RANDOM, GAMES, RESULTS, TAIL, INDEXED, STATE = range(6)
YOU, ME, VISITS, POINTS, ENTRY = range(5)
AGAINST_RANDOM, AGAINST_WIN_BLOCK, AGAINST_SELF = range(3)
QUIET, THREAT, FORK, DANGER, SITUATIONS = range(5)  # the first of the weights
LOSS, DRAW, WIN = range(3)

MODULUS = (1 << 31) - 1  # of Park and Miller's generator, whose products fit in a word
WIN_POINTS, UNTRIED = 5, 0.6  # a draw has one point; the share of the points that an unknown afterstate promises
RATE, LAMBDA = 4.0, 0.3
SETTLING = 5_000  # games, after which the rate has halved


class Model(NamedTuple):
    uses_table: int
    uses_base: int  # win and block before all else
    length: int  # of a line
    offsets: Array  # for each line, where its family's weights start: `length + 1` for my lines, as many for yours
    weights: Array
    entries: Array  # the table; the first entry is never used
    index: Array
    state: Array
    # Room to work in.
    worths: Array  # of each bit
    threatened: Array  # by a stone on each bit
    counts: Array  # of each pattern
    ties: Array


class Lesson(NamedTuple):
    me: int  # the position at the start
    you: int
    side: int  # 0 if the learner moves first there
    against: int
    curiosity: int  # a move is random with probability curiosity / (curiosity + games)
    history: Array  # the afterstates of one game
    results: Array  # of each game of this slice, for the learner


def train(layout: Layout, model: Model, lesson: Lesson, steps: int) -> int:
    """Play so many games, and learn from each."""
    state, history = model.state, lesson.history
    index_entries(model)
    for _ in range(steps):
        me, you, plies, result = lesson.me, lesson.you, 0, DRAW  # the result is that of the last mover
        while result == DRAW and playable(layout, me | you):
            learns = lesson.against == AGAINST_SELF or plies % 2 == lesson.side
            moves = playable(layout, me | you)
            wins = threats(layout, me, moves)
            if model.uses_base if learns else lesson.against == AGAINST_WIN_BLOCK:
                moves = urgent(layout, me, you)
            if learns and random_below(state, lesson.curiosity + state[GAMES] + 1) >= lesson.curiosity:
                moves = best(layout, model, me, you, moves)
            for _skipped in range(random_below(state, count(moves))):
                moves ^= 1 << lowest(moves)
            bit = lowest(moves)
            if learns:
                history[2 * plies + YOU] = orient(layout, me, you, model.ties)
                history[2 * plies + ME] = oriented_after(layout, model.ties, bit)
            me, you, plies, result = you, me | 1 << bit, plies + 1, WIN if wins & 1 << bit else DRAW
        for side in range(2):
            own = result if (plies - 1) % 2 == side else WIN - result
            if side == lesson.side:
                lesson.results[state[RESULTS]] = own
            if side == lesson.side or lesson.against == AGAINST_SELF:
                learn(layout, model, history, plies - 1 - (plies - 1 - side) % 2, own)
        state[GAMES] += 1
        state[RESULTS] += 1
    return 0


def random_below(state: Array, bound: int) -> int:
    state[RANDOM] = state[RANDOM] * 48271 % MODULUS
    return int(state[RANDOM] * bound // MODULUS)


def urgent(layout: Layout, me: int, you: int) -> int:
    """The moves that win, or else those that block, or else all."""
    moves = playable(layout, me | you)
    found = threats(layout, me, moves)
    if not found:
        found = threats(layout, you, moves)
    return found if found else moves


def best(layout: Layout, model: Model, me: int, you: int, moves: int) -> int:
    """Those of the moves whose afterstates look best."""
    if model.uses_table:
        judge_by_table(layout, model, me, you, moves)
    else:
        judge_by_patterns(layout, model, me, you, moves)
    found, most = 0, 0.0
    while moves:
        bit = lowest(moves)
        moves ^= 1 << bit
        if not found or model.worths[bit] > most + 1e-9:
            found, most = 1 << bit, model.worths[bit]
        elif model.worths[bit] >= most - 1e-9:
            found |= 1 << bit
    return found


def judge_by_table(layout: Layout, model: Model, me: int, you: int, moves: int) -> None:
    other = orient(layout, me, you, model.ties)
    while moves:
        bit = lowest(moves)
        moves ^= 1 << bit
        at = model.index[find(model.entries, model.index, other, oriented_after(layout, model.ties, bit))]
        model.worths[bit] = model.entries[at + POINTS] / (WIN_POINTS * model.entries[at + VISITS]) if at else UNTRIED


def judge_by_patterns(layout: Layout, model: Model, me: int, you: int, moves: int) -> None:
    """What each move would add to the weighted sum. One pass over the lines serves them all."""
    weights, free = model.weights, layout.full & ~(me | you)
    mine, yours = threats(layout, me, free), threats(layout, you, free)
    for bit in range(len(model.worths)):
        model.worths[bit], model.threatened[bit] = 0.0, mine
    for number in range(len(layout.lines)):
        line, at = layout.lines[number], model.offsets[number]
        if line & me and line & you:
            continue
        if line & you:
            gain = -weights[at + model.length + 1 + count(line & you)]
        else:
            gain = weights[at + count(line & me) + 1] - weights[at + count(line & me)]
        made = line & free if count(line & free) == 2 and not line & you else 0
        rest = line & moves
        while rest:
            bit = lowest(rest)
            rest ^= 1 << bit
            model.worths[bit] += gain
            model.threatened[bit] |= made
    while moves:
        bit = lowest(moves)
        moves ^= 1 << bit
        replies = playable(layout, me | you | 1 << bit)
        model.worths[bit] += weights[situation(model.threatened[bit] & replies, yours & replies)]


def situation(my_wins: int, your_wins: int) -> int:
    """From the cells on which each of us could win next."""
    return DANGER if your_wins else min(count(my_wins), FORK)


def learn(layout: Layout, model: Model, history: Array, last: int, result: int) -> None:
    """From one player's afterstates of a game, last first."""
    target = result / WIN
    for ply in range(last, -1, -2):
        me, you = history[2 * ply + ME], history[2 * ply + YOU]
        if model.uses_table:
            record(model, me, you, result)
        else:
            target = LAMBDA * target + (1 - LAMBDA) * adjust(layout, model, me, you, target)


def record(model: Model, me: int, you: int, result: int) -> None:
    """A full table takes no new afterstates."""
    entries, state = model.entries, model.state
    slot = find(entries, model.index, you, me)
    if not model.index[slot] and state[TAIL] < len(entries):
        entries[state[TAIL] + YOU], entries[state[TAIL] + ME] = you, me
        model.index[slot] = state[TAIL]
        state[TAIL] = state[INDEXED] = state[TAIL] + ENTRY
    if model.index[slot]:
        entries[model.index[slot] + VISITS] += 1
        entries[model.index[slot] + POINTS] += WIN_POINTS if result == WIN else int(result == DRAW)


def adjust(layout: Layout, model: Model, me: int, you: int, target: float) -> float:
    """Move the afterstate's estimate towards the target, and return the estimate as it was."""
    counts, weights = model.counts, model.weights
    for pattern in range(len(counts)):
        counts[pattern] = 0
    for number in range(len(layout.lines)):
        line = layout.lines[number]
        if line & me and not line & you:
            counts[model.offsets[number] + count(line & me)] += 1
        elif line & you and not line & me:
            counts[model.offsets[number] + model.length + 1 + count(line & you)] += 1
    replies = playable(layout, me | you)
    counts[situation(threats(layout, me, replies), threats(layout, you, replies))] = 1
    # The last weights are one for each move number. They sway no choice, but without them the counts of lines would
    # stand in for how long the game has lasted, and the learner would favour scattered stones.
    counts[len(counts) - count(me)] = 4
    total, norm = 0.0, 0
    for pattern in range(len(counts)):
        total += weights[pattern] * counts[pattern]
        norm += counts[pattern] * counts[pattern]
    estimate = 1 / (1 + math.exp(-max(-30.0, min(30.0, total))))
    step = RATE * SETTLING / (SETTLING + model.state[GAMES]) * (target - estimate) / norm
    for pattern in range(len(counts)):
        weights[pattern] += step * counts[pattern]
    return estimate


def index_entries(model: Model) -> None:
    """Entries that came from a file have yet to be indexed."""
    entries, state = model.entries, model.state
    for at in range(state[INDEXED], state[TAIL], ENTRY):
        model.index[find(entries, model.index, entries[at + YOU], entries[at + ME])] = at
    state[INDEXED] = state[TAIL]
