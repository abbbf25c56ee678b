"""Propositions, sets and whole numbers in Lean's notation."""

from collections.abc import Callable
from itertools import combinations

from prover.interchange.lean.theorem import Unsupported, identifier
from prover.terms.nodes import Op, Term
from prover.terms.sorts import NUMBER, Sort
from prover.terms.symbols import OPERATORS, Precedence
from prover.terms.walk import fold

LONGEST = 20_000  # characters of one statement, in which a value named by `let` is written out at each use

_TYPES = {"proposition": "Prop", "element": "α", "index": "ι", "number": "Int", "point": "Point", "line": "Line"}
_INFIX = (Precedence.IFF, Precedence.IMPLIES, Precedence.OR, Precedence.AND, Precedence.ADDITIVE, Precedence.TIMES)
_COUNTS = {"exactly": "=", "at least": "≥", "at most": "≤"}

Special = Callable[[Term, list[str]], str | None]


def type_of(sort: Sort) -> str:
    if sort.is_map:
        raise Unsupported(f"{sort.describe(plural=True)} have no translation")
    if sort.is_set:
        inner = type_of(sort.parts[0])
        return f"Set {inner}" if " " not in inner else f"Set ({inner})"
    return " × ".join(f"({type_of(part)})" if part.parts else type_of(part) for part in sort.parts) or _TYPES[sort.kind]


def bare(text: str) -> str:
    """Without the brackets round the whole.

    >>> bare("(p ∧ q)"), bare("(p) ∧ (q)"), bare("(0 : K)")
    ('p ∧ q', '(p) ∧ (q)', '(0 : K)')
    """
    depth = 0
    for place, character in enumerate(text):
        depth += (character in "([") - (character in ")]")
        is_ascription = depth == 1 and text.startswith(" : ", place) and text[1] not in "∀∃"
        if is_ascription or (depth == 1 and character == "," and text[1] not in "∀∃⋃⋂∑∏") or not depth:
            return text[1:-1] if place == len(text) - 1 and text[0] == "(" else text
    return text


def written(root: Term, special: Special = lambda term, args: None) -> str:
    """Every compound part stands in brackets, so no precedence can change the meaning."""

    def combine(term: Term, args: list[str]) -> str:
        text = special(term, args) or _usual(term, args)
        if len(text) > LONGEST:
            raise Unsupported(f"written out, it is beyond the limit of {LONGEST:,} characters")
        return text

    return fold(root, combine)


def _usual(term: Term, args: list[str]) -> str:
    op, symbol = term.op, OPERATORS[term.op]
    name = symbol.lean
    match op, args:
        case Op.VAR, _:
            return identifier(term.data)
        case Op.TRUTH, _:
            return str(term.data)
        case Op.NOT | Op.NEG, [x]:
            return f"({name}{x})"
        case Op.EMPTY | Op.UNIVERSE, _:
            return f"({name} : {type_of(term.sort)})"
        case Op.COMPLEMENT, [x]:
            return f"{x}{name}"
        case Op.PAIR, [x, y]:
            return f"({x}, {y})"
        case Op.AT, _:
            return f"({identifier(term.data)} {' '.join(args)})"
        case Op.DISTINCT, _:
            return f"({' ∧ '.join(f'{x} ≠ {y}' for x, y in combinations(args, 2))})"
        case Op.FORALL | Op.EXISTS, [x, body]:
            return f"({name} {x} : {type_of(term.args[0].sort)}, {bare(body)})"
        case Op.COUNT, [x, body] if term.args[0].sort.kind in ("point", "line"):
            return f"(count (fun {x} : {type_of(term.args[0].sort)} => {body}) {_COUNTS[term.data[0]]} {term.data[1]})"
        case Op.COLLINEAR | Op.CONCURRENT, _:
            each = (f"on {x} common" if op is Op.COLLINEAR else f"on common {x}" for x in args)
            return f"(∃ common, {' ∧ '.join(each)})"
        case Op.BIG_UNION | Op.BIG_INTERSECT | Op.BIG_AND | Op.BIG_OR, [i, *ends, body]:
            indices = ends[0] if len(ends) == 1 else f"(Set.range {ends[0]} {ends[1]})"
            return f"({name} {i} ∈ {indices}, {body})"
        case Op.NUMERAL, _ if type(term.data) is int and term.data.bit_length() < 10_000:
            return str(term.data) if term.data >= 0 else f"({term.data})"
        case Op.ADD, _:
            pairs = zip(term.args[1:], args[1:], strict=True)
            rest = (f" - {text[2:-1]}" if part.op is Op.NEG else f" + {text}" for part, text in pairs)
            return f"({args[0]}{''.join(rest)})"
        case Op.POW, [x, exponent] if term.args[1].op is Op.NUMERAL and exponent.isdigit():
            return f"({x} {name} {exponent})"
        case _ if name and symbol.level in _INFIX:
            return f"({f' {name} '.join(args)})"
        case _ if name and (symbol.level is Precedence.ATOM or op is Op.ON):
            return f"({name} {' '.join(args)})"
        case _, [left, right] if name and symbol.level is Precedence.RELATION:
            typed = f"({bare(left)} : Int)" if term.args[0].sort == NUMBER else left
            return f"({typed} {name} {right})"
    raise Unsupported(f"`{op.value}` has no translation here")
