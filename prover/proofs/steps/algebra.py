"""Routine algebra, and the definitions and laws of numbers, as tactics of the search for the leaf "arithmetic"."""

from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import combinations, permutations
from typing import NamedTuple, Protocol

from prover.algebra.ideals import cofactors, is_integral
from prover.algebra.normal_forms import atoms_in, divide, is_linear, is_polynomial, primitive
from prover.kernel.leaves.numbers.formulas import FALSE, Formula, Junction, Literal, at_least, literal
from prover.kernel.leaves.numbers.functions import at, binomial, fresh, product, summation
from prover.kernel.leaves.numbers.polynomials import ONE, ZERO, Atom, Poly, multiplied, total
from prover.kernel.leaves.numbers.rules import Product
from prover.methods.numbers.derivation import alignment, cases, sequences
from prover.methods.numbers.derivation.divisibility import glance
from prover.methods.numbers.derivation.equations import eliminate, reduce_roots
from prover.methods.numbers.derivation.inequalities import clear_facts
from prover.methods.numbers.derivation.linear import contradict, products_of
from prover.methods.numbers.derivation.proof import Proof, Stuck, Tactic, in_turn, without
from prover.methods.numbers.derivation.signs import clear_denominators, easy
from prover.methods.numbers.derivation.strategy import by_all_means, deny
from prover.terms.nodes import Op


class Shown(NamedTuple):
    """What the text of a step shows, and its normal form forgets."""

    sides: Sequence[Poly]
    squared: Sequence[Poly]
    factors: Sequence[Poly]


class Means(Hashable, Protocol):
    def __call__(self, p: Proof, /, shown: Shown) -> None: ...


def routine(p: Proof, shown: Shown, rules: Sequence[alignment.Rule] = ()) -> None:
    """First as it stands, and then with the values and the bounds of single names put in."""
    again = partial(routine, shown=shown, rules=rules)
    if isinstance(p.goal.claim, Junction) and p.goal.claim.word == "and":
        cases.decompose(p, again)
    count = len(shown.squared)
    p.watched = (*shown.squared, *shown.factors)
    for prepare in in_turn(), cases.tidy:
        before = p.goal
        prepare(p)
        if prepare is not cases.tidy or p.goal != before:
            alignment.align_by(p, [alignment.powers, _root_of_a_product, *rules])
            p.attempt(partial(_relation, shown=Shown((), p.watched[:count], p.watched[count:])))
    if any(base.op is Op.SUM for base in p.claim.poly.atoms):
        _term_by_term(p, again)


def from_one(p: Proof, shown: Shown, then: Means) -> None:
    """First each sum and product is made to start at 1."""
    alignment.align_by(p, [_starting_at_one])
    then(p, shown)


def _starting_at_one(p: Proof, atoms: list[Atom]) -> bool:
    for base in (base for base in atoms if base.op in (Op.SUM, Op.PRODUCT)):
        index, low, high, body = base.args
        if not low.atoms and low != ONE:
            whole, lemma = (summation, "shift sum") if base.op is Op.SUM else (product, "shift product")
            new, step = fresh("Z", body.free | high.free), low - 1
            moved = whole(new, ONE, high - step, at(body, index, new + step))
            p.rewrite_by(base, moved, lemma, index, body, low, high, step)
            return True
    return False


def _root_of_a_product(p: Proof, atoms: list[Atom]) -> bool:
    """It becomes the product of the roots, if those occur too."""
    roots = {base.args[0]: base for base in atoms if base.op is Op.SQRT and not base.square}
    for x, y in combinations(roots, 2):
        if (whole := roots.get(x * y)) and p.can(at_least(x)) and p.can(at_least(y)):
            parts = Poly.of(roots[x]) * Poly.of(roots[y])
            by = partial(_each, by=partial(_relation, shown=Shown((), (), ())))
            p.have(at_least(x * y), by=by)
            p.have(literal("=", Poly.of(whole) * Poly.of(whole) - parts * parts), by=by)
            p.rewrite(whole, parts, by=partial(_equal_by_squares, left=Poly.of(whole), right=parts, by=by))
            return True
    return False


