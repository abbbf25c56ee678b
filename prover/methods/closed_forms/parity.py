"""One formula from those for the even and the odd indices."""

from prover.algebra.multivariate import atom_of, polynomial_of, signed_sum
from prover.algebra.normal_forms import is_linear
from prover.terms.nodes import Op, Term, joined, make, numeral, with_args

_ZERO, _ONE, _TWO = map(numeral, range(3))


def joined_cases(even: Term, odd: Term, index: Term) -> Term:
    """The formulas give the values at `2*index` and at `2*index + 1`."""
    even, odd = (_at_half(formula, index, residue) for residue, formula in enumerate((even, odd)))
    if even is odd:
        return even
    sign, summands = make(Op.POW, numeral(-1), index), []
    for formula, signed in (even, sign), (odd, make(Op.NEG, sign)):
        if formula is not _ZERO:
            is_negative = formula.op is Op.NEG
            size = formula.args[0] if is_negative else formula
            factors = size.args if size.op is Op.MUL else (size,)
            summands.append((is_negative, joined(Op.MUL, [make(Op.ADD, _ONE, signed), *factors])))
    return make(Op.DIV, signed_sum(summands), _TWO)


def _at_half(term: Term, index: Term, residue: int) -> Term:
    """With `floor(index/2)` for the index, but `index - residue` for twice that."""
    form = polynomial_of(term)
    if form is None or not is_linear(form) or form.atoms != (atom_of(index),) or form.content.denominator > 1:
        return with_args(term, [_at_half(arg, index, residue) for arg in term.args]) if term.args else term
    doubles, single = divmod(int(form.leading), 2)
    parts = [(doubles < 0, joined(Op.MUL, [numeral(abs(doubles))] * (abs(doubles) > 1) + [index]))] * bool(doubles)
    parts += [(False, make(Op.FLOOR, make(Op.DIV, index, _TWO)))] * single
    constant = int(form.constant) - doubles * residue
    return signed_sum(parts + [(constant < 0, numeral(abs(constant)))] * bool(constant))
