"""Solves relations for a name: the terms at which they may turn from true to false."""

from prover.algebra.multivariate import book_factors
from prover.algebra.normal_forms import coefficients, divide, is_polynomial
from prover.algebra.univariate import near_roots
from prover.base.budget import current_budget
from prover.kernel.leaves.numbers.functions import inverse, root, substitute
from prover.kernel.leaves.numbers.polynomials import ZERO, Atom, Poly, total
from prover.terms.nodes import Op

_MOST_FACTORED = 30  # terms


def roots(x: Poly, name: Atom) -> list[Poly]:
    """Terms among which the zeros lie, as far as formulas give them."""
    found = [value for part in numerators(x, name) for factor in _factors(part) for value in _roots(factor, name)]
    return list(dict.fromkeys(found))


def turning_points(x: Poly, name: Atom) -> list[Poly]:
    slopes = (
        total(c * Poly.of(name) ** (power - 1) * power for power, c in part.powers_of(name).items() if power)
        for part in numerators(x, name)
    )
    return [value for slope in slopes for value in roots(slope, name)]


def numerators(x: Poly, name: Atom) -> list[Poly]:
    """Polynomials in the name, without fractions, that vanish where x does, or has a pole or a corner."""
    found, pending = [], [x]
    while pending:
        current_budget().check(10)
        x = pending.pop()
        inner = next((base for base in x.atoms if base.op is Op.DIV or (base.args and name in base.free)), None)
        if inner is None:
            found += [x] if name in x.atoms else []
            continue
        (argument,), parts = inner.args, x.powers_of(inner)
        if inner.op is Op.DIV:
            pending += [argument, total(c * argument ** (max(parts) - power) for power, c in parts.items())]
        elif inner.op is Op.SQRT:
            even, odd = (total(c * argument ** (n // 2) for n, c in parts.items() if n % 2 == r) for r in (0, 1))
            pending += [argument, even * even - odd * odd * argument if odd else even]
        else:
            values = [ZERO, -argument, argument] if inner.op is Op.ABS else [argument]
            pending += [substitute(x, {inner: value}) if value else argument for value in values]
    return list(dict.fromkeys(found))


def quotient(above: Poly, below: Poly) -> Poly:
    exact, rest = divide(above, below)
    return above * inverse(below) if rest else exact


def _factors(x: Poly) -> list[Poly]:
    if is_polynomial(x) and len(x.terms) <= _MOST_FACTORED:
        return list(book_factors(x, current_budget())[1])
    return [x]


def _roots(x: Poly, name: Atom) -> list[Poly]:
    parts = x.powers_of(name)
    c, b, a = (parts.get(power, ZERO) for power in range(3))
    if max(parts) == 1:
        return [quotient(-c, b)]
    if x.atoms == (name,) and name.whole:
        return list(map(Poly.of, near_roots(coefficients(x), current_budget())))
    if max(parts) != 2 or ((a * c * 4 - b * b).sign and not x.atoms[1:]):
        return []
    if not b:
        return [_square_root(quotient(-c, a)) * sign for sign in (1, -1)]
    return [quotient(_square_root(b * b - a * c * 4) * sign - b, a * 2) for sign in (1, -1)]


def _square_root(x: Poly) -> Poly:
    """A polynomial if there is one, found term by term as in long division."""

    def top(y: Poly) -> Poly:
        monomial = max(y.terms, key=lambda each: [dict(each).get(base, 0) for base in x.atoms])
        return Poly({monomial: y.terms[monomial]})

    if not x.atoms or not is_polynomial(x):
        return root(x)
    ((monomial, c),) = top(x).terms.items()
    first = found = root(Poly.of(c)) * Poly({tuple((base, power // 2) for base, power in monomial if power > 1): 1})
    for _ in x.terms if c > 0 and is_polynomial(first) else ():
        if not (rest := x - found * found):
            return found
        found += divide(top(rest), first * 2)[0]
    return root(x)
