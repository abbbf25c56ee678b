"""Settles the connectives that need a look at their neighbours: `nand` and its kin, and the `and` of `are even`."""

from copy import copy

from prover.syntax.tree import Token
from prover.syntax.wider.stream import Stream, made

_BINARY = ("AND", "OR", "IMPLIES", "IFF")
_SEPARATING = ("_COMMA", "_COLON", "TURNSTILE", "EQUIVALENT", "IF", "_THEN", "_FOR", "FOR_ALL", "SUCH_THAT")


def settle_gates(tokens: list[Token]) -> None:
    """Books agree on no precedence for `nand`, `nor` and `xnor`."""
    stream = Stream(tokens)
    previous: dict[int, int] = {}  # in each bracket, the last binary connective
    for at, token in enumerate(tokens):
        if token.type in _SEPARATING:
            previous.pop(stream.enclosing[at], None)
        elif token.type in _BINARY:
            before = previous.get(stream.enclosing[at])
            if before is not None and {tokens[before].value, token.value} & {"nand", "nor", "xnor"}:
                message = f"{tokens[before].quoted} and {token.quoted} side by side can be grouped in two ways"
                raise token.error(message, "put brackets round one of them and its operands, as in `(p nand q) & r`")
            previous[stream.enclosing[at]] = at
    for token in tokens:
        if token.type == "IFF" and token.value == "xnor":
            token.value = "iff"


def with_each_subject(tokens: list[Token]) -> list[Token]:
    """`a and b are even` is `(a is even and b is even)`."""
    stream, joints = Stream(tokens), ("AND",) if any(t.type == "TURNSTILE" for t in tokens) else ("AND", "_COMMA")
    rewritten = [[token] for token in tokens]
    for at, phrase in enumerate(tokens):
        if phrase.type != "PROPERTY" or not phrase.value.is_plural:
            continue
        first = next(iter(stream.side_before(at)), at)
        count = 1
        while stream[first - 1].type in joints:
            joint = first - 1 - (stream[first - 2].type == "_COMMA")  # `a, b, and c`
            side = stream.side_before(joint)
            if not side or stream[side[0] - 1].type in ("RELATION", "REVERSED", "EQUIVALENT", "NOT"):
                break
            rewritten[joint:first] = [[copy(phrase), made("AND", "and", tokens[joint])], []][: first - joint]
            first, count = side[0], count + 1
        if count == 1:
            raise phrase.error(f"{phrase.quoted} needs two subjects or more", "write it as in `a and b are even`")
        rewritten[first].insert(0, made("OPEN", "(", tokens[first]))
        rewritten[at].append(made("CLOSE", "(", phrase))
    return [token for each in rewritten for token in each]
