"""The signs of a chain: how loosely each binds, and where a line has its own."""

import re

from prover.base.budget import Budget
from prover.base.errors import InputError
from prover.syntax import wider
from prover.syntax.passage import Passage
from prover.syntax.spellings import SYMBOLS
from prover.syntax.tokens import outside_brackets
from prover.syntax.wider.vocabulary import Defined

_LOOSENESS = {"RELATION": 0, "IMPLIES": 1, "IFF": 2, "EQUIVALENT": 3}
_CONNECTING = ("AND", "OR", "NOT", "QUANTIFIER", "IF")
_MODULUS = re.compile(r"\(\s*mod\b|\\[pb]?mod\b")


def looseness(sign: str, rest: str) -> int:
    """0 for the signs between numbers or sets."""
    return 0 if _MODULUS.search(rest) and sign in ("===", "≡", "\\equiv") else _LOOSENESS[_kind(sign)]


def _kind(sign: str) -> str:
    return SYMBOLS.get(sign, ("RELATION", ""))[0]


def right_side(text: str, least: int, defined: Defined, budget: Budget, over_bool: bool) -> str | None:
    """What follows the loosest sign of a line, if that is at least so loose."""
    try:
        tokens = outside_brackets(wider.tokenize(Passage(text, 0, len(text)), defined, budget, over_bool=over_bool))
    except InputError:
        return None
    colon = next((at for at, token in enumerate(tokens) if token.type in ("_COLON", "_FOR", "FOR_ALL")), len(tokens))
    end = tokens[colon].start if tokens[colon:] and tokens[colon].type != "_COLON" else len(text)
    signs = [token for token in tokens[:colon] if token.type in _LOOSENESS]
    loosest = max((_LOOSENESS[sign.type] for sign in signs), default=-1)
    if loosest < least or (loosest == 0 and any(token.type in _CONNECTING for token in tokens[:colon])):
        return None
    alike = [sign for sign in signs if _LOOSENESS[sign.type] == loosest]
    last = alike[0] if alike[0].type == "IMPLIES" else alike[-1]  # arrows group to the right
    return without_modulus(text[last.end : end]).strip()


def without_modulus(side: str) -> str:
    found = re.search(r"\(\s*mod\b|\\pmod\b", side)
    return side[: found.start()] if found else side
