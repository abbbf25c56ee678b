"""How a statement was read, which opens every answer about one."""

from collections.abc import Sequence

from prover.render.steps import Field, Step
from prover.syntax.printer import reading_parts
from prover.terms.statement import Statement


def reading_steps(statement: Statement, text: str, typeset: bool, warnings: Sequence[str] | None = None) -> list[Step]:
    """`text` is the statement's reading. The warnings are its own, unless others are given."""
    shown = Field("reading", reading_parts(statement, text, typeset))
    return [shown, *warning_steps(statement.warnings if warnings is None else warnings)]


def warning_steps(warnings: Sequence[str]) -> list[Step]:
    return [Field("warning", [warning]) for warning in warnings]
