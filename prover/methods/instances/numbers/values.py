"""Which way to take for a general fact about numbers: projection, guesses, or matching."""

from collections.abc import Iterator
from functools import cached_property

from prover.algebra.linear_forms import shifted
from prover.methods.instances.citations import guards
from prover.methods.instances.ground import Ground
from prover.methods.instances.matching import at
from prover.methods.instances.numbers.elimination import Eliminations
from prover.methods.instances.numbers.guesses import Landmarks, landmarks
from prover.methods.instances.numbers.guessing import Guessing
from prover.methods.instances.numbers.letters import Letters
from prover.methods.instances.numbers.patterns import Patterns, arguments, head
from prover.methods.instances.numbers.questions import (
    atoms_of,
    bound_in,
    by_components,
    is_linear,
    is_relation,
    question_of,
)
from prover.methods.instances.scene import Scene
from prover.methods.instances.shapes import replaced
from prover.methods.instances.unknowns import is_arithmetic, is_foreign
from prover.terms.nodes import Op, Term, in_domain, make, numeral, truth, var
from prover.terms.sorts import NUMBER
from prover.terms.walk import free_in, subterms

Found = Iterator[tuple[Term, int]]  # values, each with its depth


class Fact:
    """What the form of a general fact about one number allows."""

    def __init__(self, quantified: Term, letters: Letters) -> None:
        self._letters = letters
        self.question = question_of(quantified, letters.domains)
        self.patterns = Patterns(self.question, letters)
        atoms = atoms_of(self.question)
        self.switches = [atom for atom in atoms if not bound_in(atom) and not (is_arithmetic(atom) and is_linear(atom))]
        atoms = [atom for atom in atoms if atom not in self.switches]
        numbers = [term for term in subterms(*atoms) if term.sort == NUMBER]
        varying = [term for term in numbers if bound_in(term)]
        self.is_computable = all(map(is_relation, atoms)) and all(t.op is Op.WORD or not is_foreign(t) for t in varying)
        self.is_linear = self.is_computable and all(map(is_linear, [*atoms, *varying]))
        self.has_linear_parameters = all(is_linear(term) or is_foreign(term) for term in numbers)
        variable = quantified.args[0]
        sides = [
            side for each in guards(quantified) if each.op is Op.LE and variable in each.args for side in each.args
        ]
        self.ends = [side for side in sides if variable not in free_in(side)]

    @cached_property
    def landmarks(self) -> Landmarks:
        return landmarks(self.question, self._letters)

    def question_in(self, scene: Scene) -> Term:
        """The atoms that do not vary are as the scene has them."""
        return replaced(self.question, {atom: truth(scene.atoms.get(atom, False)) for atom in self.switches})


class Values:
    def __init__(self, ground: Ground) -> None:
        self._letters = Letters(ground.domains)
        self._eliminations = Eliminations(self._letters, ground.budget)
        self._guessing = Guessing(ground, self._letters)
        self._facts: dict[Term, Fact] = {}

    def breaking(self, scene: Scene, quantified: Term, depth: int) -> Found:
        """Numbers, or tuples of numbers, at which the fact fails in the model."""
        if quantified.args[0].sort != NUMBER:
            split = by_components(quantified)
            for first, deep in self.breaking(scene, split, depth):
                for second, deeper in self.breaking(scene, at(split, first), deep):
                    yield make(Op.PAIR, first, second), deeper
        elif (fact := self._fact(quantified)).is_computable:
            question = fact.question_in(scene)
            is_exact = self._is_exact(scene, fact)
            if not is_exact:
                yield from self._guessing.answers(scene, question, max(1, depth))
                depth += 4
            if fact.is_linear and scene.allows(depth) and (value := self._projected(scene, question)):
                yield value, depth

    def matching(self, scene: Scene, quantified: Term, general: list[Term]) -> dict[Term, int]:
        """The values at which the fact speaks of what is in play, or of what the other general facts wish for."""
        fact, depth = self._fact(quantified), scene.history.depth
        if self._is_exact(scene, fact):
            return {}
        found: dict[Term, int] = {}
        for value, deep in self._matching(scene, fact, depth[quantified], general):
            found[value] = min(deep, found.get(value, deep))
        for value, deep in found.items():
            depth.setdefault(value, deep + 1)
        return found

    def _matching(self, scene: Scene, fact: Fact, start: int, general: list[Term]) -> Found:
        depth, is_whole = scene.history.depth, self._letters.domains.is_whole
        is_index = bool(fact.ends) and is_whole(fact.question.args[0]) and not fact.is_computable
        yield from ((end, start + 1) for end in fact.ends if is_index and is_whole(end))
        for term in scene.terms:
            for value in fact.patterns.matches(term):
                if is_whole(value) or not is_index:
                    yield value, max(depth.get(part, depth[term]) for part in arguments(term))
            if term.op is Op.VAR and term.sort == NUMBER and is_index and is_whole(term):
                yield from ((shifted(term, offset), depth[term] + 1 + 3 * abs(offset)) for offset in (0, 1, -1))
            elif term.sort == NUMBER and term.op in (Op.VAR, Op.APPLY) and not is_index:
                yield term, depth[term] + (5 if fact.is_computable else 2 if term.op is Op.VAR else 3)
        if not fact.is_computable and not is_index:
            yield from self._by_form(scene, fact, start, general)

    def _by_form(self, scene: Scene, fact: Fact, start: int, general: list[Term]) -> Found:
        is_whole, depth = self._letters.domains.is_whole, scene.history.depth
        for marks, deep in zip(fact.landmarks, (start, start + 2), strict=True):
            for mark in marks:
                value = make(Op.FLOOR, mark) if is_whole(fact.question.args[0]) and not is_whole(mark) else mark
                yield from ((shifted(value, step) if step else value, deep + 2 * abs(step)) for step in (0, 1, -1))
        yield from ((numeral(value), start + 2 + value) for value in (0, 1))
        wishes = [
            (head(term), term, depth[term] + 1) for term in scene.terms if term.op is Op.APPLY and term.sort == NUMBER
        ]
        for other in general:
            wishes += [(*wish, depth[other] + 1) for wish in self._fact(other).patterns.wishes]
        for function, wish, deep in wishes:
            if scene.allows(deep):
                yield from ((value, deep) for value in fact.patterns.granting(function, wish))

    def _fact(self, quantified: Term) -> Fact:
        if quantified not in self._facts:
            self._facts[quantified] = Fact(quantified, self._letters)
        return self._facts[quantified]

    def _is_exact(self, scene: Scene, fact: Fact) -> bool:
        """Whether projection alone is needed. A rational between two reals has no linear term."""
        of = self._letters.domains.of
        reals = [name for name in free_in(fact.question) if name.sort == NUMBER and of(name) == "R"]
        is_mixed = of(fact.question.args[0]) == "Q" and not all(scene.atoms.get(in_domain(x, "Q")) for x in reals)
        return fact.is_linear and fact.has_linear_parameters and not is_mixed

    def _projected(self, scene: Scene, question: Term) -> Term | None:
        projections = self._eliminations.projections(self._letters.hiding(question, lambda term: not is_linear(term)))
        point = {name: scene.number(self._letters.shown(var(name.data[0]))) for name in projections.parameters}
        value = projections.at(point)
        return None if value is None else self._letters.term(value)
