"""`prove`: decide a statement, and after a refutation look for the nearest true one."""

from typing import Any

from prover.base.budget import DEFAULT_SECONDS, Budget
from prover.base.errors import GaveUp
from prover.base.faults import dispensable
from prover.base.lazy import lazily
from prover.deciding.lemmas import Proofs, decide_with_lemmas
from prover.deciding.pipeline import decide, sentence
from prover.deciding.result import VIEWS, Result
from prover.discovery.vacuity import vacuity_warnings
from prover.interchange.given import read_given
from prover.methods import Method
from prover.terms.statement import Statement

_WRITTEN = Method("the written proof", "prover.marking.following", isolated=True, uses_lemmas=True)

_from_sympy = lazily("prover.interchange.from_sympy")
_repairs = lazily("prover.discovery.repairs")


def prove(
    statement: str | Any, *, timeout: float | None = DEFAULT_SECONDS, method: str = "auto", strict: bool = False
) -> Result:
    """Prove or refute a statement, given as text or as a SymPy expression. Raises `InputError` on bad input.

    `timeout` is in seconds, with 0 or None for no limit. `method` is "auto", "table", "gf2", "diagram" or "z3".
    With `strict`, an answer that the kernel has not checked becomes unknown. The text may start with definitions
    and lemmas.

    >>> prove("(A ∪ B)' = A' ∩ B'").verdict
    'proved'
    >>> prove("p -> q === q -> p").counterexample
    {'p': True, 'q': False}
    """
    budget = Budget(timeout)
    try:
        read, symbols = read_given(statement, budget, is_claim=True)
    except GaveUp as reason:
        return unread(reason)
    result = settle(read, budget, method, strict)
    if not isinstance(statement, str) and result._world is not None:
        _from_sympy.check_refutation(statement, symbols, read, result._world)
    return result


def settle(
    statement: Statement, budget: Budget, method: str = "auto", strict: bool = False, proofs: Proofs | None = None
) -> Result:
    """`proofs` are those that a session has of the statement's lemmas."""
    if method != "auto" or not (statement.lemmas or statement.proof):
        result = decide(statement, budget, method, strict)
        result._views = [method] if method in VIEWS else []
        return reviewed(result, budget)
    return reviewed(_with_its_script(statement, budget, strict, proofs or Proofs()), budget)


def _with_its_script(statement: Statement, budget: Budget, strict: bool, proofs: Proofs) -> Result:
    """A written proof comes first. Where it does not go through, the statement is still decided if it can be."""
    for lemma in statement.lemmas:
        if (statement.proof or lemma.statement.proof) and not proofs.has(lemma):
            proofs.remember(lemma.statement, _with_its_script(lemma.statement, budget.sparing(0.5), True, proofs))
    if statement.proof is None:
        return decide_with_lemmas(statement, budget, strict, proofs)
    followed = decide(proofs.given_to(statement), budget.sparing(0.7), methods=[_WRITTEN])
    if followed.checked:
        return followed
    result = decide_with_lemmas(statement, budget, strict, proofs)
    result.notes += [note for note in followed.notes if note not in result.notes]
    return result


def reviewed(result: Result, budget: Budget) -> Result:
    """Adds what only the verdict makes worth a search."""
    statement = result._statement
    if result.verdict == "proved":
        with dispensable("The check of the hypotheses", result.notes):
            result.warnings += vacuity_warnings(statement, budget)
    elif result.verdict == "refuted" and statement.subject == "numbers":
        with dispensable("The search for a repair", result.notes):
            result.notes += _repairs.advise(statement, result, budget)
    return result


def unread(reason: GaveUp) -> Result:
    return Result(None, notes=[sentence(f"stopped while reading the statement: {reason}")])
