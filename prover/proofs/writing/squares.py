"""An inequality, by writing the difference of its sides as squares, or as factors of known sign."""

from collections.abc import Iterator
from fractions import Fraction

from prover.algebra.normal_forms import degree, factored, is_polynomial, primitive, term
from prover.algebra.normal_terms import written
from prover.algebra.quadratics import completed
from prover.kernel.leaves.numbers.polynomials import Poly, multiplied, total
from prover.proofs.writing.desk import Desk
from prover.proofs.writing.draft import Link, Piece, chain, minus, so
from prover.syntax.printer import show
from prover.terms.nodes import Op, Term, joined, make, numeral
from prover.terms.walk import free_in

_MOST_TERMS = 40


def by_signs(desk: Desk, goal: Term) -> Piece | None:
    if goal.op not in (Op.LT, Op.LE, Op.GT, Op.GE):
        return None
    larger, smaller = goal.args if goal.op in (Op.GE, Op.GT) else goal.args[::-1]
    difference = minus(larger, smaller)
    x, op = desk.value_of(difference), Op.GT if goal.op in (Op.LT, Op.GT) else Op.GE
    for form in _forms(*as_a_fraction(x)) if x is not None and len(x.terms) <= _MOST_TERMS else ():
        is_equal, has_its_sign = desk.step(make(Op.EQ, difference, form)), desk.step(make(op, form, numeral(0)))
        if is_equal and has_its_sign:
            links = [Link("=", form, "algebra"), Link(">" if op is Op.GT else ">=", numeral(0))]
            piece = chain(difference, links, is_equal.used | has_its_sign.used)
            return piece if smaller is numeral(0) else piece.then(so(goal))
    return None


def as_a_fraction(x: Poly) -> tuple[Poly, list[Poly]]:
    below = []
    for base in (base for base in x.atoms if base.op is Op.DIV):
        parts = x.powers_of(base)
        x = total(part * base.args[0] ** (max(parts) - exponent) for exponent, part in parts.items())
        below += [base.args[0]] * max(parts)
    return x, below


def _forms(above: Poly, below: list[Poly]) -> Iterator[Term]:
    if not above.atoms:
        return
    constant, factors = factored(above)
    products = [_power(_as_squares(factor) or _signed(factor, times), times) for factor, times in factors.items()]
    for top in filter(
        None, (_scaled(constant, joined(Op.MUL, products)) if factors.total() > 1 else None, _as_squares(above))
    ):
        yield make(Op.DIV, top, written(multiplied(below))) if below else top


def _as_squares(x: Poly) -> Term | None:
    """By completing the square. Even powers and products of two names may stand for its variables."""
    if degree(x) != 2:
        return _in_its_monomials(x)
    squares, rest = completed(x)
    if not squares or not (rest.sign or not rest) or any(weight < 0 for weight, _ in squares):
        return None
    return _sum_of(squares, rest)


def _in_its_monomials(x: Poly) -> Term | None:
    """Each term of unknown sign is taken for the middle term of a square."""
    squares, rest = list[tuple[Fraction, Poly]](), x
    for monomial, c in x.terms.items() if is_polynomial(x) else ():
        if Poly({monomial: c}).sign:
            continue
        roots = [term(tuple((base, e // 2) for base, e in m)) for m in x.terms if not any(e % 2 for _, e in m)]
        pair = next(((a, b) for a in roots for b in roots if a != b and a * b == term(monomial)), None)
        if pair is None:
            return None
        root, weight = pair[0] + pair[1] * (1 if c > 0 else -1), abs(Fraction(c)) / 2
        squares.append((weight, root))
        rest -= root * root * weight
    return _sum_of(squares, rest) if squares and (rest.sign or not rest) else None


def _sum_of(squares: list[tuple[Fraction, Poly]], rest: Poly) -> Term:
    parts = []
    for weight, root in squares:
        scale, plain = primitive(root)
        if len(root.atoms) == 1 and root.constant:  # as in (x + 1/2)^2
            scale, plain = Fraction(root.leading), root * (1 / Fraction(root.leading))
        parts.append(_scaled(weight * scale**2, _power(_signed(plain, 2), 2)))
    return joined(Op.ADD, [*parts, *([written(rest, factor=False)] if rest else [])])


def _signed(base: Poly, times: int) -> Term:
    """Under an even power, it or its negative, whichever starts with the earlier letter."""
    options = (written(each, factor=False) for each in ([base] if times % 2 else [base, -base]))
    return min(
        options, key=lambda each: (each.op is Op.ADD and not free_in(each.args[0]), show(each).replace("-", "~"))
    )


def _power(base: Term, times: int) -> Term:
    return base if times == 1 else make(Op.POW, base, numeral(times))


def _scaled(factor: Fraction, product: Term) -> Term:
    above = product if abs(factor.numerator) == 1 else make(Op.MUL, numeral(abs(factor.numerator)), product)
    whole = above if factor.denominator == 1 else make(Op.DIV, above, numeral(factor.denominator))
    return whole if factor > 0 else make(Op.NEG, whole)
