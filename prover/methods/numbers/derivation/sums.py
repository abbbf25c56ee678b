"""Removes sums from a goal: by simplifying their terms, and by telescoping."""

from contextlib import suppress
from functools import partial
from itertools import product
from typing import NamedTuple

from prover.algebra.normal_forms import RANGES, atoms_in, grouped, is_linear, solved_for, term
from prover.algebra.power_sums import antidifference
from prover.algebra.telescoping import is_like_harmonic, kind_of
from prover.kernel.leaves.numbers.formulas import Formula, at_least, between, both, literal
from prover.kernel.leaves.numbers.functions import at, floor, fresh, summation
from prover.kernel.leaves.numbers.polynomials import ONE, ZERO, Atom, Poly, total
from prover.methods.numbers.derivation.alignment import (
    align,
    align_by,
    binomial_coefficients,
    reciprocal_factorials,
    substitute_known,
)
from prover.methods.numbers.derivation.carried import (
    bounds_of_calls,
    certificate,
    leading_part,
    leaves_a_rest,
    rank_of,
    reciprocal,
)
from prover.methods.numbers.derivation.cases import by_residue, decompose, residues_for
from prover.methods.numbers.derivation.margins import (
    Sum,
    TooNear,
    bounds_of,
    drift,
    is_mostly_natural,
    is_short,
    least,
    leave_behind,
    past_the_roots,
    require,
    within,
)
from prover.methods.numbers.derivation.proof import Done, Proof, Stuck, Tactic, lemma_without, without
from prover.methods.numbers.derivation.sequences import use_general_facts
from prover.methods.numbers.derivation.signs import clear_denominators
from prover.terms.nodes import Op

_MOST_NARROWINGS = 4
_FEW_TERMS = 8


class _Use(NamedTuple):
    """A trusted fact, which shows that `zero` is 0."""

    lemma: str
    terms: tuple[Poly, ...]
    zero: Poly


def sums_in(p: Proof, x: Poly) -> list[list[Sum]]:
    """The sums in which x is linear, with their factors moved inside. The ranges in a list differ by little."""
    classes: dict[tuple[Poly, Poly], dict[tuple[Poly, Poly], list[tuple[Atom, Poly]]]] = {}
    for monomial, factor in grouped(x, lambda base: base.op is Op.SUM).items():
        if len(monomial) == 1 and monomial[0][1] == 1:
            base = monomial[0][0]
            low, high = base.args[1:3]
            if low.whole and high.whole and not is_short(base):
                classes.setdefault((drift(low), drift(high)), {}).setdefault((low, high), []).append((base, factor))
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
        try:
            uses = _simplification(p, sums)
        except TooNear as lack:
            if p.claim.relation == "=" and leave_behind(p, lack.bounds, lemma_without()):
                simplify_claim(p, by)
            continue
        if uses:
            zero = _establish(p, uses)
            p.reduce([(ONE, zero)], by=without([literal("=", zero)], partial(prove_what_is_left, by=by)))
    raise Stuck


def summed(p: Proof, x: Poly) -> Poly:
    """What `simplify_claim` would leave of x, unproved."""
    while uses := next(filter(None, (_simplification(p, sums) for sums in sums_in(p, x))), None):
        x -= total(use.zero for use in uses)
    return x


def prove_what_is_left(p: Proof, by: Tactic) -> None:
    """The terms at the ends of the ranges cancel, if no sum is left beside them."""
    if p.claim.relation == "=" and all(is_short(base) for base in atoms_in(p.claim) if base.op in RANGES):
        p.attempt(_by_ratios_from_some_point_on, 0.8)
    by(p)


def _by_ratios_from_some_point_on(p: Proof) -> None:
    if any(base.op is Op.FLOOR for base in atoms_in(p.claim)) and (residues := residues_for(p)):
        by_residue(p, *residues, by=_by_ratios_from_some_point_on)
    leave_behind(p, bounds_of(p.claim.poly), lemma_without())
    by_ratios(p)


def by_ratios(p: Proof) -> None:
    """Write all terms of an equation as rational multiples of one, so that nothing is left of it."""
    align_by(p, [binomial_coefficients])
    align_by(p, [reciprocal_factorials])
    align(p)
    clear_denominators(p)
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
    def pointwise(side: Proof) -> None:
        side.forget(about_ranges(p))
        decompose(side, pointwise)
        side.attempt(_term_by_term, 0.9)
        lemma_without(inducts=False)(side)

    def add_up(side: Proof) -> None:
        for lemma, terms, _ in uses:
            side.use(lemma, *terms, by=pointwise if lemma == "sum =" else None, heading=lemma)
        side.apply("combine", *([("=", use.zero)] for use in uses))

    zero = total(use.zero for use in uses)
    p.have(literal("=", zero), by=add_up)
    return zero


def _term_by_term(p: Proof) -> None:
    if any(base.op is Op.SUM and not is_like_harmonic(base, name) for base in p.claim.poly.atoms for name in base.free):
        p.attempt(partial(simplify_claim, by=_term_by_term))
    by_ratios(p)


def merged(sums: list[Sum]) -> Sum:
    """All their terms, over the range that they share."""
    low = max((one.low for one in sums), key=lambda x: least(x).constant)
    high = min((one.high for one in sums), key=lambda x: least(x).constant)
    return Sum(sums[0].k, low, high, total(one.f for one in sums))


