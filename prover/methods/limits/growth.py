"""Finds how a sequence grows, and proves it: divided by its scale, it tends to a constant.

The normal form is taken apart into sums, products and functions, with one lemma for each. Where the leading parts of a
sum cancel, it is first put into another form. A constant of 0 says only that the sequence grows more slowly.
"""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from prover.algebra.normal_forms import divide, grouped, term
from prover.base.errors import GaveUp
from prover.kernel.leaves.numbers.functions import (
    FUNCTIONS,
    absolute,
    factorial,
    inverse,
    power,
    real_power,
    root,
    substitute,
)
from prover.kernel.leaves.numbers.polynomials import ONE, ZERO, Atom, Monomial, Poly, total
from prover.methods.instances.theorems import known
from prover.methods.limits import series
from prover.methods.limits.scales import Scale
from prover.methods.limits.sequences import Given, Sequences, Tending, term_of
from prover.methods.numbers.derivation.divisibility import fraction_in
from prover.methods.numbers.derivation.systems.exponentials import cancelled
from prover.terms.nodes import Op, Term, equal, make

exp, ln, sin = (FUNCTIONS[op] for op in (Op.EXP, Op.LN, Op.SIN))

_DEEPEST = 40
_SUMMED = (Op.SUM, Op.PRODUCT, Op.CALL, Op.FIB)
_CONTINUOUS = {Op.SIN: "limit_of_sin", Op.COS: "limit_of_cos"}


class Growth(NamedTuple):
    scale: Scale
    term: Term  # the sequence over its scale, of which the bench knows the limit
    value: Poly


