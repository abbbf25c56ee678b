"""Contradictions by linear programming: a positive combination of facts, or of their products, that is 0."""

from collections.abc import Callable, Iterator
from itertools import combinations, combinations_with_replacement, islice

from prover.algebra.normal_forms import atoms_in, term
from prover.algebra.simplex import nonnegative_weights
from prover.base.budget import current_budget
from prover.kernel.leaves.numbers.formulas import Literal, at_least, literal
from prover.kernel.leaves.numbers.polynomials import ONE, POSITIVE, ZERO, Atom, Poly, multiplied
from prover.kernel.leaves.numbers.rules import Product
from prover.methods.numbers.derivation.proof import Proof, Stuck
from prover.terms.nodes import Op

_LONGEST_FACT = 60  # terms, beside absolute values
_MOST_PRODUCTS = 250
_STRICT = "strict"

Products = Callable[[Proof, list[Product], list[Poly], list[Atom]], Iterator[Product]]


def contradict(p: Proof, products: Products | None = None) -> None:
    """Deny the claim, which is no equation, and find that the facts cannot all hold.

    `products` offers more terms of known sign, given the inequalities, the equations and their atoms.
    """
    claim = p.goal.claim
    _add_bounds(p)
    if isinstance(claim, Literal):
        p.apply("cases", claim)
    facts = _related(p, claim.poly.atoms) if isinstance(claim, Literal) else _usable(p)
    if not facts:
        raise Stuck
    columns: list[Product] = [[(fact.relation, fact.poly)] for fact in facts if fact.relation != "="]
    zeros = [fact.poly for fact in facts if fact.relation == "="]
    multipliers = [ONE]
    if products:
        atoms = sorted({base for fact in facts for base in fact.poly.atoms})
        columns += islice(products(p, list(columns), zeros, atoms), _MOST_PRODUCTS)
        multipliers += map(Poly.of, atoms)
    columns += [[("any", factor * sign), ("=", zero)] for zero in zeros for factor in multipliers for sign in (1, -1)]
    values = [multiplied(factor for _, factor in column) for column in columns]
    for monomial in sorted({()}.union(*(x.terms for x in values))):
        for bound in evident_bounds(term(monomial)):
            columns.append([bound])
            values.append(bound[1])
    vectors = [
        {**x.terms, _STRICT: int(all(relation == ">" for relation, _ in column))}
        for x, column in zip(values, columns, strict=True)
    ]
    weights = nonnegative_weights(vectors, {_STRICT: 1}, current_budget())
    if weights is None:
        raise Stuck
    p.apply("combine", *([(">", Poly.of(weight)), *columns[place]] for place, weight in weights.items()))


def evident_bounds(x: Poly) -> list[tuple[str, Poly]]:
    if x.sign == POSITIVE:
        return [(">=", x - 1)] if x.whole and x.atoms else [(">", x)]
    return [(">=", x)] if x.sign else []


def squares_and_products(p: Proof, columns: list[Product], zeros: list[Poly], atoms: list[Atom]) -> Iterator[Product]:
    monomials = {monomial for x in (*zeros, *(column[0][1] for column in columns)) for monomial in x.terms}
    roots = [term(tuple((base, e // 2) for base, e in m)) for m in sorted(monomials) if not any(e % 2 for _, e in m)]
    for first, second in combinations(dict.fromkeys([*roots, ONE, *map(Poly.of, atoms[:5])]), 2):
        if first in roots and second in roots and max((first * second).terms) not in monomials:
            continue
        for x in first - second, first + second:
            p.use("square", x)
            yield [(">=", x * x)]
    yield from products_of(columns, [*map(Poly.of, atoms)])


def products_of(columns: list[Product], factors: list[Poly]) -> Iterator[Product]:
    """Of two inequalities, or of those factors whose signs are evident."""
    signs = [[bound] for factor in factors for bound in evident_bounds(factor)]
    yield from ([*first, *second] for first, second in combinations_with_replacement(columns, 2))
    yield from ([*first, *second] for first in columns for second in signs)
    yield from ([*first, *second] for first, second in combinations_with_replacement(signs, 2))


def _usable(p: Proof) -> list[Literal]:
    def length(x: Poly) -> int:
        return len(x.terms) - sum(base.op is Op.ABS for base in x.atoms)

    return [fact for fact in p.facts("=", ">=", ">") if length(fact.poly) <= _LONGEST_FACT]


def _related(p: Proof, atoms: tuple[Atom, ...]) -> list[Literal]:
    """The facts that are linked to these atoms by shared ones."""
    reached, others = set(atoms), _usable(p)
    found: list[Literal] = []
    while linked := [fact for fact in others if fact not in found and reached.intersection(fact.poly.atoms)]:
        found += linked
        reached.update(*(fact.poly.atoms for fact in linked))
    return found


def _add_bounds(p: Proof) -> None:
    """What the trusted facts say of the floors, powers, roots and factorials in the claim."""
    claim = p.goal.claim
    facts = _related(p, claim.poly.atoms) if isinstance(claim, Literal) else _usable(p)
    for base in atoms_in(claim, *facts):
        if base.op is Op.FLOOR:
            p.use("floor", base.args[0])
    for base in claim.poly.atoms if isinstance(claim, Literal) else ():
        x = base.args[0] if base.args else ZERO
        if base.op is Op.POW and base.args[1].whole and not base.whole:
            if base.sign != POSITIVE and p.can(literal(">", x)):
                p.use("positive power", *base.args)
            for low, high in (ONE, x), (x, ONE), (x, x):
                if all(map(p.can, (at_least(base.args[1]), at_least(low), at_least(high, low)))):
                    p.use("monotone power", low, high, base.args[1])
                    break
        elif base.sign == POSITIVE:
            continue
        elif base.op is Op.FACTORIAL and x.whole and p.can(at_least(x)):
            p.use("positive factorial", x)
        elif base.op is Op.SQRT and p.can(literal(">", x)):
            p.use("positive root", x)
