"""Facts that evaluation confirms, such as `pi > 3`. Each becomes a law, which the leaf `finite` proves."""

import math
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any

from prover.algebra.normal_forms import RANGES, atoms_in
from prover.algebra.normal_terms import proposition, written
from prover.base.budget import current_budget
from prover.base.errors import GaveUp
from prover.kernel.arithmetic import is_rational
from prover.kernel.intervals import enclosed
from prover.kernel.leaves.numbers.formulas import Formula, Literal, both, literal, negation
from prover.kernel.leaves.numbers.polynomials import Atom, Poly
from prover.kernel.surds import Surd
from prover.methods.numbers.derivation.proof import Proof, Stuck
from prover.methods.plain_values import value_or_none
from prover.syntax.printer import show
from prover.terms.nodes import REAL_FUNCTIONS, Op, Term, equal, numeral


def is_constant(x: Poly) -> bool:
    """Whether it has no variables, and is more than rational."""
    return bool(x.atoms) and not x.free


def value_of(x: Poly) -> Any:
    """None if it has none, or if that is beyond a limit."""
    return None if x.free else _value(written(x, factor=False))


def _value(term: Term) -> Any:
    return value_or_none(term, current_budget())


def use_computed(p: Proof, formula: Term, *terms: Poly) -> None:
    """The formula must be one that the leaf `finite` can go through."""
    laws = p.goal.translation.laws
    name = next((name for name, known in laws.items() if known is formula), f"{len(laws)}: {show(formula, most=60)}")
    laws[name] = formula
    p.apply("law", name, *terms, heading="computed")


def compute(p: Proof, formula: Formula) -> None:
    if not _value(claim := proposition(formula)):
        raise Stuck
    use_computed(p, claim)


def refute_a_constant_fact(p: Proof) -> None:
    for fact in p.goal.facts:
        if isinstance(fact, Literal) and is_constant(fact.poly):
            with suppress(Stuck):
                compute(p, literal("!=", fact.poly) if fact.relation == "=" else negation(fact))
                p.search.absurd(p)


def enclose(p: Proof, base: Atom, digits: int) -> None:
    x = Poly.of(base)
    if (value := value_of(x)) is None:
        raise Stuck
    try:
        low, high = decimal_bounds(value, digits)
    except GaveUp:
        raise Stuck from None
    compute(p, both(literal(">", x - low), literal(">", -x + high)))


def decimal_bounds(value: Any, digits: int) -> tuple[Fraction, Fraction]:
    """Two decimal fractions with so many significant digits, one on each side."""
    size = math.floor(abs(value) * 10**digits + Fraction(1, 2))
    scale = Fraction(10) ** (2 * digits - len(str(size))) if size else Fraction(10) ** digits
    middle = math.floor(value * scale + Fraction(1, 2))
    return (middle - 1) / scale, (middle + 1) / scale


def put_in_values(p: Proof) -> bool:
    """Replace a long sum, a floor, a root or the like by its exact value. True if there was one."""
    for base in atoms_in(p.goal.claim, *p.goal.facts):
        if not base.free and base.op in (*RANGES, *REAL_FUNCTIONS, Op.FLOOR, Op.ABS, Op.DIV):
            term = written(Poly.of(base), factor=False)
            value = _value(term) if base.op is not Op.DIV or all(inner.square for inner in base.args[0].atoms) else None
            if isinstance(value, int | Fraction) or (isinstance(value, Surd) and base.op not in RANGES):
                exact = value.as_term() if isinstance(value, Surd) else numeral(value)
                new = p.goal.translation.meaning(exact)[0]
                if new != Poly.of(base) and p.succeeds(partial(use_computed, formula=equal(term, exact))):
                    p.rewrite(base, new)
                    return True
    return False


def nearly(value: Any) -> Fraction:
    return Fraction(value if is_rational(value) else enclosed(value).low)
