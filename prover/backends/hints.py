"""Turns a solver's log of learned clauses into lemmas with hints, keeping only those that the refutation needs.

Backward checking, with the clauses already known to be needed tried first (Heule, Hunt and Wetzler, Trimming while
checking clausal proofs, 2013).
"""

from collections.abc import Iterable, Sequence

from prover.base.budget import Budget
from prover.base.errors import GaveUp

Step = tuple[bool, Sequence[int]]  # a clause, and whether it was learned or forgotten


def with_hints(clauses: Sequence[Sequence[int]], steps: Iterable[Step], budget: Budget) -> list[list[list[int]]]:
    """
    >>> with_hints([[1, 2], [1, -2], [-1, 2], [-1, -2]], [(True, [1])], Budget())
    [[[1], [0, 1]], [[], [4, 2, 3]]]
    """
    known = [list(dict.fromkeys(clause)) for clause in clauses]
    events: list[tuple[bool, int]] = []
    alive: dict[frozenset[int], list[int]] = {}
    for learned, clause in steps:
        key = frozenset(clause)
        if learned and key:
            alive.setdefault(key, []).append(len(known))
            events.append((True, len(known)))
            known.append(list(key))
        elif len(key) > 2 and alive.get(key):
            events.append((False, alive[key].pop()))
    state = _Propagation(known)
    forgotten = {at for learned, at in events if not learned}
    for at in range(len(known)):
        if at not in forgotten:
            state.attach(at)
    lemmas = {len(known): state.hints_for([], len(known), forgotten)}
    for learned, at in reversed(events):
        if not learned:
            forgotten.remove(at)
            state.attach(at)
            continue
        state.detach(at)
        if state.needed[at]:
            budget.check()
            lemmas[at] = state.hints_for(known[at], at, forgotten)
    position = {at: len(clauses) + rank for rank, at in enumerate(sorted(lemmas))}
    known.append([])
    return [[known[at], [position.get(hint, hint) for hint in lemmas[at]]] for at in sorted(lemmas)]


class _Propagation:
    """Unit propagation with two watched literals a clause. Lists are indexed by literal, negative ones from the end."""

    def __init__(self, clauses: list[list[int]]) -> None:
        size = 2 * max((abs(literal) for clause in clauses for literal in clause), default=0) + 1
        self.clauses, self.needed = clauses, [False] * len(clauses)
        self._true = [False] * size
        self._reason = [-1] * size
        self._watches: tuple[list[list[int]], ...] = ([[] for _ in range(size)], [[] for _ in range(size)])
        self._units: dict[int, None] = {}
        self._trail: list[int] = []
        self._settled = False  # whether the trail holds all that the units force
        self._conflict = -1

    def attach(self, at: int) -> None:
        clause = self.clauses[at]
        if len(clause) < 2:
            self._units[at] = None
            self._reset()
            return
        true = self._true
        if true[-clause[0]] or true[-clause[1]]:
            clause.sort(key=lambda literal: true[-literal])
            if true[-clause[1]] and not any(true[literal] for literal in clause):
                self._reset()
        for literal in clause[:2]:
            self._watches[self.needed[at]][literal].append(at)

    def detach(self, at: int) -> None:
        clause = self.clauses[at]
        if len(clause) < 2:
            del self._units[at]
        else:
            for literal in clause[:2]:
                self._watches[self.needed[at]][literal].remove(at)
        if self._conflict >= 0 or any(self._true[literal] and self._reason[literal] == at for literal in clause):
            self._reset()

    def hints_for(self, lemma: Sequence[int], at: int, forgotten: set[int]) -> list[int]:
        try:
            return self._hints(lemma)
        except GaveUp:
            # A solver may go on using a clause that its log says it has forgotten.
            for other in [other for other in forgotten if other < at]:
                self.attach(other)
            try:
                return self._hints(lemma)
            finally:
                for other in [other for other in forgotten if other < at]:
                    self.detach(other)

    def _hints(self, lemma: Sequence[int]) -> list[int]:
        true, reason, trail = self._true, self._reason, self._trail
        if not self._settled:
            self._conflict, self._settled = self._settle(), True
        start, conflict = len(trail), self._conflict
        if satisfied := [literal for literal in lemma if true[literal]]:
            conflict = reason[min(satisfied, key=trail.index)]
        if conflict < 0:
            for literal in lemma:
                if not true[-literal]:
                    true[-literal], reason[-literal] = True, -1
                    trail.append(-literal)
            conflict = self._propagate(start)
        hints = self._explain(conflict, lemma) if conflict >= 0 else []
        self._undo(start)
        if not hints:
            raise GaveUp("a learned clause does not follow by unit propagation")
        for hint in hints:
            if not self.needed[hint]:
                for literal in self.clauses[hint][:2] if len(self.clauses[hint]) > 1 else ():
                    self._watches[False][literal].remove(hint)
                    self._watches[True][literal].append(hint)
                self.needed[hint] = True
        return hints

    def _explain(self, conflict: int, lemma: Sequence[int]) -> list[int]:
        given, hints = set(lemma), [conflict]
        open_literals = set(self.clauses[conflict]) - given
        for literal in reversed(self._trail):
            if not open_literals:
                break
            if -literal in open_literals:
                hints.append(self._reason[literal])
                open_literals.update(self.clauses[hints[-1]])
                open_literals -= given
                open_literals.difference_update((literal, -literal))
        return hints[::-1]

    def _settle(self) -> int:
        for at in self._units:
            clause = self.clauses[at]
            if not clause or self._true[-clause[0]]:
                return at
            if not self._true[clause[0]]:
                self._true[clause[0]], self._reason[clause[0]] = True, at
                self._trail.append(clause[0])
        return self._propagate(0)

    def _propagate(self, start: int) -> int:
        """The position of a clause that became false, or -1."""
        true, reason, trail, clauses = self._true, self._reason, self._trail, self.clauses
        heads = [start, start]
        while heads[False] < len(trail):
            core = heads[True] < len(trail)
            watches, false = self._watches[core], -trail[heads[core]]
            heads[core] += 1
            watching, staying = iter(watches[false]), []
            for at in watching:
                clause = clauses[at]
                other = clause[0]
                if other == false:
                    other = clause[0] = clause[1]
                    clause[1] = false
                if true[other]:
                    staying.append(at)
                    continue
                for position in range(2, len(clause)):
                    if not true[-clause[position]]:
                        clause[1], clause[position] = clause[position], false
                        watches[clause[1]].append(at)
                        break
                else:
                    staying.append(at)
                    if true[-other]:
                        watches[false] = [*staying, *watching]
                        return at
                    true[other], reason[other] = True, at
                    trail.append(other)
            watches[false] = staying
        return -1

    def _reset(self) -> None:
        self._undo(0)
        self._settled, self._conflict = False, -1

    def _undo(self, length: int) -> None:
        for literal in self._trail[length:]:
            self._true[literal] = False
        del self._trail[length:]
