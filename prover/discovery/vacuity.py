"""A statement whose hypotheses cannot all hold is true for lack of cases, which is more often a slip than a theorem."""

from dataclasses import replace

from prover.pipeline import decide
from prover.syntax.printer import show
from prover.terms.budget import Budget
from prover.terms.nodes import Op, joined, make, truth
from prover.terms.statement import Statement

_SECONDS = 2  # the verdict is in, so this must not keep the user waiting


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
    if decide(clash, budget.share(0.5, _SECONDS)).verdict != "proved":
        return []
    return [
        "The hypotheses cannot all hold, so this is true for lack of cases. If one of them is a slip, mend it; to "
        f"claim that they clash, write `{show(denial, most=200)}`."
    ]
