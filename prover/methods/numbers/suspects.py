"""Values of a name at which a statement is likely to change its behaviour."""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import chain

from prover.algebra import univariate
from prover.algebra.congruences import power_congruence
from prover.algebra.linear_forms import ONE, linear
from prover.algebra.multivariate import along, atom_of, polynomial_of
from prover.base.budget import Budget
from prover.base.lazy import lazily
from prover.kernel.leaves.finite import MIRRORED
from prover.methods.numbers.sampling import Point, Sampler
from prover.terms.nodes import Op, Term, make, numeral
from prover.terms.sorts import NUMBER
from prover.terms.statement import Statement
from prover.terms.walk import free_variables, subterms

_pell = lazily("prover.backends.pell")

_MOST_TERMS = 400
_MOST_DEGREE = 20


def landmarks(statement: Statement, name: Term, others: Point, sampler: Sampler) -> list[int | Fraction]:
    """Next to constants, poles and the places where a range turns empty, and where the root of a quadratic is whole.

    A pole in the index of a sum counts too, as the end of its range is most often the name.
    """
    terms = subterms(statement.goal, *(recurrence.rule for recurrence in statement.recurrences.values()))[-_MOST_TERMS:]
    budget, fixed = sampler.budget, {atom_of(other): value for other, value in others.items() if other is not name}
    marks: set[int | Fraction] = set()
    squares: list[int] = []
    for term in terms:
        is_comparison = term.op in MIRRORED and term.args[0].sort == NUMBER
        if is_comparison or (term.op in (Op.SUM, Op.PRODUCT) and len(term.args) == 4):
            left, right = term.args[1:3] if len(term.args) == 4 else term.args
            term = make(Op.ADD, left, make(Op.NEG, right))
        if term.sort != NUMBER:
            continue
        if not free_variables(term) and not statement.recurrences.keys() & {part.data for part in subterms(term)}:
            value = sampler.value_or_none(term, others)
            marks.update([value, -value] if isinstance(value, int | Fraction) else [])
        elif (polynomial := polynomial_of(term)) and len(names := set(polynomial.atoms) - set(fixed)) == 1:
            coefficients = univariate.trimmed(along(polynomial, names.pop(), fixed))
            if 1 < len(coefficients) <= _MOST_DEGREE:
                marks.update(univariate.near_roots(coefficients, budget))
                marks.update(univariate.rational_roots(coefficients, budget)[0])
            is_whole_quadratic = [type(c) for c in coefficients] == [int, int, int]
            if is_whole_quadratic and any(part.op is Op.SQRT and part.args[0] is term for part in terms):
                squares += _pell.square_places(*reversed(coefficients), budget)
    near = {math.floor(mark) // part + step for mark in marks for part in (1, 2) for step in (-1, 0, 1, 2)}
    return sorted(
        (value for value in {*marks, *near, *squares} if max(value, -value) < 2**4000), key=lambda v: max(v, -v)
    )


def moduli(statement: Statement, name: Term, budget: Budget) -> Iterator[int]:
    """Candidates for n in each congruence b^n = c (mod n) that the statement has, for whole constants b and c."""
    searches = [power_congruence(*pair, budget) for pair in dict.fromkeys(_power_congruences(statement, name))]
    for batches in zip(*searches, strict=True):
        yield from chain(*batches)


def _power_congruences(statement: Statement, name: Term) -> Iterator[tuple[int, int]]:
    for term in statement.terms:
        match term.op, term.args:
            case Op.CONGRUENT, (left, right, modulus):
                pass
            case Op.DIVIDES, (modulus, left):
                right = numeral(0)
            case Op.EQ, (remainder, right) if remainder.op is Op.MOD:
                left, modulus = remainder.args
            case Op.EQ, (right, remainder) if remainder.op is Op.MOD:
                left, modulus = remainder.args
            case _:
                continue
        form = linear(make(Op.ADD, left, make(Op.NEG, right)))
        constant = form.pop(ONE, 0)
        if modulus is name and len(form) == 1:
            ((power, sign),) = form.items()
            if abs(sign) == 1 and power.op is Op.POW and power.args[1] is name and type(power.args[0].data) is int:
                yield power.args[0].data, -constant * sign
