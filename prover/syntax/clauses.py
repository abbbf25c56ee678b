"""The clauses of a definition, such as `let S(n + 1, 0) = ...`, and the arguments that each one matches."""

from collections.abc import Sequence
from typing import NamedTuple

from prover.syntax.tree import Node

_FORMS = "write `let f(x, y) = ...`, `let a(0) = ...` or `let a(n+1) = ...`"


class Pattern(NamedTuple):
    """`name + offset`, or the offset alone."""

    name: str | None
    offset: int = 0


class Clause(NamedTuple):
    patterns: tuple[Pattern, ...]
    body: Node

    @property
    def names(self) -> list[str]:
        return list({pattern.name: None for pattern in self.patterns if pattern.name})

    @property
    def matched(self) -> set[int]:
        """The places at which it does not take every argument. A name that stands twice demands equal ones."""
        names = [pattern.name for pattern in self.patterns]
        return {at for at, (name, offset) in enumerate(self.patterns) if not name or offset or names.count(name) > 1}

    def hides(self, later: "Clause") -> bool:
        """Whether the later one could never apply. With one argument, the first values come before the rule."""
        if len(self.patterns) == len(later.patterns) == 1:
            return self.patterns == later.patterns or bool(self.names and later.names)
        return not self.matched or len(self.patterns) != len(later.patterns) or _shape(self) == _shape(later)


def clause_of(head: Node, body: Node) -> Clause:
    """`D((a, b), (c, d))` has four parameters, over which two pairs are spread."""
    are_tuples = len({(arg.kind, len(arg.args)) for arg in head.args}) == 1 and head.args[0].kind == "tuple"
    return Clause(tuple(_pattern(part) for arg in head.args for part in (arg.args if are_tuples else [arg])), body)


def in_order(clauses: Sequence[Clause]) -> list[Clause]:
    """In the order in which they are tried."""
    if len(clauses[0].patterns) != 1:
        return list(clauses)
    return sorted(clauses, key=lambda clause: (bool(clause.names), clause.patterns[0].offset))


def _shape(clause: Clause) -> list[tuple[int, int]]:
    return [(clause.names.index(name) if name else -1, offset) for name, offset in clause.patterns]


def _pattern(node: Node) -> Pattern:
    if node.kind == "name":
        return Pattern(node.value)
    if (index := _integer(node)) is not None:
        return Pattern(None, index)
    if node.kind in ("+", "-") and len(node.args) == 2 and node.args[0].kind == "name":
        if (size := _integer(node.args[1])) is not None:
            return Pattern(node.args[0].value, size if node.kind == "+" else -size)
    raise node.error(f"{node.quoted} cannot be a parameter", f"{_FORMS}; for other cases, use `ite(even(n), ..., ...)`")


def _integer(node: Node) -> int | None:
    if node.kind == "negative" and node.args[0].kind == "numeral":
        size = _integer(node.args[0])
        return size and -size
    return int(node.value) if node.kind == "numeral" and node.value.denominator == 1 else None
