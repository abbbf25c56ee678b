"""Is a polynomial a combination of others, with whole coefficients? By Buchberger's algorithm over the integers."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from prover.base.budget import current_budget
from prover.kernel.leaves.numbers.polynomials import ONE, ZERO, Monomial, Poly, is_whole

_LARGEST_BASIS = 40

Exponents = tuple[int, ...]


class _Member(NamedTuple):
    """A polynomial, with the factors by which it is a combination of the generators."""

    x: Poly
    factors: tuple[Poly, ...]

    def plus(self, times: Poly, other: "_Member") -> "_Member":
        factors = (a + times * b if b else a for a, b in zip(self.factors, other.factors, strict=True))
        return _Member(self.x + times * other.x, tuple(factors))


def is_integral(x: Poly) -> bool:
    """Are its coefficients and its atoms whole?"""
    return x.content.denominator == 1 and all(map(is_whole, x.terms))


def cofactors(target: Poly, generators: Sequence[Poly]) -> list[Poly] | None:
    """Polynomials with whole coefficients that, times the generators, add up to the target. All must be integral.

    None if there are none, or if the basis grows too large.

    >>> from prover.kernel.leaves.numbers.functions import variable
    >>> n = variable("n", "Z")
    >>> [x.constant for x in cofactors(ONE, [n * 3 + 2, n * 5 + 3])], cofactors(ONE, [n * 2, n * n + 1])
    ([5, -3], None)
    """
    basis = _Basis(target, generators)
    rest = _Member(target, (ZERO,) * len(generators))
    for _ in basis.grow():
        if not (rest := basis.reduced(rest)).x:
            break
    return None if rest.x else [-factor for factor in rest.factors]


def least_constant(generators: Sequence[Poly]) -> int:
    """The least positive integer among the combinations, or 0 if none is found."""
    least = 0
    for x in _Basis(ZERO, generators).grow():
        if not x.atoms and (least := math.gcd(least, int(x.constant))) == 1:
            break
    return least


class _Basis:
    """Monomials are ordered by their degree, and then lexicographically."""

    def __init__(self, target: Poly, generators: Sequence[Poly]) -> None:
        self._generators = generators
        self._atoms = sorted({base for x in (target, *generators) for base in x.atoms})
        self._ranks: dict[Monomial, Exponents] = {}
        self._members: list[tuple[Exponents, int, _Member]] = []  # each after its leading monomial and coefficient

    def grow(self) -> Iterator[Poly]:
        """Add a member at each step, the lowest first."""
        places = range(len(self._generators))
        nothing, order = _Member(ZERO, tuple(ZERO for _ in places)), count()
        pending: list[tuple[Exponents, int, list[tuple[Poly, _Member]]]] = []
        for place, x in enumerate(self._generators):
            given = _Member(x, tuple(ONE if other == place else ZERO for other in places))
            heappush(pending, ((0, *max(map(self._rank, x.terms), default=())), next(order), [(ONE, given)]))
        while pending and len(self._members) < _LARGEST_BASIS:
            new = nothing
            for times, member in heappop(pending)[2]:
                new = new.plus(times, member)
            if not (new := self.reduced(new)).x:
                continue
            head = max(new.x.terms, key=self._rank)
            rank, a = self._rank(head), int(new.x.terms[head])
            for other_rank, b, other in self._members:
                common = tuple(map(max, rank[1:], other_rank[1:]))
                common = (sum(common), *common)
                left, right, g = self._quotient(common, rank), self._quotient(common, other_rank), math.gcd(a, b)
                weights = [(b // g, -a // g)] if g > 1 or common[0] < rank[0] + other_rank[0] else []
                if g < min(abs(a), abs(b)):
                    u = pow(a // g, -1, abs(b) // g)
                    weights.append((u, (g - u * a) // b))
                for u, v in weights:
                    heappush(pending, (common, next(order), [(left * u, new), (right * v, other)]))
            self._members.append((rank, a, new))
            yield new.x

    def reduced(self, member: _Member) -> _Member:
        done: set[Monomial] = set()
        while left := member.x.terms.keys() - done:
            current_budget().check(2 + len(self._members) / 4)
            head = max(left, key=self._rank)
            rank = self._rank(head)
            for lower, lead, other in self._members:
                if all(map(int.__ge__, rank, lower)):
                    if times := round(Fraction(member.x.terms.get(head, 0), lead)):
                        member = member.plus(self._quotient(rank, lower) * -times, other)
                        break
            else:
                done.add(head)
        return member

    def _rank(self, monomial: Monomial) -> Exponents:
        if monomial not in self._ranks:
            exponents = dict(monomial)
            self._ranks[monomial] = (sum(exponents.values()), *(exponents.get(base, 0) for base in self._atoms))
        return self._ranks[monomial]

    def _quotient(self, high: Exponents, low: Exponents) -> Poly:
        factors = zip(self._atoms, high[1:], low[1:], strict=True)
        return Poly({tuple((base, a - b) for base, a, b in factors if a > b): 1})
