"""The kernel's normal forms as terms that a person can read."""

from collections import Counter
from fractions import Fraction

from prover.algebra.normal_forms import RANGES, degree, factored, grouped, is_polynomial
from prover.kernel.leaves.numbers.formulas import ForAll, Formula, Junction
from prover.kernel.leaves.numbers.functions import at, variable
from prover.kernel.leaves.numbers.polynomials import Atom, Monomial, Poly
from prover.terms.nodes import Op, Term, applied, joined, make, numeral, var
from prover.terms.sorts import NUMBER, map_of

_RELATIONS = {"=": Op.EQ, "!=": Op.EQ, ">=": Op.GE, ">": Op.GT}
_MOST_FACTORED = 30  # terms


def written(x: Poly, factor: bool = True) -> Term:
    """With `factor`, the polynomial in front of each product of functions is written as a product."""
    groups = grouped(x, lambda base: not factor or base.op is not Op.VAR)
    order = sorted(groups, key=lambda monomial: (-sum(exponent for _, exponent in monomial), monomial))
    signed = [_summand(groups[monomial], monomial) for monomial in order]
    if signed and signed[0][0] and (first := next((item for item in signed if not item[0]), None)):
        signed.insert(0, signed.pop(signed.index(first)))
    parts = [make(Op.NEG, part) if negative else part for negative, part in signed]
    return joined(Op.ADD, [piece for part in parts for piece in (part.args if part.op is Op.ADD else (part,))])


def _summand(coefficient: Poly, monomial: Monomial) -> tuple[bool, Term]:
    constant, factors = Fraction(1), Counter([coefficient])
    if len(coefficient.terms) <= _MOST_FACTORED and is_polynomial(coefficient):
        constant, factors = factored(coefficient, sympy=False)
    for factor, times in list(factors.items()):
        if constant < 0 and times == 1 and 2 * sum(c < 0 for c in factor.terms.values()) > len(factor.terms):
            constant, factors = -constant, factors - Counter([factor]) + Counter([-factor])
    powers = [(written(f, factor=False) if len(f.terms) > 1 else _atom(f.atoms[0]), n) for f, n in factors.items()]
    exponentials: dict[tuple[Poly, int], int] = {}
    for base, exponent in monomial:
        if base.op is Op.DIV:
            powers.append((written(base.args[0], factor=False), -exponent))
        elif base.is_exponential:
            key = base.args[1], 1 if exponent > 0 else -1
            exponentials[key] = exponentials.get(key, 1) * int(base.args[0].constant) ** abs(exponent)
        else:
            powers.append((_atom(base), exponent))
    powers += [(make(Op.POW, numeral(number), written(e, False)), sign) for (e, sign), number in exponentials.items()]

    def side(number: int, sign: int) -> list[Term]:
        found = [t if abs(n) == 1 else make(Op.POW, t, numeral(abs(n))) for t, n in powers if n * sign > 0]
        return found if number == 1 else [numeral(number), *found]

    above, below = joined(Op.MUL, side(abs(constant.numerator), 1)), side(constant.denominator, -1)
    return constant < 0, make(Op.DIV, above, joined(Op.MUL, below)) if below else above


def _atom(base: Atom) -> Term:
    if base.op is Op.VAR:
        return var(base.data[0])
    if base.op in RANGES:
        index, low, high, body = base.args
        name = unused_letter(base.free)
        body = at(body, index, variable(name, index.atoms[0].data[1]))
        return make(base.op, var(name), written(low, False), written(high, False), written(body))
    if base.op is Op.CALL:
        return make(Op.CALL, written(base.args[0], False), data=base.data.name)
    args = [written(arg, factor=degree(arg) > 1) for arg in base.args]
    if base.op is Op.APPLY:
        return applied(var(base.data, map_of(NUMBER, NUMBER)), *args)
    return make(base.op, *args, data=base.data and base.data.word)


def unused_letter(taken: frozenset[Atom], letters: str = "kjitsuvw") -> str:
    names = {name.data[0] for name in taken}
    return next(name for name in (*letters, *(f"k{n}" for n in range(len(names) + 1))) if name not in names)


def proposition(formula: Formula) -> Term:
    """A relation has its negative terms on the right."""
    if isinstance(formula, ForAll):
        return make(Op.IMPLIES, proposition(formula.guard), proposition(formula.body))
    if isinstance(formula, Junction):
        return joined(Op.AND if formula.word == "and" else Op.OR, [proposition(part) for part in formula.parts])
    left = Poly({monomial: c for monomial, c in formula.poly.terms.items() if c > 0})
    relation = make(_RELATIONS[formula.relation], written(left, False), written(left - formula.poly, False))
    return make(Op.NOT, relation) if formula.relation == "!=" else relation
