"""The words and symbols that only the wider notation has."""

from collections.abc import Collection, Mapping
from typing import Protocol

from prover.syntax.definitions import Declared
from prover.syntax.spellings import NO_CALCULUS, NO_COMPLEX_NUMBERS
from prover.syntax.tree import Node


class Named(Protocol):
    @property
    def head(self) -> Node | None: ...

    @property
    def body(self) -> Node | None: ...

    @property
    def declared(self) -> Declared | None: ...


class Defined(Protocol):
    """What the script has defined or declared so far."""

    @property
    def functions(self) -> Collection[str]: ...

    @property
    def values(self) -> Collection[str]: ...

    @property
    def named(self) -> Mapping[str, Named]: ...


SET_OPERATORS = ("union", "intersect", "symdiff", "\\", "compose", "inverse", "cross")

# spelling: (token type, meaning)
WIDER_SYMBOLS = {
    spelling: meaning
    for meaning, spellings in {
        ("ADDITIVE", "compose"): r"compose ∘ ◦ ○ \circ",
        ("ADDITIVE", "mod"): "modulo",
        ("TIMES", "mod"): r"% \%",
        ("TIMES", "//"): "//",
        ("IFF", "nand"): r"nand ↑ ⊼ \uparrow \barwedge",
        ("IFF", "nor"): r"nor ↓ ⊽ \downarrow",
        ("IFF", "xnor"): r"xnor ⊙ \odot",
        ("CONSTANT", "oo"): r"oo ∞ \infty",
        ("CONSTANT", "pi"): r"π \pi",
        ("BIG", "limit"): r"\lim",
        **{("FUNCTION", name): f"\\{name}" for name in ("exp", "ln", "log", "sin", "cos", "tan")},
        ("FUNCTION", "root"): "∛ ∜",
        ("NAME", "gcd"): r"\gcd",
        ("NAME", "min"): r"\min",
        ("NAME", "max"): r"\max",
        ("NAME", "ε"): r"\varepsilon ϵ",
        ("IGNORED", ""): r"\middle",
    }.items()
    for spelling in spellings.split()
}

# spelling: (message, hint)
UNSUPPORTED_SYMBOLS = {
    **dict.fromkeys([r"∫", r"∬", r"∮", r"∂", r"∇", r"\int", r"\iint", r"\oint", r"\partial", r"\nabla"], NO_CALCULUS),
    **dict.fromkeys([r"ℂ", r"ℜ", r"ℑ", r"\Re", r"\Im"], NO_COMPLEX_NUMBERS),
    "°": ("angles are in radians", "write `30*pi/180` for 30 degrees"),
    r"\begin": ("LaTeX's environments cannot be read", "write cases as in `ite(x > 0, x, 0)`"),
    **dict.fromkeys(("↦", r"\mapsto"), ("a function needs a name", "define it first, as in `let f(x) = x + 1`")),
}
