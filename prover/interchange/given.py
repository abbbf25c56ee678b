"""What the library's tools take: text, or a SymPy expression."""

from typing import Any

from prover.base.budget import Budget
from prover.base.lazy import lazily
from prover.syntax.reader import read_expression, read_statement
from prover.terms.statement import Statement

_from_sympy = lazily("prover.interchange.from_sympy")


def read_given(given: str | Any, budget: Budget, is_claim: bool) -> tuple[Statement, dict[str, Any]]:
    """The statement, and the caller's own symbol for each name that came from SymPy."""
    if isinstance(given, str):
        return (read_statement if is_claim else read_expression)(given, budget), {}
    found: tuple[Statement, dict[str, Any]] = _from_sympy.read(given, budget, is_claim)
    return found
