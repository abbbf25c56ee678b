"""What the equations imply: a Gröbner basis, the cases of a product that is 0, and what cannot then differ from 0."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache

from prover.algebra.ancestry import ancestry
from prover.algebra.groebner import Basis
from prover.algebra.normal_forms import degree, factored, of_coefficients
from prover.base.budget import SECOND, current_budget, deadline
from prover.base.errors import BudgetSpent, LimitReached
from prover.kernel.leaves.numbers.formulas import literal
from prover.kernel.leaves.numbers.functions import variable
from prover.kernel.leaves.numbers.polynomials import ONE, POSITIVE, ZERO, Poly, multiplied
from prover.methods.numbers.derivation.proof import Proof, without
from prover.methods.numbers.derivation.systems.rounds import Round

_WORK_OF_A_BASIS = SECOND
_LONGEST_PRODUCT = 120  # terms
_UNKNOWN = variable("~unknown", "R").as_atom()


@lru_cache(maxsize=500)
def factors_of(x: Poly) -> tuple[Fraction, Counter[Poly]]:
    return factored(x)


def by_factors(p: Proof, this: Round) -> None:
    for fact in p.facts("="):
        if degree(fact.poly) > 1 and (factors := factors_of(fact.poly)[1]).total() > 1:
            _by_each_factor(p, list(factors.items()), this)


def _by_each_factor(p: Proof, factors: list[tuple[Poly, int]], this: Round) -> None:
    """Their product is 0. Each is 0 in a case of its own, and is cancelled in the later ones."""
    whole = literal("=", multiplied(x**times for x, times in factors))
    factors.sort(key=lambda pair: not p.can(literal("!=", pair[0])))
    pending = [x for x, times in factors for _ in range(times)]
    while len(pending) > 1:
        x = pending.pop(0)
        if not p.can(literal("!=", x)):
            p.apply("cases", literal("=", x), by=without([whole], this.again), heading="cases")
        p.use("cancel =", x, multiplied(pending))
        if whole != (rest := literal("=", multiplied(pending))):
            p.forget([whole])
        whole = rest
    this.go_on(p)


def complete(p: Proof, this: Round) -> Basis:
    """A basis that differs from the equations starts a new round."""
    equations = frozenset(p.facts("="))
    basis = derived(p)
    if (kept := frozenset(p.facts("="))) != equations and this.is_new("basis", kept):
        this.go_on(p)
    return basis


def derived(p: Proof) -> Basis:
    """A basis, which takes the place of the equations. If it is too large, they stay, and this is the basis of none."""
    equations, budget = p.facts("="), current_budget()
    try:
        with deadline(budget.share(0.4, work=_WORK_OF_A_BASIS)):
            basis = Basis([fact.poly for fact in equations])
    except (BudgetSpent, LimitReached):
        budget.check(0)
        return Basis()
    for member in ancestry(*basis.members):
        products = ([("any", factor), ("=", parent.poly)] for factor, parent in member.parents)
        p.apply("combine", *products, heading="consequence" if member in basis.members else None)
    kept = {literal("=", member.poly) for member in basis.members}
    p.forget(fact for fact in p.facts("=") if fact not in kept)
    return basis


def use_zero(p: Proof, x: Poly, basis: Basis) -> None:
    """Add that a member of the ideal is 0."""
    if multiples := basis.divided(x)[1]:
        p.apply("combine", *([("any", factor), ("=", member.poly)] for factor, member in multiples))


def _nonzero(p: Proof, basis: Basis) -> list[Poly]:
    atoms = dict.fromkeys(base for member in basis.members for base in member.poly.atoms)
    positive = [Poly.of(base) for base in atoms if base.sign == POSITIVE and not base.square]
    return [*(fact.poly for fact in p.facts("!=")), *positive, *(fact.poly for fact in p.facts(">"))]


def by_vanishing(p: Proof, basis: Basis) -> None:
    """A product of numbers other than 0 lies in the ideal. One does if no complex point is left (Hilbert)."""
    numbers = _nonzero(p, basis) if basis.members else []
    used: list[Poly] = []
    rest = ONE
    for x in numbers * 3:
        if len(product := (rest * basis.remainder(x)).terms) > 4 * _LONGEST_PRODUCT:
            continue
        if len((reduced := basis.remainder(Poly(product))).terms) <= _LONGEST_PRODUCT:
            used, rest = [*used, x], reduced
        if not rest:
            _refute_product(p, _needed(used, basis), basis)


def _needed(factors: list[Poly], basis: Basis) -> list[Poly]:
    for place in reversed(range(len(factors))):
        rest = ONE
        for x in factors[:place] + factors[place + 1 :]:
            rest = basis.remainder(rest * x)
        factors = factors if rest else factors[:place] + factors[place + 1 :]
    return factors


def _refute_product(p: Proof, factors: list[Poly], basis: Basis) -> None:
    """From the last factor back: what is left of the product of those before it is 0 too."""
    partial_products = [ONE]
    for x in factors[:-1]:
        partial_products.append(basis.remainder(partial_products[-1] * x))
    later = ZERO
    for x, before in zip(reversed(factors), reversed(partial_products), strict=True):
        multiples = ([("any", factor), ("=", member.poly)] for factor, member in basis.divided(before * x)[1])
        p.apply("combine", [("=", later)], *multiples)
        if before == ONE:
            break
        p.use("cancel =", x, later := before)
    p.search.absurd(p)


def by_eliminants(p: Proof, basis: Basis, this: Round) -> None:
    """Where an atom or a number other than 0 has finitely many values, the polynomial for them may have factors."""
    atoms = dict.fromkeys(base for member in basis.members for base in member.poly.atoms if not base.square)
    numbers = [*map(Poly.of, atoms), *(fact.poly for fact in p.facts("!="))]
    for x in (x for x in numbers if all(map(basis.is_finite_in, basis.remainder(x).atoms))):
        if not (coefficients := basis.eliminant(basis.remainder(x))) or len(coefficients) < 3:
            continue
        factors = factors_of(of_coefficients(_UNKNOWN, coefficients))[1]
        if factors.total() > 1 and this.is_new("eliminant", x, tuple(coefficients)):
            parts = [(_at(factor, x, basis), times) for factor, times in factors.items()]
            use_zero(p, multiplied(part**times for part, times in parts), basis)
            _by_each_factor(p, parts, this)


def _at(polynomial: Poly, x: Poly, basis: Basis) -> Poly:
    parts, value = polynomial.powers_of(_UNKNOWN), ZERO
    if parts.keys() == {1}:
        return x
    for exponent in range(max(parts), -1, -1):
        value = basis.remainder(value * x + parts.get(exponent, ZERO))
    return value
