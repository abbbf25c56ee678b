"""Tells the solver what the relations between numbers say.

An unknown that is not plainly whole is a real. Once its wholeness is in question it gets a twin, the integer that is
its floor. Each relation is then told again of the twins, for the case that they are equal to their unknowns: Z3 sees
at once that `2j = 2k + 1` has no solution in integers, but may search for ever among reals that happen to be whole.
"""

from fractions import Fraction

from prover.backends.circuit_solver import CircuitSolver, Model, Number
from prover.base.budget import Budget
from prover.kernel import arithmetic
from prover.kernel.atoms import Numbering
from prover.methods.instances.unknowns import Domains, is_modular
from prover.terms.nodes import Op, Term
from prover.terms.walk import Recursion, unwound

_RING = (Op.ADD, Op.NEG, Op.MUL, Op.ABS, Op.POW)  # whole at whole arguments, if they are computed


class Relations:
    def __init__(self, solver: CircuitSolver, domains: Domains, number: Numbering, budget: Budget) -> None:
        self._solver, self._domains, self._number, self._budget = solver, domains, number, budget
        self._reals: dict[int, Number] = {}  # by the number of the term
        self._twins: dict[int, Number] = {}
        self._waiting: dict[int, Term] = {}  # relations, by their wires, with an unknown that has no twin

    def tell(self, wire: int, atom: Term) -> None:
        twins = len(self._twins)
        if atom.op is Op.IN:
            self._tell_domain(wire, *atom.args)
        elif self._domains.is_computed(atom):
            self._solver.define(wire, self._solver.applied(atom.op, [self._real(arg) for arg in atom.args]))
            if not all(map(self._domains.is_whole, atom.args)):
                self._waiting[wire] = atom
                self._tell_of_twins([wire])
        elif is_modular(atom):
            self._solver.define(wire, self._of_twins(atom), self._wholeness(*atom.args))
        if len(self._twins) > twins:
            self._tell_of_twins(list(self._waiting))

    def value(self, model: Model, unknown: Term) -> int | Fraction:
        """One that the solver has not met is 0."""
        name = self._reals.get(self._number(unknown))
        return self._solver.value(model, name) if isinstance(name, str) else 0

    def _tell_domain(self, wire: int, number: Term, domain: Term) -> None:
        solver, value, wholeness = self._solver, self._real(number), self._wholeness(number)
        has_sign = solver.applied(Op.GE, [value, 0]) if domain.data == "N" else "true"
        solver.define(wire, has_sign, wholeness)
        if wholeness:
            solver.define(wire, solver.applied(Op.AND, [has_sign, self._is_twin(number)]))

    def _tell_of_twins(self, wires: list[int]) -> None:
        for wire in wires:
            atom = self._waiting[wire]
            if all(self._number(part) in self._twins for part in self._doubtful(*atom.args)):
                self._solver.define(wire, self._of_twins(atom), self._wholeness(*atom.args))
                del self._waiting[wire]

    def _doubtful(self, *numbers: Term) -> list[Term]:
        """The parts whose wholeness would make that of the numbers plain."""
        found, seen, pending = [], set(), list(numbers)
        while pending:
            self._budget.check()
            if (term := pending.pop()) not in seen and not self._domains.is_whole(term):
                seen.add(term)
                if self._is_ring(term):
                    pending += term.args
                else:
                    found.append(term)
        return found

    def _is_ring(self, term: Term) -> bool:
        return term.op in _RING and self._domains.is_computed(term)

    def _wholeness(self, *numbers: Term) -> list[str]:
        return [self._is_twin(part) for part in self._doubtful(*numbers)]

    def _is_twin(self, number: Term) -> str:
        return self._solver.applied(Op.EQ, [self._real(number), self._twin(number)])

    def _twin(self, number: Term) -> Number:
        key = self._number(number)
        if key not in self._twins:
            near = self._of_twins(number) if self._is_ring(number) else 0
            self._twins[key] = self._solver.floor(self._real(number), near)
        return self._twins[key]

    def _of_twins(self, root: Term) -> str:
        """The operator, at the integers that its arguments are if their doubtful parts are whole."""
        known: dict[Term, Number] = {}

        def visit(term: Term) -> Recursion[Number]:
            if term is not root and (self._domains.is_whole(term) or not self._is_ring(term)):
                return self._real(term) if self._domains.is_whole(term) else self._twin(term)
            if term not in known:
                operands = []
                for arg in term.args:
                    operands.append((yield visit(arg)))
                known[term] = self._solver.applied(term.op, operands)
            return known[term]

        return str(unwound(visit(root)))

    def _real(self, number: Term) -> Number:
        return unwound(self._visit(number))

    def _visit(self, term: Term) -> Recursion[Number]:
        key, solver = self._number(term), self._solver
        if key in self._reals:
            return self._reals[key]
        self._budget.check()
        if not self._domains.is_computed(term):
            self._reals[key] = solver.unknown(self._domains.of(term))
            if is_modular(term):
                is_remainder = solver.applied(Op.EQ, [self._twin(term), self._of_twins(term)])
                solver.assume(solver.applied(Op.AND, [is_remainder, self._is_twin(term)]), self._wholeness(*term.args))
            return self._reals[key]
        operands = []
        for arg in term.args:
            operands.append((yield self._visit(arg)))
        if any(isinstance(operand, str) for operand in operands):
            self._reals[key] = solver.applied(term.op, operands)
        else:
            self._reals[key] = arithmetic.apply(term.op, operands, self._budget) if operands else term.data
        return self._reals[key]
