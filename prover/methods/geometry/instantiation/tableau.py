"""Builds a model one thing at a time, and learns from each failure, until there is a model or a refutation.

An existential formula is met by a thing already named or by a new one, as in the EP tableaux of Bry and Torge (1998).
When a new witness leads to a conflict, the lemma says that one of the old names must serve.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from prover.base.budget import Budget
from prover.kernel.circuit import FALSE
from prover.methods.geometry.instantiation.expansion import Expansion
from prover.methods.learning import Clause
from prover.terms.nodes import Term

_STEPS_A_UNIT = 5


class Style(NamedTuple):
    thrifty: bool  # try the old names before a new one
    probing: bool  # before growing, look for a new witness that fails at once
    active: bool  # prefer formulas from recent conflicts to old formulas
    restart: int = 0


class Duty(NamedTuple):
    literal: int
    options: list[int]  # open literals, any of which would help
    may_grow: bool  # a new name might help too


class Tableau(Expansion):
    def __init__(self, assumptions: Sequence[Term], style: Style, budget: Budget) -> None:
        super().__init__(assumptions, budget)
        self.style = style
        self.refutation: Clause | None = None
        self.has_model = False
        self._excuse: dict[int, tuple[int, ...]] = {}  # literals that met a duty when it was last looked at
        self._closures: defaultdict[int, list[Clause]] = defaultdict(list)  # the witness lemmas of each atom
        self._namings: dict[int, int] = {}  # by level: the atom whose witness that level's decision names
        self._conflicts = 0
        self._patience = style.restart

    def run(self, work: int) -> bool:
        """Go on for about so much work. Return whether there is a refutation or a model."""
        until, charged = self.work + work, self.work
        while self.work < until and self.refutation is None and not self.has_model:
            self.budget.check((self.work - charged) / _STEPS_A_UNIT)
            charged = self.work
            self.propagate()
            if self.conflict is not None:
                self._conflicts += 1
                lemma = self.learn(self.conflict)
                self.refutation = None if lemma else lemma
            elif len(self.starts) in self._namings and self._suppose(self._namings[len(self.starts)]):
                pass
            elif self._patience and self._conflicts > self._patience:
                self._conflicts, self._patience = 0, int(self._patience * 1.3)
                self.backtrack(0)
            else:
                self._choose()
        return self.refutation is not None or self.has_model

    def retreated(self) -> None:
        super().retreated()
        while self._namings and next(reversed(self._namings)) > len(self.starts):
            self._namings.popitem()

    def _choose(self) -> None:
        duties = [duty for literal in self.duties if (duty := self._duty(literal))]
        self.work += len(self.duties) // 4
        if not duties:
            self.has_model = True
            return
        duty = min(duties, key=self._urgency)
        if duty.options and (self.style.thrifty or not duty.may_grow):
            self.decide(max(duty.options, key=lambda literal: self.activity[abs(literal)]))
            return
        if self.style.probing and self._probe(
            [each.literal for each in sorted(duties, key=self._urgency) if each.may_grow]
        ):
            return
        self._name(duty.literal)

    def _probe(self, atoms: list[int]) -> bool:
        """Try one new name as the witness of many duties at once. True if that has moved the search on."""
        level = len(self.starts)
        for sort in list(self.presence):
            some = [atom for atom in atoms if self.quantifiers[atom].sort == sort]
            if not some:
                continue
            self._name(some[0])
            self.propagate()
            if self.conflict is not None or len(self.starts) != level + 1:
                return True
            for atom in some:
                self._namings[level + 1] = atom
                body = self.quantifiers[atom].bodies[self.size[sort] - 1]
                if -body in self.true:
                    return True
                if body not in self.true:
                    self.decide(body)
                    self.propagate()
                    if self.conflict is not None:
                        return True
                    self.backtrack(level + 1)
                    self.propagate()
                    if self.conflict is not None:
                        return True
            self.backtrack(level)
            self.propagate()
            if self.conflict is not None:
                return True
        return False

    def _urgency(self, duty: Duty) -> tuple[float, ...]:
        atom = abs(duty.literal)
        quantifier = self.quantifiers.get(atom)
        age = max([self.position[present] for present in self.needs[atom]], default=0)
        rank = 1
        if quantifier and duty.literal < 0:
            rank = 3
        elif quantifier and not duty.may_grow:
            return (0, len(duty.options), age)
        elif quantifier and quantifier.least > 1 and not self.needs[atom] and self.starts:
            rank = 2 if sum(self.size.values()) < 1000 else 1
        if self.style.active:
            return (rank, -self.activity[atom], age)
        return (rank, age)

    def _duty(self, literal: int) -> Duty | None:
        true = self.true
        if literal in self._excuse and true.issuperset(self._excuse[literal]):
            return None
        if not true.issuperset(self.needs[abs(literal)]):
            return None
        self.work += 3
        if -literal in self.conjuncts:
            options = [-conjunct for conjunct in self.conjuncts[-literal] if conjunct not in true]
            if met := true.intersection(options):
                self._excuse[literal] = (met.pop(),)
                return None
            return Duty(literal, options, False)
        least, sort, bodies = self.quantifiers[abs(literal)]
        bodies = bodies[: self.size[sort]]
        options = [body for body in bodies if body not in true and -body not in true]
        if literal < 0:
            return Duty(literal, [-body for body in options], False) if options else None
        having = [name for name, body in enumerate(bodies) if body in true][:least]
        if len(having) == least:
            self._excuse[literal] = (self.presence[sort][having[-1]], *(bodies[name] for name in having))
            return None
        for closure in reversed(self._closures.get(literal, ())):
            left = [each for each in closure if -each not in true]
            if left and all(each in options for each in left):
                return Duty(literal, left, False)
        return Duty(literal, options, True)

    def _name(self, atom: int) -> None:
        sort = self.quantifiers[atom].sort
        present = self.next_name(sort)
        self.propagate()
        if self.conflict is not None:
            return
        if -present in self.true:
            self._close(atom, -present, named=False)
        else:
            self.size[sort] += 1
            self.decide(present)
            self._namings[len(self.starts)] = atom

    def _suppose(self, atom: int) -> bool:
        _, sort, bodies = self.quantifiers[atom]
        body = bodies[self.size[sort] - 1]
        if -body in self.true:
            self._close(atom, -body, named=True)
        elif body in self.true:
            return False
        else:
            self.decide(body)
        return True

    def _close(self, atom: int, obstacle: int, named: bool) -> None:
        """The obstacle shows that no new thing is a witness. Learn that, in terms of the old names alone."""
        least, sort, bodies = self.quantifiers[atom]
        level = len(self.starts) - named
        name = self.size[sort] - named
        new = self.presence[sort][name]

        def is_new(literal: int) -> bool:
            needs = self.needs[abs(literal)]
            return self.level[literal] > level or new in needs or not self.true.issuperset(needs)

        lemma = self.resolve(Clause([-obstacle], ("supposition",)), is_new)
        literals = [*(literal for literal in lemma if literal != -new), -atom]
        self.backtrack(level)
        taken = sorted(
            self.ground.names(literals, sort),
            key=lambda old: (bodies[old] not in self.true, -bodies[old] in self.true, old),
        )
        spared = taken[: least - 1]
        literals += [bodies[old] for old in taken[least - 1 :] if bodies[old] != FALSE]
        closure = Clause(dict.fromkeys(literals), ("witness", atom, name, spared), lemma.premises[:-1])
        self._closures[atom].append(closure)
        self.add(closure)
