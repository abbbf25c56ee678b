"""Equations in whole numbers: the divisors of a constant, a modulus, large exponents, and branching."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from prover.algebra.ideals import is_integral, least_constant
from prover.algebra.normal_forms import atoms_in, degree, primitive
from prover.algebra.quadratics import centred
from prover.algebra.residues import obstruction
from prover.base.budget import SECOND, current_budget
from prover.kernel.arithmetic import divisors
from prover.kernel.leaves.numbers.formulas import at_least, both, literal, replaced
from prover.kernel.leaves.numbers.functions import remainder
from prover.kernel.leaves.numbers.polynomials import Atom, Poly
from prover.methods.numbers.derivation.alignment import align
from prover.methods.numbers.derivation.cases import by_residue, split_off
from prover.methods.numbers.derivation.constants import use_computed
from prover.methods.numbers.derivation.divisibility import as_combination, glance
from prover.methods.numbers.derivation.linear import contradict
from prover.methods.numbers.derivation.proof import Proof, Stuck
from prover.methods.numbers.derivation.refutation import refute
from prover.methods.numbers.derivation.systems.ideal import factors_of
from prover.methods.numbers.derivation.systems.rounds import Round
from prover.terms.nodes import Op, Term, equal, for_all, implies, in_domain, joined, make, numeral, var

_LARGEST_PRODUCT, _MOST_DIVISORS = 10**11, 300
_WORK_OF_A_REFUTATION = SECOND / 5
_THRESHOLDS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 40, 64)


def by_divisors(p: Proof, this: Round) -> None:
    """If the equations make `u*v` a constant other than 0, u is one of its divisors."""
    zeros = [fact.poly for fact in p.facts("=") if is_integral(fact.poly)]
    for u in dict.fromkeys(u for x in zeros if degree(x) > 1 and len(x.atoms) > 1 for u in _possible_divisors(x)):
        if not is_integral(u) or not this.is_new("divisor", u):
            continue
        n = glance(partial(least_constant, [u, *zeros]))
        if n and n <= _LARGEST_PRODUCT and (found := as_combination(Poly.of(n), u, zeros)):
            if len(values := divisors(n, current_budget())) <= _MOST_DIVISORS:
                v, products = found
                p.apply("combine", *products)
                p.use("multiple", Poly.of(n), u, v)
                use_computed(p, _divisors_law(n, values), u)
                p.forget([literal("=", remainder(Poly.of(n), u))])
                this.go_on(p)


def _possible_divisors(x: Poly) -> Iterator[Poly]:
    """The factors of all but a constant; and what multiplies an atom that occurs only to the first power."""
    for shifted in dict.fromkeys([x - x.constant, centred(x)]):
        if (factors := factors_of(shifted)[1]).total() > 1:
            yield min(factors, key=degree)
    for base in x.atoms:
        if max(parts := x.powers_of(base)) == 1 and parts[1].atoms:
            yield primitive(parts[1])[1]


def _divisors_law(n: int, values: list[int]) -> Term:
    u = var("u")
    listed = joined(Op.OR, [equal(u, numeral(value)) for value in values])
    return for_all([u], implies(make(Op.AND, in_domain(u, "Z"), make(Op.DIVIDES, u, numeral(n))), listed))


def by_remainders(p: Proof, this: Round) -> None:
    """A modulus may rule an equation out, if only once an exponent is large enough. The smaller ones are cases."""
    if not any(base.whole for fact in p.facts("=") for base in fact.poly.atoms):
        return
    if any(obstruction(fact.poly) for fact in p.facts("=")):
        p.attempt(refute, 0.5, _WORK_OF_A_REFUTATION)
    growing = [base for base in atoms_in(*p.facts("=", ">=", ">")) if base.op in (Op.POW, Op.FACTORIAL)]
    for name in sorted({name for base in growing for name in base.args[-1].free if name.whole and name.sign}):
        for start in _THRESHOLDS:
            if _is_absurd_from(p, name, start):
                split_off(p, name, start, this.again)
                _absurd(p)


def by_parity(p: Proof, this: Round) -> None:
    """Beside a square, an even power gives a difference of squares. A modulus may rule out the odd ones."""
    for fact in p.facts("="):
        exponents = [
            base.args[1] for base in fact.poly.atoms if base.is_exponential and max(fact.poly.powers_of(base)) % 2
        ]
        has_a_square = any(base.op is Op.VAR and 2 in fact.poly.powers_of(base) for base in fact.poly.atoms)
        if has_a_square and is_integral(fact.poly) and len(exponents) == 1 and this.is_new("parity"):
            for name in exponents[0].atoms[:1]:
                if name.op is Op.VAR:
                    by_residue(p, name, 2, by=this.again)


def _is_absurd_from(p: Proof, name: Atom, start: int) -> bool:
    later = both(*(replaced(fact, {name: Poly.of(name) + start}) for fact in p.goal.facts))
    try:
        p.steps_for(p.goal._replace(facts=()).given(later), _absurd)
    except Stuck:
        return False
    return True


def _absurd(p: Proof) -> None:
    align(p)
    p.attempt(contradict)
    if any(obstruction(fact.poly) for fact in p.facts("=")):
        p.attempt(refute, 0.5, _WORK_OF_A_REFUTATION)
    raise Stuck


def by_branching(p: Proof, solution: dict[Atom, Fraction], this: Round) -> None:
    """A whole number lies below or above the fraction that the real solution gives it."""
    broken = [base for base, value in solution.items() if base.whole and value.denominator != 1]
    if broken and this.is_new("linear"):
        p.attempt(refute, 0.3, _WORK_OF_A_REFUTATION)
    for base in sorted(broken, key=lambda base: (base.op is not Op.VAR, abs(solution[base])))[:1]:
        this.split(p, at_least(Poly.of(base), math.ceil(solution[base])))
