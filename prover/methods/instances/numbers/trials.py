"""Judges a guess by evaluation. An inner quantifier is tried at samples, so the judgement is only a hint."""

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import pairwise

from prover.algebra.multivariate import along, polynomial_of
from prover.algebra.univariate import near_roots
from prover.base.budget import Budget
from prover.kernel.arithmetic import is_rational
from prover.kernel.evaluate import Value, lies_in
from prover.kernel.leaves.numbers.polynomials import Poly
from prover.kernel.surds import square_root
from prover.methods.instances.numbers.guesses import Landmarks, differences, landmarks
from prover.methods.instances.numbers.letters import Letters
from prover.methods.instances.numbers.questions import JUNCTIONS, is_over_numbers
from prover.methods.instances.unknowns import is_rationality
from prover.methods.numbers.sampling import Point, Sampler
from prover.terms.nodes import BINDERS, Op, Term, call_of
from prover.terms.statement import Recurrence
from prover.terms.walk import Recursion, conjuncts, free_in, subterms, unwound

_STEPS = 3000  # of one evaluation
_FAR = (30, 100, 301)
_PRECISION = 10**9
_BETWEEN = (Fraction(1, 2), Fraction(1, 100), Fraction(99, 100))


class Trials:
    def __init__(self, letters: Letters, recurrences: Mapping[str, Recurrence], budget: Budget) -> None:
        self._letters, self._sampler = letters, Sampler(recurrences, budget, _STEPS)
        self._landmarks: dict[Term, Landmarks] = {}
        self._equations: dict[Term, Poly | None] = {}
        self._plain: dict[Term, bool] = {}

    def landmarks(self, quantified: Term) -> Landmarks:
        if quantified not in self._landmarks:
            self._landmarks[quantified] = landmarks(quantified, self._letters)
        return self._landmarks[quantified]

    def value(self, term: Term, point: Point) -> Value:
        """None if there is none, or it is too hard to compute."""
        if term.op is Op.HAS_VALUE:
            return None if self.value(call_of(term), point) is None else True
        if term.op is Op.IN:
            number, domain = self.value(term.args[0], point), term.args[1].data
            return None if number is None else self._lies_in(number, domain)
        return self._sampler.value_or_none(term, point)

    def answers(self, question: Term, guess: Term, point: Point, reach: int) -> bool:
        name, body = question.args
        value = self.value(guess, point)
        if value is None or not self._lies_in(value, self._letters.domains.of(name)):
            return False
        return unwound(self._holds(body, point | {name: value}, reach)) is True

    def _is_plain(self, formula: Term) -> bool:
        """Whether it can be evaluated in one go, which is quicker."""
        if formula not in self._plain:
            self._plain[formula] = all(part.op not in (*BINDERS, Op.IN, Op.HAS_VALUE) for part in subterms(formula))
        return self._plain[formula]

    def _lies_in(self, number: Value, domain: str) -> bool:
        return lies_in(number, domain) if is_rational(number) else domain == "R"

    def _holds(self, formula: Term, point: Point, reach: int) -> Recursion[bool | None]:
        """None where it is not known. A sample at which it is not known says nothing against `forall`."""
        if formula.op in JUNCTIONS and self._is_plain(formula) and (whole := self.value(formula, point)) is not None:
            return bool(whole)
        if formula.op in JUNCTIONS:
            decisive, is_known = formula.op is Op.OR, True
            for part in formula.args:
                value: bool | None = yield self._holds(part, point, reach)
                if value is decisive:
                    return decisive
                is_known &= value is not None
            return not decisive if is_known else None
        if is_over_numbers(formula):
            name, body = formula.args
            decisive, is_known = formula.op is Op.EXISTS, False
            for sample in dict.fromkeys(self._samples(formula, point, reach)):
                if self._lies_in(sample, self._letters.domains.of(name)):
                    value = yield self._holds(body, point | {name: sample}, reach)
                    if value is decisive:
                        return formula.op is Op.EXISTS
                    is_known |= value is not None
            return not decisive if is_known else None
        value = self.value(formula.args[0] if formula.op is Op.NOT else formula, point)
        return None if value is None else bool(value) != (formula.op is Op.NOT)

    def _samples(self, quantified: Term, point: Point, reach: int) -> Iterator[Value]:
        if (only := self._whole_roots(quantified, point)) is not None:
            yield from only
            return
        solutions, bounds = self.landmarks(quantified)
        marks = [value for mark in (*solutions, *bounds) if (value := self.value(mark, point)) is not None]
        yield from marks
        if self._letters.domains.is_whole(quantified.args[0]):
            starts = list(dict.fromkeys([*map(math.floor, marks), 0]))
            yield from (start + step * sign for step in (*range(reach), *_FAR) for start in starts for sign in (1, -1))
            return
        ends = sorted({Fraction(math.floor(mark * _PRECISION), _PRECISION) for mark in (*marks, 0)})
        yield from (0, 1, -1, 2, -2)
        if any(map(is_rationality, subterms(quantified))):
            yield from (mark + sign * square_root(2) for mark in ends for sign in (1, -1))
        for low, high in pairwise([ends[0] - _FAR[-1], ends[0] - 1, *ends, ends[-1] + 1, ends[-1] + _FAR[-1]]):
            yield from (_simplest(low + (high - low) * part) for part in _BETWEEN)

    def _whole_roots(self, quantified: Term, point: Point) -> list[int] | None:
        """If the name is whole and must solve a polynomial equation, some integers among which the solutions are."""
        if quantified not in self._equations:
            self._equations[quantified] = _equation(quantified, self._letters)
        if (x := self._equations[quantified]) is None:
            return None
        values = {self._letters.atom(name): value for name, value in point.items()}
        if not all(map(is_rational, values.values())):
            return None
        coefficients = along(x, self._letters.atom(quantified.args[0]), values)
        return [0, *near_roots(coefficients, self._sampler.budget)] if any(coefficients) else None


def _equation(quantified: Term, letters: Letters) -> Poly | None:
    name, body = quantified.args
    for part in conjuncts(body) if quantified.op is Op.EXISTS and letters.domains.is_whole(name) else ():
        if part.op is Op.EQ and name in free_in(part) and None not in map(polynomial_of, part.args):
            return differences(part, letters)[0]
    return None


def _simplest(number: Fraction) -> int | Fraction:
    return number.numerator if number.denominator == 1 else number
