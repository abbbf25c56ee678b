"""The truth of a formula in one finite structure, by exhaustive search.

The things of a structure are numbered: first its points, then its lines. A set of things is the bits of an integer.
One argument of a formula may be `OPEN`, and the answer is then the set of values at which the formula holds. With no
open argument it is `ALL` or 0.
"""

from collections.abc import Iterator, Mapping, Sequence

from prover.base.budget import Budget
from prover.base.errors import Rejected
from prover.kernel.leaves.geometry.firstorder import Formula, Part, Shape
from prover.terms.nodes import Op, Term
from prover.terms.sorts import LINE, POINT
from prover.terms.statement import Structure
from prover.terms.walk import Recursion, unwound

OPEN = ALL = -1
Things = tuple[int, ...]
_CACHE_BYTES = 100_000_000


def members(things: int) -> Iterator[int]:
    while things:
        yield (things & -things).bit_length() - 1
        things &= things - 1


class Evaluator:
    """A symmetry that fixes the arguments of a quantifier maps its witnesses to witnesses: one of an orbit will do."""

    def __init__(self, structure: Structure, budget: Budget) -> None:
        self.structure, self.budget, self.steps = structure, budget, 0
        points, size = len(structure.points), len(structure.points) + len(structure.lines)
        self.domain = {POINT: (1 << points) - 1, LINE: (1 << size) - (1 << points)}
        self.incident = [0] * size
        for line, its_points in enumerate(structure.lines, points):
            budget.check()
            for point in its_points:
                self.incident[point] |= 1 << line
                self.incident[line] |= 1 << point
        self.symmetries: list[Sequence[int]] = []
        self._fixing = [0] * size  # the symmetries that fix each thing, as bits
        self._known: dict[tuple[Shape, Things], int] = {}
        self._room = _CACHE_BYTES // (300 + size // 8)
        self._parts: dict[Shape, tuple[list[Part], list[Part]]] = {}

    def add_symmetry(self, image: Sequence[int]) -> None:
        self.budget.check()
        lines, points = self.structure.lines, len(self.structure.points)
        if any(type(thing) is not int for thing in image) or sorted(image) != list(range(len(self.incident))):
            raise Rejected("structure: a symmetry must be a permutation of the points and lines")
        for line, its_points in enumerate(lines, points):
            if image[line] < points or {image[point] for point in its_points} != set(lines[image[line] - points]):
                raise Rejected("structure: a symmetry must map each line to a line, and its points with it")
        for thing, its_image in enumerate(image):
            if thing == its_image:
                self._fixing[thing] |= 1 << len(self.symmetries)
        self.symmetries.append(image)

    def orbit(self, thing: int, fixed: Things) -> int:
        """Where the symmetries that move none of `fixed` can take the thing."""
        usable = (1 << len(self.symmetries)) - 1
        for each in fixed:
            usable &= self._fixing[each]
        images = [self.symmetries[number] for number in members(usable)]
        found, reached = 1 << thing, [thing]
        for each in reached:
            self.budget.check(1 + len(images) / 20)
            for image in images:
                if not found >> image[each] & 1:
                    found |= 1 << image[each]
                    reached.append(image[each])
        return found

    def holds(self, formula: Formula, values: Mapping[Term, int]) -> bool:
        arguments = tuple(values[variable] for variable in formula.variables)
        whole = Part(formula.positive, formula.shape, tuple(range(len(arguments))))
        return bool(unwound(self._narrow(ALL, [whole], arguments)))

    def _narrow(self, things: int, parts: Sequence[Part], values: Things) -> Recursion[int]:
        """Those of the things at which all the parts hold."""
        self.budget.check()
        for positive, shape, places in parts:
            if not things:
                break
            self.steps += 1
            arguments = tuple([values[place] for place in places])
            if shape.op is Op.ON or shape.op is Op.EQ:
                low, high = sorted(arguments)
                related = 1 << high if shape.op is Op.EQ else self.incident[high]
                found: int | None = related if low == OPEN else ALL * (related >> low & 1)
            else:
                found = self._known.get((shape, arguments))
            if found is None:
                found = yield self._compound(shape, arguments)
                if len(self._known) > self._room:
                    self._known.clear()
                self._known[shape, arguments] = found
            things &= found if positive else ~found
        return things

    def _compound(self, shape: Shape, arguments: Things) -> Recursion[int]:
        if shape.op is Op.AND:
            shallow, deep = self._conjuncts(shape)
            return self._narrow(ALL, shallow + deep, arguments)
        return self._count_at_each(shape, arguments) if OPEN in arguments else self._count(shape, arguments)

    def _count(self, shape: Shape, arguments: Things) -> Recursion[int]:
        """Shallow conjuncts narrow the candidates all at once. The deep ones are tried on what is left."""
        shallow, deep = self._conjuncts(shape)
        candidates = yield from self._narrow(self.domain[shape.over], shallow, (*arguments, OPEN))
        missing = shape.least
        while deep and 0 < missing <= candidates.bit_count():
            thing = next(members(candidates))
            is_witness = yield from self._narrow(ALL, deep, (*arguments, thing))
            if is_witness and missing == 1:
                return ALL
            alike = candidates & self.orbit(thing, arguments) if candidates != 1 << thing else candidates
            candidates ^= alike
            missing -= alike.bit_count() if is_witness else 0
        return ALL if missing <= candidates.bit_count() else 0

    def _count_at_each(self, shape: Shape, arguments: Things) -> Recursion[int]:
        """Only a shallow shape has an open argument, so there is no quantifier in this body."""
        parts, place = self._conjuncts(shape)[0], arguments.index(OPEN)
        once = twice = 0
        if shape.least > 2:
            for thing in members(self.domain[shape.sorts[place]]):
                closed = (*arguments[:place], thing, *arguments[place + 1 :])
                once |= (yield from self._count(shape, closed)) & 1 << thing
            return once
        before = [part for part in parts if place not in part.places]
        after = [part for part in parts if place in part.places]
        for witness in members((yield from self._narrow(self.domain[shape.over], before, (*arguments, OPEN)))):
            served = yield from self._narrow(ALL, after, (*arguments, witness))
            once, twice = once | served, twice | once & served
        return once if shape.least == 1 else twice

    def _conjuncts(self, shape: Shape) -> tuple[list[Part], list[Part]]:
        """The conjuncts of a shape or of its body: those with no quantifier inside another, and the rest."""
        if shape not in self._parts:
            parts = list(shape.parts)
            if shape.op is Op.COUNT and parts[0].positive and parts[0].shape.op is Op.AND:
                outer = parts[0].places
                parts = [part._replace(places=tuple(outer[at] for at in part.places)) for part in parts[0].shape.parts]
            parts.sort(key=lambda part: part.shape.depth)
            shallow = [part for part in parts if part.shape.depth <= 1]
            self._parts[shape] = shallow, parts[len(shallow) :]
        return self._parts[shape]
