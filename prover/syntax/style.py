"""Tells which spellings a user prefers, so that an answer can be written in them."""

from prover.base.budget import Budget
from prover.syntax.passage import passages
from prover.syntax.printer import Notation
from prover.syntax.tokens import tokenize

# meaning: the printer's symbol, then its Unicode, LaTeX and spoken forms
_SYMBOLS = {
    "not": ("~", "¬", r"\neg", "not"),
    "and": ("&", "∧", r"\land", "and"),
    "or": ("|", "∨", r"\lor", "or"),
    "xor": ("xor", "⊕", r"\oplus", "xor"),
    "implies": ("->", "→", r"\to", "implies"),
    "iff": ("<->", "↔", r"\leftrightarrow", "iff"),
    "true": ("true", "⊤", r"\top", "true"),
    "false": ("false", "⊥", r"\bot", "false"),
    "union": ("union", "∪", r"\cup", "union"),
    "intersect": ("intersect", "∩", r"\cap", "intersect"),
    "\\": ("\\", "\\", r"\setminus", "\\"),
    "symdiff": ("symdiff", "△", r"\triangle", "symdiff"),
    "empty": ("{}", "∅", r"\emptyset", "{}"),
    "subset": ("subset", "⊆", r"\subseteq", "subset"),
}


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
        if token.type in ("INFIX", "NOT", "ADDITIVE", "CONSTANT") and token.value in _SYMBOLS and " " not in token.text
    }
    styles = [
        any(not spelling.isascii() for spelling in used.values()),
        any(spelling.startswith("\\") and spelling[1:].isalpha() for spelling in used.values()),
        any(used.get(meaning, "").isalpha() for meaning in ("and", "or")),
    ]
    style = 1 + styles.index(True) if any(styles) else 0
    notation = {forms[0]: used.get(meaning, forms[style]) for meaning, forms in _SYMBOLS.items()}
    notation["~"] += " " * notation["~"][-1].isalpha()
    if any(token.value == "-" for token in tokens) and "\\" not in used:
        notation["\\"] = "-"
    if any(token.type == "CARET" for token in tokens):
        notation["'"] = "ᶜ" if "ᶜ" in text else "^c"
    return notation
