"""The answer to a statement."""

import math
from collections.abc import Callable, Sequence
from copy import copy
from functools import cached_property
from typing import Any, Literal, NoReturn

from prover.base.budget import SECOND, Budget
from prover.base.errors import InputError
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
from prover.terms.statement import GEOMETRY_AND_GAMES, Statement

VIEWS = ("table", "gf2", "laws")  # the other proofs of a statement of logic or about sets
_MOST_WORK_TO_WRITE = 10 * SECOND

_counterexamples = lazily("prover.proofs.counterexample")
_explaining = lazily("prover.proofs.explaining")
_format2 = lazily("prover.kernel.format2")
_refutations = lazily("prover.proofs.refutation")
_rule = lazily("prover.kernel.leaves.counterexample")
_values = lazily("prover.render.values")
_written = lazily("prover.proofs.written")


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
        self._views: Sequence[str] = ()  # which its explanation shows, if they were asked for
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

    @property
    def written(self) -> str | None:
        """A proof as a script that `prover.mark` finds flawless, if one is found within the time limit, afresh."""
        return str(self._written_proof.script) if self._written_proof else None

    def explain(self, by: str | None = None) -> str:
        """The answer with one proof, as `--explain` prints it. For logic and sets, `by` asks for one of `VIEWS`."""
        if by is None:
            return super().explain()
        if by not in VIEWS:
            raise InputError(f"there is no proof by `{by}`", f"choose one of {', '.join(VIEWS)}")
        shown = copy(self)
        shown._views = [by]
        return shown.explain()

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

    @cached_property
    def _written_proof(self) -> Any:
        if self.verdict == "proved":
            with dispensable("The writing of a proof", self.notes):
                return _written.written_for(self._statement, self._time_to_write())
        return None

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
        if self._statement and self._statement.subject in GEOMETRY_AND_GAMES:
            steps += self._told(_explaining.summary)
        reasoning = self._reasoning() if explain else []
        return [*steps, *(Field("note", [note]) for note in self.notes), *reasoning]

    def _remark(self) -> str:
        if self._finding is None:
            return "no method could decide it"
        if self.checked:
            return f"by {self.method}; checked by the kernel"
        return f"by {self.method}; not checked: it rests on the word of {self._finding.solver}"

    def _time_to_write(self) -> Budget:
        """An explanation or an export may be asked for much later, so each has the time limit afresh."""
        return Budget(self._limit).share(work=_MOST_WORK_TO_WRITE)

    def _reasoning(self) -> list[Step]:
        return self._told(_explaining.explanation, self._views, lambda: self._written_proof)

    def _told(self, writer: Callable[..., list[Step]], *options: Any) -> list[Step]:
        notes: list[str] = []
        if self._finding is not None:
            with dispensable("The explanation", notes):
                return writer(self._statement, self._finding, *options, self._time_to_write)
        return [Field("note", [note]) for note in notes]
