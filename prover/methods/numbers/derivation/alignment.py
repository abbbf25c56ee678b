"""Rewrites the functions in a goal until no simple rule relates two of them: `(n + 1)!` becomes `(n + 1) n!`."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import combinations

from prover.algebra.normal_forms import RANGES, atoms_in, factored, is_linear, solved_for, term, varying
from prover.kernel.leaves.numbers.formulas import ForAll, Literal, at_least, between, both, either, literal
from prover.kernel.leaves.numbers.functions import (
    FUNCTIONS,
    at,
    binomial,
    factorial,
    fib,
    fresh,
    inverse,
    power,
    variable,
)
from prover.kernel.leaves.numbers.polynomials import ONE, ZERO, Atom, Poly, multiplied
from prover.methods.numbers.derivation import sequences, words
from prover.methods.numbers.derivation.proof import Proof
from prover.terms.nodes import Op

Rule = Callable[[Proof, list[Atom]], bool]  # rewrites one of these atoms, if it can

_WIDEST_GAP = 128
_ANY_INDEX = variable("~index", "Z")


def align(p: Proof, binomials: bool = True) -> None:
    """Without `binomials` these stay as they are, and so stay evidently whole."""
    rules = [absolute_values, powers, fibonacci, sequences.unfold_one, words.unfold_one, ranges, factorials]
    align_by(p, [*rules, binomial_coefficients] if binomials else rules)


def align_by(p: Proof, rules: Sequence[Rule]) -> None:
    while True:
        atoms = atoms_in(p.goal.claim, *(f for f in p.goal.facts if not isinstance(f, ForAll)), *p.watched)
        if not any(rule(p, atoms) for rule in rules):
            return


def substitute_known(p: Proof) -> None:
    """Replace each sum, product or term of a sequence whose value a fact gives."""
    while True:
        found = [
            (base, value)
            for fact in p.facts("=")
            for base in fact.poly.atoms
            if base.op in (*RANGES, Op.CALL) and (value := _value_by(fact, base)) is not None
        ]
        if not found:
            return
        p.rewrite(*max(found, key=lambda pair: (pair[0].op is Op.CALL, pair[0].args[0].constant, pair[0].depth)))


def _value_by(fact: Literal, base: Atom) -> Poly | None:
    slope = fact.poly.powers_of(base).get(1, ZERO)
    if len(slope.terms) != 1 or not all(other.is_exponential for other in slope.atoms):
        return None
    found = solved_for(fact.poly * inverse(slope), base)
    return found[1] if found else None


def _classes(atoms: Iterable[Atom], key: Callable[[Atom], Hashable]) -> list[list[Atom]]:
    groups: dict[Hashable, list[Atom]] = {}
    for base in atoms:
        groups.setdefault(key(base), []).append(base)
    return list(groups.values())


def absolute_values(p: Proof, atoms: list[Atom]) -> bool:
    for base in atoms:
        if base.op is Op.ABS and (sign := p.sign_of(base.args[0], ">=")):
            p.rewrite_by(base, base.args[0] * sign, "absolute value", base.args[0] * sign)
            return True
    return False


def powers(p: Proof, atoms: list[Atom]) -> bool:
    opaque = [b for b in atoms if b.op is Op.POW and b.args[1].whole and not (b.is_exponential or b.square)]
    families = _classes(opaque, lambda base: base.args[0])
    for family in families:
        x, exponents = family[0].args[0], [base.args[1] for base in family]
        if len(families) > 1 and len(x.terms) > 1 and _split_base(p, family[0], [f[0].args[0] for f in families]):
            return True
        is_mixed = len({varying(exponent) for exponent in exponents}) > 1
        for base, exponent in zip(family, exponents, strict=True):
            part, rest = exponent.split_whole()
            lower = [other for other in exponents if not (exponent - other).atoms and (exponent - other).constant > 0]
            pieces = [varying(exponent), *lower]
            if is_mixed:
                pieces += [rest] if rest else [Poly({monomial: c}) for monomial, c in part.terms.items() if monomial]
            for piece in (piece for piece in pieces if piece != exponent and piece.whole):
                other = exponent - piece
                if p.can(either(both(at_least(piece), at_least(other)), literal("!=", x))):
                    p.rewrite_by(base, power(x, piece) * power(x, other), "power of sum", x, piece, other)
                    return True
            if lower:
                p.needs(at_least(lower[0]))
            if is_mixed and len(exponent.terms) == 1 and not rest and exponent.leading != 1:
                unit, times = term(max(exponent.terms)), Poly.of(exponent.leading)
                p.rewrite_by(base, power(power(x, unit), times), "power of power", x, unit, times)
                return True
    return False


def _split_base(p: Proof, base: Atom, others: list[Poly]) -> bool:
    x, exponent = base.args
    constant, repeated = factored(x, p.search.sympy)
    factors = list(repeated.elements())
    if len(factors) > 1 and all(is_linear(factor) for factor in factors):
        first, second = factors[0], multiplied(factors[1:]) * constant
    elif -x in others and x.leading < 0:
        first, second = -ONE, -x
    else:
        return False
    p.rewrite_by(base, power(first, exponent) * power(second, exponent), "power of product", first, second, exponent)
    return True


def fibonacci(p: Proof, atoms: list[Atom], mixing: bool = True) -> bool:
    """Down to `fib(m)` and `fib(m + 1)`. If several indices are about, and with `mixing`, each m is a single term."""
    found = [base for base in atoms if base.op is Op.FIB and base.args[0].whole]
    is_mixed = mixing and len({varying(base.args[0]) for base in found}) > 1
    for base in found:
        index = base.args[0]
        moving = varying(index)
        head, times = max(moving.terms.items())
        if is_mixed and times < 0 and len(moving.terms) == 1:
            p.rewrite_by(base, -power(-ONE, -index) * fib(-index), "fib of negative", -index)
            return True
        if is_mixed and (times != 1 or len(moving.terms) > 1) and type(times) is int:
            a = term(head) * (times if len(moving.terms) > 1 else times // 2)
        elif (index - moving).constant not in (0, 1):
            a = moving
        else:
            continue
        b = index - a
        if a.whole:
            p.rewrite_by(base, fib(a) * (fib(b + 1) - fib(b)) + fib(a + 1) * fib(b), "fib of sum", a, b)
            return True
    return False


def factorials(p: Proof, atoms: list[Atom]) -> bool:
    found = [base for base in atoms if base.op is Op.FACTORIAL and base.args[0].whole]
    for base in found:
        if not base.args[0].sign and p.can(literal(">", -base.args[0])):
            p.rewrite_by(base, ZERO, "negative factorial", base.args[0])
            return True
        if (-base.args[0]).sign:
            p.needs(literal(">", -base.args[0]))
    for family in _classes(found, lambda base: varying(base.args[0])):
        family.sort(key=lambda base: base.args[0].constant)
        low, high = family[0].args[0], family[-1].args[0]
        if not 0 < (high - low).constant <= _WIDEST_GAP:
            continue
        if p.can(at_least(high, 1)):
            p.rewrite_by(family[-1], high * factorial(high - 1), "factorial", high - 1)
            return True
        for x in (base.args[0] for base in family[:-1]):
            if (reciprocal := inverse(factorial(x)).as_atom()) in atoms:
                p.rewrite_by(reciprocal, (x + 1) * inverse(factorial(x + 1)), "inverse factorial", x)
                return True
        p.needs(at_least(low))
    return False


def reciprocal_factorials(p: Proof, atoms: list[Atom]) -> bool:
    """Raise `1/a!` to the highest of its kin. This needs no bound, and brings no denominator."""
    found = [base for base in atoms if base.op is Op.DIV and [x.op for x in base.args[0].atoms] == [Op.FACTORIAL]]
    tops = {base: base.args[0].atoms[0].args[0] for base in found if len(base.args[0].terms) == 1}
    for family in _classes(tops, lambda base: varying(tops[base])):
        lowest, *_, highest = sorted(family * 2, key=lambda base: tops[base].constant)
        if (x := tops[lowest]).whole and 0 < (tops[highest] - x).constant <= _WIDEST_GAP:
            p.rewrite_by(lowest, (x + 1) * inverse(factorial(x + 1)), "inverse factorial", x)
            return True
    return False


def binomial_coefficients(p: Proof, atoms: list[Atom]) -> bool:
    found = [base for base in atoms if base.op is Op.BINOMIAL and base.args[1].whole]
    for base in found:
        top, bottom = base.args
        if top.whole and p.needs(at_least(top)):
            value = factorial(top) * inverse(factorial(bottom)) * inverse(factorial(top - bottom))
            p.rewrite_by(base, value, "binomial by factorials", top, bottom)
            return True
        if top.whole and p.can(literal(">", -top)):
            p.rewrite_by(base, power(-ONE, bottom) * binomial(bottom - top - 1, bottom), "upper negation", top, bottom)
            return True
    for base, other in combinations(found, 2):
        top, bottom = base.args
        if not (bottom - other.args[1]).atoms and not (mirror := bottom - top - 1 - other.args[0]).atoms:
            if mirror.whole and (top - other.args[0]).atoms:
                value = power(-ONE, bottom) * binomial(bottom - top - 1, bottom)
                p.rewrite_by(base, value, "upper negation", top, bottom)
                return True
    for family in _classes(found, lambda base: (varying(base.args[0]), varying(base.args[1]))):
        family.sort(key=lambda base: (base.args[0].constant, base.args[1].constant))
        (lowest_top, lowest_bottom), (top, bottom) = family[0].args, family[-1].args
        if 0 < (top - lowest_top).constant <= _WIDEST_GAP:
            p.rewrite_by(family[-1], binomial(top - 1, bottom) + binomial(top - 1, bottom - 1), "Pascal", top, bottom)
            return True
        if 0 < (bottom - lowest_bottom).constant <= _WIDEST_GAP and p.needs(literal("!=", bottom)):
            value = binomial(top, bottom - 1) * (top - bottom + 1) * inverse(bottom)
            p.rewrite_by(family[-1], value, "next binomial", top, bottom)
            return True
    return False


def body_of(base: Atom) -> Poly:
    """The same for two sums or products of one function."""
    return at(base.args[3], base.args[0], _ANY_INDEX)


def range_word(base: Atom) -> str:
    return "sum" if base.op is Op.SUM else "product"


def split_range(p: Proof, base: Atom, middle: Poly) -> bool:
    """Cut a sum or a product after the index `middle`."""
    index, low, high, body = base.args
    if not all(x.whole for x in (low, middle, high)) or not p.needs(between(low - 1, middle, high)):
        return False
    first, second = FUNCTIONS[base.op](index, low, middle, body), FUNCTIONS[base.op](index, middle + 1, high, body)
    value = first + second if base.op is Op.SUM else first * second
    p.rewrite_by(base, value, f"split {range_word(base)}", index, body, low, middle, high)
    return True


def ranges(p: Proof, atoms: list[Atom], reindexing: bool = True) -> bool:
    found = [base for base in atoms if base.op in RANGES]
    for base in found:
        index, low, high, body = base.args
        if not (high - low).sign and p.can(literal(">", low - high)):
            p.rewrite_by(base, ZERO if base.op is Op.SUM else ONE, f"empty {range_word(base)}", index, body, low, high)
            return True
        if reindexing and _reindex(p, base):
            return True
    for family in _classes(found, lambda b: (b.op, body_of(b), varying(b.args[1]), varying(b.args[2]))):
        start = max((base.args[1] for base in family), key=lambda x: x.constant)
        end = min((base.args[2] for base in family), key=lambda x: x.constant)
        for base in family:
            if 0 < (base.args[2] - end).constant <= _WIDEST_GAP and split_range(p, base, end):
                return True
            if 0 < (start - base.args[1]).constant <= _WIDEST_GAP and split_range(p, base, start - 1):
                return True
    return False


def _reindex(p: Proof, base: Atom) -> bool:
    """Move or reverse the index, if that frees the body of a variable: `1/(n + i)` becomes `1/i`."""
    index, low, high, body = base.args
    name = index.as_atom()
    if body.free == {name} or not (low.whole and high.whole):
        return False
    for form in filter(is_linear, dict.fromkeys([body, *(arg for inner in atoms_in(body) for arg in inner.args)])):
        slope, root = solved_for(form, name) or (0, ZERO)
        if abs(slope) != 1 or not root.atoms or not root.whole:
            continue
        new = fresh("Z", body.free)
        backwards = slope < 0 or (root.sign and (root - high + 1).sign)
        moved = at(body, index, root - new if backwards else root + new)
        if len(moved.free) < len(body.free):
            ends = (root - high, root - low) if backwards else (low - root, high - root)
            lemma = f"{'reverse' if backwards else 'shift'} {range_word(base)}"
            p.rewrite_by(base, FUNCTIONS[base.op](new, *ends, moved), lemma, index, body, low, high, root)
            return True
    return False
