"""The marks of a text, as plain data."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from prover.base.errors import InputError

Status = Literal["error", "wrong", "gap", "reason", "ok"]
OUT_OF_TIME = "The time ran out before this step was judged."


class Mark(NamedTuple):
    line: int
    status: Status
    message: str = ""
    counterexample: dict[str, Any] | None = None


def of_error(line: int, error: InputError) -> Mark:
    message = f"{error.message[:1].upper()}{error.message[1:]}."
    return Mark(line, "error", f"{message} Hint: {error.hint}." if error.hint else message)


def verdict_of(marks: Sequence[Mark]) -> Literal["proved", "refuted", "unknown"]:
    """It speaks of the proof, and not of the theorem."""
    if any(mark.status == "wrong" for mark in marks):
        return "refuted"
    return "proved" if marks and all(mark.status == "ok" for mark in marks) else "unknown"
