"""A real solution takes each function for any number. This finds a law that it breaks, and adds it to the facts."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from itertools import combinations, permutations, product
from typing import NamedTuple

from prover.algebra.multivariate import value_of
from prover.algebra.normal_forms import atoms_in, term
from prover.kernel.leaves.numbers.formulas import between, literal
from prover.kernel.leaves.numbers.functions import substitute
from prover.kernel.leaves.numbers.polynomials import ONE, POSITIVE, ZERO, Atom, Poly
from prover.methods.numbers.derivation import constants
from prover.methods.numbers.derivation.proof import Proof, Stuck
from prover.methods.numbers.derivation.systems.angles import PI, cos, sin, waves_in
from prover.methods.numbers.derivation.systems.positivity import Solution
from prover.methods.numbers.derivation.systems.rounds import Round
from prover.terms.nodes import Op

_DIGITS = (3, 6, 12, 24)
_SLACK, _NOTHING = 1e-9, 1e-12
_MOST_TANGENTS, _MOST_TURNS = 6, 8


class _Point(NamedTuple):
    """An argument of a function, its value in the solution, and the value that the solution gives the function."""

    argument: Poly
    x: float
    y: float


class _Model:
    def __init__(self, solution: Solution) -> None:
        self._solution = solution

    def of(self, x: Poly) -> float:
        return float(value_of(x, {base: self._atom(base) for base in x.atoms}))

    def _atom(self, base: Atom) -> Fraction:
        if base in self._solution:
            return self._solution[base]
        if base.op is Op.DIV:
            return 1 / Fraction(self.of(base.args[0]) or 1)
        if (value := constants.value_of(Poly.of(base))) is not None:
            return constants.nearly(value)
        return Fraction(base.sign == POSITIVE)


def _constants_in(p: Proof) -> list[Atom]:
    atoms = dict.fromkeys(base for fact in p.facts("=", "!=", ">=", ">") for base in fact.poly.atoms)
    return [base for base in atoms if not base.free and not base.square]


def enclose_constants(p: Proof, this: Round) -> None:
    for base in _constants_in(p):
        if this.is_new("enclosed", base, _DIGITS[0]):
            p.succeeds(partial(constants.enclose, base=base, digits=_DIGITS[0]))


def by_a_broken_law(p: Proof, solution: Solution, this: Round) -> None:
    """The laws that speak of the facts' own terms come before those that need new numbers."""
    model = _Model(solution)
    for mend in _MENDS:
        try:
            for _ in mend(p, model, this):
                this.go_on(p)
        except OverflowError:
            continue


def _points(p: Proof, op: Op, model: _Model) -> list[_Point]:
    atoms = [base for base in atoms_in(*p.goal.facts) if base.op is op]
    points = [_Point(base.args[0], model.of(base.args[0]), model.of(Poly.of(base))) for base in atoms]
    if op is Op.LN:
        points = [point for point in points if p.can(literal(">", point.argument))]
    origin = _Point(ONE, 1, 0) if op is Op.LN else _Point(ZERO, 0, 1)
    return [origin, *points] if any(point.argument.free for point in points) else []


def _pairs(p: Proof, model: _Model) -> Iterator[tuple[Op, _Point, _Point]]:
    for op in Op.EXP, Op.LN:
        pairs = permutations(_points(p, op, model), 2)
        yield from ((op, a, b) for a, b in pairs if a.argument.free or b.argument.free)


def _by_order(p: Proof, model: _Model, this: Round) -> Iterator[None]:
    """Where the order of two arguments is known. The tangents imply this too, but less plainly."""
    for op, a, b in _pairs(p, model):
        if a.x >= b.x - _SLACK and (a.y < b.y - _SLACK or (a.x > b.x + _SLACK and a.y <= b.y + _NOTHING)):
            for relation, law in (">", f"{op.value}_keeps_greater"), (">=", f"{op.value}_keeps_at_least"):
                if p.knows(law) and p.can(literal(relation, a.argument - b.argument)):
                    if this.is_new(law, a.argument, b.argument):
                        p.cite(law, x=a.argument, y=b.argument)
                        yield
                    break


def _by_tangents(p: Proof, model: _Model, this: Round) -> Iterator[None]:
    if [None for op, a, b in _pairs(p, model) for _ in _tangent(p, op, a, b, this)]:
        yield


def _margin(op: Op, a: _Point, b: _Point) -> float:
    """By how much the curve at a lies on its side of the tangent at b."""
    return a.y - b.y * (1 + a.x - b.x) if op is Op.EXP else a.x - b.x - b.x * (a.y - b.y)


