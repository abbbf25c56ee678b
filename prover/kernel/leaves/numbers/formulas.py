"""Propositions about normal forms. The constructors decide what is evident, and change nothing else in meaning."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from prover.base.budget import current_budget
from prover.base.errors import LimitReached, Rejected
from prover.kernel.leaves.numbers.functions import floor, fresh, substitute
from prover.kernel.leaves.numbers.polynomials import NONNEGATIVE, POSITIVE, Atom, Poly, is_whole
from prover.terms.nodes import Op

_DEPTH, _SIZE = 60, 50_000


@dataclass(frozen=True, slots=True)
class Literal:
    """`poly relation 0`. Make it with `literal`."""

    relation: str  # "=", "!=", ">=" or ">"
    poly: Poly
    depth = 0
    size = 1


@dataclass(frozen=True, slots=True)
class Junction:
    word: str  # "and" or "or"
    parts: tuple["Formula", ...]
    depth: int = field(default=0, compare=False)
    size: int = field(default=1, compare=False)


@dataclass(frozen=True, slots=True)
class ForAll:
    """For all values of the variables that are of their kinds and meet the guard, the body holds."""

    variables: tuple[Atom, ...]
    guard: "Formula"
    body: "Formula"
    depth: int = field(compare=False)
    size: int = field(compare=False)


Formula: TypeAlias = Literal | Junction | ForAll
TRUE, FALSE = Junction("and", ()), Junction("or", ())


def literal(relation: str, x: Poly) -> Formula:
    """Compare with 0. Positive factors are divided out, and a bound on an integer is rounded."""
    if relation not in ("=", "!=", ">=", ">"):
        raise Rejected("arithmetic: there is no such relation")
    if any(base.is_exponential for base in x.atoms):
        x = x.divided({base: least for base, least in x.common_exponents().items() if base.is_exponential})
    if x.atoms and all(map(is_whole, x.terms)):
        x *= 1 / (x - x.constant).content
        if relation in (">=", ">"):
            rounded = math.floor(x.constant) if relation == ">=" else math.ceil(x.constant) - 1
            relation, x = ">=", x + (rounded - x.constant)
            if (x + 1).sign == POSITIVE:
                return TRUE
        elif x.constant.denominator != 1:
            return FALSE if relation == "=" else TRUE
    elif x.content != 1:
        x *= 1 / x.content
    above, below = x.sign, (-x).sign
    if relation in ("=", "!="):
        if not x or POSITIVE in (above, below):
            return TRUE if (relation == "!=") == bool(x) else FALSE
        return Literal(relation, x if x.leading > 0 else -x)
    if above >= (NONNEGATIVE if relation == ">=" else POSITIVE):
        return TRUE
    return FALSE if below >= (POSITIVE if relation == ">=" else NONNEGATIVE) else Literal(relation, x)


def equal(x: Poly, y: Poly) -> Formula:
    return literal("=", x - y)


def at_least(x: Poly, y: Poly | int = 0) -> Formula:
    return literal(">=", x - y)


def between(low: Poly, x: Poly, high: Poly) -> Formula:
    return both(at_least(x, low), at_least(high, x))


def whole(*numbers: Poly) -> Formula:
    return both(*(equal(floor(x), x) for x in numbers if not x.whole))


def of_kind(name: Atom, value: Poly) -> Formula:
    """The value is one that the variable may take."""
    sign = literal(">" if name.sign == POSITIVE else ">=", value) if name.sign else TRUE
    return both(whole(value) if name.whole else TRUE, sign)


def both(*parts: Formula) -> Formula:
    return junction("and", parts)


def either(*parts: Formula) -> Formula:
    return junction("or", parts)


def junction(word: str, parts: Sequence[Formula]) -> Formula:
    current_budget().check(6)
    decisive, neutral = {"and": (FALSE, TRUE), "or": (TRUE, FALSE)}[word]
    if all(part is neutral for part in parts):
        return neutral
    flat = tuple(dict.fromkeys(piece for part in parts for piece in operands(word, part)))
    if decisive in flat:
        return decisive
    return flat[0] if len(flat) == 1 else Junction(word, flat, *_measured(flat))


def operands(word: str, formula: Formula) -> tuple[Formula, ...]:
    return formula.parts if isinstance(formula, Junction) and formula.word == word else (formula,)


def for_all(variables: Sequence[Poly], guard: Formula, body: Formula) -> Formula:
    names = tuple(name.as_atom(Op.VAR) for name in variables)
    if len(set(names)) != len(names):
        raise Rejected("arithmetic: a variable is bound twice")
    return TRUE if body == TRUE or guard == FALSE else ForAll(names, guard, body, *_measured((guard, body)))


def _measured(parts: Sequence[Formula]) -> tuple[int, int]:
    depth, size = 1 + max((part.depth for part in parts), default=0), 1 + sum(part.size for part in parts)
    if depth > _DEPTH or size > _SIZE:
        raise LimitReached(f"a statement about numbers is beyond the limit of {_SIZE:,} parts, nested {_DEPTH} deep")
    return depth, size


def negation(formula: Formula) -> Formula:
    match formula:
        case Literal("=" | "!=" as relation, x):
            return Literal("!=" if relation == "=" else "=", x)
        case Literal(relation, x):
            return literal(">" if relation == ">=" else ">=", -x)
        case Junction(word, parts):
            return junction("or" if word == "and" else "and", [negation(part) for part in parts])
    raise Rejected("arithmetic: a general statement cannot be denied")


def free_in(*formulas: Formula) -> frozenset[Atom]:
    found: set[Atom] = set()
    for formula in formulas:
        if isinstance(formula, ForAll):
            found |= free_in(formula.guard, formula.body) - set(formula.variables)
        else:
            found |= formula.poly.free if isinstance(formula, Literal) else free_in(*formula.parts)
    return frozenset(found)


def replaced(formula: Formula, values: Mapping[Atom, Poly]) -> Formula:
    """Substitute for atoms, renaming a bound variable where it would capture."""
    if isinstance(formula, Literal):
        x = substitute(formula.poly, values)
        return formula if x is formula.poly else literal(formula.relation, x)
    if isinstance(formula, Junction):
        return junction(formula.word, [replaced(part, values) for part in formula.parts])
    mentioned = frozenset[Atom]().union(*(old.free | new.free for old, new in values.items()))
    taken = {*mentioned, *formula.variables, *free_in(formula)}
    renaming = {}
    for name in formula.variables:
        if name in mentioned:
            renaming[name] = fresh(name.data[1], taken)
            taken |= renaming[name].free
    guard, body = (replaced(replaced(part, renaming), values) for part in (formula.guard, formula.body))
    return for_all([renaming.get(name, Poly.of(name)) for name in formula.variables], guard, body)
