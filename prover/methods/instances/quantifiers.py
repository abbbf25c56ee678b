"""Witnesses for the quantifiers that promise one, and instances of the others."""

from collections.abc import Iterator
from itertools import count, product

from prover.methods.instances.citations import Instance, Witness, guards
from prover.methods.instances.numbers.questions import is_over_numbers
from prover.methods.instances.numbers.values import Values
from prover.methods.instances.scene import History, Scene
from prover.terms.nodes import Op, Term, applied, make, truth, var
from prover.terms.sorts import ELEMENT, INDEX, NUMBER, PROPOSITION, Sort, map_of
from prover.terms.walk import free_variables, fresh_name, names_in, subterms

_LETTERS = {ELEMENT: "xyzwv", INDEX: "kjlm", NUMBER: "kjlm", PROPOSITION: "stv"}


class Quantifiers:
    def __init__(self, history: History, chases_numbers: bool) -> None:
        self._history, self._chases_numbers = history, chases_numbers
        self.witnesses: dict[int, Term] = {}  # by the number of the quantifier
        self._numbers = Values(history.ground)

    def examine(self, scene: Scene) -> list[Term]:
        """Returns the quantifiers that the model takes for general facts."""
        depth, extent = self._history.depth, len(scene.atoms)
        general = []
        for atom in [atom for atom in scene.atoms if atom.op in (Op.FORALL, Op.EXISTS)]:
            if atom.args[0].sort == NUMBER and guards(atom) and not self._chases_numbers:
                continue
            if scene.atoms[atom] == (atom.op is Op.FORALL):
                general.append(atom)
            elif scene.first_time("witness", atom):
                self._name_witness(scene, atom)
        candidates: dict[Sort, dict[Term, int]] = {}
        over_numbers = list(filter(is_over_numbers, general))
        for atom in general:
            sort = atom.args[0].sort
            if sort not in candidates and not is_over_numbers(atom):
                candidates[sort] = self._candidates(scene, sort)
            values = candidates[sort] if sort in candidates else self._numbers.matching(scene, atom, over_numbers)
            for value, its_depth in values.items():
                if scene.first_time("instance", atom, value):
                    scene.need(max(1, depth[atom], its_depth), Instance(atom, value))
        for atom in over_numbers if len(scene.atoms) == extent else ():  # a guess needs all of the scene
            if scene.first_time("breaking", atom):
                for value, its_depth in self._numbers.breaking(scene, atom, depth[atom]):
                    scene.need(its_depth, Instance(atom, value))
        return general

    def _name_witness(self, scene: Scene, atom: Term) -> None:
        depth, number = self._history.depth[atom], scene.ground.skeleton.number(atom)
        if depth > 0:  # the goal's own witnesses are as good as its free names
            depth += 1
        if number not in self.witnesses:
            if not scene.allows(depth):
                return
            self.witnesses[number] = new_name(atom.args[0].sort, scene.ground.setting.names)
            self._history.depth.update(dict.fromkeys(subterms(self.witnesses[number]), depth))
        if scene.need(depth, Witness(atom, self.witnesses[number])):
            scene.meet(self.witnesses[number], depth)

    def _candidates(self, scene: Scene, sort: Sort) -> dict[Term, int]:
        """The values at which to use a general fact, each with its depth."""
        if sort == PROPOSITION:
            return dict.fromkeys(map(truth, (False, True)), 0)
        found = {term: self._history.depth[term] for term in scene.terms if term.sort == sort}
        if sort.kind == "pair":
            for parts in product(*(self._candidates(scene, part).items() for part in sort.parts)):
                (first, one), (second, other) = parts
                found.setdefault(make(Op.PAIR, first, second), max(one, other) + 2)
        elif sort.is_set:
            found = dict.fromkeys([make(Op.EMPTY, sort=sort), *_diagonals(self._history, sort)], 1) | found
        elif not found:  # no sort is empty
            found[var("anything", sort)] = 3
        for term, depth in found.items():
            for part in subterms(term) if term not in self._history.depth else ():
                self._history.depth.setdefault(part, depth)
        return {term: depth for term, depth in found.items() if scene.allows(depth)}


def _diagonals(history: History, sort: Sort) -> Iterator[Term]:
    """Cantor's `{x in A: x notin f(x)}`, for each function from the members of a set to its subsets."""
    functions = [term for term in free_variables(history.ground.goal) if term.sort == map_of(sort.parts[0], sort)]
    homes = [term.args[0] for term in history.stated if term.op is Op.POWERSET and term.args[0].sort == sort]
    for function, home in product(functions, homes):
        x = var(fresh_name("x", names_in(function, home)), sort.parts[0])
        is_outside = make(Op.NOT, make(Op.IN, x, applied(function, x)))
        yield make(Op.SET_OF, x, make(Op.AND, make(Op.IN, x, home), is_outside))


def new_name(sort: Sort, taken: set[str]) -> Term:
    """A new variable, or for a pair one for each component."""
    if sort.kind == "pair":
        return make(Op.PAIR, *(new_name(part, taken) for part in sort.parts))
    names = (f"{letter}{number or ''}" for number in count() for letter in _LETTERS.get(sort, "XYZW"))
    name = next(name for name in names if name not in taken)
    taken.add(name)
    return var(name, sort)
