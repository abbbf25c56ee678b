"""Finds why a remainder repeats: it is a polynomial in a few atoms, whose own remainders fix their next ones.

For `fib(n) mod 4` these are `fib(n)` and `fib(n + 1)`, modulo 4. Such a state has finitely many values, so it comes
back to one of them. The modulus 0 stands for equality, which serves for a sequence that repeats by itself.
"""

import math
from collections.abc import Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from prover.algebra.normal_forms import RANGES, atoms_in, varying
from prover.base.budget import current_budget
from prover.kernel.arithmetic import bits
from prover.kernel.leaves.numbers.formulas import TRUE, Formula, free_in, replaced
from prover.kernel.leaves.numbers.functions import FUNCTIONS, at, factorial, fib, substitute, variable
from prover.kernel.leaves.numbers.lemmas import LEMMAS, definition
from prover.kernel.leaves.numbers.polynomials import ONE, Atom, Number, Poly, is_whole
from prover.kernel.leaves.numbers.translation import Translation
from prover.methods.numbers.derivation.alignment import body_of, range_word
from prover.methods.numbers.derivation.sequences import order_of, unfolded
from prover.methods.numbers.derivation.values import TooLarge, Values
from prover.terms.nodes import Op

LONGEST_CYCLE = 5000
_MOST_FAMILIES, _MOST_ATOMS = 24, 600
_LATEST_START = 600
_LARGEST_BITS = 64  # a value that is not reduced, and outgrows this, is taken never to come back


class Unfolding(NamedTuple):
    """An atom in terms of earlier ones, by a lemma of the kernel at these terms."""

    value: Poly
    lemma: str
    terms: tuple[Poly, ...]


class _NoCycle(Exception):
    """The state is not finite, or is too large."""


