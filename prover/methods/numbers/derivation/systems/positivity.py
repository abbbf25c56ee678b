"""Real solutions of the facts. Where there is none, sums of squares show it."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from prover.algebra.groebner import Basis
from prover.algebra.normal_forms import degree
from prover.algebra.squares import Bound, impossibility
from prover.base.budget import SECOND, current_budget
from prover.base.errors import LimitReached
from prover.base.lazy import lazily
from prover.kernel.leaves.numbers.formulas import Formula, Literal, literal
from prover.kernel.leaves.numbers.polynomials import Atom, Poly, multiplied, total
from prover.methods.numbers.derivation.linear import contradict, squares_and_products
from prover.methods.numbers.derivation.proof import Proof, Stuck
from prover.methods.numbers.derivation.systems import ideal
from prover.methods.numbers.derivation.systems.rounds import Round

_solver = lazily("prover.backends.real_solver")

Solution = dict[Atom, Fraction]

_WORK_OF_Z3, _WORK_ON_PRODUCTS = SECOND / 5, SECOND / 10


def real_solution(p: Proof, basis: Basis, this: Round) -> Solution | None:
    """None if neither a solution nor a proof is found."""
    facts = sorted(p.facts("=", "!=", ">=", ">"), key=lambda fact: (fact.relation != "!=", -degree(fact.poly)))
    solver = _solver.RealSolver([(fact.relation, fact.poly) for fact in facts], current_budget(), _WORK_OF_Z3)
    if isinstance(answer := solver.solution(), dict):
        return answer
    needed = facts if answer else [facts[place] for place in solver.needed()]
    if not answer:
        p.attempt(partial(_by_these, facts=needed, this=this), 0.7)
    if answer or len(needed) < len(facts):
        p.attempt(partial(_by_squares, facts=[fact for fact in facts if fact.relation != "!="], basis=basis))
    for fact in p.facts("!=")[:1] if answer else ():
        this.split(p, literal(">", fact.poly))
    return None


def _by_these(p: Proof, facts: Sequence[Formula], this: Round) -> None:
    """They have no real solution, so nothing else is needed."""
    p.forget(fact for fact in p.goal.facts if fact not in facts)
    for fact in p.facts("!="):
        for sign in 1, -1:
            rest = [literal(">", fact.poly * sign), *(other for other in facts if other != fact)]
            p.apply("cases", rest[0], by=partial(_by_these, facts=rest, this=this), heading="cases")
        p.use("antisymmetry", fact.poly)
        p.search.absurd(p)
    p.attempt(partial(contradict, products=squares_and_products), 0.3, _WORK_ON_PRODUCTS)
    _by_squares(p, p.facts("=", ">=", ">"), ideal.derived(p))


def _by_squares(p: Proof, facts: list[Literal], basis: Basis) -> None:
    bounds: list[Bound] = [(fact.relation, fact.poly) for fact in facts if fact.relation != "="]
    for fact in facts:
        if fact.relation == "=" and basis.remainder(fact.poly):  # the basis was too large to find
            bounds += [(">=", fact.poly), (">=", -fact.poly)]
    atoms = sorted({base for fact in facts for base in fact.poly.atoms})
    try:
        squares = impossibility(bounds, basis, atoms)
    except OverflowError:
        raise LimitReached("a coefficient is too large for floating point") from None
    if squares is None:
        raise Stuck
    products = []
    for weight, root, factors in squares:
        square = root * root
        if not square.sign:
            p.use("square", root, heading="square")
        products.append([(">", Poly.of(weight)), (">=" if square.atoms else ">", square), *factors])
    zero = total(multiplied(x for _, x in product) for product in products)
    multiples = ([("any", -factor), ("=", member.poly)] for factor, member in basis.divided(zero)[1])
    p.apply("combine", *products, *multiples, heading="positivity")
    raise Stuck
