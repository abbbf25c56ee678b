"""Tells whether a law follows trivially: from the rules alone, or as a combination of instances of other laws.

Give the sequences random first values. Then a law fails by some amount, unless the rules alone make it true. If it is
a linear combination of shifts and instances of other laws, that amount is the same combination of theirs.
"""

from collections.abc import Iterable, Iterator
from itertools import permutations
from random import Random

from prover.algebra.relations import PRIME, Span, residues
from prover.base.budget import Budget
from prover.discovery.sequence_laws.answers import LEAD_IN
from prover.discovery.sequence_laws.forms import Index, Law, Total
from prover.discovery.sequence_laws.script import Model, Script
from prover.kernel.leaves.numbers.polynomials import Number

_MODELS, _POINTS_A_MODEL = 20, 5
_SHIFTS = range(-3, 4)


class _AnyStart(Model):
    """Where the rules give no value, or leave nothing to choose, the terms are random too."""

    def __init__(self, script: Script, loose: Script | None, rng: Random, budget: Budget) -> None:
        super().__init__(loose or script, rng, budget)
        new = set(self.parameters) - set(script.parameters)
        sequences = loose.sequences.values() if loose else ()
        self._ruled = {each.name for each in sequences if any(name.data in new for name in each.member.variables)}
        self._rng = rng
        self._chosen: dict[tuple[str, int], Number] = {}
        self.parameters = {name: rng.randint(2, 200) for name in script.parameters} | self.parameters

    def member(self, name: str, index: int) -> Number | None:
        if (name, index) not in self._chosen:
            value = super().member(name, index) if name in self._ruled else None
            self._chosen[name, index] = self._rng.randrange(PRIME) if value is None else value
        return self._chosen[name, index]


class Failures:
    """By how much laws fail, at other first values."""

    def __init__(self, script: Script, start: int, budget: Budget) -> None:
        self._letters, self._budget = script.letters, budget
        self._rules_have_sums = any(sequence.has_a_sum for sequence in script.sequences.values())
        loose, rng = script.with_any_first_values(), Random(0)
        models = [_AnyStart(script, loose, rng, budget) for _ in range(_MODELS)]
        first = start + LEAD_IN
        self._rows = [
            (model, {script.letters.n: first + step, script.letters.m: first + rng.randrange(_POINTS_A_MODEL)})
            for model in models
            for step in range(_POINTS_A_MODEL)
        ]
        self._instances: dict[object, list[list[int]]] = {}

    def follows(self, law: Law, others: Iterable[Law]) -> bool:
        """A formula for a sum needs an induction, even if it holds for any first values, unless it is a rule."""
        if _has_a_sum(law) and not self._rules_have_sums:
            return False
        span = Span(self._budget)
        for other in others:
            if not _has_a_sum(other) and not _has_a_sum(law):
                for column in self._independent_instances(other):
                    span.add(column)
        own = self._column(law, {name: Index((name,)) for name in law.bounds})
        return len(span) < len(self._rows) - _MODELS and span.add(own) is not None

    def _independent_instances(self, law: Law) -> list[list[int]]:
        if law.claim not in self._instances:
            span, columns = Span(self._budget), (self._column(law, values) for values in self._substitutions(law))
            self._instances[law.claim] = [column for column in columns if span.add(column) is None]
        return self._instances[law.claim]

    def _substitutions(self, law: Law) -> Iterator[dict[str, Index]]:
        n, m, _ = self._letters
        if len(law.bounds) == 1:
            yield from ({n: Index(letters, shift)} for letters in ((n,), (n, n), (m, n)) for shift in _SHIFTS)
        else:
            for first, second in (*permutations((m, n)), (n, n)):
                yield from ({m: Index((first,), i), n: Index((second,), j)} for i in (-1, 0, 1) for j in (-1, 0, 1))

    def _column(self, law: Law, values: dict[str, Index]) -> list[int]:
        self._budget.check(len(self._rows))
        points = [(model, {name: index.value(at) for name, index in values.items()}) for model, at in self._rows]
        return residues([law.difference(model, model.parameters | point) or 0 for model, point in points])


def _has_a_sum(law: Law) -> bool:
    return any(isinstance(factor, Total) for product in law.left for factor in product)
