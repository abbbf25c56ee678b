"""The rule "gates": some clauses define variables by others, and in that circuit the rest cannot all hold.

Take any model of the clauses, and give each input of the circuit the value of its variable. Then each wire has the
value of the variable that it stands for, in whatever order the gates come. So the root would be true.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from prover.base.budget import Budget
from prover.kernel.circuit import Circuit
from prover.kernel.clauses import Clause
from prover.kernel.evidence import Evidence
from prover.kernel.leaves.logic.constraints import Known, odd
from prover.kernel.leaves.logic.diagrams import refute_by_diagram
from prover.kernel.leaves.logic.gf2 import refute_by_combination
from prover.kernel.leaves.logic.tables import refute_by_table

# Its kind, the literal that it defines, and its operands. The kind is "and", "xor", or the column of a truth table.
Gate = tuple[Any, int, Sequence[int]]

_CIRCUIT_RULES = {"table": refute_by_table, "diagram": refute_by_diagram, "combination": refute_by_combination}


def check_gates(clauses: Sequence[Clause], evidence: Evidence, budget: Budget) -> None:
    known = Known(clauses, evidence, budget)
    for gate in budget.paced(evidence["gates"]):
        known.require(clauses_of(gate))
    known.require(evidence["constraints"])
    wiring = Wiring(evidence["gates"], evidence["constraints"], budget)
    _CIRCUIT_RULES[evidence["circuit"]["rule"]](wiring.circuit, wiring.root, evidence["circuit"], budget)


def clauses_of(gate: Gate) -> Iterator[Clause]:
    """
    >>> list(clauses_of(("and", 3, [1, -2])))
    [[-3, 1], [-3, -2], [3, -1, 2]]
    """
    kind, output, operands = gate
    if kind == "and":
        yield from ([-output, operand] for operand in operands)
        yield [output, *(-operand for operand in operands)]
    elif kind == "xor":
        yield from odd([-output, *operands])
    else:
        for value, row in zip(kind, rows(operands), strict=True):
            yield [output if value else -output, *(-literal for literal in row)]


def rows(operands: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """The literals that are true in each row of a truth table."""
    return product(*((-operand, operand) for operand in operands))


class Wiring:
    """The circuit of some gates. `root` is true where the constraints hold. A variable without a gate is an input."""

    def __init__(self, gates: Sequence[Gate], constraints: Sequence[Clause], budget: Budget) -> None:
        self.circuit = circuit = Circuit()
        self.wires: dict[int, int] = {}  # by literal
        for kind, output, operands in gates:
            budget.check()
            wires = self._wires_of(operands)
            if kind == "and":
                wire = circuit.conjunction(wires)
            elif kind == "xor":
                wire = circuit.parity(wires)
            else:
                true_rows = (row for value, row in zip(kind, rows(wires), strict=True) if value)
                wire = circuit.disjunction([circuit.conjunction(row) for row in budget.paced(true_rows)])
            self.wires[output], self.wires[-output] = wire, -wire
        parts = [circuit.disjunction(self._wires_of(clause)) for clause in budget.paced(constraints)]
        self.root = circuit.conjunction(parts)

    def _wires_of(self, literals: Sequence[int]) -> list[int]:
        for variable in map(abs, literals):
            if variable not in self.wires:
                wire = self.circuit.input(variable)
                self.wires[variable], self.wires[-variable] = wire, -wire
        return [self.wires[literal] for literal in literals]
