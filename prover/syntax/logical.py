"""Builds connectives, chains of relations and quantifiers from their parts, and refuses those with two readings."""

from collections.abc import Container, Sequence
from typing import Any, NamedTuple

from prover.syntax.tree import Node, Token, names_below, two_groupings
from prover.terms.nodes import DOMAINS


class Quantifier(NamedTuple):
    word: str  # forall, exists or nexists
    count: tuple[str, int] | None  # type: ignore[assignment]
    sort: str | None  # point or line


class Head(NamedTuple):
    """`exists at least 3 point P` or `forall x, y`."""

    token: Token
    quantifier: Quantifier
    names: Sequence[Token]


class Reduced(NamedTuple):
    """`b (mod m)`, at the end of a chain of congruences."""

    operand: Node
    modulus: Node


def junction(parts: Sequence[Any]) -> Node:
    """Operands with operators of one level between them. Only `and`, `or` and `xor` repeat, and they do not mix."""
    operands, operators = parts[::2], parts[1::2]
    meaning = operators[0].value
    for position in range(1, len(operators)):
        if operators[position].value != meaning or meaning in ("iff", "choose"):
            raise two_groupings(operators[position - 1], operators[position], operands, position)
    return Node(meaning, operands, operands[0], operands[-1])


def chain(parts: Sequence[Any]) -> Node:
    """`a < b <= c` claims each link. A congruence takes the next modulus to its right."""
    operands = [part.operand if isinstance(part, Reduced) else part for part in parts[::2]]
    links, modulus = [], []
    for position in reversed(range(len(operands) - 1)):
        operator, right = parts[2 * position + 1 : 2 * position + 3]
        if isinstance(right, Reduced):
            modulus = [right.modulus]
        elif not operator.value.endswith("congruent"):
            modulus = []
        if operator.type == "RELATION":
            _check_reach(operands[position], operator)
        links.append(_relation(operator, *operands[position : position + 2], *modulus))
    return links[0] if len(links) == 1 else Node("and", links[::-1], operands[0], operands[-1])


def head(tokens: Sequence[Token]) -> Head:
    words = {token.type: token.value for token in tokens}
    count = None
    if "UNIQUE" in words:
        count = ("exactly", 1)
    elif "COUNT" in words:
        count = (words["HOW_MANY"], words["COUNT"])
    names = [token for token in tokens if token.type == "NAME"]
    return Head(tokens[0], Quantifier(words["QUANTIFIER"], count, words.get("SORT")), names)


def quantified(parts: Sequence[Any]) -> Node:
    """One node a name. Its arguments are the body, and then the restriction if there is one."""
    (token, quantifier, names), *restriction, last = parts
    body: Node = last
    if restriction:
        check_bounds_no_name(names, names_below(restriction[1]))
    for name in reversed(names):
        args = [body]
        if restriction:
            operator, bound = restriction
            args.append(_relation(operator, Node("name", (), name, name, name.value), bound))
        is_denied_earlier = quantifier.word == "nexists" and name is not names[0]
        own = quantifier._replace(word="exists") if is_denied_earlier else quantifier
        body = Node("quantifier", args, token, body, (own, name))
    return body


def check_bounds_no_name(names: Sequence[Token], in_the_bound: Container[str]) -> None:
    """`forall n, m > n` would demand `n > n`."""
    for name in names[:-1]:
        if name.value in in_the_bound and name.value not in DOMAINS:
            hint = f"give `{name.value}` a quantifier of its own, as in `forall n: forall m > n: ...`"
            raise name.error(f"{name.quoted} stands in its own bound", hint)


def bare(parts: Sequence[Head]) -> Node:
    (name,) = parts[0].names
    return quantified([*parts, Node("constant", (), name, name, "true")])


def _relation(operator: Token, *operands: Node) -> Node:
    left, right = operands[:2]
    node = Node(operator.value.removeprefix("not "), list(operands), left, right, operator)
    return Node("not", [node], left, right) if operator.value.startswith("not ") else node


def _check_reach(left: Node, operator: Token) -> None:
    """The quantifier of `∀x f(x) = g(x)` would end before the `=`."""
    body = left
    while body.kind in ("quantifier", "not") and not body.in_brackets:
        body = body.args[0]
    if body is not left and body.kind == "*" and not body.in_brackets:
        hint = "put a colon after the quantifier's names, as in `forall x: f(x) = x`"
        raise operator.error(f"the quantifier ends before this {operator.quoted}", hint)
