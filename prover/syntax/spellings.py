"""Every way to write each symbol: ASCII, Unicode and LaTeX."""

# token type: {meaning: spellings}
_SPELLINGS = {
    "INFIX": {
        "and": r"& && and ∧ /\ \land \wedge \&",
        "or": r"|| or ∨ \/ \lor \vee",
        "xor": r"xor ⊕ ⊻ \oplus \veebar",
        "implies": r"-> --> => ==> implies → ⇒ ⟶ ⟹ \to \rightarrow \Rightarrow \implies \longrightarrow"
        r" \Longrightarrow",
        "iff": r"<-> <--> <=> <==> iff ↔ ⇔ ⟷ ⟺ \iff \leftrightarrow \Leftrightarrow \longleftrightarrow"
        r" \Longleftrightarrow",
        "===": r"=== ≡ \equiv",
        "not ===": "≢",
        "=": "= == ＝",
        "not =": r"!= ≠ \neq \ne",
        "<": r"< \lt",
        "<=": r"<= ≤ ⩽ ≦ \le \leq \leqslant",
        ">": r"> \gt",
        ">=": r">= ≥ ⩾ ≧ \ge \geq \geqslant",
        "divides": r"divides ∣ \mid",
        "not divides": r"∤ \nmid",
        "subset": r"subset subseteq ⊆ ⊂ \subseteq \subset",
        "superset": r"superset ⊇ ⊃ \supseteq \supset",
        "psubset": r"psubset ⊊ \subsetneq \subsetneqq",
        "psuperset": r"psuperset ⊋ \supsetneq \supsetneqq",
        "not subset": r"⊈ ⊄ \nsubseteq",
        "not superset": r"⊉ ⊅ \nsupseteq",
        "in": r"in ∈ ∊ \in",
        "not in": r"notin ∉ \notin",
        "on": "on",
        "choose": r"\choose",
    },
    "NOT": {"not": r"~ not ¬ ∼ ˜ \neg \lnot \sim \not"},
    "TURNSTILE": {"|-": r"⊢ ⊨ ⊧ ∴ \vdash \models \vDash \therefore"},
    "QUANTIFIER": {"forall": r"forall ∀ \forall", "exists": r"exists ∃ \exists", "nexists": r"∄ \nexists"},
    "ADDITIVE": {
        "+": "+",
        "-": "- − – — ‐ ‑ ‒",
        "mod": r"mod \bmod \mod",
        "union": r"union cup ∪ \cup",
        "intersect": r"intersect cap ∩ \cap",
        "\\": r"\ ∖ ⧵ \setminus \smallsetminus \backslash",
        "symdiff": r"symdiff △ Δ ∆ ▵ ⊖ \triangle \Delta \bigtriangleup \vartriangle \ominus",
    },
    "TIMES": {"*": r"* · ⋅ ∙ ∗ • \cdot \ast", "/": r"/ ÷ ∕ ⁄ \div", "×": r"× ⨯ \times", "cross": "cross"},
    "CARET": {"^": "^ ** ˆ"},
    "POSTFIX": {"!": "!", "'": "' ’ ‘ ′ ´ ʼ", "''": "″ ”"},
    "CONSTANT": {
        "true": r"true ⊤ \top",
        "false": r"false ⊥ \bot \perp",
        "empty": r"empty ∅ Ø ⌀ \emptyset \varnothing",
        "universe": "universe",
    },
    "NAME": {"c": r"∁ \complement", "N": "ℕ", "Z": "ℤ", "Q": "ℚ", "R": "ℝ", "l": r"ℓ \ell", "U": "𝒰"},
    "DOTS": {"...": r"... … ⋯ ··· ⋅⋅⋅ \dots \ldots \cdots \dotsb \dotsm"},
    "RANGE": {"..": ".. ‥"},
    "FUNCTION": {"powerset": r"𝒫 ℘ \wp"},
    "UNARY_COMMAND": {"sqrt": r"√ \sqrt", "complement": r"\overline \bar"},
    "BINARY_COMMAND": {"frac": r"\frac \dfrac \tfrac", "binomial": r"\binom \dbinom \tbinom"},
    "BIG": {
        "sum": r"∑ Σ \sum",
        "prod": r"∏ Π \prod",
        "union": r"⋃ \bigcup",
        "intersection": r"⋂ \bigcap",
        "and": r"⋀ \bigwedge",
        "or": r"⋁ \bigvee",
        "xor": r"⨁ \bigoplus",
    },
    "OPEN": {"(": "( （", "[": "[", "{": "{", "⌊": r"⌊ \lfloor", "⌈": r"⌈ \lceil", "|": r"\lvert"},
    "CLOSE": {"(": ") ）", "[": "]", "{": "}", "⌊": r"⌋ \rfloor", "⌈": r"⌉ \rceil", "|": r"\rvert"},
    "BAR": {"|": r"| \vert ｜"},
    "_FOR": {"for": "for"},
    "_COMMA": {",": ", ，"},
    "_COLON": {":": r": \colon"},
    "_DEFINED_AS": {":=": r":= ≔ \coloneqq"},
    "LOWER": {"_": "_"},
    "IGNORED": {
        "": r"\left \right \big \Big \bigg \Bigg \bigl \bigr \Bigl \Bigr \biggl \biggr \quad \qquad \limits"
        r" \nolimits \displaystyle \textstyle",
    },
}
_GREEK = "alpha α beta β gamma γ delta δ epsilon ε theta θ lambda λ mu μ rho ρ sigma σ tau τ phi φ varphi φ chi χ psi ψ"
_GREEK_WORDS = _GREEK.split()

SYMBOLS: dict[str, tuple[str, str]] = {
    spelling: (kind, meaning)
    for kind, meanings in _SPELLINGS.items()
    for meaning, spellings in meanings.items()
    for spelling in spellings.split()
} | {"\\" + word: ("NAME", letter) for word, letter in zip(_GREEK_WORDS[::2], _GREEK_WORDS[1::2], strict=True)}

# These are functions only straight before a bracket, so `let sum = a xor b` works.
FUNCTIONS = frozenset(
    {"nand", "nor", "ite", "and", "or", "xor", "complement", "disjoint", "powerset", "card", "union", "intersection"}
    | {"sum", "prod", "binomial", "fib", "lucas", "harmonic", "floor", "ceil", "abs", "sqrt"}
    | {"distinct", "parallel", "collinear", "concurrent"}
)
NATURAL_LETTERS = frozenset("ijklmn")  # as numbers, these are natural unless the text says otherwise
CONNECTIVES = frozenset({"and", "or", "xor", "implies", "iff", "==="})
COMMANDS = ("prove", "refute", "discover", "guess", "let", "axiom", "structure", "models", "independent")
WORDS = tuple(
    sorted({*COMMANDS, *FUNCTIONS, "value", "after", "draw", "point", "line", "from", "exactly"}.union(
        spelling for spelling in SYMBOLS if spelling.isascii() and spelling.isalpha()
    ))
)  # fmt: skip

SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵏᵐʲʳˣᶜ", "0123456789+-()nikmjrxc")
SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₘₙ", "0123456789+-ijkmn")
INVISIBLE = "\u200b\u200c\u200d\u200e\u200f\u2060\u2061\u2062\ufeff\u00ad"
