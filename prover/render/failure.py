"""A command of a script that got no answer: its input was at fault, or the program was."""

from typing import Any

from prover.base.errors import InputError
from prover.render.answer import EXIT_STATUS, Answer
from prover.render.steps import Field, Figure, Step, Verdict

FAULT_STATUS = 70


class BadInput(Answer):
    verdict = "error"

    def __init__(self, error: InputError) -> None:
        self.error = error

    def as_dict(self) -> dict[str, Any]:
        return self.error.as_dict()

    def _exit_status(self) -> int:
        return EXIT_STATUS["error"]

    def _steps(self, explain: bool) -> list[Step]:
        headline, *rest = str(self.error).split("\n")
        excerpt = "\n".join(line[2:] for line in rest[:2]) if self.error.text else ""
        hint = [Field("hint", [self.error.hint])] if self.error.hint else []
        return [Verdict("error", headline), *([Figure(None, excerpt)] if excerpt else []), *hint]


class Unfinished(Answer):
    verdict = "unknown"

    def __init__(self, reason: str, is_fault: bool = False) -> None:
        self.reason, self._is_fault = reason, is_fault

    def as_dict(self) -> dict[str, Any]:
        empty = dict.fromkeys(("method", "counterexample"))
        return {"verdict": "unknown", "checked": False, "reading": "", **empty, "notes": [self.reason], "warnings": []}

    def _exit_status(self) -> int:
        return FAULT_STATUS if self._is_fault else EXIT_STATUS["unknown"]

    def _steps(self, explain: bool) -> list[Step]:
        return [Verdict("unknown", self.reason)]
