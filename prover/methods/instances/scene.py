"""One model of the facts so far, and the part of it that matters."""

from collections.abc import Hashable
from fractions import Fraction

from prover.backends.circuit_solver import Model
from prover.methods.instances.citations import Citation
from prover.methods.instances.ground import Ground, reasons
from prover.methods.instances.shapes import closed, components
from prover.methods.instances.theorems import known
from prover.methods.instances.unknowns import is_arithmetic
from prover.terms.nodes import Op, Term, equal
from prover.terms.sorts import NUMBER, PROPOSITION

_NEW_FACTS_A_SCENE = 150


class History:
    """The depth of each atom and term: how many invented terms lead to it. Shallow facts are cited first."""

    def __init__(self, ground: Ground) -> None:
        self.ground = ground
        self.stated = dict.fromkeys(closed(ground.goal))
        self.depth = dict.fromkeys([*self.stated, *ground.atoms.values()], 0)
        self.limit = 0
        self._inside: dict[Term, list[Term]] = {}

    def inside(self, atom: Term) -> list[Term]:
        if atom not in self._inside:
            self._inside[atom] = closed(atom)
            for term in self._inside[atom]:
                self.depth.setdefault(term, self.depth[atom] + (1 if _is_invented(term) else 0))
        return self._inside[atom]


def _is_invented(term: Term) -> bool:
    """Whether general facts can make ever more terms like it, such as `n + 1` or `f(x)`."""
    if term.sort == NUMBER:
        return term.op is not Op.CARD
    return term.op is Op.APPLY and term.sort != PROPOSITION and not term.sort.is_set


class Scene:
    """`atoms` are those on which the falsity of the goal rests, through the facts that `need` has been asked for."""

    def __init__(self, history: History, model: Model) -> None:
        self.history, self.ground, self.model = history, history.ground, model
        self.atoms: dict[Term, bool] = {}
        self.terms = dict.fromkeys(history.stated)  # the closed terms of the goal and of those atoms
        self.cited = 0  # new facts, which the model may break
        self.withheld = False  # some fact was too deep
        self._done: set[Hashable] = set()
        self._seen: set[int] = set()
        self._values: dict[Term, int | Fraction] = {}
        self._follow(self.ground.denial)
        self._new: set[Citation] = set()

    def first_time(self, *task: Hashable) -> bool:
        is_new = task not in self._done
        self._done.add(task)
        return is_new

    def allows(self, depth: int) -> bool:
        self.withheld |= depth > self.history.limit
        return depth <= self.history.limit and self.cited < _NEW_FACTS_A_SCENE

    def need(self, depth: int, citation: Citation, is_bookkeeping: bool = False) -> bool:
        """Cite the fact, if it is new. Otherwise follow it, and return True: the model meets it.

        The numbers that mere bookkeeping brings in call for no facts of their own.
        """
        ground = self.ground
        ground.budget.check(2)
        if citation in ground.literals and citation not in self._new:
            self._follow(ground.literals[citation], is_bookkeeping)
            return True
        if citation not in self._new and self.allows(depth):
            for wire in ground.cite(citation):
                self.history.depth.setdefault(ground.atoms[wire], depth)
            ground.solver.require(ground.literals[citation])
            self._new.add(citation)
            self.cited += 1
        return False

    def use(self, depth: int, name: str, /, is_bookkeeping: bool = False, **values: Term) -> bool:
        """`need` an entry of the library, at these values of its variables."""
        return name not in self.ground.setting.barred and self.need(depth, known(name).at(**values), is_bookkeeping)

    def use_about(self, depth: int, name: str, term: Term, is_bookkeeping: bool = False) -> bool:
        """`need` an entry of the library, if a part of it has the form of this term."""
        use = None if name in self.ground.setting.barred else known(name).about(term)
        return use is not None and self.need(depth, use, is_bookkeeping)

    def meet(self, root: Term, depth: int) -> None:
        """Bring a term into play."""
        for term in closed(root):
            self.history.depth.setdefault(term, depth)
            self.terms[term] = None

    def number(self, term: Term) -> int | Fraction:
        return self.ground.value(self.model, term, self._values)

    def may_be_equal(self, one: Term, other: Term) -> bool:
        """Numbers and elements are as the model says. Sets may be equal until a member tells them apart."""
        if one is other or one.sort.is_set:
            return True
        if one.sort == NUMBER:
            return self.number(one) == self.number(other)
        if one.sort.kind == "pair":
            return all(map(self.may_be_equal, components(one), components(other)))
        return self.atoms.get(equal(one, other)) or self.atoms.get(equal(other, one), False)

    def _follow(self, literal: int, is_bookkeeping: bool = False) -> None:
        for wire in reasons(self.ground.circuit, self.model, [literal], self._seen):
            if atom := self.ground.atoms.get(wire):
                self.atoms[atom] = wire in self.model.true_wires
                inside = self.history.inside(atom)
                self.terms.update(dict.fromkeys(() if is_bookkeeping and is_arithmetic(atom) else inside))
