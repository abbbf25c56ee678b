"""Decides identities between sequences with constant coefficients, in any number of variables.

Sums, products, partial sums and convolutions of such sequences, at linear indices, have constant coefficients too
(Zeilberger, The C-finite ansatz, 2013). So the difference of the sides obeys a recurrence in each variable. Linear
algebra finds it, the definitions prove it, and induction leaves a few base cases, which have one variable less.
"""

import math
from collections.abc import Iterator
from functools import partial

from prover.algebra.normal_forms import atoms_in, dependency, is_linear
from prover.kernel.leaves.numbers.formulas import (
    FALSE,
    TRUE,
    Literal,
    at_least,
    both,
    for_all,
    free_in,
    literal,
)
from prover.kernel.leaves.numbers.functions import at, inverse
from prover.kernel.leaves.numbers.polynomials import ONE, ZERO, Atom, Number, Poly, total
from prover.methods.numbers.derivation import cases
from prover.methods.numbers.derivation.alignment import align_by, ranges
from prover.methods.numbers.derivation.induction import Plan, counters, follow
from prover.methods.numbers.derivation.lowering import Lowering, from_zero, linear_rule
from prover.methods.numbers.derivation.proof import Proof, Stuck, lemma_without, without
from prover.terms.nodes import Op

_HIGHEST_ORDER = 200
_MOST_CASES = 64
_INDICES = {Op.CALL: slice(0, 1), Op.FIB: slice(0, 1), Op.POW: slice(1, 2), Op.SUM: slice(1, 3)}


class _Hopeless(Stuck):
    """A base case is false, or the weights need the child process, as a later method has. Nothing else would do."""


def is_recurrent_identity(p: Proof) -> bool:
    """Is the claim an equation about sequences, of the class that `decide_identity` decides?"""
    claim = p.goal.claim
    if not (isinstance(claim, Literal) and claim.relation == "="):
        return False
    if not any(base.op in (Op.CALL, Op.FIB) and base.args[0].atoms for base in atoms_in(claim, bodies=True)):
        return False
    names = _index_names(claim.poly)
    parts = [base.args[0] if base.op is Op.DIV else Poly.of(base) for base in claim.poly.atoms]
    return bool(names) and p.succeeds(lambda _: [list(_slopes(p, x, name)) for x in parts for name in names])


def decide_identity(p: Proof) -> None:
    """Meet the goal, or be stuck if it is false. If it is beyond a limit, or may need its facts, nothing changes."""
    failures = []

    def tactic(q: Proof) -> None:
        try:
            _prove(q)
        except _Hopeless as failure:
            failures.append(failure)

    p.attempt(tactic, 0.9)
    if failures and not free_in(*p.goal.facts):
        raise Stuck


def _prove(p: Proof) -> None:
    cases.tidy(p)
    align_by(p, [ranges])
    if p.goal.claim == FALSE and not p.seems(FALSE):
        raise _Hopeless
    names = _index_names(p.claim.poly)
    for base in p.claim.poly.atoms:
        if base.op is Op.DIV and base.free & names:
            p.apply("clear", p.claim, Poly.of(base), ONE, by=lemma_without())
    _split_the_domain(p, names)
    p.forget([fact for fact in p.goal.facts if free_in(fact) & names])
    if not names:
        _by_values(p, [p.claim.poly])
        raise Stuck
    # If n is written as r + t, a step in t reads as a step in n, but one in r moves both.
    given = {name.as_atom() for name in p.goal.translation.names.values()}
    name = min((name for name in [*counters(p), *sorted(names)] if name in names), key=given.__contains__)
    _by_recurrence(p, name, is_last=len(names) == 1)


def _index_names(x: Poly) -> frozenset[Atom]:
    indices = [index for base in atoms_in(x, bodies=True) for index in base.args[_INDICES.get(base.op, slice(0))]]
    return x.free & frozenset[Atom]().union(*(index.free for index in indices))


def _slope(index: Poly, name: Atom) -> Number:
    if not (is_linear(index) and index.whole):
        raise Stuck
    return index.powers_of(name).get(1, ZERO).constant


def _slopes(p: Proof, x: Poly, name: Atom) -> Iterator[Number]:
    """How fast the indices move with the variable. It is stuck unless x has constant coefficients in it."""
    for base in x.atoms:
        if name not in base.free or base == name:
            continue
        if base.op is Op.SUM:
            yield from _slopes_of_a_sum(p, base, name)
            continue
        if base.op not in _INDICES or sum(name in arg.free for arg in base.args) > 1:
            raise Stuck
        (index,) = base.args[_INDICES[base.op]]
        if not (slope := _slope(index, name)):
            raise Stuck
        if not (base.is_exponential or base.square):
            yield slope
        if base.op is Op.CALL:
            sequence = p.goal.translation.sequences[base.data.name]
            if (rule := linear_rule(sequence)) is None:
                raise Stuck
            yield from _slopes(p, rule.rest, sequence.step.as_atom())


