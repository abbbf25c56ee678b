"""Unit propagation and conflict-driven learning (Marques-Silva and Sakallah, 1999), on clauses that arrive at any time.

Every clause remembers the step of `kernel.instances` that justifies it.
"""

from bisect import insort
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, cast

from prover.kernel.circuit import TRUE


class Clause(list[int]):
    """`step` is the rule's name and its arguments. `premises` come in the order in which they propagate."""

    __slots__ = ("premises", "step")

    def __init__(self, literals: Iterable[int], step: tuple[Any, ...], premises: Sequence["Clause"] = ()) -> None:
        super().__init__(literals)
        self.step, self.premises = step, premises


class Learner:
    """A trail of literals. A subclass adds clauses when it is told of a literal through `notice`."""

    def __init__(self) -> None:
        self.true: set[int] = set()
        self.trail: list[int] = []
        self.starts: list[int] = []  # where the literals of each decision begin
        self.level: dict[int, int] = {}  # this and the next two are by true literal
        self.position: dict[int, int] = {}
        self.reason: dict[int, Clause | None] = {}
        self.conflict: Clause | None = None
        self.activity: defaultdict[int, float] = defaultdict(float)
        self.work = 0
        self._bump = 1.0
        self._watchers: defaultdict[int, list[Clause]] = defaultdict(list)  # by the literal that falsifies the watch
        self._late: list[tuple[int, Clause]] = []  # clauses that were unit below the level at which they acted
        self._head = 0
        self.assign(TRUE, Clause([TRUE], ("truth",)))

    def notice(self, literal: int) -> None:
        """Called once for each literal that becomes true."""

    def decide(self, literal: int) -> None:
        self.starts.append(len(self.trail))
        self.assign(literal, None)

    def assign(self, literal: int, reason: Clause | None) -> None:
        if not self.starts and reason is not None and len(reason) > 1:
            units = [self._reason_of(-other) for other in reason if other != literal]
            reason = Clause([literal], ("lemma",), [*units, reason])
        self.true.add(literal)
        self.level[literal], self.position[literal], self.reason[literal] = len(self.starts), len(self.trail), reason
        self.trail.append(literal)

    def add(self, clause: Clause) -> None:
        true = self.true
        if len(clause) > 1 and -clause[0] not in true and -clause[1] not in true:
            self._watchers[-clause[0]].append(clause)
            self._watchers[-clause[1]].append(clause)
            return
        clause.sort(key=lambda literal: -self.position[-literal] if -literal in true else -len(self.trail))
        if len(clause) > 1 and -clause[1] not in true:
            self.add(clause)
        elif len(clause) > 1 and -clause[0] not in true and self.level[-clause[1]] >= self._level_of(clause[0]):
            self._watchers[-clause[0]].append(clause)
            self._watchers[-clause[1]].append(clause)
            self.enforce(clause, clause[0])
        else:
            self._late.append((len(self.starts), clause))
            self.enforce(clause, clause[0] if clause else -TRUE)

    def enforce(self, clause: Clause, literal: int) -> None:
        """All the other literals of the clause are false."""
        if -literal in self.true:
            self.conflict = clause if self.conflict is None else self.conflict
        elif literal not in self.true:
            self.assign(literal, clause)

    def propagate(self) -> None:
        true, trail, watchers = self.true, self.trail, self._watchers
        while self.conflict is None and self._head < len(trail):
            literal = trail[self._head]
            self._head += 1
            watching, watchers[literal] = watchers[literal], []
            keep = watchers[literal].append
            self.work += 2 + len(watching)
            for clause in watching:
                other = clause[0]
                if other == -literal:
                    other = clause[0] = clause[1]
                    clause[1] = -literal
                if other in true or self.conflict is not None:
                    keep(clause)
                    continue
                for place in range(2, len(clause)):
                    if -clause[place] not in true:
                        clause[1], clause[place] = clause[place], -literal
                        watchers[-clause[1]].append(clause)
                        break
                else:
                    keep(clause)
                    self.enforce(clause, other)
            self.notice(literal)

    def backtrack(self, level: int) -> None:
        if level >= len(self.starts):
            return
        start = self.starts[level]
        self.true.difference_update(self.trail[start:])
        del self.trail[start:], self.starts[level:]
        self._head, self.conflict = min(self._head, start), None
        again = []
        while self._late and self._late[-1][0] > level:
            again.append(self._late.pop()[1])
        self.work += len(again)
        self.retreated()
        for clause in reversed(again):
            self.add(clause)

    def retreated(self) -> None:
        """Called when the trail has been cut."""

    def learn(self, conflict: Clause) -> Clause:
        """Resolve the conflict down to its first unique implication point, go back, and add that clause."""
        top = max((self.level[-literal] for literal in conflict), default=0)
        clause = self.resolve(conflict, lambda literal: self.level[literal] == top, spare_last=True)
        for literal in clause:
            self.activity[abs(literal)] += self._bump
        self._bump *= 1.05
        if self._bump > 1e100:
            self.activity = defaultdict(float, {atom: score / self._bump for atom, score in self.activity.items()})
            self._bump = 1.0
        if clause:
            self.backtrack([0, *sorted(self.level[-literal] for literal in clause)][-2])
            self.add(clause)
        return clause

    def resolve(self, conflict: Clause, unwanted: Callable[[int], bool], spare_last: bool = False) -> Clause:
        """A false lemma, in which each unwanted true literal is replaced by its causes. A decision has none."""
        seen: set[int] = set()
        kept: list[int] = []
        used: list[int] = []
        waiting: list[int] = []
        causes: Sequence[int] = conflict
        while True:
            for cause in causes:
                if -cause not in seen and -cause in self.true:
                    seen.add(-cause)
                    if not self.level[-cause]:
                        used.append(-cause)
                    elif unwanted(-cause) and self.reason[-cause] is not None:
                        insort(waiting, self.position[-cause])
                    else:
                        kept.append(-cause)
            if not waiting or (spare_last and len(waiting) == 1 and not any(map(unwanted, kept))):
                break
            used.append(self.trail[waiting.pop()])
            self.activity[abs(used[-1])] += self._bump
            causes = self._reason_of(used[-1])
        literals = [self.trail[position] for position in waiting]
        for literal in kept:
            reason = self.reason[literal]
            implied = reason is not None and all(-cause in seen for cause in reason if cause != literal)
            (used if implied else literals).append(literal)
        self.work += 5 * len(seen)
        premises = [self._reason_of(literal) for literal in sorted(used, key=self.position.__getitem__)]
        return Clause([-literal for literal in literals], ("lemma",), [*premises, conflict])

    def _level_of(self, literal: int) -> int:
        return self.level[literal] if literal in self.true else len(self.starts)

    def _reason_of(self, literal: int) -> Clause:
        return cast(Clause, self.reason[literal])
