"""Values of a name at which a statement is likely to change its behaviour."""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

from prover.algebra import univariate
from prover.algebra.multivariate import Polynomial
from prover.base.budget import Budget
from prover.kernel.leaves.finite import MIRRORED
from prover.methods.numbers.sampling import Point, Sampler
from prover.terms.nodes import Op, Term, make
from prover.terms.statement import Statement
from prover.terms.walk import free_variables, subterms

_MOST_TERMS = 400
_MOST_DEGREE = 20
_COFACTORS, _TRIALS = 1000, 15_000


def landmarks(statement: Statement, name: Term, others: Point, sampler: Sampler) -> list[int | Fraction]:
    """Next to the constants, the poles, the places where a range turns empty, and the near-squares under a root.

    A pole in the index of a sum counts too, as the end of its range is most often the name.
    """
    terms = subterms(statement.goal, *(recurrence.rule for recurrence in statement.recurrences.values()))[-_MOST_TERMS:]
    budget, fixed = sampler.budget, {other.data: value for other, value in others.items() if other is not name}
    marks: set[int | Fraction] = set()
    squares: list[int] = []
    for term in terms:
        if term.op in MIRRORED or term.op in (Op.SUM, Op.PRODUCT):
            left, right = term.args[1:3] if len(term.args) == 4 else term.args
            term = make(Op.ADD, left, make(Op.NEG, right))
        if not free_variables(term) and not statement.recurrences.keys() & {part.data for part in subterms(term)}:
            value = sampler.value_or_none(term, others)
            marks.update([value, -value] if isinstance(value, int | Fraction) else [])
        elif (polynomial := Polynomial.of(term)) and len(names := set(polynomial.names) - set(fixed)) == 1:
            coefficients = univariate.trimmed(polynomial.along(names.pop(), fixed))
            if 1 < len(coefficients) <= _MOST_DEGREE:
                marks.update(univariate.near_roots(coefficients, budget))
                marks.update(univariate.rational_roots(coefficients, budget)[0])
            if len(coefficients) == 3 and any(part.op is Op.SQRT and part.args[0] is term for part in terms):
                squares += _convergents(univariate.primitive(coefficients)[2], budget)
    near = {math.floor(mark) // part + step for mark in marks for part in (1, 2) for step in (-1, 0, 1, 2)}
    return sorted(
        (value for value in {*marks, *near, *squares} if max(value, -value) < 2**4000), key=lambda v: max(v, -v)
    )


def _convergents(d: int, budget: Budget) -> list[int]:
    """The denominators of the best approximations to sqrt(d). Each small solution of x^2 - d n^2 = c is among them."""
    root, found = math.isqrt(d), [0, 1]
    above, below, digit = 0, 1, root
    while root**2 != d and len(found) < 600:
        budget.check()
        above = below * digit - above
        below = (d - above**2) // below
        digit = (root + above) // below
        found.append(digit * found[-1] + found[-2])
    return found


def moduli(statement: Statement, name: Term, sampler: Sampler) -> Iterator[int]:
    """Solutions of b^n = c (mod n), where the statement has the power, the constant and that modulus.

    If n = m p with p prime, then p divides b^m - c by Fermat's theorem, and the congruence modulo m puts p in one
    residue class. So it is enough to run through that class, for each small m.
    """
    places = {Op.MOD: 1, Op.DIVIDES: 0, Op.CONGRUENT: 2}
    if not any(term.op in places and term.args[places[term.op]] is name for term in statement.terms):
        return
    powers = [term for term in statement.terms if term.op is Op.POW and term.args[1] is name]
    bases = [base for power in powers if type(base := power.args[0].data) is int and 1 < base < 1000]
    constants = [term.data for term in statement.terms if type(term.data) is int]
    pairs = [(b, c * sign) for sign in (1, -1) for b in bases for c in constants if c != b or len(constants) == 1]
    for base, constant in islice(pairs, 4):
        for cofactor in range(1, _COFACTORS):
            sampler.budget.check(20)
            yield from (cofactor * p for p in _completions(base, constant, cofactor))


def _completions(base: int, constant: int, cofactor: int) -> list[int]:
    step = pow(base, cofactor, cofactor)
    seen, value = dict[int, int](), step
    while value not in seen:
        seen[value] = len(seen) + 1
        value = value * step % cofactor
    if constant % cofactor not in seen:
        return []
    first, period = seen[constant % cofactor], len(seen) + 1 - seen[value]
    if math.gcd(first, period) > 1:
        return []
    target = base**cofactor - constant
    return [p for p in range(first, first + period * _TRIALS, period) if target % p == 0][:20]
