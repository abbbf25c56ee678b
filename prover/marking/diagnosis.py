"""From what the walk found at a line to its mark: a step that is not small is wrong, or else a gap."""

from collections.abc import Sequence
from dataclasses import replace

from prover.base.budget import SECOND, Budget, deadline
from prover.base.errors import GaveUp
from prover.deciding.pipeline import decide
from prover.deciding.result import Result
from prover.kernel.definedness import defined
from prover.marking import gaps, mistakes
from prover.marking.marks import OUT_OF_TIME, Mark, of_error
from prover.methods import Method
from prover.proofs.spelling import Spelling
from prover.proofs.steps.reasons import reasons_in
from prover.proofs.walk.records import Failure, Record
from prover.syntax.written.outline import all_steps
from prover.terms.nodes import Op, truth
from prover.terms.statement import Statement
from prover.terms.walk import subterms

_WORK = 3 * SECOND
_GRID = Method("small values", "prover.marking.grid", SECOND / 2, once=True)


def marks_of(records: Sequence[Record], spelling: Spelling, budget: Budget) -> list[Mark]:
    """A slip costs once, so a base or a step with a wrong line has no gap as well for missing its claim."""
    marks = [_mark_of(record, spelling, budget) for record in records]
    wrong = {mark.line for mark in marks if mark.status == "wrong"}
    for place, record in enumerate(records):
        if record.failure and record.failure.topic in ("base", "step") and marks[place].status == "gap":
            if slips := [step.line for step in all_steps(record.failure.steps) if step.line in wrong]:
                remark = f"Whether this reaches its claim will show once line {slips[0]} is mended."
                marks[place] = Mark(record.line, "ok", remark)
    return marks


def _mark_of(record: Record, spelling: Spelling, budget: Budget) -> Mark:
    warnings = record.step.warnings if record.step else ()
    if record.error:
        return of_error(record.line, record.error)
    if record.failure:
        mark = _of_failure(record, record.failure, spelling, budget)
        unknown = _unknown_reason(record) if mark.status == "gap" else ""
        return mark._replace(message=" ".join([mark.message, *([f"{unknown}."] if unknown else []), *warnings]))
    if record.fitting and record.step:
        complaint = _unknown_reason(record) or f"not by `{record.step.reason[:80]}`"
        return Mark(record.line, "reason", f"The step is right, but {complaint}: it follows by {record.fitting}.")
    return Mark(record.line, "ok", " ".join(warnings))


def _unknown_reason(record: Record) -> str:
    given = record.step.reason if record.step else ""
    is_known = not given or all(reason.name for reason in reasons_in(given, record.lemmas))
    return "" if is_known else f"`{given[:80]}` is no lemma, and no law that is known by that name"


def _of_failure(record: Record, failure: Failure, spelling: Spelling, budget: Budget) -> Mark:
    if failure.is_late or not budget.remaining():
        return Mark(record.line, "gap", OUT_OF_TIME)
    if failure.topic in gaps.HASTE:
        return Mark(record.line, "gap", gaps.HASTE[failure.topic])
    if failure.obligation is None:
        return Mark(record.line, "gap", "This is no small step from those of the lines above that could be read.")
    result = _decided(failure.obligation, budget)
    if failure.topic == "value" and record.step and record.step.kind in ("claim", "link"):
        if (plain := _refuted_where_it_has_a_value(failure.obligation, budget)) is not None:
            failure, result = failure._replace(topic="claim"), plain
    with deadline(budget.sparing(0.3).share(work=_WORK)):
        if result.verdict == "refuted" and result.checked:
            return Mark(
                record.line, "wrong", mistakes.message(record, failure, result, spelling), result.counterexample
            )
        try:
            is_absurd = result.verdict == "proved" and _is_absurd(result, budget)
            return Mark(record.line, "gap", gaps.message(failure, result, is_absurd, spelling))
        except (GaveUp, RecursionError):  # only the advice is lost
            return Mark(record.line, "gap", "This is not one small step from the lines above.")


def _decided(obligation: Statement, budget: Budget) -> Result:
    if len(obligation.variables) > 2 and any(each.op is Op.EQ for each in subterms(*obligation.conditions)):
        result = decide(obligation, budget.sparing(0.3), methods=[_GRID])
        if result.verdict == "refuted":
            return result
    return decide(obligation, budget.sparing(0.7).share(work=_WORK))


def _refuted_where_it_has_a_value(obligation: Statement, budget: Budget) -> Result | None:
    """A line that is false as well has the graver fault there."""
    guarded = replace(obligation, conditions=(*obligation.conditions, defined(obligation.claim)))
    result = decide(guarded, budget.sparing(0.3).share(work=SECOND / 4))
    return result if result.verdict == "refuted" and result.checked else None


def _is_absurd(result: Result, budget: Budget) -> bool:
    """Whether the lines in scope cannot all hold."""
    statement = result._statement
    if not statement.conditions or statement.claim is truth(False):
        return False
    clash = replace(statement, claim=truth(False))
    return decide(clash, budget.sparing(0.3).share(work=SECOND / 4)).verdict == "proved"
