"""Boolean algebra, as `over Bool` asks for: `+` is or, a product is and, and `'` is not."""

import re

from prover.syntax.tree import Node, Token
from prover.syntax.wider.stream import Stream, made
from prover.syntax.wider.vocabulary import Defined

_LETTER = re.compile(r"[^\W\d_](?:_?[0-9]+)?")
_LETTERS = re.compile(f"(?:{_LETTER.pattern})+")
_CONNECTIVES = {"+": "or", "*": "and", "×": "and", "complement": "not", "=": "iff", "<=": "implies"}
_OF_LOGIC = {"and", "or", "xor", "not", "implies", "iff", "===", "|-", "nand", "nor", "quantifier", "call", "constant"}


def with_letters(tokens: list[Token], defined: Defined) -> list[Token]:
    """Each letter is a name, with any digits after it, unless the whole word is defined."""
    result: list[Token] = []
    for token in tokens:
        if token.type != "NAME" or token.value in defined.named or not _LETTERS.fullmatch(token.text):
            result.append(token)
            continue
        for found in _LETTER.finditer(token.text):
            letter = Token("NAME", found[0], token.passage, token.start + found.start(), token.start + found.end())
            if letter.value in ("T", "F", "U") and letter.value not in defined.named:
                hint = f"the constants are `0` and `1`; for a variable, {letter.write_renamed(letter.value.lower())}"
                raise letter.error(f"{letter.quoted} is a constant to some, and a variable to others", hint)
            is_factor = result and result[-1].type in ("NAME", "CLOSE", "POSTFIX")
            result += [made("TIMES", "*", letter), letter] if is_factor else [letter]
    return result


def settle_precedence(tokens: list[Token]) -> None:
    """`~` and `xor` are operations of the algebra, and one `=` on its own stands between the whole sides."""
    for token in tokens:
        if token.type == "NOT" and token.text.lower() != "not":
            token.type = "SIGN"
        elif token.type == "OR" and token.value == "xor":
            token.type = "ADDITIVE"
    stream = Stream(tokens)
    relations = [stream[at] for at in stream.onwards(0) if stream[at].type == "RELATION"]
    if len(relations) == 1 and relations[0].value in ("=", "not ="):
        relations[0].type, relations[0].value = "EQUIVALENT", f"{relations[0].value}=="


def make_logical(root: Node) -> None:
    """Turn the arithmetic of the tree into connectives."""
    nodes = [root]
    for node in nodes:
        if node.kind == "^" and node.args[1].value == "c":
            node.kind, node.args = "complement", node.args[:1]
        elif node.kind == "+" and any(sign.value == "-" for sign in node.value):
            node.kind = "-"
        node.kind = "name" if node.kind.endswith("name") else _CONNECTIVES.get(node.kind, node.kind)
        is_atom = node.kind == "name" or (node.kind == "numeral" and node.value in (0, 1))
        if not is_atom and node.kind not in _OF_LOGIC:
            hint = "it has `+` for or, a product for and, `'` for not, `0` and `1`; for `1 + 1 = 0`, write `over GF(2)`"
            raise node.error(f"{node.quoted} has no meaning in Boolean algebra", hint)
        nodes += node.args