def _tangent(p: Proof, op: Op, a: _Point, b: _Point, this: Round) -> Iterator[None]:
    law = f"{op.value}_tangent"
    if _margin(op, a, b) < -_NOTHING and p.knows(law) and this.is_new(law, a.argument, b.argument):
        p.cite(law, x=a.argument, y=b.argument)
        yield


def _by_touching(p: Proof, model: _Model, this: Round) -> Iterator[None]:
    """A curve touches a tangent only once."""
    for op, a, b in _pairs(p, model):
        law = f"{op.value}_off_tangent"
        if _margin(op, a, b) <= _NOTHING and abs(a.x - b.x) > _SLACK and p.knows(law):
            if this.is_new(law, a.argument, b.argument):
                this.assume(p, literal("!=", a.argument - b.argument))
                p.cite(law, x=a.argument, y=b.argument)
                yield


def _by_new_tangents(p: Proof, model: _Model, this: Round) -> Iterator[None]:
    """At a simple number near the solution. Each tangent bounds the function from both sides."""
    for op, function in (Op.EXP, math.exp), (Op.LN, math.log):
        for a in _points(p, op, model):
            for near in _near(p, a.argument, model) if a.argument.free else ():
                if (x := _Model({}).of(near)) > 0 or op is Op.EXP:
                    b = _Point(near, x, function(x))
                    for pair in (a, b), (b, a):
                        for _ in _tangent(p, op, *pair, this):
                            if not any(this.is_new("tangent number", count) for count in range(_MOST_TANGENTS)):
                                raise Stuck
                            yield


def _near(p: Proof, x: Poly, model: _Model) -> Iterator[Poly]:
    """A power of e that the facts have; x at the nearest whole values of its variables; and then finer fractions."""
    for base in _constants_in(p):
        if base.op is Op.EXP and x.atoms == tuple(x.free):
            yield Poly.of(base)
    yield substitute(x, {name: Poly.of(round(model.of(Poly.of(name)))) for name in x.free})
    yield from (Poly.of(Fraction(model.of(x)).limit_denominator(denominator)) for denominator in (1, 2, 8))


def _by_a_cubic(p: Proof, model: _Model, this: Round) -> Iterator[None]:
    """Taylor's polynomial lies below `exp`."""
    for point, sign in product(_points(p, Op.EXP, model), (1, -1)):
        x, y, argument = point.x * sign, point.y**sign, point.argument * sign
        if y < 1 + x + x**2 / 2 + x**3 / 6 - _SLACK and p.knows("exp_above_a_cubic"):
            if p.can(literal(">=", argument)) and this.is_new("cubic", argument):
                p.cite("exp_above_a_cubic", x=argument)
                yield


def _by_powers(p: Proof, model: _Model, this: Round) -> Iterator[None]:
    """Bernoulli's inequality. After that, whole powers are written by `exp` too."""
    powers = [base for base in atoms_in(*p.goal.facts) if base.op is Op.POW and base.args[1].whole and not base.square]
    for base in powers:
        x, n = base.args
        if model.of(Poly.of(base)) < 1 + model.of(n * (x - 1)) - _SLACK and this.is_new("Bernoulli", base):
            if p.succeeds(partial(Proof.cite, law="bernoulli", x=x, n=n)):
                yield
    if any(base.args[0].atoms for base in powers) and this.is_new("all powers"):
        yield


def _by_arcs(p: Proof, model: _Model, this: Round, are_bounded: bool) -> Iterator[None]:
    """Between two neighbouring multiples of pi, a sine has one sign."""
    angles = list(dict.fromkeys(base.args[0] for base in waves_in(p) if base.free))
    phases = {angle: math.atan2(model.of(sin(angle)), model.of(cos(angle))) for angle in angles}
    for x in _compared_angles(p, angles):
        if are_bounded and not p.can(between(PI * -_MOST_TURNS, x, PI * _MOST_TURNS)):
            continue
        phase = _phase(x, phases)
        turns = model.of(x) / model.of(PI)
        n = math.floor(turns + _SLACK)
        if abs(n) > _MOST_TURNS or not p.knows("sign_of_a_sine"):
            continue
        if abs(turns - n) <= _SLACK:
            if math.cos(phase - n * math.pi) < 1 - _SLACK and this.is_new("on a multiple", x, n):
                this.split(p, literal("=", x - PI * n))
        elif math.sin(phase - n * math.pi) <= _SLACK and this.is_new(
            "arc", x, n, literal(">", x - PI * n) in p.goal.facts, literal(">", PI * (n + 1) - x) in p.goal.facts
        ):
            this.assume_positive(p, x - PI * n)
            this.assume_positive(p, PI * (n + 1) - x)
            p.cite("sign_of_a_sine", x=x, n=Poly.of(n))
            yield


