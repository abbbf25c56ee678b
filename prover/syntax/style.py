"""Tells which spellings a user prefers, so that an answer can be written in them."""

from collections.abc import Callable

from prover.base.budget import Budget
from prover.syntax.passage import passages
from prover.syntax.printer import Notation
from prover.syntax.spellings import SYMBOLS
from prover.syntax.tokens import tokenize
from prover.syntax.tree import INFIX
from prover.terms.symbols import OPERATORS, Op, token_of

_CONNECTIVES = (Op.NOT, Op.AND, Op.OR, Op.XOR, Op.IMPLIES, Op.IFF)
_OF_SETS = (Op.UNION, Op.INTERSECT, Op.DIFFERENCE, Op.SYMDIFF, Op.EMPTY, Op.SUBSET)
# meaning: the printer's symbol
_PLAIN = {token_of(op): OPERATORS[op].plain for op in (*_CONNECTIVES, *_OF_SETS)} | {"true": "true", "false": "false"}
_STYLED = INFIX | {"NOT", "ADDITIVE", "CONSTANT"}


def _is_unicode(spelling: str) -> bool:
    return not spelling.isascii()


def _is_latex(spelling: str) -> bool:
    return spelling.startswith("\\") and spelling[1:].isalpha()


def _first_spellings(fits: Callable[[str], bool]) -> dict[str, str]:
    return {
        meaning: spelling
        for spelling, (kind, meaning) in reversed(SYMBOLS.items())
        if kind in _STYLED and fits(spelling)
    }


_UNICODE = _first_spellings(_is_unicode) | {"\\": "\\"}  # `∖` is hard to tell from it, and to type
_LATEX = _first_spellings(_is_latex)
_SPOKEN = {op.value: op.value for op in _CONNECTIVES}


def notation_of(text: str, budget: Budget) -> Notation:
    """
    >>> notation = notation_of("p ∧ !q", Budget())
    >>> notation["&"], notation["~"], notation["|"]
    ('∧', '!', '∨')
    """
    tokens = [token for passage in passages(text) for token in tokenize(passage, (), (), budget)]
    used = {
        token.value: token.text
        for token in tokens
        if token.type in _STYLED and token.value in _PLAIN and " " not in token.text
    }
    if any(map(_is_unicode, used.values())):
        style = _UNICODE
    elif any(map(_is_latex, used.values())):
        style = _LATEX
    else:
        style = _SPOKEN if any(used.get(meaning, "").isalpha() for meaning in ("and", "or")) else _PLAIN
    notation = {plain: used.get(meaning) or style.get(meaning, plain) for meaning, plain in _PLAIN.items()}
    if notation["~"][-1].isalpha():
        notation["~"] += " "
    if any(token.value == "-" for token in tokens) and "\\" not in used:
        notation["\\"] = "-"
    if any(token.type == "CARET" for token in tokens):
        notation["'"] = "ᶜ" if "ᶜ" in text else "^c"
    return notation
