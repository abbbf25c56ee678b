"""Refuses the mathematics that the language has not, where its notation could pass for something else."""

import re

from prover.base.errors import InputError
from prover.syntax.spellings import ADJECTIVES, NO_CALCULUS, NO_COMPLEX_NUMBERS
from prover.syntax.tokens import command_word
from prover.syntax.tree import Span, Token
from prover.syntax.wider.numbers import number_names
from prover.syntax.wider.stream import Stream
from prover.syntax.wider.vocabulary import Defined
from prover.terms.nodes import DOMAINS

_DERIVATIVE = re.compile(r"\bd[a-z]?\s*(?:/|\}\s*\{)\s*(d[a-z])\b")
_MAPS = re.compile(r"(?:function|map|mapping|bijection|injection|surjection|sequence|relation)s?", re.IGNORECASE)
_OF_NUMBERS = ("even", "odd", "prime", "rational", "irrational", "finite")


def check_supported(tokens: list[Token], defined: Defined) -> None:
    stream = Stream(tokens)
    _check_has_no_derivative(stream, defined)
    _check_has_no_complex_numbers(stream, defined)
    _check_binds_no_function(stream)
    _check_sets_of_numbers(stream)
    _check_has_no_classes(stream, defined)


def _check_has_no_derivative(stream: Stream, defined: Defined) -> None:
    passage = stream[0].passage
    for at, token in enumerate(stream.tokens):
        if token.type != "NAME":
            continue
        found = _DERIVATIVE.match(passage.script, token.start, passage.end)
        if found and found[1] not in defined.named and not re.search(rf"{found[1]}\s*(?:in|∈|\\in)\b", passage.text):
            raise passage.error(*found.span(), *NO_CALCULUS)
        is_primed = stream[at + 1].type == "POSTFIX" and "'" in stream[at + 1].value and stream[at + 2].type == "OPEN"
        if is_primed and token.value.islower() and token.value in ("f", "g", "h", *defined.functions):
            raise token.until(stream[at + 1]).error(*NO_CALCULUS)


def _check_has_no_complex_numbers(stream: Stream, defined: Defined) -> None:
    """Beside `A`, `B` or `D`, the set `C` is the next of a run."""
    names = {token.value for token in stream.tokens if token.type == "NAME"}
    if "C" not in names or "C" in defined.named:
        return
    numbers = set() if names & {"A", "B", "D"} else number_names(stream, defined)
    for at, token in enumerate(stream.tokens):
        if token.type == "NAME" and token.value == "C":
            if token.passage.script.endswith(r"\mathbb{", 0, token.start):
                raise token.error(*NO_COMPLEX_NUMBERS)
            if stream[at - 1].value == "in" and stream[at - 2].value in numbers:
                message, hint = NO_COMPLEX_NUMBERS
                raise token.error(message, f"{hint}; for any set, {token.write_renamed('A')}")


def _check_sets_of_numbers(stream: Stream) -> None:
    """`R^2` where a set must stand."""
    is_declaration = command_word(stream[0].passage) == "given"
    for at, letter in enumerate(stream.tokens):
        if letter.type == "NAME" and letter.value in DOMAINS and stream[at + 1].type == "CARET":
            mark = stream[at + 2 + (stream[at + 2].type == "OPEN")]
            if mark.type == "NUMERAL" and (is_declaration or stream[at - 1].value in ("in", "subset")):
                raise letter.until(mark).error("a set has no powers", f"write `{letter.value} cross {letter.value}`")


def _check_has_no_classes(stream: Stream, defined: Defined) -> None:
    """Beside a relation, the brackets of `[a]` do more than group."""
    for at, token in enumerate(stream.tokens):
        is_bracketed_name = token.text == "[" and stream[at + 1].type == "NAME" and stream[at + 2].text == "]"
        if is_bracketed_name and stream[at - 1].type not in ("FAMILY", "FUNCTION"):
            for name, known in defined.named.items():
                if known.declared and known.declared.kind == "relation":
                    whole = token.until(stream[at + 2])
                    hint = whole.write(f"{name}({{{stream[at + 1].text}}})")
                    raise whole.error("an equivalence class names its relation", hint)


def _check_binds_no_function(stream: Stream) -> None:
    used_as_maps = {token.value for at, token in enumerate(stream.tokens) if _is_used_as_a_map(stream, at)}
    for at, token in enumerate(stream.tokens):
        if token.type in ("QUANTIFIER", "FOR_ALL", "FOR_SOME"):
            words = stream.side_after(at)[:4]
            is_called_a_map = any(_MAPS.fullmatch(stream[word].text) for word in words) and len(words) > 1
            name = next((word for word in words if stream[word].type == "NAME"), None)
            if name and (is_called_a_map or stream[name].value in used_as_maps or _has_a_signature(stream, name)):
                raise _over_functions(token.until(stream[name]), is_universal=token.value in ("forall", "for"))


def _is_used_as_a_map(stream: Stream, at: int) -> bool:
    """`x(x + 1)` is a product, but nobody means one by `f(x + 1)` or `a(0)`."""
    token, before = stream[at], stream[at - 2]
    if token.type in ("NAME", "FUNCTION") and stream[at + 1].text == "(" and not token.is_spaced_after:
        return token.value in ("f", "g", "h") or stream.partner[at + 1] == at + 3 or token.type == "FUNCTION"
    is_described = before.type == "FUNCTION" and before.value in ADJECTIVES and before.value not in _OF_NUMBERS
    return token.type == "NAME" and is_described


def _has_a_signature(stream: Stream, name: int) -> bool:
    """`f: A -> B, ...`"""
    kinds = [stream[name + step].type for step in range(1, 6)]
    is_spelled = kinds[:4] == ["_COLON", "NAME", "IMPLIES", "NAME"] and kinds[4] in ("_COMMA", "_COLON")
    return (is_spelled and stream[name + 2].value.isupper() and stream[name].value.islower()) or (
        kinds[0] == "_COLON" and stream[name + 2].value == "relation"
    )


def _over_functions(place: Span, is_universal: bool) -> InputError:
    if is_universal:
        hint = "declare it first, as in `given f: A -> B`: the statement then speaks of every such function"
    else:
        hint = "define the one that you have in mind with `let`; or declare any with `given`, and state that it fails"
    return place.error("there are no quantifiers over functions, relations or predicates", hint)
