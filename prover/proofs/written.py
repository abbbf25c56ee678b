"""The written proof of a statement, fetched from the author in a child process."""

from typing import NamedTuple

from prover.backends import worker
from prover.base.budget import Budget
from prover.base.errors import GaveUp
from prover.syntax.printer import reading
from prover.terms.codec import decode_term
from prover.terms.nodes import Term
from prover.terms.statement import GEOMETRY_AND_GAMES, Statement

_MOST_TERMS = 160


class Written(NamedTuple):
    script: str
    grounds: dict[int, Term]  # for some of its lines, the earlier fact that they apply


def written_for(statement: Statement, budget: Budget) -> Written | None:
    """The marker finds no fault with it."""
    if statement.subject in GEOMETRY_AND_GAMES or len(statement.terms) > _MOST_TERMS:
        return None
    source = statement.source or reading(statement)
    try:
        found = worker.call("prover.proofs.writing.author:written_proof", source, budget=budget)
    except GaveUp:
        return None
    return found and Written(found[0], {line: decode_term(term) for line, term in found[1]})
