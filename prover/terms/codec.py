"""Numbers and terms as flat JSON, for certificates and for the child process."""

from collections.abc import Sequence
from decimal import MAX_EMAX, MAX_PREC, Context, Decimal
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

from prover.base import limits
from prover.base.budget import current_budget
from prover.base.errors import LimitReached
from prover.base.lazy import lazily
from prover.terms.nodes import Op, Term, make, numeral
from prover.terms.sorts import SIMPLE_SORTS, Sort, map_of, pair_of, set_of
from prover.terms.walk import subterms

_words = lazily("prover.terms.words")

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

    return ("-" if number < 0 else "") + str(converted(abs(number), number.bit_length()))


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
    return encode_terms(root)[0]


def encode_terms(*roots: Term) -> tuple[Json, dict[Term, int]]:
    """The rows of all the subterms, and the position of each."""
    positions = {term: position for position, term in enumerate(subterms(*_definitions(roots), *roots))}
    rows = [
        [
            term.op.value,
            _encode_data(term, positions),
            encode_sort(term.sort) if term.op in (Op.VAR, Op.EMPTY, Op.AT) else None,
            *(positions[arg] for arg in term.args),
        ]
        for term in positions
    ]
    return rows, positions


def _definitions(roots: Sequence[Term]) -> list[Term]:
    """Those of the words in these terms, each after those that it needs."""
    words = dict.fromkeys(term.data for term in subterms(*roots) if _has_a_word(term.op, term.data))
    parts = [word.equations for word in words]
    return [*_definitions(parts), *parts] if parts else []


def _has_a_word(op: Op, data: object) -> bool:
    return op is Op.WORD or (op is Op.HAS_VALUE and type(data) is not str)


def _encode_data(term: Term, positions: dict[Term, int]) -> Json:
    if _has_a_word(term.op, word := term.data):
        return [word.name, positions[word.equations], word.domain]
    return encode_number(term.data) if term.op is Op.NUMERAL else term.data


def decode_term(rows: Json) -> Term:
    return decode_terms(rows)[-1]


def decode_terms(rows: Json) -> list[Term]:
    """Rebuild terms from untrusted data. They come out well-sorted, or this raises."""
    terms: list[Term] = []
    for name, data, sort, *positions in current_budget().paced(rows):
        op = Op(name)
        if op is Op.NUMERAL:
            terms.append(numeral(decode_number(data)))
            continue
        if op is Op.COUNT:
            data = tuple(data)
        elif _has_a_word(op, data):
            data = _words.Word(data[0], terms[data[1]], data[2])
        elif not (type(data) is bool if op is Op.TRUTH else data is None or type(data) is str):
            raise ValueError(f"`{name}` cannot hold {type(data).__name__}")
        args = [terms[position] for position in positions]
        terms.append(make(op, *args, data=data, sort=None if sort is None else decode_sort(sort)))
    return terms


def encode_sort(sort: Sort) -> Json:
    """A simple sort is its name, a set is `[member]`, a pair `[first, second]`, a map `["map", argument, value]`."""
    parts = [encode_sort(part) for part in sort.parts]
    return ["map", *parts] if sort.is_map else parts or sort.kind


def decode_sort(data: Json) -> Sort:
    match data:
        case [member]:
            return set_of(decode_sort(member))
        case [first, second]:
            return pair_of(decode_sort(first), decode_sort(second))
        case ["map", argument, value]:
            return map_of(decode_sort(argument), decode_sort(value))
    return {sort.kind: sort for sort in SIMPLE_SORTS}[data]
