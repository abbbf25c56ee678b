"""What the walk through a proof finds at each line."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from prover.base.errors import InputError
from prover.kernel.evidence import Evidence
from prover.proofs.steps.judging import Standing
from prover.syntax.written.outline import Step
from prover.terms.nodes import Term
from prover.terms.statement import Statement

# What a line had to show, and did not
Topic = Literal["claim", "value", "witness", "contradiction", "cover", "base", "step", "at once", "whole", "qed"]


class Failure(NamedTuple):
    topic: Topic
    stated: Term
    obligation: Statement | None  # that the lines in scope imply it; None where a counterexample would not be fair
    standing: Standing | None = None
    remark: str = ""  # what is missing, where the walk can tell
    is_late: bool = False  # the time ran out
    is_unlinked: bool = False  # it is one of several lines of a bare text that no sign joins
    steps: Sequence[Step] = ()  # of the proof, the base or the step that has missed its claim


class Record(NamedTuple):
    """A line without an `error`, a `failure` or a `fitting` reason is in order."""

    line: int
    step: Step | None = None
    error: InputError | None = None
    failure: Failure | None = None
    fitting: str = ""  # what the step does use, if not the reason that it gives
    lemmas: Sequence[str] = ()  # that it could have named

    @property
    def is_in_order(self) -> bool:
        return not (self.error or self.failure or self.fitting)


class Walk(NamedTuple):
    records: list[Record]  # in the order of their lines
    evidence: Evidence | None  # of the theorem, if nothing had to be granted. The kernel has yet to see it whole.
