"""From a statement to a result: methods propose, and the kernel has the last word."""

from importlib import import_module
from typing import Any

from prover.base.budget import Budget
from prover.base.errors import GaveUp, InputError, LimitReached, NotApplicable, Rejected
from prover.base.faults import describe_fault, dispensable, reraise_if_debugging
from prover.base.lazy import lazily
from prover.deciding.result import Result
from prover.kernel import verify
from prover.library import FOUNDATION
from prover.methods import METHODS, Method
from prover.methods.finding import Finding
from prover.methods.planning import plan
from prover.syntax.printer import reading
from prover.syntax.reader import read_statement
from prover.terms.statement import Statement

_counterexamples = lazily("prover.proofs.counterexample")
_worker = lazily("prover.backends.worker")


def decide(statement: Statement, budget: Budget, method: str = "auto", strict: bool = False) -> Result:
    """Try the methods in turn, until the kernel accepts a finding. One that it cannot check is the last resort."""
    tried: dict[str, str] = {}
    faults: list[str] = []
    unchecked: Finding | None = None
    try:
        methods = list(plan(statement, method, budget))
    except GaveUp as reason:
        return Result(statement, notes=[*statement.notes, sentence(f"stopped early: {reason}")])
    for step in methods:
        finding = None
        try:
            finding = _attempt(step, statement, budget.share(step.share, step.at_most))
            if finding.evidence is not None:
                verify(statement, finding.verdict, finding.evidence, budget, FOUNDATION)
                return checked_result(statement, finding._replace(notes=(*finding.notes, *faults)), budget)
            unchecked = unchecked or finding
        except NotApplicable:
            continue
        except GaveUp as reason:
            tried[step.name] = f"the kernel could not finish its check: {reason}" if finding else str(reason)
            if finding and finding.solver:
                unchecked = unchecked or finding._replace(notes=(*finding.notes, sentence(tried[step.name])))
        except MemoryError:
            tried[step.name] = "memory ran out"
        except InputError:
            raise
        except Rejected as reason:
            reraise_if_debugging(reason)
            tried[step.name] = f"the kernel rejected its evidence ({reason})"
        except Exception as fault:
            faults.append(describe_fault(fault, f"The method `{step.name}`"))
            if method == "auto":  # the plan leaves out the methods that this one should have made needless
                planned = {each.name for each in methods}
                methods += [other for other in METHODS[statement.subject] if other.name not in planned]
    if unchecked and unchecked.solver and not strict:
        return Result(statement, unchecked, notes=[*statement.notes, *unchecked.notes, *faults])
    notes = [sentence(f"tried {name}: {reason}") for name, reason in tried.items()]
    if unchecked:
        notes.append(
            f"{unchecked.solver} gave an answer that the kernel has not checked, and strict mode leaves it out."
        )
    return Result(statement, notes=[*statement.notes, *notes, *faults])


def checked_result(statement: Statement, finding: Finding, budget: Budget) -> Result:
    """The result of a finding that the kernel has verified."""
    result = Result(statement, finding, checked=True, notes=[*statement.notes, *finding.notes])
    result._limit = budget.limit
    if statement.subject != "logic" and result._world is not None:
        with dispensable("The account of the counterexample", result.notes):
            result.notes += _counterexamples.undefined_notes(statement, result._world)
    return result


def attempt_on_source(module: str, source: str, budget: Budget) -> Finding:
    """The child process's side of an isolated method."""
    finding: Finding = import_module(module).attempt(read_statement(source, budget), budget)
    return finding


def _attempt(method: Method, statement: Statement, budget: Budget) -> Finding:
    budget.check()
    try:
        if method.isolated and not _worker.is_child():
            source = statement.source or reading(statement)
            return finding_from_json(
                _worker.call(f"{__name__}:attempt_on_source", method.module, source, budget=budget)
            )
        finding: Finding = import_module(method.module).attempt(statement, budget)
    except MemoryError:
        raise LimitReached("memory ran out") from None
    except RecursionError:
        raise LimitReached("the statement is nested too deeply for this method") from None
    return finding


def finding_from_json(fields: list[Any]) -> Finding:
    finding = Finding(*fields)
    return finding._replace(notes=tuple(finding.notes))


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:].rstrip(".") + "."
