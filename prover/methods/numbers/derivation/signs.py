"""Side conditions, and the signs of products and quotients."""

from functools import partial

from prover.algebra.normal_forms import atoms_in, degree, factored, is_polynomial
from prover.kernel.leaves.numbers.formulas import FALSE, TRUE, Junction, Literal, literal, replaced
from prover.kernel.leaves.numbers.polynomials import ONE, Poly
from prover.kernel.leaves.numbers.rules import Product
from prover.methods.numbers.derivation.cases import decompose, split_off
from prover.methods.numbers.derivation.constants import compute
from prover.methods.numbers.derivation.linear import contradict
from prover.methods.numbers.derivation.proof import Proof, Stuck, Tactic
from prover.terms.nodes import REAL_FUNCTIONS, Op

_FARTHEST_SHIFT = 128


def easy(p: Proof) -> None:
    """Quick and sure steps only: this runs for every side condition."""
    if isinstance(p.goal.claim, Junction) and p.goal.claim.word == "or":
        for part in filter(p.can, p.goal.claim.parts):
            p.apply("choose", part)
            easy(p)
    decompose(p, easy)
    if p.goal.claim == FALSE:
        contradict(p)
    x, relation = p.claim.poly, p.claim.relation
    if not x.free and any(base.op in REAL_FUNCTIONS for base in atoms_in(x)):
        p.attempt(partial(compute, formula=p.claim))
    if relation == "=":
        p.use("antisymmetry", x)
    p.attempt(contradict)
    if degree(x) > 1:
        p.attempt(by_factors)
        p.attempt(_from_some_point_on)
    if any(base.op is Op.DIV for base in x.atoms) and clear_denominators(p, wishes=False):
        easy(p)
    if len(x.terms) == 1 and degree(x) == 1:
        _of_atom(p)


def _of_atom(p: Proof) -> None:
    base, relation = p.claim.poly.atoms[0], p.claim.relation
    if base.op is Op.POW and relation == "!=":
        p.use("nonzero power", *base.args)
    if base.op is Op.PRODUCT or (base.op is Op.SUM and relation == ">="):
        index, low, high, body = base.args
        p.use(f"{'sum' if base.op is Op.SUM else 'product'} {relation}", index, body, low, high)


def by_factors(p: Proof, by: Tactic | None = None) -> None:
    """Find the sign of each factor: as a side condition, or by the tactic."""
    relation = p.claim.relation
    constant, factors = factored(p.claim.poly, p.search.sympy)
    if factors.total() < 2 or min(factors.values()) < 0:
        raise Stuck
    if relation == "!=":
        so_far = ONE
        for factor in factors.elements():
            p.have(literal("!=", factor), by=by)
            p.use("nonzero product", so_far, factor)
            so_far *= factor
        raise Stuck
    signs: Product = []
    for factor, times in factors.items():
        if times > 1:
            p.use("square" if relation == ">=" else "positive square", factor, by=by)
            signs = [*signs, *[(relation, factor * factor)] * (times // 2)]
        if times % 2:
            test = p.can if by is None else p.seems
            sign = next((sign for sign in (1, -1) if test(literal(relation, factor * sign))), 0)
            if not sign:
                p.needs(literal(">=", factor))
                raise Stuck
            p.have(literal(relation, factor * sign), by=by)
            signs, constant = [*signs, (relation, factor * sign)], constant * sign
    if constant < 0:
        raise Stuck
    p.conclude([[(">", Poly.of(constant)), *signs]], heading="factors")


def _from_some_point_on(p: Proof) -> None:
    """A polynomial in one natural variable has an evident sign once it is shifted far enough."""
    claim = p.claim
    name, *others = claim.poly.atoms
    if others or not (is_polynomial(claim.poly) and name.whole and name.sign):
        raise Stuck
    shift = 1
    while replaced(claim, {name: Poly.of(name) + shift}) != TRUE:
        shift *= 2
        if shift > _FARTHEST_SHIFT:
            raise Stuck
    split_off(p, name, shift, easy)


def clear_denominators(p: Proof, wishes: bool = True) -> bool:
    """Multiply the claim by each denominator whose sign is known. True if there was one."""
    before, skipped = p.goal.claim, set()
    while isinstance(claim := p.goal.claim, Literal):
        pending = [base for base in claim.poly.atoms if base.op is Op.DIV and base not in skipped]
        if not pending:
            break
        base = max(pending, key=lambda base: base.depth)
        divisor = base.args[0]
        if claim.relation in ("=", "!=") or max(claim.poly.powers_of(base)) % 2 == 0:
            sign = int(p.can(literal("!=", divisor)))
        else:
            sign = p.sign_of(divisor)
        if sign:
            p.apply("clear", claim, Poly.of(base), Poly.of(sign))
            continue
        skipped.add(base)
        if wishes:
            for factor in factored(divisor, p.search.sympy)[1]:
                if is_polynomial(factor) and p.needs(literal("!=", factor)) and claim.relation in (">=", ">"):
                    p.needs(literal(">", factor))
    return p.goal.claim != before
