"""Builds the nodes of English sentences, and refuses those whose words can be grouped in two ways."""

from collections.abc import Sequence
from typing import Any

from prover.syntax import logical
from prover.syntax.definitions import bound_names
from prover.syntax.tree import Node, Token, names_below, nodes_below
from prover.syntax.wider.phrases import SIGNS
from prover.terms.nodes import DOMAINS


def described(subject: Node, phrase: Token) -> Node:
    """`n is not an even integer`"""
    parts = [_property(subject, word, phrase) for word in phrase.value.words]
    whole = parts[0] if len(parts) == 1 else Node("and", parts, subject, phrase)
    return _denied(whole) if phrase.value.is_denied else whole


def _property(subject: Node, word: str, phrase: Token) -> Node:
    if word in DOMAINS:
        return Node("in", [subject, Node("name", (), phrase, phrase, word)], subject, phrase, phrase)
    if word not in SIGNS:
        return Node("call", [subject], subject, phrase, word)
    zero = Node("numeral", (), phrase, phrase, 0)
    comparison = Node(SIGNS[word].removeprefix("not "), [subject, zero], subject, phrase, phrase)
    return _denied(comparison) if word == "nonzero" else comparison


def turned(multiple: Node, phrase: Token, divisor: Node) -> Node:
    """`n is a multiple of 3`"""
    node = Node("divides", [divisor, multiple], multiple, divisor, phrase)
    return _denied(node) if phrase.value.startswith("not ") else node


def _denied(node: Node) -> Node:
    return Node("not", [node], node, node)


def supposed(word: Token, premise: Node, conclusion: Node) -> Node:
    """`if p then q`"""
    whole = Node("implies", [premise, conclusion], word, conclusion, word)
    if conclusion.kind in ("iff", "and", "or", "xor") and not conclusion.in_brackets:
        *first, last = conclusion.args
        if conclusion.kind == "iff" or (_is_supposition(last) and not last.in_brackets):
            hint = whole.bracketed(conclusion, word.until(first[-1]))
            raise whole.error("it is not clear how far `then` reaches", hint)
    _check_witnesses_stay_inside(premise, conclusion)
    return whole


def _check_witnesses_stay_inside(premise: Node, conclusion: Node) -> None:
    """Books go on to use the `k` of `if n = 2k for some k`, which would be another `k` there."""
    used = names_below(conclusion) - bound_names(conclusion)
    for node in nodes_below(premise):
        if node.kind == "quantifier" and node.value[0].word == "exists" and (name := node.value[1]).value in used:
            hint = f"to use it in the conclusion, leave out its quantifier, as in `if {name.value} in Z and ... then`"
            raise name.error(f"this {name.quoted} exists only inside the hypothesis", f"{hint}; or rename it")


def _is_supposition(node: Node) -> bool:
    return node.kind == "implies" and node.value is not None


def quantified(parts: Sequence[Any]) -> Node:
    """A quantifier in words. One in symbols reaches as far as it can, but readers of a sentence may end it sooner."""
    whole, body = logical.quantified(parts), parts[-1]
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
