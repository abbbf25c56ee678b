"""Real powers, roots, `exp` and `ln`. They are written in terms of as few exponentials and logarithms as can be.

A logarithm is split over the factors of its argument, and an exponential over the terms of its argument.
"""

import math
from collections import Counter
from contextlib import suppress
from fractions import Fraction

from prover.algebra.normal_forms import atoms_in, term
from prover.kernel.leaves.numbers.formulas import Literal, at_least, literal, negation
from prover.kernel.leaves.numbers.functions import FUNCTIONS, inverse, power, prime_factors, real_power
from prover.kernel.leaves.numbers.polynomials import ONE, POSITIVE, ZERO, Atom, Monomial, Poly, multiplied, total
from prover.methods.numbers.derivation.divisibility import fraction_in
from prover.methods.numbers.derivation.proof import Proof, Stuck
from prover.methods.numbers.derivation.systems.ideal import factors_of
from prover.methods.numbers.derivation.systems.rounds import Round, by_clearing, shown, sign_shown
from prover.terms.nodes import Op

exp, ln = FUNCTIONS[Op.EXP], FUNCTIONS[Op.LN]

_HIGHEST_POWER = 200
_ORDERS = {"=": "equal", "!=": "unequal", ">=": "at_least", ">": "greater"}


def rewrite(p: Proof, this: Round) -> bool:
    """Take one step, if there is one. Exponentials come last, since their units depend on all the others."""
    atoms = atoms_in(*p.goal.facts)
    has_logarithms = any(base.op in (Op.EXP, Op.LN) and base.free for base in atoms) or this.has_done("all powers")
    rules = {Op.ROOT: _root, Op.REAL_POWER: _real_power, Op.LN: _logarithm}
    rules |= {Op.POW: _whole_power} if has_logarithms else {}
    for base in atoms:
        with suppress(Stuck):
            if base.op in rules and rules[base.op](p, base, this):
                return True
    exponentials = [base for base in atoms if base.op is Op.EXP]
    units = units_of([cancelled(base.args[0]) for base in exponentials])
    for base in exponentials:
        with suppress(Stuck):
            if _exponential(p, base, units, this):
                return True
    return False


def rewrite_by(p: Proof, old: Atom, new: Poly, law: str, **values: Poly) -> bool:
    """By a law whose conclusion is this very equation."""
    p.rewrite(old, new, by=lambda side: side.cite(law, by=by_clearing, **values))
    return True


def cancelled(x: Poly) -> Poly:
    """Equal wherever it divides by no 0, and without a factor beside its own reciprocal."""
    if not any(base.op is Op.DIV for base in x.atoms):
        return x
    above, below = fraction_in(x)
    if len(below.terms) > 1:
        return x
    common = dict(max(below.terms))
    pieces = []
    for monomial, c in above.terms.items():
        shared = {base: min(exponent, common[base]) for base, exponent in monomial if base in common}
        pieces.append(term(monomial).divided(shared) * c * inverse(below.divided(shared)))
    return total(pieces)


def units_of(arguments: list[Poly]) -> dict[Monomial, Fraction]:
    """For each monomial, the greatest number of which all its coefficients are whole multiples."""
    units: dict[Monomial, Fraction] = {}
    for monomial, c in (item for x in arguments for item in x.terms.items()):
        known = units.get(monomial, Fraction(_logarithm_in(monomial) is not None))
        units[monomial] = Fraction(math.gcd(known.numerator, c.numerator), math.lcm(known.denominator, c.denominator))
    return units


def _logarithm_in(monomial: Monomial) -> Atom | None:
    """The monomial, if it is one logarithm."""
    return monomial[0][0] if len(monomial) == 1 and monomial[0][1] == 1 and monomial[0][0].op is Op.LN else None


