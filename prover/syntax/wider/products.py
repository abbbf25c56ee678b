"""Splits a short word such as the `ab` of `2ab` into its factors."""

import re

from prover.syntax.tree import Token
from prover.syntax.unknown_words import has_usual_meaning
from prover.syntax.wider.numbers import after_list, names_at, number_names
from prover.syntax.wider.stream import Stream, made
from prover.syntax.wider.vocabulary import Defined

_EQUATING = ("=", "not =", "===", "not ===")
_SHORT_WORD = re.compile("[a-z]{2,3}")
_ENGLISH = frozenset({"is", "are", "of", "to", "the", "so", "let", "we", "it", "has", "no", "be", "iff"})


def with_products(tokens: list[Token], defined: Defined) -> list[Token]:
    """`ab` is a product where `a` or `b` stands alone as a number, unless it has been introduced as a name."""
    stream, result = Stream(tokens), []
    products = _products(stream, defined)
    for at, token in enumerate(tokens):
        if token.type != "NAME" or token.value not in products:
            result.append(token)
            continue
        before = stream[at - 1 - (stream[at - 1].type == "SIGN")]
        if before.type in ("CARET", "UPPER", "UNARY_COMMAND") or before.value in ("/", "//", "mod"):
            hint = token.write(f"({token.text})", f"{token.text[0]}*{token.text[1:]}")
            raise token.error(f"it is not clear how far {before.quoted} reaches", hint)
        for start, letter in enumerate(token.text, token.start):
            result += [made("TIMES", "*", token)] if start > token.start else []
            kind = "FUNCTION" if letter in defined.functions else "NAME"
            result.append(Token(kind, letter, token.passage, start, start + 1))
    return result


def _products(stream: Stream, defined: Defined) -> set[str]:
    words = {name for at, name in names_at(stream) if _SHORT_WORD.fullmatch(stream[at].text)}
    if not words:
        return words
    numbers, introduced = number_names(stream, defined), _introduced(stream)
    if numbers or any(token.type == "NUMERAL" for token in stream.tokens):
        near = {at + step for at, token in enumerate(stream.tokens) if token.value in _EQUATING for step in (-1, 1)}
        numbers |= {name for at, name in names_at(stream) if at in near or stream[at - 1].type == "_DEFINED_AS"}
    return {
        word
        for word in (words & numbers) - introduced - _ENGLISH - defined.named.keys()
        if (numbers | introduced).intersection(word) and not has_usual_meaning(word)
    }


def _introduced(stream: Stream) -> set[str]:
    """The names that have a domain, and those that a quantifier, a range or the head of a definition binds."""
    names, is_binding = set(), any(token.type == "_DEFINED_AS" for token in stream.tokens)
    for at, token in enumerate(stream.tokens):
        if token.type == "NAME":
            before = stream[at - 1]
            starts_clause = before.type in ("_FOR", "FOR_ALL", "_COMMA", "SUCH_THAT") or before.value == "set"
            is_index = stream[at + 1].value == "=" and stream[stream.enclosing[at] - 1].type in ("FUNCTION", "LOWER")
            if is_binding or (starts_clause and (is_index or stream[after_list(stream, at)].value == "in")):
                names.add(token.value)
        elif token.type not in ("_COMMA", "FUNCTION", "OPEN", "UNIQUE", "HOW_MANY", "COUNT"):
            is_binding = token.type == "QUANTIFIER"
    return names
