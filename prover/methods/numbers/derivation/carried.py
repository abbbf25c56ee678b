"""The relations between shifts of the inner sums and the sequences in a summand.

They leave out boundary terms and forcing terms, which are simpler. So a summand telescopes only up to such a rest, and
that is summed in its turn. Nothing here is proved.
"""

from collections.abc import Iterator, Sequence

from prover.algebra.normal_forms import factored, grouped, term, varying
from prover.algebra.telescoping import is_like_harmonic, kind_of, lowered, parameters_in, telescoper
from prover.kernel.leaves.numbers.formulas import at_least
from prover.kernel.leaves.numbers.functions import at, fresh, inverse, substitute, variable
from prover.kernel.leaves.numbers.polynomials import ZERO, Atom, Poly, multiplied, total
from prover.methods.numbers.derivation import sequences, words
from prover.methods.numbers.derivation.margins import Sum, is_mostly_natural
from prover.methods.numbers.derivation.proof import Proof
from prover.terms.nodes import Op

_LARGEST_BASIS = 4
_MOST_UNFOLDINGS = 12


def leaves_a_rest(base: Atom, k: Atom) -> bool:
    return k in base.free and base.op in (Op.SUM, Op.CALL, Op.WORD) and not is_like_harmonic(base, k)


def rank_of(x: Poly, k: Atom) -> list[int]:
    """The depths of the atoms that leave a rest, in the term that has the deepest and the most."""
    depths = ([base.depth for base, e in monomial if leaves_a_rest(base, k) for _ in range(e)] for monomial in x.terms)
    return max((sorted(each, reverse=True) for each in depths), default=[])


def leading_part(x: Poly, k: Atom) -> Poly:
    rank = rank_of(x, k)
    return Poly({monomial: c for monomial, c in x.terms.items() if rank_of(term(monomial), k) == rank})


def certificate(p: Proof, one: Sum, parts: Sequence[Poly]) -> tuple[list[Poly], Poly] | None:
    """As `telescoper`, over the range of this sum."""

    def is_natural(top: Poly) -> bool:
        return is_mostly_natural(top, one) or (top.whole and one.inside(p).can(at_least(top)))

    k = one.k.as_atom()
    terms = dict.fromkeys(base for part in parts for base in parameters_in(part, k))
    letters = {base: variable(f"~letter{place}", "R") for place, base in enumerate(terms)}
    parts = [substitute(part, letters) for part in parts]
    if not (found := telescoper(parts, k, is_natural, _Relations(p, k, parts))):
        return None
    back = {letter.as_atom(): Poly.of(base) for base, letter in letters.items()}
    return [substitute(weight, back) for weight in found[0]], substitute(found[1], back)


def reciprocal(x: Poly) -> Poly:
    """`1/x`, factor by factor."""
    constant, factors = factored(x)
    return multiplied(inverse(factor) ** times for factor, times in factors.items()) * (1 / constant)


def bounds_of_calls(p: Proof, x: Poly) -> Iterator[Poly]:
    """Where these hold, the higher calls of sequences and words in x can be unfolded."""
    for call in x.atoms:
        if call.op is Op.CALL and sequences.is_above_its_kin(p, call, x.atoms):
            yield call.args[0] - max(p.goal.translation.sequences[call.data.name].first) - 1
        elif call.op is Op.WORD:
            yield from words.counting_arguments(p, call)
            if words.is_above_its_kin(p, call, x.atoms) and (usual := words.usual_clause(p, call)):
                yield from usual[1]


class _Relations:
    def __init__(self, p: Proof, k: Atom, parts: Sequence[Poly]) -> None:
        self._p, self._k = p, k
        self._calls = [base for part in parts for base in part.atoms if base.op in (Op.CALL, Op.WORD)]
        self._bases: dict[object, list[Atom]] = {}
        self._sums: dict[Atom, Poly] = {}
        self._index = fresh("Z", p.variables.union({k}, *(part.free for part in parts)), "~")

    def __call__(self, x: Poly) -> Poly:
        x = lowered(x, self._k)
        for _ in range(_MOST_UNFOLDINGS):
            atoms = [base for base in x.atoms if leaves_a_rest(base, self._k)]
            values = {base: self._of_a_sum(base) if base.op is Op.SUM else self._of_a_call(base) for base in atoms}
            before, x = x, substitute(x, {base: value for base, value in values.items() if value != Poly.of(base)})
            if x == before:
                break
        return x

    def _of_a_call(self, call: Atom) -> Poly:
        value = Poly.of(call)
        if call.op is Op.CALL and sequences.is_above_its_kin(self._p, call, self._calls):
            value = sequences.unfolded(self._p.goal.translation, call)
        elif call.op is Op.WORD and words.is_above_its_kin(self._p, call, self._calls):
            value = usual[0].value if (usual := words.usual_clause(self._p, call)) else value
        return value - grouped(value, lambda base: base.op is call.op).get((), ZERO)

    def _of_a_sum(self, base: Atom) -> Poly:
        if base not in self._sums:
            self._sums[base] = Poly.of(base)
            index, ends = self._index.as_atom(), map(varying, base.args[1:3])
            basis = self._bases.setdefault((kind_of(max(self._body(base).terms), index), *ends), [])
            found = None
            if len(basis) <= _LARGEST_BASIS:
                found = telescoper([*map(self._body, [*basis, base])], index, lambda _: True)
            if found and (last := found[0][-1]):
                others = total(weight * Poly.of(other) for weight, other in zip(found[0], basis, strict=False))
                self._sums[base] = -others * reciprocal(last)
            else:
                basis.append(base)
        return self._sums[base]

    def _body(self, base: Atom) -> Poly:
        return at(base.args[3], base.args[0], self._index)
