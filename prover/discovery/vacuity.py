"""A statement whose hypotheses cannot all hold is true for lack of cases, which is more often a slip than a theorem."""

from dataclasses import replace

from prover.base.budget import SECOND, Budget
from prover.deciding.pipeline import decide
from prover.syntax.printer import show
from prover.terms.nodes import REAL_FUNCTIONS, Op, joined, make, truth
from prover.terms.statement import Statement

_SECONDS = 2  # the verdict is in, so this must not keep the user waiting
_FOR_NUMBERS = [("small values", 0.05), ("z3", 0.5), ("auto", 1.0)]  # with their shares of the work that is left
_FOR_REAL_FUNCTIONS = [("small values", 0.05), ("induction", 0.5)]


def vacuity_warnings(statement: Statement, budget: Budget) -> list[str]:
    """For a proved statement. The hypotheses are its conditions, and what stands before `|-`."""
    claim, hypotheses = statement.claim, list(statement.conditions)
    if claim.op is Op.IMPLIES and claim.data == "|-":
        premises, claim = claim.args
        hypotheses += premises.args if premises.data == "," else [premises]
    if not hypotheses or claim is truth(False):  # `... |- false` asks whether they clash
        return []
    denial = make(Op.NOT, joined(Op.AND, hypotheses))
    clash = replace(statement, claim=denial, conditions=(), source="")
    if not _is_proved(
        clash, budget.sparing(_SECONDS / max(budget.remaining(), _SECONDS)).share(work=_SECONDS * SECOND)
    ):
        return []
    return [
        "The hypotheses cannot all hold, so this is true for lack of cases. If one of them is a slip, mend it; to "
        f"claim that they clash, write `{show(denial, most=200)}`."
    ]


def _is_proved(clash: Statement, budget: Budget) -> bool:
    """Nearly always the hypotheses can hold, so the quickest ways to values that meet them come first."""
    methods = _FOR_REAL_FUNCTIONS if any(term.op in REAL_FUNCTIONS for term in clash.terms) else _FOR_NUMBERS
    for method, share in methods if clash.subject == "numbers" else [("auto", 1.0)]:
        if (verdict := decide(clash, budget.share(share), method).verdict) != "unknown":
            return verdict == "proved"
    return False
