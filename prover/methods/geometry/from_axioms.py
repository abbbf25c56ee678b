"""Decides a statement in every model of some axioms. A search for a proof takes turns with two for a countermodel."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from time import process_time

from prover.base.budget import Budget
from prover.base.errors import GaveUp, OutOfTime
from prover.base.lazy import lazily
from prover.kernel.leaves.geometry.firstorder import Normalizer
from prover.kernel.leaves.geometry.rules import assumptions
from prover.kernel.leaves.geometry.structures import numbered
from prover.methods.finding import Finding
from prover.methods.geometry.in_structure import Searcher, refutation
from prover.methods.geometry.instantiation import Proof, turns
from prover.methods.geometry.well_known import larger_structures, small_structures
from prover.terms.nodes import Term
from prover.terms.statement import Statement, Structure

_z3_structures = lazily("prover.backends.z3_structures")

_SIZES = ((2, 3), (3, 4), (4, 6), (5, 10), (6, 15), (8, 12), (10, 15), (13, 20), (16, 28), (21, 35))
_HEAD_START = 0.15  # seconds for the proof, which is enough for most, before Z3 is loaded
_SECONDS_FOR_CONSISTENCY = 1.0

Outcome = Proof | Structure


class Race:
    """Looks for a model of the claims, or a proof that they have none."""

    def __init__(self, claims: Sequence[Term], budget: Budget) -> None:
        self._claims, self._budget = claims, budget
        self._exhausted: tuple[int, int] | None = None  # Z3 found no model within these numbers of points and lines

    def run(self) -> Outcome:
        if found := next(filter(None, self._among(small_structures())), None):
            return found
        proof, known, by_z3 = turns(self._claims, self._budget), self._among(larger_structures()), self._by_size()
        price: dict[Iterator[Outcome | None], float] = {proof: 1, known: 5, by_z3: 5}
        spent = {proof: -_HEAD_START, known: -_HEAD_START / 2, by_z3: 0.0}
        why = "the searches are beyond their limits"
        while spent and self._budget.remaining():
            search, started = min(spent, key=spent.__getitem__), process_time()
            try:
                if outcome := next(search):
                    return outcome
                spent[search] += price[search] * (process_time() - started)
            except StopIteration:
                del spent[search]
            except GaveUp as reason:
                del spent[search]
                why = str(reason)
        if not self._budget.remaining():
            why = "the time limit was reached"
        size = " with up to {} points and {} lines".format(*self._exhausted) if self._exhausted else ""
        raise GaveUp(f"{why}. No proof was found, and no countermodel{size}; there may be a larger or an infinite one")

    def _among(self, candidates: Iterable[Structure]) -> Iterator[Structure | None]:
        normalizer = Normalizer(self._budget)
        formulas = sorted(map(normalizer.formula, self._claims), key=lambda formula: formula.shape.depth)
        for structure in candidates:
            fits = False
            with suppress(OutOfTime):
                searcher = Searcher(structure, self._budget.share(0.3, at_most=20))
                fits = all(searcher.holds(formula, {}) for formula in formulas)
            self._budget.check()
            yield structure if fits else None

    def _by_size(self) -> Iterator[Structure | None]:
        formulas = list(map(Normalizer(self._budget).formula, self._claims))
        for most_points, lines in _SIZES:
            for points in range(most_points + 1):
                yield from _z3_structures.structures(formulas, points, lines, self._budget)
                yield None
            self._exhausted = (most_points, lines)


def attempt(statement: Statement, budget: Budget) -> Finding:
    claims = assumptions(statement)
    outcome = Race(claims, budget).run()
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
        outcome = Race(axioms, budget.share(0.5, at_most=_SECONDS_FOR_CONSISTENCY)).run()
    except GaveUp:
        return ("A short search found no model of these axioms. If they have none, every statement follows from them.",)
    if isinstance(outcome, Proof):
        return ("These axioms are inconsistent: they have no model, so every statement follows from them.",)
    return ()
