"""Decides a statement that may use earlier ones: a direct attempt, then its lemmas, then all methods with them."""

from collections.abc import Sequence
from dataclasses import replace

from prover.base.budget import GROWTH, SECOND, Budget
from prover.base.errors import GaveUp
from prover.deciding.pipeline import decide
from prover.deciding.result import Result
from prover.kernel.evidence import Evidence
from prover.methods import Method
from prover.methods.planning import plan
from prover.terms.statement import Lemma, Statement

_WITH_LEMMAS = Method("lemmas", "prover.methods.general", 5 * SECOND, isolated=True, uses_lemmas=True)
_MOST_IN_A_ROUND = 5 * SECOND  # for a method that would otherwise keep the others from their turn
_MOST_REMEMBERED = 1000
_WITHOUT_LEMMAS = ("game", "structure")


class Proofs:
    """What became of earlier statements, by their sources: the checked evidence of a proof, or else None."""

    def __init__(self) -> None:
        self._evidence: dict[str, Evidence | None] = {}

    def remember(self, statement: Statement, result: Result) -> None:
        self._evidence[statement.source] = result._evidence if result.verdict == "proved" else None
        if len(self._evidence) > _MOST_REMEMBERED:
            del self._evidence[next(iter(self._evidence))]

    def has(self, lemma: Lemma) -> bool:
        return lemma.statement.source in self._evidence

    def of(self, lemma: Lemma) -> Evidence | None:
        return self._evidence.get(lemma.statement.source)

    def given_to(self, statement: Statement) -> Statement:
        """With only those of its lemmas that fit it and are proved."""
        usable = (lemma for lemma in statement.lemmas if _fits(lemma, statement) and self.of(lemma))
        return replace(statement, lemmas=tuple(lemma._replace(evidence=self.of(lemma)) for lemma in usable))


def decide_with_lemmas(
    statement: Statement, budget: Budget, strict: bool = False, proofs: Proofs | None = None
) -> Result:
    proofs = proofs or Proofs()
    result = _decide(statement, budget, strict, proofs)
    for lemma in statement.lemmas:
        if lemma.is_named and not _fits(lemma, statement):
            result.notes.append(f"`{lemma.name}` was not used: lemmas do not apply to games or to one structure.")
        elif lemma.is_named and proofs.has(lemma) and proofs.of(lemma) is None:
            result.notes.append(f"`{lemma.name}` was not used, since it was not proved and checked.")
    return result


def _decide(statement: Statement, budget: Budget, strict: bool, proofs: Proofs) -> Result:
    lemmas = [lemma for lemma in statement.lemmas if _fits(lemma, statement)]
    if all(proofs.has(lemma) and proofs.of(lemma) is None for lemma in lemmas):
        return decide(statement, budget, strict=strict)
    try:
        methods = [step._replace(work=min(step.work, _MOST_IN_A_ROUND)) for step in plan(statement, "auto", budget)]
    except GaveUp:
        return decide(statement, budget, strict=strict)
    first, later = _before_and_after(methods, lemmas[0].is_named)
    direct = decide(statement, budget.sparing(0.5), strict=strict, methods=first)
    if direct.checked or not budget.remaining():
        return direct
    _prove(lemmas, budget, proofs)
    if (helped := proofs.given_to(statement)).lemmas:
        statement, later = helped, [_WITH_LEMMAS, *later]
    result = decide(statement, budget, strict=strict, methods=later)
    return direct if result.verdict == "unknown" != direct.verdict else result


def _before_and_after(methods: Sequence[Method], are_named: bool) -> tuple[list[Method], list[Method]]:
    """Before lemmas that were named, only the quick looks have a turn. Before others, every method has one."""
    lasting = [step for step in methods if not step.once]
    if are_named:
        return [step._replace(once=True) for step in methods if step.once or step.name == "table"], lasting
    return [step._replace(once=True) for step in methods], [step._replace(work=step.work * GROWTH) for step in lasting]


def _prove(lemmas: Sequence[Lemma], budget: Budget, proofs: Proofs) -> None:
    """Decide those that are new, and those that they name. Each has half of the time that is left."""
    new: dict[str, Lemma] = {}
    pending = list(lemmas)
    for lemma in pending:
        if not proofs.has(lemma) and lemma.statement.source not in new:
            new[lemma.statement.source] = lemma
            pending += [other for other in lemma.statement.lemmas if other.is_named]
    for source in sorted(new, key=len):  # a source holds those of its lemmas, so they come first
        if budget.remaining() and not proofs.has(lemma := new[source]):
            proofs.remember(lemma.statement, _decide(lemma.statement, budget.sparing(0.5), True, proofs))


def _fits(lemma: Lemma, statement: Statement) -> bool:
    return lemma.statement.subject not in _WITHOUT_LEMMAS and statement.subject not in _WITHOUT_LEMMAS
