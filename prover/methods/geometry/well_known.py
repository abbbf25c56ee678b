"""Well-known structures, which are the first candidates for a countermodel."""

from collections.abc import Iterator
from itertools import combinations
from typing import cast

from prover.kernel.leaves.geometry.structures import builtin_structure, is_prime_power, numbered
from prover.terms.statement import Structure


def small_structures() -> list[Structure]:
    """Those of up to 10 points, smallest first. A name is empty where the lines say it all."""
    found = [numbered("", points, [range(points)] * lines) for points in range(4) for lines in range(3)]
    found += [numbered("", points, combinations(range(points), 2)) for points in (3, 5, 6)]
    found += [numbered("", last + 1, [range(last), *([point, last] for point in range(last))]) for last in (3, 4)]
    found += [_builtin(name) for name in ("four_point", "four_line", "fano", "young", "pappus", "desargues")]
    return sorted(found, key=lambda structure: (len(structure.points), len(structure.lines)))


def larger_structures() -> Iterator[Structure]:
    yield _dual(_builtin("young"))
    yield _builtin("PG", 2, 3)
    yield numbered("PG(3, 2)", 15, ([a - 1, b - 1, (a ^ b) - 1] for a, b in combinations(range(1, 16), 2) if a ^ b > b))
    for order in filter(is_prime_power, range(4, 17)):
        if order == 9:
            hall = _builtin("hall9")
            yield hall
            yield _dual(hall)
            yield numbered("hall9 without its line at infinity", 81, (line[:-1] for line in hall.lines[:-1]))
        yield _builtin("AG", 2, order)
        yield _builtin("PG", 2, order)
        yield _dual(_builtin("AG", 2, order))


def _builtin(name: str, *arguments: int) -> Structure:
    return cast(Structure, builtin_structure(name, arguments))


def _dual(structure: Structure) -> Structure:
    pencils = [
        [at for at, line in enumerate(structure.lines) if point in line] for point in range(len(structure.points))
    ]
    return numbered(f"the dual of {structure.name}", len(structure.lines), pencils)
