"""Tokens, and the tree of a command as written: no names are resolved and no sorts are known."""

import re
from collections.abc import Sequence
from typing import Any

from prover.syntax.passage import Passage
from prover.terms.errors import InputError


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


class Node(Span):
    """`kind` is the meaning of an operator, as `spellings` names it, or a form such as "name" or "call"."""

    __slots__ = ("args", "in_brackets", "kind", "value")

    def __init__(self, kind: str, args: Sequence["Node"], first: Span, last: Span, value: Any = None) -> None:
        self.kind, self.args, self.value, self.in_brackets = kind, args, value, False
        self.passage, self.start, self.end = first.passage, first.start, last.end
