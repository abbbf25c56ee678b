"""Sums with the index in both the base and the exponent of two powers, which Abel's binomial theorem evaluates.

Let `G(n, x, y)` be the sum of `binomial(n, k) (x + k)^k (y + n - k)^(n - k)`, and `B(n, x, y)` the same with
`x (x + k)^(k - 1)` for the first power. The theorem is `B(n, x, y) = (x + y + n)^n`. Its proof here is an induction
along the two recurrences in Riordan, Combinatorial Identities, section 1.5.
"""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, permutations, product
from typing import NamedTuple

from prover.algebra.normal_forms import is_linear
from prover.algebra.telescoping import multiples_that_cancel
from prover.kernel.leaves.numbers.formulas import TRUE, Formula, both, for_all, literal
from prover.kernel.leaves.numbers.functions import at, binomial, power, summation, variable
from prover.kernel.leaves.numbers.polynomials import ONE, ZERO, Poly
from prover.methods.numbers.derivation.induction import Plan, follow
from prover.methods.numbers.derivation.margins import Sum, leave_behind, past_the_roots
from prover.methods.numbers.derivation.proof import Proof, Stuck, lemma_without, without
from prover.methods.numbers.derivation.sums import about_ranges, merged, sums_in
from prover.terms.nodes import Op

_J, _N, _X, _Y = (variable(f"~abel{place}", kind) for place, kind in enumerate("ZNRR"))


def _term(n: Poly, x: Poly, y: Poly, j: Poly, lowered: int) -> Poly:
    return binomial(n, j) * power(x + j, j - lowered) * power(y + n - j, n - j)


def _g(n: Poly, x: Poly, y: Poly) -> Poly:
    return summation(_J, ZERO, n, _term(n, x, y, _J, 0))


def _excess(n: Poly, x: Poly, y: Poly) -> Poly:
    """B minus its value. The first term stands apart, so that x may be 0."""
    return power(y + n, n) + x * summation(_J, ONE, n, _term(n, x, y, _J, 1)) - power(x + y + n, n)


class _Instance(NamedTuple):
    """Of the theorem, with `j` for its index, in terms of that of the claim."""

    n: Poly
    x: Poly
    y: Poly
    j: Poly


def by_abel(p: Proof) -> None:
    """Write the term of a sum as a combination of those of one or two instances."""
    for one in map(merged, sums_in(p, p.claim.poly)):
        instances = list(_instances(one))
        for chosen in (*combinations(instances, 1), *combinations(instances, 2)):
            terms = [x * _term(n, x, y, j, 1) for n, x, y, j in chosen]
            if weights := multiples_that_cancel([*terms, one.f], one.k.free.__contains__):
                if leave_behind(p, [*past_the_roots(weights[-1]), *(each.n for each in chosen)], lemma_without()):
                    by_abel(p)
                _subtract(p, one, list(zip(weights, chosen, strict=False)), weights[-1])
    raise Stuck


def _instances(one: Sum) -> Iterator[_Instance]:
    k = one.k.as_atom()
    powers = [base for base in one.f.atoms if base.op is Op.POW and all(k in arg.free for arg in base.args)]
    for (first, second), lift, other_lift in product(permutations(powers, 2), (1, 0, 2), (0, 1)):
        j = first.args[1] + lift
        n = j + second.args[1] + other_lift
        found = _Instance(n, first.args[0] - j, second.args[0] - n + j, j)
        if is_linear(j) and j.powers_of(k)[1] in (ONE, -ONE) and not any(k in x.free for x in found[:3]):
            yield found


def _subtract(p: Proof, one: Sum, used: list[tuple[Poly, _Instance]], scale: Poly) -> None:
    theorem = for_all([_N, _X, _Y], TRUE, _claim(_N, _X, _Y))
    p.have(theorem, by=without(p.goal.facts, _prove_the_theorem), heading="Abel")
    zeros = []
    for weight, (n, x, y, j) in used:
        p.apply("instance", theorem, n, x, y)
        start = at(j, one.k, ZERO)
        lemma = "shift sum" if j - start == one.k else "reverse sum"
        ends = (ONE - start, n - start) if lemma == "shift sum" else (start - n, start - 1)
        p.use(lemma, _J, _term(n, x, y, _J, 1), ONE, n, start)
        moved = summation(one.k, *ends, _term(n, x, y, j, 1)) - summation(_J, ONE, n, _term(n, x, y, _J, 1))
        zeros += [(-weight, _excess(n, x, y)), (-weight * x, moved)]
    p.reduce(zeros, without([theorem, *about_ranges(p)], lemma_without()), scale)


def _claim(n: Poly, x: Poly, y: Poly) -> Formula:
    """The induction also needs that G depends on `x + y` alone."""
    return both(literal("=", _excess(n, x, y)), literal("=", _slide(n, x, y)))


def _slide(n: Poly, x: Poly, y: Poly) -> Poly:
    return _g(n, x + 1, y) - _g(n, x, y + 1)


def _prove_the_theorem(p: Proof) -> None:
    names = [variable(f"~now{place}", kind) for place, kind in enumerate("NRR")]
    p.apply("fix", *names)
    follow(p, names[0].as_atom(), Plan(1, [], _step, others=tuple(name.as_atom() for name in names[1:])))


def _step(p: Proof, n: Poly) -> None:
    (x, y), hypothesis = p.watched, p.latest_general_fact

    def by_pascal(x: Poly, y: Poly) -> Poly:
        return _excess(n + 1, x, y) - (x + y + n + 1) * _excess(n, x, y + 1) - x * _slide(n, x, y)

    def by_absorption(x: Poly, y: Poly) -> Poly:
        return _g(n + 1, x, y) - _excess(n + 1, x, y) - power(x + y + n + 1, n + 1) - (n + 1) * _g(n, x + 1, y)

    rules = [for_all([_X, _Y], TRUE, literal("=", rule(_X, _Y))) for rule in (by_pascal, by_absorption)]
    for rule in rules:
        p.have(rule, by=partial(_term_by_term, n=n))
    for a, b in (x, y), (x + 1, y), (x, y + 1):
        for place in (a, b), (a, b + 1):
            p.apply("instance", hypothesis, n, *place)
        for rule in rules:
            p.apply("instance", rule, a, b)
        products = [(ONE, by_pascal(a, b)), (a + b + n + 1, _excess(n, a, b + 1)), (a, _slide(n, a, b))]
        p.apply("combine", *([("any", factor), ("=", zero)] for factor, zero in products))
    parts = [by_absorption(x + 1, y), _excess(n + 1, x + 1, y), -by_absorption(x, y + 1), -_excess(n + 1, x, y + 1)]
    p.apply("combine", *([("=", part)] for part in parts), [("any", n + 1), ("=", _slide(n, x + 1, y))])


def _term_by_term(p: Proof, n: Poly) -> None:
    x, y = (variable(f"~any{place}", "R") for place in range(2))
    p.forget(p.goal.facts)
    p.apply("fix", x, y)
    body = _term(n, x + 1, y, _J, 0)
    shifted = summation(_J, ONE, n + 1, at(body, _J, _J - 1))
    p.rewrite_by(_g(n, x + 1, y).as_atom(), shifted, "shift sum", _J, body, ZERO, n, -ONE)
    p.search.direct(p)
