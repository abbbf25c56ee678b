"""What all results have in common: one JSON object, and steps to show."""

from abc import ABC, abstractmethod
from importlib import import_module
from typing import Any

from prover.render.steps import Step
from prover.render.text import text_of

EXIT_STATUS = {"proved": 0, "refuted": 1, "error": 2, "unknown": 3}


class Answer(ABC):
    """A result prints itself in a terminal and displays itself in a notebook."""

    @abstractmethod
    def as_dict(self) -> dict[str, Any]:
        """The object that the command prints with `--json`."""

    @abstractmethod
    def _steps(self, explain: bool) -> list[Step]:
        """The short answer, followed by the reasoning if `explain`."""

    def _exit_status(self) -> int:
        """0 when the command did what it said."""
        return 0

    def _text(self, explain: bool, colour: bool) -> str:
        return text_of(self._steps(explain), colour)

    def explain(self) -> str:
        """The answer with its reasoning, as `--explain` prints it."""
        return text_of(self._steps(explain=True))

    def __str__(self) -> str:
        return text_of(self._steps(explain=False))

    def _repr_html_(self) -> str:
        return str(import_module("prover.render.html").fragment(self._steps(explain=True)))
