"""Model-based projection in linear arithmetic with floors and absolute values.

Given facts that hold at a point, it finds a term for one variable, in the other variables, at which they still hold
there. The same facts have only finitely many such terms, whatever the point. After Cooper (1972), Loos and Weispfenning
(1993), and Weispfenning (1999) for a real variable under a floor.
"""

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from prover.algebra.normal_forms import atoms_in, solved_for
from prover.kernel.leaves.numbers.formulas import (
    Formula,
    Junction,
    Literal,
    at_least,
    both,
    literal,
    operands,
    replaced,
)
from prover.kernel.leaves.numbers.functions import floor, fresh, substitute
from prover.kernel.leaves.numbers.polynomials import ZERO, Atom, Number, Poly, is_whole
from prover.terms.nodes import Op

Point = Mapping[Atom, Number]


def value_at(x: Poly, point: Point) -> Any:
    def of_atom(base: Atom) -> Any:
        if base.op is Op.VAR:
            return point[base]
        inner = value_at(base.args[0], point)
        return math.floor(inner) if base.op is Op.FLOOR else abs(inner)

    return sum(c * math.prod(of_atom(base) for base, _ in monomial) for monomial, c in x.terms.items())


def implicant(formula: Formula, point: Point) -> Formula | None:
    """A conjunction of its literals that holds at the point and implies the formula. None if that is false there."""
    if isinstance(formula, Literal):
        value = value_at(formula.poly, point)
        return (
            formula if {"=": value == 0, "!=": value != 0, ">=": value >= 0, ">": value > 0}[formula.relation] else None
        )
    assert isinstance(formula, Junction)
    found = []
    for part in formula.parts:
        reason = implicant(part, point)
        if (reason is None) == (formula.word == "and"):
            return reason
        found += [reason] if reason else []
    return both(*found) if formula.word == "and" else None


def witness(name: Atom, conjunction: Formula, point: Point) -> Poly:
    """A term for the name. It is whole if the name is."""
    facts = [fact for fact in operands("and", conjunction) if isinstance(fact, Literal) and name in fact.poly.free]
    for fact in facts:
        if fact.relation == "=" and (solution := solved_for(fact.poly, name)):
            return floor(solution[1]) if name.whole else solution[1]
    inner = next((base for base in atoms_in(*facts) if base.args and name in base.free), None)
    if inner is None:
        return _within_bounds(name, facts, point)
    (argument,) = inner.args
    if inner.op is Op.ABS:
        size = argument if value_at(argument, point) >= 0 else -argument
        return witness(name, both(replaced(conjunction, {inner: size}), at_least(size)), point)
    if name.whole:
        period, residue = _residue_class(name, inner, facts, point)
        quotient = (point[name] - value_at(residue, point)) // period
        in_class = replaced(conjunction, {name: Poly.of(name) * period + residue})
        return witness(name, in_class, {**point, name: quotient}) * period + residue
    whole = fresh("Z", point.keys())
    point = {**point, whole.as_atom(): value_at(Poly.of(inner), point)}
    named = both(replaced(conjunction, {inner: whole}), at_least(argument, whole), literal(">", whole + 1 - argument))
    value = witness(name, named, point)
    return substitute(value, {whole.as_atom(): witness(whole.as_atom(), replaced(named, {name: value}), point)})


def tidied(x: Poly) -> Poly:
    """The same number, with the smaller of the two forms of each floor: `n - floor((6n + 6)/7)` is `floor(n/7)`."""
    for base in reversed(atoms_in(x)):
        if base.op is Op.FLOOR and all(map(is_whole, (argument := base.args[0]).terms)):
            sizes = [c for monomial, c in argument.terms.items() if monomial]
            if 2 * sum(sizes) > len(sizes):
                x = substitute(x, {base: -floor(-argument + 1 - Fraction(1, argument.content.denominator))})
    return x


def _residue_class(name: Atom, inner: Atom, facts: list[Literal], point: Point) -> tuple[int, Poly]:
    """A class on which the floor is linear in the name. A congruence gives its residue as a term, and saves cases."""
    period: int = inner.args[0].powers_of(name)[1].constant.denominator
    for fact in facts:
        if fact.relation == "=" and (multiple := fact.poly.powers_of(inner).get(1)):
            slope, root = solved_for(fact.poly - multiple * Poly.of(inner), name) or (Fraction(0), ZERO)
            common = abs(Fraction(multiple.constant, period))  # of the modulus and the slope
            unit = slope / common
            if unit.denominator == 1 and math.gcd(unit.numerator, period) == 1:
                residue, half = floor(root * unit) * pow(unit.numerator, -1, period), period // 2
                return period, Poly({part: (c + half) % period - half for part, c in residue.terms.items()})
    return period, Poly.of(point[name] % period)


def _within_bounds(name: Atom, facts: list[Literal], point: Point) -> Poly:
    """The tightest bound, a step beyond it, or the middle between two."""
    sides: dict[int, list[tuple[Any, bool, Poly]]] = {1: [], -1: []}  # the bounds below the name, and those above it
    for fact in facts:
        slope, bound = solved_for(fact.poly, name) or (0, ZERO)
        side = 1 if (point[name] - value_at(bound, point) if fact.relation == "!=" else slope) > 0 else -1
        is_strict = fact.relation != ">="
        if name.whole:
            bound, is_strict = (floor(bound * side) + 1 if is_strict else -floor(bound * -side)) * side, False
        sides[side].append((value_at(bound, point) * side, is_strict, bound))
    tightest = {side: max(bounds, key=lambda each: each[:2])[1:] for side, bounds in sides.items() if bounds}
    for is_strict, bound in tightest.values():
        if not is_strict:
            return bound
    if len(tightest) == 2:
        return (tightest[1][1] + tightest[-1][1]) * Fraction(1, 2)
    return next((bound + side for side, (_, bound) in tightest.items()), ZERO)
