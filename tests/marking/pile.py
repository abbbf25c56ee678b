"""The written work in work/, and the faults that the marker finds in a text."""

import re
from pathlib import Path
from typing import NamedTuple

import prover

_HEADING = re.compile(r"^## (\S+)( \(slow\))?\n", re.MULTILINE)
_NOTE = re.compile(r" +#! (\w+)(?:: (.*))?$", re.MULTILINE)


class Work(NamedTuple):
    name: str
    is_slow: bool
    text: str
    faults: dict[int, tuple[str, str]]  # by line: the status, and words of the message


def pile(name):
    _, *parts = _HEADING.split((Path(__file__).parent / "work" / name).read_text("utf-8"))
    return [_work(*parts[at : at + 3]) for at in range(0, len(parts), 3)]


def _work(name, slow, text):
    notes = {number: _NOTE.search(line) for number, line in enumerate(text.split("\n"), 1)}
    faults = {number: note.groups("") for number, note in notes.items() if note}
    return Work(name, bool(slow), _NOTE.sub("", text).rstrip(), faults)


def faults_of(text):
    """By line. There is no time limit, so that a busy machine changes nothing."""
    return {mark.line: mark for mark in prover.mark(text, timeout=None).steps if mark.status != "ok"}