def _compared_angles(p: Proof, angles: list[Poly]) -> list[Poly]:
    """The facts that compare sums of the angles with constants, as whole combinations; and then those angles."""
    units = {max(angle.terms): angle.leading for angle in angles if len(angle.terms) == 1}
    found = []
    for fact in p.facts("!=", ">=", ">"):
        varying = {monomial: c for monomial, c in fact.poly.terms.items() if term(monomial).free}
        if varying and varying.keys() <= units.keys():
            found.append(fact.poly * (1 / Poly({m: Fraction(c) / units[m] for m, c in varying.items()}).content))
    bare = {base for fact in p.facts("=", "!=", ">=", ">") for base in fact.poly.atoms}
    return [*found, *(angle for angle in angles if angle.free & bare)]


def _phase(x: Poly, phases: dict[Poly, float]) -> float:
    """The angle that the solution's sines and cosines give to a combination."""
    phase = 0.0
    for angle, value in phases.items():
        times = x.terms.get(max(angle.terms), 0) / Fraction(angle.leading)
        phase, x = phase + times * value, x - angle * times
    return phase + _Model({}).of(x)


def _by_sizes(p: Proof, model: _Model, this: Round, needs_no_cases: bool) -> Iterator[None]:
    """Sines and cosines beside their own angles."""
    bare = {base for fact in p.facts("=", "!=", ">=", ">") for base in fact.poly.atoms}
    angles = [x for x in dict.fromkeys(base.args[0] for base in waves_in(p)) if x.free & bare]
    for angle in angles:
        t, s, c = model.of(angle), model.of(sin(angle)), model.of(cos(angle))
        sign = 1 if t > 0 else -1
        x, t, s = angle * sign, t * sign, s * sign
        is_small = t < model.of(PI) / 2 and not 0 < t * c + _SLACK < s < t - _SLACK
        # A wrong sign waits for `_by_arcs`: its fact is linear, while a cubic strains the numerical search for squares.
        is_too_low = s < t - t**3 / 6 - _NOTHING and (s > 0 or not needs_no_cases)
        laws = [
            ("sine_below_its_angle", abs(s) > t - _SLACK, [x]),
            ("small_angles", is_small, [x, PI * Fraction(1, 2) - x]),
            ("sine_above_a_cubic", is_too_low, [x]),
        ]
        for law, is_broken, positive in laws:
            if is_broken and t > _SLACK and p.knows(law):
                known = [p.can(literal(">", y)) for y in positive]
                if (all(known) or not needs_no_cases) and this.is_new(law, x, *known):
                    for y in positive:
                        this.assume_positive(p, y)
                    p.cite(law, x=x)
                    yield


def _by_chords(p: Proof, model: _Model, this: Round) -> Iterator[None]:
    """Where a fact has angles beside their sines or cosines: a chord of the circle is no longer than its arc."""
    waves = waves_in(p)
    facts = [fact.poly.atoms for fact in p.facts("=", "!=", ">=", ">") if set(fact.poly.atoms) & set(waves)]
    angles = dict.fromkeys(base.args[0] for base in waves if any(base.free & set(atoms) for atoms in facts))
    for x, y in combinations([*angles, ZERO], 2):
        chord = model.of(sin(x) - sin(y)) ** 2 + model.of(cos(x) - cos(y)) ** 2
        if chord > model.of(x - y) ** 2 + _NOTHING and p.knows("chord") and this.is_new("chord", x, y):
            p.cite("chord", x=x, y=y)
            yield


def _by_digits(p: Proof, model: _Model, this: Round) -> Iterator[None]:
    """Narrower bounds on all the constants."""
    for digits in _DIGITS[1:]:
        if finer := [base for base in _constants_in(p) if this.is_new("enclosed", base, digits)]:
            for base in finer:
                p.succeeds(partial(constants.enclose, base=base, digits=digits))
            yield


_MENDS: tuple[Callable[[Proof, _Model, Round], Iterator[None]], ...] = (
    _by_order,
    _by_tangents,
    _by_a_cubic,
    _by_powers,
    partial(_by_sizes, needs_no_cases=True),
    _by_chords,
    partial(_by_arcs, are_bounded=True),
    partial(_by_sizes, needs_no_cases=False),
    _by_touching,
    _by_new_tangents,
    partial(_by_arcs, are_bounded=False),
    _by_digits,
)
