"""Searches a large truth table for a true row, in compiled code in the child process."""

from prover.backends import worker
from prover.base.budget import Budget
from prover.kernel.leaves.logic.tables import Table
from prover.terms.nodes import Op


def first_true(table: Table, budget: Budget) -> int | None:
    row: int | None = worker.call("prover.backends.table_loop:search", *_program(table), budget=budget)
    return row


def _program(table: Table) -> tuple[list[list[int]], int, int]:
    """Instructions `[is xor, target, left, its sign, right, its sign]`, the number of inputs, and of registers.

    The inputs have the first registers, and the constant true has the next. The last instruction gives the result.
    A register is used again once its wire has had its last reader, so that all of them stay in the cache.
    """
    true = len(table.inputs)
    register = {wire: position for position, wire in enumerate(table.inputs)}
    last_reader = {abs(operand): wire for wire, _, operands in table.gates for operand in operands}
    program: list[list[int]] = []
    free: list[int] = []
    used = true + 1
    for wire, op, operands in [*table.gates, (0, Op.AND, (table.literal,))]:
        register[wire], used = (free.pop(), used) if free else (used, used + 1)
        sources = [[register[abs(operand)], -(operand < 0)] for operand in operands]
        left, *others = sources + [[true, 0]] * (2 - len(sources))
        for right in others:
            program.append([int(op is Op.XOR), register[wire], *left, *right])
            left = [register[wire], 0]
        free += [
            at
            for operand in operands
            if last_reader.get(abs(operand)) == wire and (at := register[abs(operand)]) > true
        ]
    return program, true, used
