"""Tokens, and the tree of a command as written: no names are resolved and no sorts are known."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import Any

from prover.base.errors import InputError
from prover.syntax.passage import Passage

INFIX = frozenset(
    {"EQUIVALENT", "IFF", "IMPLIES", "OR", "AND", "RELATION", "CHOOSE", "RESTRICTION", "LONG_RESTRICTION"}
)
ENDS_CLAUSE = INFIX | {"NOT", "TURNSTILE", "_COMMA", "_COLON", "_FOR", "FOR_ALL", "_DEFINED_AS"}
ENDS_CLAUSE |= {"IF", "_THEN", "PROVIDED", "PROPERTY", "PROPERTY_ON", "REVERSED", "SUCH_THAT", "_WHERE", "_SCOPE"}
ENDS_OPERAND = frozenset({"NAME", "NUMERAL", "CONSTANT", "DOTS", "GAME", "CLOSE", "POSTFIX", "PROPERTY"})
STARTS_OPERAND = frozenset(
    {"NAME", "NUMERAL", "CONSTANT", "OPEN", "FAMILY", "FUNCTION", "BIG", "UNARY_COMMAND", "BINARY_COMMAND"}
)
_TYPE = attrgetter("type")


class Span:
    """A stretch of a command."""

    __slots__ = ("end", "passage", "start")
    passage: Passage
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.passage.script[self.start : self.end]

    @property
    def bare_text(self) -> str:
        """The text of a name, without any brackets round it."""
        text = self.text.strip("()[]{} ")
        return text + "}" if "_{" in text else text

    @property
    def is_spaced_before(self) -> bool:
        return self.passage.script[self.start - 1 : self.start].isspace()

    @property
    def is_spaced_after(self) -> bool:
        return self.passage.script[self.end : self.end + 1].isspace()

    @property
    def quoted(self) -> str:
        text = " ".join(self.passage.script[self.start : min(self.end, self.start + 200)].split())
        return f"`{text if len(text) <= 40 else text[:37] + '...'}`"

    def error(self, message: str, hint: str) -> InputError:
        return self.passage.error(self.start, self.end, message, hint)

    def write(self, *replacements: str) -> str:
        """A hint that offers the command with each replacement in place of this stretch."""
        return "write " + " or ".join(self.passage.mended(self.start, self.end, text) for text in replacements)

    def write_throughout(self, pattern: str, operator: str) -> str:
        """A hint that offers the command with the operator in place of this stretch, and of all else that matches."""
        passage = self.passage
        whole = re.sub(pattern, f" {operator} ", passage.text) if passage.end - passage.start < 100 else passage.text
        return f"write `{whole}`" if whole != passage.text and "\n" not in whole else self.write(operator)

    def write_renamed(self, replacement: str) -> str:
        """A hint that offers the command with the replacement wherever this name stands."""
        passage = self.passage
        name = re.compile(rf"(?<![^\W\d])(?<!\\){re.escape(self.bare_text)}(?!\w)")
        places = [Token("", None, passage, *found.span()) for found in name.finditer(passage.script, *passage[1:3])]
        return write_all([(place, replacement) for place in places] or [(self, replacement)])

    def until(self, last: "Span") -> "Span":
        return Token("", None, self.passage, self.start, last.end)

    def bracketed(self, *parts: "Span") -> str:
        """A hint that offers this stretch with brackets round each of the parts in turn."""
        script = self.passage.script
        return self.write(*(f"{script[self.start : p.start]}({p.text}){script[p.end : self.end]}" for p in parts))


class Token(Span):
    __slots__ = ("type", "value")

    def __init__(self, kind: str, value: Any, passage: Passage, start: int, end: int) -> None:
        self.type, self.value, self.passage, self.start, self.end = kind, value, passage, start, end


class WiderTokens(list[Token]):
    """The tokens of a command in the wider notation."""


class Node(Span):
    """`kind` is the meaning of an operator, as `spellings` names it, or a form such as "name" or "call"."""

    __slots__ = ("args", "in_brackets", "kind", "value")

    def __init__(self, kind: str, args: Sequence["Node"], first: Span, last: Span, value: Any = None) -> None:
        self.kind, self.args, self.value, self.in_brackets = kind, args, value, False
        self.passage, self.start, self.end = first.passage, first.start, last.end


def types_of(tokens: Iterable[Token]) -> Iterator[str]:
    return map(_TYPE, tokens)


def nodes_below(*roots: Node) -> list[Node]:
    nodes = list(roots)
    for node in nodes:
        nodes += node.args
    return nodes


def names_below(root: Node) -> set[str]:
    """`a_k` uses `k` too."""
    names = (node.value for node in nodes_below(root) if node.kind.endswith("name"))
    return {part for name in names for part in (name, *name.split("_")[1:])}


def write_all(changes: Sequence[tuple[Span, str]]) -> str:
    """A hint that offers the command with each of these stretches replaced. They come in order."""
    (first, text), script = changes[0], changes[0][0].passage.script
    rest = (script[before.end : place.start] + new for (before, _), (place, new) in pairwise(changes))
    return first.until(changes[-1][0]).write(text + "".join(rest))


def two_groupings(before: Span, after: Span, operands: Sequence[Node], shared: int) -> InputError:
    """The error for two operators that both claim `operands[shared]`."""
    whole = operands[0].until(operands[-1])
    hint = whole.bracketed(operands[0].until(operands[shared]), operands[shared].until(operands[-1]))
    return after.error(f"{before.quoted} and {after.quoted} side by side can be grouped in two ways", hint)


def placed(error: ValueError, place: Span) -> Exception:
    """Give a place to a `ValueError(message, hint)` from a part that knows nothing of the text."""
    message, hint = (*map(str, error.args), "", "")[:2]
    return place.error(message, hint)
