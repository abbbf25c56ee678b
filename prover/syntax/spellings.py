"""Every way to write each symbol: ASCII, Unicode and LaTeX. Those of the operators are in `terms/symbols.py`."""

import re

from prover.terms.symbols import OPERATORS, Precedence, Symbol, token_of

# What is no operator of its own. token type: {meaning: spellings}
_SPELLINGS = {
    "TURNSTILE": {"|-": r"⊢ ⊨ ⊧ ∴ \vdash \models \vDash \therefore"},
    "EQUIVALENT": {"===": r"=== ≡ \equiv", "not ===": "≢"},
    "QUANTIFIER": {"nexists": r"∄ \nexists"},
    "RELATION": {
        "not =": r"!= ≠ \neq \ne",
        "not divides": r"∤ \nmid",
        "not in": r"notin ∉ \notin",
        "not subset": r"⊈ ⊄ \nsubseteq",
        "superset": r"superset ⊇ ⊃ \supseteq \supset",
        "psuperset": r"psuperset ⊋ \supsetneq \supsetneqq",
        "not superset": r"⊉ ⊅ \nsupseteq",
    },
    "CHOOSE": {"choose": r"\choose"},
    "TIMES": {"×": r"× ⨯ \times"},
    "POSTFIX": {"''": "″ ”"},
    "CONSTANT": {"true": r"true ⊤ \top", "false": r"false ⊥ \bot \perp"},
    "NAME": {"c": r"∁ \complement", "N": "ℕ", "Z": "ℤ", "Q": "ℚ", "R": "ℝ", "l": r"ℓ \ell", "U": "𝒰"},
    "DOTS": {"...": r"... … ⋯ ··· ⋅⋅⋅ \dots \ldots \cdots \dotsb \dotsm"},
    "RANGE": {"..": ".. ‥"},
    "UNARY_COMMAND": {"sqrt": r"√ \sqrt", "complement": r"\overline \bar"},
    "BINARY_COMMAND": {"frac": r"\frac \dfrac \tfrac", "binomial": r"\binom \dbinom \tbinom"},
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


def _token_type(symbol: Symbol) -> str:
    if symbol.level is Precedence.ATOM:
        return "FUNCTION" if symbol.is_function else "CONSTANT"
    return "ADDITIVE" if symbol.level is Precedence.SIGN else symbol.level.name  # the lexer tells which `-` is a sign


# spelling: (token type, meaning). The plain `|` ends up as a BAR, whose meaning the lexer settles.
SYMBOLS: dict[str, tuple[str, str]] = {
    spelling: (_token_type(symbol), token_of(op))
    for op, symbol in OPERATORS.items()
    for spelling in symbol.spellings.split()
}
SYMBOLS |= {
    spelling: (kind, meaning)
    for kind, meanings in _SPELLINGS.items()
    for meaning, spellings in meanings.items()
    for spelling in spellings.split()
}
SYMBOLS |= {"\\" + word: ("NAME", letter) for word, letter in zip(_GREEK_WORDS[::2], _GREEK_WORDS[1::2], strict=True)}

# These are functions only straight before a bracket, so `let sum = a xor b` works.
FUNCTIONS = frozenset({"nand", "nor", *(op.value.lower() for op, symbol in OPERATORS.items() if symbol.is_function)})
_OF_NUMBERS = "even odd prime rational irrational"
_OF_MAPS = "injective surjective bijective reflexive irreflexive symmetric antisymmetric asymmetric transitive"
ADJECTIVES = frozenset(f"{_OF_NUMBERS} {_OF_MAPS} finite equivalence partial_order total_order".split())
NUMBER_FUNCTIONS = frozenset(
    ["gcd", "lcm", "totient", "min", "max", "root", "exp", "ln", "log", "sin", "cos", "tan", "limit"]
)
WIDER_FUNCTIONS = ADJECTIVES | NUMBER_FUNCTIONS | {"divisors", "domain", "range", "identity", "first", "second"}
WIDER_FUNCTIONS |= {"converges"}
INFIX_RELATION = re.compile("[a-z]([A-Z])[a-z]")
NATURAL_LETTERS = frozenset("ijklmn")  # as numbers, these are natural unless the text says otherwise
CONNECTIVES = frozenset({"and", "or", "xor", "implies", "iff", "===", "nand", "nor", "xnor"})
COMMANDS = ("prove", "refute", "discover", "guess", "let", "axiom", "structure", "models", "independent")
_OTHER_WORDS = ("given", "value", "after", "draw", "point", "line", "from", "exactly", "pi")
_SPELLED_OUT = (spelling for spelling in SYMBOLS if spelling.isascii() and spelling.isalpha())
WORDS = tuple(sorted({*COMMANDS, *FUNCTIONS, *WIDER_FUNCTIONS, *_OTHER_WORDS, *_SPELLED_OUT}))

# The message and the hint for what the language has not.
NO_CALCULUS = ("there are no derivatives or integrals", "state the algebra that is left once they are worked out")
NO_COMPLEX_NUMBERS = ("there are no complex numbers", "state the real and the imaginary part apart, with real names")

SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵏᵐʲʳˣᶜ", "0123456789+-()nikmjrxc")
SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₘₙ", "0123456789+-ijkmn")
INVISIBLE = "\u200b\u200c\u200d\u200e\u200f\u2060\u2061\u2062\ufeff\u00ad"
