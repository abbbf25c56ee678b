"""Decides logic by polynomials over GF(2): a statement holds exactly when its denial has the polynomial 0."""

from contextlib import suppress

from prover.algebra.boolean import moebius
from prover.algebra.boolean.elimination import eliminate
from prover.base.budget import SECOND, Budget
from prover.base.errors import GaveUp
from prover.kernel.circuit import Circuit
from prover.kernel.evidence import Evidence
from prover.kernel.leaves.logic.gf2 import facts, polynomials
from prover.kernel.leaves.logic.tables import Table, column
from prover.methods.finding import Finding
from prover.methods.logic.circuits import conclude, true_inputs
from prover.terms.nodes import Op
from prover.terms.statement import Statement

NAME = "polynomials over GF(2)"
_SPARSE_WORK = SECOND / 4  # when the dense transform stands ready


def attempt(statement: Statement, budget: Budget) -> Finding:
    return conclude(statement, budget, NAME, search)


def search(circuit: Circuit, root: int, budget: Budget) -> set[int] | Evidence:
    table = Table(circuit, root)
    if len(table.inputs) > moebius.DENSE_VARIABLES:
        return _sparse(circuit, table, budget)
    with suppress(GaveUp):
        return _sparse(circuit, table, budget.share(0.3, work=_SPARSE_WORK))
    coefficients = moebius.transform(column(circuit, root, table.inputs, budget), len(table.inputs))
    # The transform is one to one, so the kernel confirms a zero polynomial by the table.
    return (
        true_inputs(table.inputs, (coefficients & -coefficients).bit_length() - 1)
        if coefficients
        else {"rule": "table"}
    )


def _sparse(circuit: Circuit, table: Table, budget: Budget) -> set[int] | Evidence:
    inputs, known = list(circuit.inputs.values()), facts(circuit, table.literal)
    equations = [at for at, fact in enumerate(known) if fact < 0 or circuit.gates[fact][0] is not Op.AND]
    if len(equations) > 1:
        zeros = list(polynomials(circuit, [-known[at] for at in equations], budget))
        contradiction, point = eliminate(zeros, budget)
        if contradiction is not None:
            return {"rule": "combination", "facts": [equations[at] for at in contradiction]}
        true = true_inputs(inputs, point)
        if table.evaluate([int(wire in true) for wire in table.inputs], 1):
            return true
    (polynomial,) = polynomials(circuit, [table.literal], budget)
    # With just the names of a shortest monomial true, that monomial alone is 1.
    return (
        true_inputs(inputs, min(polynomial, key=int.bit_count)) if polynomial else {"rule": "combination", "facts": [0]}
    )
