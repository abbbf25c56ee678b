"""The ways in which work ends without an answer."""

from typing import Any

_EXCERPT_WIDTH = 100


class InputError(ValueError):
    """The input is at fault. Says where, why, and how to mend it.

    >>> print(InputError("this has two readings", "write `n! = 6` or `n != 6`", text="n!=6", column=2, width=2))
    this has two readings (line 1, column 2)
      n!=6
       ^^
    hint: write `n! = 6` or `n != 6`
    """

    def __init__(
        self, message: str, hint: str = "", *, text: str = "", line: int = 1, column: int = 1, width: int = 1
    ) -> None:
        super().__init__(message)
        self.message, self.hint = message, hint
        self.text, self.line, self.column, self.width = text, line, column, width

    def __str__(self) -> str:
        lines = [self.message]
        if self.text:
            skipped = max(0, self.column - 1 - _EXCERPT_WIDTH // 2) if len(self.text) > _EXCERPT_WIDTH else 0
            excerpt = "".join(c if c.isprintable() else " " for c in self.text[skipped : skipped + _EXCERPT_WIDTH])
            offset = self.column - 1 - skipped
            carets = "^" * max(1, min(self.width, len(excerpt) - offset))
            lines = [f"{self.message} (line {self.line}, column {self.column})", f"  {excerpt}"]
            lines.append(f"  {' ' * offset}{carets}")
        return "\n".join([*lines, f"hint: {self.hint}"] if self.hint else lines)

    def as_dict(self) -> dict[str, Any]:
        return {
            "verdict": "error",
            "message": self.message,
            "hint": self.hint,
            "line": self.line,
            "column": self.column,
        }


class Rejected(Exception):
    """The kernel does not accept the evidence. The message starts with the rule's name."""


class GaveUp(Exception):
    """A method cannot decide. The message tells the user why, and how far it got."""


class NotApplicable(GaveUp):
    """The method is not meant for such a statement, so there is nothing to tell."""


class LimitReached(GaveUp):
    """Work stopped at a stated limit, which the message names."""


class BudgetSpent(LimitReached):
    """A budget has run out. Unlike other limits, this says nothing about the step that met it."""


class OutOfTime(BudgetSpent):
    """The user's deadline has passed."""


class OutOfWork(BudgetSpent):
    """A share of a budget has done the work that it was allowed."""
