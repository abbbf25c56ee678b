"""Polynomials through consecutive values, and one for each residue of the index."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import reduce

from prover.algebra.lagrange import through_consecutive
from prover.algebra.multivariate import polynomial_in, without_constant
from prover.algebra.normal_forms import coefficients, is_polynomial
from prover.algebra.power_sums import antidifference
from prover.algebra.univariate import value_at
from prover.base.budget import Budget, deadline
from prover.kernel.leaves.numbers.functions import at, substitute
from prover.kernel.leaves.numbers.polynomials import Poly
from prover.kernel.leaves.numbers.translation import Translation
from prover.methods.closed_forms.book_form import ONE, book_form, length
from prover.terms.nodes import Op, Term, make, var
from prover.terms.statement import Statement
from prover.terms.walk import fold

Coefficients = Sequence[int | Fraction]

_FEW_POWERS = 20


def degree_bound(expression: Term) -> float:
    """The expression is a polynomial of at most this degree, wherever its ranges are in order. Infinity if unsure."""

    def degree(term: Term, args: list[float]) -> float:
        constant = term.args[1].data if term.op in (Op.POW, Op.BINOMIAL) else None
        if term.op is Op.VAR or not any(args):
            return int(term.op is Op.VAR) if term.op is not Op.CALL else math.inf
        if term.op in (Op.ADD, Op.NEG) or (term.op is Op.DIV and not args[1]):
            return max(args)
        if term.op is Op.MUL:
            return sum(args)
        if term.op is Op.SUM:
            return (args[3] + 1) * max(1, args[1], args[2])
        return args[0] * constant if type(constant) is int and 0 < constant < 10**9 else math.inf

    return fold(expression, degree)


def summed(expression: Statement, budget: Budget) -> Coefficients | None:
    """A polynomial in one name and in the sums of a few powers needs no values. None for any other expression."""
    if expression.subject != "numbers":
        return None
    with deadline(budget):
        x, _ = Translation(expression).meaning(expression.claim)
        sums = [base for base in x.atoms if base.op is Op.SUM]
        if len(sums) > _FEW_POWERS or not all(is_polynomial(part) for base in sums for part in base.args):
            return None
        x = substitute(x, {base: _written_without_a_sum(*base.args) for base in sums})
    return coefficients(x) if is_polynomial(x) else None


def _written_without_a_sum(index: Poly, low: Poly, high: Poly, body: Poly) -> Poly:
    before = antidifference(body, index.as_atom())
    return at(before + body, index, high) - at(before, index, low)


def settled_polynomial(values: Iterable[int | Fraction], start: int, spare: int, budget: Budget) -> Coefficients | None:
    """Take values until the polynomial through them has predicted `spare` more."""
    seen: list[int | Fraction] = []
    differences: list[int | Fraction] = []  # of each order, at the last value
    for value in values:
        budget.check()
        seen.append(value)
        following = [value]
        for difference in differences:
            following.append(following[-1] - difference)
        differences = following
        if len(seen) > spare and not any(differences[-spare:]):
            return through_consecutive(start, seen, budget)
    return None


def factored(polynomial: Coefficients, index: Term, budget: Budget) -> Term:
    return book_form({ONE: polynomial_in(index, polynomial)}, Poly.of(1), budget)


def by_residue(values: Coefficients, start: int, period: int, spare: int, budget: Budget) -> list[Poly] | None:
    """For each residue from 0 up, the polynomial in "n" through the values at such indices."""
    cases = []
    for residue in range(period):
        skipped = (residue - start) % period
        steps = settled_polynomial(values[skipped::period], 0, spare, budget)
        if steps is None:
            return None
        step = polynomial_in(var("n"), [Fraction(-start - skipped, period), Fraction(1, period)])
        cases.append(reduce(lambda total, c: total * step + c, reversed(steps), Poly.of(0)))
    return cases


def rounded(cases: Sequence[Poly], index: Term, budget: Budget) -> Term | None:
    """One polynomial under `floor` or `ceil`, if the cases take whole values and differ by less than 1."""
    constants = [case.constant for case in cases]
    whole = all(
        value_at(coefficients(case), n).denominator == 1 for r, case in enumerate(cases) for n in (r, r + len(cases))
    )
    if not whole or len({without_constant(case) for case in cases}) > 1 or not 0 < max(constants) - min(constants) < 1:
        return None
    forms = [
        make(op, factored(coefficients(without_constant(cases[0]) + constant), index, budget))
        for op, constant in ((Op.FLOOR, max(constants)), (Op.CEIL, min(constants)))
    ]
    return min(forms, key=lambda form: length(form.args[0]))
