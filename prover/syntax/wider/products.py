"""Splits a word into its factors: the `ab` of `2ab`, and the members and calls in `na_n`, `a_ib_i` and `xf(x)`."""

import re
from collections.abc import Iterator

from prover.syntax.context import Vocabulary
from prover.syntax.tree import Token
from prover.syntax.unknown_words import has_usual_meaning
from prover.syntax.wider.numbers import after_list, is_beside_arithmetic, names_at, number_names
from prover.syntax.wider.stream import Stream, made
from prover.syntax.wider.subscripts import USUAL_SEQUENCES, is_no_number
from prover.syntax.wider.vocabulary import Defined

_EQUATING = ("=", "not =", "===", "not ===")
_SHORT_WORD = re.compile("[a-z]{2,3}")
_FACTOR = re.compile(r"[^\W\d_](?:_(?:[0-9]+|[^\W\d_]))?")
_MEMBER_AND_POWER = re.compile(r"[a-z]_[i-n][a-hp-z]\^")  # `a_ix^i`
_ENGLISH = frozenset({"is", "are", "of", "to", "the", "so", "let", "we", "it", "has", "no", "be", "iff"})


def with_products(tokens: list[Token], defined: Defined) -> list[Token]:
    """`ab` is a product where `a` or `b` stands alone as a number, unless it has been introduced as a name."""
    stream, result = Stream(tokens), []
    products = _products(stream, defined)
    for at, token in enumerate(tokens):
        if token.type != "NAME" or token.value not in products:
            result.append(token)
            continue
        result += _multiplied(stream, at, list(token.value), defined)
    return result


def with_members_apart(tokens: list[Token], defined: Defined) -> list[Token]:
    """`na_n` is `n*a_n`, and `xf(x)` is `x*f(x)`, where the letters show that they are no name of their own."""
    stream = Stream(tokens)
    words = {at: factors for at in range(len(tokens)) if (factors := _factors(stream, at, defined))}
    if not words:
        return tokens
    introduced = _introduced(stream)
    alone = {name for _, name in names_at(stream)}
    sequences = {*defined.functions, *USUAL_SEQUENCES}
    sequences |= {token.value.partition("_")[0] for token in tokens if _takes_an_index(token)}
    rewritten = [[token] for token in tokens]
    for at, factors in words.items():
        *first, last = factors
        is_member = tokens[at].type == "FAMILY" or "_" in tokens[at].value
        is_a_sequence = last[0] in (sequences if is_member else defined.functions)
        has_numbers = all(factor in alone or factor in defined.values or "_" in factor for factor in first)
        has_a_subscript = is_member and stream[at + 1].text != "["
        if has_a_subscript:
            is_product = has_numbers or (is_a_sequence and len(first) == 1)
        else:  # programs have names such as `dp[i]`
            is_product = is_a_sequence and (has_numbers or len(first) == 1)
        word = tokens[at]
        if is_product and word.value not in introduced:
            rewritten[at] = list(_multiplied(stream, at, factors, defined))
        elif has_a_subscript and len(first) == 1 and word.value not in introduced and _is_a_number(stream, at):
            hint = f"for a product, {word.write(f'{first[0]}*{word.text[1:]}')}; give a sequence one letter"
            raise word.error(f"{word.quoted} is one name, or a product", hint)
    return [token for each in rewritten for token in each]


def _is_a_number(stream: Stream, at: int) -> bool:
    return is_beside_arithmetic(stream, at, stream.partner[at + 1] if stream[at].type == "FAMILY" else at)


def _takes_an_index(token: Token) -> bool:
    return token.type in ("FAMILY", "FUNCTION") or (token.type == "NAME" and "_" in token.value)


def _factors(stream: Stream, at: int, defined: Defined) -> list[str]:
    """Those that a word with a subscript or a bracket may consist of, or none."""
    token, word = stream[at], stream[at].value
    is_applied = stream[at + 1].text == "(" and not token.is_spaced_after
    if token.type not in ("NAME", "FAMILY") or word in defined.named or not (is_applied or _takes_an_index(token)):
        return []
    factors, stem = _FACTOR.findall(word), word.partition("_")[0]
    is_spelled_so = "".join(factors) == word and all("_" in each or each.islower() for each in factors[:-1])
    if not is_spelled_so or len(factors) < 2 or len(stem) > 3 or (len(stem) > 1 and stem in defined.named):
        return []
    is_cut_short = "_" in word and "_" not in factors[-1] and token.type == "NAME"  # `x_min`
    if is_cut_short and _MEMBER_AND_POWER.match(token.passage.script, token.start):
        return factors
    is_a_word = stem.islower() and has_usual_meaning(stem)
    return [] if is_cut_short or is_a_word or is_no_number(stream, at) else factors


def _multiplied(stream: Stream, at: int, factors: list[str], defined: Defined) -> Iterator[Token]:
    word, before = stream[at], stream[at - 1 - (stream[at - 1].type == "SIGN")]
    if before.type in ("CARET", "UPPER", "UNARY_COMMAND") or before.value in ("/", "//", "mod"):
        split = f"{factors[0]}*{word.text[len(factors[0]) :]}"
        hint = word.write(f"({word.text})", split) if word.type == "NAME" else word.write(split)
        raise word.error(f"it is not clear how far {before.quoted} reaches", hint)
    start = word.start
    for factor in factors[:-1]:
        yield Token("NAME", factor, word.passage, start, start + len(factor))
        yield made("TIMES", "*", word)
        start += len(factor)
    is_called = factors[-1] in defined.functions and stream[at + 1].type == "OPEN"
    yield Token("FUNCTION" if is_called else word.type, factors[-1], word.passage, start, word.end)


def _products(stream: Stream, defined: Defined) -> set[str]:
    words = {name for at, name in names_at(stream) if _SHORT_WORD.fullmatch(stream[at].text)}
    if not words:
        return words
    numbers, introduced = number_names(stream, defined), _introduced(stream)
    if numbers or any(token.type == "NUMERAL" for token in stream.tokens):
        near = {at + step for at, token in enumerate(stream.tokens) if token.value in _EQUATING for step in (-1, 1)}
        numbers |= {name for at, name in names_at(stream) if at in near or stream[at - 1].type == "_DEFINED_AS"}
    numbers |= set(_whole_values(stream))
    if isinstance(defined, Vocabulary):  # in a proof, every name has been introduced
        numbers |= {word for word in words - {*defined.values} if all(letter in defined.values for letter in word)}
    return {
        word
        for word in (words & numbers) - introduced - _ENGLISH - defined.named.keys()
        if any(letter in numbers or letter in introduced or letter in defined.values for letter in word)
        and not has_usual_meaning(word)
    }


def _whole_values(stream: Stream) -> Iterator[str]:
    """The words of `let f(x, y) = xy` and `{ab: a in A, b in B}`."""
    for at, name in names_at(stream):
        if stream[at - 1].type == "_DEFINED_AS" and stream[at - 2].type == "CLOSE" and at + 1 == len(stream):
            yield name
        elif stream[at - 1].value == "set" and stream[at + 1].type == "SUCH_THAT":
            condition = stream.tokens[at + 2 : stream.partner[at - 1]]
            if all(token.value != name for token in condition):
                yield name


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
