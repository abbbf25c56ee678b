"""Sequences that are written with subscripts: `a_n` in its definition, and the usual `F_n` and `H_n`."""

import re
from collections.abc import Iterator

from prover.syntax.spellings import NATURAL_LETTERS
from prover.syntax.tree import Token
from prover.syntax.wider.numbers import is_beside_arithmetic
from prover.syntax.wider.stream import Stream, bracketed, made
from prover.syntax.wider.vocabulary import SET_OPERATORS, Defined

_MEMBER = re.compile(r"([^\W\d_]+)_([0-9]{1,99}|[^\W\d_])")
_BETWEEN_SETS = (*SET_OPERATORS, "subset", "not subset", "psubset", "superset", "psuperset", "'")
_OF_FAMILIES = ("union", "intersection", "and", "or", "xor", "card", "finite", "powerset", "disjoint", "complement")
_AROUND_A_PROPOSITION = ("", "NOT", "AND", "OR", "IMPLIES", "IFF", "IF", "_THEN", "PROVIDED", "TURNSTILE", "_COLON")
USUAL_SEQUENCES = {"F": "fib", "H": "harmonic", "L": "lucas"}


def with_sequence_head(tokens: list[Token], defined: Defined) -> list[Token]:
    """`let a_n = ...` defines `a(n)`, and then `let a_0 = ...` defines `a(0)`."""
    head = tokens[0]
    if head.type == "FAMILY":
        head.type = "FUNCTION"
    elif head.type == "NAME" and (found := _MEMBER.fullmatch(head.value)):
        stem, index = found.groups()
        body = head.passage.script[head.end : head.passage.end]
        if _runs_over(index, body) or (index.isdigit() and has_a_rule(stem, defined)):
            return [*_call(stem, index, head), *tokens[1:]]
    return tokens


def is_recursion(tokens: list[Token], stem: str, has_first_value: bool) -> bool:
    """Whether the plain tokens of `let a_n = ...` give a number by the earlier ones."""
    stream = Stream(tokens)
    outer = [stream[at] for at in stream.onwards(2)]
    if not any(token.type == "FAMILY" and (token.value == stem or has_first_value) for token in tokens):
        return False
    if any(token.type in ("NOT", "AND", "OR", "IMPLIES", "IFF") or token.value in SET_OPERATORS for token in outer):
        return False
    return has_first_value or any(token.type in ("NUMERAL", "TIMES", "CARET") or token.value == "+" for token in outer)


def _runs_over(index: str, body: str) -> bool:
    return index in NATURAL_LETTERS and bool(re.search(rf"(?<![A-Za-z]){index}(?![A-Za-z])|[ᵢⱼₖₘₙⁿ]", body))


def has_a_rule(stem: str, defined: Defined) -> bool:
    head = defined.named[stem].head if stem in defined.named else None
    if head is not None:
        return bool(head.args) and "(" not in head.text[: len(stem) + 1]
    bodies = {index: known.body for index in NATURAL_LETTERS if (known := defined.named.get(f"{stem}_{index}"))}
    return any(body and _runs_over(index, body.text) for index, body in bodies.items())


def _call(function: str, index: str, place: Token) -> list[Token]:
    argument = made("NUMERAL", int(index), place) if index.isdigit() else made("NAME", index, place)
    return [made("FUNCTION", function, place), *bracketed([argument])]


def with_usual_sequences(tokens: list[Token], defined: Defined) -> list[Token]:
    """`F_{n+1}` is `fib(n + 1)`, unless `F` is a name of the script's own, or a family of sets."""
    stream = Stream(tokens)
    members = list(_members(stream))
    stems = {stem for _, stem, index in members if not index.isdigit()}
    stems -= {stem for at, stem, _ in members if is_no_number(stream, at)}
    stems -= {name.partition("_")[0] for name in defined.named} if stems else set()
    stems -= {"L"} if "F" not in stems else set()
    rewritten = [[token] for token in tokens]
    for at, stem, index in members:
        if stem in stems:
            rewritten[at] = (
                _call(USUAL_SEQUENCES[stem], index, tokens[at])
                if index
                else [made("FUNCTION", USUAL_SEQUENCES[stem], tokens[at])]
            )
    return [token for each in rewritten for token in each]


def _members(stream: Stream) -> Iterator[tuple[int, str, str]]:
    """The place, the stem, and the subscript unless it is in brackets."""
    for at, token in enumerate(stream.tokens):
        if token.type == "FAMILY" and token.value in USUAL_SEQUENCES and stream[at + 1].text != "[":
            yield at, token.value, ""
        elif token.type == "NAME" and (found := _MEMBER.fullmatch(token.value)) and found[1] in USUAL_SEQUENCES:
            yield at, found[1], found[2]


def is_no_number(stream: Stream, at: int) -> bool:
    """Whether its neighbours show the member to be a set or a proposition."""
    last = stream.partner[at + 1] if stream[at].type == "FAMILY" else at
    before, after, function = stream[at - 1], stream[last + 1], stream[stream.enclosing[at] - 1]
    if before.value == "in" or any(near.value in _BETWEEN_SETS for near in (before, after)):
        return True
    if is_beside_arithmetic(stream, at, last):
        return False
    stands_alone = all(near.type in _AROUND_A_PROPOSITION for near in (before, after))
    is_compared_with_a_set = any(other.value in ("set", "empty") for other in (stream[at - 2], stream[last + 2]))
    is_gathered = function.type == "FUNCTION" and function.value in _OF_FAMILIES
    return is_gathered or is_compared_with_a_set or stands_alone
