"""The words and symbols that only the wider notation has."""

from collections.abc import Collection, Mapping
from typing import Protocol

from prover.syntax.tree import Node


class Named(Protocol):
    @property
    def head(self) -> Node | None: ...

    @property
    def body(self) -> Node | None: ...


class Defined(Protocol):
    """What the script has defined or declared so far."""

    @property
    def functions(self) -> Collection[str]: ...

    @property
    def values(self) -> Collection[str]: ...

    @property
    def named(self) -> Mapping[str, Named]: ...


# spelling: (token type, meaning)
WIDER_SYMBOLS = {
    spelling: meaning
    for meaning, spellings in {
        ("ADDITIVE", "compose"): r"compose ∘ ◦ ○ \circ",
        ("TIMES", "mod"): r"% \%",
        ("TIMES", "//"): "//",
        ("IFF", "nand"): r"nand ↑ ⊼ \uparrow \barwedge",
        ("IFF", "nor"): r"nor ↓ ⊽ \downarrow",
        ("IFF", "xnor"): r"xnor ⊙ \odot",
        ("CONSTANT", "oo"): r"oo ∞ \infty",
        ("NAME", "gcd"): r"\gcd",
        ("NAME", "min"): r"\min",
        ("NAME", "max"): r"\max",
        ("NAME", "ε"): r"\varepsilon ϵ",
        ("IGNORED", ""): r"\middle",
    }.items()
    for spelling in spellings.split()
}
