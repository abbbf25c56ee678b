"""Removes sums from a goal: by simplifying their terms, and by telescoping."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from prover.algebra.normal_forms import RANGES, atoms_in, grouped, is_linear, solved_for, term, varying
from prover.algebra.telescoping import antidifference, kind_of, telescoper
from prover.kernel.leaves.numbers.formulas import FALSE, ForAll, Formula, at_least, between, literal
from prover.kernel.leaves.numbers.functions import at, fresh, inverse, summation
from prover.kernel.leaves.numbers.polynomials import ONE, ZERO, Atom, Poly, total
from prover.methods.numbers.derivation.alignment import align, substitute_known
from prover.methods.numbers.derivation.proof import Done, Proof, Stuck, Tactic, lemma_without, without
from prover.methods.numbers.derivation.sequences import use_general_facts
from prover.terms.nodes import Op

_TRIMS = ((0, 0), (0, 1), (1, 0), (1, 1), (0, 2), (2, 2))  # terms to leave out at each end, where G has poles


class Sum(NamedTuple):
    """Unlike an atom, this has any polynomial as its term."""

    k: Poly
    low: Poly
    high: Poly
    f: Poly

    @property
    def value(self) -> Poly:
        return summation(*self)

    def inside(self, p: Proof) -> Proof:
        """A scratch proof in which the index is in its range."""
        return Proof(p.search, p.goal.given(between(self.low, self.k, self.high)).showing(FALSE), p.depth)


class _Use(NamedTuple):
    """A trusted fact, which shows that `zero` is 0."""

    lemma: str
    terms: tuple[Poly, ...]
    zero: Poly


def sums_in(p: Proof, x: Poly) -> list[list[Sum]]:
    """The sums in which x is linear, with their factors moved inside. The ranges in a list differ by constants."""
    classes: dict[tuple[Poly, Poly], dict[tuple[Poly, Poly], list[tuple[Atom, Poly]]]] = {}
    for monomial, factor in grouped(x, lambda base: base.op is Op.SUM).items():
        if len(monomial) == 1 and monomial[0][1] == 1:
            base = monomial[0][0]
            low, high = base.args[1:3]
            if low.whole and high.whole:
                classes.setdefault((varying(low), varying(high)), {}).setdefault((low, high), []).append((base, factor))
    found = []
    for ranges in classes.values():
        k = fresh("N" if all(low.sign for low, _ in ranges) else "Z", p.variables | x.free, "~")
        found.append(
            [
                Sum(k, *ends, total(factor * at(base.args[3], base.args[0], k) for base, factor in parts))
                for ends, parts in ranges.items()
            ]
        )
    return found


def simplify_claim(p: Proof, by: Tactic) -> None:
    """Sum the terms of several sums of the claim together, and prove what is left by the tactic."""
    for sums in sums_in(p, p.claim.poly):
        if uses := _simplification(p, sums):
            zero = _establish(p, uses)
            p.reduce([(ONE, zero)], by=without([literal("=", zero)], by))
    raise Stuck


def simplify_atoms(p: Proof) -> bool:
    """Replace single sums, wherever they stand. True if there was one."""
    failed: set[Atom] = set()
    before = len(p.steps)
    while pending := [
        b for b in atoms_in(p.goal.claim, *p.goal.facts, *p.watched) if b.op is Op.SUM and b not in failed
    ]:
        base = pending[0]
        failed.add(base)
        with suppress(Stuck):
            for sums in sums_in(p, Poly.of(base)):
                if uses := _simplification(p, sums):
                    p.rewrite(base, Poly.of(base) - _establish(p, uses))
    return len(p.steps) > before


def about_ranges(p: Proof) -> list[Formula]:
    """The facts that say nothing of a single term."""
    return [fact for fact in p.goal.facts if any(base.op in RANGES for base in atoms_in(fact))]


def _establish(p: Proof, uses: list[_Use]) -> Poly:
    pointwise = lemma_without(*about_ranges(p), inducts=False)

    def add_up(side: Proof) -> None:
        for lemma, terms, _ in uses:
            side.use(lemma, *terms, by=pointwise if lemma == "sum =" else None, heading=lemma)
        side.apply("combine", *([("=", use.zero)] for use in uses))

    zero = total(use.zero for use in uses)
    p.have(literal("=", zero), by=add_up)
    return zero


def _simplification(p: Proof, sums: list[Sum]) -> list[_Use]:
    low = max((one.low for one in sums), key=lambda x: x.constant)
    high = min((one.high for one in sums), key=lambda x: x.constant)
    merged = Sum(sums[0].k, low, high, total(one.f for one in sums))
    uses = _cut_at_a_corner(p, merged) or _termwise(p, merged) or next(_telescoped(p, merged), [])
    if len(sums) > 1 and (uses or not merged.f):
        if not p.needs(at_least(high, low - 1)):
            return []
        uses += [use for one in sums for use in _trimmed(one, low, high)]
    return uses


def _split(one: Sum, middle: Poly) -> _Use:
    zero = one.value - one._replace(high=middle).value - one._replace(low=middle + 1).value
    return _Use("split sum", (one.k, one.f, one.low, middle, one.high), zero)


def _trimmed(one: Sum, low: Poly, high: Poly) -> list[_Use]:
    uses = [_split(one, high)] if high != one.high else []
    return uses + ([_split(one._replace(high=high), low - 1)] if low != one.low else [])


def _equal_terms(one: Sum, other: Poly) -> list[_Use]:
    difference = one._replace(f=one.f - other)
    return [_Use("sum =", (one.k, difference.f, one.low, one.high), difference.value)] if difference.f else []


def _cut_at_a_corner(p: Proof, one: Sum) -> list[_Use]:
    """Split the range where the argument of an absolute value changes its sign."""
    for base in one.f.atoms:
        if base.op is Op.ABS and is_linear(base.args[0]) and (found := solved_for(base.args[0], one.k.as_atom())):
            corner = found[1]
            if corner.whole and not one.inside(p).sign_of(base.args[0], ">="):
                if p.needs(between(one.low - 1, corner, one.high)):
                    return [_split(one, corner)]
    return []


def _termwise(p: Proof, one: Sum) -> list[_Use]:
    """Simplify inner sums, absolute values and terms of sequences, knowing that the index is in its range."""
    knows_terms = any(isinstance(fact, ForAll) for fact in p.goal.facts)
    kinds = (Op.SUM, Op.ABS, Op.CALL) if knows_terms else (Op.SUM, Op.ABS)

    def inner(x: Poly) -> set[Atom]:
        return {base for base in atoms_in(x) if base.op in kinds and one.k.as_atom() in base.free}

    if not inner(one.f):
        return []
    scratch = one.inside(p)
    scratch.forget(about_ranges(p))
    scratch.watched = (one.f,)
    try:
        use_general_facts(scratch)
        substitute_known(scratch)
        align(scratch, binomials=False)
        simplify_atoms(scratch)
    except Done:
        return []
    (simpler,) = scratch.watched
    return _equal_terms(one, simpler) if len(inner(simpler)) < len(inner(one.f)) else []


def _telescoped(p: Proof, one: Sum) -> Iterator[list[_Use]]:
    k = one.k.as_atom()
    parts = grouped(one.f, lambda base: k in base.free)
    if parts and all(base == k for monomial in parts for base, _ in monomial):
        if p.needs(at_least(one.high, one.low - 1)):
            yield _telescope(one, antidifference(one.f, k))
        return
    for f in by_kind(one.f, k) if p.search.sympy else ():
        found = telescoper([f], k, lambda x: x.whole and one.inside(p).can(at_least(x)))
        if found is None or not p.needs(literal("!=", found[0][0])):
            continue
        part, g = one._replace(f=f), found[1] * inverse(found[0][0])
        for first, last in _TRIMS:
            trimmed = part._replace(low=one.low + first, high=one.high - last)
            if trimmed.inside(p).seems(literal("=", at(g, one.k, one.k + 1) - g - f)):
                if p.needs(at_least(trimmed.high, trimmed.low - 1)):
                    yield _trimmed(part, trimmed.low, trimmed.high) + _telescope(trimmed, g)
                break


def by_kind(f: Poly, k: Atom) -> list[Poly]:
    """The parts of f that might each telescope."""
    kinds: dict[object, Poly] = {}
    for monomial, c in f.terms.items():
        kind = kind_of(monomial, k)
        kinds[kind] = kinds.get(kind, ZERO) + term(monomial) * c
    return list(kinds.values())


def _telescope(one: Sum, g: Poly) -> list[_Use]:
    k, low, high, _ = one
    difference = at(g, k, k + 1) - g
    zero = summation(k, low, high, difference) - at(g, k, high + 1) + at(g, k, low)
    return [*_equal_terms(one, difference), _Use("telescope", (k, g, low, high), zero)]
