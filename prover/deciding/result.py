"""The answer to a statement."""

import math
from collections.abc import Sequence
from functools import cached_property
from importlib import import_module
from typing import Any, Literal, NoReturn

from prover.base.budget import SECOND, Budget
from prover.base.faults import dispensable
from prover.base.lazy import lazily
from prover.deciding.certificate import certificate_of
from prover.kernel.evaluate import World
from prover.kernel.evidence import Evidence
from prover.methods.finding import Finding
from prover.render.answer import EXIT_STATUS, Answer
from prover.render.reading import reading_steps
from prover.render.steps import Field, Step, Verdict
from prover.syntax.printer import reading
from prover.terms.statement import Statement

_EXPLAINERS = {
    "logic": "prover.proofs.logic.explanation",
    "general": "prover.proofs.general",
    "numbers": "prover.proofs.numbers.explanation",
    "structure": "prover.proofs.geometry.explanation",
    "axioms": "prover.proofs.geometry.explanation",
    "game": "prover.proofs.games",
}
_MOST_WORK_TO_WRITE = 10 * SECOND

_counterexamples = lazily("prover.proofs.counterexample")
_format2 = lazily("prover.kernel.format2")
_refutations = lazily("prover.proofs.refutation")
_rule = lazily("prover.kernel.leaves.counterexample")
_values = lazily("prover.render.values")


class Result(Answer):
    """A verdict, with its evidence. `checked` is true when the kernel has verified that evidence.

    `warnings` name the parts of the text that may have been meant otherwise than they were read.
    """

    def __init__(
        self,
        statement: Statement | None,
        finding: Finding | None = None,
        checked: bool = False,
        notes: Sequence[str] = (),
    ) -> None:
        """Results come from `prove`. Without a finding the verdict is unknown."""
        self._statement: Any = statement  # None if the time ran out while it was being read
        self._finding = finding
        self._evidence: Evidence | None = finding.evidence if finding and checked else None
        self.verdict: Literal["proved", "refuted", "unknown"] = finding.verdict if finding else "unknown"
        self.checked = checked
        self.method = finding.method if finding else None
        self.notes = list(notes)
        self._limit = math.inf  # seconds
        self.warnings = list(statement.warnings if statement else ())

    @cached_property
    def reading(self) -> str:
        """How the statement was read, with the domain of each name."""
        return reading(self._statement) if self._statement else ""

    @cached_property
    def counterexample(self) -> dict[str, Any] | None:
        """The value of each name: a boolean, a list for a set, or a string for a number.

        An infinite set is a string too, and so is a function that has a formula: `f(x) = x + 1`. The bound variables
        at which the claim fails come last.
        """
        if self._is_refuted_by_proof:
            return _refutations.values(self._statement, _format2.proof_of(self._evidence)) or {}
        if self._world is None:
            return self._finding.counterexample if self._finding else None
        values = _counterexamples.values(self._statement, self._world)
        return {name: _values.value_json(value) for name, value in values.items()}

    @property
    def certificate(self) -> dict[str, Any] | None:
        """What `prover.check` verifies, ready for `json.dump`. Only a checked result has one."""
        return certificate_of(self._statement, self.verdict, self._evidence) if self._evidence else None

    def as_dict(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "checked": self.checked,
            "method": self.method,
            "reading": self.reading,
            "counterexample": self.counterexample,
            "notes": list(self.notes),
            "warnings": list(self.warnings),
        }

    def __bool__(self) -> NoReturn:
        raise TypeError('a result may be undecided; compare its `verdict` with "proved" or "refuted"')

    def __repr__(self) -> str:
        return f"<{self.verdict}{', checked' if self.checked else ''}: {self.reading[:100]}>"

    @cached_property
    def _world(self) -> World | None:
        if self._evidence is None or self._evidence["rule"] != "counterexample":
            return None
        world: World = _rule.world_of(self._statement, self._evidence, Budget())
        return world

    @property
    def _is_refuted_by_proof(self) -> bool:
        return self.verdict == "refuted" and self._evidence is not None and self._evidence["rule"] == "core"

    def _exit_status(self) -> int:
        return EXIT_STATUS[self.verdict]

    def _steps(self, explain: bool) -> list[Step]:
        steps = reading_steps(self._statement, self.reading, explain, self.warnings) if self._statement else []
        steps.append(Verdict(self.verdict, self._remark()))
        if self._world is not None:
            steps += _counterexamples.fields(self._statement, self._world)
        elif self._is_refuted_by_proof:
            steps += _refutations.fields(self._statement, _format2.proof_of(self._evidence))
        steps += self._reasoning("summary") if self._statement and self._statement.subject != "logic" else []
        steps += [Field("note", [note]) for note in self.notes]
        return steps + (self._reasoning("explain") if explain else [])

    def _remark(self) -> str:
        if self._finding is None:
            return "no method could decide it"
        if self.checked:
            return f"by {self.method}; checked by the kernel"
        return f"by {self.method}; not checked: it rests on the word of {self._finding.solver}"

    def _time_to_write(self) -> Budget:
        """An explanation or an export may be asked for much later, so each has the time limit afresh."""
        return Budget(self._limit).share(work=_MOST_WORK_TO_WRITE)

    def _reasoning(self, part: str) -> list[Step]:
        notes: list[str] = []
        if self._finding is not None:
            subject, evidence = self._statement.subject, self._finding.evidence
            is_by_the_core = evidence is not None and evidence["rule"] == "core"
            writer = getattr(import_module(_EXPLAINERS["general" if is_by_the_core else subject]), part, None)
            budget = self._time_to_write()
            with dispensable("The explanation", notes):
                return list(writer(self._statement, self._finding, budget)) if writer else []
            if not budget.remaining():
                notes.append("The explanation was left out: the time limit was reached.")
            elif not budget.allowance:
                notes.append("The explanation was left out: it is beyond the limit on the work of writing one.")
        return [Field("note", [note]) for note in notes]
