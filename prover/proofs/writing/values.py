"""Values worth trying for a quantifier over numbers."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations

from prover.algebra.normal_forms import divide, solved_for
from prover.algebra.normal_terms import written
from prover.kernel.leaves.numbers.functions import inverse
from prover.kernel.leaves.numbers.polynomials import Poly
from prover.proofs.steps.arithmetic import COMPARISONS
from prover.proofs.steps.shapes import atom_of
from prover.proofs.steps.witnesses import ground_terms, matched_values
from prover.proofs.writing.desk import Desk
from prover.terms.nodes import Op, Term, make, numeral
from prover.terms.sorts import NUMBER
from prover.terms.walk import free_in, subterms

_SMALL = (0, 1, 2, -1, 3)


def values_for(desk: Desk, quantified: Term, goal: Term) -> list[Term]:
    """Those that the facts suggest, the solutions of its relations and their neighbours, and a few small ones."""
    quantified = atom_of(quantified)
    terms = ground_terms(goal, *(known.formula for known in desk.known))
    matched = matched_values(quantified, [term for term in terms if term.op not in COMPARISONS], solving=True)
    solved = [written(x, factor=False) for x in _solutions(desk, quantified)]
    found = [*(value for value in matched if value.sort == NUMBER), *solved, *map(_number, _SMALL)]
    return [value for value in dict.fromkeys(found) if free_in(value) <= set(desk.things)]


def _number(value: int) -> Term:
    return numeral(value) if value >= 0 else make(Op.NEG, numeral(-value))


def _solutions(desk: Desk, quantified: Term) -> Iterator[Poly]:
    variable, body = quantified.args
    name, ends = desk.value_of(variable), list[Poly]()
    for relation in (term for term in subterms(body) if term.op in COMPARISONS and term.args[0].sort == NUMBER):
        x = desk.value_of(make(Op.ADD, relation.args[0], make(Op.NEG, relation.args[1])))
        if x is None or name is None or name.atoms[0] not in x.atoms:
            continue
        parts = x.powers_of(name.atoms[0])
        if found := solved_for(x, name.atoms[0]):
            ends += [] if relation.op is Op.EQ else [found[1]]
            yield from [found[1]] if relation.op in (Op.EQ, Op.LE, Op.GE) else ()
        elif max(parts) == 1:
            quotient, rest = divide(-parts.get(0, Poly.of(0)), parts[1])
            yield quotient if not rest else -parts.get(0, Poly.of(0)) * inverse(parts[1])
        elif max(parts) == 2 and not parts[2].atoms:
            yield parts.get(1, Poly.of(0)) * Fraction(-1, 2 * Fraction(parts[2].constant))  # the vertex
            rest = parts.get(0, Poly.of(0))
            yield from (rest * sign + 1 for sign in (1, -1) if rest.atoms)
    yield from ((low + high) * Fraction(1, 2) for low, high in combinations(ends, 2))
    yield from (end + step for end in ends for step in (1, -1))
