"""The searches for a counterexample among numbers and infinite sets, as entrants of the general race.

Where the evaluator can decide, it checks the counterexample. Elsewhere the core proves that the statement fails.
"""

from collections.abc import Generator, Iterator

from prover.base.budget import SECOND, Budget
from prover.base.lazy import lazily
from prover.kernel.leaves.finite import speaks_of_numbers
from prover.methods.finding import Finding
from prover.methods.numbers.small_values import has_points
from prover.methods.turns import Entrant
from prover.terms.nodes import QUANTIFIERS, Op
from prover.terms.sorts import NUMBER, bases
from prover.terms.statement import Statement

_by_proof = lazily("prover.methods.refutation.by_proof")
_far_values = lazily("prover.methods.numbers.far_values")

_MOST_TERMS = 600


def entrants(statement: Statement, budget: Budget) -> Iterator[Entrant[Finding]]:
    if has_points(statement.opened):
        yield Entrant(_far_out(statement, budget), delay=SECOND / 10, price=3)
    if len(statement.terms) > _MOST_TERMS or not _may_need_a_proof(statement):
        return
    is_of_numbers = speaks_of_numbers(statement)  # otherwise a finite counterexample is likelier, and reads better
    yield Entrant(_proved("from_stock", statement, budget), delay=0 if is_of_numbers else SECOND / 2, price=2)
    if is_of_numbers:
        search = "from_solver" if statement.variables else "without_names"
        yield Entrant(_proved(search, statement, budget), delay=SECOND / 3, price=2)


def _may_need_a_proof(statement: Statement) -> bool:
    """Whether it speaks of infinite sets of numbers, or of functions and relations, which may need such sets."""
    return bool(statement.declarations) or any(
        term.op is Op.NUMBERS
        or (term.op in QUANTIFIERS and NUMBER in bases(term.args[0].sort))
        or (term.op is Op.VAR and term.sort.is_set and NUMBER in bases(term.sort))
        for term in statement.terms
    )


def _far_out(statement: Statement, budget: Budget) -> Generator[None, None, Finding]:
    finding: Finding = yield from _far_values.search(statement, budget)
    return finding


def _proved(search: str, statement: Statement, budget: Budget) -> Generator[None, None, Finding]:
    finding: Finding = yield from getattr(_by_proof.Refuter(statement, budget), search)()
    return finding
