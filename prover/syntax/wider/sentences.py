"""Builds the nodes of English sentences, and refuses those whose words can be grouped in two ways."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from prover.syntax import logical
from prover.syntax.definitions import bound_names
from prover.syntax.tree import Node, Token, names_below, nodes_below
from prover.syntax.wider.phrases import SIGNS
from prover.syntax.wider.stream import made
from prover.terms.nodes import DOMAINS
from prover.terms.walk import fresh_name

_CONDITION_FIRST = "put its condition first, as in `if p then q`"


def described(subject: Node, phrase: Token, *sets: Node) -> Node:
    """`n is not an even integer`, or `S is reflexive on A`"""
    said = phrase.until(sets[-1]) if sets else phrase
    parts = [_property(subject, word, phrase) for word in phrase.value.words]
    for part in parts if sets else ():
        if part.kind != "call":
            raise said.error(f"{phrase.quoted} takes no set", "write it as in `S is reflexive on A`")
        part.args, part.end = [subject, *sets], said.end
    whole = parts[0] if len(parts) == 1 else Node(phrase.value.joint, parts, subject, said)
    return _denied(whole) if phrase.value.is_denied else whole


def _property(subject: Node, word: str, phrase: Token) -> Node:
    def node(kind: str, *args: Node, value: object = phrase) -> Node:
        return Node(kind, args, subject if args else phrase, phrase, value)

    word = SIGNS.get(word, word)
    if word.startswith("not "):
        return _denied(_property(subject, word.removeprefix("not "), phrase))
    if word in DOMAINS:
        return node("in", subject, node("name", value=word))
    if word in ("zero", "=", "<", "<=", ">", ">="):
        return node(word.replace("zero", "="), subject, node("numeral", value=0))
    if word == "empty":
        return node("=", subject, node("constant", value="empty"))
    if word == "composite":
        return node("and", node(">", subject, node("numeral", value=1)), _denied(node("call", subject, value="prime")))
    if word == "square":
        root = made("NAME", fresh_name("k", names_below(subject)), phrase)
        square = node("^", node("name", value=root.value), node("numeral", value=2))
        is_whole = node("in", node("name", value=root.value), node("name", value="Z"))
        exists = logical.Quantifier("exists", None, None)
        return node("quantifier", node("=", subject, square), is_whole, value=(exists, root))
    return node("call", subject, value=word)


def turned(subject: Node, phrase: Token, other: Node) -> Node:
    """`n is a multiple of 3`, or `n is coprime to 3`"""
    match phrase.value.removeprefix("not "):
        case "divides":
            node = Node("divides", [other, subject], subject, other, phrase)
        case "coprime":
            divisor = Node("call", [subject, other], subject, other, "gcd")
            node = Node("=", [divisor, Node("numeral", (), phrase, phrase, 1)], subject, other, phrase)
        case word:
            node = Node("call", [subject, other], subject, other, word)
    return _denied(node) if phrase.value.startswith("not ") else node


def _denied(node: Node) -> Node:
    return Node("not", [node], node, node)


def supposed(word: Token, premise: Node, conclusion: Node) -> Node:
    """`if p then q`"""
    whole = Node("implies", [premise, conclusion], word, conclusion, word)
    if conclusion.kind in ("iff", "and", "or", "xor") and not conclusion.in_brackets and word.value != "suppose":
        *first, last = conclusion.args
        if conclusion.kind == "iff" or (_is_supposition(last) and not last.in_brackets):
            hint = whole.bracketed(conclusion, word.until(first[-1]))
            raise whole.error("it is not clear how far `then` reaches", hint)
    _check_witnesses_stay_inside(premise, conclusion)
    return whole


def provided(claim: Node, word: Token, condition: Node) -> Node:
    """`q whenever p`"""
    is_joined = claim.kind in ("and", "xor") and not claim.in_brackets
    has_clauses = is_joined and any(a.end <= b.start for a, b in pairwise(claim.args))  # unlike `0 < x < 1`
    if has_clauses or any(part.kind in ("implies", "iff") and not part.in_brackets for part in (claim, condition)):
        raise word.error(f"it is not clear how far {word.quoted} reaches", _CONDITION_FIRST)
    _check_witnesses_stay_inside(condition, claim)
    return Node("implies", [condition, claim], claim, condition, word)


def _check_witnesses_stay_inside(premise: Node, conclusion: Node) -> None:
    """Books go on to use the `k` of `if n = 2k for some k`, which would be another `k` there."""
    heads = (node.value for node in nodes_below(premise) if node.kind == "quantifier")
    witnesses = [name for quantifier, name in heads if quantifier.word == "exists"]
    used = names_below(conclusion) - bound_names(conclusion) if witnesses else set()
    for name in witnesses:
        if name.value in used and name.text == name.value:  # the root of a square has no name in the text
            hint = f"to use it in the conclusion, leave out its quantifier, as in `if {name.value} in Z and ... then`"
            raise name.error(f"this {name.quoted} exists only inside the hypothesis", f"{hint}; or rename it")


def _is_supposition(node: Node) -> bool:
    return node.kind == "implies" and node.value is not None


def quantified(parts: Sequence[Any]) -> Node:
    """A quantifier in words. One in symbols reaches as far as it can, but readers of a sentence may end it sooner."""
    whole, body = logical.quantified(parts), parts[-1]
    is_provided = _is_supposition(body) and body.value.type == "PROVIDED" and not body.in_brackets
    if is_provided and parts[0].quantifier.word != "forall":
        raise body.value.error(f"it is not clear whether {parts[0].token.quoted} covers this", _CONDITION_FIRST)
    if body.kind in ("implies", "iff") and not body.in_brackets and not _is_supposition(body):
        names, (left, right) = {name.value for name in parts[0].names}, body.args
        is_bound_anew = right.kind == "quantifier" and right.value[1].value in names
        if is_bound_anew or names.isdisjoint(names_below(right)):
            hint = whole.bracketed(whole.until(left), body)
            raise whole.error(f"it is not clear how far {parts[0].token.quoted} reaches", hint)
    return whole


def qualified(parts: Sequence[Any]) -> Node:
    """`for all x in A with p, q`"""
    *head, condition, body = parts
    kind = "implies" if head[0].quantifier.word == "forall" else "and"
    return logical.quantified([*head, Node(kind, [condition, body], condition, body)])
