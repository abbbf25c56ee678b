"""Witnesses for the quantifiers that promise one, and instances of the others."""

from itertools import count, product

from prover.algebra.linear_forms import shifted, solved
from prover.base.errors import GaveUp
from prover.kernel.format1.meaning import QUANTIFIED, UNIVERSAL
from prover.methods.instances.scene import History, Scene
from prover.terms.nodes import Op, Term, make, truth, var
from prover.terms.sorts import ELEMENT, INDEX, NUMBER, PROPOSITION, Sort
from prover.terms.walk import names_in, subterms

_LETTERS = {ELEMENT: "xyzwv", INDEX: "kjlm", NUMBER: "kjlm", PROPOSITION: "stv"}


class Quantifiers:
    def __init__(self, history: History, chases_numbers: bool) -> None:
        self._history, self._chases_numbers = history, chases_numbers
        self._witnesses: dict[Term, Term] = {}
        self._solutions: dict[tuple[Term, Term], list[Term]] = {}
        self._whole: dict[Term, bool] = {}
        self._taken = names_in(history.ground.goal, history.ground.statement.goal)

    def examine(self, scene: Scene) -> list[Term]:
        """Returns the quantifiers that the model takes for general facts."""
        depth = self._history.depth
        atoms = [atom for atom in scene.atoms if atom.op in QUANTIFIED]
        general = []
        for atom in atoms:
            if atom.args[0].sort == NUMBER and not self._chases_numbers:
                continue
            if scene.atoms[atom] == (atom.op in UNIVERSAL):
                general.append(atom)
            elif scene.first_time("witness", atom):
                self._name_witness(scene, atom)
        candidates: dict[Sort, dict[Term, int]] = {}
        for atom in general:
            sort = atom.args[0].sort
            if sort not in candidates:
                candidates[sort] = self._candidates(scene, sort)
            values = self._numbers(scene, atom) if sort == NUMBER else candidates[sort]
            for value, its_depth in values.items():
                if scene.first_time("instance", atom, value):
                    scene.need(max(1, depth[atom], its_depth), "instance", atom, value)
        return general

    def _name_witness(self, scene: Scene, atom: Term) -> None:
        depth = self._history.depth[atom]
        depth += depth > 0  # the goal's own witnesses are as good as its free names
        if atom not in self._witnesses:
            if not scene.allows(depth):
                return
            self._witnesses[atom] = self._new(atom.args[0].sort)
            self._history.depth.update(dict.fromkeys(subterms(self._witnesses[atom]), depth))
        if scene.need(depth, "witness", atom, self._witnesses[atom]):
            scene.terms.update(dict.fromkeys(subterms(self._witnesses[atom])))

    def _new(self, sort: Sort) -> Term:
        if sort.kind == "pair":
            return make(Op.PAIR, *map(self._new, sort.parts))
        letters = _LETTERS.get(sort, "XYZW")
        names = (f"{letter}{number or ''}" for number in count() for letter in letters)
        known = self._history.ground.argument.names
        name = next(name for name in names if name not in self._taken and name not in known)
        self._taken.add(name)
        return var(name, sort)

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
            found.setdefault(make(Op.EMPTY, sort=sort), 1)
        for term, depth in found.items():
            for part in subterms(term) if term not in self._history.depth else ():
                self._history.depth.setdefault(part, depth)
        return {term: depth for term, depth in found.items() if scene.allows(depth)}

    def _numbers(self, scene: Scene, atom: Term) -> dict[Term, int]:
        """The values of a range's variable at which it names a member that is already spoken of, and the ends."""
        depth = self._history.depth
        _, low, high, _ = atom.args
        found = {low: depth[atom] + 1, high: depth[atom] + 1}
        for term in scene.terms:
            if term.op is Op.AT:
                for value in self._matching(atom, term):
                    named = max(depth[arg] for arg in term.args)
                    found[value] = min(named, found.get(value, named))
            elif term.op is Op.VAR and term.sort == NUMBER:
                for offset in (0, 1, -1):
                    found.setdefault(shifted(term, offset), depth[term] + 1 + 3 * abs(offset))
        for value, its_depth in found.items():
            depth.setdefault(value, its_depth + 1)
        return {value: its_depth for value, its_depth in found.items() if self._is_whole(value)}

    def _matching(self, atom: Term, member: Term) -> list[Term]:
        if (atom, member) not in self._solutions:
            free, values = self._history.scopes.free, []
            for term in subterms(atom.args[-1]):
                if term.op is Op.AT and term.data == member.data:
                    for index, target in zip(term.args, member.args, strict=True):
                        value = solved(index, atom.args[0], target) if index.sort == NUMBER else None
                        values += [value] if value and free(value) <= free(atom) | free(member) else []
            self._solutions[atom, member] = list(dict.fromkeys(values))
        return self._solutions[atom, member]

    def _is_whole(self, number: Term) -> bool:
        if number not in self._whole:
            try:
                self._whole[number] = self._history.ground.argument.vocabulary.domains(number)[number] in "NZ"
            except GaveUp:
                self._whole[number] = False
        return self._whole[number]
