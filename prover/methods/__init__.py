"""The ways to decide a statement, in the order in which they are tried."""

import math
from typing import NamedTuple

from prover.base.budget import SECOND
from prover.terms.statement import Subject


class Method(NamedTuple):
    name: str  # shown when the method gives up
    module: str  # has `attempt(statement, budget) -> Finding`
    work: float = math.inf  # allowed in the first round. If that is too little, it gets more in the next.
    isolated: bool = False  # runs in the child process, on the statement's source, and so may call Z3 or SymPy freely
    once: bool = False  # a quick look, which later methods make it needless to repeat
    uses_lemmas: bool = False  # gets the statement's lemmas, with their proofs


_CALCULATION = Method("calculation", "prover.methods.calculation", 4 * SECOND, isolated=True)
INDUCTION = Method("induction", "prover.methods.numbers.induction", 5 * SECOND, isolated=True)
RANGES = Method("writing out the ranges", "prover.methods.logic.ranges", 20 * SECOND)

METHODS: dict[Subject, tuple[Method, ...]] = {
    # These are ordered for each statement by predicted cost: see `planning`.
    "logic": (
        Method("table", "prover.methods.logic.table"),
        Method("gf2", "prover.methods.logic.gf2"),
        Method("diagram", "prover.methods.logic.diagram"),
        Method("z3", "prover.methods.logic.sat"),
        Method("structure", "prover.methods.logic.structure", once=True),
    ),
    "numbers": (
        Method("small values", "prover.methods.numbers.small_values", SECOND / 2, once=True),
        Method("polynomials", "prover.methods.numbers.polynomial_sums", 30 * SECOND),
        Method("exact points", "prover.methods.refutation.exact_points", 2 * SECOND, isolated=True, once=True),
        _CALCULATION,
        INDUCTION,
        Method("far values", "prover.methods.numbers.far_values", 3 * SECOND, isolated=True),
        Method("z3", "prover.methods.numbers.smt", SECOND, isolated=True),
        Method("square roots", "prover.methods.refutation.roots", SECOND / 2, isolated=True, once=True),
    ),
    "general": (
        Method("small values", "prover.methods.numbers.small_values", SECOND / 2, once=True),
        Method("limits", "prover.methods.limits", 15 * SECOND, isolated=True),
        Method("small universes", "prover.methods.models.small_universes", SECOND, once=True),
        _CALCULATION,
        Method("the general search", "prover.methods.general", isolated=True),
    ),
    "structure": (Method("exhaustive search", "prover.methods.geometry.in_structure"),),
    "axioms": (Method("reasoning from axioms", "prover.methods.geometry.from_axioms", isolated=True),),
    "game": (Method("game search", "prover.methods.games"),),
}
