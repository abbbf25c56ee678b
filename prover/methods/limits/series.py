"""Closed forms for the sums, products and sequences in a limit. They are guesses, which the leaf then has to prove.

A sum may leave some partial sums of the series of `exp` and `ln`, and harmonic numbers.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

from prover.algebra.telescoping import telescoper
from prover.base.budget import SECOND, current_budget
from prover.base.errors import GaveUp
from prover.kernel.leaves.numbers.functions import (
    FUNCTIONS,
    at,
    factorial,
    fresh,
    inverse,
    power,
    product,
    root,
    summation,
)
from prover.kernel.leaves.numbers.polynomials import ONE, ZERO, Atom, Poly, multiplied, total
from prover.methods.closed_forms import conjectures
from prover.methods.closed_forms.samples import Samples
from prover.methods.limits.sequences import Sequences, Tending, term_of
from prover.terms.nodes import Op
from prover.terms.statement import Statement

Part = tuple[Poly, Poly]  # a term, and the sum of such terms up to the same index, but for a constant

_WORK_ON_A_GUESS = 2 * SECOND
_WIDEST_SHIFT = 4
_ORDERS_OF_POLES = (2, 3)


def is_harmonic(base: Atom) -> bool:
    return base.op is Op.SUM and Poly.of(base) == _logarithmic(ONE, base.args[2], base.args[0])


def _is_of_zeta(base: Atom) -> bool:
    """Such sums have no value here, but they may cancel."""
    i, low, _, body = base.args
    return low == ONE and any(body == inverse(i) ** exponent for exponent in _ORDERS_OF_POLES)


def standard(sequences: Sequences, base: Atom) -> Tending | None:
    """If the atom is a partial sum of one of the two series, that series up to n."""
    if not (found := _kind_of(base)):
        return None
    lemma, x = found
    fact = sequences.apply(lemma, x=x)
    index, value, partial = fact.formula.args
    a = sequences.at_the_index(index, partial)
    return sequences.tending("same_limit", a, sequences.normal_form(value), a=a, x=value)


def _kind_of(base: Atom) -> tuple[str, Poly] | None:
    i, _, high, body = base.args
    x = _ratio(body, i)
    if Poly.of(base) == _exponential(x, high, i):
        return "series_of_exp", x
    return ("series_of_ln", x) if x != ONE and Poly.of(base) == _logarithmic(x, high, i) else None


def _exponential(x: Poly, high: Poly, i: Poly) -> Poly:
    return summation(i, ZERO, high, power(x, i) * inverse(factorial(i)))


def _logarithmic(x: Poly, high: Poly, i: Poly) -> Poly:
    return summation(i, ONE, high, power(x, i) * inverse(i))


def _ratio(body: Poly, i: Poly) -> Poly:
    """What the powers in a product are multiplied by at each step."""
    factors = []
    for base, times in max(body.terms, default=()):
        if base.op is Op.DIV and len(base.args[0].terms) == 1:
            factors.append(inverse(_ratio(base.args[0], i)) ** times)
        elif base.op is Op.POW:
            factors.append(power(base.args[0], (at(base.args[1], i, i + 1) - base.args[1]) * times))
        elif base.op is Op.EXP:
            factors.append(FUNCTIONS[Op.EXP]((at(base.args[0], i, i + 1) - base.args[0]) * times))
    return multiplied(factors)


def closed_form(sequences: Sequences, base: Atom, whole: Poly) -> Poly | None:
    """None for the sums that stay. The atom is one of those in `whole`."""
    if base.op is Op.SUM and (is_harmonic(base) or _kind_of(base) or _is_of_zeta(base)):
        return None
    if base.op is not Op.CALL and not sequences.varies(base.args[3]) and not sequences.varies(base.args[1]):
        for found in _of_a_sum(sequences, base, whole) if base.op is Op.SUM else _of_a_product(base):
            return found
    if (found_by_values := _guessed(sequences, Poly.of(base))) is None:
        if any(_shift_between(other, base) for other in whole.atoms):
            return None  # the other sum will be written by this one
        raise GaveUp("no closed form was found")
    return found_by_values


def _of_a_sum(sequences: Sequences, base: Atom, whole: Poly) -> Iterator[Poly]:
    i, low, high, body = base.args
    for other in whole.atoms:
        if shift := _shift_between(base, other):
            g = other.args[3]
            yield Poly.of(other) + total(at(g, i, high + step + 1) - at(g, i, low + step) for step in range(shift))
    if len(body.atoms) == 1 and body == Poly.of(inner := body.atoms[0]) and inner.op is Op.LN:
        if (found := _guessed(sequences, product(i, low, high, inner.args[0]))) is not None:
            yield FUNCTIONS[Op.LN](found)
    if _is_geometric(body, i):
        x = _ratio(body, i)
        yield (at(body, i, low) - at(body, i, high + 1)) * inverse(ONE - x)
    for parts in _companions(body, i):
        found_weights = telescoper([*(term for term, _ in parts), body], i.as_atom(), lambda top: bool(top.sign))
        if found_weights and (weights := found_weights[0])[-1]:
            partial = at(found_weights[1], i, i + 1) - total(
                w * sums for w, (_, sums) in zip(weights, parts, strict=False)
            )
            partial *= inverse(weights[-1])
            early = low - 1 if low.atoms else low + 2  # the certificate may have poles at the first terms
            yield summation(i, low, early, body) + at(partial, i, high) - at(partial, i, early)


def _is_geometric(body: Poly, i: Poly) -> bool:
    """For exponentials, which the search for a certificate takes for unrelated numbers."""
    return all(base.op is Op.EXP for base in body.atoms) and i.as_atom() not in _ratio(body, i).free


def _companions(body: Poly, i: Poly) -> Iterator[list[Part]]:
    """Terms with which the body may telescope."""
    x = _ratio(body, i)
    yield []
    if i.as_atom() in x.free:
        return
    j = fresh("N", x.free | i.free)
    powers = power(x, i)
    yield [(powers * inverse(factorial(i)), _exponential(x, i, j))]
    parts = [(powers * inverse(i), _logarithmic(x, i, j))]
    yield parts
    if x == ONE:
        yield [*parts, *((inverse(i) ** k, summation(j, ONE, i, inverse(j) ** k)) for k in _ORDERS_OF_POLES)]
    if (r := _square_root(x)) is not None:
        # Every other term of a series is half its sum with the series at -r, or half the difference.
        odd = _logarithmic(r, i * 2 + 1, j) - (_logarithmic(-r, i * 2 + 1, j) if x != ONE else ZERO)
        odd = odd * inverse(r * 2) if x != ONE else odd - _logarithmic(ONE, i, j) * Fraction(1, 2)
        yield [*parts, (powers * inverse(i * 2 + 1), odd)]
        plus, minus = (_exponential(r * sign, i * 2 + 1, j) * Fraction(1, 2) for sign in (1, -1))
        yield [
            (powers * inverse(factorial(i * 2)), plus + minus),
            (powers * inverse(factorial(i * 2 + 1)), (plus - minus) * inverse(r)),
        ]


def _square_root(x: Poly) -> Poly | None:
    if len(x.terms) != 1 or x.leading < 0 or any(times % 2 for _, times in max(x.terms)):
        return None
    return root(Poly.of(x.leading)) * Poly({tuple((base, times // 2) for base, times in max(x.terms)): 1})


def _shift_between(base: Atom, other: Atom) -> int:
    """The d for which the terms of the one sum are those of the other at `i + d`, or 0."""
    if base.op is not Op.SUM or other.op is not Op.SUM or base.args[:3] != other.args[:3]:
        return 0
    i = base.args[0]
    return next((d for d in range(1, _WIDEST_SHIFT + 1) if at(other.args[3], i, i + d) == base.args[3]), 0)


def _of_a_product(base: Atom) -> Iterator[Poly]:
    """Of powers with one base."""
    i, low, high, body = base.args
    if len(body.atoms) == 1 and body == Poly.of(inner := body.atoms[0]):
        if inner.op is Op.EXP or (inner.op is Op.REAL_POWER and i.as_atom() not in inner.args[0].free):
            yield FUNCTIONS[inner.op](*inner.args[:-1], summation(i, low, high, inner.args[-1]))


def _guessed(sequences: Sequences, x: Poly) -> Poly | None:
    """From its values, as `discover` does."""
    term = term_of(x)
    names = {name.data for name in Statement(term, recurrences=sequences.recurrences).variables}
    statement = Statement(term, (), {name: sequences.domains[name] for name in names}, sequences.recurrences)
    budget = current_budget()
    try:
        found = list(islice(conjectures(Samples(statement, sequences.index, budget.share(work=_WORK_ON_A_GUESS))), 1))
    except GaveUp:
        budget.check(0)
        return None
    form = sequences.normal_form(found[0].formula) if found else None
    return None if form is None or x.as_atom() in form.atoms else form
