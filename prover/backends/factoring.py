"""Full factorization by SymPy, for the child process."""

import sympy

from prover.base.budget import Budget


def irreducible_factors(coefficients: list[int], budget: Budget) -> list[list[int]]:
    """The distinct factors of a polynomial over the rationals. Coefficients run from the constant term up."""
    _, factors = sympy.Poly(coefficients[::-1], sympy.Symbol("x")).factor_list()
    return [[int(c) for c in reversed(factor.all_coeffs())] for factor, _ in factors]