def _slopes_of_a_sum(p: Proof, base: Atom, name: Atom) -> Iterator[Number]:
    k, low, high, body = base.args
    slope = _slope(high, name) - _slope(low, name)
    if low.atoms:
        yield from _slopes(p, from_zero(base), name)
    else:
        yield from (slope, *_slopes(p, body, name), *_slopes(p, at(body, k, high), name))


def _split_the_domain(p: Proof, names: frozenset[Atom]) -> None:
    """Go into cases until the variables are natural numbers that no linear bound ties together.

    This is Elliott's reduction (On linear homogeneous Diophantine equations, 1903): of two variables that pull a bound
    in opposite directions, one is the other plus a new variable. The ends of a sum are such a bound too.
    """
    questions = [at_least(Poly.of(name)) for name in sorted(names) if not name.sign]
    bounds = [fact.poly for fact in p.facts(">=")]
    for base in atoms_in(p.claim):
        if base.op is Op.SUM and (base.args[1].atoms or not (base.args[2] - base.args[2].constant).sign):
            bounds.append(base.args[2] - base.args[1] + 1)
    for bound in (x for x in bounds if is_linear(x) and x.free & names and x.whole and not x.sign):
        slopes = {name: _slope(bound, name) for name in bound.atoms}
        falling, *_, rising = sorted([*slopes] * 2, key=slopes.__getitem__)
        if slopes[falling] < 0 < slopes[rising]:
            questions.append(at_least(Poly.of(rising), Poly.of(falling)))
        elif not questions and rising.sign and (slopes[rising] > 0 or at_least(bound) not in p.goal.facts):
            if 0 < (count := math.floor(-bound.constant / slopes[rising]) + 1) <= _MOST_CASES:
                cases.split_off(p, rising, count, _prove)
                _prove(p)
    if questions:
        cases.on_both_sides(p, questions[0], _prove)


def _by_recurrence(p: Proof, name: Atom, is_last: bool) -> None:
    x, n = p.claim.poly, Poly.of(name)
    if not name.sign or min(_slopes(p, x, name), default=0) < 0:
        raise Stuck
    lowering = Lowering(p)
    weights = _recurrence(p, lowering, name)
    order = len(weights) - 1
    if not order:
        lowering.prove(p, x)
        raise Stuck
    first = [at(x, n, Poly.of(value)) for value in range(order)]
    known = [literal("=", case) for case in first]
    if is_last:  # all at once, so that each term of a sequence is computed once
        p.have(both(*known), by=partial(_by_values, sides=first), heading="first")
    for case in known:
        p.have(case, by=without([fact for fact in known if fact != case], _prove), heading="first")
    combination = total(weight * at(x, n, n + shift) for shift, weight in enumerate(weights))
    recurrence = for_all([n], TRUE, literal("=", combination))

    def by_definitions(q: Proof) -> None:
        q.forget(known)
        q.apply("fix", n)
        lowering.prove(q, combination)

    def step(q: Proof, t: Poly) -> None:
        if recurrence != TRUE:
            q.apply("instance", q.general_facts[place], t)  # its variable may have been renamed
        used = [at(x, n, t + shift) if weight else ZERO for shift, weight in enumerate(weights[:-1])]
        earlier = [[("any", -weight), ("=", case)] for weight, case in zip(weights, used, strict=False)]
        latest = t + order - 1
        shown = [("any", latest), ("any", at(x, n, latest)), ("=", ZERO)]  # this adds 0, and is for an explanation
        heading = ["constant coefficients", is_last]
        q.apply("combine", [("=", at(combination, n, t))], *earlier, shown, heading=heading)
        raise Stuck

    place = len(p.general_facts)
    p.have(recurrence, by=by_definitions)
    distances = [order - shift for shift, weight in enumerate(weights[:-1]) if weight]
    follow(p, name, Plan(order, distances[::-1], step))


def _by_values(p: Proof, sides: list[Poly]) -> None:
    Lowering(p).prove(p, *sides)
    if not p.seems(p.goal.claim):
        raise _Hopeless
    p.search.direct(p)


def _recurrence(p: Proof, lowering: Lowering, name: Atom) -> list[Poly]:
    """Weights, of which the last is 1, under which the claim's shifts by 0, 1, 2, ... add up to 0."""
    x, n = p.claim.poly, Poly.of(name)
    shifts: list[Poly] = []

    def is_main(base: Atom) -> bool:
        return base not in lowering.parameters or bool(base.square)

    while len(shifts) <= _HIGHEST_ORDER:
        for _ in range(1 + len(shifts) // 4):
            shifts.append(lowering.lowered(at(x, n, n + len(shifts))))
        if not p.search.sympy and not all(map(is_main, lowering.parameters)):
            raise _Hopeless
        if weights := dependency(shifts, is_main):
            while not weights[-1]:
                weights.pop()
            if weights[-1].atoms:
                break
            return [weight * inverse(weights[-1]) for weight in weights]
    raise Stuck
