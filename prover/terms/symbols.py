"""The built-in operators, and one table of their sorts, spellings, precedence and names in other tools."""

from enum import Enum, IntEnum, auto
from typing import NamedTuple

from prover.base.errors import GaveUp
from prover.terms.sorts import LINE, NUMBER, OUTCOME, POINT, PROPOSITION, SET, Sort, set_of


class Op(Enum):
    """The operators. A binder's first argument is its variable, whose scope is the last argument alone."""

    __hash__ = object.__hash__  # Enum hashes the name in Python, which shows in every profile

    VAR = "var"  # data: the name
    TRUTH = "truth"  # data: True or False
    NUMERAL = "numeral"  # data: an int, or a Fraction that is not whole

    # On a connective, data only records the spelling, and has no meaning: "===" on IFF; "|-" on IMPLIES and "," on the
    # AND of its premises; "nand" or "nor" on NOT; "gf2" on NOT, AND, XOR and IFF for x^c, *, + and =.
    NOT = "not"  # also `!=`, `notin` and the other negated relations
    AND = "and"  # AND, OR and XOR take two arguments or more
    OR = "or"
    XOR = "xor"
    IMPLIES = "implies"
    IFF = "iff"
    ITE = "ite"
    FORALL = "forall"  # (variable, body); `forall x in A: b` is (x, x in A -> b)
    EXISTS = "exists"
    COUNT = "count"  # (variable, body); data: ("exactly" | "at least" | "at most", how many)

    EQ = "eq"  # never between propositions
    LT = "lt"
    LE = "le"
    GT = "gt"
    GE = "ge"
    DIVIDES = "divides"
    CONGRUENT = "congruent"  # (a, b, modulus)

    EMPTY = "empty"
    UNIVERSE = "universe"
    COMPLEMENT = "complement"
    UNION = "union"  # UNION, INTERSECT and SYMDIFF take two arguments or more
    INTERSECT = "intersect"
    SYMDIFF = "symdiff"
    DIFFERENCE = "difference"
    CROSS = "cross"
    POWERSET = "powerset"
    PAIR = "pair"
    FIRST = "first"  # of a pair
    SECOND = "second"
    CARD = "card"
    SUBSET = "subset"  # on SUBSET and PSUBSET, data "reversed" records that the user wrote a superset
    PSUBSET = "psubset"
    DISJOINT = "disjoint"
    IN = "in"
    NUMBERS = "numbers"  # data: "N", "Z", "Q" or "R"
    FINITE = "finite"
    SET_OF = "set of"  # (variable, condition): all the values at which it holds; `{x in A: p}` is (x, x in A & p)
    LISTED = "listed"  # one member or more
    RANGE = "integers between"  # (low, high)
    LEAST = "least"  # of a set of numbers
    GREATEST = "greatest"

    APPLY = "apply"  # (map, argument); build it with `applied`
    LAMBDA = "lambda"  # (variable, value): a map
    CASES = "cases"  # `ite` at any sort but that of propositions
    PROVIDED = "provided"  # (term, condition): it has no value where the condition fails
    SPELLED = "spelled"  # (parts as written..., meaning); data: the abbreviation. Only `Statement.written` has these.

    AT = "at"  # a family's member, with the indices as arguments; data: the family's name
    # These seven are (variable, low, high, body). All but Xor may also be (variable, set, body).
    BIG_UNION = "Union"
    BIG_INTERSECT = "Intersection"
    BIG_AND = "And"
    BIG_OR = "Or"
    BIG_XOR = "Xor"
    SUM = "sum"
    PRODUCT = "prod"

    ADD = "add"  # ADD and MUL take two arguments or more; `a - b` is ADD(a, NEG(b))
    NEG = "neg"
    MUL = "mul"
    DIV = "div"
    POW = "pow"  # it says nothing of an exponent that is not whole, and the reader writes it only for whole ones
    REAL_POWER = "real_power"
    MOD = "mod"
    FACTORIAL = "factorial"
    BINOMIAL = "binomial"
    FIB = "fib"
    LUCAS = "lucas"
    HARMONIC = "harmonic"
    FLOOR = "floor"
    CEIL = "ceil"
    ABS = "abs"
    SQRT = "sqrt"
    ROOT = "root"  # (radicand, index)
    EXP = "exp"
    LN = "ln"
    LOG = "log"  # (number, base)
    SIN = "sin"
    COS = "cos"
    TAN = "tan"
    PI = "pi"
    LIMIT = "limit"  # (variable, term), along the naturals. An infinite sum is the limit of its partial sums.
    CONVERGES = "converges"  # its argument has a value
    TENDS = "tends"  # (variable, number, term). Only the core has it, to say when a limit has a value.
    CALL = "call"  # a recursively defined sequence at one index; data: its name
    WORD = "word"  # data: a `words.Word`
    HAS_VALUE = "has value"  # with the data and the arguments of a CALL or a WORD: its recursion ends with a value

    ON = "on"  # (point, line)
    DISTINCT = "distinct"  # DISTINCT, COLLINEAR and CONCURRENT take two arguments or more
    PARALLEL = "parallel"
    COLLINEAR = "collinear"
    CONCURRENT = "concurrent"

    VALUE = "value"  # data: the game and its moves, as text
    OUTCOME = "outcome"  # data: "X", "O" or "draw"


