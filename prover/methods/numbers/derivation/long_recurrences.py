"""A claim that relates many shifts of one sum. The sum's own, shorter recurrence is proved first.

The claim could telescope as it stands, but its certificate would be far larger.
"""

from typing import NamedTuple

from prover.algebra.normal_forms import dependency, factored, grouped, is_polynomial
from prover.algebra.univariate import trimmed
from prover.kernel.leaves.numbers.formulas import TRUE, for_all, literal
from prover.kernel.leaves.numbers.functions import at, power
from prover.kernel.leaves.numbers.polynomials import ZERO, Atom, Poly, multiplied, total
from prover.methods.numbers.derivation.carried import certificate
from prover.methods.numbers.derivation.margins import Sum, TooNear, is_short, leave_behind, past_the_roots, starts_for
from prover.methods.numbers.derivation.proof import Proof, Stuck, lemma_without, without
from prover.methods.numbers.derivation.sums import about_ranges, prove_what_is_left, summed, sums_in
from prover.terms.nodes import Op

_FEWEST_SHIFTS, _MOST_SHIFTS = 3, 100
_ORDERS = (2, 4, 6, 9)  # a try finds the least order up to its own
_MOST_DELAYS = 6


class _Family(NamedTuple):
    """The claim has the sum at n, n + 1, ... up to n + span."""

    n: Poly
    first: Sum
    span: int

    def member(self, shift: int) -> Sum:
        return Sum(self.first.k, *(at(x, self.n, self.n + shift) for x in self.first[1:]))


def by_a_shorter_recurrence(p: Proof) -> None:
    family = _family(p)
    weights = _weights(p, family)
    n, order = family.n, len(weights) - 1
    combination = total(weight * family.member(shift).value for shift, weight in enumerate(weights))
    start, forcing = _forcing(p, combination, n)
    lemma = at(combination, n, n + start) - forcing
    general = for_all([n], TRUE, literal("=", lemma))
    zeros = [at(lemma, n, n + shift - start) for shift in range(family.span - order + 1)]
    lowest = [family.member(shift).value for shift in range(order)]
    columns = [*map(_sums_of, [*lowest, *zeros, p.claim.poly])]
    multipliers = dependency(columns, lambda x: x.op is not Op.VAR)
    if not multipliers or not multipliers[-1]:
        raise Stuck
    p.have(general, by=without(p.goal.facts, lemma_without(inducts=False)), heading="own recurrence")
    p.watched = (n, multipliers[-1], *multipliers[order:-1], *zeros)
    leave_behind(p, [n - start, *past_the_roots(multipliers[-1])], without([general], lemma_without()))
    n, scale, *others = p.watched
    p.watched = ()
    pairs = list(zip(others[: len(zeros)], others[len(zeros) :], strict=True))
    fact = p.latest_general_fact
    for shift in range(len(pairs)):
        p.apply("instance", fact, n + shift - start)
    p.reduce([(-factor, zero) for factor, zero in pairs], _without_sums, scale, heading="shifts")


def _without_sums(p: Proof) -> None:
    p.forget(p.general_facts + about_ranges(p))
    prove_what_is_left(p, lemma_without())


def _is_long(base: Atom) -> bool:
    return base.op is Op.SUM and not is_short(base)


def _sums_of(x: Poly) -> Poly:
    return x - grouped(x, _is_long).get((), ZERO)


def _family(p: Proof) -> _Family:
    x = p.claim.poly
    found = [one for sums in sums_in(p, x) for one in sums]
    if len(x.free) != 1 or len(found) < _FEWEST_SHIFTS:
        raise Stuck
    (name,) = x.free
    n, ends = Poly.of(name), {one.high for one in found}
    for one in found:
        shifts = [shift for shift in range(_MOST_SHIFTS) if at(one.high, n, n + shift) in ends]
        if name.sign and len(shifts) == len(found) and shifts[-1] < _MOST_SHIFTS - 1:
            factors = factored(one.f)[1]
            own = (factor for factor in factors if one.k.free <= factor.free or not is_polynomial(factor))
            f = multiplied(power(factor, Poly.of(factors[factor])) for factor in own)
            return _Family(n, one._replace(f=f), shifts[-1])
    raise Stuck


def _weights(p: Proof, family: _Family) -> list[Poly]:
    for order in sorted({min(order, family.span - 1) for order in _ORDERS}):
        if found := certificate(p, family.first, [family.member(shift).f for shift in range(order + 1)]):
            return trimmed(found[0])
    raise Stuck


def _forcing(p: Proof, combination: Poly, n: Poly) -> tuple[int, Poly]:
    """From which value on the sums telescope, and the boundary terms that are then left, with n counted from there."""
    start = 0
    for _ in range(_MOST_DELAYS):
        delayed = at(combination, n, n + start)
        if p.seems(literal("=", delayed)):
            return start, ZERO
        try:
            rest = summed(p, delayed)
        except TooNear as lack:
            start += starts_for(lack.bounds).get(n.as_atom(), 0)
            continue
        if not _sums_of(rest):
            return start, rest
    raise Stuck
