"""Decides a statement in every model of some axioms. A search for a proof takes turns with two for a countermodel."""

from collections.abc import Generator, Iterable, Sequence
from contextlib import suppress
from typing import cast

from prover.base.budget import SECOND, Budget
from prover.base.errors import GaveUp, OutOfWork
from prover.base.lazy import lazily
from prover.kernel.leaves.geometry.firstorder import Normalizer
from prover.kernel.leaves.geometry.rules import assumptions
from prover.kernel.leaves.geometry.structures import numbered
from prover.methods.finding import Finding
from prover.methods.geometry import instantiation
from prover.methods.geometry.in_structure import Searcher, refutation
from prover.methods.geometry.instantiation import Proof
from prover.methods.geometry.well_known import larger_structures, small_structures
from prover.methods.turns import Entrant, race
from prover.terms.nodes import Term
from prover.terms.statement import Statement, Structure

_z3_structures = lazily("prover.backends.z3_structures")

_SIZES = ((2, 3), (3, 4), (4, 6), (5, 10), (6, 15), (8, 12), (10, 15), (13, 20), (16, 28), (21, 35))
_HEAD_START = 0.15 * SECOND  # for the proof, which is enough for most, before Z3 is loaded
_PRICE_OF_KNOWN, _PRICE_OF_Z3 = 3, 25  # the hard cases are mostly proofs, so these get less of the work
_WORK_A_STRUCTURE = 20 * SECOND
_WORK_FOR_CONSISTENCY = SECOND

Outcome = Proof | Structure
Search = Generator[None, None, Outcome]


class _Searches:
    """Looks for a model of the claims, or a proof that they have none."""

    def __init__(self, claims: Sequence[Term], budget: Budget) -> None:
        self._claims, self._budget = claims, budget
        self._exhausted: tuple[int, int] | None = None  # Z3 found no model within these numbers of points and lines

    def run(self) -> Outcome:
        with suppress(GaveUp):
            return race([Entrant(self._among(small_structures()))], self._budget)
        entrants = [
            Entrant(instantiation.search(self._claims, self._budget)),
            Entrant(self._among(larger_structures()), _HEAD_START / 2, _PRICE_OF_KNOWN),
            Entrant(self._by_size(), _HEAD_START, _PRICE_OF_Z3),
        ]
        try:
            return race(entrants, self._budget)
        except GaveUp as reason:
            size = " with up to {} points and {} lines".format(*self._exhausted) if self._exhausted else ""
            outlook = f"No proof was found, and no countermodel{size}; there may be a larger or an infinite one"
            raise GaveUp(f"{reason}. {outlook}") from None

    def _among(self, candidates: Iterable[Structure]) -> Search:
        normalizer = Normalizer(self._budget)
        formulas = sorted(map(normalizer.formula, self._claims), key=lambda formula: formula.shape.depth)
        for structure in candidates:
            with suppress(OutOfWork):
                searcher = Searcher(structure, self._budget.share(0.3, work=_WORK_A_STRUCTURE))
                if all(searcher.holds(formula, {}) for formula in formulas):
                    return structure
            yield
        raise GaveUp("no well-known structure is a countermodel")

    def _by_size(self) -> Search:
        formulas = list(map(Normalizer(self._budget).formula, self._claims))
        for most_points, lines in _SIZES:
            for points in range(most_points + 1):
                for structure in _z3_structures.structures(formulas, points, lines, self._budget):
                    if structure:
                        return cast(Structure, structure)
                    yield
                yield
            self._exhausted = (most_points, lines)
        raise GaveUp("larger structures are beyond the limit")


def attempt(statement: Statement, budget: Budget) -> Finding:
    claims = assumptions(statement)
    outcome = _Searches(claims, budget).run()
    if isinstance(outcome, Proof):
        evidence = {"rule": "axioms", **outcome.hints}
        return Finding("proved", "instances of the axioms", evidence, notes=_consistency(claims[:-1], budget))
    searcher = Searcher(numbered("", len(outcome.points), outcome.lines), budget)
    for axiom in claims[:-1]:
        searcher.is_true(axiom)  # gathers the symmetries that the kernel will need
    is_named = outcome.name not in ("", "model")
    return refutation(statement, searcher, f"a countermodel, {outcome.name}" if is_named else "a countermodel")


def _consistency(axioms: Sequence[Term], budget: Budget) -> tuple[str, ...]:
    try:
        outcome = _Searches(axioms, budget.sparing(0.8).share(work=_WORK_FOR_CONSISTENCY)).run()
    except GaveUp:
        return ("A short search found no model of these axioms. If they have none, every statement follows from them.",)
    if isinstance(outcome, Proof):
        return ("These axioms are inconsistent: they have no model, so every statement follows from them.",)
    return ()
