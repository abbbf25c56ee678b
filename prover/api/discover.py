"""`discover`: find a closed form from exact values, and prove it."""

from typing import Any

from prover.base.budget import DEFAULT_SECONDS, GROWTH, SECOND, Budget
from prover.base.errors import BudgetSpent, GaveUp, InputError
from prover.base.faults import describe_fault, dispensable
from prover.base.lazy import lazily
from prover.deciding.pipeline import sentence
from prover.discovery.formulas import FormulaSearch
from prover.discovery.found import Discovery
from prover.interchange.given import read_given
from prover.terms.nodes import Op
from prover.terms.sorts import NUMBER, PROPOSITION
from prover.terms.statement import Statement

_limits = lazily("prover.discovery.limits")

_FIRST_ROUND = 30 * SECOND


def discover(expression: str | Any, *, timeout: float | None = DEFAULT_SECONDS) -> Discovery:
    """Find and prove a formula for a sum, a product, a limit or a recursive sequence, given as text or by SymPy.

    >>> found = discover("sum(i^2, i=1..n)")
    >>> found.formula, found.valid_from, found.verdict
    ('n(n + 1)(2n + 1)/6', 0, 'proved')
    """
    budget = Budget(timeout)
    try:
        statement, symbols = read_given(expression, budget, is_claim=False)
    except GaveUp as reason:
        return Discovery(None, notes=[sentence(f"stopped while reading the expression: {reason}")])
    found = discover_statement(statement, budget)
    found._symbols = symbols
    return found


def discover_statement(statement: Statement, budget: Budget) -> Discovery:
    if statement.claim.sort == NUMBER and any(term.op is Op.LIMIT for term in statement.terms):
        of_a_limit: Discovery = _limits.discover_a_limit(statement, budget)
        return of_a_limit
    if statement.claim.sort != NUMBER or statement.subject != "numbers":
        hint = "give a sum, a product or a sequence, as in `sum(i^2, i=1..n)`"
        if statement.claim.sort == PROPOSITION:
            hint += "; for a statement, use `prove`"
        if statement.claim.sort == NUMBER:
            raise InputError("formulas are sought only for arithmetic, sums, products and plain sequences", hint)
        raise InputError("this is not an expression of numbers", hint)
    work = _FIRST_ROUND
    while True:
        share = budget.share(work=work)
        found = _search(statement, share)
        if found.verdict == "proved" or not share.fell_short or not budget.remaining():
            return found
        work *= GROWTH


def _search(statement: Statement, budget: Budget) -> Discovery:
    search = FormulaSearch(statement, budget)
    formula = recurrence = None
    try:
        formula = search.formula()
    except BudgetSpent:
        pass
    except (GaveUp, MemoryError) as reason:
        search.notes.append(sentence(f"the search stopped early: {str(reason) or 'memory ran out'}"))
    except InputError:
        raise
    except Exception as fault:
        search.notes.append(describe_fault(fault, "The search for a formula"))
    if formula is None and search.samples:
        with dispensable("The search for a recurrence", search.notes):
            recurrence = search.recurrence(search.samples)
    if not budget.remaining():
        search.notes.append("The search stopped early: the time limit was reached. A longer one may find more.")
    unproved = None if formula else search.unproved
    notes = formula.result.notes if formula else search.notes
    return Discovery(statement, search.samples, formula, recurrence, unproved, notes)
