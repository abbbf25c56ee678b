"""The ways to decide a statement, in the order in which they are tried."""

import math
from typing import NamedTuple

from prover.terms.statement import Subject


class Method(NamedTuple):
    name: str  # shown when the method gives up
    module: str  # in this package; has `attempt(statement, budget) -> Finding`
    share: float = 1.0  # of the time that is left when its turn comes
    at_most: float = math.inf  # seconds
    isolated: bool = False  # runs in the child process, on the statement's source, and so may call Z3 or SymPy freely


METHODS: dict[Subject, tuple[Method, ...]] = {
    # These are ordered for each statement by predicted cost: see `planning`.
    "logic": (Method("table", "table"), Method("gf2", "gf2"), Method("diagram", "diagram"), Method("z3", "sat")),
    "numbers": (
        Method("small values", "small_values", share=0.1, at_most=1),
        Method("polynomials", "polynomial_sums", share=0.9),
        Method("induction", "induction", share=0.65, isolated=True),
        Method("far values", "far_values", share=0.7, isolated=True),
        Method("z3", "smt", share=0.9, isolated=True),
    ),
    "sets": (
        Method("small universes", "small_universes", share=0.1, at_most=1),
        Method("set reasoning", "set_reasoning", share=0.9, isolated=True),
    ),
    "structure": (Method("exhaustive search", "in_structure"),),
    "axioms": (Method("reasoning from axioms", "from_axioms", share=0.9, isolated=True),),
    "game": (Method("game search", "game_value"),),
}
