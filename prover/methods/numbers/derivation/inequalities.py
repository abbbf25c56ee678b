"""Inequalities: from the facts by elimination, and otherwise by factors, squares and bounds."""

from collections.abc import Iterator
from functools import partial
from itertools import permutations

from prover.algebra.normal_forms import atoms_in, degree, grouped, is_polynomial, solved_for
from prover.kernel.leaves.numbers.formulas import TRUE, Literal, at_least, between, both, literal
from prover.kernel.leaves.numbers.functions import at, summation
from prover.kernel.leaves.numbers.polynomials import ONE, ZERO, Atom, Poly, total
from prover.methods.numbers.derivation.alignment import body_of, split_range
from prover.methods.numbers.derivation.equations import eliminate, reduce_roots
from prover.methods.numbers.derivation.linear import contradict, squares_and_products
from prover.methods.numbers.derivation.proof import Proof, Stuck, Tactic, lemma_without
from prover.methods.numbers.derivation.signs import by_factors, clear_denominators, easy
from prover.methods.numbers.derivation.sums import about_ranges, simplify_atoms
from prover.terms.nodes import Op

_MOST_POLYA_TERMS = 400
_HIGHEST_POLYA_POWER = 60


def prove_inequality(p: Proof) -> None:
    p.attempt(easy)
    _nest_sums(p)
    _compare_powers(p)
    for fact, scale, factor in _eliminations(p):
        p.attempt(partial(_by_fact, fact=fact, scale=scale, factor=factor), 0.6)
    p.attempt(partial(eliminate, by=lemma_without()), 0.5)
    p.attempt(_bound_a_sum, 0.5)
    if clear_denominators(p) | clear_facts(p, ">=", ">"):
        p.attempt(easy)
    p.attempt(partial(reduce_roots, by=prove_inequality))
    p.attempt(partial(by_factors, by=lemma_without()), 0.5)
    p.attempt(_compare_squares, 0.5)
    searches: list[Tactic] = [_complete_a_square, partial(contradict, products=squares_and_products)]
    for search in searches if degree(p.claim.poly) <= 2 else reversed(searches):
        p.attempt(search, 0.4)
    p.attempt(_shift_a_term, 0.5)
    _by_polya(p)


def clear_facts(p: Proof, *relations: str) -> bool:
    for fact in p.facts(*relations):
        for base in (base for base in fact.poly.atoms if base.op is Op.DIV):
            divisor = base.args[0]
            if sign := int(p.can(literal("!=", divisor))) if fact.relation == "=" else p.sign_of(divisor):
                p.apply("clear", fact, Poly.of(base), Poly.of(sign))
                clear_facts(p, *relations)
                return True
    return False


def _is_main(base: Atom) -> bool:
    return base.op is not Op.VAR and not (base.op is Op.DIV and is_polynomial(base.args[0])) and not base.square


def _eliminations(p: Proof) -> Iterator[tuple[Literal, Poly, Poly]]:
    """Facts, with positive multiples of the claim and of the fact that agree in a term such as `2^n`."""
    wanted = grouped(p.claim.poly, _is_main)
    for fact in p.facts(">=", ">"):
        known = grouped(fact.poly, _is_main)
        shared = [monomial for monomial in known if monomial and monomial in wanted]
        for monomial in sorted(shared, key=lambda monomial: not known[monomial].sign):
            if (sign := p.sign_of(known[monomial])) and p.needs(at_least(wanted[monomial] * sign)):
                yield fact, known[monomial] * sign, wanted[monomial] * sign


def _by_fact(p: Proof, fact: Literal, scale: Poly, factor: Poly) -> None:
    claim = p.claim
    rest = claim.poly * scale - fact.poly * factor
    is_strict = claim.relation == fact.relation == ">" and p.can(literal(">", factor))
    relation = ">=" if is_strict else claim.relation
    lemma = literal(relation, rest)
    if not p.seems(lemma):
        for name in (name for name in rest.free if name.whole and name.sign):
            if start := p.search.values.threshold(p.goal.without(fact).showing(lemma), name):
                p.needs(at_least(Poly.of(name), start))
        raise Stuck
    p.have(lemma, by=lemma_without(fact), heading="enough")
    p.conclude([[(relation, rest)], [(">" if is_strict else ">=", factor), (fact.relation, fact.poly)]], scale)


def _nest_sums(p: Proof) -> None:
    """Of two sums that start alike, write the longer as the shorter and the rest."""
    sums = [base for base in atoms_in(p.goal.claim, *p.goal.facts) if base.op is Op.SUM]
    for long, short in permutations(sums, 2):
        low, middle, high = long.args[1], short.args[2], long.args[2]
        if short.args[1] == low and body_of(long) == body_of(short) and p.can(between(low - 1, middle, high)):
            split_range(p, long, middle)
            return


