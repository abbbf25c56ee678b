"""`interpolate`: the polynomial through given points."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any

from prover.algebra.lagrange import through, through_consecutive
from prover.algebra.multivariate import polynomial_in, term_of
from prover.algebra.univariate import value_at
from prover.base.budget import DEFAULT_SECONDS, Budget
from prover.base.errors import InputError, OutOfTime
from prover.syntax import show
from prover.syntax.typed_numbers import exact
from prover.terms.codec import number_text
from prover.terms.nodes import var


@dataclass(frozen=True)
class Interpolant:
    """A polynomial in x with rational `coefficients`, from the constant term up. Call it to get a value."""

    coefficients: tuple[Fraction, ...]

    @property
    def degree(self) -> int:
        """-1 for the zero polynomial."""
        return len(self.coefficients) - 1

    def __call__(self, x: int | Fraction | str) -> Fraction:
        return Fraction(value_at(self.coefficients, exact(x)))

    def __str__(self) -> str:
        return show(term_of(polynomial_in(var("x"), self.coefficients)))


def interpolate(
    points: Iterable[tuple[Any, Any]] | Mapping[Any, Any], *, timeout: float | None = DEFAULT_SECONDS
) -> Interpolant:
    """The polynomial of least degree through the points (x, y), which are ints, Fractions or strings.

    This is Lagrange's polynomial, as in section 4 of Coulton's "Artificial Intelligence in Game Theory". It is computed
    in Newton's form, in O(n^2) operations.

    >>> squares = interpolate([(0, 0), (1, 1), (2, 5), (3, 14)])
    >>> print(squares)
    x^3/3 + x^2/2 + x/6
    >>> squares(10)
    Fraction(385, 1)
    """
    hint = "give pairs, as in `[(0, 0), (1, 1), (2, 5)]`"
    try:
        pairs = [
            () if isinstance(p, str) else tuple(p) for p in (points.items() if isinstance(points, Mapping) else points)
        ]
    except TypeError:
        pairs = []
    if not pairs or any(len(pair) != 2 for pair in pairs):
        raise InputError("interpolation needs one point or more, each with an x and a y", hint)
    table: dict[Fraction, Fraction] = {}
    for x, y in (map(exact, pair) for pair in pairs):
        if table.setdefault(x, y) != y:
            raise InputError(f"two points have x = {number_text(x)} and different values", "remove one of them")
    xs, budget = sorted(table), Budget(timeout)
    ys = [table[x] for x in xs]
    try:
        if xs[0].denominator == 1 and all(b - a == 1 for a, b in pairwise(xs)):
            return Interpolant(tuple(through_consecutive(int(xs[0]), ys, budget)))
        return Interpolant(tuple(through(xs, ys, budget)))
    except OutOfTime:
        message = f"the time limit was reached while interpolating {len(xs):,} points"
        raise InputError(message, "give fewer points, or a longer `timeout`") from None