def _equal_by_squares(p: Proof, left: Poly, right: Poly, by: Tactic) -> None:
    p.use("compare squares >=", left, right, by=by)
    p.use("compare squares >=", right, left, by=by)
    p.use("antisymmetry", left - right)


def _relation(p: Proof, shown: Shown) -> None:
    for base in atoms_in(p.goal.claim, *p.goal.facts):
        if base.op is Op.SQRT and not base.square and p.can(at_least(base.args[0])):
            p.use("root", base.args[0])
    tactics = {"=": _equation, "!=": _nonzero}
    tactic = _absurdity if p.goal.claim == FALSE else tactics.get(p.claim.relation, _inequality)
    p.attempt(partial(tactic, shown=shown))
    if clear_facts(p, "=", ">=", ">"):
        tactic(p, shown)


def _equation(p: Proof, shown: Shown) -> None:
    p.attempt(partial(_by_elimination, shown=shown))
    equations = p.facts("=")
    for fact in reversed(equations[1:][-3:]):  # the order in which they are used may matter
        p.attempt(without(equations[: equations.index(fact)], partial(_by_elimination, shown=shown)))
    zeros = [fact.poly for fact in equations if is_integral(fact.poly)]
    if zeros[1:] and is_integral(p.claim.poly) and (factors := glance(partial(cofactors, p.claim.poly, zeros))):
        p.apply("combine", *([("any", factor), ("=", zero)] for factor, zero in zip(factors, zeros, strict=True)))


def _by_elimination(p: Proof, shown: Shown) -> None:
    again = partial(_by_elimination, shown=shown)
    p.attempt(partial(eliminate, by=again))
    if clear_denominators(p, wishes=False):
        p.attempt(partial(eliminate, by=again))
    p.attempt(partial(reduce_roots, by=again))
    p.attempt(_cancel)
    if p.facts(">=", ">") or any(base.op is Op.FLOOR for base in p.claim.poly.atoms):
        p.use("antisymmetry", p.claim.poly, by=partial(_each, by=partial(_inequality, shown=shown)))


def _each(p: Proof, by: Tactic) -> None:
    cases.decompose(p, by)
    by(p)


def _inequality(p: Proof, shown: Shown) -> None:
    for fact in p.facts("!="):
        if sign := p.sign_of(fact.poly, ">="):
            p.use("strictly", fact.poly * sign)
    _compare_powers(p)
    p.attempt(contradict)
    p.attempt(partial(contradict, products=partial(_multiples, shown=shown)))
    p.attempt(_cancel)
    if clear_denominators(p, wishes=False):
        _inequality(p, shown)


def _compare_powers(p: Proof) -> None:
    """Of two powers with one exponent, that with the larger base is the larger."""
    powers = [base.args for base in p.claim.poly.atoms if base.op is Op.POW and base.args[1].whole]
    for (low, exponent), (high, other) in permutations(powers, 2):
        if exponent == other and all(map(p.can, (at_least(exponent), at_least(low), at_least(high, low)))):
            p.use("monotone power", low, high, exponent)


def _multiples(p: Proof, columns: list[Product], _: list[Poly], atoms: list[Atom], shown: Shown) -> Iterator[Product]:
    """The squares in the line, and products with a factor of known sign. The denial of the claim may be one."""
    denial = p.goal.facts[-1].poly if p.goal.facts and isinstance(p.goal.facts[-1], Literal) else None
    for x in shown.squared:
        is_positive = bool(p.facts("!=")) and p.can(literal("!=", x))
        p.use("positive square" if is_positive else "square", x)
        columns.append([(">" if is_positive else ">=", x * x)])
        yield columns[-1]
    factors = list(dict.fromkeys([*map(Poly.of, atoms), *shown.factors]))
    for x in factors:
        if not x.sign and len(x.terms) > 1 and p.can(at_least(x)):
            columns.append([(">=", x)])
    for each in products_of(columns, factors):
        parts = [x for _, x in each]
        # Two whole inequalities of higher degree, multiplied, may prove by chance what no reader would see.
        if parts != [denial, denial] and any(x in factors or len(x.terms) == 1 or is_linear(x) for x in parts):
            yield each


