"""Text to statements and back. This is the only package that imports Lark.

passage -> tokens -> tree -> draft (names resolved, sorts inferred) -> Statement, with its warnings
"""

from prover.syntax.printer import reading, show
from prover.syntax.reader import read_expression, read_statement, read_system

__all__ = ["read_expression", "read_statement", "read_system", "reading", "show"]
