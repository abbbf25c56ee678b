"""The one model of an explanation. Text, HTML and LaTeX are all written from it.

A string is always plain text, and each writer escapes it. A term is typeset as mathematics.
"""

from collections.abc import Sequence
from typing import NamedTuple

from prover.render.drawing import Drawing
from prover.terms.nodes import Term

Inline = str | Term


class Say(NamedTuple):
    """A paragraph. Its parts are joined without spaces."""

    parts: Sequence[Inline]


class Field(NamedTuple):
    """A labelled line of an answer, such as `reading: ...`."""

    label: str
    parts: Sequence[Inline]


class Verdict(NamedTuple):
    """The headline of an answer. `word` is proved, refuted, unknown, error, conjecture, accepted or rejected."""

    word: str
    remark: str = ""


class Link(NamedTuple):
    relation: str  # "=", "<=", "<", ">=", ">", "===", "->" or "subset"
    term: Inline
    reason: str = ""


class Chain(NamedTuple):
    """A displayed formula, and the calculation that goes on from it, if any."""

    first: Inline
    links: Sequence[Link] = ()


class Table(NamedTuple):
    header: Sequence[Inline]
    rows: Sequence[Sequence[Inline]]


class Figure(NamedTuple):
    """A picture, with the fixed-width text that stands for it in a terminal. Either may be missing."""

    drawing: Drawing | None
    text: str = ""
    caption: str = ""


class Section(NamedTuple):
    title: str
    steps: Sequence["Step"]


class Indented(NamedTuple):
    """A nested block without a title."""

    steps: Sequence["Step"]


class MarkedLine(NamedTuple):
    number: int
    text: str
    status: str = ""  # "ok", "wrong", "gap", "reason" or "error"; empty for a line that is no step
    message: str = ""


class Listing(NamedTuple):
    """A student's own text, line by line and with its indentation, with the marks beside it."""

    lines: Sequence[MarkedLine]


Step = Say | Field | Verdict | Chain | Table | Figure | Section | Indented | Listing


def say(*parts: Inline) -> Say:
    return Say(parts)
