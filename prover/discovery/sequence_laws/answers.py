"""Answers a question from values: the shortest way to write its target in the products that it allows."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product as grid
from random import Random
from typing import NamedTuple

from prover.algebra.relations import PRIME, Span, exact_weights, residues
from prover.algebra.sparse_relations import supports
from prover.base.budget import Budget
from prover.discovery.sequence_laws.forms import Factor, Law, Member, Point, Product, core_of, cost_of
from prover.discovery.sequence_laws.script import Model, Script
from prover.kernel.leaves.numbers.polynomials import Number

ROWS = 48
LEAD_IN = 6  # the samples start so far in, where every shifted term has a value and irregular first values are past
_SPARE_ROWS = 10  # that confirm a relation without having been needed to find it
_MOST_WEIGHED = 30
_MOST_CHOICES = {1: 1000, 2: 1000, 3: 130, 4: 45}  # for a search of all relations with so many terms
_MODELS_WITH_PARAMETERS = 11  # odd, so that each meets both signs of (-1)^n
_LARGEST_WEIGHT = 10**9


class Question(NamedTuple):
    """How is the target, or a multiple of it, written in at most so many of the choices?"""

    target: Product
    choices: list[Product]
    most: int
    multipliers: Sequence[Factor] = ()
    subject: str = ""  # a sequence: the others cost more
    is_invariant: bool = False  # products of the target's degree are written on its side


class _Samples:
    """The values of products at some points in the variables."""

    def __init__(self, rows: Sequence[tuple[Model, Point]], budget: Budget) -> None:
        self._rows, self._budget = rows, budget
        self._exact: dict[Product, list[Number] | None] = {(): [1] * len(rows)}
        self._residues: dict[Product, list[int]] = {}

    def exact(self, product: Product) -> list[Number] | None:
        """None unless it has a value at every point."""
        if product not in self._exact:
            self._budget.check(len(self._rows) / 4)
            if len(product) == 1:
                values = [product[0].value(model, point) for model, point in self._rows]
                column = [value for value in values if value is not None]
            else:
                first, rest = self.exact(product[:1]), self.exact(product[1:])
                column = [a * b for a, b in zip(first, rest, strict=True)] if first and rest else []
            self._exact[product] = column if len(column) == len(self._rows) else None
        return self._exact[product]

    def modular(self, product: Product) -> list[int]:
        if product not in self._residues:
            self._residues[product] = residues(self.exact(product) or [], PRIME)
        return self._residues[product]


class Answers:
    """`start` is the least index at which all the sequences in the questions have values."""

    def __init__(self, models: list[Model], start: int, variables: list[str], budget: Budget) -> None:
        self._models, self._start, self._variables, self._budget = models, start, variables, budget
        rng, rows = Random(0), []
        for row in range(ROWS):
            steps = [row] if len(variables) == 1 else [rng.randrange(ROWS // 2) for _ in variables]
            model = models[row % len(models)]
            point = {name: start + LEAD_IN + step for name, step in zip(variables, steps, strict=True)}
            rows.append((model, model.parameters | point))
        self._samples = _Samples(rows, budget)

    def laws(self, questions: Iterable[Question]) -> list[Law]:
        return [law for question in questions if (law := self._law(question))]

    def _law(self, question: Question) -> Law | None:
        if self._samples.exact(question.target) is None:
            return None
        choices = [choice for choice in dict.fromkeys(question.choices) if self._samples.exact(choice)]
        choices = sorted((c for c in choices if c != question.target), key=lambda c: _cost(question, {c: 1}))
        found = list(self._relations(question, question.target, choices))
        if not found or len(found[0]) > 3:
            for multiplier in question.multipliers:
                target = (multiplier, *question.target)
                found += self._relations(question, target, [question.target, *choices])
        short = [each for each in found if len({*map(core_of, each)} - {core_of(question.target)}) <= question.most]
        if not short:
            return None
        return self._bounded(_as_law(question, min(short, key=lambda each: _cost(question, each))))

    def _relations(self, question: Question, target: Product, choices: list[Product]) -> Iterator[dict[Product, int]]:
        """Weights under which the target and as few of the choices as can be found add up to 0."""
        goal, columns = self._samples.modular(target), [*map(self._samples.modular, choices)]
        span, basis = Span(self._budget), list[Product]()
        for choice, column in zip(choices, columns, strict=True):
            if len(basis) < ROWS - _SPARE_ROWS and span.add(column) is None:
                basis.append(choice)
        weights = span.add(goal)
        if weights is None and len(basis) < ROWS - _SPARE_ROWS:
            return
        plain = [choice for choice, weight in zip(basis, weights or (), strict=False) if weight]
        longest = question.most + 2 * any(map(_has_a_letter, (target, *choices)))  # like terms count as one
        found: list[list[Product]] = []
        for size, most in _MOST_CHOICES.items():
            if not found and size <= min(longest, len(plain) if weights else longest):
                sets = supports(goal, columns[:most], size, self._budget)
                found = [[choices[place] for place in places] for places in sorted(sets, key=sum)[:_MOST_WEIGHED]]
        for used in found or ([plain] if weights else []):
            if relation := self._weighed([*used, target]):
                yield relation

    def _weighed(self, products: list[Product]) -> dict[Product, int] | None:
        span = Span(self._budget)
        modular = [span.add(self._samples.modular(product)) for product in products][-1]
        weights = exact_weights([self._samples.exact(product) or [] for product in products], modular, self._budget)
        if not weights or max(map(abs, weights)) > _LARGEST_WEIGHT:
            return None
        return {product: weight for product, weight in zip(products, weights, strict=True) if weight}

    def _bounded(self, law: Law) -> Law | None:
        """With the least bounds from which it holds at the points below the samples."""
        values = range(max(0, self._start - LEAD_IN), self._start + LEAD_IN + 1)
        points = list(grid(values, repeat=len(self._variables)))
        failures = []
        for point, model in grid(points, self._models[:2]):
            self._budget.check(5)
            if law.difference(model, model.parameters | dict(zip(self._variables, point, strict=True))) != 0:
                failures.append(point)
        for bounds in sorted(points, key=sum):
            if all(any(value < bound for value, bound in zip(point, bounds, strict=True)) for point in failures):
                return law._replace(bounds=dict(zip(self._variables, bounds, strict=True)))
        return None


def models_of(script: Script, budget: Budget) -> list[Model]:
    rng = Random(0)
    return [Model(script, rng, budget) for _ in range(_MODELS_WITH_PARAMETERS if script.parameters else 1)]


def _cost(question: Question, relation: dict[Product, int]) -> float:
    members = [factor for product in relation for factor in product if isinstance(factor, Member)]
    strangers = sum(member.sequence != question.subject for member in members)
    return 2 * strangers + sum(cost_of(product, weight) for product, weight in relation.items())


def _has_a_letter(product: Product) -> bool:
    return core_of(product) != product


def _degree(product: Product) -> int:
    return sum(isinstance(factor, Member) for factor in product)


def _as_law(question: Question, relation: dict[Product, int]) -> Law:
    """The target has a positive weight in the relation, and comes first. The other products keep their order."""
    places = {choice: place for place, choice in reversed(list(enumerate(question.choices)))}
    core, left, right = core_of(question.target), {}, {}
    for product in sorted(relation, key=lambda each: -1 if core_of(each) == core else places[each]):
        if core_of(product) == core or (question.is_invariant and _degree(product) == _degree(core)):
            left[product] = relation[product]
        else:
            right[product] = -relation[product]
    return Law(left, right, {})
