"""Guesses the truth of a formula of the core, by letting each quantifier over numbers run through a few of them.

A guess only says what is worth proving.
"""

import math
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import islice, pairwise, product
from typing import NamedTuple

from prover.base.budget import Budget
from prover.kernel.arithmetic import Undefined, is_rational
from prover.kernel.evaluate import Value, World, lies_in
from prover.kernel.leaves.finite import MIRRORED
from prover.kernel.surds import Surd, square_root
from prover.methods.instances.theorems import Use, definition
from prover.terms.nodes import Op, Term, call_of, make
from prover.terms.sorts import NUMBER, PROPOSITION, Sort
from prover.terms.statement import Recurrence
from prover.terms.walk import Recursion, confinement, fold, free_in, subterms, unwound

Scope = dict[Term, Value]

_WIDTHS = (16, 16, 5, 3, 2)  # of an outermost window, by how many quantifiers lie one inside another
_WIDER = 3  # so many times, inside a quantifier of the other kind, since it must answer each value of that one
_FRACTIONS = (Fraction(1, 2), Fraction(-1, 2), Fraction(3, 2), Fraction(1, 3))
_FEW = (0, 1, 2, -1)  # the members of the sets that a variable runs through
_MOST_COMPARISONS = _MOST_NUMERALS = 6


class _Outer(NamedTuple):
    quantifier: Op
    width: int


