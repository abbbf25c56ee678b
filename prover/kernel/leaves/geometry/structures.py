"""The built-in structures, each constructed from its definition."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import combinations, product
from typing import NamedTuple

from prover.base import limits
from prover.terms.statement import Structure

Table = tuple[tuple[int, ...], ...]
NAMES = ("four_point", "four_line", "fano", "young", "pappus", "desargues", "hall9")
FAMILIES = ("AG", "PG")


class Field(NamedTuple):
    """GF(p^k). The digits of an element in base p are its coefficients as a polynomial in a primitive element."""

    prime: int
    plus: Table
    times: Table


def builtin_structure(name: str, arguments: tuple[int, ...]) -> Structure | None:
    """The structure of this name, if there is one. Raises `ValueError(message, hint)` on bad arguments.

    >>> plane = builtin_structure("PG", (2, 4))
    >>> plane.name, len(plane.points), len(plane.lines[0])
    ('PG(2, 4)', 21, 5)
    """
    if name in NAMES:
        if arguments:
            raise ValueError(f"`{name}` takes no arguments", f"write `{name}` alone")
        return _named(name)
    if name not in FAMILIES:
        return None
    if len(arguments) != 2 or arguments[0] != 2:
        raise ValueError(f"only the planes `{name}(2, q)` are built in", f"write, for example, `{name}(2, 3)`")
    order = arguments[1]
    if order > limits.FIELD_ORDER:
        raise ValueError(
            f"the order of this field is beyond the limit of {limits.FIELD_ORDER}",
            f"use a prime power from 2 to {limits.FIELD_ORDER}",
        )
    if not is_prime_power(order):
        raise ValueError(
            f"there is no field with {order} element{'' if order == 1 else 's'}",
            "the order must be a prime power: 2, 3, 4, 5, 7, 8, 9, 11, ...",
        )
    return _plane(name, order)


def numbered(name: str, points: int, lines: Iterable[Iterable[int]]) -> Structure:
    """A structure whose points are called 1, 2, 3, ..."""
    names = tuple(str(point + 1) for point in range(points))
    return Structure(name, names, tuple(tuple(sorted(set(line))) for line in lines))


def is_prime_power(number: int) -> bool:
    return number > 1 and pow(_least_factor(number), number, number) == 0


@cache
def field(order: int) -> Field:
    """Polynomials over GF(p), modulo the first x^k - r(x) under which the powers of x are all nonzero elements."""
    prime = _least_factor(order)
    places = [prime**k for k in range(order.bit_length()) if prime**k < order]
    elements = range(order)
    plus = tuple(tuple(sum((a // u + b // u) % prime * u for u in places) for b in elements) for a in elements)
    for remainder in elements:
        powers = [1]
        while len(powers) < order:
            top, rest = divmod(powers[-1], places[-1])
            powers.append(rest * prime)
            for _ in range(top):
                powers[-1] = plus[powers[-1]][remainder]
        if powers.pop() == 1 and len(set(powers)) == order - 1:
            break
    log = {power: exponent for exponent, power in enumerate(powers)}
    times = tuple(tuple(a and b and powers[(log[a] + log[b]) % (order - 1)] for b in elements) for a in elements)
    return Field(prime, plus, times)


def _least_factor(number: int) -> int:
    return next(factor for factor in range(2, number + 1) if number % factor == 0)


@lru_cache(maxsize=16)
def _plane(family: str, order: int) -> Structure:
    """Point number `x * order + y` is (x, y). A projective plane ends in one point for each slope, vertical last."""
    _, plus, times = field(order)
    pairs = list(product(range(order), repeat=2))
    if family == "AG":
        points = [f"({x},{y})" for x, y in pairs]
    else:
        points = [*(f"({x}:{y}:1)" for x, y in pairs), *(f"(1:{slope}:0)" for slope in range(order)), "(0:1:0)"]
    return Structure(f"{family}(2, {order})", tuple(points), _lines(plus, times, projective=family == "PG"))


def _lines(plus: Table, times: Table, projective: bool) -> Table:
    """The lines y = x * slope + b and x = b, and in a projective plane the line at infinity."""
    order = len(plus)
    elements = range(order)
    classes = [[[x * order + plus[times[x][slope]][b] for x in elements] for b in elements] for slope in elements]
    classes.append([[b * order + y for y in elements] for b in elements])
    if not projective:
        return tuple(tuple(line) for parallels in classes for line in parallels)
    infinity = tuple(range(order**2, order**2 + order + 1))
    return (*((*line, end) for end, parallels in zip(infinity, classes, strict=True) for line in parallels), infinity)


def _hall9() -> Structure:
    """The plane over the nearfield of order 9, where x * m is x^3 m unless m is a square (Veblen and Wedderburn)."""
    _, plus, times = field(9)
    squares = {times[x][x] for x in range(9)}
    twisted = tuple(tuple(times[x if m in squares else times[times[x][x]][x]][m] for m in range(9)) for x in range(9))
    points = (*_plane("AG", 9).points, *(f"({slope})" for slope in range(9)), "(inf)")
    return Structure("hall9", points, _lines(plus, twisted, projective=True))


@cache
def _named(name: str) -> Structure:
    if name == "hall9":
        return _hall9()
    affine = _plane("AG", 3).lines
    definitions: dict[str, Callable[[], Iterable[Sequence[int]]]] = {
        "four_point": lambda: combinations(range(4), 2),
        "four_line": lambda: _pairs_within(4, lambda pair, line: line[0] in pair, size=1),
        "fano": lambda: ([a - 1, b - 1, (a ^ b) - 1] for a, b in combinations(range(1, 8), 2) if a ^ b > b),
        "young": lambda: affine,
        "pappus": lambda: affine[:9],  # without one class of parallels
        "desargues": lambda: _pairs_within(5, lambda pair, line: set(pair) < set(line), size=3),
    }
    lines = sorted(tuple(line) for line in definitions[name]())
    return numbered(name, 1 + max(map(max, lines)), lines)


def _pairs_within(count: int, on: Callable[[Sequence[int], Sequence[int]], bool], size: int) -> list[list[int]]:
    """The points are the pairs of so many things, and the lines are their subsets of this size."""
    pairs = list(combinations(range(count), 2))
    return [[at for at, pair in enumerate(pairs) if on(pair, line)] for line in combinations(range(count), size)]
