"""Divisibility as membership of an ideal, after Harrison, "Automating elementary number-theoretic proofs" (2007).

`d divides n` says that `n - d*q` is 0 for some whole q. So d divides whatever is a combination, with whole
coefficients, of d and of the polynomials that are 0.
"""

from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple, TypeVar

from prover.algebra.ideals import cofactors, least_constant
from prover.algebra.multivariate import atom_of
from prover.base.budget import SECOND, deadline
from prover.base.errors import GaveUp
from prover.kernel.leaves.numbers.polynomials import Poly
from prover.methods.instances.theory.equations import Equations
from prover.methods.instances.unknowns import is_modular
from prover.terms.nodes import Op, Term, equal, joined, make, numeral, var

T = TypeVar("T")

_WORK = SECOND / 12  # on one ideal
_LARGEST_LISTED = 10_000  # number whose divisors become cases


class _Multiple(NamedTuple):
    divisor: Term
    dividend: Term


class Divisibility:
    def __init__(self) -> None:
        self._asked: set[Hashable] = set()

    def examine(self, equations: Equations) -> None:
        """Cite a divisibility that the model denies, or else a numeral that a divisor must divide."""
        scene = equations.scene
        facts = _Facts(equations, self._asked)
        for atom in [atom for atom, holds in scene.atoms.items() if atom.op is Op.DIVIDES]:
            if scene.atoms[atom] and atom.args[1].op is Op.NUMERAL and not is_modular(atom):
                _list_divisors(equations, atom)
        denied = [atom for atom, holds in scene.atoms.items() if not holds and _is_divisibility(atom)]
        for atom in denied:
            if not scene.cited:
                facts.show(atom)
        for divisor in dict.fromkeys(multiple.divisor for multiple in facts.multiples.values()):
            if not scene.cited:
                facts.bound(divisor)
        for atom in denied:
            if not scene.cited:
                facts.show_by_cancelling(atom)


class _Facts:
    """The equations and divisibilities of integers that hold in a scene, each under the atom that says so."""

    def __init__(self, equations: Equations, asked: set[Hashable]) -> None:
        self._equations, self._scene, self._asked = equations, equations.scene, asked
        zeros = {atom: zero * (1 / zero.content) for atom, zero in equations.zeros.items()}
        self._zeros = {atom: zero for atom, zero in zeros.items() if equations.is_integral(zero)}
        stated = (atom for atom, holds in self._scene.atoms.items() if holds and _is_divisibility(atom))
        remainders = (term for term in self._scene.terms if term.op is Op.MOD and is_modular(term))
        multiples = {source: _multiple(source) for source in (*stated, *remainders)}
        self.multiples = {source: each for source, each in multiples.items() if self._are_integral(each)}

    def show(self, atom: Term) -> bool:
        wanted = _multiple(atom)
        if not self._are_integral(wanted):
            return False
        divisor, dividend = map(self._equations.polynomial, wanted)
        for generators in self._generators(divisor):
            if factors := self._ask(cofactors, dividend, (*generators.values(), divisor)):
                sources = [source for source, factor in zip(generators, factors, strict=False) if factor]
                return self._equations.cite([source for source in sources if source.op is not Op.MOD], atom)
        return False

    def bound(self, divisor: Term) -> None:
        """If a numeral does not divide what it must, that is a contradiction."""
        x = self._equations.polynomial(divisor)
        if x.atoms and any(not (zero - x).atoms or not (zero + x).atoms for zero in self._zeros.values()):
            return  # its value is known
        least = self._ask(least_constant, (*[*self._generators(x)][-1].values(), x))
        if least and least != x.constant * (not x.atoms):
            atom = make(Op.DIVIDES, divisor, numeral(least))
            if not self._scene.atoms.get(atom):
                self.show(atom)

    def show_by_cancelling(self, atom: Term) -> None:
        """Both sides may be multiplied by a divisor that is not 0."""
        if atom.op is not Op.DIVIDES or (
            all(side.op is Op.MUL for side in atom.args) and atom.args[0].args[0] is atom.args[1].args[0]
        ):
            return
        scales = [term.args[1] for term in self._scene.terms if term.op is Op.DIV]
        scales += [term for term in self._scene.history.stated if term.op is Op.WORD and term.sort == atom.args[0].sort]
        for scale in dict.fromkeys(scales):
            scaled = make(Op.DIVIDES, *(make(Op.MUL, scale, side) for side in atom.args))
            if scale.op is not Op.NUMERAL and self._scene.number(scale) and self.show(scaled):
                self._equations.use(0, "cancelling_a_factor", k=scale, d=atom.args[0], n=atom.args[1])
                return

    def _generators(self, divisor: Poly) -> Iterator[dict[Term, Poly]]:
        """First without the multiples of other divisors, since each of those brings a quotient."""
        own, others = {}, {}
        for source, multiple in self.multiples.items():
            d, n = map(self._equations.polynomial, multiple)
            if d in (divisor, -divisor):
                own[source] = n
            else:
                others[source] = n - d * Poly.of(atom_of(var(f"y{self._scene.ground.skeleton.number(source)}")))
        yield own | self._zeros
        if others:
            yield own | self._zeros | others

    def _are_integral(self, multiple: _Multiple) -> bool:
        return all(self._equations.is_integral(self._equations.polynomial(side)) for side in multiple)

    def _ask(self, question: Callable[..., T], *arguments: Hashable) -> T | None:
        """None if it was asked before, or takes too long."""
        if (question, arguments) in self._asked:
            return None
        self._asked.add((question, arguments))
        budget = self._scene.ground.budget
        try:
            with deadline(budget.share(work=_WORK)):
                return question(*arguments)
        except GaveUp:
            budget.check(0)
            return None


def _is_divisibility(atom: Term) -> bool:
    """A lemma turns a congruence with a variable modulus into one."""
    return atom.op is Op.DIVIDES or (atom.op is Op.CONGRUENT and is_modular(atom))


def _multiple(source: Term) -> _Multiple:
    """What a divisibility, a congruence or a remainder says."""
    if source.op is Op.DIVIDES:
        return _Multiple(*source.args)
    other = source if source.op is Op.MOD else source.args[1]
    return _Multiple(source.args[-1], make(Op.ADD, source.args[0], make(Op.NEG, other)))


def _list_divisors(equations: Equations, atom: Term) -> None:
    divisor, size = atom.args[0], abs(atom.args[1].data)
    if type(size) is int and 1 < size <= _LARGEST_LISTED:
        values = [sign * value for value in range(1, size + 1) if size % value == 0 for sign in (1, -1)]
        bounds = [make(Op.LE, numeral(-size), divisor), make(Op.LE, divisor, numeral(size))]
        cases = joined(Op.OR, [equal(divisor, numeral(value)) for value in values])
        equations.cite([*bounds, atom], cases, opaque=divisor)
