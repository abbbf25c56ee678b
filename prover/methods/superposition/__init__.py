"""A superposition prover for first-order logic with equality. It writes the proofs that it finds for the core."""

from collections import deque
from collections.abc import Generator, Sequence

from prover.base.budget import Budget
from prover.base.errors import LimitReached, OutOfTime
from prover.methods.superposition.clauses import Clause
from prover.methods.superposition.clausification import Clausifier
from prover.methods.superposition.proof import write_refutation
from prover.methods.superposition.saturation import saturate
from prover.methods.superposition.strategies import STRATEGIES, Strategy, goal_names, rank_symbols
from prover.methods.superposition.vocabulary import Vocabulary
from prover.methods.writing import Fact, Writer
from prover.terms.nodes import Term


def refute(writer: Writer, assumptions: Sequence[Fact], budget: Budget) -> Generator[None, None, Fact]:
    """Derive `false` from the assumptions, and yield often on the way. Nothing is written unless that succeeds."""
    formulas = [fact.formula for fact in assumptions]
    searches = deque(_search(formulas, strategy, budget) for strategy in STRATEGIES)
    while True:
        try:
            next(searches[0])
        except StopIteration as finished:
            return write_refutation(writer, assumptions, *finished.value)
        except LimitReached as limit:
            searches.popleft()
            if isinstance(limit, OutOfTime) or not searches:
                raise
        searches.rotate(-1)
        yield


def _search(
    formulas: Sequence[Term], strategy: Strategy, budget: Budget
) -> Generator[None, None, tuple[Vocabulary, Clause]]:
    vocabulary = Vocabulary()
    clauses = list(Clausifier(vocabulary, strategy.most_copies, budget).clauses(formulas))
    if strategy.names_goal_terms:
        clauses += goal_names(vocabulary, clauses)
    rank_symbols(vocabulary, clauses, strategy)
    return vocabulary, (yield from saturate(clauses, strategy, budget))