class Growths:
    def __init__(self, sequences: Sequences, euler: Poly | None) -> None:
        """The bench knows that `harmonic(n) - ln(n)` tends to `euler`, if that is given."""
        self.sequences, self.n, self._euler = sequences, sequences.n, euler
        self._known: dict[Poly, Growth] = {}
        self._vanishing: dict[Poly, Term] = {}
        self._depth = 0
        self.of_n, self.of_ln = Scale({sequences.name: ONE}), Scale({ln(self.n).as_atom(): ONE})

    def limit(self, x: Poly) -> Tending:
        growth = self.of(x)
        if not growth.scale:
            return Tending(growth.term, growth.value)
        if self.trend(growth.scale) > 0:
            raise GaveUp("a sequence grows without bound, or is not known not to")
        return self._times(term_of(x), growth, self.vanishing(growth.scale))

    def times_a_scale(self, x: Poly, growth: Growth, scale: Scale) -> Tending:
        """The sequence times a scale, where that tends to 0."""
        return self._times(make(Op.MUL, term_of(x), term_of(scale.poly)), growth, self.vanishing(growth.scale * scale))

    def trend(self, scale: Scale) -> int:
        """1 if it grows without bound, -1 if it tends to 0, and 0 for the scale of the constants."""
        if fast := scale.fast_part:
            ratio = self.of(fast.ratio(self.n))
            if ratio.scale and self.sequences.holds("!=", ratio.value):
                return self.trend(ratio.scale)
            return self._sign(self.limit(fast.ratio(self.n)).value - 1)
        exponents = (scale.exponent_of(base) for slow in (self.of_n, self.of_ln) for base in slow.exponents)
        leading = next((exponent for exponent in exponents if exponent), None)
        if leading is None and scale:
            raise GaveUp("two orders of growth cannot be compared")
        return self._sign(leading) if leading else 0

    def _sign(self, x: Poly) -> int:
        for sign in 1, -1:
            if self.sequences.holds(">", x * sign):
                return sign
        raise GaveUp("two orders of growth cannot be compared")

    def vanishing(self, scale: Scale) -> Tending:
        """Of a scale whose trend is downwards."""
        if scale.poly not in self._vanishing:
            self._vanishing[scale.poly] = self._vanishes(scale).term
        return Tending(self._vanishing[scale.poly], ZERO)

    def _vanishes(self, scale: Scale) -> Tending:
        c, tending = term_of(scale.poly), self.sequences.tending
        p, logs = -scale.exponent_of(self.sequences.name), scale.exponent_of(next(iter(self.of_ln.exponents)))
        if logs.atoms or (p.atoms and scale.fast_part):
            raise GaveUp("an order of growth has a parameter")
        if fast := scale.fast_part:
            first = fast * self.of_n ** (math.ceil(-p.constant) + (logs.constant > 0))
            if first.poly == scale.poly:
                ratio = self.limit(scale.ratio(self.n))
                return tending("vanishing_by_ratio", c, ZERO, r=ratio.term, q=ratio.value)
        elif not logs:
            return tending("vanishing_power", c, ZERO, p=p)
        elif logs == ONE:
            return tending("vanishing_logarithm", c, ZERO, p=p)
        elif logs == -ONE and not p:
            self.sequences.apply("slowest")
            return tending("same_limit", c, ZERO, a=make(Op.DIV, term_of(ONE), term_of(self.of_ln.poly)), x=ZERO)
        else:
            first = self.of_ln**-1 if logs.constant < 0 else self.of_ln * self.of_n ** (p * Fraction(-1, 2))
        if not logs.whole:
            raise GaveUp("a root of a logarithm has no known order of growth")
        return self._times(c, self.vanishing(first), self.vanishing(scale / first))

    def of(self, x: Poly) -> Growth:
        if x not in self._known:
            self._depth += 1
            try:
                if self._depth > _DEEPEST:
                    raise GaveUp("a limit leads on to ever more limits")
                self._known[x] = self._of(x)
            finally:
                self._depth -= 1
        return self._known[x]

    def _of(self, x: Poly) -> Growth:
        varies = self.sequences.varies
        for base in filter(varies, x.atoms):
            if (plainer := self._plainer(base, x)) is not None:
                return self._by_rewriting(x, base, plainer)
        for base in filter(varies, x.atoms):
            if base.op is Op.FLOOR or series.is_harmonic(base):
                return self._apart(x, base, base.args[0] if base.op is Op.FLOOR else ln(base.args[2]))
        parts = grouped(x, varies) or {(): ZERO}
        if len(parts) == 1:
            return self._of_a_product(*next(iter(parts.items())))
        pieces = [term(monomial) * c for monomial, c in parts.items()]
        scale, value = self._leading([self.of(piece) for piece in pieces])
        if not value and any(self.of(piece).value for piece in pieces if self.of(piece).scale.poly == scale.poly):
            for other in self._without_cancelling(x):
                return other
        return self._sum(x, [self.of(piece) for piece in pieces])

    def _over(self, x: Poly, scale: Scale) -> Term:
        return make(Op.DIV, term_of(x), term_of(scale.poly)) if scale else term_of(x)

    def _growth(self, lemma: str, x: Poly, scale: Scale, value: Poly, /, **values: Term | Poly) -> Growth:
        return Growth(scale, *self.sequences.tending(lemma, self._over(x, scale), cancelled(value), **values))

    def _same(self, x: Poly, growth: Growth) -> Growth:
        return self._growth("same_limit", x, growth.scale, growth.value, a=growth.term, x=growth.value)

    def _times(self, c: Term, a: Growth | Tending, b: Growth | Tending) -> Tending:
        value = cancelled(a.value * b.value)
        return self.sequences.tending("limit_of_a_product", c, value, a=a.term, x=a.value, b=b.term, y=b.value)

    # Sums

    def _leading(self, growths: list[Growth]) -> tuple[Scale, Poly]:
        scale = reduce(lambda a, b: b if self.trend(b / a) > 0 else a, (growth.scale for growth in growths))
        return scale, cancelled(total(growth.value for growth in growths if not growth.scale / scale))

    def _sum(self, x: Poly, growths: list[Growth]) -> Growth:
        scale, parts = self._leading(growths)[0], []
        for growth in growths:
            if gap := growth.scale / scale:
                small = self.vanishing(gap)
                parts.append(self._times(make(Op.MUL, growth.term, small.term), growth, small))
            else:
                parts.append(Tending(growth.term, growth.value))
        so_far, *others = parts
        for place, part in enumerate(others, 1):
            c = self._over(x, scale) if place == len(others) else make(Op.ADD, so_far.term, part.term)
            values: Given = {"a": so_far.term, "x": so_far.value, "b": part.term, "y": part.value}
            so_far = self.sequences.tending("limit_of_a_sum", c, cancelled(so_far.value + part.value), **values)
        return Growth(scale, *so_far)

    def _without_cancelling(self, x: Poly) -> Iterator[Growth]:
        varying = list(filter(self.sequences.varies, x.atoms))
        reciprocals = [base for base in varying if base.op is Op.DIV and len(base.args[0].terms) > 1]
        if reciprocals and any(0 in x.powers_of(base) for base in reciprocals):
            yield self._quotient(x, *fraction_in(x))
        for base in varying:
            if x.powers_of(base).keys() <= {0, 1} and base.op is Op.EXP and self._vanishes_plainly(base.args[0]):
                yield self._apart(x, base, ONE)
            if base.op is Op.COS and self._vanishes_plainly(base.args[0]):
                yield self._by_rewriting(x, base, ONE - sin(base.args[0] * Fraction(1, 2)) ** 2 * 2)
            if index := _index_of_a_root(base):
                if found := _conjugate(x, base, index):
                    yield self._quotient(x, *found)

    def _vanishes_plainly(self, x: Poly) -> bool:
        growth = self.of(x)
        return self.trend(growth.scale) < 0

    def _quotient(self, x: Poly, above: Poly, below: Poly) -> Growth:
        a, b = self.of(above), self._reciprocal(below)
        scale = a.scale * b.scale
        return Growth(scale, *self._times(self._over(x, scale), a, b))

    def _apart(self, x: Poly, base: Atom, near: Poly) -> Growth:
        """With the atom written as something near it, and the gap between them."""
        parts, gap = x.powers_of(base), self._gap(base, near)
        if not parts.keys() <= {0, 1}:
            if len(x.terms) > 1:
                return self._sum(x, [self.of(part * Poly.of(base) ** times) for times, part in parts.items()])
            return self._of_a_product(max(x.terms), Poly.of(x.leading))
        factor, rest = self.of(parts[1]), cancelled(parts[1] * near + parts.get(0, ZERO))
        scale = factor.scale * gap.scale
        small = Growth(scale, *self._times(self._over(parts[1] * (Poly.of(base) - near), scale), factor, gap))
        return self._sum(x, [self.of(rest), small]) if rest else self._same(x, small)

    def _gap(self, base: Atom, near: Poly) -> Growth:
        x = Poly.of(base) - near
        if base.op is Op.EXP:
            return self._by_slope("slope_of_exp", x, base.args[0])
        if base.op is Op.FLOOR:
            return self._bounded(x)
        if self._euler is None:
            raise GaveUp("the harmonic numbers were not expected")
        gap = make(Op.ADD, make(Op.HARMONIC, self.sequences.index), make(Op.NEG, term_of(self.of_ln.poly)))
        return self._along(x, Tending(gap, self._euler), base.args[2])

    def _along(self, x: Poly, whole: Tending, index: Poly) -> Growth:
        """The sequence is the other one at this index."""
        lag = absolute(Poly.of(self.sequences.shifted(index, ZERO).constant))
        return self._growth("subsequence", x, Scale(), whole.value, a=whole.term, x=whole.value, k=index, d=lag)

    # Products

    def _of_a_product(self, monomial: Monomial, c: Poly) -> Growth:
        scale, others = Scale(), []
        for base, times in monomial:
            if (own := self._as_a_scale(base)) is not None:
                scale *= own**times
            else:
                others += [base] * times
        x = term(tuple(factor for factor in monomial if factor[0] not in others)) * c
        if x == ONE and others:
            x, so_far = Poly.of(others[0]), self._of_an_atom(others.pop(0))
        else:
            so_far = self._growth("constant", x, scale, c)
        for base in others:
            factor, x = self._of_an_atom(base), x * Poly.of(base)
            scale = so_far.scale * factor.scale
            so_far = Growth(scale, *self._times(self._over(x, scale), so_far, factor))
        return so_far

    def _as_a_scale(self, base: Atom) -> Scale | None:
        """If the atom is one by itself."""
        n, varies = self.n, self.sequences.varies
        match base.op, base.args:
            case Op.VAR, _:
                return self.of_n
            case Op.DIV, [x] if len(x.terms) == len(x.atoms) == 1:
                inner = self._as_a_scale(x.atoms[0])
                return inner and inner**-1
            case Op.SQRT, [x] if x == n:
                return self.of_n ** Poly.of(Fraction(1, 2))
            case Op.REAL_POWER, [x, exponent] if x == n and not varies(exponent):
                return self.of_n**exponent
            case Op.LN, [x] if x in (n, ln(n)):
                return Scale({base: ONE})
            case Op.FACTORIAL, [x] if x.whole and self._slope(x) > 0:
                return Scale({base: ONE})
            case Op.POW, [x, exponent] if x == n == exponent:
                return Scale({base: ONE})
            case Op.POW, [x, exponent] if not varies(x) and exponent.whole and self.sequences.holds(">", x):
                return Scale({base: ONE})
        return None

    def _slope(self, x: Poly) -> Fraction:
        """Of a line with a rational slope, and else 0."""
        rise = self.sequences.shifted(x, self.n + 1) - x
        return Fraction(0 if rise.atoms else rise.constant)

    def _of_an_atom(self, base: Atom) -> Growth:
        x = Poly.of(base)
        if x not in self._known:
            self._known[x] = self._of_a_function(base, x)
        return self._known[x]

    def _of_a_function(self, base: Atom, x: Poly) -> Growth:
        match base.op, base.args:
            case Op.DIV, [below]:
                return self._reciprocal(below)
            case Op.SQRT | Op.REAL_POWER | Op.ROOT, [inner, *rest]:
                exponent = Poly.of(Fraction(1, 2)) if not rest else inverse(rest[0]) if base.op is Op.ROOT else rest[0]
                return self._power(x, inner, exponent)
            case Op.ABS, [inner]:
                own = self.of(inner)
                return self._growth("limit_of_abs", x, own.scale, absolute(own.value), a=own.term, x=own.value)
            case Op.POW, [inner, _]:
                return self._bounded(x) if base.square else self._geometric(base)
            case Op.SIN, [angle] if self._vanishes_plainly(angle):
                return self._by_slope("slope_of_sin", x, angle)
            case Op.SIN | Op.COS, [angle]:
                return self._bounded(x) if self.trend(self.of(angle).scale) > 0 else self._continuous(base)
            case Op.EXP, [exponent]:
                return self._exponential(x, exponent)
            case Op.LN, [inner]:
                found = self.limit(inner)
                if found.value == ONE:
                    return self._by_slope("slope_of_ln", x, inner - 1)
                return self._growth("limit_of_ln", x, Scale(), ln(found.value), a=found.term, x=found.value)
            case Op.SUM, _ if standard := series.standard(self.sequences, base):
                return self._along(x, standard, base.args[2])
            case Op.FLOOR | Op.SUM, _ if base.op is Op.FLOOR or series.is_harmonic(base):
                return self._of(x)
        raise GaveUp(f"the growth of `{base.op.value}` is not known here")

    def _reciprocal(self, below: Poly) -> Growth:
        own = self.of(below)
        if not self.sequences.holds("!=", own.value):
            raise GaveUp("the growth of a denominator is not known")
        scale = own.scale**-1
        c = make(Op.DIV, term_of(own.scale.poly), term_of(below))
        return Growth(
            scale,
            *self.sequences.tending("limit_of_a_reciprocal", c, cancelled(inverse(own.value)), a=own.term, x=own.value),
        )

    def _power(self, x: Poly, inner: Poly, exponent: Poly) -> Growth:
        own = self.of(inner)
        if not self.sequences.holds(">", own.value):
            raise GaveUp("the growth of a radicand is not known")
        values: Given = {"a": own.term, "x": own.value}
        if exponent == Poly.of(Fraction(1, 2)):
            return self._growth("limit_of_sqrt", x, own.scale**exponent, root(own.value), **values)
        value = ONE if own.value == ONE else real_power(own.value, exponent)
        return self._growth("limit_of_a_power", x, own.scale**exponent, value, y=exponent, **values)

    def _continuous(self, base: Atom) -> Growth:
        found = self.limit(base.args[0])
        value = FUNCTIONS[base.op](found.value) if found.value else ZERO if base.op is Op.SIN else ONE
        return self._growth(_CONTINUOUS[base.op], Poly.of(base), Scale(), value, a=found.term, x=found.value)

    def _by_slope(self, lemma: str, x: Poly, small: Poly) -> Growth:
        own, null = self.of(small), self.limit(small)
        if not own.scale:
            raise GaveUp("it is not known how quickly a sequence vanishes")
        return self._growth(lemma, x, own.scale, own.value, a=null.term, u=own.term, x=own.value, s=own.scale.poly)

    def _bounded(self, x: Poly) -> Growth:
        """For what lies between -1 and 1."""
        return self._growth("squeeze", x, self.of_ln, ZERO, b=self.vanishing(self.of_ln**-1).term)

    def _geometric(self, base: Atom) -> Growth:
        """A power whose base may be negative lies far below that of a larger base, which is below 1 if it can be."""
        x, exponent = base.args
        if self.sequences.varies(x) or (slope := self._slope(exponent)) <= 0:
            raise GaveUp("the growth of a power is not known")
        size = absolute(x) if x.free else x * self._sign(x)
        larger = (size + 1) * Fraction(1, 2) if self.sequences.holds(">", ONE - size) else size + 1
        bound = power(larger, exponent)
        scale = reduce(Scale.__mul__, (Scale({atom: Poly.of(times)}) for atom, times in max(bound.terms)))
        ratio = self.limit(power(x * inverse(larger), Poly.of(slope)))
        return self._growth("vanishing_by_ratio", Poly.of(base), scale, ZERO, r=ratio.term, q=ratio.value)

    def _exponential(self, x: Poly, exponent: Poly) -> Growth:
        """The multiples of `n`, `ln(n)` and `n ln(n)` in the exponent make up the scale."""
        n, scale = self.n, Scale()
        bases = {n: exp(n), ln(n): n, n * ln(n): power(n, n)}
        rest = exponent
        for monomial, c in grouped(exponent, self.sequences.varies).items():
            if term(monomial) in bases:
                scale *= Scale({bases[term(monomial)].as_atom(): c})
                rest -= term(monomial) * c
        found = self.limit(rest)
        return self._growth(
            "limit_of_exp", x, scale, exp(found.value) if found.value else ONE, a=found.term, x=found.value
        )

    # Other forms

    def _plainer(self, base: Atom, whole: Poly) -> Poly | None:
        """An equal form of the atom, in terms of those whose growth is known."""
        varies = self.sequences.varies
        if base.op is Op.POW and not varies(base.args[0]) and base.args[1].whole and base.args[1].constant:
            shift = Poly.of(base.args[1].constant)
            return power(base.args[0], base.args[1] - shift) * power(base.args[0], shift)
        if self._as_a_scale(base) is not None:
            return None
        match base.op, base.args:
            case Op.SUM | Op.PRODUCT | Op.CALL, _:
                return series.closed_form(self.sequences, base, whole)
            case Op.FIB, [index]:
                five = root(Poly.of(5))
                above, below = (power((five * sign + 1) * Fraction(1, 2), index) for sign in (1, -1))
                return (above - below) * inverse(five)
            case Op.BINOMIAL, [top, bottom]:
                return factorial(top) * inverse(factorial(bottom)) * inverse(factorial(top - bottom))
            case Op.ROOT, [x, index] if varies(index):
                return exp(ln(x) * inverse(index))
            case Op.POW | Op.REAL_POWER, [x, exponent] if varies(exponent) and (varies(x) or not exponent.whole):
                return exp(exponent * ln(x))
            case Op.LN, [x] if (own := self.of(x)).scale:
                rest = cancelled(x * (own.scale**-1).poly)
                return own.scale.logarithm() + (ln(rest) if rest != ONE else ZERO)
            case Op.EXP, [exponent]:
                for inner in (inner for inner in exponent.atoms if inner.op is Op.LN and varies(inner)):
                    if (plainer := self._plainer(inner, exponent)) is not None:
                        return exp(cancelled(substitute(exponent, {inner: plainer})))
        return None

    def _by_rewriting(self, x: Poly, base: Atom, plainer: Poly) -> Growth:
        """The equation for the atom is proved by itself, since it may take an induction."""
        sequences, bench = self.sequences, self.sequences.bench
        growth = self.of(cancelled(total(part * plainer**times for times, part in x.powers_of(base).items())))
        equation = equal(term_of(Poly.of(base)), term_of(plainer))
        lemma = known("binet").at(n=term_of(base.args[0])) if base.op is Op.FIB else None
        start, fact = sequences.eventually(equation, lemma)
        if base.op in _SUMMED:
            bench.remark("closed form", fact)
        c = self._over(x, growth.scale)
        with bench.aside():
            bench.add(fact)
            found = sequences.apply("same_limit", start, a=growth.term, x=growth.value, z=growth.value, c=c)
        bench.add(found)
        return Growth(growth.scale, c, growth.value)


def _index_of_a_root(base: Atom) -> int:
    """The k of a k-th root, and else 0."""
    if base.op is Op.SQRT:
        return 2
    index = base.args[1] if base.op is Op.ROOT else inverse(base.args[1]) if base.op is Op.REAL_POWER else ZERO
    return int(index.constant) if index.whole and not index.atoms and index.constant > 1 else 0


def _conjugate(x: Poly, radical: Atom, index: int) -> tuple[Poly, Poly] | None:
    """`a - b` as `a^k - b^k` over a sum, where a holds the k-th root and b does not."""
    parts = x.powers_of(radical)
    if parts.keys() != {0, 1}:
        return None
    a, b = parts[1] * Poly.of(radical), -parts[0]
    above = a**index - b**index
    for base in above.atoms:
        if its_index := _index_of_a_root(base):
            above = divide(above, Poly.of(base) ** its_index - base.args[0], [base])[1]
    return above, total(a**times * b ** (index - 1 - times) for times in range(index))
