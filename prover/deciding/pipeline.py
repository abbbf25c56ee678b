"""From a statement to a result: methods propose, and the kernel has the last word."""

from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module
from itertools import count
from typing import Any

from prover.base.budget import GROWTH, Budget
from prover.base.errors import GaveUp, InputError, LimitReached, NotApplicable, Rejected
from prover.base.faults import describe_fault, dispensable, reraise_if_debugging
from prover.base.lazy import lazily
from prover.deciding.result import Result
from prover.kernel import verify
from prover.kernel.evidence import Evidence
from prover.library import FOUNDATION
from prover.methods import METHODS, Method
from prover.methods.finding import Finding
from prover.methods.planning import plan
from prover.syntax.printer import reading
from prover.syntax.reader import read_statement
from prover.terms.statement import Statement

_counterexamples = lazily("prover.proofs.counterexample")
_worker = lazily("prover.backends.worker")

_ROUNDS_TO_BETTER_A_SOLVER = 2  # after these, an answer that the kernel has not checked will do


def decide(
    statement: Statement,
    budget: Budget,
    method: str = "auto",
    strict: bool = False,
    methods: Sequence[Method] | None = None,
) -> Result:
    """Try the methods in turn, until the kernel accepts a finding. One that it cannot check is the last resort.

    Those that fall short of work go again in the next round, with more. No allowance depends on the time limit, so a
    longer limit only adds attempts at the end. `methods` take the place of the usual plan.
    """
    try:
        methods = list(plan(statement, method, budget) if methods is None else methods)
    except GaveUp as reason:
        return Result(statement, notes=[*statement.notes, sentence(f"stopped early: {reason}")])
    trial, planned = _Trial(statement, budget), {step.name for step in methods}
    # The plan leaves out the methods that the others make needless, unless one of those has a fault.
    reserves = [step for step in METHODS[statement.subject] if step.name not in planned and method == "auto"]
    for round_number in count():
        if not methods or (trial.last_resort and not strict and round_number >= _ROUNDS_TO_BETTER_A_SOLVER):
            break
        again = []
        for step in methods:
            share = budget.share(work=step.work * GROWTH**round_number)
            if finding := trial.checked_finding(step, share):
                return checked_result(statement, finding._replace(notes=(*finding.notes, *trial.faults)), budget)
            if not budget.remaining() or not budget.allowance:
                return trial.unchecked_result(strict)
            if share.fell_short and not step.once:
                again.append(step)
            if trial.faults:
                methods += reserves
                reserves = []
        methods = again
    return trial.unchecked_result(strict)


class _Trial:
    """What the methods have made of one statement so far."""

    def __init__(self, statement: Statement, budget: Budget) -> None:
        self._statement, self._budget = statement, budget
        self._reasons: dict[str, str] = {}  # why each method failed
        self.faults: list[str] = []
        self.last_resort: Finding | None = None  # a solver's word

    def checked_finding(self, method: Method, share: Budget) -> Finding | None:
        finding = None
        try:
            finding = _attempt(method, self._statement, share)
            if finding.evidence is not None:
                # A quick look is no use if its check is long: a later method may find a shorter proof.
                checking = self._budget.share(work=method.work) if method.once else self._budget
                verify(self._statement, finding.verdict, finding.evidence, checking, FOUNDATION)
                return finding
            self._reasons.pop(method.name, None)
            self._keep(finding)
        except NotApplicable:
            pass
        except GaveUp as reason:
            why = f"the kernel could not finish its check: {reason}" if finding else str(reason)
            self._reasons[method.name] = why
            if finding:
                self._keep(finding._replace(notes=(*finding.notes, sentence(why))))
        except MemoryError:
            self._reasons[method.name] = "memory ran out"
        except InputError:
            raise
        except Rejected as reason:
            reraise_if_debugging(reason)
            self._reasons[method.name] = f"the kernel rejected its evidence ({reason})"
        except Exception as fault:
            self.faults.append(describe_fault(fault, f"The method `{method.name}`"))
        return None

    def unchecked_result(self, strict: bool) -> Result:
        statement, finding = self._statement, self.last_resort
        if finding and not strict:
            return Result(statement, finding, notes=[*statement.notes, *finding.notes, *self.faults])
        notes = [sentence(f"tried {name}: {reason}") for name, reason in self._reasons.items()]
        if finding:
            notes.append(
                f"{finding.solver} gave an answer that the kernel has not checked, and strict mode leaves it out."
            )
        return Result(statement, notes=[*statement.notes, *notes, *self.faults])

    def _keep(self, finding: Finding) -> None:
        if finding.solver and not self.last_resort:
            self.last_resort = finding


def checked_result(statement: Statement, finding: Finding, budget: Budget) -> Result:
    """The result of a finding that the kernel has verified."""
    result = Result(statement, finding, checked=True, notes=[*statement.notes, *finding.notes])
    result._limit = budget.limit
    if statement.subject != "logic" and result._world is not None:
        with dispensable("The account of the counterexample", result.notes):
            result.notes += _counterexamples.undefined_notes(statement, result._world)
    return result


def attempt_on_source(module: str, source: str, proofs: dict[str, Evidence], budget: Budget) -> Finding:
    """The child process's side of an isolated method. `proofs` are those of the lemmas that it may use."""
    statement = read_statement(source, budget)
    if statement.lemmas:
        lemmas = (lemma._replace(evidence=proofs[lemma.name]) for lemma in statement.lemmas if lemma.name in proofs)
        statement = replace(statement, lemmas=tuple(lemmas))
    finding: Finding = import_module(module).attempt(statement, budget)
    return finding


def _attempt(method: Method, statement: Statement, budget: Budget) -> Finding:
    budget.check(0)
    if statement.lemmas and not method.uses_lemmas:
        statement = replace(statement, lemmas=())
    try:
        if method.isolated and not _worker.is_child():
            source = statement.source or reading(statement)
            proofs = {lemma.name: lemma.evidence for lemma in statement.lemmas}
            return finding_from_json(
                _worker.call(f"{__name__}:attempt_on_source", method.module, source, proofs, budget=budget)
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
