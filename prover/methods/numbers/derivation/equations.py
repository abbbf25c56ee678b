"""Equations: eliminate what the facts determine, clear the denominators, and see that nothing is left."""

from functools import partial

from prover.algebra.normal_forms import RANGES, divide
from prover.kernel.leaves.numbers.formulas import Literal, at_least, equal, literal
from prover.kernel.leaves.numbers.functions import fib, power
from prover.kernel.leaves.numbers.polynomials import ONE, ZERO, Atom, Poly
from prover.methods.numbers.derivation.proof import Proof, Stuck, Tactic, lemma_without, without
from prover.methods.numbers.derivation.signs import clear_denominators, easy
from prover.terms.nodes import REAL_FUNCTIONS, Op

_FIRST_TO_GO: tuple[Op, ...] = (Op.CALL, Op.WORD, *RANGES, Op.FIB, Op.FLOOR, Op.POW, Op.FACTORIAL, Op.BINOMIAL, Op.SQRT)
_FIRST_TO_GO += (Op.ABS, Op.APPLY, *sorted(REAL_FUNCTIONS, key=str), Op.VAR, Op.DIV)


def prove_equation(p: Proof) -> None:
    p.attempt(partial(eliminate, by=prove_equation))
    if clear_denominators(p):
        p.attempt(partial(eliminate, by=prove_equation))
    p.attempt(partial(reduce_roots, by=prove_equation))
    p.attempt(_with_cassini)
    x = p.claim.poly
    if any(base.op is Op.SQRT and not base.square for base in x.atoms):
        p.attempt(lambda p: p.use("antisymmetry", x, by=lemma_without(inducts=False)))
    if p.facts(">=", ">") or any(base.op is Op.FLOOR for base in x.atoms):
        easy(p)


def eliminate(p: Proof, by: Tactic) -> None:
    """Reduce the claim, and the other equations, by the first equation that shares an atom with it."""
    claim = p.claim
    for fact in p.facts("="):
        shared = [base for base in fact.poly.atoms if base in claim.poly.atoms and not base.square]
        for base in sorted(shared, key=lambda base: (_FIRST_TO_GO.index(base.op), -base.depth)):
            parts = fact.poly.powers_of(base)
            lead = parts[max(parts)]
            if max(claim.poly.powers_of(base)) < max(parts):
                continue
            sign = int(p.needs(literal("!=", lead))) if claim.relation == "=" else p.sign_of(lead)
            if sign:
                zero = fact.poly * sign
                scale, quotient = _pseudo_quotient(claim.poly, zero, base)
                p.reduce([(quotient, zero)], partial(_go_on, fact=fact, base=base, by=by), scale)
    raise Stuck


def _go_on(p: Proof, fact: Literal, base: Atom, by: Tactic) -> None:
    for other in p.facts("="):
        scale, quotient = _pseudo_quotient(other.poly, fact.poly, base)
        if other != fact and quotient:
            p.apply("combine", [("any", scale), ("=", other.poly)], [("any", -quotient), ("=", fact.poly)])
            p.forget([other])
    p.forget([fact])
    by(p)


def _pseudo_quotient(x: Poly, divisor: Poly, base: Atom) -> tuple[Poly, Poly]:
    """A power of the divisor's leading coefficient, and q, such that `power*x - q*divisor` has a lower degree."""
    parts = divisor.powers_of(base)
    scale, quotient, top = ONE, ZERO, max(parts)
    while x and (highest := max(powers := x.powers_of(base))) >= top:
        step = powers[highest] * Poly.of(base) ** (highest - top)
        x, scale, quotient = x * parts[top] - step * divisor, scale * parts[top], quotient * parts[top] + step
    return scale, quotient


def reduce_roots(p: Proof, by: Tactic) -> None:
    """Replace the square of a root by what stands under it."""
    x = p.claim.poly
    for base in x.atoms:
        if base.op is Op.SQRT and max(x.powers_of(base)) > 1 and p.needs(at_least(base.args[0])):
            zero = Poly.of(base) ** 2 - base.args[0]
            p.use("root", base.args[0])
            quotient = divide(x, zero, [base])[0]
            p.reduce([(quotient, zero)], without([literal("=", zero)], by))
    raise Stuck


def _with_cassini(p: Proof) -> None:
    """Cassini's identity is the one relation between `fib(m)`, `fib(m + 1)` and `(-1)^m`. It is proved first."""
    atoms = p.claim.poly.atoms
    indices = [base.args[0] for base in atoms if base.op is Op.FIB and fib(base.args[0] + 1).atoms[0] in atoms]
    identities = [equal(fib(m + 1) ** 2 - fib(m) * fib(m + 1) - fib(m) ** 2, power(-ONE, m)) for m in indices]
    if not identities or any(identity in (p.claim, *p.goal.facts) for identity in identities):
        raise Stuck
    for identity in identities:
        p.have(identity, by=lemma_without(*p.goal.facts), heading="lemma")
    eliminate(p, _by_facts_alone)


def _by_facts_alone(p: Proof) -> None:
    eliminate(p, _by_facts_alone)
