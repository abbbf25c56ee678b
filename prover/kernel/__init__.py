"""The kernel: the last word on every verdict. It imports the standard library, `base` and `terms`, and nothing else."""

from prover.base.budget import Budget
from prover.base.errors import Rejected
from prover.base.lazy import lazily
from prover.kernel.evidence import Evidence
from prover.kernel.leaves import check_leaf
from prover.terms.statement import Statement

_format1 = lazily("prover.kernel.format1")

MALFORMED = (TypeError, ValueError, LookupError, AttributeError, ArithmeticError, RecursionError)


def verify(statement: Statement, verdict: str, evidence: Evidence, budget: Budget) -> None:
    """Return only if the evidence establishes the verdict. Raises `Rejected`, or `GaveUp` at a limit."""
    rule = evidence.get("rule") if isinstance(evidence, dict) else None
    try:
        if rule == "sets" and verdict == "proved" and statement.subject == "general":
            _format1.check_sets(statement, evidence, budget, verify)
        else:
            check_leaf(statement, verdict, evidence, budget)
    except MALFORMED as error:
        raise Rejected(f"{rule}: the evidence is malformed ({type(error).__name__}: {error})") from error
