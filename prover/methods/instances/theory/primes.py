"""The factors that a prime seems to have, by its own form or by an equation."""

from prover.algebra.multivariate import book_factors
from prover.algebra.normal_forms import degree, factored, solved_for
from prover.kernel.leaves.numbers.polynomials import Poly
from prover.methods.instances.theory.equations import Equations
from prover.methods.instances.unknowns import is_word
from prover.terms.nodes import numeral

_HIGHEST_BY_HAND = 3  # degree up to which a polynomial with a factor has a linear one


def cite_factors(equations: Equations) -> None:
    scene = equations.scene
    for atom in [atom for atom, holds in scene.atoms.items() if holds and is_word(atom, "prime")]:
        prime = equations.polynomial(atom.args[0])
        solutions = (solved_for(zero, base) for zero in equations.zeros.values() for base in prime.atoms[:1])
        forms = [prime, *(found[1] for found in solutions if found and prime == Poly.of(prime.atoms[0]))]
        for form in filter(equations.is_integral, forms):
            divisors = [equations.term(factor) for factor in _factors(equations, form) if factor != form]
            for divisor in [*divisors, numeral(form.content)] if form.content > 1 else divisors:
                equations.use(scene.history.depth[atom], "divisors_of_a_prime", p=atom.args[0], d=divisor)


def _factors(equations: Equations, x: Poly) -> list[Poly]:
    if degree(x) < 2:
        return []
    factors = book_factors(x, equations.scene.ground.budget)[1]
    return list(factors if factors.total() > 1 or degree(x) <= _HIGHEST_BY_HAND else factored(x)[1])
