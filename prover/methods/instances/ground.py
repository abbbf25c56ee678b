"""An argument of the kernel, kept in step with a solver that also knows what its relations between numbers mean."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from prover.backends.circuit_solver import CircuitSolver, Model, Number
from prover.base.budget import Budget
from prover.kernel import arithmetic
from prover.kernel.circuit import Circuit
from prover.kernel.format1 import is_unknown
from prover.kernel.format1.argument import Argument
from prover.terms.nodes import Op, Term
from prover.terms.sorts import NUMBER
from prover.terms.statement import Statement
from prover.terms.walk import Recursion, unwound

_COMPARISONS = {Op.EQ, Op.LT, Op.LE, Op.GT, Op.GE, Op.DIVIDES, Op.CONGRUENT}


class Citation(NamedTuple):
    principle: str
    terms: tuple[Term, ...]


def is_arithmetic(atom: Term) -> bool:
    return atom.op in _COMPARISONS and atom.args[0].sort == NUMBER


class Ground:
    """`literals` has the circuit's literal for each citation, and `atoms` the proposition at each of its inputs."""

    def __init__(self, statement: Statement, goal: Term, budget: Budget) -> None:
        self.statement, self.goal, self.budget = statement, goal, budget
        self.argument = Argument(statement, goal, budget)
        self.circuit = self.argument.circuit
        self.solver = CircuitSolver(self.circuit, budget)
        self.denial = self.argument.asserted[0]
        self.literals: dict[Citation, int] = {}
        self.atoms: dict[int, Term] = {}
        self._numbers: dict[Term, Number] = {}
        self._terms_seen = 0
        self._meet_atoms()

    def cite(self, citation: Citation) -> list[int]:
        """Add the fact to the circuit, and return the wires of the atoms that are new."""
        self.argument.cite(*citation)
        self.literals[citation] = self.argument.asserted[-1]
        return self._meet_atoms()

    def value(self, model: Model, root: Term, known: dict[Term, int | Fraction]) -> int | Fraction:
        """A number's value in the model. An unknown that the solver has not met is 0."""

        def visit(term: Term) -> Recursion[int | Fraction]:
            if term not in known:
                if is_unknown(term):
                    name = self._numbers.get(term)
                    known[term] = self.solver.value(model, name) if isinstance(name, str) else 0
                else:
                    values = []
                    for arg in term.args:
                        values.append((yield visit(arg)))
                    known[term] = arithmetic.apply(term.op, values, self.budget) if values else term.data
            return known[term]

        return known[root] if root in known else unwound(visit(root))

    def _meet_atoms(self) -> list[int]:
        literals, new = self.argument.literals, []
        recent = list(islice(reversed(literals.items()), len(literals) - self._terms_seen))
        self._terms_seen = len(literals)
        for term, wire in reversed(recent):  # an atom comes before whatever else has its wire
            if wire > 0 and wire not in self.atoms and self.circuit.gates[wire][0] is Op.VAR:
                self.atoms[wire] = term
                new.append(wire)
                if is_arithmetic(term):
                    sides = [unwound(self._number(arg)) for arg in term.args]
                    self.solver.define(wire, self.solver.applied(term.op, sides))
        return new

    def _number(self, term: Term) -> Recursion[Number]:
        if term not in self._numbers:
            self.budget.check()
            if is_unknown(term):
                self._numbers[term] = self.solver.unknown(self.argument.vocabulary.domains(term)[term])
                return self._numbers[term]
            operands = []
            for arg in term.args:
                operands.append((yield self._number(arg)))
            if any(isinstance(operand, str) for operand in operands):
                self._numbers[term] = self.solver.applied(term.op, operands)
            else:
                self._numbers[term] = arithmetic.apply(term.op, operands, self.budget) if operands else term.data
        return self._numbers[term]


def reasons(circuit: Circuit, model: Model, roots: Iterable[int], seen: set[int]) -> Iterator[int]:
    """The inputs, not yet seen, whose values in the model give the roots theirs. Of a false AND, one operand does."""
    pending = list(map(abs, roots))
    while pending:
        if (wire := pending.pop()) in seen:
            continue
        seen.add(wire)
        op, operands = circuit.gates[wire]
        if op is Op.VAR:
            yield wire
        elif op is Op.XOR or wire in model.true_wires:
            pending += sorted(map(abs, operands), reverse=True)
        else:
            false = [abs(operand) for operand in operands if not model.holds(operand)]
            if seen.isdisjoint(false):
                pending += sorted(false)[:1]