def _cancel(p: Proof) -> None:
    """A fact is the claim, times a factor that is known to be positive, or for an equation not 0."""
    claim = p.claim
    for fact in p.facts(*(["="] if claim.relation == "=" else [">", claim.relation])):
        factor, rest = divide(fact.poly, claim.poly)
        if not rest and factor.atoms and p.can(literal("!=" if claim.relation == "=" else ">", factor)):
            p.use(f"cancel {claim.relation}", factor, claim.poly)


def _nonzero(p: Proof, shown: Shown) -> None:
    p.attempt(easy)
    p.apply("cases", p.claim)
    p.have(FALSE, by=partial(_absurdity, shown=shown))


def _absurdity(p: Proof, shown: Shown) -> None:
    p.attempt(contradict)
    p.attempt(partial(contradict, products=partial(_multiples, shown=shown)))
    for fact in p.facts("!="):
        p.attempt(partial(deny, fact=fact, by=without([fact], partial(_equation, shown=shown))))
    while cases.substitute_variable(p):
        pass


def _term_by_term(p: Proof, by: Tactic) -> None:
    """An equation or a bound between sums over one range."""
    claim = p.claim
    sums = [base for base in claim.poly.atoms if base.op is Op.SUM]
    (low, high), index = sums[0].args[1:3], fresh("N" if sums[0].args[1].sign else "Z", claim.poly.free)
    weights = [claim.poly.powers_of(base).get(1, ONE) for base in sums]
    body = total(weight * at(base.args[3], base.args[0], index) for weight, base in zip(weights, sums, strict=True))
    if claim.relation in ("=", ">=") and summation(index, low, high, body) == claim.poly:
        p.use(f"sum {claim.relation}", index, body, low, high, by=partial(_each, by=by))


# Each of these is routine work, with one definition or law.


def by_rule(*rules: alignment.Rule) -> Means:
    return partial(routine, rules=rules)


def _unfold_any(p: Proof, atoms: list[Atom]) -> bool:
    """A recursion that looks far back, or a term that stands alone, is unfolded once."""
    if sequences.unfold_one(p, atoms):
        return True
    calls = [base for base in p.claim.poly.atoms if base.op is Op.CALL and base.args[0].atoms]
    latest = max(calls, key=lambda call: _lateness(call.args[0]), default=None)
    if latest is None or p.depth <= 0:
        return False
    p.depth = 0
    return sequences.unfold(p, latest)


def _lateness(index: Poly) -> tuple[bool, Fraction, int | Fraction]:
    """A rounded index, as in `t(floor(n/2))`, is what a recursion looks back to."""
    return is_polynomial(index), index.content, index.constant


def _pascal(p: Proof, atoms: list[Atom]) -> bool:
    for base in (base for base in atoms if base.op is Op.BINOMIAL):
        top, bottom = base.args
        parts = binomial(top - 1, bottom), binomial(top - 1, bottom - 1)
        if any(inner in atoms for part in parts for inner in part.atoms if inner.op is Op.BINOMIAL):
            p.rewrite_by(base, parts[0] + parts[1], "Pascal", top, bottom)
            return True
    return False


def _above_the_top(p: Proof, atoms: list[Atom]) -> bool:
    """A binomial coefficient is 0 there."""
    for base in (base for base in atoms if base.op is Op.BINOMIAL):
        top, bottom = base.args
        if not (bottom - top).atoms and (bottom - top).constant > 0 and p.can(at_least(top)):
            p.rewrite_by(base, ZERO, "binomial by factorials", top, bottom)
            return True
    return False


