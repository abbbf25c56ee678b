"""Proves that a cycle goes on for ever: if the state agrees at n and at n + period, it does so one step later too."""

from collections.abc import Callable
from fractions import Fraction

from prover.kernel.leaves.numbers.formulas import TRUE, ForAll, Formula, both, equal, for_all, literal
from prover.kernel.leaves.numbers.functions import floor, remainder, substitute, variable
from prover.kernel.leaves.numbers.polynomials import ZERO, Atom, Poly, multiplied
from prover.kernel.leaves.numbers.rules import Product
from prover.methods.numbers.derivation.cases import split_off
from prover.methods.numbers.derivation.cycles import Cycle
from prover.methods.numbers.derivation.evaluation import by_evaluation
from prover.methods.numbers.derivation.proof import Proof, Tactic, without
from prover.terms.nodes import Op

_COUNTER = variable("~counter", "N")

Claim = Callable[[Poly], Formula]  # about a natural number


def have_repetition(p: Proof, cycle: Cycle, start: int, period: int, rounds: Poly, rest: Poly) -> Poly:
    """Show that the quantity is the same at `start + period*rounds + rest` as at `start + rest`.

    Returns the difference, which is then known to be 0. The start and the period are any that the cycle allows.
    """

    def gap(times: Poly) -> Poly:
        first = rest + start
        return _at(cycle, cycle.quantity, first + times * period) - _at(cycle, cycle.quantity, first)

    def state_agrees(n: Poly) -> Formula:
        return _Comparison(cycle, n + start, period).agreement()

    def next_state(q: Proof, n: Poly) -> None:
        _Comparison(cycle, n + start, period).show_next_agreement(q)

    def by_rounds(q: Proof) -> None:
        general = have_by_induction(q, state_agrees, by_evaluation, next_state)

        def next_round(step: Proof, times: Poly) -> None:
            n = rest + times * period
            instantiate(step, general, n)
            _Comparison(cycle, n + start, period).change(step, cycle.quantity)
            step.apply("combine", [("=", gap(times))], [("=", gap(times + 1) - gap(times))])

        claim = have_by_induction(q, lambda times: literal("=", gap(times)), by_evaluation, next_round)
        instantiate(q, claim, rounds)

    p.have(literal("=", gap(rounds)), by=without(p.goal.facts, by_rounds))
    return gap(rounds)


def _at(cycle: Cycle, x: Poly, n: Poly) -> Poly:
    return substitute(x, {cycle.name: n})


def have_by_induction(p: Proof, claim: Claim, base_case: Tactic, step: Callable[[Proof, Poly], None]) -> Formula:
    """The step gets an n at which the claim is known, and shows it at n + 1."""

    def prove(q: Proof) -> None:
        current = q.new_variable("N")
        q.apply("induct", _COUNTER, current)
        n = split_off(q, current.as_atom(), 1, base_case)
        instantiate(q, q.latest_general_fact, n)
        step(q, n)

    general = for_all([_COUNTER], TRUE, claim(_COUNTER))
    p.have(general, by=prove)
    return general


def instantiate(p: Proof, general: Formula, n: Poly) -> None:
    if isinstance(general, ForAll):  # or else it was evident
        p.apply("instance", general, n)


class _Comparison:
    """Compares values at n with those a period later, where the state is known to agree."""

    def __init__(self, cycle: Cycle, n: Poly, period: int) -> None:
        self._cycle, self._ends = cycle, (n, n + period)
        self._changes: dict[Atom, Poly] = {}

    def agreement(self) -> Formula:
        differences = {base: self._difference(Poly.of(base)) for base in self._cycle.successors}
        return both(*(equal(x, self._multiple(x, base)) for base, x in differences.items()))

    def show_next_agreement(self, p: Proof) -> None:
        for base, successor in self._cycle.successors.items():
            change = self.change(p, successor)
            if modulus := self._cycle.moduli[base]:
                divisor, difference = Poly.of(modulus), self._difference(successor)
                if not p.goal.showing(literal("=", remainder(difference, divisor))).is_met:
                    p.use("multiple", difference, divisor, change * Fraction(1, modulus))

    def change(self, p: Proof, x: Poly) -> Poly:
        """Show by how much the polynomial changes, in a form that makes the moduli of its atoms evident."""
        change = ZERO
        products: list[Product] = []
        for monomial, c in x.terms.items():
            factors = [Poly.of(base) for base, exponent in monomial for _ in range(exponent)]
            earlier, later = ([_at(self._cycle, factor, n) for factor in factors] for n in self._ends)
            for place, factor in enumerate(factors):  # move one factor at a time
                weight = multiplied([*later[:place], *earlier[place + 1 :]]) * c
                own = self._change_of(p, factor.as_atom())
                change += weight * own
                products.append([("any", weight), ("=", later[place] - earlier[place] - own)])
        if not p.goal.showing(equal(self._difference(x), change)).is_met:
            p.apply("combine", *(product for product in products if product[1][1]))
        return change

    def _change_of(self, p: Proof, base: Atom) -> Poly:
        if base not in self._changes:
            difference = self._difference(Poly.of(base))
            if base not in self._cycle.moduli:
                self._changes[base] = difference
            elif base.op is Op.FLOOR:
                self._changes[base] = self._change_of_floor(p, base.args[0])
            elif base in self._cycle.unfoldings:
                self._changes[base] = self._change_by_unfolding(p, base)
            else:
                self._changes[base] = self._multiple(difference, base)
        return self._changes[base]

    def _change_of_floor(self, p: Proof, x: Poly) -> Poly:
        """It is that of the argument, which is whole."""
        change = self.change(p, x)
        earlier, later = (_at(self._cycle, x, n) for n in self._ends)
        excess = floor(later) - floor(earlier) - change
        if excess:
            p.use("floor", earlier)
            p.use("floor", later)
            for a, b, rise in (earlier, later, change), (later, earlier, -change):
                p.apply("combine", [(">", floor(b) + 1 - b)], [(">=", a - floor(a))], [("=", b - a - rise)])
            p.use("antisymmetry", excess)
        return change

    def _change_by_unfolding(self, p: Proof, base: Atom) -> Poly:
        value, lemma, terms = self._cycle.unfoldings[base]
        change = self.change(p, value)
        for n in self._ends:
            p.use(lemma, *(_at(self._cycle, term, n) for term in terms))
        earlier, later = (_at(self._cycle, Poly.of(base) - value, n) for n in self._ends)
        p.apply("combine", [("=", later)], [("=", -earlier)], [("=", self._difference(value) - change)])
        return change

    def _difference(self, x: Poly) -> Poly:
        earlier, later = (_at(self._cycle, x, n) for n in self._ends)
        return later - earlier

    def _multiple(self, x: Poly, base: Atom) -> Poly:
        """The multiple of the atom's modulus that is equal to x, if any is."""
        modulus = self._cycle.moduli[base]
        return x - remainder(x, Poly.of(modulus)) if modulus else ZERO
