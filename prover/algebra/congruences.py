"""Linear systems modulo a number that need not be prime."""

from collections.abc import Sequence


def solve_modulo(columns: Sequence[Sequence[int]], target: Sequence[int], modulus: int) -> list[int] | None:
    """Whole weights under which the columns add up to the target, modulo the modulus.

    Euclid's algorithm on the columns, one row after another, as for the Hermite normal form.

    >>> solve_modulo([[4, 2]], [2, 4], 6), solve_modulo([[4, 2]], [1, 4], 6)
    ([5], None)
    """
    height, count = len(target), len(columns)
    # Each vector carries, below its entries, the weights that make it.
    pool = [[*column, *(int(other == place) for other in range(count))] for place, column in enumerate(columns)]
    rest = [*target, *[0] * count]
    for row in range(height):
        pivot = [modulus * (place == row) for place in range(height + count)]
        for place, other in enumerate(pool):
            while other[row]:
                times = pivot[row] // other[row]
                pivot, other = other, [a - times * b for a, b in zip(pivot, other, strict=True)]
            pool[place] = [entry % modulus for entry in other]
        times, remainder = divmod(rest[row], pivot[row])
        if remainder:
            return None
        rest = [(a - times * b) % modulus for a, b in zip(rest, pivot, strict=True)]
    return [-weight % modulus for weight in rest[height:]]
