"""Creative telescoping: Gosper's algorithm with Zeilberger's undetermined weights.

See Petkovšek, Wilf and Zeilberger, A = B, chapters 5 and 6. Beyond hypergeometric terms, a summand may hold Fibonacci
numbers and indefinite sums such as `harmonic(k)`: the unknown polynomial then has these as further indeterminates.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from prover.algebra.hypergeometric import Factored, without_poles
from prover.algebra.lagrange import through_consecutive
from prover.algebra.normal_forms import (
    dependency,
    divide,
    expanded,
    grouped,
    is_polynomial,
    of_coefficients,
    primitive,
    term,
    varying,
)
from prover.base.budget import current_budget
from prover.kernel.leaves.numbers.functions import at, fib, substitute, summation
from prover.kernel.leaves.numbers.polynomials import ONE, ZERO, Atom, Monomial, Poly, total
from prover.terms.nodes import Op

_LARGEST_DEGREE = 60
_MOST_MONOMIALS = 12


def antidifference(x: Poly, k: Atom) -> Poly:
    """For a polynomial x in k, the polynomial F with F(k + 1) - F(k) = x and F(0) = 0."""
    return total(factor * _power_sum(k, exponent) for exponent, factor in x.powers_of(k).items())


def _power_sum(k: Atom, exponent: int) -> Poly:
    values, budget = [0], current_budget()
    for i in range(exponent + 1):
        budget.check()
        values.append(values[-1] + i**exponent)
    return of_coefficients(k, through_consecutive(0, values, budget))


def kind_of(monomial: Monomial, k: Atom) -> frozenset[Any]:
    """Summands can telescope together only if this is the same."""
    return Factored(tuple(factor for factor in monomial if not _is_carried(factor[0], k))).kind


def telescoper(parts: Sequence[Poly], k: Atom, is_natural: Callable[[Poly], bool]) -> tuple[list[Poly], Poly] | None:
    """Weights free of k, and G, such that the weighted sum of the parts is G(k + 1) - G(k).

    With one part this is Gosper's algorithm, and with F(n, k), F(n + 1, k), ... Zeilberger's. `is_natural` says which
    tops of binomials may be written as factorials.
    """
    rows = [grouped(_lowered(part, k), lambda x: x.op is not Op.VAR and not _is_carried(x, k)) for part in parts]
    reference = next((monomial for row in rows for monomial in row), None)
    if reference is None:
        return [ONE] + [ZERO] * (len(parts) - 1), ZERO
    unit = Factored(reference)
    ratios = {monomial: Factored(monomial).over(unit) for row in rows for monomial in row}
    following = _next(term(reference), k)
    if len(following.terms) != 1:
        return None
    growth = Factored(*next(iter(following.terms.items()))).over(unit)
    if growth.kind or any(ratio.kind for ratio in ratios.values()):
        return None
    denominator: Counter[Poly] = Counter()
    for ratio in ratios.values():
        denominator |= -ratio.factors
    for ratio in ratios.values():
        ratio.factors.update(denominator)
    numerators = [total(factor * ratios[monomial].numerator for monomial, factor in row.items()) for row in rows]
    for factor, times in denominator.items():
        growth.times(factor, times).times(_next(factor, k), -times)
    above, below, shifts = _gosper_form(growth, k)
    below = Counter({at(factor, Poly.of(k), Poly.of(k) - 1): times for factor, times in below.items()})
    scale = expanded(shifts.items())
    found = _solve(above, expanded(below.items()), [x * scale for x in numerators], k)
    if found is None:
        return None
    weights, unknown = found
    certificate = Factored()
    for factors, sign in (below, 1), (shifts, -1), (denominator, -1):
        for factor, times in factors.items():
            certificate.times(factor, sign * times)
    pieces = _pieces(reference, certificate, is_natural)
    for factor, times in (-certificate.factors).items():
        for _ in range(times):
            quotient, rest = divide(unknown, factor)
            if not rest:
                unknown = quotient
                certificate.factors[factor] += 1
    return weights, without_poles(certificate, pieces) * unknown


def _next(x: Poly, k: Atom) -> Poly:
    return substitute(x, {k: Poly.of(k) + 1})


def _is_carried(base: Atom, k: Atom) -> bool:
    """Is it one of the further indeterminates?"""
    if base.op is Op.SUM:
        return k in base.free and k not in base.args[1].free | base.args[3].free
    return base.op is Op.FIB and k in base.free


def _lowered(x: Poly, k: Atom) -> Poly:
    """With `fib(k + 2)` written by `fib(k)` and `fib(k + 1)`, and `harmonic(k + 2)` by `harmonic(k)`."""
    values = {}
    for base in x.atoms:
        if _is_carried(base, k):
            end = base.args[0 if base.op is Op.FIB else 2]
            start = varying(end)
            shift = end - start
            if base.op is Op.FIB:
                values[base] = fib(start) * fib(shift - 1) + fib(start + 1) * fib(shift)
            else:
                index, low, _, body = base.args
                beyond = summation(index, start + 1, end, body) - summation(index, end + 1, start, body)
                values[base] = summation(index, low, start, body) + beyond
    return substitute(x, values)


def _gosper_form(growth: Factored, k: Atom) -> tuple[Poly, Counter[Poly], Counter[Poly]]:
    """a, b and c with growth = a(k)/b(k) * c(k + 1)/c(k), where a(k) and b(k + h) are coprime for h >= 0."""
    shifts: Counter[Poly] = Counter()
    index = Poly.of(k)
    pairs = [(h, f, g) for f in +growth.factors for g in -growth.factors if (h := _distance(f, g, k))]
    for distance, f, g in sorted(pairs, key=lambda pair: pair[0]):
        if (times := min(growth.factors[f], -growth.factors[g])) > 0:
            growth.times(at(g, index, index + distance), -times).times(g, times)
            for step in range(distance):
                shifts[at(g, index, index + step)] += times
    return growth.numerator, -growth.factors, shifts


def _distance(f: Poly, g: Poly, k: Atom) -> int:
    """The positive h for which f(k) is a multiple of g(k + h), or 0."""
    first, second = f.powers_of(k), g.powers_of(k)
    top = max(first)
    if not top or top != max(second):
        return 0
    difference = first.get(top - 1, ZERO) * second[top] - second.get(top - 1, ZERO) * first[top]
    h, rest = divide(difference, first[top] * second[top] * top)
    if rest or h.atoms or not h.whole or not 0 < h.constant <= _LARGEST_DEGREE:
        return 0
    return int(h.constant) if primitive(at(g, Poly.of(k), Poly.of(k) + h))[1] == f else 0


def _solve(a: Poly, b: Poly, sides: list[Poly], k: Atom) -> tuple[list[Poly], Poly] | None:
    """Weights and a polynomial X with a X(k + 1) - b X(k) = the weighted sum of the sides."""
    monomials = [m for side in sides for m in grouped(side, lambda x: _is_carried(x, k))]
    images: dict[Monomial, Poly] = {}
    while monomials:
        if (monomial := monomials.pop()) not in images:
            images[monomial] = _lowered(_next(term(monomial), k), k)
            monomials += grouped(images[monomial], lambda x: _is_carried(x, k))
        if len(images) > _MOST_MONOMIALS:
            return None
    top = _degree_bound(a, b, max(max(side.powers_of(k), default=0) for side in sides), k) + any(images)
    if top > _LARGEST_DEGREE:
        return None
    index = Poly.of(k)
    basis = [(exponent, monomial) for monomial in images for exponent in range(top + 1)]
    columns = [b * index**e * term(m) - a * (index + 1) ** e * images[m] for e, m in basis] + sides
    for pole in {x for image in images.values() for x in image.atoms if x.op is Op.DIV and is_polynomial(x.args[0])}:
        powers = [column.powers_of(pole) for column in columns]
        most = max(max(parts, default=0) for parts in powers)
        columns = [total(part * pole.args[0] ** (most - e) for e, part in parts.items()) for parts in powers]
    weights = dependency(columns, lambda x: k in x.free, optional=len(basis))
    if weights is None:
        return None
    return weights[len(basis) :], total(w * index**e * term(m) for w, (e, m) in zip(weights, basis, strict=False))


def _degree_bound(a: Poly, b: Poly, side: int, k: Atom) -> int:
    first, second = a.powers_of(k), b.powers_of(k)
    top = max(*first, *second)
    if first.get(top) != second.get(top):
        return side - top
    special, rest = divide(second.get(top - 1, ZERO) - first.get(top - 1, ZERO), first[top])
    return max(side - top + 1, int(special.constant) if not rest and not special.atoms and special.whole else 0)


def _pieces(monomial: Monomial, ratio: Factored, is_natural: Callable[[Poly], bool]) -> Counter[Any]:
    """The monomial as `without_poles` takes it. Its polynomial denominators go into the ratio."""
    pieces: Counter[Any] = Counter()
    for base, exponent in monomial:
        if base.op is Op.DIV and is_polynomial(base.args[0]):
            ratio.times(base.args[0], -exponent)
            continue
        if base.op is Op.DIV and len(base.args[0].terms) == 1:
            base, exponent = base.args[0].atoms[0], -exponent
        if base.op is Op.BINOMIAL and is_natural(base.args[0]):
            top, bottom = base.args
            for x, sign in (top, 1), (bottom, -1), (top - bottom, -1):
                pieces[x,] += sign * exponent
        else:
            pieces[base.args if base.op in (Op.BINOMIAL, Op.FACTORIAL) else base] += exponent
    return pieces
