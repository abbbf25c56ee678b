"""Denies a claim, and shows that the system of equations and inequalities has no solution.

Each round simplifies the facts, and takes the first step that applies: a case distinction, a passage between logarithms
and powers, a Gröbner basis, or a sum of squares. If Z3 finds a real solution, that must break a law of the integers or
of a real function, which the next round has among its facts.
"""

from functools import partial

from prover.algebra.normal_forms import atoms_in, degree
from prover.kernel.leaves.numbers.formulas import FALSE, Junction, Literal, at_least, literal, negation
from prover.kernel.leaves.numbers.polynomials import ONE, Atom, Poly
from prover.kernel.leaves.numbers.rules import is_general
from prover.methods.numbers.derivation import cases, constants
from prover.methods.numbers.derivation.linear import contradict
from prover.methods.numbers.derivation.proof import Proof, Stuck, in_turn
from prover.methods.numbers.derivation.systems import angles, estimates, exponentials, ideal, integers, positivity
from prover.methods.numbers.derivation.systems.rounds import Round
from prover.methods.numbers.derivation.systems.tidying import tidy
from prover.terms.nodes import Op

_DEEPEST, _HIGHEST_DEGREE, _FEW_SIZES = 60, 5000, 4


def by_algebra(p: Proof) -> None:
    cases.decompose(p, by_algebra)
    p.forget(filter(is_general, p.goal.facts))
    claim = p.goal.claim
    if claim == FALSE:
        _round(p, Round(_round))
    else:
        p.apply("cases", claim, heading="system")
        p.have(FALSE, by=partial(_round, this=Round(_round)))


def absurd(p: Proof) -> None:
    """Two facts deny each other, or the linear ones cannot all hold."""
    for fact in p.facts("!="):
        if negation(fact) in p.goal.facts:
            p.use("positive square", fact.poly)
            p.apply("combine", [(">", fact.poly**2)], [("any", -fact.poly), ("=", fact.poly)])
    contradict(p)


def _round(p: Proof, this: Round) -> None:
    if this.depth > _DEEPEST or any(degree(fact.poly) > _HIGHEST_DEGREE for fact in p.facts("=", "!=", ">=", ">")):
        raise Stuck
    this = this.following()
    p.attempt(absurd)
    while tidy(p, this) or exponentials.rewrite(p, this) or angles.rewrite(p, this):
        pass
    constants.refute_a_constant_fact(p)
    p.attempt(absurd)
    _by_cases(p, this)
    ideal.by_factors(p, this)
    exponentials.cross_over(p, this)
    integers.by_remainders(p, this)
    integers.by_divisors(p, this)
    integers.by_parity(p, this)
    basis = ideal.complete(p, this)
    ideal.by_vanishing(p, basis)
    ideal.by_eliminants(p, basis, this)
    estimates.enclose_constants(p, this)
    solution = positivity.real_solution(p, basis, this)
    if solution is not None:
        estimates.by_a_broken_law(p, solution, this)
        integers.by_branching(p, solution, this)
    raise Stuck


def _by_cases(p: Proof, this: Round) -> None:
    junctions = [fact for fact in p.goal.facts if isinstance(fact, Junction)]
    if junctions:
        open_cases = lambda fact: sum(negation(part) not in p.goal.facts for part in fact.parts)  # noqa: E731
        p.apply("branch", min(junctions, key=open_cases), by=this.again, heading="branch")
        this.go_on(p)
    atoms = atoms_in(*(fact for fact in p.goal.facts if isinstance(fact, Literal)))
    if len(sizes := [base for base in atoms if base.op is Op.ABS]) > _FEW_SIZES and this.is_new("sizes"):
        p.attempt(partial(_by_convexity, sizes=sizes), 0.7)
    for base in atoms:
        if base.op is Op.ABS and this.is_new("sign", base):
            this.split(p, at_least(base.args[0]))
        if base.square == 1:
            _by_sign_of_a_unit(p, base, this)


def _by_convexity(p: Proof, sizes: list[Atom]) -> None:
    """Each absolute value is at least its argument and the negative of that, which may make all cases needless."""
    for base in sizes:
        p.cite("absolute_value_is_above", x=base.args[0])
    contradict(p)


def _by_sign_of_a_unit(p: Proof, base: Atom, this: Round) -> None:
    """A power of -1 is 1 or -1."""
    x = Poly.of(base)
    p.apply("cases", literal("=", x - 1), by=in_turn(lambda q: q.rewrite(base, ONE), this.again), heading="cases")
    p.use("cancel =", x - 1, x + 1)
    p.rewrite(base, -ONE)
    this.go_on(p)
