"""A claim about one natural number that is settled by its first values, since its parts repeat from some point on.

Remainders repeat for the reason that `cycles` finds, and an inequality such as `2^n > n^10` holds or fails for good.
"""

from functools import partial
from itertools import islice

from prover.algebra.normal_forms import RANGES, atoms_in, coefficients, is_linear, solved_for
from prover.algebra.normal_terms import written
from prover.base.budget import current_budget
from prover.base.lazy import lazily
from prover.kernel.leaves.numbers.formulas import (
    TRUE,
    Formula,
    Literal,
    at_least,
    both,
    free_in,
    negation,
    operands,
    replaced,
)
from prover.kernel.leaves.numbers.functions import WRITTEN_OUT, floor, inverse, substitute
from prover.kernel.leaves.numbers.polynomials import ZERO, Atom, Poly
from prover.kernel.leaves.numbers.rules import is_general
from prover.methods.numbers.derivation.cases import MOST_CASES, each_value
from prover.methods.numbers.derivation.connectives import by_what_is_left, simplified
from prover.methods.numbers.derivation.cycles import LONGEST_CYCLE, Cycle, common_period, cycles_in, repeats
from prover.methods.numbers.derivation.evaluation import Evaluation, by_evaluation, recurrences_of
from prover.methods.numbers.derivation.induction import counters
from prover.methods.numbers.derivation.laws import literals_in
from prover.methods.numbers.derivation.proof import Proof, Stuck, without
from prover.methods.numbers.derivation.repetition import have_by_induction, have_repetition, instantiate
from prover.terms.nodes import Op
from prover.terms.statement import Statement

_closed_forms = lazily("prover.methods.closed_forms")
_samples = lazily("prover.methods.closed_forms.samples")

_LATEST_START = 6000
_LATEST_SURPRISE = 400  # a relation that changes later, and beyond every bound in the claim, may never settle
_SPARE_SAMPLES = 100
_LONG_PERIOD = 60


def by_pattern(p: Proof) -> None:
    """The general parts of the claim, which say that sums and sequences are defined, are left to other tactics."""
    name = _variable(p)
    _put_in_closed_forms(p, name)
    p.have(_plain_part(p), by=partial(_by_first_values, name=name))
    p.have(both(*filter(is_general, operands("and", p.goal.claim))), by=without(p.goal.facts, p.search.solve))


def by_pattern_if_apt(p: Proof) -> None:
    """Other tactics give proofs that read better and need no laws, but fail on equivalences and on long periods."""
    if not p.search.sympy:  # then this is a quick look, or a step of a written proof
        raise Stuck
    name, claim = _variable(p), _plain_part(p)
    parts = set(literals_in(claim))
    if counters(p) and any(negation(part) in parts for part in parts if not is_linear(part.poly)):
        by_pattern(p)
    elif any(base.op is Op.FLOOR for base in atoms_in(claim)):
        if common_period(cycles_in(claim, name, p.goal.translation).values()) > _LONG_PERIOD:
            by_pattern(p)


def _variable(p: Proof) -> Atom:
    translation = p.goal.translation
    names = [x.as_atom() for x in translation.names.values()]
    if p.goal.facts or translation.parameters or len(names) != 1 or p.variables != {*names} or not names[0].sign:
        raise Stuck
    return names[0]


def _plain_part(p: Proof) -> Formula:
    return both(*(part for part in operands("and", p.goal.claim) if not is_general(part)))


def _put_in_closed_forms(p: Proof, name: Atom) -> None:
    """A sum whose terms change with the variable does not follow from its last value."""
    translation = p.goal.translation
    (index,) = translation.names
    for base in atoms_in(p.goal.claim):
        if base.op in RANGES and name in base.args[3].free:
            if not p.search.sympy:
                raise Stuck
            expression = Statement(written(Poly.of(base), False), (), {index.data: "N"}, recurrences_of(translation))
            samples = _samples.Samples(expression, index, current_budget())
            for conjecture in islice(_closed_forms.conjectures(samples), 1):
                value = translation.meaning(conjecture.formula)[0]
                p.succeeds(partial(Proof.rewrite, old=base, new=value, by=p.search.solve, heading="lemma"))


def _by_first_values(p: Proof, name: Atom) -> None:
    outlook = _Outlook(p, name)
    start = outlook.start
    if start:
        first_values = partial(_each_below, name=name, count=start)
        p.apply("cases", at_least(Poly.of(start - 1), Poly.of(name)), by=first_values, heading="first")
    later = p.reparametrize(name, "N", Poly.of(start)).as_atom()
    for formula in (replaced(formula, {name: Poly.of(later) + start}) for formula in outlook.lasting):
        if {formula, negation(formula)}.intersection(literals_in(simplified(p.goal.claim, p.goal.facts))):
            prove = without(p.goal.facts, partial(_for_good, name=later, is_late=start > WRITTEN_OUT))
            p.succeeds(partial(Proof.have, formula=formula, by=prove, heading="threshold"))
    known = p.goal.facts
    p.have(simplified(p.goal.claim, known), by=without(known, partial(_by_residues, name=later, outlook=outlook)))
    by_what_is_left(p, known)