def recursion(p: Proof, shown: Shown) -> None:
    p.attempt(partial(routine, shown=shown, rules=[sequences.unfold_one]))
    routine(p, shown, [_unfold_any])


sums = by_rule(partial(alignment.ranges, reindexing=False))
fibonacci = by_rule(partial(alignment.fibonacci, mixing=False))
factorials = by_rule(alignment.factorials)
binomials = by_rule(alignment.factorials, alignment.binomial_coefficients)
pascal = by_rule(_pascal)
zero_terms = by_rule(partial(alignment.ranges, reindexing=False), _above_the_top)


def shifted_index(p: Proof, shown: Shown) -> None:
    """Each sum moves, or is turned round, to the range of one of them."""
    found = [base for base in p.claim.poly.atoms if base.op is Op.SUM]

    def move(q: Proof, target: Atom, backwards: bool) -> None:
        low, high = target.args[1:3]
        for base in found:
            index, first, last, body = base.args
            if base is not target and last - first == high - low and (backwards or first != low):
                new, step = fresh("Z", body.free | first.free | high.free), first + high if backwards else first - low
                moved = summation(new, low, high, at(body, index, step - new if backwards else new + step))
                q.rewrite_by(base, moved, "reverse sum" if backwards else "shift sum", index, body, first, last, step)
        routine(q, shown)

    for backwards in False, True:
        for target in found:
            p.attempt(partial(move, target=target, backwards=backwards))


def absolute_value(p: Proof, shown: Shown) -> None:
    """Where the sign is not known, one absolute value may be taken both ways, or in an equation a few."""
    alignment.align_by(p, [alignment.absolute_values])
    left = [base for base in atoms_in(p.goal.claim, *p.goal.facts) if base.op is Op.ABS]

    def settle(case: Proof) -> None:
        cases.decompose(case, settle)
        routine(case, shown, [alignment.absolute_values])

    def both_ways(case: Proof, pending: list[Poly]) -> None:
        if pending:
            cases.on_both_sides(case, at_least(pending[0]), partial(both_ways, pending=pending[1:]))
        settle(case)

    insides = list(dict.fromkeys(primitive(base.args[0])[1] for base in left))
    is_equation = isinstance(p.goal.claim, Literal) and p.goal.claim.relation == "="
    if len(insides) <= (3 if is_equation else 1):
        both_ways(p, insides)


def square_roots(p: Proof, shown: Shown) -> None:
    """Numbers that are not negative compare as their squares do."""
    claim, (left, right) = p.claim, shown.sides

    def by(q: Proof) -> None:
        cases.decompose(q, by)
        q.attempt(partial(routine, shown=shown))
        absolute_value(q, shown)

    if claim.relation == "=":
        _equal_by_squares(p, left, right, by)
    elif claim.relation != "!=":
        larger, smaller = (left, right) if literal(claim.relation, left - right) == claim else (right, left)
        p.use(f"compare squares {claim.relation if claim.relation == '>=' else '>'}", larger, smaller, by=by)


def zero_product(p: Proof, shown: Shown) -> None:
    claim = p.goal.claim
    parts = claim.parts if isinstance(claim, Junction) else (claim, claim)
    factors = [part.poly for part in parts if isinstance(part, Literal) and part.relation == "="]
    if len(factors) < max(len(parts), 2):
        raise Stuck
    p.have(literal("=", multiplied(factors)), by=partial(routine, shown=shown))
    _some_factor(p, factors)


def _some_factor(p: Proof, factors: list[Poly]) -> None:
    """Their product is known to be 0, and the claim is that one of them is."""
    for factor in factors[:-1]:
        p.apply("cases", literal("=", factor), by=partial(_choose, equation=literal("=", factor)))
    while len(factors) > 1:
        p.use("cancel =", factors[0], multiplied(factors := factors[1:]))
    _choose(p, literal("=", factors[0]))


def _choose(p: Proof, equation: Formula) -> None:
    p.apply("choose", equation)


def in_full(p: Proof, shown: Shown) -> None:
    by_all_means(p)
