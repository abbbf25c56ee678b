"""Finds the hints with which the kernel refutes some clauses."""

from collections.abc import Sequence

from prover.base.budget import Budget
from prover.base.lazy import lazily
from prover.kernel.proof import Hints
from prover.methods.learning import Clause, Learner

_sat = lazily("prover.backends.sat")

_MOST_WORK = 40_000  # beyond this, starting Z3 and reading its log is quicker


def hints_for(clauses: Sequence[Sequence[int]], budget: Budget) -> Hints:
    """The clauses must have no model.

    >>> hints_for([[2, 3], [-2], [-3]], Budget())
    (((), (1, 2, 0)),)
    """
    if (empty := _empty_clause(clauses, budget)) is not None:
        return _derivation(empty, clauses)
    refutation = _sat.solve(clauses, budget)
    if not isinstance(refutation, _sat.Refutation):
        raise RuntimeError("a line of a proof does not follow by logic")
    return tuple((tuple(clause), tuple(causes)) for clause, causes in refutation.lemmas)


def _empty_clause(clauses: Sequence[Sequence[int]], budget: Budget) -> Clause | None:
    learner = Learner()
    for place, clause in enumerate(clauses):
        learner.add(Clause(dict.fromkeys(clause), ("given", place)))
    wires = sorted({abs(literal) for clause in clauses for literal in clause})
    while learner.work < _MOST_WORK:
        budget.check()
        learner.propagate()
        if learner.conflict is not None:
            if not (learned := learner.learn(learner.conflict)):
                return learned
            continue
        undecided = [wire for wire in wires if wire not in learner.true and -wire not in learner.true]
        if not undecided:
            break
        learner.work += len(wires) // 4
        learner.decide(max(undecided, key=learner.activity.__getitem__))
    return None


def _derivation(empty: Clause, clauses: Sequence[Sequence[int]]) -> Hints:
    places: dict[int, int] = {}  # by the identity of each clause
    hints: list[tuple[tuple[int, ...], tuple[int, ...]]] = []
    pending = [empty]
    while pending:
        clause = pending.pop()
        if id(clause) in places:
            continue
        if waiting := [premise for premise in clause.premises if id(premise) not in places]:
            pending += [clause, *waiting]
        elif clause.premises:
            places[id(clause)] = len(clauses) + len(hints)
            hints.append((tuple(clause), tuple(places[id(premise)] for premise in clause.premises)))
        else:
            places[id(clause)] = clause.step[1] if clause.step[0] == "given" else clauses.index(clause)
    return tuple(hints)
