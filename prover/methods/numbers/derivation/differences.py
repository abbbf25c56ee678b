"""Sums `T(m, e)` of `(-1)^k binomial(m, k) (x + ck)^e`, which are differences of order m of a power.

They are 0 for `e < m`. Above that, `T(m, m + d)` is `(-c)^m m!` times a polynomial, by induction on d and m with
`T(m + 1, e + 1) = (x + c(m + 1)) T(m + 1, e) - c(m + 1) T(m, e)`. No certificate of telescoping reaches them, since the
exponent moves with m.
"""

from fractions import Fraction
from functools import partial

from prover.algebra.normal_forms import is_linear
from prover.algebra.power_sums import antidifference
from prover.kernel.leaves.numbers.formulas import TRUE, at_least, both, equal, for_all, literal
from prover.kernel.leaves.numbers.functions import (
    at,
    binomial,
    factorial,
    fresh,
    power,
    substitute,
    summation,
    variable,
)
from prover.kernel.leaves.numbers.polynomials import ONE, ZERO, Number, Poly, total
from prover.methods.numbers.derivation.alignment import substitute_known
from prover.methods.numbers.derivation.induction import Plan, follow
from prover.methods.numbers.derivation.proof import Proof, Stuck, Tactic, without
from prover.methods.numbers.derivation.sums import about_ranges, by_ratios
from prover.terms.nodes import Op

_HIGHEST_EXCESS = 4
_K, _M, _GAP, _X = variable("~k", "N"), variable("~order", "N"), variable("~gap", "N"), variable("~start", "R")


def _difference(order: Poly, exponent: Poly, x: Poly, c: Number) -> Poly:
    return summation(_K, ZERO, order, power(-ONE, _K) * binomial(order, _K) * power(x + _K * c, exponent))


def by_differences(p: Proof, by: Tactic) -> None:
    """Put in the values of such sums, also with a power of k as a further factor, and go on by the tactic."""
    before = p.goal.claim
    for base in (base for base in p.claim.poly.atoms if base.op is Op.SUM and not base.args[1].atoms):
        _, low, order, body = base.args
        body = at(body, base.args[0], _K)
        powers = [b for b in body.atoms if b.op is Op.POW and _K.free <= b.args[0].free and is_linear(b.args[0])]
        if len(powers) != 1 or _K.free <= (exponent := powers[0].args[1]).free or (exponent - order).atoms:
            continue
        parts = powers[0].args[0].powers_of(_K.as_atom())
        x, c, degree = parts.get(0, ZERO), parts[1].constant, max(body.powers_of(_K.as_atom()))
        excess = int((exponent - order).constant)
        if body != _K**degree * power(-ONE, _K) * binomial(order, _K) * Poly.of(powers[0]):
            continue
        if excess + degree > _HIGHEST_EXCESS or not p.needs(both(at_least(exponent), at_least(order, low - 1))):
            continue
        # The power of k is a polynomial in the base.
        weights = (((_X - x) * (1 / Fraction(c))) ** degree).powers_of(_X.as_atom())
        sums = {times: _difference(order, exponent + times, x, c) for times in weights}
        whole_range = Poly.of(base) + summation(_K, ZERO, low - 1, body)
        zero = whole_range - total(weights[times] * sums[times] for times in weights)
        p.have(literal("=", zero), by=p.search.direct)
        p.rewrite(base, Poly.of(base) - zero)
        for times, each in sums.items():
            _put_in(p, each, order, excess + times, x, c)
    if p.goal.claim == before:
        raise Stuck
    by(p)


def _put_in(p: Proof, difference: Poly, order: Poly, excess: int, x: Poly, c: Number) -> None:
    def by_the_lemma(q: Proof) -> None:
        q.forget(about_ranges(q))
        _cite(q, order, excess, x, c)

    p.rewrite(difference.as_atom(), _value(order, excess, x, c), by=by_the_lemma, heading="difference")


def _value(order: Poly, excess: int, x: Poly, c: Number) -> Poly:
    """Of `T(order, order + excess)`."""
    polynomial = ZERO
    for d in range(excess + 1):
        step = (_X + (_M + 1) * c) * at(polynomial, _M, _M + 1)
        polynomial = _X**d + antidifference(step, _M.as_atom())
    return substitute(polynomial, {_M.as_atom(): order, _X.as_atom(): x}) * power(Poly.of(-c), order) * factorial(order)


def _cite(p: Proof, order: Poly, excess: int, x: Poly, c: Number) -> None:
    """Prove the value for every order and every x, and use it for these."""
    if excess < 0:
        general = for_all([_M, _GAP, _X], TRUE, literal("=", _difference(_M + _GAP + 1, _M, _X, c)))
        p.have(general, by=without(p.goal.facts, p.search.solve))
        p.apply("instance", general, order + excess, Poly.of(-excess - 1), x)
        return
    general = for_all([_M, _X], TRUE, equal(_difference(_M, _M + excess, _X, c), _value(_M, excess, _X, c)))
    p.have(general, by=without(p.goal.facts, partial(_by_induction, excess=excess, c=c)))
    p.apply("instance", general, order, x)


def _by_induction(p: Proof, excess: int, c: Number) -> None:
    m = p.new_variable("N")
    x = fresh("R", m.free, "~")
    p.apply("fix", m, x)

    def step(q: Proof, t: Poly) -> None:
        now, lower = (_difference(t + 1, t + 1 + more, x, c) for more in (excess, excess - 1))
        before = _difference(t, t + excess, x, c)
        value = lower * (x + (t + 1) * c) - before * (t + 1) * c
        q.rewrite(now.as_atom(), value, by=without(about_ranges(q), q.search.direct))
        _put_in(q, lower, t + 1, excess - 1, x, c)
        substitute_known(q)
        by_ratios(q)

    follow(p, m.as_atom(), Plan(1, [1], step))
