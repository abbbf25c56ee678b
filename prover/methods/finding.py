"""What a method hands to the pipeline."""

from typing import Any, Literal, NamedTuple

from prover.kernel.evidence import Evidence


class Finding(NamedTuple):
    """A verdict that the kernel has yet to see. Every field is plain JSON, so it can come from the child process.

    A method is a function `attempt(statement, budget) -> Finding`. It raises `GaveUp` when it cannot decide.
    """

    verdict: Literal["proved", "refuted"]
    method: str  # as the user reads it: "induction on n"
    evidence: Evidence | None  # None when the verdict rests on the word of `solver`
    solver: str = ""
    notes: tuple[str, ...] = ()
    counterexample: dict[str, Any] | None = None  # as `--json` shows it; the rule "counterexample" needs none
