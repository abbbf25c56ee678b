"""The rule "diagram": the decision diagram of the counterexamples is the constant false.

Reduced ordered binary decision diagrams (Bryant, 1986). The evidence is the order of the inputs, which decides how
large the diagrams get but has no bearing on what they mean. A node is a number, negative when negated; 1 is true.
"""

from collections.abc import Sequence

from prover.base import limits
from prover.base.budget import Budget
from prover.base.errors import LimitReached, Rejected
from prover.kernel.circuit import FALSE, TRUE, Circuit
from prover.kernel.evidence import Evidence
from prover.kernel.leaves.logic.denial import Denial
from prover.terms.nodes import Op
from prover.terms.statement import Statement


def check_diagram(statement: Statement, evidence: Evidence, budget: Budget) -> None:
    denial = Denial(statement, budget)
    refute_by_diagram(denial.circuit, denial.root, evidence, budget)


def refute_by_diagram(circuit: Circuit, root: int, evidence: Evidence, budget: Budget) -> None:
    if Diagrams(evidence["order"], budget).of(circuit, root) != FALSE:
        raise Rejected("diagram: the statement is false for some values")


class Diagrams:
    def __init__(self, order: Sequence[int], budget: Budget) -> None:
        if len(order) > limits.DIAGRAM_VARIABLES:
            raise LimitReached(f"{len(order):,} variables are beyond a diagram's limit of {limits.DIAGRAM_VARIABLES}")
        self._levels, self._budget = {wire: level for level, wire in enumerate(order)}, budget
        # Of each node: the level tested, then the nodes for false and for true.
        self.parts = {node: (len(order), node, node) for node in (TRUE, FALSE)}
        self._numbers: dict[tuple[int, int, int], int] = {}
        self._results: dict[tuple[bool, int, int], int] = {}

    def of(self, circuit: Circuit, literal: int) -> int:
        nodes: dict[int, int] = {}
        for wire in circuit.cone([literal]):
            op, operands = circuit.gates[wire]
            node = self._node(self._levels[wire], FALSE, TRUE) if op is Op.VAR else FALSE if op is Op.XOR else TRUE
            for operand in operands:
                node = self._apply(op is Op.XOR, node, nodes[operand])
            nodes[wire], nodes[-wire] = node, -node
        return nodes[literal]

    def _apply(self, is_sum: bool, left: int, right: int) -> int:
        """The exclusive or of two nodes, or their conjunction."""
        lesser, greater = abs(left), abs(right)
        if lesser > greater:
            left, right, lesser, greater = right, left, greater, lesser
        if lesser == TRUE:
            return -left * right if is_sum else right if left == TRUE else FALSE
        if lesser == greater:
            return (FALSE if is_sum else left) if left == right else (TRUE if is_sum else FALSE)
        if is_sum and (left < 0 or right < 0):  # one result serves for all four signs
            return self._apply(True, lesser, greater) * (1 if left * right > 0 else -1)
        key = is_sum, left, right
        if (result := self._results.get(key)) is None:
            (first, a0, a1), (second, b0, b1) = self.parts[left], self.parts[right]
            if first > second:
                first, a0, a1 = second, left, left
            elif second > first:
                b0 = b1 = right
            result = self._results[key] = self._node(first, self._apply(is_sum, a0, b0), self._apply(is_sum, a1, b1))
            if len(self._results) % 1024 == 0:
                self._budget.check(300)
                if len(self._results) > limits.DIAGRAM_STEPS:
                    raise LimitReached(f"the diagrams are beyond the limit of {limits.DIAGRAM_STEPS:,} steps")
        return result

    def _node(self, level: int, low: int, high: int) -> int:
        if low == high:
            return low
        parts = level, low, high
        if (node := self._numbers.get(parts)) is None:
            node, negated = len(self.parts) // 2 + 1, (level, -low, -high)
            self._numbers[parts], self._numbers[negated] = node, -node
            self.parts[node], self.parts[-node] = parts, negated
        return node