def _simplification(p: Proof, sums: list[Sum]) -> list[_Use]:
    _, low, high, f = together = merged(sums)
    uses = _cut_at_a_corner(p, together) or _few_terms(p, together) or _termwise(p, together)
    uses = uses or _termwise_after_the_first(p, together) or _telescoped(p, together)
    if len(sums) > 1 and (uses or not f):
        require(p, [high - low + 1])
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
            corner = floor(found[1])
            if all(name.whole for name in corner.free) and not one.inside(p).sign_of(base.args[0], ">="):
                if p.needs(between(one.low - 1, corner, one.high)):
                    return [_split(one, corner)]
    return []


def _few_terms(p: Proof, one: Sum) -> list[_Use]:
    """Drop the ends of the range, if the binomials are 0 at all but a few indices."""
    k, lows, highs = one.k.as_atom(), [one.low], [one.high]
    for base in (base for base, times in one.f.common_exponents().items() if times and base.op is Op.BINOMIAL):
        top, bottom = base.args
        for x in [bottom, top - bottom] if is_mostly_natural(top, one) else [bottom]:
            slope, corner = solved_for(x, k) or (0, x)
            if abs(slope) == 1 and corner.whole:
                (lows if slope > 0 else highs).append(corner)
    for low, high in product(lows, highs):
        if not (length := high - low + 1).atoms and 0 <= length.constant <= _FEW_TERMS:
            if p.needs(both(at_least(low, one.low), at_least(one.high, high))):
                ends = one._replace(high=low - 1), one._replace(low=high + 1)
                return _trimmed(one, low, high) + [use for end in ends for use in _equal_terms(end, ZERO)]
    return []


def _termwise(p: Proof, one: Sum) -> list[_Use]:
    """Simplify inner sums, absolute values and terms of sequences, knowing that the index is in its range."""
    knows_terms = bool(p.general_facts)
    kinds = (Op.SUM, Op.ABS, Op.CALL, Op.WORD) if knows_terms else (Op.SUM, Op.ABS)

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


def _termwise_after_the_first(p: Proof, one: Sum) -> list[_Use]:
    """The first column of a triangle is constant only from its second row on."""
    later = one._replace(low=one.low + 1)
    if one.low or not any(base.op is Op.WORD and not all(x.atoms for x in base.args) for base in one.f.atoms):
        return []
    uses = _termwise(p, later) if p.can(at_least(one.high)) else []
    return uses and uses + _trimmed(one, later.low, later.high)


def _telescoped(p: Proof, one: Sum) -> list[_Use]:
    k = one.k.as_atom()
    parts = grouped(one.f, lambda base: k in base.free)
    if parts and all(base == k for monomial in parts for base, _ in monomial):
        require(p, [one.high - one.low + 1])
        return _telescope(one, antidifference(one.f, k), ZERO)
    for f in by_kind(leading_part(one.f, k), k) if p.search.sympy else ():
        if found := certificate(p, one, [f]):
            (weight,), g = found
            require(p, past_the_roots(weight))
            if p.needs(literal("!=", weight)):
                return _away_from_the_ends(p, one._replace(f=f), g * reciprocal(weight))
    return []


def _away_from_the_ends(p: Proof, one: Sum, g: Poly) -> list[_Use]:
    """G has poles at the ends of the range, as a rule. The terms there are kept as they are."""
    error = one.f - at(g, one.k, one.k + 1) + g
    bounds = [*bounds_of(error, one), *bounds_of_calls(p, error)]
    for _ in range(_MOST_NARROWINGS):
        inner, needed = within(one, bounds)
        require(p, needed)
        try:
            rest = _rest(p, inner._replace(f=error))
        except TooNear as lack:
            bounds += lack.bounds
            continue
        return [] if rest is None else _trimmed(one, inner.low, inner.high) + _telescope(inner, g, rest)
    return []


def _rest(p: Proof, one: Sum) -> Poly | None:
    """What is left of the term when its inner sums and sequences have cancelled, or None if they do not."""
    k = one.k.as_atom()
    if not any(leaves_a_rest(base, k) for base in one.f.atoms):
        return ZERO
    scratch = one.inside(p)
    scratch.forget(about_ranges(p))
    scratch.watched = (summed(scratch, one.f),)
    with suppress(Done):
        require(scratch, bounds_of(scratch.watched[0], one))
        align(scratch, binomials=False)
    (rest,) = scratch.watched
    if scratch.seems(literal("=", rest)):
        return ZERO
    leading = leading_part(rest, k)
    if scratch.seems(literal("=", leading)):
        rest -= leading
    return rest if rank_of(rest, k) < rank_of(one.f, k) else None


def by_kind(f: Poly, k: Atom) -> list[Poly]:
    """The parts of f that might each telescope."""
    kinds: dict[object, Poly] = {}
    for monomial, c in f.terms.items():
        kind = kind_of(monomial, k)
        kinds[kind] = kinds.get(kind, ZERO) + term(monomial) * c
    return list(kinds.values())


def _telescope(one: Sum, g: Poly, rest: Poly) -> list[_Use]:
    k, low, high, _ = one
    difference = at(g, k, k + 1) - g
    zero = summation(k, low, high, difference) - at(g, k, high + 1) + at(g, k, low)
    return [*_equal_terms(one, difference + rest), *([_Use("telescope", (k, g, low, high), zero)] if g else [])]
