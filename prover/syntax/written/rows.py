"""Cuts the text of a proof into rows, one a step: without comments, LaTeX's alignment, or the reason at the end."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from prover.syntax.spellings import INVISIBLE

_ENVIRONMENT = r"\{(?:align|aligned|eqnarray|gather|split|equation|flalign)\*?\}"
_BEGIN, _END = re.compile(rf"\\begin{_ENVIRONMENT}"), re.compile(rf"\\end{_ENVIRONMENT}")
_DISPLAY = re.compile(r"^\s*(?:\$\$|\\\[|\\\])\s*$")
_LAYOUT = re.compile(
    rf"\\(?:begin|end){_ENVIRONMENT}|\\(?:nonumber|notag)\b|\\label\{{[^{{}}]*\}}|(?<!\\)&|\$\$|\\[\[\]]"
)
_ROW_END = re.compile(r"\\\\(?:\[[^\]]*\])?")
_TEXT_AT_THE_END = re.compile(r"[(\[]?\\(?:text(?:rm|it)?|mbox|tag\*?)\s*\{((?:[^{}]|\{[^{}]*\})*)\}[)\]]?[\s.,]*$")
_SPACING = re.compile(r"(?:\\q?quad|\\[,;: ]|[\s,])+$")

_BY = re.compile(r"(?<!divisible)(?<!divided)[\s,(\[]+by\s+(?=\S)", re.IGNORECASE)
_IN_BRACKETS = re.compile(r"\s\[([^\W\d][\w\s.'’-]*|[^\W\d]{3,}[\s,][^\[\]]*)\]$")
_AWAITS_AN_OPERAND = re.compile(
    r"(?:[-+*/^&~¬∧∨∪∩→↔=<>(,]|\b(?:and|or|not|xor|in|union|intersect|implies|iff|so|then|assume|case))\s*$"
)
_GOES_ON = re.compile(r"[+*∧∨∪∩]|(?:and|or|union|intersect)\b")
_LONGEST_ROW = 5000


class Row(NamedTuple):
    line: int
    indent: int
    text: str
    reason: str = ""


def rows_of(text: str, first_line: int = 1) -> list[Row]:
    r"""
    >>> rows_of("x = y  by algebra  # why\n  = z [IH]")
    [Row(line=1, indent=0, text='x = y', reason='algebra'), Row(line=2, indent=2, text='= z', reason='IH')]
    """
    rows: list[Row] = []
    for row in _physical(text, first_line):
        if rows and _continues(rows[-1], row):
            rows[-1] = rows[-1]._replace(text=f"{rows[-1].text} {row.text}")
        else:
            rows.append(row)
    return [row if len(row.text) > _LONGEST_ROW else _with_reason(row) for row in rows]


def _physical(text: str, first_line: int) -> Iterator[Row]:
    aligned: list[tuple[int, str]] = []
    for number, line in enumerate(text.split("\n"), first_line):
        line = re.sub(f"[{INVISIBLE}]", "", line).expandtabs(4)
        if aligned or _BEGIN.search(line):
            aligned.append((number, re.split(r"(?<!\\)%", line)[0]))
            if _END.search(line):
                yield from _aligned(aligned)
                aligned = []
        elif (line := re.split(r"(?<!\\)#", line)[0]).strip() and not _DISPLAY.match(line):
            yield Row(number, _indent(line), line.strip())
    yield from _aligned(aligned)


def _aligned(lines: list[tuple[int, str]]) -> Iterator[Row]:
    """A row of LaTeX ends at `\\\\`, wherever the lines end."""
    cells: list[tuple[int, str]] = []
    is_open = False
    for number, line in lines:
        for place, piece in enumerate(_ROW_END.split(line)):
            is_open = is_open and not place
            if (piece := _LAYOUT.sub(" ", piece).strip()) and is_open:
                cells[-1] = cells[-1][0], f"{cells[-1][1]} {piece}"
            elif piece:
                cells.append((number, piece))
                is_open = True
    for number, cell in cells:
        reason = ""
        if len(cell) <= _LONGEST_ROW and (found := _TEXT_AT_THE_END.search(cell)):
            cell, reason = cell[: found.start()], re.sub(r"^by\s+", "", found[1].strip(" ()[]."), flags=re.IGNORECASE)
        yield Row(number, _indent(lines[0][1]), _SPACING.sub("", cell[:_LONGEST_ROW]) + cell[_LONGEST_ROW:], reason)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _continues(above: Row, row: Row) -> bool:
    return row.indent > above.indent and bool(_GOES_ON.match(row.text) or re.search(r"[-+*&∧∨∪∩(]$", above.text))


def _with_reason(row: Row) -> Row:
    text = row.text if row.text.endswith("..") else row.text.rstrip(".:; ")
    if re.match(r"proof\b", text, re.IGNORECASE):
        return row._replace(text=text)
    by, found = _BY.search(text), _IN_BRACKETS.search(text)
    if found and not (by and by.start() <= found.start()) and not _AWAITS_AN_OPERAND.search(text[: found.start()]):
        return row._replace(text=text[: found.start()].rstrip(), reason=found[1].strip())
    if by:
        return row._replace(text=text[: by.start()], reason=text[by.end() :].rstrip(")]"))
    return row._replace(text=text)
