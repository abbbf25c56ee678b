"""Chooses among the guesses. One must answer the question at the model, and the best does so at other points too."""

import random
from collections import defaultdict
from collections.abc import Hashable, Iterator
from fractions import Fraction
from itertools import islice

from prover.base.budget import SECOND
from prover.kernel.leaves.numbers.polynomials import ZERO
from prover.methods.instances.ground import Ground
from prover.methods.instances.numbers.facts import is_parameter
from prover.methods.instances.numbers.guesses import differences, guesses
from prover.methods.instances.numbers.letters import Letters
from prover.methods.instances.numbers.questions import is_relation
from prover.methods.instances.numbers.roots import quotient
from prover.methods.instances.numbers.trials import Trials
from prover.methods.instances.numbers.vouching import cases, vouch
from prover.methods.instances.scene import Scene
from prover.methods.numbers.sampling import Point
from prover.terms.nodes import Op, Term, truth
from prover.terms.statement import Statement
from prover.terms.walk import free_in, free_variables, substitute

# The depth from which each round is allowed, how far its constants reach, and its work.
_ROUNDS = ((0, 12, SECOND / 4), (4, 40, SECOND / 2), (8, 200, 2 * SECOND))
_SAMPLES = (3, -2, 7, Fraction(1, 2), 0, 1, -1, 12, Fraction(-1, 3), -9, Fraction(1, 500), 2, 5, 120, -120, 4)
_POINTS, _DRAWS = 10, 40


class Guessing:
    def __init__(self, ground: Ground, letters: Letters) -> None:
        self._letters, self._budget = letters, ground.budget
        self._trials = Trials(letters, ground.setting.recurrences, ground.budget)
        self._parameters = Statement(truth(True), recurrences=ground.setting.recurrences).variables
        self._made: defaultdict[Term, dict[Term, int]] = defaultdict(dict)  # each guess with its misses
        self._models: defaultdict[Term, list[Point]] = defaultdict(list)
        self._in_vain: set[Hashable] = set()

    def answers(self, scene: Scene, asked: Term, depth: int) -> Iterator[tuple[Term, int]]:
        """The earlier guesses that fit the model, and perhaps a new one. The more there are, the deeper that is."""
        question, relations = self._in_context(scene, asked)
        names = dict.fromkeys([*free_variables(question), *self._parameters])
        point = {name: scene.number(self._letters.shown(name)) for name in names}
        made = self._made[question]
        fitting = [guess for guess in made if self._trials.answers(question, guess, point, _ROUNDS[0][1])]
        yield from ((self._letters.shown(guess), depth) for guess in fitting)
        for least, reach, work in _ROUNDS:
            deeper, task = max(least, depth + 3 * len(fitting) + len(made) // 2), (question, reach, *point.values())
            if task in self._in_vain:
                continue
            if not scene.allows(deeper) or scene.cited:
                return
            points = [point, *self._models[question], *self._samples(point, relations)]
            most = min((made[guess] for guess in fitting), default=len(points))
            guess = self._flawless(question, points, reach, work / 2)
            if guess := guess or (most and self._best(question, points, reach, work / 2, most)) or None:
                self._models[question].append(point)
                yield self._letters.shown(guess), deeper
                if point and (case := self._case(question, guess, points, reach)):
                    vouch(scene, asked, self._letters.shown(guess), self._letters.shown(case))
                return
            self._in_vain.add(task)

    def _flawless(self, question: Term, points: list[Point], reach: int, work: float) -> Term | None:
        """Makes the first guess that misses no point. The point of the latest miss goes first, which is quicker."""
        order = list(points)
        for guess in self._new(question, reach, work):
            missed = next((point for point in order if not self._trials.answers(question, guess, point, reach)), None)
            if missed is None:
                self._made[question][guess] = 0
                return guess
            order.remove(missed)
            order.insert(0, missed)
        return None

    def _new(self, question: Term, reach: int, work: float) -> Iterator[Term]:
        end = self._budget.spent + work
        for guess in guesses(question, self._trials.landmarks(question), self._letters, reach):
            if self._budget.spent > end:
                return
            if guess not in self._made[question]:
                yield guess

    def _best(self, question: Term, points: list[Point], reach: int, work: float, most: int) -> Term | None:
        """Makes the first guess that fits the first point, and misses the fewest others: at most so many."""
        best = None
        for guess in self._new(question, reach, work) if points[1:] else ():
            if self._trials.answers(question, guess, points[0], reach):
                missed = (point for point in points[1:] if not self._trials.answers(question, guess, point, reach))
                if (misses := len(list(islice(missed, most + 1)))) <= most:
                    best, most = guess, misses - 1
        if best:
            self._made[question][best] = most + 1
        return best

    def _case(self, question: Term, guess: Term, points: list[Point], reach: int) -> Term | None:
        """One that has the first point, and none that the guess misses."""
        missed = [point for point in points if not self._trials.answers(question, guess, point, reach)]
        for case in cases(list(points[0]), self._letters.domains):
            if self._trials.value(case, points[0]) and not any(self._trials.value(case, point) for point in missed):
                return case
        return None

    def _samples(self, model: Point, relations: dict[Term, bool]) -> list[Point]:
        """Other points, at which the relations between these names are as in the scene."""
        relations = {atom: holds for atom, holds in relations.items() if free_in(atom) <= model.keys()}
        chance, is_whole, found = random.Random(0), self._letters.domains.is_whole, list[Point]()
        values = {
            name: [
                each for each in (*_SAMPLES, value + 1, value - 1, value * 2) if type(each) is int or not is_whole(name)
            ]
            for name, value in model.items()
        }
        for _ in range(_DRAWS if model else 0):
            point = {name: chance.choice(values[name]) for name in model}
            if point not in found and all(self._trials.value(atom, point) is relations[atom] for atom in relations):
                found.append(point)
            if len(found) == _POINTS:
                break
        return found

    def _in_context(self, scene: Scene, question: Term) -> tuple[Term, dict[Term, bool]]:
        """The question and the scene's relations, with the equations put in: from `n = 2k`, half of n^2 is 2k^2."""

        def lettered(term: Term) -> Term:
            return self._letters.hiding(term, is_parameter)

        question = lettered(question)
        relations = {lettered(atom): holds for atom, holds in scene.atoms.items() if is_relation(atom)}
        while solution := self._solution(question, relations):
            question = substitute(question, solution)
            relations = {substitute(atom, solution): holds for atom, holds in relations.items()}
        return question, relations

    def _solution(self, question: Term, relations: dict[Term, bool]) -> dict[Term, Term]:
        """Takes out an equation that can be solved for a name of the question."""
        names = [name for name in free_variables(question) if name not in self._parameters]
        for atom in [atom for atom, holds in relations.items() if holds and atom.op is Op.EQ]:
            for name in sorted(
                (name for name in names if name in free_in(atom)), key=lambda name: name not in atom.args
            ):
                (x,), base = differences(atom, self._letters), self._letters.atom(name)
                parts = x.powers_of(base)
                if max(parts, default=0) == 1:
                    value = self._letters.term(quotient(-parts.get(0, ZERO), parts[1]), keeping=free_in(atom))
                    if name not in free_in(value) and (self._letters.domains.is_whole(value) or not base.whole):
                        del relations[atom]
                        return {name: value}
        return {}
