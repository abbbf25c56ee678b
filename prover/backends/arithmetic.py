"""Z3 on a problem of arithmetic. This runs in the child process."""

from collections.abc import Sequence
from typing import Any

import z3

from prover.backends.z3_budget import Metered
from prover.base.budget import Budget
from prover.base.errors import GaveUp
from prover.terms.codec import Json, encode_number, number_of, number_text

_COUNTS_A_UNIT = 20


def solve(text: str, names: Sequence[str], budget: Budget, procedure: str = "") -> list[tuple[Json, Json]] | None:
    """None if the SMT-LIB text has no model. Otherwise each name's value, encoded (None if irrational) and as shown.

    `procedure` names a tactic of Z3's for a problem with quantifiers.
    """
    budget.check()
    context = z3.Context()
    solver = z3.Then("simplify", procedure, ctx=context).solver() if procedure else _solver(context)
    try:
        solver.from_string(text)
        outcome = Metered(solver, _COUNTS_A_UNIT).check(budget)
    except z3.Z3Exception as error:
        raise GaveUp(f"it failed: {error}") from None
    if outcome == z3.unsat:
        return None
    if outcome != z3.sat:
        raise GaveUp("it could not decide")
    model = solver.model()
    values = {declaration.name(): model[declaration] for declaration in model.decls()}
    return [
        _value(values[name]) if name in values else _any_value(f"(declare-const {name} Bool)" in text) for name in names
    ]


def _solver(context: z3.Context) -> z3.Solver:
    """Z3's own choice for nonlinear problems gives each of several procedures some seconds, and so reads the clock."""
    procedure = z3.Cond(z3.Probe("is-qfnra", context), z3.Tactic("qfnra-nlsat", context), z3.Tactic("smt", context))
    return z3.Then("simplify", "propagate-values", "solve-eqs", procedure, ctx=context).solver()


def _any_value(is_proposition: bool) -> tuple[Json, Json]:
    return (False, False) if is_proposition else (0, "0")


def _value(value: Any) -> tuple[Json, Json]:
    if z3.is_bool(value):
        return z3.is_true(value), z3.is_true(value)
    if z3.is_algebraic_value(value):
        return None, f"about {value.as_decimal(12).rstrip('?')}"
    above, _, below = value.as_string().partition("/")
    number = number_of(above) / number_of(below or "1")
    return encode_number(number), number_text(number)
