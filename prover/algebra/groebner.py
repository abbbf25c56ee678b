"""Gröbner bases over the rationals, by Buchberger's algorithm. Each member remembers how it was made.

Square roots of integers belong to the coefficients. The order of monomials is graded reverse lexicographic.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from heapq import heapify, heappop, heappush
from itertools import count

from prover.algebra.normal_forms import term
from prover.base.budget import current_budget
from prover.base.errors import LimitReached
from prover.kernel.leaves.numbers.polynomials import ONE, Atom, Monomial, Number, Poly

_MOST_MEMBERS, _MOST_TERMS, _MOST_BITS = 150, 1500, 3000
_HIGHEST_ELIMINANT = 40


@dataclass(eq=False)
class Member:
    """A polynomial of the ideal: a generator, or the sum of its parents times their factors."""

    poly: Poly
    parents: Sequence[tuple[Poly, "Member"]] = ()


class Basis:
    """
    >>> from prover.kernel.leaves.numbers.functions import variable
    >>> x, y = variable("x", "R"), variable("y", "R")
    >>> basis = Basis([x + y - 5, x * y - 3])
    >>> basis.remainder(x**3 + y**3).constant, basis.eliminant(x)
    (80, [3, -5, 1])
    """

    def __init__(self, generators: Sequence[Poly] = ()) -> None:
        self._ranks: dict[Monomial, tuple[object, ...]] = {}
        self._leads: dict[Member, dict[Atom, int]] = {}
        self._complete(generators)

    @property
    def members(self) -> list[Member]:
        return list(self._leads)

    def is_standard(self, monomial: Monomial) -> bool:
        """Whether it is its own remainder."""
        return self._divisor_of(monomial) is None

    def remainder(self, x: Poly) -> Poly:
        return self.divided(x)[0] if self._leads else x

    def divided(self, x: Poly) -> tuple[Poly, list[tuple[Poly, Member]]]:
        """The remainder, and the multiples of members that make up the rest."""
        left, rest = dict(x.terms), dict[Monomial, Number]()
        quotients: dict[Member, dict[Monomial, Number]] = {}
        queue = [(self._rank(monomial), monomial) for monomial in left]
        heapify(queue)
        while queue:
            head = heappop(queue)[1]
            if not (c := left.pop(head)):
                continue
            if (member := self._divisor_of(head)) is None:
                rest[head] = c
                continue
            current_budget().check(1 + len(member.poly.terms) / 2)
            lead = self._leads[member]
            factor = _quotient(head, lead)
            ratio = quotients.setdefault(member, {})[factor] = Fraction(c) / member.poly.terms[tuple(lead.items())]
            for monomial, d in (term(factor) * member.poly).terms.items():
                if monomial != head:
                    if monomial not in left:
                        heappush(queue, (self._rank(monomial), monomial))
                    left[monomial] = left.get(monomial, 0) - ratio * d
            if len(left) > _MOST_TERMS:
                raise LimitReached(f"a remainder is beyond the limit of {_MOST_TERMS:,} terms")
        return Poly(rest), [(Poly(terms), member) for member, terms in quotients.items()]

    def is_finite_in(self, base: Atom) -> bool:
        """Whether some power of the atom has a remainder that is lower."""
        return bool(base.square) or any(lead.keys() == {base} for lead in self._leads.values())

    def eliminant(self, x: Poly) -> list[Number] | None:
        """The coefficients, from the constant up, of the lowest polynomial in x that lies in the ideal."""
        rows: list[tuple[Monomial, Poly, list[Fraction]]] = []  # in echelon form, each with its pivot and its origin
        power = ONE
        for degree in range(_HIGHEST_ELIMINANT + 1):
            row, origin = power, [Fraction(0)] * degree + [Fraction(1)]
            for pivot, other, its_origin in rows:
                if c := row.terms.get(pivot):
                    current_budget().check(len(row.terms))
                    ratio = Fraction(c) / other.terms[pivot]
                    row -= other * ratio
                    origin[: len(its_origin)] = [a - ratio * b for a, b in zip(origin, its_origin, strict=False)]
            if not row:
                return [int(c) if c.denominator == 1 else c for c in origin]
            if not all(map(self.is_finite_in, row.atoms)) and degree > 4:
                break
            rows.append((max(row.terms), row, origin))
            power = self.remainder(power * x)
        return None

    def _complete(self, generators: Sequence[Poly]) -> None:
        """The lowest pair comes first. A member whose lead a new one divides goes back among the generators."""
        order = count()
        pending = [(height(min(x.terms, key=self._rank)), next(order), [(ONE, Member(x))]) for x in generators if x]
        heapify(pending)
        for _ in range(20 * _MOST_MEMBERS):
            if not pending:
                return
            parents = heappop(pending)[2]
            if len(parents) > 1 and not all(member in self._leads for _, member in parents):
                continue
            if (new := self._reduced(parents)) is None:
                continue
            lead = dict(min(new.poly.terms, key=self._rank))
            for old, other in list(self._leads.items()):
                if _divides(lead, other):
                    del self._leads[old]
                    heappush(pending, (height(tuple(other.items())), next(order), [(ONE, old)]))
                elif lead.keys() & other.keys():
                    common = tuple(sorted((x, max(lead.get(x, 0), other.get(x, 0))) for x in lead.keys() | other))
                    ratio = Fraction(new.poly.terms[tuple(lead.items())], old.poly.terms[tuple(other.items())])
                    pair = [(term(_quotient(common, lead)), new), (term(_quotient(common, other)) * -ratio, old)]
                    heappush(pending, (height(common), next(order), pair))
            self._leads[new] = lead
            longest = max(abs(c.numerator).bit_length() for c in new.poly.terms.values())
            if len(self._leads) > _MOST_MEMBERS or longest > _MOST_BITS:
                break
        raise LimitReached("a Gröbner basis is too large")

    def _reduced(self, parents: list[tuple[Poly, Member]]) -> Member | None:
        """The remainder of their sum, with whole coefficients, of which the leading one has no root."""
        rest, multiples = self.divided(sum((factor * member.poly for factor, member in parents), Poly({})))
        if not rest:
            return None
        scale = ONE
        while roots := [base for base, _ in min((rest * scale).terms, key=self._rank) if base.square]:
            scale *= _conjugate_of_the_lead(rest * scale, min((rest * scale).terms, key=self._rank), roots[0])
        scale *= 1 / (rest * scale).content
        if scale == ONE and not multiples and len(parents) == 1:
            return parents[0][1]
        made_from = [*parents, *((-factor, member) for factor, member in multiples)]
        return Member(rest * scale, [(factor * scale, member) for factor, member in made_from])

    def _divisor_of(self, monomial: Monomial) -> Member | None:
        exponents = dict(monomial)
        return next((member for member, lead in self._leads.items() if _divides(lead, exponents)), None)

    def _rank(self, monomial: Monomial) -> tuple[object, ...]:
        """The greatest monomial has the least rank. Atoms without variables count as the last ones."""
        if monomial not in self._ranks:
            main = sorted(((not base.free, base, e) for base, e in monomial if not base.square), reverse=True)
            roots = [base for base, _ in monomial if base.square]
            self._ranks[monomial] = -height(monomial), main, -len(roots), roots
        return self._ranks[monomial]


def height(monomial: Monomial) -> int:
    """Its degree, to which square roots of integers add nothing."""
    return sum(exponent for base, exponent in monomial if not base.square)


def _divides(lead: dict[Atom, int], exponents: dict[Atom, int]) -> bool:
    return all(exponents.get(base, 0) >= exponent for base, exponent in lead.items())


def _quotient(monomial: Monomial, lead: dict[Atom, int]) -> Monomial:
    return tuple((base, left) for base, exponent in monomial if (left := exponent - lead.get(base, 0)))


def _conjugate_of_the_lead(x: Poly, head: Monomial, root: Atom) -> Poly:
    """Of the coefficient that the leading monomial has, roots included."""
    main = tuple(factor for factor in head if not factor[0].square)
    parts = {}
    for monomial, c in x.terms.items():
        if tuple(factor for factor in monomial if not factor[0].square) == main:
            parts[tuple(factor for factor in monomial if factor[0].square)] = -c if (root, 1) in monomial else c
    if root.square == 1:
        raise LimitReached("a power of -1 cannot be divided by")
    return Poly(parts)
