"""Creative telescoping: Gosper's algorithm with Zeilberger's undetermined weights.

See Petkovšek, Wilf and Zeilberger, A = B, chapters 5 and 6. Beyond hypergeometric terms, a summand may hold Fibonacci
numbers, sums, terms of sequences and floors. These are carried: the unknown polynomial has them as further
indeterminates, as in Schneider, A new Sigma approach to multi-summation, 2005.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from prover.algebra.hypergeometric import Factored, without_poles
from prover.algebra.normal_forms import (
    dependency,
    divide,
    expanded,
    grouped,
    is_polynomial,
    primitive,
    term,
    varying,
)
from prover.base.lazy import lazily
from prover.kernel.leaves.numbers.functions import at, fib, substitute, summation
from prover.kernel.leaves.numbers.polynomials import ZERO, Atom, Monomial, Poly, total
from prover.terms.nodes import Op

_rings = lazily("prover.backends.polynomial_rings")

_LARGEST_DEGREE = 80
_MOST_MONOMIALS = 12
_CARRIED = (Op.SUM, Op.FIB, Op.CALL, Op.WORD, Op.APPLY, Op.FLOOR)
_ENDLESS = (Op.WORD, Op.APPLY, Op.FLOOR)  # their shifts need not come back to a few of them

Lowering = Callable[[Poly], Poly]  # writes carried atoms in terms of as few as it can


def kind_of(monomial: Monomial, k: Atom) -> frozenset[Any]:
    """Summands can telescope together only if this is the same."""
    kind = Factored(tuple(factor for factor in monomial if not _is_carried(factor[0], k))).kind
    ignored = parameters_in(term(monomial), k)
    return frozenset(item for item in kind if item[0] not in ignored)


def parameters_in(x: Poly, k: Atom) -> list[Atom]:
    """In the base of a power, a term such as `fib(m)` is a parameter like any name."""
    inner = (base for power in x.atoms if power.op is Op.POW for base in power.args[0].atoms)
    return [base for base in dict.fromkeys(inner) if base.op not in (Op.VAR, Op.DIV) and k not in base.free]


def telescoper(
    parts: Sequence[Poly], k: Atom, is_natural: Callable[[Poly], bool], lower: Lowering | None = None
) -> tuple[list[Poly], Poly] | None:
    """Weights free of k, and G, such that the weighted sum of the parts is G(k + 1) - G(k).

    With one part this is Gosper's algorithm, and with F(n, k), F(n + 1, k), ... Zeilberger's. `is_natural` says which
    tops of binomials may be written as factorials. If no multiple of the parts can telescope, G is 0, as in Sister
    Celine's method.
    """
    lower = lower or partial(lowered, k=k)
    found = _over_one_term([*map(lower, parts)], lambda x: _is_carried(x, k))
    if found is None:
        return None
    reference, denominator, numerators = found
    growth = _growth(reference, k)
    if growth is None or not any(numerators):
        alone = dependency(numerators, lambda x: k in x.free)
        return None if alone is None else (alone, ZERO)
    for factor, times in denominator.items():
        growth.times(factor, times).times(_next(factor, k), -times)
    above, below, shifts = _gosper_form(growth, k)
    below = Counter({at(factor, Poly.of(k), Poly.of(k) - 1): times for factor, times in below.items()})
    scale, divisor = expanded(shifts.items()), expanded(below.items())
    if any(_is_carried(base, k) and base.op is not Op.FIB for x in numerators for base in x.atoms):
        # G need not then be a multiple of Gosper's b(k - 1), since the rules of these atoms have poles of their own.
        divisor, below = _next(divisor, k), Counter()
        scale *= divisor
    solution = _solve(above, divisor, [x * scale for x in numerators], k, lower)
    if solution is None:
        return None
    weights, unknown = solution
    certificate = Factored()
    for factors, sign in (below, 1), (shifts, -1), (denominator, -1):
        for factor, times in factors.items():
            certificate.times(factor, sign * times)
    pieces = _pieces(reference, certificate, is_natural)
    if poles := list((-certificate.factors).elements()):
        unknown, cancelled = _rings.divided_out(unknown, poles)
        certificate.factors.update(cancelled)
    return weights, without_poles(certificate, pieces) * unknown


def multiples_that_cancel(parts: Sequence[Poly], is_main: Callable[[Atom], bool]) -> list[Poly] | None:
    """Weights free of the main atoms, under which the last part cancels with the others."""
    found = _over_one_term(parts, is_main)
    return found and dependency(found[2], is_main, optional=len(parts) - 1)


def _over_one_term(
    parts: Sequence[Poly], is_carried: Callable[[Atom], bool]
) -> tuple[Monomial, Counter[Poly], list[Poly]] | None:
    """A monomial and a denominator, and the polynomials by which their quotient gives the parts."""
    rows = [grouped(part, lambda x: x.op is not Op.VAR and not is_carried(x)) for part in parts]
    reference = next((monomial for row in rows for monomial in row), ())
    unit = Factored(reference)
    ratios = {monomial: Factored(monomial).over(unit) for row in rows for monomial in row}
    if any(ratio.kind for ratio in ratios.values()):
        return None
    denominator: Counter[Poly] = Counter()
    for ratio in ratios.values():
        denominator |= -ratio.factors
    for ratio in ratios.values():
        ratio.factors.update(denominator)
    numerators = [total(factor * ratios[monomial].numerator for monomial, factor in row.items()) for row in rows]
    return reference, denominator, numerators


def _next(x: Poly, k: Atom) -> Poly:
    return substitute(x, {k: Poly.of(k) + 1})


def _growth(monomial: Monomial, k: Atom) -> Factored | None:
    """The ratio of the next term to this one, if it is rational."""
    growth = Factored()
    for base, exponent in monomial:
        following = _next(term(((base, exponent),)), k)
        if len(following.terms) != 1:
            return None
        growth = growth.over(Factored(((base, exponent),)).over(Factored(*next(iter(following.terms.items())))))
    return None if growth.kind else growth


def _is_carried(base: Atom, k: Atom) -> bool:
    return base.op in _CARRIED and k in base.free


def is_like_harmonic(base: Atom, k: Atom) -> bool:
    """Is it a sum of a rational function, with k in its upper end alone?"""
    if base.op is not Op.SUM or k in base.args[1].free or base.args[3].free - base.args[0].free:
        return False
    return k in base.free and not Factored(max(base.args[3].terms)).kind


def lowered(x: Poly, k: Atom) -> Poly:
    """With `fib(k + 2)` written by `fib(k)` and `fib(k + 1)`, and `harmonic(k + 2)` by `harmonic(k)`."""
    values = {}
    for base in x.atoms:
        if base.op is Op.FIB and k in base.free:
            start = varying(base.args[0])
            shift = base.args[0] - start
            values[base] = fib(start) * fib(shift - 1) + fib(start + 1) * fib(shift)
        elif is_like_harmonic(base, k):
            index, low, end, body = base.args
            start = varying(end)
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


def _solve(a: Poly, b: Poly, sides: list[Poly], k: Atom, lower: Lowering) -> tuple[list[Poly], Poly] | None:
    """Weights and a polynomial X with a X(k + 1) - b X(k) = the weighted sum of the sides."""
    monomials = [m for side in sides for m in grouped(side, lambda x: _is_carried(x, k))]
    images: dict[Monomial, Poly] = {}
    while monomials:
        if (monomial := monomials.pop()) not in images:
            images[monomial] = lower(_next(term(monomial), k))
            if not any(base.op in _ENDLESS for base, _ in monomial):
                monomials += grouped(images[monomial], lambda x: _is_carried(x, k))
        if len(images) > _MOST_MONOMIALS:
            return None
    top = _degree_bound(a, b, max(max(side.powers_of(k), default=0) for side in sides), k) + any(images)
    if top > _LARGEST_DEGREE:
        return None
    index = Poly.of(k)
    basis = [(exponent, monomial) for monomial in images for exponent in range(top + 1)]
    columns = []
    for monomial, image in images.items():
        now, then = b * term(monomial), a * image
        for _ in range(top + 1):
            columns.append(now - then)
            now, then = now * index, then * (index + 1)
    columns += sides
    for pole in sorted({x for image in images.values() for x in image.atoms if x.op is Op.DIV}):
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
