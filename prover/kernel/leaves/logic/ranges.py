"""The rule "ranges": each `And`, `Or` and `Xor` over a fixed range is written out, and the clauses are refuted."""

from functools import cache

from prover.base.budget import Budget
from prover.base.errors import NotApplicable
from prover.kernel.arithmetic import Undefined
from prover.kernel.circuit import FALSE, TRUE, Circuit
from prover.kernel.evaluate import Value, World
from prover.kernel.evidence import Evidence
from prover.kernel.leaves.logic.clauses import check_answer
from prover.terms.nodes import CONNECTIVES, JOIN, Op, Term
from prover.terms.sorts import NUMBER, PROPOSITION
from prover.terms.statement import Statement
from prover.terms.walk import Recursion, free_in, subterms, unwound

_NOT_FIXED = "it is not made of propositions over fixed ranges"


def check_ranges(statement: Statement, evidence: Evidence, budget: Budget) -> None:
    circuit, root = written_out(statement, budget)
    check_answer(circuit.clauses([root]), "unsatisfiable", evidence["refutation"], budget)


def written_out(statement: Statement, budget: Budget) -> tuple[Circuit, int]:
    """The circuit of the counterexamples. An input is a name, or the name of a family with its indices.

    Every part must have a value, even where another guards it, so the statement is defined whatever the inputs are.
    """
    if any(term.sort not in (NUMBER, PROPOSITION) or term.op in (Op.CALL, Op.WORD) for term in statement.terms):
        raise NotApplicable(_NOT_FIXED)
    circuit = Circuit()
    has_members = cache(lambda term: any(part.op is Op.AT for part in subterms(term)))

    def value(term: Term, scope: dict[Term, Value], kind: type) -> Value:
        if not free_in(term) <= scope.keys() or has_members(term):
            raise NotApplicable(_NOT_FIXED)
        try:
            found = World(scope, budget).value(term)
        except Undefined:
            found = None
        if type(found) is not kind:
            raise NotApplicable("an index or a condition has no value, or an index is not whole")
        return found

    def visit(term: Term, scope: dict[Term, Value], known: dict[Term, int]) -> Recursion[int]:
        budget.check()
        if term in known:
            return known[term]
        operands = []
        if term.op is Op.VAR:
            known[term] = circuit.input(term)
        elif term.op is Op.AT:
            known[term] = circuit.input((term.data, tuple(value(index, scope, int) for index in term.args)))
        elif term.op in CONNECTIVES:
            for arg in term.args:
                operands.append((yield visit(arg, scope, known)))
            known[term] = circuit.connective(term.op, operands)
        elif term.op in JOIN and len(term.args) == 4:
            index, low, high, body = term.args
            for number in range(value(low, scope, int), value(high, scope, int) + 1):
                operands.append((yield visit(body, scope | {index: number}, {})))
            known[term] = circuit.connective(JOIN[term.op], operands)
        else:
            known[term] = TRUE if value(term, scope, bool) else FALSE
        return known[term]

    return circuit, -unwound(visit(statement.goal, {}, {}))