class Precedence(IntEnum):
    """How tightly an operator binds, loosest first. The names are those of the grammar's tokens."""

    TURNSTILE = auto()
    EQUIVALENT = auto()
    QUANTIFIER = auto()
    IFF = auto()
    IMPLIES = auto()
    OR = auto()
    AND = auto()
    NOT = auto()
    RELATION = auto()
    ADDITIVE = auto()
    SIGN = auto()
    BIG = auto()
    TIMES = auto()
    CARET = auto()
    POSTFIX = auto()
    ATOM = auto()


class Symbol(NamedTuple):
    """A row of the table. An empty field means that the operator has no such thing."""

    level: Precedence = Precedence.ATOM
    spellings: str = ""  # with spaces between them; the printer writes the first
    typeset: str = ""
    lean: str = ""
    smt: str = ""
    sorts: tuple[Sort, ...] = ()  # of the operands, then of the result; `nodes` has the rules for those that vary
    is_wide: bool = False  # its one operand stands for two or more
    is_function: bool = False  # it can be called by its name, as in `floor(x)` and `And(p, q)`
    token: str = ""  # its name in tokens and parse trees, where that is not the operator's own

    @property
    def plain(self) -> str:
        return self.spellings.partition(" ")[0]


_L, _P, _N = Precedence, PROPOSITION, NUMBER
_IMPLIES = r"-> --> => ==> implies → ⇒ ⟶ ⟹ \to \rightarrow \Rightarrow \implies \longrightarrow \Longrightarrow"
_IFF = r"<-> <--> <=> <==> iff ↔ ⇔ ⟷ ⟺ \leftrightarrow \Leftrightarrow \iff \longleftrightarrow \Longleftrightarrow"
_SYMDIFF = r"symdiff △ Δ ∆ ▵ ⊖ \triangle \Delta \bigtriangleup \vartriangle \ominus"

