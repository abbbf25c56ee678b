"""The ways to decide a statement, in the order in which they are tried."""

import math
from typing import NamedTuple

from prover.terms.statement import Subject


class Method(NamedTuple):
    name: str  # shown when the method gives up
    module: str  # has `attempt(statement, budget) -> Finding`
    share: float = 1.0  # of the time that is left when its turn comes
    at_most: float = math.inf  # seconds
    isolated: bool = False  # runs in the child process, on the statement's source, and so may call Z3 or SymPy freely


METHODS: dict[Subject, tuple[Method, ...]] = {
    # These are ordered for each statement by predicted cost: see `planning`.
    "logic": (
        Method("table", "prover.methods.logic.table"),
        Method("gf2", "prover.methods.logic.gf2"),
        Method("diagram", "prover.methods.logic.diagram"),
        Method("z3", "prover.methods.logic.sat"),
    ),
    "numbers": (
        Method("small values", "prover.methods.numbers.small_values", share=0.1, at_most=1),
        Method("polynomials", "prover.methods.numbers.polynomial_sums", share=0.9),
        Method("induction", "prover.methods.numbers.induction", share=0.65, isolated=True),
        Method("far values", "prover.methods.numbers.far_values", share=0.7, isolated=True),
        Method("z3", "prover.methods.numbers.smt", share=0.9, isolated=True),
    ),
    "general": (
        Method("small universes", "prover.methods.models.small_universes", share=0.1, at_most=1),
        Method("set reasoning", "prover.methods.general", share=0.9, isolated=True),
    ),
    "structure": (Method("exhaustive search", "prover.methods.geometry.in_structure"),),
    "axioms": (Method("reasoning from axioms", "prover.methods.geometry.from_axioms", share=0.9, isolated=True),),
    "game": (Method("game search", "prover.methods.games"),),
}
