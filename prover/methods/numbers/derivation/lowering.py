"""Writes the terms of sequences, powers and sums by the few lowest terms of their kind, with proof.

Terms are of one kind if their indices differ by constants. The first term that is seen of a kind fixes a window as
wide as the order of its rule, and those above the window are unfolded into it. So however far an expression is shifted,
it stays a polynomial in the same few atoms.
"""

from collections.abc import Hashable
from functools import partial
from typing import NamedTuple

from prover.algebra.normal_forms import grouped, varying
from prover.base.budget import current_budget
from prover.kernel.leaves.numbers.formulas import FALSE, at_least, between, either, literal
from prover.kernel.leaves.numbers.functions import at, fib, fresh, power, substitute, summation
from prover.kernel.leaves.numbers.polynomials import ZERO, Atom, Number, Poly
from prover.kernel.leaves.numbers.translation import Sequence
from prover.methods.numbers.derivation.proof import Proof, Stuck, Tactic
from prover.methods.numbers.derivation.sequences import calls_in, order_of, unfolded
from prover.terms.nodes import Op

_MOST_ATOMS = 5_000


class _Rule(NamedTuple):
    """An atom equals this value in lower atoms."""

    value: Poly
    by: Tactic


class LinearRule(NamedTuple):
    """The rule of a sequence: its earlier terms under constant coefficients, and the `rest`."""

    order: int
    coefficients: list[Poly]
    rest: Poly


def linear_rule(sequence: Sequence) -> LinearRule | None:
    """None unless the coefficients are constant. They may have parameters."""
    order, own = order_of(sequence), calls_in(sequence.rule, sequence.signature.name)
    parts = grouped(sequence.rule, own.__contains__)
    rest = parts.pop((), ZERO)
    if order is None or parts.keys() != {((call, 1),) for call in own} or calls_in(rest, sequence.signature.name):
        return None
    is_constant = not any(sequence.step.free & coefficient.free for coefficient in parts.values())
    return LinearRule(order, list(parts.values()), rest) if is_constant else None


