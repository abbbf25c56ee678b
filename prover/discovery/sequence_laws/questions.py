"""What a textbook asks of a sequence. Each question names a left side, and the products that may stand on the right."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement
from typing import NamedTuple

from prover.discovery.sequence_laws.answers import Question
from prover.discovery.sequence_laws.forms import Index, Letter, Member, Power, Product, Total
from prover.discovery.sequence_laws.script import Letters

_HIGHEST_DEGREE = 5  # of a polynomial in a closed form


class Profile(NamedTuple):
    """What the values of a sequence suggest."""

    name: str
    start: int
    order: int  # of its recurrence with constant coefficients, or 0
    bases: list[Fraction]  # of the powers that its laws may have
    irrational_roots: int = 0  # of that recurrence


class Questions:
    """About one sequence, `own`. The answers may mention the `others`."""

    def __init__(self, own: Profile, others: Sequence[Profile], letters: Letters, parameters: Sequence[str]) -> None:
        self._own, self._others, self._letters = own, others, letters
        self._names = [own.name, *(other.name for other in others)]
        self._n = Letter(letters.n)
        self._parameters = [Letter(name) for name in parameters]
        self._shifts = [1, 0, -1] if own.order < 3 else [2, 1, 0, -1, -2]  # in a product
        bases = dict.fromkeys([Fraction(-1), *(base for each in (own, *others) for base in each.bases)])
        signed = [(Fraction(sign), name) for name in parameters for sign in (1, -1)]
        self._powers = [
            Power(base, Index((letters.n,), shift), name)
            for base, name in (*((base, "") for base in bases), *signed)
            for shift in ((0, 1, -1) if name or base != -1 else (0,))
        ]

    def closed_form(self) -> Question:
        polynomials: list[Product] = [(self._n,) * degree for degree in range(_HIGHEST_DEGREE, -1, -1)]
        powers: list[Product] = [(*(self._n,) * degree, power) for power in self._powers for degree in (2, 1, 0)]
        return self._ask((self._member(0),), [*powers, *polynomials], 3)

    def by_the_others(self) -> Question:
        return self._ask((self._member(0),), [*self._members(self._names[1:], range(-3, 4)), (self._n,), ()], 3)

    def as_a_product(self) -> Question:
        return self._ask((self._member(0),), self._products(self._names[1:], [1, 0, -1]), 1)

    def next_terms(self) -> Iterator[Question]:
        """A recurrence may be shorter than the one that defines the sequence."""
        for shifts in [0], [0, -1]:
            earlier = self._members(self._names[:1], shifts)
            choices = [(*(self._n,) * degree, *member) for member in earlier for degree in (2, 1, 0)]
            yield self._ask((self._member(1),), [*choices, *self._plain()], 3, by_n=True)

    def determinant(self) -> Question:
        """Cassini's identity, or its like for the third order: the terms of a Hankel determinant."""
        degree = 3 if self._own.irrational_roots == 3 else 2
        rows = combinations_with_replacement(range(1 - degree, degree), degree)
        target, *terms = [tuple(map(self._member, shifts)) for shifts in rows if not sum(shifts)]
        return self._invariant(target, terms, len(terms) + 2)

    def norms(self) -> Iterator[Question]:
        square = (self._member(0),) * 2
        for other in self._names[1:]:
            yield self._invariant(square, [(self._member(0, other),) * 2], 2)

    def double(self) -> Question:
        target = Member(self._own.name, Index((self._letters.n,) * 2))
        linear = self._members(self._names, self._shifts)
        return self._ask((target,), [*self._products(self._names, self._shifts), *linear, *self._signs()], 3)

    def addition(self) -> Question:
        m, n = self._letters.m, self._letters.n
        names, shifts = (self._names, self._shifts) if self._own.order < 3 else (self._names[:1], range(2, -4, -1))
        firsts = [Member(name, Index((m,), shift)) for name in names for shift in shifts]
        seconds = [Member(name, Index((n,), shift)) for name in self._names for shift in shifts]
        choices: list[Product] = [(first, second) for first in firsts for second in seconds]
        choices += [(Member(self._own.name, Index((letter,))),) for letter in (m, n)]
        choices += [(Letter(m), Letter(n)), (Letter(m),), (Letter(n),), ()]
        return self._ask((Member(self._own.name, Index((m, n))),), choices, 6)

    def sums(self) -> Iterator[Question]:
        """Those of the terms and of their squares may have long answers. The others count only if they are short."""
        name, start, (n, _, k) = self._own.name, self._own.start, self._letters
        term = Member(name, Index((k,)))
        shifts = range(max(self._own.order, 2) + 2, -2, -1)
        single = self._members(self._names, shifts)
        linear = [*single, *((self._n, *member) for member in single), *self._plain()]
        doubled = [(Member(each, Index((n, n), shift)),) for each in self._names for shift in shifts]
        quadratic = [*self._products(self._names, self._shifts), *doubled, *single, *self._plain()]
        yield self._ask((Total((term,), k, start, n),), linear, 4, by_parameters=True)
        yield self._ask((Total((term, term), k, start, n),), quadratic, 5, by_parameters=True)
        yield self._ask((Total((Letter(k), term), k, start, n),), linear, 1 if self._own.order else 2)
        for shift in 0, 1:
            every_other = Member(name, Index((k, k), shift))
            yield self._ask((Total((every_other,), k, math.ceil((start - shift) / 2), n),), quadratic, 1)
        for other in (self._own, *self._others):
            if start == other.start == 0 and name <= other.name:  # the other order gives the same sum
                convolution = Total((term, Member(other.name, Index((n,), less=(k,)))), k, 0, n)
                yield self._ask((convolution,), linear, 1)

    def _ask(
        self, target: Product, choices: list[Product], most: int, by_n: bool = False, by_parameters: bool = False
    ) -> Question:
        scaled = [each for choice in choices for each in (choice, *((x, *choice) for x in self._parameters))]
        multipliers = [self._n] if by_n else self._parameters if by_parameters else []
        return Question(target, scaled, most, multipliers, self._own.name)

    def _invariant(self, target: Product, terms: Sequence[Product], most: int) -> Question:
        choices = [*terms, *self._members(self._names[:1], [1, 0, -1]), *self._plain()]
        question = self._ask(target, choices, most)
        pairs = list(combinations_with_replacement(self._parameters, 2))  # as in a discriminant
        quadratic = [(*pair, *choice) for choice in (*terms, *self._signs()) for pair in pairs]
        return question._replace(choices=[*question.choices, *quadratic], is_invariant=True)

    def _member(self, shift: int, name: str = "") -> Member:
        return Member(name or self._own.name, Index((self._letters.n,), shift))

    def _members(self, names: Sequence[str], shifts: Sequence[int]) -> list[Product]:
        return [(self._member(shift, name),) for name in names for shift in shifts]

    def _products(self, names: Sequence[str], shifts: Sequence[int]) -> list[Product]:
        members = [self._member(shift, name) for name in names for shift in sorted(shifts)]
        return [*reversed([*combinations_with_replacement(members, 2)])]

    def _signs(self) -> list[Product]:
        return [*((power,) for power in self._powers), ()]

    def _plain(self) -> list[Product]:
        return [*((power,) for power in self._powers), (self._n, self._n), (self._n,), ()]
