"""Chooses among the guesses. One must answer the question at the model, and the best does so at other points too."""

from collections.abc import Hashable, Iterator
from fractions import Fraction
from itertools import islice
from random import Random

from prover.base.budget import SECOND, Budget
from prover.kernel.evaluate import Value
from prover.kernel.surds import square_root
from prover.methods.instances.ground import Ground
from prover.methods.instances.numbers.candidates import Found
from prover.methods.instances.numbers.context import Context, context, with_equations
from prover.methods.instances.numbers.guesses import guesses
from prover.methods.instances.numbers.letters import Letters
from prover.methods.instances.numbers.trials import Trials
from prover.methods.instances.numbers.vouching import cases, vouch
from prover.methods.instances.scene import Scene
from prover.methods.instances.unknowns import is_rationality
from prover.methods.numbers.sampling import Point
from prover.terms.nodes import Term, truth
from prover.terms.statement import Statement
from prover.terms.walk import free_in, free_variables, subterms

# The depth from which each round is allowed, how far its constants reach, and the work of a pass through its guesses.
_ROUNDS = ((0, 12, SECOND / 8), (4, 40, SECOND / 4), (8, 200, SECOND))
_SAMPLES = (3, -2, 7, Fraction(1, 2), 0, 1, -1, 12, Fraction(-1, 3), -9, Fraction(1, 500), 2, 5, 120, -120, 4)
_IRRATIONAL = tuple(square_root(2) * factor for factor in (1, -1, 3, Fraction(1, 2), Fraction(-1, 5), 20))
_POINTS, _DRAWS = 10, 40


class Guessing:
    def __init__(self, ground: Ground, letters: Letters) -> None:
        self._letters, self._budget = letters, ground.budget
        self._trials = Trials(letters, ground.setting.recurrences, ground.budget)
        self._parameters = Statement(truth(True), recurrences=ground.setting.recurrences).variables
        self._records: dict[Term, _Record] = {}
        self._in_vain: set[Hashable] = set()

    def answers(self, scene: Scene, asked: Term, depth: int) -> Found:
        """The earlier guesses that fit the model, and perhaps a new one. The more there are, the deeper that is."""
        shown = self._letters.shown
        question, relations = with_equations(asked, context(scene, asked), self._letters, self._parameters)
        record = self._records.setdefault(question, _Record(question, self._trials, self._letters, self._budget))
        model = {name: scene.number(shown(name)) for name in (*free_variables(question), *self._parameters)}
        relations = {atom: holds for atom, holds in relations.items() if free_in(atom) <= model.keys()}
        stock = (*_SAMPLES, *(_IRRATIONAL if _speaks_of_rationals(scene, question) else ()))
        if self._meets(model, relations):
            yield from ((shown(guess), depth) for guess in record.fitting(model))
        else:  # the solver is wrong about a product or a word, so a true point stands in for its model
            yield from ((shown(guess), depth) for guess in record.misses)
            model = min(
                self._samples(model, relations, stock), key=lambda point: len(record.fitting(point)), default=model
            )
        least = depth + 3 * len(record.fitting(model)) + len(record.misses) // 2
        for start, reach, work in _ROUNDS:
            if (task := (question, reach, *model.values())) in self._in_vain:
                continue
            if not scene.allows(max(start, least)) or scene.cited:
                return
            points = [model, *record.models, *self._samples(model, relations, stock)]
            if guess := record.another(points, reach, work):
                yield shown(guess), max(start, least)
                if model and (case := record.case_of(guess, points, reach)):
                    vouch(scene, asked, shown(guess), shown(case))
                return
            self._in_vain.add(task)

    def _meets(self, point: Point, relations: Context) -> bool:
        return all(bool(self._trials.value(atom, point)) == holds for atom, holds in relations.items())

    def _samples(self, model: Point, relations: Context, stock: tuple[Value, ...]) -> list[Point]:
        """Points that meet the relations. Some are near the model, in case the relations allow little else."""
        random, is_whole = Random(0), self._letters.domains.is_whole
        values = {name: [*stock, value + 1, value - 1, value * 2] for name, value in model.items()}
        values = {name: [x for x in some if type(x) is int or not is_whole(name)] for name, some in values.items()}
        drawn = dict.fromkeys(tuple(map(random.choice, values.values())) for _ in range(_DRAWS if model else 0))
        points = (dict(zip(model, each, strict=True)) for each in drawn)
        return list(islice((point for point in points if self._meets(point, relations)), _POINTS))


def _speaks_of_rationals(scene: Scene, question: Term) -> bool:
    terms = [*scene.atoms, *subterms(question)]
    return any(is_rationality(term) or scene.ground.domains.known.get(term) == "Q" for term in terms)


class _Record:
    """The guesses that have been made for one question, each with the number of points that it missed."""

    def __init__(self, question: Term, trials: Trials, letters: Letters, budget: Budget) -> None:
        self._question, self._trials, self._letters, self._budget = question, trials, letters, budget
        self.misses: dict[Term, int] = {}
        self.models: list[Point] = []  # for which they were made

    def fitting(self, point: Point) -> list[Term]:
        return [guess for guess in self.misses if self._hits(guess, point, _ROUNDS[0][1])]

    def another(self, points: list[Point], reach: int, work: float) -> Term | None:
        """The first new guess with the fewest misses. It hits the first point, and is no worse than others that do."""
        best, misses = self._flawless(points, reach, work), 0
        most = min(map(self.misses.__getitem__, self.fitting(points[0])), default=len(points) - 1)
        for guess in self._new(reach, work) if most and not best else ():
            if self._hits(guess, points[0], reach):
                missed = list(islice((point for point in points[1:] if not self._hits(guess, point, reach)), most + 1))
                if len(missed) <= most:
                    best, misses, most = guess, len(missed), len(missed) - 1
            if best and misses <= 1:
                break
        if best:
            self.misses[best] = misses
            self.models.append(points[0])
        return best

    def case_of(self, guess: Term, points: list[Point], reach: int) -> Term | None:
        """One that has the first point, and none that the guess misses."""
        missed = [point for point in points if self.misses[guess] and not self._hits(guess, point, reach)]
        for case in cases(list(points[0]), self._letters.domains):
            if self._trials.value(case, points[0]) and not any(self._trials.value(case, point) for point in missed):
                return case
        return None

    def _flawless(self, points: list[Point], reach: int, work: float) -> Term | None:
        """A miss is quicker to see than a hit, so the point of the latest one goes first."""
        order = list(points)
        for guess in self._new(reach, work):
            missed = next((place for place, point in enumerate(order) if not self._hits(guess, point, reach)), None)
            if missed is None:
                return guess
            order.insert(0, order.pop(missed))
        return None

    def _new(self, reach: int, work: float) -> Iterator[Term]:
        end = self._budget.spent + work
        for guess in guesses(self._question, self._trials.landmarks(self._question), self._letters, reach):
            if self._budget.spent > end:
                return
            if guess not in self.misses:
                yield guess

    def _hits(self, guess: Term, point: Point, reach: int) -> bool:
        return self._trials.answers(self._question, guess, point, reach)