def _compare_powers(p: Proof) -> None:
    powers = [b for b in atoms_in(p.goal.claim, *p.goal.facts) if b.op is Op.POW and b.args[1].whole and not b.square]
    for small, large in permutations(powers, 2):
        (x, exponent), y = small.args, large.args[0]
        if large.args[1] == exponent and p.can(both(at_least(exponent), between(ZERO, x, y))):
            p.use("monotone power", x, y, exponent)


def _bound_a_sum(p: Proof) -> None:
    """Each term is at least, or at most, the first or the last."""
    x = p.claim.poly
    for base in (base for base in x.atoms if base.op is Op.SUM and max(x.powers_of(base)) == 1):
        index, low, high, body = base.args
        sign = p.sign_of(x.powers_of(base)[1], ">=")
        for bound in (ZERO, *(at(body, index, end) for end in (high, low - 1, low))) if sign else ():
            if p.seems(
                literal(p.claim.relation, x + x.powers_of(base)[1] * (bound * (high - low + 1) - Poly.of(base)))
            ):
                p.attempt(partial(_with_bound, base=base, gap=(body - bound) * sign), 0.5)
    raise Stuck


def _with_bound(p: Proof, base: Atom, gap: Poly) -> None:
    index, low, high, _ = base.args
    if literal(">=", summation(index, low, high, gap)) in (TRUE, *p.goal.facts):
        raise Stuck
    p.use("sum >=", index, gap, low, high, by=lemma_without(*about_ranges(p), inducts=False), heading="bound")
    simplify_atoms(p)
    lemma_without(inducts=False)(p)


def _compare_squares(p: Proof) -> None:
    claim = p.claim
    roots = [base for base in claim.poly.atoms if base.op is Op.SQRT]
    if not roots:
        raise Stuck
    rooted = claim.poly - claim.poly.powers_of(max(roots, key=lambda base: base.depth)).get(0, ZERO)
    positive = Poly({monomial: c for monomial, c in claim.poly.terms.items() if c > 0})
    for x in dict.fromkeys([rooted, claim.poly - rooted, positive]):
        y = x - claim.poly
        if p.seems(both(at_least(x), literal(claim.relation, x * x - y * y))):
            lemma = f"compare squares {claim.relation}"
            p.attempt(lambda p, x=x, y=y, lemma=lemma: p.use(lemma, x, y, by=lemma_without(), heading="squares"), 0.5)  # type: ignore[misc]
    p.needs(at_least(rooted - claim.poly))
    raise Stuck


def _complete_a_square(p: Proof) -> None:
    """`4a(av^2 + bv + c) = (2av + b)^2 + 4ac - b^2`."""
    claim = p.claim
    for base in claim.poly.atoms:
        parts = claim.poly.powers_of(base)
        half = max(parts) // 2
        if not half or not {half, 2 * half} <= parts.keys() <= {0, half, 2 * half}:
            continue
        a, b, c = (parts.get(exponent, ZERO) for exponent in (2 * half, half, 0))
        rest, root = a * c * 4 - b * b, a * Poly.of(base) ** half * 2 + b
        if p.seems(literal(claim.relation, rest)) and p.needs(literal(">", a)):
            p.depth += not a.atoms  # each such step removes a variable for good
            p.use("square", root, heading="square")
            p.have(literal(claim.relation, rest), by=lemma_without(at_least(root * root)), heading="enough")
            p.conclude([[(">=", root * root)], [(claim.relation, rest)]], a * 4)
    raise Stuck


def _shift_a_term(p: Proof) -> None:
    """With `a(n) >= 2` known, write `a(n)` as `2 + t`."""
    for fact in p.facts(">=", ">"):
        for base in (base for base in fact.poly.atoms if base.op is Op.CALL and base in atoms_in(p.goal.claim)):
            if (found := solved_for(fact.poly, base)) and (found[0] > 0 or not base.sign):
                p.reparametrize(base, "R>0" if fact.relation == ">" else "R>=0", found[1], 1 if found[0] > 0 else -1)
                lemma_without(inducts=False)(p)
    raise Stuck


def _by_polya(p: Proof) -> None:
    """A positive polynomial of nonnegative variables, times a power of `1 + their sum`, has positive coefficients."""
    claim = p.claim
    if not all(base.sign for base in claim.poly.atoms) or not is_polynomial(claim.poly):
        raise Stuck
    if not p.search.values.plausible(p.goal.without(*p.goal.facts)):
        raise Stuck
    step, scale, x = total([ONE, *map(Poly.of, claim.poly.atoms)]), ONE, claim.poly
    for _ in range(_HIGHEST_POLYA_POWER):
        scale, x = scale * step, x * step
        if literal(claim.relation, x) == TRUE:
            p.use(f"cancel {claim.relation}", scale, claim.poly, heading="scaled")
        if len(x.terms) > _MOST_POLYA_TERMS:
            break
    raise Stuck
