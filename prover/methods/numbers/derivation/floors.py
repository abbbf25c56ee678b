"""Floors of quotients and of square roots, which stay the same for a while and then step up by 1."""

from functools import partial
from itertools import permutations
from typing import NamedTuple

from prover.algebra.normal_forms import atoms_in, is_polynomial
from prover.kernel.leaves.numbers.formulas import at_least, equal, literal
from prover.kernel.leaves.numbers.functions import at, floor, substitute
from prover.kernel.leaves.numbers.polynomials import ONE, ZERO, Atom, Poly
from prover.methods.numbers.derivation.alignment import split_range
from prover.methods.numbers.derivation.divisibility import fraction_in
from prover.methods.numbers.derivation.margins import Sum
from prover.methods.numbers.derivation.proof import Proof, Stuck, Tactic, in_turn
from prover.methods.numbers.derivation.refutation import by_bounds
from prover.methods.numbers.derivation.signs import clear_denominators, easy
from prover.terms.nodes import Op


class _Stairs(NamedTuple):
    """The floor of x, which is `above/divisor`, or without a divisor the root of `above`."""

    x: Poly
    above: Poly
    divisor: Poly | None

    def edge(self, height: Poly) -> Poly:
        """A polynomial with the sign of `x - height`."""
        return self.above - height * (height if self.divisor is None else self.divisor)


def _stairs(p: Proof, x: Poly) -> _Stairs | None:
    if x.atoms and x.atoms[0].op is Op.SQRT and x == Poly.of(x.atoms[0]):
        above = x.atoms[0].args[0]
        return _Stairs(x, above, None) if above.whole and above.sign else None
    above, divisor = fraction_in(x)
    is_plain = is_polynomial(above) and divisor.whole and divisor.atoms
    return _Stairs(x, above, divisor) if is_plain and p.can(literal(">", divisor)) else None


def _bracket(p: Proof, stairs: _Stairs) -> None:
    """Add that the floor lies between its two edges."""
    x, height = stairs.x, floor(stairs.x)
    p.use("floor", x)
    if stairs.divisor is None:
        zero, factors = x * x - stairs.above, (x + height, x + height + 1)
        p.use("root", stairs.above)
    else:
        zero, factors = x * stairs.divisor - stairs.above, (stairs.divisor, stairs.divisor)
        p.have(literal("=", zero), by=clear_denominators)
    p.apply("combine", [(">=", x - height), (">=", factors[0])], [("=", -zero)])
    p.apply("combine", [(">", height + 1 - x), (">", factors[1])], [("=", zero)])


def _is_at(p: Proof, stairs: _Stairs, height: Poly) -> None:
    """Prove that the floor is this height, from facts that put it between the edges."""
    x = stairs.x
    if stairs.divisor is None:
        p.use("root", stairs.above)
        p.use("compare squares >=", x, height)
        p.use("compare squares >", height + 1, x)
    else:
        for bound in at_least(x, height), literal(">", height + 1 - x):
            p.have(bound, by=in_turn(clear_denominators, easy))
    by_bounds(p)


def by_the_next_step(p: Proof, by: Tactic) -> None:
    """Of the floors at two neighbouring numbers, the second is the first, unless it has just reached an edge."""
    found = [_stairs(p, base.args[0]) for base in atoms_in(p.goal.claim) if base.op is Op.FLOOR]
    for now, then in permutations(filter(None, found), 2):
        if now.divisor == then.divisor and then.above - now.above == ONE:
            _bracket(p, now)
            height = floor(now.x)
            settle = partial(_at_height, stairs=then, before=height, by=by)
            p.apply("cases", at_least(then.edge(height + 1)), by=partial(settle, height=height + 1), heading="step")
            settle(p, height=height)
            break
    raise Stuck


def _at_height(p: Proof, stairs: _Stairs, before: Poly, height: Poly, by: Tactic) -> None:
    p.rewrite(floor(stairs.x).as_atom(), height, by=partial(_is_at, stairs=stairs, height=height))
    p.reparametrize(before.as_atom(), "N" if before.sign else "Z", ZERO)
    p.forget([fact for fact in p.facts("=", ">=", ">") if not is_polynomial(fact.poly)])
    by(p)


def by_two_heights(p: Proof, by: Tactic) -> None:
    """A floor that takes one step in the range of a sum, as in Hermite's identity: cut the range there."""
    for base in (base for base in p.claim.poly.atoms if base.op is Op.SUM):
        k, low, high, body = base.args
        for inner in (inner for inner in body.atoms if inner.op is Op.FLOOR and k.free <= inner.free):
            stairs = _stairs(p, inner.args[0])
            if stairs is None or stairs.divisor is None or k.free <= stairs.divisor.free:
                continue
            if (step := at(stairs.above, k, k + 1) - stairs.above) not in (ONE, -ONE):
                continue
            first = _Stairs(at(stairs.x, k, low), at(stairs.above, k, low), stairs.divisor)
            height = floor(first.x)
            edge = first.edge(height + 1) if step == ONE else first.edge(height)
            corner = low - floor(edge) - 1 if step == ONE else low + floor(edge)
            _bracket(p, first)
            p.use("floor", edge)
            if split_range(p, base, corner):
                for ends, level in ((low, corner), height), ((corner + 1, high), height + step):
                    _level_off(p, Sum(k, *ends, body), inner, level)
                by(p)
            raise Stuck
    raise Stuck


def _level_off(p: Proof, one: Sum, inner: Atom, height: Poly) -> None:
    """All through this sum, the floor has this height."""
    level = one._replace(f=substitute(one.f, {inner: height}))

    def pointwise(q: Proof) -> None:
        q.apply("fix", index := q.new_variable("Z"))
        x = at(inner.args[0], one.k, index)
        if stairs := _stairs(q, x):
            q.have(equal(floor(x), height), by=partial(_is_at, stairs=stairs, height=height))
            base = next(base for base in floor(x).atoms if index.free <= base.free and base.op is Op.FLOOR)
            q.rewrite(base, height - floor(x) + Poly.of(base))

    p.use("sum =", one.k, one.f - level.f, one.low, one.high, by=pointwise)
    for base in (base for base in one.value.atoms if base.op is Op.SUM):
        p.rewrite(base, level.value - one.value + Poly.of(base), heading="level")
