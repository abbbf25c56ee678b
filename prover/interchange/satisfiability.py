"""Whether clauses can all hold: a model that is checked against them, or a refutation that the kernel replays."""

from dataclasses import dataclass
from itertools import chain
from typing import Any

from prover.backends import sat
from prover.base.budget import Budget
from prover.base.errors import Rejected
from prover.interchange.dimacs import Cnf
from prover.kernel.clauses import check_refutation
from prover.render.answer import Answer
from prover.render.steps import Field, Step, Verdict


@dataclass(frozen=True)
class Satisfiability(Answer):
    cnf: Cnf
    model: list[int] | None  # one literal for each variable
    checked: bool = True
    model_text: str = ""  # millions of literals take a while to write, so that is done within the time limit

    def as_dict(self) -> dict[str, Any]:
        return {
            "verdict": "unsatisfiable" if self.model is None else "satisfiable",
            "checked": self.checked,
            "model": self.model,
            "variables": self.cnf.variables,
            "clauses": len(self.cnf.clauses),
            "notes": self.cnf.notes,
        }

    def _steps(self, explain: bool) -> list[Step]:
        steps: list[Step] = [
            Field("variables", [f"{self.cnf.variables:,}"]),
            Field("clauses", [f"{len(self.cnf.clauses):,}"]),
        ]
        if self.model is not None:
            steps += [
                Verdict("satisfiable", "the model was checked against every clause"),
                Field("model", [self.model_text]),
            ]
        elif self.checked:
            steps.append(Verdict("unsatisfiable", "the refutation was checked by the kernel"))
        else:
            steps.append(Verdict("unsatisfiable", "not checked: it rests on the word of Z3"))
        return steps + [Field("note", [note]) for note in self.cnf.notes]


def solve(cnf: Cnf, budget: Budget, strict: bool = False) -> Satisfiability:
    try:
        found = sat.solve(cnf.clauses, budget)
    except sat.Unreplayed:
        if strict:
            raise
        return Satisfiability(cnf, None, checked=False)
    if isinstance(found, sat.Refutation):
        check_refutation(cnf.clauses, found.lemmas, budget)
        return Satisfiability(cnf, None)
    clauses = budget.paced(cnf.clauses)
    if not all(any((abs(literal) in found.true) == (literal > 0) for literal in clause) for clause in clauses):
        raise Rejected("clauses: the solver's model breaks a clause")
    model = list(range(-1, -cnf.variables - 1, -1))
    for variable in found.true:
        model[variable - 1] = variable
    return Satisfiability(cnf, model, model_text=" ".join(map(str, budget.paced(chain(model, [0])))))
