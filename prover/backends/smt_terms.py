"""Connectives and arithmetic as SMT-LIB terms.

SMT-LIB gives `1/0` a value, and rounds a quotient of integers. So each term comes with the condition that it is
defined, and quotients are taken in the reals.
"""

from collections.abc import Iterable
from typing import NamedTuple

from prover.terms.codec import number_text
from prover.terms.nodes import CONNECTIVES, Op, Term
from prover.terms.symbols import OPERATORS

_COMPARISONS = (Op.EQ, Op.LT, Op.LE, Op.GT, Op.GE, Op.DISTINCT)
_ARITHMETIC = (Op.ADD, Op.MUL, Op.NEG)
_HIGHEST_POWER = 1000


class Value(NamedTuple):
    text: str
    sort: str = "Bool"
    defined: str = "true"

    @property
    def real(self) -> str:
        if self.sort == "Real":
            return self.text
        return f"{self.text}.0" if self.text.isdigit() else f"(to_real {self.text})"

    @property
    def integer(self) -> str:
        return self.text if self.sort == "Int" else f"(to_int {self.text})"

    @property
    def is_whole(self) -> str:
        return "true" if self.sort == "Int" else f"(is_int {self.text})"


def all_of(conditions: Iterable[str]) -> str:
    needed = [condition for condition in dict.fromkeys(conditions) if condition != "true"]
    return f"(and {' '.join(needed)})" if len(needed) > 1 else needed[0] if needed else "true"


def provided(premise: str, condition: str) -> str:
    return condition if "true" in (premise, condition) else f"(=> {premise} {condition})"


def applied(term: Term, parts: list[Value]) -> Value | None:
    """The term from its translated arguments, or None if SMT-LIB lacks its operator."""
    if term.op is Op.TRUTH:
        return Value(str(term.data).lower())
    if term.op is Op.NUMERAL:
        top, bottom = number_text(abs(term.data.numerator)), number_text(term.data.denominator)
        size = Value(top, "Int") if bottom == "1" else Value(f"(/ {top}.0 {bottom}.0)", "Real")
        return size._replace(text=f"(- {size.text})") if term.data < 0 else size
    if term.op in CONNECTIVES:
        return Value(
            f"({OPERATORS[term.op].smt} {' '.join(part.text for part in parts)})", "Bool", _guarded(term.op, parts)
        )
    value = _arithmetic(term, parts)
    return value and value._replace(defined=all_of([*(part.defined for part in parts), value.defined]))


def _guarded(op: Op, parts: list[Value]) -> str:
    """`&`, `|` and `->` guard what stands to their right, and `ite` its branches."""
    if op is Op.ITE:
        test, then, otherwise = parts
        branches = provided(test.text, then.defined), provided(f"(not {test.text})", otherwise.defined)
        return all_of([test.defined, *branches])
    defined = "true"
    for part in reversed(parts):
        goes_on = {Op.AND: part.text, Op.IMPLIES: part.text, Op.OR: f"(not {part.text})"}.get(op, "true")
        defined = all_of([part.defined, provided(goes_on, defined)])
    return defined


def _arithmetic(term: Term, parts: list[Value]) -> Value | None:
    op, first, last = term.op, parts[0], parts[-1]
    sort = "Int" if all(part.sort == "Int" for part in parts) else "Real"
    alike = " ".join(part.text if sort == "Int" else part.real for part in parts)
    whole = all_of(part.is_whole for part in parts)
    if op in _COMPARISONS:
        return Value(f"({OPERATORS[op].smt} {alike})")
    if op in _ARITHMETIC:
        return Value(f"({OPERATORS[op].smt} {alike})", sort)
    match op:
        case Op.DIV:
            plain = term.args[1].op is Op.NUMERAL and term.args[1].data != 0
            return Value(f"(/ {first.real} {last.real})", "Real", "true" if plain else f"(not (= {last.real} 0.0))")
        case Op.POW if last.text.isdigit() and len(last.text) < 9 and int(last.text) <= _HIGHEST_POWER:
            factors = [first.text] * int(last.text)
            return (
                Value(f"(* {' '.join(factors)})", first.sort)
                if factors[1:]
                else first
                if factors
                else Value("1", "Int")
            )
        case Op.ABS:
            return Value(f"(ite (< {first.real} 0.0) (- {first.text}) {first.text})", sort)
        case Op.FLOOR:
            return Value(first.integer, "Int")
        case Op.CEIL:
            return Value(f"(- (to_int (- {first.real})))", "Int")
        case Op.DIVIDES:
            a, b = first.integer, last.integer
            return Value(f"(ite (= {a} 0) (= {b} 0) (= (mod {b} {a}) 0))", "Bool", whole)
        case Op.MOD | Op.CONGRUENT:
            remainders = [f"(mod {part.integer} {last.integer})" for part in parts[:-1]]
            defined = all_of([whole, f"(> {last.integer} 0)"])
            return (
                Value(remainders[0], "Int", defined)
                if op is Op.MOD
                else Value(f"(= {' '.join(remainders)})", "Bool", defined)
            )
    return None
