"""Places the points of a small structure in the plane, so that many lines are straight and nothing is crowded.

Each attempt is a construction with a ruler: a point goes where two of its lines cross, or along one, or anywhere.
The result is stretched until it is equally wide in all directions, which turns triangles into equilateral ones.
"""

import cmath
import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, pairwise, permutations
from random import Random

Lines = Sequence[Sequence[int]]
_ATTEMPTS = 1200
_RATIOS = (0.5, 0.5, 0.5, 2, 2, -1, -1, 1 / 3, 2 / 3, 1.5, -0.5)
_GRID = [complex(x, y) for x in range(-1, 3) for y in range(-1, 3)]
_NEAR = 1e-6
_ROOMY = 0.3  # more distance than this between a point and a line gains nothing


@lru_cache(maxsize=64)
def layout(points: int, lines: tuple[tuple[int, ...], ...]) -> list[complex]:
    """Positions within about 1 of the origin."""
    if points < 2:
        return [0j] * points
    best = [cmath.rect(1, 2 * math.pi * at / points) for at in range(points)]
    merit, random = _merit(best, lines, -math.inf) + 0.01, Random(0)
    long = [line for line in lines if len(line) > 2]
    for _ in range(_ATTEMPTS if long else 0):
        placed = _constructed(points, long, random)
        if placed and (its_merit := _merit(placed, lines, merit)) > merit + _NEAR:
            best, merit = placed, its_merit
    lower, upper = max(pairwise([*(hull := _hull(best)), hull[0]]), key=lambda side: round(abs(side[0] - side[1]), 3))
    return [place * abs(upper - lower) / (upper - lower) for place in best]


def is_straight(places: Sequence[complex]) -> bool:
    return all(abs(_cross(places[1] - places[0], place - places[0])) < _NEAR for place in places[2:])


def ends(places: Sequence[complex]) -> tuple[complex, complex]:
    return max(combinations(places, 2), key=lambda pair: abs(pair[0] - pair[1]))


def curve(through: Sequence[complex], avoiding: Sequence[complex]) -> list[complex]:
    """A smooth path through three places or more, which keeps clear of the others."""
    orders = [order for order in permutations(through) if repr(order[0]) < repr(order[-1])] if len(through) < 6 else []
    around = sorted(through, key=lambda place: cmath.phase(place - sum(through) / len(through)))
    paths = [_spline(order) for order in [*orders, around]]
    if len(through) == 3:
        paths += [_arc(*order) for order in orders]

    def merit(path: list[complex]) -> float:
        room = min((_distance(place, *piece) for place in avoiding for piece in pairwise(path)), default=_ROOMY)
        pieces = [end - start for start, end in pairwise(path)]
        sharpest = max(abs(cmath.phase(after / before)) / abs(after) for before, after in pairwise(pieces))
        return min(room, _ROOMY / 2) - 0.01 * sum(map(abs, pieces)) - 0.004 * sharpest - 0.1 * max(1, *map(abs, path))

    return max(paths, key=merit)


