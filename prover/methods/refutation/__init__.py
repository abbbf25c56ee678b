"""The searches for a counterexample among numbers and infinite sets, as entrants of the general race.

Where the evaluator can decide, it checks the counterexample. Elsewhere the core proves that the statement fails.
"""

from collections.abc import Callable, Generator, Iterator

from prover.base.budget import SECOND, Budget
from prover.base.errors import BudgetSpent, GaveUp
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
_FAR = 4  # the reach of a second window


def entrants(statement: Statement, budget: Budget) -> Iterator[Entrant[Finding]]:
    """Most statements are true, so each search waits until a short proof has had its chance."""
    if has_points(statement.opened):
        yield Entrant(_loaded(lambda: _far_values.search(statement, budget)), delay=SECOND / 10, price=3)
    has_parameters = any(sequence.parameters for sequence in statement.all_recurrences.values())
    if has_parameters or len(statement.terms) > _MOST_TERMS or not _may_need_a_proof(statement):
        return
    has_tables = bool(statement.declarations) and all(term.op is not Op.NUMBERS for term in statement.terms)
    if has_tables or not speaks_of_numbers(statement):  # a finite counterexample is likelier, and reads better
        yield Entrant(_loaded(lambda: _by_proof.from_stock(statement, 1, budget)), delay=SECOND / 2, price=3)
        return
    yield Entrant(_loaded(lambda: _by_proof.from_stock(statement, 1, budget)), delay=SECOND / 20, price=2)
    yield Entrant(_loaded(lambda: _by_proof.from_solver(statement, budget)), delay=SECOND / 3, price=2)
    yield Entrant(_loaded(lambda: _by_proof.from_stock(statement, _FAR, budget)), delay=SECOND, price=4)


def _may_need_a_proof(statement: Statement) -> bool:
    """Whether it speaks of infinite sets of numbers, or of functions and relations, which may need such sets."""
    return bool(statement.declarations) or any(
        term.op is Op.NUMBERS
        or (term.op in QUANTIFIERS and NUMBER in bases(term.args[0].sort))
        or (term.op is Op.VAR and term.sort.is_set and NUMBER in bases(term.sort))
        for term in statement.terms
    )


def _loaded(search: Callable[[], Generator[None, None, Finding]]) -> Generator[None, None, Finding]:
    """Its module loads only when it has its first turn."""
    try:
        return (yield from search())
    except BudgetSpent:
        raise
    except GaveUp:  # their many reasons would only bury that of the search for a proof
        raise GaveUp("no small counterexample was found") from None
