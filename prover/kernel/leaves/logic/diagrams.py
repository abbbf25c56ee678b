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
        self._nodes = [(len(order), TRUE, TRUE)] * 2  # the level tested, then the nodes for false and for true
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

    def parts(self, node: int) -> tuple[int, int, int]:
        level, low, high = self._nodes[abs(node)]
        return (level, low, high) if node > 0 else (level, -low, -high)

    def _apply(self, is_sum: bool, left: int, right: int) -> int:
        """The exclusive or of two nodes, or their conjunction."""
        if abs(left) > abs(right):
            left, right = right, left
        if abs(left) == TRUE:
            return -left * right if is_sum else right if left == TRUE else FALSE
        if abs(left) == abs(right):
            return (FALSE if is_sum else left) if left == right else (TRUE if is_sum else FALSE)
        key = is_sum, left, right
        if key not in self._results:
            (first, a0, a1), (second, b0, b1) = self.parts(left), self.parts(right)
            if first > second:
                first, a0, a1 = second, left, left
            elif second > first:
                b0 = b1 = right
            self._results[key] = self._node(first, self._apply(is_sum, a0, b0), self._apply(is_sum, a1, b1))
            if len(self._results) % 1024 == 0:
                self._budget.check(300)
                if len(self._results) > limits.DIAGRAM_STEPS:
                    raise LimitReached(f"the diagrams are beyond the limit of {limits.DIAGRAM_STEPS:,} steps")
        return self._results[key]

    def _node(self, level: int, low: int, high: int) -> int:
        if low == high:
            return low
        if high < 0:
            return -self._node(level, -low, -high)
        if (level, low, high) not in self._numbers:
            self._numbers[level, low, high] = len(self._nodes)
            self._nodes.append((level, low, high))
        return self._numbers[level, low, high]
