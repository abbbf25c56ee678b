"""Finds the whole number k of `x = d*k`, with the equations in scope."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from prover.algebra.ideals import is_integral
from prover.algebra.normal_forms import divide
from prover.algebra.normal_terms import written
from prover.kernel.leaves.numbers.functions import substitute as substitute_atoms
from prover.kernel.leaves.numbers.polynomials import Poly
from prover.methods.numbers.derivation.divisibility import as_combination
from prover.proofs.steps.arithmetic import is_comparison
from prover.proofs.steps.shapes import atom_of
from prover.proofs.steps.witnesses import Forms, has_whole_coefficients
from prover.proofs.writing.desk import Desk, Known
from prover.proofs.writing.draft import minus
from prover.terms.nodes import Op, Term, equal, make, numeral, truth
from prover.terms.sorts import NUMBER
from prover.terms.walk import free_in, substitute, subterms


class Quotient(NamedTuple):
    term: Term
    equations: list[Known]  # that it takes


def equations_in(desk: Desk) -> list[Known]:
    """Those between numbers, but for `n mod 3 = 1`, which speaks of division."""
    equations = (known for known in desk.known if known.formula.op is Op.EQ and is_comparison(known.formula))
    return [known for known in equations if known.formula.args[0].op is not Op.MOD]


def quotient_of(desk: Desk, number: Term, divisor: Term) -> Quotient | None:
    equations = equations_in(desk)
    everything = make(Op.AND, equal(number, divisor), *(known.formula for known in equations), truth(True))
    forms = Forms(desk.standing.facts, everything)
    x, d = forms.of(number), forms.of(divisor)
    if x is None or not d:
        return None
    if (quotient := _exactly(x, d)) is not None:
        return Quotient(forms.term(quotient), [])
    zeros = {known: zero for known in equations if (zero := forms.of(minus(*known.formula.args)))}
    used: list[Known] = []
    for known in (each for each in equations if each.formula.args[0].op is Op.VAR):
        name, zero = forms.of(known.formula.args[0]), zeros.get(known)
        if name and zero and name.atoms[0] in x.free - (name - zero).free - d.free:
            values = {name.atoms[0]: name - zero}
            x, used = substitute_atoms(x, values), [*used, known]
            zeros = {each: substitute_atoms(other, values) for each, other in zeros.items() if each is not known}
    found = _combined(x, d, {known: zero for known, zero in zeros.items() if zero})
    return found and Quotient(forms.term(found[0]), [*used, *found[1]])


def _exactly(x: Poly, divisor: Poly) -> Poly | None:
    quotient, rest = divide(x, divisor)
    return quotient if not rest and has_whole_coefficients(quotient) else None


def _combined(x: Poly, divisor: Poly, zeros: Mapping[Known, Poly]) -> tuple[Poly, list[Known]] | None:
    """As it stands, less a multiple of one equation, or of several."""
    options: list[tuple[Poly, list[Known]]] = [(x, [])]
    for known, zero in zeros.items():
        factors = (divide(x, Poly({monomial: c}))[0] for monomial, c in zero.terms.items() if monomial)
        options += [(x - factor * zero, [known]) for factor in factors if has_whole_coefficients(factor)]
    for reduced, used in options:
        if (quotient := _exactly(reduced, divisor)) is not None:
            return quotient, used
    whole = {known: zero for known, zero in zeros.items() if is_integral(zero)}
    if not whole or not (found := as_combination(x, divisor, list(whole.values()))):
        return None
    needed = [each[1][1] for each in found[1]]
    return found[0], [known for known, zero in whole.items() if zero in needed]


def as_witnesses(desk: Desk, existence: Term) -> Iterator[Term]:
    """For `exists k in Z: x = d*k + r`."""
    variable, body = atom_of(existence).args
    for equation in (part for part in subterms(body) if part.op is Op.EQ and part.args[0].sort == NUMBER):
        if not free_in(equation) <= {variable, *free_in(existence)}:
            continue
        difference = minus(*equation.args)
        at_zero, at_one = (desk.value_of(substitute(difference, {variable: numeral(value)})) for value in (0, 1))
        if at_zero is not None and at_one is not None and at_zero != at_one:
            if found := quotient_of(desk, written(at_zero, factor=False), written(at_zero - at_one, factor=False)):
                yield found.term
