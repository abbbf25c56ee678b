"""Sort inference by unification, on a draft of the statement."""

from collections.abc import Callable, Sequence
from typing import Any, cast

from prover.base.errors import InputError
from prover.syntax.tree import Node, Span
from prover.terms.nodes import Op
from prover.terms.sorts import ELEMENT, NUMBER, PROPOSITION, SET, Sort, map_of, set_of

ORDERS = (Op.LT, Op.LE, Op.GT, Op.GE)
_SORT_DEPTH = 20


class Unknown:
    """A sort that is yet to be fixed."""

    __slots__ = ("fixed", "is_member")

    def __init__(self, is_member: bool = False) -> None:
        self.fixed: Any = None
        self.is_member = is_member


Open = Sort | Unknown  # a Sort here may have Unknown parts


class Draft:
    """A term with its definitions expanded and its names resolved. `kind` is an Op, or a symbol that sorts settle."""

    __slots__ = ("args", "kind", "place", "sort", "value")

    def __init__(self, kind: Op | str, args: Sequence["Draft"], sort: Open, place: Span, value: Any = None) -> None:
        self.kind, self.args, self.sort, self.place, self.value = kind, args, sort, place, value


def some_set(member: Open | None = None) -> Sort:
    return Sort("set", (cast(Sort, member or Unknown(is_member=True)),))


def some_pair(first: Open, second: Open) -> Sort:
    return Sort("pair", cast(tuple[Sort, ...], (first, second)))


def some_map(argument: Open, value: Open) -> Sort:
    return map_of(cast(Sort, argument), cast(Sort, value))


def current(sort: Open) -> Open:
    if not isinstance(sort, Unknown):
        return sort
    root: Open = sort
    while isinstance(root, Unknown) and root.fixed is not None:
        root = root.fixed
    while isinstance(sort, Unknown) and sort is not root:
        sort.fixed, sort = root, sort.fixed
    return root


def is_set(sort: Open) -> bool:
    known = current(sort)
    return isinstance(known, Sort) and known.is_set


def is_open(sort: Open) -> bool:
    return isinstance(current(sort), Unknown)


def member_of(collection: Open) -> Open:
    return current(cast(Sort, current(collection)).parts[0])


def final(sort: Open, depth: int = 0) -> Sort:
    """The sort, with elements wherever nothing says otherwise."""
    known = current(sort)
    if isinstance(known, Unknown):
        return ELEMENT
    if depth > _SORT_DEPTH:
        raise InputError(f"sets and pairs are beyond the limit of {_SORT_DEPTH} levels", "use fewer `powerset`s")
    return Sort(known.kind, tuple(final(part, depth + 1) for part in known.parts)) if known.parts else known


def simple_parts(sort: Open) -> list[Open]:
    """The simple and the unknown sorts that it is built from, from left to right."""
    known = current(sort)
    if isinstance(known, Unknown) or not known.parts:
        return [known]
    return [simple for part in known.parts for simple in simple_parts(part)]


def unify(left: Open, right: Open) -> bool:
    pending = [(left, right)]
    while pending:
        a, b = map(current, pending.pop())
        if isinstance(b, Unknown):
            a, b = b, a
        if a is b:
            continue
        if isinstance(a, Unknown):
            if isinstance(b, Unknown):
                b.is_member |= a.is_member
            elif (a.is_member and (b == PROPOSITION or b.is_map)) or _occurs(a, b):
                return False
            a.fixed = b
        elif isinstance(b, Sort) and a.kind == b.kind:
            pending += zip(a.parts, b.parts, strict=True)
        else:
            return False
    return True


def _occurs(unknown: Unknown, sort: Sort) -> bool:
    parts: list[Open] = list(sort.parts)
    for part in parts:
        known = current(part)
        if known is unknown or len(parts) > 50 * _SORT_DEPTH:
            return True
        parts += known.parts if isinstance(known, Sort) else ()
    return False


def expect(draft: Draft, wanted: Open, place: Span) -> None:
    """`place` is where the draft is used, which for a name is not where it first stood."""
    if draft.sort is not wanted and not unify(draft.sort, wanted):
        raise mismatch(draft, wanted, place)


def mismatch(draft: Draft, wanted: Open, place: Span) -> InputError:
    found, needed = (("an " if text[0] in "aeio" else "a ") + text for text in map(_describe, (draft.sort, wanted)))
    if draft.kind == "^" and current(wanted) == PROPOSITION and isinstance(place, Node) and place.kind == "^":
        return caret_between_propositions(place)
    hint = "each name stands for one kind of thing: rename one of its uses"
    if draft.kind is not Op.VAR:
        hint = "check the operators and brackets round it"
    if final(draft.sort) == set_of(NUMBER) and current(wanted) == SET:
        hint = "a set of numbers has no complement, and does not lie in `U`: write `Z \\ S` or `R \\ S`"
    elif final(draft.sort).is_map:
        hint = "apply it, as in `f(x)`"
    if found == needed:
        return place.error(f"{place.quoted} would have to be a member of itself", hint)
    if {final(draft.sort), final(wanted)} == {NUMBER, PROPOSITION}:
        hint += "; `+` and `*` act on propositions only with `over GF(2)` at the end, and `|` is `or`, not `divides`"
    return place.error(f"{place.quoted} is {found}, but {needed} must stand here", hint)


def caret_between_propositions(power: Node) -> InputError:
    base, exponent = power.args
    hint = power.write(*(f"({base.text} {operator} {exponent.text})" for operator in ("&", "xor")))
    if all(operand.kind == "name" or operand.in_brackets for operand in power.args) and power.in_brackets:
        hint = " or ".join(power.value.write_throughout(r" *\^(?!c\b) *", operator) for operator in ("&", "xor"))
    error: InputError = power.value.error("between propositions, `^` means `and` to some and `xor` to others", hint)
    return error


def _describe(sort: Open) -> str:
    return "member of a set" if isinstance(current(sort), Unknown) else final(sort).describe()


class Deferred:
    """Constraints that wait for a sort. Each returns whether it could be settled."""

    def __init__(self) -> None:
        self._waiting: list[Callable[[], bool]] = []

    def add(self, constraint: Callable[[], bool]) -> None:
        if not constraint():
            self._waiting.append(constraint)

    def settle(self) -> None:
        count = len(self._waiting) + 1
        while len(self._waiting) < count:
            count = len(self._waiting)
            self._waiting = [constraint for constraint in reversed(self._waiting) if not constraint()]
