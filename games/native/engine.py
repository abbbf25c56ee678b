"""Drives the search and the harvest for one board and one attacker.

Work starts in plain Python. When it proves long, it moves to compiled code as soon as that is ready. Both take the very
same steps, and the table grows at fixed counts of nodes, so no answer depends on the cache or on the speed of the
machine.
"""

from collections.abc import Callable, Iterable
from typing import Any

from games.clock import Clock, Stopped
from games.native import harvest, search
from games.native.bits import Array, Layout, fits_in_a_word, lowest, words_of
from games.native.machine import CompiledMachine, Machine, is_warm
from games.native.table import BUCKET, INFINITE, move_entries
from games.native.tactics import SUCCEEDS
from games.rules.board import Board, Stones

FIRST_BUCKETS = 1 << 8
MAX_BUCKETS = {False: 1 << 18, True: 1 << 23}  # plain and compiled; the latter is 400 MB
PLAIN_STEPS = 1 << 12  # they take less time than loading Numba
_STEPS_TO_COMPILE_ALL = 1 << 16


class Engine:
    """Answers whether the attacker can force a win, and remembers what it finds."""

    def __init__(self, board: Board, layout: Layout, attacker: int) -> None:
        self._board, self._attacker, self._layout = board, attacker, layout
        self._machine = Machine()
        self._table = self._new_table(FIRST_BUCKETS)
        self._state = [0] * search.STATE
        self._frames = [0] * ((board.size + 2) * search.FRAME)
        self._children = [0] * ((board.size + 2) * len(board.columns) * search.CHILD)
        self._scores = [0] * (3 * len(layout.lines_through))
        self._ties = [0] * (1 + 2 * layout.symmetry_count)

    def successful_move(self, position: Stones, clock: Clock) -> int | None:
        """A move with which the mover wins as the attacker, or holds as the defender. Play must not be over."""
        found = self._search(*words_of(self._board, position), self._board.turn(position) == self._attacker, clock)
        return self._move(found) if found else None

    def strategy(self, start: Stones, player: int, limit: int, clock: Clock) -> tuple[dict[Stones, int], int]:
        """The moves of a player who succeeds from a representative position, and how many positions they reach."""
        capacity = FIRST_BUCKETS
        while (words := self._harvest(start, player, min(capacity, limit), clock)) is None:
            if capacity >= limit:
                raise Stopped(f"the strategy has more than {limit:,} positions")
            capacity *= 16
            self._compile_if_worthwhile(capacity - 1)
        chosen = [at for at in range(0, len(words), harvest.ENTRY) if words[at + harvest.MOVE]]
        mine, theirs = (self._cells([words[at + side] for at in chosen]) for side in (harvest.ME, harvest.YOU))
        positions = zip(theirs, mine, strict=True) if player else zip(mine, theirs, strict=True)
        moves = [self._move(words[at + harvest.MOVE]) for at in chosen]
        return dict(zip(positions, moves, strict=True)), len(words) // harvest.ENTRY

    def _search(self, me: int, you: int, attacking: bool, clock: Clock) -> int:
        """A mask of moves that succeed, which is 0 if the mover fails."""
        state, frames = self._state, self._frames
        state[search.DEPTH], state[search.VERDICT], state[search.ATTACKING] = 0, 0, int(attacking)
        frames[search.ME], frames[search.YOU] = self._machine.word(me), self._machine.word(you)
        frames[search.FIRST], frames[search.END] = 0, search.UNEXPANDED
        frames[search.PHI_LIMIT] = frames[search.DELTA_LIMIT] = INFINITE
        while not self._state[search.VERDICT]:
            before = int(self._state[search.NODES])
            self._compile_if_worthwhile(before)
            room = self._make_room(before, clock)
            arguments = (self._layout, self._table, self._state, self._frames, self._children, self._scores, self._ties)
            self._machine.run_slice(search.search, arguments, clock, room)
            clock.tick(int(self._state[search.NODES]) - before)
        return int(self._state[search.MOVE]) if self._state[search.VERDICT] == SUCCEEDS else 0

    def _harvest(self, start: Stones, player: int, capacity: int, clock: Clock) -> list[int] | None:
        """The finished queue, or None if it needs more room."""
        machine, entry, attacking = self._machine, harvest.ENTRY, player == self._attacker
        capacity += len(self._scores)
        queue, index = machine.zeros(capacity * entry), machine.zeros(2 << capacity.bit_length())
        queue[harvest.ME], queue[harvest.YOU] = map(machine.word, words_of(self._board, start))
        state = machine.zeros(harvest.STATE)
        state[harvest.TAIL], state[harvest.MUST_WIN], state[harvest.PARITY] = entry, int(attacking), player
        while True:
            if machine is not self._machine:  # the search has moved to compiled code meanwhile
                machine = self._machine
                queue, index, state = map(machine.array, (queue, index, state))
            arguments = (self._layout, self._table, state, queue, index, self._scores, self._ties)
            status = machine.run_slice(harvest.harvest, arguments, clock)
            clock.tick(0)
            if status == harvest.DONE:
                return machine.masks(queue[: state[harvest.TAIL]])
            if status == harvest.FULL:
                return None
            if status == harvest.NEEDS_MOVE:  # the search never met this position, or the table has lost it
                head = state[harvest.HEAD]
                found = self._search(int(queue[head + harvest.ME]), int(queue[head + harvest.YOU]), attacking, clock)
                if not found:
                    raise RuntimeError("the search contradicts itself")
                queue[head + harvest.MOVE] = machine.word(found & -found)

    def _compile_if_worthwhile(self, steps: int) -> None:
        patience = FIRST_BUCKETS if is_warm(search.search) else PLAIN_STEPS
        if self._machine.is_compiled or steps < patience or not fits_in_a_word(self._board):
            return
        machine = CompiledMachine()
        layout, row = machine.layout(self._layout), machine.zeros(1)
        loops: dict[Callable[..., Any], tuple[Any, ...]] = {
            search.search: (layout, *[row] * 6, 1),
            move_entries: (row, row),
            harvest.harvest: (layout, *[row] * 6, 1),
        }
        ready: Iterable[bool] = (machine.has(loop, arguments) for loop, arguments in loops.items())
        if steps >= _STEPS_TO_COMPILE_ALL:
            ready = list(ready)  # side by side, and no longer one after another
        # Past these steps the table would outgrow that of plain Python, so the search waits for the compiler.
        if not all(ready) and steps < MAX_BUCKETS[False]:
            return
        arrays = (self._table, self._state, self._frames, self._children, self._scores, self._ties)
        self._table, self._state, self._frames, self._children, self._scores, self._ties = map(machine.array, arrays)
        self._machine, self._layout = machine, layout

    def _make_room(self, nodes: int, clock: Clock) -> int:
        """Returns how many nodes may come before the table grows again. Clearing a large one at once would be slow."""
        buckets, most = len(self._table) // BUCKET, MAX_BUCKETS[self._machine.is_compiled]
        if nodes >= buckets and buckets < most:
            buckets = min(most, 4 * buckets)
            larger = self._new_table(buckets)
            self._machine.run(move_entries, (self._table, larger), clock)
            self._table = larger
        return buckets - nodes if buckets < most else most

    def _new_table(self, buckets: int) -> Array:
        table = self._machine.zeros(buckets * BUCKET + 1)
        table[-1] = buckets - 1
        return table

    def _move(self, mask: int) -> int:
        return lowest(mask) // (self._layout.stride or 1) + 1

    def _cells(self, masks: list[int]) -> list[int]:
        """The inverse of `spread`: close the gap above each column, from the right."""
        stride = self._layout.stride
        for column in range(self._layout.width - 1 if stride else 0, 0, -1):
            low = (1 << column * stride - 1) - 1
            masks = [mask & low | mask >> 1 & ~low for mask in masks]
        return masks
