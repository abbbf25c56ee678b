"""Settles the connectives that need a look at their neighbours: `nand` and its kin, and those that English implies."""

from copy import copy
from itertools import takewhile

from prover.syntax.tree import Token
from prover.syntax.wider.stream import AROUND_A_CLAUSE, RELATING, Stream, made

_BINARY = ("AND", "OR", "IMPLIES", "IFF")
_SEPARATING = ("_COMMA", "_COLON", "TURNSTILE", "EQUIVALENT", "IF", "_THEN", "PROVIDED", "_FOR", "FOR_ALL", "SUCH_THAT")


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


def check_predicates_have_subjects(tokens: list[Token]) -> None:
    """The `a` of `a or b is even` would be a proposition, as would the last word of `n is even or odd`."""
    stream = Stream(tokens)
    for at, phrase in enumerate(tokens):
        if phrase.type not in ("PROPERTY", "REVERSED"):
            continue
        joint = stream.end_of_side(at)
        last = joint + 1 + (stream[joint + 1].type == "NOT")
        suspects = [(joint, last)] if phrase.type == "REVERSED" or stream[last].text[1:].isalpha() else []
        suspects += [(at - 2, at - 3)] if phrase.type == "REVERSED" or not phrase.value.is_plural else []
        for joint, name in suspects:
            if stream[joint].type in ("AND", "OR") and _stands_alone(stream, name):
                hint = "say it of each in full, as in `m is even or n is odd`; put brackets round a proposition"
                raise stream[name].error(f"{stream[name].quoted} stands alone, where it would be a proposition", hint)


def _stands_alone(stream: Stream, at: int) -> bool:
    near = (stream[at - 1].type, stream[at + 1].type)
    return stream[at].type == "NAME" and all(kind in AROUND_A_CLAUSE for kind in near)


def with_hypotheses_joined(tokens: list[Token]) -> list[Token]:
    """`if a, b in Z, a < b then` is `if a in Z and b in Z and a < b then`."""
    stream, rewritten = Stream(tokens), [[token] for token in tokens]
    for start in (at for at, token in enumerate(tokens) if token.type == "IF"):
        places = list(takewhile(lambda at: stream[at].type not in ("_THEN", "IF"), stream.onwards(start + 1)))
        if any(stream[at].type in ("OR", "IMPLIES", "IFF", "QUANTIFIER") for at in places):
            continue
        shared: list[Token] = []  # the relation that the next name has, and its other side
        for at in reversed(places):
            if stream[at].type != "_COMMA":
                continue
            name = at + 1 + (stream[at + 1].type == "AND")
            if stream[name].type == "NAME" and stream[name + 1].type == "RELATION":
                end = stream.end_of_side(name + 1)
                shared = [] if stream[end].type in RELATING else tokens[name + 1 : end]
            elif stream[name + 1].type != "_COMMA":
                shared = []
            is_listed = stream[at - 1].type == "NAME" and stream[at - 2].type in ("IF", "_COMMA", "AND")
            if shared and not is_listed and stream[at - 2].value == shared[0].value in ("<", "<="):
                continue  # `0 < a, b < 1` has two readings
            joint = [] if stream[at + 1].type == "AND" else [made("AND", "and", stream[at])]
            rewritten[at] = [*map(copy, shared if is_listed else []), *joint]
    return [token for each in rewritten for token in each]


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
        if count == 1 and phrase.text[:2].lower() == "be":  # `Let n be odd` has any number of subjects
            continue
        if count == 1:
            raise phrase.error(f"{phrase.quoted} needs two subjects or more", "write it as in `a and b are even`")
        rewritten[first].insert(0, made("OPEN", "(", tokens[first]))
        rewritten[at].append(made("CLOSE", "(", phrase))
    return [token for each in rewritten for token in each]


def with_pairs_related(tokens: list[Token]) -> list[Token]:
    """`a and b are coprime` is `a is coprime to b`."""
    stream = Stream(tokens)
    for at, phrase in enumerate(tokens):
        if phrase.type == "MUTUAL":
            joint = next(iter(stream.side_before(at)), at) - 1
            first = stream.side_before(joint)
            if stream[joint].type != "AND" or not first or stream[first[0] - 1].type in (*RELATING, "EQUIVALENT"):
                raise phrase.error(f"{phrase.quoted} needs two subjects", f"write it as in `a and b {phrase.text}`")
            if stream[first[0] - 1].type in ("_COMMA", "AND") and _stands_alone(stream, first[0] - 2):
                raise phrase.error(f"{phrase.quoted} takes two subjects, and no more", "say it of each pair")
            tokens[joint].type, tokens[joint].value = "REVERSED", phrase.value
    return [token for token in tokens if token.type != "MUTUAL"]


def with_then(tokens: list[Token]) -> list[Token]:
    """The one comma of `if p, q` says `then`."""
    kinds = {token.type for token in tokens}
    if "IF" not in kinds or kinds & {"_THEN", "TURNSTILE"}:
        return tokens
    stream, start = Stream(tokens), [token.type for token in tokens].index("IF")
    places = list(takewhile(lambda at: stream[at].type not in ("_FOR", "FOR_ALL"), stream.onwards(start + 1)))
    commas = [at for at in places if stream[at].type == "_COMMA"]
    if len(commas) == 1 and stream[commas[0] + 1].type != "AND":
        if not any(_stands_alone(stream, commas[0] + step) for step in (-1, 1)):
            tokens[commas[0]].type = "_THEN"
    return tokens


def check_attributes_end(tokens: list[Token]) -> None:
    """The `with` of `x is a real with p or q` stands for `and`, but binds less tightly."""
    stream = Stream(tokens)
    for at, token in enumerate(tokens):
        if token.type == "AND" and token.text.lower().startswith(("with", "s", "for")):
            rest = takewhile(lambda place: stream[place].type not in _SEPARATING, stream.onwards(at + 1))
            if any(stream[place].type in ("OR", "IMPLIES", "IFF") for place in rest):
                raise token.error(f"it is not clear how far {token.quoted} reaches", "put brackets round its condition")
