"""The values of terms without free names, for a search that can do without one."""

from collections.abc import Mapping
from fractions import Fraction

from prover.base.budget import SECOND, Budget
from prover.base.errors import GaveUp
from prover.kernel.arithmetic import Undefined
from prover.kernel.evaluate import Value, World
from prover.terms.nodes import Op, Term, numeral, truth
from prover.terms.statement import Recurrence
from prover.terms.walk import free_in, subterms

_WORK = SECOND


def value_or_none(term: Term, budget: Budget, recurrences: Mapping[str, Recurrence] | None = None) -> Value:
    """None if it has none, calls a sequence that is not given, or is beyond a limit."""
    if free_in(term) or any(part.op is Op.CALL and part.data not in (recurrences or {}) for part in subterms(term)):
        return None
    try:
        return World({}, budget.share(work=_WORK), recurrences or {}).value(term)
    except (GaveUp, Undefined):
        budget.check(0)
        return None


def plain_value(term: Term, budget: Budget) -> Term | None:
    """As a numeral or a truth value, if it is one."""
    value = value_or_none(term, budget)
    return truth(value) if isinstance(value, bool) else numeral(value) if isinstance(value, int | Fraction) else None
