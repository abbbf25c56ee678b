"""For a statement that fits no leaf, or that has lemmas: several searches take turns, until one of them decides."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from prover.base.budget import SECOND, Budget, deadline
from prover.base.errors import GaveUp
from prover.base.lazy import lazily
from prover.kernel import verify
from prover.library import FOUNDATION
from prover.methods import refutation
from prover.methods.finding import Finding
from prover.methods.turns import Entrant, race
from prover.terms.nodes import Op, make, truth
from prover.terms.sorts import NUMBER, SET
from prover.terms.statement import Statement

# Z3 loads only once a search that needs it has its turn.
_by_instances = lazily("prover.methods.instances.plans")
_by_superposition = lazily("prover.methods.first_order")
_geometry = lazily("prover.methods.geometry.with_lemmas")
_models = lazily("prover.methods.models.search")
_small_universes = lazily("prover.methods.models.small_universes")
_worlds = lazily("prover.methods.models.worlds")

_HEAD_START = SECOND / 10  # work that a search may do before the next, less natural one begins
_WITHOUT_MEMBERS = "The empty universe is the only counterexample: the statement holds whenever U != {}."
_INCONSISTENT = "These axioms are inconsistent: they have no model, so every statement follows from them."


def attempt(statement: Statement, budget: Budget) -> Finding:
    with deadline(budget):
        if statement.subject == "axioms":
            finding: Finding = _geometry.attempt(statement, budget)
            return finding
        if statement.subject == "general" and not statement.is_first_order:
            return _in_the_empty_universe(statement, budget) or _decide(statement, budget)
        finding = _decide(statement, budget)
        if statement.system and finding.verdict == "proved" and _is_inconsistent(statement, budget):
            return finding._replace(notes=(*finding.notes, _INCONSISTENT))
        return finding


def _decide(statement: Statement, budget: Budget) -> Finding:
    return race(_entrants(statement, budget), budget)


def _entrants(statement: Statement, budget: Budget) -> Iterator[Entrant[Finding]]:
    if statement.is_first_order:
        yield Entrant(_by_superposition.proof(statement, budget))
        yield Entrant(_countermodel(statement, budget), delay=_HEAD_START / 4, price=1.5)
        yield Entrant(_by_chasing(statement, budget), delay=5 * _HEAD_START, price=5)
        return
    for place, search in enumerate(_by_instances.proofs(statement, budget)):
        yield Entrant(search, delay=2 * place * _HEAD_START)
    if statement.subject == "general":  # by now, a search at random has refuted most false statements
        yield Entrant(_countermodel(statement, budget), delay=3 * _HEAD_START, price=2)
        yield from refutation.entrants(statement, budget)


def _countermodel(statement: Statement, budget: Budget) -> Generator[None, None, Finding]:
    finding: Finding = yield from _models.countermodel(statement, budget)
    return finding


def _by_chasing(statement: Statement, budget: Budget) -> Generator[None, None, Finding]:
    finding: Finding = yield from next(_by_instances.proofs(statement, budget))
    return finding


def _in_the_empty_universe(statement: Statement, budget: Budget) -> Finding | None:
    """A counterexample without members teaches little, so look whether there is another."""
    numbers = [name for name in statement.variables if name.sort == NUMBER]
    frames = islice(_worlds.frames(statement.opened, numbers, True), 20)
    if (world := _small_universes.counterexample(statement, frames, budget)) is None:
        return None
    empty: Finding = _worlds.refutation(statement, world, _small_universes.METHOD, budget)
    inhabited = make(Op.NOT, make(Op.EQ, make(Op.UNIVERSE), make(Op.EMPTY, sort=SET)))
    mended = replace(statement, conditions=(inhabited, *statement.conditions))
    with suppress(GaveUp):
        finding = _decide(mended, budget.sparing(0.8).share(work=5 * SECOND))
        if finding.verdict == "refuted":  # values refute the statement too, but a proof speaks of the mended one
            return finding if finding.evidence and finding.evidence["rule"] == "counterexample" else empty
        if finding.evidence:
            verify(mended, "proved", finding.evidence, budget, FOUNDATION)
            return empty._replace(notes=(_WITHOUT_MEMBERS,))
    return empty


def _is_inconsistent(statement: Statement, budget: Budget) -> bool:
    absurdity = replace(statement, claim=truth(False), conditions=(), lemmas=())
    with suppress(GaveUp):
        finding = _decide(absurdity, budget.sparing(0.5).share(work=SECOND))
        if finding.verdict == "proved" and finding.evidence:
            verify(absurdity, "proved", finding.evidence, budget, FOUNDATION)
            return True
    return False
