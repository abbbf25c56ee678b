"""Replays a refutation by unit propagation, with hints as in LRAT (Cruz-Filipe et al., 2017)."""

from collections.abc import Container, Iterable, Sequence

from prover.base.budget import Budget
from prover.base.errors import Rejected

Clause = Sequence[int]
Lemma = Sequence[Sequence[int]]  # a clause, and the positions of the earlier clauses that it follows from


def holds(clause: Iterable[int], true: Container[int]) -> bool:
    """Whether the clause is true where just these variables are."""
    return any((abs(literal) in true) == (literal > 0) for literal in clause)


def check_refutation(clauses: Sequence[Clause], lemmas: Sequence[Lemma], budget: Budget) -> None:
    """Accept if each lemma follows from the clauses and the lemmas before it, and one of them is empty."""
    if not lemmas or with_lemmas(clauses, lemmas, budget)[-1]:
        raise Rejected("clauses: the lemmas do not reach the empty clause")


def with_lemmas(clauses: Sequence[Clause], lemmas: Sequence[Lemma], budget: Budget) -> list[Clause]:
    """The clauses and then the lemmas, up to one that is empty. Each must follow from those before it."""
    known = list(clauses)
    for lemma, hints in lemmas:
        budget.check()
        if not all(type(literal) is int and literal != 0 for literal in lemma):
            raise Rejected("clauses: a literal must be a nonzero integer")
        _check_lemma(known, lemma, hints)
        known.append(tuple(lemma))
        if not lemma:
            break
    return known


def _check_lemma(known: Sequence[Clause], lemma: Clause, hints: Sequence[int]) -> None:
    """Denying the lemma must leave one literal open in each hinted clause in turn, and none in the last."""
    false = set(lemma)
    for hint in hints:
        forced = 0
        for literal in known[hint]:
            if literal not in false and literal != forced:
                if forced:
                    raise Rejected(f"clauses: clause {hint} forces nothing")
                forced = literal
        if not forced:
            return
        false.add(-forced)
    raise Rejected("clauses: the hints end without a conflict")
