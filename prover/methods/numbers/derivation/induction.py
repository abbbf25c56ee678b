"""Induction: which variable, how many base cases, and which earlier cases the step may use."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple

from prover.algebra.normal_forms import RANGES, atoms_in
from prover.kernel.leaves.numbers.formulas import (
    Formula,
    Literal,
    at_least,
    both,
    for_all,
    free_in,
    whole,
)
from prover.kernel.leaves.numbers.functions import at, fresh, inverse, power, substitute
from prover.kernel.leaves.numbers.polynomials import Atom, Poly
from prover.kernel.leaves.numbers.rules import is_general
from prover.methods.numbers.derivation import sequences
from prover.methods.numbers.derivation.alignment import align, substitute_known
from prover.methods.numbers.derivation.cases import split_off
from prover.methods.numbers.derivation.divisibility import as_multiple
from prover.methods.numbers.derivation.proof import Proof, Stuck, lemma_without
from prover.methods.numbers.derivation.refutation import refute
from prover.methods.numbers.derivation.values import TooLarge
from prover.methods.numbers.derivation.words import is_of_words
from prover.methods.numbers.patterns import shortest_pattern
from prover.terms.nodes import Op

_SHORT_PERIOD, _LONGEST_PERIOD = 18, 150
_LONGEST_LEAD_IN = 12


class Plan(NamedTuple):
    """The step proves the case `t + bases` from the cases that lie these distances below it, or from all if none."""

    bases: int
    distances: list[int]
    step: Callable[[Proof, Poly], object] | None = None  # gets t
    periodic: tuple[Poly, ...] = ()  # these change by whole numbers over the one distance, which is proved first
    others: tuple[Atom, ...] = ()  # the hypothesis is for all their values. The step finds their new names watched


def induct(p: Proof) -> None:
    for name in counters(p)[:3]:
        for plan in _plans(p, name):
            p.attempt(partial(follow, name=name, plan=plan), 0.7)
    p.attempt(_with_a_margin, 0.7)
    raise Stuck


def counters(p: Proof) -> list[Atom]:
    """The natural variables that count something, those at the upper end of a range first."""
    places: list[tuple[int, Poly]] = []
    for base in atoms_in(p.goal.claim, *p.goal.facts):
        if base.op in RANGES:
            places += [(0, base.args[2]), (2, base.args[1]), (3, Poly.of(base))]
        elif base.op in (Op.CALL, Op.FIB, Op.FACTORIAL, Op.BINOMIAL):
            places.append((1, base.args[0]))
        elif base.op is Op.WORD:
            places += [(1, x) for x in base.args]
        elif base.op is Op.POW:
            places.append((1, base.args[1]))
        elif base.op in (Op.SIN, Op.COS):
            places.append((4, base.args[0]))
    ranked = sorted((rank, name) for rank, x in places for name in x.free if name.whole and name.sign)
    return list(dict.fromkeys(name for _, name in ranked))


def follow(p: Proof, name: Atom, plan: Plan) -> None:
    names = [Poly.of(each) for each in (name, *plan.others)]
    facts = [fact for fact in p.goal.facts if free_in(fact) & {name, *plan.others}]
    general = for_all(names, both(*(fact for fact in facts if not is_general(fact))), p.goal.claim)

    def base_case(q: Proof) -> None:
        lemma_without(*(fact for fact in q.goal.facts if is_general(fact) and not is_of_words(fact)))(q)

    def prove(q: Proof) -> None:
        q.forget(facts)
        current: list[Poly] = []
        for old in names:
            current.append(fresh(old.as_atom().data[1], q.variables.union(*(x.free for x in names + current)), "~"))
        q.apply("induct", names[0], *current, heading=["induction", plan.bases, plan.distances])
        q.watched = tuple(current[1:])
        t = split_off(q, current[0].as_atom(), plan.bases, base_case)
        for x in plan.periodic:
            now, before = (substitute(x, {name: t + plan.bases - back}) for back in (0, *plan.distances))
            q.have(whole(now - before), by=lemma_without(*q.goal.facts), heading="lemma")
        if plan.periodic:
            q.apply("instance", q.latest_general_fact, t + plan.bases - plan.distances[0], by=refute)
            refute(q)
        if any(base.op is Op.FIB for fact in facts for base in atoms_in(fact)):
            align(q)
        for distance in plan.distances:
            q.apply("instance", q.latest_general_fact, t + plan.bases - distance, by=q.search.direct)
        q.forget([q.latest_general_fact] if plan.distances else [])
        q.depth -= 1
        if plan.step:
            plan.step(q, t)
        q.attempt(q.search.direct)
        if plan == Plan(1, [1]):
            _new_term_as_a_lemma(q, t)

    p.have(general, by=prove)
    p.apply("instance", general, *names)


def _new_term_as_a_lemma(p: Proof, t: Poly) -> None:
    """In a sum of sums, the term that the step adds may need an induction of its own."""
    before = {base.depth for base in atoms_in(p.goal.claim) if base.op is Op.SUM}
    align(p, binomials=False)
    substitute_known(p)
    left = [base for base in atoms_in(p.goal.claim) if base.op is Op.SUM and t.free & base.args[3].free]
    if left and max(base.depth for base in left) < max(before):
        lemma_without()(p)


def _plans(p: Proof, name: Atom) -> Iterator[Plan]:
    atoms = [base for base in atoms_in(p.goal.claim, *p.goal.facts, bodies=True) if name in base.free]
    defined = [p.goal.translation.sequences[base.data.name] for base in atoms if base.op is Op.CALL]
    orders = [sequences.order_of(sequence) for sequence in defined]
    if None in orders:
        listed = max(len(sequence.first) for sequence in defined)
        yield Plan(listed, [], _unfold_the_claim)
        yield Plan(listed + 1, [1], _unfold_everything)
    kinds = {base.op for base in atoms}
    floored = [base.args[0] for base in atoms if base.op is Op.FLOOR]
    repeats = bool(floored or any(base.square for base in atoms)) and not any(
        base.op is Op.DIV and name in base.free for x in floored for base in x.atoms
    )
    periods = _by_period(p, name, floored) if repeats else iter(())
    if floored and not _is_plain_equation(p):
        yield from islice(periods, 1)
    counts = [1, *filter(None, orders)]
    if kinds & {Op.FIB, Op.CALL}:
        counts.append(2)
    if _is_estimate_by_a_power(p.goal.claim):
        counts.insert(0, max([1 + (Op.FIB in kinds), *filter(None, orders)]))
    if as_multiple(p.goal.claim):
        counts += [2, 3, 4]
    for count in dict.fromkeys(counts):
        yield Plan(count, list(range(1, count + 1)))
    yield from periods


def _is_estimate_by_a_power(claim: Formula) -> bool:
    """Its step needs the bound on each term that the rule mentions."""
    is_estimate = isinstance(claim, Literal) and claim.relation in (">=", ">")
    return is_estimate and any(base.op is Op.POW for base in atoms_in(claim))


def _is_plain_equation(p: Proof) -> bool:
    """Is it an equation, with no remainders among the facts?"""
    is_equation = isinstance(p.goal.claim, Literal) and p.claim.relation == "="
    return is_equation and not any(base.op is Op.FLOOR for base in atoms_in(*p.goal.facts))


def _calls(p: Proof, with_facts: bool) -> list[Atom]:
    return [base for base in atoms_in(p.goal.claim, *(p.goal.facts if with_facts else ())) if base.op is Op.CALL]


def _unfold_the_claim(p: Proof, t: Poly) -> None:
    for call in _calls(p, with_facts=False):
        sequences.unfold(p, call)


def _unfold_everything(p: Proof, t: Poly) -> None:
    """A rule that sums all the earlier terms says little more than it said one term earlier."""
    for call in _calls(p, with_facts=True):
        p.use("definition", Poly.of(call))


def _by_period(p: Proof, name: Atom, floored: list[Poly]) -> Iterator[Plan]:
    """Remainders of powers and of Fibonacci numbers repeat, so a case follows from the one a period earlier."""
    if found := _period(p, name, floored):
        lead_in, period = found
        if floored and not (_is_plain_equation(p) and as_multiple(p.goal.claim)):
            yield Plan(lead_in + period, [period], periodic=tuple(floored))
        for stride in dict.fromkeys([period, math.lcm(period, 2)]):
            yield Plan(lead_in + stride, [stride])


def _period(p: Proof, name: Atom, floored: list[Poly]) -> tuple[int, int] | None:
    """How many values come before the fractional parts start to repeat, and the period."""
    others = {other: 1 for x in floored for other in x.free}  # the index of a sum may be among them
    rows: list[list[object]] = []
    for longest in _SHORT_PERIOD, _LONGEST_PERIOD:
        with suppress(TooLarge):
            while len(rows) < 2 * longest + 2 * _LONGEST_LEAD_IN:
                rows.append([p.search.values.of(x, others | {name: len(rows)}) % 1 for x in floored])
        if rows and (found := shortest_pattern(rows)).start <= _LONGEST_LEAD_IN:
            if 2 * found.period + _LONGEST_LEAD_IN < len(rows):
                return found.start, found.period
    return None


def _with_a_margin(p: Proof) -> None:
    """A constant bound on a growing sum gives a step nothing to work with. A margin that shrinks does.

    Likewise a margin that grows makes up for what the rule of a sequence adds at each step.
    """
    claim = p.claim
    if claim.relation not in (">=", ">") or p.facts(">=", ">"):
        raise Stuck
    for name in counters(p)[:1]:
        n = Poly.of(name)
        for shape in _margins(claim.poly, n):
            for margin in (shape * claim.poly.content * size for size in (1, 2, 3, 4)):
                stronger = claim.poly - margin
                if not p.seems(at_least(substitute(stronger, {name: n + 3}), substitute(stronger, {name: n + 2}))):
                    continue
                start = p.search.values.threshold(p.goal.showing(at_least(stronger)), name)
                if start is not None:
                    p.attempt(partial(_strengthen, name=name, margin=margin, start=start), 0.5)


def _margins(x: Poly, n: Poly) -> Iterator[Poly]:
    if ranges := [base for base in x.atoms if base.op in RANGES]:
        yield from (inverse(n + 1), power(Poly.of(2), -n), inverse(n + 1) * inverse(n + 2))
        yield from (at(base.args[3], base.args[0], base.args[2]) for base in ranges if base.op is Op.SUM)
    elif any(base.op is Op.CALL for base in x.atoms) and any(base.is_exponential for base in x.atoms):
        yield from (n + shift for shift in (1, 2, 3))


def _strengthen(p: Proof, name: Atom, margin: Poly, start: int) -> None:
    x = p.claim.poly
    t = split_off(p, name, start, p.search.direct) if start else Poly.of(name)
    stronger, margin = (substitute(part, {name: t + start}) for part in (x - margin, margin))
    p.have(at_least(stronger), by=partial(follow, name=t.as_atom(), plan=Plan(1, [1])), heading="stronger")
    p.search.easy(p)
