"""Beatty sequences: the whole parts of the multiples of an irrational number."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from prover.algebra.linear_forms import shifted
from prover.algebra.multivariate import signed_sum
from prover.base.budget import Budget
from prover.discovery.guessing.rules import NEEDED_BITS, Evidence, Rule
from prover.discovery.guessing.series import Number, Series, differences
from prover.kernel import intervals
from prover.kernel.arithmetic import apply
from prover.render.steps import Inline
from prover.syntax import show
from prover.terms.nodes import Op, Term, joined, make, numeral, var

_SEARCH_BITS = 2.0
_LARGEST = 10**6  # first index or slope: pi and e are known to some sixty digits
_N = var("n")


class _Slope(NamedTuple):
    """(whole + times*constant)/below, where the constant is the root of `radicand`, or else has a name."""

    whole: int
    times: int
    constant: int | str
    below: int

    def approximately(self) -> float:
        constant = math.sqrt(self.constant) if isinstance(self.constant, int) else getattr(math, self.constant)
        return (self.whole + self.times * constant) / self.below

    def exactly(self, budget: Budget) -> Any:
        if isinstance(self.constant, int):
            constant = apply(Op.SQRT, [self.constant], budget)
        else:
            constant = intervals.pi() if self.constant == "pi" else intervals.exp(1)
        return (constant * self.times + self.whole) * Fraction(1, self.below)

    def of(self, index: Term) -> Term:
        if isinstance(self.constant, int):
            constant = make(Op.SQRT, numeral(self.constant))
        else:
            constant = make(Op.PI) if self.constant == "pi" else make(Op.EXP, numeral(1))
        factors = [constant] if abs(self.times) == 1 else [numeral(abs(self.times)), constant]
        parts = [(self.whole < 0, numeral(abs(self.whole))), (self.times < 0, joined(Op.MUL, factors))]
        above = make(Op.MUL, index, signed_sum(sorted(parts[not self.whole :], key=lambda part: part[0])))
        return above if self.below == 1 else make(Op.DIV, above, numeral(self.below))


@cache
def _slopes() -> list[_Slope]:
    """One of each class modulo 1, the simplest first: roots of a*x^2 + b*x + c by a and the discriminant, pi and e."""
    ranked = [(30, _Slope(0, sign, name, 1)) for name in ("pi", "e") for sign in (1, -1)]
    for a in range(1, 6):
        for discriminant in range(5, 200 // a):
            square = max(root for root in range(1, 15) if discriminant % root**2 == 0)
            for b in range(2 * a) if square**2 != discriminant else ():
                if (b * b - discriminant) % (4 * a) == 0 and math.gcd(a, b, (b * b - discriminant) // (4 * a)) == 1:
                    common, radicand = math.gcd(b, square, 2 * a), discriminant // square**2
                    for times in square // common, -square // common:
                        ranked.append((a * discriminant, _Slope(b // common, times, radicand, 2 * a // common)))
    return [slope for _, slope in sorted(ranked, key=lambda pair: pair[0])]


class _Line(NamedTuple):
    """floor(slope*(n + shift) + half) + offset"""

    slope: _Slope
    value: Any  # of the slope, exactly
    shift: int
    half: Fraction
    offset: int = 0

    def at(self, n: int) -> int:
        return self.offset + (math.floor(self.value * (n + self.shift) + self.half) if n + self.shift else 0)


class BeattyRule(Rule):
    def __init__(self, data: Series, evidence: Evidence, line: _Line) -> None:
        super().__init__("beatty", data, 0, evidence)
        self._line = line

    def following(self, n: int, budget: Budget) -> Number:
        return self._line.at(n)

    def formula(self, budget: Budget) -> Term:
        slope, _, shift, half, offset = self._line
        inside = [slope.of(shifted(_N, shift)), *([numeral(half)] if half else [])]
        added = [(offset < 0, numeral(abs(offset)))] if offset else []
        return signed_sum([(False, make(Op.FLOOR, joined(Op.ADD, inside))), *added])

    def description(self, name: str, budget: Budget) -> list[Inline]:
        return [make(Op.EQ, make(Op.CALL, _N, data=name), self.formula(budget))]

    def equations(self, name: str, budget: Budget) -> list[str]:
        return [f"{name}(n) = {show(self.formula(budget))}"]


def beatty_rules(data: Series, budget: Budget) -> Iterator[Rule]:
    steps = sorted(set(differences(data.terms)))
    if not data.is_whole or len(steps) != 2 or steps[1] - steps[0] != 1:
        return
    if not 0 <= data.start < _LARGEST or abs(least := int(steps[0])) > _LARGEST:
        return
    mean = float((data.terms[-1] - data.terms[0]) / Fraction(len(data) - 1) - least)
    for rank, simple in enumerate(_slopes(), 1):
        budget.check()
        whole, fraction = divmod(simple.approximately(), 1)
        if abs(fraction - mean) * (len(data) - 1) > 1:
            continue
        slope = simple._replace(whole=simple.whole + (least - int(whole)) * simple.below)
        for shift, half in (0, Fraction(0)), (1, Fraction(0)), (0, Fraction(1, 2)):
            line = _Line(slope, slope.exactly(budget), shift, half)
            line = line._replace(offset=int(data.terms[0]) - line.at(data.start))
            if all(line.at(n) == data(n) for n in budget.paced(data.indices)):
                yield BeattyRule(data, _evidence(data, line, rank), line)


def _evidence(data: Series, line: _Line, rank: int) -> Evidence:
    """How closely the terms fix the slope. More is needed if the next terms depend on its further digits."""
    heights = {n + line.shift: data(n) - line.offset - line.half for n in data.indices if n + line.shift}
    low = max(height / n for n, height in heights.items())
    high = min((height + 1) / n for n, height in heights.items())
    following = range(data.end + line.shift, data.end + line.shift + 3)
    is_open = any(math.floor(low * n + line.half) + 1 < high * n + line.half for n in following)
    spent = math.log2(rank) + (2 if line.shift or line.half else 0) + min(2, abs(line.offset))
    return Evidence(
        frozenset([data.start]),
        coefficient_bits=0,
        search_bits=_SEARCH_BITS + spent,
        ceiling=-math.log2(high - low) - spent,
        needed_bits=NEEDED_BITS * (2 if is_open else 1),
    )
