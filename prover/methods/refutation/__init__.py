"""The searches for a counterexample among numbers and infinite sets, as entrants of the general race."""

from collections.abc import Generator, Iterator

from prover.base.budget import SECOND, Budget
from prover.base.lazy import lazily
from prover.methods.finding import Finding
from prover.methods.numbers.small_values import has_points
from prover.methods.turns import Entrant
from prover.terms.statement import Statement

_far_values = lazily("prover.methods.numbers.far_values")


def entrants(statement: Statement, budget: Budget) -> Iterator[Entrant[Finding]]:
    if has_points(statement.opened):
        yield Entrant(_far_out(statement, budget), delay=SECOND / 10, price=2)


def _far_out(statement: Statement, budget: Budget) -> Generator[None, None, Finding]:
    finding: Finding = yield from _far_values.search(statement, budget)
    return finding
