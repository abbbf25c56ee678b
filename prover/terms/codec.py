"""Numbers and terms as flat JSON, for certificates and for the child process."""

from decimal import MAX_EMAX, MAX_PREC, Context, Decimal
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

from prover.base import limits
from prover.base.errors import LimitReached
from prover.terms.nodes import Op, Term, make, numeral
from prover.terms.sorts import SIMPLE_SORTS, Sort, pair_of, set_of
from prover.terms.walk import subterms

Json = Any
_SAFE_INTEGER = 2**53
_SHORT_BITS = 2000


def number_text(value: int | Fraction) -> str:
    """Decimal digits, without the limit that `str` puts on their count.

    >>> number_text(Fraction(-191, 192)), len(number_text(10**5000))
    ('-191/192', 5001)
    """
    parts = [value.numerator] if value.denominator == 1 else [value.numerator, value.denominator]
    return "/".join(str(part) if part.bit_length() <= _SHORT_BITS else _long_text(part) for part in parts)


def number_of(text: str) -> Fraction:
    """The value of a decimal numeral of any length, which may have a sign and a point.

    >>> number_of("-0.25"), number_of("1" + "0" * 5000) == 10**5000
    (Fraction(-1, 4), True)
    """
    whole, _, decimals = text.lstrip("+-").partition(".")
    size = Fraction(_integer_of(whole + decimals), 10 ** len(decimals))
    return -size if text.startswith("-") else size


# Python converts in quadratic time, and cannot be interrupted meanwhile. So long numbers are converted by halves.


@lru_cache(maxsize=4)  # an answer writes its number several times
def _long_text(number: int) -> str:
    exactly = Context(prec=MAX_PREC, Emax=MAX_EMAX)
    scale = cache(lambda bits: exactly.power(2, bits))

    def converted(part: int, bits: int) -> Decimal:
        if bits <= _SHORT_BITS:
            return Decimal(part)
        half = bits // 2
        return exactly.fma(converted(part >> half, bits - half), scale(half), converted(part & (1 << half) - 1, half))

    return "-" * (number < 0) + str(converted(abs(number), number.bit_length()))


def _integer_of(digits: str) -> int:
    if len(digits) <= _SHORT_BITS // 4:
        return int(digits)
    half = len(digits) // 2
    return (_integer_of(digits[:-half]) * int(5**half) << half) + _integer_of(digits[-half:])


def encode_number(value: int | Fraction) -> int | str:
    """A small integer stands for itself. The rest are hexadecimal, which Python reads at any length."""
    if value.denominator != 1:
        return f"{value.numerator:#x}/{value.denominator:#x}"
    return int(value) if abs(int(value)) < _SAFE_INTEGER else f"{int(value):#x}"


def decode_number(data: Json) -> int | Fraction:
    if type(data) is int:
        return data
    if len(data) > limits.NUMBER_BITS // 4:
        raise LimitReached(f"a number is beyond the limit of {limits.NUMBER_BITS:,} bits")
    numerator, _, denominator = data.partition("/")
    value = Fraction(int(numerator, 16), int(denominator or "1", 16))
    return value.numerator if value.denominator == 1 else value


def encode_term(root: Term) -> Json:
    """A list of `[operator, data, sort, argument positions...]`, children first.

    >>> encode_term(make(Op.NEG, numeral(2)))
    [['numeral', 2, None], ['neg', None, None, 0]]
    """
    positions = {term: position for position, term in enumerate(subterms(root))}
    return [
        [
            term.op.value,
            encode_number(term.data) if term.op is Op.NUMERAL else term.data,
            _encode_sort(term.sort) if term.op in (Op.VAR, Op.EMPTY, Op.AT) else None,
            *(positions[arg] for arg in term.args),
        ]
        for term in positions
    ]


def decode_term(rows: Json) -> Term:
    """Rebuild a term from untrusted data. It comes out well-sorted, or this raises."""
    terms: list[Term] = []
    for name, data, sort, *positions in rows:
        op = Op(name)
        if op is Op.NUMERAL:
            terms.append(numeral(decode_number(data)))
            continue
        if op is Op.COUNT:
            data = tuple(data)
        elif not (type(data) is bool if op is Op.TRUTH else data is None or type(data) is str):
            raise ValueError(f"`{name}` cannot hold {type(data).__name__}")
        args = [terms[position] for position in positions]
        terms.append(make(op, *args, data=data, sort=None if sort is None else _decode_sort(sort)))
    return terms[-1]


def _encode_sort(sort: Sort) -> Json:
    return [_encode_sort(part) for part in sort.parts] or sort.kind


def _decode_sort(data: Json) -> Sort:
    if isinstance(data, str):
        return {sort.kind: sort for sort in SIMPLE_SORTS}[data]
    parts = [_decode_sort(part) for part in data]
    return set_of(*parts) if len(parts) == 1 else pair_of(*parts)
