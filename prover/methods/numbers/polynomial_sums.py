"""The search of `induction` for polynomials, their sums and their remainders, which need no child process."""

from prover.base.budget import SECOND, Budget
from prover.base.errors import NotApplicable
from prover.methods.finding import Finding
from prover.methods.numbers import induction
from prover.terms.nodes import CONNECTIVES, Op, Term
from prover.terms.statement import Statement

_RELATIONS = {Op.EQ, Op.LT, Op.LE, Op.GT, Op.GE, Op.DIVIDES, Op.CONGRUENT}
_POLYNOMIAL = {Op.VAR, Op.NUMERAL, Op.ADD, Op.NEG, Op.MUL, Op.SUM, Op.CALL} | _RELATIONS | CONNECTIVES
_PIECEWISE = {Op.MOD, Op.FLOOR, Op.CEIL, Op.ABS, Op.IN, Op.NUMBERS}


def attempt(statement: Statement, budget: Budget) -> Finding:
    if others := {term.op for term in statement.terms if not _is_polynomial(term)}:
        if not others <= _PIECEWISE or any(term.op in (Op.SUM, Op.CALL) for term in statement.terms):
            raise NotApplicable
        return induction.attempt(statement, budget.share(0.2, work=SECOND / 5))
    is_equation = statement.claim.op is Op.EQ
    return induction.attempt(statement, budget if is_equation else budget.share(0.2, work=1.5 * SECOND))


def _is_polynomial(term: Term) -> bool:
    return term.op in _POLYNOMIAL or (term.op in (Op.POW, Op.DIV, Op.BINOMIAL) and term.args[1].op is Op.NUMERAL)
