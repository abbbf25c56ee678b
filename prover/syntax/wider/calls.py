"""Finds what is applied: the new words, and functions and relations that have no name of their own."""

from prover.syntax.spellings import FUNCTIONS, INFIX_RELATION, WIDER_FUNCTIONS
from prover.syntax.tree import ENDS_CLAUSE, Node, Token
from prover.syntax.wider import printed
from prover.syntax.wider.stream import AROUND_A_CLAUSE, Stream, bracketed, made
from prover.syntax.wider.vocabulary import SET_OPERATORS, Defined

_IN_ANY_CASE = ("gcd", "lcm", "min", "max")  # `Even(x)` is any predicate, but `Max(a, b)` is what SymPy prints


def mark_calls(tokens: list[Token], defined: Defined, is_definition: bool, has_words: bool) -> None:
    """A system of axioms gives words such as `min` its own meaning, so it has none of ours."""
    stream = Stream(tokens)
    own = tokens[0].value if is_definition and stream[1].type == "OPEN" else None
    for at, token in enumerate(tokens):
        if token.type != "NAME" or stream[at + 1].type != "OPEN" or stream[at + 1].value not in ("(", "set"):
            continue
        name = token.value.lower() if token.value.lower() in _IN_ANY_CASE else token.value
        if token.value == own or token.value in defined.functions:
            token.type = "FUNCTION"
        elif token.value in defined.named or not has_words or stream[at - 1].type == "QUANTIFIER":
            continue
        elif name in WIDER_FUNCTIONS or name in FUNCTIONS:
            token.type, token.value = "FUNCTION", name
        elif name in printed.RENAMED:
            token.type, token.value = "FUNCTION", printed.RENAMED[name]
        elif name == "C" or name in printed.OF_TWO:
            if sum(stream[inside].type == "_COMMA" for inside in stream.onwards(at + 2)) == 1:
                token.type, token.value = "FUNCTION", "binomial" if name == "C" else name


def with_infix_relations(tokens: list[Token], defined: Defined) -> list[Token]:
    """`x S y` and `xSy` are `S(x, y)`."""
    stream, rewritten = Stream(tokens), [[token] for token in tokens]
    for at, token in enumerate(tokens):
        if token.type != "NAME":
            continue
        if INFIX_RELATION.fullmatch(token.text) and token.value not in defined.named:
            starts = enumerate(token.text, token.start)
            parts, places = [Token("NAME", letter, token.passage, start, start + 1) for start, letter in starts], [at]
        else:
            parts, places = [stream[at - 1], token, stream[at + 1]], [at - 1, at, at + 1]
        left, relation, right = parts
        is_a_clause = all(near.type in AROUND_A_CLAUSE for near in (stream[places[0] - 1], stream[places[-1] + 1]))
        if relation.value in defined.functions and is_a_clause and {left.type, right.type} <= {"NAME", "NUMERAL"}:
            whole = left.until(right)
            for place in places:
                rewritten[place] = []
            arguments = bracketed([left, made("_COMMA", ",", relation), right])
            rewritten[at] = [made("FUNCTION", relation.value, whole), *arguments]
    return [token for each in rewritten for token in each]


def mark_printed_calls(tokens: list[Token], defined: Defined) -> None:
    for token in tokens:
        is_own = token.value in defined.functions
        if token.type == "FUNCTION" and token.value in printed.CALLS and token.text[0].isupper() and not is_own:
            token.type = "PRINTED"


def with_applications(tokens: list[Token], defined: Defined) -> list[Token]:
    """`^-1` after a function or a relation is its inverse, and a bracket after one holds its arguments."""
    stream, result, at = Stream(tokens), [], 0
    maps: set[int] = set()  # the places at which a function or a relation ends
    while at < len(tokens):
        token, last = tokens[at], at
        if token.type == "CARET" and at - 1 in maps and (last := _end_of_minus_one(stream, at + 1) or at) > at:
            token = made("POSTFIX", "inverse", token.until(tokens[last]))
            maps.add(last)
        elif token.type == "OPEN" and token.value == "(" and at - 1 in maps:
            result.append(made("_APPLIED", None, token))
        elif (token.type == "NAME" and _names_a_map(token.value, defined)) or (
            token.type == "CLOSE" and _holds_a_map(stream, stream.partner[at], maps)
        ):
            maps.add(at)
        result.append(token)
        at = last + 1
    return result


def _end_of_minus_one(stream: Stream, at: int) -> int | None:
    is_bracketed = stream[at].type == "OPEN" and stream.partner[at] == at + 3
    sign, one = stream[at + is_bracketed], stream[at + is_bracketed + 1]
    if (sign.type, sign.value, one.type, one.value) != ("SIGN", "-", "NUMERAL", 1):
        return None
    return at + 3 if is_bracketed else at + 1


def _names_a_map(name: str, defined: Defined) -> bool:
    """A name that is defined as a set is taken for a relation wherever it is applied or inverted."""
    body: Node | None = defined.named[name].body if name in defined.named else None
    if name in defined.functions or body is None:
        return name in defined.functions
    is_another_name = body.kind == "name" and body.value in defined.functions
    return is_another_name or body.kind in (*SET_OPERATORS, "listed", "builder", "image") or body.value == "identity"


def _holds_a_map(stream: Stream, opening: int, maps: set[int]) -> bool:
    if stream[opening - 1].type in ("FUNCTION", "FAMILY") or opening - 1 in maps:
        return stream[opening - 1].type == "FUNCTION" and stream[opening - 1].text == "identity"
    if stream[opening].value != "(":
        return bool(stream[opening].value == "set")
    inside = list(stream.onwards(opening + 1))
    if any(stream[at].type in ENDS_CLAUSE for at in inside):
        return False
    return any(stream[at].value in SET_OPERATORS for at in inside) or stream.partner[opening] - 1 in maps
