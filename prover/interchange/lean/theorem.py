"""One theorem of the exported file, and the names in it."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple


class Unsupported(Exception):
    """The statement cannot be exported. The message says why, in words for the user."""


class Theorem(NamedTuple):
    binders: Sequence[str]
    claim: str
    proof: Sequence[str]  # tactics, a line each
    needs: Sequence[str]  # parts of the prelude
    definitions: Sequence[str] = ()

    def text(self) -> str:
        heading = " ".join(["theorem holds", *self.binders, ":"])
        return "\n".join([*self.definitions, heading, f"    {self.claim} := by", *indented(self.proof)])


def indented(lines: Iterable[str]) -> list[str]:
    return [f"  {line}" for line in lines]


def bullet(lines: Sequence[str]) -> list[str]:
    return [f"· {lines[0]}", *indented(lines[1:])]


def identifier(name: str) -> str:
    """A longer name gets a prime, so that it is no keyword and none of our own names.

    >>> identifier("p1"), identifier("fun"), identifier("λ")
    ('p1', "fun'", "«λ'»")
    """
    if re.fullmatch(r"[A-JL-Za-z][0-9]*", name):
        return name
    return f"{name}'" if re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", name) else f"«{name}'»"


def binders(typed: Iterable[tuple[str, str]]) -> list[str]:
    """
    >>> binders([("A", "Set α"), ("B", "Set α"), ("p", "Prop")])
    ['(A B : Set α)', '(p : Prop)']
    """
    groups = groupby(typed, key=lambda pair: pair[1])
    return [f"({' '.join(identifier(name) for name, _ in group)} : {kind})" for kind, group in groups]
