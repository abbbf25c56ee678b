"""`mark`: judge a written proof, line by line."""

from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from prover.backends import worker
from prover.base.budget import DEFAULT_SECONDS, Budget
from prover.base.errors import GaveUp, InputError
from prover.marking.marks import Mark, verdict_of
from prover.render.answer import EXIT_STATUS, Answer
from prover.render.steps import Field, Listing, MarkedLine, Step, Verdict
from prover.syntax.passage import with_plain_breaks


class Marking(Answer):
    """The marks of a text. The `verdict` speaks of the proof, and not of the theorem.

    Each of the `steps` has its `line`, `status`, `message` and `counterexample`.
    """

    def __init__(self, text: str, steps: Sequence[Mark], reading: str = "", warnings: Sequence[str] = ()) -> None:
        """Markings come from `mark`."""
        self._marked_text, self.steps, self.reading, self.warnings = text, list(steps), reading, list(warnings)
        self.verdict = verdict_of(self.steps)

    def as_dict(self) -> dict[str, Any]:
        steps = [step._asdict() for step in self.steps]
        return {"verdict": self.verdict, "reading": self.reading, "steps": steps, "warnings": self.warnings}

    def __bool__(self) -> NoReturn:
        raise TypeError('a proof may be neither right nor wrong; compare its `verdict` with "proved"')

    def __repr__(self) -> str:
        return f"<{self.verdict}: {self._remark()}>"

    def _exit_status(self) -> int:
        has_an_error = self.verdict == "unknown" and any(step.status == "error" for step in self.steps)
        return EXIT_STATUS["error" if has_an_error else self.verdict]

    def _steps(self, explain: bool) -> list[Step]:
        warnings = [Field("warning", [warning]) for warning in self.warnings]
        return [listing(self._marked_text, self.steps), *warnings, Verdict(self.verdict, self._remark())]

    def _remark(self) -> str:
        faults = [step for step in self.steps if step.status != "ok"]
        if not faults:
            return "every step is in order, and the kernel has checked it"
        first = next((step for step in faults if step.status == "wrong"), faults[0])
        kind = {"wrong": "a mistake", "gap": "a gap", "reason": "a wrong reason", "error": "an error"}[first.status]
        others = f", and {len(faults) - 1} more to mend" if faults[1:] else ""
        return f"the proof has {kind} on line {first.line}{others}"


def listing(text: str, marks: Sequence[Mark]) -> Listing:
    """Where one line holds several steps, it shows the first that is not in order."""
    by_line: dict[int, Mark] = {}
    for mark in marks:
        if mark.line not in by_line or by_line[mark.line].status == "ok":
            by_line[mark.line] = mark
    lines = enumerate(with_plain_breaks(text).rstrip().split("\n"), 1)
    return Listing([MarkedLine(at, line, *(by_line[at][1:3] if at in by_line else ())) for at, line in lines])


def mark(text: str, *, timeout: float | None = DEFAULT_SECONDS) -> Marking:
    """Mark a script of theorems with their proofs, or a bare chain, which may be LaTeX's `align*`.

    `timeout` is in seconds, for the whole text, with 0 or None for no limit.

    >>> [(step.line, step.status) for step in mark("x^2 = 3x\\n<-> x = 3").steps]
    [(1, 'ok'), (2, 'wrong')]
    """
    if not isinstance(text, str):
        raise InputError(f"a proof is text, not {type(text).__name__}", "pass a string")
    return marking_of(text, timeout, worker.call)


def marking_of(text: str, timeout: float | None, call: Callable[..., Any]) -> Marking:
    """`call` runs a function in a child process, as `worker.call` does."""
    try:
        marks, reading, warnings = call("prover.marking.script:mark_text", text, budget=Budget(timeout))
    except GaveUp as reason:
        return Marking(text, [Mark(1, "gap", f"The marking stopped: {reason}.")])
    return Marking(text, [Mark(*fields) for fields in marks], reading, warnings)
