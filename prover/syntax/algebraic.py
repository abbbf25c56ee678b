"""Builds sums and products from their operands, and refuses those with two plausible readings."""

import re
from collections.abc import Sequence

from prover.syntax.tree import Node, Span, Token, two_groupings

_LETTERS_AS_OPERATORS = {"v": "or", "V": "or", "U": "union"}


def sum_of(items: Sequence[Node | Token]) -> Node:
    operands = [item for item in items if isinstance(item, Node)]
    operators = [item for item in items if isinstance(item, Token)]
    meanings = {operator.value for operator in operators}
    for position, operator in enumerate(operators):
        _check_big_operator(operands[position], operator, operands[position + 1], operands[0].until(operands[-1]))
    if meanings <= {"+", "-"}:
        return Node("+" if "+" in meanings else "-", operands, operands[0], operands[-1], operators)
    kinds = ["\\" if operator.value == "-" else operator.value for operator in operators]
    for position in range(1, len(operators)):
        if kinds[position] != kinds[0]:
            raise two_groupings(operators[position - 1], operators[position], operands, position)
    for modulus in operands[1:] if kinds[0] == "mod" else ():
        if modulus.kind in ("*", "/", "×", "cross") and not modulus.in_brackets:
            whole = operands[0].until(operands[-1])
            hint = whole.bracketed(modulus, operands[0].until(modulus.args[0]))
            raise modulus.error("it is not clear how far `mod` reaches", hint)
    return Node(kinds[0], operands, operands[0], operands[-1], operators)


def product_of(items: Sequence[Node | Token]) -> Node:
    first = items[0]
    is_rounded = any(isinstance(item, Token) and item.value in ("mod", "//") for item in items)  # `-a % m`
    if isinstance(first, Node) and _is_bare(first, "negative") and len(items) > 1 and not is_rounded:
        inner = _product([first.args[0], *items[1:]])
        return Node("negative", [inner], first, inner)
    return _product(items)


def _product(items: Sequence[Node | Token]) -> Node:
    factors: list[Node] = []
    operator: Token | None = None
    divisor: Node | None = None
    previous: Node | None = None

    def so_far() -> Node:
        return factors[0] if len(factors) == 1 else Node("*", factors, factors[0], factors[-1])

    for position, item in enumerate(items):
        if isinstance(item, Token):
            operator = item
            continue
        if previous and operator is None:
            _check_implied_product(previous, item, divisor is previous, items[position + 1 : position + 2])
        if operator is None or operator.value == "*":
            factors.append(item)
        else:
            whole = Node(operator.value.replace("//", "/"), [so_far(), item], factors[0], item, operator)
            factors = [Node("floor", [whole], whole, whole) if operator.value == "//" else whole]
            divisor = item if operator.value in ("/", "//", "mod") else None
        previous, operator = item, None
    return so_far()


def _check_implied_product(left: Node, right: Node, after_division: bool, following: Sequence[Node | Token]) -> None:
    both, touching = left.until(right), left.end == right.start
    if "dots" in (left.kind, right.kind):
        return
    if right.kind == "name" and right.text in _LETTERS_AS_OPERATORS and following and isinstance(following[0], Node):
        between_operands = rf"(?<=[\w)'’]) +{right.text} +(?=[(~¬]|[^\W\d_]\d*\b)|(?<=\)){right.text}(?=\()"
        hint = right.write_throughout(between_operands, _LETTERS_AS_OPERATORS[right.text])
        raise right.error(f"{right.quoted} is a name, not an operator", hint)
    if after_division:
        hint = both.write(f"({both.text})", f"{left.text}*{right.text}")
        raise both.error("it is not clear whether the second factor is in the denominator", hint)
    if left.kind == "^" and not left.in_brackets and touching and right.text[0].isalpha():
        exponent = left.args[1]
        if exponent.text[-1].isdigit() and exponent.text.isascii():
            tail = exponent.until(right)
            hint = tail.write(f"({tail.text})", f"{exponent.text}*{right.text}")
            raise tail.error("it is not clear how far the exponent reaches", hint)
    if _is_bare(right, "numeral") and not left.in_brackets and left.kind in ("numeral", "name"):
        hint = both.write(f"{left.text}*{right.text}", left.text + right.text)
        raise both.error("an operator is missing between these two", hint)
    if _is_bare(left, "numeral") and _is_bare(right, "/") and all(arg.kind == "numeral" for arg in right.args):
        hint = both.write(f"({left.text} + {right.text})", f"{left.text}*{right.text}")
        raise both.error("this is a mixed number or a product", hint)
    while _is_bare(left, "negative"):
        left = left.args[0]
    if _is_bare(left, "name") and re.match(r"\(|\\left\s*\(", right.text[:12]):
        left.kind = "applied to a name" if right.kind == "name" and touching else "applied name"


def _check_big_operator(left: Node, operator: Token, right: Node, whole: Span) -> None:
    r"""`\sum_{i=1}^n i + 1` may or may not add 1 to each term."""
    big = left
    while big.kind in ("*", "/", "negative") and not big.in_brackets:
        big = big.args[-1]
    if _is_bare(big, "big") and not any(_is_bare(part, "big") for part in (right, *right.args[-1:])):
        hint = whole.bracketed(big, big.args[-1].until(whole))
        raise operator.error("it is not clear whether this is inside the big operator", hint)


def _is_bare(node: Node, kind: str) -> bool:
    return node.kind == kind and not node.in_brackets
