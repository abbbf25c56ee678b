"""Answers the questions of linear arithmetic, whatever their quantifiers.

An inner quantifier is eliminated by projecting one model after another, until none is left (after Monniaux, 2008). The
outermost is projected at the model of the search (after Reynolds, King and Kuncak, 2017). So each general fact has
finitely many instances, with fewer quantifiers than itself, and the search ends.
"""

from prover.algebra.projection import Point, implicant, witness
from prover.backends.circuit_solver import CircuitSolver, Model
from prover.base.budget import Budget
from prover.kernel.circuit import Circuit
from prover.kernel.leaves.numbers.formulas import (
    FALSE,
    Formula,
    Junction,
    Literal,
    either,
    free_in,
    junction,
    negation,
    replaced,
)
from prover.kernel.leaves.numbers.polynomials import Atom, Poly
from prover.methods.instances.numbers.letters import Letters
from prover.methods.instances.numbers.questions import JUNCTIONS
from prover.terms.nodes import Op, Term
from prover.terms.walk import Recursion, unwound

_RELATIONS = {"=": Op.EQ, ">=": Op.GE, ">": Op.GT}


class Projections:
    """The terms that answer `exists name: body`. Each is found with a condition under which it does."""

    def __init__(self, name: Atom, body: Formula, budget: Budget) -> None:
        self._name, self._body = name, body
        self.parameters = sorted(free_in(body) - {name})
        self._found: dict[Formula, Poly] = {}
        self._solver = _Solver(budget)

    def at(self, point: Point) -> Poly | None:
        """An answer at these values of the parameters, if there is any."""
        for condition, value in self._found.items():
            if implicant(condition, point):
                return value
        fixed = [Literal("=", Poly.of(name) - point[name]) for name in self.parameters]
        new = self._another(fixed)
        return self._found[new] if new else None

    def condition(self) -> Formula:
        """When there is an answer."""
        while self._another([]):
            pass
        return either(*self._found)

    def _another(self, assumed: list[Literal]) -> Formula | None:
        if self._body == FALSE:
            return None
        point = self._solver.point([self._body, *assumed], [self._name, *self.parameters])
        reason = point and implicant(self._body, point)
        if not point or not reason:
            return None
        value = witness(self._name, reason, point)
        condition = replaced(reason, {self._name: value})
        self._found[condition] = value
        self._solver.forbid(condition)
        return condition


class Eliminations:
    def __init__(self, letters: Letters, budget: Budget) -> None:
        self._letters, self._budget = letters, budget
        self._formulas: dict[Term, Formula] = {}
        self._projections: dict[tuple[Term, Formula], Projections] = {}

    def projections(self, question: Term) -> Projections:
        name, body = question.args
        return self._of(name, unwound(self._without_quantifiers(body)))

    def _of(self, name: Term, body: Formula) -> Projections:
        if (name, body) not in self._projections:
            self._projections[name, body] = Projections(self._letters.normal(name).as_atom(), body, self._budget)
        return self._projections[name, body]

    def _without_quantifiers(self, formula: Term) -> Recursion[Formula]:
        if formula not in self._formulas:
            if formula.op in JUNCTIONS:
                parts = []
                for part in formula.args:
                    parts.append((yield self._without_quantifiers(part)))
                result = junction(formula.op.value, parts)
            elif formula.op is Op.EXISTS:
                result = self._of(formula.args[0], (yield self._without_quantifiers(formula.args[1]))).condition()
            elif formula.op is Op.FORALL:
                fails = negation((yield self._without_quantifiers(formula.args[1])))
                result = negation(self._of(formula.args[0], fails).condition())
            else:
                result = self._letters.normal(formula)
            self._formulas[formula] = result
        return self._formulas[formula]


class _Solver:
    """Z3 on linear formulas. A floor is an integer between two bounds."""

    def __init__(self, budget: Budget) -> None:
        self._circuit = Circuit()
        self._solver = CircuitSolver(self._circuit, budget)
        self._wires: dict[Formula, int] = {}
        self._numbers: dict[Atom, str] = {}

    def forbid(self, formula: Formula) -> None:
        self._solver.require(-self._wire(formula))

    def point(self, formulas: list[Formula], names: list[Atom]) -> Point | None:
        unknowns = {name: self._number(name) for name in names}
        model = self._solver.solve([self._wire(formula) for formula in formulas])
        if not isinstance(model, Model):
            return None
        return {name: self._solver.value(model, unknown) for name, unknown in unknowns.items()}

    def _wire(self, formula: Formula) -> int:
        if formula not in self._wires:
            match formula:
                case Junction(word, parts):
                    join = self._circuit.conjunction if word == "and" else self._circuit.disjunction
                    self._wires[formula] = join([self._wire(part) for part in parts])
                case Literal("!=", x):
                    self._wires[formula] = -self._wire(Literal("=", x))
                case Literal(relation, x):
                    text = self._solver.applied(_RELATIONS[relation], [self._text(x * (1 / x.content)), 0])
                    self._wires[formula] = self._circuit.input(formula)
                    self._solver.define(self._wires[formula], text)
        return self._wires[formula]

    def _text(self, x: Poly) -> str:
        applied = self._solver.applied
        products = [applied(Op.MUL, [c, self._number(each[0][0])]) for each, c in x.terms.items() if each]
        return applied(Op.ADD, [x.constant, *products])

    def _number(self, base: Atom) -> str:
        if base not in self._numbers:
            if base.op is Op.ABS:
                self._numbers[base] = self._solver.applied(Op.ABS, [self._text(base.args[0])])
            else:
                self._numbers[base] = self._solver.unknown("Z" if base.whole else "R")
            if base.op is Op.FLOOR:
                fraction = base.args[0] - Poly.of(base)
                self._solver.require(self._wire(Literal(">=", fraction)))
                self.forbid(Literal(">=", fraction - 1))
        return self._numbers[base]
