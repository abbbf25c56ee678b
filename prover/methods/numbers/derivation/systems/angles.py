"""Sines and cosines, written in terms of those of as few angles as can be, and their exact values."""

import math
from contextlib import suppress
from fractions import Fraction

from prover.algebra.normal_forms import atoms_in, solved_for, term
from prover.kernel.leaves.numbers.functions import FUNCTIONS
from prover.kernel.leaves.numbers.polynomials import Atom, Monomial, Poly
from prover.methods.numbers.derivation.proof import Proof, Stuck
from prover.methods.numbers.derivation.systems.exponentials import cancelled, rewrite_by, units_of
from prover.methods.numbers.derivation.systems.rounds import Round, by_clearing
from prover.terms.nodes import Op

sin, cos, PI = FUNCTIONS[Op.SIN], FUNCTIONS[Op.COS], FUNCTIONS[Op.PI]()
HALF_TURN = max(PI.terms)  # as a monomial

_HALF = Fraction(1, 2)
_HIGHEST_MULTIPLE, _FINEST_PART = 16, 30
_NAMES = {Op.SIN: "sine", Op.COS: "cosine"}
_KNOWN = {Fraction(1, 2): "quarter_turn", Fraction(1, 4): "eighth_of_a_turn", Fraction(1, 6): "twelfth_of_a_turn"}


def waves_in(p: Proof) -> list[Atom]:
    return [base for base in atoms_in(*p.goal.facts) if base.op in _NAMES]


def rewrite(p: Proof, this: Round) -> bool:
    """Take one step, if there is one."""
    waves = waves_in(p)
    units = units_of([cancelled(base.args[0]) for base in waves])
    for base in waves:
        with suppress(Stuck):
            if _expand(p, base, units, this):
                return True
    for angle in dict.fromkeys(base.args[0] for base in waves):
        if p.knows("pythagoras") and this.is_new("circle", angle):
            p.cite("pythagoras", x=angle)
            return True
    return False


def _expand(p: Proof, base: Atom, units: dict[Monomial, Fraction], this: Round) -> bool:
    z = base.args[0]
    if not (angle := cancelled(z)):
        return _by_a_value(p, base, "no_turn", x=z)
    monomial, c = max(angle.terms.items())
    if len(angle.terms) > 1 or angle != z:
        return _as_a_sum(p, base, term(monomial) * c, angle - term(monomial) * c)
    turns = angle.divided(dict(HALF_TURN)) if set(HALF_TURN) <= set(monomial) else None
    if turns is not None and turns.whole and p.knows("half_turns"):
        return _by_a_value(p, base, "half_turns", n=turns)
    if c < 0:
        sign = -1 if base.op is Op.SIN else 1
        return rewrite_by(p, base, FUNCTIONS[base.op](-z) * sign, f"{_NAMES[base.op]}_of_a_negative", x=-z)
    if monomial == HALF_TURN:
        return _part_of_a_turn(p, base, Fraction(c), units[monomial], this)
    return _as_a_multiple(p, base, term(monomial) * units[monomial], int(c / units[monomial]))


def _by_a_value(p: Proof, base: Atom, law: str, **values: Poly) -> bool:
    """The law gives the sine and the cosine of this angle."""
    p.cite(law, by=by_clearing, **values)
    angle = base.args[0]
    for wave in sin(angle).as_atom(), cos(angle).as_atom():
        found = next(found for fact in reversed(p.facts("=")) if (found := _given_by(fact.poly, wave)) is not None)
        p.rewrite(wave, found)
    return True


def _given_by(x: Poly, wave: Atom) -> Poly | None:
    found = solved_for(x, wave)
    return found[1] if found and not any(base.op in _NAMES for base in found[1].atoms) else None


def _as_a_sum(p: Proof, base: Atom, x: Poly, y: Poly) -> bool:
    value = sin(x) * cos(y) + cos(x) * sin(y) if base.op is Op.SIN else cos(x) * cos(y) - sin(x) * sin(y)
    return rewrite_by(p, base, value, f"{_NAMES[base.op]}_of_parts", x=x, y=y, z=base.args[0])


def _as_a_multiple(p: Proof, base: Atom, unit: Poly, times: int) -> bool:
    return 1 < times <= _HIGHEST_MULTIPLE and _as_a_sum(p, base, unit * (times // 2), unit * (times - times // 2))


def _part_of_a_turn(p: Proof, base: Atom, part: Fraction, unit: Fraction, this: Round) -> bool:
    """The angle is `part * pi`. Unless all such angles have known values, they are multiples of one, `unit * pi`."""
    if part > _HALF and p.knows("half_turns"):
        nearest = math.floor(part + _HALF)
        return _as_a_sum(p, base, PI * nearest, PI * (part - nearest))
    is_known = 12 % unit.denominator == 0 or unit.denominator > _FINEST_PART
    if part in _KNOWN and (is_known or part == _HALF):
        return _by_a_value(p, base, _KNOWN[part])
    if is_known:
        first = _HALF if part > _HALF / 2 else _HALF / 2 if part == Fraction(1, 12) else None
        return first is not None and _as_a_sum(p, base, PI * first, PI * (part - first))
    step, count = PI * Fraction(1, unit.denominator), unit.denominator // 2
    if this.is_new("parts", unit.denominator):
        # The angle beyond the last multiple of the step is at least a right angle, and so has another form.
        before = step * (count - (unit.denominator % 2 == 0))
        for law in "sine_of_parts", "cosine_of_parts":
            p.cite(law, x=before, y=step, z=before + step)
        return True
    return _as_a_multiple(p, base, step, int(part * unit.denominator))
