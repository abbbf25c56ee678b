"""Sums and products written with dots.

A reading is a general term and a range. It fits when it gives the terms on both sides of the dots, and exactly one
must fit. Exact values at several points suggest the readings, so `1` is the first term of `r^i`. Values can agree by
chance, as those of `x` and `abs(x)` do, so algebra must confirm what they suggest.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from random import Random
from typing import NamedTuple
from zlib import crc32

from prover.base.budget import SECOND, Budget
from prover.base.errors import BudgetSpent, GaveUp
from prover.kernel.arithmetic import Undefined, bits
from prover.kernel.evaluate import Value, World
from prover.syntax.printer import show
from prover.syntax.sameness import are_the_same, is_opaque
from prover.terms.nodes import BINDERS, Op, Term, joined, make, numeral, var, with_args
from prover.terms.sorts import NUMBER
from prover.terms.statement import Domain
from prover.terms.walk import fold, free_variables, fresh_name, names_in, substitute, subterms

_LAST_TERM_SIZE = 120  # operators and operands; it also bounds the depth of the walks below
_WORK = 20 * SECOND
_SAMPLES = 12
_PLAIN_STARTS = range(-4, 65)
_STEPS = var("steps from the first")  # any natural number; no text has such a name

Path = tuple[int, ...]
Equation = tuple[Term, Term]


class Written(NamedTuple):
    """The operands on each side of the dots."""

    before: Sequence[Term]
    after: Sequence[Term]
    op: Op  # ADD or MUL
    minus_before_dots: bool = False

    @property
    def free_letter(self) -> Term:
        taken = names_in(*self.before, *self.after)
        return var(next((name for name in "ikj" if name not in taken), fresh_name("i", taken)))

    @property
    def spell_out(self) -> str:
        return f"write the general term, as in `{'sum' if self.op is Op.ADD else 'prod'}(i^2, i=1..n)`"


class _Reading(NamedTuple):
    """`general` for each whole value of `variable` from `first` to `last`, going up (1) or down (-1)."""

    variable: Term
    general: Term
    first: Term
    last: Term
    direction: int = 1

    def at(self, index: Term) -> Term:
        return substitute(self.general, {self.variable: index})

    def substituted(self, values: Mapping[Term, Term]) -> "_Reading":
        variable, general, first, last = (substitute(part, values) for part in self[:4])
        return _Reading(variable, general, first, last, self.direction)

    def as_term(self, op: Op) -> Term:
        low, high = (self.first, self.last)[:: self.direction]
        return make(Op.SUM if op is Op.ADD else Op.PRODUCT, self.variable, low, high, self.general)

    def equations_with(self, other: "_Reading") -> list[Equation]:
        """They hold if both readings have the same terms, and as many."""

        def parts(reading: _Reading) -> Equation:
            direction = numeral(reading.direction)
            length = make(Op.MUL, direction, make(Op.ADD, reading.last, make(Op.NEG, reading.first)))
            return length, reading.at(make(Op.ADD, reading.first, make(Op.MUL, direction, _STEPS)))

        return list(zip(parts(self), parts(other), strict=True))


class Dotted(NamedTuple):
    """A reading that samples suggest, and the equations on which it rests."""

    written: Written
    reading: _Reading
    rivals: Sequence[_Reading]  # the other readings, which the samples could not tell from it

    @property
    def term(self) -> Term:
        return self.reading.as_term(self.written.op)

    def confirm(self, domains: Mapping[str, Domain], budget: Budget) -> None:
        """Raises ValueError(message, hint) unless algebra shows what the samples have suggested."""
        if (term := self._not_given(self.reading, domains, budget)) is not None:
            message = f"the general term `{show(self.reading.general)}` does not give `{show(term)}` exactly"
            raise ValueError(message, self.written.spell_out)
        for rival in self.rivals:
            if not _hold(self.reading.equations_with(rival), domains, budget):
                if self._not_given(rival, domains, budget) is None:
                    raise _two_readings(self.written, self.reading, rival)

    def _not_given(self, reading: _Reading, domains: Mapping[str, Domain], budget: Budget) -> Term | None:
        """The first written term that the reading cannot be shown to give."""
        before, after = self.written.before, self.written.after
        indices = [_plus(reading.first, reading.direction * place) for place in range(len(before))]
        indices += [_plus(reading.last, -reading.direction * place) for place in reversed(range(len(after)))]
        pairs = zip(indices, [*before, *after], strict=True)
        return next((term for index, term in pairs if not _hold([(reading.at(index), term)], domains, budget)), None)


class _NoReading(ValueError):
    pass


def read_dots(written: Written, values: Mapping[Term, Term], budget: Budget) -> Dotted:
    """`values` are those of the stand-ins for arguments and defined names. Raises ValueError(message, hint)."""
    before, after = ([substitute(term, values) for term in side] for side in (written.before, written.after))
    filled = written._replace(before=before, after=after)
    if not values:
        return _read(filled, budget)
    try:
        pattern = _read(written, budget)
    except _NoReading:  # as in `let d = 2; d + 4 + ... + 2n`
        return _read(filled, budget)
    renaming = {**values, written.free_letter: filled.free_letter}
    reading, *rivals = (each.substituted(renaming) for each in (pattern.reading, *pattern.rivals))
    # Stored certificates speak of the range as it is read with the values in, so that one stays where it says the same.
    with suppress(ValueError):
        if _hold((direct := _read(filled, budget).reading).equations_with(reading), {}, budget):
            reading = direct
    return Dotted(filled, reading, rivals)


def _read(written: Written, budget: Budget) -> Dotted:
    before, after, op, minus_before_dots = written
    spell_out = written.spell_out
    if not after:
        raise ValueError("the dots have no last term", f"sums and products are finite: end with a term, or {spell_out}")
    if len(before) < 2:
        raise ValueError("dots need two first terms or more", f"add the second term, or {spell_out}")
    if any(fold(term, lambda _, sizes: min(1 + sum(sizes), 10**6)) > _LAST_TERM_SIZE for term in [*before, *after]):
        raise ValueError(f"a term beside the dots is beyond the limit of {_LAST_TERM_SIZE} symbols", spell_out)
    if minus_before_dots and not any(map(_is_negative, before)):
        raise _NoReading("the dots are subtracted, but no term before them is", f"write `+ ...`, or {spell_out}")
    pattern = _Pattern(written, budget.share(work=_WORK))
    try:
        found = pattern.readings(alternate=op is Op.ADD)
        other = next((reading for reading in found[1:] if not pattern.agree(reading, found[0])), None)
    except BudgetSpent:
        budget.check()
        raise ValueError("the terms beside the dots take too long to compare", spell_out) from None
    if not found:
        brackets = "put brackets round the last term, or round all that the dots join; or " if len(after) > 1 else ""
        raise _NoReading("no general term fits the terms on both sides of the dots", brackets + spell_out)
    if other:
        raise _two_readings(written, found[0], other)
    return Dotted(written, found[0], found[1:])


def _two_readings(written: Written, *readings: _Reading) -> ValueError:
    first, second = (show(reading.as_term(written.op)) for reading in readings)
    return ValueError("the dots have two readings", f"write `{first}` or `{second}`, or give more first terms")


def _hold(equations: Sequence[Equation], domains: Mapping[str, Domain], budget: Budget) -> bool:
    return all(are_the_same(*sides, {**domains, _STEPS.data: "N"}, budget) for sides in equations)


class _Pattern:
    def __init__(self, written: Written, budget: Budget) -> None:
        self.before, self.after, self.index, self.budget = written.before, written.after, written.free_letter, budget
        self._computable: dict[Term, Term] = {}

    @cached_property
    def points(self) -> list[dict[Term, Value]]:
        """Each name runs through the same consecutive numbers, so through all small residues, in its own order."""
        names = free_variables(*map(self.computable, [*self.before, *self.after]))
        columns = {name: Random(place).sample(range(3, 3 + _SAMPLES), _SAMPLES) for place, name in enumerate(names)}
        return [{name: column[row] for name, column in columns.items()} for row in range(_SAMPLES if names else 1)]

    def readings(self, alternate: bool) -> list[_Reading]:
        found = [*self.running(1), *self.stepping()]
        # In `2^0 + 2^1 + ... + 2^n` the writer has shown which part runs, although 1, 2 also begin 1, 2, 3.
        found = [reading for reading in found if self.keeps_frame(reading)] or found
        found = found or list(self.running(-1))
        if not found and alternate:
            found = list(self.alternating())
        return found

    def running(self, direction: int) -> Iterator[_Reading]:
        """The readings whose index is a part of a term after the dots."""
        shifts = [_plus(part, shift) for part in _parts(self.before[0]) for shift in (0, 1, -1, 2)]
        for place in dict.fromkeys([len(self.after) - 1, 0]):
            for part, general in _templates(self.after[place], self.index):
                last = _plus(part, direction * (len(self.after) - 1 - place))
                if self.always(last, lambda value: type(value) is int):
                    starts = dict.fromkeys([*shifts, *self.plain_starts(general)])
                    readings = (_Reading(self.index, general, first, last, direction) for first in starts)
                    yield from filter(self.fits, readings)

    def plain_starts(self, general: Term) -> Iterator[Term]:
        """The small indices at which the general term may be the first one, though they are not written in it."""
        wanted = self.value(self.before[0], self.points[0])
        for start in _PLAIN_STARTS:
            value = self.value(general, self.points[0] | {self.index: start})
            if value == wanted:
                yield numeral(start)
            elif start > 0 and value is not None and bits(value) > 1000 + bits(wanted or 0):
                return

    def stepping(self) -> Iterator[_Reading]:
        """The reading with a constant step, if the last term is always a whole number of steps from the first."""
        first, last = self.before[0], self.after[-1]
        step = make(Op.ADD, self.before[1], make(Op.NEG, first))
        steps = make(Op.DIV, make(Op.ADD, last, make(Op.NEG, first)), step)
        if not self.always(steps, lambda value: type(value) is int):
            return
        step, count = self.shortened(step) or step, self.shortened(steps)
        # `r^n - 1` is a multiple of `r - 1` at whole points only, so a step with a name must divide visibly.
        if count is None and step.op is not Op.NUMERAL:
            return
        size = numeral(abs(step.data)) if step.op is Op.NUMERAL else step
        distance = self.index if size is numeral(1) else make(Op.MUL, size, self.index)
        general = make(Op.ADD, first, make(Op.NEG, distance) if size is not step else distance)
        count = count or make(Op.DIV, make(Op.ADD, last, make(Op.NEG, first)), step)
        yield from filter(self.fits, [_Reading(self.index, general, numeral(0), count)])

    def alternating(self) -> Iterator[_Reading]:
        """`1 - 1/2 + 1/3 - ... - 1/(2n)`: the written signs alternate, and the last is right for every length."""
        before, after = ([t.args[0] if t.op is Op.NEG else t for t in side] for side in (self.before, self.after))
        for reading in _Pattern(Written(before, after, Op.ADD), self.budget).readings(alternate=False):
            if reading.first.op is Op.NUMERAL:
                parity = (reading.first.data + (self.before[0].op is Op.NEG)) % 2
                sign = make(Op.POW, numeral(-1), _plus(self.index, parity))
                general = make(Op.MUL, sign, reading.general)
                if reading.general.op is Op.DIV and reading.general.args[0] is numeral(1):
                    general = make(Op.DIV, sign, reading.general.args[1])
                yield from filter(self.fits, [reading._replace(general=general)])

    def fits(self, reading: _Reading) -> bool:
        _, general, first, last, direction = reading
        wanted = [(first, direction * place, term) for place, term in enumerate(self.before)]
        wanted += [(last, -direction * place, term) for place, term in enumerate(reversed(self.after))]
        compared = set()
        for point in self.points:
            for place, (end, shift, term) in enumerate(wanted):
                index, value = self.value(end, point), self.value(term, point)
                if type(index) is int and value is None:
                    continue  # the written term is undefined here, or too large
                if type(index) is not int or self.value(general, point | {self.index: index + shift}) != value:
                    return False
                compared.add(place)
        return len(compared) == len(wanted) and self.has_room(reading, len(wanted))

    def has_room(self, reading: _Reading, shown: int) -> bool:
        """Whether the range is long enough for the written terms, or grows with one of its names."""
        point = self.points[0]
        length = self.length(reading, point)
        rising = free_variables(self.computable(reading.last if reading.direction > 0 else reading.first))
        return length >= shown or any(self.length(reading, point | {name: point[name] + 2}) > length for name in rising)

    def length(self, reading: _Reading, point: dict[Term, Value]) -> int:
        first, last = self.value(reading.first, point), self.value(reading.last, point)
        return 0 if first is None or last is None else int(reading.direction * (last - first) + 1)

    def agree(self, one: _Reading, other: _Reading) -> bool:
        """Whether two readings have the same terms, and as many."""
        for point in self.points:
            length = self.length(one, point)
            if length != self.length(other, point):
                return False
            for place in {*range(min(length, 8)), length // 2}:
                ends = [self.value(r.first, point) + r.direction * place for r in (one, other)]
                values = [
                    self.value(r.general, point | {self.index: i}) for r, i in zip((one, other), ends, strict=True)
                ]
                if values[0] != values[1]:
                    return False
        return True

    def keeps_frame(self, reading: _Reading) -> bool:
        """Whether the general term has the outer operator, and the fixed operands, that all the written terms share."""
        written = [*self.before, *self.after]
        if len({(term.op, term.data, len(term.args)) for term in [*written, reading.general]}) > 1:
            return False
        columns = zip(reading.general.args, *(term.args for term in written), strict=True)
        return all(len(set(operands)) > 1 or own is operands[0] for own, *operands in columns)

    def shortened(self, term: Term) -> Term | None:
        """The same value as a numeral, or as a part of the written terms plus a whole numeral."""
        for part in [numeral(0), *_parts(*self.after, *self.before[:2])]:
            gaps = {self.value(make(Op.ADD, term, make(Op.NEG, part)), point) for point in self.points}
            gap = gaps.pop()
            if not gaps and (type(gap) is int or (type(gap) is Fraction and part is numeral(0))):
                return _plus(part, gap)
        return None

    def always(self, term: Term, test: Callable[[Value], bool]) -> bool:
        values = [value for point in self.points if (value := self.value(term, point)) is not None]
        return bool(values) and all(map(test, values))

    def value(self, term: Term, point: dict[Term, Value]) -> Value:
        """None where the term is undefined or too large to be worth comparing."""
        try:
            value = World(point, self.budget).value(self.computable(term))
        except BudgetSpent:
            raise
        except (Undefined, GaveUp):
            return None
        return value if bits(value) < 200_000 else None

    def computable(self, term: Term) -> Term:
        if term not in self._computable:
            self._computable[term] = fold(term, _without_unknowns)
        return self._computable[term]


def _without_unknowns(term: Term, args: list[Term]) -> Term:
    """Stand an arbitrary polynomial in for a sequence, or for a set and its size, whose values are not known here."""
    if term.op is not Op.CALL and not is_opaque(term):
        return with_args(term, args)
    if term.op is Op.VAR:
        return var(term.data)
    seed = numeral(crc32(f"{term.op.value} {term.data}".encode()) % 1000)
    mixed = joined(Op.ADD, [seed, *(make(Op.MUL, numeral(2 * place + 3), arg) for place, arg in enumerate(args))])
    return make(Op.ADD, make(Op.MUL, mixed, mixed), mixed, seed)


def _templates(last: Term, index: Term) -> Iterator[tuple[Term, Term]]:
    """Each part of a term, with the term that has the index for all or some of the part's occurrences. Names first."""
    places: dict[Term, list[Path]] = {}

    def visit(term: Term, path: Path, bound: frozenset[Term]) -> None:
        if term.sort == NUMBER and bound.isdisjoint(free_variables(term)):
            places.setdefault(term, []).append(path)
        for position, arg in enumerate(term.args):
            in_scope = term.op in BINDERS and position in (0, len(term.args) - 1)
            visit(arg, (*path, position), bound | {term.args[0]} if in_scope else bound)

    def replaced(term: Term, path: Path) -> Term:
        if not path:
            return index
        return with_args(term, [replaced(a, path[1:]) if at == path[0] else a for at, a in enumerate(term.args)])

    visit(last, (), frozenset())
    for part in sorted(places, key=lambda part: part.op is not Op.VAR):
        paths = places[part]
        for size in range(len(paths), 0, -1) if len(paths) <= 5 else [len(paths)]:
            for chosen in combinations(paths, size):
                general = last
                for path in chosen:
                    general = replaced(general, path)
                yield part, general


def _parts(*terms: Term) -> list[Term]:
    free = set(free_variables(*terms))
    return [part for part in subterms(*terms) if part.sort == NUMBER and free.issuperset(free_variables(part))]


def _plus(term: Term, shift: int | Fraction) -> Term:
    if term.op is Op.NUMERAL:
        return numeral(term.data + shift)
    return make(Op.ADD, term, numeral(shift) if shift > 0 else make(Op.NEG, numeral(-shift))) if shift else term


def _is_negative(term: Term) -> bool:
    return any(part.op is Op.NEG or (part.op is Op.NUMERAL and part.data < 0) for part in subterms(term))
