"""Answers the questions of linear arithmetic, whatever their quantifiers.

An inner quantifier is eliminated by projecting one model after another, until none is left (after Monniaux, 2008). The
outermost is projected at the model of the search (after Reynolds, King and Kuncak, 2017). So each general fact has
finitely many instances, with fewer quantifiers than itself, and the search ends.
"""

from prover.algebra.normal_forms import atoms_in
from prover.algebra.projection import Point, implicant, witness
from prover.backends.linear_solver import LinearSolver
from prover.base.budget import Budget
from prover.kernel.leaves.numbers.formulas import (
    FALSE,
    Formula,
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


class Projections:
    """The terms that answer `exists name: body`. Each is found with a condition under which it does."""

    def __init__(self, name: Atom, body: Formula, budget: Budget) -> None:
        self._name, self._body = name, body
        self.parameters = sorted(free_in(body) - {name})
        self._found: dict[Formula, Poly] = {}
        self._solver = LinearSolver(len({base.whole for base in (name, *atoms_in(body))}) > 1, budget)

    def at(self, point: Point) -> Poly | None:
        """An answer at these values of the parameters, if there is any."""
        for condition, value in self._found.items():
            if implicant(condition, point):
                return value
        fixed = [Literal("=", Poly.of(name) - point[name]) for name in self.parameters]
        new = self._another(fixed)
        return self._found[new] if new else None

    def some(self, most: int) -> list[Poly]:
        """The answers at whatever values, or so many of them."""
        while len(self._found) < most and self._another([]):
            pass
        return list(self._found.values())[:most]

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
            self._projections[name, body] = Projections(self._letters.atom(name), body, self._budget)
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
