"""The kernel: the last word on every verdict. It imports the standard library, `base` and `terms`, and nothing else."""

from collections.abc import Callable, Mapping, Sequence

from prover.base.budget import Budget, deadline
from prover.base.errors import Rejected
from prover.base.lazy import lazily
from prover.kernel.evidence import Evidence
from prover.kernel.leaves import check_leaf
from prover.terms.nodes import Term
from prover.terms.statement import Statement

_clauses = lazily("prover.kernel.leaves.logic.clauses")
_core = lazily("prover.kernel.core")
_format2 = lazily("prover.kernel.format2")
_format1 = lazily("prover.kernel.format1")

MALFORMED = (TypeError, ValueError, LookupError, AttributeError, ArithmeticError, RecursionError)


def verify(
    statement: Statement, verdict: str, evidence: Evidence, budget: Budget, foundation: Mapping[str, Term] | None = None
) -> None:
    """Return only if the evidence establishes the verdict. Raises `Rejected`, or `GaveUp` at a limit.

    The caller hands over the axioms that a proof may cite, since reading them takes the reader.
    """

    def by_rule(rule: object) -> None:
        if rule == "core":
            with deadline(budget):
                _core.check_proof(statement, verdict, _format2.proof_of(evidence), foundation or {}, budget)
        elif rule == "sets" and verdict == "proved" and statement.subject == "general":
            _format1.check_sets(statement, evidence, budget, verify)
        else:
            check_leaf(statement, verdict, evidence, budget)

    _run(by_rule, evidence)


def verify_clauses(clauses: Sequence[Sequence[int]], verdict: str, evidence: Evidence, budget: Budget) -> None:
    """As `verify`, for the verdicts "satisfiable" and "unsatisfiable" on the clauses of a file."""
    _run(lambda _: _clauses.check_answer(clauses, verdict, evidence, budget), evidence)


def _run(by_rule: Callable[[object], None], evidence: Evidence) -> None:
    rule = evidence.get("rule") if isinstance(evidence, dict) else None
    try:
        by_rule(rule)
    except MALFORMED as error:
        raise Rejected(f"{rule}: the evidence is malformed ({type(error).__name__}: {error})") from error
