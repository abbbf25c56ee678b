"""What a proof does with quantifiers: it names their witnesses, and puts values in."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from prover.kernel.definedness import defined
from prover.kernel.meaning import parts_of
from prover.terms.nodes import QUANTIFIERS, Op, Term, truth
from prover.terms.statement import Statement
from prover.terms.walk import free_in, free_variables, subterms


class Move(NamedTuple):
    quantified: Term
    body: Term  # at the values
    values: tuple[Term, ...]
    is_witness: bool  # the values are new names

    def leads_to(self, following: "Move") -> bool:
        """Whether that one does the same to the next quantifier of a row."""
        is_alike = following.is_witness == self.is_witness and following.quantified.op is self.quantified.op
        inner = self.body
        while inner.op is (Op.IMPLIES if self.quantified.op is Op.FORALL else Op.AND):
            inner = inner.args[-1]
        return is_alike and following.quantified is inner


def witness_in(formula: Term) -> Move:
    """From `(exists x: p) -> p[w]` or `p[w] -> (forall x: p)`, which may stand after a fact about w."""
    premise, conclusion = (formula if formula.op is Op.IMPLIES else formula.args[1]).args
    holds = not free_in(conclusion) <= free_in(premise)
    quantified, body = (premise, conclusion) if holds else (conclusion, premise)
    return Move(quantified, body, tuple(name for name in free_variables(body) if name not in free_in(quantified)), True)


def only_for_definedness(statement: Statement, moves: Sequence[Move]) -> set[Move]:
    """Those that serve only to show that the terms of the statement have values."""
    if defined(statement.goal) is truth(True):
        return set()
    needs, claim = parts_of(statement).claim.args[:2]
    stated = _quantifiers(claim)
    aside, names, found = _quantifiers(needs) - stated, set[Term](), set[Move]()
    for move in moves:
        if move.quantified in aside or _mentions(move, names):
            found.add(move)
            names.update(move.values if move.is_witness else ())
            aside |= _quantifiers(move.body) - stated
        else:
            stated |= _quantifiers(move.body)
    return found


def joined_in_rows(moves: Sequence[Move]) -> dict[Move, Move]:
    """For the last move of each row of quantifiers, one move that does the whole row."""
    whole: dict[Move, Move] = {}
    continued = set()
    for move in moves:
        whole[move] = move
        if earlier := next((other for other in whole if other.leads_to(move)), None):
            whole[move] = move._replace(
                quantified=whole[earlier].quantified, values=whole[earlier].values + move.values
            )
            continued.add(earlier)
    return {move: row for move, row in whole.items() if move not in continued}


def _quantifiers(formula: Term) -> set[Term]:
    return {term for term in subterms(formula) if term.op in QUANTIFIERS}


def _mentions(move: Move, names: Collection[Term]) -> bool:
    return any(name in names for name in free_variables(move.quantified, *move.values))
