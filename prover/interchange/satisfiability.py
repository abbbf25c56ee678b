"""Whether the clauses of a DIMACS file can all hold: a model or a refutation, which the kernel checks."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import Any

from prover.backends import sat
from prover.backends.sat import cadical
from prover.base.budget import Budget
from prover.base.errors import GaveUp, InputError, OutOfTime, Rejected
from prover.kernel import verify_clauses
from prover.kernel.evidence import Evidence
from prover.methods.logic.cnf import Solver, decide
from prover.render.answer import Answer
from prover.render.steps import Field, Step, Verdict
from prover.syntax.dimacs import Cnf

SOLVERS = ("auto", "z3", "cadical")
_Z3 = Solver("Z3", sat.solve)
_LITERALS_A_LINE = 10


@dataclass
class Satisfiability(Answer):
    cnf: Cnf
    method: str
    evidence: Evidence | None  # None if the answer rests on the word of Z3
    model: list[int] | None = None  # one literal for each variable
    model_text: str = ""  # millions of literals take a while to write, so that is done within the time limit
    notes: list[str] = field(default_factory=list)

    @property
    def verdict(self) -> str:
        return "unsatisfiable" if self.model is None else "satisfiable"

    @property
    def certificate(self) -> dict[str, Any] | None:
        fields = {"format": 1, "source": self.cnf.text, "verdict": self.verdict, "evidence": self.evidence}
        return fields if self.evidence else None

    def as_dict(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "checked": self.evidence is not None,
            "method": self.method,
            "model": self.model,
            "variables": self.cnf.variables,
            "clauses": len(self.cnf.clauses),
            "notes": self.cnf.notes + self.notes,
        }

    def for_a_competition(self) -> str:
        """The lines that the SAT competitions ask for."""
        remarks = [f"method: {self.method}", self._remark(), *self.cnf.notes, *self.notes]
        lines = [*(f"c {remark}" for remark in remarks), f"s {self.verdict.upper()}"]
        literals = [] if self.model is None else [*self.model, 0]
        for start in range(0, len(literals), _LITERALS_A_LINE):
            lines.append(f"v {' '.join(map(str, literals[start : start + _LITERALS_A_LINE]))}")
        return "\n".join(lines)

    def _remark(self) -> str:
        if self.model is not None:
            return "the model was checked against every clause"
        return (
            "the refutation was checked by the kernel" if self.evidence else "not checked: it rests on the word of Z3"
        )

    def _steps(self, explain: bool) -> list[Step]:
        return [
            Field("variables", [f"{self.cnf.variables:,}"]),
            Field("clauses", [f"{len(self.cnf.clauses):,}"]),
            Verdict(self.verdict, self._remark()),
            *([] if self.model is None else [Field("model", [self.model_text])]),
            Field("method", [self.method]),
            *(Field("note", [note]) for note in self.cnf.notes + self.notes),
        ]


def solve(cnf: Cnf, budget: Budget, choice: str, strict: bool, report: Callable[[str], None]) -> Satisfiability:
    """`choice` is one of `SOLVERS`, and `report` is told of each stage. CaDiCaL's word alone is never taken."""
    notes = []
    if solver := _cadical(choice):
        try:
            return _checked(cnf, solver, budget, report)
        except OutOfTime:
            raise
        except (GaveUp, Rejected) as reason:
            why = f"CaDiCaL gave no answer that the kernel accepts ({reason})"
            if choice == "cadical":
                raise GaveUp(why) from None
            notes.append(f"{why}, so Z3 took over.")
    try:
        answer = _checked(cnf, _Z3, budget, report)
    except sat.Unreplayed as reason:
        if strict:
            raise
        answer = Satisfiability(cnf, "clause learning with Z3", None)
        notes.append(f"{reason}.")
    answer.notes = notes
    return answer


def _cadical(choice: str) -> Solver | None:
    try:
        return None if choice == "z3" else Solver("CaDiCaL", partial(sat.solve_with_cadical, cadical.command()))
    except InputError:
        if choice == "cadical":
            raise
        return None


def _checked(cnf: Cnf, solver: Solver, budget: Budget, report: Callable[[str], None]) -> Satisfiability:
    answer = Satisfiability(cnf, *decide(cnf.clauses, solver, budget, report))
    evidence = answer.evidence or {}
    if evidence["rule"] == "model":
        true = set(evidence["true"])
        answer.model = [x if x in true else -x for x in budget.paced(range(1, cnf.variables + 1))]
        answer.model_text = " ".join(map(str, budget.paced(chain(answer.model, [0]))))
    report("checking the model" if answer.model is not None else "checking the refutation")
    verify_clauses(cnf.clauses, answer.verdict, evidence, budget)
    return answer
