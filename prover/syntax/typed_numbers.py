"""Exact numbers, as people type them."""

import math
import numbers
import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from typing import Any

from prover.base.errors import InputError
from prover.terms.codec import number_of

DIGITS = 100_000  # in one number

_NUMBER = re.compile(r"([+-]?)([0-9]+\.?[0-9]*|\.[0-9]+)(?:\s*/\s*([+-]?[0-9]+))?")
LOOK_ALIKES = str.maketrans("−–—﹣－⁄∕，；", "-----//,;")
_ROUNDED = re.compile(r"[+-]?[0-9.,]+[eE][+-]?[0-9]+")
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
    match = _NUMBER.fullmatch(value.translate(LOOK_ALIKES).strip())
    if not match and _ROUNDED.fullmatch(value.strip()):
        hint = "give all its digits; in a spreadsheet, format the column as whole numbers, or as text"
        raise InputError(f"`{value[:40]}` is in scientific notation, so it may have been rounded", hint)
    if not match:
        visible = "".join(c for c in value[:40] if unicodedata.category(c)[0] != "C")
        raise InputError(f"`{visible}` is not a number", _HINT)
    if len(value) > DIGITS:
        raise InputError(f"a number is beyond the limit of {DIGITS:,} digits", "give the earlier terms only")
    sign, above, below = match.groups()
    if not (divisor := number_of(below or "1")):
        raise InputError(f"`{value[:40]}` divides by 0", _HINT)
    return number_of(sign + above) / divisor
