"""Which of the methods for a circuit are worth a try."""

from prover.base.budget import SECOND
from prover.kernel.leaves.logic.tables import Table
from prover.methods.logic.table import predicted_work
from prover.terms.nodes import Op

_CHEAPER_THAN_STARTING_Z3 = SECOND / 10


def is_quick(rows: Table) -> bool:
    return predicted_work(rows) < _CHEAPER_THAN_STARTING_Z3


def glances(rows: Table) -> dict[str, float]:
    """Polynomials and diagrams succeed at once or blow up, so each gets so much work before the slower methods."""
    work = min(SECOND / 20 + 20 * len(rows.gates), predicted_work(rows) / 2)
    return {"gf2": 5 * SECOND, "diagram": 2 * work} if is_mostly_sums(rows) else {"diagram": 2 * work, "gf2": work}


def is_mostly_sums(rows: Table) -> bool:
    return sum(op is Op.XOR for _, op, _ in rows.gates) > 0.7 * len(rows.gates)
