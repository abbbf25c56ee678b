"""Semidefinite programming in floating point, by Clarabel. Whatever it finds is rounded, and then verified exactly."""

import math
from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import clarabel
import numpy
from scipy import linalg, sparse
from sympy import ZZ
from sympy.polys.matrices import DomainMatrix

from prover.base.budget import Budget

Entry = tuple[int, int, int]  # a matrix, and a row and a column of it that is not before the row
Columns = Mapping[Entry, Mapping[Hashable, int | Fraction]]

_TOLERANCE = 1e-11
_FINE = 1000  # parts of a unit in a lattice


class Solution(NamedTuple):
    margin: float  # the least eigenvalue
    matrices: list[list[list[float]]]


def most_definite(sizes: Sequence[int], columns: Columns, budget: Budget) -> Solution | None:
    """Symmetric matrices with traces that add up to 1, and with the greatest least eigenvalue.

    The sum of each entry times its column is 0. None if that alone is impossible.
    """
    entries = [(block, i, j) for block, size in enumerate(sizes) for j in range(size) for i in range(j + 1)]
    rows = {key: row for row, key in enumerate(dict.fromkeys(key for column in columns.values() for key in column))}
    budget.check(300 + len(entries) * len(rows) / 40 + sum(size**5 for size in sizes) / 1500)
    diagonal = numpy.array([i == j for _, i, j in entries], dtype=float)
    balance = numpy.zeros((len(rows), len(entries) + 1))  # the last unknown is the margin
    for place, entry in enumerate(entries):
        for key, value in columns[entry].items():
            balance[rows[key], place] = value
    equations = numpy.vstack([_independent(balance), [*diagonal, 0]])
    scaling = sparse.diags(numpy.where(diagonal, 1, math.sqrt(2)))
    slack = sparse.hstack([-scaling, sparse.csc_matrix(diagonal[:, None])])
    cones = [clarabel.PSDTriangleConeT(size) if size > 1 else clarabel.NonnegativeConeT(1) for size in sizes]
    wanted, cost = numpy.zeros(len(equations) + len(entries)), numpy.zeros(len(entries) + 1)
    wanted[len(equations) - 1], cost[-1] = 1, -1
    found = clarabel.DefaultSolver(
        sparse.csc_matrix((len(cost), len(cost))),
        cost,
        sparse.vstack([sparse.csc_matrix(equations), slack], format="csc"),
        wanted,
        [clarabel.ZeroConeT(len(equations)), *cones],
        _settings(budget),
    ).solve()
    budget.check(0)
    if not abs(diagonal @ found.x[:-1] - 1) < 1e-6:
        return None
    matrices = [[[0.0] * size for _ in range(size)] for size in sizes]
    for (block, i, j), value in zip(entries, found.x, strict=False):
        matrices[block][i][j] = matrices[block][j][i] = value
    return Solution(found.x[-1], matrices)


def _independent(rows: Any) -> Any:
    """Enough of the rows, scaled. The solver can fail on one that follows from others."""
    if not len(rows):
        return rows
    rows = rows / numpy.abs(rows).max(axis=1, keepdims=True)
    triangle, order = linalg.qr(rows.T, mode="r", pivoting=True)
    return rows[sorted(order[: numpy.count_nonzero(numpy.abs(triangle.diagonal()) > _TOLERANCE)])]


def _settings(budget: Budget) -> Any:
    settings = clarabel.DefaultSettings()
    settings.verbose, settings.max_threads, settings.max_iter = False, 1, 60
    settings.chordal_decomposition_enable = False
    settings.tol_gap_abs = settings.tol_gap_rel = settings.tol_feas = _TOLERANCE
    settings.time_limit = budget.remaining()
    return settings


def eigenvalues(matrix: Sequence[Sequence[float]]) -> list[float]:
    return list(numpy.linalg.eigvalsh(matrix))


def leading_space(matrix: Sequence[Sequence[float]], rank: int) -> list[list[float]]:
    """A basis of what the eigenvectors with the greatest eigenvalues span, in reduced echelon form."""
    vectors = numpy.linalg.eigh(matrix)[1][:, -rank:].T
    pivots = linalg.qr(vectors, pivoting=True)[2][:rank]
    rows: list[list[float]] = numpy.linalg.solve(vectors[:, pivots], vectors).tolist()
    return rows


def whole_vectors(matrix: Sequence[Sequence[float]], rank: int, error: float) -> list[list[int]]:
    """Short vectors of integers in that space, by lattice reduction. They may span less than all of it."""
    size = len(matrix)
    kernel = numpy.linalg.eigh(matrix)[1][:, : size - rank]
    lattice = numpy.hstack([numpy.eye(size) * _FINE, kernel * _FINE / (30 * error)]).round()
    reduced = DomainMatrix.from_list([[int(entry) for entry in row] for row in lattice], ZZ).lll().to_list()
    vectors = [[int(entry) // _FINE for entry in row[:size]] for row in reduced]
    return [each for each in vectors if numpy.linalg.norm(each @ kernel) < 3 * error * numpy.linalg.norm(each)]
