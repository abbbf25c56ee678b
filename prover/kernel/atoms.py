"""Formulas as the rule `logic` sees them: connectives over atoms."""

from collections.abc import Hashable

from prover.base.budget import current_budget
from prover.kernel.circuit import FALSE, TRUE, Circuit
from prover.terms.nodes import BINDERS, CONNECTIVES, Op, Term
from prover.terms.walk import Recursion, free_in, unwound

Bound = tuple[Term, ...]  # the variables of the binders round a term, the innermost first


class Numbering:
    """Gives two terms one number exactly when they differ only in bound names, and in the order of an equation."""

    def __init__(self) -> None:
        self._known: dict[tuple[Term, Bound], int] = {}
        self._numbers: dict[Hashable, int] = {}

    def __call__(self, term: Term) -> int:
        return self._known.get((term, ())) or unwound(self._visit(term, ()))

    def _visit(self, term: Term, bound: Bound) -> Recursion[int]:
        if bound and free_in(term).isdisjoint(bound):
            bound = ()
        if (term, bound) not in self._known:
            current_budget().check()
            label: Hashable = term.data
            parts = []
            for arg in term.args[1:-1] if term.op in BINDERS else term.args:
                parts.append(self._known.get((arg, bound)) or (yield self._visit(arg, bound)))
            if term.op in BINDERS:
                label = term.data, term.args[0].sort
                parts.append((yield self._visit(term.args[-1], (term.args[0], *bound))))
            elif term.op is Op.VAR and bound:
                label = bound.index(term)  # de Bruijn's index, which no name equals
            elif term.op is Op.EQ:
                parts.sort()
            shape = term.op, label, term.sort, *parts
            self._known[term, bound] = self._numbers.setdefault(shape, len(self._numbers) + 1)
        return self._known[term, bound]


class Skeleton:
    """A circuit with an input for each atom. Certificates count its wires, so their order is part of the format."""

    def __init__(self, number: Numbering) -> None:
        self.circuit, self.number = Circuit(), number
        self.literals: dict[Term, int] = {}

    def literal(self, formula: Term) -> int:
        return self.literals.get(formula) or unwound(self.visit(formula))

    def visit(self, formula: Term) -> Recursion[int]:
        if formula not in self.literals:
            current_budget().check()
            if formula.op in CONNECTIVES:
                operands = []
                for arg in formula.args:
                    operands.append(self.literals.get(arg) or (yield self.visit(arg)))
                self.literals[formula] = self.circuit.connective(formula.op, operands)
            else:
                self.literals[formula] = self._atom(formula)
        return self.literals[formula]

    def _atom(self, atom: Term) -> int:
        if atom.op is Op.TRUTH:
            return TRUE if atom.data else FALSE
        if atom.op is Op.EQ and self.number(atom.args[0]) == self.number(atom.args[1]):
            return TRUE
        return self.circuit.input(self.number(atom))
