"""The theorems of a script that have written proofs, each with its outline."""

from collections.abc import Iterator
from typing import NamedTuple, cast

from prover.base.budget import Budget
from prover.syntax.parser import Claim
from prover.syntax.passage import passages
from prover.syntax.reader import Reader, last_request
from prover.syntax.tokens import label_of
from prover.syntax.written.outline import Outline, read_proof
from prover.terms.statement import Statement


class Theorem(NamedTuple):
    name: str
    statement: Statement
    outline: Outline


def theorems_in(script: str, budget: Budget) -> Iterator[Theorem]:
    reader = Reader()
    for passage in passages(script):
        if (request := reader.read(passage, budget)) and isinstance(request.command, Claim):
            statement = reader.statement(request, budget)
            if statement.proof:
                outline = read_proof(reader, request.command, statement, *statement.proof, budget)
                yield Theorem(label_of(passage), statement, outline)


def with_its_proof(statement: Statement, proof: tuple[str, int], budget: Budget) -> Theorem:
    """The proofs of the earlier theorems in its source are not read."""
    reader = Reader()
    request = last_request(reader, passages(statement.source), statement.source, budget)
    outline = read_proof(reader, cast(Claim, request.command), statement, *proof, budget)
    return Theorem(label_of(request.passage), statement, outline)
