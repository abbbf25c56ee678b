"""The rule "table": no row of the truth table is a counterexample.

A column is one integer with a bit for each row, so one operation on it evaluates a gate in many rows.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from prover.base import limits
from prover.base.budget import Budget
from prover.base.errors import LimitReached, Rejected
from prover.kernel.circuit import Circuit
from prover.kernel.evidence import Evidence
from prover.kernel.leaves.logic.denial import Denial
from prover.terms.nodes import Op
from prover.terms.statement import Statement

BLOCK_INPUTS = 16  # a block of 2^16 rows takes 8 kB a column, and the live columns fit the processor's cache


def check_table(statement: Statement, evidence: Evidence, budget: Budget) -> None:
    denial = Denial(statement, budget)
    refute_by_table(denial.circuit, denial.root, evidence, budget)


def refute_by_table(circuit: Circuit, root: int, evidence: Evidence, budget: Budget) -> None:
    if Table(circuit, root).first_true(budget) is not None:
        raise Rejected("table: the statement is false in some row")


class Table:
    """The truth table of a literal. Input i is true in the rows whose number has bit i set."""

    def __init__(self, circuit: Circuit, literal: int, inputs: Sequence[int] | None = None) -> None:
        cone = circuit.cone([literal])
        self.literal = literal
        self.inputs = [wire for wire in cone if circuit.gates[wire][0] is Op.VAR] if inputs is None else inputs
        self.gates = [(wire, *circuit.gates[wire]) for wire in cone if circuit.gates[wire][0] is not Op.VAR]
        self._last_reader = {abs(operand): wire for wire, _, operands in self.gates for operand in operands}
        self.width = min(len(self.inputs), BLOCK_INPUTS if len(self.gates) < 20_000 else 12)

    def count_blocks(self) -> int:
        if len(self.inputs) > limits.TABLE_VARIABLES:
            raise LimitReached(f"{len(self.inputs):,} variables are beyond a table's limit of {limits.TABLE_VARIABLES}")
        return 1 << (len(self.inputs) - self.width)

    def first_true(self, budget: Budget, blocks: range | None = None) -> int | None:
        """The number of the first row in which the literal is true."""
        blocks = range(self.count_blocks()) if blocks is None else blocks
        for block, column in zip(blocks, self.blocks(blocks, budget), strict=True):
            if column:
                return (block << self.width) + (column & -column).bit_length() - 1
        return None

    def blocks(self, numbers: Iterable[int], budget: Budget) -> Iterator[int]:
        ones = (1 << (1 << self.width)) - 1
        for block in numbers:
            budget.check(len(self.gates) * (0.1 + 2**self.width / 400_000))
            fixed = [ones if block >> position & 1 else 0 for position in range(len(self.inputs) - self.width)]
            yield self.evaluate([*patterns(self.width), *fixed], ones)

    def evaluate(self, given: Sequence[int], ones: int) -> int:
        """The literal's column, from those of the inputs. `ones` is the column that is true throughout."""
        columns, last_reader = dict(zip(self.inputs, given, strict=True)), self._last_reader
        for wire, op, operands in self.gates:
            column = ones
            for position, operand in enumerate(operands):
                value = columns.pop(abs(operand)) if last_reader[abs(operand)] == wire else columns[abs(operand)]
                if operand < 0:
                    value ^= ones
                column = value if position == 0 else column & value if op is Op.AND else column ^ value
            columns[wire] = column
        return columns[self.literal] if self.literal > 0 else columns[-self.literal] ^ ones


def column(circuit: Circuit, literal: int, inputs: Sequence[int], budget: Budget | None = None) -> int:
    """A literal's whole column."""
    table = Table(circuit, literal, inputs)
    blocks = list(table.blocks(range(table.count_blocks()), budget or Budget()))
    if len(blocks) == 1:
        return blocks[0]
    return int.from_bytes(b"".join(block.to_bytes(1 << (table.width - 3), "little") for block in blocks), "little")


@cache
def patterns(count: int) -> tuple[int, ...]:
    """The columns of so many inputs.

    >>> [f"{pattern:04b}" for pattern in patterns(2)]
    ['1010', '1100']
    """
    if count == 0:
        return ()
    half = 1 << (count - 1)
    return (*(pattern | pattern << half for pattern in patterns(count - 1)), ((1 << half) - 1) << half)
