"""Writes a sum of shapes with rational coefficients as a book would: factored, with `(n + 1)!` for `(n + 1)*n!`."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from prover.algebra.multivariate import book_factors, polynomial_of, raised, signed_sum, term_of, top_coefficient
from prover.algebra.normal_forms import degree
from prover.base.budget import Budget
from prover.kernel.leaves.numbers.polynomials import Poly
from prover.syntax import show
from prover.terms.nodes import Op, Term, joined, make, numeral

# A product of powers of factors that are not rational functions, such as `2^n` or `n!`.
Shape = frozenset[tuple[Term, int]]
ONE: Shape = frozenset()

_PLACES = (Op.POW, Op.FACTORIAL, Op.BINOMIAL)  # in a product, after the polynomials and before the rest


class _Piece(NamedTuple):
    """A product. Negative powers stand below the line."""

    constant: Fraction
    factors: Mapping[Poly, int]
    atoms: Mapping[Term, int]

    def times(self, other: "_Piece", power: int = 1) -> "_Piece":
        factors, atoms = Counter(self.factors), Counter(self.atoms)
        factors.update({factor: power * times for factor, times in other.factors.items()})
        atoms.update({atom: power * times for atom, times in other.atoms.items()})
        return _Piece(
            self.constant * other.constant**power,
            {factor: times for factor, times in factors.items() if times},
            {atom: times for atom, times in atoms.items() if times},
        )


def book_form(numerators: Mapping[Shape, Poly], denominator: Poly, budget: Budget, in_order: bool = False) -> Term:
    """The shortest of a few ways to write the quotient. With `in_order` it is a sum of the shapes, as they are given.

    >>> from prover.syntax import read_expression
    >>> twos, below = (read_expression(text).claim for text in ("2^n", "n + 1"))
    >>> numerators = {frozenset([(twos, 1)]): Poly.of(2), ONE: Poly.of(-1)}
    >>> show(book_form(numerators, polynomial_of(below), Budget()))
    '(2^(n + 1) - 1)/(n + 1)'
    """
    below = _piece(denominator, ONE, budget)
    pieces = [_piece(above, shape, budget).times(below, -1) for shape, above in numerators.items() if above]
    pieces = [_absorbed(piece, budget) for piece in pieces]
    if len(pieces) < 2 or in_order:
        return _sum(pieces)
    pieces.sort(key=lambda piece: (not piece.atoms, -sum(map(abs, piece.atoms.values()))))
    pieces.insert(0, pieces.pop(next((at for at, piece in enumerate(pieces) if piece.constant > 0), 0)))
    forms = [_sum(pieces)]
    for common in _common_parts(pieces):
        inner = _sum([piece.times(common, -1) for piece in pieces])
        forms.append(_sum([common.times(_Piece(Fraction(1), {}, {inner: 1}))]))
    return min(forms, key=length)


def length(term: Term) -> int:
    """How much there is to read. Fractions and remainders count extra."""
    text = show(term).replace(" ", "")
    return len(text) + 3 * text.count("/") + 8 * text.count("mod")


def _piece(polynomial: Poly, shape: Shape, budget: Budget) -> _Piece:
    return _Piece(*book_factors(polynomial, budget), dict(shape))


def _common_parts(pieces: Sequence[_Piece]) -> Iterator[_Piece]:
    constants = [piece.constant for piece in pieces]
    constant = Fraction(math.gcd(*(c.numerator for c in constants)), math.lcm(*(c.denominator for c in constants)))
    factors = {f: min(other.factors.get(f, 0) for other in pieces) for piece in pieces for f in piece.factors}
    atoms = {atom: times for atom, times in pieces[0].atoms.items() if all(p.atoms.get(atom) == times for p in pieces)}
    below = {factor: times for factor, times in factors.items() if times < 0}
    for common in _Piece(Fraction(1, constant.denominator), below, {}), _Piece(constant, factors, atoms):
        if common.constant.denominator != 1 or any(common.factors.values()) or common.atoms:
            yield common


def _absorbed(piece: _Piece, budget: Budget) -> _Piece:
    """Move factorials and binomials to their neighbours, for as long as that uses up polynomial factors."""

    def weight(candidate: _Piece) -> int:  # a pole counts for more, as it may be a point where the formula fails
        return sum(2 * times if times > 0 else -3 * times for times in candidate.factors.values())

    def following(current: _Piece) -> list[_Piece]:
        return [current.times(move, times) for atom, times in current.atoms.items() for move in _moves(atom, budget)]

    while True:
        near = following(piece)
        best = min([*near, *(far for step in near for far in following(step))], key=weight, default=piece)
        if weight(best) >= weight(piece):
            return piece
        piece = best


def _moves(atom: Term, budget: Budget) -> Iterator[_Piece]:
    """Ways to write 1 that trade the atom for a neighbour."""
    args = [arg for arg in map(polynomial_of, atom.args) if arg is not None]
    one = Poly.of(1)
    match atom.op, args:
        case Op.FACTORIAL, [a]:
            moves = [([a + 1], one, a + 1)]
            if a.constant > 0:
                moves.append(([a - 1], a, one))
        case Op.BINOMIAL, [a, b]:
            moves = [
                ([a + 1, b + 1], b + 1, a + 1),
                ([a + 1, b], a + 1 - b, a + 1),
                ([a, b + 1], b + 1, a - b),
                ([a - 1, b], a, a - b),
                ([a - 1, b - 1], a, b),
            ]
        case Op.POW, [base, exponent] if base.atoms:
            moves = [([base, exponent + 1], one, base), ([base, exponent - 1], base, one)]
        case _:
            return
    for neighbour, above, below in moves:
        if above and below:
            shape = frozenset([(make(atom.op, *(term_of(arg) for arg in neighbour)), 1), (atom, -1)])
            yield _piece(above, shape, budget).times(_piece(below, ONE, budget), -1)


def _sum(pieces: Sequence[_Piece]) -> Term:
    if pieces and pieces[0].constant < 0:
        pieces = [_without_sign(pieces[0]), *pieces[1:]]
    parts = []
    for piece in map(_with_powers_raised, pieces):
        term, negative = _product(piece), piece.constant < 0
        for part in term.args if term.op is Op.ADD else [term]:
            parts.append((not negative, part.args[0]) if part.op is Op.NEG else (negative, part))
    return signed_sum(parts)


def _without_sign(piece: _Piece) -> _Piece:
    """`(-1)^(n + 1)` for `-(-1)^n`, and `1 - x` for `-(x - 1)`."""
    for atom, times in piece.atoms.items():
        if atom.op is Op.POW and atom.args[0] is numeral(-1) and (exponent := polynomial_of(atom.args[1])):
            flipped = make(Op.POW, atom.args[0], term_of(exponent + 1))
            return piece.times(_Piece(Fraction(-1), {}, {atom: -1, flipped: 1}), times)
    for factor, times in piece.factors.items():
        if times % 2 and min(factor.terms.values()) < 0:
            return piece.times(_Piece(Fraction(-1), {factor: -1, -factor: 1}, {}), times)
    return piece


def _with_powers_raised(piece: _Piece) -> _Piece:
    """`2^(n + 1)` for `2*2^n`."""
    for atom, times in piece.atoms.items():
        base, exponent = (atom.args[0].data, polynomial_of(atom.args[1])) if atom.op is Op.POW else (None, None)
        if type(base) is int and base > 1 and exponent and abs(times) == 1:
            constant, shift = piece.constant**times, 0
            while constant.numerator % base == 0:
                constant, shift = constant / base, shift + 1
            while constant.denominator % base == 0:
                constant, shift = constant * base, shift - 1
            if shift:
                moved = make(Op.POW, atom.args[0], term_of(exponent + shift))
                piece = piece.times(_Piece(Fraction(base) ** -shift, {}, {atom: -1, moved: 1}), times)
    return piece


def _product(piece: _Piece) -> Term:
    """The piece without its sign."""

    def factor_place(factor: Poly) -> tuple[object, ...]:
        return len(factor.terms) > 1, degree(factor), abs(top_coefficient(factor)), factor.constant, factor.atoms

    def atom_place(atom: Term) -> tuple[int, int, str]:
        return (*_PLACES, atom.op).index(atom.op), length(atom), show(atom)

    parts = [(term_of(factor), piece.factors[factor]) for factor in sorted(piece.factors, key=factor_place)]
    parts += [(atom, piece.atoms[atom]) for atom in sorted(piece.atoms, key=atom_place)]
    parts.sort(key=lambda part: part[0].op is not Op.POW or part[0].args[0] is not numeral(-1))

    def side(number: int, sign: int) -> list[Term]:
        powers = [raised(base, sign * times) for base, times in parts if sign * times > 0]
        return powers if number == 1 else [numeral(number), *powers]

    above, below = side(abs(piece.constant.numerator), 1), side(piece.constant.denominator, -1)
    return make(Op.DIV, joined(Op.MUL, above), joined(Op.MUL, below)) if below else joined(Op.MUL, above)
