"""The compiled loop behind `table_search`, run on every core. This module is for the child process."""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

import numba
import numpy

from games.native.compiler import with_cache
from prover.base.budget import Budget
from prover.kernel.leaves.logic.tables import patterns

_BLOCK_INPUTS = 13
_WORDS = 1 << (_BLOCK_INPUTS - 6)
_STEPS_A_TURN = 1_000_000  # some 20 ms of work, between two looks at the clock


def _scan(program: Any, registers: Any, inputs: int, first: int, last: int) -> int:
    """The first of these blocks with a true row, or -1. Its column is then in the last instruction's target."""
    for block in range(first, last):
        for position in range(_BLOCK_INPUTS, inputs):
            registers[position, :] = -(block >> (position - _BLOCK_INPUTS) & 1)
        for step in range(len(program)):
            target, left, right = registers[program[step, 1]], registers[program[step, 2]], registers[program[step, 4]]
            left_sign, right_sign = program[step, 3], program[step, 5]
            if program[step, 0]:
                for word in range(len(target)):
                    target[word] = left[word] ^ right[word] ^ left_sign ^ right_sign
            else:
                for word in range(len(target)):
                    target[word] = (left[word] ^ left_sign) & (right[word] ^ right_sign)
        if registers[program[-1, 1]].any():
            return block
    return -1


@cache
def _compiled_scan() -> Any:
    rows = numba.int64[:, ::1]
    return with_cache(_scan, (rows, rows, numba.int64, numba.int64, numba.int64))


def search(instructions: list[list[int]], inputs: int, count: int, budget: Budget) -> int | None:
    program = numpy.array(instructions, numpy.int64)
    start = numpy.zeros((count, _WORDS), numpy.int64)
    start[inputs] = -1
    for position, pattern in enumerate(patterns(_BLOCK_INPUTS)[:inputs]):
        start[position] = numpy.frombuffer(pattern.to_bytes(8 * _WORDS, "little"), "<i8")
    blocks, turn = 1 << max(0, inputs - _BLOCK_INPUTS), max(1, _STEPS_A_TURN // len(program))
    scan, turns, rows = _compiled_scan(), iter(range(0, blocks, turn)), []

    def work() -> None:
        registers = start.copy()
        for first in turns:
            budget.check(0)  # the caller counts the work, which here depends on how the threads run
            if (block := scan(program, registers, inputs, first, min(first + turn, blocks))) >= 0:
                column = int.from_bytes(registers[program[-1, 1]].astype("<i8").tobytes(), "little")
                rows.append((block << _BLOCK_INPUTS) + (column & -column).bit_length() - 1)
            if rows:
                return

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with ThreadPoolExecutor(cores) as pool:
        for done in [pool.submit(work) for _ in range(cores)]:
            done.result()
    return min(rows, default=None)
