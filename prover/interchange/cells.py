"""Text as rows of cells, and the numbers in a column, as spreadsheets save them in any country."""

import csv
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from prover.base.budget import Budget
from prover.base.errors import InputError
from prover.syntax.typed_numbers import DIGITS, exact

PLAIN_NUMBERS = "save the numbers with no separator between thousands, and with a point for decimals"

_FAILED_FORMULA = re.compile(r"(?:#[A-Z¡¿][A-Z/0_]*[!?]|#N/?[ADV]|#{3,}(?=\"?[,;\t]))(?=\"?(?:[,;\s]|$))")
_FRACTION = re.compile(r"[-+−]?[0-9]+/[0-9]+")
_QUOTED = re.compile(r'"[^"]*"')
_QUOTES = str.maketrans("“”„", '"""')
_SPACE = "[ \xa0\u2009\u202f'’]"


class Cell(NamedTuple):
    text: str
    number: int  # of its line
    line: str

    def error(self, message: str, hint: str) -> InputError:
        found = re.search(rf"(?<![\w.]){re.escape(self.text[:200])}", self.line) if self.text else None
        column, width = (found.start() + 1, len(self.text)) if found else (1, len(self.line))
        return InputError(message, hint, text=self.line or " ", line=self.number, column=column, width=width)


class Convention(NamedTuple):
    """How a country writes its numbers."""

    point: str
    thousands: str  # a pattern

    def fits(self, text: str) -> bool:
        whole = rf"[0-9]+|[1-9][0-9]{{0,2}}(?:(?:{self.thousands})[0-9]{{3}})+"
        return bool(re.fullmatch(rf"[-+−]?(?:{whole})(?:{re.escape(self.point)}[0-9]+)?", text))

    def plain(self, text: str) -> str:
        return re.sub(self.thousands, "", text).replace(self.point, ".")


POINT, COMMA = Convention(".", f",|{_SPACE}"), Convention(",", rf"\.|{_SPACE}")


def lines_of(text: str, budget: Budget) -> list[Cell]:
    """Each line that holds something, without its `#` comment. A formula that failed looks like one, but is not."""
    lines: list[Cell] = []
    narrow: Cell | None = None  # `###` is a rule between comments, but between terms a column that was too narrow
    for number, line in enumerate(text.removeprefix("\ufeff").splitlines(), 1):
        budget.check()
        content = line.partition("#")[0]
        if failed := _FAILED_FORMULA.match(line, len(content)):
            message = f"the cell {failed[0]} is a spreadsheet's error, not a term"
            raise Cell(failed[0], number, line).error(message, "mend its formula, or remove the row")
        if content.strip():
            if narrow:
                raise narrow.error("the spreadsheet has hidden this term", "widen its column, and save the file again")
            lines.append(Cell(content.translate(_QUOTES), number, line))
        elif lines and re.fullmatch("#{3,25}", line.strip()):
            narrow = Cell(line.strip(), number, line)
    return lines


def delimiter_of(lines: Sequence[Cell]) -> str:
    """Commas and spaces may stand inside numbers, so they separate cells only where nothing else does."""
    unquoted = "\n".join(_QUOTED.sub("", line.text).strip() for line in lines)
    return next((delimiter for delimiter in ";\t," if delimiter in unquoted), " ")


def rows_of(lines: Sequence[Cell], delimiter: str, budget: Budget) -> Iterator[list[Cell]]:
    for line in lines:
        budget.check()
        text = " ".join(line.text.split()) if delimiter == " " else line.text
        try:
            (texts,) = csv.reader([text], delimiter=delimiter, skipinitialspace=True)
        except csv.Error:
            raise line.error(
                f"a number is beyond the limit of {DIGITS:,} digits", "give the earlier terms only"
            ) from None
        yield [line._replace(text=text.strip()) for text in texts]


def conventions_of(cells: Sequence[Cell]) -> list[Convention]:
    """Those in which every cell is a number. A fraction is one in each."""
    others = [cell.text for cell in cells if not _FRACTION.fullmatch(cell.text)]
    return [each for each in (POINT, COMMA) if all(map(each.fits, others))]


def numbers_in(cells: Sequence[Cell], prefers_comma: bool, budget: Budget) -> list[Fraction]:
    """The cells of one column, which share a convention. Semicolons between cells are a sign of the decimal comma."""
    fitting = conventions_of(cells)
    if len(fitting) == 2 and (cell := _doubtful(cells, prefers_comma)):
        readings = " or ".join(dict.fromkeys(each.plain(cell.text) for each in fitting))
        message = f"`{cell.text}` has a separator between its thousands, or a decimal mark: it is {readings}"
        raise cell.error(message, PLAIN_NUMBERS)
    return values_of(cells, budget, fitting[0] if fitting else None)


def values_of(cells: Sequence[Cell], budget: Budget, convention: Convention | None = None) -> list[Fraction]:
    values = []
    for cell in cells:
        budget.check()
        if not cell.text:
            raise cell.error("a term is missing here", "give consecutive terms, with no gap")
        try:
            values.append(exact(convention.plain(cell.text) if convention else cell.text))
        except InputError as error:
            raise cell.error(error.message, error.hint) from None
    return values


def _doubtful(cells: Sequence[Cell], prefers_comma: bool) -> Cell | None:
    """`1,000` may always be either. `1.000` is a decimal if all the numbers have three places, and not beside `500`."""
    has_fixed_places = all("." in cell.text for cell in cells) and not prefers_comma
    return next((cell for cell in cells if "," in cell.text or ("." in cell.text and not has_fixed_places)), None)
