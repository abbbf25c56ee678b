"""The values of a counterexample, as text and as JSON."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from math import log10

from prover.base.errors import GaveUp
from prover.kernel.arithmetic import Undefined
from prover.kernel.evaluate import Value, World
from prover.kernel.surds import Surd
from prover.syntax.printer import show
from prover.terms.codec import Json, number_text
from prover.terms.nodes import Term
from prover.terms.sorts import ELEMENT, INDEX, Sort
from prover.terms.statement import Declaration, Statement
from prover.terms.walk import natural_order

_MOST_BITS = 600
_MOST_LISTED = 60
_DIGITS_SHOWN = 12


def assignments(statement: Statement, world: World) -> dict[str, Value]:
    """The universe, if the statement has one, then each name and each member of a family."""
    sorts = {term.sort for term in statement.terms}
    found: dict[str, Value] = {}
    if statement.is_first_order or any(_mentions(sort, ELEMENT) for sort in sorts):
        found["U"] = frozenset(range(1, world.universe + 1))
    if any(_mentions(sort, INDEX) for sort in sorts):
        found["all indices"] = frozenset(range(1, world.indices + 1))
    names = sorted(statement.opened.variables, key=lambda name: natural_order(name.data))
    for name in names:  # a predicate may be called U
        value = graph(name, declared, world) if (declared := statement.declarations.get(name)) else world.values[name]
        found[f"{name.data} ({name.sort.describe()})" if name.data in found else name.data] = value
    for family, sample in statement.families.items():
        members = sorted(world.families.get(family, {}).items())
        found |= {f"{family}[{', '.join(map(value_text, index))}]": member for index, member in members}
        rest = "any other" if members else "any"
        found[f"{family}[{rest}]"] = frozenset() if sample.sort.is_set else False
    return found


def graph(name: Term, declaration: Declaration, world: World) -> frozenset[Value]:
    """The pairs of a declared relation, or of a declared function on its domain."""
    if name.sort.is_set:
        return frozenset(world.values[name])
    table = world.values[name]
    domain = members_of(declaration.source, world, table)
    return frozenset((at, table[at]) for at in domain if at in table)


def members_of(collection: Term, world: World, in_use: Iterable[Value]) -> list[Value]:
    """In order. Of an infinite set, only those in use."""
    with suppress(GaveUp, Undefined):
        return in_order(world.value(collection))
    return in_order(set(in_use))


def in_order(values: Iterable[Value]) -> list[Value]:
    return sorted(values, key=_order)


def listed(values: Mapping[str, Value], as_bits: bool = False) -> str:
    """All but the predicates and functions, which are shown as tables.

    >>> listed({"U": frozenset({2, 1}), "p": True, "x": Fraction(1, 2)})
    'U = {1, 2}, p = true, x = 1/2'
    """
    values = {name: value for name, value in values.items() if not isinstance(value, dict)}
    if len(values) > _MOST_LISTED and any(value is False for value in values.values()):
        rest = listed({name: value for name, value in values.items() if value is not False}, as_bits)
        return f"{rest}{', and the rest' if rest else 'all are'} {value_text(False, as_bits)}"
    return ", ".join(f"{name} = {value_text(value, as_bits)}" for name, value in values.items())


def value_text(value: Value, as_bits: bool = False) -> str:
    if isinstance(value, bool):
        return str(int(value)) if as_bits else str(value).lower()
    if isinstance(value, frozenset):
        members = [value_text(member) for member in in_order(value)[:_MOST_LISTED]]
        if len(value) > _MOST_LISTED:
            members.append(f"... ({len(value):,} in all)")
        return "{" + ", ".join(members) + "}"
    if isinstance(value, tuple):
        return f"({', '.join(map(value_text, value))})"
    if isinstance(value, Surd):
        return show(value.as_term(), most=1000)
    if not isinstance(value, int | Fraction):
        return "about 0" if value.low <= 0 <= value.high else f"about {value.low:.{_DIGITS_SHOWN}g}"
    if max(value.numerator.bit_length(), value.denominator.bit_length()) <= _MOST_BITS:
        return number_text(value)
    exponent, fraction = divmod(log10(abs(value.numerator)) - log10(value.denominator), 1)
    sign = "-" if value < 0 else ""
    return f"about {sign}{10**fraction:.5f} * 10^{int(exponent)}"


def undefined_note(culprit: Term | None, why: str = "") -> str:
    part = show(culprit, most=200) if culprit else "a part"
    return f"The statement is undefined here, not false: {part} has no value{f' ({why})' if why else ''}."


def value_json(value: Value) -> Json:
    """A truth value is a boolean, a set or a pair is a list, and a number is a string.

    >>> value_json(frozenset({(1, 2)})), value_json(7)
    ([[1, 2]], '7')

    A predicate is the set of the arguments at which it holds, and a function is rows of its arguments and its value.

    >>> value_json({1: False, 2: True}), value_json({1: 2, 2: 2}), value_json({(1, 1): 1})
    ([2], [[1, 2], [2, 2]], [[1, 1, 1]])
    """
    if isinstance(value, dict):
        return value_json(frozenset(row if len(row) > 1 else row[0] for row in rows_of(value)))
    if isinstance(value, frozenset | tuple):
        members = in_order(value) if isinstance(value, frozenset) else value
        return [member if isinstance(member, int) else value_json(member) for member in members]
    return value if isinstance(value, bool) else number_text(value)


def rows_of(table: Mapping[Value, Value]) -> list[tuple[Value, ...]]:
    """For a predicate, the arguments at which it holds. For a function, all arguments, each followed by the value."""
    rows = []
    for at, value in table.items():
        if value is not False:
            rows.append(arguments_of(at) if value is True else (*arguments_of(at), value))
    return rows


def arguments_of(nested: Value) -> tuple[Value, ...]:
    """
    >>> arguments_of(((1, 2), 3)), arguments_of(1)
    ((1, 2, 3), (1,))
    """
    arguments = (nested,)
    while isinstance(arguments[0], tuple):
        arguments = (*arguments[0], *arguments[1:])
    return arguments


def _order(value: Value) -> Json:
    if isinstance(value, frozenset):
        return len(value), sorted(map(_order, value))
    return tuple(map(_order, value)) if isinstance(value, tuple) else value


def _mentions(sort: Sort, member: Sort) -> bool:
    return sort == member or any(_mentions(part, member) for part in sort.parts)
