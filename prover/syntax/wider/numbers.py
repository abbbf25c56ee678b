"""Finds the names that a text treats as numbers. They settle what `d | n` and `2ab` mean."""

from collections.abc import Iterator

from prover.syntax.spellings import NUMBER_FUNCTIONS
from prover.syntax.tree import Token
from prover.syntax.wider.stream import Stream
from prover.syntax.wider.vocabulary import Defined
from prover.terms.nodes import DOMAINS

_OF_NUMBERS = NUMBER_FUNCTIONS | {"binomial", "fib", "lucas", "harmonic", "floor", "ceil", "abs", "sqrt", "sum", "prod"}
_TAKE_NUMBERS = _OF_NUMBERS | {"even", "odd", "prime", "rational", "irrational", "divisors"}
_ARITHMETIC = {
    "ADDITIVE": ("+", "-", "mod"),
    "SIGN": ("+", "-"),
    "TIMES": ("*", "/", "mod", "//"),
    "CARET": ("^",),
    "POSTFIX": ("!",),
    "RANGE": ("..",),
}
_COMPARING = ("<", "<=", ">", ">=", "divides", "not divides")
_LONGEST_LIST = 10


def is_beside_arithmetic(stream: Stream, first: int, last: int) -> bool:
    """Whether the operand at these places must be a number, by its neighbours alone."""
    before, after = stream[first - 1], stream[last + 1]
    for near, beyond in (before, stream[first - 2]), (after, stream[last + 2]):
        if is_arithmetic(near) or near.type in ("NUMERAL", "MODULUS", "REVERSED"):
            return True
        if near.type.endswith(("RELATION", "RESTRICTION")) and (near.value in _COMPARING or is_number(beyond)):
            return True
    if after.type == "PROPERTY" or (after.value == "in" and _is_set_of_numbers(stream, last + 2)):
        return True
    if stream[stream.enclosing[first]].value in ("|", "⌊", "⌈") and stream[first].value.islower():
        return True
    function = stream[stream.enclosing[first] - 1]
    return function.type == "FUNCTION" and function.value in _TAKE_NUMBERS and function.value not in ("sum", "prod")


def is_arithmetic(token: Token) -> bool:
    return token.value in _ARITHMETIC.get(token.type, ())


def is_number(token: Token) -> bool:
    """0 and 1 may be truth values."""
    if token.type == "NUMERAL":
        return token.value not in (0, 1)
    return token.value == "pi" if token.type == "CONSTANT" else token.type == "FUNCTION" and token.value in _OF_NUMBERS


def _is_set_of_numbers(stream: Stream, at: int) -> bool:
    return stream[at].value in (*DOMAINS, "interval", "divisors") or stream[at + 1].type == "NUMERAL"


def names_at(stream: Stream) -> Iterator[tuple[int, str]]:
    return ((at, token.value) for at, token in enumerate(stream.tokens) if token.type == "NAME")


def after_list(stream: Stream, at: int) -> int:
    """The place of the `in` of `a, b in Z`, from that of either name."""
    ends = range(at + 1, at + 2 * _LONGEST_LIST, 2)
    return next((end for end in ends if stream[end].type != "_COMMA" or stream[end + 1].type != "NAME"), at + 1)


def number_names(stream: Stream, defined: Defined) -> set[str]:
    names = set()
    for at, name in names_at(stream):
        end = after_list(stream, at)
        has_domain = stream[end].value == "in" and _is_set_of_numbers(stream, end + 1)
        is_predicate = stream[at + 1].type == "OPEN" and name[0].isupper()
        if (has_domain or is_beside_arithmetic(stream, at, at) or name in defined.values) and not is_predicate:
            names.add(name)
    return names
