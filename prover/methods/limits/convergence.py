"""Settles one limit: its value, or else whether it has one, by the usual tests for series."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from prover.base.errors import BudgetSpent, GaveUp
from prover.kernel.leaves.numbers.functions import FUNCTIONS, absolute, inverse
from prover.kernel.leaves.numbers.polynomials import ONE, ZERO, Poly
from prover.methods.limits.growth import Growth, Growths
from prover.methods.limits.scales import Scale
from prover.methods.limits.sequences import Given, term_of
from prover.methods.numbers.derivation.systems.exponentials import cancelled
from prover.methods.writing import Fact
from prover.terms.nodes import Op, Term, equal, make, truth
from prover.terms.walk import free_in

_TERMS_BEFORE_THE_TAIL = 30


class Outcome(NamedTuple):
    """The facts say that the terms tend to the limit, or that they do not; and `known` what else there is to it."""

    converges: bool
    facts: list[Fact]
    known: Term = truth(True)
    value: Term | None = None


class Convergence:
    def __init__(self, growths: Growths, limit: Term) -> None:
        self._growths, self._sequences = growths, growths.sequences
        self._limit, self._a = limit, self._sequences.at_the_index(*limit.args)

    def outcome(self, needs_a_value: bool) -> Outcome:
        """The tests are quicker than the search for a value, which may do without them."""
        ways: list[Callable[[], Outcome]] = [self._by_growth, self._by_parity]
        if self._is_a_series():
            ways.insert(1 if needs_a_value else 0, lambda: self._by_tests(needs_a_value))
        reasons = []
        for way in ways:
            try:
                return way()
            except BudgetSpent:
                raise
            except GaveUp as reason:
                reasons.append(reason)
        raise reasons[0]

    def _by_growth(self) -> Outcome:
        x = self._sequences.normal_form(self._a)
        sign, plain = self._without_signs(x)
        if plain != x and self._growths.trend((growth := self._growths.of(plain)).scale) > 0:
            return self._unbounded(growth, sign)
        if self._growths.trend((growth := self._growths.of(x)).scale) > 0:
            return self._unbounded(growth, ONE)
        found = self._growths.limit(x)
        self._sequences.tending("same_limit", self._a, found.value, a=found.term, x=found.value)
        value = term_of(found.value)
        return Outcome(
            True, [self._sequences.apply("has_a_limit", a=self._a, x=value)], equal(self._limit, value), value
        )

    def _unbounded(self, growth: Growth, sign: Poly) -> Outcome:
        self._require_a_leading_part(growth)
        w = self._growths.vanishing(growth.scale**-1).term
        fact = self._sequences.apply("unbounded", a=self._a, w=w, s=sign, u=growth.term, x=growth.value)
        return Outcome(False, [fact])

    def _require_a_leading_part(self, growth: Growth) -> None:
        if not self._sequences.holds("!=", growth.value):
            raise GaveUp("the order of growth of a sequence is not known")

    def _without_signs(self, x: Poly) -> tuple[Poly, Poly]:
        """A factor `(-1)^n`, or 1; and the rest."""
        sign = FUNCTIONS[Op.POW](-ONE, self._sequences.n)
        parts = x.powers_of(sign.as_atom())
        return (sign, parts[1]) if parts.keys() == {1} else (ONE, x)

    def _by_parity(self) -> Outcome:
        x, n = self._sequences.normal_form(self._a), self._sequences.n
        even, odd = (self._growths.limit(self._sequences.shifted(x, n * 2 + rest)) for rest in (0, 1))
        if not self._sequences.holds("!=", even.value - odd.value):
            raise GaveUp("the even and the odd terms do not differ")
        values: Given = {"b": even.term, "x": even.value, "c": odd.term, "y": odd.value}
        return Outcome(False, [self._sequences.apply("two_limits", a=self._a, **values)])

    # Series

    def _is_a_series(self) -> bool:
        a, n = self._a, self._sequences.index
        return (
            a.op is Op.SUM and len(a.args) == 4 and a.args[2] is n and n not in free_in(a.args[1]) | free_in(a.args[3])
        )

    def _by_tests(self, needs_bounds: bool) -> Outcome:
        growths, apply = self._growths, self._sequences.apply
        t = self._sequences.normal_form(self._sequences.at_the_index(self._a.args[0], self._a.args[3]))
        sign, size = self._without_signs(t)
        growth = growths.of(size)
        if p := self._exponent_that_will_do(growth.scale):
            weighted = growths.of_n**p
            u = growths.times_a_scale(size, growth, weighted)
            if sign != ONE:
                u = self._sequences.tending(
                    "controlled", make(Op.MUL, term_of(sign), u.term), ZERO, a=u.term, x=ZERO, d=ONE, k=ONE
                )
            fact = apply("p_series", a=self._a, u=u.term, x=u.value, p=p)
            return self._enclosed(fact, size, growth.scale) if needs_bounds else Outcome(True, [fact])
        if growths.trend(growth.scale) >= 0:
            self._require_a_leading_part(growth)
            w = growths.limit((growth.scale**-1).poly)
            fact = apply("term_test", a=self._a, w=w.term, y=w.value, s=sign, u=growth.term, x=growth.value)
            return Outcome(False, [fact])
        self._require_a_leading_part(growth)
        if sign != ONE:
            k = ONE if self._sequences.holds(">", growth.value) else -ONE
            return Outcome(True, [apply("leibniz", a=self._a, b=growths.limit(size * k).term, k=k)])
        return self._slower(growth)

    def _exponent_that_will_do(self, scale: Scale) -> Poly | None:
        """A p above 1 for which the terms are far below `1/n^p`, or else of that order."""
        growths = self._growths
        if fast := scale.fast_part:
            return Poly.of(2) if growths.trend(fast) < 0 else None
        p = -scale.exponent_of(self._sequences.name)
        return (p + 1) * Fraction(1, 2) if self._sequences.holds(">", p - 1) else None

    def _slower(self, growth: Growth) -> Outcome:
        """The sum grows at least as `ln(n)` or `ln(ln(n))` does."""
        growths, ln, n = self._growths, FUNCTIONS[Op.LN], self._sequences.n
        for b, step in (ln(n), growths.of_n**-1), (ln(ln(n)), (growths.of_n * growths.of_ln) ** -1):
            if growths.trend(step / growth.scale) <= 0:
                v = growths.limit((step / growth.scale).poly)
                self._sequences.apply("slowly_growing" if b == ln(n) else "very_slowly_growing")
                values: Given = {"u": growth.term, "x": growth.value, "v": v.term, "y": v.value, "s": growth.scale.poly}
                return Outcome(False, [self._sequences.apply("slower_series", a=self._a, b=b, **values)])
        raise GaveUp("no test for a series applies")

    def _enclosed(self, converges: Fact, size: Poly, scale: Scale) -> Outcome:
        """Bounds on the sum, from its first terms and a multiple of the next one."""
        sequences, low = self._sequences, self._sequences.normal_form(self._a.args[1])
        p = -scale.exponent_of(sequences.name)
        if size.free == {sequences.name} and not low.atoms:
            margin = absolute(size) * (Poly.of(4) if scale.fast_part else sequences.n * 2 * inverse(p - 1))
            m = low + _TERMS_BEFORE_THE_TAIL
            try:
                fact = sequences.apply("tail", a=self._a, x=self._limit, b=cancelled(margin), m=m)
                return Outcome(True, [converges, fact], fact.formula)
            except GaveUp:
                sequences.bench.writer.budget.check(0)
        return Outcome(True, [converges])