def _root(p: Proof, base: Atom, this: Round) -> bool:
    x, index = base.args
    is_odd = ((index + 1) * Fraction(1, 2)).whole
    if not x:
        return rewrite_by(p, base, ZERO, "root_of_zero", k=index)
    if (sign := sign_shown(p, x, base)) > 0 and shown(p, literal("!=", index), base):
        return rewrite_by(p, base, real_power(x, inverse(index)), "root", x=x, k=index)
    if sign < 0 and is_odd:
        return rewrite_by(
            p, base, -FUNCTIONS[Op.ROOT](-x, index), "root_of_a_negative", x=-x, n=(index - 1) * Fraction(1, 2)
        )
    if this.has_done("opened", base):
        return False
    is_plain = not index.atoms and index.whole and index.constant >= 1
    if is_plain and is_odd:
        p.cite("power_of_an_odd_root", x=x, n=(index - 1) * Fraction(1, 2))
    elif is_plain and shown(p, at_least(x), base):
        p.cite("power_of_a_root", x=x, k=index)
    else:
        _by_sign(p, x, this)
        return False
    if base.free:
        p.reparametrize(base, "R>=0" if p.can(at_least(Poly.of(base))) else "R", ZERO, heading="root")
    return bool(base.free) or this.is_new("opened", base)


def _by_sign(p: Proof, x: Poly, this: Round) -> None:
    for question in literal("=", x), literal(">", x):
        if not p.can(question) and not p.can(negation(question)) and this.is_new("sign", question):
            this.split(p, question)


def _real_power(p: Proof, base: Atom, this: Round) -> bool:
    x, exponent = base.args
    if shown(p, literal(">", x), base):
        return rewrite_by(p, base, exp(exponent * ln(x)), "real_power", x=x, y=exponent)
    if p.can(literal("=", x)):
        return shown(p, literal(">", exponent), base) and rewrite_by(p, base, ZERO, "power_of_zero", x=x, y=exponent)
    if shown(p, at_least(x), base):
        _by_sign(p, x, this)
    return False


def _whole_power(p: Proof, base: Atom, this: Round) -> bool:
    x, exponent = base.args
    if exponent.whole and p.can(at_least(x)):
        _by_sign(p, x, this)
    if not exponent.whole or not p.can(literal(">", x)):
        return False
    return rewrite_by(p, base, exp(exponent * ln(x)), "whole_power", x=x, n=exponent)


def _logarithm(p: Proof, base: Atom, this: Round) -> bool:
    z = base.args[0]
    if z == ONE:
        return rewrite_by(p, base, ZERO, "ln_of_one")
    if len(z.atoms) == 1 and z == Poly.of(inner := z.atoms[0]) and inner.op is not Op.DIV:
        if inner.op is Op.EXP:
            return rewrite_by(p, base, inner.args[0], "ln_of_exp", x=inner.args[0])
        if inner.op is Op.SQRT and shown(p, literal(">", x := inner.args[0]), base):
            return rewrite_by(p, base, ln(x) * Fraction(1, 2), "ln_of_a_square_root", x=x)
        return False
    constant, factors = powers_in(z)
    if not constant or (list(factors.values()) == [1] and abs(constant) == 1) or not shown(p, literal(">", z), base):
        return False
    signed = {}
    for factor, times in factors.items():
        if not (sign := sign_shown(p, factor, base)):
            _by_sign(p, factor, this)
            return False
        signed[factor * sign] = times
    signed |= {Poly.of(prime): times for prime, times in prime_factors(abs(constant)).items()}
    if not signed:
        return rewrite_by(p, base, ln(ONE), "ln_of_a_product", x=ONE, n=ZERO, y=ONE, z=z)
    (x, times), *others = signed.items()
    if times == 1 and x == z:
        return False
    rest = multiplied(power(factor, Poly.of(exponent)) for factor, exponent in others)
    _know_it_is_positive(p, others)
    return rewrite_by(p, base, ln(x) * times + ln(rest), "ln_of_a_product", x=x, n=Poly.of(times), y=rest, z=z)


def _know_it_is_positive(p: Proof, others: list[tuple[Poly, int]]) -> None:
    """The product of these powers of positive numbers."""
    factors = [x if times > 0 else inverse(x) for x, times in others for _ in range(abs(times)) if x.atoms]
    if factors and multiplied(factors).sign != POSITIVE:
        p.apply("combine", [(">", x) for x in factors])


def powers_in(x: Poly) -> tuple[Fraction, dict[Poly, int]]:
    """A constant, and the irreducible factors with their exponents, which are negative in a denominator."""
    if not x:
        return Fraction(0), {}
    (c, above), (d, below) = (factors_of(part) if part.atoms else (part.constant, Counter()) for part in fraction_in(x))
    exponents = {factor: above[factor] - below[factor] for factor in [*above, *below]}
    return Fraction(c) / d, {factor: times for factor, times in exponents.items() if times}


