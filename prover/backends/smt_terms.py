"""Connectives and arithmetic as SMT-LIB terms.

SMT-LIB rounds a quotient of integers, so quotients are taken in the reals. It also gives `1/0` a value, so a caller
translates `kernel.definedness.defined` of a formula along with it.
"""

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

    @property
    def real(self) -> str:
        if self.sort == "Real":
            return self.text
        return f"{self.text}.0" if self.text.isdigit() else f"(to_real {self.text})"

    @property
    def integer(self) -> str:
        return self.text if self.sort == "Int" else f"(to_int {self.text})"


def applied(term: Term, parts: list[Value]) -> Value | None:
    """The term from its translated arguments, or None if SMT-LIB lacks its operator."""
    if term.op is Op.TRUTH:
        return Value(str(term.data).lower())
    if term.op is Op.NUMERAL:
        top, bottom = number_text(abs(term.data.numerator)), number_text(term.data.denominator)
        size = Value(top, "Int") if bottom == "1" else Value(f"(/ {top}.0 {bottom}.0)", "Real")
        return size._replace(text=f"(- {size.text})") if term.data < 0 else size
    if term.op in CONNECTIVES:
        return Value(f"({OPERATORS[term.op].smt} {' '.join(part.text for part in parts)})")
    if term.op is Op.CASES:
        test, then, otherwise = parts
        if then.sort == otherwise.sort:
            return Value(f"(ite {test.text} {then.text} {otherwise.text})", then.sort)
        return Value(f"(ite {test.text} {then.real} {otherwise.real})", "Real")
    return _arithmetic(term, parts) if parts else None


def lies_in(number: Value, domain: str) -> Value:
    """For the domains N, Z and R."""
    whole = "true" if number.sort == "Int" or domain == "R" else f"(is_int {number.text})"
    return Value(f"(and {whole} (>= {number.real} 0.0))" if domain == "N" else whole)


def _arithmetic(term: Term, parts: list[Value]) -> Value | None:
    op, first, last = term.op, parts[0], parts[-1]
    sort = "Int" if all(part.sort == "Int" for part in parts) else "Real"
    alike = " ".join(part.text if sort == "Int" else part.real for part in parts)
    if op in _COMPARISONS:
        return Value(f"({OPERATORS[op].smt} {alike})")
    if op in _ARITHMETIC:
        return Value(f"({OPERATORS[op].smt} {alike})", sort)
    match op:
        case Op.DIV:
            return Value(f"(/ {first.real} {last.real})", "Real")
        case Op.POW if last.text.isdigit() and len(last.text) < 9 and int(last.text) <= _HIGHEST_POWER:
            return _power(first, int(last.text))
        case Op.ABS:
            return Value(f"(ite (< {first.real} 0.0) (- {first.text}) {first.text})", sort)
        case Op.FLOOR:
            return Value(first.integer, "Int")
        case Op.CEIL:
            return Value(f"(- (to_int (- {first.real})))", "Int")
        case Op.DIVIDES:
            a, b = first.integer, last.integer
            return Value(f"(ite (= {a} 0) (= {b} 0) (= (mod {b} {a}) 0))")
        case Op.MOD:
            return Value(f"(mod {first.integer} {last.integer})", "Int")
        case Op.CONGRUENT:
            return Value(f"(= (mod {first.integer} {last.integer}) (mod {parts[1].integer} {last.integer}))")
    return None


def _power(base: Value, exponent: int) -> Value:
    if exponent < 2:
        return base if exponent else Value("1", "Int")
    return Value(f"(* {' '.join([base.text] * exponent)})", base.sort)
