"""One item of a report."""

from typing import NamedTuple

from prover.render.answer import Answer


class Entry(NamedTuple):
    """A command and its answer. The three strings are the user's own text, and may be empty."""

    label: str
    comment: str
    source: str
    answer: Answer


def shortened(text: str, most: int = 4000) -> str:
    """
    >>> shortened("p & q & r", 5)
    'p & q ... (4 more characters)'
    """
    return text if len(text) <= most else f"{text[:most]} ... ({len(text) - most:,} more characters)"
