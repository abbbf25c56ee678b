"""`independent`: for each axiom, a model of the others that breaks it, or its proof from them."""

from typing import Any

from prover.base.budget import DEFAULT_SECONDS, GROWTH, SECOND, Budget
from prover.base.errors import GaveUp, InputError
from prover.deciding.pipeline import decide
from prover.deciding.result import Result
from prover.render.answer import Answer
from prover.render.steps import Field, Section, Step
from prover.syntax import read_statement, read_system
from prover.syntax.printer import reading
from prover.terms.nodes import implies, truth
from prover.terms.statement import Statement, System

_FIRST_ROUND = 2 * SECOND


class Independence(Answer):
    """The names of the axioms, in three lists. `results` has the checked proof or countermodel of each."""

    def __init__(self, results: dict[str, Result]) -> None:
        self.results = results
        self.dependent, self.independent, self.undecided = (
            [name for name, result in results.items() if result.verdict == verdict]
            for verdict in ("proved", "refuted", "unknown")
        )

    def as_dict(self) -> dict[str, Any]:
        countermodels = {name: self.results[name].counterexample for name in self.independent}
        lists = {"dependent": self.dependent, "independent": self.independent, "undecided": self.undecided}
        return {**lists, "countermodels": countermodels}

    def _exit_status(self) -> int:
        return 3 if self.undecided else 0

    def _steps(self, explain: bool) -> list[Step]:
        lists = {"independent": self.independent, "follow from the others": self.dependent, "undecided": self.undecided}
        steps: list[Step] = [Field(label, [", ".join(names)]) for label, names in lists.items() if names]
        if len(self.dependent) > 1:
            steps.append(
                Field("note", ["Each follows from all the others. Dropping several at once may lose something."])
            )
        return [*steps, *(Section(name, result._steps(explain)[1:]) for name, result in self.results.items())]


def independent(script: str, system: str, *, timeout: float | None = DEFAULT_SECONDS) -> Independence:
    """Tell which axioms of a script's system follow from the others. The time limit is for all of them together."""
    budget = Budget(timeout)
    return independence_of(read_system(script, system, budget), budget)


def independence_of(system: System, budget: Budget) -> Independence:
    """Short rounds come first, so that one hard axiom does not take the time of the rest."""
    results: dict[str, Result] = {}
    statements = {name: _from_the_others(system, name, budget) for name in system.axioms}
    pending, work = list(system.axioms), _FIRST_ROUND
    while pending:
        shares = {}
        for name in pending:
            shares[name] = budget.share(work=work)
            results[name] = decide(statements[name], shares[name], strict=True)
        pending = [name for name in pending if results[name].verdict == "unknown" and shares[name].fell_short]
        work *= GROWTH
    return Independence(results)


def _from_the_others(system: System, name: str, budget: Budget) -> Statement:
    axiom = system.axioms[name]
    others = {other: text for other, text in system.axioms.items() if other != name}
    statement = Statement(axiom, system=system._replace(axioms=others or {"none": truth(True)}))
    if system.is_geometry or _reads_back(statement, budget):
        return statement
    # The text of a statement must mean the same, and here only the axiom itself shows what the other names stand for.
    return Statement(axiom, system=system._replace(axioms={**system.axioms, name: implies(axiom, axiom)}))


def _reads_back(statement: Statement, budget: Budget) -> bool:
    try:
        return read_statement(reading(statement), budget) == statement
    except (InputError, GaveUp):
        return False
