"""Shows that some inequalities cannot all hold, by sums of squares: a certificate of the Positivstellensatz.

Products of the inequalities, each times a sum of squares, add up to 0 modulo the equations, and one of the terms is
positive. The squares come from matrices that semidefinite programming finds (Parrilo, 2003). A matrix that must be
singular is cut down to its range until it is definite, so that rounding does no harm (Monniaux and Corbineau, 2011).
"""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, pairwise
from typing import Any, NamedTuple

from prover.algebra.groebner import Basis, height
from prover.algebra.normal_forms import term
from prover.base.budget import current_budget
from prover.base.lazy import lazily
from prover.kernel.leaves.numbers.polynomials import ONE, POSITIVE, Atom, Monomial, Number, Poly, multiplied, total

_semidefinite = lazily("prover.backends.semidefinite")

Bound = tuple[str, Poly]  # ">" or ">=", and what stands so to 0
Entry = tuple[int, int, int]
Columns = dict[Entry, dict[Monomial, Number]]

_LARGEST_MATRIX, _MOST_ENTRIES, _MOST_BLOCKS = 40, 2600, 400
_DEFINITE, _SINGULAR = 2e-9, 1e-7  # a least eigenvalue above the one is positive, and below minus the other negative
_MOST_CUTS, _LARGEST_LATTICE = 6, 12


class Square(NamedTuple):
    """A positive weight, times the square of the root, times the factors."""

    weight: Fraction
    root: Poly
    factors: Sequence[Bound]


class _Block(NamedTuple):
    """The product of the factors, times a sum of squares of combinations of the roots."""

    factors: Sequence[Bound]
    product: Poly
    roots: list[Poly]

    @property
    def may_be_positive(self) -> bool:
        return all(relation == ">" for relation, _ in self.factors) and self.roots == [ONE]


def impossibility(bounds: Sequence[Bound], equations: Basis, atoms: Sequence[Atom]) -> list[Square] | None:
    """Certificates of rising degree are tried, while they are small enough."""
    signs = [(">" if base.sign == POSITIVE else ">=", Poly.of(base)) for base in atoms if base.sign]
    bounds = [(relation, x) for relation, x in [*bounds, *signs] if x]
    lowest = max([2, *(_degree(equations.remainder(x)) for _, x in bounds)])
    lowest = max([lowest, *(min(_degree(member.poly), 6) for member in equations.members)])
    for degree in range(lowest, lowest + 5):
        for most_factors in dict.fromkeys([1 + bool(signs), min(degree, 4)]):
            blocks = list(_blocks(bounds, equations, atoms, degree, most_factors))
            if len(blocks) <= _MOST_BLOCKS and (found := _solved(blocks, equations)):
                return found
    return None


def _degree(x: Poly) -> int:
    return max(map(height, x.terms), default=0)


