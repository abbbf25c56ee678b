"""`discover`: find a closed form, or the n for which a statement holds, from exact values, and prove it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from prover.base.budget import DEFAULT_SECONDS, GROWTH, SECOND, Budget
from prover.base.errors import BudgetSpent, GaveUp, InputError
from prover.base.faults import describe_fault, dispensable
from prover.base.lazy import lazily
from prover.deciding.pipeline import sentence
from prover.discovery.formulas import FormulaSearch
from prover.discovery.found import Discovery
from prover.interchange.given import read_given
from prover.syntax.passage import passages
from prover.terms.nodes import Op
from prover.terms.sorts import NUMBER, PROPOSITION
from prover.terms.statement import Recurrence, Statement

_limits = lazily("prover.discovery.limits")
_script = lazily("prover.discovery.sequence_laws.script")
_tables = lazily("prover.discovery.tables")
_which_n = lazily("prover.discovery.which_n")

_FIRST_ROUND = 30 * SECOND


def discover(expression: str | Any, *, timeout: float | None = DEFAULT_SECONDS) -> Discovery:
    """Find and prove a formula for a sum, a product, a limit or a recursive sequence, given as text or by SymPy.

    >>> found = discover("sum(i^2, i=1..n)")
    >>> found.formula, found.valid_from, found.verdict
    ('n(n + 1)(2n + 1)/6', 0, 'proved')

    For a statement about one natural number, it finds and proves the condition under which that holds.

    >>> discover("2^n >= n^3").condition
    'n <= 1 or n >= 10'
    """
    budget = Budget(timeout)
    try:
        statement, symbols = read_given(expression, budget, is_claim=False)
    except GaveUp as reason:
        return Discovery(None, notes=[sentence(f"stopped while reading the expression: {reason}")])
    found = discover_statement(statement, budget, _defined_in(expression, budget))
    found._symbols = symbols
    return found


def _defined_in(expression: str | Any, budget: Budget) -> dict[str, Recurrence]:
    """The sequences without parameters that the text defines, also those that its expression does not use."""
    commands = list(passages(expression)) if isinstance(expression, str) else []
    with suppress(GaveUp, InputError):
        members = [each.member for each in _script.Script(commands, budget).sequences.values()] if commands[1:] else []
        plain = [member for member in members if member.subject == "numbers" and len(member.variables) == 1]
        return {name: sequence for member in plain for name, sequence in member.recurrences.items()}
    return {}


def discover_statement(
    statement: Statement, budget: Budget, others: Mapping[str, Recurrence] | None = None
) -> Discovery:
    if statement.claim.sort == PROPOSITION:
        of_a_statement: Discovery = _which_n.discover_a_condition(statement, budget)
        return of_a_statement
    if statement.claim.sort == NUMBER and any(term.op is Op.LIMIT for term in statement.terms):
        of_a_limit: Discovery = _limits.discover_a_limit(statement, budget)
        return of_a_limit
    if statement.claim.sort != NUMBER or statement.subject != "numbers":
        hint = "give a sum, a product or a sequence, as in `sum(i^2, i=1..n)`"
        if statement.claim.sort == NUMBER:
            raise InputError("formulas are sought only for arithmetic, sums, products and plain sequences", hint)
        raise InputError("this is not an expression of numbers", hint)
    work = _FIRST_ROUND
    while True:
        share = budget.share(work=work)
        found = _search(statement, others, share)
        if found.verdict == "proved" or not share.fell_short or not budget.remaining():
            return found
        work *= GROWTH


def _search(statement: Statement, others: Mapping[str, Recurrence] | None, budget: Budget) -> Discovery:
    search = FormulaSearch(statement, budget, others)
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
    if search.samples and _may_repeat(statement):
        with dispensable("The search for a table", search.notes):
            formula = _tables.with_table(search.statement, formula, budget) or formula
    if formula is None and search.samples:
        with dispensable("The search for a recurrence", search.notes):
            recurrence = search.recurrence(search.samples)
    if not budget.remaining():
        search.notes.append("The search stopped early: the time limit was reached. A longer one may find more.")
    unproved = None if formula else search.unproved
    notes = formula.result.notes if formula else search.notes
    return Discovery(statement, search.samples, formula, recurrence, unproved, notes)


def _may_repeat(statement: Statement) -> bool:
    return len(statement.variables) == 1 and any(term.op in (Op.MOD, Op.FLOOR, Op.CALL) for term in statement.terms)
