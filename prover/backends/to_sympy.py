"""Terms of the number language as SymPy expressions."""

from collections.abc import Callable, Mapping
from typing import Any

import sympy

from prover.base.errors import InputError
from prover.terms.nodes import Op, Term
from prover.terms.walk import fold

_FUNCTIONS: dict[Op, Callable[..., Any]] = {
    Op.ADD: sympy.Add,
    Op.MUL: sympy.Mul,
    Op.NEG: lambda x: -x,
    Op.DIV: lambda x, y: x / y,
    Op.POW: sympy.Pow,
    Op.MOD: sympy.Mod,
    Op.FACTORIAL: sympy.factorial,
    Op.BINOMIAL: sympy.binomial,
    Op.FIB: sympy.fibonacci,
    Op.LUCAS: sympy.lucas,
    Op.HARMONIC: sympy.harmonic,
    Op.FLOOR: sympy.floor,
    Op.CEIL: sympy.ceiling,
    Op.ABS: sympy.Abs,
    Op.SQRT: sympy.sqrt,
    **{Op.REAL_POWER: sympy.Pow, Op.ROOT: sympy.real_root, Op.EXP: sympy.exp, Op.LN: sympy.log, Op.LOG: sympy.log},
    **{Op.SIN: sympy.sin, Op.COS: sympy.cos, Op.TAN: sympy.tan, Op.PI: lambda: sympy.pi},
    Op.CASES: lambda test, then, otherwise: sympy.Piecewise((then, test), (otherwise, True)),
    **{Op.EQ: sympy.Eq, Op.LT: sympy.Lt, Op.LE: sympy.Le, Op.GT: sympy.Gt, Op.GE: sympy.Ge},
    **{Op.NOT: sympy.Not, Op.AND: sympy.And, Op.OR: sympy.Or},
    # SymPy counts a range that runs backwards negatively. Here it is empty.
    Op.SUM: lambda index, low, high, body: sympy.Sum(body, (index, low, sympy.Max(high, low - 1))),
    Op.PRODUCT: lambda index, low, high, body: sympy.Product(body, (index, low, sympy.Max(high, low - 1))),
}


def to_sympy(term: Term, symbols: Mapping[str, Any] | None = None) -> Any:
    """The expression has the term's value wherever that is defined. A name that `symbols` lacks is a plain Symbol."""

    def converted(part: Term, args: list[Any]) -> Any:
        if part.op is Op.VAR:
            return (symbols or {}).get(part.data, sympy.Symbol(part.data))
        if part.op is Op.NUMERAL:
            return sympy.Rational(part.data.numerator, part.data.denominator)
        if part.op is Op.CALL:
            return (symbols or {}).get(part.data, sympy.Function(part.data))(*args)
        if part.op not in _FUNCTIONS:
            word = part.data if part.op is Op.WORD else part.op.value
            raise InputError(f"`{word}` has no counterpart in SymPy", "use the formula as text")
        return _FUNCTIONS[part.op](*args)

    return fold(term, converted)


def sequence_function(name: str, member: Callable[[int], Term | None]) -> Any:
    """A SymPy function that takes the value of a sequence at a whole number, and otherwise stays as it is."""

    def evaluated(_: type, index: Any) -> Any:
        value = member(int(index)) if index.is_Integer else None
        return None if value is None else to_sympy(value)

    return type(name, (sympy.Function,), {"eval": classmethod(evaluated)})