# operator: level, spellings, typeset, Lean, SMT-LIB, sorts
OPERATORS = {
    Op.VAR: Symbol(),
    Op.TRUTH: Symbol(),
    Op.NUMERAL: Symbol(),
    # Propositions
    Op.NOT: Symbol(_L.NOT, r"~ not ¬ ∼ ˜ \neg \lnot \sim \not", "¬", "¬", "not", (_P, _P)),
    Op.AND: Symbol(_L.AND, r"& && and ∧ /\ \land \wedge \&", "∧", "∧", "and", (_P, _P), is_wide=True, is_function=True),
    Op.OR: Symbol(_L.OR, r"| || or ∨ \/ \lor \vee", "∨", "∨", "or", (_P, _P), is_wide=True, is_function=True),
    Op.XOR: Symbol(_L.OR, r"xor ⊕ ⊻ \oplus \veebar", "⊕", "⊻", "xor", (_P, _P), is_wide=True, is_function=True),
    Op.IMPLIES: Symbol(_L.IMPLIES, _IMPLIES, "→", "→", "=>", (_P, _P, _P)),
    Op.IFF: Symbol(_L.IFF, _IFF, "↔", "↔", "=", (_P, _P, _P)),
    Op.ITE: Symbol(lean="IfThenElse", smt="ite", sorts=(_P, _P, _P, _P), is_function=True),
    Op.FORALL: Symbol(_L.QUANTIFIER, r"forall ∀ \forall", "∀", "∀"),
    Op.EXISTS: Symbol(_L.QUANTIFIER, r"exists ∃ \exists", "∃", "∃"),
    Op.COUNT: Symbol(_L.QUANTIFIER, typeset="∃"),
    # Comparisons
    Op.EQ: Symbol(_L.RELATION, "= == ＝", "=", "=", "=", token="="),
    Op.LT: Symbol(_L.RELATION, r"< \lt", "<", "<", "<", (_N, _N, _P), token="<"),
    Op.LE: Symbol(_L.RELATION, r"<= ≤ ⩽ ≦ \le \leq \leqslant", "≤", "≤", "<=", (_N, _N, _P), token="<="),
    Op.GT: Symbol(_L.RELATION, r"> \gt", ">", ">", ">", (_N, _N, _P), token=">"),
    Op.GE: Symbol(_L.RELATION, r">= ≥ ⩾ ≧ \ge \geq \geqslant", "≥", "≥", ">=", (_N, _N, _P), token=">="),
    Op.DIVIDES: Symbol(_L.RELATION, r"divides ∣ \mid", "∣", sorts=(_N, _N, _P)),
    Op.CONGRUENT: Symbol(_L.RELATION, typeset="≡", sorts=(_N, _N, _N, _P)),
    # Sets and maps
    Op.EMPTY: Symbol(_L.ATOM, r"{} empty ∅ Ø ⌀ \emptyset \varnothing", "∅", "∅"),
    Op.UNIVERSE: Symbol(_L.ATOM, "universe", lean="Set.univ", sorts=(SET,)),
    Op.COMPLEMENT: Symbol(_L.POSTFIX, "' ’ ‘ ′ ´ ʼ", "c", "ᶜ", sorts=(SET, SET), is_function=True, token="'"),
    Op.UNION: Symbol(_L.ADDITIVE, r"union cup ∪ \cup", "∪", "∪"),
    Op.INTERSECT: Symbol(_L.ADDITIVE, r"intersect cap ∩ \cap", "∩", "∩"),
    Op.SYMDIFF: Symbol(_L.ADDITIVE, _SYMDIFF, "△", "∆"),
    Op.DIFFERENCE: Symbol(_L.ADDITIVE, r"\ ∖ ⧵ \setminus \smallsetminus \backslash", "∖", "\\", token="\\"),
    Op.CROSS: Symbol(_L.TIMES, "cross", "×", "×ˢ"),
    Op.POWERSET: Symbol(_L.ATOM, r"𝒫 ℘ \wp", "𝒫", "𝒫", is_function=True),
    Op.PAIR: Symbol(),
    Op.FIRST: Symbol(),
    Op.SECOND: Symbol(),
    Op.CARD: Symbol(typeset="||", is_function=True),
    Op.SUBSET: Symbol(_L.RELATION, r"subset subseteq ⊆ ⊂ \subseteq \subset", "⊆", "⊆"),
    Op.PSUBSET: Symbol(_L.RELATION, r"psubset ⊊ \subsetneq \subsetneqq", "⊊", "⊊"),
    Op.DISJOINT: Symbol(lean="Disjoint", is_function=True),
    Op.IN: Symbol(_L.RELATION, r"in ∈ ∊ \in", "∈", "∈"),
    Op.NUMBERS: Symbol(),
    Op.FINITE: Symbol(),
    Op.SET_OF: Symbol(),
    Op.LISTED: Symbol(),
    Op.RANGE: Symbol(sorts=(_N, _N, set_of(_N))),
    Op.LEAST: Symbol(sorts=(set_of(_N), _N)),
    Op.GREATEST: Symbol(sorts=(set_of(_N), _N)),
    Op.CASES: Symbol(smt="ite"),
    Op.PROVIDED: Symbol(),
    Op.SPELLED: Symbol(),
    Op.APPLY: Symbol(),
    Op.LAMBDA: Symbol(_L.QUANTIFIER, typeset="↦"),
    # Families
    Op.AT: Symbol(),
    Op.BIG_UNION: Symbol(_L.BIG, r"⋃ \bigcup", "⋃", "⋃", is_function=True, token="union"),
    Op.BIG_INTERSECT: Symbol(_L.BIG, r"⋂ \bigcap", "⋂", "⋂", is_function=True, token="intersection"),
    Op.BIG_AND: Symbol(_L.BIG, r"⋀ \bigwedge", "⋀", "∀", is_function=True, token="and"),
    Op.BIG_OR: Symbol(_L.BIG, r"⋁ \bigvee", "⋁", "∃", is_function=True, token="or"),
    Op.BIG_XOR: Symbol(_L.BIG, r"⨁ \bigoplus", "⨁", is_function=True, token="xor"),
    Op.SUM: Symbol(_L.BIG, r"∑ Σ \sum", "∑", "∑", is_function=True),
    Op.PRODUCT: Symbol(_L.BIG, r"∏ Π \prod", "∏", "∏", is_function=True),
    # Numbers
    Op.ADD: Symbol(_L.ADDITIVE, "+", "+", "+", "+", (_N, _N), is_wide=True, token="+"),
    Op.NEG: Symbol(_L.SIGN, "- − – — ‐ ‑ ‒", "−", "-", "-", (_N, _N), token="-"),
    Op.MUL: Symbol(_L.TIMES, r"* · ⋅ ∙ ∗ • \cdot \ast", "⋅", "*", "*", (_N, _N), is_wide=True, token="*"),
    Op.DIV: Symbol(_L.TIMES, r"/ ÷ ∕ ⁄ \div", "/", smt="/", sorts=(_N, _N, _N), token="/"),
    Op.POW: Symbol(_L.CARET, "^ ** ˆ", lean="^", sorts=(_N, _N, _N), token="^"),
    Op.REAL_POWER: Symbol(_L.CARET, sorts=(_N, _N, _N)),
    Op.MOD: Symbol(_L.ADDITIVE, r"mod \bmod \mod", "mod", smt="mod", sorts=(_N, _N, _N)),
    Op.FACTORIAL: Symbol(_L.POSTFIX, "!", "!", sorts=(_N, _N), token="!"),
    Op.BINOMIAL: Symbol(sorts=(_N, _N, _N), is_function=True),
    Op.FIB: Symbol(sorts=(_N, _N), is_function=True),
    Op.LUCAS: Symbol(sorts=(_N, _N), is_function=True),
    Op.HARMONIC: Symbol(sorts=(_N, _N), is_function=True),
    Op.FLOOR: Symbol(typeset="⌊⌋", smt="to_int", sorts=(_N, _N), is_function=True),
    Op.CEIL: Symbol(typeset="⌈⌉", sorts=(_N, _N), is_function=True),
    Op.ABS: Symbol(typeset="||", smt="abs", sorts=(_N, _N), is_function=True),
    Op.SQRT: Symbol(sorts=(_N, _N), is_function=True),
    Op.ROOT: Symbol(sorts=(_N, _N, _N)),
    Op.EXP: Symbol(sorts=(_N, _N)),
    Op.LN: Symbol(sorts=(_N, _N)),
    Op.LOG: Symbol(sorts=(_N, _N, _N)),
    Op.SIN: Symbol(sorts=(_N, _N)),
    Op.COS: Symbol(sorts=(_N, _N)),
    Op.TAN: Symbol(sorts=(_N, _N)),
    Op.PI: Symbol(typeset="π", sorts=(_N,)),
    Op.LIMIT: Symbol(),
    Op.CONVERGES: Symbol(sorts=(_N, _P)),
    Op.TENDS: Symbol(),
    Op.CALL: Symbol(sorts=(_N, _N)),
    Op.WORD: Symbol(),
    Op.HAS_VALUE: Symbol(_L.RELATION),
    # Geometry and games
    Op.ON: Symbol(_L.RELATION, "on", "on", "on", sorts=(POINT, LINE, _P)),
    Op.DISTINCT: Symbol(smt="distinct", is_function=True),
    Op.PARALLEL: Symbol(typeset="∥", lean="parallel", sorts=(LINE, LINE, _P), is_function=True),
    Op.COLLINEAR: Symbol(sorts=(POINT, _P), is_wide=True, is_function=True),
    Op.CONCURRENT: Symbol(sorts=(LINE, _P), is_wide=True, is_function=True),
    Op.VALUE: Symbol(sorts=(OUTCOME,)),
    Op.OUTCOME: Symbol(sorts=(OUTCOME,)),
}
SIGNATURES = {op: (row.sorts[:-1], row.sorts[-1]) for op, row in OPERATORS.items() if row.sorts and not row.is_wide}
WIDE_SIGNATURES = {op: (row.sorts[0], row.sorts[1]) for op, row in OPERATORS.items() if row.is_wide}


def token_of(op: Op) -> str:
    return OPERATORS[op].token or op.value


def cannot_write(op: Op) -> GaveUp:
    return GaveUp(f"there is no notation for `{op.value}`")