class _Outlook:
    """From `start` on, the `cycles` go round in the `period`, and the `lasting` relations seem always to hold."""

    def __init__(self, p: Proof, name: Atom) -> None:
        translation = p.goal.translation
        bounds = [part for part in literals_in(p.goal.claim) if is_linear(part.poly)]
        last_bound = max(map(_settles_at, bounds), default=0)
        far = {name: Poly.of(name) + max(0, last_bound)}
        claim = simplified(p.goal.claim, [_as_it_ends(bound, far) for bound in bounds])
        self.cycles = list((cycles := cycles_in(claim, name, translation)).values())
        self.period = common_period(self.cycles)
        self.start = max([0, last_bound, *(cycle.start for cycle in self.cycles)])
        if self.period > LONGEST_CYCLE or self.start > _LATEST_START:
            raise Stuck
        self.lasting: list[Formula] = []
        seen: set[Formula] = set()
        for part in literals_in(claim):
            if part not in seen and not repeats(part, name, cycles):
                seen |= {part, negation(part)}
                if len(truths := self._final_truths(Evaluation(part, translation))) == 1:
                    self.lasting.append(part if True in truths else negation(part))

    def _final_truths(self, relation: Evaluation) -> set[bool]:
        """Those of one period, after the start has been moved to where they repeat. None, if they do not seem to."""
        start, period, values = self.start, self.period, list[bool]()
        while (n := len(values)) < 2 * (start + period) + _SPARE_SAMPLES:
            truth = relation.at(n)
            if truth is None and n > start + period:
                break
            values.append(bool(truth))
            if n >= start + period and values[n] != values[n - period]:
                start = n - period + 1
                if start > max(self.start, _LATEST_SURPRISE):
                    return set()
        self.start = start
        return set(values[-period:])


def _settles_at(bound: Literal) -> int:
    constant, slope = coefficients(bound.poly)
    return int(-constant // slope) + (bound.relation != ">=" or slope < 0)


def _as_it_ends(bound: Literal, far: dict[Atom, Poly]) -> Formula:
    return bound if replaced(bound, far) == TRUE else negation(bound)


def _for_good(p: Proof, name: Atom, is_late: bool) -> None:
    """The normal forms do not compute a late first value, such as that of `harmonic(n + 616)`. The evaluator does."""

    def by_induction(q: Proof) -> None:
        def step(case: Proof, n: Poly) -> None:
            case.forget(filter(is_general, case.goal.facts))
            case.search.direct(case)

        claim = q.goal.claim
        general = have_by_induction(q, lambda n: replaced(claim, {name: n}), by_evaluation, step)
        instantiate(q, general, Poly.of(name))

    if is_late:
        p.attempt(by_induction, 0.3)
    p.attempt(p.search.solve, 0.6)


def _by_residues(p: Proof, name: Atom, outlook: _Outlook) -> None:
    """Write the variable as `period*rounds + rest`. What repeats depends on the rest alone."""
    if not outlook.cycles:
        raise Stuck
    period = outlook.period
    rounds, rest = _divide(p, name, period) if period > 1 else (Poly.of(name), ZERO)
    for cycle in outlook.cycles:
        _put_in_first_round(p, cycle, outlook, rounds, rest)
    is_finite = rounds.as_atom() not in free_in(p.goal.claim)
    if period == 1:
        (by_evaluation if is_finite else p.search.solve)(p)
    elif is_finite:
        _each_below(p, rest.as_atom(), period)
    elif period <= MOST_CASES:
        each_value(p, rest, period, p.search.solve)


def _divide(p: Proof, name: Atom, period: int) -> tuple[Poly, Poly]:
    """New variables for the quotient and the remainder take the place of this one."""
    ratio, rounds = Poly.of(name) * inverse(Poly.of(period)), p.new_variable("N")
    p.use("floor", ratio)
    p.apply("name", rounds, floor(ratio), heading=["residues", period])
    p.rewrite(floor(ratio).as_atom(), rounds)
    return rounds, p.reparametrize(name, "N", rounds * period)


def _put_in_first_round(p: Proof, cycle: Cycle, outlook: _Outlook, rounds: Poly, rest: Poly) -> None:
    now = substitute(cycle.quantity, {cycle.name: rounds * outlook.period + rest + outlook.start})
    base = max(now.atoms, key=lambda base: base.depth, default=None)
    if base is not None and rounds.as_atom() in base.free and base in atoms_in(p.goal.claim):
        zero = have_repetition(p, cycle, outlook.start, outlook.period, rounds, rest)
        if found := solved_for(zero, base):
            p.rewrite(base, found[1])


def _each_below(p: Proof, name: Atom, count: int) -> None:
    p.attempt(partial(by_evaluation, name=name, count=count))
    if count <= MOST_CASES and p.seems(p.goal.claim):
        each_value(p, Poly.of(name), count, p.search.solve)
