"""Writes steps as plain text."""

from collections.abc import Iterator, Sequence

from prover.base.lazy import lazily
from prover.render.entry import visible
from prover.render.steps import (
    Chain,
    Field,
    Figure,
    Indented,
    Inline,
    Listing,
    MarkedLine,
    Say,
    Section,
    Step,
    Table,
    Verdict,
)
from prover.syntax.printer import show

_WIDTH = 100
_NARROWEST = 40
_LONGEST_TERM = 2000
_COLOURS = {"proved": 32, "accepted": 32, "ok": 32, "refuted": 31, "rejected": 31, "wrong": 31, "error": 31}
_UNBROKEN = "\0"

_textwrap = lazily("textwrap")


def text_of(steps: Sequence[Step], colour: bool = False) -> str:
    """
    >>> print(text_of([Verdict("proved", "by truth table"), Table(["p", "~p"], [["true", "false"]])]))
    proved by truth table
    <BLANKLINE>
      p     ~p
      ----  -----
      true  false
    """
    return "\n".join(line.rstrip() for line in _lines(steps, "", colour))


def plain(parts: Sequence[Inline]) -> str:
    return "".join(map(_inline, parts))


def _lines(steps: Sequence[Step], indent: str, colour: bool) -> Iterator[str]:
    previous = None
    for step in steps:
        if _is_blank(step):
            continue
        together = isinstance(step, Field | Verdict) and isinstance(previous, Field | Verdict)
        if (
            previous is not None
            and not together
            and not (isinstance(step, Chain) and isinstance(previous, Say | Chain))
        ):
            yield ""
        if isinstance(step, Section):
            yield indent + (f"\x1b[1m{step.title}\x1b[0m" if colour else step.title)
            yield from _lines(step.steps, indent + "  ", colour)
        elif isinstance(step, Indented):
            yield from _lines(step.steps, indent + "  ", colour)
        else:
            yield from (indent + line for line in _block(step, max(_WIDTH - len(indent), _NARROWEST), colour))
        previous = step


def _is_blank(step: Step) -> bool:
    match step:
        case Figure(_, "", _) | Indented([]) | Listing([]):
            return True
    return False


def _block(step: Step, width: int, colour: bool) -> list[str]:
    match step:
        case Verdict(word, remark):
            shown = _coloured(word) if colour else word
            return [f"{shown}{' ' if remark.startswith('by ') or not remark else ': '}{remark}"]
        case Field(label, parts):
            return f"{label}: {plain(parts)}".split("\n")
        case Say(parts):
            words = "".join(part if isinstance(part, str) else _inline(part).replace(" ", _UNBROKEN) for part in parts)
            lines = _textwrap.wrap(words, width, break_long_words=False, break_on_hyphens=False)
            return [line.replace(_UNBROKEN, " ") for line in lines]
        case Chain(first, links):
            margin = max((len(link.relation) + 1 for link in links), default=0)
            rows = [(f"{link.relation:{margin}}{_inline(link.term)}", link.reason) for link in links]
            widest = max((len(row) for row, _ in rows if len(row) < 70), default=0)
            reasoned = [f"  {row:{widest}}" + (f"   [{reason}]" if reason else "") for row, reason in rows]
            return [f"  {' ' * margin}{_inline(first)}", *reasoned]
        case Table(header, body):
            cells = [[_inline(cell) for cell in row] for row in (header, *body)]
            widths = [max(len(row[at]) for row in cells if at < len(row)) for at in range(max(map(len, cells)))]
            cells[1:1] = [["-" * width for width in widths]] if header else []
            return ["  " + "  ".join(map(str.ljust, row, widths)) for row in cells[0 if header else 1 :]]
        case Figure(_, text, caption):
            return [f"  {line}" for line in [*text.splitlines(), *([caption] if caption else [])]]
        case Listing(marked):
            return list(_listing(marked, width, colour))
    raise TypeError(f"not a step: {step!r}")


def _listing(lines: Sequence[MarkedLine], width: int, colour: bool) -> Iterator[str]:
    digits = max(len(str(line.number)) for line in lines)
    letters = max(len(line.status) for line in lines)
    for number, text, status, message in lines:
        text = visible(text)
        mark = (_coloured(status) if colour and status else status) + " " * (letters - len(status))
        yield f"  {number:{digits}}  {mark}  {text}"
        depth = min(len(text) - len(text.lstrip()), _NARROWEST)
        margin = " " * (digits + letters + depth + 10)
        for paragraph in message.splitlines():
            wrapped = _textwrap.wrap(visible(paragraph), max(width - len(margin), _NARROWEST), break_on_hyphens=False)
            yield from (margin + line for line in wrapped)


def _coloured(word: str) -> str:
    return f"\x1b[1;{_COLOURS.get(word, 33)}m{word}\x1b[0m"


def _inline(part: Inline) -> str:
    return part if isinstance(part, str) else show(part, most=_LONGEST_TERM)
