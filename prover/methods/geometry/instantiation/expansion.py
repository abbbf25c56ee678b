"""Grounds the assumptions over the names in use, as far as the trail makes it worthwhile."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple, cast

from prover.base import limits
from prover.base.budget import Budget
from prover.base.errors import LimitReached
from prover.kernel.circuit import FALSE, TRUE
from prover.kernel.leaves.geometry.firstorder import Shape
from prover.kernel.leaves.geometry.instances import Grounding
from prover.methods.learning import Clause, Learner
from prover.terms.nodes import Op, Term
from prover.terms.sorts import Sort

_MOST_ATOMS = limits.CIRCUIT_GATES // 10


class Quantifier(NamedTuple):
    least: int
    sort: Sort
    bodies: list[int]  # by name


class Expansion(Learner):
    """The names of a sort are 0, 1, ..., and those that are present come first."""

    def __init__(self, assumptions: Sequence[Term], budget: Budget) -> None:
        super().__init__()
        self.ground, self.budget = Grounding(assumptions, budget), budget
        self.presence: defaultdict[Sort, list[int]] = defaultdict(list)  # the literal of each name
        self.size: defaultdict[Sort, int] = defaultdict(int)  # how many are present
        self.needs: dict[int, tuple[int, ...]] = {TRUE: ()}  # the presence of the names that an atom mentions
        self.conjuncts: dict[int, list[int]] = {}
        self.quantifiers: dict[int, Quantifier] = {}
        self.duties: list[int] = []  # the literals of the trail that propagation alone does not make good
        self._deferred: set[int] = set()  # nested quantifiers, which are expanded once they have a value
        self._counted_by: defaultdict[int, list[int]] = defaultdict(list)
        self._unmet = [abs(self.ground.root)]
        self._meet_atoms()
        self.add(Clause([self.ground.root], ("assumptions",)))

    def next_name(self, sort: Sort) -> int:
        """The literal that would make one more name present."""
        name = self.size[sort]
        if name == len(self.presence[sort]):
            present = self.ground.present(sort, name)
            self.presence[sort].append(present)
            self.needs[present] = (present,)
            for atom, quantifier in list(self.quantifiers.items()):
                if quantifier.sort == sort:
                    self._extend(atom, quantifier)
            self._meet_atoms()
        return self.presence[sort][name]

    def notice(self, literal: int) -> None:
        atom = abs(literal)
        if atom in self._deferred:
            self._deferred.remove(atom)
            self._expand(atom)
            self._meet_atoms()
        quantifier = self.quantifiers.get(atom)
        if (quantifier and (literal > 0 or quantifier.least > 1)) or (-literal in self.conjuncts):
            self.duties.append(literal)
        for counter in self._counted_by.get(literal, ()):
            if counter not in self.true:
                self._count(counter)

    def retreated(self) -> None:
        while self.duties and self.duties[-1] not in self.true:
            self.duties.pop()
        for sort, presence in self.presence.items():
            while self.size[sort] and presence[self.size[sort] - 1] not in self.true:
                self.size[sort] -= 1

    def _meet_atoms(self) -> None:
        while self._unmet:
            atom = self._unmet.pop()
            if atom in self.needs:
                continue
            self.budget.check(0)  # `run` charges the work
            self.work += 25
            if len(self.needs) > _MOST_ATOMS:
                raise LimitReached(f"the search is beyond the limit of {_MOST_ATOMS:,} instances")
            shape, names = self.ground.atoms[atom]
            shape = cast(Shape, shape)
            self.needs[atom] = tuple([self.presence[sort][name] for sort, name in zip(shape.sorts, names, strict=True)])
            if shape.op is Op.AND:
                conjuncts = self.conjuncts[atom] = self.ground.conjuncts(atom)
                self._unmet += map(abs, conjuncts)
                for place, conjunct in enumerate(conjuncts):
                    self._state([-atom, conjunct], ("conjunct", atom, place))
                self._state([atom, *(-conjunct for conjunct in conjuncts)], ("conjunction", atom))
            elif shape.op is Op.COUNT and shape.depth == 1:
                self._expand(atom)
            elif shape.op is Op.COUNT:
                self._deferred.add(atom)

    def _expand(self, atom: int) -> None:
        shape = self.ground.shape(atom, Op.COUNT)
        self.quantifiers[atom] = Quantifier(shape.least, shape.over, [])
        if shape.least > 1:
            self._counted_by[-atom].append(atom)
        self._extend(atom, self.quantifiers[atom])

    def _extend(self, atom: int, quantifier: Quantifier) -> None:
        presence = self.presence[quantifier.sort]
        for name in range(len(quantifier.bodies), len(presence)):
            body = self.ground.body(atom, name)
            quantifier.bodies.append(body)
            self._unmet.append(abs(body))
            if quantifier.least == 1:
                self._state([atom, -presence[name], -body], ("instance", atom, [name]))
            else:
                self._counted_by[body].append(atom)
                self._counted_by[presence[name]].append(atom)

    def _state(self, literals: list[int], step: tuple[object, ...]) -> None:
        if TRUE not in literals:
            self.add(Clause(dict.fromkeys(literal for literal in literals if literal != FALSE), step))

    def _count(self, atom: int) -> None:
        """Propagate "at least k" for k above 1. Its clauses are too many to state beforehand."""
        least, sort, bodies = self.quantifiers[atom]
        true, presence = self.true, self.presence[sort]
        self.work += 3
        having = [name for name in range(self.size[sort]) if bodies[name] in true]
        if len(having) >= least:
            names = [having[:least]]
        elif len(having) == least - 1 and -atom in true:
            undecided = (name for name in range(self.size[sort]) if -bodies[name] not in true and name not in having)
            names = [[*having, name] for name in undecided]
        else:
            return
        for some in names:
            literals = dict.fromkeys([atom, *(-presence[name] for name in some), *(-bodies[name] for name in some)])
            forced = atom if len(having) >= least else -bodies[some[-1]]
            self.enforce(Clause(literals, ("instance", atom, some)), forced)
