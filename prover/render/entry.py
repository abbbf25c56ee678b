"""One item of a report."""

from decimal import Decimal
from typing import NamedTuple, Protocol

from prover.render.steps import Step
from prover.terms.statement import Statement, System


class Explained(Protocol):
    def _steps(self, explain: bool) -> list[Step]: ...


class Question(NamedTuple):
    """What a command asks, and nothing of its answer."""

    verb: str  # the command's word, or "claim" for a statement that stands alone
    comment: str = ""
    marks: Decimal | None = None
    statement: Statement | None = None
    system: System | None = None  # of `models` and `independent`
    given: str = ""  # the bounds of `models`, or the terms of `guess`


class Entry(NamedTuple):
    """A command and its answer. The three strings are the user's own text, and may be empty."""

    label: str
    comment: str
    source: str
    answer: Explained
    question: Question | None = None  # without one, the source is shown as it was typed


def shortened(text: str, most: int = 4000) -> str:
    """
    >>> shortened("p & q & r", 5)
    'p & q ... (4 more characters)'
    """
    return text if len(text) <= most else f"{text[:most]} ... ({len(text) - most:,} more characters)"


def visible(line: str) -> str:
    r"""One line of untrusted text, with nothing in it that could steer a terminal or reorder what is shown.

    >>> visible("\thave\x1b[2J p\u202e\r")
    '    have�[2J p�'
    """
    line = shortened(line.rstrip().expandtabs(4))
    return "".join(c if c.isprintable() else " " if c.isspace() else "\N{REPLACEMENT CHARACTER}" for c in line)
