"""An argument by contradiction: the denial of a goal, and facts that can be true beside it, as one circuit."""

from collections.abc import Iterable, Sequence

from prover.base.budget import Budget
from prover.base.errors import Rejected
from prover.kernel.circuit import FALSE, TRUE, Circuit
from prover.kernel.format1.meaning import QUANTIFIED, UNIVERSAL, body_at, definition, in_range
from prover.kernel.format1.principles import PRINCIPLES
from prover.kernel.format1.vocabulary import Vocabulary
from prover.terms.nodes import CONNECTIVES, Op, Term, implies, make, negated
from prover.terms.sorts import NUMBER, Sort, needed
from prover.terms.statement import Statement
from prover.terms.walk import Recursion, free_variables, names_in, subterms, unwound


class Argument:
    """If the goal has a counterexample, then all of `asserted` can be true.

    A universe may be empty, and a variable then stands for nothing. So each fact is asserted only on the condition
    that the universes of its variables have members. Those of the statement's own variables have.
    """

    def __init__(self, statement: Statement, goal: Term, budget: Budget) -> None:
        self.circuit, self.vocabulary, self._budget = Circuit(), Vocabulary(statement), budget
        self.literals: dict[Term, int] = {}
        self.vocabulary.domains(goal)
        self.names = names_in(goal, statement.goal) | set(statement.domains)
        there = self.inhabited(variable.sort for variable in statement.variables)
        self.asserted = [self.circuit.conjunction([there, -self.literal(goal)])]

    def cite(self, principle: str, terms: Sequence[Term]) -> Term:
        """Add the fact that a principle gives for these terms, and return it."""
        domains = self.vocabulary.domains(*terms)
        numbers = [term for term in terms[1:] if term.sort == NUMBER and principle in ("instance", "last_term")]
        if any(domains[number] not in ("N", "Z") for number in numbers):
            raise Rejected("sets: a range holds whole numbers only")
        if principle == "witness":
            return self._witness(*terms)
        fact = PRINCIPLES[principle](*terms)
        self.vocabulary.domains(fact)
        self.assume(fact, terms)
        return fact

    def assume(self, fact: Term, about: Sequence[Term], also: int = TRUE) -> None:
        there = self.inhabited(variable.sort for variable in free_variables(*about))
        self.names |= names_in(fact, *about)
        self.asserted.append(self.circuit.disjunction([-there, self.circuit.conjunction([self.literal(fact), also])]))

    def _witness(self, quantified: Term, value: Term) -> Term:
        """Let new names stand for a value that shows `exists` true, or `forall` false, if there is one."""
        parts = [part for part in subterms(value) if part.op is not Op.PAIR]
        if quantified.op not in QUANTIFIED or value.sort != quantified.args[0].sort:
            raise Rejected("sets: a witness needs a quantifier, and a name of its sort")
        taken = self.names | names_in(quantified)
        if len(parts) != _width(value) or any(part.op is not Op.VAR or part.data in taken for part in parts):
            raise Rejected("sets: the names of a witness must be new and different")
        exists, shown = quantified, body_at(quantified, value)
        if quantified.op in UNIVERSAL:
            exists, shown = negated(quantified), negated(shown)
        fact = implies(exists, make(Op.AND, in_range(quantified, value), shown))
        self.assume(fact, [quantified], self.circuit.disjunction([-self.literal(exists), self.inhabited([value.sort])]))
        self.names |= names_in(value)
        return fact

    def inhabited(self, sorts: Iterable[Sort]) -> int:
        universes = sorted(set().union(*map(needed, sorts)))
        return self.circuit.conjunction([self.circuit.input(universe) for universe in universes])

    def literal(self, proposition: Term) -> int:
        return unwound(self._visit(proposition))

    def _visit(self, term: Term) -> Recursion[int]:
        if term not in self.literals:
            self._budget.check()
            if term.op is Op.TRUTH:
                literal = TRUE if term.data else FALSE
            elif term.op in CONNECTIVES:
                operands = []
                for arg in term.args:
                    operands.append((yield self._visit(arg)))
                literal = self.circuit.connective(term.op, operands)
            elif (meaning := definition(term)) is not None:
                literal = yield self._visit(meaning)
            else:
                literal = self.circuit.input(frozenset(term.args) if term.op is Op.EQ else term)
            self.literals[term] = literal
        return self.literals[term]


def _width(value: Term) -> int:
    return sum(map(_width, value.args)) if value.op is Op.PAIR else 1
