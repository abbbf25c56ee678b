"""Divisibility: find the quotient, as a whole combination of the quotients that the facts provide."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations, product
from typing import NamedTuple, TypeVar

from prover.algebra.congruences import solve_modulo
from prover.algebra.ideals import cofactors, is_integral
from prover.algebra.normal_forms import degree, divide, factored, is_polynomial, term
from prover.base.budget import SECOND, current_budget, deadline
from prover.base.errors import BudgetSpent
from prover.kernel.leaves.numbers.formulas import Formula, Literal, equal, literal
from prover.kernel.leaves.numbers.functions import binomial, floor, inverse
from prover.kernel.leaves.numbers.polynomials import ONE, ZERO, Poly, total
from prover.kernel.leaves.numbers.rules import Product
from prover.methods.numbers.derivation.proof import Proof, Stuck, lemma_without
from prover.terms.nodes import Op

_WORK_OF_A_GLANCE = SECOND / 25

T = TypeVar("T")


class Multiple(NamedTuple):
    """`x = divisor * quotient`, where the quotient is the floor of `x/divisor`."""

    x: Poly
    divisor: Poly
    quotient: Poly

    @property
    def zero(self) -> Poly:
        return self.x - self.divisor * self.quotient

    @property
    def ratio(self) -> Poly:
        return self.x * inverse(self.divisor)


def as_multiple(formula: Formula) -> Multiple | None:
    if isinstance(formula, Literal) and formula.relation == "=":
        for base in (base for base in formula.poly.atoms if base.op is Op.FLOOR):
            parts = formula.poly.powers_of(base)
            found = Multiple(parts.get(0, ZERO), -parts.get(1, ZERO), Poly.of(base))
            if max(parts) == 1 and floor(found.ratio) == found.quotient:
                return found
    return None


def fraction_in(x: Poly) -> tuple[Poly, Poly]:
    """A numerator without reciprocals, and a denominator. Their ratio is x wherever x divides by no 0."""
    denominator = ONE
    while reciprocals := [base for base in x.atoms if base.op is Op.DIV]:
        divisor, parts = reciprocals[0].args[0], x.powers_of(reciprocals[0])
        x = total(part * divisor ** (max(parts) - exponent) for exponent, part in parts.items())
        quotient, rest = divide(x, divisor)
        denominator *= divisor ** (max(parts) - (not rest))
        x = x if rest else quotient
    return x * x.content.denominator, denominator * x.content.denominator


def glance(search: Callable[[], T]) -> T | None:
    """A basis of an ideal is found at once, or else may take very long."""
    budget = current_budget()
    try:
        with deadline(budget.share(work=_WORK_OF_A_GLANCE)):
            return search()
    except BudgetSpent:
        budget.check()
        return None


def as_combination(x: Poly, divisor: Poly, zeros: Sequence[Poly]) -> tuple[Poly, list[Product]] | None:
    """A whole quotient, and multiples of the zeros that add up to `x - divisor*quotient`."""
    if not all(map(is_integral, (x, divisor))) or not (factors := glance(partial(cofactors, x, [divisor, *zeros]))):
        return None
    return factors[0], [[("any", f), ("=", zero)] for f, zero in zip(factors[1:], zeros, strict=True) if f]


def prove_multiple(p: Proof) -> None:
    wanted = as_multiple(p.claim)
    if wanted is None:
        raise Stuck
    known = [multiple for multiple in map(as_multiple, p.goal.facts) if multiple]
    for factors in _by_division(wanted, known) if wanted.divisor.atoms else _by_congruence(wanted, known):
        rest = wanted.x - total(factor * multiple.zero for factor, multiple in zip(factors, known, strict=True))
        quotient, remainder = divide(rest, wanted.divisor)
        if not remainder and quotient.whole:
            p.apply("combine", *([("any", f), ("=", m.zero)] for f, m in zip(factors, known, strict=True)))
            p.use("multiple", wanted.x, wanted.divisor, quotient)
    if wanted.divisor.atoms or not all(base.is_exponential for base in wanted.x.atoms):
        _by_ideal(p, wanted)
    for quotient in _neighbouring_binomials(wanted):
        if p.seems(equal(wanted.x, wanted.divisor * quotient)):
            p.attempt(partial(_with_quotient, wanted=wanted, quotient=quotient), 0.5)
    raise Stuck


def _by_ideal(p: Proof, wanted: Multiple) -> None:
    zeros = [_cancelled(p, fact.poly) for fact in p.facts("=") if is_integral(fact.poly)]
    if zeros and (found := as_combination(wanted.x, wanted.divisor, zeros)):
        quotient, products = found
        p.apply("combine", *products)
        p.use("multiple", wanted.x, wanted.divisor, quotient, heading="quotient")


def _cancelled(p: Proof, zero: Poly) -> Poly:
    """Without the factors that are known not to be 0."""
    for factor in factored(zero, p.search.sympy)[1].elements() if degree(zero) > 2 else ():
        if is_polynomial(factor) and p.can(literal("!=", factor)):
            zero = divide(zero, factor)[0]
            p.use("cancel =", factor, zero)
    return zero


def _with_quotient(p: Proof, wanted: Multiple, quotient: Poly) -> None:
    p.use("multiple", wanted.x, wanted.divisor, quotient, by=lemma_without(), heading="quotient")


def _by_congruence(wanted: Multiple, known: list[Multiple]) -> Iterator[list[Poly]]:
    """Whole weights under which the known ratios add up to the wanted one, but for an evident integer."""
    if any(multiple.divisor.atoms for multiple in known):
        return
    ratios = [multiple.ratio for multiple in (wanted, *known)]
    modulus = math.lcm(*(ratio.content.denominator for ratio in ratios))
    monomials = sorted({monomial for ratio in ratios for monomial in ratio.terms})
    # A polynomial can be whole although its coefficients are not, so the first try leaves it out.
    for rows in [monomial for monomial in monomials if not is_polynomial(term(monomial))], monomials:
        target, *columns = ([int(ratio.terms.get(monomial, 0) * modulus) for monomial in rows] for ratio in ratios)
        if (weights := solve_modulo(columns, target, modulus)) is not None:
            yield [wanted.divisor * inverse(m.divisor) * weight for weight, m in zip(weights, known, strict=True)]


def _by_division(wanted: Multiple, known: list[Multiple]) -> Iterator[list[Poly]]:
    for order in (known, known[::-1]) if len(known) > 1 else (known,):
        for last in False, True:
            x, factors = wanted.x, {}
            for multiple in order:
                atoms = sorted(multiple.x.atoms, key=lambda base: (base.op is not Op.VAR, base), reverse=True)
                leading = [base for base in atoms if (base.op is Op.VAR) == (atoms[0].op is Op.VAR)]
                factors[multiple], x = divide(x, multiple.zero, leading[::-1] if last else leading)
            yield [factors[multiple] for multiple in known]


def _neighbouring_binomials(wanted: Multiple) -> Iterator[Poly]:
    """Small combinations of the binomials next to one that is to be divided."""
    if len(wanted.x.terms) != 1:
        return
    for base in (base for base in wanted.x.atoms if base.op is Op.BINOMIAL and base.whole):
        top, bottom = base.args
        others = wanted.x.divided({base: 1})
        near = [others * binomial(top + up, bottom + right) for up in (0, -1) for right in (0, 1, -1)]
        for (first, second), (a, b) in product(combinations(near, 2), product((1, -1, 0, 2, -2), repeat=2)):
            current_budget().check()
            yield first * a + second * b
