"""The shapes that solve a recurrence: powers of its characteristic roots, and products of factorials."""

import math
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from prover.algebra import univariate
from prover.algebra.multivariate import atom_of, book_factors, polynomial_in, term_of, top_coefficient
from prover.algebra.normal_forms import coefficients, factored
from prover.base.budget import Budget, deadline
from prover.kernel.leaves.numbers.polynomials import Poly
from prover.kernel.surds import Surd, square_root
from prover.methods.closed_forms.book_form import ONE, Shape
from prover.methods.closed_forms.shapes import exponential, shape_of, times, to_the
from prover.terms.nodes import Op, Term, make, numeral

_LONGEST_PERIOD = 60


def root_shapes(characteristic: list[int], index: Term, budget: Budget) -> tuple[list[Shape], int]:
    """Shapes that span the powers of the roots, as far as the language can. Roots of unity give a period instead."""
    roots, rest = univariate.rational_roots(characteristic, budget)
    shapes, period = [exponential(root, index) for root in sorted(set(roots), key=abs, reverse=True) if root], 1
    rest = univariate.primitive(univariate.divide(rest, univariate.gcd(rest, univariate.derivative(rest), budget))[0])
    for order in range(3, _LONGEST_PERIOD + 1):
        if len(unity := univariate.gcd(rest, [-1, *[0] * (order - 1), 1], budget)) > 1:
            rest, period = univariate.primitive(univariate.divide(rest, unity)[0]), math.lcm(period, order)
    with deadline(budget):
        factors = factored(polynomial_in(index, rest))[1]
    for factor in map(coefficients, factors):
        shapes += _fibonacci(factor, index) or _conjugates(factor, index) or _by_residue(factor, index)
    return shapes, period


def _multiple(index: Term, factor: int, shift: int = 0) -> Term:
    return term_of(polynomial_in(index, [shift, factor]))


def _fibonacci(factor: list[int], index: Term) -> list[Shape]:
    """For roots that are a rational multiple of a power of the golden ratio, and of its conjugate."""
    previous, lucas = 2, 1
    for step in range(1, 13 if len(factor) == 3 else 1):
        scale = Fraction(-factor[1], factor[2] * lucas)
        if scale**2 * (-1) ** step == Fraction(factor[0], factor[2]):
            pair = [make(Op.FIB, _multiple(index, step, shift)) for shift in (0, 1)]
            return [times(exponential(scale, index), shape_of(fib)) for fib in pair]
        previous, lucas = lucas, previous + lucas
    return []


def _conjugates(factor: list[int], index: Term) -> list[Shape]:
    """`a^n + b^n` and `(a^n - b^n)/sqrt(d)`, for real roots a and b of a quadratic."""
    if len(factor) != 3 or (discriminant := factor[1] ** 2 - 4 * factor[0] * factor[2]) <= 0:
        return []
    root = square_root(discriminant)
    roots = [(root * sign - factor[1]) * Fraction(1, 2 * factor[2]) for sign in (1, -1)]
    if not isinstance(root, Surd):
        return []
    larger, smaller = (make(Op.POW, r.as_term(), index) for r in roots if isinstance(r, Surd))
    below = frozenset([(make(Op.SQRT, numeral(max(root.parts))), -1)])
    return [shape_of(make(Op.ADD, larger, smaller)), shape_of(make(Op.ADD, larger, make(Op.NEG, smaller))) | below]


def _by_residue(factor: list[int], index: Term) -> list[Shape]:
    """For roots of which some power is rational: `c^floor(n/m)` and its shifts."""
    for order in range(2, 13):
        if len(power := univariate.divide([*[0] * order, 1], factor)[1]) == 1:
            quotients = [make(Op.DIV, _multiple(index, 1, shift), numeral(order)) for shift in range(order)]
            return [exponential(power[0], make(Op.FLOOR, quotient)) for quotient in quotients]
    return []


def hypergeometric_shapes(above: Poly, below: Poly, index: Term, budget: Budget) -> Iterator[Shape]:
    """Ways to write, up to a rational factor, the product whose term at n + 1 is `above/below` times that at n."""
    base, shape = Fraction(1), ONE
    offsets: Counter[Poly] = Counter()  # the ratio has the factors n + offset
    for polynomial, sign in (above, 1), (below, -1):
        constant, factors = book_factors(polynomial, budget)
        base *= constant**sign
        for factor, count in factors.items():
            parts = factor.powers_of(atom_of(index))
            top = parts[max(parts)]
            if top.atoms:
                shape = times(shape, to_the(shape_of(make(Op.POW, term_of(top), index)), sign * count))
                continue
            base *= Fraction(top.constant) ** (sign * count)
            if max(parts) == 1:
                offsets[parts.get(0, Poly.of(0)) * Fraction(1, top.constant)] += sign * count
    classes: Counter[Poly] = Counter()  # offsets that differ by a whole number differ by a rational factor
    for offset, count in offsets.items():
        classes[offset - math.floor(offset.constant)] += count
    factorials: Counter[int] = Counter()
    for step in range(12, 1, -1):  # (dn)! has the ratio d^d (n + 1/d)(n + 2/d)...(n + 1)
        offsets_of_step = [Poly.of(Fraction(part, step)) for part in range(step)]
        counts = {classes[offset] for part, offset in enumerate(offsets_of_step) if math.gcd(part, step) == 1}
        if len(counts) == 1 and (count := counts.pop()):
            factorials[step], base = count, base / Fraction(step) ** (step * count)
            classes.subtract(dict.fromkeys(offsets_of_step, count))
    factorials[1] = classes.pop(Poly.of(0), 0)
    for offset, count in ((offset, count) for offset, count in classes.items() if count):
        falling = not offset.atoms or top_coefficient(offset) < 0
        top = -offset if falling else offset + polynomial_in(index, [0, 1])
        shape = times(shape, to_the(shape_of(make(Op.BINOMIAL, term_of(top), index)), count))
        factorials[1], base = factorials[1] + count, base * (-1 if falling and count % 2 else 1)
    shape = times(shape, exponential(base, index))
    if binomials := _as_binomials(factorials, index):
        yield times(shape, binomials)
    yield times(shape, frozenset((make(Op.FACTORIAL, _multiple(index, d)), e) for d, e in factorials.items()))


def _as_binomials(factorials: Counter[int], index: Term) -> Shape:
    """The product of the `(dn)!` to their powers, if binomials alone can write it, and take less room."""
    rest, shape = Counter(factorials), ONE
    for step in range(max(rest), 1, -1):
        while rest[step]:
            sign = 1 if rest[step] > 0 else -1
            parts = [a for a in range(1, step // 2 + 1) if sign * rest[a] < 0 and sign * rest[step - a] < 0]
            if not parts:
                return ONE
            rest.update({step: -sign, parts[0]: sign})
            rest[step - parts[0]] += sign
            binomial = make(Op.BINOMIAL, _multiple(index, step), _multiple(index, parts[0]))
            shape = times(shape, frozenset([(binomial, sign)]))
    return ONE if rest[1] else shape
