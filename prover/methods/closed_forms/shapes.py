"""The shapes that an expression suggests for its closed form.

By Gosper's theorem, a sum of hypergeometric terms that has a closed form is a rational multiple of its last term, plus
a constant. So the candidates are the factors of the summand that are not rational, taken at the ends of the range.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import reduce
from itertools import product

from prover.algebra.linear_forms import shifted
from prover.algebra.multivariate import polynomial_of, term_of, without_constant
from prover.kernel.leaves.numbers.polynomials import Poly
from prover.methods.closed_forms.book_form import ONE, Shape
from prover.syntax import show
from prover.terms.nodes import Op, Term, make, numeral
from prover.terms.statement import Statement
from prover.terms.walk import free_variables, substitute, subterms

_MOST_SHAPES = 14
_MOST_TERMS = 400


def shape_of(*atoms: Term) -> Shape:
    return times(*(frozenset([(atom, 1)]) for atom in atoms))


def times(*shapes: Shape) -> Shape:
    """The product, with one power above the line and one below for all the constants that share an exponent."""
    powers: Counter[Term] = Counter()
    bases: dict[Term, Fraction] = {}
    for atom, power in (part for shape in shapes for part in shape):
        if atom.op is Op.POW and atom.args[0].op is Op.NUMERAL and atom.args[0].data:
            bases[atom.args[1]] = bases.get(atom.args[1], 1) * Fraction(atom.args[0].data) ** power
        else:
            powers[atom] += power
    powers.update({atom: power % 2 - power for atom, power in powers.items() if atom.op is Op.SQRT})
    for exponent, base in bases.items():
        powers[make(Op.POW, numeral(base.numerator), exponent)] = int(base.numerator != 1)
        powers[make(Op.POW, numeral(base.denominator), exponent)] = -int(base.denominator != 1)
    return frozenset((atom, power) for atom, power in powers.items() if power)


def to_the(shape: Shape, power: int) -> Shape:
    return times(frozenset((atom, own * power) for atom, own in shape))


def exponential(base: Fraction | int, exponent: Term) -> Shape:
    return shape_of(make(Op.POW, numeral(base), exponent))


def products(*choices: Iterable[Shape]) -> list[Shape]:
    return reduce(lambda left, right: _distinct(times(*pair) for pair in product(left, right)), choices, [ONE])


def suggested_shapes(statement: Statement, index: Term) -> list[Shape]:
    terms = [statement.claim]
    terms += [substitute(rule.rule, {rule.parameter: index}) for rule in statement.recurrences.values()]
    if len(subterms(*terms)) > _MOST_TERMS:
        return [ONE]
    known: dict[Term, list[Shape]] = {}
    shapes = [shape for term in terms for shape in _shapes(term, known)]
    # Summing by parts lowers the power of a harmonic number.
    lowered = [
        times(*chosen)
        for shape in shapes
        for chosen in product(*(_powers_up_to(atom, power) for atom, power in sorted(shape, key=_text)))
    ]
    return _distinct([ONE, *shapes, *lowered])


def suggested_atoms(statement: Statement, index: Term) -> list[Term]:
    """Functions of the index in which the closed form may be rational, such as `2^n` or `floor(sqrt(n))`."""
    ends = {term.args[0]: term.args[2] for term in statement.terms if term.op in (Op.SUM, Op.PRODUCT)}
    ends |= {rule.parameter: index for rule in statement.recurrences.values()}
    terms = subterms(statement.claim, *(rule.rule for rule in statement.recurrences.values()))
    if len(terms) > _MOST_TERMS:
        return []
    atoms = []
    for term in reversed(terms):
        if term.op in (Op.POW, Op.FACTORIAL, Op.FIB, Op.LUCAS, Op.HARMONIC, Op.FLOOR, Op.CEIL):
            last = substitute(substitute(term, ends), ends)
            if not any(part.op in (Op.CALL, Op.SUM, Op.PRODUCT) for part in subterms(last)):
                shapes = [shape_of(last)] if term.op in (Op.FLOOR, Op.CEIL) else _shapes(last, {})
                atoms += [atom for shape in shapes for atom, _ in sorted(shape, key=_text)]
    return [atom for atom in dict.fromkeys(atoms) if {index} <= {*free_variables(atom)} <= {*statement.variables}]


def settling_point(statement: Statement) -> int:
    """A constant past which the behaviour may change for good, as 10 in `binomial(10, k)` or `abs(k - 10)`."""
    places = [term.args[0] for term in statement.terms if term.op in (Op.ABS, Op.BINOMIAL)]
    places += [end for term in statement.terms if term.op in (Op.SUM, Op.PRODUCT) for end in term.args[1:3]]
    constants = [abs(Fraction(polynomial.constant)) for polynomial in map(polynomial_of, places) if polynomial]
    return max((math.ceil(constant) for constant in constants if constant <= 1000), default=0)


def suggested_period(statement: Statement) -> int:
    """The least common multiple of the divisors under `floor`, `ceil` and `mod`."""
    terms = subterms(statement.claim, *(rule.rule for rule in statement.recurrences.values()))
    divisors = [term.args[1].data for term in terms if term.op is Op.MOD and type(term.args[1].data) is int]
    for term in terms:
        if term.op in (Op.FLOOR, Op.CEIL) and (inner := polynomial_of(term.args[0])):
            divisors += [c.denominator for c in without_constant(inner).terms.values()]
    return math.lcm(*divisors) or 1


def respellings(shapes: Iterable[Shape]) -> Iterator[Mapping[Term, Term]]:
    """Other atoms that span the same functions, and may give a shorter formula."""
    atoms = sorted({atom for shape in shapes for atom, _ in shape}, key=show)
    arguments = {op: [polynomial_of(a.args[0]) for a in atoms if a.op is op] for op in (Op.FIB, Op.HARMONIC)}
    for steps in dict.fromkeys(without_constant(argument) for argument in arguments[Op.FIB] if argument):
        old = [make(Op.FIB, term_of(steps + shift)) for shift in (0, 1)]
        for shift, (first, second) in product(range(7), product((Op.FIB, Op.LUCAS), repeat=2)):
            later = shift + 1 if first is second else shift
            new = make(first, term_of(steps + shift)), make(second, term_of(steps + later))
            yield dict(zip(old, new, strict=True))
    for argument in filter(None, arguments[Op.HARMONIC]):
        yield {make(Op.HARMONIC, term_of(argument)): make(Op.HARMONIC, term_of(argument + 1))}


def _shapes(term: Term, known: dict[Term, list[Shape]]) -> list[Shape]:
    """The term is a sum of these, with rational coefficients, if all goes well. `_MOST_TERMS` bounds the depth."""
    if term not in known:
        known[term] = _distinct(_expanded(term, known)) if free_variables(term) else [ONE]
    return known[term]


def _expanded(term: Term, known: dict[Term, list[Shape]]) -> list[Shape]:
    args = term.args
    match term.op:
        case Op.ADD | Op.NEG | Op.ABS:
            return [shape for arg in args for shape in _shapes(arg, known)]
        case Op.MUL:
            return products(*(_shapes(arg, known) for arg in args))
        case Op.DIV:
            return products(_shapes(args[0], known), [to_the(shape, -1) for shape in _shapes(args[1], known)])
        case Op.POW if (exponent := polynomial_of(args[1])) is not None and not exponent.atoms:
            power = int(exponent.constant)
            return products(
                *[[to_the(s, 1 if power > 0 else -1) for s in _shapes(args[0], known)]] * min(abs(power), 8)
            )
        case Op.SUM:
            name, low, high, body = args
            ends = [substitute(body, {name: end}) for end in (high, low)]
            return [ONE, *(shape for end in ends for shape in _shapes(end, known))]
        case Op.VAR | Op.CALL | Op.PRODUCT | Op.FLOOR | Op.CEIL | Op.MOD:
            return [ONE]
    polynomials = [polynomial_of(arg) for arg in args]
    if term.op is Op.POW:
        return [_power(args[0], polynomials[0], args[1])]
    varying = [without_constant(arg) for arg in polynomials if arg is not None]
    if len(varying) < len(args):
        return [shape_of(term)]
    if term.op is Op.SQRT:
        return [shape_of(make(Op.SQRT, shifted(term.args[0], step))) for step in (0, 1)]
    if not varying[-1] or (term.op is Op.BINOMIAL and varying[0] == varying[1]):
        return [ONE]
    if term.op in (Op.FIB, Op.LUCAS):
        return [shape_of(make(Op.FIB, term_of(varying[0] + shift))) for shift in (0, 1)]
    if term.op is Op.BINOMIAL and not varying[0]:
        return [shape_of(make(Op.BINOMIAL, args[0], term_of(varying[1])))]
    return [shape_of(make(term.op, *(term_of(arg) for arg in varying)))]


def _power(base: Term, expanded: Poly | None, exponent: Term) -> Shape:
    if expanded is not None:
        base = term_of(expanded) if expanded.atoms else numeral(expanded.constant)
    polynomial = polynomial_of(exponent)
    varying = None if polynomial is None else without_constant(polynomial)
    if varying is None or any(c.denominator != 1 or not -50 <= c <= 50 for c in varying.terms.values()):
        return shape_of(make(Op.POW, base, exponent))
    if base.op is not Op.NUMERAL:
        return shape_of(make(Op.POW, base, term_of(varying))) if varying else ONE
    parts = [(term_of(Poly({monomial: 1})), int(c)) for monomial, c in varying.terms.items()]
    return times(*(frozenset([(make(Op.POW, base, monomial), c)]) for monomial, c in parts if base.data))


def _powers_up_to(atom: Term, power: int) -> list[Shape]:
    return [frozenset([(atom, own)]) for own in (range(power + 1) if atom.op is Op.HARMONIC else [power])]


def _text(part: tuple[Term, int]) -> str:
    return show(part[0])


def _distinct(shapes: Iterable[Shape]) -> list[Shape]:
    return list(dict.fromkeys(shapes))[:_MOST_SHAPES]