class Lowering:
    """The rules hold under the facts of the proof that it is made for. Each atom has one, so their order is free."""

    def __init__(self, p: Proof) -> None:
        self._scope = Proof(p.search, p.goal, p.depth)
        self._linear = {name: linear_rule(sequence) for name, sequence in p.goal.translation.sequences.items()}
        self._index = p.new_variable("Z")  # of a sum, while its terms are lowered
        self._bottoms: dict[Hashable, Poly] = {}  # the lowest index in the window of each kind
        self._rules: dict[Atom, _Rule | None] = {}
        self._values: dict[Atom, Poly] = {}
        self._inner: dict[tuple[Poly, Poly], Lowering] = {}
        self.parameters: set[Atom] = set()  # of the coefficients that have been used

    def lowered(self, x: Poly) -> Poly:
        for base in self._reached(x):
            if base not in self._values and (rule := self._rules[base]):
                self._values[base] = self._put_in(rule.value)
        return self._put_in(x)

    def prove(self, p: Proof, *sides: Poly) -> None:
        """Lower these parts of the claim. From the top down, the rules stay short and the claim stays small."""
        for base in reversed(self._reached(*sides)):
            if rule := self._rules[base]:
                p.rewrite(base, rule.value, by=rule.by)

    def _put_in(self, x: Poly) -> Poly:
        return substitute(x, {base: self._values[base] for base in x.atoms if base in self._values})

    def _reached(self, *sides: Poly) -> list[Atom]:
        """The atoms that unfolding meets, each after those of its value."""
        found: dict[Atom, None] = {}
        pending = [base for x in sides for base in x.atoms]
        for base in sorted(pending, key=_height):
            self._rule(base)
        while pending:
            current_budget().check()
            if len(self._rules) > _MOST_ATOMS:
                raise Stuck
            rule = self._rules[pending[-1]]
            below = [base for base in rule.value.atoms if base not in found] if rule else []
            for base in sorted(below, key=_height):
                self._rule(base)
            if below:
                pending += below
            else:
                found[pending.pop()] = None
        return list(found)

    def _rule(self, base: Atom) -> None:
        if base not in self._rules:
            find = {Op.CALL: self._of_member, Op.FIB: self._of_fib, Op.POW: self._of_power, Op.SUM: self._of_sum}
            self._rules[base] = find[base.op](base) if base.op in find else None

    def _bottom(self, index: Poly, *kind: Hashable) -> Poly:
        return self._bottoms.setdefault((varying(index), *kind), index)

    def _of_member(self, call: Atom) -> _Rule | None:
        index, *arguments = call.args
        sequence, linear = self._scope.goal.translation.sequences[call.data.name], self._linear[call.data.name]
        if linear is None or not index.whole:
            return None
        if index.atoms and (index - self._bottom(index, call.data, *arguments)).constant < linear.order:
            return None
        is_listed = not index.atoms and index.constant in sequence.first
        if not (is_listed or self._scope.can(sequence.rule_applies(index))):
            return None
        names = [name.as_atom() for name in self._scope.goal.translation.parameters]
        for coefficient in linear.coefficients:
            self.parameters.update(substitute(coefficient, dict(zip(names, arguments, strict=True))).atoms)
        return _by_lemma(unfolded(self._scope.goal.translation, call), "definition", Poly.of(call))

    def _of_fib(self, base: Atom) -> _Rule | None:
        low = self._bottom(base.args[0], Op.FIB)
        gap = base.args[0] - low
        if gap.constant < 2 or not low.whole:
            return None
        return _by_lemma(fib(low) * fib(gap - 1) + fib(low + 1) * fib(gap), "fib of sum", low, gap)

    def _of_power(self, base: Atom) -> _Rule | None:
        x, exponent = base.args
        if base.is_exponential or base.square or not exponent.whole:
            return None  # the normal form itself takes constants out of such exponents
        lower = exponent - 1
        if (exponent - self._bottom(exponent, x)).constant < 1:
            return None
        if not self._scope.can(either(at_least(lower), literal("!=", x))):
            return None
        self.parameters.update(x.atoms)
        return _by_lemma(power(x, lower) * x, "power of sum", x, lower, Poly.of(1))

    def _of_sum(self, base: Atom) -> _Rule | None:
        """The range is freed of a variable start, and cut back to its window. Then its terms are lowered."""
        k, low, high, body = base.args
        if not (low.whole and high.whole):
            return None
        if low.atoms:
            return _by_lemma(from_zero(base), "shift sum", k, body, low, high, low)
        end = self._bottom(high, Op.SUM)
        for middle in (end + step for step in range(int((high - end).constant))):
            if self._scope.can(at_least(middle, low - 1)):
                value = summation(k, low, middle, body) + summation(k, middle + 1, high, body)
                return _by_lemma(value, "split sum", k, body, low, middle, high)
        return self._of_terms(low, high, at(body, k, self._index))

    def _of_terms(self, low: Poly, high: Poly, term: Poly) -> _Rule | None:
        k = self._index
        if (low, high) not in self._inner:
            inside = self._scope.goal.given(between(low, k, high)).showing(FALSE)
            scope = Proof(self._scope.search, inside, 0)
            scope.watched = tuple(map(Poly.of, self._scope.variables))
            self._inner[low, high] = Lowering(scope)
        inner = self._inner[low, high]
        lower = inner.lowered(term)
        self.parameters |= inner.parameters

        def pointwise(p: Proof) -> None:
            p.apply("fix", k)
            inner.prove(p, term)

        by = partial(_use, lemma="sum =", terms=(k, term - lower, low, high), by=pointwise)
        return None if lower == term else _Rule(summation(k, low, high, lower), by)


def from_zero(base: Atom) -> Poly:
    """The same sum, with an index that starts at 0."""
    k, low, high, body = base.args
    j = fresh("Z", body.free | low.free)
    return summation(j, ZERO, high - low, at(body, k, j + low))


def _height(base: Atom) -> tuple[bool, Number]:
    """Lower terms are seen first, so that they are the ones to fix the windows."""
    place = {Op.CALL: 0, Op.FIB: 0, Op.POW: 1, Op.SUM: 2}.get(base.op)
    return (False, 0) if place is None else (True, base.args[place].constant)


def _use(p: Proof, lemma: str, terms: tuple[Poly, ...], by: Tactic | None = None) -> None:
    p.use(lemma, *terms, by=by)


def _by_lemma(value: Poly, lemma: str, *terms: Poly) -> _Rule:
    return _Rule(value, partial(_use, lemma=lemma, terms=terms))
