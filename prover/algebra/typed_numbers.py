"""Exact numbers, and lists of them, as people type them."""

import math
import numbers
import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from typing import Any

from prover.terms.errors import InputError

DIGITS = 100_000  # in one number

_NUMBER = re.compile(r"([+-]?)([0-9]+\.?[0-9]*|\.[0-9]+)(?:\s*/\s*([+-]?[0-9]+))?")
_ITEM = re.compile(r"(?P<dots>\.{2,}|[…⋯]|\\[lc]?dots\b|\?)|[,;]|(?:\s*/\s*|(?!\.\.)[^\s,;…⋯?\[\](){}$])+")
_LOOK_ALIKES = str.maketrans("−–—﹣－⁄∕，；", "-----//,;")
_HINT = "write whole numbers, fractions or decimals, as in `1, -3/2, 0.25`"


def exact(value: Any) -> Fraction:
    """A float stands for the decimal that it prints as.

    >>> exact("−3/6"), exact(0.1)
    (Fraction(-1, 2), Fraction(1, 10))
    """
    if isinstance(value, numbers.Rational) and not isinstance(value, bool):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, float) and math.isfinite(value):
        return Fraction(str(value))
    if isinstance(value, Decimal) and value.is_finite() and abs(value.adjusted()) < DIGITS:
        return Fraction(value)
    if not isinstance(value, str):
        shown = repr(value) if isinstance(value, float | bool | Decimal | None) else f"a {type(value).__name__}"
        raise InputError(f"{shown} is not an exact number", _HINT)
    match = _NUMBER.fullmatch(value.translate(_LOOK_ALIKES).strip())
    if not match:
        visible = "".join(c for c in value[:40] if unicodedata.category(c)[0] != "C")
        raise InputError(f"`{visible}` is not a number", _HINT)
    if len(value) > DIGITS:
        raise InputError(f"a number is beyond the limit of {DIGITS:,} digits", "give the earlier terms only")
    sign, above, below = match.groups()
    if below and not Decimal(below):
        raise InputError(f"`{value[:40]}` divides by 0", _HINT)
    return Fraction(Decimal(sign + above)) / Fraction(Decimal(below or 1))


def read_numbers(text: str) -> list[Fraction]:
    """Numbers between commas, semicolons or spaces. Brackets, `#` comments and dots at the end are passed over.

    >>> [str(term) for term in read_numbers("[1, −3/2  0.25, ...]")]
    ['1', '-3/2', '1/4']
    """
    found: list[Fraction] = []
    ended, previous = False, ","
    for number, line in enumerate(text.splitlines(), 1):
        for match in _ITEM.finditer(line.partition("#")[0].translate(_LOOK_ALIKES)):
            item = match.group()
            try:
                if item in ",;" and previous in ",;":
                    raise InputError("a term is missing here", "give consecutive terms, with one comma between two")
                if match.lastgroup == "dots":
                    ended = True
                elif item not in ",;":
                    if ended:
                        raise InputError("terms are left out before this one", "give consecutive terms, with no gap")
                    found.append(exact(item))
            except InputError as error:
                place = {"line": number, "column": match.start() + 1, "width": len(item)}
                raise InputError(error.message, error.hint, text=line, **place) from None
            previous = item
    return found


def read_b_file(text: str) -> tuple[int, list[Fraction]] | None:
    """The first index and the terms, if the text has the OEIS layout: an index and a term on each line."""
    rows = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.partition("#")[0].strip()]
    fields = [line.partition("#")[0].split() for _, line in rows]
    indexed = [len(row) == 2 and bool(re.fullmatch(r"-?[0-9]{1,18}", row[0])) for row in fields]
    if len(rows) < 2 or not all(indexed[:2]) or int(fields[1][0]) != int(fields[0][0]) + 1:
        return None
    start, terms = int(fields[0][0]), []
    for expected, ((number, line), row, fits) in enumerate(zip(rows, fields, indexed, strict=True), start):
        try:
            if not fits or int(row[0]) != expected:
                hint = "a b-file has consecutive indices, and one index and one term on each line"
                raise InputError(f"this line should hold the index {expected} and its term", hint)
            terms.append(exact(row[1]))
        except InputError as error:
            raise InputError(error.message, error.hint, text=line, line=number, width=len(line)) from None
    return start, terms