class Window(World):
    def __init__(self, budget: Budget, recurrences: Mapping[str, Recurrence], reach: int = 1) -> None:
        """With a greater `reach`, each window is so many times as wide."""
        super().__init__({}, budget, recurrences)
        self._outer: _Outer | None = None
        self._reach = reach
        self._width = reach * _WIDTHS[0]  # of an infinite set that is listed
        self._by_members, self._is_endless = cache(by_members), cache(_may_be_infinite)
        self._height, self._landmarks = cache(_height), cache(_landmarks)

    def decisive(self, quantifier: Term, scope: Scope) -> Iterator[Value]:
        """The values at which the body of `exists` seems to hold, or that of `forall` to fail."""
        (variable, body), outer = quantifier.args, self._outer
        width = self._reach * _WIDTHS[min(self._height(quantifier), len(_WIDTHS) - 1)]
        if outer:
            width = outer.width if outer.quantifier is quantifier.op else min(_WIDER * outer.width, 2 * self._width)
        for value in self._tried(quantifier, scope, width):
            self._outer = _Outer(quantifier.op, width)
            try:
                holds = unwound(self._visit(body, scope | {variable: value}, {}))
            except Undefined:
                continue
            finally:
                self._outer = outer
            if holds == (quantifier.op is Op.EXISTS):
                yield value

    def everything(self, sort: Sort) -> Collection[Value]:
        return _FEW if sort == NUMBER else super().everything(sort)

    def _visit(self, term: Term, scope: Scope, known: Scope) -> Recursion[Value]:
        if term.op in _GUESSED and term not in known:
            self.budget.check()
            if (guess := (yield from self._guess(term, scope, known))) is not None:
                known[term] = guess
        return (yield from super()._visit(term, scope, known))

    def _guess(self, term: Term, scope: Scope, known: Scope) -> Recursion[Value]:
        """None where the evaluator needs no help."""
        match term.op, term.args:
            case Op.FORALL | Op.EXISTS, _:
                return any(True for _ in self.decisive(term, scope)) == (term.op is Op.EXISTS)
            case Op.INTERSECT | Op.DIFFERENCE, (left, right) if right.op is Op.NUMBERS:
                members = yield self._visit(left, scope, known)
                return frozenset(x for x in members if _is_in(x, right.data) == (term.op is Op.INTERSECT))
            case Op.NUMBERS, _:
                return frozenset(_numbers(term.data, self._width))
            case Op.IN, (number, collection) if collection.op is Op.NUMBERS:
                return _is_in((yield self._visit(number, scope, known)), collection.data)
            case Op.FINITE, (collection,):
                return self._size(collection, scope, 2 * self._width) == self._size(collection, scope, self._width)
            case Op.HAS_VALUE, _:
                with suppress(Undefined):
                    unwound(self._visit(call_of(term), scope, known))
                    return True
                return False
        # Relations between infinite sets go by their members, since two windows on one set may differ.
        is_relation = term.sort == PROPOSITION and bool(term.args[-1].sort.parts)
        use = is_relation and any(map(self._is_endless, term.args)) and self._by_members(term)
        return (yield self._visit(use.formula.args[1], scope, known)) if use else None

    def _size(self, collection: Term, scope: Scope, width: int) -> int:
        before, self._width = self._width, width
        try:
            return len(unwound(self._visit(collection, scope, {})))
        finally:
            self._width = before

    def _tried(self, quantifier: Term, scope: Scope, width: int) -> Iterator[Value]:
        """The simplest first."""
        sort, collection = quantifier.args[0].sort, confinement(quantifier)
        if collection and not self._is_endless(collection):
            yield from sorted(unwound(self._visit(collection, scope, {})))
        elif sort == NUMBER:
            domain = collection.data if collection and collection.op is Op.NUMBERS else "R"
            yield from (near := _numbers(domain, width))
            for number in self._critical(quantifier, scope):
                if number not in near and _is_in(number, domain):
                    yield number
        elif sort.parts == (NUMBER, NUMBER) and not sort.is_map:
            pairs = product(_numbers("Z", min(width // 2, 4)), repeat=2)
            yield from sorted(pairs, key=lambda pair: sum(map(abs, pair)))
        else:
            yield from sorted(self.everything(sort), key=lambda value: len(str(value)))

    def _critical(self, quantifier: Term, scope: Scope) -> list[Value]:
        """The formula's own numbers, and those at, beside and between the places where a comparison turns."""
        numerals, gaps = self._landmarks(quantifier)
        roots = []
        for gap in gaps:
            with suppress(Undefined):
                samples = [unwound(self._visit(gap, scope | {quantifier.args[0]: at}, {})) for at in (1, 2, 3)]
                roots += _roots(*samples) if all(isinstance(each, int | Fraction | Surd) for each in samples) else []
        roots.sort()
        beside = [math.floor(root) + step for root in roots for step in (0, 1, -1)]
        between = [(low + high) * Fraction(1, 2) for low, high in pairwise(roots)]
        return list(dict.fromkeys(map(_plain, [*roots, *beside, *between, *numerals])))


_GUESSED = {Op.FORALL, Op.EXISTS, Op.NUMBERS, Op.FINITE, Op.HAS_VALUE, Op.INTERSECT, Op.DIFFERENCE}
_GUESSED |= {Op.IN, Op.EQ, Op.SUBSET, Op.PSUBSET, Op.DISJOINT}


def by_members(atom: Term) -> Use | None:
    """The definition of a relation between sets. Of N, Z, Q and R, arithmetic knows better."""
    return None if atom.op is Op.IN and atom.args[1].op is Op.NUMBERS else definition(atom)


def _may_be_infinite(collection: Term) -> bool:
    def may_be(term: Term, parts: list[bool]) -> bool:
        if term.op is Op.SET_OF:
            return (within := confinement(term)) is None or _may_be_infinite(within)
        if term.op in (Op.INTERSECT, Op.DIFFERENCE):
            return all(parts) if term.op is Op.INTERSECT else parts[0]
        return term.op is Op.NUMBERS or (bool(term.sort.parts) and any(parts))

    return fold(collection, may_be)


def _is_in(number: Value, domain: str) -> bool:
    return lies_in(number, domain) if is_rational(number) else domain == "R"


def _height(formula: Term) -> int:
    def height(term: Term, parts: list[int]) -> int:
        return max(parts, default=0) + (term.op in (Op.FORALL, Op.EXISTS, Op.BIG_UNION, Op.BIG_INTERSECT))

    return fold(formula, height)


@cache
def _numbers(domain: str, width: int) -> list[Value]:
    whole = [0, *(sign * size for size in range(1, width + 1) for sign in (1, -1) if sign > 0 or domain != "N")]
    return whole if domain in "NZ" else [*whole, *_FRACTIONS[: width - 1]]


def _landmarks(quantifier: Term) -> tuple[list[Value], list[Term]]:
    """Numbers that it hints at, and the gap between the sides of each comparison that varies with its variable."""
    variable, terms = quantifier.args[0], subterms(quantifier.args[1])
    gaps = (
        make(Op.ADD, term.args[0], make(Op.NEG, term.args[1]))
        for term in terms
        if term.op in MIRRORED and term.args[0].sort == NUMBER and free_in(term) - free_in(quantifier) == {variable}
    )
    numerals = list(islice((term.data for term in terms if term.op is Op.NUMERAL), _MOST_NUMERALS))
    if any(term.op is Op.NUMBERS and term.data == "Q" for term in terms):
        numerals += [square_root(2), -square_root(2)]
    return numerals, list(islice(gaps, _MOST_COMPARISONS))


def _roots(at_one: Value, at_two: Value, at_three: Value) -> list[Value]:
    """Of the line or the parabola that has these values.

    >>> _roots(-9, -8, -7), _roots(-15, -12, -7)
    ([Fraction(10, 1)], [Fraction(4, 1), Fraction(-4, 1)])
    """
    a = (at_one - 2 * at_two + at_three) * Fraction(1, 2)
    b = at_two - at_one - 3 * a
    c = at_one - a - b
    if a == 0:
        return [-c * _inverse(b)] if b != 0 else []
    discriminant = b * b - 4 * a * c
    if isinstance(discriminant, Surd) or discriminant < 0:
        return []
    return [(sign * square_root(discriminant) - b) * _inverse(2 * a) for sign in (1, -1)]


def _inverse(number: Value) -> Value:
    return number.inverse() if isinstance(number, Surd) else Fraction(1, number)


def _plain(number: Value) -> Value:
    return number.numerator if isinstance(number, Fraction) and number.denominator == 1 else number
