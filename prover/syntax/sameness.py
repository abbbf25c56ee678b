"""Whether algebra alone shows two terms to be the same number. The reader asks this, so no search is involved."""

from collections.abc import Mapping

from prover.base.budget import Budget, deadline
from prover.base.errors import BudgetSpent, GaveUp
from prover.kernel.leaves.numbers.formulas import TRUE, operands
from prover.kernel.leaves.numbers.functions import Signature, member
from prover.kernel.leaves.numbers.polynomials import ANY_SIGN, Poly, total
from prover.kernel.leaves.numbers.translation import Meaning, Translation
from prover.terms.nodes import Op, Term, joined, make, var, with_args
from prover.terms.sorts import NUMBER
from prover.terms.statement import Domain, Statement
from prover.terms.walk import fold, free_variables


class _AnySequences(Translation):
    """Knows nothing of a sequence but that equal indices give equal members."""

    def _member(self, name: str, index: Poly) -> Meaning:
        return member(Signature(name, False, ANY_SIGN), index), TRUE


def are_the_same(derived: Term, written: Term, domains: Mapping[str, Domain], budget: Budget) -> bool:
    """Whether `derived` equals `written` wherever it has a value. A name without a domain is real."""
    if derived is written:
        return True
    if derived.op is written.op is Op.DIV:  # in the normal form, `1/(x + 1)^2` is not `1/(x^2 + 2x + 1)`
        if all(are_the_same(*parts, domains, budget) for parts in zip(derived.args, written.args, strict=True)):
            return True
    try:
        with deadline(budget):
            return any(
                _have_one_normal_form([fold(side, prepare) for side in (derived, written)], domains)
                for prepare in (_as_number, _split)
            )
    except BudgetSpent:
        raise
    except (GaveUp, RecursionError):
        return False


def _have_one_normal_form(sides: list[Term], domains: Mapping[str, Domain]) -> bool:
    names = {name.data: domains.get(name.data, "R") for name in free_variables(*sides)}
    translation = _AnySequences(Statement(make(Op.EQ, *sides), domains=names))
    (left, left_needs), (right, right_needs) = map(translation.meaning, sides)
    if left != right and set(operands("and", right_needs)) <= set(operands("and", left_needs)):
        return not _without_denominators(left - right)
    return bool(left == right)


def _split(term: Term, args: list[Term]) -> Term:
    """Two laws that the normal form lacks: `|xy| = |x||y|` and `x^(n + 2) = x^n x^2`."""
    if term.op is Op.ABS and args[0].op is Op.MUL:
        return make(Op.MUL, *(make(Op.ABS, factor) for factor in args[0].args))
    if term.op is Op.POW and args[1].op is Op.ADD:
        steps = [part for part in args[1].args if type(part.data) is int and part.data > 0]
        rest = joined(Op.ADD, [part for part in args[1].args if part not in steps])
        return joined(Op.MUL, [make(Op.POW, args[0], part) for part in (rest, *steps)])
    return _as_number(term, args)


def is_opaque(term: Term) -> bool:
    """Whether algebra can only take it for an unknown function of the numbers in it, as it does a set or its size."""
    return term.sort != NUMBER or term.op in (Op.WORD, Op.PROVIDED) or any(arg.sort != NUMBER for arg in term.args)


def _as_number(term: Term, args: list[Term]) -> Term:
    if not is_opaque(term):
        return with_args(term, args)
    name = f"{term.op.value} {term.data}"
    weighted = [make(Op.MUL, var(f"{name} {place}"), arg) for place, arg in enumerate(args)]
    return make(Op.CALL, joined(Op.ADD, weighted), data=name)


def _without_denominators(x: Poly) -> Poly:
    while reciprocal := next((atom for atom in x.atoms if atom.op is Op.DIV), None):
        parts = x.powers_of(reciprocal)
        x = total(part * reciprocal.args[0] ** (max(parts) - exponent) for exponent, part in parts.items())
    return x
