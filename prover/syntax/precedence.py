"""Groups a flat list of operands, connectives and relations, by the shunting-yard method."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from prover.syntax.tree import Node, Span, Token

_QUANTIFIER, _NOT, _RELATION = 2, 7, 8
_LEVELS = {"===": 1, "not ===": 1, "iff": 3, "implies": 4, "or": 5, "xor": 5, "and": 6, "choose": 9}
_CONGRUENCES = {"===": "congruent", "=": "congruent", "not ===": "not congruent", "not =": "not congruent"}


class Head(NamedTuple):
    """`forall x, y in A`: a quantifier without its body."""

    token: Token
    names: Sequence[Token]
    relation: Token | None = None
    bound: Node | None = None


class Modulus(NamedTuple):
    value: Node
    span: Span


def group(items: Sequence[Node | Token | Head | Modulus]) -> Node:
    moduli = _find_congruences(items)
    operands: list[Node] = []
    pending: list[tuple[int, Head | list[Token]]] = []  # a chain of operators of one level is one entry

    def reduce() -> None:
        level, operators = pending.pop()
        if isinstance(operators, Head):
            operands.append(quantified(operators, operands.pop()))
        elif level == _NOT:
            operands.append(Node("not", [operands[-1]], operators[0], operands.pop()))
        else:
            count = len(operators) + 1
            operands[-count:] = [_chain(operators, operands[-count:], moduli)]

    for item in items:
        if isinstance(item, Node):
            operands.append(item)
        elif isinstance(item, Head):
            pending.append((_QUANTIFIER, item))
        elif isinstance(item, Token) and item.type == "NOT":
            pending.append((_NOT, [item]))
        elif isinstance(item, Token):
            level = _LEVELS.get(item.value, _RELATION)
            while pending and pending[-1][0] > level:
                reduce()
            if pending and pending[-1][0] == level and isinstance(chain := pending[-1][1], list):
                chain.append(item)
            else:
                pending.append((level, [item]))
    while pending:
        reduce()
    return operands[0]


def quantified(head: Head, body: Node) -> Node:
    """One node a name. Its arguments are the body, and then the restriction if there is one."""
    for name in reversed(head.names):
        args = [body]
        if head.relation and head.bound:
            args.append(relation(head.relation, Node("name", (), name, name, name.value), head.bound))
        body = Node("quantifier", args, head.token, body, (head.token.value, name))
    return body


def relation(operator: Token, left: Node, right: Node, *modulus: Node) -> Node:
    node = Node(operator.value.removeprefix("not "), [left, right, *modulus], left, right, operator)
    return Node("not", [node], left, right) if operator.value.startswith("not ") else node


def _find_congruences(items: Sequence[Node | Token | Head | Modulus]) -> dict[Token, Node]:
    """`(mod m)` turns the chain of `≡` before it from a connective into a relation."""
    moduli: dict[Token, Node] = {}
    chain: list[Token] = []
    for item in items:
        if isinstance(item, Token) and item.value in _CONGRUENCES:
            chain.append(item)
        elif isinstance(item, Modulus):
            if not chain:
                raise item.span.error("`(mod ...)` belongs to a congruence", "write it as in `a ≡ b (mod m)`")
            for operator in chain:
                operator.value, moduli[operator] = _CONGRUENCES[operator.value], item.value
            chain = []
        elif not isinstance(item, Node):
            chain = []
    return moduli


def _chain(operators: list[Token], operands: list[Node], moduli: dict[Token, Node]) -> Node:
    meaning, first, last = operators[0].value, operands[0], operands[-1]
    if meaning == "implies":
        for operand in reversed(operands[:-1]):
            last = Node("implies", [operand, last], operand, last)
        return last
    if meaning in ("and", "or", "xor", "iff", "choose"):
        for position in range(1, len(operators)):
            if operators[position].value != meaning or meaning in ("iff", "choose"):
                raise two_groupings(operators[position - 1], operators[position], operands, position)
        return Node(meaning, operands, first, last)
    for operator, left in zip(operators, operands, strict=False):
        _check_reach(left, operator)
    links = [
        relation(operator, left, right, *([moduli[operator]] if operator in moduli else []))
        for operator, (left, right) in zip(operators, pairwise(operands), strict=True)
    ]
    return links[0] if len(links) == 1 else Node("and", links, first, last)


def _check_reach(left: Node, operator: Token) -> None:
    """The quantifier of `∀x f(x) = g(x)` would end before the `=`."""
    body = left
    while body.kind in ("quantifier", "not") and not body.in_brackets:
        body = body.args[0]
    if body is not left and body.kind == "*" and not body.in_brackets and operator.value not in ("===", "not ==="):
        hint = "put a colon after the quantifier's names, as in `forall x: f(x) = x`"
        raise operator.error(f"the quantifier ends before this {operator.quoted}", hint)


def two_groupings(before: Span, after: Span, operands: Sequence[Node], shared: int) -> Exception:
    """The error for two operators that both claim `operands[shared]`."""
    whole = operands[0].until(operands[-1])
    hint = whole.bracketed(operands[0].until(operands[shared]), operands[shared].until(operands[-1]))
    return after.error(f"{before.quoted} and {after.quoted} side by side can be grouped in two ways", hint)
