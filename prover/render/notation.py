"""Mathematical notation for terms: which symbols and which brackets, whatever the markup."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from typing import Literal, NamedTuple, Protocol

from prover.syntax.shapes import (
    called_name,
    function_name,
    image_parts,
    is_member_of_family,
    restriction,
    series,
    without_meanings,
)
from prover.terms.codec import number_text
from prover.terms.nodes import BIG_OPERATORS, QUANTIFIERS, Op, Term, call_of, make, unpaired
from prover.terms.sorts import LINE, POINT
from prover.terms.symbols import OPERATORS, Precedence, cannot_write
from prover.terms.walk import Recursion, fold, subterms, unwound

MOST_NODES = 600  # of one formula, counted as a tree; the rest becomes dots
_MOST_NESTING = 20  # of fractions, exponents and the like
_MOST_DIGITS = 60
_MOST_LETTERS = 40

Role = Literal["name", "number", "word", "function", "space", "symbol", "operator", "relation", "comma"]


class Markup(Protocol):
    """A language that formulas are written in. Arguments other than `text` are markup already."""

    def token(self, text: str, role: Role, /) -> str: ...
    def group(self, pieces: Sequence[str]) -> str: ...
    def stretched(self, left: str, inside: str, right: str) -> str: ...
    def scripts(self, base: str, below: str, above: str) -> str: ...
    def big(self, text: str, below: str, above: str) -> str: ...
    def fraction(self, top: str, bottom: str) -> str: ...
    def binomial(self, top: str, bottom: str) -> str: ...
    def root(self, inside: str, index: str = "") -> str: ...


class Level(IntEnum):
    """How tightly a formula holds together, loosest first."""

    SEQUENT = auto()
    QUANTIFIER = auto()
    IFF = auto()
    IMPLIES = auto()
    JUNCTION = auto()
    RELATION = auto()
    MOD = auto()
    SUM = auto()
    BIG = auto()
    PRODUCT = auto()
    FRACTION = auto()
    PREFIX = auto()
    POSTFIX = auto()
    ATOM = auto()


class Box(NamedTuple):
    pieces: tuple[str, ...]  # an empty piece marks where a line may break
    level: Level = Level.ATOM
    tall: bool = False
    width: int = 1  # roughly, in characters


_L = Level
# precedence: (the level of such an infix operator, the least level of an operand without brackets)
_LEVELS = {
    Precedence.IFF: (_L.IFF, _L.JUNCTION),
    Precedence.IMPLIES: (_L.IMPLIES, _L.JUNCTION),
    **dict.fromkeys((Precedence.OR, Precedence.AND), (_L.JUNCTION, _L.RELATION)),
    **dict.fromkeys((Precedence.ADDITIVE, Precedence.TIMES), (_L.SUM, _L.PRODUCT)),
}
_SIGNS = {op: symbol.typeset for op, symbol in OPERATORS.items()}
_INFIX = {
    op: (symbol.typeset, *_LEVELS[symbol.level])
    for op, symbol in OPERATORS.items()
    if symbol.level in _LEVELS and op not in (Op.ADD, Op.MUL, Op.DIV)
}
_INFIX[Op.MOD] = (_SIGNS[Op.MOD], _L.MOD, _L.PRODUCT)
_SPELLED = {
    (Op.IFF, "==="): ("≡", _L.SEQUENT, _L.IFF),
    (Op.IMPLIES, "|-"): ("⊢", _L.SEQUENT, _L.QUANTIFIER),
    (Op.AND, ","): (",", _L.QUANTIFIER, _L.IFF),
    (Op.IFF, "gf2"): ("=", _L.RELATION, _L.SUM),
    (Op.XOR, "gf2"): ("+", _L.SUM, _L.BIG),
    (Op.AND, "gf2"): ("⋅", _L.PRODUCT, _L.FRACTION),
}
_RELATIONS = {op: row.typeset for op, row in OPERATORS.items() if row.level is Precedence.RELATION and row.spellings}
_RELATIONS[Op.PARALLEL] = _SIGNS[Op.PARALLEL]
_NEGATED = {"=": "≠", "∈": "∉", "⊆": "⊈", "∣": "∤", "∥": "∦"}
_REVERSED = {"⊆": "⊇", "⊊": "⊋", "⊈": "⊉"}
_DOMAINS = {"N": "ℕ", "Z": "ℤ", "Q": "ℚ", "R": "ℝ"}
_INFINITIES = {"oo": "∞", "-oo": "−∞"}
_SUBSCRIPTED = re.compile(r"([^\W\d_]+)_?(\d+)|([^_]+)_\{?([^{}]+)\}?")
RELATION_SYMBOLS = {OPERATORS[op].plain: _SIGNS[op] for op in (Op.LE, Op.GE, Op.IMPLIES, Op.IFF, Op.SUBSET)}
RELATION_SYMBOLS |= {"===": "≡", "!=": "≠"}


def typeset(root: Term, markup: Markup) -> Box:
    """The term as a formula. Sharing can make a term exponentially large, so parts of a large one become dots."""
    root = without_meanings(root)
    return unwound(_Typesetter(root, markup).visit(root, MOST_NODES, 0))


def is_shown_whole(root: Term) -> bool:
    """Whether `typeset` surely turns no part of the term into dots."""

    def measured(term: Term, parts: list[tuple[int, int]]) -> tuple[int, int]:
        is_long = term.op is Op.VAR and len(term.data) > _MOST_LETTERS
        is_long |= term.op is Op.NUMERAL and max(abs(term.data.numerator), term.data.denominator) >= 10**_MOST_DIGITS
        size = MOST_NODES + 1 if is_long else 1 + sum(size for size, _ in parts)
        return min(size, MOST_NODES + 1), 1 + max((depth for _, depth in parts), default=0)

    size, depth = fold(without_meanings(root), measured)
    return size <= MOST_NODES and depth <= _MOST_NESTING


class _Typesetter:
    def __init__(self, root: Term, markup: Markup) -> None:
        self.markup = markup
        self.sizes: dict[Term, int] = {}
        self.over_gf2 = False
        for term in subterms(root):
            self.sizes[term] = self.size(term)
            self.over_gf2 |= bool(term.args) and term.data == "gf2" and term.op not in (Op.AT, Op.CALL)

    def visit(self, term: Term, allowance: int, nesting: int) -> Recursion[Box]:
        if not term.args:
            return self.leaf(term)
        if term.op is Op.SPELLED and term.data in _INFINITIES:
            return self.row(_L.ATOM, *(self.token(sign, "symbol") for sign in _INFINITIES[term.data]))
        if nesting > _MOST_NESTING or allowance < min(self.size(term), 1 + min(len(term.args), 4)):
            return self.token("⋯", "symbol")
        if term.op is Op.NOT and self.is_negated_relation(term):
            sides = yield self.arguments(term.args[0], allowance, nesting)
            return self.relation(term.args[0], sides, negated=True)
        if term.op is Op.NOT and term.data in ("nand", "nor") and term.args[0].op in (Op.AND, Op.OR):
            return self.call(term.data, (yield self.arguments(term.args[0], allowance, nesting)))
        if term.op is Op.ADD:
            return self.sum(term, (yield self.arguments(term, allowance, nesting)))
        return self.compound(term, (yield self.arguments(term, allowance, nesting)))

    def size(self, term: Term) -> int:
        """As a tree. A part that is made for display has its own parts in the whole."""
        return self.sizes.get(term) or min(MOST_NODES + 1, 1 + sum(map(self.size, term.args)))

    def arguments(self, term: Term, allowance: int, nesting: int) -> Recursion[list[Box]]:
        """Small arguments are shown whole, and the large ones share what is left."""
        args, spare = _shown_parts(term), allowance - 1
        dropped = self.size(term) > allowance and len(args) > max(4, spare // 8)
        if dropped:
            args = [*args[: max(2, min(spare // 16, 12))], args[-1]]
        shares = {}
        for rank, position in enumerate(sorted(range(len(args)), key=lambda at: self.size(args[at]))):
            shares[position] = min(self.size(args[position]), spare // (len(args) - rank))
            spare -= shares[position]
        flat = term.op in _INFIX or term.op in QUANTIFIERS or term.op in (Op.NOT, Op.ADD, Op.MUL, Op.NEG)
        boxes = []
        for position, arg in enumerate(args):
            boxes.append((yield self.visit(arg, shares[position], nesting + (not flat))))
        return [*boxes[:-1], self.token("⋯", "symbol"), boxes[-1]] if dropped else boxes

    def leaf(self, term: Term) -> Box:
        match term.op:
            case Op.VAR if term.data in ("0", "1"):
                return self.token(term.data, "number")
            case Op.NUMBERS:
                return self.token(_DOMAINS[term.data], "symbol")
            case Op.VAR:
                return self.name(term.data)
            case Op.TRUTH if self.over_gf2:
                return self.number(int(term.data))
            case Op.TRUTH:
                return self.token("true" if term.data else "false", "word")
            case Op.NUMERAL:
                size = self.number(abs(term.data.numerator))
                if term.data.denominator != 1:
                    size = self.fraction(size, self.number(term.data.denominator))
                return self.row(_L.SUM, self.sign(Op.NEG), size) if term.data < 0 else size
            case Op.VALUE:
                return self.call("value", [self.token(term.data, "word")])
            case Op.OUTCOME:
                return self.token(term.data, "word")
            case Op.EMPTY | Op.PI:
                return self.sign(term.op)
            case Op.UNIVERSE:
                return self.name("U")
        raise cannot_write(term.op)

    def compound(self, term: Term, parts: list[Box]) -> Box:
        op, first, markup = term.op, parts[0], self.markup
        if op in _INFIX:
            symbol, level, least = _SPELLED.get((op, term.data), _INFIX[op])
            return self.joined(symbol, level, [self.at_least(least, part) for part in parts])
        if op in _RELATIONS:
            return self.relation(term, parts)
        if op in QUANTIFIERS:
            return self.quantifier(term, *parts)
        if op is Op.SET_OF or image_parts(term):
            return self.builder(first, self.listed(parts[1:]))
        if op in BIG_OPERATORS:
            below = self.joined("=" if len(parts) == 4 else "∈", _L.RELATION, parts[:2])
            sign = markup.big(_SIGNS[op], self.whole(below), self.whole(parts[2]) if len(parts) == 4 else "")
            return self.row(_L.BIG, Box((sign,), tall=True, width=3), self.at_least(_L.BIG, parts[-1]))
        match op:
            case Op.FLOOR | Op.CEIL | Op.ABS | Op.CARD:
                return self.fenced(first, _SIGNS[op])
            case Op.NOT if term.data != "gf2":
                return self.row(_L.PREFIX, self.sign(op), self.at_least(_L.PREFIX, first))
            case Op.NOT | Op.COMPLEMENT:
                return self.power(first, self.token(_SIGNS[Op.COMPLEMENT], "word"))
            case Op.NEG:
                return self.row(_L.SUM, self.sign(Op.NEG), self.at_least(_L.BIG, first))
            case Op.MUL:
                return self.product(term, parts)
            case Op.DIV:
                return self.fraction(*parts)
            case Op.POW | Op.REAL_POWER:
                return self.power(*parts)
            case Op.FACTORIAL:
                return self.row(_L.POSTFIX, self.at_least(_L.ATOM, first), self.sign(op))
            case Op.BINOMIAL:
                return Box((markup.binomial(*map(self.whole, parts)),), tall=True, width=2 + _widest(parts))
            case Op.SQRT:
                return Box((markup.root(self.whole(first)),), _L.POSTFIX, first.tall, first.width + 1)
            case Op.ROOT:
                return Box((markup.root(*map(self.whole, parts)),), _L.POSTFIX, first.tall, first.width + 2)
            case Op.LOG:
                return self.applied(self.indexed(self.token("log", "function"), parts[1:]), [first])
            case Op.LIMIT:
                return self.limit(term, parts)
            case Op.TENDS:
                return self.joined("→", _L.RELATION, [self.at_least(_L.SUM, part) for part in parts[:0:-1]])
            case Op.CONGRUENT:
                sides = self.joined(_SIGNS[op], _L.RELATION, [self.at_least(_L.SUM, part) for part in parts[:2]])
                space = self.token(" ", "space")
                modulus = self.fenced(self.row(_L.ATOM, self.token("mod", "word"), space, parts[2]))
                return self.row(_L.RELATION, sides, space, modulus)
            case Op.PAIR:
                return self.fenced(self.listed(parts))
            case Op.AT:
                return self.indexed(self.name(term.data), parts)
            case Op.APPLY:
                return self.application(term, first, parts[1:])
            case Op.LISTED:
                return self.fenced(self.listed(parts), "{}")
            case Op.RANGE:
                return self.fenced(self.listed([first, self.token("…", "symbol"), parts[1]]), "{}")
            case Op.SPELLED:
                return self.abbreviation(term, parts)
            case Op.LAMBDA:
                return self.joined(_SIGNS[op], _L.QUANTIFIER, parts)
            case Op.HAS_VALUE:
                call = self.compound(call_of(term), parts)
                return self.row(_L.RELATION, call, self.token(" ", "space"), self.token("has a value", "word"))
            case Op.WORD if term.data.domain:
                return self.call(term.data.name, parts)
            case Op.CALL | Op.WORD:
                return self.applied(self.name(str(term.data)), parts)
            case Op.POWERSET:
                return self.row(_L.ATOM, self.sign(op), self.fenced(first))
        if OPERATORS[op].level is not Precedence.ATOM:
            raise cannot_write(op)
        return self.call(function_name(op), parts)

    def limit(self, term: Term, parts: list[Box]) -> Box:
        infinity = self.token("∞", "symbol")
        if partial := series(term):
            return self.compound(partial, [*parts[:2], infinity, parts[2]])
        head = self.indexed(self.token("lim", "function"), [self.joined("→", _L.RELATION, [parts[0], infinity])])
        return self.row(_L.BIG, head, self.token(" ", "space"), self.at_least(_L.BIG, parts[1]))

    def abbreviation(self, term: Term, parts: list[Box]) -> Box:
        word, first = term.data, parts[0]
        if word.startswith("interval"):
            return self.fenced(self.listed(parts), word[-2:])
        match word:
            case "name":
                return first
            case "compose":
                return self.joined("∘", _L.SUM, [self.at_least(_L.PRODUCT, part) for part in parts])
            case "equal":
                return self.joined("=", _L.RELATION, parts)
            case "inverse":
                return self.power(first, self.row(_L.SUM, self.sign(Op.NEG), self.number(1)))
            case "apply":
                return self.applied(self.at_least(_L.POSTFIX, first), parts[1:])
            case "builder":
                return self.builder(self.joined("∈", _L.RELATION, parts[:2]), parts[-1])
            case "call":
                return self.applied(self.name(called_name(term)), parts)
        return self.call(word, parts)

    def builder(self, members: Box, condition: Box) -> Box:
        return self.fenced(self.row(_L.ATOM, members, self.token(":", "comma"), condition), "{}")

    def applied(self, function: Box, arguments: Sequence[Box]) -> Box:
        return self.row(_L.ATOM, function, self.fenced(self.listed(arguments)))

    def indexed(self, family: Box, indices: list[Box]) -> Box:
        below = self.listed(indices)
        return Box((self.markup.scripts(self.whole(family), self.whole(below), ""),), width=1 + below.width)

    def application(self, term: Term, function: Box, arguments: list[Box]) -> Box:
        """The operators of an axiom system need not associate, so their brackets all show."""
        match term.args[0].data, arguments:
            case "*", [_, _]:
                return self.joined(_SIGNS[Op.MUL], _L.PRODUCT, [self.at_least(_L.FRACTION, part) for part in arguments])
            case "+", [_, _]:
                return self.joined("+", _L.SUM, [self.at_least(_L.PRODUCT, part) for part in arguments])
            case "-", [operand]:
                return self.row(_L.SUM, self.sign(Op.NEG), self.at_least(_L.ATOM, operand))
        function = self.at_least(_L.ATOM, function)
        return self.indexed(function, arguments) if is_member_of_family(term) else self.applied(function, arguments)

    def is_negated_relation(self, term: Term) -> bool:
        return term.data is None and _RELATIONS.get(term.args[0].op) in _NEGATED

    def relation(self, term: Term, sides: list[Box], negated: bool = False) -> Box:
        symbol = _NEGATED[_RELATIONS[term.op]] if negated else _RELATIONS[term.op]
        if term.data == "reversed":
            symbol, sides = _REVERSED[symbol], sides[::-1]
        return self.joined(symbol, _L.RELATION, [self.at_least(_L.MOD, side) for side in sides])

    def quantifier(self, term: Term, variable: Box, body: Box) -> Box:
        words = [f"{term.data[0]} {number_text(term.data[1])}"] if term.op is Op.COUNT else []
        words += [term.args[0].sort.kind] if term.args[0].sort in (POINT, LINE) else []
        space = self.token(" ", "space")
        head = [self.sign(term.op)]
        head += [space, self.token(" ".join(words), "word"), space] if words else []
        return self.row(_L.QUANTIFIER, *head, variable, self.token(":", "comma"), self.at_least(_L.QUANTIFIER, body))

    def sum(self, term: Term, parts: list[Box]) -> Box:
        minus = self.markup.token(_SIGNS[Op.NEG], "symbol")
        # Without brackets, what follows a big operator could be taken for a part of it.
        parts = [self.at_least(_L.PRODUCT, part) if part.level == _L.BIG else part for part in parts[:-1]] + parts[-1:]
        row = [self.at_least(_L.SUM, parts[0])]
        for arg, part in zip(_aligned(term, parts)[1:], parts[1:], strict=True):
            # Only a sign that covers the whole summand may become the operator: not that of `(-a + b)`.
            if part.pieces[0] == minus and arg is not None and arg.op is not Op.ADD and part.level == _L.SUM:
                row += [self.token(_SIGNS[Op.NEG], "operator"), part._replace(pieces=part.pieces[1:])]
            else:
                row += [self.token("+", "operator"), self.at_least(_L.BIG, part)]
        return self.row(_L.SUM, *row)

    def product(self, term: Term, parts: list[Box]) -> Box:
        """Factors stand side by side, with a dot where they would run together."""
        args = _aligned(term, parts)
        signed = args[0] is not None and (args[0].op is Op.NEG or (args[0].op is Op.NUMERAL and args[0].data < 0))
        row = [parts[0] if signed else self.at_least(_L.PRODUCT, parts[0])]
        for position in range(1, len(parts)):
            part, last = parts[position], position == len(parts) - 1
            factor = part if last and part.level == _L.BIG else self.at_least(_L.PRODUCT, part)
            if last and term.args[-1].op is Op.MUL:  # the brackets of `a(jk)` show the quotient
                factor = self.fenced(part)
            apart = _stands_apart(args[position - 1], after=True) or (factor is part and _stands_apart(args[position]))
            row += [self.token(_SIGNS[Op.MUL], "operator"), factor] if apart else [factor]
        return self.row(_L.SUM if signed else min(_L.PRODUCT, row[-1].level), *row)

    def power(self, base: Box, exponent: Box) -> Box:
        base = self.at_least(_L.ATOM, base)
        split = 0 if base.width < 20 else len(base.pieces) - 1  # a long base can still break across lines
        piece = self.markup.scripts(self.markup.group(base.pieces[split:]), "", self.whole(exponent))
        return Box((*base.pieces[:split], piece), _L.POSTFIX, base.tall, base.width + exponent.width)

    def fraction(self, top: Box, bottom: Box) -> Box:
        if _widest([top, bottom]) > 70:
            return self.joined("/", _L.SUM, [self.at_least(_L.PRODUCT, top), self.at_least(_L.PREFIX, bottom)])
        piece = self.markup.fraction(self.whole(top), self.whole(bottom))
        return Box((piece,), _L.FRACTION, True, _widest([top, bottom]))

    def name(self, text: str) -> Box:
        text = text if len(text) <= _MOST_LETTERS else f"{text[:_MOST_LETTERS]}…"
        if not (match := _SUBSCRIPTED.fullmatch(text)):
            return self.token(text, "name")
        stem, index = filter(None, match.groups())
        below = self.markup.token(index, "number" if index.isdigit() else "name")
        return Box((self.markup.scripts(self.markup.token(stem, "name"), below, ""),), width=len(text))

    def number(self, value: int) -> Box:
        digits = number_text(value)
        if len(digits) <= _MOST_DIGITS:
            return self.token(digits, "number")
        ends = [self.token(digits[:12], "number"), self.token("…", "symbol"), self.token(digits[-12:], "number")]
        return self.row(_L.SUM, *ends, self.token(" ", "space"), self.token(f"[{len(digits):,} digits]", "word"))

    def token(self, text: str, role: Role) -> Box:
        piece = self.markup.token(text, role)
        if role in ("operator", "relation", "comma"):
            return Box((piece, ""), width=len(text) + 1)
        return Box((piece,), width=len(text))

    def sign(self, op: Op) -> Box:
        return self.token(_SIGNS[op], "symbol")

    def call(self, function: str, parts: Sequence[Box]) -> Box:
        return self.applied(self.token(function, "function"), parts)

    def listed(self, parts: Sequence[Box]) -> Box:
        return self.joined(",", _L.SEQUENT, parts)

    def joined(self, symbol: str, level: Level, parts: Sequence[Box]) -> Box:
        binary = level > _L.RELATION or level == _L.JUNCTION
        between = self.token(symbol, "comma" if symbol == "," else "operator" if binary else "relation")
        return self.row(level, *[box for part in parts for box in (between, part)][1:])

    def at_least(self, level: Level, box: Box) -> Box:
        return box if box.level >= level else self.fenced(box)

    def fenced(self, box: Box, fences: str = "()") -> Box:
        if box.tall and box.width < 50:  # stretched brackets cannot break across lines
            return Box((self.markup.stretched(fences[0], self.whole(box), fences[1]),), tall=True, width=box.width + 2)
        return self.row(_L.ATOM, self.token(fences[0], "symbol"), box, self.token(fences[1], "symbol"))

    def whole(self, box: Box) -> str:
        return self.markup.group(box.pieces)

    def row(self, level: Level, *boxes: Box) -> Box:
        pieces = tuple(piece for box in boxes for piece in box.pieces)
        return Box(pieces, level, any(box.tall for box in boxes), sum(box.width for box in boxes))


def lines_of(box: Box) -> Iterator[Sequence[str]]:
    """The runs of pieces between the places where a line may break."""
    start = 0
    for position, piece in enumerate([*box.pieces, ""]):
        if not piece:
            yield box.pieces[start:position]
            start = position + 1


def _shown_parts(term: Term) -> list[Term]:
    if term.op is Op.APPLY:
        return [term.args[0], *unpaired(term.args[1])]
    if term.op in QUANTIFIERS or term.op is Op.SET_OF:
        among, body = restriction(term)
        return [make(Op.IN, term.args[0], among) if among else term.args[0], body]
    if image := image_parts(term):
        return [image[0], *(make(Op.IN, name, among) for name, among in image[1])]
    if term.op is Op.LIMIT and (partial := series(term)):
        return [*partial.args[:2], partial.args[3]]
    if term.op is Op.SPELLED:
        return list(term.args[:-1])
    return list(term.args)


def _aligned(term: Term, parts: Sequence[Box]) -> list[Term | None]:
    """The argument behind each part, and None behind the dots."""
    if len(parts) == len(term.args):
        return list(term.args)
    return [*term.args[: len(parts) - 2], None, term.args[-1]]


def _stands_apart(factor: Term | None, after: bool = False) -> bool:
    """Whether the factor needs a dot before it, or `after` it."""
    while factor is not None and factor.op in (Op.MUL, Op.POW, Op.REAL_POWER, Op.FACTORIAL):
        if after and factor.op is not Op.MUL:
            return factor.op is Op.FACTORIAL
        factor = factor.args[-1 if after else 0]
    if factor is None or (factor.op is Op.VAR and len(factor.data.rstrip("0123456789_")) > 1):
        return True
    return not after and factor.op in (Op.NUMERAL, Op.DIV, Op.CALL, Op.WORD, Op.SPELLED, Op.APPLY)


def _widest(boxes: Sequence[Box]) -> int:
    return max(box.width for box in boxes)
