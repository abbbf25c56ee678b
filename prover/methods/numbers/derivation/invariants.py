"""Bounds that the first terms of a sequence suggest. Once proved, they give the step of an induction what it lacks."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import pairwise

from prover.algebra.normal_forms import coefficients
from prover.algebra.univariate import rational_roots
from prover.base.budget import SECOND, current_budget
from prover.kernel.leaves.numbers.formulas import TRUE, Formula, at_least, both, for_all, literal, operands
from prover.kernel.leaves.numbers.functions import member, substitute, variable
from prover.kernel.leaves.numbers.polynomials import Number, Poly
from prover.kernel.leaves.numbers.translation import Sequence
from prover.methods.numbers.derivation.divisibility import fraction_in
from prover.methods.numbers.derivation.induction import Plan, follow
from prover.methods.numbers.derivation.proof import Proof, Stuck
from prover.methods.numbers.derivation.sequences import calls_in, order_of
from prover.methods.numbers.derivation.values import TooLarge

_SAMPLES = 10
_SIMPLE_DENOMINATOR = 12
_WORK = SECOND / 5  # on each conjecture
_STEP = variable("~step", "N")


def add_invariants(p: Proof) -> None:
    """Raises `Stuck` if none is proved."""
    before = p.goal.facts
    for sequence in p.goal.translation.sequences.values() if not p.goal.translation.parameters else ():
        if order := order_of(sequence):
            for candidates in _conjectures(p, sequence, order):
                any(p.succeeds(partial(_establish, bound=bound, order=order)) for bound in candidates)
    if p.goal.facts == before:
        raise Stuck


def _establish(p: Proof, bound: Formula, order: int) -> None:
    def by_induction(q: Proof) -> None:
        q.apply("fix", name := q.new_variable("N"))
        for count in dict.fromkeys([1, order]):
            q.attempt(partial(follow, name=name.as_atom(), plan=Plan(count, list(range(1, count + 1)))), 0.5)

    if any(bound in operands("and", fact.body) for fact in p.general_facts):
        return
    p.have(for_all([_STEP], TRUE, bound), by=lambda q: q.attempt(by_induction, 0.25, _WORK), heading="invariant")


def _conjectures(p: Proof, sequence: Sequence, order: int) -> Iterator[list[Formula]]:
    """Lists of bounds, the strongest first, of which one is enough."""
    least = min(sequence.first)
    now, then = (member(sequence.signature, _STEP + least + shift) for shift in (0, 1))
    values: list[Number] = []
    try:
        while len(values) < _SAMPLES:
            values.append(p.search.values.of(now, {_STEP.as_atom(): len(values)}))
    except TooLarge:
        if len(values) < 2 * order + 2:
            return
    marks = {0, *_fixed_points(sequence), *values[:3], math.floor(min(values)), math.ceil(max(values))}
    simple = sorted(mark for mark in marks if mark.denominator <= _SIMPLE_DENOMINATOR)
    below = [at_least(now, Poly.of(mark)) for mark in reversed(simple) if mark <= min(values)][:2]
    above = [at_least(Poly.of(mark), now) for mark in simple if mark >= max(values)][:2]
    if max(values) - min(values) > 4 * (max(values[:3]) - min(values[:3])):  # it seems to grow without end
        below, above = (below, []) if values[-1] > values[0] else ([], above)
    if order > 1 and min(values[1:]) > 0 <= values[0]:
        ratio = min(Fraction(b) / a for a, b in pairwise(values) if a)
        growth = [at_least(then, now * times) for times in dict.fromkeys([math.floor(ratio), 1]) if 1 <= times <= ratio]
        yield [both(at_least(now, Poly.of(values[0])), faster) for faster in growth]
    if min(values) > 0:
        below.append(literal(">", now))
    yield [bound for bound in (*(both(low, high) for low in below for high in above[:1]), *below) if bound != TRUE]
    yield above


def _fixed_points(sequence: Sequence) -> list[Fraction]:
    """The rational values that the rule would keep for ever."""
    x = variable("~limit", "R")
    calls = calls_in(sequence.rule, sequence.signature.name)
    change = fraction_in(substitute(sequence.rule, dict.fromkeys(calls, x)) - x)[0]
    return rational_roots(coefficients(change), current_budget())[0] if change.atoms == x.atoms else []
