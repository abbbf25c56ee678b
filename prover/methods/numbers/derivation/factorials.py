"""The divisors of a factorial: each positive number up to its argument, and the factorial of each."""

from functools import partial
from itertools import product

from prover.algebra.normal_forms import atoms_in, is_linear
from prover.kernel.leaves.numbers.formulas import TRUE, Formula, at_least, between, for_all, literal
from prover.kernel.leaves.numbers.functions import factorial, floor, fresh, inverse, remainder
from prover.kernel.leaves.numbers.polynomials import ONE, ZERO, Poly
from prover.methods.numbers.derivation.divisibility import fraction_in
from prover.methods.numbers.derivation.proof import Proof
from prover.terms.nodes import Op


def add_divisors(p: Proof) -> None:
    """Prove what these facts say of the divisors and the factorials in the goal."""
    atoms = atoms_in(p.goal.claim, *p.goal.facts)
    divisors = dict.fromkeys(fraction_in(base.args[0])[1] for base in atoms if base.op is Op.FLOOR)
    tops = [base.args[0] for base in atoms if base.op is Op.FACTORIAL and base.args[0].whole]
    for divisor, top in product(divisors, tops):
        start = next((x for x in tops if factorial(x) == divisor), divisor)
        if start.atoms and start.whole and is_linear(start) and (start == divisor or start != top):
            if p.can(between(ONE if start == divisor else ZERO, start, top)):
                proof = partial(_by_induction, divisor=divisor, start=start, top=top)
                p.have(_divides(divisor, top), by=proof, heading="lemma")


def _divides(divisor: Poly, top: Poly) -> Formula:
    return literal("=", remainder(factorial(top), divisor))


def _by_induction(p: Proof, divisor: Poly, start: Poly, top: Poly) -> None:
    """The divisor divides `start!`, and so each later factorial."""
    distance = p.new_variable("N")
    general = for_all([distance], TRUE, _divides(divisor, start + distance))

    def base_case(q: Proof, current: Poly) -> None:
        q.rewrite(current.as_atom(), ZERO)
        if divisor == start:
            q.use("factorial", start - 1)
        q.use("multiple", factorial(start), divisor, factorial(start - 1) if divisor == start else ONE)

    def step(q: Proof) -> None:
        current = fresh("N", q.variables | distance.free, "~")
        q.apply("induct", distance, current)
        hypothesis, last = q.goal.facts[-1], start + current
        q.apply("cases", at_least(-current), by=partial(base_case, current=current))
        q.apply("instance", hypothesis, current - 1)
        q.use("factorial", last - 1)
        before = factorial(last - 1)
        q.apply("combine", [("=", factorial(last) - last * before)], [("any", last), ("=", remainder(before, divisor))])
        q.use("multiple", factorial(last), divisor, last * floor(before * inverse(divisor)))

    p.have(general, by=step)
    p.apply("instance", general, top - start)
