"""HiGHS, through SciPy, on inequalities between truth values. This module is for the child process."""

from collections.abc import Sequence

import scipy.optimize
import scipy.sparse

from prover.base.budget import Budget
from prover.base.errors import GaveUp

_ROWS_A_UNIT = 300  # for each step of the simplex method
_MOST_STEPS = 2**31 - 1
_TOLERANCE = 1e-8


def relaxed(inequalities: Sequence[tuple[int, Sequence[int]]], budget: Budget) -> tuple[list[int], list[float]]:
    """Each inequality says that at least a count of its literals are true, and a variable may be anywhere from 0 to 1.

    The program asks by how little all must be loosened. Returns the variables that it puts above 1/2. If they must be
    loosened, it also returns rough weights, from the dual solution, under which their sum cannot hold (Farkas's lemma).
    """
    column: dict[int, int] = {0: 0}  # the first is the loosening
    entries, bounds = [], []
    for row, (count, literals) in enumerate(budget.paced(inequalities)):
        entries.append((-1, row, 0))
        entries += [(1 if x < 0 else -1, row, column.setdefault(abs(x), len(column))) for x in literals]
        bounds.append(sum(literal < 0 for literal in literals) - count)
    values, rows, columns = zip(*entries, strict=True)
    work_a_step = 1 + len(bounds) / _ROWS_A_UNIT
    solution = scipy.optimize.linprog(
        [1] + [0] * (len(column) - 1),
        scipy.sparse.csr_array((values, (rows, columns))),
        bounds,
        bounds=[(0, None)] + [(0, 1)] * (len(column) - 1),
        method="highs-ds",
        options={"maxiter": int(min(budget.allowance / work_a_step + 1, _MOST_STEPS))},
    )
    budget.charge(solution.nit * work_a_step)
    if not solution.success:
        budget.check(0)
        raise GaveUp("the linear program was not solved")
    true = [variable for variable, at in column.items() if variable and solution.x[at] > 0.5]
    weights = [max(0.0, -float(marginal)) for marginal in solution.ineqlin.marginals]
    return true, weights if solution.fun > _TOLERANCE else []
