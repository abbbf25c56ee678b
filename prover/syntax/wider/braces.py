"""Tells the braces of a set from those with which LaTeX groups, and finds the colon or bar of a set's condition."""

from prover.syntax.bars import is_infix_bar
from prover.syntax.tree import Token
from prover.syntax.wider.stream import Stream, made
from prover.terms.nodes import DOMAINS

_TAKE_AN_ARGUMENT = ("CARET", "UPPER", "LOWER", "FAMILY", "UNARY_COMMAND", "BINARY_COMMAND")
_BEFORE_A_RUNNING_NAME = ("_FOR", "FOR_ALL", "FOR_SOME", "QUANTIFIER")
# The values of the tokens in `^+`, `^{+}` and `_{>0}`.
_POSITIVE = (["^", "+"], ["^", "(", "+", "("], ["(", ">", 0, "("], ["_", "(", ">", 0, "("])


def with_sets(tokens: list[Token]) -> list[Token]:
    """The brackets of a set get the value "set", those of a group "(", and those of an interval "interval"."""
    stream = Stream(tokens)
    for at, token in enumerate(tokens):
        if token.type == "OPEN" and token.value == "{":
            is_set = token.text != "{" or not _only_groups(stream, at)
            token.value = tokens[stream.partner[at]].value = "set" if is_set else "("
            if is_set:
                _mark_condition(stream, at)
        elif token.type == "OPEN" and token.value in ("(", "["):
            _mark_interval(stream, at)
    return _with_positive_numbers(Stream(_with_ranges_in_braces(stream)))


def _with_positive_numbers(stream: Stream) -> list[Token]:
    """`Z^+` and `Z_{>0}` are `{x in Z: x > 0}`."""
    result: list[Token] = []
    at = 0
    while at < len(stream):
        token, length = stream[at], _length_of_positive_mark(stream, at)
        if length:
            whole = token.until(stream[at + length])
            written = [("OPEN", "set"), ("NAME", "x"), ("RELATION", "in"), ("NAME", token.value), ("SUCH_THAT", ":")]
            written += [("NAME", "x"), ("RELATION", ">"), ("NUMERAL", 0), ("CLOSE", "set")]
            result += [made(kind, value, whole) for kind, value in written]
        else:
            result.append(token)
        at += length + 1
    return result


def _length_of_positive_mark(stream: Stream, at: int) -> int:
    if stream[at].type not in ("NAME", "FAMILY") or stream[at].value not in DOMAINS:
        return 0
    if (
        stream[at + 2].value == "+"
        and stream[at + 3].type in ("NAME", "NUMERAL")
        and not stream[at + 2].is_spaced_after
    ):
        return 0  # the power `N^+2`
    following = [stream[at + step].value for step in range(1, 6)]
    return next((len(mark) for mark in _POSITIVE if following[: len(mark)] == mark), 0)


def _with_ranges_in_braces(stream: Stream) -> list[Token]:
    """`k in 1..n` is `k in {1..n}`, and so is the `k = 1, ..., n` that follows `for`."""
    result: list[Token] = []
    lasts: set[int] = set()
    for at, token in enumerate(stream.tokens):
        result.append(token)
        if at in lasts:
            result.append(made("CLOSE", "set", token))
        elif token.type == "RELATION" and (last := _end_of_range(stream, at)):
            token.value = "in" if token.value == "=" else token.value
            result.append(made("OPEN", "set", stream[at + 1]))
            lasts.add(last)
    return result


def _end_of_range(stream: Stream, relation: int) -> int | None:
    runs_through = stream[relation].value == "=" and stream[relation - 2].type in _BEFORE_A_RUNNING_NAME
    if not runs_through and stream[relation].value not in ("in", "not in"):
        return None
    end = stream.end_of_side(relation)
    if any(stream[place].type == "RANGE" for place in stream.side_after(relation)):
        return end - 1
    while runs_through and stream[end].type == "_COMMA" and stream[end + 1].type != "DOTS":
        end = stream.end_of_side(end)
    if not runs_through or stream[end].type != "_COMMA":
        return None
    return stream.end_of_side(end + 2) - 1 if stream[end + 2].type == "_COMMA" else end + 1


def _mark_interval(stream: Stream, at: int) -> None:
    """`(0, 1)` stays a pair, since only its sort can tell."""
    opening, closing = stream[at], stream[stream.partner[at]]
    inside = [stream[place] for place in stream.onwards(at + 1)]
    is_unbounded = any(token.type == "CONSTANT" and token.value == "oo" for token in inside)
    is_unbounded &= all(token.value != "approach" for token in inside)
    kinds = [token.type for token in inside]
    has_two_ends = kinds.count("_COMMA") == 1 and "RANGE" not in kinds
    if opening.value == closing.value == "[" and stream[at - 1].value == "in" and "RANGE" in kinds:
        opening.value = closing.value = "set"
    elif has_two_ends and stream[at - 1].type not in ("FUNCTION", "FAMILY"):
        if is_unbounded or "[" in (opening.value, closing.value):
            opening.value = closing.value = "interval"
    elif opening.value != closing.value:
        matching = ")" if opening.value == "(" else "]"
        raise closing.error(f"{closing.quoted} does not match {opening.quoted}", closing.write(matching))


def _only_groups(stream: Stream, at: int) -> bool:
    before, closing = stream[at - 1], stream.partner[at]
    first_argument = stream.partner.get(at - 1, at - 1)
    if before.type in _TAKE_AN_ARGUMENT or stream[first_argument - 1].type == "BINARY_COMMAND":
        return True
    kinds = {stream[inside].type for inside in stream.onwards(at + 1)}
    if kinds & {"_COMMA", "_COLON", "RANGE", "RELATION", "OR"}:
        return False
    is_raised = stream[closing + 1].type == "CARET" and stream[closing + 2].value != "c"
    script, start = before.passage.script, stream[at].start
    is_printed = script.startswith((r"{\left", r"{\binom"), start) or script.endswith(
        (r"\left|", r"\lfloor", r"\lceil"), 0, start
    )
    return is_raised or is_printed or "CHOOSE" in kinds


def _mark_condition(stream: Stream, opening: int) -> None:
    for at in stream.onwards(opening + 1):
        token = stream[at]
        if token.type == "QUANTIFIER":
            return
        if token.type == "_COLON" or is_infix_bar(token) or token.text in ("∣", r"\mid"):
            if token.type == "TURNSTILE":
                raise token.error(f"{token.quoted} cannot stand in a set", token.write(": -"))
            token.type, token.value = "SUCH_THAT", ":"
            return
