"""Chooses the way for each general fact about numbers: projection, guesses, or candidates."""

from prover.algebra.projection import tidied
from prover.methods.instances.ground import Ground
from prover.methods.instances.matching import at
from prover.methods.instances.numbers.candidates import Found, candidates
from prover.methods.instances.numbers.elimination import Eliminations
from prover.methods.instances.numbers.facts import Fact
from prover.methods.instances.numbers.guessing import Guessing
from prover.methods.instances.numbers.letters import Letters
from prover.methods.instances.numbers.questions import by_components, is_linear
from prover.methods.instances.scene import Scene
from prover.methods.instances.unknowns import is_foreign
from prover.terms.nodes import Op, Term, make
from prover.terms.sorts import NUMBER

_MOST_INSTANCES = 6


class Values:
    """Numbers, or tuples of them, at which to use general facts. A tuple is chosen one component after another."""

    def __init__(self, ground: Ground) -> None:
        self._letters = Letters(ground.domains)
        self._eliminations = Eliminations(self._letters, ground.budget)
        self._guessing = Guessing(ground, self._letters)
        self._facts: dict[Term, Fact] = {}

    def breaking(self, scene: Scene, quantified: Term, depth: int) -> Found:
        """Those at which the fact fails in the model."""
        if quantified.args[0].sort != NUMBER:
            split = by_components(quantified)
            for first, deep in self.breaking(scene, split, depth):
                for second, deeper in self.breaking(scene, at(split, first), deep):
                    yield make(Op.PAIR, first, second), deeper
        elif (fact := self._fact(quantified)).is_computable:
            question = fact.question_in(scene)
            if not fact.is_exact(scene):
                yield from self._guessing.answers(scene, question, max(1, depth))
                depth += 4
            if fact.is_linear and scene.allows(depth):
                yield from self._projected(scene, question, depth)

    def matching(self, scene: Scene, quantified: Term, general: list[Term]) -> dict[Term, int]:
        """Those at which the fact speaks of what is in play, or of what the other general facts speak of."""
        depth = scene.history.depth
        facts = [(self._fact(other), depth[other]) for other in general]
        found: dict[Term, int] = {}
        for value, deep in self._matching(scene, quantified, depth[quantified], facts):
            found[value] = min(deep, found.get(value, deep))
        for value, deep in found.items():
            depth.setdefault(value, deep + 1)
        return found

    def _matching(self, scene: Scene, quantified: Term, start: int, general: list[tuple[Fact, int]]) -> Found:
        if self._fact(quantified).is_exact(scene):
            return
        if quantified.args[0].sort == NUMBER:
            yield from candidates(scene, self._fact(quantified), start, general)
            return
        yield from ((term, scene.history.depth[term]) for term in scene.terms if term.sort == quantified.args[0].sort)
        split = by_components(quantified)
        for first, deep in dict.fromkeys(self._matching(scene, split, start, general)):
            if scene.allows(deep + 1):
                for second, other in self._matching(scene, at(split, first), start, general):
                    yield make(Op.PAIR, first, second), max(deep, other) + 1

    def _fact(self, quantified: Term) -> Fact:
        """Of a tuple, that about its first number."""
        if quantified not in self._facts:
            is_tuple = quantified.args[0].sort != NUMBER
            self._facts[quantified] = (
                self._fact(by_components(quantified)) if is_tuple else Fact(quantified, self._letters)
            )
        return self._facts[quantified]

    def _projected(self, scene: Scene, question: Term, depth: int) -> Found:
        """A fact may hold only because the model is wrong about a product or a word. Its instances say how it holds."""
        projections = self._eliminations.projections(self._letters.hiding(question, lambda term: not is_linear(term)))
        point = {name: scene.number(self._letters.standing_for(name)) for name in projections.parameters}
        if (value := projections.at(point)) is not None:
            yield self._letters.term(tidied(value)), depth
        elif point and any(map(_is_beyond_the_solver, scene.terms)) and scene.allows(depth + 1):
            yield from ((self._letters.term(tidied(value)), depth + 1) for value in projections.some(_MOST_INSTANCES))


def _is_beyond_the_solver(term: Term) -> bool:
    if term.op in (Op.WORD, Op.DIVIDES, Op.CONGRUENT):
        return not is_linear(term)
    return term.sort == NUMBER and not is_foreign(term) and not is_linear(term)