def _constructed(points: int, lines: Lines, random: Random) -> list[complex] | None:
    placed: dict[int, complex] = {}
    waiting = random.sample(range(points), points)
    rulers: list[list[tuple[complex, complex]]] = [[] for _ in range(points)]
    eager = random.random() < 0.5
    while waiting:
        point = max(waiting, key=lambda each: min(len(rulers[each]), 2) // (1 if eager else 2))
        waiting.remove(point)
        taken = list(placed.values())
        options = [_crossing(*pair) for pair in combinations(random.sample(rulers[point], len(rulers[point])), 2)]
        options += [start + (end - start) * random.choice(_RATIOS) for start, end in rulers[point]]
        free = (place for place in options + random.sample(_GRID, 8) if abs(place) < 6)
        place = next((place for place in free if all(abs(place - other) > 0.15 for other in taken)), None)
        if place is None:
            return None
        placed[point] = place
        for line in lines:
            if point in line and len(known := [placed[each] for each in line if each in placed]) == 2:
                for each in line:
                    rulers[each].append((known[0], known[1]))
    return _rounded([placed[point] for point in range(points)])


def _rounded(places: list[complex]) -> list[complex]:
    """The affine image whose second moments are those of a circle, within the unit disc."""
    centre = sum(places) / len(places)
    places = [place - centre for place in places]
    spread, bias = sum(abs(place) ** 2 for place in places), sum(place**2 for place in places)
    if spread - abs(bias) > _NEAR:
        shear = bias / (spread + math.sqrt(spread**2 - abs(bias) ** 2))
        places = [place - shear * place.conjugate() for place in places]
    radius = max(map(abs, places))
    return [place / radius for place in places]


def _merit(places: list[complex], lines: Lines, to_beat: float) -> float:
    straight = [line for line in lines if len(line) > 1 and is_straight([places[point] for point in line])]
    closest = min(abs(first - second) for first, second in combinations(places, 2))
    merit = 0.1 * min(closest, 1) + 2 * min(closest, 0.3) - 0.15 * (len(lines) - len(straight))
    room = min(_ROOMY, closest)
    for line in straight:
        start, end = ends([places[point] for point in line])
        room = min([room, *(_distance(place, start, end) for at, place in enumerate(places) if at not in line)])
        if merit + room <= to_beat:
            break
    penalty = 10 if room < 0.07 else 0  # a point must never seem to lie on a line that misses it
    return merit + room - penalty


def _cross(first: complex, second: complex) -> float:
    return (first.conjugate() * second).imag


def _crossing(first: tuple[complex, complex], second: tuple[complex, complex]) -> complex:
    along, other = first[1] - first[0], second[1] - second[0]
    if abs(_cross(along, other)) < _NEAR:
        return complex(math.inf)
    return first[0] + along * _cross(second[0] - first[0], other) / _cross(along, other)


def _distance(place: complex, start: complex, end: complex) -> float:
    share = min(1.0, max(0.0, ((place - start) / (end - start)).real))
    return abs(start + share * (end - start) - place)


def _hull(places: list[complex]) -> list[complex]:
    """The corners of the convex hull, anticlockwise."""
    corners: list[complex] = []
    ordered = sorted(places, key=lambda place: (round(place.real, 6), place.imag))
    for half in (ordered, ordered[::-1]):
        chain: list[complex] = []
        for place in half:
            while len(chain) > 1 and _cross(chain[-1] - chain[-2], place - chain[-2]) < _NEAR:
                chain.pop()
            chain.append(place)
        corners += chain[:-1]
    return corners


def _arc(start: complex, middle: complex, end: complex) -> list[complex]:
    bisectors = [((a + b) / 2, (a + b) / 2 + (b - a) * 1j) for a, b in ((start, middle), (middle, end))]
    centre = _crossing(*bisectors)
    sweep = cmath.phase((end - centre) / (start - centre)) % math.tau
    if _cross(middle - start, end - middle) < 0:
        sweep -= math.tau
    return [centre + (start - centre) * cmath.rect(1, sweep * step / 40) for step in range(41)]


def _spline(places: Sequence[complex]) -> list[complex]:
    """Cubic pieces that leave each place in the mean direction of its two sides."""
    units = [(end - start) / abs(end - start) for start, end in pairwise(places)]
    inner = [(before + after) / (abs(before + after) or 1) for before, after in pairwise(units)]
    tangents = [units[0] ** 2 * inner[0].conjugate(), *inner, units[-1] ** 2 * inner[-1].conjugate()]
    path = []
    for (start, end), (leaving, arriving) in zip(pairwise(places), pairwise(tangents), strict=True):
        pull = abs(end - start) * 0.4
        for t in (step / 12 for step in range(12)):
            inside = (1 - t) * (start + pull * leaving) + t * (end - pull * arriving)
            path.append((1 - t) ** 3 * start + 3 * t * (1 - t) * inside + t**3 * end)
    return [*path, places[-1]]