def _blocks(
    bounds: Sequence[Bound], equations: Basis, atoms: Sequence[Atom], degree: int, most_factors: int
) -> Iterator[_Block]:
    """A product of strict bounds also has a block of its own, without squares. One may be taken twice."""
    reduced = {x: equations.remainder(x) for _, x in bounds}
    choices = [some for size in range(most_factors + 1) for some in combinations(bounds, size)]
    choices += [(bound, bound) for bound in bounds if bound[0] == ">"]
    for factors in choices:
        if sum(_degree(reduced[x]) for _, x in factors) > degree:
            continue
        product = equations.remainder(multiplied(reduced[x] for _, x in factors))
        roots = _monomials(atoms, (degree - _degree(product)) // 2, equations)
        if len(roots) > 1 and len(set(factors)) == len(factors) and product:
            yield _Block(factors, product, roots)
        if len(roots) == 1 or all(relation == ">" for relation, _ in factors):
            yield _Block(factors, product, [ONE])


def _monomials(atoms: Sequence[Atom], degree: int, equations: Basis) -> list[Poly]:
    plain = [Poly.of(base) for base in atoms if not base.square]
    if math.comb(len(plain) + degree, degree) > 10 * _LARGEST_MATRIX:
        return _monomials(atoms, degree - 1, equations)
    found = [multiplied(some) for size in range(degree + 1) for some in combinations_with_replacement(plain, size)]
    for root in [Poly.of(base) for base in atoms if base.square][:2]:
        found += [x * root for x in found]
    return [x for x in found if equations.is_standard(max(x.terms))]


def _solved(blocks: list[_Block], equations: Basis) -> list[Square] | None:
    remainders: dict[Monomial, Poly] = {}
    for _ in range(_MOST_CUTS):
        blocks, columns = _pruned(blocks, _columns(blocks, equations, remainders))
        sizes = [len(block.roots) for block in blocks]
        if not any(block.may_be_positive for block in blocks):
            return None
        if max(sizes) > _LARGEST_MATRIX or len(columns) > _MOST_ENTRIES:
            return None
        scales = _scales(columns)
        scaled: Columns = {
            (block, i, j): {key: c * scales[block, i] * scales[block, j] for key, c in column.items()}
            for (block, i, j), column in columns.items()
        }
        solution = _semidefinite.most_definite(sizes, scaled, current_budget())
        if solution is None or solution.margin < -_SINGULAR:
            return None
        if solution.margin > _DEFINITE and (found := _rounded(blocks, scaled, scales, solution)):
            return found
        cut = _cut_to_ranges(blocks, scales, solution.matrices)
        if [len(block.roots) for block in cut] == sizes:
            return None
        blocks = cut
    return None


def _columns(blocks: Sequence[_Block], equations: Basis, remainders: dict[Monomial, Poly]) -> Columns:
    """What each entry of the matrices adds to the sum."""
    columns = {}
    for place, (_, product, roots) in enumerate(blocks):
        for j, second in enumerate(roots):
            times_second = product * second
            for i, first in enumerate(roots[: j + 1]):
                x = times_second * first * (1 if i == j else 2)
                if equations.members:
                    remainders.update({m: equations.remainder(term(m)) for m in x.terms if m not in remainders})
                    x = total(remainders[monomial] * c for monomial, c in x.terms.items())
                columns[place, i, j] = x.terms
    return columns


def _pruned(blocks: Sequence[_Block], columns: Columns) -> tuple[list[_Block], Columns]:
    """Where a monomial comes only from the diagonals, and always with one sign, those roots cannot occur."""
    while True:
        current_budget().check(len(columns) / 2)
        sources: dict[Monomial, list[tuple[Entry, bool]]] = {}
        for entry, column in columns.items():
            for monomial, c in column.items():
                sources.setdefault(monomial, []).append((entry, c > 0))
        lonely = (row for row in sources.values() if all(i == j and up == row[0][1] for (_, i, j), up in row))
        if not (gone := {(block, i) for row in lonely for (block, i, _), _ in row}):
            break
        columns = {(b, i, j): x for (b, i, j), x in columns.items() if (b, i) not in gone and (b, j) not in gone}
    kept: dict[int, dict[int, int]] = {}  # the new place of each root, by its block
    for block, i, j in columns:
        if i == j:
            places = kept.setdefault(block, {})
            places[i] = len(places)
    new = {block: place for place, block in enumerate(kept)}
    smaller = [blocks[b]._replace(roots=[blocks[b].roots[i] for i in places]) for b, places in kept.items()]
    return smaller, {(new[b], kept[b][i], kept[b][j]): x for (b, i, j), x in columns.items()}


def _scales(columns: Columns) -> dict[tuple[int, int], Fraction]:
    """For each root, a power of 2 that brings the coefficients of its square near 1."""
    scales = {}
    for (block, i, j), column in columns.items():
        if i == j:
            largest = max((abs(Fraction(c)) for c in column.values()), default=Fraction(1))
            scales[block, i] = Fraction(2) ** ((largest.denominator.bit_length() - largest.numerator.bit_length()) // 2)
    return scales


def _cut_to_ranges(
    blocks: Sequence[_Block], scales: dict[tuple[int, int], Fraction], matrices: Sequence[list[list[float]]]
) -> list[_Block]:
    """The eigenvalues below the widest gap among the small ones are taken for 0."""
    spectra = [_semidefinite.eigenvalues(matrix) for matrix in matrices]
    sizes = sorted({1e-10, *(max(value, 1e-10) for spectrum in spectra for value in spectrum)})
    gaps = [(high / low, low) for low, high in pairwise(sizes) if low < 1e-4]
    threshold = max(gaps, default=(0, 0))[1]
    cut = []
    for place, (block, matrix, spectrum) in enumerate(zip(blocks, matrices, spectra, strict=True)):
        rank = sum(value > threshold for value in spectrum)
        if rank == len(block.roots):
            cut.append(block)
        elif rank:
            roots = [root * scales[place, i] for i, root in enumerate(block.roots)]
            rows = _rational_range(matrix, rank, min(max(math.sqrt(threshold / spectrum[-rank]), 1e-7), 1e-2))
            combined = [total(root * c for root, c in zip(roots, row, strict=True)) for row in rows]
            cut += [block._replace(roots=[root * (1 / root.content) for root in combined])] if rows else []
    return cut


def _rational_range(matrix: list[list[float]], rank: int, error: float) -> Sequence[Sequence[Number]]:
    """Where equality holds at irrational points, only a part of the range has a rational basis."""
    rows = [[_simplest(c, error) for c in row] for row in _semidefinite.leading_space(matrix, rank)]
    largest = max(c.denominator for row in rows for c in row)
    if largest**2 * error < 1 / 20 or len(matrix) > _LARGEST_LATTICE:
        return rows
    current_budget().check(len(matrix) ** 4 / 2)
    vectors: list[list[int]] = _semidefinite.whole_vectors(matrix, rank, error / 10)
    return vectors


def _simplest(value: float, error: float) -> Fraction:
    """The first of the approximations by continued fractions that is so near."""
    limit = 1
    while abs((near := Fraction(value).limit_denominator(limit)) - value) > error:
        limit *= 2
    return near


def _rounded(
    blocks: Sequence[_Block], columns: Columns, scales: dict[tuple[int, int], Fraction], solution: Any
) -> list[Square] | None:
    """Some entries are rounded, as coarsely as will do, and the equations give the others."""
    pivots = _echelon(columns)
    for fineness in 4, 64, 4096, 2**20:
        unit = 2 ** math.ceil(math.log2(fineness / solution.margin))
        values = {(b, i, j): Fraction(round(solution.matrices[b][i][j] * unit)) for b, i, j in columns}
        for pivot, row in reversed(pivots):
            values[pivot] = -sum((c * values[entry] for entry, c in row.items() if entry != pivot), Fraction(0))
        squares = []
        for place, block in enumerate(blocks):
            size = range(len(block.roots))
            matrix = [[values[place, min(i, j), max(i, j)] for j in size] for i in size]
            if (parts := _completed(matrix, [root * scales[place, i] for i, root in enumerate(block.roots)])) is None:
                break
            squares += [Square(weight, root, block.factors) for weight, root in parts]
        else:
            return squares
    return None


def _echelon(columns: Columns) -> list[tuple[Entry, dict[Entry, Fraction]]]:
    """The equations, each with a pivot of weight 1 that no later one has."""
    rows: dict[Monomial, dict[Entry, Fraction]] = {}
    for entry, column in columns.items():
        for monomial, c in column.items():
            rows.setdefault(monomial, {})[entry] = Fraction(c)
    pivots: list[tuple[Entry, dict[Entry, Fraction]]] = []
    for row in sorted(rows.values(), key=len):
        for pivot, earlier in pivots:
            if factor := row.get(pivot):
                current_budget().check(len(earlier) / 2)
                for entry, c in earlier.items():
                    row[entry] = row.get(entry, 0) - factor * c
        if row := {entry: c for entry, c in row.items() if c}:
            least = max(map(abs, row.values())) / 8
            pivot = min((entry for entry, c in row.items() if abs(c) >= least), key=lambda at: len(columns[at]))
            pivots.append((pivot, {entry: c / row[pivot] for entry, c in row.items()}))
    return pivots


def _completed(matrix: list[list[Fraction]], roots: Sequence[Poly]) -> list[tuple[Fraction, Poly]] | None:
    """The quadratic form as a sum of squares with positive weights, if it is definite."""
    parts = []
    for k, row in enumerate(matrix):
        if row[k] <= 0:
            return None
        current_budget().check((len(matrix) - k) ** 2)
        root = total(x * (c / row[k]) for x, c in zip(roots[k:], row[k:], strict=True))
        parts.append((row[k] * root.content**2, root * (1 / root.content)))
        for later in matrix[k + 1 :]:
            ratio = later[k] / row[k]
            later[k:] = [a - ratio * b for a, b in zip(later[k:], row[k:], strict=True)]
    return parts
