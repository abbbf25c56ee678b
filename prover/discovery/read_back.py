"""A statement that was put together from terms, as its own text reads."""

from prover.base.budget import Budget
from prover.syntax.printer import reading
from prover.syntax.reader import read_statement
from prover.terms.statement import Statement


def as_read_back(statement: Statement, budget: Budget) -> Statement:
    """A certificate holds the text, and a proof of the core must speak of the very terms that this reads as."""
    return read_statement(reading(statement), budget)
