"""Algebra on the kernel's normal forms that the kernel itself does not need."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from importlib import import_module
from typing import Any

from prover.algebra import univariate
from prover.algebra.relations import PRIME, Span, exact_weights, residues
from prover.base.budget import current_budget
from prover.kernel.leaves.numbers.formulas import Formula, Junction, Literal
from prover.kernel.leaves.numbers.polynomials import ONE, ZERO, Atom, Monomial, Poly, multiplied, total
from prover.terms.nodes import Op

RANGES = (Op.SUM, Op.PRODUCT)
_FEW_FACTORS = 6
_BACKEND = "prover.backends.polynomial_rings"


def atoms_in(*items: Poly | Formula, bodies: bool = False) -> list[Atom]:
    """The atoms at any depth, inner ones first. General statements are left out, and so are `bodies` of sums."""
    found: dict[Atom, None] = {}

    def visit(item: Any) -> None:
        if isinstance(item, Poly):
            for base in item.atoms:
                if base not in found:
                    for arg in base.args[1 : 3 + bodies] if base.op in RANGES else base.args:
                        visit(arg)
                    found[base] = None
        else:
            for part in item.parts if isinstance(item, Junction) else [item.poly] if isinstance(item, Literal) else []:
                visit(part)

    for item in items:
        visit(item)
    return list(found)


def is_polynomial(x: Poly) -> bool:
    return all(base.op is Op.VAR for base in x.atoms)


def degree(x: Poly) -> int:
    return max((sum(abs(exponent) for _, exponent in monomial) for monomial in x.terms), default=0)


def is_linear(x: Poly) -> bool:
    return is_polynomial(x) and degree(x) <= 1


def varying(x: Poly) -> Poly:
    """Two terms differ by a whole constant exactly when this is the same for both."""
    return x - x.constant // 1


def term(monomial: Monomial) -> Poly:
    return Poly({monomial: 1})


def grouped(x: Poly, is_main: Callable[[Atom], bool]) -> dict[Monomial, Poly]:
    """The coefficient of each monomial in the main atoms."""
    main = {base for base in x.atoms if is_main(base)}
    groups: dict[Monomial, dict[Monomial, Any]] = {}
    for monomial, c in x.terms.items():
        key = tuple(factor for factor in monomial if factor[0] in main)
        groups.setdefault(key, {})[tuple(factor for factor in monomial if factor[0] not in main)] = c
    return {key: Poly(terms) for key, terms in groups.items()}


def solved_for(x: Poly, base: Atom) -> tuple[Fraction, Poly] | None:
    """`(c, value)` with `x = c * (base - value)`, if the atom occurs in no other way."""
    parts = x.powers_of(base)
    rest = parts.get(0, ZERO)
    if not {1} <= parts.keys() <= {0, 1} or parts[1].atoms or any(base in other for other in rest.atoms):
        return None
    slope = Fraction(parts[1].constant)
    return slope, rest * (-1 / slope)


def coefficients(x: Poly) -> list[Any]:
    """Of a polynomial in one atom at most, from the constant up."""
    if not x.atoms:
        return [x.constant]
    parts = x.powers_of(x.atoms[0])
    return [parts.get(exponent, ZERO).constant for exponent in range(max(parts) + 1)]


def of_coefficients(base: Atom, values: Sequence[Any]) -> Poly:
    return Poly({((base, exponent),) if exponent else (): c for exponent, c in enumerate(values)})


def divide(x: Poly, divisor: Poly, first: Sequence[Atom] = ()) -> tuple[Poly, Poly]:
    """Quotient and remainder, in the lexicographic order that starts with these atoms."""
    order = list(dict.fromkeys([*first, *divisor.atoms]))

    def rank(monomial: Monomial) -> list[int]:
        exponents = dict(monomial)
        return [exponents.get(base, 0) for base in order]

    head = max(divisor.terms, key=rank)
    least, quotients = rank(head), []
    scale = 1 / Fraction(divisor.terms[head])
    while divisible := [m for m in x.terms if all(a >= b for a, b in zip(rank(m), least, strict=True) if b)]:
        top = max(map(rank, divisible))
        quotients.append(Poly({m: x.terms[m] for m in divisible if rank(m) == top}).divided(dict(head)) * scale)
        x -= quotients[-1] * divisor
        if len(quotients) > 2000:  # negative exponents and roots can keep the division going for ever
            break
    return total(quotients), x


def primitive(x: Poly) -> tuple[Fraction, Poly]:
    scale = x.content if x.leading > 0 else -x.content
    return scale, x * (1 / scale)


def factored(x: Poly, sympy: bool = True) -> tuple[Fraction, Counter[Poly]]:
    """A constant and primitive factors. Without SymPy, only atoms and rational roots are split off."""
    common = x.common_exponents()
    factors = Counter({Poly.of(base): times for base, times in common.items() if times})
    constant, rest = primitive(x.divided(common))
    pieces = [rest] if rest.atoms else []
    if degree(rest) > 1 and len(rest.atoms) == 1:
        roots, others = univariate.rational_roots(coefficients(rest), current_budget())
        rows = [[-root.numerator, root.denominator] for root in roots]
        if len(others) > 1:
            rows.append(others)
        pieces = [of_coefficients(rest.atoms[0], row) for row in rows]
    if sympy and pieces and degree(pieces[-1]) > (3 if len(rest.atoms) == 1 else 1):
        pieces[-1:] = import_module(_BACKEND).factors(pieces[-1])
    pieces = [primitive(piece)[1] for piece in pieces]
    factors.update(pieces)
    return constant * (1 if multiplied(pieces).leading > 0 else -1), factors


def dependency(columns: Sequence[Poly], is_main: Callable[[Atom], bool], optional: int = 0) -> list[Poly] | None:
    """Weights free of the main atoms, under which the columns add up to 0, with as few of the last as possible.

    A dependency among the first `optional` columns alone does not count. Elimination modulo a prime, at one point,
    finds out whether there is one, and which rows and columns matter.
    """
    groups = [grouped(column, is_main) for column in columns]
    keys = sorted({key for group in groups for key in group})
    matrix = [[group.get(key, ZERO) for key in keys] for group in groups]
    parameters = sorted({base for column in matrix for entry in column for base in entry.atoms})
    point = {base: pow(1_000_003, 7 + 11 * place * place, PRIME) for place, base in enumerate(parameters)}
    budget = current_budget()
    span, kept, images = Span(budget), [], []
    for position, column in enumerate(matrix):
        images.append([_residue(entry, point) for entry in column])
        weights = span.add(images[-1])
        if weights is None or position >= optional:
            kept.append(position)
        if weights is not None and position >= optional:
            break
    else:
        return None
    used = [position for position, weight in zip(kept, weights, strict=True) if weight]
    if len(used) == 1:
        exact = [ONE]
    elif parameters:
        rows = Span(budget)
        independent = [row for row in range(len(keys)) if rows.add([images[at][row] for at in used]) is None]
        exact = import_module(_BACKEND).null_vector([[matrix[at][row] for at in used] for row in independent])
    else:
        numbers = [[entry.constant for entry in matrix[at]] for at in used]
        exact = [Poly.of(c) for c in exact_weights(numbers, [w for w in weights if w], budget) or ()]
    found = dict(zip(used, exact, strict=False))
    return [found.get(position, ZERO) for position in range(len(columns))] if found else None


def _residue(x: Poly, point: dict[Atom, int]) -> int:
    value = 0
    for monomial, c in zip(x.terms, residues(list(x.terms.values())), strict=True):
        for base, exponent in monomial:
            c = c * pow(point[base], exponent, PRIME) % PRIME
        value += c
    return value % PRIME


def expanded(factors: Iterable[tuple[Poly, int]]) -> Poly:
    """The factors are primitive polynomials. For many of them, loading FLINT pays."""
    listed = [factor for factor, times in factors for _ in range(times)]
    return import_module(_BACKEND).product_of(listed) if len(listed) > _FEW_FACTORS else multiplied(listed)
