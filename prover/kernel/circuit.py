"""Boolean circuits: the common form of every goal that is settled by tables, polynomials or clauses.

A literal is a wire's number, negative when negated. Wire 1 is the constant true.
"""

from collections.abc import Hashable, Iterable, Sequence
from itertools import product

from prover.base import limits
from prover.base.errors import LimitReached
from prover.terms.nodes import Op

TRUE, FALSE = 1, -1
Gate = tuple[Op, tuple[int, ...]]  # AND of any number of literals, XOR of two, or VAR for an input


class Circuit:
    """Gates in the order of their making, so each comes after its operands. Equal gates are one."""

    def __init__(self) -> None:
        self.gates: dict[int, Gate] = {TRUE: (Op.AND, ())}
        self.inputs: dict[Hashable, int] = {}
        self._wires: dict[Gate, int] = {}

    def input(self, key: Hashable) -> int:
        if key not in self.inputs:
            self.inputs[key] = self._add((Op.VAR, ()))
        return self.inputs[key]

    def conjunction(self, literals: Iterable[int]) -> int:
        operands = set(literals) - {TRUE}
        if FALSE in operands or any(-literal in operands for literal in operands):
            return FALSE
        if len(operands) < 2:
            return operands.pop() if operands else TRUE
        return self._shared((Op.AND, tuple(sorted(operands))))

    def disjunction(self, literals: Iterable[int]) -> int:
        return -self.conjunction([-literal for literal in literals])

    def parity(self, literals: Iterable[int]) -> int:
        total = FALSE
        for literal in literals:
            sign = 1 if (total > 0) == (literal > 0) else -1
            low, high = sorted((abs(total), abs(literal)))
            total = sign * (FALSE if low == high else -high if low == TRUE else self._shared((Op.XOR, (low, high))))
        return total

    def connective(self, op: Op, literals: Sequence[int]) -> int:
        """The gate for a connective, or for the set operator that acts like it at one point."""
        match op, literals:
            case Op.NOT | Op.COMPLEMENT, [operand]:
                return -operand
            case Op.AND | Op.INTERSECT, _:
                return self.conjunction(literals)
            case Op.OR | Op.UNION, _:
                return self.disjunction(literals)
            case Op.XOR | Op.SYMDIFF, _:
                return self.parity(literals)
            case Op.DIFFERENCE, [left, right]:
                return self.conjunction([left, -right])
            case Op.IMPLIES, [premise, conclusion]:
                return self.disjunction([-premise, conclusion])
            case Op.IFF, [_, _]:
                return -self.parity(literals)
            case Op.ITE, [test, then, otherwise]:
                return self.disjunction([self.conjunction([test, then]), self.conjunction([-test, otherwise])])
        raise TypeError(f"`{op.value}` is not a connective")

    def cone(self, roots: Iterable[int]) -> list[int]:
        """The wires that the roots depend on, operands first."""
        needed = {abs(root) for root in roots}
        for wire in range(max(needed, default=0), 0, -1):
            if wire in needed:
                needed.update(map(abs, self.gates[wire][1]))
        return sorted(needed)

    def clauses(self, asserted: Sequence[int]) -> list[list[int]]:
        """Clauses that can all be satisfied exactly when the asserted literals can all be true (Tseitin, 1968).

        Certificates count clauses by position, so this order is part of their format.
        """
        clauses: list[list[int]] = []
        for wire in self.cone(asserted):
            op, operands = self.gates[wire]
            if op is Op.AND:
                clauses += [[-wire, operand] for operand in operands]
                clauses.append([wire, *(-operand for operand in operands)])
            elif op is Op.XOR:
                clauses += [[a * operands[0], b * operands[1], -a * b * wire] for a, b in product((1, -1), repeat=2)]
        return clauses + [[literal] for literal in asserted]

    def _shared(self, gate: Gate) -> int:
        if gate not in self._wires:
            self._wires[gate] = self._add(gate)
        return self._wires[gate]

    def _add(self, gate: Gate) -> int:
        wire = len(self.gates) + 1
        if wire > limits.CIRCUIT_GATES:
            raise LimitReached(f"the circuit is beyond the limit of {limits.CIRCUIT_GATES:,} gates")
        self.gates[wire] = gate
        return wire
