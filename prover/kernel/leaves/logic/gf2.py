"""The rule "combination": a counterexample would make some polynomials over GF(2) zero, but their sum is 1.

A polynomial is a set of monomials, and a monomial is a mask of inputs, since x*x = x. The constant 1 is the mask 0.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from prover.base import limits
from prover.base.budget import Budget
from prover.base.errors import LimitReached, Rejected
from prover.kernel.circuit import Circuit
from prover.kernel.evidence import Evidence
from prover.kernel.leaves.logic.denial import Denial
from prover.terms.nodes import Op
from prover.terms.statement import Statement


def check_combination(statement: Statement, evidence: Evidence, budget: Budget) -> None:
    denial = Denial(statement, budget)
    refute_by_combination(denial.circuit, denial.root, evidence, budget)


def refute_by_combination(circuit: Circuit, root: int, evidence: Evidence, budget: Budget) -> None:
    known = facts(circuit, root)
    total: set[int] = set()
    for zero in polynomials(circuit, [-known[position] for position in evidence["facts"]], budget):
        total ^= zero
    if total != {0}:
        raise Rejected("combination: the sum of the polynomials is not 1")


def facts(circuit: Circuit, root: int) -> list[int]:
    """The root, then the conjuncts that it is made of. All are true when it is."""
    found, seen = [root], {root}
    for literal in found:
        if literal > 0 and circuit.gates[literal][0] is Op.AND:
            found += [operand for operand in circuit.gates[literal][1] if operand not in seen]
            seen.update(circuit.gates[literal][1])
    return found


def polynomials(circuit: Circuit, literals: Sequence[int], budget: Budget) -> Iterator[set[int]]:
    """The polynomial of each literal. Bit i of a mask is the circuit's i-th input."""
    cone = circuit.cone(literals)
    readers = Counter(abs(operand) for wire in cone for operand in circuit.gates[wire][1]) + Counter(map(abs, literals))
    position = {wire: position for position, wire in enumerate(circuit.inputs.values())}
    known: dict[int, set[int]] = {}

    def take(literal: int) -> set[int]:
        """A set of one's own, which for the last reader is not a copy."""
        readers[abs(literal)] -= 1
        polynomial = set(known[abs(literal)]) if readers[abs(literal)] else known.pop(abs(literal))
        polynomial ^= {0} if literal < 0 else set()
        return polynomial

    held, weight = 0, 1 + len(position) // 500  # wide masks take more memory
    for wire in cone:
        budget.check()
        op, operands = circuit.gates[wire]
        held -= sum(len(known[abs(operand)]) for operand in operands if readers[abs(operand)] == 1)
        if op is Op.XOR:
            shorter, polynomial = sorted(map(take, operands), key=len)
            polynomial ^= shorter
        else:
            polynomial = {1 << position[wire] if op is Op.VAR else 0}
            for operand in operands:
                polynomial = product(polynomial, take(operand), budget, weight)
        known[wire] = polynomial
        held += len(polynomial)
        _reserve(held * weight // 4)
    return map(take, literals)


def product(left: Collection[int], right: Collection[int], budget: Budget, weight: int = 1) -> set[int]:
    """
    >>> product({0b01, 0b10}, {0b01, 0b10}, Budget())  # (p + q)^2 = p + q
    {1, 2}
    """
    total: set[int] = set()
    few, many = (left, right) if len(left) < len(right) else (right, left)
    for first in few:
        budget.check(len(many) / 30)
        for second in many:
            if (monomial := first | second) in total:
                total.remove(monomial)
            else:
                total.add(monomial)
        _reserve(len(total) * weight)
    return total


def _reserve(monomials: int) -> None:
    if monomials > limits.MONOMIALS:
        raise LimitReached(f"a polynomial is beyond the limit of {limits.MONOMIALS:,} monomials")