class Cycle:
    """From `start` on, the `quantity` has the same value at `name` and at `name + period`.

    Each atom in `moduli` matters modulo that number. It is a floor, or has an unfolding, or else belongs to the state.
    """

    def __init__(self, quantity: Poly, name: Atom, translation: Translation) -> None:
        self.quantity, self.name, self._translation = quantity, name, translation
        self.moduli: dict[Atom, int] = {}
        self.unfoldings: dict[Atom, Unfolding] = {}
        self.successors: dict[Atom, Poly] = {}  # of the atoms of the state: their values at `name + 1`
        self._lowest: dict[Hashable, Number] = {}  # the least shift of the index in each family, such as fib(n + c)
        self._pending = [(quantity, 0)]
        while self._pending:
            self._depend_on(*self._pending.pop())
        self.start, self.period = self._first_return(self._first_index())

    def _depend_on(self, x: Poly, modulus: int) -> None:
        """Add what it takes to know the polynomial up to a multiple of the modulus."""
        current_budget().check(len(x.terms))
        for base in reversed(atoms_in(x)):
            if base.op is Op.FLOOR and (times := x.terms.get(((base, 1),))):
                # A floor changes as its argument does, if that changes by a whole number. The rest may then cancel.
                self._add(base, 1)
                x += (base.args[0] - Poly.of(base)) * times
        for monomial, c in sorted(x.terms.items()):
            if not is_whole(monomial):
                raise _NoCycle
            needed = Fraction(c, modulus).denominator if modulus else 0
            for base, _ in monomial if needed != 1 else ():
                self._add(base, needed)

    def _add(self, base: Atom, modulus: int) -> None:
        before = self.moduli.get(base)
        modulus = self.moduli[base] = math.lcm(modulus, 1 if before is None else before)
        if modulus == before:
            return
        if len(self.moduli) > _MOST_ATOMS or bits(modulus) > _LARGEST_BITS or (base == self.name and not modulus):
            raise _NoCycle
        if base.op is Op.FLOOR:
            self._pending.append((base.args[0], modulus))
            return
        if before is None:
            self._place(base)
        self._pending.append(
            (self.unfoldings[base].value if base in self.unfoldings else self.successors[base], modulus)
        )

    def _place(self, base: Atom) -> None:
        """An atom is unfolded if the state holds enough earlier members of its family. Otherwise it joins the state."""
        if base.free and base.op is not Op.VAR:
            index, order, kind = self._recursion(base)
            family, shift = (base.op, kind, varying(index)), (index - varying(index)).constant
            lowest = self._lowest[family] = min(shift, self._lowest.get(family, shift))
            if len(self._lowest) > _MOST_FAMILIES:
                raise _NoCycle
            if shift - lowest >= order:
                self.unfoldings[base] = self._unfolding(base)
                return
        self.successors[base] = substitute(Poly.of(base), {self.name: Poly.of(self.name) + 1})

    def _recursion(self, base: Atom) -> tuple[Poly, float, Hashable]:
        """The atom's index, how many earlier members its rule needs, and what else tells its family apart."""
        match base.op:
            case Op.POW if not base.args[0].atoms:
                return base.args[1], math.inf, base.args[0]  # the normal form takes the step by itself
            case Op.FIB:
                return base.args[0], 2, None
            case Op.FACTORIAL:
                return base.args[0], 1, None
            case Op.CALL if (order := order_of(self._translation.sequences[base.data.name])) is not None:
                return base.args[0], order, base.data
            case Op.SUM | Op.PRODUCT if self.name not in base.args[1].free | base.args[3].free:
                return base.args[2], 1, (base.args[1], body_of(base))
        raise _NoCycle

    def _unfolding(self, base: Atom) -> Unfolding:
        if base.op in RANGES:
            k, low, high, body = base.args
            earlier, last = FUNCTIONS[base.op](k, low, high - 1, body), at(body, k, high)
            value = earlier + last if base.op is Op.SUM else earlier * last
            return Unfolding(value, f"split {range_word(base)}", (k, body, low, high - 1, high))
        index = base.args[0]
        if base.op is Op.FIB:
            return Unfolding(fib(index - 1) + fib(index - 2), "fib of sum", (index - 2, ONE * 2))
        if base.op is Op.FACTORIAL:
            return Unfolding(index * factorial(index - 1), "factorial", (index - 1,))
        return Unfolding(unfolded(self._translation, base), "definition", (Poly.of(base),))

    def _first_index(self) -> int:
        """From which all the unfoldings evidently apply."""
        start = 0
        for guard in self._guards():
            while replaced(guard, {self.name: Poly.of(self.name) + start}) != TRUE:
                start += 1
                if start > _LATEST_START:
                    raise _NoCycle
        return start

    def _guards(self) -> Iterator[Formula]:
        for _, lemma, terms in self.unfoldings.values():
            yield (definition(self._translation, *terms) if lemma == "definition" else LEMMAS[lemma](*terms))[0]

    def _first_return(self, first: int) -> tuple[int, int]:
        values = Values(self._translation)
        state = {base: values.of(Poly.of(base), {self.name: first}) for base in self.successors}
        seen: dict[tuple[Number, ...], int] = {}
        for n in count(first):
            current_budget().check(len(self.moduli) / 2)
            state = {base: value % self.moduli[base] if self.moduli[base] else value for base, value in state.items()}
            earlier = seen.setdefault(tuple(state.values()), n)
            if earlier < n:
                return earlier, n - earlier
            if len(seen) > LONGEST_CYCLE or any(bits(value) > _LARGEST_BITS for value in state.values()):
                break
            state = {base: self._value(successor, state) for base, successor in self.successors.items()}
        raise _NoCycle

    def _value(self, x: Poly, known: dict[Atom, Number]) -> Number:
        """An atom that does not matter counts as 0."""
        for base in x.atoms:
            if base in self.unfoldings and base not in known:
                known[base] = self._value(self.unfoldings[base].value, known)
            elif base in self.moduli and base not in known:
                known[base] = math.floor(self._value(base.args[0], known))
        return sum(c * math.prod(known.get(base, 0) ** e for base, e in monomial) for monomial, c in x.terms.items())


def cycles_in(formula: Formula, name: Atom, translation: Translation) -> dict[Atom, Cycle]:
    """The floors whose fractional parts repeat, and the signs and sequences that do; the outermost first."""
    cycles = {}
    for base in reversed(atoms_in(formula)):
        if name in base.free and (base.op in (Op.FLOOR, Op.CALL) or base.square):
            quantity = base.args[0] - Poly.of(base) if base.op is Op.FLOOR else Poly.of(base)
            try:
                cycles[base] = Cycle(quantity, name, translation)
            except (_NoCycle, TooLarge):
                continue
    return cycles


def common_period(cycles: Iterable[Cycle]) -> int:
    return math.lcm(*(cycle.period for cycle in cycles))


def repeats(formula: Formula, name: Atom, cycles: Mapping[Atom, Cycle]) -> bool:
    """Whether the formula depends on the variable only by way of the quantities of these cycles."""
    for place, base in enumerate(base for base in reversed(atoms_in(formula)) if base in cycles):
        quantity = variable(f"~cycle{place}", "R")
        formula = replaced(formula, {base: base.args[0] - quantity if base.op is Op.FLOOR else quantity})
    return name not in free_in(formula)