def _exponential(p: Proof, base: Atom, units: dict[Monomial, Fraction], this: Round) -> bool:
    z = base.args[0]
    if not (plain := cancelled(z)):
        return rewrite_by(p, base, ONE, "exp_of_zero", x=z)
    monomial, c = max(plain.terms.items())
    unit = units[monomial] if abs(c / units[monomial]) <= _HIGHEST_POWER or not monomial else abs(Fraction(c))
    x, times = term(monomial) * unit, Poly.of(c / unit)
    if x != z:
        rest = plain - x * times
        return rewrite_by(p, base, power(exp(x), times) * exp(rest), "exp_of_a_combination", x=x, n=times, y=rest, z=z)
    if (logarithm := _logarithm_in(monomial)) is None or not shown(p, literal(">", y := logarithm.args[0]), logarithm):
        return False
    if unit == 1:
        return rewrite_by(p, base, y, "exp_of_ln", x=y)
    if unit.numerator != 1 or this.has_done("opened", base):
        return False
    p.cite("power_of_exp_of_ln", x=y, k=Poly.of(unit.denominator))
    return this.is_new("opened", base)


def cross_over(p: Proof, this: Round) -> None:
    """Take the logarithms of both sides of a fact, or their exponentials, where that says something new."""
    atoms = atoms_in(*p.goal.facts)
    if not any(base.op in (Op.EXP, Op.LN) for base in atoms):
        return
    logged = {inner for base in atoms if base.op is Op.LN for inner in base.args[0].atoms}
    before = p.goal.facts
    for fact in p.facts("=", "!=", ">=", ">"):
        if fact.poly.free and this.is_new("crossed", fact):
            with suppress(Stuck):
                if _is_a_sum_of_logarithms(fact.poly):
                    _exponentiate(p, fact)
                else:
                    _take_logarithms(p, fact, logged)
    if p.goal.facts != before:
        while rewrite(p, this):  # before an old equation is put into the new one
            pass
        this.go_on(p)


def _sides(x: Poly) -> tuple[Poly, Poly]:
    left = Poly({monomial: c for monomial, c in x.terms.items() if c > 0})
    return left, left - x


def _is_a_sum_of_logarithms(x: Poly) -> bool:
    varying = [monomial for monomial in x.terms if term(monomial).free]
    return any(map(_logarithm_in, varying)) and all(_logarithm_in(m) or not _has_a_function(m) for m in varying)


def _has_a_function(monomial: Monomial) -> bool:
    return any(base.op in (Op.EXP, Op.LN) and base.free for base in atoms_in(term(monomial)))


def _exponentiate(p: Proof, fact: Literal) -> None:
    logarithms = Poly({m: c for m, c in fact.poly.terms.items() if _logarithm_in(m) and term(m).free})
    x = fact.poly * (1 / logarithms.content)
    if (x - logarithms * (1 / logarithms.content)).free or any(
        abs(Fraction(c)) > _HIGHEST_POWER for c in x.terms.values()
    ):
        raise Stuck
    left, right = _sides(x)
    p.cite(f"exp_keeps_{_ORDERS[fact.relation]}", x=left, y=right)


def _take_logarithms(p: Proof, fact: Literal, logged: set[Atom]) -> None:
    """Of two products whose factors are exponentials, or have their logarithms in play; or of one and a constant."""
    varying = Poly({monomial: c for monomial, c in fact.poly.terms.items() if term(monomial).free})
    left, right = _sides(fact.poly)
    if len(varying.terms) == 1:
        left, right = (varying, varying - fact.poly) if varying.leading > 0 else (fact.poly - varying, -varying)
    elif len(fact.poly.terms) != 2:
        raise Stuck
    moving = [base for base in varying.atoms if base.free]
    has_an_exponential = any(
        base.op is Op.EXP and len(base.args[0].atoms) > (base.args[0].atoms[0].op is Op.LN) for base in moving
    )
    if not left or not right or not (has_an_exponential or set(moving) <= logged):
        raise Stuck
    p.cite(f"ln_keeps_{_ORDERS[fact.relation]}", x=left, y=right)
