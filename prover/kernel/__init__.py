"""The kernel: the last word on every verdict. It imports the standard library and `prover.terms`, and nothing else.

Evidence is a JSON object whose "rule" names the function that checks it. It holds hints, never goals: a rule derives
what must be shown from the statement, and raises `Rejected` unless the hints show it.
"""

from importlib import import_module
from typing import Any

from prover.terms.budget import Budget
from prover.terms.errors import Rejected
from prover.terms.sorts import PROPOSITION
from prover.terms.statement import Statement

Evidence = dict[str, Any]

# rule: (module, function, the verdict that it establishes, the subjects that it speaks of).
# The function takes (statement, evidence, budget). Modules load on first use, to keep start-up short.
RULES = {
    "counterexample": ("counterexample", "check_counterexample", "refuted", ("logic", "sets", "numbers")),
    "table": ("tables", "check_table", "proved", ("logic",)),
    "combination": ("gf2", "check_combination", "proved", ("logic",)),
    "diagram": ("diagrams", "check_diagram", "proved", ("logic",)),
    "clauses": ("clauses", "check_clauses", "proved", ("logic",)),
    "arithmetic": ("numbers", "check_arithmetic", "proved", ("numbers",)),
    "finite": ("finite", "check_finite", "proved", ("numbers",)),
    "sets": ("sets", "check_sets", "proved", ("sets",)),
    "structure": ("geometry", "check_in_structure", "proved", ("structure",)),
    "axioms": ("geometry", "check_from_axioms", "proved", ("axioms",)),
    "countermodel": ("geometry", "check_countermodel", "refuted", ("structure", "axioms")),
    "strategy": ("strategy", "check_claim_holds", "proved", ("game",)),
    "counterstrategy": ("strategy", "check_claim_fails", "refuted", ("game",)),
}

MALFORMED = (TypeError, ValueError, LookupError, AttributeError, ArithmeticError, RecursionError)


def verify(statement: Statement, verdict: str, evidence: Evidence, budget: Budget) -> None:
    """Return only if the evidence establishes the verdict. Raises `Rejected`, or `GaveUp` at a limit."""
    rule = evidence.get("rule") if isinstance(evidence, dict) else None
    if not isinstance(rule, str) or rule not in RULES:
        raise Rejected("the evidence names no rule of the kernel")
    module, function, establishes, subjects = RULES[rule]
    if establishes != verdict or statement.subject not in subjects or statement.claim.sort != PROPOSITION:
        raise Rejected(f"{rule}: this rule cannot show that such a statement is {verdict}")
    check = getattr(import_module(f"{__name__}.{module}"), function)
    try:
        check(statement, evidence, budget)
    except MALFORMED as error:
        raise Rejected(f"{rule}: the evidence is malformed ({type(error).__name__}: {error})") from error
