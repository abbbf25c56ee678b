"""Tells the solver what the relations between numbers say.

An unknown that is not plainly whole is a real. Once its wholeness is in question it gets a twin, the integer that is
its floor. Each relation is then told again of the twins, for the case that they are equal to their unknowns: Z3 sees
at once that `2j = 2k + 1` has no solution in integers, but may search for ever among reals that happen to be whole.
"""

from fractions import Fraction

from prover.algebra.linear_forms import ONE, linear
from prover.backends.circuit_solver import CircuitSolver, Model, Number
from prover.backends.floors import Floors, Summand
from prover.base.budget import Budget
from prover.kernel import arithmetic
from prover.kernel.atoms import Numbering
from prover.methods.instances.unknowns import Domains, is_modular, is_nonlinear
from prover.terms.nodes import Op, Term, make
from prover.terms.walk import Recursion, unwound

_RING = (Op.ADD, Op.NEG, Op.MUL, Op.ABS, Op.POW)  # whole at whole arguments, if they are computed


class Relations:
    """With `is_linear`, a product is an unknown, of which the solver knows only that whole factors make it whole."""

    def __init__(
        self, solver: CircuitSolver, domains: Domains, number: Numbering, budget: Budget, is_linear: bool = False
    ) -> None:
        self._solver, self._domains, self._number, self._budget = solver, domains, number, budget
        self._is_linear, self._floors = is_linear, Floors(solver)
        self._reals: dict[int, Number] = {}  # by the number of the term
        self._twins: dict[int, Number] = {}
        self._waiting: dict[int, tuple[Term, list[Term]]] = {}  # by their wires: relations, and their doubtful parts

    def tell(self, wire: int, atom: Term) -> None:
        twins = len(self._twins)
        if atom.op is Op.IN:
            self._tell_domain(wire, *atom.args)
        elif self._domains.is_computed(atom):
            self._solver.define(wire, self._solver.applied(atom.op, [self._real(arg) for arg in atom.args]))
            if not all(map(self._domains.is_whole, atom.args)):
                self._waiting[wire] = atom, self._doubtful(*atom.args)
        elif is_modular(atom):
            self._solver.define(wire, self._of_twins(atom), self._wholeness(*atom.args))
        due = list(self._waiting) if len(self._twins) > twins else [wire] if wire in self._waiting else []
        while due:
            twins = len(self._twins)
            for each in due:
                self._tell_of_twins(each)
            due = list(self._waiting) if len(self._twins) > twins else []

    def is_unknown(self, number: Term) -> bool:
        """Whether the solver has a value of its own for it, or would have. A product that it has not met has none."""
        return not self._domains.is_computed(number) or (
            self._is_hidden(number) and self._number(number) in self._reals
        )

    def value(self, model: Model, unknown: Term) -> int | Fraction:
        """One that the solver has not met is 0."""
        name = self._reals.get(self._number(unknown))
        return self._solver.value(model, name) if isinstance(name, str) else 0

    def _is_hidden(self, number: Term) -> bool:
        return self._is_linear and is_nonlinear(number) and self._domains.is_computed(number)

    def _tell_domain(self, wire: int, number: Term, domain: Term) -> None:
        solver, value, wholeness = self._solver, self._real(number), self._wholeness(number)
        has_sign = solver.applied(Op.GE, [value, 0]) if domain.data == "N" else "true"
        solver.define(wire, has_sign, wholeness)
        if wholeness:
            solver.define(wire, solver.applied(Op.AND, [has_sign, self._is_twin(number)]))

    def _tell_of_twins(self, wire: int) -> None:
        """An equation hands on the question of wholeness, so one twin calls for the others."""
        solver, (atom, parts) = self._solver, self._waiting[wire]
        have_twins = [self._number(part) in self._twins for part in parts]
        if any(have_twins) if atom.op is Op.EQ else all(have_twins):
            del self._waiting[wire]
            solver.define(wire, self._of_twins(atom), self._wholeness(*atom.args))
            left, right = reversed(atom.args) if atom.op in (Op.LE, Op.LT) else atom.args
            relation = {Op.LE: Op.GE, Op.LT: Op.GT}.get(atom.op, atom.op)
            solver.define(wire, self._floors.sign(relation, self._summands(make(Op.ADD, left, make(Op.NEG, right)))))

    def _summands(self, number: Term) -> list[Summand]:
        found, applied = [], self._solver.applied
        for part, coefficient in _linear(number).items():
            if self._domains.is_whole(part):
                found.append(Summand(coefficient, self._real(part)))
            else:
                fraction = applied(Op.ADD, [self._real(part), applied(Op.NEG, [self._twin(part)])])
                found.append(Summand(coefficient, self._twin(part), fraction))
        return found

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
        return term.op in _RING and self._domains.is_computed(term) and not self._is_hidden(term)

    def _wholeness(self, *numbers: Term) -> list[str]:
        return [self._is_twin(part) for part in self._doubtful(*numbers)]

    def _is_twin(self, number: Term) -> str:
        if _is_sum(number):
            return self._floors.floor(self._summands(number))[1]
        return self._solver.applied(Op.EQ, [self._real(number), self._twin(number)])

    def _twin(self, number: Term) -> Number:
        key = self._number(number)
        if key not in self._twins and _is_sum(number):
            self._twins[key] = self._floors.floor(self._summands(number))[0]
        if key not in self._twins:
            near = self._of_twins(number) if self._is_ring(number) else 0
            self._twins[key] = self._solver.floor(self._real(number), near)
            if self._is_hidden(number):
                self._solver.assume(self._is_twin(number), self._wholeness(*number.args))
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
        if not self._domains.is_computed(term) or self._is_hidden(term):
            self._reals[key] = solver.unknown(self._domains.of(term))
            if is_modular(term):
                is_remainder = solver.applied(Op.EQ, [self._twin(term), self._of_twins(term)])
                solver.assume(solver.applied(Op.AND, [is_remainder, self._is_twin(term)]), self._wholeness(*term.args))
            return self._reals[key]
        operands = []
        for arg in term.args:
            operands.append((yield self._visit(arg)))
        if term.op is Op.FLOOR and isinstance(operands[0], str):
            self._reals[key] = self._floors.floor(self._summands(term.args[0]))[0]
        elif term.op is Op.CEIL and isinstance(operands[0], str):
            self._reals[key] = solver.applied(Op.NEG, [self._floors.floor(self._summands(make(Op.NEG, *term.args)))[0]])
        elif any(isinstance(operand, str) for operand in operands):
            self._reals[key] = solver.applied(term.op, operands)
        else:
            self._reals[key] = arithmetic.apply(term.op, operands, self._budget) if operands else term.data
        return self._reals[key]


def _linear(number: Term) -> dict[Term, Fraction]:
    """As `linear`, but fractions may be coefficients."""
    total: dict[Term, Fraction] = {}
    for part, coefficient in linear(number).items():
        inner = {ONE: Fraction(part.data)} if part.op is Op.NUMERAL else {part: Fraction(1)}
        if part.op is Op.DIV and part.args[1].op is Op.NUMERAL and part.args[1].data:
            inner = {each: c / part.args[1].data for each, c in _linear(part.args[0]).items()}
        for each, c in inner.items():
            total[each] = total.get(each, 0) + c * coefficient
    return total


def _is_sum(number: Term) -> bool:
    return _linear(number) != {number: 1}
