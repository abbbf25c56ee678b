"""Equations between sums whose terms change with a variable, by induction along a recurrence.

Write E for the difference of the sides. Creative telescoping gives a combination of shifts of E in which one sum is
gone. That this is 0 is a simpler claim, and may need a recurrence of its own.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from prover.algebra.normal_forms import atoms_in, degree, factored, is_linear
from prover.algebra.telescoping import multiples_that_cancel
from prover.kernel.leaves.numbers.formulas import Literal, free_in, literal
from prover.kernel.leaves.numbers.functions import substitute
from prover.kernel.leaves.numbers.polynomials import ONE, ZERO, Atom, Poly, total
from prover.methods.numbers.derivation import words
from prover.methods.numbers.derivation.alignment import align
from prover.methods.numbers.derivation.carried import certificate, leading_part, rank_of
from prover.methods.numbers.derivation.cases import split_off
from prover.methods.numbers.derivation.induction import Plan, counters, follow
from prover.methods.numbers.derivation.margins import Sum, past_the_roots, starts_for
from prover.methods.numbers.derivation.proof import Proof, Stuck, Tactic, lemma_without
from prover.methods.numbers.derivation.sums import by_kind, merged, simplify_claim, sums_in
from prover.terms.nodes import Op

_HIGHEST_ORDER = 6
_HIGHEST_WITH_PARAMETERS = 3
_MOST_VARIABLES = 4
_NEIGHBOURS = ((0, 1), (0, 0), (0, 2), (1, 1))  # in two variables, as for Pascal's rule

Shift = tuple[int, ...]


class _Recurrence(NamedTuple):
    """The weights of E at shifts of the variables. The last shift is the only one that goes furthest in the first."""

    names: tuple[Atom, ...]
    weights: dict[Shift, Poly]

    @property
    def latest(self) -> Shift:
        return max(self.weights)


def has_moving_terms(p: Proof) -> bool:
    claim = p.goal.claim
    return isinstance(claim, Literal) and claim.relation == "=" and bool(_movers(p))


def by_recurrence(p: Proof) -> None:
    """The simplest recurrences go first, but last come those whose leading weight may be 0."""
    doubtful: list[tuple[bool, int, int, Tactic]] = []
    for found in _recurrences(p):
        name, lead = found.names[0], found.weights[found.latest]
        start = starts_for(past_the_roots(lead)).get(name, 0)
        tactic: Tactic = partial(_along, found=found, start=start)
        if p.can(literal("!=", _shifted(lead, [name], (start,)))):
            p.attempt(tactic, 0.7)
        else:
            doubtful.append((not lead.whole, degree(lead), len(doubtful), tactic))
    for *_, tactic in sorted(doubtful):
        p.attempt(tactic, 0.6)
    plain = [base for base in p.claim.poly.atoms if base.op is Op.SUM and not base.args[2].free & base.args[3].free]
    for name in sorted(_movers(p), key=lambda name: not any(name in base.args[2].free for base in plain))[:2]:
        p.attempt(partial(_along, found=_Recurrence((name,), {(0,): -ONE, (1,): ONE}), start=0), 0.5)
    raise Stuck


def _movers(p: Proof) -> list[Atom]:
    """The natural variables on which the term of a sum depends, or a word."""
    atoms = atoms_in(p.goal.claim)
    parts = [base.args[3] if base.op is Op.SUM else Poly.of(base) for base in atoms if base.op in (Op.SUM, Op.WORD)]
    inside = frozenset[Atom]().union(*(x.free for x in parts)) & free_in(p.goal.claim)
    names = dict.fromkeys([*counters(p), *sorted(inside)])
    return [name for name in names if name in inside and name.whole and name.sign][:_MOST_VARIABLES]


def _shifted(x: Poly, names: Sequence[Atom], shift: Shift) -> Poly:
    return substitute(x, {name: Poly.of(name) + step for name, step in zip(names, shift, strict=True)})


def _recurrences(p: Proof) -> Iterator[_Recurrence]:
    targets = [partial(_of_a_sum, p, one) for one in _summands(p)] or [partial(_of_words, p)]
    pending = [(name, target) for target in targets for name in _movers(p)]
    highest = _HIGHEST_ORDER if len(p.claim.poly.free) == 1 else _HIGHEST_WITH_PARAMETERS
    for order in range(1, highest + 1):
        for name, target in list(pending):
            if weights := target((name,), [(step,) for step in range(order + 1)]):
                pending.remove((name, target))
                if max(weights) > min(weights):
                    yield _Recurrence((name,), weights)
        for name, target in pending if order == 1 else ():
            for other in (other for other in _movers(p) if other != name):
                if (weights := target((name, other), _NEIGHBOURS)) and max(weights)[0]:
                    yield _Recurrence((name, other), weights)


def _of_a_sum(p: Proof, one: Sum, names: Sequence[Atom], shifts: Sequence[Shift]) -> dict[Shift, Poly]:
    parts = [_shifted(one.f, names, shift) for shift in shifts]
    found = certificate(p, one, parts) if set(names) <= one.f.free else None
    return {shift: weight for shift, weight in zip(shifts, found[0], strict=True) if weight} if found else {}


def _of_words(p: Proof, names: Sequence[Atom], shifts: Sequence[Shift]) -> dict[Shift, Poly]:
    """Weights from the definition of the highest call of a word. The calls that E lacks are left for a later round."""
    x = p.claim.poly
    calls = [base for base in x.atoms if base.op is Op.WORD and set(names) <= base.free]
    if not calls:
        return {}
    call = max(calls, key=lambda base: sum(arg.constant for arg in base.args))
    factor = x.powers_of(call).get(1, ZERO)
    *earlier, latest = (_shifted(Poly.of(call), names, shift).as_atom() for shift in shifts)
    usual = words.usual_clause(p, latest)
    if usual is None or not factor:
        return {}
    value = total(usual[0].value.powers_of(base).get(1, ZERO) * Poly.of(base) for base in earlier)
    terms = [*map(Poly.of, earlier), value]
    parts = [term * _shifted(factor, names, shift) for term, shift in zip(terms, shifts, strict=True)]
    weights = multiples_that_cancel(parts, lambda base: base.op is Op.WORD) if value else None
    return {shift: weight for shift, weight in zip(shifts, weights, strict=True) if weight} if weights else {}


def _summands(p: Proof) -> list[Sum]:
    """The parts of the sums that could each telescope alone. Only the hardest count: they give rise to the rest."""
    found = []
    for one in map(merged, sums_in(p, p.claim.poly)):
        k = one.k.as_atom()
        moving = Poly({m: c for m, c in one.f.terms.items() if any({k} < base.free for base, _ in m)})
        found += [one._replace(f=f) for f in by_kind(leading_part(moving, k), k)[:2]]
    hardest = max((rank_of(one.f, one.k.as_atom()) for one in found), default=[])
    return [one for one in found if rank_of(one.f, one.k.as_atom()) == hardest]


def _along(p: Proof, found: _Recurrence, start: int) -> None:
    name, *others = found.names
    order = found.latest[0]
    step = partial(_step, x=p.claim.poly, found=found, start=start)
    distances = [] if others else list(range(1, order + 1))
    follow(p, name, Plan(start + order, distances, step, others=tuple(others)))


def _step(p: Proof, t: Poly, x: Poly, found: _Recurrence, start: int) -> None:
    point = [t + start]
    if len(found.names) > 1:
        point.append(_assume_the_neighbours(p, found, t + start))
    here = dict(zip(found.names, point, strict=True))
    cases = [
        (substitute(weight, here), substitute(_shifted(x, found.names, shift), here))
        for shift, weight in sorted(found.weights.items())
    ]
    hypotheses = [fact for fact in p.facts("=") if any(base.op in (Op.SUM, Op.WORD) for base in fact.poly.atoms)]
    rest = total(weight * case for weight, case in cases)

    def telescope(q: Proof) -> None:
        q.forget(hypotheses)
        q.attempt(partial(simplify_claim, by=lemma_without()))
        if _summands(q):
            q.attempt(q.search.direct, 0.6)
        align(q, binomials=False)
        if len(sums_in(q, q.claim.poly)) < len(sums_in(q, x)) or not _summands(q):
            lemma_without()(q)

    for factor in factored(cases[-1][0])[1]:  # where the last weight is 0, the claim has a variable less
        if is_linear(factor) and not p.can(literal("!=", factor)):
            p.apply("cases", literal("=", factor), by=lemma_without(*hypotheses))
    p.have(literal("=", rest), by=telescope, heading="differences")
    has_sums = any(base.op is Op.SUM for base in x.atoms)
    # The last product is 0. It is there to show an explanation the last weight.
    products = [[("any", -weight), ("=", case)] for weight, case in [*cases[:-1], (cases[-1][0], ZERO)]]
    p.apply("combine", [("=", rest)], *products, heading="recurrence" if has_sums else "recursion")
    p.use("cancel =", *cases[-1])


def _assume_the_neighbours(p: Proof, found: _Recurrence, first: Poly) -> Poly:
    """The step goes sideways in a second variable, whose lowest values are a base case. Returns where it starts."""
    (other,), lowest = p.watched, min(shift[1] for shift in found.weights)
    if reach := found.latest[1] - lowest:
        other = split_off(p, other.as_atom(), reach, lemma_without(p.latest_general_fact))
    for up, sideways in sorted(found.weights)[:-1]:
        p.apply("instance", p.latest_general_fact, first + up, other - lowest + sideways)
    p.forget([p.latest_general_fact])
    return other - lowest
