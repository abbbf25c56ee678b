"""A superposition prover for first-order logic with equality. It writes the proofs that it finds for the core."""

from collections.abc import Generator, Sequence

from prover.base.budget import SECOND, Budget
from prover.base.errors import GaveUp, LimitReached
from prover.methods.superposition.clauses import Clause
from prover.methods.superposition.clausification import Clausifier
from prover.methods.superposition.listing import listing_among, refute_by_cases
from prover.methods.superposition.precedence import rank_symbols
from prover.methods.superposition.proof import write_refutation
from prover.methods.superposition.saturation import saturate
from prover.methods.superposition.strategies import STRATEGIES, Strategy, goal_names
from prover.methods.superposition.vocabulary import Vocabulary
from prover.methods.turns import Entrant, in_turns
from prover.methods.writing import Fact, Writer
from prover.terms.nodes import Term

_Search = Generator[None, None, tuple[Vocabulary, Clause] | None]  # returns None if there is no refutation

_DELAY_OF_CASES = SECOND / 10  # a proof by superposition reads better


def refute(writer: Writer, assumptions: Sequence[Fact], budget: Budget) -> Generator[None, None, Fact]:
    """Derive `false` from the assumptions, and yield often on the way. Nothing is written unless that succeeds."""
    formulas = [fact.formula for fact in assumptions]
    try:
        vocabulary = Vocabulary()
        clauses = list(Clausifier(vocabulary, budget).clauses(formulas))
        entrants = [Entrant(_search(formulas, strategy, budget), price=strategy.price) for strategy in STRATEGIES]
        if listing := listing_among(clauses):
            entrants.append(Entrant(_by_cases(vocabulary, clauses, listing, budget), _DELAY_OF_CASES))
        found = yield from in_turns(entrants, budget)
    except RecursionError:
        raise LimitReached("the formulas are nested too deeply for superposition") from None
    if found is None:
        raise GaveUp("superposition ran out of consequences without finding a proof")
    return write_refutation(writer, assumptions, *found)


def _search(formulas: Sequence[Term], strategy: Strategy, budget: Budget) -> _Search:
    vocabulary = Vocabulary()  # each has its own, as the symbols hold the precedence and the terms
    clauses = list(Clausifier(vocabulary, budget).clauses(formulas))
    if strategy.names_goal_terms:
        clauses += goal_names(vocabulary, clauses)
    rank_symbols(vocabulary.meanings, clauses)
    empty = yield from saturate(clauses, strategy, budget)
    return None if empty is None else (vocabulary, empty)


def _by_cases(vocabulary: Vocabulary, clauses: Sequence[Clause], listing: Clause, budget: Budget) -> _Search:
    empty = yield from refute_by_cases(clauses, listing, budget)
    return None if empty is None else (vocabulary, empty)
