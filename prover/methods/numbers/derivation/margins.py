"""How far a term must stay from the ends of a range, and from small values, for its factorials to obey their rules.

A bound here is a linear form that should be at least 0.
"""

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from prover.algebra.normal_forms import atoms_in, coefficients, factored, is_linear, is_polynomial
from prover.algebra.univariate import rational_roots
from prover.base.budget import current_budget
from prover.kernel.leaves.numbers.formulas import FALSE, at_least, between
from prover.kernel.leaves.numbers.functions import at, summation
from prover.kernel.leaves.numbers.polynomials import ZERO, Atom, Poly
from prover.methods.numbers.derivation.cases import split_off
from prover.methods.numbers.derivation.proof import Proof, Stuck, Tactic
from prover.terms.nodes import Op

_WIDEST_MARGIN = 64


class Sum(NamedTuple):
    """Unlike an atom, this has any polynomial as its term."""

    k: Poly
    low: Poly
    high: Poly
    f: Poly

    @property
    def value(self) -> Poly:
        return summation(*self)

    def inside(self, p: Proof) -> Proof:
        """A scratch proof in which the index is in its range."""
        return Proof(p.search, p.goal.given(between(self.low, self.k, self.high)).showing(FALSE), p.depth)

    def ends_of(self, x: Poly) -> list[Poly]:
        return [at(x, self.k, end) for end in (self.low, self.high)]


class TooNear(Stuck):
    """A step needs these bounds, which are not known."""

    def __init__(self, bounds: list[Poly]) -> None:
        self.bounds = bounds


def require(p: Proof, bounds: Iterable[Poly]) -> None:
    if missing := [bound for bound in dict.fromkeys(bounds) if not p.needs(at_least(bound))]:
        raise TooNear(missing)


def is_mostly_natural(x: Poly, over: Sum | None = None) -> bool:
    """Is it a natural number, but for a constant, all through the range?"""
    ends = map(least, over.ends_of(x) if over else [x])
    return x.whole and bool(x.atoms or x.sign) and all(is_linear(end) and (end - end.constant).sign for end in ends)


def least(x: Poly) -> Poly:
    """A lower bound without floors, where x is linear in floors of whole numbers over a constant."""
    for base in (base for base in x.atoms if base.op is Op.FLOOR and is_linear(base.args[0])):
        ratio, slope = base.args[0], x.powers_of(base).get(1, ZERO)
        if not slope.atoms and all(name.whole for name in ratio.free):
            lost = 1 - Fraction(1, ratio.content.denominator) if slope.constant > 0 else 0
            x += slope * (ratio - lost - Poly.of(base))
    return x


def drift(x: Poly) -> Poly:
    """The same for two ends of ranges that stay near each other."""
    bound = least(x)
    return bound - bound.constant


def is_short(base: Atom) -> bool:
    """Does the range have a few terms, as that from `floor(n/2)` to `floor((n + 3)/2)`?"""
    length = base.args[2] - base.args[1]
    return bool(length.atoms) and not drift(length)


def bounds_of(x: Poly, over: Sum | None = None) -> Iterator[Poly]:
    """Where these hold, each factorial and binomial in x follows from its neighbours, and nothing divides by 0."""
    atoms = atoms_in(x)
    for base in atoms:
        if base.op is Op.FACTORIAL and (base in x.atoms or not over):
            yield from _sided(base.args[0], over, 0)
        elif base.op is Op.POW and base.args[0].atoms and is_mostly_natural(base.args[1], over):
            yield base.args[1]  # its base may be 0
        elif base.op is Op.DIV and is_polynomial(base.args[0]):
            for factor in factored(base.args[0], sympy=False)[1]:
                yield from _sided(factor, over, 1)
        elif base.op is Op.BINOMIAL:
            top, bottom = base.args
            if sided := list(_sided(top, over, 0)):
                yield from sided
                yield from (bound for side in (bottom, top - bottom) if not over for bound in _sided(side, None, 0))
            elif is_mostly_natural(bottom, over):  # Pascal's rule takes it down to the lowest top of its kin
                kin = [other.args[0] for other in atoms if other.op is Op.BINOMIAL and not (other.args[0] - top).atoms]
                yield bottom - max((top - other).constant for other in kin)


def _sided(x: Poly, over: Sum | None, lowest: int) -> Iterator[Poly]:
    if is_mostly_natural(x, over):
        yield x - lowest
    elif is_mostly_natural(-x, over):
        yield -x - 1


def within(one: Sum, bounds: Iterable[Poly]) -> tuple[Sum, list[Poly]]:
    """The range without the few terms at its ends that break a bound, and what the other variables must then meet."""
    first = last = 0
    slopes = {bound: bound.powers_of(one.k.as_atom()).get(1, ZERO).constant for bound in bounds}
    for bound, slope in slopes.items():
        worst = least(one.ends_of(bound)[slope < 0])
        if slope and not worst.atoms:
            steps = math.ceil(Fraction(-worst.constant, max(slope, -slope)))
            first, last = (max(first, steps), last) if slope > 0 else (first, max(last, steps))
    if first + last > _WIDEST_MARGIN:
        raise Stuck
    inner = one._replace(low=one.low + first, high=one.high - last)
    return inner, [inner.high - inner.low + 1, *(inner.ends_of(bound)[slope < 0] for bound, slope in slopes.items())]


def starts_for(bounds: Iterable[Poly]) -> dict[Atom, int]:
    """The value from which a natural variable meets those bounds that speak of it alone."""
    starts: dict[Atom, int] = {}
    for bound in map(least, bounds):
        if len(bound.atoms) == 1 and is_mostly_natural(bound * (1 / bound.content)) and bound.constant < 0:
            start = math.ceil(Fraction(-bound.constant, bound.leading))
            if start <= _WIDEST_MARGIN:
                starts[bound.atoms[0]] = max(start, starts.get(bound.atoms[0], 0))
    return starts


def past_the_roots(x: Poly) -> Iterator[Poly]:
    """Bounds under which the factors of x in one variable are not 0."""
    for factor in factored(x)[1]:
        if len(factor.atoms) == 1 and is_polynomial(factor):
            roots = rational_roots(coefficients(factor), current_budget())[0]
            yield from (Poly.of(factor.atoms[0]) - root - 1 for root in roots if root.denominator == 1)


def leave_behind(p: Proof, bounds: Iterable[Poly], by: Tactic) -> bool:
    """Prove the goal by the tactic for the small values that break the bounds. True if there were any."""
    starts = starts_for(bounds)
    for name, start in sorted(starts.items()):
        split_off(p, name, start, by)
    return bool(starts)
