"""The terms of a sequence: as a typed list, an OEIS b-file, or a spreadsheet's columns of indices and values."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import count, pairwise
from typing import NamedTuple

from prover.base.budget import Budget
from prover.interchange import cells
from prover.interchange.cells import COMMA, PLAIN_NUMBERS, POINT, Cell
from prover.syntax.typed_numbers import LOOK_ALIKES

Row = list[Cell]

_ITEM = re.compile(r"(?P<dots>\.{2,}|[…⋯]|\\[lc]?dots\b|\?)|[,;]|(?:\s*/\s*|(?!\.\.)[^\s,;…⋯?\[\](){}$\"])+")
_ONLY_DOTS = re.compile(r"[\s,;\"]*(?:\.{2,}|[…⋯?])[\s,;\".…⋯?]*")
_HEADING = re.compile(r"[\s,;\"'(\[]*(?!(?:nan|n/?a|null|none|inf|infinity|true|false|err:\d+)\W*$)[^\W\d]", re.I)
_ENDS_IN_A_TERM = re.compile(r"[,;\t][\s\"]*[-−]?[0-9][0-9.,/]*[\s\";]*$")
_LABELLED_ROW = re.compile(r"[^,;\t]*[,;\t](?=(?:[\s\"]*[-−]?[0-9][^,;\t]*(?:[,;\t]|$)){3})")
_BRACKETED = re.compile(r"\(\s*\$?[0-9](?:[.,'\s]?[0-9])*\s*\)")
_PAIR = re.compile(r"[(\[{]\s*(-?[0-9]+)\s*,([^,()\[\]{}]+)[)\]}]")
_INDEX = re.compile(r"[-−]?[0-9]{1,18}(?=(?:\.0*|[:)])?$)")
_THOUSANDS = re.compile(r"[,.\s](?=[0-9]{3}\b)")
_WORD = re.compile(r"[-−]?[0-9](?:[-−0-9.,/]*[0-9])?")
_ONE_A_LINE = "give the terms alone, one a line or with `, ` between them"


class TermList(NamedTuple):
    start: int | None  # the first index, if the text gives it
    values: list[Fraction]
    notes: list[str]


def read_terms(text: str, budget: Budget) -> TermList:
    r"""Whatever could be read in two ways is an error.

    >>> read_terms('Halves\nn;a(n)\n0;0,5\n1;"1,5"', Budget())[:2]
    (0, [Fraction(1, 2), Fraction(3, 2)])
    >>> [str(term) for term in read_terms("[1, −3/2  0.25, ...]", Budget()).values]
    ['1', '-3/2', '1/4']
    """
    lines = [line for line in cells.lines_of(text, budget) if line.text.strip(' \t,;"')]
    first = next((at for at, line in enumerate(lines) if not _is_heading(line)), 0)
    if first and _ENDS_IN_A_TERM.search(lines[first - 1].text):  # a row of the table, with a damaged index
        first -= 1
    headings, lines = lines[:first], lines[first:]
    if len(lines) > 1 and _ONLY_DOTS.fullmatch(lines[-1].text):
        lines.pop()
    _check_signs(lines)
    start, values = _read(headings, lines, budget) if lines else (None, [])
    shown = " / ".join(" ".join(line.text.split()) for line in headings)
    return TermList(start, values, [f"This was passed over as a heading: {shown[:200]}"] if headings else [])


def _is_heading(line: Cell) -> bool:
    return bool(_HEADING.match(line.text)) and not _LABELLED_ROW.match(line.text)


def _read(headings: Sequence[Cell], lines: list[Cell], budget: Budget) -> tuple[int | None, list[Fraction]]:
    if pairs := _bracketed_pairs(lines):
        return _table(pairs, False, budget)
    delimiter = cells.delimiter_of(lines)
    rows = _without_empty_columns(list(cells.rows_of(lines, delimiter, budget)))
    is_quoted, prefers_comma = any('"' in line.text for line in lines), delimiter == ";" and len(rows) > 1
    if named := _named_columns(headings, lines, rows, delimiter, budget):
        return _table(named, prefers_comma, budget)
    if delimiter == "," and not is_quoted:
        _check_commas(lines, rows)
    elif delimiter == " " and not is_quoted and any(len(row) > 1 for row in rows):
        _check_spaces(rows)
    if _looks_like_a_table(rows, delimiter):
        return _table(rows, prefers_comma, budget)
    listed = [cell for row in rows for cell in row]
    has_sure_cells = is_quoted or delimiter in ";\t" or len(listed) == len(rows)
    if has_sure_cells and cells.conventions_of(listed):
        return None, cells.numbers_in(listed, prefers_comma, budget)
    if is_quoted and (cell := next((cell for cell in listed if re.search("[0-9],[0-9]{3}", cell.text)), None)):
        raise cell.error("the numbers in this file do not agree on what a comma is", PLAIN_NUMBERS)
    _check_spaces([[cell] for cell in listed])
    return None, _listed(lines, budget)


def _named_columns(
    headings: Sequence[Cell], lines: Sequence[Cell], rows: list[Row], delimiter: str, budget: Budget
) -> list[Row]:
    """The rows, if a header shows them to be those of a table with several columns."""
    if len(rows) <= 2 and all(_HEADING.match(line.text) and _LABELLED_ROW.match(line.text) for line in lines):
        return [*map(list, zip(*rows, strict=True))][1:] if len(rows[0]) == len(rows[-1]) else []  # on its side
    names = [cell for row in cells.rows_of(headings[-1:], delimiter, budget) for cell in row if cell.text]
    if delimiter == " " or len(names) < 2 or len(rows) < 2:
        return []
    if all(len(row) == 1 for row in rows):
        raise names[-1].error(f"of the {len(names)} columns, only one has any values", "fill in the terms")
    if not headings[-1].text.partition(delimiter)[0].strip('" ') and all(len(row) > len(names) for row in rows):
        return [row[1:] for row in rows]  # a data frame is saved with its row numbers, under no name
    return rows if len(rows[0]) == len(names) else []


def _bracketed_pairs(lines: Sequence[Cell]) -> list[Row]:
    """`(1, 1), (2, 4), (3, 9)`, as programs print a table."""
    if any(_PAIR.sub("", line.text).strip(" \t,;()[]{}") for line in lines):
        return []
    pairs = [[line._replace(text=part.strip()) for part in pair] for line in lines for pair in _PAIR.findall(line.text)]
    return pairs if len(pairs) > 1 else []


def _without_empty_columns(rows: list[Row]) -> list[Row]:
    """Those at the sides. An empty one between others is left, since it may be a missing term."""
    used = [at for row in rows for at, cell in enumerate(row) if cell.text]
    first, last = min(used, default=0), max(used, default=0)
    return [row[first : last + 1] for row in rows]


def _index(cell: Cell) -> int | None:
    found = _INDEX.match(_THOUSANDS.sub("", cell.text))
    return int(found[0].translate(LOOK_ALIKES)) if found else None


def _count_up(column: Sequence[Cell]) -> bool:
    start = _index(column[0])
    return start is not None and all(_index(cell) == index for cell, index in zip(column, count(start)))


def _looks_like_a_table(rows: Sequence[Row], delimiter: str) -> bool:
    """A list that is broken into lines has more than two terms on each, and they do not count up down the page."""
    if (
        len(rows) > 1
        and all(len(row) == 2 and row[1].text for row in rows[:2])
        and _count_up([row[0] for row in rows[:2]])
    ):
        return delimiter in " \t" or len(rows) > 2
    if len(rows) < 3 or len({len(row) for row in rows}) > 1 or len(rows[0]) == 1:
        return False
    is_filled = all(cell.text for row in rows for cell in row)
    return is_filled if len(rows[0]) == 2 else _count_up([row[0] for row in rows])


def _table(rows: Sequence[Row], prefers_comma: bool, budget: Budget) -> tuple[int | None, list[Fraction]]:
    while len(rows[0]) > 2 and not any(
        re.search("[0-9]", cell.text) for row in rows for cell in row[len(rows[0]) - 1 :]
    ):
        rows = [row[: len(rows[0]) - 1] for row in rows]  # a column of remarks
    first = rows[0]
    if len(first) > 2:
        hint = "keep the column of terms alone, or with the column of indices before it"
        raise first[-1].error(f"this table has {len(first)} columns, and it is not clear which holds the terms", hint)
    start = _first_index(rows) if len(first) == 2 else None
    return start, cells.numbers_in([row[-1] for row in rows], prefers_comma, budget)


def _first_index(rows: Sequence[Row]) -> int:
    start = _index(rows[0][0])
    if start is None:
        raise rows[0][0].error("the first of two columns must hold whole indices", _ONE_A_LINE)
    for expected, row in enumerate(rows, start):
        if len(row) != 2:
            line = row[-1]._replace(text="")
            raise line.error(f"this line should hold the index {expected} and its term", f"mend it, or {PLAIN_NUMBERS}")
        if _index(row[0]) != expected:
            message = f"the indices must rise by 1, so this line should hold the index {expected}"
            raise row[0].error(message, f"put the indices first, in order and with no gap; or {_ONE_A_LINE}")
    return start


def _check_signs(lines: Sequence[Cell]) -> None:
    for line in lines:
        if (found := _BRACKETED.search(line.text)) and (len(lines) > 1 or found[0] != line.text.strip()):
            message = f"`{found[0]}` is a negative number in accounts, and a positive one elsewhere"
            raise line._replace(text=found[0]).error(message, "write a minus sign, or leave out the brackets")


def _check_commas(lines: Sequence[Cell], rows: Sequence[Row]) -> None:
    """A comma with no space after it may stand inside a number, if the numbers are set apart in another way."""
    if len(lines) > 1 and all(line.text.rstrip().endswith(",") for line in lines[:-1]) and len(rows[0]) > 2:
        for line in lines:  # one list, broken into lines
            _check_commas([line], [])
        return
    words = [line._replace(text=word) for line in lines for word in _WORD.findall(line.text)]
    with_commas = [word for word in words if "," in word.text]
    if len(words) < 2 or not with_commas or _is_a_block_of_hundreds(words):
        return
    if all(POINT.fits(word.text) for word in words):
        message = f"`{with_commas[0].text}` is one number with a comma between its thousands, or several numbers"
    elif all(COMMA.fits(word.text) for word in words) and _may_be_decimals(words, with_commas):
        message = f"`{with_commas[0].text}` is one number with a decimal comma, or two numbers"
    else:
        return
    columns = "; above two columns, put a header such as `n,a(n)`" if len(rows) > 1 else ""
    raise with_commas[0].error(message, f"{PLAIN_NUMBERS}; put a space after each comma of a list{columns}")


def _is_a_block_of_hundreds(numbers: Sequence[Cell]) -> bool:
    """`100 200 300` above `400 500 600`. In a column of long numbers, some would start with fewer digits."""
    groups = [re.findall("[0-9]+", number.text) for number in numbers]
    return len(groups[0]) > 2 and all(len(group) == 3 and group[0] != "0" for each in groups for group in each)


def _may_be_decimals(words: Sequence[Cell], with_commas: Sequence[Cell]) -> bool:
    if ", " in words[0].line and 3 * len(with_commas) < len(words):
        return False  # a list in which a space was forgotten
    # A spreadsheet writes a fixed number of decimals, or else none that is a final 0.
    decimals = [word.text.partition(",")[2] for word in with_commas]
    return len(set(map(len, decimals))) == 1 or not any(each.endswith("0") for each in decimals)


def _check_spaces(rows: Sequence[Row]) -> None:
    """Refuse `1 000`. A b-file's `1 500`, followed by `2 600`, is an index and a term."""
    numbers = [row[0]._replace(text=" ".join(cell.text for cell in row)) for row in rows if row]
    spaced = [number for number in numbers if len(number.text.split()) > 1]
    is_indexed = all(len(row) == 2 for row in rows) and _count_up([row[0] for row in rows])
    if len(numbers) > 1 and not is_indexed and cells.conventions_of(numbers):
        doubtful = [] if _is_a_block_of_hundreds(numbers) else spaced
    else:
        doubtful = [number for number in spaced if re.search(r"(?<![0-9./])[1-9][0-9]{0,2}\s0[0-9]{2}\b", number.text)]
    if doubtful:
        raise doubtful[0].error("a space here stands between thousands, or between two numbers", PLAIN_NUMBERS)
    if len(numbers) > 1 and not is_indexed:
        for number in (each for each in spaced if re.fullmatch(r"-?[0-9]+ [0-9]+/[0-9]+", each.text)):
            raise number.error("this is a mixed number, or two numbers", "write it as one fraction, as in `3/2`")


def _listed(lines: Sequence[Cell], budget: Budget) -> list[Fraction]:
    """Numbers between commas, semicolons or spaces. Brackets, and dots at the end, are passed over."""
    found: list[Cell] = []
    ended, previous = False, ","
    for line in lines:
        for match in _ITEM.finditer(line.text.translate(LOOK_ALIKES)):
            budget.check()
            item = line._replace(text=match.group())
            if item.text in ",;" and previous in ",;":
                item = item._replace(text=line.text[max(match.start() - 1, 0) : match.end()])
                raise item.error("a term is missing here", "give consecutive terms, with one comma between two")
            if match.lastgroup == "dots":
                ended = True
            elif item.text not in ",;":
                if ended:
                    raise item.error("terms are left out before this one", "give consecutive terms, with no gap")
                found.append(item)
            previous = match.group()
    for before, item in pairwise(found):
        if re.fullmatch("0[0-9]{2}", item.text) and len(before.text) < 3:
            raise item.error(f"`{item.text}` looks like the thousands of the number before it", PLAIN_NUMBERS)
    return cells.values_of(found, budget)
