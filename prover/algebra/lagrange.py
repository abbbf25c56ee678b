"""Exact polynomial interpolation."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from prover.algebra.univariate import trimmed
from prover.base.budget import Budget


def through_consecutive(start: int, values: Sequence[int | Fraction], budget: Budget) -> list[Fraction]:
    """The coefficients of the polynomial with these values at start, start + 1, ...

    Newton's forward differences, in whole numbers throughout: there is one division for each coefficient, at the end.
    """
    scale = math.lcm(*(value.denominator for value in values))
    row = [value.numerator * (scale // value.denominator) for value in values]
    differences = []
    while any(row):
        budget.check()
        differences.append(row[0])
        row = [b - a for a, b in pairwise(row)]
    factorial, weights = 1, []
    for order, difference in enumerate(differences):
        factorial *= order or 1
        weights.append(Fraction(difference, factorial))
    common = math.lcm(*(weight.denominator for weight in weights))
    result: list[int] = []
    for node, weight in reversed(list(enumerate(weights, start))):
        budget.check()
        constant = weight.numerator * (common // weight.denominator)
        result = [low - node * high for low, high in zip([constant, *result], [*result, 0], strict=True)]
    return [Fraction(coefficient, common * scale) for coefficient in result]


def through(xs: Sequence[Fraction], ys: Sequence[Fraction], budget: Budget) -> list[Fraction]:
    weights = list(ys)
    for order in range(1, len(xs)):
        for place in range(len(xs) - 1, order - 1, -1):
            budget.check()
            weights[place] = (weights[place] - weights[place - 1]) / (xs[place] - xs[place - order])
    result: list[Fraction] = []
    for node, weight in zip(reversed(xs), reversed(weights), strict=True):
        budget.check()
        result = [low - node * high for low, high in zip([weight, *result], [*result, Fraction(0)], strict=True)]
    return trimmed(result)
