"""What kind of structure a finite set of points and lines is."""

from collections import Counter
from typing import NamedTuple

from prover.terms.statement import Structure


class Profile(NamedTuple):
    kinds: tuple[str, ...]  # the most specific first
    order: int | None  # of an affine or projective plane
    points_a_line: Counter[int]  # how many lines have so many points
    lines_a_point: Counter[int]


def profile_of(structure: Structure) -> Profile:
    """
    >>> from prover.kernel.leaves.geometry.structures import builtin_structure
    >>> profile_of(builtin_structure("young", ()))[:2]
    (('affine plane', 'linear space', 'configuration', 'partial linear space'), 3)
    """
    points, lines = len(structure.points), len(structure.lines)
    degrees, reach, joined = [0] * points, [0] * points, [0] * points
    for line in structure.lines:
        bits = sum(1 << point for point in line)
        for point in line:
            degrees[point] += 1
            reach[point] += len(line) - 1
            joined[point] |= bits ^ 1 << point
    sizes, pencils = Counter(map(len, structure.lines)), Counter(degrees)
    is_partial = min(sizes, default=2) >= 2 and reach == [others.bit_count() for others in joined]
    is_linear = is_partial and set(reach) <= {points - 1}
    size = max(sizes, default=0)
    is_uniform = len(sizes) == len(pencils) == 1
    holding = {
        "projective plane": is_linear and is_uniform and size >= 3 and points == size * (size - 1) + 1,
        "affine plane": is_linear and is_uniform and points == size * size,
        "near-pencil": is_linear and points >= 3 and lines == points == size + 1,
        "linear space": is_linear,
        "configuration": is_partial and is_uniform,
        "partial linear space": is_partial,
    }
    order = size - 1 if holding["projective plane"] else size if holding["affine plane"] else None
    return Profile(tuple(kind for kind, holds in holding.items() if holds), order, sizes, pencils)
