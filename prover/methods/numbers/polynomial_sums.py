"""The search of `induction` for statements about polynomials and their sums, which need no child process."""

from prover.base.budget import SECOND, Budget
from prover.base.errors import NotApplicable
from prover.methods.finding import Finding
from prover.methods.numbers import induction
from prover.terms.nodes import CONNECTIVES, Op, Term
from prover.terms.statement import Statement

_RELATIONS = {Op.EQ, Op.LT, Op.LE, Op.GT, Op.GE, Op.DIVIDES, Op.CONGRUENT}
_POLYNOMIAL = {Op.VAR, Op.NUMERAL, Op.ADD, Op.NEG, Op.MUL, Op.SUM, Op.CALL} | _RELATIONS | CONNECTIVES


def attempt(statement: Statement, budget: Budget) -> Finding:
    if not all(map(_is_polynomial, statement.terms)):
        raise NotApplicable
    is_equation = statement.claim.op is Op.EQ
    return induction.attempt(statement, budget if is_equation else budget.share(0.2, work=1.5 * SECOND))


def _is_polynomial(term: Term) -> bool:
    return term.op in _POLYNOMIAL or (term.op in (Op.POW, Op.DIV, Op.BINOMIAL) and term.args[1].op is Op.NUMERAL)
