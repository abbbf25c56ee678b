"""Finds the value of an expression with limits, or with sums and products that have no end, and proves it."""

from collections.abc import Iterator
from dataclasses import replace

from prover.backends import worker
from prover.base.budget import SECOND, Budget
from prover.base.errors import GaveUp
from prover.deciding.pipeline import decide
from prover.discovery.found import Discovery, Theorem
from prover.methods.instances.shapes import closed
from prover.methods.numbers.points import narrowed
from prover.syntax.printer import reading, show
from prover.terms.codec import decode_term
from prover.terms.nodes import Op, Term, equal, make, negated, numeral
from prover.terms.statement import Statement

_WORK_OF_A_TRY = 5 * SECOND


def discover_a_limit(statement: Statement, budget: Budget) -> Discovery:
    statement = replace(statement, source="")
    for conditions in _conditions(statement):
        if not budget.remaining():
            break
        if theorem := _value(narrowed(statement, *conditions), budget):
            return Discovery(statement, formula=theorem, notes=theorem.result.notes)
    return Discovery(statement, notes=list(_what_converges(statement, budget)))


def _conditions(statement: Statement) -> Iterator[list[Term]]:
    """None, and then those on one real name under which powers of it settle, or sums with it have no poles."""
    yield []
    one, names = numeral(1), [name for name in statement.variables if statement.domains[name.data] == "R"]
    for name in names:
        size = make(Op.ABS, name)
        yield from ([make(Op.LT, size, one)], [make(Op.GT, name, numeral(0))], [make(Op.GT, name, one)])


def _value(statement: Statement, budget: Budget) -> Theorem | None:
    source = reading(replace(statement, claim=equal(statement.claim, statement.claim)))
    try:
        found = worker.call("prover.methods.limits:values_in", source, budget=budget.share(work=_WORK_OF_A_TRY))
    except GaveUp:
        return None
    if found is None:
        return None
    formula = decode_term(found)
    result = decide(replace(statement, claim=equal(statement.claim, formula)), budget, strict=True)
    return Theorem(formula, 0, result) if result.verdict == "proved" else None


def _what_converges(statement: Statement, budget: Budget) -> Iterator[str]:
    for limit in (term for term in closed(statement.claim) if term.op is Op.LIMIT):
        converges = make(Op.CONVERGES, limit)
        for claim, says in (negated(converges), "does not converge, so it has no value"), (converges, "converges"):
            question = replace(statement, claim=claim)
            if decide(question, budget.share(work=_WORK_OF_A_TRY), strict=True).verdict == "proved":
                yield f"{show(limit, most=200)} {says} (proved)."
                break
    if not budget.remaining():
        yield "The search stopped early: the time limit was reached. A longer one may find more."
